//! Proofs that a game has no more pairs, as Modular Wythoff soon has not.

use super::ClauseGame;
use super::polygon::offset;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Position;
use crate::rules::clauses::condition::Relation;
use crate::rules::clauses::decide::Decider;
use crate::rules::clauses::{Condition, Linear, X, Y};

/// The pairs that are kept for a proof in any game, and the most that its congruences add to them.
const FEW_PAIRS: u64 = 1 << 17;
const MANY_PAIRS: u64 = 1 << 20;
/// A bound on what a proof takes for each pair.
const PAIR_BYTES: u128 = 256;
/// The most polygons that are put to the decider.
const MOST_POLYGONS: usize = 2048;

/// How many pairs are worth keeping for a proof. Each class of a congruence needs its attackers.
pub(crate) fn most_pairs(game: ClauseGame) -> u64 {
    let needed = |conditions: &Vec<Condition>| {
        let moduli = conditions.iter().filter_map(|condition| condition.modulus());
        moduli.map(i64::unsigned_abs).fold(game.convention.threshold(), u64::saturating_mul)
    };
    let moves = game.rules.union();
    moves.iter().map(needed).filter(|&pairs| pairs <= MANY_PAIRS).max().unwrap_or(0) + FEW_PAIRS
}

/// Watches the pairs of a symmetric game. Once the columns have passed all their heaps, it tries to
/// prove that the pairs so far attack every cell that is left.
pub(super) struct PairEnding {
    moves: Vec<Vec<Condition>>,
    /// The terminal sets whose cells are P.
    terminals: Vec<Vec<Condition>>,
    threshold: u64,
    pairs: Buffer<Position>,
    most_pairs: usize,
    /// The column at which a proof is next tried.
    next_try: u64,
}

impl PairEnding {
    pub(super) fn new(game: ClauseGame) -> Self {
        let terminals = game.lost_sets().to_vec();
        let (moves, threshold) = (game.rules.union(), game.convention.threshold());
        let most_pairs = most_pairs(game) as usize;
        Self { moves, terminals, threshold, pairs: Buffer::new(), most_pairs, next_try: 16 }
    }

    #[inline]
    pub(super) fn note(&mut self, pair: Position, meter: &mut Meter) -> Result<()> {
        self.next_try = self.next_try.max(pair.y + pair.y / 256 + 16);
        // A proof from some of the pairs is as good, and the sweep must not fail for want of room.
        let count = self.pairs.len();
        let has_room =
            count < self.most_pairs && meter.afford_memory(count as u128 * PAIR_BYTES).is_ok();
        if has_room { self.pairs.push(pair, meter) } else { Ok(()) }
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
        for conditions in &self.moves {
            if self.fills_every_class(conditions, &attackers, column, meter)? {
                return Ok(true);
            }
        }
        // The decider is slow to fail, so it waits for a long run of columns without a pair.
        let is_early = self.pairs.iter().any(|pair| 2 * pair.y > column as u64);
        if is_early || self.threshold > 1 || attackers.len() * self.moves.len() > MOST_POLYGONS {
            return Ok(false);
        }
        let polygons = self.moves.iter().flat_map(|set| {
            attackers.iter().filter_map(|&at| set.iter().map(|it| fixed(it, at)).collect())
        });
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
        meter: &mut Meter,
    ) -> Result<bool> {
        let holds = |condition: &Condition, attacker| {
            fixed(condition, attacker).is_some_and(|Condition { relation, form }| {
                let slope = form.x + form.y;
                let least = i128::from(slope) * i128::from(column) + i128::from(form.constant);
                matches!(relation, Relation::Multiple(_))
                    || relation == Relation::NotNegative && form.y.min(slope) >= 0 && least >= 0
            })
        };
        let congruences: Vec<_> =
            conditions.iter().filter_map(|c| Some((c.form, c.modulus()?))).collect();
        // A class has its residues as the digits of a number.
        let class = |value: &dyn Fn(Linear) -> i128| {
            congruences.iter().try_fold(0u128, |class, &(form, modulus)| {
                let residue = value(form).rem_euclid(modulus.into()) as u128;
                class.checked_mul(modulus as u128)?.checked_add(residue)
            })
        };
        let of_cell = |form: Linear, at: Position| {
            i128::from(form.x) * i128::from(at.x) + i128::from(form.y) * i128::from(at.y)
        };
        meter.spend(100 * attackers.len() as u64)?;
        // Where the conditions hold, their offsets are known to fit.
        let classes = attackers
            .iter()
            .filter(|&&at| conditions.iter().all(|condition| holds(condition, at)))
            .filter_map(|&at| class(&|form| -i128::from(offset(&form, at))));
        let mut classes = Buffer::collect(classes, meter)?;
        classes.sort_unstable();
        // The classes of all cells are those that steps in `x` and `y` reach from the origin's.
        let mut seen = Buffer::filled(false, classes.len() as u128, meter)?;
        let mut unvisited = Buffer::collect([Position::ORIGIN], meter)?;
        while let Some(at) = unvisited.pop() {
            let Some(own) = class(&|form| of_cell(form, at)) else { return Ok(false) };
            let first = classes.partition_point(|&class| class < own);
            let last =
                usize::try_from(self.threshold - 1).ok().and_then(|k| classes[first..].get(k));
            if last != Some(&own) {
                return Ok(false);
            }
            if !std::mem::replace(&mut seen[first], true) {
                meter.spend(100)?;
                unvisited
                    .extend([(at.x + 1, at.y), (at.x, at.y + 1)].map(Position::from), meter)?;
            }
        }
        Ok(true)
    }
}

/// `condition` on the cell alone, for one attacker, if its constant fits.
fn fixed(&Condition { relation, form }: &Condition, attacker: Position) -> Option<Condition> {
    let [u, v] = [form.u, form.v].map(Linear::from);
    let form = Linear { u: 0, v: 0, ..form } + u * attacker.x as i64 + v * attacker.y as i64;
    (form.constant.unsigned_abs() < 1 << 62).then_some(Condition { relation, form })
}
