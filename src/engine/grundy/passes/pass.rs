//! One pass: the cells of 64 consecutive values, column by column.

use std::ops::Range;

use super::Code;
use super::block::{Block, Open};
use super::found::Found;
use super::lines::{Lines, Numbering};
use super::plan::Plan;
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

/// The steps for each line of a column or chunk that is looked at, and for each cell probed.
const LINE_STEPS: usize = 3;
const PROBE_STEPS: usize = 2;
/// The values that are gathered before they are stored in the table.
const BURST: usize = 2048;

/// The state of a thread's current pass.
pub(super) struct Pass<'a> {
    plan: &'a Plan,
    /// The pass settles the values from 64 times this.
    number: u64,
    /// The columns that it has visited. It starts at the first that has an open cell.
    visited: Range<usize>,
    /// The rows at the bottom that hold all 64 values.
    full_rows: usize,
    lines: Lines,
    numberings: Vec<Numbering>,
    /// For each direction the line through the bottom of the current column, and then, if there are
    /// leaps, the first of the scratch lines that hold their attacks on that column.
    bottoms: Vec<usize>,
    /// For a folded table, each direction shallower than the diagonal and its mirror.
    reflections: Vec<(usize, usize)>,
    /// The latest columns, by `x` modulo their number, a power of two.
    recent: Vec<Found>,
    /// Values on their way to the table: a cell's place in its block, times 64, plus the value's
    /// bit. Stored in one burst, their cache misses overlap.
    unwritten: Vec<usize>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(plan: &'a Plan, meter: &mut Meter) -> Result<Self> {
        let mut count = 0;
        let steps = plan.directions.iter().map(|direction| direction.step);
        let numberings: Vec<_> =
            steps.clone().map(|step| Numbering::new(step, plan.board, &mut count)).collect();
        let mut bottoms = vec![0; numberings.len()];
        if plan.marks.iter().any(|mark| mark.direction.is_none()) {
            bottoms.push(count);
            count += plan.board.height as usize;
        }
        let shallow = steps.enumerate().filter(|(_, step)| plan.folded && step.x > step.y);
        let reflections =
            shallow.filter_map(|(index, step)| Some((index, plan.direction(step.mirrored())?)));
        Ok(Self {
            plan,
            number: 0,
            visited: 0..0,
            full_rows: 0,
            unwritten: Vec::with_capacity(BURST + 64),
            lines: Lines::new(count, meter)?,
            numberings,
            bottoms,
            reflections: reflections.collect(),
            recent: meter.vec(Found::NONE, (plan.reach() + 1).next_power_of_two().into())?,
        })
    }

    pub(super) fn free(self, meter: &mut Meter) {
        self.lines.free(meter);
        meter.free(self.recent);
    }

    pub(super) fn width(&self) -> usize {
        self.plan.board.width as usize
    }

    /// Runs the block's next pass over it. The blocks of one pass come in order, from the first
    /// that has an open cell or from an earlier one.
    pub(super) fn visit<T: Code>(&mut self, block: &mut Block<T>) {
        if block.passes != self.number {
            block.steps += self.restart(block.passes);
        }
        block.passes += 1;
        block.steps += 16;
        if self.visited.is_empty() {
            let Some(first) = block.open.first_column() else { return };
            self.visited = first..first;
        }
        while self.visited.end < block.columns.end
            && self.full_rows < self.plan.board.height as usize
        {
            self.column(self.visited.end, block);
            self.visited.end += 1;
            if self.unwritten.len() > BURST {
                self.write(block.cells);
            }
        }
        self.write(block.cells);
    }

    fn write<T: Code>(&mut self, cells: &mut [T]) {
        for entry in self.unwritten.drain(..) {
            cells[entry >> 6] = T::of(64 * self.number + entry as u64 % 64);
        }
    }

    /// Forgets the last pass, and gives the steps that this took.
    fn restart(&mut self, number: u64) -> u64 {
        let mut cleared = 0;
        for numbering in &self.numberings {
            for lines in numbering.through(self.visited.clone(), self.plan.board.height as usize) {
                cleared += lines.len();
                self.lines.clear(lines);
            }
        }
        self.recent.iter_mut().for_each(Found::clear);
        (self.number, self.visited, self.full_rows) = (number, 0..0, 0);
        (cleared / 8 + self.recent.len()) as u64
    }

    #[inline]
    fn slot(&self, x: usize) -> usize {
        x & (self.recent.len() - 1)
    }

    fn column<T: Code>(&mut self, x: usize, block: &mut Block<T>) {
        let rows = self.plan.rows(x);
        for (bottom, numbering) in self.bottoms.iter_mut().zip(&self.numberings) {
            *bottom = numbering.bottom(x);
        }
        let mut steps = self.reflect(x, rows);
        self.apply_marks(x, rows);
        let held = self.search(x, rows, &mut block.open, &mut steps);
        self.erase_leaps(x, rows);

        let found = self.recent[self.slot(x)].cells();
        let start = self.plan.cells_before(x) - self.plan.cells_before(block.columns.start);
        let writes =
            found.iter().map(|&(y, value)| (start + y) << 6 | value.trailing_zeros() as usize);
        self.unwritten.extend(writes);
        for (direction, &bottom) in self.plan.directions.iter().zip(&self.bottoms) {
            if direction.is_ray {
                found.iter().for_each(|&(y, value)| self.lines.add(bottom + y, value));
            }
        }
        block.settled += found.len() as u64;
        block.steps += (steps + LINE_STEPS * (self.bottoms.len() + self.plan.marks.len())) as u64;
        block.steps += found.len() as u64 * self.plan.cell_steps();
        if self.plan.folded && x < self.plan.board.height as usize {
            self.lines.add(self.bottoms[0] + x, held);
        }
        if self.plan.folded && !self.plan.marks.is_empty() {
            self.recall_mirrors(x);
        }
        while self.full_rows < rows && self.lines.get(self.bottoms[0] + self.full_rows) == u64::MAX
        {
            self.full_rows += 1;
        }
    }

    /// Finds the column's cells, and gives the values that they took.
    #[inline]
    fn search(&mut self, x: usize, rows: usize, open: &mut Open, steps: &mut usize) -> u64 {
        let slot = self.slot(x);
        let (found, lines, bottoms) = (&mut self.recent[slot], &self.lines, &self.bottoms[..]);
        let directions = &bottoms[..self.numberings.len()];
        let mut held = 0;
        found.clear();
        for group in self.full_rows / 4096..rows.div_ceil(4096) {
            let solid = directions.iter().map(|bottom| lines.solid(bottom + 4096 * group));
            let mut chunks = solid.fold(open.chunks(x, group), |chunks, solid| chunks & !solid);
            *steps += LINE_STEPS * directions.len();
            while chunks != 0 {
                let chunk = 64 * group + chunks.trailing_zeros() as usize;
                chunks &= chunks - 1;
                let base = 64 * chunk;
                let full = directions.iter().map(|bottom| lines.full(bottom + base));
                let candidates = full.fold(open.cells(x, chunk), |cells, full| cells & !full);
                // The usual numbers of lines get a loop of their own, with the lines in registers.
                macro_rules! probe {
                    ($($count:literal)*) => {
                        match bottoms.len() {
                            $($count => {
                                let union = union_of::<$count>(lines, bottoms, base);
                                found.probe(base, candidates, &mut held, union)
                            })*
                            _ => found.probe(base, candidates, &mut held, |row| {
                                bottoms.iter().fold(0, |seen, line| seen | lines.get(line + base + row))
                            }),
                        }
                    };
                }
                open.close(x, chunk, probe!(1 2 3 4 5 6));
                *steps += LINE_STEPS * directions.len()
                    + candidates.count_ones() as usize * (PROBE_STEPS + bottoms.len() / 4);
                if held == u64::MAX {
                    return held;
                }
            }
        }
        held
    }

    /// A shallow line that comes down across the diagonal at this column has so far met the mirrors
    /// of the cells on a steep line, so it takes over that line's values.
    #[inline]
    fn reflect(&mut self, x: usize, rows: usize) -> usize {
        let mut steps = 0;
        for &(shallow, steep) in &self.reflections {
            let Position { x: p, y: q } = self.plan.directions[shallow].step;
            let (p, q) = (p as usize, q as usize);
            let Some(before) = x.checked_sub(p) else { continue };
            for y in before + q + 1..rows {
                let mirror = self.numberings[steep].bottom(y - q) + before;
                self.lines.add(self.bottoms[shallow] + y, self.lines.get(mirror));
                steps += LINE_STEPS;
            }
        }
        steps
    }

    /// Enters the attacks on column `x` by leaps, and by progressions that start there.
    #[inline]
    fn apply_marks(&mut self, x: usize, rows: usize) {
        for mark in &self.plan.marks {
            let Some(source) = x.checked_sub(mark.offset.x as usize) else { continue };
            let found = &self.recent[self.slot(source)];
            let targets = found.targets(mark.offset, rows);
            match mark.direction {
                Some(direction) => {
                    let bottom = self.bottoms[direction];
                    targets.for_each(|(y, value)| self.lines.add(bottom + y, value));
                }
                None => {
                    let bottom = self.bottoms[self.numberings.len()];
                    targets.for_each(|(y, value)| *self.lines.scratch(bottom + y) |= value);
                }
            }
        }
    }

    #[inline]
    fn erase_leaps(&mut self, x: usize, rows: usize) {
        for leap in self.plan.marks.iter().filter(|mark| mark.direction.is_none()) {
            let Some(source) = x.checked_sub(leap.offset.x as usize) else { continue };
            let bottom = self.bottoms[self.numberings.len()];
            for (y, _) in self.recent[self.slot(source)].targets(leap.offset, rows) {
                *self.lines.scratch(bottom + y) = 0;
            }
        }
    }

    /// Adds the mirrors of column `x`'s cells to the recent columns, for their marks may land on or
    /// below the diagonal.
    fn recall_mirrors(&mut self, x: usize) {
        let slot = self.slot(x);
        for index in (0..self.recent[slot].cells().len()).rev() {
            let (y, value) = self.recent[slot].cells()[index];
            if x - y >= self.recent.len() {
                break;
            }
            if y < x {
                let mirror_slot = self.slot(y);
                self.recent[mirror_slot].push(x, value);
            }
        }
    }
}

/// The values on the `N` lines through each row of the chunk from row `base`.
#[inline]
fn union_of<'a, const N: usize>(
    lines: &'a Lines,
    bottoms: &[usize],
    base: usize,
) -> impl Fn(usize) -> u64 + use<'a, N> {
    let chunks: [_; N] = std::array::from_fn(|index| lines.chunk(bottoms[index] + base));
    move |row| chunks.iter().fold(0, |seen, chunk| seen | chunk[row])
}
