//! Which positions are on a game's board. A move may pass over the others, but not end on one.

use std::cmp::{max_by, min_by};
use std::ops::{Range, RangeInclusive};

use super::moves::checked_parameter;
use crate::arith::{Beatty, Int};
use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::position::{Point, Position};

/// The positions between two directions from the origin, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cone {
    /// The shallow edge `(p1, q1)`.
    pub(crate) lower: Position,
    /// The steep edge `(p2, q2)`.
    pub(crate) upper: Position,
}

impl Cone {
    pub(crate) fn new((p1, q1): (u64, u64), (p2, q2): (u64, u64)) -> Result<Self> {
        checked_parameter("the cone's p1", p1)?;
        checked_parameter("the cone's q2", q2)?;
        checked_parameter("the cone's largest parameter", q1.max(p2).max(1))?;
        let cone = Self { lower: Position::new(p1, q1), upper: Position::new(p2, q2) };
        if cone.determinant() <= Int::ZERO {
            let name = "the cone's determinant p1·q2 − q1·p2";
            return Err(Error::invalid_parameter(name, cone.determinant(), "it must be positive"));
        }
        Ok(cone)
    }

    pub(crate) fn determinant(self) -> Int {
        Int::from(self.lower.x) * self.upper.y - Int::from(self.lower.y) * self.upper.x
    }

    /// `at` as a combination of the two edges, times the determinant.
    pub(crate) fn coordinates(self, at: &Point) -> Point {
        Point {
            x: &at.x * self.upper.y - &at.y * self.upper.x,
            y: &at.y * self.lower.x - &at.x * self.lower.y,
        }
    }

    /// The positions in both cones. Its edges may coincide or cross.
    fn intersection(self, other: Self) -> Self {
        let by_slope = |a: &Position, b: &Position| a.by_slope(*b);
        Self {
            lower: max_by(other.lower, self.lower, by_slope),
            upper: min_by(self.upper, other.upper, by_slope),
        }
    }
}

/// The black heap sizes: the terms of a Beatty sequence that has passed
/// [`check_words`](Beatty::check_words).
#[derive(Clone, Debug)]
pub(crate) struct Colouring(pub(crate) Beatty);

impl Colouring {
    /// The least black heap from `heap` on, or `u64::MAX` if it does not fit.
    fn next_black(&self, heap: u64, meter: &mut Meter) -> Result<u64> {
        let n = self.0.first_reaching(&heap.into(), meter)?;
        meter.spend(60)?;
        Ok(self.0.floor_at(&n, meter)?.clamped())
    }

    fn contains(&self, heap: &Int, meter: &mut Meter) -> Result<bool> {
        let n = self.0.first_reaching(heap, meter)?;
        Ok(self.0.floor_at(&n, meter)? == *heap)
    }
}

/// The board of Black & White Nim, for a reader that goes column by column. A black column has every
/// row, and a white one has only the black rows.
#[derive(Debug)]
pub(crate) struct BlackHeaps {
    colouring: Colouring,
    /// The first black column from the current one on.
    column: u64,
    /// Rows of which the last is the only black one.
    rows: RangeInclusive<u64>,
}

impl BlackHeaps {
    pub(crate) fn new(colouring: Colouring) -> Self {
        Self { colouring, column: 0, rows: 0..=0 }
    }

    /// Whether column `x` is black. Columns must come in order.
    pub(crate) fn has_column(&mut self, x: u64, meter: &mut Meter) -> Result<bool> {
        if self.column < x {
            self.column = self.colouring.next_black(x, meter)?;
        }
        Ok(self.column == x)
    }

    /// The lowest black row from `y` on, or `u64::MAX` if it does not fit.
    pub(crate) fn next_row(&mut self, y: u64, meter: &mut Meter) -> Result<u64> {
        if !self.rows.contains(&y) {
            self.rows = y..=self.colouring.next_black(y, meter)?;
        }
        Ok(*self.rows.end())
    }
}

/// The positions that every restriction allows. The default has no restriction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    pub(crate) cone: Option<Cone>,
    /// Excludes the positions that are below this one in both heaps.
    pub(crate) corner: Option<Position>,
    /// Excludes the positions in which neither heap is black.
    pub(crate) black: Option<Colouring>,
}

impl Region {
    /// The steps that it takes to ask whether a position is a [hole](Self::has_holes).
    pub(crate) const HOLE_STEPS: u64 = 200;

    pub(crate) fn is_whole(&self) -> bool {
        self.cone.is_none() && self.corner.is_none() && self.black.is_none()
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        let mirrors = |Cone { lower, upper }| lower.by_slope(upper.mirrored()).is_eq();
        self.cone.is_none_or(mirrors) && self.corner.is_none_or(|corner| corner.x == corner.y)
    }

    pub(crate) fn restrict(&mut self, cone: Cone) {
        let cone = self.cone.map_or(cone, |known| known.intersection(cone));
        self.cone = Some(cone).filter(|cone| cone.lower.y > 0 || cone.upper.x > 0);
    }

    /// The same region with the heaps swapped.
    pub(crate) fn transposed(&self) -> Self {
        let swapped =
            |Cone { lower, upper }| Cone { lower: upper.mirrored(), upper: lower.mirrored() };
        Self {
            cone: self.cone.map(swapped),
            corner: self.corner.map(Position::mirrored),
            ..self.clone()
        }
    }

    /// The rows outside which column `x` has no position. An end of `u64::MAX` means no end.
    pub(crate) fn rows(&self, x: u64) -> Range<u64> {
        let word = |value: u128| value.try_into().unwrap_or(u64::MAX);
        let mut rows =
            self.corner.filter(|corner| x < corner.x).map_or(0, |corner| corner.y)..u64::MAX;
        if let Some(Cone { lower, upper }) = self.cone {
            let x = u128::from(x);
            rows.start = rows.start.max(word((x * u128::from(lower.y)).div_ceil(lower.x.into())));
            if let Some(top) = (x * u128::from(upper.y)).checked_div(upper.x.into()) {
                rows.end = word(top + 1);
            }
        }
        rows
    }

    /// Whether some columns lack positions within their [`rows`](Self::rows).
    pub(crate) fn has_holes(&self) -> bool {
        self.black.is_some()
    }

    /// Whether `at` is on the board.
    pub(crate) fn contains(&self, at: Position) -> bool {
        self.is_whole() || {
            let meter = &mut Limits::new().with_memory(u64::MAX).with_steps(u64::MAX).meter();
            self.contains_point(&at.to_point(), meter).expect("a word is refused only at a limit")
        }
    }

    pub(crate) fn contains_point(&self, at: &Point, meter: &mut Meter) -> Result<bool> {
        Ok(self.exclusion(at, meter)?.is_none())
    }

    /// Refuses a position that is off the board.
    pub(crate) fn validate(&self, at: &Point) -> Result<()> {
        let exclusion = self.exclusion(at, &mut Limits::new().meter())?;
        exclusion.map_or(Ok(()), |reason| Err(Error::off_board(at, reason)))
    }

    fn exclusion(&self, at: &Point, meter: &mut Meter) -> Result<Option<&'static str>> {
        if let Some(cone) = self.cone {
            let Point { x, y } = cone.coordinates(at);
            if x.is_negative() || y.is_negative() {
                return Ok(Some("it lies outside the cone"));
            }
        }
        if self.corner.is_some_and(|corner| at.x < corner.x.into() && at.y < corner.y.into()) {
            return Ok(Some("it lies in the missing corner"));
        }
        if let Some(black) = &self.black
            && !black.contains(&at.x, meter)?
            && !black.contains(&at.y, meter)?
        {
            return Ok(Some("neither heap is black"));
        }
        Ok(None)
    }
}

/// Writes `p1,q1,p2,q2`, as in the text form.
impl std::fmt::Display for Cone {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{},{},{}", self.lower.x, self.lower.y, self.upper.x, self.upper.y)
    }
}
