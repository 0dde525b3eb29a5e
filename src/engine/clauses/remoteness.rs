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
use crate::nimber::Nimber;
use crate::position::{Board, Position};
use crate::rules::clauses::condition::cases;
use crate::rules::clauses::polygon::Polygon;
use crate::rules::clauses::{Condition, Linear, U, V};
use crate::table::GrundyTable;

/// The steps for a cell by itself, for a polygon, and for one column of a polygon.
const CELL_STEPS: u64 = 10;
const POLYGON_STEPS: u64 = 300;
const COLUMN_STEPS: u64 = 50;

/// The table of `kept`, with the cells that play can reach from `board`.
pub(super) fn table(
    game: ClauseGame,
    board: Board,
    kept: Board,
    meter: &mut Meter,
) -> Result<GrundyTable> {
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
                each_point(&options, cell, game, meter, |to| moves = moves.max(codes[index(to)]))?;
            }
            codes[index(cell)] = moves + 1;
            if ends_in_loss(moves, game.convention.misere) {
                each_point(&attackers, cell, game, meter, |from| {
                    let best = &mut codes[index(from)];
                    *best = best.wrapping_sub(1).min(moves) + 1;
                })?;
            }
        }
        meter.report(line as u64 + 1, lines);
    }
    GrundyTable::from_fn(kept, meter, |cell, _, _| {
        Ok(codes[index(cell)].checked_sub(1).map(|moves| Nimber(moves.into())))
    })
}

/// The same condition, with the heaps before and after the move swapped.
fn reversed(&Condition { relation, form }: &Condition) -> Condition {
    let [x, y, u, v, constant] = form.terms();
    Condition { relation, form: Linear::from_terms([u, v, x, y, constant]) }
}

/// Visits the positions `(u, v)` of the game that meet any of `cases` when `(x, y)` is `cell`.
fn each_point(
    cases: &[Vec<Condition>],
    cell: Position,
    game: ClauseGame,
    meter: &mut Meter,
    mut visit: impl FnMut(Position),
) -> Result<()> {
    for case in cases {
        meter.spend(POLYGON_STEPS)?;
        let polygon = Polygon::new(case, cell);
        for u in polygon.columns().descending() {
            let (rows, in_region) = (polygon.rows(u), game.region.rows(u));
            meter.spend(COLUMN_STEPS + rows.count as u64)?;
            let rows = rows.descending().filter(|v| in_region.contains(v));
            rows.for_each(|v| visit(Position::new(u, v)));
        }
    }
    Ok(())
}
