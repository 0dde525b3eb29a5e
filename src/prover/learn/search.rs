//! The search for a proof: several numerations race over ever larger boards.

use std::collections::HashMap;

use super::diagram::{Diagram, SampledCell};
use super::slopes;
use crate::automata::{Automaton, Numeration};
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::position::Position;
use crate::prover::check::{LinearRules, Proved};

/// Where the learner gets its data.
pub(crate) trait Sampler {
    /// Whether the game treats both heaps alike. Then only the cells with `x ≤ y` are read.
    fn is_symmetric(&self) -> bool;

    /// Visits, once each, cells of Grundy value `value` that include those with both heaps below
    /// `side`. Value 0 stands for the P-positions.
    fn visit(
        &self,
        value: u64,
        side: u64,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Position, &mut Meter) -> Result<()>,
    ) -> Result<()>;
}

/// How long a search goes on, if the meter lets it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// A numeration is dropped once it is seen to need more states than this.
    states: usize,
    /// The side of the largest board.
    side: u64,
}

impl Effort {
    /// For the attempt that comes before a refusal. Its caller sets the steps.
    pub(crate) const SHORT: Self = Self { states: 1000, side: 1 << 22 };
    pub(crate) const FULL: Self = Self { states: 100_000, side: 1 << 31 };
}

/// The numerations that are tried whatever the slopes.
const USUAL: [Numeration; 3] = [Numeration::FIBONACCI, Numeration::BINARY, Numeration::PELL];

/// The side of the first board that is sieved.
const FIRST_SIDE: u64 = 32;

/// A wrong guess can explode in the checker instead of failing, so a check is rationed by the steps
/// that the learning has taken. A new guess is seldom right, and gets this share of them.
const NEW_GUESS_DIVISOR: u64 = 4;

/// A guess that a larger board has given again gets them all and these steps too, times the square of the
/// factor by which the board has grown, up to [`MOST_TRUST`].
const CHECK_STEPS: u64 = 4_000_000;
const MOST_TRUST: u64 = 1 << 10;

/// Proves automata for the values up to `value`. `known` is what is proved already.
///
/// [`Error::OutOfReach`] says that the whole `effort` was made, so no limits would change it. Where a
/// limit cut the search short, the error is that limit's.
pub(crate) fn search(
    rules: &LinearRules,
    cells: &dyn Sampler,
    value: u64,
    known: Option<&Proved>,
    effort: Effort,
    meter: &mut Meter,
) -> Result<Proved> {
    let proved =
        known.map(|known| (known.layers()[0].numeration, known.clone())).into_iter().collect();
    let (other_steps, _) = meter.steps();
    Learner { rules, cells, effort, proved, other_steps, limit: None }.race(&USUAL, value, meter)
}

struct Learner<'a> {
    rules: &'a LinearRules,
    cells: &'a dyn Sampler,
    effort: Effort,
    /// The lower values that are proved, in each numeration.
    proved: HashMap<Numeration, Proved>,
    /// The steps on the meter that did not go into learning.
    other_steps: u64,
    /// A limit on memory that has cut a check short.
    limit: Option<Error>,
}

/// A numeration in the race for one value.
struct Runner {
    diagram: Diagram,
    is_dropped: bool,
    /// Its guess for the largest board so far.
    guess: Option<Automaton>,
    /// The side of the first board that gave this guess, for as long as it may be right.
    guessed_at: Option<u64>,
}

impl Runner {
    fn new(numeration: Numeration) -> Self {
        Self { diagram: Diagram::new(numeration), is_dropped: false, guess: None, guessed_at: None }
    }
}

/// Drops the numerations that need too many states, or far more than another.
fn thin_out(runners: &mut [Runner], most_states: usize) {
    let running = runners.iter().filter(|runner| !runner.is_dropped);
    let standings = Vec::from_iter(running.map(|one| (one.diagram.side(), one.diagram.width())));
    for Runner { diagram, is_dropped, guess, .. } in runners {
        let beats = |&(side, width): &(u64, usize)| {
            2 * side >= diagram.side() && 4 * width.max(100) < diagram.width()
        };
        if diagram.width() > most_states || standings.iter().any(beats) {
            diagram.retire();
            (*is_dropped, *guess) = (true, None);
        }
    }
}

impl Learner<'_> {
    /// Proves `value` in one of `numerations`. If there are several, the slopes may bring in others.
    fn race(
        &mut self,
        numerations: &[Numeration],
        value: u64,
        meter: &mut Meter,
    ) -> Result<Proved> {
        let mut runners = Vec::from_iter(numerations.iter().copied().map(Runner::new));
        let (mut sample, mut sampled, states) = (Buffer::new(), 0, self.effort.states);
        for bound in (FIRST_SIDE.ilog2()..=self.effort.side.ilog2()).map(|power| 1 << power) {
            let running = runners.iter().filter(|runner| !runner.is_dropped);
            let sides = running.flat_map(|runner| runner.diagram.next_sides());
            let Some(&side) = sides.filter(|&&side| side <= bound).max() else { continue };
            if side > sampled {
                self.sample(value, side, &mut sample, meter)?;
                sampled = side;
            }
            if numerations.len() > 1 {
                meter.spend(100_000 + 8 * sample.len() as u64)?;
                for numeration in slopes::suggested(&sample, sampled) {
                    if runners.iter().all(|runner| runner.diagram.numeration != numeration) {
                        runners.insert(0, Runner::new(numeration));
                    }
                }
            }
            for runner in runners.iter_mut().filter(|runner| !runner.is_dropped) {
                let (side, diagram) = (runner.diagram.side(), &mut runner.diagram);
                while diagram.next_sides()[0] <= sampled && diagram.width() <= states {
                    diagram.grow(&sample, meter)?;
                }
                meter.report_steps();
                if diagram.side() > side
                    && diagram.width() <= states
                    && let Some(proved) = self.try_guess(runner, value, meter)?
                {
                    return Ok(proved);
                }
            }
            thin_out(&mut runners, states);
        }
        let tried = runners.iter().map(|Runner { diagram, .. }| {
            let (side, states) = (diagram.side(), diagram.width());
            format!("{} below {side} ({states} or more states)", diagram.numeration)
        });
        let sought = if value > 0 { format!(" for Grundy value {value}") } else { String::new() };
        let reason =
            format!("no automaton found{sought}; tried {}", Vec::from_iter(tried).join(", "));
        Err(self.limit.clone().unwrap_or(Error::out_of_reach(reason)))
    }

    fn sample(
        &self,
        value: u64,
        side: u64,
        sample: &mut Buffer<SampledCell>,
        meter: &mut Meter,
    ) -> Result<()> {
        sample.clear();
        let upper_only = self.cells.is_symmetric();
        self.cells.visit(value, side, meter, &mut |Position { x, y }, meter| {
            meter.spend(4)?;
            let is_wanted = x.max(y) < side && (x <= y || !upper_only);
            if is_wanted { sample.push([x as u32, y as u32], meter) } else { Ok(()) }
        })
    }

    /// Gives the runner's guess for its new board a ration of the checker's time.
    fn try_guess(
        &mut self,
        runner: &mut Runner,
        value: u64,
        meter: &mut Meter,
    ) -> Result<Option<Proved>> {
        let guess = runner.diagram.guess(meter)?;
        if guess != runner.guess {
            (runner.guess, runner.guessed_at) = (guess, Some(runner.diagram.side()));
        }
        let Some((guess, side)) = runner.guess.as_ref().zip(runner.guessed_at) else {
            return Ok(None);
        };
        let (before, other_steps) = (meter.steps().0, self.other_steps);
        let trust = (runner.diagram.side().pow(2) / side.pow(2)).min(MOST_TRUST);
        let ration = match before - other_steps {
            learning if runner.diagram.side() == side => learning / NEW_GUESS_DIVISOR,
            learning => learning.saturating_add(CHECK_STEPS).saturating_mul(trust),
        };
        // The lower values share the ration, since this numeration may not suit them.
        self.other_steps = before;
        let verdict = meter.attempt(ration, |meter| self.check(guess.clone(), value, meter));
        self.other_steps = other_steps + (meter.steps().0 - before);
        match verdict {
            Ok(Some(None)) | Err(Error::OutOfReach { .. }) => runner.guessed_at = None,
            Err(Error::MemoryLimit { .. } | Error::OutOfMemory { .. }) => {
                self.limit = verdict.err()
            }
            verdict => return verdict.map(Option::flatten),
        }
        Ok(None)
    }

    /// Proves the values below `value` in the numeration of `guess`, and then that, if it is right.
    fn check(
        &mut self,
        mut guess: Automaton,
        value: u64,
        meter: &mut Meter,
    ) -> Result<Option<Proved>> {
        let mut proved = self.proved.get(&guess.numeration).cloned().unwrap_or_default();
        for lower in proved.layers().len() as u64..value {
            proved = self.race(&[guess.numeration], lower, meter)?;
            self.proved.insert(guess.numeration, proved.clone());
        }
        if self.cells.is_symmetric() {
            guess = guess.with_mirror_images(meter)?;
        }
        Ok(proved.check(&guess, self.rules, meter)?.is_empty().then_some(proved))
    }
}
