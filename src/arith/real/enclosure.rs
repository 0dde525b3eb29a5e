//! Intervals that are sure to hold a number, and arithmetic that keeps them so.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::arith::big::{self, product, quotient};
use crate::error::Error;
use crate::limits::Meter;

/// The numbers within `radius` of `centre`, in units of 2^`exponent`.
#[derive(Clone, Debug)]
pub(super) struct Enclosure {
    pub(super) centre: BigInt,
    pub(super) radius: BigInt,
    pub(super) exponent: i64,
}

/// Why an operation gave no enclosure.
pub(super) enum Setback {
    /// An operand is too wide, as a divisor is that may be zero. It lacks at least so many bits.
    Coarse(u64),
    Refused(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

pub(super) type Enclosed = Result<Enclosure, Setback>;

impl Enclosure {
    /// The one number `centre`·2^`exponent`.
    pub(super) fn point(centre: impl Into<BigInt>, exponent: i64) -> Self {
        Self { centre: centre.into(), radius: BigInt::ZERO, exponent }
    }

    /// The numbers within 2^`exponent` of zero.
    pub(super) fn noise(exponent: i64) -> Self {
        Self { centre: BigInt::ZERO, radius: 1.into(), exponent }
    }

    pub(super) fn middle(&self) -> Self {
        Self::point(self.centre.clone(), self.exponent)
    }

    pub(super) fn negated(&self) -> Self {
        Self { centre: -&self.centre, radius: self.radius.clone(), exponent: self.exponent }
    }

    /// Every member is below 2 to this power in size.
    pub(super) fn top(&self) -> i64 {
        self.exponent + self.centre.bits().max(self.radius.bits()) as i64 + 1
    }

    /// Every member is at least 2 to this power in size, unless one is zero.
    pub(super) fn bottom(&self) -> Option<i64> {
        let least = self.centre.abs() - &self.radius;
        least.is_positive().then(|| self.exponent + least.bits() as i64 - 1)
    }

    /// The radius is below 2 to this power.
    pub(super) fn error(&self) -> i64 {
        if self.radius.is_zero() { i64::MIN / 2 } else { self.exponent + self.radius.bits() as i64 }
    }

    /// Whether all members agree in their leading `bits` bits, give or take a unit.
    pub(super) fn is_good_to(&self, bits: i64) -> bool {
        self.bottom().is_some_and(|bottom| self.error() + bits <= bottom)
    }

    /// How every member compares with zero, if none is zero.
    pub(super) fn sign(&self) -> Option<Ordering> {
        (self.centre.magnitude() > self.radius.magnitude()).then(|| self.centre.cmp(&BigInt::ZERO))
    }

    /// The floors of the two ends, in units of 2^`exponent`.
    pub(super) fn floors(&self, exponent: i64) -> [BigInt; 2] {
        let shift = self.exponent - exponent;
        [&self.centre - &self.radius, &self.centre + &self.radius]
            .map(|end| if shift < 0 { end >> -shift } else { end << shift })
    }

    /// An enclosure of the same numbers in units of 2^`exponent`.
    pub(super) fn in_units(&self, exponent: i64) -> Self {
        let (centre, radius) = match self.exponent - exponent {
            shift @ 0.. => (&self.centre << shift, &self.radius << shift),
            // Either shift loses less than a unit.
            shift => (&self.centre >> -shift, (&self.radius >> -shift) + 2),
        };
        Self { centre, radius, exponent }
    }

    /// The same with at most `bits` bits in the centre, and none that the radius makes worthless.
    pub(super) fn trimmed(&self, bits: u64) -> Self {
        const RADIUS_BITS: u64 = 32;
        let surplus = self.centre.bits().saturating_sub(bits);
        let dropped = surplus.max(self.radius.bits().saturating_sub(RADIUS_BITS));
        self.in_units(self.exponent + dropped as i64)
    }

    /// The products of the members with `factor`, with nothing rounded.
    pub(super) fn times(&self, factor: &BigInt, meter: &mut Meter) -> Result<Self, Error> {
        let radius = product(&self.radius, factor, meter)?.abs();
        Ok(Self { centre: product(&self.centre, factor, meter)?, radius, exponent: self.exponent })
    }
}

/// Arithmetic on enclosures, to so many significant bits.
pub(super) struct Calculator<'a> {
    pub(super) bits: u64,
    pub(super) meter: &'a mut Meter,
}

impl Calculator<'_> {
    /// A calculator that shares this one's meter.
    pub(super) fn with(&mut self, bits: u64) -> Calculator<'_> {
        Calculator { bits, meter: self.meter }
    }

    /// Rounds a result, and pays for the passes over it and its operands.
    pub(super) fn rounded(&mut self, x: &Enclosure) -> Enclosed {
        big::pay(10, 0, x.centre.bits().min(self.bits), self.meter)?;
        Ok(x.trimmed(self.bits))
    }

    pub(super) fn whole(&mut self, x: &BigInt) -> Enclosed {
        self.rounded(&Enclosure::point(x.clone(), 0))
    }

    pub(super) fn sum(&mut self, x: &Enclosure, y: &Enclosure) -> Enclosed {
        let last_place = x.top().max(y.top()) - self.bits as i64 - 2;
        let exponent = x.exponent.min(y.exponent).max(last_place);
        let (x, y) = (x.in_units(exponent), y.in_units(exponent));
        let (centre, radius) = (x.centre + y.centre, x.radius + y.radius);
        self.rounded(&Enclosure { centre, radius, exponent })
    }

    pub(super) fn difference(&mut self, x: &Enclosure, y: &Enclosure) -> Enclosed {
        self.sum(x, &y.negated())
    }

    pub(super) fn product(&mut self, x: &Enclosure, y: &Enclosure) -> Enclosed {
        let centre = product(&x.centre, &y.centre, self.meter)?;
        let radius = x.centre.abs() * &y.radius + (y.centre.abs() + &y.radius) * &x.radius;
        self.rounded(&Enclosure { centre, radius, exponent: x.exponent + y.exponent })
    }

    pub(super) fn quotient(&mut self, x: &Enclosure, y: &Enclosure) -> Enclosed {
        y.sign().ok_or(Setback::Coarse(0))?;
        let shift = (self.bits + y.centre.bits()).saturating_sub(x.centre.bits());
        big::pay(4, 0, self.bits, self.meter)?;
        let centre = quotient(&(&x.centre << shift), &y.centre, self.meter)?;
        // (a ± r)/(b ± s) is within (r + s·|a/b|)/(|b| − s) of a/b.
        let spread = (&x.radius << shift) + (centre.abs() + 1u32) * &y.radius;
        let radius = quotient(&spread, &(y.centre.abs() - &y.radius), self.meter)? + 2;
        let exponent = x.exponent - y.exponent - shift as i64;
        self.rounded(&Enclosure { centre, radius, exponent })
    }

    /// x^`exponent`, for a positive exponent.
    pub(super) fn power(&mut self, x: &Enclosure, exponent: u32) -> Enclosed {
        big::power(x, exponent.into(), |x, y| self.product(x, y))
    }
}
