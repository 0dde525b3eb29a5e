//! Moves that repeat a pattern are shifted a pattern at a time.
//!
//! A *shape* is a single cell, or one shape joined to a shifted copy of another. The sums of the
//! P-positions with a shape then cost one shift a column, given those of its two parts. The moves
//! of a Beatty pair follow a Sturmian word, so O(log n) shapes cover n of them. Shapes are found by
//! joining the commonest pair of neighbours again and again, as in the Re-Pair compression of
//! N. J. Larsson and A. Moffat.

use super::cells::{CellColumn, Cells};
use crate::engine::bits::or_shifted;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};

/// The shape that is one cell.
const CELL: usize = 0;

/// A shape costs a shift in every column, so it must replace this many others.
const FEWEST_USES: usize = 4;

/// Joining stops when it saves less than one piece in this many, which keeps its cost linear.
const LEAST_SAVING: usize = 12;

/// Moves that are thicker than this many to a row or column already fill words as they are.
const MOST_MOVES_PER_LINE: u64 = 8;

/// A shape, and where its first cell lies.
#[derive(Clone, Copy)]
struct Piece {
    shape: usize,
    offset: Position,
}

/// The shape `first`, with the shape `second` at `gap` from it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Join {
    first: usize,
    second: usize,
    gap: Position,
}

impl Join {
    fn of(first: Piece, second: Piece) -> Option<Self> {
        let gap = second.offset.minus(first.offset)?;
        Some(Self { first: first.shape, second: second.shape, gap })
    }
}

/// The latest few columns of a bitmap.
struct ColumnRing {
    words: Buffer<u64>,
    /// The words of a column, and the number of columns.
    length: usize,
    depth: u64,
}

impl ColumnRing {
    fn new(depth: u64, board: Board, meter: &mut Meter) -> Result<Self> {
        let length = board.height.div_ceil(64);
        let words = Buffer::filled(0, u128::from(depth) * u128::from(length), meter)?;
        Ok(Self { words, length: length as usize, depth })
    }

    fn column(&self, x: u64) -> &[u64] {
        &self.words[(x % self.depth) as usize * self.length..][..self.length]
    }

    fn column_mut(&mut self, x: u64) -> &mut [u64] {
        &mut self.words[(x % self.depth) as usize * self.length..][..self.length]
    }
}

/// A game's moves past column 0, as pieces.
pub(super) struct Shapes {
    /// Join `i` makes shape `i + 1`.
    joins: Vec<Join>,
    pieces: Buffer<Piece>,
    /// For each shape, its sums with the P-positions, as far back as a join reads them.
    sums: Vec<ColumnRing>,
    /// What the pieces have reached in the columns to come.
    attacked: ColumnRing,
    width: u64,
}

impl Shapes {
    /// Whether shapes are worth looking for. They shift whole columns, which is a waste where so many
    /// moves lie in column 0 that a column has only a word or two of P-positions.
    pub(super) fn pay(moves: &Cells, board: Board) -> bool {
        let lines = board.width.saturating_add(board.height);
        moves.count_before(board.width) / MOST_MOVES_PER_LINE <= lines
            && moves.count_before(1) < board.height / 2
    }

    pub(super) fn new(moves: &Cells, board: Board, meter: &mut Meter) -> Result<Self> {
        // Neighbours are alike only along one beam: the row, or either side of the diagonal.
        let mut beams: [Buffer<Piece>; 3] = Default::default();
        for offset in moves.on(board).filter(|taken| taken.x > 0) {
            meter.spend(10)?;
            let beam = if offset.y == 0 { 0 } else { 1 + usize::from(offset.y < offset.x) };
            beams[beam].push(Piece { shape: CELL, offset }, meter)?;
        }
        let (mut joins, mut pieces) = (Vec::new(), Buffer::new());
        for mut beam in beams {
            while Self::join_commonest(&mut beam, &mut joins, meter)? {}
            pieces.extend(beam.iter().copied(), meter)?;
        }
        let mut lags = vec![0; joins.len() + 1];
        for join in &joins {
            lags[join.second] = join.gap.x.max(lags[join.second]);
        }
        let sums = lags.into_iter().map(|lag| ColumnRing::new(lag + 1, board, meter));
        let sums = sums.collect::<Result<_>>()?;
        let reach = pieces.iter().map(|piece| piece.offset.x).fold(1, u64::max);
        let attacked = ColumnRing::new(reach, board, meter)?;
        Ok(Self { joins, pieces, sums, attacked, width: board.width })
    }

    /// Makes one piece of each commonest pair of neighbours in `beam`, if that is worth a shape.
    fn join_commonest(
        beam: &mut Buffer<Piece>,
        joins: &mut Vec<Join>,
        meter: &mut Meter,
    ) -> Result<bool> {
        meter.spend(50 * beam.len() as u64)?;
        let neighbours = beam.windows(2).filter_map(|pair| Join::of(pair[0], pair[1]));
        let mut neighbours = Buffer::collect(neighbours, meter)?;
        neighbours.sort_unstable();
        let commonest = neighbours.chunk_by(Join::eq).max_by_key(|alike| alike.len());
        let fewest = FEWEST_USES.max(beam.len() / LEAST_SAVING);
        let Some(&[join, ..]) = commonest.filter(|alike| alike.len() >= fewest) else {
            return Ok(false);
        };
        joins.push(join);
        beam.dedup_by(|second, first| {
            let joined = Join::of(*first, *second) == Some(join);
            if joined {
                first.shape = joins.len();
            }
            joined
        });
        Ok(true)
    }

    /// Sets in `closed` the rows of column `x` from which a piece reaches a P-position. Each column
    /// is attacked and then recorded, in order.
    pub(super) fn attack(&mut self, x: u64, closed: &mut [u64]) {
        for (closed, attacked) in closed.iter_mut().zip(self.attacked.column_mut(x)) {
            *closed |= std::mem::take(attacked);
        }
    }

    /// Learns the P-positions of column `x`.
    pub(super) fn record(&mut self, x: u64, found: CellColumn, meter: &mut Meter) -> Result<()> {
        let cells = self.sums[CELL].column_mut(x);
        cells.fill(0);
        found.words.iter().for_each(|word| cells[word.index as usize] = word.bits);
        let shift_steps = 8 + cells.len() as u64 / 2;
        meter.spend(shift_steps * self.joins.len() as u64)?;
        // A shape's parts come before it, so their sums already hold column `x`.
        for (index, &Join { first, second, gap }) in self.joins.iter().enumerate() {
            let (parts, rest) = self.sums.split_at_mut(index + 1);
            let sums = rest[0].column_mut(x);
            sums.copy_from_slice(parts[first].column(x));
            if gap.x <= x {
                or_shifted(sums, parts[second].column(x - gap.x), gap.y as i64);
            }
        }
        for &Piece { shape, offset } in &self.pieces {
            meter.spend(1)?;
            if offset.x < self.width - x {
                meter.spend(shift_steps)?;
                let sums = self.sums[shape].column(x);
                or_shifted(self.attacked.column_mut(x + offset.x), sums, offset.y as i64);
            }
        }
        Ok(())
    }
}
