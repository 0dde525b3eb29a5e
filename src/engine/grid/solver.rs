//! Settles a board column by column, from the sums of earlier P-positions and moves.
//!
//! With more than two heaps the last is the row, and the others together number the column.

use std::ops::Range;

use super::cells::{Cells, Word};
use super::shapes::Shapes;
use crate::engine::bits::{Bits, mask};
use crate::engine::counter::has_n_option;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};
use crate::rules::region::Region;

/// The P-positions of `moves` on `board`, in normal play. With more than two heaps, `sides` are
/// the lengths of all but the last, and their product is the board's width. Otherwise it is empty.
pub(crate) fn solve(
    moves: &Cells,
    board: Board,
    sides: &[u64],
    meter: &mut Meter,
) -> Result<Cells> {
    Grid::new(moves, board, sides, meter)?.solve(&Region::default(), false, &[], meter)
}

/// Refuses at once a board that has no room for a bit a cell, or no time to look at each word.
pub(crate) fn afford(board: Board, meter: &Meter) -> Result<()> {
    let words = u128::from(board.width) * u128::from(board.height.div_ceil(64));
    meter.afford_memory(8 * words)?;
    meter.afford_steps(words)
}

/// The tokens in the heaps that number `column`. They add, when two columns do, only if no heap
/// carries into the next.
fn tokens(sides: &[u64], column: u64) -> u64 {
    let digits = |(sum, rest): (u64, u64), side: &u64| (sum + rest % side, rest / side);
    sides.iter().rev().fold((0, column), digits).0
}

/// One game's moves, made ready for one board.
pub(crate) struct Grid<'a> {
    moves: &'a Cells,
    board: Board,
    /// The [`tokens`] of each column, with more than two heaps.
    tokens: Buffer<u64>,
    /// The moves past column 0 as shapes. Otherwise, the columns that hold them.
    shapes: Option<Shapes>,
    move_columns: Buffer<u64>,
    /// The rows of the current column that cannot be P.
    closed: Bits,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(
        moves: &'a Cells,
        board: Board,
        sides: &[u64],
        meter: &mut Meter,
    ) -> Result<Self> {
        afford(board, meter)?;
        let board = if board.cells() == 0 { Board::square(0) } else { board };
        let carries = sides.iter().filter(|&&side| side > 1).count() > 1;
        let counted = if carries { board.width } else { 0 };
        meter.spend(counted * 4 * sides.len() as u64)?;
        let tokens = Buffer::collect((0..counted).map(|x| tokens(sides, x)), meter)?;
        let has_shapes = !carries && Shapes::pay(moves, board);
        let shapes = has_shapes.then(|| Shapes::new(moves, board, meter)).transpose()?;
        let columns = moves.filled_columns(board.width).filter(|&x| x > 0 && !has_shapes);
        let move_columns = Buffer::collect(columns, meter)?;
        let closed = Bits::new(board.height.into(), meter)?;
        Ok(Self { moves, board, tokens, shapes, move_columns, closed })
    }

    /// The P-positions among the cells of `region`, which has no holes, that are not `excluded`.
    /// That is empty, or has
    /// the words of each column in turn.
    pub(crate) fn solve(
        &mut self,
        region: &Region,
        misere: bool,
        excluded: &[u64],
        meter: &mut Meter,
    ) -> Result<Cells> {
        let (mut found, mut found_columns) = (Cells::default(), Buffer::new());
        let words = self.board.height.div_ceil(64) as usize;
        let mut excluded = excluded.chunks(words.max(1));
        // In misère play a cell that has no move is N. Those are the rows below every move.
        let mut least_row = if misere { u64::MAX } else { 0 };
        for x in 0..self.board.width {
            meter.spend(20 + words as u64)?;
            let closed = self.closed.words_mut();
            match excluded.next() {
                Some(column) => closed[..words].copy_from_slice(column),
                None => closed.fill(0),
            }
            match &mut self.shapes {
                Some(shapes) => shapes.attack(x, closed),
                None => self.add_sums(x, &found, &found_columns, meter)?,
            }
            let lowest_move = self.moves.column(x).rows().find(|&y| (x, y) != (0, 0));
            least_row = least_row.min(lowest_move.unwrap_or(u64::MAX));
            let rows = region.rows(x);
            let rows = rows.start.max(least_row)..rows.end.min(self.board.height);
            self.take_open(x, rows, misere.then_some(region), &mut found, meter)?;
            if !found.column(x).words.is_empty() {
                found_columns.push(x, meter)?;
            }
            if let Some(shapes) = &mut self.shapes {
                shapes.record(x, found.column(x), meter)?;
            }
            meter.report(x + 1, self.board.width);
        }
        Ok(found)
    }

    /// Closes the rows from which a move reaches a P-position in an earlier column.
    fn add_sums(
        &mut self,
        x: u64,
        found: &Cells,
        found_columns: &[u64],
        meter: &mut Meter,
    ) -> Result<()> {
        let fitting = self.move_columns.partition_point(|&taken| taken <= x);
        // Sums do not mind which set is which, so walk the one that has fewer columns.
        let (columns, walked, other) = if fitting <= found_columns.len() {
            (&self.move_columns[..fitting], self.moves, found)
        } else {
            (found_columns, found, self.moves)
        };
        meter.spend(3 * columns.len() as u64)?;
        let tokens = |column: u64| self.tokens.get(column as usize).map_or(0, |&tokens| tokens);
        for &part in columns.iter().filter(|&&part| tokens(part) + tokens(x - part) == tokens(x)) {
            let rest = other.column(x - part);
            if !rest.words.is_empty() {
                walked.column(part).add_sums(rest, self.closed.words_mut(), meter)?;
            }
        }
        Ok(())
    }

    /// Takes the open `rows` from the bottom up. Each closes those that reach it within the column.
    /// In misère play a cell also needs an option in the region.
    fn take_open(
        &mut self,
        x: u64,
        rows: Range<u64>,
        misere: Option<&Region>,
        found: &mut Cells,
        meter: &mut Meter,
    ) -> Result<()> {
        let vertical = self.moves.column(0);
        let needs_option = misere.filter(|region| !region.is_whole());
        let by_words = needs_option.is_none() && vertical.rows().all(|y| y == 0);
        let mut y = rows.start;
        while let open = self.closed.next_clear(y.min(rows.end))
            && open < rows.end
        {
            if by_words {
                let index = open / 64;
                let bits = !self.closed.word(index) & mask(index, &rows);
                found.push_word(x, Word { index, bits }, meter)?;
                y = 64 * (index + 1);
                continue;
            }
            let cell = Position::new(x, open);
            let is_p = needs_option.map_or(Ok(true), |region| {
                meter.spend(x)?;
                has_n_option(self.moves.options(cell), region, 0, meter)
            });
            if is_p? {
                found.push(cell, meter)?;
                meter.spend(8 + vertical.add_shifted(open, self.closed.words_mut()))?;
            }
            y = open + 1;
        }
        Ok(())
    }
}
