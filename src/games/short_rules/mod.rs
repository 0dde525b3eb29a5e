//! Short rules for any Beatty pair with irrational slopes.

mod moves;

use std::sync::Arc;

use self::moves::{ShortAttacks, ShortMoves};
use super::invariant::BeattyPair;
use crate::arith::Int;
use crate::engine::counter;
use crate::engine::grundy::Filler;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::beams::Beams;
use crate::formula::pair_theorem::PairTheorem;
use crate::formula::pairs::Pairs;
use crate::game::Game;
use crate::games::{built_in, known_by_rules, m_wythoff};
use crate::limits::{Buffer, Meter};
use crate::plan::Plan;
use crate::position::{Board, Point, Position};
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;
use crate::rules::rulebook::{Facts, Rulebook, listed};
use crate::rules::{Definition, Moves};
use crate::solver::{Solver, Wanted};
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
#[derive(Clone)]
pub struct ShortRules {
    plan: Plan,
    book: ShortMoves,
}

built_in!(ShortRules, |game| &game.plan);
known_by_rules!(ShortRules);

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
        let mut game = Definition::new(format!("short-rules:{pair}"), moves);
        game.has_text = pair.has_text();
        Ok(Self { plan: game.into(), book })
    }
}

impl Game for ShortRules {
    type Position = Position;

    fn options(&self, &from: &Position) -> impl Iterator<Item = Position> {
        self.book.reached(from)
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
        let mut is_white = |heap: &Int| -> Result<bool> {
            let n = self.pair.larger().first_reaching(heap, meter)?;
            Ok(self.pair.larger().floor_at(&n, meter)? != *heap)
        };
        Ok(self.nim.contains_point(&taken) || is_white(&from.x)? && is_white(&from.y)?)
    }

    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        let by = |moves| PairTheorem::closed_form(self.pair.beams(), moves);
        let (by_nim, by_any) = (by(&self.nim), by(&self.full));
        Some(Arc::new(ShortRulesTheorem { beams: self.pair.beams(), by_nim, by_any }))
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
        Ok(Some(counter::source(ShortAttacks::new(self), region, convention, extent)))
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

/// The pair, with its targets.
struct ShortRulesTheorem {
    beams: Beams,
    by_nim: PairTheorem,
    by_any: PairTheorem,
}

impl Solver for ShortRulesTheorem {
    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        self.by_nim.value(at, measure, meter)
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        // A heap is black when it is the larger of its pair.
        for heap in [&from.x, &from.y] {
            if self.beams.partners(heap, meter)?.iter().any(|partner| partner <= heap) {
                return self.by_nim.options(from, wanted, meter);
            }
        }
        self.by_any.options(from, wanted, meter)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        Some(&self.beams)
    }
}
