//! The same rules in fewer and wider parts, so that different statements of one game meet.
//!
//! Nothing here is trusted. It only proposes a form, which is played once the decision procedure
//! has shown that it allows the same moves as the rules that were typed.

use super::clause::{Clause, ClauseKind};
use super::condition::Condition;
use super::decide::{Decider, last_where};
use super::linear::{I, J, Linear, X, Y};
use super::plain;
use super::set::{ClauseSet, insert};
use crate::rules::moves::Progression;

impl ClauseSet {
    /// The same game, without the conditions and clauses that add nothing. A clause that only says
    /// what a few rays, leaps or a band say has become those. Where that form cannot be shown to
    /// have the same moves, the rules stay as they are.
    pub(crate) fn simplified(&self) -> Self {
        let proposal = self.proposal();
        if self.has_same_moves(&proposal) { proposal } else { self.clone() }
    }

    /// What [`simplified`](Self::simplified) checks.
    pub(crate) fn proposal(&self) -> Self {
        if self.is_plain() {
            return self.clone();
        }
        let (decider, union) = (&mut Decider::new(), self.union());
        let mut simpler = Self { clauses: Vec::new(), ..self.clone() };
        // The origin has no options in any game.
        simpler.terminals.retain(|set| !decider.covers(&[vec![(X + Y).equals(0)]], set));
        // In a symmetric game, a clause and its mirror image stay each other's.
        let is_symmetric = self.is_symmetric();
        let images = |clause: &Clause| {
            [clause.clone(), if is_symmetric { clause.mirrored() } else { clause.clone() }]
        };
        let mut thin = Vec::new();
        for [clause, image] in self.clauses.iter().map(images) {
            for clause in images(&widest(decider, &union, clause.max(image))) {
                let is_thin = plain::heading(&clause).is_some();
                insert(if is_thin { &mut thin } else { &mut simpler.clauses }, clause);
            }
        }
        simpler.add_thin(decider, thin);
        for pair in simpler.clauses.clone().iter().map(images) {
            let mut rest = simpler.clone();
            rest.clauses.retain(|clause| !pair.contains(clause));
            if decider.covers(&rest.union(), &pair[0].all_conditions()) {
                simpler = rest;
            }
        }
        simpler
    }

    /// Adds clauses that fill no sector, as parts of the move set where they are no more than that.
    fn add_thin(&mut self, decider: &mut Decider, thin: Vec<Clause>) {
        // A band or one of the queen's rays may be spread over several clauses.
        let union = Self { clauses: thin.clone(), ..self.plain.clone().into() }.union();
        let mut holds = |part: Clause| decider.covers(&union, &part.all_conditions());
        let rays = [Progression::ROW, Progression::COLUMN].into_iter();
        let mut rays = rays.filter(|&ray| holds(plain::progression(ray)));
        let wider = rays.try_fold(self.plain.clone(), |set, ray| set.ray(ray.step.x, ray.step.y));
        let wider = match last_where(|width| holds(plain::band(width))) {
            0 => wider,
            width => wider.and_then(|set| set.band(width)),
        };
        self.plain = wider.unwrap_or_else(|_| self.plain.clone());
        for clause in thin {
            if decider.covers(&Self::from(self.plain.clone()).union(), &clause.all_conditions()) {
                continue;
            }
            let moves = plain::move_set(&clause).map(|more| more.union(&self.plain).within_limit());
            match moves {
                Some(Ok(moves)) => self.plain = moves,
                _ => insert(&mut self.clauses, clause),
            }
        }
    }
}

/// `clause` without each condition that only keeps out moves of `union`.
fn widest(decider: &mut Decider, union: &[Vec<Condition>], clause: Clause) -> Clause {
    let falls =
        |taken: &Linear| decider.refutes(&[clause.all_conditions(), vec![taken.below(0)]].concat());
    let kind = if [I, J].iter().all(falls) { ClauseKind::Take } else { clause.kind };
    Clause { kind, conditions: decider.widened(union, &kind.implied(), clause.conditions) }
}
