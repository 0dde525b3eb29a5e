//! The cells of one Grundy value, without the table.
//!
//! The cells of value `g` are the P-positions of the board without the cells of lower values. So a
//! stack of sieves settles each column in turn, and each skips what the ones below it took.

use super::frame::bound;
use crate::engine::sieve::Sweep;
use crate::engine::source::{ByColumn, Columns, Extent, Goal, Source};
use crate::error::Result;
use crate::limits::Meter;
use crate::moves::{MoveSet, Progression};
use crate::position::Board;
use crate::region::Region;

/// What a new sieve holds, at most, for each part of the move set.
const PART_BYTES: usize = 256;

/// The cells of Grundy value `value`.
pub(crate) fn layer(
    moves: &MoveSet,
    region: &Region,
    value: u64,
    extent: Extent,
    meter: &mut Meter,
) -> Result<Box<dyn Source>> {
    let mut stack =
        Stack { sieves: Vec::new(), region: region.clone(), taken: Vec::new(), needed_rows: 0 };
    let height = match extent {
        Extent::Board(board) if board.cells() == 0 || value > bound(moves, board) => {
            return Ok(ByColumn::boxed(stack, Extent::Board(Board::square(0))));
        }
        Extent::Board(board) => board.height,
        Extent::Pairs => u64::MAX,
    };
    if moves.covers(Progression::ROW) && region.is_whole() {
        stack.needed_rows = height;
    }
    let count = u128::from(value) + 1;
    let parts = moves.progressions().len() + moves.leaps().len() + 1;
    meter.claim(count.saturating_mul((parts * PART_BYTES) as u128))?;
    meter.reserve(&mut stack.sieves, count)?;
    for _ in 0..=value {
        stack.sieves.push(Sweep::new(moves, region, height, meter)?);
    }
    Ok(ByColumn::boxed(stack, extent))
}

struct Stack {
    /// One for each value from zero.
    sieves: Vec<Sweep>,
    region: Region,
    /// A bit for each cell of the current column that has a value, from the region's lowest row.
    taken: Vec<u64>,
    /// The height, if every sieve is sure to spend a row of its own on each column.
    needed_rows: u64,
}

impl Columns for Stack {
    fn column(&mut self, x: u64, rows: &mut Vec<u64>, meter: &mut Meter) -> Result<()> {
        let lowest = self.region.rows(x).start;
        let place = |y: u64| ((y - lowest) / 64, 1 << ((y - lowest) % 64));
        let (start, taken) = (rows.len(), &mut self.taken);
        // `rows[start..]` has the cells of every layer so far, and the last layer's from `last` on.
        let mut last = start;
        for sieve in &mut self.sieves {
            for (word, bit) in rows[last..].iter().copied().map(place) {
                if word >= taken.len() as u64 {
                    meter.reserve(taken, 2 * u128::from(word) + 1)?;
                    taken.resize(taken.capacity(), 0);
                }
                taken[word as usize] |= bit;
            }
            last = rows.len();
            sieve.column(x, rows, meter, |y| {
                let (word, bit) = place(y);
                word < taken.len() as u64 && taken[word as usize] & bit != 0
            })?;
        }
        rows.drain(start..last).for_each(|y| taken[place(y).0 as usize] = 0);
        Ok(())
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let (Goal::Columns(count) | Goal::Count(count)) = goal;
        let layers = self.sieves.len() as u128;
        meter.afford_memory(layers * u128::from(count.min(self.needed_rows)) / 8)
    }
}
