//! The P-positions of the latest columns.

use crate::error::Result;
use crate::limits::Meter;

pub(super) struct History {
    /// How many columns must be kept.
    depth: u64,
    /// The `i`th column that is kept is `rows[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
    rows: Vec<u64>,
}

impl History {
    pub(super) fn new(depth: u64) -> Self {
        Self { depth, bounds: vec![0], rows: Vec::new() }
    }

    /// The rows of the column `age` before the one being settled, for `age` in `1..=depth`.
    #[inline]
    pub(super) fn back(&self, age: u64) -> &[u64] {
        match (self.bounds.len() as u64 - 1).checked_sub(age) {
            Some(index) => &self.rows[self.bounds[index as usize]..self.bounds[index as usize + 1]],
            None => &[],
        }
    }

    pub(super) fn push(&mut self, column: &[u64], meter: &mut Meter) -> Result<()> {
        let kept = self.bounds.len() - 1;
        if kept as u64 / 2 >= self.depth {
            let dropped = kept - self.depth as usize;
            let start = self.bounds[dropped];
            self.rows.drain(..start);
            self.bounds.drain(..dropped);
            self.bounds.iter_mut().for_each(|bound| *bound -= start);
        }
        let needed = self.rows.len() + column.len();
        if needed > self.rows.capacity() {
            let capacity = needed.max(2 * self.rows.len());
            meter.reserve(&mut self.rows, capacity as u128)?;
        }
        self.rows.extend_from_slice(column);
        meter.push(&mut self.bounds, needed)
    }
}
