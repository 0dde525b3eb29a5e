//! Putting one question to several solvers, when nobody knows which will be quickest.
//!
//! The solver that looks cheapest gets a ration of steps. If it runs out, it is now known to cost
//! more than that, and again the cheapest has a turn. A solver that may fail, such as the search for
//! a proof, counts four times its steps. So where it fails it has cost about as much as the sweep at
//! worst, and where it succeeds, no sweep has run for many times longer.
//!
//! Say that a sweep expects 100 steps and needs 10,000, and that a proof needs 300.
//!
//! | Turn | Counts as | Ration | Result |
//! |---|---|---|---|
//! | proof | 4 × 10 | 40, four times the least that it needs | runs out |
//! | sweep | 100 | 200, twice what it expects | runs out |
//! | proof | 4 × 40 | 160 | runs out |
//! | sweep | 200 | 640, as much as the proof counts | runs out |
//! | proof | 4 × 160 | 640 | answers |
//!
//! Work that is kept is also credited with all the steps that the game's earlier sweeps took. So
//! many small questions turn to a proof, just as one large question does.

use std::sync::atomic::Ordering::Relaxed;

use super::{Entry, Solvers};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::solver::{Cost, Question};

/// The least ration.
const LEAST_STEPS: u64 = 1 << 18;

/// How many times the steps of a solver that may fail are counted.
const DOUBT: u64 = 4;

/// The least ration of a solver whose only rivals are learning too.
const LEARNER_STEPS: u64 = 1 << 27;

#[derive(Clone, Copy)]
struct Runner<'a> {
    entry: &'a Entry,
    /// It does not fail.
    is_sure: bool,
    /// What it learns is kept.
    is_learning: bool,
    /// The most that it is known or expected to need.
    steps: u64,
    credit: u64,
}

impl<'a> Runner<'a> {
    fn new(entry: &'a Entry, cost: Cost, swept: u64) -> Self {
        let (is_sure, is_learning) =
            (matches!(cost, Cost::About(_)), matches!(cost, Cost::Learning(_)));
        let (too_few, credit) =
            if is_learning { (entry.too_few.load(Relaxed), swept) } else { (0, 0) };
        Self { entry, is_sure, is_learning, steps: cost.steps().max(too_few), credit }
    }

    /// What it counts as, when `left` steps remain.
    fn rank(self, left: u64) -> u64 {
        match self.steps {
            steps if self.is_sure => steps,
            steps if steps >= left => u64::MAX,
            // No credit puts it before one that has the answer at hand.
            steps => steps.saturating_mul(DOUBT).saturating_sub(self.credit).max(steps.min(1)),
        }
    }

    /// Its steps for one turn.
    fn ration(self, others: impl Iterator<Item = Self> + Clone, left: u64) -> u64 {
        let mut others = others.filter(|other| other.rank(left) <= left / 2);
        let rivals = others.clone().filter(|other| other.is_sure != self.is_sure);
        let Some(rival) = rivals.map(|rival| rival.rank(left)).min() else {
            let must_share = self.is_learning && others.any(|other| other.is_learning);
            let ration = self.steps.saturating_mul(4).max(LEARNER_STEPS);
            return if must_share { ration.min(left / 2) } else { u64::MAX };
        };
        if self.is_sure {
            let ration = self.steps.saturating_mul(2).max(rival).max(LEAST_STEPS);
            return if ration > left / 4 { u64::MAX } else { ration };
        }
        let share = rival.saturating_add(self.credit) / DOUBT;
        self.steps.saturating_mul(4).max(share).max(LEAST_STEPS).min(left / 8)
    }
}

impl Solvers {
    /// Calls `ask` on one solver after another until it succeeds.
    pub(super) fn race<T>(
        &self,
        question: Question,
        meter: &mut Meter,
        ask: impl Fn(&Entry, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        let mut answer = None;
        self.take_turns(question, meter, &mut |entry, meter| {
            ask(entry, meter).map(|found| answer = Some(found))
        })?;
        Ok(answer.expect("a solver has answered"))
    }

    fn take_turns(
        &self,
        question: Question,
        meter: &mut Meter,
        ask: &mut dyn FnMut(&Entry, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let mut refusal = None;
        let mut runners = self.entries.each_ref().map(|entry| {
            let entry = entry.as_ref()?;
            Some(Runner::new(entry, entry.solver.cost(question, meter)?, self.swept.load(Relaxed)))
        });
        loop {
            let (before, left) = meter.steps();
            let Some(&runner) = runners.iter().flatten().min_by_key(|it| it.rank(left)) else {
                break;
            };
            let place = runner.entry.kind as usize;
            runners[place] = None;
            let ration = runner.ration(runners.iter().flatten().copied(), left);
            let result = meter.attempt(ration, |meter| ask(runner.entry, meter));
            let taken = meter.steps().0 - before;
            let steps = if result == Ok(None) { ration } else { taken };
            if runner.is_sure {
                self.swept.fetch_add(taken, Relaxed);
            }
            if runner.is_learning && steps > runner.steps {
                let too_few = if result == Ok(Some(())) { 0 } else { steps };
                runner.entry.too_few.store(too_few, Relaxed);
            }
            match result {
                Ok(Some(())) => return Ok(()),
                Ok(None) => {
                    let steps = steps.max(runner.steps.saturating_mul(2)).max(1);
                    runners[place] = Some(Runner { steps, ..runner });
                }
                Err(error) => refusal = joined(refusal, error)?,
            }
        }
        Err(refusal.unwrap_or_else(|| Error::out_of_reach("no method applies to these rules")))
    }
}

/// The refusal that stands for `earlier` and `error` together, or `Err` if `error` is no refusal
/// of one solver but a fault of the question.
///
/// A limit is named if any solver met one, and if possible one that can be raised far enough.
/// Otherwise the answer is out of reach, for all the reasons given.
fn joined(earlier: Option<Error>, error: Error) -> Result<Option<Error>> {
    let reason = match error {
        Error::MemoryLimit { .. } | Error::StepLimit { .. } | Error::OutOfMemory { .. } => {
            let limit = earlier.filter(|earlier| !matches!(earlier, Error::OutOfReach { .. }));
            return Ok(limit.into_iter().chain([error]).min_by_key(Error::is_hopeless));
        }
        Error::OutOfReach { reason } => reason,
        Error::TooLarge { .. } => error.to_string(),
        fault => return Err(fault),
    };
    Ok(match earlier {
        _ if reason.is_empty() => earlier,
        Some(Error::OutOfReach { reason: first }) if !first.contains(&reason) => {
            Some(Error::out_of_reach(format!("{first}; and {reason}")))
        }
        _ => earlier.or(Some(Error::OutOfReach { reason })),
    })
}
