//! Proofs that a game has no more pairs, as Modular Wythoff soon has not.

use std::collections::{BTreeMap, BTreeSet};

use super::ClauseGame;
use crate::error::Result;
use crate::limits::{Buffer, Lease, Meter};
use crate::position::Position;
use crate::rules::clauses::condition::Relation;
use crate::rules::clauses::decide::Decider;
use crate::rules::clauses::{Condition, Linear, X, Y};

/// The most pairs that are kept for a proof.
const MOST_PAIRS: usize = 1 << 17;
/// The most polygons that are put to the decider.
const MOST_POLYGONS: usize = 2048;
/// About what is kept for each class of cells that has an attacker.
const CLASS_BYTES: u128 = 160;

/// Watches the pairs of a symmetric game. Once the columns have passed all their heaps, it tries to
/// prove that the pairs so far attack every cell that is left.
pub(super) struct PairEnding {
    moves: Vec<Vec<Condition>>,
    /// The terminal sets whose cells are P.
    terminals: Vec<Vec<Condition>>,
    threshold: u64,
    pairs: Buffer<Position>,
    /// The column at which a proof is next tried.
    next_try: u64,
}

impl PairEnding {
    pub(super) fn new(game: ClauseGame) -> Self {
        let terminals = game.lost_sets().to_vec();
        let (moves, threshold) = (game.rules.union(), game.convention.threshold());
        Self { moves, terminals, threshold, pairs: Buffer::new(), next_try: 16 }
    }

    #[inline]
    pub(super) fn note(&mut self, pair: Position, meter: &mut Meter) -> Result<()> {
        self.next_try = self.next_try.max(pair.y + pair.y / 256 + 16);
        if self.pairs.len() < MOST_PAIRS { self.pairs.push(pair, meter) } else { Ok(()) }
    }

    /// Whether it is proved that no pair has `x ≥ column`.
    #[inline]
    pub(super) fn is_reached(&mut self, column: u64, meter: &mut Meter) -> Result<bool> {
        if column < self.next_try {
            return Ok(false);
        }
        self.next_try = 2 * column;
        self.prove(column as i64, meter)
    }

    #[cold]
    fn prove(&self, column: i64, meter: &mut Meter) -> Result<bool> {
        let (rest, mut decider) = ([X.at_least(column), X.at_most(Y)], Decider::new());
        if !self.terminals.iter().all(|set| decider.refutes(&[&rest[..], set].concat())) {
            return Ok(false);
        }
        let mirrors = self.pairs.iter().filter(|pair| pair.x != pair.y).map(|pair| pair.mirrored());
        let attackers = Buffer::collect(self.pairs.iter().copied().chain(mirrors), meter)?;
        let _classes = Lease::new(attackers.len() as u128 * CLASS_BYTES, meter)?;
        for conditions in &self.moves {
            meter.spend(300 * attackers.len() as u64)?;
            if self.fills_every_class(conditions, &attackers, column) {
                return Ok(true);
            }
        }
        // The decider is slow to fail, so it waits for a long run of columns without a pair.
        let is_early = self.pairs.iter().any(|pair| 2 * pair.y > column as u64);
        if is_early || self.threshold > 1 || attackers.len() * self.moves.len() > MOST_POLYGONS {
            return Ok(false);
        }
        let attacks = |set| attackers.iter().filter_map(move |&attacker| attacked(set, attacker));
        let polygons = self.moves.iter().flat_map(|set| attacks(set));
        let is_covered = decider.covers(&polygons.collect::<Vec<_>>(), &rest);
        meter.spend(decider.steps())?;
        Ok(is_covered)
    }

    /// Whether each *class* of cells, by the residues in the congruences of `conditions`, has enough
    /// attackers for which the other conditions hold all over the cells that are left.
    fn fills_every_class(
        &self,
        conditions: &[Condition],
        attackers: &[Position],
        column: i64,
    ) -> bool {
        let congruences: Vec<_> =
            conditions.iter().filter_map(|c| Some((c.form, c.modulus()?))).collect();
        let holds = |&Condition { relation, form }: &Condition| {
            let least =
                i128::from(form.x + form.y) * i128::from(column) + i128::from(form.constant);
            matches!(relation, Relation::Multiple(_))
                || relation == Relation::NotNegative
                    && form.y.min(form.x + form.y) >= 0
                    && least >= 0
        };
        let mut counts: BTreeMap<Vec<i64>, u64> = BTreeMap::new();
        let polygons = attackers.iter().filter_map(|&attacker| attacked(conditions, attacker));
        for polygon in polygons.filter(|polygon| polygon.iter().all(holds)) {
            let residue = |c: &Condition| Some((-c.form.constant).rem_euclid(c.modulus()?));
            *counts.entry(polygon.iter().filter_map(residue).collect()).or_default() += 1;
        }
        // The classes of all cells are those that steps in `x` and `y` reach from the origin's.
        let (mut unvisited, mut seen) = (vec![vec![0; congruences.len()]], BTreeSet::new());
        while let Some(class) = unvisited.pop() {
            if counts.get(&class).is_none_or(|&count| count < self.threshold) {
                return false;
            }
            for (i, j) in [(1, 0), (0, 1)] {
                let moved = |(residue, &(form, modulus)): (&i64, &(Linear, i64))| {
                    (residue + i * form.x + j * form.y).rem_euclid(modulus)
                };
                let next: Vec<i64> = class.iter().zip(&congruences).map(moved).collect();
                unvisited.extend(seen.insert(next.clone()).then_some(next));
            }
        }
        true
    }
}

/// `conditions` on the cell alone, for one attacker, if their constants fit.
fn attacked(conditions: &[Condition], attacker: Position) -> Option<Vec<Condition>> {
    let fixed = |&Condition { relation, form }: &Condition| {
        let [u, v] = [form.u, form.v].map(Linear::from);
        let form = Linear { u: 0, v: 0, ..form } + u * attacker.x as i64 + v * attacker.y as i64;
        (form.constant.unsigned_abs() < 1 << 62).then_some(Condition { relation, form })
    };
    conditions.iter().map(fixed).collect()
}
