//! Positions, outcomes and boards.

use std::fmt;

use crate::arith::Int;
use crate::arith::heap::Heap;
use crate::error::{Error, Result};

/// Two heaps, `x` and `y`. Positions are ordered by `x`, then by `y`.
///
/// On a board, `x` numbers the *column* and `y` the *row*. A *Grundy row* is the exception: as in
/// the literature, it is `G(r, n)` for a fixed first heap `r`.
///
/// ```
/// use wythoff::Position;
///
/// let position = Position::new(3, 5);
/// assert_eq!(position.mirrored().x(), 5);
/// assert_eq!(position.to_string(), "(3, 5)");
/// let (x, y) = position.into();
/// assert_eq!(x + y, 8);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position<H = u64> {
    pub(crate) x: H,
    pub(crate) y: H,
}

impl<H: Heap> Position<H> {
    /// The position with heaps of `x` and `y` tokens.
    #[inline]
    pub const fn new(x: H, y: H) -> Self {
        Self { x, y }
    }

    /// The first heap.
    #[inline]
    pub fn x(&self) -> H {
        self.x.clone()
    }

    /// The second heap.
    #[inline]
    pub fn y(&self) -> H {
        self.y.clone()
    }

    /// [`to_point`](Self::to_point), for a position that comes from the caller.
    #[inline]
    pub(crate) fn admitted(&self) -> Result<Point> {
        Ok(Point { x: self.x.admitted()?, y: self.y.admitted()? })
    }

    pub(crate) fn to_point(&self) -> Point {
        Point { x: self.x.to_int(), y: self.y.to_int() }
    }
}

impl<H> Position<H> {
    /// The position with the heaps swapped.
    #[inline]
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { x: self.y, y: self.x }
    }
}

impl Position {
    pub(crate) const ORIGIN: Self = Self::new(0, 0);

    /// What is left after taking `taken`, if the heaps are large enough.
    #[inline]
    pub(crate) fn minus(self, taken: Self) -> Option<Self> {
        Some(Self::new(self.x.checked_sub(taken.x)?, self.y.checked_sub(taken.y)?))
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        Some(Self::new(self.x.checked_add(other.x)?, self.y.checked_add(other.y)?))
    }
}

impl<H: Heap> From<(H, H)> for Position<H> {
    fn from((x, y): (H, H)) -> Self {
        Self { x, y }
    }
}

impl<H: Heap> From<Position<H>> for (H, H) {
    #[inline]
    fn from(position: Position<H>) -> Self {
        (position.x, position.y)
    }
}

impl<H: fmt::Display> fmt::Display for Position<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl<H: fmt::Debug> fmt::Debug for Position<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {:?})", self.x, self.y)
    }
}

/// A position or move of any size, as closed forms see it.
pub(crate) type Point = Position<Int>;

impl Point {
    pub(crate) fn into_position<H: Heap>(self) -> Result<Position<H>> {
        Ok(Position::new(H::from_int(self.x)?, H::from_int(self.y)?))
    }

    /// The same position in machine words, for the engine.
    pub(crate) fn to_words(&self) -> Result<Position> {
        let heaps = self.x.to_u64().zip(self.y.to_u64());
        heaps.map(Position::from).ok_or_else(|| {
            Error::out_of_reach("these rules have no formula for it, and a heap is past 64 bits")
        })
    }

    /// What is left after taking `taken`, if the heaps are large enough.
    pub(crate) fn minus(&self, taken: &Self) -> Option<Self> {
        (taken.x <= self.x && taken.y <= self.y)
            .then(|| Self { x: &self.x - &taken.x, y: &self.y - &taken.y })
    }
}

/// Who wins with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// The *previous* player wins: whoever must move loses.
    P,
    /// The *next* player wins: whoever must move has a winning move.
    N,
}

impl Outcome {
    pub(crate) fn p_if(previous_player_wins: bool) -> Self {
        if previous_player_wins { Self::P } else { Self::N }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::P => "P",
            Self::N => "N",
        })
    }
}

/// The rectangle of positions with `x < width` and `y < height`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Board {
    pub(crate) width: u64,
    pub(crate) height: u64,
}

impl Board {
    /// A board of `width` columns and `height` rows. Either may be zero.
    #[must_use]
    pub const fn new(width: u64, height: u64) -> Self {
        Self { width, height }
    }

    /// A board of `side` columns and `side` rows.
    #[must_use]
    pub const fn square(side: u64) -> Self {
        Self::new(side, side)
    }

    /// The number of columns.
    #[must_use]
    pub const fn width(self) -> u64 {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(self) -> u64 {
        self.height
    }

    /// Whether `position` lies on the board.
    #[inline]
    #[must_use]
    pub const fn contains(self, position: Position) -> bool {
        position.x < self.width && position.y < self.height
    }

    /// Every position on the board, by `x` and then by `y`.
    pub fn positions(self) -> impl Iterator<Item = Position> + Clone {
        let columns = if self.height == 0 { 0 } else { self.width };
        (0..columns).flat_map(move |x| (0..self.height).map(move |y| Position::new(x, y)))
    }

    /// The smallest board that holds `corner`.
    pub(crate) fn up_to(corner: Position) -> Result<Self> {
        let size = corner.plus(Position::new(1, 1));
        let size = size.ok_or_else(|| {
            Error::out_of_reach("the board that holds this position has a side past 64 bits")
        })?;
        Ok(Self::new(size.x, size.y))
    }

    /// Its last position, unless it is empty.
    pub(crate) fn corner(self) -> Option<Position> {
        Position::new(self.width, self.height).minus(Position::new(1, 1))
    }

    pub(crate) fn cells(self) -> u128 {
        u128::from(self.width) * u128::from(self.height)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
