//! Answers by looking up a board that was solved in advance.

use std::sync::{Arc, Mutex};

use super::sweep::table_cost;
use super::{engines, locked};
use crate::arith::Int;
use crate::engine::measure::Measure;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Point, Position};
use crate::rules::Rules;
use crate::solver::{Cost, Question, Solver, Wanted, declined, value_by_outcome};
use crate::table::GrundyTable;

/// A board's values take far more time and memory than its P-positions, so they are found when they
/// are first asked for.
pub(super) struct SolvedBoard {
    rules: Rules,
    board: Board,
    is_p: Option<engines::IsP>,
    /// For each measure, the values on a corner of the board that doubles as it is outgrown.
    tables: Mutex<Vec<(Measure, Arc<GrundyTable>)>>,
}

impl SolvedBoard {
    /// A board that answers only for values.
    pub(super) fn for_values(rules: &Rules, board: Board) -> Self {
        Self { rules: rules.clone(), board, is_p: None, tables: Mutex::default() }
    }

    pub(super) fn new(rules: &Rules, board: Board, meter: &mut Meter) -> Result<Self> {
        let is_p = match engines::bits(rules, board, meter)? {
            Some(bits) => bits,
            None => {
                let cells = engines::cells(rules, board, meter)?;
                Box::new(move |at| cells.contains(at))
            }
        };
        Ok(Self { is_p: Some(is_p), ..Self::for_values(rules, board) })
    }

    fn kept(&self, measure: &Measure) -> Option<Arc<GrundyTable>> {
        locked(&self.tables)
            .iter()
            .find(|(kept, _)| kept == measure)
            .map(|(_, table)| Arc::clone(table))
    }

    /// A table that covers `at`, which is on the board.
    fn table(
        &self,
        measure: &Measure,
        at: Position,
        meter: &mut Meter,
    ) -> Result<Arc<GrundyTable>> {
        const LEAST_SIDE: u64 = 64;
        let old = match self.kept(measure) {
            Some(table) if table.board().contains(at) => return Ok(table),
            kept => kept.map_or(Board::square(0), |table| table.board()),
        };
        let side = |old: u64, heap: u64, most: u64| {
            if heap < old {
                old
            } else {
                (heap + 1).max(old.saturating_mul(2)).max(LEAST_SIDE).min(most)
            }
        };
        let Board { width, height } = self.board;
        let board = Board::new(side(old.width, at.x, width), side(old.height, at.y, height));
        // This may run the user's code, so no lock is held.
        let table = Arc::new(engines::table_of(&self.rules, measure, board, meter)?);
        let mut tables = locked(&self.tables);
        tables.retain(|(kept, _)| kept != measure);
        tables.push((measure.clone(), Arc::clone(&table)));
        Ok(table)
    }
}

impl Solver for SolvedBoard {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        let (corner, measure, lists) = match question {
            Question::Value(at, measure) => (at, measure, false),
            Question::Options(at, wanted) if self.rules.facts().special_play.is_none() => {
                (at, wanted.measure, true)
            }
            _ => return None,
        };
        let at = Position::new(corner.x.to_u64()?, corner.y.to_u64()?);
        let is_kept = matches!(measure, Measure::Outcome(_))
            || self.kept(measure).is_some_and(|table| table.board().contains(at));
        // This tries every option, where a theorem names the few that are wanted.
        let listing = if lists { at.x.min(at.y).saturating_add(1) } else { 0 };
        let cost = if is_kept { Cost::About(listing) } else { table_cost(corner) };
        self.board.contains(at).then_some(cost)
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        let at = at.to_words()?;
        if !self.board.contains(at) {
            return Err(Error::out_of_reach("play leaves the solved board"));
        }
        if let Measure::Outcome(_) = measure {
            return value_by_outcome(self.is_p.as_ref().ok_or_else(declined)?(at), measure);
        }
        let value = self.table(measure, at, meter)?.get(at);
        Ok(value.expect("a position on the board has a value").0.into())
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let mut found = Buffer::new();
        for option in self.rules.options(from.to_words()?, meter)?.iter().map(Position::to_point) {
            if self.value(&option, wanted.measure, meter)? == *wanted.value {
                found.push(option, meter)?;
            }
        }
        Ok(found)
    }
}
