//! Euclid's algorithm on long numbers, by halves.

use std::mem;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::big::{add_multiple, pay, product, reduce};
use crate::error::Result;
use crate::limits::Meter;

/// Up to this length in bits, num-integer's binary method is the faster.
const BINARY_BITS: u64 = 40_000;

/// The greatest common divisor, in the time of O(log length) products.
pub(super) fn gcd(left: &BigInt, right: &BigInt, meter: &mut Meter) -> Result<BigInt> {
    let mut pair = [left.abs(), right.abs()];
    while !pair[1].is_zero() {
        // The binary method takes a pass for each bit of the longer number, so division goes first.
        let [larger, smaller] = &mut pair;
        reduce(larger, smaller, meter)?;
        mem::swap(larger, smaller);
        if larger.bits() <= BINARY_BITS && !smaller.is_zero() {
            pay(larger.bits() / 2, 0, larger.bits(), meter)?;
            return Ok(larger.gcd(smaller));
        }
        halve(&mut pair, meter)?;
    }
    Ok(mem::take(&mut pair[0]))
}

/// Runs Euclid's algorithm on a pair a ≥ b ≥ 0 until b has half the length that a had, and gives
/// the matrix that did so.
///
/// The early steps depend on the leading bits alone, so they are found on those. Should the last
/// of them be wrong for the whole numbers, the matrix still has determinant ±1 and keeps the gcd.
pub(super) fn halve(pair: &mut [BigInt; 2], meter: &mut Meter) -> Result<Matrix> {
    /// The fewest bits that are worth removing by recursion.
    const WORTHWHILE: u64 = 64;
    let length = pair[0].bits();
    let mut done = Matrix::identity();
    while pair[1].bits() > length / 2 {
        let gain = (pair[0].bits() - length / 2).min(length / 4);
        if gain >= WORTHWHILE {
            let dropped = pair[0].bits() - 2 * gain;
            let mut steps = halve(&mut pair.each_ref().map(|x| x >> dropped), meter)?;
            *pair = steps.apply(pair.each_ref(), meter)?;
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

    /// Takes the columns of two convergents, the later one first, one quotient further.
    pub(super) fn append(&mut self, quotient: &BigInt) {
        for [last, before] in &mut self.0 {
            *before += quotient * &*last;
            mem::swap(last, before);
        }
    }

    /// The product with a column.
    pub(super) fn apply(&self, column: [&BigInt; 2], meter: &mut Meter) -> Result<[BigInt; 2]> {
        let [upper, lower] = self.0.each_ref().map(|[x, y]| -> Result<BigInt> {
            Ok(product(x, column[0], meter)? + product(y, column[1], meter)?)
        });
        Ok([upper?, lower?])
    }

    pub(super) fn times(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        let [upper, lower] = &other.0;
        let [a, c] = self.apply([&upper[0], &lower[0]], meter)?;
        let [b, d] = self.apply([&upper[1], &lower[1]], meter)?;
        Ok(Self([[a, b], [c, d]]))
    }
}
