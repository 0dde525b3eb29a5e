//! Refusing a long sweep early, once its pace shows that it cannot end within the step limit.

use crate::error::Result;
use crate::limits::Meter;

/// The steps before the first look at the pace, or this share of a ration if that is less. It is
/// looked at again each time they double.
const FIRST_LAP: u64 = 1 << 24;
const FIRST_SHARE: u64 = 64;

/// A sweep is refused when, at its latest pace, it would take this many times the steps left. One
/// that is only on a ration has no margin, since it can have another turn.
const MARGIN: u128 = 4;

/// The steps that each unit of a sweep has been taking.
pub(super) struct Pace {
    total: u64,
    /// The steps spent and the units done when this lap began, and its length in steps.
    spent: u64,
    done: u64,
    lap: u64,
    /// The steps that a unit took in the lap before.
    rate: Option<u64>,
}

impl Pace {
    pub(super) fn new(total: u64, meter: &Meter) -> Self {
        let (spent, left) = meter.steps();
        let lap = if meter.is_rationed() { FIRST_LAP.min(left / FIRST_SHARE) } else { FIRST_LAP };
        Self { total, spent, done: 0, lap, rate: None }
    }

    /// Notes that `done` units are done. A sweep that is speeding up is never refused.
    pub(super) fn check(&mut self, done: u64, meter: &Meter) -> Result<()> {
        let (spent, _) = meter.steps();
        let steps = spent.saturating_sub(self.spent);
        if steps < self.lap || done <= self.done {
            return Ok(());
        }
        let rate = steps / (done - self.done);
        let is_steady = self.rate.replace(rate).is_some_and(|before| rate >= before - before / 8);
        (self.spent, self.done, self.lap) = (spent, done, self.lap.saturating_mul(2));
        let to_come = u128::from(rate) * u128::from(self.total.saturating_sub(done));
        let margin = if meter.is_rationed() { 1 } else { MARGIN };
        if is_steady { meter.afford_steps(to_come / margin) } else { Ok(()) }
    }
}
