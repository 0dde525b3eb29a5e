//! Proofs that a long run of rows holds no P-position, kept from column to column.
//!
//! Between two beams no single line is full, but the lines of all directions together are. A *gap*
//! holds, for each direction, a stretch of consecutive lines and a periodic *floor* under their
//! weights. Weights never fall, so a floor that was checked once is true for ever. Where a column
//! crosses all the stretches, every cell weighs at least the least sum of the floors over one
//! period. As the beams move, the stretches grow, and each new line is checked against its floor.
//!
//! Any gap is a proof, so a poor choice of one costs time and never an answer.

use std::ops::Range;

use super::lines::{Direction, LineClass};
use super::window::{Weight, WeightWindow, pack, unpack};
use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// The longest period that is tried.
const LONGEST_PERIOD: usize = 64;
/// The fewest whole periods in a gap, and the number on which a period is tried first.
const SAMPLE_PERIODS: usize = 8;

/// Consecutive lines of one class, and a floor under their weights.
struct Stretch<const B: usize> {
    class: u64,
    lines: Range<i64>,
    /// By line number modulo the period, and repeated so that a whole period, or a window, can be
    /// read from any of them.
    floors: Buffer<Weight<B>>,
}

pub(super) struct HeavyGap<const B: usize> {
    period: usize,
    /// One for each direction. It counts in the columns of its own class.
    stretches: Buffer<Stretch<B>>,
    /// In the current column, the lines weigh at least `weight` on each of `rows`.
    pub(super) rows: Range<u64>,
    pub(super) weight: u64,
    /// Whether it was jumped of late.
    pub(super) is_used: bool,
}

impl<const B: usize> HeavyGap<B> {
    const LANES: usize = WeightWindow::<B>::LANES;

    /// A gap that weighs at least `budget`, for some of `rows`, which the current column has read.
    #[cold]
    pub(super) fn find(
        all: &[Direction<B>],
        rows: Range<usize>,
        budget: u64,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        // A beam's ragged edge would lower the floors, and so would a change from one pattern to the
        // next. So the ends are left out, and then ever more of the rest.
        let (start, mut length) = (rows.start + rows.len() / 4, rows.len() / 2);
        while length >= SAMPLE_PERIODS {
            for period in 1..=LONGEST_PERIOD.min(length / SAMPLE_PERIODS) {
                let mut under = |length| Self::under(all, start..start + length, period, meter);
                if under(SAMPLE_PERIODS * period)?.weight >= budget
                    && let gap = under(length)?
                    && gap.weight >= budget
                {
                    return Ok(Some(gap));
                }
            }
            length /= 8;
        }
        Ok(None)
    }

    /// The highest floors of this `period` under the lines that now pass through `rows`.
    fn under(
        all: &[Direction<B>],
        rows: Range<usize>,
        period: usize,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut stretches = Buffer::new();
        for Direction { class, .. } in all {
            meter.spend((64 + rows.len() + 8 * period) as u64)?;
            let lines = rows.start as i64 - class.shift..rows.end as i64 - class.shift;
            let mut floors = Buffer::filled([0; B], (2 * period + Self::LANES) as u128, meter)?;
            for (row, line) in rows.clone().zip(lines.clone()).take(period) {
                let alike = class.column()[row..rows.end].iter().step_by(period);
                let floor = pack(alike.map(|&weight| unpack(weight)).fold(u64::MAX, u64::min));
                floors[residue(line, period)..].iter_mut().step_by(period).for_each(|f| *f = floor);
            }
            stretches.push(Stretch { class: class.number, lines, floors }, meter)?;
        }
        let mut gap = Self { period, stretches, rows: 0..0, weight: 0, is_used: true };
        gap.turn_to(all);
        Ok(gap)
    }

    /// Works out what it proves in the current column.
    #[inline]
    pub(super) fn turn_to(&mut self, all: &[Direction<B>]) {
        let (mut start, mut end, mut least) = (0, i64::MAX, u64::MAX);
        for row in (0..self.period).step_by(Self::LANES) {
            let mut sums = WeightWindow::default();
            for (stretch, Direction { class, .. }) in self.stretches.iter().zip(all) {
                if stretch.class == class.number {
                    start = start.max(stretch.lines.start + class.shift);
                    end = end.min(stretch.lines.end + class.shift);
                    let first = residue(-class.shift, self.period) + row;
                    sums = sums + WeightWindow::read(&stretch.floors, first).unwrap_or_default();
                }
            }
            let lanes = 0..Self::LANES.min(self.period);
            least = lanes.map(|lane| sums.weight(lane)).fold(least, u64::min);
        }
        (self.rows, self.weight) = (start as u64..end.max(0) as u64, least);
    }

    /// Grows the stretch of one `direction` both ways, as far as its floor holds in `class`. Tells how
    /// many windows that read.
    pub(super) fn grow(&mut self, direction: usize, class: &LineClass<B>) -> u64 {
        let Stretch { class: own, lines, floors } = &mut self.stretches[direction];
        let (lanes, mut windows) = (Self::LANES as i64, 0);
        let mut too_light = |line: i64| {
            windows += 1;
            let row = (line + class.shift).try_into().ok().filter(|_| *own == class.number)?;
            let weights = WeightWindow::read(class.column(), row)?;
            Some(weights.below(WeightWindow::read(floors, residue(line, self.period))?))
        };
        while let Some(light) = too_light(lines.end) {
            if let Some(lane) = light.lowest() {
                lines.end += lane as i64;
                break;
            }
            lines.end += lanes;
        }
        while let Some(light) = too_light(lines.start - lanes) {
            if let Some(lane) = light.highest() {
                lines.start -= lanes - 1 - lane as i64;
                break;
            }
            lines.start -= lanes;
        }
        windows
    }
}

#[inline]
fn residue(line: i64, period: usize) -> usize {
    if period == 1 { 0 } else { line.rem_euclid(period as i64) as usize }
}
