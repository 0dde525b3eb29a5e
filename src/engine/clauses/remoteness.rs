//! The remoteness of each cell on a board, from the moves to and from its P-positions alone.
//!
//! A cell with a P-option lasts one move longer than the shortest of those. So each P-position tells
//! its remoteness to all the cells that have a move to it. A cell that has been told nothing has only
//! N-options, and reads them for the longest. In Wythoff's game (0, 0) tells 0 to (0, 1), (0, 2),
//! (1, 0) and (1, 1), which so last one move. The cell (1, 2) reads those four, and lasts two.

use super::ClauseGame;
use super::order::LineOrder;
use crate::engine::measure::ends_in_loss;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};
use crate::rules::clauses::condition::cases;
use crate::rules::clauses::polygon::each_point;
use crate::rules::clauses::{Condition, Linear, U, V};

/// The steps for a cell by itself.
const CELL_STEPS: u64 = 10;

/// A board with the cells that play can reach from `board`, and for each of them, column by column,
/// its remoteness plus one. Any other cell has 0.
pub(super) fn codes(
    game: ClauseGame,
    board: Board,
    meter: &mut Meter,
) -> Result<(Board, Buffer<u32>)> {
    let order = LineOrder::of(game.rules, false);
    let total = board.corner().map_or(0, |far| far.x.saturating_add(far.y).saturating_add(1));
    let (lines, reached) =
        if order.by_totals { (total, Board::square(total)) } else { (board.width, board) };
    // A settled cell holds its remoteness plus one. Any other holds that of its best P-option so far.
    let mut codes = Buffer::filled(0u32, reached.cells(), meter)?;
    let index = |cell: Position| (cell.x * reached.height + cell.y) as usize;

    let options: Vec<_> = game.rules.union().iter().flat_map(|clause| cases(clause)).collect();
    let mut bounds = vec![U.below(reached.width as i64), V.below(reached.height as i64)];
    bounds.extend(order.by_totals.then(|| (U + V).below(total as i64)));
    let reversed =
        |case: &Vec<Condition>| case.iter().map(reversed).chain(bounds.clone()).collect();
    let attackers: Vec<Vec<_>> = options.iter().map(reversed).collect();

    for line in (0..lines as i64).take_while(|_| board.cells() > 0) {
        let places = order.places(line, game.region);
        for place in places.start..places.end.min(reached.height as i64) {
            meter.spend(CELL_STEPS)?;
            let cell = order.cell(line, place);
            let mut moves = codes[index(cell)];
            if !game.rules.terminals.is_empty() && game.rules.is_terminal(&cell.to_point()) {
                moves = 0;
            } else if moves == 0 {
                each_point(&options, cell, meter, |to, meter| {
                    moves = moves.max(codes[index(to)]);
                    meter.spend(1).map(|()| true)
                })?;
            }
            codes[index(cell)] = moves + 1;
            if ends_in_loss(moves, game.convention.misere) {
                each_point(&attackers, cell, meter, |from, meter| {
                    if game.region.cone.is_none() || game.region.contains(from) {
                        codes[index(from)] = codes[index(from)].wrapping_sub(1).min(moves) + 1;
                    }
                    meter.spend(1).map(|()| true)
                })?;
            }
        }
        meter.report(line as u64 + 1, lines);
    }
    Ok((reached, codes))
}

/// The same condition, with the heaps before and after the move swapped.
fn reversed(&Condition { relation, form }: &Condition) -> Condition {
    let [x, y, u, v, constant] = form.terms();
    Condition { relation, form: Linear::from_terms([u, v, x, y, constant]) }
}
