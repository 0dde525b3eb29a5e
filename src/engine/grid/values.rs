//! Grundy values, one at a time: the cells of value `g` are the P-positions of the board that is
//! left when the cells of lower values are taken away.

use super::cells::Cells;
use super::solver::Grid;
use crate::engine::bits;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::nimber::Nimber;
use crate::position::{Board, Position};
use crate::rules::region::Region;
use crate::table::GrundyTable;

const OFF_BOARD: u32 = u32::MAX;

/// The Grundy values on `board`, for a `region` that has no holes.
pub(crate) fn table(
    moves: &Cells,
    board: Board,
    region: &Region,
    meter: &mut Meter,
) -> Result<GrundyTable> {
    let mut values = Buffer::filled(OFF_BOARD, board.cells(), meter)?;
    let place = |cell: Position| (cell.x * board.height + cell.y) as usize;
    each_value(moves, board, &[], region, meter, |value, cells| {
        cells.iter().for_each(|cell| values[place(cell)] = value);
        true
    })?;
    GrundyTable::from_fn(board, meter, |cell, _, _| {
        let value = values[place(cell)];
        Ok((value != OFF_BOARD).then(|| Nimber(value.into())))
    })
}

/// Visits the cells of each value in turn, for as long as `visit` asks for more. For `sides` see
/// [`super::solve`].
pub(crate) fn each_value(
    moves: &Cells,
    board: Board,
    sides: &[u64],
    region: &Region,
    meter: &mut Meter,
    mut visit: impl FnMut(u32, &Cells) -> bool,
) -> Result<()> {
    let words = board.height.div_ceil(64);
    let mut valued = Buffer::filled(0, u128::from(board.width) * u128::from(words), meter)?;
    let mut solver = Grid::new(moves, board, sides, meter)?;
    for value in 0..OFF_BOARD {
        let cells = solver.solve(region, false, &valued, meter)?;
        if cells.iter().next().is_none() || !visit(value, &cells) {
            return Ok(());
        }
        for cell in cells.iter() {
            meter.spend(5)?;
            bits::set(&mut valued, 64 * words * cell.x + cell.y);
        }
    }
    Err(Error::TooLarge { what: "a Grundy value", limit: (OFF_BOARD - 1).into() })
}
