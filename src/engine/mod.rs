//! The solvers. None of them knows a game by name.

pub(crate) mod blocking;
pub(crate) mod grundy;
pub(crate) mod source;
pub(crate) mod telescope;
pub(crate) mod theorem;
