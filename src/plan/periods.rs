//! Answers from the proved periods of the first rows, where one heap is small.
//!
//! A game of leaps alone is first made smaller. Its heaps are counted in units that divide every
//! leap, since what is left over is never taken. And if no leap takes from both heaps, it is the sum
//! of the games on its two axes, each of which is one row.

use std::sync::{Arc, Mutex};

use num_integer::Integer;

use super::locked;
use crate::arith::Int;
use crate::arith::heap::Sealed;
use crate::engine::measure::Measure;
use crate::engine::source::{ByColumn, Columns, Extent, Source};
use crate::error::Result;
use crate::formula::row_periods::{self, RowPeriod};
use crate::limits::{Buffer, Meter};
use crate::position::{Point, Position};
use crate::rules::Rules;
use crate::rules::moves::{MoveSet, Progression};
use crate::solver::{Cost, Question, Solver, Wanted, declined, value_by_outcome};

/// Periods grow quickly with the row, and more so where rays cross the rows. Past these rows they are
/// not looked for to value one position.
const LAST_ROW: u64 = 4095;
pub(super) const LAST_CROSSED_ROW: u64 = 128;

/// The least that the search for a period takes, and what each cell of its first state adds.
const FIRST_STEPS: u64 = 1 << 17;
const CELL_STEPS: u64 = 16;

pub(super) struct Periods {
    rules: Rules,
    whole: Arc<Reduced>,
    /// The latest game that had only the leaps which fit a position.
    part: Mutex<Option<(MoveSet, Arc<Reduced>)>>,
    /// Periods are looked for up to this row in any case.
    asked_row: u64,
}

/// A game that has been made smaller.
struct Reduced {
    /// Zero for a heap that no move takes from.
    unit: Position,
    is_sum: bool,
    /// The game in those units, and its mirror image.
    sides: [Side; 2],
}

struct Side {
    moves: MoveSet,
    /// The latest rows, and their measure.
    kept: Mutex<Option<(Arc<[RowPeriod]>, Measure)>>,
}

/// A position as a cell of one of the sides.
struct Cell<'a> {
    side: &'a Side,
    is_mirrored: bool,
    row: u64,
    n: Int,
    measure: &'a Measure,
}

impl Periods {
    pub(super) fn for_rules(rules: &Rules, asked_row: u64) -> Option<Arc<dyn Solver>> {
        let is_protected = rules.convention.blocking.as_ref().is_some_and(|k| k.only.is_some());
        let moves = rules.move_set().filter(|_| rules.region.is_whole() && !is_protected)?;
        let whole = Reduced::new(moves.clone(), rules)?;
        Some(Arc::new(Self { rules: rules.clone(), whole, part: Mutex::default(), asked_row }))
    }

    /// The game that answers at `at`. A leap that does not fit is left out if it stands in the way.
    fn reduced(&self, at: &Point, measure: &Measure) -> Arc<Reduced> {
        let part = || {
            let corner = Position::new(at.x.clamped(), at.y.clamped());
            let moves = self.rules.move_set().filter(|moves| {
                is_finite(moves)
                    && moves.leaps().iter().any(|&leap| corner.minus(leap).is_none())
                    && self.whole.steps(at, measure, self.asked_row).is_none()
            })?;
            let mut fitting = moves.within(corner);
            let moves =
                fitting.try_fold(MoveSet::new(), |set, leap| set.leap(leap.x, leap.y)).ok()?;
            let mut kept = locked(&self.part);
            if kept.as_ref().is_none_or(|(known, _)| *known != moves) {
                *kept = Some((moves.clone(), Reduced::new(moves, &self.rules)?));
            }
            kept.as_ref().map(|(_, part)| Arc::clone(part))
        };
        part().unwrap_or_else(|| Arc::clone(&self.whole))
    }
}

fn is_finite(moves: &MoveSet) -> bool {
    moves.progressions().is_empty() && moves.band_width().is_none()
}

impl Reduced {
    fn new(mut moves: MoveSet, rules: &Rules) -> Option<Arc<Self>> {
        let (mut unit, mut is_sum) = (Position::new(1, 1), false);
        if is_finite(&moves) {
            let mut leaps = moves.leaps().iter();
            let (x, y) =
                leaps.clone().fold((0, 0), |(x, y), leap| (leap.x.gcd(&x), leap.y.gcd(&y)));
            unit = Position::new(x, y);
            is_sum =
                rules.convention.is_normal() && leaps.clone().all(|leap| leap.x.min(leap.y) == 0);
            moves = leaps
                .try_fold(MoveSet::new(), |set, leap| {
                    set.leap(leap.x / x.max(1), leap.y / y.max(1))
                })
                .ok()?;
        }
        let mirror = moves.transposed();
        let sides = [moves, mirror].map(|moves| Side { moves, kept: Mutex::default() });
        Some(Arc::new(Self { unit, is_sum, sides }))
    }

    /// The least that the value at `at` takes, if its rows have a period.
    fn steps(&self, at: &Point, measure: &Measure, asked_row: u64) -> Option<u64> {
        let mut cells = self.cells_of(at, measure, None);
        cells.try_fold(0, |most, cell| Some(cell.steps(asked_row)?.max(most)))
    }

    /// The cell that `at` plays like, or the two of which it is the sum. One cell is on the side that
    /// `is_mirrored` names, or else on that where its row is the smaller heap.
    fn cells_of<'a>(
        &'a self,
        at: &Point,
        measure: &'a Measure,
        is_mirrored: Option<bool>,
    ) -> impl Iterator<Item = Cell<'a>> {
        let units = |heap: &Int, unit: u64| match unit {
            0 => Int::ZERO,
            1 => heap.clone(),
            _ => heap.div_floor(&unit.into()),
        };
        let (x, y) = (units(&at.x, self.unit.x), units(&at.y, self.unit.y));
        let cell = |is_mirrored: bool, row: &Int, n: Int, measure| {
            let (side, row) = (&self.sides[usize::from(is_mirrored)], row.clamped());
            Some(Cell { side, is_mirrored, row, n, measure })
        };
        let cells = match measure {
            Measure::Outcome(_) | &Measure::GRUNDY if self.is_sum => {
                [(true, x), (false, y)].map(|(side, n)| cell(side, &Int::ZERO, n, &Measure::GRUNDY))
            }
            _ if is_mirrored.unwrap_or(x > y) => [cell(true, &y, x, measure), None],
            _ => [cell(false, &x, y, measure), None],
        };
        cells.into_iter().flatten()
    }

    fn value_on(
        &self,
        at: &Point,
        measure: &Measure,
        is_mirrored: Option<bool>,
        meter: &mut Meter,
    ) -> Result<Int> {
        let mut sum = Int::ZERO;
        for cell in self.cells_of(at, measure, is_mirrored) {
            let value = cell.rows(meter)?[cell.row as usize].at(&cell.n);
            sum = if self.is_sum { sum.xor(&value) } else { value };
        }
        if let Measure::Outcome(_) = measure {
            value_by_outcome(sum == Int::ZERO, measure)
        } else {
            Ok(sum)
        }
    }
}

impl Cell<'_> {
    fn kept(&self) -> Option<Arc<[RowPeriod]>> {
        let kept = locked(&self.side.kept);
        let (rows, measure) = kept.as_ref()?;
        let row = rows.get(usize::try_from(self.row).ok()?)?;
        (measure == self.measure && row.reaches(&self.n)).then(|| Arc::clone(rows))
    }

    /// How far a period is looked for. Going past the cell serves later questions, and a row that
    /// rises may be asked for a value anywhere.
    fn corner(&self) -> Position {
        let rises = self.side.moves.covers(Progression::COLUMN);
        Position::new(self.row, if rises { u64::MAX } else { self.n.clamped().saturating_mul(2) })
    }

    /// The least that its value takes, if its rows have a period.
    fn steps(&self, asked_row: u64) -> Option<u64> {
        let moves = &self.side.moves;
        let is_crossed = moves.band_width().is_some()
            || moves.progressions().iter().any(|run| run.step.x > 0 && run.start.x <= self.row);
        let has_period = match self.measure {
            // It grows without end.
            Measure::Remoteness { .. } => false,
            measure => *measure == Measure::GRUNDY || !moves.covers(Progression::COLUMN),
        };
        let last_row = if is_crossed { LAST_CROSSED_ROW } else { LAST_ROW };
        if !has_period || self.row > last_row.max(asked_row) {
            return None;
        } else if self.kept().is_some() {
            return Some(0);
        }
        let depth = u64::try_from(row_periods::depth(moves, self.corner()).ok()?).ok()?;
        let cells = depth.checked_mul(self.row.checked_add(1)?)?;
        cells.checked_mul(CELL_STEPS)?.checked_add(FIRST_STEPS)
    }

    /// The rows up to its own.
    fn rows(&self, meter: &mut Meter) -> Result<Arc<[RowPeriod]>> {
        if let Some(kept) = self.kept() {
            return Ok(kept);
        }
        let rows: Arc<[_]> =
            row_periods::up_to(&self.side.moves, self.measure, self.corner(), meter)?.into();
        *locked(&self.side.kept) = Some((Arc::clone(&rows), self.measure.clone()));
        Ok(rows)
    }
}

impl Solver for Periods {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        let (at, measure) = match question {
            Question::Value(at, measure) | Question::Options(at, Wanted { measure, .. }) => {
                (at, measure)
            }
            // It reaches any value, but only the first columns.
            Question::Cells => {
                return self.whole.sides[0].moves.covers(Progression::COLUMN).then_some(Cost::LAST);
            }
            _ => return None,
        };
        let steps = self.reduced(at, measure).steps(at, measure, self.asked_row)?;
        Some(if steps == 0 { Cost::AtLeast(0) } else { Cost::Learning(steps) })
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        self.reduced(at, measure).value_on(at, measure, None, meter)
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let game = self.reduced(from, wanted.measure);
        let (cell, mut found) =
            (game.cells_of(from, wanted.measure, None).next().ok_or_else(declined)?, Buffer::new());
        let rows = cell.rows(meter)?;
        if rows[0].rises() {
            for row in &rows[..=cell.row as usize] {
                let target = Point { x: row.row().into(), y: place_in(row, wanted.value, meter)? };
                found.push(if cell.is_mirrored { target.mirrored() } else { target }, meter)?;
            }
            return self.rules.options_among(from, found.into_vec(), meter);
        }
        let moves = self.rules.move_set().ok_or_else(declined)?;
        for taken in moves.within(Position::new(from.x.clamped(), from.y.clamped())) {
            meter.spend(200 + from.x.bits().max(from.y.bits()) / 8)?;
            let option = Point { x: &from.x - taken.x, y: &from.y - taken.y };
            // The other side need not have a period.
            if game.value_on(&option, wanted.measure, Some(cell.is_mirrored), meter)?
                == *wanted.value
            {
                found.push(option, meter)?;
            }
        }
        Ok(found)
    }

    fn cells(&self, value: u64, extent: Extent, meter: &mut Meter) -> Result<Box<dyn Source>> {
        let (moves, height) = (self.whole.sides[0].moves.clone(), extent.board().height);
        let rows = row_periods::additive(&moves, 0, meter)?;
        Ok(ByColumn::boxed(PeriodicCells { moves, rows, value, height }, extent))
    }
}

/// The `n` at which a row that rises has `value`. There is just one, and it is near `value`.
fn place_in(row: &RowPeriod, value: &Int, meter: &mut Meter) -> Result<Int> {
    let mut distance = 0;
    loop {
        meter.spend(300 + value.bits())?;
        for n in [value - distance, value + distance] {
            if !n.is_negative() && row.at(&n) == *value {
                return Ok(n);
            }
        }
        distance += 1;
    }
}

/// The cells of one value: each column has one, and its row's period says where.
struct PeriodicCells {
    moves: MoveSet,
    rows: Vec<RowPeriod>,
    value: u64,
    height: u64,
}

impl Columns for PeriodicCells {
    fn column(&mut self, x: u64, rows: &mut Buffer<u64>, meter: &mut Meter) -> Result<()> {
        if x >= self.rows.len() as u64 {
            self.rows = row_periods::additive(&self.moves, x + x / 8, meter)?;
        }
        let y = place_in(&self.rows[x as usize], &self.value.into(), meter)?;
        if self.height == u64::MAX || y < self.height.into() {
            rows.push(u64::from_int(y)?, meter)?;
        }
        Ok(())
    }
}
