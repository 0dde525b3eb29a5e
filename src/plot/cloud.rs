//! Any number of points in bounded memory, without knowing their extent in advance.
//!
//! The first points are kept as they are. Later ones are added up in a grid whose bins have a power
//! of two as their side. The grid wraps around, so it never has to be shifted: when the points
//! span more bins than it has, the side doubles and the bins merge in pairs.

use std::ops::Range;

use crate::error::Result;
use crate::limits::{Buffer, Limits};

/// The most points that are kept one by one.
const MOST_KEPT: usize = 1 << 16;

/// The bins along each side of the grid. The points span about half of them, or more.
const BINS: i64 = 2048;

/// A point or the start of a bin, and the weight there.
type Clump = ([f64; 2], f32);

#[derive(Clone)]
pub(super) struct Cloud {
    pub(super) count: u64,
    low: [f64; 2],
    high: [f64; 2],
    kept: Vec<Clump>,
    /// The weight in each bin. It is empty while the points are kept.
    grid: Vec<f32>,
    /// Bins to a unit, along each axis.
    scale: [f64; 2],
}

impl Cloud {
    pub(super) fn new() -> Self {
        let (low, high, scale) = ([f64::MAX; 2], [f64::MIN; 2], [2f64.powi(40); 2]);
        Self { count: 0, low, high, kept: Vec::new(), grid: Vec::new(), scale }
    }

    /// Takes a point whose coordinates are finite.
    #[inline]
    pub(super) fn add(&mut self, point: [f64; 2], weight: f32) -> Result<()> {
        let low = [0, 1].map(|axis| self.low[axis].min(point[axis]));
        let high = [0, 1].map(|axis| self.high[axis].max(point[axis]));
        let fits = |axis: usize| spans(self.scale[axis], low[axis], high[axis]);
        let has_room =
            if self.grid.is_empty() { self.kept.len() < MOST_KEPT } else { fits(0) && fits(1) };
        if !has_room {
            self.regrid(low, high)?;
        }
        (self.count, self.low, self.high) = (self.count + 1, low, high);
        match self.grid.get_mut(slot(bin(point, self.scale))) {
            Some(total) => *total += weight,
            None => self.kept.push((point, weight)),
        }
        Ok(())
    }

    /// Moves the points to the finest grid that spans these corners. It is never finer than the
    /// last, so each old bin lies in one new bin.
    #[cold]
    fn regrid(&mut self, low: [f64; 2], high: [f64; 2]) -> Result<()> {
        let mut scale = self.scale;
        while let Some(axis) = (0..2).find(|&axis| !spans(scale[axis], low[axis], high[axis])) {
            scale[axis] /= 2.0;
        }
        let mut grid = Buffer::filled(0.0, (BINS * BINS) as u128, &mut Limits::new().meter())?;
        self.clumps().for_each(|(start, weight)| grid[slot(bin(start, scale))] += weight);
        (self.kept, self.grid, self.scale) = (Vec::new(), grid.into_vec(), scale);
        Ok(())
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.grid[..]) + size_of_val(&self.kept[..])) as u64
    }

    /// From the least coordinate to the greatest along `axis`, which is 0 or 1.
    pub(super) fn extent(&self, axis: usize) -> Range<f64> {
        if self.count == 0 { 0.0..1.0 } else { self.low[axis]..self.high[axis] }
    }

    /// The length of a clump along `axis`. A kept point has none.
    pub(super) fn side(&self, axis: usize) -> f64 {
        if self.grid.is_empty() { 0.0 } else { self.scale[axis].recip() }
    }

    /// The kept points, or else the bins that have a weight.
    pub(super) fn clumps(&self) -> Box<dyn Iterator<Item = Clump> + '_> {
        if self.grid.is_empty() {
            return Box::new(self.kept.iter().copied());
        }
        let (first, last) = (bin(self.low, self.scale), bin(self.high, self.scale));
        let bins =
            (first[0]..=last[0]).flat_map(move |x| (first[1]..=last[1]).map(move |y| [x, y]));
        let start = |bin: [i64; 2]| [0, 1].map(|axis| bin[axis] as f64 / self.scale[axis]);
        let bins = bins.filter(|&bin| self.grid[slot(bin)] > 0.0);
        Box::new(bins.map(move |bin| (start(bin), self.grid[slot(bin)])))
    }
}

/// Whether no two of the bins from `low` to `high` share a slot, and a float numbers each.
#[inline]
fn spans(scale: f64, low: f64, high: f64) -> bool {
    (high - low) * scale <= (BINS - 1) as f64 && high.max(-low) * scale < 1e15
}

#[inline]
fn bin(point: [f64; 2], scale: [f64; 2]) -> [i64; 2] {
    [0, 1].map(|axis| (point[axis] * scale[axis]).floor() as i64)
}

#[inline]
fn slot([column, row]: [i64; 2]) -> usize {
    (column.rem_euclid(BINS) * BINS + row.rem_euclid(BINS)) as usize
}
