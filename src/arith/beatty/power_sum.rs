//! Sums of kᵖ·⌊kα + γ⌋^q, by Euclid's algorithm on paths.
//!
//! Walk under the line: at each k, step up to its value and then to the right. The sums along a
//! path follow from those along its parts by the binomial theorem. And the walk under a line of
//! slope p/q is the walk under one of slope q/(p mod q), with longer paths for its two steps.

use std::mem;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::line::{Line, Staircase};
use crate::arith::big::{divide, product, product_steps, quotient};
use crate::error::Result;
use crate::limits::Meter;

/// A path of steps up and to the right, from the origin.
#[derive(Clone)]
struct LatticePath {
    /// The (x, y) where it ends.
    end: [BigInt; 2],
    /// The sums of xⁱyʲ over the points where a step to the right ends, by i and then by j.
    sums: Vec<BigInt>,
    /// The greatest i and j.
    powers: [usize; 2],
}

impl LatticePath {
    /// The path to `end` that adds nothing to the sums.
    fn jump(end: [BigInt; 2], powers @ [p, q]: [usize; 2]) -> Self {
        Self { end, sums: vec![BigInt::ZERO; (p + 1) * (q + 1)], powers }
    }

    /// This path, and then `next` from its end.
    fn then(&self, next: &Self, meter: &mut Meter) -> Result<Self> {
        let (mut sums, [x, y], [p, q]) = (next.sums.clone(), &self.end, self.powers);
        for (shift, most, stride) in [(y, q, 1), (x, p, q + 1)] {
            // Each pass takes one more factor from u to u + shift, as Pascal's triangle would.
            for done in 0..most {
                for place in (0..sums.len()).rev().filter(|at| at / stride % (most + 1) > done) {
                    let more = product(&sums[place - stride], shift, meter)?;
                    sums[place] += more;
                }
            }
        }
        for (sum, own) in sums.iter_mut().zip(&self.sums) {
            meter.spend(product_steps(0, own.bits()))?;
            *sum += own;
        }
        Ok(Self { end: [x + &next.end[0], y + &next.end[1]], sums, powers: self.powers })
    }

    /// This path `count` times over, and then `last`.
    fn repeated_before(&self, count: &BigInt, mut last: Self, meter: &mut Meter) -> Result<Self> {
        let mut doubled = self.clone();
        for bit in 0..count.bits() {
            if bit > 0 {
                doubled = doubled.then(&doubled, meter)?;
            }
            if count.bit(bit) {
                last = doubled.then(&last, meter)?;
            }
        }
        Ok(last)
    }
}

/// The sum of kᵖ times the q-th power of the line's value at k, for k = 1, 2, …, n, where n ≥ 1.
pub(super) fn power_sum(
    line: &Line,
    n: &BigInt,
    powers: [usize; 2],
    meter: &mut Meter,
) -> Result<BigInt> {
    let height = line.at(n, meter)?.bits().max(line.at(&BigInt::one(), meter)?.bits());
    afford(line.rounds(n), n.bits(), height, powers.map(|power| power as u64), meter)?;
    let Staircase { p, q, offsets, switch } = line.staircase(n, meter)?;
    let pieces = [(BigInt::ZERO, &switch - 1), (&switch - 1, n - &switch + 1)];
    let mut total = BigInt::ZERO;
    for ((start, count), r) in pieces.into_iter().zip(offsets) {
        let (height, r) = divide(&(product(&start, &p, meter)? + r), &q, meter)?;
        let path = walk([p.clone(), q.clone(), r], count, powers, meter)?;
        let mut path = LatticePath::jump([start, height], powers).then(&path, meter)?;
        total += path.sums.pop().unwrap_or_default();
    }
    Ok(total)
}

/// Refuses at once what is far past the limits, given the lengths of the last k and of a value.
fn afford(rounds: u64, width: u64, height: u64, [p, q]: [u64; 2], meter: &Meter) -> Result<()> {
    let (sums, longest) = (u128::from((p + 1) * (q + 1)), (p + 1) * width + q * height);
    // Six paths are held at a time, and a sum has half the longest's length on average.
    meter.afford_memory(6 * sums * u128::from(longest / 16))?;
    // A round joins paths two times or more, and those are half as long as the last on average.
    let join = sums * u128::from(p + q) / 2 * u128::from(product_steps(width / 2, longest / 6));
    meter.afford_steps(2 * u128::from(rounds) * join)
}

/// The path under ⌊(kp + r)/q⌋ for k = 1, 2, …, `count`, where 0 ≤ r < q.
fn walk(
    [mut p, mut q, mut r]: [BigInt; 3],
    mut count: BigInt,
    powers: [usize; 2],
    meter: &mut Meter,
) -> Result<LatticePath> {
    let step = |x: u8, y: u8| LatticePath::jump([x.into(), y.into()], powers);
    let (mut head, mut tail, mut up, mut right) = (step(0, 0), step(0, 0), step(0, 1), step(1, 0));
    right.sums.iter_mut().step_by(powers[1] + 1).for_each(|sum| *sum = BigInt::one());
    // The slope's whole part, which may be negative, goes with each step to the right.
    let whole;
    (whole, p) = divide(&p, &q, meter)?;
    right = LatticePath::jump([BigInt::ZERO, whole], powers).then(&right, meter)?;
    let length = count.bits();
    // The whole is `head`, the path under the present line in steps `up` and `right`, and `tail`.
    while count.is_positive() {
        let whole;
        (whole, p) = divide(&p, &q, meter)?;
        right = up.repeated_before(&whole, right, meter)?;
        let rises = quotient(&(product(&p, &count, meter)? + &r), &q, meter)?;
        if rises.is_zero() {
            tail = right.repeated_before(&count, tail, meter)?;
            break;
        }
        // Rise number j comes after ⌊(jq − r − 1)/p⌋ steps to the right.
        let before_last = quotient(&(product(&q, &rises, meter)? - &r - 1), &p, meter)?;
        tail = right.repeated_before(&(count - before_last), tail, meter)?;
        let before_first;
        (before_first, r) = divide(&(&q - r - 1), &p, meter)?;
        head = head.then(&right.repeated_before(&before_first, up.clone(), meter)?, meter)?;
        count = rises - 1;
        mem::swap(&mut p, &mut q);
        mem::swap(&mut up, &mut right);
        meter.report(length - count.bits(), length);
    }
    head.then(&tail, meter)
}
