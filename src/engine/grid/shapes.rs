//! Moves that repeat a pattern are shifted a pattern at a time.
//!
//! A *shape* is a single cell, or one shape joined to a shifted copy of another. The sums of the
//! P-positions with a shape then cost one shift a column, given those of its two parts. The moves
//! of a Beatty pair follow a Sturmian word, so O(log n) shapes cover n of them. Shapes are found by
//! joining the commonest pair of neighbours again and again, as in the Re-Pair compression of
//! N. J. Larsson and A. Moffat.

use super::cells::{Cells, Column};
use crate::error::Result;
use crate::limits::Meter;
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

/// The sums of the P-positions with one shape, for the recent columns.
#[derive(Clone)]
struct Layer {
    /// The part of the board from which the sums can still land on it.
    useful: Board,
    /// The most columns by which a reader lags.
    lag: u64,
    /// Column `x` is the `words` words at place `x & mask`.
    ring: Vec<u64>,
    words: usize,
    mask: usize,
}

impl Layer {
    fn column(&self, x: u64) -> &[u64] {
        &self.ring[(x as usize & self.mask) * self.words..][..self.words]
    }

    fn column_mut(&mut self, x: u64) -> &mut [u64] {
        &mut self.ring[(x as usize & self.mask) * self.words..][..self.words]
    }

    /// Learns that it is read at `offset`, to fill `target`.
    fn serve(&mut self, target: Board, offset: Position) {
        self.useful.width = self.useful.width.max(target.width.saturating_sub(offset.x));
        self.useful.height = self.useful.height.max(target.height.saturating_sub(offset.y));
        self.lag = self.lag.max(offset.x);
    }

    fn depth(&self) -> u64 {
        (self.lag + 1).next_power_of_two()
    }

    fn ring_words(&self) -> u128 {
        u128::from(self.depth().min(self.useful.width)) * self.words as u128
    }
}

/// Some of a game's moves, as pieces. The default has none.
#[derive(Default)]
pub(super) struct Shapes {
    /// Join `i` makes shape `i + 1`.
    joins: Vec<Join>,
    layers: Vec<Layer>,
    pieces: Vec<Piece>,
}

impl Shapes {
    /// The shapes among `moves`, and the moves that none of them covers, if there are any shapes.
    pub(super) fn find(
        moves: &Cells,
        board: Board,
        meter: &mut Meter,
    ) -> Result<Option<(Self, Cells)>> {
        let lines = board.width.saturating_add(board.height);
        if moves.count_before(board.width) / MOST_MOVES_PER_LINE > lines {
            return Ok(None);
        }
        // Neighbours are alike only along one beam: the row, or either side of the diagonal.
        let (mut beams, mut singles) = ([Vec::new(), Vec::new(), Vec::new()], Vec::new());
        for offset in moves.on(board) {
            meter.spend(10)?;
            match offset.into() {
                (0, _) => meter.push(&mut singles, offset)?,
                (x, y) => {
                    let beam = if y == 0 { 0 } else { 1 + usize::from(y < x) };
                    meter.push(&mut beams[beam], Piece { shape: CELL, offset })?;
                }
            }
        }
        let mut shapes = Self::default();
        for mut beam in beams {
            while shapes.join_commonest(&mut beam, meter)? {}
            for &piece in &beam {
                match piece.shape {
                    CELL => meter.push(&mut singles, piece.offset)?,
                    _ => meter.push(&mut shapes.pieces, piece)?,
                }
            }
            meter.free(beam);
        }
        if shapes.joins.is_empty() {
            meter.free(singles);
            return Ok(None);
        }
        shapes.lay_out(board, meter)?;
        Ok(Some((shapes, Cells::from_unsorted(singles, meter)?)))
    }

    /// Makes one piece of each commonest pair of neighbours in `beam`, if that is worth a shape.
    fn join_commonest(&mut self, beam: &mut Vec<Piece>, meter: &mut Meter) -> Result<bool> {
        meter.spend(40 * beam.len() as u64)?;
        let mut joins = Vec::new();
        meter.reserve(&mut joins, beam.len() as u128)?;
        joins.extend(beam.windows(2).filter_map(|pair| Join::of(pair[0], pair[1])));
        joins.sort_unstable();
        let commonest = joins.chunk_by(Join::eq).max_by_key(|alike| alike.len());
        let join = commonest
            .filter(|alike| alike.len() >= FEWEST_USES.max(beam.len() / LEAST_SAVING))
            .map(|alike| alike[0]);
        meter.free(joins);
        let Some(join) = join else { return Ok(false) };
        self.joins.push(join);
        beam.dedup_by(|second, first| {
            let joined = Join::of(*first, *second) == Some(join);
            if joined {
                first.shape = self.joins.len();
            }
            joined
        });
        Ok(true)
    }

    /// Gives each layer the least room that its readers need.
    fn lay_out(&mut self, board: Board, meter: &mut Meter) -> Result<()> {
        let unread =
            Layer { useful: Board::square(0), lag: 0, ring: Vec::new(), words: 0, mask: 0 };
        self.layers = vec![unread; self.joins.len() + 1];
        let mut shifts = 0;
        for piece in &self.pieces {
            self.layers[piece.shape].serve(board, piece.offset);
            let rest = Board::new(board.width - piece.offset.x, board.height - piece.offset.y);
            shifts += rest.cells() / 64;
        }
        for (index, join) in self.joins.iter().enumerate().rev() {
            let useful = self.layers[index + 1].useful;
            self.layers[join.first].serve(useful, Position::ORIGIN);
            self.layers[join.second].serve(useful, join.gap);
            shifts += useful.cells() / 64;
        }
        meter.afford_steps(shifts)?;
        for layer in &mut self.layers {
            layer.words = layer.useful.height.div_ceil(64) as usize;
            layer.mask = layer.depth() as usize - 1;
        }
        meter.afford_memory(8 * self.layers.iter().map(Layer::ring_words).sum::<u128>())?;
        for layer in &mut self.layers {
            layer.ring = meter.vec(0, layer.ring_words())?;
        }
        Ok(())
    }

    /// Sets in `out` the rows of column `x` from which a piece reaches a P-position. Gives the steps.
    pub(super) fn attack(&self, x: u64, out: &mut [u64]) -> u64 {
        let mut steps = self.pieces.len() as u64;
        for Piece { shape, offset } in self.pieces.iter().filter(|piece| piece.offset.x <= x) {
            steps += or_shifted(out, self.layers[*shape].column(x - offset.x), offset.y);
        }
        steps
    }

    /// Learns the P-positions of column `x`, which follows the last. Gives the steps.
    pub(super) fn record(&mut self, x: u64, found: Column) -> u64 {
        let Some(cells) = self.layers.first_mut().filter(|layer| x < layer.useful.width) else {
            return 0;
        };
        let column = cells.column_mut(x);
        column.fill(0);
        for word in found.words {
            if let Some(slot) = column.get_mut(word.index as usize) {
                *slot = word.bits;
            }
        }
        let mut steps = 0;
        // A shape's parts come before it, so their layers already hold column `x`.
        for (index, join) in self.joins.iter().enumerate() {
            let (parts, [layer, ..]) = self.layers.split_at_mut(index + 1) else { break };
            if x < layer.useful.width {
                let column = layer.column_mut(x);
                column.copy_from_slice(&parts[join.first].column(x)[..column.len()]);
                if let Some(earlier) = x.checked_sub(join.gap.x) {
                    steps += or_shifted(column, parts[join.second].column(earlier), join.gap.y);
                }
            }
        }
        steps
    }

    pub(super) fn free(self, meter: &mut Meter) {
        meter.free(self.pieces);
        self.layers.into_iter().for_each(|layer| meter.free(layer.ring));
    }
}

/// `out |= rows << shift`, for as many words as `rows` has. Gives the steps.
#[inline]
fn or_shifted(out: &mut [u64], rows: &[u64], shift: u64) -> u64 {
    let bits = shift % 64;
    let (Some([first, rest @ ..]), [lowest, higher @ ..]) =
        (out.get_mut((shift / 64) as usize..), rows)
    else {
        return 1;
    };
    *first |= lowest << bits;
    if bits == 0 {
        rest.iter_mut().zip(higher).for_each(|(out, word)| *out |= word);
    } else {
        for ((out, word), below) in rest.iter_mut().zip(higher).zip(rows) {
            *out |= word << bits | below >> (64 - bits);
        }
    }
    if let (Some(out), Some(top), 1..) = (rest.get_mut(higher.len()), rows.last(), bits) {
        *out |= top >> (64 - bits);
    }
    8 + rest.len().min(higher.len()) as u64
}
