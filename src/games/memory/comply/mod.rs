//! Comply games whose P-positions avoid arithmetic progressions.
//!
//! Larsson, arXiv 1206.5359.

mod one_heap;
mod sieve;
mod ternary;
mod two_heaps;

pub use one_heap::OneHeapComply;
pub use two_heaps::{ProgressionFree, ProgressionFreePlayer};
