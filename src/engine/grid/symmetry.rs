//! Whether a set of cells is its own mirror, a tile of 64 × 64 cells at a time where it is dense.

use std::collections::BTreeSet;

use super::cells::Cells;
use crate::position::Position;

/// A word with no more cells than this is cheaper to check cell by cell.
const SPARSE: u32 = 4;

impl Cells {
    pub(crate) fn is_symmetric(&self) -> bool {
        let mut checked = BTreeSet::new();
        self.filled_columns(u64::MAX).all(|x| {
            self.column(x).words.iter().all(|word| {
                if word.bits.count_ones() <= SPARSE {
                    return word.rows().all(|y| self.contains(Position::new(y, x)));
                }
                !checked.insert((x / 64, word.index))
                    || transposed(self.tile(x / 64, word.index)) == self.tile(word.index, x / 64)
            })
        })
    }

    /// Word `row` of each of the columns `64·column..64·(column + 1)`.
    fn tile(&self, column: u64, row: u64) -> [u64; 64] {
        std::array::from_fn(|offset| self.word(64 * column + offset as u64, row))
    }
}

/// Swaps the two off-diagonal quarters of the tile, then those of each quarter, and so on.
fn transposed(mut tile: [u64; 64]) -> [u64; 64] {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_bits = u64::MAX / ((1 << half) + 1);
        for first in (0..64).filter(|index| index & half == 0) {
            let differing = (tile[first] >> half ^ tile[first + half]) & low_bits;
            tile[first] ^= differing << half;
            tile[first + half] ^= differing;
        }
    }
    tile
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::position::Board;

    #[test]
    fn one_stray_cell_breaks_the_symmetry() {
        for (modulus, stray) in [2, 3, 97].into_iter().flat_map(|m| (0..40).map(move |n| (m, n))) {
            let stray = Position::new(stray * 37 % 150, stray * stray % 150);
            let is_cell = |at: Position| {
                (at.x * at.y / 3 + at.x + at.y).is_multiple_of(modulus) != (at == stray)
            };
            let cells = Cells::from_fn(Board::square(150), 1, &mut Limits::new().meter(), is_cell);
            assert_eq!(cells.unwrap().is_symmetric(), stray.x == stray.y, "{modulus}, {stray}");
        }
    }
}
