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
use crate::automata::{Automaton, Track};
use crate::claim::Claim;
use crate::error::{Error, Result};
use crate::guess::by_total;
use crate::limits::{Buffer, Meter};
use crate::nimber::Nimber;
use crate::position::{Board, Point, Position};
use crate::ruleset::Ruleset;
use crate::solve::Solve;

/// The totals `x + y` below which two sets are compared.
struct Reach {
    listed: u64,
    /// For a claim that has no automaton, and so is evaluated cell by cell.
    evaluated: u64,
}

/// Before a proof is sought, and after it has been refused.
const NEAR: Reach = Reach { listed: 512, evaluated: 8 };
const FAR: Reach = Reach { listed: 1 << 15, evaluated: 128 };

/// A comparison goes no further once a set has this many cells, or listing it takes these steps.
const MOST_CELLS: usize = 1 << 14;
const LIST_STEPS: u64 = 1 << 28;

impl Statement {
    pub(crate) fn decide(&self, game: &Ruleset) -> Result<Verdict> {
        if self.value.0 > 0 {
            game.plan.rules.require_values()?;
            if let StatedSet::Game(other) = &self.set {
                other.plan.rules.require_values()?;
            }
        }
        let (meter, is_mirrored) = (&mut game.limits().meter(), self.is_mirrored(game));
        let (statement, stated, within, fails_outside) = (self, None, None, false);
        let mut trial =
            Trial { statement, game, is_mirrored, stated, within, fails_outside, meter };
        match trial.run() {
            Err(refusal) if !refusal.is_interruption() => {
                trial.meter.renew_steps();
                trial.compare(FAR).ok().flatten().ok_or(refusal)
            }
            verdict => verdict,
        }
    }
}

/// A set, and the claim that it was made from, if any.
type Operand<'a> = (Automaton, Option<&'a Claim>);

/// One statement about one game, while it is being decided.
struct Trial<'a> {
    statement: &'a Statement,
    game: &'a Ruleset,
    is_mirrored: bool,
    /// The statement's two claims, once they are automata.
    stated: Option<Automaton>,
    within: Option<Automaton>,
    /// Whether the two sets are known to differ at a position that the statement is not about.
    fails_outside: bool,
    meter: &'a mut Meter,
}

impl Trial<'_> {
    fn run(&mut self) -> Result<Verdict> {
        let Statement { set, value: Nimber(value), within } = self.statement;
        if let Some(claim) = within {
            self.within = Some(self.automaton(claim)?);
        }
        if let Some(fault) = self.compare(NEAR)? {
            return Ok(fault);
        }
        let stated = match set {
            StatedSet::Automaton(automaton) => (automaton.set.clone(), None),
            StatedSet::Game(other) => learn(other, *value)?.1.swap_remove(*value as usize),
            StatedSet::Claim(claim) => {
                let automaton = self.automaton(claim)?;
                self.stated = Some(automaton.clone());
                if let Some(fault) = self.compare(NEAR)? {
                    return Ok(fault);
                }
                (automaton, Some(claim))
            }
        };
        let theorem = |proof| Verdict::True(Theorem { statement: self.statement.clone(), proof });

        if !self.fails_outside {
            let mut sets = if *value > 0 { learn(self.game, value - 1)?.1 } else { Vec::new() };
            sets.push(stated.clone());
            let sets = self.in_one_numeration(&sets)?.into_iter();
            match Proof::check(self.game, &Vec::from_iter(sets.map(|set| PairAutomaton { set }))) {
                Err(Error::WrongAutomaton { .. }) if within.is_some() => {}
                Err(Error::WrongAutomaton { x, y, is_accepted, .. }) => {
                    return self.refuted(Point { x: x.into(), y: y.into() }, is_accepted);
                }
                proof => return proof.map(theorem),
            }
        }

        let (proof, mut own) = learn(self.game, *value)?;
        let within = (self.within.clone().expect("it fails outside something"), within.as_ref());
        let sets = self.in_one_numeration(&[own.swap_remove(*value as usize), stated, within])?;
        let faults = sets[0].mismatches(&sets[1], self.meter)?.times(&sets[2], 1, self.meter)?;
        let Some(at) = faults.least_pair(Track::X, self.meter)? else { return Ok(theorem(proof)) };
        let is_stated = sets[1].has(&at, self.meter)?;
        self.refuted(at, is_stated)
    }

    fn refuted(&self, at: Point, is_stated: bool) -> Result<Verdict> {
        Counterexample::new(self.statement, self.game, at, is_stated).map(Verdict::False)
    }

    /// The least position of the statement at which the two sets differ, if there is one in reach.
    fn compare(&mut self, reach: Reach) -> Result<Option<Verdict>> {
        let stated = self.stated.clone().map(|set| StatedSet::Automaton(PairAutomaton { set }));
        let stated = stated.as_ref().unwrap_or(&self.statement.set);
        let last = if let StatedSet::Claim(_) = stated { reach.evaluated } else { reach.listed };
        for total in (0..).map(|round| 8 << (2 * round)).take_while(|&total| total <= last) {
            let own = self.cells(&StatedSet::Game(self.game.clone()), total)?;
            let Some((mut both, stated)) = own.zip(self.cells(stated, total)?) else {
                break;
            };
            let is_last = both.len().max(stated.len()) > MOST_CELLS;
            both.extend(stated.iter().copied(), self.meter)?;
            both.sort_unstable_by_key(by_total);
            for same in both.chunk_by(PartialEq::eq) {
                let &[at] = same else { continue };
                let is_within = match (&self.within, &self.statement.within) {
                    (Some(automaton), _) => automaton.has(&at.to_point(), self.meter)?,
                    (None, Some(claim)) => self.holds(claim, at)?,
                    (None, None) => true,
                };
                if is_within {
                    return self.refuted(at.to_point(), stated.contains(&at)).map(Some);
                }
                self.fails_outside = true;
            }
            if is_last {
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
                for at in &automaton.set.below(total, self.meter)?.sorted(self.meter)? {
                    cells.push(at.to_words()?, self.meter)?;
                }
            }
            StatedSet::Claim(claim) => {
                for at in board.positions().filter(is_below) {
                    cells.extend(self.holds(claim, at)?.then_some(at), self.meter)?;
                }
            }
            StatedSet::Game(game) => {
                let steps = game.limits().steps().min(LIST_STEPS);
                let game = game.with_limits(game.limits().clone().with_steps(steps));
                let listed = match self.statement.value {
                    Nimber(0) => game.p_positions(board),
                    value => game.cells_of_value(value, board),
                };
                let keep = |at: Result<_>| cells.extend(Some(at?).filter(is_below), self.meter);
                if let Err(error) = listed.and_then(|all| all.affordable()?.try_for_each(keep)) {
                    return if error.is_interruption() { Err(error) } else { Ok(None) };
                }
            }
        }
        Ok(Some(cells))
    }

    fn holds(&mut self, claim: &Claim, at: Position) -> Result<bool> {
        Ok(claim.has(&at.to_point(), self.meter)?
            || self.is_mirrored && claim.has(&at.mirrored().to_point(), self.meter)?)
    }

    fn automaton(&mut self, claim: &Claim) -> Result<Automaton> {
        claim.automaton(claim.numeration()?, self.is_mirrored, self.meter)
    }

    /// The same sets, all in the numeration of one of them. A set goes into another numeration by
    /// way of its claim: the one beside it, or else one that is found for it.
    fn in_one_numeration(&mut self, sets: &[Operand]) -> Result<Vec<Automaton>> {
        for numeration in sets.iter().map(|(set, _)| set.numeration) {
            let convert = |(set, claim): &Operand| {
                let claim = match claim {
                    _ if set.numeration == numeration => return Ok(Some(set.clone())),
                    Some(_) => claim.cloned(),
                    None => set.formula(self.is_mirrored, self.meter)?,
                };
                let claim = claim.filter(|claim| claim.suits(numeration));
                claim
                    .map(|claim| claim.automaton(numeration, self.is_mirrored, self.meter))
                    .transpose()
            };
            if let Some(all) = sets.iter().map(convert).collect::<Result<_>>()? {
                return Ok(all);
            }
        }
        let mut names = Vec::from_iter(sets.iter().map(|(set, _)| set.numeration.to_string()));
        names.dedup();
        let names = names.join(" and ");
        Err(Error::out_of_reach(format!("the sets to be compared need the numerations {names}")))
    }
}

/// The learner's proof of the values up to `last`, and the cells of each of those.
fn learn(game: &Ruleset, last: u64) -> Result<(Proof, Vec<Operand<'static>>)> {
    let proof = game.proved_to_value(Nimber(last))?.proof()?;
    let sets = proof.automata()[..=last as usize].iter().map(|one| (one.set.clone(), None));
    Ok((proof.clone(), sets.collect()))
}
