//! A stream of pairs that starts on a sweep, and turns to another solver in mid-stream.
//!
//! It turns to a theorem that must first be learned, such as the telescope's, once one of its tries
//! at that succeeds. And it turns to whatever can be learned when it stalls: a sweep cannot tell a
//! long gap from the end of the pairs, but a proof can.

use super::sweep::COLUMN_STEPS;
use super::{Kind, Plan};
use crate::engine::source::{Goal, Source, Trimmed};
use crate::error::Result;
use crate::formula::pairs::Pairs;
use crate::limits::Meter;
use crate::position::Position;
use crate::solver::{Cost, Question, declined};

/// A try at a theorem gets this share of the steps that the sweep has taken, and at least so many.
const TRY_SHARE: u64 = 16;
const TRY_STEPS: u64 = 1 << 20;

/// A sweep has stalled once a batch takes this many steps, and this many times more than all the
/// batches before it.
const STALL_STEPS: u64 = 1 << 25;
const STALL_FACTOR: u64 = 16;

pub(super) struct WatchedSweep {
    plan: Plan,
    source: Trimmed,
    /// The steps so far, with those that the columns before the start are expected to take.
    spent: u64,
    /// Those columns, and the pairs since.
    passed: u64,
    /// The value of `spent` at which the theorem is tried again, unless that is settled.
    next_try: Option<u64>,
    /// Whether a stall would be a reason to seek a proof.
    may_stall: bool,
}

impl WatchedSweep {
    /// The pairs from column `start` on.
    pub(super) fn new(plan: &Plan, start: u64, meter: &mut Meter) -> Result<Self> {
        let mut cost = |kind| plan.solver(kind)?.cost(Question::Pairs(&start.into()), meter);
        let (theorem, proof) = (cost(Kind::Theorem), cost(Kind::Proof));
        Ok(Self {
            plan: plan.clone(),
            source: Trimmed::new(plan.solvers.sweep.source(start, meter)?, start),
            spent: start.saturating_mul(COLUMN_STEPS),
            passed: start,
            next_try: matches!(theorem, Some(Cost::Learning(_))).then_some(TRY_STEPS),
            may_stall: proof.is_some_and(|cost| cost.steps() < Cost::LAST.steps()),
        })
    }

    fn by_theorem(&self, meter: &mut Meter) -> Result<Box<dyn Source>> {
        let pairs = self.next_try.and(self.plan.theorem()).and_then(|theorem| theorem.pairs());
        pairs.ok_or_else(declined)?.source(self.source.column(), meter)
    }

    fn try_theorem(&mut self, meter: &mut Meter) -> Result<()> {
        let ration = TRY_STEPS.max(self.spent / TRY_SHARE);
        let tried = meter.attempt(ration.min(meter.steps().1 / 2), |meter| self.by_theorem(meter));
        self.next_try = None;
        match tried {
            Ok(Some(source)) => self.source.resume(source),
            Ok(None) => self.next_try = Some(ration.saturating_mul(4 * TRY_SHARE)),
            Err(error) if error.is_interruption() => return Err(error),
            Err(_) => {}
        }
        Ok(())
    }

    /// Goes on by what can be learned of the pairs or, failing that, by a new sweep.
    fn leave_stall(&mut self, meter: &mut Meter) -> Result<()> {
        // The next pair may be any distance away.
        let (far, column) = (u64::MAX.into(), self.source.column());
        let source = self.plan.solvers.race(Question::Pairs(&far), meter, |entry, meter| {
            entry.solver.pairs().ok_or_else(declined)?.source(column, meter)
        })?;
        self.source.resume(source);
        self.may_stall = false;
        Ok(())
    }
}

impl Source for WatchedSweep {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        if self.next_try.is_some_and(|due| self.spent >= due) {
            self.try_theorem(meter)?;
        }
        // A batch that is no longer than all before it has no cause to take much longer.
        let (room, patience) = match self.may_stall {
            true => (
                self.passed.max(1),
                self.spent.saturating_mul(STALL_FACTOR).saturating_add(STALL_STEPS),
            ),
            false => (u64::MAX, u64::MAX),
        };
        let (before, room) = (meter.steps().0, room.min(out.len() as u64) as usize);
        let batch =
            meter.attempt(patience, |meter| self.source.fill(&mut out[..room], filled, meter))?;
        self.spent = self.spent.saturating_add(meter.steps().0 - before);
        self.passed = self.passed.saturating_add(*filled as u64);
        if batch.is_some() {
            return Ok(());
        }
        self.leave_stall(meter)?;
        if *filled == 0 { self.source.fill(out, filled, meter) } else { Ok(()) }
    }

    /// What the sweep cannot afford, a theorem may.
    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        self.source.afford(goal, meter).or_else(|refusal| {
            match self.by_theorem(&mut self.plan.meter()) {
                Err(error) if error.is_interruption() => Err(error),
                source => source.map(drop).or(Err(refusal)),
            }
        })
    }

    fn least_steps(&self, goal: Goal) -> u128 {
        if self.next_try.is_some() { 0 } else { self.source.least_steps(goal) }
    }

    fn stop_before(&mut self, column: u64) {
        self.source.stop_before(column);
    }
}
