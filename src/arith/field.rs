//! Arithmetic on quadratic numbers, paid for through a meter.
//!
//! Two radicands give the same field when their product is a square, so nothing is factored.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::big::{self, product, quotient};
use super::euclid::gcd;
use super::quadratic::Quadratic;
use crate::error::{Error, Result, excerpt};
use crate::limits::Meter;

impl Quadratic {
    /// Establishes the invariant from any parts.
    pub(super) fn simplified(mut self, meter: &mut Meter) -> Result<Self> {
        /// Squares of numbers up to this are taken out of a short radicand, for a plainer spelling.
        const LAST_FACTOR: u128 = 1000;
        if self.d.is_negative() {
            return Err(Error::NegativeRadicand { radicand: excerpt(&self.d) });
        }
        if let Some(root) = big::exact_root(&self.d, meter)? {
            self.a += product(&self.b, &root, meter)?;
            self.b = BigInt::ZERO;
        } else if let Some(mut d) = self.d.to_u128() {
            for factor in 2..=d.isqrt().min(LAST_FACTOR) {
                while d.is_multiple_of(factor * factor) {
                    d /= factor * factor;
                    self.b *= factor;
                }
            }
            self.d = d.into();
        }
        self.reduced(meter)
    }

    /// Establishes the invariant, given that d is no square or b = 0.
    pub(super) fn reduced(self, meter: &mut Meter) -> Result<Self> {
        let Self { a, b, d, c } = self;
        if c.is_zero() {
            return Err(Error::ZeroDenominator);
        }
        let common = gcd(&b, &gcd(&a, &c, meter)?, meter)? * c.signum();
        let reduced = Self {
            d: if b.is_zero() { BigInt::ZERO } else { d },
            a: quotient(&a, &common, meter)?,
            b: quotient(&b, &common, meter)?,
            c: quotient(&c, &common, meter)?,
        };
        big::check_size(reduced.bits())?;
        Ok(reduced)
    }

    /// `other`, spelled with this number's radicand unless one of them is rational. Its parts may
    /// have a common factor.
    fn respell(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        if self.is_rational() || other.is_rational() || self.d == other.d {
            return Ok(other.clone());
        }
        // √d' = √(dd')·√d / d.
        let Some(root) = big::exact_root(&product(&self.d, &other.d, meter)?, meter)? else {
            return Err(Error::MixedFields { left: excerpt(self), right: excerpt(other) });
        };
        Ok(Self {
            a: product(&other.a, &self.d, meter)?,
            b: product(&other.b, &root, meter)?,
            d: self.d.clone(),
            c: product(&other.c, &self.d, meter)?,
        })
    }

    pub(super) fn plus(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        let other = self.respell(other, meter)?;
        Self {
            a: product(&self.a, &other.c, meter)? + product(&other.a, &self.c, meter)?,
            b: product(&self.b, &other.c, meter)? + product(&other.b, &self.c, meter)?,
            c: product(&self.c, &other.c, meter)?,
            d: other.d.max(self.d.clone()),
        }
        .reduced(meter)
    }

    pub(super) fn times(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        if self.a.is_zero() && other.a.is_zero() {
            let b = product(&self.b, &other.b, meter)?;
            let d = product(&self.d, &other.d, meter)?;
            let c = product(&self.c, &other.c, meter)?;
            return Self { a: BigInt::ZERO, b, d, c }.simplified(meter);
        }
        let other = self.respell(other, meter)?;
        let roots = product(&product(&self.b, &other.b, meter)?, &self.d, meter)?;
        Self {
            a: product(&self.a, &other.a, meter)? + roots,
            b: product(&self.a, &other.b, meter)? + product(&self.b, &other.a, meter)?,
            c: product(&self.c, &other.c, meter)?,
            d: other.d.max(self.d.clone()),
        }
        .reduced(meter)
    }

    pub(super) fn over(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        self.times(&other.inverse(meter)?, meter).map_err(|error| match error {
            Error::MixedFields { left, .. } => Error::MixedFields { left, right: excerpt(other) },
            error => error,
        })
    }

    pub(super) fn inverse(&self, meter: &mut Meter) -> Result<Self> {
        if self.is_rational() && !self.a.is_zero() {
            return Ok(Self::fraction(&self.c * self.a.signum(), self.a.abs()));
        }
        let roots = product(&product(&self.b, &self.b, meter)?, &self.d, meter)?;
        Self {
            a: product(&self.a, &self.c, meter)?,
            b: -product(&self.b, &self.c, meter)?,
            d: self.d.clone(),
            c: product(&self.a, &self.a, meter)? - roots,
        }
        .reduced(meter)
    }

    /// The square root of a rational number.
    pub(super) fn square_root(&self, meter: &mut Meter) -> Result<Self> {
        if self.a.is_negative() {
            return Err(Error::NegativeRadicand { radicand: excerpt(self) });
        }
        let d = product(&self.a, &self.c, meter)?;
        Self { a: BigInt::ZERO, b: 1.into(), d, c: self.c.clone() }.simplified(meter)
    }

    pub(super) fn power(&self, exponent: &BigInt, meter: &mut Meter) -> Result<Self> {
        let base = if exponent.is_negative() { self.inverse(meter)? } else { self.clone() };
        if exponent.is_zero() {
            return Ok(1.into());
        }
        if base.is_integer() && base.bits() == 1 {
            // The powers of 0, 1 and −1 repeat from the first.
            return Ok(base.a.pow(1 + u32::from(exponent.is_even())).into());
        }
        let exponent = exponent.magnitude().to_u32().ok_or(big::TOO_LONG)?;
        if base.is_rational() {
            let least_bits = (base.bits() - 1).saturating_mul(exponent.into());
            big::check_size(least_bits)?;
            big::pay(2, least_bits / 2, least_bits / 2, meter)?;
            let result = Self::fraction(base.a.pow(exponent), base.c.pow(exponent));
            big::check_size(result.bits())?;
            return Ok(result);
        }
        // No irrational number's powers grow more slowly than those of √2.
        big::check_size(u64::from(exponent) / 2)?;
        big::power(&base, exponent.into(), |x, y| x.times(y, meter))
    }
}
