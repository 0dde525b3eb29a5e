//! Signs and floors: certain, or refused.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::tree::Operator::Minus;
use super::tree::Real;
use crate::arith::big::{divide, pay, product};
use crate::arith::quadratic::Quadratic;
use crate::error::{Error, Result, excerpt};
use crate::limits::Meter;

/// The binary places to which two short expressions must agree before their order is given up.
const DOUBT_PLACES: u64 = 4096;

/// How many more places are worth working out if they are sure to settle the matter.
const PROOF_PLACES: u64 = 1 << 15;

/// Places beyond the units in a first try at a floor. About one in 2^`GUARD` needs a second.
const GUARD: u64 = 32;

/// The answer, or none if it was refused because two numbers may be equal.
pub(in crate::arith) fn unless_undecided<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(Error::OutOfReach { .. }) => Ok(None),
        answer => answer.map(Some),
    }
}

impl Real {
    /// How the number compares with zero.
    pub(in crate::arith) fn sign(&self, meter: &mut Meter) -> Result<Ordering> {
        self.compare(&Quadratic::default(), meter)
    }

    /// How the number compares with `other`.
    pub(in crate::arith) fn compare(
        &self,
        other: &Quadratic,
        meter: &mut Meter,
    ) -> Result<Ordering> {
        if let Some(value) = self.exact() {
            return Ok(value.cmp(other));
        }
        let gap = self.join(Minus, &other.clone().into());
        if let Some(sign) = gap.roughly(meter)?.sign() {
            return Ok(sign);
        }
        if let Some(constant) = gap.constant_by_identities(meter)? {
            return Ok(constant.cmp(&Quadratic::default()));
        }
        // A fraction of n bits can be 2⁻²ⁿ from any number. And the square or cube of a small part
        // may be all that keeps a number from being whole, as in cos(10⁻⁹⁹⁹).
        let patience = (3 * self.longest_part(meter)?).min(PROOF_PLACES);
        let doubt = DOUBT_PLACES + patience.max(2 * other.bits());
        let proof = gap.height(meter)?.map(|height| height.separation() + 2);
        let proof = proof.filter(|&places| places <= doubt + PROOF_PLACES);
        let (mut places, last) = (256, proof.unwrap_or(doubt));
        loop {
            places = last.min(2 * places);
            match gap.within(places, meter)?.sign() {
                Some(sign) => return Ok(sign),
                None if places < last => {}
                None if proof.is_some() => return Ok(Ordering::Equal),
                None => {
                    return Err(Error::out_of_reach(format!(
                        "{} may be exactly {}: they agree to {} decimal places, and no proof was \
                         found that they are equal",
                        excerpt(self),
                        excerpt(other),
                        places * 3 / 10,
                    )));
                }
            }
        }
    }

    /// The length of the number or of its reciprocal, if a first look shows that it is not zero.
    pub(super) fn scale(&self, meter: &mut Meter) -> Result<u64> {
        Ok(self.roughly(meter)?.bottom().map_or(0, i64::unsigned_abs))
    }

    fn longest_part(&self, meter: &mut Meter) -> Result<u64> {
        self.parts().try_fold(0, |most, part| {
            Ok(most.max(part.exact().map_or_else(|| part.scale(meter), |value| Ok(value.bits()))?))
        })
    }

    /// A whole number that is not above this one, and less than 2 below it. That is never in doubt.
    pub(in crate::arith) fn just_below(&self, meter: &mut Meter) -> Result<BigInt> {
        let [low, _] = self.within(2, meter)?.floors(0);
        Ok(low)
    }

    /// ⌊mα⌋, where α is this number.
    pub(in crate::arith) fn floor_times(&self, m: &BigInt, meter: &mut Meter) -> Result<BigInt> {
        Ok(self.floor_on_line(m, &0.into(), &1.into(), meter)?.0)
    }

    /// ⌊scale·(kα + γ)⌋, where α is this number, and whether nothing was rounded off. The scale must
    /// not be zero.
    pub(in crate::arith) fn floor_on_line(
        &self,
        k: &BigInt,
        offset: &Self,
        scale: &BigInt,
        meter: &mut Meter,
    ) -> Result<(BigInt, bool)> {
        let m = product(k, scale, meter)?;
        if let (Some(x), Some(y)) = (self.rational(), offset.rational()) {
            pay(3, x.bits(), y.bits(), meter)?;
            let top = product(&m, &(&x.a * &y.c), meter)? + product(scale, &(&y.a * &x.c), meter)?;
            let (floor, rest) = divide(&top, &(&x.c * &y.c), meter)?;
            return Ok((floor, rest.is_zero()));
        }
        // The number lies strictly between `low` and `high`, in units of 2^−GUARD.
        let (mut low, mut high) = (BigInt::from(-1), BigInt::from(2));
        for (x, times) in [(self, &m), (offset, scale)].into_iter().filter(|(x, _)| !x.is(0)) {
            let near = x.within(times.bits() + GUARD, meter)?.times(times, meter)?;
            let [least, most] = near.floors(-(GUARD as i64));
            (low, high) = (low + least, high + most);
        }
        let (low, high) = (low >> GUARD, high >> GUARD);
        if low == high {
            return Ok((low, false));
        }
        // Write it as times·x + scale·y with an exact y, and solve for the x that gives `high`.
        let (times, x, y) = match offset.exact() {
            Some(y) if !m.is_zero() => (&m, self.clone(), y.clone()),
            _ => (scale, self.times_plus(k, offset), Quadratic::default()),
        };
        let size = times.bits() + y.bits() + x.exact().map_or(0, Quadratic::bits);
        pay(4, size, size, meter)?;
        let [a, b, c] = [&high * &y.c - scale * y.a, -scale * y.b, times * y.c]
            .map(|part| part * times.signum());
        let tie = Quadratic { a, b, d: y.d, c };
        // In lowest terms a tie is as quick to prove, or to give up, however long k is.
        let tie = if x.exact().is_some() { tie } else { tie.reduced(meter)? };
        let side = x.compare(&tie, meter)?;
        let side = if times.is_negative() { side.reverse() } else { side };
        Ok((if side.is_lt() { low } else { high }, side.is_eq()))
    }
}
