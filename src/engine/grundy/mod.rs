//! Grundy values.

mod cells;
mod frame;
mod passes;
mod period;
mod sweep;
mod table;

pub use self::period::RowPeriod;
pub(crate) use self::period::row_periods;
pub use self::table::GrundyTable;

use self::cells::Cells;
use self::frame::Frame;
use self::table::Layout;
use super::source::{Extent, Source};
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
    let frame = Frame::new(moves, region, board, meter)?;
    let (layout, cells) = match passes::fill(&frame, meter)? {
        Some(filled) => filled,
        None => (frame.layout(), sweep::fill(&frame, meter)?),
    };
    Ok(GrundyTable::new(board, layout, cells))
}

/// The cells of Grundy value `value`, without the table.
pub(crate) fn layer(
    _moves: &MoveSet,
    _region: &Region,
    _value: u64,
    _extent: Extent,
    _meter: &mut Meter,
) -> Result<Box<dyn Source>> {
    Err(Error::out_of_reach("layers are not built"))
}

#[cfg(test)]
mod tests;
