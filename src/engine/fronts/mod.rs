//! Grundy values and outcomes of a move set on a whole board, many cells at a time.
//!
//! A *front* is the cells with one total `x + y`. Every move lowers the total, so no cell of a front
//! is an option of another, and they can be settled side by side: each `x` is a *lane* of a vector.
//! The cells of a front also lie on consecutive [lines](super::lines) of any step. So if each line
//! keeps a word that sums up its cells so far, a front reads one run of words for each ray.
//!
//! For Grundy values a word is a set of values. This is the front `x + y = 2` of Wythoff's game:
//!
//! ```text
//! cell              (0, 2)   (1, 1)   (2, 0)
//! its row has       {}       {1}      {0, 1}
//! its column has    {0, 1}   {1}      {}
//! its diagonal has  {}       {0}      {}
//! least missing     2        2        2
//! ```
//!
//! A word holds 32 values, so the board is crossed in *passes*. A cell whose lines have all 32 stays
//! *open* for the next pass. For outcomes a word counts P-positions, and one pass is enough.
//!
//! | File | Job |
//! |---|---|
//! | [`job`] | whether the kernel can take a question, and at what cost |
//! | [`play`] | how a cell follows from its words |
//! | [`tiling`] | where a cell is stored |
//! | [`words`] | where a pass keeps its words |
//! | [`pass`] | the kernel, and the tiles that it skips |
//! | [`laps`] | the order of the passes, on any number of threads |
//! | [`outcomes`] | reading a solved board |

mod job;
mod laps;
mod outcomes;
mod pass;
mod play;
#[cfg(test)]
mod tests;
mod tiling;
mod words;

pub(crate) use self::job::{OutcomeJob, ValueJob};
pub(crate) use self::outcomes::source;
pub(crate) use self::tiling::Tiling;
