//! Formulas that fit a finite list. Nothing here is proved, and nothing here is trusted.
//!
//! | File | Guesses |
//! |---|---|
//! | `sequence`, with `segment` | the [`Formula`] of one sequence: ⌊nα + c⌋, or a period |
//! | `families` | positions along rays from the origin, as pairs of such sequences |
//! | `regions` | positions that fill an area, or are exceptions, by bounds and congruences |
//! | `corner` | a whole set, as a [`Claim`](crate::Claim) that is put together from those |

mod corner;
mod families;
mod formula;
mod regions;
mod segment;
mod sequence;
#[cfg(test)]
mod tests;

pub(crate) use corner::{Corner, by_total};
pub use formula::Formula;
pub(crate) use formula::{from_index, sum};
pub(crate) use sequence::Guesser;
