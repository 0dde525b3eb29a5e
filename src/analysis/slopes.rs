//! A histogram of slopes that forgets all but the last two doublings of `x`.
//!
//! Both scales are logarithmic, and both come free from the leading bits of a float. `x` is cut
//! into *eras*, eight to a doubling, so the last sixteen hold two windows wherever the list ends.

use hashbrown::HashMap;

use crate::position::Position;

const ERA_BITS: u32 = 3;
const ERAS_PER_WINDOW: u64 = 1 << ERA_BITS;

/// A bin's width is at most 2⁻¹⁰ of its slope: less than any empty sector.
const BIN_BITS: u32 = 10;

/// The bits after a float's binary point.
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// Some pairs, with their least and greatest slope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bin {
    pub(super) count: u64,
    pub(super) lowest: f64,
    pub(super) highest: f64,
    pub(super) sum_x: f64,
    pub(super) sum_y: f64,
}

impl Bin {
    #[inline]
    pub(super) fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.lowest = self.lowest.min(other.lowest);
        self.highest = self.highest.max(other.highest);
        self.sum_x += other.sum_x;
        self.sum_y += other.sum_y;
    }
}

#[derive(Default)]
pub(super) struct Slopes {
    /// By the leading bits of the slope, and then by era.
    bins: HashMap<(u64, u64), Bin>,
    /// The era of the last pair.
    era: u64,
}

impl Slopes {
    /// Counts a pair whose `x` is positive, and no less than the last.
    #[inline]
    pub(super) fn add(&mut self, pair: Position) {
        let (x, y) = (pair.x as f64, pair.y as f64);
        let (slope, era) = (y / x, x.to_bits() >> (FRACTION_BITS - ERA_BITS));
        if std::mem::replace(&mut self.era, era) != era {
            self.bins.retain(|&(_, old), _| old + 2 * ERAS_PER_WINDOW > era);
        }
        let single = Bin { count: 1, lowest: slope, highest: slope, sum_x: x, sum_y: y };
        let bin = self.bins.entry((slope.to_bits() >> (FRACTION_BITS - BIN_BITS), era));
        bin.and_modify(|bin| bin.absorb(&single)).or_insert(single);
    }

    /// The first `x` of the doubling that starts `age` doublings before the end, and the bins of its
    /// eras by rising slope.
    pub(super) fn window(&self, age: u64) -> (u64, Vec<Bin>) {
        let first = (self.era + 1).saturating_sub(age * ERAS_PER_WINDOW);
        let eras = first..first + ERAS_PER_WINDOW;
        let mut bins = Vec::from_iter(self.bins.iter().filter(|(key, _)| eras.contains(&key.1)));
        bins.sort_unstable_by_key(|(key, _)| *key);
        let start = f64::from_bits(first << (FRACTION_BITS - ERA_BITS)).ceil() as u64;
        (start, bins.into_iter().map(|(_, bin)| *bin).collect())
    }
}
