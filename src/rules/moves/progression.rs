//! An endless run of moves in one direction.

use crate::arith::Int;
use crate::position::{Point, Position};

/// The moves `start + t·step` for `t ≥ 0`. Neither vector is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Progression {
    pub(crate) start: Position,
    pub(crate) step: Position,
}

impl Progression {
    /// Any number from the first heap: along a row.
    pub(crate) const ROW: Self = Self::ray(1, 0);
    /// Any number from the second heap: down a column.
    pub(crate) const COLUMN: Self = Self::ray(0, 1);
    /// The same number from both heaps.
    pub(crate) const DIAGONAL: Self = Self::ray(1, 1);

    /// The positive multiples of `(p, q)`.
    pub(crate) const fn ray(p: u64, q: u64) -> Self {
        let step = Position::new(p, q);
        Self { start: step, step }
    }

    pub(crate) fn is_ray(self) -> bool {
        self.start == self.step
    }

    /// Whether it is the only one of `runs` with its direction.
    pub(crate) fn is_alone_in(&self, runs: &[Self]) -> bool {
        runs.iter().filter(|run| run.step.by_slope(self.step).is_eq()).count() == 1
    }

    /// A key that brings those with one step together.
    pub(crate) fn by_step(&self) -> (Position, Position) {
        (self.step, self.start)
    }

    pub(crate) fn mirrored(self) -> Self {
        Self { start: self.start.mirrored(), step: self.step.mirrored() }
    }

    pub(crate) fn contains(self, taken: Position) -> bool {
        taken.minus(self.start).is_some_and(|rest| self.step_divides(rest))
    }

    /// [`contains`](Self::contains), for a move of any size.
    pub(crate) fn contains_point(self, taken: &Point) -> bool {
        taken.minus(&self.start.to_point()).is_some_and(|rest| {
            let steps = (&rest.x + &rest.y).div_floor(&Int::from(self.step.x + self.step.y));
            &steps * self.step.x == rest.x && steps * self.step.y == rest.y
        })
    }

    /// Whether every move of `other` is one of these.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.contains(other.start) && self.step_divides(other.step)
    }

    /// The moves that take no more than `most`, shortest first.
    pub(crate) fn within(self, most: Position) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(self.start), move |taken| taken.plus(self.step))
            .take_while(move |&taken| most.minus(taken).is_some())
    }

    /// The number of moves that take no more than `most`.
    pub(crate) fn count_within(self, most: Position) -> u128 {
        most.minus(self.start).map_or(0, |rest| {
            let steps = |rest: u64, step| rest.checked_div(step).unwrap_or(u64::MAX);
            u128::from(steps(rest.x, self.step.x).min(steps(rest.y, self.step.y))) + 1
        })
    }

    /// Whether `vector` is `t·step` for some `t ≥ 0`.
    fn step_divides(self, vector: Position) -> bool {
        let Position { x: p, y: q } = self.step;
        let steps = vector.x.checked_div(p).unwrap_or_else(|| vector.y / q);
        steps.checked_mul(p) == Some(vector.x) && steps.checked_mul(q) == Some(vector.y)
    }
}
