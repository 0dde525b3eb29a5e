//! Automata that read whole numbers, in a numeration in which automata can add.
//!
//! An [`Automaton`] is a function from a few numbers to a small count. Each number is written on
//! a [`Track`], highest digit first, and padded with leading zeros to a common length.
//!
//! | To … | Use |
//! |---|---|
//! | write a number | [`Numeration`] |
//! | state a linear condition, and get its automaton | [`Constraint`] |
//! | multiply by an irrational number, and round down | [`floor`] |
//! | multiply, subtract, and sum over a track | [`algebra`] |
//! | list the pairs of a set that meet conditions with huge numbers in them | [`Selection`] |
//! | count and rank the pairs of a set | [`Ranking`] |
//!
//! Nothing here knows of games.

mod algebra;
mod automaton;
mod constraint;
mod digits;
mod floor;
mod interner;
mod letter;
mod numeration;
mod ranking;
mod selection;
#[cfg(test)]
mod tests;

pub(crate) use automaton::Automaton;
pub(crate) use constraint::Constraint;
pub(crate) use interner::Interner;
pub(crate) use letter::{Letter, Track, Tracks};
pub use numeration::Numeration;
pub(crate) use ranking::Ranking;
pub(crate) use selection::Selection;
