//! Answers from automata that are proved right: those that the game was given, or those that a short
//! search finds unasked, one Grundy value after another.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::{engines, locked};
use crate::arith::Int;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Goal, Source, drain};
use crate::error::{Error, Result};
use crate::formula::pairs::{Pairs, PointStream};
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Point, Position};
use crate::prover::{AutomaticSolution, Effort, LinearRules, Sampler, search};
use crate::rules::Rules;
use crate::solver::{Cost, Question, Solver, Wanted, declined, value_by_outcome};

/// The least that a proof takes.
const FIRST_STEPS: u64 = 1 << 20;

/// The most that the short search spends on the P-positions, and on all other values together. A game
/// with a theorem needs the first only for the sake of the second, and gets no more for it.
const OUTCOME_STEPS: u64 = 1_500_000_000;
const VALUE_STEPS: u64 = 400_000_000;

pub(super) struct Prover {
    rules: Rules,
    /// Whether the game has a theorem, which is the better way to its outcomes.
    has_theorem: bool,
    given: Option<Arc<AutomaticSolution>>,
    learned: Mutex<Learned>,
}

#[derive(Default)]
struct Learned {
    /// By the last Grundy value that each is for.
    solutions: BTreeMap<u64, Arc<AutomaticSolution>>,
    /// Why the short search has stopped at the next value.
    failure: Option<Error>,
    /// Its steps so far on the values above 0.
    value_steps: u64,
}

impl Prover {
    pub(super) fn new(
        rules: &Rules,
        has_theorem: bool,
        given: Option<Arc<AutomaticSolution>>,
    ) -> Self {
        let solutions = given.iter().map(|given| (last_value(given), Arc::clone(given))).collect();
        let learned = Mutex::new(Learned { solutions, ..Learned::default() });
        Self { rules: rules.clone(), has_theorem, given, learned }
    }

    pub(super) fn given(&self) -> Option<&Arc<AutomaticSolution>> {
        self.given.as_ref()
    }

    /// Automata for the Grundy values up to `value`, and for no others unless they were given.
    pub(super) fn prove(&self, value: u64, meter: &mut Meter) -> Result<Arc<AutomaticSolution>> {
        if value > 0 {
            self.rules.require_values()?;
        }
        let given = self.given.clone().filter(|given| value <= last_value(given));
        let known = given.or_else(|| locked(&self.learned).solutions.get(&value).cloned());
        known.map_or_else(|| self.search(value, Effort::FULL, meter), Ok)
    }

    fn search(
        &self,
        value: u64,
        effort: Effort,
        meter: &mut Meter,
    ) -> Result<Arc<AutomaticSolution>> {
        let lower =
            locked(&self.learned).solutions.range(..value).next_back().map(|it| it.1.clone());
        let (linear, lower) = (linear_rules(&self.rules)?, lower.as_ref().map(|it| &it.proved));
        let proved = search(&linear, &SieveSampler(&self.rules), value, lower, effort, meter)?;
        let solution = Arc::new(AutomaticSolution::new(linear, proved, meter)?);
        let mut learned = locked(&self.learned);
        learned.solutions.insert(value, Arc::clone(&solution));
        learned.failure = None;
        Ok(solution)
    }

    /// The solution with the most values.
    fn known(&self) -> Option<Arc<AutomaticSolution>> {
        locked(&self.learned).solutions.values().next_back().cloned()
    }

    /// A solution that reaches `value`, by the short search if need be.
    fn reaching(&self, value: u64, meter: &mut Meter) -> Result<Arc<AutomaticSolution>> {
        loop {
            match self.known() {
                Some(known) if value <= last_value(&known) => return Ok(known),
                known => self.learn(known.map_or(0, |known| last_value(&known) + 1), meter)?,
            }
        }
    }

    /// The short search for one more value. A failure is kept unless it is a limit of the caller's.
    fn learn(&self, value: u64, meter: &mut Meter) -> Result<()> {
        let ration = match &*locked(&self.learned) {
            Learned { failure: Some(failure), .. } => return Err(failure.clone()),
            _ if value == 0 && !self.has_theorem => OUTCOME_STEPS,
            learned => VALUE_STEPS.saturating_sub(learned.value_steps),
        };
        let (before, _) = meter.steps();
        let failure = match meter.attempt(ration, |meter| self.search(value, Effort::SHORT, meter))
        {
            Ok(Some(_)) if value == 0 => return Ok(()),
            Ok(Some(_)) => {
                locked(&self.learned).value_steps += meter.steps().0 - before;
                return Ok(());
            }
            Ok(None) if value == 0 => Error::out_of_reach("no automaton found in a short search"),
            Ok(None) => Error::out_of_reach(format!(
                "a short search proves only the Grundy values below {value}"
            )),
            Err(failure @ (Error::OutOfReach { .. } | Error::TooLarge { .. })) => failure,
            Err(limit) => return Err(limit),
        };
        Err(locked(&self.learned).failure.insert(failure).clone())
    }
}

fn last_value(solution: &AutomaticSolution) -> u64 {
    solution.proved.layers().len() as u64 - 1
}

impl Solver for Prover {
    fn cost(&self, question: Question, meter: &mut Meter) -> Option<Cost> {
        let known = self.known();
        let (is_known, is_for_values) = match question {
            Question::Value(at, &Measure::GRUNDY) => {
                (known.is_some_and(|known| matches!(known.layer_of(at, meter), Ok(Some(_)))), true)
            }
            Question::Options(_, wanted) if question.is_for_grundy_options() => {
                (known.is_some_and(|known| *wanted.value <= last_value(&known).into()), true)
            }
            // A sweep lists pairs faster.
            Question::Stream if self.given.is_none() => return Some(Cost::LAST),
            _ if question.needs_only_outcomes() => (known.is_some(), false),
            _ => return None,
        };
        Some(if is_known {
            Cost::AtLeast(0)
        } else if self.has_theorem && !is_for_values || locked(&self.learned).failure.is_some() {
            Cost::LAST
        } else {
            Cost::Learning(FIRST_STEPS)
        })
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        let mut solution = self.reaching(0, meter)?;
        loop {
            match (solution.layer_of(at, meter)?, measure) {
                (value, Measure::Outcome(_)) => return value_by_outcome(value == Some(0), measure),
                (Some(value), _) => return Ok((value as u64).into()),
                (None, _) => solution = self.reaching(last_value(&solution) + 1, meter)?,
            }
        }
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let value = wanted.value.to_u64().ok_or_else(declined)?;
        let targets = self.reaching(value, meter)?.targets(from, value, wanted.most, meter)?;
        self.rules.options_among(from, targets, meter)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        Some(self)
    }
}

impl Pairs for Prover {
    fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        self.reaching(0, meter)?.pairs()?.partners(heap, meter)
    }

    fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        self.reaching(0, meter)?.pairs()?.nth(n, meter)
    }

    fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        self.reaching(0, meter)?.pairs()?.count_below(bound, meter)
    }

    fn source(&self, from: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        Ok(Box::new(self.reaching(0, meter)?.pairs()?.windows(from.into())))
    }

    fn stream(&self, from: &Int, meter: &mut Meter) -> Result<PointStream> {
        let solution = self.reaching(0, meter)?;
        let mut pairs = solution.pairs()?.windows(from.clone());
        // Only a stream of words can end.
        if solution.pairs()?.end.is_some() {
            return Err(declined());
        }
        Ok(Box::new(move |meter| Ok(pairs.next(meter)?.expect("there is no last pair"))))
    }
}

/// The rules as they were typed, in the form that the checker reads.
pub(crate) fn linear_rules(rules: &Rules) -> Result<LinearRules> {
    let moves = rules.typed_moves().ok_or_else(|| {
        let reason = format!("the moves of {} are not linear conditions", rules.name);
        Error::not_applicable("a proof", reason)
    })?;
    LinearRules::new(&moves, &rules.region, &rules.convention)
}

/// The learner's data, from the rules alone.
struct SieveSampler<'a>(&'a Rules);

impl Sampler for SieveSampler<'_> {
    fn is_symmetric(&self) -> bool {
        self.0.facts().symmetric
    }

    fn visit(
        &self,
        value: u64,
        side: u64,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Position, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let board = Board::square(side);
        if value == 0 {
            return engines::each_p_position(self.0, board, 0, meter, visit);
        }
        let cells = engines::cells_of_value(self.0, value, Extent::Board(board), meter)?;
        drain(cells, Goal::Columns(side), side, meter, visit)
    }
}
