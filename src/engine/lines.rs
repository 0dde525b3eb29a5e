//! A number for each line of a board, so that an engine can keep something for each.
//!
//! A *line* is the cells that are whole steps apart. For a step `(p, q)` with `p > 0`, the columns
//! fall into `p` *classes* by `x mod p`, and a line stays in its class. Within a class, lines are
//! numbered by the row in which they leave the board's last columns. So the cells of one column lie
//! on consecutive lines. These are the numbers for the step `(1, 2)` on a board of 3 × 3:
//!
//! ```text
//! y = 2 │ 6 4 2
//! y = 1 │ 5 3 1
//! y = 0 │ 4 2 0
//! ```
//!
//! The lines of a vertical step `(0, q)` stay in one column, and are numbered anew in each, by
//! `y mod q`.

use crate::position::{Board, Position};

/// The lines of one step on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    step: Position,
    /// The steps that fit across the board.
    laps: u64,
    per_class: u128,
}

impl Lines {
    pub(crate) fn new(step: Position, board: Board) -> Self {
        let Some(laps) = board.width.saturating_sub(1).checked_div(step.x) else {
            return Self { step, laps: 0, per_class: step.y.into() };
        };
        let per_class = u128::from(board.height) + u128::from(laps) * u128::from(step.y);
        Self { step, laps, per_class }
    }

    pub(crate) fn classes(self) -> u64 {
        self.step.x.max(1)
    }

    /// How many numbers there are. Find room for so many before asking for one, which shows that
    /// they fit a word.
    pub(crate) fn count(self) -> u128 {
        self.per_class.saturating_mul(self.classes().into())
    }

    pub(crate) fn per_class(self) -> usize {
        self.per_class as usize
    }

    /// The class of column `x`, and the number within that class of the line through `(x, 0)`.
    #[inline]
    pub(crate) fn bottom(self, x: u64) -> (usize, usize) {
        let Some(lap) = x.checked_div(self.step.x) else { return (0, 0) };
        ((x % self.step.x) as usize, ((self.laps - lap) * self.step.y) as usize)
    }

    /// The number of the line through `at`.
    #[inline]
    pub(crate) fn through(self, at: Position) -> usize {
        let (class, bottom) = self.bottom(at.x);
        let row = if self.step.x == 0 { at.y % self.step.y } else { at.y };
        class * self.per_class() + bottom + row as usize
    }
}
