//! Sums of floors along any line.

use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::Zero;

use super::line::Line;
use super::power_sum::power_sum;
use super::sum::sum;
use crate::arith::heap::IntoHeap;
use crate::arith::{ContinuedFraction, parse};
use crate::error::{Error, Result};
use crate::limits::Limits;

/// The sums of ⌊kα + γ⌋ over k = 1, 2, …, n, exactly. The slope α and the offset γ are any real
/// numbers, and they and the sum may be zero or negative.
///
/// Its text is that of a [`Beatty`](super::Beatty) sequence: `SLOPE` or `SLOPE, OFFSET`. Contest
/// libraries sum ⌊(ai + b)/m⌋ from i = 0, which is the slope a/m with the offset (b − a)/m.
///
/// ```
/// use wythoff::arith::{FloorSum, Quadratic};
///
/// let falling: FloorSum = "-1, 6".parse()?;
/// assert_eq!(falling.up_to(2)?, (5 + 4).into());
///
/// let golden = FloorSum::new(-Quadratic::phi(), Quadratic::from(0))?;
/// assert_eq!(golden.up_to(3)?, (-2 - 4 - 5).into());
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FloorSum {
    pub(super) line: Line,
    pub(super) limits: Limits,
}

impl FloorSum {
    /// The sums for a slope and an offset, each a [`Quadratic`](crate::Quadratic) or a
    /// [`ContinuedFraction`].
    ///
    /// # Errors
    /// None at present: a floor that cannot be found is an error of the sum that needs it.
    pub fn new(
        slope: impl Into<ContinuedFraction>,
        offset: impl Into<ContinuedFraction>,
    ) -> Result<Self> {
        Ok(Self { line: Line::new([slope.into().0, offset.into().0]), limits: Limits::new() })
    }

    /// Sets what each later call may spend.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The sum up to k = `n`. The time grows as the square of the number of digits.
    ///
    /// # Errors
    /// A refusal under the [`Limits`], or [`Error::OutOfReach`] where kα + γ may be exactly a whole
    /// number and that cannot be shown.
    pub fn up_to(&self, n: impl IntoHeap) -> Result<BigInt> {
        self.with_powers(n, 0, 1)
    }

    /// The sum of kᵖ·⌊kα + γ⌋^q up to k = `n`, at the cost of a
    /// [`Beatty::power_sum`](super::Beatty::power_sum).
    ///
    /// # Errors
    /// Those of [`up_to`](Self::up_to), or [`Error::TooLarge`] if `p` or `q` is past 100.
    pub fn with_powers(&self, n: impl IntoHeap, p: u32, q: u32) -> Result<BigInt> {
        const MAX_POWER: u32 = 100;
        if p.max(q) > MAX_POWER {
            return Err(Error::TooLarge { what: "a power in a sum", limit: MAX_POWER.into() });
        }
        let (n, meter) = (n.admitted()?.into_big(), &mut self.limits.meter());
        match [p as usize, q as usize] {
            _ if n.is_zero() => Ok(n),
            [0, 1] => sum(&self.line, &n, meter),
            // The terms do not matter, and the plainest line is the quickest.
            [p, 0] => power_sum(&Line::new([1.into(), 0.into()]), &n, [p, 0], meter),
            powers => power_sum(&self.line, &n, powers, meter),
        }
    }
}

impl FromStr for FloorSum {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self { line: Line::new(parse::slope_and_offset(text)?), limits: Limits::new() })
    }
}
