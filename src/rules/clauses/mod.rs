//! Rules as a paper states them: linear conditions on the move and the position.
//!
//! A move goes from `(x, y)` to `(u, v)`. It takes `i = x − u` and `j = y − v`, and no heap is
//! ever negative.
//!
//! | Text | [`ClauseSet`] | Means |
//! |---|---|---|
//! | `take:(C, C, …)` | [`take`](ClauseSet::take) | adds every move in which no heap rises and all the conditions hold |
//! | `move:(C, …)` | [`moving`](ClauseSet::moving) | the same among the moves that lower `x + y`, so one heap may rise |
//! | `shift:(C, …)` | [`shift`](ClauseSet::shift) | the same among the moves that keep `x + y`; all shifts of a game must go one way |
//! | `terminal:(C, …)` | [`terminal`](ClauseSet::terminal) | the positions that meet all the conditions have no options; no move may follow it |
//! | `mirror` | [`mirrored`](ClauseSet::mirrored) | adds the mirror image of all before it |
//!
//! A condition is a chain of linear expressions with whole coefficients, joined by `<`, `<=`, `=`,
//! `>=`, `>` or `!=`, as in `0<i<=j<2i+2`. Or it is a congruence, as in `i = j mod 7` or
//! `i != 0 mod 3`. What a paper prints reads the same: `≤`, `≠`, `2·i`, `i ≡ j (mod 7)` and
//! `|i − j| < 3`. Variables may share a bound, as in `i,j>0`.
//!
//! Two kinds of text are refused, as they are seldom what was meant: a part that adds no move or no
//! terminal position, and `1<=i,j<=3`, which is either two conditions or bounds on both variables.
//!
//! # Limits
//! A game may have [`MAX_CLAUSES`] clauses, each with [`MAX_CONDITIONS`] conditions that make
//! [`MAX_CASES`] cases. With all terms on one side, a condition's coefficients may reach
//! [`MAX_COEFFICIENT`], and so may the numbers of a ray or progression beside a clause. Constants
//! and moduli may reach [`MAX_CONSTANT`].

pub(crate) mod clause;
pub(crate) mod condition;
pub(crate) mod decide;
pub(crate) mod facts;
mod linear;
pub(crate) mod options;
mod plain;
pub(crate) mod polygon;
pub(crate) mod read;
pub(crate) mod set;
pub(crate) mod simplify;
#[cfg(test)]
pub(crate) mod tests;
mod write;

pub use condition::Condition;
pub use linear::{I, J, Linear, MAX_COEFFICIENT, MAX_CONSTANT, U, V, X, Y};
pub use set::{ClauseSet, MAX_CASES, MAX_CLAUSES, MAX_CONDITIONS};
