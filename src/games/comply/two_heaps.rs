//! The progression-free game on two heaps, one column at a time.
//!
//! A proposal may raise y, so no board holds all of play. But it can win only if it joins earlier
//! P-positions, and each column has exactly one, so a column is settled with y unbounded.

use std::sync::Arc;

use crate::engine::bits::Bits;
use crate::engine::source::{ByColumn, Columns, Extent, Goal, Source};
use crate::error::{Error, Result};
use crate::games::{Aside, built_in};
use crate::limits::{Buffer, Limits, Meter};
use crate::position::{Board, Outcome, Point, Position};
use crate::rules::convention::Convention;
use crate::rules::region::Region;
use crate::rules::rulebook::{Facts, Rulebook};
use crate::rules::{Definition, Moves};

/// The [comply game](crate::games::Comply) on two heaps whose proposals are each single move of
/// Nim, and `{v, 2v}` for each integer vector `v` that lowers `x`. It may raise `y`.
///
/// The P-positions are the greedy permutation with no three points in arithmetic progression
/// (Larsson, arXiv 1206.5359; Hegarty; OEIS A094870). Reaching column `x` takes `x²/4` steps.
///
/// [`Solve`](crate::Solve) gives outcomes and P-positions, and [`player`](Self::player) says what
/// to propose and pick. The game has no single moves to list and no Grundy values. It has no pairs
/// either, since it treats the heaps differently: `(10, 12)` is P, and `(12, 10)` is not.
///
/// ```
/// use wythoff::{Board, Position, Solve, games::ProgressionFree};
///
/// let found = ProgressionFree.p_positions(Board::square(5))?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(found, [(0, 0), (1, 1), (2, 3), (3, 2), (4, 4)].map(Position::from));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProgressionFree;

built_in!(ProgressionFree = Definition::new("progression-free", Moves::Book(Arc::new(Proposals))));

impl ProgressionFree {
    /// Perfect play for both sides.
    #[must_use]
    pub fn player(&self) -> ProgressionFreePlayer {
        ProgressionFreePlayer { permutation: Aside::default(), meter: Limits::new().meter() }
    }
}

/// Perfect play in [`ProgressionFree`]. It keeps the columns that it has settled, and within them a
/// question takes O(`x`) steps. Any question can end at one of the [`Limits`].
///
/// ```
/// use wythoff::{Position, games::ProgressionFree};
///
/// let mut player = ProgressionFree.player();
/// let proposal = [(1, 1), (0, 0)].map(Position::from);
/// assert_eq!(player.winning_proposals(Position::new(2, 2))?, [proposal]);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Debug)]
pub struct ProgressionFreePlayer {
    permutation: Aside<Permutation>,
    meter: Meter,
}

impl ProgressionFreePlayer {
    /// Sets the limits. Memory counts all that is kept, and steps count for each question.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.meter.set_limits(limits);
        self
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn outcome(&mut self, position: Position) -> Result<Outcome> {
        Ok(Outcome::p_if(self.rows_through(position.x)?.last() == Some(&position.y)))
    }

    /// The proposals at `from` that lead only to P-positions: the single moves, and then each
    /// `[from − v, from − 2v]`, nearest first.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn winning_proposals(&mut self, from: Position) -> Result<Vec<Vec<Position>>> {
        let rows = self.rows_through(from.x)?;
        let (x, at) = (rows.len() - 1, |x: usize| Position::new(x as u64, rows[x]));
        let along_row = rows[..x].iter().position(|&y| y == from.y);
        let singles = along_row.into_iter().chain((rows[x] < from.y).then_some(x));
        let doubles = (1..=x / 2).map(|step| [at(x - step), at(x - 2 * step)]);
        let doubles = doubles.filter(|[near, far]| (2 * near.y).checked_sub(far.y) == Some(from.y));
        Ok(singles.map(|x| vec![at(x)]).chain(doubles.map(Vec::from)).collect())
    }

    /// A winning proposal or, from a lost position, to take one token. `None` at `(0, 0)`.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn best_proposal(&mut self, from: Position) -> Result<Option<Vec<Position>>> {
        let short = [(0, 1), (1, 0)].into_iter().find_map(|taken| from.minus(taken.into()));
        Ok(self.winning_proposals(from)?.into_iter().next().or(short.map(|to| vec![to])))
    }

    /// The first position of `proposal` from which whoever picks it, and so moves next, wins. If
    /// there is none, the first position.
    ///
    /// # Errors
    /// The proposal is empty, or a refusal under the [`Limits`].
    pub fn best_pick(&mut self, proposal: &[Position]) -> Result<Position> {
        super::best_pick(proposal, |position| self.outcome(position))
    }

    /// The row of the P-position in each column up to `x`.
    fn rows_through(&mut self, x: u64) -> Result<&[u64]> {
        let Self { permutation: Aside(permutation), meter } = self;
        meter.renew_steps();
        permutation.afford(x, meter)?;
        while permutation.columns() <= x {
            permutation.extend(meter)?;
            meter.report(permutation.columns(), x.saturating_add(1));
        }
        Ok(&permutation.rows[..=x as usize])
    }
}

#[derive(Default)]
struct Permutation {
    /// The row of each column's P-position.
    rows: Buffer<u64>,
    /// For each row, whether it has a P-position, and whether the current column is N there.
    used: Bits,
    won: Bits,
}

impl Permutation {
    fn columns(&self) -> u64 {
        self.rows.len() as u64
    }

    fn afford(&self, columns: u64, meter: &Meter) -> Result<()> {
        let steps = |columns: u64| u128::from(columns).pow(2) / 4;
        meter.afford_steps(steps(columns).saturating_sub(steps(self.columns())))
    }

    /// Settles the next column, and gives the row of its P-position. An error leaves the columns as
    /// they were.
    fn extend(&mut self, meter: &mut Meter) -> Result<u64> {
        meter.spend(self.columns() / 2 + 16)?;
        // Earlier columns rule out at most x rows, and progressions at most x/2.
        let end = self.columns() * 3 / 2 + 1;
        self.used.grow(end.into(), meter)?;
        self.won.grow(end.into(), meter)?;
        self.won.words_mut().copy_from_slice(self.used.words());
        let far = self.rows.rchunks_exact(2).map(|two| two[0]);
        // A negative row wraps to one far past the end.
        let rows = self.rows.iter().rev().zip(far).map(|(near, far)| (2 * near).wrapping_sub(far));
        rows.filter(|&row| row < end).for_each(|row| self.won.set(row));
        let row = self.won.next_clear(0);
        self.rows.push(row, meter)?;
        self.used.set(row);
        Ok(row)
    }
}

struct OnBoard {
    permutation: Permutation,
    board: Board,
}

impl Columns for OnBoard {
    fn column(&mut self, _: u64, rows: &mut Buffer<u64>, meter: &mut Meter) -> Result<()> {
        let row = self.permutation.extend(meter)?;
        rows.extend((row < self.board.height).then_some(row), meter)
    }

    fn has_ended(&self) -> bool {
        self.permutation.used.next_clear(0) >= self.board.height
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let (Goal::Columns(columns) | Goal::Count(columns)) = goal;
        self.permutation.afford(columns.min(self.board.width).min(self.board.height), meter)
    }
}

struct Proposals;

const REASON: &str = "progression-free is a comply game, in which the mover proposes and the \
    opponent picks; see ProgressionFree::player";

impl Rulebook for Proposals {
    fn options(&self, _: Position, _: &mut Meter) -> Result<Buffer<Position>> {
        Err(Error::not_applicable("a list of moves", REASON))
    }

    fn allows(&self, _: &Point, _: &Point, _: &mut Meter) -> Result<bool> {
        Err(Error::not_applicable("a single move", REASON))
    }

    fn facts(&self) -> Facts {
        Facts { symmetric: false, special_play: Some(REASON), ..Facts::SIEVED_PAIRS }
    }

    fn source(
        &self,
        _: &Region,
        _: &Convention,
        extent: Extent,
        _: &mut Meter,
    ) -> Result<Option<Box<dyn Source>>> {
        let Extent::Board(board) = extent else {
            return Err(Error::not_applicable("a list of pairs", "the game is not symmetric"));
        };
        Ok(Some(ByColumn::boxed(OnBoard { permutation: Permutation::default(), board }, extent)))
    }
}
