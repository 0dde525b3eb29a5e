//! A far column as a path of small steps, so that no level of a query needs a big number.
//!
//! A path starts at `(P, Q) = (0, 0)`, and a digit `d` leads on to `(P + Q + d, P)`. That is
//! numeration with the Fibonacci numbers as weights. `Q − P/φ` stays small all the way, so column
//! `P` has about `Q` pairs to its left, and a query keeps only its offsets from those two.

use crate::arith::{Int, zeckendorf};
use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// What an address is to have a given value. Each stands one place higher than the one before.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// `P + Q`.
    Row,
    /// `P`.
    Column,
    /// `Q`.
    Count,
}

/// A path and its end. The pairs that it asks for are those with `a ≥ P`, with `n ≥ Q`, with
/// `b − a ≥ Q`, or with `b ≥ P + Q`.
pub(super) struct Address {
    pub(super) digits: Buffer<bool>,
    /// `P`.
    pub(super) column: Int,
    /// `Q`.
    pub(super) count: Int,
}

impl Address {
    pub(super) fn new(target: Target, value: &Int, meter: &mut Meter) -> Result<Self> {
        meter.afford_steps(u128::from(value.bits() / 64).pow(2))?;
        let (digits, down) = zeckendorf::encode(value.clone().into_big(), meter)?;
        let zeros = std::iter::repeat_n(false, target as usize);
        let digits = Buffer::collect(digits.into_iter().rev().chain(zeros.clone()), meter)?;
        let down = Int::from(down);
        let (column, count) = zeros.fold((down.clone(), value - down), |(p, q), _| (&p + q, p));
        Ok(Self { digits, column, count })
    }
}
