//! Deciding a statement.
//!
//! 1. A false statement mostly fails near the origin. So the game's positions there are compared
//!    with the stated ones first. That needs no automaton of the game, and works for any rules.
//! 2. The stated set becomes an automaton, and goes to the checker.
//! 3. A statement that holds only within some positions fails the checker's equation. Then the
//!    game's own automaton is learned, and the two are compared there.

use super::automaton::PairAutomaton;
use super::checked::Proof;
use super::statement::{StatedSet, Statement};
use super::verdict::{Counterexample, Theorem, Verdict};
use crate::automata::Numeration;
use crate::claim::Claim;
use crate::error::{Error, Result};
use crate::guess::by_total;
use crate::limits::{Buffer, Meter};
use crate::nimber::Nimber;
use crate::position::{Board, Point, Position};
use crate::prover::Proved;
use crate::ruleset::Ruleset;
use crate::solve::Solve;

/// The totals `x + y` below which two sets are compared before a proof is sought, and after it has
/// been refused.
const LISTED_TOTALS: [u64; 2] = [512, 1 << 15];

/// The same for a claim that has no automaton, and so is evaluated cell by cell.
const EVALUATED_TOTALS: [u64; 2] = [8, 128];

/// A comparison goes no further once a set has this many cells, or listing it takes these steps.
const MOST_CELLS: usize = 1 << 14;
const LIST_STEPS: u64 = 1 << 28;

impl Statement {
    pub(crate) fn decide(self, game: &Ruleset) -> Result<Verdict> {
        if self.value.0 > 0 {
            game.plan.rules.require_values()?;
            if let StatedSet::Game(other) = &self.set {
                other.plan.rules.require_values()?;
            }
        }
        let (meter, is_mirrored) = (game.limits().meter(), self.is_mirrored(game));
        let stated = self.set.clone();
        let mut trial = Trial {
            statement: &self,
            game,
            is_mirrored,
            stated,
            within: None,
            fails_outside: false,
            meter,
        };
        let finding = match trial.run() {
            Err(refusal) if !refusal.is_interruption() => {
                trial.meter.renew_steps();
                trial.compare(Reach::Far).ok().flatten().ok_or(refusal)
            }
            finding => finding,
        };
        Ok(match finding? {
            Finding::Proof(proof) => Verdict::True(Theorem { statement: self, proof }),
            Finding::Fault { at, is_stated } => {
                Verdict::False(Counterexample::new(&self, game, at, is_stated)?)
            }
        })
    }
}

enum Finding {
    Proof(Proof),
    Fault { at: Point, is_stated: bool },
}

#[derive(Clone, Copy)]
enum Reach {
    Near,
    Far,
}

/// One statement about one game, while it is being decided.
struct Trial<'a> {
    statement: &'a Statement,
    game: &'a Ruleset,
    is_mirrored: bool,
    /// The stated set, in the form that is quickest to list so far.
    stated: StatedSet,
    /// The positions that the statement is about, once they are an automaton.
    within: Option<PairAutomaton>,
    /// Whether the two sets are known to differ at a position that the statement is not about.
    fails_outside: bool,
    meter: Meter,
}

impl Trial<'_> {
    fn run(&mut self) -> Result<Finding> {
        let Statement { set, value, within } = self.statement;
        if let Some(claim) = within {
            self.within = Some(self.automaton(claim, claim.numeration()?)?);
        }
        if let StatedSet::Claim(claim) = set {
            if let Some(fault) = self.compare(Reach::Near)? {
                return Ok(fault);
            }
            self.stated = StatedSet::Automaton(self.automaton(claim, claim.numeration()?)?);
        }
        if let Some(fault) = self.compare(Reach::Near)? {
            return Ok(fault);
        }
        let stated = match &self.stated {
            StatedSet::Automaton(automaton) => automaton.clone(),
            StatedSet::Game(other) => learn(other, value.0)?.automata()[value.0 as usize].clone(),
            StatedSet::Claim(_) => unreachable!("it has become an automaton"),
        };
        let stated = (stated, if let StatedSet::Claim(claim) = set { Some(claim) } else { None });

        if !self.fails_outside {
            let mut sets = Vec::new();
            if let Some(last) = value.0.checked_sub(1) {
                let lower = learn(self.game, last)?;
                sets.extend(
                    lower.automata()[..=last as usize].iter().map(|one| (one.clone(), None)),
                );
            }
            sets.push(stated.clone());
            match Proof::check(self.game, &self.in_one_numeration(&sets)?) {
                Err(Error::WrongAutomaton { .. }) if within.is_some() => {}
                Err(Error::WrongAutomaton { x, y, is_accepted, .. }) => {
                    let at = Point { x: x.into(), y: y.into() };
                    return Ok(Finding::Fault { at, is_stated: is_accepted });
                }
                proof => return proof.map(Finding::Proof),
            }
        }

        let proof = learn(self.game, value.0)?;
        let own = (proof.automata()[value.0 as usize].clone(), None);
        let within = (self.within.clone().expect("it fails outside something"), within.as_ref());
        let sets = self.in_one_numeration(&[own, stated, within])?;
        let ([own, stated, within], meter) = ([0, 1, 2].map(|k| &sets[k].set), &mut self.meter);
        let (missing, extra) = (own.minus(stated, meter)?, stated.minus(own, meter)?);
        let faults = missing.union(&extra, sets[0].numeration, meter)?.times(within, 1, meter)?;
        if faults.is_empty() {
            return Ok(Finding::Proof(proof));
        }
        let at = Proved::new(sets[0].numeration).witness(&faults, None, meter)?;
        let is_stated = sets[1].accepts(at.clone().into_position::<crate::BigUint>()?)?;
        Ok(Finding::Fault { at, is_stated })
    }

    /// The least position of the statement at which the two sets differ, if there is one in reach.
    fn compare(&mut self, reach: Reach) -> Result<Option<Finding>> {
        let is_evaluated = matches!(self.stated, StatedSet::Claim(_));
        let last = if is_evaluated { EVALUATED_TOTALS } else { LISTED_TOTALS }[reach as usize];
        let totals = std::iter::successors(Some(8), |total| Some(4 * total));
        for total in totals.take_while(|&total| total <= last) {
            let own = self.cells(&StatedSet::Game(self.game.clone()), total)?;
            let Some((own, stated)) = own.zip(self.cells(&self.stated.clone(), total)?) else {
                break;
            };
            let cells =
                own.iter().map(|&at| (at, false)).chain(stated.iter().map(|&at| (at, true)));
            let mut cells = Buffer::collect(cells, &mut self.meter)?;
            cells.sort_unstable_by_key(|(at, _)| by_total(at));
            for same in cells.chunk_by(|(a, _), (b, _)| a == b) {
                let &[(at, is_stated)] = same else { continue };
                let is_within = match (&self.within, &self.statement.within) {
                    (Some(automaton), _) => automaton.accepts(at)?,
                    (None, Some(claim)) => self.holds(claim, at)?,
                    (None, None) => true,
                };
                if is_within {
                    return Ok(Some(Finding::Fault { at: at.to_point(), is_stated }));
                }
                self.fails_outside = true;
            }
            if own.len().max(stated.len()) > MOST_CELLS {
                break;
            }
        }
        Ok(None)
    }

    /// The cells of `set` whose `x + y` is below `total`, unless a game is slow to list them.
    fn cells(&mut self, set: &StatedSet, total: u64) -> Result<Option<Buffer<Position>>> {
        let (board, mut cells) = (Board::square(total), Buffer::new());
        let is_below = |at: &Position| at.x + at.y < total;
        match set {
            StatedSet::Automaton(automaton) => {
                cells = automaton.cells_below(total, &mut self.meter)?
            }
            StatedSet::Claim(claim) => {
                for at in board.positions().filter(is_below) {
                    let held = self.holds(claim, at)?.then_some(at);
                    cells.extend(held, &mut self.meter)?;
                }
            }
            StatedSet::Game(game) => {
                let steps = game.limits().steps().min(LIST_STEPS);
                let game = game.with_limits(game.limits().clone().with_steps(steps));
                let listed = match self.statement.value {
                    Nimber(0) => game.p_positions(board),
                    value => game.cells_of_value(value, board),
                };
                let listed = listed.and_then(|listed| {
                    listed.affordable()?.try_for_each(|at| {
                        cells.extend(Some(at?).filter(is_below), &mut self.meter)
                    })
                });
                return match listed {
                    Err(error) if error.is_interruption() => Err(error),
                    listed => Ok(listed.ok().map(|()| cells)),
                };
            }
        }
        Ok(Some(cells))
    }

    fn holds(&mut self, claim: &Claim, at: Position) -> Result<bool> {
        Ok(claim.has(&at.to_point(), &mut self.meter)?
            || self.is_mirrored && claim.has(&at.mirrored().to_point(), &mut self.meter)?)
    }

    fn automaton(&mut self, claim: &Claim, numeration: Numeration) -> Result<PairAutomaton> {
        PairAutomaton::of_claim(claim, self.is_mirrored, numeration, &mut self.meter)
    }

    /// The same sets, all in the numeration of one of them. A set goes into another numeration by
    /// way of its claim: the one beside it, or else one that is found for it.
    fn in_one_numeration(
        &mut self,
        sets: &[(PairAutomaton, Option<&Claim>)],
    ) -> Result<Vec<PairAutomaton>> {
        'numerations: for numeration in sets.iter().map(|(set, _)| set.numeration) {
            let mut all = Vec::new();
            for (set, claim) in sets {
                if set.numeration == numeration {
                    all.push(set.clone());
                    continue;
                }
                let claim = match claim {
                    Some(claim) => Some(Claim::clone(claim)),
                    None => set.formula(self.is_mirrored, &mut self.meter)?,
                };
                let Some(claim) = claim.filter(|claim| claim.suits(numeration)) else {
                    continue 'numerations;
                };
                all.push(self.automaton(&claim, numeration)?);
            }
            return Ok(all);
        }
        let mut names = Vec::from_iter(sets.iter().map(|(set, _)| set.numeration.to_string()));
        names.dedup();
        let names = names.join(" and ");
        Err(Error::out_of_reach(format!("the sets to be compared need the numerations {names}")))
    }
}

fn learn(game: &Ruleset, last: u64) -> Result<Proof> {
    game.proved_to_value(Nimber(last))?.proof()
}
