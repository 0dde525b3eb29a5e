//! Numbers (a + b√d)/c, exactly.
//!
//! A long radicand cannot be factored, so one number may have several spellings. Nothing here
//! needs the factors: an order is decided by squaring, and a hash is taken of the value's digits.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Neg;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::big;
use super::euclid::gcd;
#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::limits::Limits;

/// A rational number, or a real root of a quadratic equation: (a + b√d)/c with whole a, b, c, d.
///
/// `Eq`, `Ord` and `Hash` go by value, whatever the spelling or the field. Arithmetic stays within
/// one field, and costs O(log length) long multiplications at most. It is refused when a part
/// would pass [`MAX_DIGITS`](super::MAX_DIGITS).
///
/// Text may use whole and decimal numbers, `phi` or `φ`, `sqrt(…)` or `√`, `+ - * / ^` and
/// parentheses. `Display` writes text that reads back.
///
/// ```
/// use wythoff::arith::Quadratic;
///
/// let phi: Quadratic = "(1 + sqrt(5))/2".parse()?;
/// assert_eq!(phi.pow(2)?, phi.try_add(&1.into())?);
/// assert_eq!("√8".parse::<Quadratic>()?, "2√2".parse()?);
/// assert!(phi < "sqrt(3)".parse()?);
/// assert_eq!((-phi).floor(), (-2).into());
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone)]
pub struct Quadratic {
    // c > 0, and a, b, c have no common factor. Either b = d = 0, or b ≠ 0 and d is no square.
    pub(super) a: BigInt,
    pub(super) b: BigInt,
    pub(super) d: BigInt,
    pub(super) c: BigInt,
}

impl Quadratic {
    /// The number (a + b√d)/c.
    ///
    /// # Errors
    /// [`Error::NegativeRadicand`], [`Error::ZeroDenominator`], or [`Error::TooLarge`] for a part
    /// past the size limit.
    pub fn new(
        a: impl Into<BigInt>,
        b: impl Into<BigInt>,
        d: impl Into<BigInt>,
        c: impl Into<BigInt>,
    ) -> Result<Self> {
        let parts = Self { a: a.into(), b: b.into(), d: d.into(), c: c.into() };
        big::check_size(parts.bits())?;
        parts.simplified(&mut Limits::new().meter())
    }

    /// The golden ratio φ = (1 + √5)/2.
    #[must_use]
    pub fn phi() -> Self {
        Self { a: 1.into(), b: 1.into(), d: 5.into(), c: 2.into() }
    }

    /// Whether the number is a fraction of whole numbers.
    #[must_use]
    pub fn is_rational(&self) -> bool {
        self.b.is_zero()
    }

    /// Whether the number is whole, of either sign.
    #[must_use]
    pub fn is_integer(&self) -> bool {
        self.is_rational() && self.c.is_one()
    }

    /// The number as a fraction, if it is one.
    #[must_use]
    pub fn to_rational(&self) -> Option<BigRational> {
        self.is_rational().then(|| BigRational::new_raw(self.a.clone(), self.c.clone()))
    }

    /// The parts `[a, b, d, c]` of one spelling (a + b√d)/c, with c > 0. A rational number has
    /// b = d = 0. Otherwise d is no square, though it may have a large square factor.
    #[must_use]
    pub fn parts(&self) -> [&BigInt; 4] {
        [&self.a, &self.b, &self.d, &self.c]
    }

    /// The greatest whole number that is not above this one.
    #[must_use]
    pub fn floor(&self) -> BigInt {
        self.scaled_floor(0)
    }

    /// The least whole number that is not below this one.
    #[must_use]
    pub fn ceil(&self) -> BigInt {
        self.floor() + u32::from(!self.is_integer())
    }

    /// A close `f64`, for display. It is infinite or zero outside that type's range.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        // Enough for the least positive f64 and a full mantissa below it.
        const FRACTION_BITS: u64 = 1140;
        BigRational::new_raw(self.scaled_floor(FRACTION_BITS), BigInt::one() << FRACTION_BITS)
            .to_f64()
            .unwrap_or(f64::NAN)
    }

    /// The other root of the same equation, (a − b√d)/c.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        Self { b: -&self.b, ..self.clone() }
    }

    /// The sum.
    ///
    /// # Errors
    /// [`Error::MixedFields`], or [`Error::TooLarge`] past the size limit.
    pub fn try_add(&self, other: &Self) -> Result<Self> {
        self.plus(other, &mut Limits::new().meter())
    }

    /// The difference.
    ///
    /// # Errors
    /// [`Error::MixedFields`], or [`Error::TooLarge`] past the size limit.
    pub fn try_sub(&self, other: &Self) -> Result<Self> {
        self.try_add(&-other)
    }

    /// The product. Two pure roots multiply whatever their fields: √2·√3 = √6.
    ///
    /// # Errors
    /// [`Error::MixedFields`], or [`Error::TooLarge`] past the size limit.
    pub fn try_mul(&self, other: &Self) -> Result<Self> {
        self.times(other, &mut Limits::new().meter())
    }

    /// The quotient.
    ///
    /// # Errors
    /// [`Error::ZeroDenominator`], and those of [`try_mul`](Self::try_mul).
    pub fn try_div(&self, other: &Self) -> Result<Self> {
        self.over(other, &mut Limits::new().meter())
    }

    /// One divided by this number.
    ///
    /// # Errors
    /// [`Error::ZeroDenominator`], or [`Error::TooLarge`] past the size limit.
    pub fn recip(&self) -> Result<Self> {
        self.pow(-1)
    }

    /// The number to a whole power.
    ///
    /// # Errors
    /// [`Error::ZeroDenominator`] for a negative power of zero, or [`Error::TooLarge`] past the
    /// size limit.
    pub fn pow(&self, exponent: i64) -> Result<Self> {
        self.power(&exponent.into(), &mut Limits::new().meter())
    }

    pub(super) fn is_positive(&self) -> bool {
        sign(&self.a, &self.b, &self.d).is_gt()
    }

    /// The length of the longest part.
    pub(super) fn bits(&self) -> u64 {
        self.parts().map(BigInt::bits).into_iter().fold(0, u64::max)
    }

    /// ⌊x·2^shift⌋.
    fn scaled_floor(&self, shift: u64) -> BigInt {
        let square = (&self.b * &self.b * &self.d) << (2 * shift);
        let (root, _) = big::unmetered(|meter| big::root_and_remainder(&square, meter));
        let root = if self.b.is_negative() { -root - 1 } else { root };
        ((&self.a << shift) + root).div_floor(&self.c)
    }

    /// A fraction that is in lowest terms, with a positive denominator.
    pub(super) fn fraction(a: BigInt, c: BigInt) -> Self {
        Self { a, b: BigInt::ZERO, d: BigInt::ZERO, c }
    }
}

/// How a + b√d compares with zero.
fn sign(a: &BigInt, b: &BigInt, d: &BigInt) -> Ordering {
    let (left, right) = (a.sign().cmp(&Sign::NoSign), b.sign().cmp(&Sign::NoSign));
    match (left, right) {
        (Ordering::Greater, Ordering::Less) => (a * a).cmp(&(b * b * d)),
        (Ordering::Less, Ordering::Greater) => (b * b * d).cmp(&(a * a)),
        _ => left.then(right),
    }
}

impl Ord for Quadratic {
    fn cmp(&self, other: &Self) -> Ordering {
        // Compare a + b√d with r√d', by their signs and then by their squares.
        let a = &self.a * &other.c - &other.a * &self.c;
        let (b, r) = (&self.b * &other.c, &other.b * &self.c);
        let (left, right) = (sign(&a, &b, &self.d), r.sign().cmp(&Sign::NoSign));
        if left != right || left.is_eq() {
            return left.cmp(&right);
        }
        let whole = &a * &a + &b * &b * &self.d - &r * &r * &other.d;
        let squares = sign(&whole, &(2 * a * b), &self.d);
        if left.is_gt() { squares } else { squares.reverse() }
    }
}

impl PartialOrd for Quadratic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Quadratic {
    fn eq(&self, other: &Self) -> bool {
        if self.d == other.d { self.parts() == other.parts() } else { self.cmp(other).is_eq() }
    }
}

impl Eq for Quadratic {}

impl Hash for Quadratic {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A fraction has one spelling. The leading digits of a root are the same in all of its.
        if self.is_rational() {
            self.parts().hash(state);
        } else {
            self.scaled_floor(128).hash(state);
        }
    }
}

impl Default for Quadratic {
    /// Zero.
    fn default() -> Self {
        Self::from(0)
    }
}

impl Neg for Quadratic {
    type Output = Self;

    fn neg(self) -> Self {
        Self { a: -self.a, b: -self.b, ..self }
    }
}

impl Neg for &Quadratic {
    type Output = Quadratic;

    fn neg(self) -> Quadratic {
        -self.clone()
    }
}

impl From<u64> for Quadratic {
    fn from(value: u64) -> Self {
        BigInt::from(value).into()
    }
}

impl From<BigUint> for Quadratic {
    fn from(value: BigUint) -> Self {
        BigInt::from(value).into()
    }
}

impl From<BigInt> for Quadratic {
    fn from(value: BigInt) -> Self {
        Self::fraction(value, BigInt::one())
    }
}

impl From<BigRational> for Quadratic {
    /// # Panics
    /// If the denominator is zero, which only `BigRational::new_raw` can bring about.
    fn from(value: BigRational) -> Self {
        // `new_raw` can also make a fraction that is not in lowest terms.
        let (a, c) = value.into_raw();
        let common = big::unmetered(|meter| gcd(&a, &c, meter)) * c.signum();
        Self::fraction(a / &common, c / common)
    }
}

impl fmt::Display for Quadratic {
    /// Writes `7/4`, `sqrt(2)`, `3-2*sqrt(2)` or `(1+sqrt(5))/2`, with no spaces.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { a, b, d, c } = self;
        let sign = if b.is_negative() { "-" } else { "" };
        let root = match b.magnitude() {
            one if one.is_one() => format!("{sign}sqrt({d})"),
            times => format!("{sign}{times}*sqrt({d})"),
        };
        let plus = if b.is_positive() { "+" } else { "" };
        let top = match (a.is_zero(), b.is_zero()) {
            (_, true) => a.to_string(),
            (true, false) => root,
            (false, false) if c.is_one() => format!("{a}{plus}{root}"),
            (false, false) => format!("({a}{plus}{root})"),
        };
        let text = if c.is_one() { top } else { format!("{top}/{c}") };
        // A precision would cut the text short, and leave a different number.
        if f.precision().is_some() { f.write_str(&text) } else { f.pad(&text) }
    }
}

impl fmt::Debug for Quadratic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quadratic({self})")
    }
}
