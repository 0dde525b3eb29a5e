//! Sums of floors, by counting the lattice points under a line.
//!
//! The points under a line of slope below 1, counted by rows, are the points under a line of the
//! reciprocal slope. That reduces the slope as Euclid's algorithm does, in O(log n) rounds.

use std::mem;

use num_bigint::BigInt;
use num_traits::Signed;

use super::line::{Line, Staircase};
use crate::arith::big::{add_multiple, divide, product, product_steps, reduce};
use crate::error::Result;
use crate::limits::Meter;

/// The sum of the line's values at 1, 2, …, n, where n ≥ 1.
pub(super) fn sum(line: &Line, n: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    // A round passes over n about 15 times.
    meter.afford_steps(u128::from(line.rounds(n)) * 15 * u128::from(product_steps(0, n.bits())))?;

    let Staircase { p, q, offsets: [before, after], switch } = line.staircase(n, meter)?;
    let after = after + product(&switch, &p, meter)?;
    Ok(floor_sum(&switch - 1, &p, before + &p, &q, meter)?
        + floor_sum(n - switch + 1, &p, after, &q, meter)?)
}

/// The sum of ⌊(kp + r)/q⌋ for 0 ≤ k < `count`.
///
/// Round i has nᵢ terms. It takes the whole parts Aᵢ and Bᵢ out of its slope and offset, which
/// contribute Aᵢnᵢ(nᵢ − 1)/2 + Bᵢnᵢ, and turns the rest over. With Cᵢ the last round's reduced
/// offset divided by this round's denominator, nᵢ₊₁ = nᵢ₋₁ − Aᵢnᵢ − Bᵢ + Cᵢ. Multiplied by nᵢ, this
/// makes the squares telescope, so only the first round multiplies two long numbers.
fn floor_sum(
    count: BigInt,
    p: &BigInt,
    r: BigInt,
    q: &BigInt,
    meter: &mut Meter,
) -> Result<BigInt> {
    let (whole_slope, mut bottom) = divide(p, q, meter)?;
    let (whole_offset, mut last_offset) = divide(&r, q, meter)?;
    let height = product(&bottom, &count, meter)? + &last_offset;
    let (mut terms, mut offset) = divide(&height, q, meter)?;
    let weight = product(&whole_slope, &(&count - 1), meter)? + 2 * whole_offset + &terms;
    let mut twice = product(&count, &weight, meter)?;
    let (mut last_terms, mut top) = (count, q.clone());
    // What is left is the sum of ⌊(k·top + offset)/bottom⌋ for 0 ≤ k < terms.
    while terms.is_positive() {
        let a = reduce(&mut top, &bottom, meter)?;
        let b = reduce(&mut offset, &bottom, meter)?;
        let c = reduce(&mut last_offset, &bottom, meter)?;
        add_multiple(&mut twice, &(&c + &b - &a), &terms, meter)?;
        add_multiple(&mut last_terms, &-a, &terms, meter)?;
        last_terms += c - b;
        mem::swap(&mut last_terms, &mut terms);
        mem::swap(&mut top, &mut bottom);
        mem::swap(&mut last_offset, &mut offset);
        meter.report(q.bits() - top.bits(), q.bits());
    }
    Ok(twice >> 1)
}
