//! P-positions and Grundy values of a game that is stated by clauses.
//!
//! **Input.** A [`ClauseGame`]: linear conditions on the move and the position.
//!
//! **Idea.** A position *attacks* the cells that have a move to it, and under one clause those are
//! the lattice points of a convex [`polygon`]. The [`solver`] takes one *line* after another: the
//! columns, or the totals `x + y` where a heap may rise. On each line, the first *place* that no
//! polygon holds is the next P-position. Polygons of one shape merge into a [`group`], so one look-up
//! jumps over all that they attack. Blocking needs a number of attackers, and so has the general
//! counter for its [`record`].
//!
//! **Example.** Under `nim+take:(0<i<=j<=2i)`, the origin attacks its row and column (`+`) and a
//! wedge (`#`). Column 1 has its first open cell at (1, 3), whose wedge (`*`) joins the first one.
//!
//! ```text
//! 5  + . * # #
//! 4  + . # # #
//! 3  + P # # .
//! 2  + # # . .
//! 1  + # . . .
//! 0  P + + + +
//! ```
//!
//! The cells of Grundy value `g` are the P-positions among the cells that have no lower value. So a
//! table has one record for each value, and each line is settled in all of them in turn.

mod attacked;
mod bounded;
mod columns;
mod ending;
mod group;
mod keys;
mod layout;
mod order;
mod places;
mod polygon;
mod record;
mod remoteness;
mod solver;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod wedges;

pub(crate) use bounded::moves_on;
pub(crate) use ending::most_pairs;
pub(crate) use stream::source;
pub(crate) use table::{options_of_value, table};

use crate::rules::clauses::{ClauseSet, Condition};
use crate::rules::convention::Convention;
use crate::rules::region::Region;

/// A game, as the clause engine needs it.
#[derive(Clone, Copy)]
pub(crate) struct ClauseGame<'a> {
    pub(crate) rules: &'a ClauseSet,
    /// The whole board or a cone.
    pub(crate) region: &'a Region,
    /// Blocking, if any, applies to every move.
    pub(crate) convention: &'a Convention,
    /// Whether the rules and the region are known to treat both heaps alike.
    pub(crate) is_symmetric: bool,
}

impl ClauseGame<'_> {
    /// The terminal sets whose cells are P. In misère play they are N, like any cell without options.
    fn lost_sets(&self) -> &[Vec<Condition>] {
        if self.convention.misere { &[] } else { &self.rules.terminals }
    }
}
