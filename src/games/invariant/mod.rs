//! Invariant games.

pub(crate) mod star;
