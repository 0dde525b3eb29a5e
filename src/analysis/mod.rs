//! From a game's positions to a conjecture: their beams, empty sectors, density and formulas.
//!
//! Everything here describes a finite list. It suggests conjectures and proves none. A [`Report`]
//! holds all that a [`Sample`] of a game shows. Its parts, [`Measurement`] and [`Formula`], take
//! any list.
//!
//! ```
//! use wythoff::analysis::{Report, Sample};
//! use wythoff::{Ruleset, games::Gdwn};
//!
//! let split = Report::new(&Gdwn::new(1, 2)?, Sample::pairs(20_000))?;
//! let slopes = split.measurement().beams()?.iter().map(|beam| format!("{:.3}", beam.slope()));
//! assert!(slopes.eq(["1.478", "2.248"]));
//!
//! let mouse = Report::new(&"mouse".parse::<Ruleset>()?, Sample::pairs(100))?;
//! assert!(mouse.to_string().contains("y(n) = 3n − 1 for n ≥ 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beams;
mod cubic;
mod estimate;
mod measurement;
mod relation;
mod report;
mod sample;
mod slopes;
#[cfg(test)]
mod tests;
mod tiling;

pub use crate::guess::Formula;
pub use beams::{Beam, Undecided};
pub use measurement::Measurement;
pub use report::Report;
pub use sample::Sample;
