//! Continued fractions, in both directions.
//!
//! The period of a quadratic number can be astronomically long, so quotients are made on demand.

use std::cmp::Ordering;
use std::fmt;
use std::iter::FusedIterator;
use std::mem;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::big::{self, product};
use super::euclid::{Matrix, gcd};
use super::parse;
use super::quadratic::Quadratic;
use super::real::{EnclosedTail, Real};
use super::rule::{Rule, convergent_matrix};
use crate::error::{Error, Result};
use crate::limits::{Buffer, Lease, Limits, Meter};

/// A real number as a₀ + 1/(a₁ + 1/(a₂ + …)), written [a₀; a₁, a₂, …].
///
/// The quotients after a₀ are positive. They end for a rational number, whose last is then above 1,
/// and they repeat for a quadratic one. `Display` puts the period in parentheses, and cuts a long
/// expansion short with `…`. `FromStr` reads any real number, as [`Beatty`](super::Beatty) reads a
/// slope.
///
/// ```
/// use wythoff::arith::{ContinuedFraction, Quadratic};
///
/// let root7 = ContinuedFraction::from("sqrt(7)".parse::<Quadratic>()?);
/// assert_eq!(root7.to_string(), "[2; (1, 1, 1, 4)]");
/// assert_eq!(root7.convergents().nth(3).transpose()?, "8/3".parse().ok());
///
/// let golden = ContinuedFraction::periodic([1], [1])?;
/// assert_eq!(golden.value(), Some(&Quadratic::phi()));
///
/// let cube_root: ContinuedFraction = "cbrt(2)".parse()?;
/// assert!(cube_root.to_string().starts_with("[1; 3, 1, 5, 1, 1, 4,"));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone)]
pub struct ContinuedFraction(pub(super) Real);

impl ContinuedFraction {
    /// The rational number with these quotients.
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] if there are none or one after the first is not positive, or
    /// [`Error::TooLarge`] past the size limit.
    pub fn finite(quotients: impl IntoIterator<Item = impl Into<BigInt>>) -> Result<Self> {
        let Matrix([[p, _], [q, _]]) = matrix_of(quotients, 1, &mut Limits::new().meter())?;
        if q.is_zero() {
            let name = "the list of quotients";
            return Err(Error::invalid_parameter(name, "empty", "a number needs one"));
        }
        Quadratic::new(p, 0, 0, q).map(Self::from)
    }

    /// The quadratic number whose quotients are `start`, which may be empty, and then `period` over
    /// and over.
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] if the period is empty or a quotient other than the first of
    /// `start` is not positive, or [`Error::TooLarge`] past the size limit.
    pub fn periodic<T: Into<BigInt>>(
        start: impl IntoIterator<Item = T>,
        period: impl IntoIterator<Item = T>,
    ) -> Result<Self> {
        let meter = &mut Limits::new().meter();
        let Matrix([[p, p_before], [q, q_before]]) = matrix_of(period, 0, meter)?;
        if q.is_zero() {
            return Err(Error::invalid_parameter("the period", "empty", "it needs a quotient"));
        }
        // The repeating part y solves y = (py + p')/(qy + q'). Without the equation's common
        // factor, the radicand stays short however long the period is.
        let linear = p - q_before;
        let common = gcd(&gcd(&q, &linear, meter)?, &p_before, meter)?;
        let [square, linear, constant] = [q, linear, p_before].map(|x| x / &common);
        let d = product(&linear, &linear, meter)? + 4 * product(&square, &constant, meter)?;
        let y = Quadratic::new(linear, 1, d, 2 * square)?;
        let [top, bottom] = matrix_of(start, 1, meter)?
            .0
            .map(|[times, plus]| y.times(&times.into(), meter)?.plus(&plus.into(), meter));
        top?.over(&bottom?, meter).map(Self::from)
    }

    /// The irrational number whose k-th quotient is `quotient(k)`, from k = 0.
    ///
    /// The function must give the same answer each time. A zero after the first is reported as
    /// [`Error::InvalidParameter`] by whichever call meets it.
    pub fn from_fn(quotient: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Self {
        Self(Real::from_rule(Rule::Code(Arc::new(quotient))))
    }

    /// Euler's number, e = [2; 1, 2, 1, 1, 4, 1, 1, 6, …].
    #[must_use]
    pub fn e() -> Self {
        Self(Real::from_rule(Rule::E))
    }

    /// The number, if it is held as a rational or quadratic one.
    #[must_use]
    pub fn value(&self) -> Option<&Quadratic> {
        self.0.exact()
    }

    /// How the number compares with `other`.
    pub(crate) fn compare(&self, other: &Quadratic) -> Result<Ordering> {
        self.0.compare(other, &mut Limits::new().meter())
    }

    /// The number as an expression, or else the start of its expansion.
    pub(crate) fn expression(&self) -> String {
        if self.0.has_text() { self.0.to_string() } else { self.to_string() }
    }

    /// The quotients a₀, a₁, …. Each costs a few passes over the number's parts, or over the last
    /// convergent of a number that has to be enclosed.
    #[must_use]
    pub fn quotients(&self) -> Quotients {
        big::unmetered(|meter| self.metered_quotients(meter))
    }

    pub(super) fn metered_quotients(&self, meter: &mut Meter) -> Result<Quotients> {
        Ok(Quotients(match (self.value(), self.0.rule()) {
            (Some(x), _) if x.is_rational() => ExpansionTail::Fraction(x.a.clone(), x.c.clone()),
            (Some(x), _) => ExpansionTail::Surd(Surd::new(x, meter)?),
            (_, Some(rule)) => ExpansionTail::Rule(rule.clone(), 0),
            _ => ExpansionTail::Enclosed(EnclosedTail::new(self.0.clone())),
        }))
    }

    /// The fractions \[a₀\], [a₀; a₁], …, which are the number's best approximations.
    #[must_use]
    pub fn convergents(&self) -> Convergents {
        Convergents { quotients: self.quotients(), last_two: Matrix::identity() }
    }

    /// The quotients before the period, and the period, each as short as can be. A rational number
    /// has an empty period.
    ///
    /// The period of √d can have about √d quotients.
    ///
    /// # Errors
    /// [`Error::NotApplicable`] unless there is a [`value`](Self::value), or a refusal under `limits`.
    pub fn period(&self, limits: &Limits) -> Result<(Vec<BigInt>, Vec<BigInt>)> {
        let Some(value) = self.value() else {
            let reason = "it needs a rational or quadratic number";
            return Err(Error::not_applicable("the period", reason));
        };
        let meter = &mut limits.meter();
        let (mut quotients, mut first) = (self.metered_quotients(meter)?, None);
        let (mut start, mut period, mut digits) = (Buffer::new(), Buffer::new(), Lease::default());
        while !quotients.has_come_round(&mut first)
            && let Some(quotient) = quotients.metered_next(meter)?
        {
            meter.report_steps();
            // The number, its tail and their scratch space are held beside the quotients.
            meter.afford_memory((value.bits() / 2).into())?;
            digits.grow((quotient.bits() / 8).into(), meter)?;
            if first.is_some() { &mut period } else { &mut start }.push(quotient, meter)?;
        }
        Ok((start.into_vec(), period.into_vec()))
    }
}

/// The convergent matrix of `quotients`, which must be positive after the first `free`.
fn matrix_of(
    quotients: impl IntoIterator<Item = impl Into<BigInt>>,
    free: usize,
    meter: &mut Meter,
) -> Result<Matrix> {
    let mut list = Buffer::new();
    // Twice a lower bound on the length of the result: even quotients of 1 add half a bit each.
    let mut half_bits = 0;
    for quotient in quotients {
        let quotient: BigInt = quotient.into();
        if list.len() >= free && !quotient.is_positive() {
            let requirement = "each after the first, and each in a period, must be positive";
            return Err(Error::invalid_parameter("a partial quotient", quotient, requirement));
        }
        half_bits += (2 * quotient.bits().saturating_sub(1)).max(1);
        big::check_size(half_bits / 2)?;
        list.push(quotient, meter)?;
    }
    convergent_matrix(0..list.len() as u64, &|k| Ok(list[k as usize].clone()), meter)
}

impl From<Quadratic> for ContinuedFraction {
    fn from(value: Quadratic) -> Self {
        Self(value.into())
    }
}

impl FromStr for ContinuedFraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse::real(text).map(Self)
    }
}

impl fmt::Display for ContinuedFraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 20;
        let (mut quotients, mut first) = (self.quotients(), None);
        for index in 0..SHOWN {
            let was_in_period = first.is_some();
            if index > 0 && quotients.has_come_round(&mut first) {
                return f.write_str(")]");
            }
            let bracket = if first.is_some() && !was_in_period { "(" } else { "" };
            match quotients.next() {
                None => return f.write_str("]"),
                Some(Err(_)) => break,
                Some(Ok(next)) => write!(f, "{}{bracket}{next}", ["[", "; ", ", "][index.min(2)])?,
            }
        }
        f.write_str(if first.is_some() { ", …)]" } else { ", …]" })
    }
}

impl fmt::Debug for ContinuedFraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ContinuedFraction({self})")
    }
}

/// The irrational tail (p + √d)/q of an expansion, where q·`q_before` = d − p².
#[derive(Clone, Debug, PartialEq)]
struct Surd {
    p: BigInt,
    q: BigInt,
    q_before: BigInt,
    /// ⌊√d⌋.
    root: BigInt,
}

impl Surd {
    fn new(x: &Quadratic, meter: &mut Meter) -> Result<Self> {
        // Multiplying through by c makes q divide d − p².
        let (a, c) = (&x.a * x.b.signum(), &x.c * x.b.signum());
        let roots = product(&product(&x.b, &x.b, meter)?, &x.d, meter)?;
        let q = product(&c, &x.c, meter)?;
        Ok(Self {
            p: product(&a, &x.c, meter)?,
            q_before: (&roots - product(&a, &a, meter)?) * x.b.signum(),
            root: big::root_and_remainder(&product(&roots, &q.abs(), meter)?, meter)?.0,
            q,
        })
    }

    /// Whether the tail is above 1 with its conjugate in (−1, 0). By Galois' theorem, these are the
    /// tails that are purely periodic.
    fn is_reduced(&self) -> bool {
        self.p <= self.root && &self.root - &self.p < self.q && self.q <= &self.root + &self.p
    }

    /// Takes off one quotient.
    fn step(&mut self, meter: &mut Meter) -> Result<BigInt> {
        big::pay(8, 0, self.root.bits().max(self.q.bits()), meter)?;
        let top = &self.p + &self.root + u32::from(self.q.is_negative());
        let quotient = top.div_floor(&self.q);
        let p = &quotient * &self.q - &self.p;
        self.q_before += &quotient * (&self.p - &p);
        mem::swap(&mut self.q, &mut self.q_before);
        self.p = p;
        Ok(quotient)
    }
}

/// The iterator of [`ContinuedFraction::quotients`]. It ends after an error, which comes from a faulty
/// rule, or where the number may be a convergent and that cannot be shown.
#[derive(Clone, Debug)]
pub struct Quotients(ExpansionTail);

#[derive(Clone, Debug)]
enum ExpansionTail {
    /// The numerator and denominator of the tail. The denominator is zero at the end.
    Fraction(BigInt, BigInt),
    Surd(Surd),
    /// A rule and the next index.
    Rule(Rule, u64),
    Enclosed(EnclosedTail),
}

impl Quotients {
    /// Whether the tail is `first` again. That is set to the first tail that is purely periodic.
    fn has_come_round(&self, first: &mut Option<Surd>) -> bool {
        let ExpansionTail::Surd(tail) = &self.0 else { return false };
        let is_again = first.as_ref() == Some(tail);
        if first.is_none() && tail.is_reduced() {
            *first = Some(tail.clone());
        }
        is_again
    }

    pub(super) fn metered_next(&mut self, meter: &mut Meter) -> Result<Option<BigInt>> {
        let quotient = match &mut self.0 {
            ExpansionTail::Fraction(_, bottom) if bottom.is_zero() => Ok(None),
            ExpansionTail::Fraction(top, bottom) => {
                big::divide(top, bottom, meter).map(|(quotient, remainder)| {
                    *top = mem::replace(bottom, remainder);
                    Some(quotient)
                })
            }
            ExpansionTail::Surd(surd) => surd.step(meter).map(Some),
            ExpansionTail::Rule(rule, index) => {
                rule.quotient(mem::replace(index, *index + 1)).map(Some)
            }
            ExpansionTail::Enclosed(tail) => tail.step(meter),
        };
        if !matches!(quotient, Ok(Some(_))) {
            self.0 = ExpansionTail::Fraction(BigInt::one(), BigInt::ZERO);
        }
        quotient
    }
}

impl Iterator for Quotients {
    type Item = Result<BigInt>;

    fn next(&mut self) -> Option<Result<BigInt>> {
        self.metered_next(&mut Limits::new().meter()).transpose()
    }
}

impl FusedIterator for Quotients {}

/// The iterator of [`ContinuedFraction::convergents`]. Its errors are those of [`Quotients`].
#[derive(Clone, Debug)]
pub struct Convergents {
    quotients: Quotients,
    last_two: Matrix,
}

impl Iterator for Convergents {
    type Item = Result<BigRational>;

    fn next(&mut self) -> Option<Result<BigRational>> {
        Some(self.quotients.next()?.map(|quotient| {
            self.last_two.append(&quotient);
            let [p, q] = self.last_two.0.each_ref().map(|[last, _]| last.clone());
            BigRational::new_raw(p, q)
        }))
    }
}

impl FusedIterator for Convergents {}
