//! Grundy values: a table, the cells of one value, and the periods of rows.

mod cells;
mod frame;
mod layer;
mod passes;
mod period;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::layer::layer;
pub use self::period::RowPeriod;
pub(crate) use self::period::row_periods;
pub use self::table::GrundyTable;

use self::cells::Cells;
use self::frame::Frame;
use self::table::Layout;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::moves::MoveSet;
use crate::position::Board;
use crate::region::Region;

/// The Grundy value of every position of `region` on `board`.
pub(crate) fn table(
    moves: &MoveSet,
    region: &Region,
    board: Board,
    meter: &mut Meter,
) -> Result<GrundyTable> {
    if board.cells() == 0 {
        return Ok(GrundyTable::new(board, Layout::Columns, Cells::U8(Vec::new())));
    }
    // At the least, half the cells are stored in a byte each.
    meter.afford_memory(board.cells() / 2)?;
    if isize::try_from(board.cells()).is_err() {
        let what = "the number of cells in a table";
        return Err(Error::TooLarge { what, limit: isize::MAX as u64 });
    }
    let frame = Frame::new(moves, region, board, meter)?;
    let (layout, cells) = match passes::fill(&frame, meter)? {
        Some(filled) => filled,
        None => (frame.layout(), sweep::fill(&frame, meter)?),
    };
    frame.free(meter);
    Ok(GrundyTable::new(board, layout, cells))
}
