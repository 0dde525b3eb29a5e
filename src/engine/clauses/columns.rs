//! Gathers cells that are found by totals into whole columns.

use std::collections::VecDeque;

use super::ClauseGame;
use super::order::LineOrder;
use super::polygon::{AttackPolygon, polygons};
use super::record::{AttackRecord, Purpose, record};
use super::solver::ClauseSolver;
use crate::engine::source::Extent;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Lease, Meter};
use crate::position::{Board, Position};
use crate::rules::clauses::facts::ColumnEnds;
use crate::rules::region::Region;

/// The bytes counted for each column that waits, in a queue that doubles as it grows.
const COLUMN_BYTES: u128 = 2 * size_of::<Buffer<u64>>() as u128;

/// The cells found in the columns that have not been handed over.
pub(super) struct WaitingColumns {
    region: Region,
    board: Board,
    /// Whether a cell's mirror is listed too.
    unfolds: bool,
    /// The next total to settle.
    total: u64,
    columns: VecDeque<Buffer<u64>>,
    columns_bytes: Lease,
    tops: Option<ColumnTops>,
}

/// The attacks on the tops of the columns, which show when a column has had its last cell.
struct ColumnTops {
    record: Box<dyn AttackRecord>,
    terminals: Vec<AttackPolygon>,
    reach: u64,
    /// Where columns are not known to be finite: the slope past which the wait for one ends.
    patience: Option<(u64, u64)>,
}

impl ColumnTops {
    fn new(game: ClauseGame, order: LineOrder, board: Board, meter: &mut Meter) -> Result<Self> {
        let has_top = game.region.cone.is_some_and(|cone| cone.upper.x > 0);
        let is_bounded = has_top || board.height < 1 << 40;
        let record = record(game, order, Purpose::Tops, meter)?;
        let patience = (!is_bounded && game.rules.column_ends() != ColumnEnds::Proved).then(|| {
            let (moves, terminals) = (game.rules.union(), &game.rules.terminals);
            let conditions = || moves.iter().chain(terminals).flatten();
            let slope = conditions().map(|c| c.form.largest_coefficient()).fold(1, u64::max);
            let numbers = conditions().map(|c| c.form.constant.abs().max(c.modulus().unwrap_or(0)));
            (16 * slope, numbers.fold(64, i64::max) as u64)
        });
        let terminals = polygons(game.lost_sets(), LineOrder::COLUMNS, &[], meter)?;
        Ok(Self { reach: record.reach() as u64, record, terminals, patience })
    }

    /// Whether column `x`, to which the record is turned, has no cell from row `y` on.
    fn is_closed(&mut self, x: u64, y: u64, meter: &mut Meter) -> Result<bool> {
        let is_hopeless = |(slope, lead): (u64, u64)| y / slope > x + lead;
        if x.max(y) >= self.reach || self.patience.is_some_and(is_hopeless) {
            return Err(Error::out_of_reach(format!(
                "column {x} may be endless: the cells up to row {y} do not attack all above them; \
                 ask for those on a board"
            )));
        }
        let mut terminal =
            self.terminals.iter().filter_map(|set| set.on(Position::ORIGIN, x as i64));
        Ok(terminal.all(|range| range.end <= y as i64)
            && self.record.is_closed_from(y as i64, meter)?)
    }
}

impl WaitingColumns {
    pub(super) fn new(
        game: ClauseGame,
        order: LineOrder,
        extent: Extent,
        meter: &mut Meter,
    ) -> Result<Self> {
        let board = extent.board();
        let is_tall = extent == Extent::Pairs || board.height / 2 > board.width;
        let tops = is_tall.then(|| ColumnTops::new(game, order, board, meter)).transpose()?;
        let (region, unfolds) = (game.region.clone(), order.folded && extent != Extent::Pairs);
        let (columns, columns_bytes) = Default::default();
        Ok(Self { region, board, unfolds, total: 0, columns, columns_bytes, tops })
    }

    /// The rows of column `x` that have the Grundy value `value`. Successive calls have `x = 0, 1, 2, …`.
    pub(super) fn column(
        &mut self,
        solver: &mut ClauseSolver,
        x: u64,
        value: u64,
        meter: &mut Meter,
    ) -> Result<Buffer<u64>> {
        let height = self.board.height.min(self.region.rows(x).end);
        if let Some(tops) = &mut self.tops {
            tops.record.turn_to(x as i64, 0, meter)?;
        }
        loop {
            let y = self.total.saturating_sub(x);
            if y >= height
                || self.tops.as_mut().map_or(Ok(false), |tops| tops.is_closed(x, y, meter))?
            {
                break;
            }
            solver.line(self.total, u64::MAX, value, meter, &mut |cell, own, meter| {
                if own < value {
                    return Ok(());
                }
                if let Some(tops) = &mut self.tops {
                    tops.record.add(cell, meter)?;
                }
                let mirror = (self.unfolds && cell.x != cell.y).then(|| cell.mirrored());
                let cells = std::iter::once(cell).chain(mirror);
                for at in cells.filter(|&at| self.board.contains(at)) {
                    let index = (at.x - x) as usize;
                    if index >= self.columns.len() {
                        self.columns_bytes.resize((index as u128 + 1) * COLUMN_BYTES, meter)?;
                        self.columns.resize_with(index + 1, Buffer::new);
                    }
                    self.columns[index].push(at.y, meter)?;
                }
                Ok(())
            })?;
            self.total += 1;
        }
        Ok(self.columns.pop_front().unwrap_or_default())
    }
}
