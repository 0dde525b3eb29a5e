//! Exact arithmetic: quadratic numbers, continued fractions, numeration and Beatty sequences.

mod beatty;
mod big;
mod continued;
pub(crate) mod heap;
mod int;
mod parse;
mod quadratic;
mod real;
mod rule;

pub use beatty::{Beatty, PComplementary, SturmianWord, Terms};
pub use big::MAX_DIGITS;
pub use continued::{ContinuedFraction, Convergents, Quotients};
pub(crate) use int::Int;
pub use parse::{MAX_NESTING, parse_whole};
pub use quadratic::Quadratic;
