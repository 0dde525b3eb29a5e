//! The weight on each line of one direction.
//!
//! Along the step `(p, q)`, the cell `(x, y)` lies on line `y − q⌊x/p⌋` of phase `x mod p`. So the
//! rows of a column are consecutive lines, and a column's weights are one slice of an array.

use super::count::Count;
use super::history::History;
use super::plan::Strand;
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

#[derive(Clone)]
struct Phase<C> {
    weights: Vec<C>,
    /// The index of line 0.
    zero: usize,
}

pub(super) struct Lines<C> {
    pub(super) step: Position,
    /// The first move of each strand, and its weight.
    starts: Vec<(Position, C)>,
    /// The current column's phase. It is swapped out of `phases`, to be one look-up nearer.
    current: Phase<C>,
    phases: Vec<Phase<C>>,
    phase: usize,
    /// `q⌊x/p⌋`: row 0 of the current column is on line `−shift`.
    shift: usize,
    /// The index of that line.
    bottom: usize,
}

impl<C: Count> Lines<C> {
    /// One for each direction that has `strands`, the vertical aside.
    pub(super) fn of(strands: &[Strand]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for &Strand { run, weight } in strands.iter().filter(|strand| strand.run.step.x > 0) {
            let start = (run.start, C::of(weight));
            if let Some(lines) = all.iter_mut().find(|lines| lines.step == run.step) {
                lines.starts.push(start);
            } else {
                let current = Phase { weights: Vec::new(), zero: 0 };
                let phases = vec![current.clone(); run.step.x as usize];
                let (step, starts) = (run.step, vec![start]);
                all.push(Self { step, starts, current, phases, phase: 0, shift: 0, bottom: 0 });
            }
        }
        all
    }

    /// Moves on to the next column.
    #[inline]
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<()> {
        if self.phases.len() > 1 {
            std::mem::swap(&mut self.current, &mut self.phases[self.phase]);
            self.phase = (self.phase + 1) % self.phases.len();
            std::mem::swap(&mut self.current, &mut self.phases[self.phase]);
        }
        if self.phase == 0 {
            self.shift += self.step.y as usize;
        }
        if self.shift > self.current.zero {
            let extra = self.shift / 2 + self.shift - self.current.zero;
            let length = self.current.weights.len();
            self.lengthen(length as u128 + extra as u128, meter)?;
            self.current.weights.copy_within(..length, extra);
            self.current.weights[..extra].fill(C::ZERO);
            self.current.zero += extra;
        }
        self.bottom = self.current.zero - self.shift;
        Ok(())
    }

    /// Makes [`column`](Self::column) at least `rows` long.
    #[inline]
    pub(super) fn cover(&mut self, rows: u64, meter: &mut Meter) -> Result<()> {
        if rows > self.column().len() as u64 {
            self.lengthen(self.bottom as u128 + u128::from(rows) * 3 / 2, meter)?;
        }
        Ok(())
    }

    #[cold]
    fn lengthen(&mut self, length: u128, meter: &mut Meter) -> Result<()> {
        meter.reserve(&mut self.current.weights, length)?;
        self.current.weights.resize(length as usize, C::ZERO);
        Ok(())
    }

    /// Adds the P-positions that a strand reaches for the first time from the current column, on
    /// the rows below `height`.
    #[inline]
    pub(super) fn mark(&mut self, history: &History, height: u64, meter: &mut Meter) -> Result<()> {
        for index in 0..self.starts.len() {
            let (start, weight) = self.starts[index];
            let mut rows = history.back(start.x);
            while let [lower @ .., top] = rows
                && top + start.y >= height
            {
                rows = lower;
            }
            meter.spend(2 + rows.len() as u64)?;
            self.cover(rows.last().map_or(0, |top| top + start.y + 1), meter)?;
            let column = &mut self.current.weights[self.bottom..];
            for row in rows {
                let line = &mut column[(row + start.y) as usize];
                *line = line.plus(weight);
            }
        }
        Ok(())
    }

    /// The weights on the current column, from row 0.
    #[inline]
    pub(super) fn column(&self) -> &[C] {
        &self.current.weights[self.bottom..]
    }

    /// What to add to a line's number to get its row in the current column.
    #[inline]
    pub(super) fn shift(&self) -> usize {
        self.shift
    }
}
