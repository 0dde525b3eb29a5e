//! The sieve for blocking play, with a count for each line.
//!
//! **Input.** [`DisjointMoves`]: short rays, a narrow band and leaps. The general counter takes the
//! move sets that do not split so.
//!
//! **Idea.** A cell is P when fewer than `k` of its options are. A ray cuts the board into [`lines`],
//! and a cell's P-options along the ray are the earlier P-positions on its line. So one count for each
//! line is enough, and the rows of a column lie on consecutive lines, whose [`counts`] are added 16
//! at a time. Only the cells that they leave open are checked against the leaps. Between the beams
//! of P-positions lie long [`gaps`], which are proved once to be N and then jumped.
//!
//! A P-option *weighs* 1 if its move may be forbidden and `k` if not, and the counts are of weights.
//!
//! **Example.** Wythoff's moves with `k = 2`, in column 2. The P-positions so far are (0, 0), (0, 1),
//! (1, 0) and (1, 3).
//!
//! ```text
//! row of column 2           0  1  2  3  4  5  6
//! count of its row          2  1  0  1  0  0  0
//! count of its diagonal     0  1  1  1  1  0  0
//! P-positions below it      0  0  0  1  1  1  2
//! P, as the sum is below 2  .  .  P  .  .  P  .
//! ```

mod counts;
mod gaps;
mod history;
mod lines;
mod moves;
mod sieve;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use self::moves::DisjointMoves;
use self::sieve::BlockingSieve;
use self::window::WeightWindow;
use super::source::{Extent, Source};

/// The P-positions of `moves`.
pub(crate) fn source(moves: DisjointMoves, extent: Extent) -> Box<dyn Source> {
    // The narrowest weights that hold a sum over all directions put the most in a window.
    match moves.heaviest {
        sum if sum <= WeightWindow::<1>::CAPACITY => BlockingSieve::<1>::source(moves, extent),
        sum if sum <= WeightWindow::<2>::CAPACITY => BlockingSieve::<2>::source(moves, extent),
        _ => BlockingSieve::<8>::source(moves, extent),
    }
}
