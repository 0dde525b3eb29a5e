//! Invariant games whose moves are given outright.

use std::sync::Arc;

use super::book::{GridBook, MoveRule};
use super::{BeattyPair, duality};
use crate::engine::grid::{self, Cells};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::games::{Aside, built_in};
use crate::limits::{Buffer, Limits, Meter};
use crate::plan::Plan;
use crate::position::{Board, Point, Position};
use crate::rules::moves::MoveSet;
use crate::rules::rulebook::listed;
use crate::rules::symmetry::Symmetry;
use crate::rules::{Definition, Moves};
use crate::solver::Solver;

/// A two-heap game whose moves are any set, the same from every position.
///
/// The moves are a list, a predicate, a Beatty pair or a permutation. For another game's
/// P-positions use [`star`](crate::Solve::star). A list or a permutation is solved by the sieve. The
/// others are solved by the grid, on the whole board below the position, and the largest board so
/// far is kept for later questions.
///
/// ```
/// use wythoff::{Outcome, Position, Solve, games::Invariant};
///
/// // Take from the two heaps numbers whose product is a square, or zero.
/// let game = Invariant::from_fn(|x, y| (x * y).isqrt().pow(2) == x * y);
/// assert_eq!(game.outcome(Position::new(1, 2))?, Outcome::P);
/// assert_eq!(game.winning_moves(Position::new(2, 3))?, [Position::new(1, 2), Position::new(2, 1)]);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invariant(Plan, Aside<Arc<Explicit>>);

built_in!(Invariant);

const NO_TEXT: &str = "<invariant game>";

enum Explicit {
    Set(MoveSet),
    Cells(Cells),
    Predicate(Box<dyn Fn(u64, u64) -> bool + Send + Sync>, Symmetry),
    Beatty(BeattyPair),
}

impl Invariant {
    /// The game with exactly these moves.
    ///
    /// # Errors
    /// As for [`MoveSet::leap`].
    pub fn from_moves(moves: impl IntoIterator<Item = impl Into<Position>>) -> Result<Self> {
        let mut moves = moves.into_iter().map(Into::into);
        let leaps = moves.try_fold(MoveSet::new(), |set, taken| set.leap(taken.x, taken.y))?;
        Ok(Self::of_set(None, leaps))
    }

    /// The game in which taking `(i, j)` is a move when `is_move(i, j)`. That is never asked about
    /// `(0, 0)`, and must always give the same answer.
    pub fn from_fn(is_move: impl Fn(u64, u64) -> bool + Send + Sync + 'static) -> Self {
        Self::from_symmetric_fn(Symmetry::Unknown, is_move)
    }

    /// [`from_fn`](Self::from_fn), with a promise that gives the game its
    /// [`pairs`](crate::Solve::pairs). Each move that is read is checked against it, which asks
    /// `is_move` about the mirror too. [`Symmetry`] has an example.
    pub fn from_symmetric_fn(
        symmetry: Symmetry,
        is_move: impl Fn(u64, u64) -> bool + Send + Sync + 'static,
    ) -> Self {
        let moves = Explicit::Predicate(Box::new(is_move), symmetry);
        Self::on_grid(NO_TEXT.into(), false, moves, symmetry.is_declared())
    }

    /// The game whose moves are `pair`, with the text `beatty-moves:SLOPE`.
    ///
    /// Both axes are P. Wythoff's pair gives W\*, whose [`outcome`](crate::Solve::outcome) also
    /// answers at any size in these families of P-positions and their mirrors (Larsson, arXiv
    /// 1009.4220): for `(F, F′)` = `(3, 5)`, `(8, 13)`, `(21, 34)`, … and wherever `x ≤ y`,
    /// `(F, F′ − j)` with `j` = 1, 4 or 9, and `(F + i, F′ − 1)` with `i` = 1, 3, 4 or 6.
    #[must_use]
    pub fn beatty(pair: &BeattyPair) -> Self {
        let (name, moves) = (format!("beatty-moves:{pair}"), Explicit::Beatty(pair.clone()));
        Self::on_grid(name, pair.has_text(), moves, true)
    }

    /// The *permutation game* with the moves `(i, images[i − 1])`, and `(i, i)` for every larger
    /// `i`. It has no move on an axis, and one in each other row and column (Larsson, arXiv
    /// 1009.4220). Its text is `permutation:A,B,…`.
    ///
    /// # Errors
    /// `images` does not hold each number from 1 to its length.
    pub fn permutation(images: &[u64]) -> Result<Self> {
        let mut seen = vec![false; images.len()];
        for &image in images {
            let slot = usize::try_from(image).ok().and_then(|i| seen.get_mut(i.checked_sub(1)?));
            if slot.is_none_or(|seen| std::mem::replace(seen, true)) {
                let requirement = format!("the images must be 1 to {}, once each", images.len());
                let what = "an image of the permutation";
                return Err(Error::invalid_parameter(what, image, requirement));
            }
        }
        let moved = (0..images.len()).rposition(|place| images[place] != place as u64 + 1);
        let images = moved.map_or(&[1][..], |last| &images[..=last]);
        let (rest, list) = (images.len() as u64 + 1, images.iter().map(u64::to_string));
        let name = format!("permutation:{}", list.collect::<Vec<_>>().join(","));
        let fixed = MoveSet::new().progression((rest, rest), (1, 1))?;
        let moves = (1..).zip(images).try_fold(fixed, |set, (i, &image)| set.leap(i, image))?;
        Ok(Self::of_set(Some(name), moves))
    }

    /// The game whose moves are `cells`.
    pub(super) fn of_cells(cells: Cells, meter: &mut Meter) -> Result<Self> {
        let symmetric = cells.is_symmetric(meter)?;
        Ok(Self::on_grid(NO_TEXT.into(), false, Explicit::Cells(cells), symmetric))
    }

    fn of_set(name: Option<String>, moves: MoveSet) -> Self {
        let plan = Definition::of_moves(name, moves.clone()).into();
        Self(plan, Aside(Arc::new(Explicit::Set(moves))))
    }

    fn on_grid(name: String, has_text: bool, moves: Explicit, symmetric: bool) -> Self {
        let (rook, moves) = (moves.declared() == Symmetry::Rook, Arc::new(moves));
        let book = Moves::Book(Arc::new(GridBook { rule: moves.clone(), symmetric, rook }));
        Self(Definition { has_text, ..Definition::new(name, book) }.into(), Aside(moves))
    }

    /// The moves that lie on `board`, in order.
    ///
    /// # Errors
    /// A refusal under `limits`.
    pub fn moves(&self, board: Board, limits: &Limits) -> Result<Vec<Position>> {
        let meter = &mut limits.meter();
        Ok(Buffer::collect(self.1.cells(board, meter)?.iter(), meter)?.into_vec())
    }

    /// Repeats \*\* until the moves on `board` stay as they are. It gives the game with those moves
    /// and no others, and the number of rounds that changed something.
    ///
    /// A permutation game converges to another (Larsson, arXiv 1009.4220). Each round costs two
    /// grids, and the rounds do not count as nested stars.
    ///
    /// ```
    /// use wythoff::{Board, Limits, games::Invariant};
    ///
    /// let (board, limits) = (Board::square(30), Limits::new());
    /// let (limit, _) = Invariant::permutation(&[3, 1, 2])?.fixed_point(board, &limits)?;
    /// assert_eq!(limit.fixed_point(board, &limits)?.1, 0);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// A refusal under `limits`.
    pub fn fixed_point(&self, board: Board, limits: &Limits) -> Result<(Self, u64)> {
        let meter = &mut limits.meter();
        grid::afford(board, meter)?;
        let (mut moves, mut rounds) = (self.1.cells(board, meter)?, 0);
        loop {
            let star = grid::solve(&moves, board, &[], meter)?;
            let next = grid::solve(&star, board, &[], meter)?;
            let is_move = |taken: &Position| *taken != Position::ORIGIN;
            if next.iter().filter(is_move).eq(moves.iter().filter(is_move)) {
                return Ok((Self::of_cells(moves, meter)?, rounds));
            }
            (moves, rounds) = (next, rounds + 1);
        }
    }
}

impl Explicit {
    /// The steps that one call of a predicate counts as.
    const PREDICATE_STEPS: u64 = 4;

    /// The moves that take no more than `most`. All but a move set's are in order.
    fn up_to(&self, most: Position) -> Box<dyn Iterator<Item = Position> + '_> {
        match self {
            Self::Set(moves) => Box::new(moves.within(most)),
            Self::Cells(cells) => {
                Box::new(cells.up_to(most).filter(|&taken| taken != Position::ORIGIN))
            }
            Self::Predicate(is_move, _) => {
                let cells = (0..=most.x).flat_map(move |i| (0..=most.y).map(move |j| (i, j)));
                Box::new(cells.skip(1).filter(|&(i, j)| is_move(i, j)).map(Position::from))
            }
            Self::Beatty(pair) => Box::new(pair.up_to(most)),
        }
    }

    /// The moves that lie on `board`.
    fn cells(&self, board: Board, meter: &mut Meter) -> Result<Cells> {
        if let Self::Predicate(is_move, declared) = self {
            let steps = Self::PREDICATE_STEPS << u32::from(declared.is_declared());
            return Cells::from_fn(board, steps, meter, |taken| {
                let found = is_move(taken.x, taken.y);
                if declared.is_declared() {
                    check_move(*declared, taken, found, is_move(taken.y, taken.x))?;
                }
                Ok(found)
            });
        }
        let Some(most) = board.corner() else { return Ok(Cells::default()) };
        if let Self::Set(moves) = self {
            let moves = listed(moves.least_options(most), moves.within(most), meter)?;
            return Cells::from_unsorted(moves, meter);
        }
        if let Self::Beatty(pair) = self {
            let least = pair.larger().count_up_to(most.x.min(most.y))?;
            meter.afford_memory(u128::from(least) * Cells::COLUMN_BYTES)?;
        }
        Cells::from_sorted(self.up_to(most), meter)
    }
}

impl MoveRule for Explicit {
    fn covering(&self, board: Board, meter: &mut Meter) -> Result<Arc<Cells>> {
        self.cells(board, meter).map(Arc::new)
    }

    fn contains(&self, taken: &Point, meter: &mut Meter) -> Result<bool> {
        Ok(match self {
            Self::Set(moves) => moves.contains_point(taken),
            Self::Cells(cells) => taken.to_words().is_ok_and(|taken| cells.contains(taken)),
            Self::Predicate(is_move, _) => {
                taken.to_words().map(|taken| is_move(taken.x, taken.y))?
            }
            Self::Beatty(pair) => pair.contains(taken, meter)?,
        })
    }

    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        if let Self::Beatty(pair) = self { Some(duality::of_moves(pair)) } else { None }
    }

    fn declared(&self) -> Symmetry {
        if let Self::Predicate(_, declared) = *self { declared } else { Symmetry::Unknown }
    }
}

/// Refuses what a predicate says of `taken` and of its mirror, if that breaks the declaration.
fn check_move(declared: Symmetry, taken: Position, is_move: bool, mirror_is: bool) -> Result<()> {
    if is_move != mirror_is {
        let taken = if is_move { taken } else { taken.mirrored() };
        let mirror = taken.mirrored();
        return Err(declared.disproved(format!("{taken} is a move and {mirror} is not")));
    }
    if declared == Symmetry::Rook && taken.x.min(taken.y) == 0 && !is_move {
        return Err(declared.disproved(format!("{taken} is not a move")));
    }
    Ok(())
}

impl Game for Invariant {
    type Position = Position;

    fn options(&self, &from: &Position) -> impl Iterator<Item = Position> {
        self.1.up_to(from).filter_map(move |taken| from.minus(taken))
    }

    fn symmetry(&self) -> Symmetry {
        self.0.rules.symmetry()
    }

    fn validate(&self, at: &Position) -> Result<()> {
        // A solver cannot count the cells that a predicate turns down.
        const MOST_CELLS: u64 = 1 << 20;
        let cells = at.x.saturating_add(1).saturating_mul(at.y.saturating_add(1));
        if matches!(**self.1, Explicit::Predicate(..)) && cells > MOST_CELLS {
            let what = "the board searched with a predicate for its moves";
            return Err(Error::TooLarge { what, limit: MOST_CELLS });
        }
        Ok(())
    }
}
