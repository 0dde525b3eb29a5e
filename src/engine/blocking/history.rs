//! The P-positions of the latest columns.

use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// A ring of columns.
pub(super) struct History {
    columns: Buffer<Buffer<u64>>,
    /// The length of the full ring, a power of two, less one.
    mask: u64,
    /// The column that is being settled.
    x: u64,
}

impl History {
    /// For moves that take up to `depth` from `x`.
    pub(super) fn new(depth: u64) -> Self {
        Self { columns: Buffer::new(), mask: depth.next_power_of_two() - 1, x: 0 }
    }

    /// The rows of the column `age` before the one being settled. The age is from 1 to the depth.
    #[inline]
    pub(super) fn back(&self, age: u64) -> &[u64] {
        self.x.checked_sub(age).map_or(&[], |x| &self.columns[(x & self.mask) as usize])
    }

    #[inline]
    pub(super) fn push(&mut self, rows: &[u64], meter: &mut Meter) -> Result<()> {
        if self.x <= self.mask {
            self.columns.push(Buffer::new(), meter)?;
        }
        let column = &mut self.columns[(self.x & self.mask) as usize];
        self.x += 1;
        column.clear();
        column.extend(rows.iter().copied(), meter)
    }
}
