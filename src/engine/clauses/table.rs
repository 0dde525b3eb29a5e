//! Tables, and the options of one value.

use super::ClauseGame;
use super::order::LineOrder;
use super::remoteness;
use super::solver::{ClauseSolver, Visit};
use crate::engine::measure::Measure;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::nimber::Nimber;
use crate::position::{Board, Point, Position};
use crate::rules::clauses::clause::Clause;
use crate::rules::clauses::condition::{Relation, and, tidy};
use crate::rules::clauses::{ClauseSet, Condition, MAX_CLAUSES};
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::table::GrundyTable;

/// The fewest steps in which a cell gets its value, and in which a line is swept.
const CELL_STEPS: u128 = 10;
const LINE_STEPS: u128 = 30;

/// The most equations that the sweep takes in place of a congruence.
const MOST_EQUATIONS: i128 = 16;

/// Visits, with its value, each cell that play can reach from `board` and that has a value up to
/// `last`. It may visit other cells too.
fn sweep(game: ClauseGame, board: Board, last: u64, meter: &mut Meter, visit: Visit) -> Result<()> {
    let Some(corner) = board.corner() else { return Ok(()) };
    let order = LineOrder::of(game.rules, game.is_symmetric);
    let (lines, height) = match (order.by_totals, order.folded) {
        (true, _) => (corner.x.saturating_add(corner.y).saturating_add(1), u64::MAX),
        (false, true) => (board.width.min(board.height), board.width.max(board.height)),
        (false, false) => (board.width, board.height),
    };
    meter.afford_steps(u128::from(lines) * LINE_STEPS)?;
    let mut sweep = ClauseSolver::new(game, order, lines, meter)?;
    for line in 0..lines {
        sweep.line(line, height, last, meter, &mut |cell, value, meter| {
            if order.folded && cell.x != cell.y {
                visit(cell.mirrored(), value, meter)?;
            }
            visit(cell, value, meter)
        })?;
        meter.report(line + 1, lines);
    }
    Ok(())
}

/// The Grundy value, misère Grundy value or remoteness of every position on `board`.
pub(crate) fn table(
    game: ClauseGame,
    measure: &Measure,
    board: Board,
    meter: &mut Meter,
) -> Result<GrundyTable> {
    filled(game, measure, board, board, meter)
}

/// A table that has `from` and every position that play can reach from it. It may lack others.
pub(crate) fn table_below(
    game: ClauseGame,
    measure: &Measure,
    from: Position,
    meter: &mut Meter,
) -> Result<GrundyTable> {
    let board = Board::up_to(from)?;
    let by_totals = Board::square(from.x.saturating_add(board.height));
    filled(
        game,
        measure,
        board,
        if game.rules.may_raise_a_heap() { by_totals } else { board },
        meter,
    )
}

/// The table of `kept`, with the cells that play can reach from `board`.
fn filled(
    game: ClauseGame,
    measure: &Measure,
    board: Board,
    kept: Board,
    meter: &mut Meter,
) -> Result<GrundyTable> {
    let (Measure::Grundy { misere } | Measure::Remoteness { misere }) = *measure else {
        unreachable!("outcomes are not kept in a table")
    };
    let game = ClauseGame { convention: &Convention { misere, blocking: None }, ..game };
    let (Board { width, height }, rises) = (board, game.rules.may_raise_a_heap());
    let total = u128::from(width) + u128::from(height);
    let swept =
        if rises && board.cells() > 0 { (total / 2).saturating_pow(2) } else { board.cells() / 2 };
    meter.afford_memory(kept.cells().saturating_mul(5))?;
    if game.region.is_whole() {
        meter.afford_steps(swept.saturating_mul(CELL_STEPS))?;
    }
    if let Measure::Remoteness { .. } = measure {
        return remoteness::table(game, board, kept, meter);
    }
    let mut rules =
        below(game.rules, if rises { total } else { width.max(height).into() }, MOST_EQUATIONS);
    let mut region = game.region.clone();
    // Every line meets every value so far, so the lines go along the long side.
    let is_turned = width > height && !rises;
    if is_turned {
        (rules, region) = (rules.transposed(), region.transposed());
    }
    let game = ClauseGame { rules: &rules, region: &region, ..game };
    let turned =
        |board: Board| if is_turned { Board::new(board.height, board.width) } else { board };
    let stored = turned(kept);
    // A cell holds its value plus one. Memory runs out long before there are 2³² values.
    let mut codes = Buffer::filled(0u32, kept.cells(), meter)?;
    let index = |cell: Position| (cell.x * stored.height + cell.y) as usize;
    sweep(game, turned(board), u64::MAX, meter, &mut |cell, value, _| {
        if stored.contains(cell) {
            codes[index(cell)] = value as u32 + 1;
        }
        Ok(())
    })?;
    GrundyTable::from_fn(kept, meter, |cell, _, _| {
        let code = codes[index(if is_turned { cell.mirrored() } else { cell })];
        Ok(code.checked_sub(1).map(|value| Nimber(value.into())))
    })
}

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
    let split = below(rules, board.width.max(board.height).into(), MAX_CLAUSES as i128);
    if split.clauses == rules.clauses {
        return Ok(None);
    }
    let mut moves = split.plain;
    for clause in split.clauses {
        meter.spend(CLAUSE_STEPS)?;
        let part = ClauseSet { clauses: vec![clause], ..ClauseSet::new() }.simplified();
        if !part.is_plain() {
            return Ok(None);
        }
        moves = moves.union(&part.plain);
    }
    Ok(Some(moves))
}

/// Rules with the same moves between heaps below `side`. A sweep keeps something for each value and
/// each residue of a modulus. So a congruence whose form can be only a few multiples of its modulus
/// becomes one equation for each.
fn below(rules: &ClauseSet, side: u128, most_equations: i128) -> ClauseSet {
    let equations = |&Condition { relation, form }: &Condition| {
        let Relation::Multiple(modulus) = relation else { return None };
        let [terms @ .., constant] = form.terms().map(i128::from);
        let extreme = |pick: fn(i128, i128) -> i128| {
            constant + terms.iter().map(|&term| pick(term, 0) * side as i128).sum::<i128>()
        };
        let first = -(-extreme(i128::min)).div_euclid(modulus.into());
        let last = extreme(i128::max).div_euclid(modulus.into());
        let multiples = (last - first < most_equations).then_some(first..=last)?;
        multiples
            .map(|times| Some(form.equals(i64::try_from(times).ok()?.checked_mul(modulus)?)))
            .collect()
    };
    let split = |clause: &Clause| {
        clause.conditions.iter().fold(vec![Vec::new()], |cases, condition| {
            let few =
                equations(condition).filter(|few: &Vec<_>| cases.len() * few.len() <= MAX_CLAUSES);
            let choices = few.unwrap_or_else(|| vec![*condition]);
            cases.iter().flat_map(|case| choices.iter().map(|&choice| and(case, choice))).collect()
        })
    };
    let clauses = rules.clauses.iter().flat_map(|clause| {
        split(clause).into_iter().map(|case| Clause { kind: clause.kind, conditions: tidy(case) })
    });
    ClauseSet { clauses: clauses.collect(), ..rules.clone() }
}

/// The options of `from` with the Grundy value `value`. Those of value 0 are its
/// P-options, under any convention.
pub(crate) fn options_of_value(
    game: ClauseGame,
    from: Position,
    value: u64,
    meter: &mut Meter,
) -> Result<Vec<Point>> {
    let (start, mut options) = (from.to_point(), Buffer::new());
    sweep(game, Board::up_to(from)?, value, meter, &mut |cell, layer, meter| {
        meter.spend(if layer == value { 50 } else { 0 })?;
        let is_option = layer == value && game.rules.allows(&start, &cell.to_point());
        if is_option { options.push(cell.to_point(), meter) } else { Ok(()) }
    })?;
    Ok(options.into_vec())
}
