//! Positions, outcomes and boards.

use std::borrow::{Borrow, Cow};
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::arith::heap::Heap;
use crate::arith::{Int, parse_whole};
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
/// assert_eq!("3, 5".parse(), Ok(Position::from([3, 5])));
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

    /// The same position with [`BigUint`] heaps.
    ///
    /// This is no `From`, so that `Position::from(position)` needs no type.
    ///
    /// ```
    /// let position = wythoff::Position::new(3, 5);
    /// assert_eq!(position.to_big().to_u64(), Ok(position));
    /// ```
    #[must_use]
    pub fn to_big(&self) -> Position<BigUint> {
        [&self.x, &self.y]
            .map(|heap| heap.word_or_big().map_or_else(Clone::clone, Into::into))
            .into()
    }

    /// The same position with `u64` heaps.
    ///
    /// # Errors
    /// [`Error::Overflow`] if a heap does not fit.
    #[inline]
    pub fn to_u64(&self) -> Result<Position> {
        let heaps = self.x.to_word().zip(self.y.to_word());
        heaps.map(Position::from).ok_or(Error::Overflow { what: "a heap" })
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

    /// The position with heaps given in any integer types, such as `usize` or `i32`.
    ///
    /// ```
    /// use wythoff::Position;
    ///
    /// assert_eq!(Position::try_new("abc".len(), 5u32), Ok(Position::new(3, 5)));
    /// assert!(Position::try_new(3, -1).is_err());
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] for a heap that is negative or past `u64`.
    #[inline]
    pub fn try_new(
        x: impl TryInto<u64> + Copy + fmt::Display,
        y: impl TryInto<u64> + Copy + fmt::Display,
    ) -> Result<Self> {
        const RANGE: &str = "a heap must be at least 0 and less than 2^64";
        Ok(Self {
            x: x.try_into().map_err(|_| Error::invalid_parameter("x", x, RANGE))?,
            y: y.try_into().map_err(|_| Error::invalid_parameter("y", y, RANGE))?,
        })
    }

    /// How its direction from the origin compares with that of `other`. The steeper is the greater.
    pub(crate) fn by_slope(self, other: Self) -> Ordering {
        (u128::from(self.y) * u128::from(other.x)).cmp(&(u128::from(other.y) * u128::from(self.x)))
    }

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

/// What a question takes as a position: a [`Position`], a reference to one, or two heaps.
///
/// ```
/// use wythoff::{Outcome, Position, Solve, games::Wythoff};
///
/// assert_eq!(Wythoff.outcome((3, 5))?, Outcome::P);
/// assert_eq!(Wythoff.outcome(&Position::new(3, 6))?, Outcome::N);
/// # Ok::<(), wythoff::Error>(())
/// ```
pub trait AsPosition<H: Heap> {
    /// The position that it stands for.
    fn as_position(&self) -> Cow<'_, Position<H>>;
}

impl<H: Heap, P: Borrow<Position<H>>> AsPosition<H> for P {
    #[inline]
    fn as_position(&self) -> Cow<'_, Position<H>> {
        Cow::Borrowed(self.borrow())
    }
}

impl<H: Heap> AsPosition<H> for (H, H) {
    #[inline]
    fn as_position(&self) -> Cow<'_, Position<H>> {
        Cow::Owned(self.clone().into())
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

impl<H: Heap> From<[H; 2]> for Position<H> {
    #[inline]
    fn from([x, y]: [H; 2]) -> Self {
        Self { x, y }
    }
}

impl<H: Heap> From<Position<H>> for [H; 2] {
    #[inline]
    fn from(position: Position<H>) -> Self {
        [position.x, position.y]
    }
}

/// Reads `(3, 5)`, `[3, 5]`, `3,5` or `3 5`, with each heap as [`parse_whole`] does.
impl<H: Heap> FromStr for Position<H> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let heaps = without_brackets(text.trim());
        let heaps: Vec<&str> = match heaps.contains(',') {
            true => heaps.split(',').take(3).collect(),
            false => heaps.split_whitespace().take(3).collect(),
        };
        match heaps[..] {
            [x, y] => Ok(Self::new(parse_whole(x)?, parse_whole(y)?)),
            _ => Err(Error::syntax(text, "a position is two heaps, as in (3, 5)")),
        }
    }
}

/// `text` without a pair of brackets around all of it. Those of `(1+2), (3+4)` are two pairs.
fn without_brackets(text: &str) -> &str {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let stays_open = |inner: &&str| {
        let mut brackets = inner.matches(['(', ')']);
        brackets
            .try_fold(0usize, |depth, b| depth.checked_add_signed(if b == "(" { 1 } else { -1 }))
            .is_some()
    };
    inside('[', ']').or(inside('(', ')').filter(stays_open)).unwrap_or(text)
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
    /// Whether whoever must move loses.
    #[inline]
    #[must_use]
    pub const fn is_p(self) -> bool {
        matches!(self, Self::P)
    }

    /// Whether whoever must move wins.
    #[inline]
    #[must_use]
    pub const fn is_n(self) -> bool {
        matches!(self, Self::N)
    }

    #[inline]
    pub(crate) fn p_if(previous_player_wins: bool) -> Self {
        if previous_player_wins { Self::P } else { Self::N }
    }
}

/// Reads `P` or `N`, in either case.
impl FromStr for Outcome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "P" | "p" => Ok(Self::P),
            "N" | "n" => Ok(Self::N),
            _ => Err(Error::syntax(text, "an outcome is P or N")),
        }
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
