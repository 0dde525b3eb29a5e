//! The general counter: P-positions under any convention, from the cells that each one attacks.
//!
//! **Input.** An [`AttackRule`]. A position *attacks* the cells that have a move to it, and the rule
//! lists those of one column as ranges of rows.
//!
//! **Idea.** A cell is P when fewer than `k` P-positions attack it, where `k` is 1 without blocking.
//! So for each column, every earlier P-position adds its rows to the column's counts. The column is
//! then read from the bottom up, and each new P-position adds the rows that it attacks above itself.
//!
//! **Example.** Wythoff's moves with `k = 2`. Column 0 has the P-positions (0, 0) and (0, 1), and
//! each attacks column 1 along its row and its diagonal.
//!
//! ```text
//! row of column 1      0  1  2  3  4  5
//! (0, 0) attacks       1  1  .  .  .  .
//! (0, 1) attacks       .  1  1  .  .  .
//! (1, 0) is P, and     .  1  1  1  1  1
//! (1, 3) is P, and     .  .  .  .  1  1
//! count                1  3  2  1  2  2    and 2 for ever, so the column ends
//! ```
//!
//! **Cost.** Each column visits every earlier P-position that can still attack, so time is quadratic
//! in the columns. A long run of attacked rows is jumped, so a band's width costs nothing.

mod counts;
mod moves;
mod range;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use counts::{Attack, AttackCounts, AttackRule};
pub(crate) use moves::MoveAttacks;
pub(crate) use range::{ENDLESS, StridedRange, floor_div, modulo};

use super::source::{ByColumn, Columns, Extent, Source};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::{Buffer, Meter};
use crate::position::Position;
use crate::rules::convention::Convention;
use crate::rules::region::Region;

/// No row from this one on is counted.
const LAST_ROW: i64 = 1 << 62;

/// The P-positions of a game in which no move raises a heap.
pub(crate) fn source<R: AttackRule + Game<Position = Position> + 'static>(
    rule: R,
    region: &Region,
    convention: &Convention,
    extent: Extent,
) -> Box<dyn Source> {
    let columns = CountedColumns {
        rule,
        counts: AttackCounts::new(convention.threshold()),
        region: region.clone(),
        misere: convention.misere,
        height: extent.board().height,
        is_paused: false,
    };
    ByColumn::boxed(columns, extent)
}

/// The number of P-positions at which a column that has `found` so far should next pause, so that a
/// short read need not wait for the end of a crowded column.
pub(crate) fn next_pause(found: usize) -> usize {
    2 * found + if cfg!(test) { 3 } else { 256 }
}

/// Whether a cell has more `options` in `region` than its `p_options`. Only then can it be P in misère
/// play.
pub(crate) fn has_n_option(
    options: impl Iterator<Item = Position>,
    region: &Region,
    p_options: u64,
    meter: &mut Meter,
) -> Result<bool> {
    let mut count = 0;
    for option in options {
        meter.spend(40)?;
        count += u64::from(region.contains(option));
        if count > p_options {
            return Ok(true);
        }
    }
    Ok(false)
}

struct CountedColumns<R> {
    rule: R,
    counts: AttackCounts,
    region: Region,
    misere: bool,
    height: u64,
    is_paused: bool,
}

impl<R: AttackRule + Game<Position = Position>> Columns for CountedColumns<R> {
    fn column(&mut self, x: u64, rows: &mut Buffer<u64>, meter: &mut Meter) -> Result<()> {
        let Self { rule, counts, region, .. } = self;
        let (cells, pause) = (region.rows(x), next_pause(rows.len()));
        let row = |row: u64| row.try_into().unwrap_or(ENDLESS);
        let (mut from, end) = (row(cells.start).min(LAST_ROW), row(cells.end.min(self.height)));
        match rows.last() {
            Some(&last) => from = row(last) + 1,
            None if cells.start >= cells.end.min(self.height) => return Ok(()),
            None => counts.turn_to(x as i64),
        }
        self.is_paused = false;
        while !self.is_paused {
            let y = counts.next_open(rule, from..end.min(LAST_ROW), meter)?;
            if y >= end {
                break;
            }
            if y >= LAST_ROW {
                let what = "a heap whose options are counted";
                return Err(Error::TooLarge { what, limit: LAST_ROW as u64 });
            }
            let cell = Position::new(x, y as u64);
            meter.spend(if region.has_holes() { 100 } else { 10 })?;
            if (!region.has_holes() || region.contains(cell))
                && (!self.misere
                    || has_n_option(rule.options(&cell), region, counts.attackers(), meter)?)
            {
                rows.push(cell.y, meter)?;
                counts.add(rule, cell, meter)?;
            }
            (from, self.is_paused) = (y + 1, rows.len() == pause);
        }
        Ok(())
    }

    fn is_paused(&self) -> bool {
        self.is_paused
    }
}
