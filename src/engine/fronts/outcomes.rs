//! The outcomes on a solved board, and its P-positions as a stream by columns.

use std::array::from_fn;

use super::tiling::{SIDE, Tiling};
use crate::engine::bits::mask;
use crate::engine::growing::{Growing, Stages};
use crate::engine::source::Source;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};

/// The outcomes on a board, stored by fronts.
pub(crate) struct Outcomes {
    pub(super) board: Board,
    pub(super) tiling: Tiling,
    /// For each lane of each tile, a bit for each front.
    pub(super) found: Buffer<[u16; SIDE]>,
}

impl Outcomes {
    /// The cells of `strip` in the 16 columns from `16 * tile`.
    fn columns(&self, tile: usize, strip: usize) -> [u16; SIDE] {
        let shape = self.tiling.shape;
        if strip >= shape.strips() {
            return [0; SIDE];
        }
        let (origin, stored) = (self.tiling.origin(strip), shape.tiles(strip));
        let get = |tile| if stored.contains(&tile) { self.found[origin + tile] } else { [0; SIDE] };
        let mut columns = get(tile);
        // The mirror of the cell in column `x` is in lane `front − x`, so it is in one of two tiles.
        if shape.is_folded && (tile..=2 * tile + 1).contains(&strip) {
            let lanes = [get((strip - tile).wrapping_sub(1)), get(strip - tile)];
            for (column, fronts) in columns.iter_mut().enumerate() {
                let mirrors = &lanes.as_flattened()[SIDE - column..][..SIDE];
                *fronts |= (0..SIDE).fold(0, |bits, front| bits | mirrors[front] & 1 << front);
            }
        }
        columns
    }

    /// For a cell of the board.
    pub(crate) fn is_p(&self, at: Position) -> bool {
        let (tile, front, lane) = self.tiling.locate(at);
        self.found[tile][lane] >> front & 1 == 1
    }

    /// A word for each of 64 columns from `lane`, with a bit for each of 64 fronts from `front`. Both
    /// are multiples of 64. The bits that stand for no cell of the board mean nothing.
    fn square(&self, lane: u64, front: u64) -> [u64; 64] {
        let mut square = [0; 64];
        for (tile, words) in (lane as usize / SIDE..).zip(square.as_chunks_mut::<SIDE>().0) {
            let strips: [_; 4] = from_fn(|strip| self.columns(tile, front as usize / SIDE + strip));
            *words = from_fn(|lane| {
                strips.iter().rev().fold(0, |word, strip| word << SIDE | u64::from(strip[lane]))
            });
        }
        square
    }
}

/// The P-positions on `board`, from ever wider parts of it, each of which `solve` solves. It takes
/// about `steps` for the whole board.
pub(crate) fn source(
    board: Board,
    steps: u128,
    solve: impl Fn(Board, &mut Meter) -> Result<Outcomes> + Send + Sync + 'static,
) -> Box<dyn Source> {
    const FIRST_WIDTH: u64 = 64;
    Growing::boxed(SolvedStages { board, steps, solve }, FIRST_WIDTH, board.width)
}

struct SolvedStages<F> {
    board: Board,
    steps: u128,
    solve: F,
}

impl<F> Stages for SolvedStages<F>
where
    F: Fn(Board, &mut Meter) -> Result<Outcomes> + Send + Sync + 'static,
{
    const GROWTH: u64 = 8;

    fn stage(&mut self, width: u64, meter: &mut Meter) -> Result<(Box<dyn Source>, u64)> {
        let outcomes = (self.solve)(Board::new(width, self.board.height), meter)?;
        let squares = Buffer::new();
        Ok((Box::new(Reader { outcomes, squares, lane: None, x: 0, index: 0, word: 0 }), width))
    }

    fn least_steps(&self, width: u64) -> u128 {
        self.steps / 4 * u128::from(width) / u128::from(self.board.width)
    }
}

struct Reader {
    outcomes: Outcomes,
    /// The squares of the 64 columns from `lane`, from the front of the same number on.
    squares: Buffer<[u64; 64]>,
    lane: Option<u64>,
    /// The next word is that of column `x` in square `index`. The one before it has the unread bits
    /// `word`.
    x: u64,
    index: usize,
    word: u64,
}

impl Source for Reader {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        let Board { width, height } = self.outcomes.board;
        while self.x < width {
            let (x, lane) = (self.x, self.x - self.x % 64);
            if self.lane.replace(lane) != Some(lane) {
                let fronts = (lane..lane + height + (width - lane).min(64) - 1).step_by(64);
                self.squares.clear();
                for front in fronts {
                    meter.spend(256)?;
                    self.squares.push(self.outcomes.square(lane, front), meter)?;
                }
            }
            // The column's cells, counted from the first front of the squares.
            let cells = x - lane..x - lane + height;
            let (mut index, mut word, mut count) = (self.index, self.word, *filled);
            loop {
                let bottom = (64 * index as u64).wrapping_sub(64 + cells.start);
                while word != 0 && count < out.len() {
                    out[count] =
                        Position::new(x, bottom.wrapping_add(word.trailing_zeros().into()));
                    (count, word) = (count + 1, word & (word - 1));
                }
                if count == out.len() || 64 * index as u64 >= cells.end {
                    break;
                }
                word = self.squares[index][cells.start as usize] & mask(index as u64, &cells);
                index += 1;
            }
            let steps = 4 + index - self.index + count - *filled;
            (self.index, self.word, *filled) = (index, word, count);
            meter.spend(steps as u64)?;
            if count == out.len() {
                break;
            }
            (self.x, self.index) = (x + 1, 0);
        }
        Ok(())
    }

    fn start_at(&mut self, column: u64) {
        self.x = column;
    }
}
