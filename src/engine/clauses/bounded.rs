//! Simpler rules that have the same moves on one board.

use crate::error::Result;
use crate::limits::Meter;
use crate::position::Board;
use crate::rules::clauses::clause::Clause;
use crate::rules::clauses::condition::{Relation, split, tidy};
use crate::rules::clauses::{ClauseSet, Condition, Linear, MAX_CLAUSES};
use crate::rules::moves::MoveSet;

/// A move set that has the same moves on `board`, if the congruences of `rules` leave no more than
/// that. On a small board it is not worth finding out.
pub(crate) fn moves_on(
    rules: &ClauseSet,
    board: Board,
    meter: &mut Meter,
) -> Result<Option<MoveSet>> {
    const FEWEST_CELLS: u128 = 1 << 14;
    const CLAUSE_STEPS: u64 = 100_000;
    if board.cells() < FEWEST_CELLS || !rules.terminals.is_empty() || rules.may_raise_a_heap() {
        return Ok(None);
    }
    let bounded = below(rules, board.width.max(board.height).into(), |_, _| MAX_CLAUSES as i128);
    if bounded.clauses == rules.clauses {
        return Ok(None);
    }
    let mut moves = bounded.plain;
    for clause in bounded.clauses {
        meter.spend(CLAUSE_STEPS)?;
        let part = ClauseSet { clauses: vec![clause], ..ClauseSet::new() }.simplified();
        if !part.is_plain() {
            return Ok(None);
        }
        moves = moves.union(&part.plain);
    }
    Ok(Some(moves))
}

/// Rules with the same moves between heaps below `side`. A sweep reads the cells of a long period one
/// by one. So a congruence whose form can be only a few multiples of its modulus becomes one equation
/// for each.
pub(super) fn below(
    rules: &ClauseSet,
    side: u128,
    most_equations: fn(Linear, &[Condition]) -> i128,
) -> ClauseSet {
    let equations = |&Condition { relation, form }: &Condition, all: &[Condition]| {
        let Relation::Multiple(modulus) = relation else { return None };
        let [terms @ .., constant] = form.terms().map(i128::from);
        let extreme = |pick: fn(i128, i128) -> i128| {
            constant + terms.iter().map(|&term| pick(term, 0) * side as i128).sum::<i128>()
        };
        let first = -(-extreme(i128::min)).div_euclid(modulus.into());
        let last = extreme(i128::max).div_euclid(modulus.into());
        let multiples = (last - first < most_equations(form, all)).then_some(first..=last)?;
        multiples
            .map(|times| Some(form.equals(i64::try_from(times).ok()?.checked_mul(modulus)?)))
            .collect()
    };
    let clauses = rules.clauses.iter().flat_map(|Clause { kind, conditions }| {
        let cases = split(conditions, |condition, count| {
            equations(condition, conditions).filter(|few: &Vec<_>| count * few.len() <= MAX_CLAUSES)
        });
        cases.into_iter().map(|case| Clause { kind: *kind, conditions: tidy(case) })
    });
    ClauseSet { clauses: clauses.collect(), ..rules.clone() }
}
