//! Sets of places on one line.

use crate::engine::bits::{Bits, teeth};
use crate::engine::counter::{ENDLESS, StridedRange, modulo};
use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// The bits of the word at `base` whose places are in `start..end`.
#[inline]
pub(super) fn bits_between(base: i64, start: i64, end: i64) -> u64 {
    let from = |place: i64| u64::MAX.unbounded_shl((place.clamp(base, base + 64) - base) as u32);
    from(start) & !from(end)
}

/// The bits of the word at `base` whose places are in `range`.
#[inline]
pub(super) fn bits_of(range: StridedRange, base: i64) -> u64 {
    if range.step == 1 {
        return bits_between(base, range.start, range.end);
    }
    match range.first_from(base) - base {
        offset @ 0..64 => teeth(range.step as u64) << offset & bits_between(base, base, range.end),
        _ => 0,
    }
}

/// A set of places that is cleared in the time that it took to fill.
#[derive(Default)]
pub(super) struct PlaceBits {
    bits: Bits,
    /// The indices of the words that are not zero.
    used: Buffer<usize>,
}

impl PlaceBits {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.used.drain(..).for_each(|index| self.bits.words_mut()[index] = 0);
    }

    /// The word at `base`, a multiple of 64.
    #[inline]
    pub(super) fn word(&self, base: i64) -> u64 {
        self.bits.word(base as u64 / 64)
    }

    /// The first place from `from` on that is not in the set.
    #[inline]
    pub(super) fn next_clear(&self, from: i64) -> i64 {
        self.bits.next_clear(from as u64) as i64
    }

    #[inline]
    pub(super) fn add_word(&mut self, base: i64, bits: u64, meter: &mut Meter) -> Result<()> {
        self.bits.grow(base as u128 + 64, meter)?;
        let index = (base >> 6) as usize;
        let word = &mut self.bits.words_mut()[index];
        if *word == 0 && bits != 0 {
            self.used.push(index, meter)?;
        }
        *word |= bits;
        Ok(())
    }
}

/// A union of ranges on one line: the short ones as bits, and the long ones as they are.
#[derive(Default)]
pub(super) struct RangeUnion {
    short: PlaceBits,
    long: Buffer<StridedRange>,
}

impl RangeUnion {
    /// The most places that a range may span and be kept as bits.
    const SHORT: i64 = 256;
    /// Past this place, bits would take too much room.
    const FAR: i64 = 1 << 30;
    /// How many of the latest long ranges a new one is tried against.
    const RECENT: usize = 4;

    #[inline]
    pub(super) fn clear(&mut self) {
        self.short.clear();
        self.long.clear();
    }

    #[inline]
    pub(super) fn add(&mut self, range: StridedRange, meter: &mut Meter) -> Result<()> {
        if range.end - range.start <= Self::SHORT && range.end < Self::FAR {
            let mut base = range.start & !63;
            while base < range.end {
                self.short.add_word(base, bits_of(range, base), meter)?;
                base += 64;
            }
        } else if !self.long.iter_mut().rev().take(Self::RECENT).any(|known| known.absorb(range)) {
            self.long.push(range, meter)?;
        }
        Ok(())
    }

    /// Joins the long ranges that overlap, and puts those of each step in order.
    #[inline]
    pub(super) fn join(&mut self, meter: &mut Meter) -> Result<()> {
        if self.long.len() > Self::RECENT {
            meter.spend(20 * self.long.len() as u64)?;
            let key =
                |range: &StridedRange| (range.step, modulo(range.start, range.step), range.start);
            self.long.sort_unstable_by_key(key);
            self.long.dedup_by(|later, earlier| earlier.absorb(*later));
        }
        Ok(())
    }

    /// The steps that one look at a word takes.
    #[inline]
    pub(super) fn cost(&self) -> u64 {
        3 * self.long.len() as u64
    }

    /// The word at `base`, a multiple of 64.
    #[inline]
    pub(super) fn word(&self, base: i64) -> u64 {
        self.long.iter().fold(self.short.word(base), |word, range| word | bits_of(*range, base))
    }

    /// The same, from the endless ranges alone.
    pub(super) fn endless_word(&self, base: i64) -> u64 {
        let endless = self.long.iter().filter(|range| range.end == ENDLESS);
        endless.fold(0, |word, range| word | bits_of(*range, base))
    }

    /// A place from `from` on, before which the set has every one.
    #[inline]
    pub(super) fn skip(&self, from: i64) -> i64 {
        self.long.iter().fold(from, |from, range| {
            if range.step == 1 && range.start <= from { from.max(range.end) } else { from }
        })
    }
}
