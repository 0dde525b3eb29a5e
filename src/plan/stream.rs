//! Streams without end: of the pairs, and of every column.

use super::watched::WatchedSweep;
use super::{Kind, Plan, engines};
use crate::arith::Int;
use crate::engine::growing::{Growing, Stages};
use crate::engine::source::{Extent, Goal, Source};
use crate::error::{Error, Result};
use crate::formula::pairs::PointStream;
use crate::limits::Meter;
use crate::position::Board;
use crate::solver::{Question, declined};

/// Up to this column, reaching a stream's start matters less than how fast it goes on.
const NEAR: u64 = 1 << 21;

/// The pairs from some column on.
pub(crate) enum PairStream {
    /// From about that column, in machine words.
    Words(Box<dyn Source>),
    /// From that column, of any size.
    Points(PointStream),
    /// From a sweep, which must first cross the columns before it.
    Swept(Box<dyn Source>),
}

impl Plan {
    /// The pairs with `x ≥ start`, in machine words if those will do.
    pub(crate) fn stream(
        &self,
        start: &Int,
        in_words: bool,
        meter: &mut Meter,
    ) -> Result<PairStream> {
        self.require_pairs()?;
        let question = if *start < NEAR.into() { Question::Stream } else { Question::Pairs(start) };
        let column = start.clamped();
        self.solvers.race(question, meter, |entry, meter| {
            let pairs = entry.solver.pairs().ok_or_else(declined)?;
            if !in_words {
                match pairs.stream(start, meter) {
                    Err(error) if error == declined() => {}
                    stream => return stream.map(PairStream::Points),
                }
            }
            Ok(match entry.kind {
                Kind::Sweep => PairStream::Swept(Box::new(WatchedSweep::new(self, column, meter)?)),
                _ => PairStream::Words(pairs.source(column, meter)?),
            })
        })
    }

    /// The cells of Grundy value `value`, or the P-positions for 0, with `x ≥ start`.
    pub(crate) fn columns(&self, value: u64, start: u64) -> Result<Box<dyn Source>> {
        const FIRST_WIDTH: u64 = 1 << 12;
        if value > 0 {
            self.rules.require_values()?;
        }
        if !self.rules.facts().finite_columns {
            let name = &self.rules.name;
            let reason = format!(
                "{name} may have a column with infinitely many P-positions; ask for those on a board"
            );
            return Err(Error::not_applicable("a list of whole columns", reason));
        }
        let stages = WholeColumns { plan: self.clone(), value };
        let mut source = Growing::boxed(stages, FIRST_WIDTH, u64::MAX);
        source.start_at(start);
        source.afford(Goal::Columns(start), &self.meter())?;
        Ok(source)
    }
}

/// Boards without a top.
struct WholeColumns {
    plan: Plan,
    value: u64,
}

impl WholeColumns {
    fn source(&self, width: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        let extent = Extent::Board(Board::new(width, u64::MAX));
        match self.value {
            0 => engines::source(&self.plan.rules, extent, meter),
            value => self.plan.cells(value, extent, meter),
        }
    }
}

impl Stages for WholeColumns {
    const GROWTH: u64 = 8;

    fn stage(&mut self, width: u64, meter: &mut Meter) -> Result<(Box<dyn Source>, u64)> {
        Ok((self.source(width, meter)?, width))
    }

    fn afford(&self, width: u64, meter: &Meter) -> Result<()> {
        self.source(width, &mut self.plan.meter())?.afford(Goal::Columns(width), meter)
    }
}
