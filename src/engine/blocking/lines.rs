//! The weight on each line of one direction.
//!
//! Along the step `(p, q)`, a line meets every `p`th column, and the lines that meet the same columns
//! are a *class*. The rows of a column lie on consecutive lines, so its weights are one slice of its
//! class's array.

use std::collections::VecDeque;
use std::mem;

use super::history::History;
use super::window::{Weight, WeightWindow, pack, unpack};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Position;

#[derive(Default)]
pub(super) struct LineClass<const B: usize> {
    /// Which of the `p` classes it is.
    pub(super) number: u64,
    /// A row of its latest column, less the number of the line through it.
    pub(super) shift: i64,
    /// Each is cut down to `k`.
    weights: Buffer<Weight<B>>,
    /// The index of the line through row 0.
    bottom: usize,
}

impl<const B: usize> LineClass<B> {
    /// The stored weights on its latest column, from row 0.
    #[inline]
    pub(super) fn column(&self) -> &[Weight<B>] {
        &self.weights[self.bottom..]
    }

    /// The weights from `row` up, which are stored from now on.
    #[inline]
    pub(super) fn window(&mut self, row: u64, meter: &mut Meter) -> Result<WeightWindow<B>> {
        loop {
            match WeightWindow::read(&self.weights, self.bottom + row as usize) {
                Some(window) => return Ok(window),
                None => self.grow_up(row, meter)?,
            }
        }
    }

    /// Makes room for at least `count` lines to come in at the bottom, and drops those that have left
    /// by the top of a board of this `height`.
    #[cold]
    fn grow_down(&mut self, count: u64, height: u64, meter: &mut Meter) -> Result<()> {
        let extra = (count + height.min(self.shift as u64 / 2)) as usize + WeightWindow::<B>::LANES;
        let length = self.bottom + height.min(self.column().len() as u64) as usize;
        self.weights.truncate(length);
        self.weights.resize(length as u128 + extra as u128, [0; B], meter)?;
        self.weights.rotate_right(extra);
        self.bottom += extra;
        Ok(())
    }

    /// Makes room for a window at `row`, and half as much again.
    #[cold]
    fn grow_up(&mut self, row: u64, meter: &mut Meter) -> Result<()> {
        let rows = u128::from(row) + WeightWindow::<B>::LANES as u128;
        self.weights.resize(self.bottom as u128 + rows * 3 / 2, [0; B], meter)
    }
}

pub(super) struct Direction<const B: usize> {
    pub(super) step: Position,
    /// The first move of each run, and its weight.
    starts: Vec<(Position, u64)>,
    /// The class of the current column, and those of the next `p − 1`.
    pub(super) class: LineClass<B>,
    next: VecDeque<LineClass<B>>,
}

impl<const B: usize> Direction<B> {
    /// It starts before column 0.
    pub(super) fn new(step: Position, starts: Vec<(Position, u64)>) -> Self {
        let next = (1..step.x).map(|number| LineClass { number, ..LineClass::default() }).collect();
        Self { step, starts, class: LineClass::default(), next }
    }

    /// Moves on to the next column, and adds the P-positions that a run first reaches from there, on
    /// the rows below `height`.
    #[inline]
    pub(super) fn advance(
        &mut self,
        history: &History,
        k: u64,
        height: u64,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { step, starts, class, next } = self;
        if let Some(following) = next.pop_front() {
            next.push_back(mem::replace(class, following));
        }
        if class.bottom < step.y as usize {
            class.grow_down(step.y, height, meter)?;
        }
        class.bottom -= step.y as usize;
        class.shift += step.y as i64;
        for &(start, weight) in &*starts {
            let rows = history.back(start.x);
            meter.spend(4 + 3 * rows.len() as u64)?;
            for row in rows.iter().map(|row| row + start.y).take_while(|&row| row < height) {
                if row >= class.column().len() as u64 {
                    class.grow_up(row, meter)?;
                }
                let line = &mut class.weights[class.bottom + row as usize];
                *line = pack(k.min(unpack(*line) + weight));
            }
        }
        Ok(())
    }
}
