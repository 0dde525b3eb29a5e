//! A board's P-positions, kept for repeated questions.

use crate::engine::rules::Rules;
use crate::engine::source::{Goal, drain};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::{Board, Position};

/// Compact whether the P-positions are few or many.
pub(crate) struct SolvedBoard {
    board: Board,
    /// In order, each run of 64 rows that has a P-position: its lowest cell, and a bit a row.
    words: Vec<(Position, u64)>,
}

impl SolvedBoard {
    pub(super) fn new(rules: &Rules, board: Board, meter: &mut Meter) -> Result<Self> {
        let mut words: Vec<(Position, u64)> = Vec::new();
        let mut source = rules.board_source(board, meter)?;
        drain(&mut *source, Goal::Columns(board.width), meter, |position, meter| {
            let (start, bit) = locate(position);
            match words.last_mut() {
                Some((last, bits)) if *last == start => *bits |= bit,
                _ => meter.push(&mut words, (start, bit))?,
            }
            Ok(())
        })?;
        Ok(Self { board, words })
    }

    /// `None` off the solved board.
    pub(super) fn is_p(&self, at: Position) -> Option<bool> {
        let (start, bit) = locate(at);
        let word = self.words.binary_search_by_key(&start, |&(start, _)| start);
        self.board.contains(at).then(|| word.is_ok_and(|index| self.words[index].1 & bit != 0))
    }
}

fn locate(at: Position) -> (Position, u64) {
    (Position::new(at.x, at.y & !63), 1 << (at.y % 64))
}
