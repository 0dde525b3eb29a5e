//! The engines, which work from the rules alone. None of them knows a game by name.

pub(crate) mod bits;
pub(crate) mod blocking;
pub(crate) mod clauses;
pub(crate) mod counter;
pub(crate) mod dense;
pub(crate) mod digraph;
pub(crate) mod fronts;
pub(crate) mod grid;
pub(crate) mod growing;
pub(crate) mod grundy;
pub(crate) mod lines;
pub(crate) mod listing;
pub(crate) mod measure;
pub(crate) mod memo;
mod pace;
pub(crate) mod parts;
pub(crate) mod sieve;
pub(crate) mod source;
#[cfg(test)]
mod tests;
pub(crate) mod unrolled;
