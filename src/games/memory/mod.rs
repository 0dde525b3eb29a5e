//! Games in which the heaps do not say everything: a position has a history, or a move has two
//! parts.

mod comply;
mod fibonacci;
mod imitation;

pub use comply::{OneHeapComply, ProgressionFree, ProgressionFreePlayer};
pub use fibonacci::{FibonacciNim, FibonacciPosition, FibonacciTable};
pub use imitation::{DiagonalBlocking, ImitationNim, ImitationPlayer, ImitationPosition};

pub use crate::engine::comply::{Comply, ComplySearch};
