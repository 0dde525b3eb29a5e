//! Exact arithmetic: quadratic numbers, continued fractions, numeration and Beatty sequences.
//!
//! | To … | Use |
//! |---|---|
//! | compute with (a + b√d)/c, or read it from text | [`Quadratic`] |
//! | read `1e100` or `10^6` as a whole number | [`parse_whole`] |
//! | get ⌊nα + γ⌋ for any real α and γ, its inverse, its sums or its complement | [`Beatty`], [`PComplementary`] |
//! | sum ⌊kα + γ⌋ where α, γ or the sum may be zero or negative | [`FloorSum`] |
//! | expand a number, or rebuild it from its quotients | [`ContinuedFraction`] |
//! | write a number in Fibonacci or other convergent places | [`Zeckendorf`], [`Ostrowski`], [`WythoffArray`] |
//! | guess the slope behind some terms | [`BeattyFit`], [`PairFit`] |
//!
//! ```
//! use wythoff::{BigUint, arith::{Beatty, parse_whole}};
//!
//! let root2: Beatty = "sqrt(2)".parse()?;
//! assert_eq!(root2.sum(77)?, 4208);
//! let googol: BigUint = parse_whole("1e100")?;
//! assert!(root2.term(&googol)?.to_string().starts_with("14142135623730950488"));
//! # Ok::<(), wythoff::Error>(())
//! ```

mod beatty;
pub(crate) mod big;
mod continued;
mod euclid;
mod expression;
mod field;
mod fit;
pub(crate) mod gallop;
pub(crate) mod heap;
mod int;
mod ostrowski;
mod parse;
mod quadratic;
mod real;
mod relation;
mod rule;
pub(crate) mod shift;
#[cfg(test)]
mod tests;
pub(crate) mod zeckendorf;

pub use beatty::{Beatty, FloorSum, PComplementary, SturmianWord, Terms};
pub use big::MAX_DIGITS;
pub use continued::{ContinuedFraction, Convergents, Quotients};
pub(crate) use expression::{Expression, Term};
pub use fit::{BeattyFit, PairFit};
pub(crate) use int::Int;
pub use ostrowski::Ostrowski;
pub(crate) use parse::read_expression;
pub use parse::{MAX_NESTING, MAX_OPERATIONS, parse_whole};
pub use quadratic::Quadratic;
pub use real::MAX_MAGNITUDE;
pub(crate) use relation::Relation;
pub use zeckendorf::{WythoffArray, Zeckendorf};
