//! The pairs `(a, b)`, `a ≤ b`, of a symmetric game: ordered by `a` and then `b`, numbered from 0.

use super::telescope::Certificate;
use crate::arith::{Beatty, Int};
use crate::engine::source::Source;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::position::{Point, Position};
use crate::solver::{Cost, declined};

/// An endless stream of pairs of any size.
pub(crate) type PointStream = Box<dyn FnMut(&mut Meter) -> Result<Point> + Send + Sync>;

/// What a user can ask about the pairs.
pub(crate) trait Pairs: Send + Sync {
    /// Every `y` for which `(heap, y)` is P, in order.
    fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>>;

    fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point>;

    /// The number of pairs with `a < bound`.
    fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int>;

    /// The pairs with `a ≥ from`, perhaps after some earlier ones. It ends with [`Error::Overflow`]
    /// at the first that passes 64 bits.
    fn source(&self, from: u64, meter: &mut Meter) -> Result<Box<dyn Source>>;

    /// The pairs with `a ≥ from`, of any size. It is [`declined`] if `source` lists all that can be had.
    fn stream(&self, _from: &Int, _meter: &mut Meter) -> Result<PointStream> {
        Err(declined())
    }

    /// `a` and `b`, if the pairs are `(0, 0)` and `(a(n), b(n))` for `n ≥ 1`.
    fn sequences(&self) -> Option<(&Beatty, &Beatty)> {
        None
    }
}

/// Pairs that are known well enough to give outcomes and winning moves too.
pub(crate) trait PairFormula: Pairs {
    /// What a question costs it.
    fn cost(&self) -> Cost {
        Cost::AtLeast(0)
    }

    /// As in [`Solver::certificate`](crate::solver::Solver::certificate).
    fn certificate(&self, _meter: &mut Meter) -> Option<Result<Certificate>> {
        None
    }

    /// Whether `(a, b)` is a pair, given `a ≤ b`.
    fn contains(&self, a: &Int, b: &Int, meter: &mut Meter) -> Result<bool>;

    /// At least the wanted pairs.
    fn on_diagonals(&self, wanted: &Diagonals, meter: &mut Meter) -> Result<Vec<Point>>;

    /// At least the wanted partners of `heap`. The default suits heaps that have only a few.
    fn in_column(&self, heap: &Int, _wanted: &Rows, meter: &mut Meter) -> Result<Vec<Int>> {
        self.partners(heap, meter)
    }
}

/// The first `most` pairs with `low ≤ b − a ≤ high` and `a ≤ last`, where `0 ≤ low ≤ high`.
pub(crate) struct Diagonals {
    pub(crate) low: Int,
    pub(crate) high: Int,
    pub(crate) last: Int,
    pub(crate) most: u64,
}

/// Any `most` of the rows `top`, `top − step`, `top − 2·step`, and so on.
pub(crate) struct Rows {
    pub(crate) top: Int,
    pub(crate) step: u64,
    pub(crate) most: u64,
}

/// A stream of any size, read while it fits machine words.
pub(crate) struct Narrowed {
    stream: PointStream,
    end: Option<u64>,
}

impl Narrowed {
    pub(crate) fn boxed(stream: PointStream) -> Box<dyn Source> {
        Box::new(Self { stream, end: None })
    }
}

impl Source for Narrowed {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        for slot in out {
            let pair = (self.stream)(meter)?;
            // A pair that is not wanted must not be an overflow.
            if self.end.is_some_and(|end| pair.x >= end.into()) {
                break;
            }
            *slot = pair.into_position().map_err(|_| NEXT_PAIR_OVERFLOWS)?;
            *filled += 1;
        }
        Ok(())
    }

    fn stop_before(&mut self, column: u64) {
        self.end = Some(self.end.map_or(column, |end| end.min(column)));
    }
}

pub(super) const NEXT_PAIR_OVERFLOWS: Error = Error::Overflow { what: "the next pair" };

/// The refusal of a pair past the last of `count`.
pub(crate) fn no_further_pair(count: impl std::fmt::Display) -> Error {
    Error::not_applicable("a further pair", format!("the game has only {count}"))
}
