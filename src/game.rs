//! The rules of a game, and nothing else.

use std::hash::Hash;

use crate::error::Result;

/// An impartial game: both players have the same options, and play always ends.
///
/// [`Search`](crate::Search) solves any `Game`. Rules that a [`MoveSet`](crate::MoveSet) can
/// state are solved far faster as one.
///
/// ```
/// use wythoff::{Game, Outcome, Search};
///
/// /// One heap, from which a move takes a square number.
/// struct TakeASquare;
///
/// impl Game for TakeASquare {
///     type Position = u32;
///
///     fn options(&self, &heap: &u32) -> impl Iterator<Item = u32> {
///         (1..=heap.isqrt()).map(move |root| heap - root * root)
///     }
/// }
///
/// let mut search = Search::new(TakeASquare);
/// assert_eq!(search.outcome(&34)?, Outcome::P);
/// assert_eq!(search.winning_moves(&13)?, [12]);
/// # Ok::<(), wythoff::Error>(())
/// ```
pub trait Game {
    /// Everything that decides which moves are legal.
    type Position: Clone + Eq + Hash;

    /// The positions that one move reaches from `position`. Repeats do no harm.
    fn options(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position>;

    /// Checks that `position` belongs to the game. By default every position does.
    ///
    /// Solvers call this on the position that they are asked about, and trust
    /// [`options`](Self::options) from there on.
    ///
    /// # Errors
    /// Whatever excludes the position, such as [`Error::OffBoard`](crate::Error::OffBoard).
    fn validate(&self, position: &Self::Position) -> Result<()> {
        let _ = position;
        Ok(())
    }
}

impl<G: Game + ?Sized> Game for &G {
    type Position = G::Position;

    fn options(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        (**self).options(position)
    }

    fn validate(&self, position: &Self::Position) -> Result<()> {
        (**self).validate(position)
    }
}
