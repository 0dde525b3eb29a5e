//! Long integers: what work on them costs, and the operations that num-bigint does in quadratic
//! time or by many long divisions.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};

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
pub(crate) fn product_steps(left: u64, right: u64) -> u64 {
    const ALLOCATION: u64 = 30;
    let (short, long) = (left.min(right) / 64 + 1, left.max(right) / 64 + 1);
    long.saturating_mul(short.min(8 * short.isqrt())).saturating_add(ALLOCATION)
}

/// Refuses at once if `count` products of numbers of these lengths in bits would pass a limit.
fn afford(count: u64, left: u64, right: u64, meter: &Meter) -> Result<u64> {
    // The product and its scratch space take about four times the bytes of the factors.
    meter.afford_memory((u128::from(left) + u128::from(right)) / 2)?;
    let steps = product_steps(left, right).saturating_mul(count);
    meter.afford_steps(steps.into())?;
    Ok(steps)
}

/// Pays in advance for `count` products of numbers of these lengths in bits.
pub(crate) fn pay(count: u64, left: u64, right: u64, meter: &mut Meter) -> Result<()> {
    /// So many steps take long enough to be worth a report.
    const LONG: u64 = 1_000_000;
    let steps = afford(count, left, right, meter)?;
    if steps > LONG {
        meter.report_steps();
    }
    meter.spend(steps)
}

/// Runs `work`, which can be refused only at a limit, with no limit.
pub(super) fn unmetered<T>(work: impl FnOnce(&mut Meter) -> Result<T>) -> T {
    let meter = &mut Limits::new().with_steps(u64::MAX).with_memory(u64::MAX).meter();
    work(meter).expect("there is no limit to pass")
}

/// The bits of `x` from `places` up, and those below.
fn split(x: &BigInt, places: u64) -> (BigInt, BigInt) {
    (x >> places, x & ((BigInt::one() << places) - 1))
}

/// The product.
pub(crate) fn product(left: &BigInt, right: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    pay(1, left.bits(), right.bits(), meter)?;
    Ok(left * right)
}

/// The quotient rounded down, and the remainder.
pub(crate) fn divide(top: &BigInt, bottom: &BigInt, meter: &mut Meter) -> Result<(BigInt, BigInt)> {
    pay(3, top.bits().saturating_sub(bottom.bits()), bottom.bits(), meter)?;
    Ok(top.div_mod_floor(bottom))
}

/// The quotient rounded down.
pub(crate) fn quotient(top: &BigInt, bottom: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    Ok(divide(top, bottom, meter)?.0)
}

/// Replaces `x` ≥ 0 by its remainder modulo `modulus` > 0, and gives the quotient.
///
/// Euclid's quotients are nearly always small. The leading bits give such a one to within 1, and
/// then a pass or two in place does the rest. num-bigint's division is tens of times as slow there.
pub(super) fn reduce(x: &mut BigInt, modulus: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    const SMALL_BITS: u64 = 24;
    if x.bits() > modulus.bits() + SMALL_BITS {
        let times;
        (times, *x) = divide(x, modulus, meter)?;
        return Ok(times);
    }
    pay(1, 0, x.bits(), meter)?;
    let dropped = x.bits().max(modulus.bits()).saturating_sub(63);
    let leading = |x: &BigInt| (x >> dropped).to_u64().expect("63 bits are left");
    let mut times = leading(x) / (leading(modulus) + u64::from(dropped > 0));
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

/// `base` to a positive power, by squaring with `times`.
pub(super) fn power<T: Clone, E>(
    base: &T,
    exponent: u64,
    mut times: impl FnMut(&T, &T) -> Result<T, E>,
) -> Result<T, E> {
    (0..exponent.ilog2()).rev().try_fold(base.clone(), |half, bit| {
        let square = times(&half, &half)?;
        if exponent >> bit & 1 == 1 { times(&square, base) } else { Ok(square) }
    })
}

/// Adds `times` · `x` to `total`, with no copy if `times` is 0 or ±1.
pub(super) fn add_multiple(
    total: &mut BigInt,
    times: &BigInt,
    x: &BigInt,
    meter: &mut Meter,
) -> Result<()> {
    pay(1, 0, x.bits(), meter)?;
    match times.to_i8() {
        Some(0) => {}
        Some(1) => *total += x,
        Some(-1) => *total -= x,
        _ => *total += product(times, x, meter)?,
    }
    Ok(())
}

/// The square root of `x` if it is whole. `x` must not be negative.
pub(super) fn exact_root(x: &BigInt, meter: &mut Meter) -> Result<Option<BigInt>> {
    let (root, remainder) = root_and_remainder(x, meter)?;
    Ok(remainder.is_zero().then_some(root))
}

/// s = ⌊√x⌋ and x − s², for x ≥ 0, by Paul Zimmermann's "Karatsuba square root": the root of the
/// upper half, then one Newton step. It costs less than two products of the length of s.
pub(super) fn root_and_remainder(x: &BigInt, meter: &mut Meter) -> Result<(BigInt, BigInt)> {
    if let Some(small) = x.to_u128() {
        let root = small.isqrt();
        return Ok((root.into(), (small - root * root).into()));
    }
    let quarter = x.bits() / 4;
    afford(6, quarter, quarter, meter)?;
    let (rest, lowest) = split(x, quarter);
    let (upper, lower) = split(&rest, quarter);
    let (upper_root, upper_remainder) = root_and_remainder(&upper, meter)?;
    let (step, left_over) =
        divide(&((upper_remainder << quarter) + lower), &(&upper_root << 1), meter)?;
    let mut remainder: BigInt = (left_over << quarter) + lowest - product(&step, &step, meter)?;
    let mut root: BigInt = (upper_root << quarter) + step;
    // Newton's step never falls short.
    while remainder.is_negative() {
        root -= 1;
        remainder += (&root << 1) + 1;
    }
    Ok((root, remainder))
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
