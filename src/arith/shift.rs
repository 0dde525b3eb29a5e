//! Moving digits up in a numeration whose weights are the Fibonacci numbers.

use num_bigint::BigInt;

use super::big::{power, product, quotient};
use crate::error::Result;
use crate::limits::Meter;

/// The Fibonacci numbers that fit a machine word, from F(0).
pub(crate) const FIBONACCI: [u64; 94] = {
    let mut numbers = [1; 94];
    numbers[0] = 0;
    let mut index = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

/// The digits that are converted together in a machine word.
pub(crate) const BLOCK: usize = 64;

/// F(k) and F(k + 1), which move digits up k places.
#[derive(Clone)]
pub(crate) struct Shift {
    low: BigInt,
    high: BigInt,
}

impl Shift {
    /// The shift by `places`, which is positive.
    pub(super) fn by(places: u64, meter: &mut Meter) -> Result<Self> {
        power(&Self { low: 1.into(), high: 1.into() }, places, |x, y| x.then(y, meter))
    }

    /// The shifts by [`BLOCK`], twice that and so on, until two of the last cover `length` digits.
    pub(crate) fn ladder(length: usize, meter: &mut Meter) -> Result<Vec<Self>> {
        let mut ladder: Vec<Self> = Vec::new();
        while BLOCK << ladder.len() < length {
            ladder.push(match ladder.last() {
                Some(last) => last.then(last, meter)?,
                None => Self { low: FIBONACCI[BLOCK].into(), high: FIBONACCI[BLOCK + 1].into() },
            });
        }
        Ok(ladder)
    }

    /// This shift, and then `next`.
    fn then(&self, next: &Self, meter: &mut Meter) -> Result<Self> {
        let low = next.value_down(&self.high, &self.low, meter)?;
        Ok(Self { low, high: next.value(&self.high, &self.low, meter)? })
    }

    /// The Lucas number L(k), which is φᵏ to within φ⁻ᵏ.
    pub(crate) fn lucas(&self) -> BigInt {
        &self.high * 2 - &self.low
    }

    /// ⌊n/φ⌋, for `n` below q = F(k + 3). The fraction F(k + 2)/q is within 1/q² of 1/φ, and `n` times it
    /// is at least 1/q from a whole number, so it has the same floor.
    pub(super) fn over_phi(&self, n: &BigInt, meter: &mut Meter) -> Result<BigInt> {
        let next = &self.low + &self.high;
        quotient(&product(n, &next, meter)?, &(next + &self.high), meter)
    }

    /// The value after the shift of digits that are worth `x`, and `y` one place down.
    pub(crate) fn value(&self, x: &BigInt, y: &BigInt, meter: &mut Meter) -> Result<BigInt> {
        Ok(product(x, &self.high, meter)? + product(y, &self.low, meter)?)
    }

    /// As [`value`](Self::value), but one place down.
    pub(crate) fn value_down(&self, x: &BigInt, y: &BigInt, meter: &mut Meter) -> Result<BigInt> {
        Ok(product(x, &self.low, meter)? + product(y, &(&self.high - &self.low), meter)?)
    }
}
