//! Short rules for any Beatty pair with irrational slopes.

use std::sync::Arc;

use super::{Aside, BeattyPair, built_in, m_wythoff};
use crate::arith::Int;
use crate::engine::counter::{self, Attack, AttackRule, StridedRange};
use crate::engine::grundy::Filler;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::pair_theorem::PairTheorem;
use crate::game::Game;
use crate::limits::{Buffer, Meter};
use crate::plan::Plan;
use crate::position::{Board, Point, Position};
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;
use crate::rules::rulebook::{Facts, Rulebook, listed};
use crate::rules::{Definition, Moves};
use crate::solver::Solver;
use crate::table::GrundyTable;

/// Short rules that are solved by `(⌊nα⌋, ⌊nβ⌋)`, for any irrational `1 < α < 2`: play
/// [`⌊β⌋`-Wythoff](crate::games::MWythoff), but only Nim while either heap is `⌊nβ⌋` for some
/// `n ≥ 0` (Fraenkel and Larsson, in *Games of No Chance 5*).
///
/// The game is not invariant, since its moves depend on the position. In return outcomes, pairs,
/// legality and winning moves all take heaps of any size. Its text is `short-rules:SLOPE`.
///
/// ```
/// use wythoff::{BigUint, Outcome, Solve, games::ShortRules};
///
/// let game = ShortRules::new(&"e".parse()?)?;
/// let far = game.nth_pair(BigUint::from(10u32).pow(100))?;
/// assert_eq!(game.outcome(far)?, Outcome::P);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShortRules(Plan, Aside<ShortMoves>);

built_in!(ShortRules);

impl ShortRules {
    /// The game that `pair` solves.
    ///
    /// # Errors
    /// The pair has an offset or rational slopes, or `⌊β⌋` is past 2⁶⁰.
    pub fn new(pair: &BeattyPair) -> Result<Self> {
        if !pair.is_homogeneous() {
            let requirement = "the short rules need an irrational slope and no offset";
            return Err(Error::invalid_parameter("the sequence", pair, requirement));
        }
        let m = pair.larger().term(1).ok().filter(|&m| m <= MoveSet::MAX_PARAMETER);
        let m = m.ok_or(Error::TooLarge { what: "the slope β", limit: MoveSet::MAX_PARAMETER })?;
        let (nim, full) = (MoveSet::nim(), m_wythoff::moves(m)?);
        let book = ShortMoves { m, pair: pair.clone(), nim, full };
        let moves = Moves::Book(Arc::new(book.clone()));
        let game = Definition::new(format!("short-rules:{pair}"), moves);
        Ok(Self(Definition { has_text: pair.has_text(), ..game }.into(), Aside(book)))
    }
}

impl Game for ShortRules {
    type Position = Position;

    fn options(&self, &from: &Position) -> impl Iterator<Item = Position> {
        self.1.reached(from)
    }
}

#[derive(Clone)]
struct ShortMoves {
    /// `⌊β⌋`.
    m: u64,
    /// The *black* heaps, at which only Nim is played, are 0 and its larger terms.
    pair: BeattyPair,
    nim: MoveSet,
    full: MoveSet,
}

impl ShortMoves {
    fn is_black(&self, heap: u64) -> bool {
        // With this slope, a question about a machine word is never refused.
        heap == 0 || self.pair.larger().contains(heap) == Ok(true)
    }

    /// The least black heap from `heap` on.
    fn next_black(&self, heap: &Int, meter: &mut Meter) -> Result<Int> {
        let black = self.pair.larger();
        black.floor_at(&black.first_reaching(heap, meter)?, meter)
    }

    fn reached(&self, from: Position) -> impl Iterator<Item = Position> {
        let is_nim = self.is_black(from.x) || self.is_black(from.y);
        let moves = if is_nim { &self.nim } else { &self.full };
        moves.within(from).filter_map(move |taken| from.minus(taken))
    }
}

impl Rulebook for ShortMoves {
    fn options(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>> {
        listed(self.nim.least_options(from), self.reached(from), meter)
    }

    fn allows(&self, from: &Point, to: &Point, meter: &mut Meter) -> Result<bool> {
        let Some(taken) = from.minus(to).filter(|taken| self.full.contains_point(taken)) else {
            return Ok(false);
        };
        let mut is_white = |heap| self.next_black(heap, meter).map(|black| black != *heap);
        Ok(self.nim.contains_point(&taken) || is_white(&from.x)? && is_white(&from.y)?)
    }

    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        Some(Arc::new(PairTheorem::closed_form(self.pair.beams(), &self.full)))
    }

    fn facts(&self) -> Facts {
        Facts::SIEVED_PAIRS
    }

    fn source(
        &self,
        region: &Region,
        convention: &Convention,
        extent: Extent,
        _: &mut Meter,
    ) -> Result<Option<Box<dyn Source>>> {
        let attacks = ShortAttacks { moves: self.clone(), black: Buffer::new() };
        Ok(Some(counter::source(attacks, region, convention, extent)))
    }

    fn grundy_table(
        &self,
        region: &Region,
        board: Board,
        meter: &mut Meter,
    ) -> Result<Option<GrundyTable>> {
        let is_black = |heap| self.is_black(heap);
        let filler = Filler { moves: &self.full, region, board, shuts_band: Some(&is_black) };
        filler.table(&Measure::GRUNDY, meter).map(Some)
    }
}

/// The short rules, for the general counter.
struct ShortAttacks {
    moves: ShortMoves,
    /// The least black heap from each multiple of `m` on. One past 64 bits is `u64::MAX`.
    black: Buffer<u64>,
}

impl ShortAttacks {
    /// The least black heap from `heap` on. No two lie between neighbouring multiples of `m`.
    #[inline]
    fn next_black(&mut self, heap: u64, meter: &mut Meter) -> Result<u64> {
        let index = (heap / self.moves.m) as usize;
        while self.black.len() < index + 2 {
            let multiple = Int::from(self.black.len() as u64) * self.moves.m;
            let black = self.moves.next_black(&multiple, meter)?;
            self.black.push(black.clamped(), meter)?;
        }
        Ok(self.black[index + usize::from(self.black[index] < heap)])
    }
}

impl AttackRule for ShortAttacks {
    fn list(
        &mut self,
        attacker: Position,
        x: i64,
        attack: &mut Attack,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (x, y, m) = (x as u64, attacker.y, self.moves.m);
        let taken = x - attacker.x;
        let by_nim =
            if taken == 0 { StridedRange::endless(y + 1, 1) } else { StridedRange::above(y, 0..1) };
        attack.rows.extend(by_nim, meter)?;
        if taken > 0 && self.next_black(x, meter)? != x {
            // The band's rows, but for the black ones.
            let (mut start, end) = (y + (taken + 1).saturating_sub(m), y + taken + m);
            while start < end {
                let black = self.next_black(start, meter)?.min(end);
                attack.rows.extend(StridedRange::above(0, start..black), meter)?;
                start = black + 1;
            }
        }
        Ok(true)
    }
}

impl Game for ShortAttacks {
    type Position = Position;

    fn options(&self, &from: &Position) -> impl Iterator<Item = Position> {
        self.moves.reached(from)
    }
}
