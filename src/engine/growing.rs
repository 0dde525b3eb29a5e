//! A stream from an engine that can only solve a whole board: it starts again on wider boards.
//!
//! No cell depends on the columns to its right, so each *stage* lists again what the one before it
//! did, and then goes on. As the stages grow geometrically, a short read is cheap and a long one
//! costs little more than its last stage.

use super::source::{Goal, Source, Trimmed};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

/// An engine that solves the first columns of a stream.
pub(crate) trait Stages: Send + Sync + 'static {
    /// How many times wider a stage is than the one before.
    const GROWTH: u64;

    /// A beginning of the stream, and the number of columns that it lists in full. If that is less
    /// than `width` it is asked again, and must then do better.
    fn stage(&mut self, width: u64, meter: &mut Meter) -> Result<(Box<dyn Source>, u64)>;

    /// Refuses at once if a stage of this `width` is sure to pass the memory limit.
    fn afford(&self, _width: u64, _meter: &Meter) -> Result<()> {
        Ok(())
    }

    /// Steps that a stage of this `width` is sure to take.
    fn least_steps(&self, _width: u64) -> u128 {
        0
    }
}

pub(crate) struct Growing<S> {
    stages: S,
    listed: Trimmed,
    /// The width of the latest stage, or of the first, and the columns that have been solved.
    width: u64,
    solved: u64,
    /// The columns that are wanted.
    start: u64,
    end: u64,
}

impl<S: Stages> Growing<S> {
    /// The positions with `x < end`, from a first stage of at least `width` columns.
    pub(crate) fn boxed(stages: S, width: u64, end: u64) -> Box<dyn Source> {
        Box::new(Self { stages, listed: Trimmed::default(), width, solved: 0, start: 0, end })
    }

    fn next_stage(&mut self, meter: &mut Meter) -> Result<()> {
        self.start = self.start.max(self.solved);
        if self.width <= self.start {
            self.width = self.start.saturating_mul(S::GROWTH);
        }
        // A stage that came near the end would be a large part of the work.
        if self.width >= self.end / S::GROWTH {
            self.width = self.end;
        }
        let (mut source, solved) = self.stages.stage(self.width, meter)?;
        source.start_at(self.start);
        let mut stage = Trimmed::new(source, self.start);
        stage.stop_before(self.width);
        self.listed.resume(Box::new(stage));
        self.solved = solved;
        Ok(())
    }
}

impl<S: Stages> Source for Growing<S> {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        loop {
            self.listed.fill(out, filled, meter)?;
            if *filled > 0 || self.solved.max(self.start) >= self.end {
                return Ok(());
            }
            self.next_stage(meter)?;
        }
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let Goal::Columns(width) = goal else { return Ok(()) };
        self.stages.afford(width.min(self.end), meter)
    }

    fn least_steps(&self, goal: Goal) -> u128 {
        let Goal::Columns(width) = goal else { return 0 };
        self.stages.least_steps(width.min(self.end))
    }

    fn start_at(&mut self, column: u64) {
        self.start = column;
    }

    fn stop_before(&mut self, column: u64) {
        self.end = self.end.min(column);
        self.listed.stop_before(column);
    }
}
