//! The lines in which a board is settled.

use std::ops::Range;

use crate::engine::counter::ENDLESS;
use crate::position::Position;
use crate::rules::clauses::clause::Shift;
use crate::rules::clauses::{ClauseSet, Condition, Linear, U, V, X, Y};
use crate::rules::region::{Cone, Region};

/// An order in which every move leads back. A cell is a *place* on a *line*.
#[derive(Clone, Copy)]
pub(super) struct LineOrder {
    /// Lines are the totals `x + y`. Otherwise they are the columns.
    pub(super) by_totals: bool,
    /// Places are `x`, and otherwise `y`. On a total they are the heap that a shift lowers.
    places_are_x: bool,
    /// Only the cells with `x ≤ y` are visited, and each stands for its mirror too.
    pub(super) folded: bool,
}

impl LineOrder {
    /// Whole columns.
    pub(super) const COLUMNS: Self = Self { by_totals: false, places_are_x: false, folded: false };

    pub(super) fn of(rules: &ClauseSet, folded: bool) -> Self {
        let by_totals = rules.may_raise_a_heap();
        let places_are_x = by_totals && rules.way_of_shifts() != Some(Shift::FromY);
        Self { by_totals, places_are_x, folded }
    }

    #[inline]
    pub(super) fn cell(self, line: i64, place: i64) -> Position {
        let other = (if self.by_totals { line - place } else { line }) as u64;
        let cell = Position::new(other, place as u64);
        if self.places_are_x { cell.mirrored() } else { cell }
    }

    /// `condition`, with `x` standing for the line and `y` for the place.
    pub(super) fn restate(self, condition: Condition) -> Condition {
        let Linear { x, y, .. } = condition.form;
        let (other, place) = if self.places_are_x { (y, x) } else { (x, y) };
        let form = Linear { x: other, y: place - other, ..condition.form };
        if self.by_totals { Condition { form, ..condition } } else { condition }
    }

    /// What every visited cell meets, [restated](Self::restate).
    pub(super) fn domain(self) -> Vec<Condition> {
        let least = if self.folded { X } else { 0.into() };
        [X.at_least(0), Y.at_least(least)].map(|condition| self.restate(condition)).into()
    }

    /// The line and the place of the cell `(u, v)`.
    pub(super) fn attacker(self) -> (Linear, Linear) {
        (if self.by_totals { U + V } else { U }, if self.places_are_x { U } else { V })
    }

    /// The places of a line that are visited.
    #[inline]
    pub(super) fn places(self, line: i64, region: &Region) -> Range<i64> {
        if !self.by_totals {
            let rows = region.rows(line as u64);
            let place = |row: u64| row.try_into().unwrap_or(ENDLESS);
            return place(rows.start).max(if self.folded { line } else { 0 })..place(rows.end);
        }
        let last = if self.folded { line / 2 } else { line };
        let Some(Cone { lower, upper }) = region.cone else { return 0..last + 1 };
        let share =
            |edge: Position| (line as u128 * u128::from(edge.x), u128::from(edge.x + edge.y));
        let ((least, steep), (most, shallow)) = (share(upper), share(lower));
        let (left, right) = (least.div_ceil(steep) as i64, last.min((most / shallow) as i64));
        if self.places_are_x { left..right + 1 } else { line - right..line - left + 1 }
    }
}
