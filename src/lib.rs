//! Exact and fast solvers for impartial games on two heaps.

pub mod analysis;
pub mod arith;
mod convention;
mod engine;
mod error;
pub mod export;
mod game;
pub mod games;
mod limits;
mod moves;
mod nimber;
mod parse;
#[cfg(feature = "plot")]
pub mod plot;
mod position;
mod region;
mod ruleset;
#[cfg(feature = "serde")]
mod serialize;
mod solve;

pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;

pub use arith::heap::{Heap, IntoHeap};
pub use engine::grundy::{GrundyTable, RowPeriod};
pub use engine::search::Search;
pub use engine::telescope::Certificate;
pub use engine::theorem::Method;
pub use error::{Error, Result};
pub use game::Game;
pub use limits::{CancelToken, Limits, Progress};
pub use moves::MoveSet;
pub use nimber::Nimber;
pub use position::{Board, Outcome, Position};
pub use ruleset::Ruleset;
pub use solve::{Positions, Solve};
