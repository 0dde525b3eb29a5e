//! Operations on real numbers. Each checks its domain and its size, and gives an exact number where
//! it can show that there is one.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::decide::unless_undecided;
use super::elementary::Elementary;
use super::polynomial::{LargestRoot, Polynomial};
use super::tree::Operator::{Minus, Over, Plus, Times};
use super::tree::{Form, Operator, Real, Shorthand};
use crate::arith::big::{product, quotient};
use crate::arith::euclid::gcd;
use crate::arith::quadratic::Quadratic;
use crate::error::{Error, Result, excerpt};
use crate::limits::Meter;

/// Each part of an expression that is not rational or quadratic, and each operand of such a part,
/// is zero or lies between 10^−`MAX_MAGNITUDE` and 10^`MAX_MAGNITUDE` in size. This is what ends a
/// tower of powers. Sizes are compared in bits, so a factor of two more may pass.
pub const MAX_MAGNITUDE: u64 = 20_000;

/// The length of 10^[`MAX_MAGNITUDE`] in bits.
const MAX_SCALE: u64 = MAX_MAGNITUDE * 3_321_929 / 1_000_000 + 1;

const TOO_FAR_FROM_ONE: Error = Error::TooLarge {
    what: "the number of digits, or of zeros after the point, in a part of a real expression",
    limit: MAX_MAGNITUDE,
};

/// The most that a polynomial's degree, times the digits of its longest coefficient, may be.
const MAX_POLYNOMIAL_SIZE: u64 = 1000;

impl Real {
    pub(in crate::arith) const POLYNOMIAL_TOO_LONG: Error = Error::TooLarge {
        what: "a polynomial's degree times the digits of its longest coefficient",
        limit: MAX_POLYNOMIAL_SIZE,
    };

    pub(in crate::arith) fn pi(meter: &mut Meter) -> Result<Self> {
        Self::of(Form::Pi).checked(meter)
    }

    /// The same number, if it is exact, or if it and its operands are within [`MAX_MAGNITUDE`].
    fn checked(self, meter: &mut Meter) -> Result<Self> {
        if self.exact().is_some() {
            return Ok(self);
        }
        self.form().operands().try_for_each(|operand| operand.check_scale(meter))?;
        if let Form::Call(Elementary::Exp, x) = self.form()
            && x.roughly(meter)?.bottom().is_some_and(|bottom| bottom > MAX_SCALE.ilog2().into())
        {
            return Err(TOO_FAR_FROM_ONE);
        }
        self.check_scale(meter).map(|()| self)
    }

    fn check_scale(&self, meter: &mut Meter) -> Result<()> {
        if self.scale(meter)? > MAX_SCALE { Err(TOO_FAR_FROM_ONE) } else { Ok(()) }
    }

    /// The same number, as a fraction if it can be shown to be one.
    pub(in crate::arith) fn settled(&self, meter: &mut Meter) -> Result<Self> {
        if self.exact().is_some() || self.is_transcendental() {
            return Ok(self.clone());
        }
        let mut value = self.constant_by_identities(meter)?;
        if value.is_none()
            && let Some(height) = self.height(meter)?
        {
            value = unless_undecided(self.as_fraction(height.denominator, meter))?.flatten();
        }
        Ok(value.map_or_else(|| self.clone(), Self::from))
    }

    pub(in crate::arith) fn is(&self, whole: i8) -> bool {
        self.exact().is_some_and(|x| x.is_integer() && x.a.to_i8() == Some(whole))
    }

    pub(in crate::arith) fn negated(&self) -> Self {
        match self.form() {
            Form::Exact(value) => (-value).into(),
            Form::Negative(x) => x.clone(),
            _ => Self::of(Form::Negative(self.clone())),
        }
    }

    /// The sum, difference, product or quotient: exact within one field, and otherwise unchecked.
    pub(in crate::arith) fn combined(
        &self,
        operator: Operator,
        other: &Self,
        meter: &mut Meter,
    ) -> Result<Self> {
        let value = self.exact().zip(other.exact()).map(|(x, y)| match operator {
            Plus => x.plus(y, meter),
            Minus => x.plus(&-y, meter),
            Times => x.times(y, meter),
            Over => x.over(y, meter),
        });
        match value {
            None | Some(Err(Error::MixedFields { .. })) => Ok(self.join(operator, other)),
            Some(value) => value.map(Self::from),
        }
    }

    /// The sum, difference, product or quotient.
    pub(in crate::arith) fn apply(
        &self,
        operator: Operator,
        other: &Self,
        meter: &mut Meter,
    ) -> Result<Self> {
        Ok(match operator {
            Over if other.sign(meter)?.is_eq() => return Err(Error::ZeroDenominator),
            Plus | Minus if other.is(0) => self.clone(),
            Times | Over if other.is(1) || self.is(0) => self.clone(),
            Plus if self.is(0) => other.clone(),
            Times if self.is(1) || other.is(0) => other.clone(),
            _ => self.combined(operator, other, meter)?.checked(meter)?,
        })
    }

    /// The number to any power. A negative number has only its real roots of odd degree.
    pub(in crate::arith) fn power(&self, exponent: &Self, meter: &mut Meter) -> Result<Self> {
        let (base, exponent) = (self.settled(meter)?, exponent.settled(meter)?);
        let fraction = exponent.rational();
        if let (Some(base), Some(Quadratic { a: p, c: q, .. })) = (base.exact(), fraction) {
            if q.is_one() {
                return base.power(p, meter).map(Self::from);
            }
            if *q == BigInt::from(2) && base.is_rational() {
                return base.square_root(meter)?.power(p, meter).map(Self::from);
            }
        }
        if exponent.is(0) || base.is(1) {
            return Ok(1.into());
        }
        match (base.sign(meter)?, fraction) {
            (Ordering::Greater, _) => base.positive_power(exponent, meter)?.settled(meter),
            (Ordering::Equal, _) if exponent.sign(meter)?.is_gt() => Ok(0.into()),
            (Ordering::Equal, _) => Err(Error::ZeroDenominator),
            (Ordering::Less, Some(Quadratic { a: p, c: q, .. })) if q.is_odd() => {
                let size = base.negated().power(&exponent, meter)?;
                Ok(if p.is_odd() { size.negated() } else { size })
            }
            (Ordering::Less, Some(_)) => Err(Error::NegativeRadicand { radicand: excerpt(base) }),
            (Ordering::Less, None) => {
                let requirement = "a negative number has no irrational power";
                Err(Error::invalid_parameter("the base", base, requirement))
            }
        }
    }

    fn positive_power(self, exponent: Self, meter: &mut Meter) -> Result<Self> {
        // (xᵃ)ᵇ = xᵃᵇ.
        if let (Form::Power { base, p, q }, Some(outer)) = (self.form(), exponent.rational()) {
            let both = Quadratic::new(*p, 0, 0, *q)?.times(outer, meter)?;
            return base.power(&both.into(), meter);
        }
        // A base that is too near to zero to have had a size has one by now.
        self.check_scale(meter)?;
        let form = match exponent.rational().and_then(|x| x.a.to_i32().zip(x.c.to_u32())) {
            Some((1, 1)) => return Ok(self),
            Some((p, q)) => Form::Power { base: self, p, q },
            None => {
                let logarithm =
                    self.call(Elementary::Log, meter)?.apply(Times, &exponent, meter)?;
                let value = logarithm.call(Elementary::Exp, meter)?;
                return Ok(value.written_as("^", self, Some(exponent)));
            }
        };
        Self::of(form).checked(meter)
    }

    /// The same number, with the text of a [`Shorthand`] unless it is exact.
    pub(in crate::arith) fn written_as(
        self,
        name: &'static str,
        argument: Self,
        exponent: Option<Self>,
    ) -> Self {
        if self.exact().is_some() {
            return self;
        }
        Self::of(Form::Defined(Shorthand { name, argument, exponent, value: self }))
    }

    pub(in crate::arith) fn call(&self, function: Elementary, meter: &mut Meter) -> Result<Self> {
        let x = self.settled(meter)?;
        match function {
            Elementary::Log if x.sign(meter)?.is_le() => Err(x.outside_the_domain_of("log")),
            // At no other algebraic number is any of these algebraic.
            Elementary::Log if x.is(1) => Ok(0.into()),
            Elementary::Sin | Elementary::Atan if x.is(0) => Ok(x),
            Elementary::Exp | Elementary::Cos if x.is(0) => Ok(1.into()),
            _ => Self::of(Form::Call(function, x)).checked(meter)?.settled(meter),
        }
    }

    pub(in crate::arith) fn outside_the_domain_of(&self, function: &str) -> Error {
        let requirement = format!("{function} has no real value there");
        Error::invalid_parameter("the argument", self, requirement)
    }

    /// The largest real root of the polynomial with these coefficients, from the constant up.
    pub(in crate::arith) fn largest_root(
        coefficients: &[Quadratic],
        meter: &mut Meter,
    ) -> Result<Self> {
        let polynomial = whole_multiple(coefficients, meter)?;
        let refusal =
            |requirement| Error::invalid_parameter("the polynomial", &polynomial, requirement);
        let no_root = || refusal("it has no real root");
        let degree = polynomial.degree() as u64;
        if degree == 0 {
            return Err(Error::invalid_parameter("the polynomial", "constant", "it must hold x"));
        }
        let digits = MAX_POLYNOMIAL_SIZE / degree;
        let limit = BigInt::from(10).pow(digits as u32);
        if degree > 2 && polynomial.0.iter().any(|x| x.magnitude() >= limit.magnitude()) {
            return Err(Self::POLYNOMIAL_TOO_LONG);
        }
        let simple = polynomial.simple(meter)?;
        match &simple.0[..] {
            [c, b] => Ok(Quadratic::new(-c, 0, 0, b.clone())?.into()),
            [c, b, a] => {
                let d = product(b, b, meter)? - 4 * product(a, c, meter)?;
                if d < BigInt::ZERO {
                    return Err(no_root());
                }
                Ok(Quadratic::new(-b, 1, d, 2 * a)?.into())
            }
            _ => {
                let root = LargestRoot::of(simple, meter)?.ok_or_else(no_root)?;
                Self::of(Form::Root(root)).checked(meter)?.settled(meter)
            }
        }
    }

    /// The y for which this number is written y/(y − 1).
    pub(super) fn complemented(&self) -> Option<&Self> {
        let Form::Binary(Over, y, bottom) = self.form() else { return None };
        matches!(bottom.form(), Form::Binary(Minus, again, one) if one.is(1) && again == y)
            .then_some(y)
    }

    /// α/(α − 1) and γ/(1 − α), where α is this number. Doing it twice gives back the same trees.
    pub(in crate::arith) fn complement(
        &self,
        offset: &Self,
        meter: &mut Meter,
    ) -> Result<[Self; 2]> {
        let one = Self::from(1);
        let slope = match self.complemented() {
            Some(y) => y.clone(),
            None => self.apply(Over, &self.apply(Minus, &one, meter)?, meter)?,
        };
        let offset = match offset.form() {
            Form::Binary(Over, top, bottom) if *bottom == one.join(Minus, &slope) => top.clone(),
            _ => offset.apply(Over, &one.apply(Minus, self, meter)?, meter)?.settled(meter)?,
        };
        Ok([slope, offset])
    }
}

/// The least multiple of a polynomial with rational coefficients that has whole ones.
fn whole_multiple(fractions: &[Quadratic], meter: &mut Meter) -> Result<Polynomial> {
    let mut common = BigInt::one();
    for fraction in fractions {
        let lacking = quotient(&fraction.c, &gcd(&fraction.c, &common, meter)?, meter)?;
        common = product(&common, &lacking, meter)?;
    }
    let whole = fractions.iter().map(|x| product(&x.a, &quotient(&common, &x.c, meter)?, meter));
    Polynomial::primitive(whole.collect::<Result<_>>()?, meter)
}
