//! The checker: decides from the rules alone whether an automaton accepts just the P-positions.
//!
//! Play ends, so by induction just one set `S` of positions meets this equation:
//!
//! > A position is in `S` when it is on the board, fewer than `k` of its options are in `S`, each of
//! > those may be forbidden, and, in misère play, some option is not in `S`.
//!
//! Without blocking, `k` is 1. For the cells of a Grundy value, the cells of the lower values are
//! left off the board. The checker builds the automaton of the right side, and compares it with `S`.
//!
//! A proof rests on these files and on [`crate::automata`], and on nothing that the sieve says.

mod count;
mod lines;
mod rules;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use self::rules::{Conjunction, LinearRules};
pub(crate) use self::verdict::Proved;
