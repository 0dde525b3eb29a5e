//! Any real number that an expression can state.
//!
//! A [`Real`] is a tree of operations whose leaves are exact. It can be enclosed in an interval as
//! narrow as one likes, which decides every question but one: whether two numbers are equal. For
//! that there are two proofs, and where neither applies the question is refused.
//!
//! | File | Job |
//! |---|---|
//! | `tree`, `text` | the expression, its enclosures and its text |
//! | `build` | operations that check their domain, and keep exact numbers exact |
//! | `decide`, `quotients` | signs, floors and continued fractions |
//! | `identity`, `algebraic` | the two proofs of equality |
//! | `irrational` | what is known about a number's being no fraction |
//! | `enclosure`, `elementary`, `polynomial` | arithmetic on intervals, functions, and roots |
//! | `transcendental` | all that is taken from dashu-float |

mod algebraic;
mod build;
mod decide;
mod elementary;
mod enclosure;
mod identity;
mod irrational;
mod polynomial;
mod quotients;
#[cfg(test)]
mod tests;
mod text;
mod transcendental;
mod tree;

pub use build::MAX_MAGNITUDE;
pub(super) use decide::unless_undecided;
pub(super) use elementary::Elementary;
pub(super) use quotients::EnclosedTail;
pub(super) use tree::{Operator, Real};
