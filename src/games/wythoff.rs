//! Wythoff's game.

use super::{built_in, m_wythoff};
use crate::rules::moves::MoveSet;

/// Wythoff's game: take any number of tokens from one heap, or the same number from both.
///
/// On a chessboard it is a queen that must move toward a corner. With φ the golden ratio, the
/// P-positions are `(⌊nφ⌋, ⌊nφ⌋ + n)` for `n ≥ 0`, and their mirrors (Wythoff, "A modification of
/// the game of Nim", 1907). It is [`MWythoff`](super::MWythoff) with `m = 1`.
///
/// ```
/// use wythoff::{Position, Solve, games::Wythoff};
///
/// let pairs = Wythoff.pairs_below(7)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(pairs, [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)].map(Position::from));
/// assert_eq!(Wythoff.nth_pair(38)?, Position::new(61, 99));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wythoff;

built_in!(Wythoff: Game = m_wythoff::rules(MoveSet::wythoff()));
