//! Positions that fill an area have no beams, and their formula is a shift that leaves them alike.

use crate::position::{Board, Position};

/// The side of the corner that is kept. A shift is at most an eighth of it.
const SIDE: u64 = 512;

/// The fewest positions that a shift must carry onto others.
const LEAST_MATCHES: usize = 16;

/// The positions in the corner of a board.
pub(super) struct Tiling {
    pub(super) corner: Board,
    cells: Vec<bool>,
}

impl Tiling {
    pub(super) fn new(board: Board) -> Self {
        let corner = Board::new(board.width.min(SIDE), board.height.min(SIDE));
        Self { corner, cells: vec![false; (SIDE * SIDE) as usize] }
    }

    #[inline]
    pub(super) fn push(&mut self, at: Position) {
        if self.corner.contains(at) {
            self.cells[(at.x * SIDE + at.y) as usize] = true;
        }
    }

    fn has(&self, x: u64, y: u64) -> bool {
        self.cells[(x * SIDE + y) as usize]
    }

    /// Whether `(p, q)` is a period of the cells with `x, y ≥ margin`.
    fn repeats(&self, (p, q): (u64, u64), margin: u64) -> bool {
        let rows = |x| (margin..self.corner.height - q).map(move |y| (x, y));
        let mut matches = 0;
        (margin..self.corner.width - p).flat_map(rows).all(|(x, y)| {
            matches += usize::from(self.has(x, y));
            self.has(x, y) == self.has(x + p, y + q)
        }) && matches >= LEAST_MATCHES
    }

    /// The shortest period, and the shortest in another direction, if they hold past a margin of at
    /// most a quarter of the corner.
    pub(super) fn text(&self) -> Option<String> {
        let Board { width, height } = self.corner;
        let (widest, shifts) = (width.min(height) / 4, Board::new(width / 8 + 1, height / 8 + 1));
        let mut shifts = Vec::from_iter(shifts.positions().skip(1).map(|at| (at.x, at.y)));
        shifts.sort_unstable_by_key(|&(p, q)| (p + q, q));
        let (p, q) = *shifts.iter().find(|&&shift| self.repeats(shift, widest))?;
        let second = shifts.iter().find(|&&(r, s)| p * s != q * r && self.repeats((r, s), widest));
        let holds =
            |margin| [(p, q)].iter().chain(second).all(|&shift| self.repeats(shift, margin));
        let margin = Vec::from_iter(0..widest).partition_point(|&margin| !holds(margin));

        let second = second.map_or(String::new(), |shift| format!(" or by {shift:?}"));
        let from = if margin > 0 { format!(", for x, y ≥ {margin}") } else { String::new() };
        Some(format!("the pattern repeats when shifted by ({p}, {q}){second}{from}"))
    }
}
