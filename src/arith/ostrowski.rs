//! Ostrowski numeration: the place values are the denominators of a number's convergents.

use std::mem;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::big::{add_multiple, product_steps, reduce};
use super::continued::{ContinuedFraction, Quotients};
use super::heap::{Heap, IntoHeap, natural};
use crate::error::{Error, Result, excerpt};
use crate::limits::{Buffer, Limits, Meter};

/// Numbers as Σ bₖqₖ, where q₀ = 1, q₁, q₂, … are the denominators of the convergents of
/// [a₀; a₁, a₂, …].
///
/// Each number has one word with b₀ < a₁, with bₖ ≤ aₖ₊₁, and with a zero below each digit that is at
/// its bound. Where the continued fraction ends, the last place takes any digit. For φ the word is a
/// zero and then the [`Zeckendorf`](super::Zeckendorf) word.
///
/// Digits come lowest first, in the type of the number. Either direction takes a time that grows as
/// the square of the length.
///
/// ```
/// use wythoff::arith::{Ostrowski, Quadratic};
///
/// let pell = Ostrowski::new("sqrt(2)".parse::<Quadratic>()?); // places 1, 2, 5, 12, 29, …
/// assert_eq!(pell.digits(27)?, [1, 1, 0, 2]);
/// assert_eq!(pell.value(&[1, 1, 0, 2])?, 27);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ostrowski {
    base: ContinuedFraction,
    limits: Limits,
}

impl Ostrowski {
    /// The numeration of a [`Quadratic`](super::Quadratic) or a [`ContinuedFraction`].
    pub fn new(base: impl Into<ContinuedFraction>) -> Self {
        Self { base: base.into(), limits: Limits::new() }
    }

    /// Sets what each later call may spend.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The digits of `n`, up to the highest that is not zero.
    ///
    /// # Errors
    /// A refusal under the [`Limits`], or an error of the base's [`Quotients`].
    pub fn digits<N: IntoHeap>(&self, n: N) -> Result<Vec<N::Heap>> {
        let (mut rest, meter) = (n.admitted()?.into_big(), &mut self.limits.meter());
        if rest.is_zero() {
            return Ok(Vec::new());
        }
        if self.base.value().is_none_or(|base| !base.is_rational()) {
            // A typical base has a place for every two bits, and each passes over n about 6 times.
            meter.afford_steps(
                u128::from(rest.bits()) * 3 * u128::from(product_steps(0, rest.bits())),
            )?;
        }
        // Climb to the highest place that fits, then come down by the same quotients.
        let (mut below, mut place) = (BigInt::ZERO, BigInt::one());
        let mut climbed = Buffer::new();
        let mut quotients = self.later_quotients(meter)?;
        while let Some(quotient) = quotients.metered_next(meter)? {
            let mut above = below.clone();
            add_multiple(&mut above, &quotient, &place, meter)?;
            if above > rest {
                break;
            }
            below = mem::replace(&mut place, above);
            climbed.push(quotient, meter)?;
        }
        let mut digits = Buffer::filled(N::Heap::default(), climbed.len() as u128 + 1, meter)?;
        for slot in digits.iter_mut().rev() {
            *slot = natural("a digit", reduce(&mut rest, &place, meter)?.into())?;
            add_multiple(&mut place, &-climbed.pop().unwrap_or_default(), &below, meter)?;
            mem::swap(&mut place, &mut below);
        }
        Ok(digits.into_vec())
    }

    /// The number with these digits.
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] for a digit that breaks the rules above, [`Error::Overflow`] if
    /// the number does not fit `H`, or a refusal under the [`Limits`].
    pub fn value<H: Heap>(&self, digits: &[H]) -> Result<H> {
        let meter = &mut self.limits.meter();
        let length =
            digits.iter().rposition(|digit| *digit != H::default()).map_or(0, |top| top + 1);
        meter.afford_steps(length as u128 * u128::from(product_steps(0, length as u64 / 2)))?;
        let mut quotients = self.later_quotients(meter)?;
        let (mut below, mut place, mut total) = (BigInt::ZERO, BigInt::one(), BigInt::ZERO);
        for (index, digit) in digits[..length].iter().enumerate() {
            let broken = |requirement| {
                let found = format!("{} at place {index}", excerpt(digit));
                Err(Error::invalid_parameter("a digit", found, requirement))
            };
            add_multiple(&mut total, &digit.admitted()?.into_big(), &place, meter)?;
            let Some(quotient) = quotients.metered_next(meter)? else {
                if index + 1 < length {
                    return broken("the base is rational, and has no place above that one");
                }
                break;
            };
            add_multiple(&mut below, &quotient, &place, meter)?;
            mem::swap(&mut below, &mut place);
            // The rules for the digits say just this.
            if total >= place {
                return broken("the digits up to a place must be worth less than the next place");
            }
        }
        natural("the number", total.into())
    }

    /// The quotients from a₁ on.
    fn later_quotients(&self, meter: &mut Meter) -> Result<Quotients> {
        let mut quotients = self.base.metered_quotients(meter)?;
        quotients.metered_next(meter)?;
        Ok(quotients)
    }
}
