//! Streams without end: of the pairs, and of every column.

use super::sweep::COLUMN_STEPS;
use super::{Kind, Plan, engines};
use crate::arith::Int;
use crate::engine::growing::{Growing, Stages};
use crate::engine::source::{Extent, Goal, Source, Trimmed};
use crate::error::{Error, Result};
use crate::formula::pairs::PointStream;
use crate::limits::Meter;
use crate::position::{Board, Position};
use crate::solver::{Cost, Question, declined};

/// Up to this column, reaching a stream's start matters less than how fast it goes on.
const NEAR: u64 = 1 << 21;

/// A sweep has stalled once a batch takes this many steps, and this many times more than all the
/// batches before it.
const STALL_STEPS: u64 = 1 << 25;
const STALL_FACTOR: u64 = 16;

/// The pairs from some column on.
pub(crate) enum PairStream {
    /// From about that column, in machine words.
    Words(Box<dyn Source>),
    /// From that column, of any size.
    Points(PointStream),
    /// From a sweep, which must first cross this many columns.
    Swept(Box<dyn Source>, u64),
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
        let column = start.to_u64().unwrap_or(u64::MAX);
        if in_words
            && matches!(question, Question::Stream)
            && let Some(source) = LearningSweep::new(self, column, meter)?
        {
            return Ok(PairStream::Swept(Box::new(source), column));
        }
        self.solvers.race(question, meter, |entry, meter| {
            let pairs = entry.solver.pairs().ok_or_else(declined)?;
            if !in_words {
                match pairs.stream(start, meter) {
                    Err(error) if error == declined() => {}
                    stream => return stream.map(PairStream::Points),
                }
            }
            let source = pairs.source(column, meter)?;
            Ok(match entry.kind {
                Kind::Sweep => PairStream::Swept(self.watched(source, column, meter), column),
                _ => PairStream::Words(source),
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

    /// The pairs from about `column` on, by one solver.
    fn source_by(&self, kind: Kind, column: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        let pairs = self.solver(kind).and_then(|solver| solver.pairs());
        pairs.ok_or_else(declined)?.source(column, meter)
    }

    fn watched(&self, source: Box<dyn Source>, column: u64, meter: &mut Meter) -> Box<dyn Source> {
        let proof = self.solver(Kind::Proof);
        let cost = proof.and_then(|proof| proof.cost(Question::Pairs(&column.into()), meter));
        if cost.is_none_or(|cost| cost.steps() == Cost::LAST.steps()) {
            return source;
        }
        let run_up = column.saturating_mul(STALL_FACTOR * COLUMN_STEPS);
        Box::new(WatchedSweep {
            plan: self.clone(),
            source: Trimmed::new(source, column),
            next: Position::new(column, 0),
            end: None,
            passed: column,
            patience: Some(STALL_STEPS.saturating_add(run_up)),
        })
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

/// A sweep that turns to a theorem which must first be learned, and may not hold. Each try at it gets
/// a small share of the steps that the sweep has taken.
struct LearningSweep {
    plan: Plan,
    source: Trimmed,
    /// The least position that has not been passed.
    next: Position,
    /// The steps of the sweep so far, and at the next try. `None` once the theorem is settled.
    spent: u64,
    due: Option<u64>,
}

impl LearningSweep {
    const FIRST_RATION: u64 = 1 << 20;
    const SHARE: u64 = 16;

    /// `None` if the plan has no such theorem.
    fn new(plan: &Plan, column: u64, meter: &mut Meter) -> Result<Option<Self>> {
        let cost = plan.solver(Kind::Theorem).and_then(|it| it.cost(Question::Stream, meter));
        if !matches!(cost, Some(Cost::Learning(_))) {
            return Ok(None);
        }
        let source = Trimmed::new(plan.source_by(Kind::Sweep, column, meter)?, column);
        let next = Position::new(column, 0);
        Ok(Some(Self { plan: plan.clone(), source, next, spent: 0, due: Some(0) }))
    }
}

impl Source for LearningSweep {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        if self.due.is_some_and(|due| self.spent >= due) {
            let ration = Self::FIRST_RATION.max(self.spent / Self::SHARE);
            let learn = |meter: &mut Meter| self.plan.source_by(Kind::Theorem, self.next.x, meter);
            self.due = None;
            match meter.attempt(ration.min(meter.steps().1 / 2), learn) {
                Ok(Some(source)) => self.source = Trimmed::from_position(source, self.next),
                Ok(None) => self.due = Some(ration.saturating_mul(4 * Self::SHARE)),
                Err(error) if error.is_interruption() => return Err(error),
                Err(_) => {}
            }
        }
        let before = meter.steps().0;
        let result = self.source.fill(out, filled, meter);
        self.spent = self.spent.saturating_add(meter.steps().0 - before);
        if let Some(last) = out[..*filled].last() {
            self.next = Position::new(last.x, last.y.saturating_add(1));
        }
        result
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        self.source.afford(goal, meter).or_else(|refusal| {
            self.plan.source_by(Kind::Theorem, 0, &mut self.plan.meter()).map(drop).or(Err(refusal))
        })
    }

    fn stop_before(&mut self, column: u64) {
        self.source.stop_before(column);
    }
}

/// A sweep cannot tell a long gap from the end of the pairs, but a proof can.
struct WatchedSweep {
    plan: Plan,
    source: Trimmed,
    /// The least position that has not been passed, and the first column that is not wanted.
    next: Position,
    end: Option<u64>,
    /// The columns before the start, and the pairs since. No batch is longer.
    passed: u64,
    /// The steps that a batch may take. `None` once a proof has been sought.
    patience: Option<u64>,
}

impl WatchedSweep {
    /// Goes on by what can be learned of the pairs or, failing that, by a new sweep.
    fn reopen(&mut self, meter: &mut Meter) -> Result<()> {
        // The next pair may be any distance away.
        let source =
            self.plan.solvers.race(Question::Pairs(&u64::MAX.into()), meter, |entry, meter| {
                entry.solver.pairs().ok_or_else(declined)?.source(self.next.x, meter)
            })?;
        self.source = Trimmed::from_position(source, self.next);
        self.end.into_iter().for_each(|end| self.source.stop_before(end));
        Ok(())
    }
}

impl Source for WatchedSweep {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        let Some(patience) = self.patience.take() else {
            return self.source.fill(out, filled, meter);
        };
        let (before, room) = (meter.steps().0, self.passed.clamp(1, out.len() as u64) as usize);
        let batch =
            meter.attempt(patience, |meter| self.source.fill(&mut out[..room], filled, meter))?;
        self.passed = self.passed.saturating_add(*filled as u64);
        if let Some(last) = out[..*filled].last() {
            self.next = Position::new(last.x, last.y.saturating_add(1));
        }
        if batch.is_some() {
            self.patience = Some(
                patience.saturating_add(STALL_FACTOR.saturating_mul(meter.steps().0 - before)),
            );
            return Ok(());
        }
        self.reopen(meter)?;
        if *filled == 0 { self.source.fill(out, filled, meter) } else { Ok(()) }
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        self.source.afford(goal, meter)
    }

    fn least_steps(&self, goal: Goal) -> u128 {
        self.source.least_steps(goal)
    }

    fn stop_before(&mut self, column: u64) {
        self.end = Some(self.end.map_or(column, |end| end.min(column)));
        self.source.stop_before(column);
    }
}
