//! Exact arithmetic: quadratic numbers, continued fractions, numeration and Beatty sequences.

mod beatty;
mod big;
mod continued;
mod fit;
pub(crate) mod heap;
mod int;
mod ostrowski;
mod parse;
mod quadratic;
mod real;
mod rule;
mod zeckendorf;

pub use beatty::{Beatty, PComplementary, SturmianWord, Terms};
pub use big::MAX_DIGITS;
pub use continued::{ContinuedFraction, Convergents, Quotients};
pub use fit::{BeattyFit, PairFit};
pub(crate) use int::Int;
pub use ostrowski::Ostrowski;
pub use parse::{MAX_NESTING, parse_whole};
pub use quadratic::Quadratic;
pub use zeckendorf::{WythoffArray, Zeckendorf};
