//! A line's values at every machine word, exactly, in fixed point.
//!
//! The line's [`Staircase`] is ⌊(kp + r)/q⌋ with q < 2⁶⁴. Round p/q and r/q *up* to 128 places: the
//! sum is then too large by less than (k + 1)/2¹²⁸ ≤ 2⁻⁶⁴ < 1/q, and a multiple of 1/q cannot reach
//! the next whole number from so little. There is no doubtful case, and so no slow path.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::line::{Line, Staircase};
use crate::error::Result;
use crate::limits::Meter;

/// The number whole + fraction/2¹²⁸.
#[derive(Clone, Copy, Debug)]
struct Fixed<W> {
    whole: W,
    fraction: u128,
}

/// The values of a line for 0 ≤ k < 2⁶⁴. The bounds on the slope and the offsets keep them in `i128`.
#[derive(Clone, Debug)]
pub(super) struct WordWindow {
    slope: Fixed<u64>,
    /// The offset below `switch`, and from there on.
    offsets: [Fixed<i128>; 2],
    switch: u64,
    /// The least and the greatest k whose value is a `u64`. The first is the greater if none is.
    words: (u64, u64),
}

impl WordWindow {
    const MAX_SLOPE: u64 = 3 << 61;
    const OFFSET_BITS: u64 = 124;

    /// The window of `line` less `base`, unless its slope or its offset is too large.
    pub(super) fn new(line: &Line, base: &BigInt, meter: &mut Meter) -> Result<Option<Self>> {
        if line.slope.just_below(meter)? >= Self::MAX_SLOPE.into() {
            return Ok(None);
        }
        let Staircase { p, q, offsets, switch } = line.staircase(&u64::MAX.into(), meter)?;
        let fixed = |top: &BigInt| {
            let (whole, rest) = top.div_mod_floor(&q);
            let fraction = Integer::div_ceil(&(rest << 128u32), &q).to_u128()?;
            let whole = whole.to_i128().filter(|_| whole.bits() <= Self::OFFSET_BITS)?;
            Some(Fixed { whole, fraction })
        };
        let [before, after] = offsets.map(|r| fixed(&(r - base * &q)));
        Ok(fixed(&p).and_then(|Fixed { whole, fraction }| {
            let slope = Fixed { whole: whole.try_into().ok()?, fraction };
            let window =
                Self { slope, offsets: [before?, after?], switch: switch.to_u64()?, words: (1, 0) };
            Some(Self { words: window.words().unwrap_or((1, 0)), ..window })
        }))
    }

    fn words(&self) -> Option<(u64, u64)> {
        let past = self.first_reaching(1 << 64);
        Some((self.first_reaching(0)?, past.map_or(Some(u64::MAX), |past| past.checked_sub(1))?))
    }

    /// The value at k, if it is a `u64`.
    #[inline]
    pub(super) fn word_at(&self, k: u64) -> Option<u64> {
        (self.words.0 <= k && k <= self.words.1).then(|| self.at(k) as u64)
    }

    #[inline]
    pub(super) fn at(&self, k: u64) -> i128 {
        self.point(k).whole
    }

    #[inline]
    fn point(&self, k: u64) -> Fixed<i128> {
        let low = |x: u128| u128::from(x as u64);
        let offset = &self.offsets[usize::from(k >= self.switch)];
        let k = u128::from(k);
        // A product of two words, plus two more words, fits 128 bits.
        let lower = k * low(self.slope.fraction) + low(offset.fraction);
        let upper = k * (self.slope.fraction >> 64) + (offset.fraction >> 64) + (lower >> 64);
        let whole = k * u128::from(self.slope.whole) + (upper >> 64);
        Fixed { whole: whole as i128 + offset.whole, fraction: upper << 64 | low(lower) }
    }

    /// The least k whose value is at least x, by bisection.
    pub(super) fn first_reaching(&self, x: i128) -> Option<u64> {
        let (mut from, mut to) = (0, if self.at(0) >= x { 0 } else { u64::MAX });
        if self.at(to) < x {
            return None;
        }
        while from < to {
            let middle = u64::midpoint(from, to);
            if self.at(middle) >= x { to = middle } else { from = middle + 1 }
        }
        Some(from)
    }

    /// Writes `make(k, value)` for k = `first`, `first` + 1, … and gives the count. It stops at the
    /// end of `out` or of a piece of the staircase, and where k or its value is no `u64`.
    #[inline]
    pub(super) fn fill<T>(&self, first: u64, out: &mut [T], make: impl Fn(u64, u64) -> T) -> usize {
        let Some(mut value) = self.word_at(first) else { return 0 };
        let last =
            if first < self.switch { self.words.1.min(self.switch - 1) } else { self.words.1 };
        let count = (last - first).saturating_add(1).min(out.len() as u64) as usize;
        let (mut k, mut fraction) = (first, self.point(first).fraction);
        // (value, fraction) is `self.point(k)`. Only the step past the last slot can wrap.
        for slot in &mut out[..count] {
            *slot = make(k, value);
            let carry;
            (fraction, carry) = fraction.overflowing_add(self.slope.fraction);
            value = value.wrapping_add(self.slope.whole).wrapping_add(carry.into());
            k = k.wrapping_add(1);
        }
        count
    }
}
