//! The cells of one value as a stream.

use super::ClauseGame;
use super::bounded::below;
use super::columns::WaitingColumns;
use super::ending::PairEnding;
use super::order::LineOrder;
use super::solver::ClauseSolver;
use crate::engine::source::{ByColumn, Columns, Extent, Source};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Position;
use crate::rules::clauses::condition::Relation;
use crate::rules::clauses::{Condition, Linear};

/// The most equations that a stream takes in place of the congruence on `form` in `clause`. A whole
/// falling line, such as `i + j = 1000`, joins no group, and so costs more than the congruence.
fn most_equations(form: Linear, clause: &[Condition]) -> i128 {
    let is_thin = clause.iter().any(|condition| condition.relation == Relation::Zero);
    if !is_thin && form.x.signum() * form.y.signum() > 0 { 1 } else { 3 }
}

/// The cells of `extent` with the Grundy value `value`. Those of value 0 are the P-positions, under
/// any convention.
pub(crate) fn source(
    game: ClauseGame,
    value: u64,
    extent: Extent,
    meter: &mut Meter,
) -> Result<Box<dyn Source>> {
    let (board, is_pairs) = (extent.board(), extent == Extent::Pairs);
    let by_totals = game.rules.may_raise_a_heap();
    let side = board.width.max(board.height).into();
    let bounded = (!is_pairs && !by_totals).then(|| below(game.rules, side, most_equations));
    let game = ClauseGame { rules: bounded.as_ref().unwrap_or(game.rules), ..game };
    // Mirrors come out of order. Cells that are found by totals are sorted in any case.
    let order = LineOrder::of(game.rules, is_pairs || by_totals && game.is_symmetric);
    let lines = board.width.saturating_add(if by_totals { board.height } else { 0 });
    let columns = ClauseColumns {
        solver: ClauseSolver::new(game, order, lines, meter)?,
        waiting: by_totals.then(|| WaitingColumns::new(game, order, extent, meter)).transpose()?,
        ending: is_pairs.then(|| PairEnding::new(game)),
        value,
        height: board.height,
        has_ended: false,
    };
    Ok(ByColumn::boxed(columns, extent))
}

struct ClauseColumns {
    solver: ClauseSolver,
    waiting: Option<WaitingColumns>,
    ending: Option<PairEnding>,
    value: u64,
    height: u64,
    has_ended: bool,
}

impl Columns for ClauseColumns {
    #[inline]
    fn column(&mut self, x: u64, rows: &mut Buffer<u64>, meter: &mut Meter) -> Result<()> {
        if let Some(ending) = &mut self.ending
            && ending.is_reached(x, meter)?
        {
            self.has_ended = true;
            return Ok(());
        }
        let value = self.value;
        match &mut self.waiting {
            Some(waiting) => *rows = waiting.column(&mut self.solver, x, value, meter)?,
            None => self.solver.line(x, self.height, value, meter, &mut |cell, own, meter| {
                if own == value { rows.push(cell.y, meter) } else { Ok(()) }
            })?,
        }
        let Some(ending) = &mut self.ending else { return Ok(()) };
        rows.iter().try_for_each(|&y| ending.note(Position::new(x, y), meter))
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }
}
