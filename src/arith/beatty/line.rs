//! A straight line rounded to whole numbers, and its stand-in with a rational slope.
//!
//! Take p/q with q ≤ N and N·|qα − p| < 1, which Dirichlet's theorem provides. Then
//!
//! ```text
//! ⌊kα + γ⌋ = ⌊(kp + r(k))/q⌋,   where r(k) = ⌊qγ + k(qα − p)⌋,
//! ```
//!
//! and r changes at most once while k runs from 0 to N. So on that range any Beatty sequence is
//! exactly two rational ones, end to end. Machine-word terms and sums are both built on this.

use std::mem;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::arith::big::{self, product};
use crate::arith::quadratic::Quadratic;
use crate::arith::real::{Operator, Real};
use crate::error::{Error, Result};
use crate::limits::Meter;

/// The function k ↦ (`start` + k)α + γ, rounded.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) slope: Real,
    pub(super) offset: Real,
    pub(super) start: BigInt,
    /// Whether it is right only where it meets no lattice point, as a complement is.
    pub(super) refuses_ties: bool,
    pub(super) rounds_up: bool,
}

/// A line's values from 0 to some N, as ⌊(kp + r)/q⌋. The offset r is `offsets[0]` for k below
/// `switch`, which is positive, and `offsets[1]` from there on.
pub(super) struct Staircase {
    pub(super) p: BigInt,
    pub(super) q: BigInt,
    pub(super) offsets: [BigInt; 2],
    pub(super) switch: BigInt,
}

impl Line {
    /// k ↦ ⌊kα + γ⌋.
    pub(super) fn new([slope, offset]: [Real; 2]) -> Self {
        Self { slope, offset, start: BigInt::ZERO, refuses_ties: false, rounds_up: false }
    }

    /// x ↦ ⌈(x − γ)/α⌉, the least k of either sign at which a [new](Self::new) line reaches x.
    pub(super) fn inverse(&self, meter: &mut Meter) -> Result<Self> {
        let slope = Real::from(1).combined(Operator::Over, &self.slope, meter)?;
        // As a start, a whole γ leaves nothing to prove where x = γ.
        let (start, offset) = match self.offset.exact().filter(|offset| offset.is_integer()) {
            Some(whole) => (-&whole.a, 0.into()),
            None => (0.into(), self.offset.negated().combined(Operator::Times, &slope, meter)?),
        };
        Ok(Self { slope, offset, start, refuses_ties: self.refuses_ties, rounds_up: true })
    }

    pub(super) fn at(&self, k: &BigInt, meter: &mut Meter) -> Result<BigInt> {
        self.scaled(k, &BigInt::one(), meter)
    }

    /// `scale` times the height at k, rounded.
    fn scaled(&self, k: &BigInt, scale: &BigInt, meter: &mut Meter) -> Result<BigInt> {
        // ⌈y⌉ = −⌊−y⌋.
        let signed = |x: BigInt| if self.rounds_up { -x } else { x };
        let (k, scale) = (k + &self.start, signed(scale.clone()));
        let (floor, is_whole) = self.slope.floor_on_line(&k, &self.offset, &scale, meter)?;
        if is_whole && self.refuses_ties {
            let reason = "the line meets a whole number, so the complement is no Beatty sequence";
            return Err(Error::out_of_reach(reason));
        }
        Ok(signed(floor))
    }

    /// About how many rounds of Euclid's algorithm a sum up to `last` takes: one for two bits.
    pub(super) fn rounds(&self, last: &BigInt) -> u64 {
        self.slope.rational().map_or(u64::MAX, |slope| slope.c.bits()).min(last.bits()) / 2
    }

    /// The rational stand-in for 0 ≤ k ≤ `last`, where `last` ≥ 1.
    pub(super) fn staircase(&self, last: &BigInt, meter: &mut Meter) -> Result<Staircase> {
        let (p, q) = self.approximation(last, meter)?;
        let offset_at = |k: &BigInt, meter: &mut Meter| -> Result<BigInt> {
            Ok(self.scaled(k, &q, meter)? - product(k, &p, meter)?)
        };
        let [before, after] = [offset_at(&BigInt::ZERO, meter)?, offset_at(last, meter)?];
        let mut switch = BigInt::one();
        if before != after {
            // r changes where qγ + k(qα − p) passes `level`.
            let level = (&before).max(&after) - u32::from(self.rounds_up);
            let rise =
                self.slope.times_plus(&self.start, &self.offset).times_plus(&-&q, &level.into());
            let drift = self.slope.times_plus(&q, &(-&p).into());
            switch = switch.max(rise.join(Operator::Over, &drift).just_below(meter)?);
            while offset_at(&switch, meter)? == before {
                switch += 1;
            }
        }
        let offsets = [before, after].map(|r| if self.rounds_up { r + &q - 1 } else { r });
        Ok(Staircase { p, q, offsets, switch })
    }

    /// p and q with 1 ≤ q ≤ N and N·|qα − p| < 1, for N = `last`.
    ///
    /// They are the last convergent with q ≤ N of α cut to so many places that 2^places exceeds
    /// N²(N + 1). That convergent is within 1/(N + 1), and the cut adds less than N/2^places.
    fn approximation(&self, last: &BigInt, meter: &mut Meter) -> Result<(BigInt, BigInt)> {
        if let Some(Quadratic { a: top, c: bottom, .. }) = self.slope.rational()
            && bottom <= last
        {
            return Ok((top.clone(), bottom.clone()));
        }
        let places = 3 * last.bits();
        let unit = BigInt::one() << places;
        let cut = self.slope.floor_times(&unit, meter)?;
        let (mut smaller, mut larger) = (&cut & (&unit - 1u32), unit);
        let (mut previous, mut q) = (BigInt::ZERO, BigInt::one());
        while !smaller.is_zero() {
            let times = big::reduce(&mut larger, &smaller, meter)?;
            big::add_multiple(&mut previous, &times, &q, meter)?;
            if previous > *last {
                break;
            }
            mem::swap(&mut previous, &mut q);
            mem::swap(&mut larger, &mut smaller);
        }
        let nearest = ((product(&q, &cut, meter)? >> (places - 1)) + 1) >> 1;
        Ok((nearest, q))
    }
}
