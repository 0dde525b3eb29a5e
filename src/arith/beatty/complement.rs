//! Pairs of Beatty sequences that share out the positive integers.
//!
//! ⌊nα + γ⌋ has ⌈(x − γ)/α⌉ − 1 terms below x. Two sequences are complementary when their counts add
//! up to x − 1 for every x ≥ 1. That forces 1/α + 1/β = 1 and fixes the second offset, so a sequence
//! has one candidate for its complement. The conditions go back to Skolem, and to Fraenkel's "The
//! bracket function and complementary sets of integers" (1969).

use num_bigint::BigInt;

use super::Beatty;
use super::line::Line;
use crate::arith::real::{Operator, Real};
use crate::arith::{Int, Quadratic};
use crate::error::{Error, Result, excerpt};
use crate::limits::Meter;

impl Beatty {
    /// The Beatty sequence of the positive integers that this one leaves out, under the same limits.
    ///
    /// Its slope is α/(α − 1). A rational slope's complement has an offset: that of ⌊3n/2⌋ is 3n − 1.
    /// Nobody need know whether α is rational, as for π + e: the terms that would depend on it are
    /// those that are refused.
    ///
    /// # Errors
    /// [`Error::NotApplicable`] if there is no such sequence, as for a slope of 1 or less, or a
    /// refusal under the [`Limits`](crate::Limits).
    pub fn complement(&self) -> Result<Self> {
        self.try_complement(&mut self.limits.meter())?.map_err(|reason| {
            Error::not_applicable("the complement", format!("{} {reason}", excerpt(self)))
        })
    }

    /// Whether the two sequences together hold each positive integer once, and nothing else. The
    /// test is exact, and looks at no more than their first terms.
    ///
    /// ```
    /// use wythoff::arith::Beatty;
    ///
    /// let root2: Beatty = "sqrt(2)".parse()?;
    /// assert!(root2.is_complement_of(&"2 + sqrt(2)".parse()?)?);
    /// assert!(!root2.is_complement_of(&"3.41421356237309504880".parse()?)?);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the answer rests on what cannot be shown: that two numbers are equal,
    /// that the slope is irrational, or that the line meets no lattice point. With a slope made from
    /// code that is [`Error::NotApplicable`]. Or a refusal under the [`Limits`](crate::Limits).
    pub fn is_complement_of(&self, other: &Self) -> Result<bool> {
        let is_code = |sequence: &Self| !sequence.line().slope.has_text();
        match self.decide_complement(other, &mut self.limits.meter()) {
            Err(Error::OutOfReach { reason }) if is_code(self) || is_code(other) => {
                Err(Error::not_applicable("the test for complementary sequences", reason))
            }
            answer => answer,
        }
    }

    fn decide_complement(&self, other: &Self, meter: &mut Meter) -> Result<bool> {
        let Ok(wanted) = self.try_complement(meter)? else { return Ok(false) };
        let (wanted, other, own) = (wanted.line(), other.line(), self.line());
        if !are_equal(&wanted.slope, &other.slope, meter)? {
            return Ok(false);
        }
        if let Some(Quadratic { c, .. }) = wanted.slope.rational().and(other.slope.rational()) {
            // Under a rational slope, offsets that round to the same multiple of 1/c act alike.
            return Ok(wanted.offset.floor_times(c, meter)? == other.offset.floor_times(c, meter)?);
        }
        let open =
            |what: String| Err(Error::out_of_reach(format!("no proof was found that {what}")));
        if !own.slope.is_irrational(meter)? && !other.slope.is_irrational(meter)? {
            return open(format!("{} is irrational", excerpt(&own.slope)));
        }
        match are_equal(&wanted.offset, &other.offset, meter)? {
            true if wanted.refuses_ties => {
                open(format!("the line {} meets no lattice point", excerpt(self)))
            }
            answer => Ok(answer),
        }
    }

    /// The complement, or the reason why there is none.
    fn try_complement(&self, meter: &mut Meter) -> Result<Result<Self, &'static str>> {
        let Line { slope, offset, .. } = self.line();
        if slope.compare(&1.into(), meter)?.is_le() {
            return Ok(Err("has a slope of at most 1, so it has no complementary sequence"));
        }
        let mut other;
        if let Some(Quadratic { a, c, .. }) = slope.rational() {
            let top = Quadratic::from(-1 - offset.floor_times(c, meter)?);
            let offset = top.over(&(a - c).into(), meter)?;
            other = Line::new([Quadratic::fraction(a.clone(), a - c).into(), offset.into()]);
        } else {
            slope.rule_out_short_fractions(meter)?;
            other = Line::new(slope.complement(offset, meter)?);
            // If γ = sα + t, the other offset is −(s + t)β + t. So both lines meet t, or neither.
            match offset.in_terms_of(slope, meter)? {
                Some([s, t]) if s.is_integer() && t.is_integer() && t > 1.into() => {
                    let reason =
                        "meets a whole number above 1 exactly, so no Beatty sequence fits it";
                    return Ok(Err(reason));
                }
                known => other.refuses_ties = known.is_none(),
            }
        }
        let (other, first) = (Self::along(other, meter)?, Int::from(1));
        if self.floor_at(&first, meter)? < first {
            return Ok(Err("has a term that is not positive"));
        }
        if other.floor_at(&first, meter)? < first {
            return Ok(Err(
                "starts too late: the numbers that it leaves out are no Beatty sequence",
            ));
        }
        Ok(Ok(other))
    }
}

fn are_equal(left: &Real, right: &Real, meter: &mut Meter) -> Result<bool> {
    if left.exact().and(right.exact()).is_some() || left == right {
        return Ok(left == right);
    }
    Ok(left.join(Operator::Minus, right).sign(meter)?.is_eq())
}

/// The p-complementary pair of m-Wythoff: with k = mp,
/// a(n) = ⌊n(2 − k + √(k² + 4))/(2p)⌋ and b(n) = a(n) + mn.
///
/// For n ≥ 1 the two hold each positive integer p times, and 0 one time fewer. For p = 1 they are the
/// P-positions of m-Wythoff. See Urban Larsson, "Restrictions of m-Wythoff Nim and p-complementary
/// Beatty sequences", arXiv 0901.4683.
///
/// ```
/// use wythoff::arith::PComplementary;
///
/// let pair = PComplementary::new(1, 2)?;
/// assert_eq!((pair.smaller().term(5)?, pair.larger().term(5)?), (3, 8));
/// for (first, second) in [pair.part(0)?, pair.part(1)?] {
///     assert!(first.is_complement_of(&second)?);
/// }
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PComplementary {
    m: u64,
    p: u64,
    smaller: Beatty,
    larger: Beatty,
}

impl PComplementary {
    /// The pair for these parameters.
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] unless both lie in 1..=2⁶⁰.
    pub fn new(m: u64, p: u64) -> Result<Self> {
        for (name, value) in [("m", m), ("p", p)] {
            if !(1..=1 << 60).contains(&value) {
                return Err(Error::invalid_parameter(name, value, "it must be from 1 to 2^60"));
            }
        }
        let k = BigInt::from(m) * p;
        let sequence = |a: BigInt| Beatty::new(Quadratic::new(a, 1, &k * &k + 4, 2 * p)?);
        Ok(Self { m, p, smaller: sequence(2 - &k)?, larger: sequence(2 + &k)? })
    }

    /// The difference b(1) − a(1).
    #[must_use]
    pub fn m(&self) -> u64 {
        self.m
    }

    /// How many times the pair holds each positive integer.
    #[must_use]
    pub fn p(&self) -> u64 {
        self.p
    }

    /// The sequence a.
    #[must_use]
    pub fn smaller(&self) -> &Beatty {
        &self.smaller
    }

    /// The sequence b.
    #[must_use]
    pub fn larger(&self) -> &Beatty {
        &self.larger
    }

    /// Part `l` of the p complementary pairs into which the positive terms fall: the a(n) with
    /// n ≡ −l and the b(n) with n ≡ l (mod p).
    ///
    /// The j-th terms are a((j + 1)p − l) and b((j − 1)p + l), and for l = 0 they are a(jp) and b(jp).
    /// The terms that no part has, a(1) to a(p − 1), are the zeros.
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] unless l < p.
    pub fn part(&self, l: u64) -> Result<(Beatty, Beatty)> {
        if l >= self.p {
            let requirement = format!("it must be below p = {}", self.p);
            return Err(Error::invalid_parameter("l", l, requirement));
        }
        let shift = BigInt::from((self.p - l) % self.p);
        let every_pth = |sequence: &Beatty, shift: BigInt| {
            let slope = sequence.slope().expect("it was made from a quadratic number");
            Beatty::with_offset(slope.try_mul(&self.p.into())?, slope.try_mul(&shift.into())?)
        };
        Ok((every_pth(&self.smaller, shift.clone())?, every_pth(&self.larger, -shift)?))
    }
}
