//! Tables, and the options of one value.

use super::ClauseGame;
use super::bounded::below;
use super::order::LineOrder;
use super::remoteness;
use super::solver::{ClauseSolver, Visit};
use crate::engine::measure::Measure;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::nimber::Nimber;
use crate::position::{Board, Point, Position};
use crate::rules::convention::Convention;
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

/// The Grundy value, misère Grundy value or remoteness of each cell of `kept` that play can reach from
/// `board`. It may have those of other cells too.
pub(crate) fn table(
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
    // Every line meets every value so far, so the lines go along the long side.
    let is_remoteness = matches!(measure, Measure::Remoteness { .. });
    let is_turned = width > height && !rises && !is_remoteness;
    let turned =
        |board: Board| if is_turned { Board::new(board.height, board.width) } else { board };
    let (stored, codes) = if is_remoteness {
        remoteness::codes(game, board, meter)?
    } else {
        let side = if rises { total } else { width.max(height).into() };
        let (mut rules, mut region) =
            (below(game.rules, side, |_, _| MOST_EQUATIONS), game.region.clone());
        if is_turned {
            (rules, region) = (rules.transposed(), region.transposed());
        }
        let (game, stored) = (ClauseGame { rules: &rules, region: &region, ..game }, turned(kept));
        // A cell holds its value plus one. Memory runs out long before there are 2³² values.
        let mut codes = Buffer::filled(0u32, kept.cells(), meter)?;
        sweep(game, turned(board), u64::MAX, meter, &mut |cell, value, _| {
            if stored.contains(cell) {
                codes[(cell.x * stored.height + cell.y) as usize] = value as u32 + 1;
            }
            Ok(())
        })?;
        (stored, codes)
    };
    GrundyTable::from_fn(kept, meter, |cell, _, _| {
        let Position { x, y } = if is_turned { cell.mirrored() } else { cell };
        Ok(codes[(x * stored.height + y) as usize].checked_sub(1).map(|value| Nimber(value.into())))
    })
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
