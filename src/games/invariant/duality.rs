//! What is known, for heaps of any size, about a game whose moves are a Beatty pair and its star.

use std::sync::Arc;

use super::BeattyPair;
use crate::arith::{Int, Quadratic};
use crate::engine::grid;
use crate::engine::measure::Measure;
use crate::error::{Error, Result};
use crate::formula::beams::Beams;
use crate::formula::pairs::{PairFormula, Pairs};
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Point};
use crate::solver::{Method, Solver, Wanted, value_by_outcome};

/// For the game whose moves are `pair`.
pub(super) fn of_moves(pair: &BeattyPair) -> Arc<dyn Solver> {
    let is_wythoff = pair.is_homogeneous() && pair.smaller().slope() == Some(&Quadratic::phi());
    Arc::new(Families { pair: pair.clone(), is_wythoff })
}

/// For the game whose moves are `pairs`, if those are a Beatty pair.
pub(super) fn of_pairs_as_moves(pairs: &dyn Pairs) -> Option<Arc<dyn Solver>> {
    let (small, large) = pairs.sequences()?;
    let pair = BeattyPair::new(small.clone(), large.clone()).ok().or_else(|| {
        // Slopes that cannot be compared as numbers are equal if they have the same text.
        let pair = BeattyPair::completing(small.clone()).ok().filter(BeattyPair::has_text)?;
        (pair.larger().to_string() == large.to_string()).then_some(pair)
    })?;
    Some(of_moves(&pair))
}

/// For the star of that game, if `pair` is superadditive.
fn of_solution(pair: &BeattyPair) -> Arc<dyn Solver> {
    Arc::new(Duality { pair: pair.clone(), beams: pair.beams() })
}

/// Infinite families of P-positions. No move fits on an axis, so both axes are P. W* has more.
struct Families {
    pair: BeattyPair,
    is_wythoff: bool,
}

/// W*'s families, as the `(i, j)` in `(F + i, F′ − j)`, where `(F, F′)` is `(3, 5)`, `(8, 13)`,
/// `(21, 34)`, … Those with `x ≤ y` are P (Larsson, arXiv 1009.4220).
const WYTHOFF_FAMILIES: [(u64, u64); 7] = [(0, 1), (0, 4), (0, 9), (1, 1), (3, 1), (4, 1), (6, 1)];

impl Families {
    fn is_p(&self, Point { x, y }: &Point, meter: &mut Meter) -> Result<bool> {
        let (small, large) = (x.min(y), x.max(y));
        if *small == Int::ZERO {
            return Ok(true);
        }
        if !self.is_wythoff {
            return Err(Error::out_of_reach("only the axes of this game are known at any size"));
        }
        let words = large.bits() / 64 + 1;
        for (more, fewer) in WYTHOFF_FAMILIES {
            meter.spend(50 * words * words.isqrt())?;
            // By Cassini's identity, and its converse, this singles out those Fibonacci pairs.
            let (first, second) = (small - more, large + fewer);
            if first >= 3.into() && &second * (&second - &first) == &first * &first + 1 {
                return Ok(true);
            }
        }
        Err(Error::out_of_reach("the position is in none of the known infinite families of W*"))
    }
}

impl Solver for Families {
    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        value_by_outcome(self.is_p(at, meter)?, measure)
    }

    /// It answers only at a P-position, which has no P-option.
    fn options(&self, from: &Point, _: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        self.is_p(from, meter).map(|_| Buffer::new())
    }

    fn method(&self, _: &mut Meter) -> Option<Method> {
        None
    }

    fn under_star(&self) -> Option<Arc<dyn Solver>> {
        (self.pair.is_superadditive() == Ok(true)).then(|| of_solution(&self.pair))
    }
}

/// The P-positions are the pair (Larsson, Hegarty and Fraenkel, arXiv 1005.4162).
struct Duality {
    pair: BeattyPair,
    beams: Beams,
}

impl Solver for Duality {
    fn value(&self, Point { x, y }: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        value_by_outcome(self.beams.contains(x.min(y), x.max(y), meter)?, measure)
    }

    /// The moves have no formula, so any pair below `from` may be one move away.
    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let mut targets = Buffer::new();
        if self.value(from, wanted.measure, meter)? != Int::ZERO {
            let from = from.to_words().map_err(|_| {
                Error::out_of_reach("the moves of this game have no formula, only its outcomes do")
            })?;
            grid::afford(Board::up_to(from)?, meter)?;
            targets.push(Point { x: Int::ZERO, y: Int::ZERO }, meter)?;
            for pair in self.pair.up_to(from) {
                meter.spend(100)?;
                targets.push(pair.to_point(), meter)?;
            }
        }
        Ok(targets)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        Some(&self.beams)
    }

    fn under_star(&self) -> Option<Arc<dyn Solver>> {
        Some(of_moves(&self.pair))
    }
}
