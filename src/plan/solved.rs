//! Answers by looking up a board that was solved in advance.

use std::sync::{Arc, Mutex};

use super::sweep::{table_cost, those_wanted};
use super::{engines, locked};
use crate::arith::Int;
use crate::engine::dense;
use crate::engine::listing;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Goal, drain};
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Point, Position};
use crate::rules::Rules;
use crate::solver::{Cost, Question, Solver, Wanted, value_by_outcome};
use crate::table::GrundyTable;

/// A board's P-positions. Compact whether they are few or many.
///
/// Its values take far more time and memory, so they are found when they are first asked for.
pub(super) struct SolvedBoard {
    rules: Rules,
    board: Board,
    p_positions: KeptCells,
    /// For each measure, the values on a corner of the board that doubles as it is outgrown.
    tables: Mutex<Vec<(Measure, Arc<GrundyTable>)>>,
}

enum KeptCells {
    Bits(engines::IsP),
    /// In order, each run of 64 rows that has a P-position: its lowest cell, and a bit a row.
    Words(Vec<(Position, u64)>),
}

impl SolvedBoard {
    pub(super) fn new(rules: &Rules, board: Board, meter: &mut Meter) -> Result<Self> {
        let solved = |p_positions| Self {
            rules: rules.clone(),
            board,
            p_positions,
            tables: Mutex::default(),
        };
        if let Some(bits) = engines::bits(rules, board, meter)? {
            return Ok(solved(KeptCells::Bits(bits)));
        }
        let mut words: Buffer<(Position, u64)> = Buffer::new();
        let source = engines::source(rules, Extent::Board(board), meter)?;
        let short_side = board.width.min(board.height);
        drain(source, Goal::Columns(board.width), short_side, meter, |position, meter| {
            let (start, bit) = locate(position);
            match words.last_mut() {
                Some((last, bits)) if *last == start => *bits |= bit,
                _ => words.push((start, bit), meter)?,
            }
            Ok(())
        })?;
        Ok(solved(KeptCells::Words(words.into_vec())))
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

    fn is_p(&self, at: Position) -> Result<bool> {
        if !self.board.contains(at) {
            return Err(Error::out_of_reach("play leaves the solved board"));
        }
        Ok(match &self.p_positions {
            KeptCells::Bits(is_p) => is_p(at),
            KeptCells::Words(words) => {
                let (start, bit) = locate(at);
                let word = words.binary_search_by_key(&start, |&(start, _)| start);
                word.is_ok_and(|index| words[index].1 & bit != 0)
            }
        })
    }
}

fn locate(at: Position) -> (Position, u64) {
    (Position::new(at.x, at.y & !63), 1 << (at.y % 64))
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
        if let Measure::Outcome(_) = measure {
            return value_by_outcome(self.is_p(at)?, measure);
        }
        let value = self.table(measure, at, meter)?.get(at);
        Ok(value.expect("a position on the board has a value").0.into())
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let (from, measure, mut found) = (from.to_words()?, wanted.measure, Buffer::new());
        if !matches!(measure, Measure::Outcome(_)) {
            let (game, table) =
                (listing::kernels_of(&self.rules), self.table(measure, from, meter)?);
            let options = dense::options_by_table(game, measure, from, &table, meter)?;
            return those_wanted(options, wanted, meter);
        }
        for &option in self.rules.options(from, meter)?.iter() {
            if self.is_p(option)? {
                found.push(option.to_point(), meter)?;
            }
        }
        Ok(found)
    }
}
