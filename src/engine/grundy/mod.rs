//! Grundy values.

use super::source::{Extent, Source};
use crate::arith::heap::IntoHeap;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::moves::MoveSet;
use crate::nimber::Nimber;
use crate::position::{Board, Position};
use crate::region::Region;

/// The Grundy values on a board.
#[derive(Clone, Debug)]
pub struct GrundyTable;

impl GrundyTable {
    /// The value at `position`, or `None` off the board or outside the game's region.
    pub fn get(&self, _position: Position) -> Option<Nimber> {
        None
    }

    /// Fills a table by `x` and then `y`. `value` sees the cells that are already filled, and
    /// gives `None` outside the game's region.
    pub(crate) fn from_fn(
        _board: Board,
        _meter: &mut Meter,
        _value: impl FnMut(Position, &Self, &mut Meter) -> Result<Option<Nimber>>,
    ) -> Result<Self> {
        Err(Error::out_of_reach("Grundy tables are not built"))
    }
}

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

pub(crate) fn table(
    _moves: &MoveSet,
    _region: &Region,
    _board: Board,
    _meter: &mut Meter,
) -> Result<GrundyTable> {
    Err(Error::out_of_reach("Grundy tables are not built"))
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
