//! Games on any number of heaps, and their solvers.
//!
//! A position is a slice of heaps. A box of positions is given by its *corner*, the largest
//! position in it.

mod boxes;
mod invariant;
mod layers;
mod lines;
mod nim;
mod rays;
mod search;
mod sieve;
mod vector;

pub use invariant::MultiInvariant;
pub use nim::MultiNim;
pub use rays::RayGame;
pub use vector::{Comparison, VectorGame};
