//! Grundy values.

mod cells;
mod frame;
mod passes;
mod sweep;
mod table;

pub use self::table::GrundyTable;

use self::cells::Cells;
use self::frame::Frame;
use self::table::Layout;
use super::source::{Extent, Source};
use crate::arith::heap::IntoHeap;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::moves::MoveSet;
use crate::nimber::Nimber;
use crate::position::Board;
use crate::region::Region;

/// The additive period of one row of Grundy values.
#[derive(Clone, Debug)]
pub struct RowPeriod;

impl RowPeriod {
    /// The Grundy value of `(row, n)`.
    ///
    /// # Errors
    /// The value does not fit `u64`.
    pub fn value<N: IntoHeap>(&self, _n: N) -> Result<Nimber<N::Heap>> {
        Err(Error::out_of_reach("row periods are not built"))
    }
}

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

/// The periods of `G(r, n) − n` in `n`, for each `r` in `0..=row`.
pub(crate) fn row_periods(
    _moves: &MoveSet,
    _row: u64,
    _meter: &mut Meter,
) -> Result<Vec<RowPeriod>> {
    Err(Error::out_of_reach("row periods are not built"))
}

#[cfg(test)]
mod tests;
