//! What a kernel keeps of the options that it has read for one cell.
//!
//! A tally sees *codes*, as a table stores them: a value plus one, or zero for an excluded cell.

use std::cell::Cell;

use crate::engine::measure::{preference, remoteness_by};

/// All of it is passed by value, so that it can stay in registers.
pub(super) trait Tally: Copy {
    /// What changes from option to option.
    type Seen: Copy;

    /// Forgets the last cell.
    fn begin(&mut self) -> Self::Seen;

    fn see(self, seen: Self::Seen, code: u32) -> Self::Seen;

    /// The value of a cell that has at most so many `options`, unless one of them is excluded.
    fn end(self, seen: Self::Seen, options: u64) -> Option<u32>;
}

/// The mex of values below [`Self::CEILING`], in one register.
#[derive(Clone, Copy)]
pub(super) struct WordMex;

impl WordMex {
    pub(super) const CEILING: u32 = 63;
}

impl Tally for WordMex {
    type Seen = u64;

    #[inline]
    fn begin(&mut self) -> u64 {
        0
    }

    #[inline]
    fn see(self, seen: u64, code: u32) -> u64 {
        seen | 1 << (code % 64)
    }

    #[inline]
    fn end(self, seen: u64, _: u64) -> Option<u32> {
        (seen & 1 == 0).then(|| (seen >> 1).trailing_ones())
    }
}

/// The mex of any values. The byte of each code that is seen gets the cell's stamp, so the bytes
/// need clearing only when the stamps run out.
#[derive(Clone, Copy)]
pub(super) struct StampedMex<'a> {
    /// More of them than any code.
    stamps: &'a [Cell<u8>],
    stamp: u8,
}

impl<'a> StampedMex<'a> {
    #[inline]
    pub(super) fn new(stamps: &'a mut [u8]) -> Self {
        Self { stamps: Cell::from_mut(stamps).as_slice_of_cells(), stamp: u8::MAX }
    }
}

impl Tally for StampedMex<'_> {
    type Seen = ();

    #[inline]
    fn begin(&mut self) {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.stamps.iter().for_each(|stamp| stamp.set(0));
            1
        });
    }

    #[inline]
    fn see(self, (): (), code: u32) {
        self.stamps[code as usize].set(self.stamp);
    }

    #[inline(always)]
    fn end(self, (): (), options: u64) -> Option<u32> {
        let is_seen = |stamp: &&Cell<u8>| stamp.get() == self.stamp;
        if self.stamps[0].get() == self.stamp {
            return None;
        }
        // A wide load would wait for the bytes that were just stored.
        let wide = if options < 32 {
            0
        } else {
            let is_full = |chunk: &&[Cell<u8>; 16]| {
                chunk.iter().fold(true, |all, stamp| all & is_seen(&stamp))
            };
            16 * self.stamps[1..].as_chunks().0.iter().take_while(is_full).count()
        };
        Some((wide + self.stamps[1 + wide..].iter().take_while(is_seen).count()) as u32)
    }
}

/// Remoteness, from the option that the mover likes best.
#[derive(Clone, Copy)]
pub(super) struct BestOption {
    pub(super) misere: bool,
}

impl Tally for BestOption {
    /// The best rank, and the least code.
    type Seen = (u32, u32);

    #[inline]
    fn begin(&mut self) -> Self::Seen {
        (u32::MAX, u32::MAX)
    }

    #[inline]
    fn see(self, (rank, least_code): Self::Seen, code: u32) -> Self::Seen {
        (rank.min(preference(code.wrapping_sub(1), self.misere)), least_code.min(code))
    }

    #[inline]
    fn end(self, (rank, least_code): Self::Seen, _: u64) -> Option<u32> {
        (least_code > 0).then(|| if least_code == u32::MAX { 0 } else { remoteness_by(rank) })
    }
}
