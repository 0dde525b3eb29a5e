//! Linear expressions in the heaps before and after a move.

use std::ops::{Add, Mul, Neg, Sub};

use crate::arith::Int;
use crate::position::Point;

/// A whole multiple of each of [`X`], [`Y`], [`U`] and [`V`], plus a constant.
///
/// Build one with `+`, `-` and `*`, as in `2 * I + 2`. Arithmetic never wraps: an expression that
/// has overflowed is refused when its clause is added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Linear {
    pub(crate) x: i64,
    pub(crate) y: i64,
    pub(crate) u: i64,
    pub(crate) v: i64,
    pub(crate) constant: i64,
}

/// The first heap, before the move.
pub const X: Linear = Linear::from_terms([1, 0, 0, 0, 0]);
/// The second heap, before the move.
pub const Y: Linear = Linear::from_terms([0, 1, 0, 0, 0]);
/// The first heap, after the move.
pub const U: Linear = Linear::from_terms([0, 0, 1, 0, 0]);
/// The second heap, after the move.
pub const V: Linear = Linear::from_terms([0, 0, 0, 1, 0]);
/// What the move takes from the first heap: `X - U`.
pub const I: Linear = Linear::from_terms([1, 0, -1, 0, 0]);
/// What the move takes from the second heap: `Y - V`.
pub const J: Linear = Linear::from_terms([0, 1, 0, -1, 0]);

/// The variables and their names, in the order of [`Linear::as_written`].
pub(super) const VARIABLES: [(&str, Linear); 6] =
    [("i", I), ("j", J), ("x", X), ("y", Y), ("u", U), ("v", V)];

/// The largest coefficient of `x`, `y`, `u` or `v` in a condition: 10⁶.
pub const MAX_COEFFICIENT: u64 = 1_000_000;
/// The largest constant or modulus in a condition: 10¹².
pub const MAX_CONSTANT: u64 = 1_000_000_000_000;

/// Stands for a term that has overflowed. No later arithmetic changes it.
const OVERFLOWED: i64 = i64::MIN;

impl Linear {
    /// From the coefficients of `x`, `y`, `u` and `v`, and the constant.
    pub(crate) const fn from_terms([x, y, u, v, constant]: [i64; 5]) -> Self {
        Self { x, y, u, v, constant }
    }

    /// The coefficients of `x`, `y`, `u` and `v`, and the constant.
    pub(crate) const fn terms(self) -> [i64; 5] {
        [self.x, self.y, self.u, self.v, self.constant]
    }

    /// The same expression with the heaps swapped.
    pub(crate) const fn mirrored(self) -> Self {
        Self::from_terms([self.y, self.x, self.v, self.u, self.constant])
    }

    /// Whether it depends on `i` and `j` alone.
    pub(crate) fn is_invariant(self) -> bool {
        self.x == -self.u && self.y == -self.v
    }

    /// Whether it stays within the limits that a clause puts on its numbers.
    pub(crate) fn is_within_limits(self) -> bool {
        self.largest_coefficient() <= MAX_COEFFICIENT
            && self.constant.unsigned_abs() <= MAX_CONSTANT
    }

    pub(crate) fn largest_coefficient(self) -> u64 {
        [self.x, self.y, self.u, self.v].map(i64::unsigned_abs).into_iter().fold(0, u64::max)
    }

    /// How people would write it: the coefficients of `i`, `j`, `x`, `y`, `u` and `v`.
    pub(crate) fn as_written(self) -> [i64; 6] {
        let heap = |before: i64, after: i64| match before == -after {
            true => (before, 0, 0),
            false => (0, before, after),
        };
        let ((i, x, u), (j, y, v)) = (heap(self.x, self.u), heap(self.y, self.v));
        [i, j, x, y, u, v]
    }

    /// Its value for the move from `from` to `to`.
    pub(crate) fn at(self, from: &Point, to: &Point) -> Int {
        let term = |coefficient: i64, heap: &Int| Int::Small(coefficient.into()) * heap;
        term(self.x, &from.x)
            + term(self.y, &from.y)
            + term(self.u, &to.x)
            + term(self.v, &to.y)
            + Int::Small(self.constant.into())
    }

    fn zip(self, other: [i64; 5], join: fn(i64, i64) -> Option<i64>) -> Self {
        let terms = self.terms();
        Self::from_terms(std::array::from_fn(|k| match (terms[k], other[k]) {
            (OVERFLOWED, _) | (_, OVERFLOWED) => OVERFLOWED,
            (a, b) => join(a, b).unwrap_or(OVERFLOWED),
        }))
    }
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }
}

impl<T: Into<Self>> Add<T> for Linear {
    type Output = Self;

    fn add(self, other: T) -> Self {
        self.zip(other.into().terms(), i64::checked_add)
    }
}

impl<T: Into<Self>> Sub<T> for Linear {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.zip(other.into().terms(), i64::checked_sub)
    }
}

impl Mul<i64> for Linear {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        self.zip([factor; 5], i64::checked_mul)
    }
}

impl Neg for Linear {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Add<Linear> for i64 {
    type Output = Linear;

    fn add(self, other: Linear) -> Linear {
        other + self
    }
}

impl Sub<Linear> for i64 {
    type Output = Linear;

    fn sub(self, other: Linear) -> Linear {
        -other + self
    }
}

impl Mul<Linear> for i64 {
    type Output = Linear;

    fn mul(self, other: Linear) -> Linear {
        other * self
    }
}
