//! The integer that closed forms are written in: it never wraps, and never allocates while it is
//! small.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

/// An integer of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Int {
    /// Any value that fits.
    Small(i128),
    /// Only values that do not fit `Small`, so that equal numbers are spelled alike.
    Big(BigInt),
}

impl Int {
    pub(crate) const ZERO: Self = Self::Small(0);

    #[inline]
    pub(crate) fn to_u64(&self) -> Option<u64> {
        match self {
            Self::Small(value) => u64::try_from(*value).ok(),
            Self::Big(_) => None,
        }
    }

    /// A number that is not negative, or `u64::MAX` if it is larger.
    #[inline]
    pub(crate) fn clamped(&self) -> u64 {
        self.to_u64().unwrap_or(u64::MAX)
    }

    pub(crate) fn to_big(&self) -> Cow<'_, BigInt> {
        match self {
            Self::Small(value) => Cow::Owned(BigInt::from(*value)),
            Self::Big(value) => Cow::Borrowed(value),
        }
    }

    /// The slow path of an operator, which stays out of the many places where that is inlined.
    #[inline(never)]
    fn with_big<T>(&self, other: &Self, operator: fn(&BigInt, &BigInt) -> T) -> T {
        operator(&self.to_big(), &other.to_big())
    }

    pub(crate) fn into_big(self) -> BigInt {
        match self {
            Self::Small(value) => value.into(),
            Self::Big(value) => value,
        }
    }

    /// The nim-sum of two numbers that are not negative.
    pub(crate) fn xor(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => Self::Small(a ^ b),
            _ => (&*self.to_big() ^ &*other.to_big()).into(),
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        match self {
            Self::Small(value) => *value < 0,
            Self::Big(value) => value.is_negative(),
        }
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The length of the absolute value in bits.
    pub(crate) fn bits(&self) -> u64 {
        match self {
            Self::Small(value) => (128 - value.unsigned_abs().leading_zeros()).into(),
            Self::Big(value) => value.bits(),
        }
    }

    /// The quotient rounded down and the remainder, for a positive `divisor`.
    pub(crate) fn div_mod(&self, divisor: &Self) -> (Self, Self) {
        debug_assert!(*divisor > Self::ZERO);
        if let (Self::Small(a), Self::Small(b)) = (self, divisor) {
            return (Self::Small(a.div_euclid(*b)), Self::Small(a.rem_euclid(*b)));
        }
        let (quotient, remainder) = self.with_big(divisor, BigInt::div_mod_floor);
        (quotient.into(), remainder.into())
    }

    /// The quotient rounded down, for a positive `divisor`.
    pub(crate) fn div_floor(&self, divisor: &Self) -> Self {
        self.div_mod(divisor).0
    }
}

impl From<u64> for Int {
    #[inline]
    fn from(value: u64) -> Self {
        Self::Small(value.into())
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        value.to_i128().map_or(Self::Big(value), Self::Small)
    }
}

impl From<BigUint> for Int {
    fn from(value: BigUint) -> Self {
        BigInt::from(value).into()
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            _ => self.with_big(other, BigInt::cmp),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(value) => value.fmt(f),
            Self::Big(value) => value.fmt(f),
        }
    }
}

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        Int::ZERO - self
    }
}

/// Implements an operator for an `Int` or `&Int` on the left, and those or a `u64` on the right.
macro_rules! operator {
    ($name:ident, $method:ident, $checked:ident) => {
        impl $name<&Int> for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: &Int) -> Int {
                if let (Int::Small(a), Int::Small(b)) = (self, other)
                    && let Some(small) = a.$checked(*b)
                {
                    return Int::Small(small);
                }
                self.with_big(other, |a, b| Int::from(a.$method(b)))
            }
        }
        operator!(@forward $name, $method, Int, Int, |other| &other);
        operator!(@forward $name, $method, &Int, Int, |other| &other);
        operator!(@forward $name, $method, Int, &Int, |other| other);
        operator!(@forward $name, $method, Int, u64, |other| &Int::from(other));
        operator!(@forward $name, $method, &Int, u64, |other| &Int::from(other));
    };
    (@forward $name:ident, $method:ident, $left:ty, $right:ty, |$other:ident| $borrowed:expr) => {
        impl $name<$right> for $left {
            type Output = Int;

            #[inline]
            fn $method(self, $other: $right) -> Int {
                <&Int as $name<&Int>>::$method(&self, $borrowed)
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);
