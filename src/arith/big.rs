//! Long integers: what work on them costs, and the operations that num-bigint does in quadratic
//! time or by many long divisions.

use std::mem;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::error::{Error, Result};
use crate::limits::Meter;

/// The most decimal digits in a number that is read from text, or in a part of a
/// [`Quadratic`](super::Quadratic). Sizes are compared in bits, so up to twice 10^`MAX_DIGITS` may pass.
pub const MAX_DIGITS: u64 = 4_000_000;

/// The length of 10^`MAX_DIGITS` in bits.
const MAX_BITS: u64 = 13_287_713;

pub(super) const TOO_LONG: Error =
    Error::TooLarge { what: "the number of digits", limit: MAX_DIGITS };

/// Refuses a number of `bits` bits if it is past the size limit.
pub(super) fn check_size(bits: u64) -> Result<()> {
    if bits > MAX_BITS { Err(TOO_LONG) } else { Ok(()) }
}

/// The steps that multiplying numbers of these lengths in bits takes. Toom–Cook multiplication
/// grows as about the power 1.5 of the length.
pub(super) fn product_steps(left: u64, right: u64) -> u64 {
    const ALLOCATION: u64 = 30;
    let (short, long) = (left.min(right) / 64 + 1, left.max(right) / 64 + 1);
    long.saturating_mul(short.min(6 * short.isqrt())).saturating_add(ALLOCATION)
}

/// Pays in advance for `count` products of numbers of these lengths in bits.
pub(super) fn pay(count: u64, left: u64, right: u64, meter: &mut Meter) -> Result<()> {
    // The product and its scratch space take about four times the bytes of the factors.
    meter.afford_memory((u128::from(left) + u128::from(right)) / 2)?;
    meter.spend(product_steps(left, right).saturating_mul(count))
}

pub(super) fn product(left: &BigInt, right: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    pay(1, left.bits(), right.bits(), meter)?;
    Ok(left * right)
}

/// The quotient rounded down, and the remainder.
pub(super) fn divide(top: &BigInt, bottom: &BigInt, meter: &mut Meter) -> Result<(BigInt, BigInt)> {
    pay(3, top.bits().saturating_sub(bottom.bits()), bottom.bits(), meter)?;
    Ok(top.div_mod_floor(bottom))
}

/// The quotient rounded down.
pub(super) fn quotient(top: &BigInt, bottom: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    Ok(divide(top, bottom, meter)?.0)
}

/// Replaces `x` ≥ 0 by its remainder modulo `modulus` > 0, and gives the quotient.
///
/// Euclid's quotients are nearly always small. The leading bits give such a one to within 1, and
/// then a pass or two in place does what long division would need several copies for.
pub(super) fn reduce(x: &mut BigInt, modulus: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    const SMALL_BITS: u64 = 24;
    if x.bits() > modulus.bits() + SMALL_BITS {
        let times;
        (times, *x) = divide(x, modulus, meter)?;
        return Ok(times);
    }
    pay(2, 0, x.bits(), meter)?;
    let dropped = x.bits().max(modulus.bits()).saturating_sub(63);
    let mut times = leading(x, dropped) / (leading(modulus, dropped) + u64::from(dropped > 0));
    match times {
        0..=2 => times = 0,
        _ => *x -= modulus * times,
    }
    while *x >= *modulus {
        *x -= modulus;
        times += 1;
    }
    Ok(times.into())
}

/// The bits of |x| above the lowest `dropped`, if there are at most 64 of them.
fn leading(x: &BigInt, dropped: u64) -> u64 {
    let mut words = x.iter_u64_digits().skip((dropped / 64) as usize);
    let [low, high] = [(); 2].map(|()| u128::from(words.next().unwrap_or(0)));
    ((high << 64 | low) >> (dropped % 64)) as u64
}

/// Adds `times` · `x` to `total`, with no copy if `times` is 0 or ±1.
pub(super) fn add_multiple(
    total: &mut BigInt,
    times: &BigInt,
    x: &BigInt,
    meter: &mut Meter,
) -> Result<()> {
    pay(2, times.bits(), x.bits(), meter)?;
    match times.to_i8() {
        Some(0) => {}
        Some(1) => *total += x,
        Some(-1) => *total -= x,
        _ => *total += times * x,
    }
    Ok(())
}

/// The square root of `x` if it is whole. `x` must not be negative.
pub(super) fn exact_root(x: &BigInt, meter: &mut Meter) -> Result<Option<BigInt>> {
    pay(2, x.bits() / 2, x.bits() / 2, meter)?;
    let (root, remainder) = root_and_remainder(x);
    Ok(remainder.is_zero().then_some(root))
}

/// s = ⌊√x⌋ and x − s², for x ≥ 0, by Paul Zimmermann's "Karatsuba square root": the root of the
/// upper half, then one Newton step. It costs less than two products of the length of s.
pub(super) fn root_and_remainder(x: &BigInt) -> (BigInt, BigInt) {
    if let Some(small) = x.to_u128() {
        let root = small.isqrt();
        return (root.into(), (small - root * root).into());
    }
    let quarter = x.bits() / 4;
    let mask = (BigInt::one() << quarter) - 1;
    let (upper_root, upper_remainder) = root_and_remainder(&(x >> (2 * quarter)));
    let (step, left_over) =
        ((upper_remainder << quarter) + ((x >> quarter) & &mask)).div_rem(&(&upper_root << 1));
    let mut remainder: BigInt = (left_over << quarter) + (x & &mask) - &step * &step;
    let mut root: BigInt = (upper_root << quarter) + step;
    // Newton's step never falls short.
    while remainder.is_negative() {
        root -= 1;
        remainder += (&root << 1) + 1;
    }
    (root, remainder)
}

/// The number with these decimal digits, each a value below ten, by halves.
pub(super) fn from_digits(digits: &[u8]) -> BigUint {
    /// Below this many digits the schoolbook method is the faster.
    const SCHOOLBOOK: usize = 2000;
    if digits.len() <= SCHOOLBOOK {
        return BigUint::from_radix_be(digits, 10).expect("every digit is below ten");
    }
    let (upper, lower) = digits.split_at(digits.len() / 2);
    let scale = BigUint::from(5u32).pow(lower.len() as u32);
    ((from_digits(upper) * scale) << lower.len()) + from_digits(lower)
}

/// The greatest common divisor, in the time of O(log length) products.
pub(super) fn gcd(left: &BigInt, right: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    let mut pair = [left.abs(), right.abs()];
    while !pair[1].is_zero() {
        if let (Some(a), Some(b)) = (pair[0].to_u128(), pair[1].to_u128()) {
            return Ok(a.gcd(&b).into());
        }
        let [larger, smaller] = &mut pair;
        reduce(larger, smaller, meter)?;
        mem::swap(larger, smaller);
        halve(&mut pair, meter)?;
    }
    Ok(mem::take(&mut pair[0]))
}

/// Runs Euclid's algorithm on a pair a ≥ b ≥ 0 until b has half the length that a had, and gives
/// the matrix that did so.
///
/// The early steps depend on the leading bits alone, so they are found on those. Should the last
/// of them be wrong for the whole numbers, the matrix still has determinant ±1 and keeps the gcd.
fn halve(pair: &mut [BigInt; 2], meter: &mut Meter) -> Result<Matrix> {
    /// The fewest bits that are worth removing by recursion.
    const WORTHWHILE: u64 = 64;
    let length = pair[0].bits();
    let mut done = Matrix::identity();
    while pair[1].bits() > length / 2 {
        let gain = (pair[0].bits() - length / 2).min(length / 4);
        if gain >= WORTHWHILE {
            let dropped = pair[0].bits() - 2 * gain;
            let mut steps = halve(&mut pair.each_ref().map(|x| x >> dropped), meter)?;
            pay(4, gain, pair[0].bits(), meter)?;
            *pair = steps.0.each_ref().map(|[x, y]| x * &pair[0] + y * &pair[1]);
            for (value, row) in pair.iter_mut().zip(&mut steps.0) {
                if value.is_negative() {
                    *value = -&*value;
                    *row = row.each_ref().map(|x| -x);
                }
            }
            if pair[0] < pair[1] {
                pair.swap(0, 1);
                steps.0.swap(0, 1);
            }
            done = steps.times(&done, meter)?;
        }
        if pair[1].bits() > length / 2 {
            let [larger, smaller] = pair;
            let times = -reduce(larger, smaller, meter)?;
            mem::swap(larger, smaller);
            let [upper, lower] = &mut done.0;
            for (above, below) in upper.iter_mut().zip(lower) {
                add_multiple(above, &times, below, meter)?;
                mem::swap(above, below);
            }
        }
    }
    Ok(done)
}

/// A 2×2 matrix, by rows.
#[derive(Clone, Debug)]
pub(super) struct Matrix(pub(super) [[BigInt; 2]; 2]);

impl Matrix {
    pub(super) fn identity() -> Self {
        Self([[BigInt::one(), BigInt::ZERO], [BigInt::ZERO, BigInt::one()]])
    }

    pub(super) fn times(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        let bits = |matrix: &Self| matrix.0.iter().flatten().map(BigInt::bits).fold(0, u64::max);
        pay(8, bits(self), bits(other), meter)?;
        let [upper, lower] = &other.0;
        Ok(Self(self.0.each_ref().map(|[x, y]| [0, 1].map(|j| x * &upper[j] + y * &lower[j]))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn samples() -> Vec<BigInt> {
        let powers = [(2, 128), (2, 1025), (3, 0), (3, 81), (3, 2000), (7, 1500), (10, 4100)];
        let powers = powers.map(|(base, exponent)| BigInt::from(base).pow(exponent));
        powers.iter().flat_map(|x| [x - 1, x.clone(), x + 1]).collect()
    }

    #[test]
    fn the_two_size_limits_agree() {
        assert_eq!(MAX_BITS, (MAX_DIGITS as f64 * std::f64::consts::LOG2_10) as u64 + 1);
    }

    #[test]
    fn roots_and_digits_agree_with_num_bigint() {
        for x in samples() {
            let root = x.sqrt();
            assert_eq!(root_and_remainder(&x), (root.clone(), &x - &root * &root));
            assert_eq!(&from_digits(&x.magnitude().to_radix_be(10)), x.magnitude());
        }
    }

    #[test]
    fn small_quotients_agree_with_num_bigint() {
        for modulus in samples().into_iter().filter(Signed::is_positive) {
            for times in [0, 1, 2, 3, 4, 1000, (1 << 24) - 1, 1 << 24, 1 << 26] {
                for rest in [BigInt::ZERO, &modulus / 3, &modulus - 1] {
                    let mut x = &modulus * times + &rest;
                    let found = reduce(&mut x, &modulus, &mut Limits::new().meter());
                    assert_eq!((found, x), (Ok(times.into()), rest));
                }
            }
        }
    }

    #[test]
    fn gcd_agrees_with_num_bigint() {
        let common = BigInt::from(11).pow(300);
        for a in samples() {
            for b in samples() {
                let found = gcd(&(&a * &common), &(-&b * &common), &mut Limits::new().meter());
                assert_eq!(found, Ok(a.gcd(&b) * &common));
            }
        }
    }
}
