//! The dense engine: a flat table for rules that only list their options.
//!
//! It settles the cells of a board by `x` and then by `y`, as a nested loop would, in *kernels* that
//! are compiled for the game's own type. A kernel knows only the cells before the one it is at. An
//! option anywhere else is a *stray*: it raises `x`, leaves the board, is an excluded cell, or closes
//! a cycle. The kernel then stops, and memoised search settles that cell, taking what it can from
//! the table.
//!
//! With the options `(x − 1, y)` and `(x, y − 2)`, column 0 is P, P, N, N. The kernel for outcomes then
//! reads one option of `(1, 0)`, which is P and so decides it, and both of `(1, 2)`, which is P.

mod cursor;
pub(crate) mod kernels;
mod one_heap;
mod outcome_table;
mod outcomes;
mod questions;
mod tallies;
#[cfg(test)]
mod tests;
mod value_table;
mod values;

pub(super) use self::cursor::CELL_STEPS;
pub(crate) use self::one_heap::OneHeap;
pub(super) use self::outcomes::DenseOutcomes;
pub(crate) use self::questions::{
    ValuedOptions, options_by_outcomes, options_by_search, options_by_table,
};
pub(crate) use self::values::{check_mirrors, table};
