//! The board, cut into tiles of 16 lanes by 16 fronts.
//!
//! A *strip* is 16 fronts, and its tiles are stored side by side. Tile `k` of a strip has the lanes
//! from `16·k`. Tiles at the board's edges also have places that are no cells.

use std::ops::Range;

use crate::position::{Board, Position};

/// The lanes and the fronts of a tile.
pub(super) const SIDE: usize = 16;

/// The cells that are settled and stored.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Only those with `x ≤ y`, each of which also stands for its mirror. Then `width ≤ height`.
    pub(super) is_folded: bool,
}

impl Shape {
    /// For a board that is not empty, and whose sides fit a word.
    pub(super) fn new(board: Board, is_folded: bool) -> Self {
        let (mut width, mut height) = (board.width as usize, board.height as usize);
        if is_folded && width > height {
            (width, height) = (height, width);
        }
        Self { width, height, is_folded }
    }

    pub(super) fn strips(self) -> usize {
        (self.width + self.height - 1).div_ceil(SIDE)
    }

    #[inline]
    pub(super) fn lanes(self, front: usize) -> Range<usize> {
        let last = if self.is_folded { front / 2 } else { front };
        (front + 1).saturating_sub(self.height)..self.width.min(last + 1)
    }

    #[inline]
    pub(super) fn tiles(self, strip: usize) -> Range<usize> {
        let (first, last) = (self.lanes(SIDE * strip), self.lanes(SIDE * strip + SIDE - 1));
        first.start / SIDE..last.end.div_ceil(SIDE)
    }

    /// About the number of tiles.
    pub(super) fn tile_count(self) -> u128 {
        let (width, height) = (self.width as u128, self.height as u128);
        let cells = width * height - if self.is_folded { width * width / 2 } else { 0 };
        cells / (SIDE * SIDE) as u128 + 2 * self.strips() as u128
    }
}

/// Where the tiles of a board are in one list.
#[derive(Clone)]
pub(crate) struct Tiling {
    pub(super) shape: Shape,
    /// For each strip, the index that its tile 0 would have.
    origins: Vec<usize>,
}

impl Tiling {
    /// The tiling, and the length of its list. The list has a spare tile at each end.
    pub(super) fn new(shape: Shape) -> (Self, usize) {
        let mut count = 1;
        let origins = (0..shape.strips()).map(|strip| shape.tiles(strip)).map(|tiles| {
            count += tiles.len();
            count - tiles.end
        });
        (Self { shape, origins: origins.collect() }, count + 1)
    }

    pub(crate) fn is_folded(&self) -> bool {
        self.shape.is_folded
    }

    #[inline]
    pub(super) fn origin(&self, strip: usize) -> usize {
        self.origins[strip]
    }

    /// The tile of a cell on the board, and its front and lane within that tile.
    #[inline]
    pub(super) fn locate(&self, Position { x, y }: Position) -> (usize, usize, usize) {
        let (front, lane) =
            ((x + y) as usize, if self.is_folded() { x.min(y) } else { x } as usize);
        (self.origin(front / SIDE) + lane / SIDE, front % SIDE, lane % SIDE)
    }

    /// The index of a cell on the board, where each tile lists its fronts in turn.
    #[inline]
    pub(crate) fn index(&self, at: Position) -> usize {
        let (tile, front, lane) = self.locate(at);
        (tile * SIDE + front) * SIDE + lane
    }

    /// From `at` up its column: the distance between the indices, and for how many cells that holds.
    #[inline]
    pub(crate) fn run(&self, at: Position) -> (usize, u64) {
        let (_, front, lane) = self.locate(at);
        match self.is_folded() && at.y < at.x {
            true => (SIDE + 1, ((SIDE - front.max(lane)) as u64).min(at.x - at.y)),
            false => (SIDE, (SIDE - front) as u64),
        }
    }
}
