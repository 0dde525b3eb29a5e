//! A guessed formula: its terms and its text.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::arith::{Beatty, Quadratic};
use crate::error::Result;

/// A formula that gives a sequence's terms from some index on: ⌊nα + c⌋, or an arithmetic period.
///
/// It is a [guess](Self::guess). It fits every term that was seen, and proves nothing about later
/// ones. Its text is for people.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) start: u64,
    pub(super) law: Law,
    /// About the number of formulas that are as simple.
    pub(super) complexity: u128,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a report holds only a few")]
pub(super) enum Law {
    /// ⌊(n + shift)α + constant⌋. A rational slope has no shift.
    Floor { floors: Beatty, slope: Quadratic, shift: BigRational, constant: BigRational },
    /// Term `n` is `bases[n % period] + rise·⌊n/period⌋`.
    Period { bases: Vec<i128>, rise: i128 },
}

impl Law {
    pub(super) fn floor(slope: Quadratic, [shift, constant]: [BigRational; 2]) -> Result<Self> {
        let offset = slope.try_mul(&shift.clone().into())?.try_add(&constant.clone().into())?;
        let floors = Beatty::with_offset(slope.clone(), offset)?;
        Ok(Self::Floor { floors, slope, shift, constant })
    }

    #[inline]
    pub(super) fn term(&self, n: u64) -> Option<u64> {
        match self {
            Self::Floor { floors, .. } => floors.term(n).ok(),
            Self::Period { bases, rise } => {
                let period = bases.len() as u64;
                let risen = rise.checked_mul((n / period).into())?;
                risen.checked_add(bases[(n % period) as usize])?.try_into().ok()
            }
        }
    }
}

impl Formula {
    /// The longest period whose terms are written out.
    const MOST_SHOWN: u64 = 12;

    /// The first index from which it holds. The terms before that are the sequence's prefix.
    #[must_use]
    pub fn start(&self) -> u64 {
        self.start
    }

    /// The term that it predicts, unless `n` is before the start or the term is no `u64`.
    #[must_use]
    pub fn term(&self, n: u64) -> Option<u64> {
        self.law.term(n).filter(|_| n >= self.start)
    }

    /// The sequence ⌊nα + c⌋, if the formula has that form.
    #[must_use]
    pub fn beatty(&self) -> Option<&Beatty> {
        if let Law::Floor { floors, .. } = &self.law { Some(floors) } else { None }
    }

    /// `(p, s)` such that term `n + p` is term `n` plus `s`, unless the slope is irrational.
    #[must_use]
    pub fn period(&self) -> Option<(u64, i128)> {
        match &self.law {
            Law::Floor { slope, .. } => {
                let (rise, run) = slope.to_rational()?.into_raw();
                Some((run.try_into().ok()?, rise.try_into().ok()?))
            }
            Law::Period { bases, rise } => Some((bases.len() as u64, *rise)),
        }
    }

    /// Its text, for a sequence called `name`.
    pub(crate) fn text(&self, name: &str) -> String {
        let (start, from) = (self.start, from_index(self.start));
        match &self.law {
            Law::Floor { slope, shift, constant, .. } => match slope.to_rational() {
                Some(slope) => format!("{name}(n) = {}{from}", rational(&slope, constant)),
                None => {
                    let (floor, near) = (irrational(shift, constant), slope.to_f64());
                    format!("{name}(n) = {floor}{from}, with α = {slope} ≈ {near:.6}")
                }
            },
            Law::Period { bases, rise } => {
                let (period, rise) = (bases.len() as u64, plus(&BigInt::from(*rise).into()));
                let shown =
                    (start..start + period.min(Self::MOST_SHOWN)).flat_map(|n| self.term(n));
                let shown = shown.map(|term| term.to_string()).collect::<Vec<_>>().join(", ");
                let more = if period > Self::MOST_SHOWN { ", …" } else { "" };
                format!("{name}(n + {period}) = {name}(n){rise}{from}, starting {shown}{more}")
            }
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text("a"))
    }
}

/// What follows a formula that holds from `start` on.
pub(crate) fn from_index(start: u64) -> String {
    if start > 0 { format!(" for n ≥ {start}") } else { String::new() }
}

/// Multiples of names, as a paper prints their sum. A constant has no name.
pub(crate) fn sum(terms: &[(BigInt, &str)]) -> String {
    let texts = terms.iter().filter(|(factor, _)| !factor.is_zero()).map(|(factor, name)| {
        let is_bare = factor.magnitude().is_one() && !name.is_empty();
        if is_bare { factor.to_string().replace('1', name) } else { format!("{factor}{name}") }
    });
    let text = texts.reduce(|sum, term| format!("{sum} + {term}")).unwrap_or("0".into());
    text.replace("+ -", "− ").replace('-', "−")
}

/// `number` as the last term of a sum.
fn plus(number: &BigRational) -> String {
    match number {
        _ if number.is_zero() => String::new(),
        _ if number.is_negative() => format!(" − {}", -number),
        _ => format!(" + {number}"),
    }
}

/// Such as `3n − 1`, `⌊3n/2⌋ + 4` or `⌊(7n − 1)/2⌋`.
fn rational(slope: &BigRational, constant: &BigRational) -> String {
    let (rise, run) = (slope.numer(), slope.denom());
    let times = if rise.is_one() { "n".to_owned() } else { format!("{rise}n") };
    match (slope.is_integer(), constant.is_integer()) {
        (true, _) => format!("{times}{}", plus(constant)),
        (false, true) => format!("⌊{times}/{run}⌋{}", plus(constant)),
        (false, false) => format!("⌊({times}{})/{run}⌋", plus(&(constant * run))),
    }
}

/// Such as `⌊nα⌋`, `⌊(n − 3)α⌋ + 3` or `⌊nα + 1/2⌋`.
fn irrational(shift: &BigRational, constant: &BigRational) -> String {
    let times = if shift.is_zero() { "nα".to_owned() } else { format!("(n{})α", plus(shift)) };
    if constant.is_integer() {
        format!("⌊{times}⌋{}", plus(constant))
    } else {
        format!("⌊{times}{}⌋", plus(constant))
    }
}
