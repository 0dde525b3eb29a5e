//! The P-positions of the latest columns.

use crate::error::Result;
use crate::limits::Meter;

/// The most columns that count as recent, and the most P-positions in all but the last of them.
const RECENT_COLUMNS: usize = 64;
const RECENT_ROWS: usize = 1 << 16;

pub(super) struct History {
    /// How many columns the moves reach back: at least one.
    depth: u64,
    /// The `i`th column that is kept is `rows[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
    rows: Vec<u64>,
}

impl History {
    pub(super) fn new(depth: u64) -> Self {
        Self { depth, bounds: vec![0], rows: Vec::new() }
    }

    /// The rows of the column `age` before the one being settled. The age is within the depth, or
    /// recent.
    #[inline]
    pub(super) fn back(&self, age: u64) -> &[u64] {
        match (self.columns() as u64).checked_sub(age) {
            Some(index) => &self.rows[self.bounds[index as usize]..self.bounds[index as usize + 1]],
            None => &[],
        }
    }

    /// How many columns are recent enough to show where the beams are.
    pub(super) fn recent(&self) -> u64 {
        let starts = self.bounds.iter().rev().skip(1).take(RECENT_COLUMNS);
        let few = starts.take_while(|&start| self.rows.len() - start <= RECENT_ROWS).count();
        few.max(1).min(self.columns()) as u64
    }

    /// The rows of all the recent columns.
    pub(super) fn recent_rows(&self) -> &[u64] {
        &self.rows[self.bounds[self.columns() - self.recent() as usize]..]
    }

    #[inline]
    pub(super) fn push(&mut self, column: &[u64], meter: &mut Meter) -> Result<()> {
        if self.rows.len() + column.len() > self.rows.capacity()
            || self.bounds.len() == self.bounds.capacity()
        {
            self.make_room(column.len(), meter)?;
        }
        self.rows.extend_from_slice(column);
        self.bounds.push(self.rows.len());
        Ok(())
    }

    fn columns(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Forgets the columns that are not needed, and leaves as much room as is in use.
    #[cold]
    fn make_room(&mut self, rows: usize, meter: &mut Meter) -> Result<()> {
        let dropped = (self.columns() as u64).saturating_sub(self.recent().max(self.depth - 1));
        let start = self.bounds[dropped as usize];
        self.rows.drain(..start);
        self.bounds.drain(..dropped as usize);
        self.bounds.iter_mut().for_each(|bound| *bound -= start);
        let (rows, bounds) = (2 * self.rows.len() + rows, 2 * self.bounds.len());
        meter.reserve(&mut self.rows, rows as u128)?;
        meter.reserve(&mut self.bounds, bounds as u128)
    }
}
