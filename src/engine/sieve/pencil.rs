//! One bit for each line of a family of parallel lines.
//!
//! The step `(p, q)`, with `p > 0`, cuts the board into lines. The cell `(x, y)` lies on line
//! `y − q·⌊x/p⌋` of *class* `x mod p`. Up a column the lines are consecutive, so 64 cells are one
//! shifted word.

use std::ops::Range;

use super::climb::Marks;
use super::strip::{Strip, View};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

/// The largest `p` or `q` for which bits pay: a pencil takes about `p + q` bits a column.
const MAX_STEP: u64 = 256;

/// No sieve goes to a row or column past this, so line numbers fit an `i64` with room to spare.
/// One bit for each row up to here is already 32 TiB.
pub(super) const MAX_COORDINATE: u64 = 1 << 48;

#[derive(Debug)]
pub(super) struct Pencil {
    q: i64,
    /// ⌈2⁶³/p⌉, which divides any coordinate by `p` exactly with one multiplication.
    reciprocal: u64,
    /// One for each class.
    strips: Box<[Strip]>,
    /// The lines that can still be read. Others are dropped when a strip next grows.
    pub(super) live: Range<i64>,
}

/// One column of a pencil.
#[derive(Debug)]
pub(super) struct Cut<'a> {
    strip: &'a mut Strip,
    /// Row `y` is line `y − shift`.
    shift: i64,
    live: &'a Range<i64>,
}

impl Pencil {
    pub(super) fn fits(step: Position) -> bool {
        (1..=MAX_STEP).contains(&step.x) && step.y <= MAX_STEP
    }

    pub(super) fn new(step: Position) -> Self {
        debug_assert!(Self::fits(step));
        Self {
            q: step.y as i64,
            reciprocal: (1u64 << 63).div_ceil(step.x),
            strips: vec![Strip::default(); step.x as usize].into(),
            live: i64::MIN..i64::MAX,
        }
    }

    #[inline]
    fn steps_to(&self, x: u64) -> u64 {
        ((u128::from(2 * x) * u128::from(self.reciprocal)) >> 64) as u64
    }

    /// The number, within its class, of the line through `(x, y)`.
    pub(super) fn line(&self, x: u64, y: u64) -> i64 {
        y as i64 - self.steps_to(x) as i64 * self.q
    }

    #[inline]
    pub(super) fn view(&mut self, x: u64) -> View<'_> {
        let Cut { strip, shift, .. } = self.cut(x);
        strip.view(shift)
    }

    #[inline]
    pub(super) fn cut(&mut self, x: u64) -> Cut<'_> {
        let steps = self.steps_to(x);
        let class = x - steps * self.strips.len() as u64;
        Cut {
            strip: &mut self.strips[class as usize],
            shift: steps as i64 * self.q,
            live: &self.live,
        }
    }
}

impl Marks for Cut<'_> {
    #[inline]
    fn window(&mut self, y: u64) -> u64 {
        self.strip.window(y as i64 - self.shift)
    }

    #[inline]
    fn skip(&mut self, y: u64, modulus: u64) -> u64 {
        let line = y as i64 - self.shift;
        let free = if modulus == 1 {
            self.strip.next_free(line)
        } else {
            self.strip.next_free_in_class(line, modulus as i64)
        };
        (free + self.shift) as u64
    }
}

impl Cut<'_> {
    /// Marks the line through row `y`.
    #[inline]
    pub(super) fn mark(&mut self, y: u64, meter: &mut Meter) -> Result<()> {
        let line = y as i64 - self.shift;
        self.strip.mark(line, 1 << (line & 63), self.live, meter)
    }

    /// Marks the lines through the rows `y + i` for which `bits` has bit `i`.
    pub(super) fn mark_all(&mut self, y: u64, bits: u64, meter: &mut Meter) -> Result<()> {
        let line = y as i64 - self.shift;
        let wide = u128::from(bits) << (line & 63);
        self.strip.mark(line, wide as u64, self.live, meter)?;
        self.strip.mark(line + 64, (wide >> 64) as u64, self.live, meter)
    }
}
