//! Positions of a clause game that have no options, or an option that is terminal.
//!
//! A large terminal set is a solid block of P-positions, which a sweep would have to visit one by
//! one. A position in or beside it needs only a look at its options.

use std::sync::Arc;

use crate::arith::Int;
use crate::engine::measure::Measure;
use crate::engine::memo::Valuation;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::position::{Point, Position};
use crate::rules::Rules;
use crate::rules::clauses::ClauseSet;
use crate::rules::clauses::options::OptionLister;
use crate::solver::{Cost, Question, Solver, Wanted, declined};

/// About what it takes to find one option, and to list each further one.
const FIRST_STEPS: u64 = 1 << 14;
const OPTION_STEPS: u64 = 20;

/// It gives up after this many steps.
const MOST_STEPS: u64 = 1 << 28;

pub(super) struct NearEnd(Rules);

impl NearEnd {
    pub(super) fn for_rules(rules: &Rules) -> Option<Arc<dyn Solver>> {
        rules.clauses().map(|_| Arc::new(Self(rules.clone())) as _)
    }

    fn clauses(&self) -> &ClauseSet {
        self.0.clauses().expect("the moves are clauses")
    }

    /// The terminal options of `from`, and whether it has no others.
    fn terminal_options(
        &self,
        from: &Point,
        meter: &mut Meter,
    ) -> Result<(Buffer<Position>, bool)> {
        let (clauses, region) = (self.clauses(), &self.0.region);
        if clauses.is_terminal(from) {
            return Ok((Buffer::new(), true));
        }
        let from = from.to_words().map_err(|_| declined())?;
        let listed = meter.attempt(MOST_STEPS, |meter| {
            let mut options = match clauses.terminals.is_empty() {
                true => OptionLister::new(clauses).some(from, region, 1, meter)?,
                false => self.0.options(from, meter)?,
            };
            let count = options.len();
            meter.spend(OPTION_STEPS * count as u64)?;
            options.retain(|to| clauses.is_terminal(&to.to_point()));
            let is_all = options.len() == count;
            Ok((options, is_all))
        });
        match listed {
            Ok(None) | Err(Error::MemoryLimit { .. } | Error::Overflow { .. }) => Err(declined()),
            listed => listed?.ok_or_else(declined),
        }
    }
}

impl Solver for NearEnd {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        let (Question::Value(at, _) | Question::Options(at, _)) = question else { return None };
        let steps = match self.clauses() {
            clauses if clauses.terminals.is_empty() => FIRST_STEPS,
            clauses if clauses.is_terminal(at) => 0,
            _ => (&at.x + &at.y).to_u64()?.saturating_mul(OPTION_STEPS),
        };
        (steps < MOST_STEPS).then_some(Cost::AtLeast(steps))
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        let (terminals, is_all) = self.terminal_options(at, meter)?;
        let value = measure.combine(&vec![measure.combine(&[]); terminals.len()]);
        // Enough P-options win, whatever the other options are.
        let is_won = matches!(measure, Measure::Outcome(play) if !play.misere) && value == 1;
        if is_all || is_won { Ok(u64::from(value).into()) } else { Err(declined()) }
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let (mut terminals, is_all) = self.terminal_options(from, meter)?;
        if Int::from(u64::from(wanted.measure.combine(&[]))) != *wanted.value {
            terminals.clear();
        }
        if !is_all && (terminals.len() as u64) < wanted.most {
            return Err(declined());
        }
        Buffer::collect(terminals.iter().map(Position::to_point), meter)
    }
}
