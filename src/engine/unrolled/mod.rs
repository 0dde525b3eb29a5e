//! The P-positions of leaps alone, 64 cells at a time, on a board of any shape.
//!
//! The columns are laid end to end, so that `(x, y)` is at the *place* `x·stride + y`. A leap then goes
//! back the same *distance* from every cell, and the game is a subtraction game on one long heap.
//! The stride leaves enough empty places above each column to catch a leap out of the bottom of the
//! next. With the leaps `(1, 0)` and `(0, 1)` on three rows, the distances are 4 and 1:
//!
//! ```text
//! place   0 1 2 3   4 5 6 7   8 9 10
//! cell    P · P     · P ·     P · P
//! ```
//!
//! A word of cells is N where enough earlier P-positions, shifted by each distance, fall on it. A
//! distance below 64 also acts within the word, whose open cells are then taken from the lowest up.

use std::array::from_fn;
use std::ops::BitOr;

use super::bits::window;
use super::parts::move_count;
use super::source::{Goal, Source};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;

/// The steps for a word by itself, for each leap, and for counting its cells' attacks on each other.
const WORD_STEPS: u64 = 6;
const LEAP_STEPS: u64 = 1;
const COUNTED_STEPS: u64 = 40;

/// So many words are settled before they are listed.
const BATCH: usize = 32;

/// So many words are remembered with the P-positions that were taken from them.
const REMEMBERED: usize = 256;

pub(crate) struct Unrolled {
    /// It ends at the first column that is not wanted.
    board: Board,
    stride: u64,
    /// In order. The first `in_play` reach back to a place that exists.
    distances: Vec<u64>,
    in_play: usize,
    /// A bit for each distance below 64.
    short: u64,
    /// The columns and rows that 64 places span, and a bit for each of the first 64 that is a cell.
    span: Position,
    pattern: u64,
    /// The column of each of the first 128 places, where columns are cut down to their last 64.
    columns: [u8; 128],
    /// The first place of the next word.
    next: Position,
    p_positions: Tail,
    /// In misère play, all cells: one that has no option is N.
    cells: Option<Tail>,
    p_options: Counts,
    /// Open cells, and those of them that were P. The patterns of most games repeat.
    remembered: [(u64, u64); REMEMBERED],
    /// The first place of each word of the batch, and its P-positions that have not been listed. The
    /// first `read` have none.
    unread: [(Position, u64); BATCH],
    read: usize,
    /// The first column that is wanted.
    start: u64,
}

impl Unrolled {
    /// `None` unless the region is whole and the game has [only leaps](only_leaps). Blocking must apply
    /// to every move, and be in normal play.
    pub(crate) fn new(
        moves: &MoveSet,
        region: &Region,
        convention: &Convention,
        board: Board,
    ) -> Option<Self> {
        let blocking = convention.blocking.as_ref();
        if !region.is_whole()
            || blocking.is_some_and(|rule| rule.only.is_some() || convention.misere)
        {
            return None;
        }
        // No sweep lasts until a place at which these saturate.
        let leaps = only_leaps(moves, board)?;
        let stride =
            board.height.saturating_add(leaps.iter().map(|leap| leap.y).max().unwrap_or(0));
        let distance = |leap: &Position| leap.x.saturating_mul(stride).saturating_add(leap.y);
        let mut distances = Vec::from_iter(leaps.iter().map(distance));
        distances.sort_unstable();

        let is_cell = |place: &u64| place % stride < board.height;
        let short = distances.iter().take_while(|&&distance| distance < 64);
        let tail = || Tail {
            words: Buffer::new(),
            kept: distances.last().unwrap_or(&0) / 64 + BATCH as u64,
        };
        Some(Self {
            board,
            stride,
            in_play: 0,
            short: short.map(|distance| 1 << distance).sum(),
            pattern: (0..64).filter(is_cell).map(|place| 1 << place).sum(),
            span: Position::new(64 / stride, 64 % stride),
            columns: from_fn(|place| (place as u64 / stride.min(64)) as u8),
            next: Position::ORIGIN,
            p_positions: tail(),
            cells: convention.misere.then(tail),
            p_options: Counts::new(convention.threshold().min(distances.len() as u64 + 1)),
            remembered: [(0, 0); REMEMBERED],
            unread: [(Position::ORIGIN, 0); BATCH],
            read: BATCH,
            start: 0,
            distances,
        })
    }

    /// About the steps for the whole board.
    pub(crate) fn steps(&self) -> u128 {
        self.words(self.board.width).saturating_mul(self.word_steps(self.distances.len()).into())
    }

    fn words(&self, columns: u64) -> u128 {
        Board::new(columns.min(self.board.width), self.stride).cells().div_ceil(64)
    }

    fn word_steps(&self, leaps: usize) -> u64 {
        let passes = 1 + self.p_options.digits.len() + usize::from(self.cells.is_some());
        let is_counted = !self.p_options.digits.is_empty() && self.short != 0;
        WORD_STEPS
            + LEAP_STEPS * (passes * leaps) as u64
            + if is_counted { COUNTED_STEPS } else { 0 }
    }

    /// Settles the whole board, and tells of any of its cells whether it is P.
    pub(crate) fn solve(mut self, meter: &mut Meter) -> Result<impl Fn(Position) -> bool + use<>> {
        let Self { stride, board: Board { width, .. }, .. } = self;
        self.start = width;
        meter.afford_steps(self.least_steps(Goal::Columns(width)))?;
        let words = Buffer::with_capacity(self.words(width) + 2 * BATCH as u128, meter)?;
        self.p_positions = Tail { words, kept: u64::MAX };
        while self.next.x < width {
            self.settle_batch(meter)?;
            meter.report(self.next.x.min(width), width);
        }
        let words = self.p_positions.words;
        Ok(move |Position { x, y }| {
            let place = 64 * BATCH as u64 + x * stride + y;
            words[(place / 64) as usize] >> (place % 64) & 1 == 1
        })
    }

    /// Settles the next words, which may go on past the board's last column.
    fn settle_batch(&mut self, meter: &mut Meter) -> Result<()> {
        let first = self.p_positions.extend(meter)?;
        let first_cell = self.cells.as_mut().map_or(Ok(0), |cells| cells.extend(meter))?;
        let later = &self.distances[self.in_play..];
        self.in_play += later.iter().take_while(|&&distance| distance / 64 < first as u64).count();
        meter.spend(BATCH as u64 * self.word_steps(self.in_play))?;

        let Self { board, stride, span, pattern, short, mut next, .. } = *self;
        let (distances, words) = (&self.distances[..self.in_play], &mut *self.p_positions.words);
        for (index, unread) in self.unread.iter_mut().enumerate() {
            let (Position { x, y }, mut open) = (next, u64::MAX);
            if board.height.saturating_sub(y) > 64 {
                next.y += 64;
            } else {
                let later_columns = pattern.unbounded_shl((stride - y).min(64) as u32);
                open = !open.unbounded_shl(board.height.saturating_sub(y) as u32) | later_columns;
                let carry = u64::from(span.y >= stride - y);
                next = Position::new(x + span.x + carry, y + span.y - carry * stride);
            }
            if let Some(Tail { words: cells, .. }) = &mut self.cells {
                cells[first_cell + index] = open;
                open &= shifted(cells, first_cell + index, distances).fold(0, BitOr::bitor);
            }
            let attacks = shifted(words, first + index, distances);
            let found = if self.p_options.digits.is_empty() {
                take_unattacked(open & !attacks.fold(0, BitOr::bitor), short, &mut self.remembered)
            } else {
                self.p_options.take(open, attacks, short)
            };
            (words[first + index], *unread) = (found, (Position::new(x, y), found));
        }
        (self.next, self.read) = (next, 0);
        Ok(())
    }

    /// Moves unread P-positions to the front of `out`, and tells how many.
    fn list(&mut self, out: &mut [Position]) -> usize {
        let (stride, mut count) = (self.stride, 0);
        while let Some((Position { x, y }, unread)) = self.unread.get_mut(self.read) {
            let (x, y, mut bits) = (*x, *y, *unread);
            count += if stride - y >= 64 {
                move_out(&mut bits, &mut out[count..], |place| Position::new(x, y + place))
            } else {
                // The row of the word's first place, in columns that are cut down to their last 64.
                let lead = stride.min(64) - (stride - y);
                move_out(&mut bits, &mut out[count..], |place| {
                    let columns = u64::from(self.columns[(lead + place) as usize % 128]);
                    Position::new(x + columns, y + place - columns * stride)
                })
            };
            if bits != 0 {
                *unread = bits;
                break;
            }
            self.read += 1;
        }
        count
    }
}

/// The moves that fit `board`, if it has cells and few of them come from progressions or a band.
fn only_leaps(moves: &MoveSet, board: Board) -> Option<Vec<Position>> {
    const MOST_LISTED: u128 = 64;
    let leaps = moves.leaps().iter().filter(|&&leap| board.contains(leap)).count();
    let corner =
        board.corner().filter(|_| move_count(moves, board) - leaps as u128 <= MOST_LISTED)?;
    Some(moves.within(corner).collect())
}

/// Moves the lowest of `bits` to the front of `out`, each as its `cell`, and tells how many.
#[inline(always)]
fn move_out(bits: &mut u64, out: &mut [Position], cell: impl Fn(u64) -> Position) -> usize {
    let mut count = 0;
    while *bits != 0 && count < out.len() {
        out[count] = cell(bits.trailing_zeros().into());
        (count, *bits) = (count + 1, *bits & (*bits - 1));
    }
    count
}

/// For each distance, the bits that lie so far before those of word `index`.
#[inline(always)]
fn shifted(words: &[u64], index: usize, distances: &[u64]) -> impl Iterator<Item = u64> {
    distances.iter().map(move |distance| window(words, 64 * index as u64 - distance))
}

/// The `open` cells that no `short` distance joins to a lower one that is taken.
#[inline(always)]
fn take_unattacked(open: u64, short: u64, remembered: &mut [(u64, u64); REMEMBERED]) -> u64 {
    if short == 0 {
        return open;
    }
    let slot = open.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - REMEMBERED.ilog2());
    let (known, taken) = &mut remembered[slot as usize];
    if *known != open {
        let mut left = open;
        (*known, *taken) = (open, open);
        while left != 0 {
            let attacked = short << left.trailing_zeros();
            (left, *taken) = (left & (left - 1) & !attacked, *taken & !attacked);
        }
    }
    *taken
}

impl Source for Unrolled {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        loop {
            let (count, width) = (self.list(&mut out[*filled..]), self.board.width);
            let is_last = self.next.x >= width;
            *filled += if is_last {
                out[*filled..][..count].partition_point(|at| at.x < width)
            } else {
                count
            };
            meter.spend(count as u64)?;
            if *filled == out.len() || is_last {
                return Ok(());
            }
            self.settle_batch(meter)?;
            if self.next.x < self.start {
                self.read = BATCH;
                meter.report(self.next.x, self.start);
            }
        }
    }

    fn least_steps(&self, goal: Goal) -> u128 {
        let Goal::Columns(columns) = goal else { return 0 };
        let words = self.words(columns);
        let shifts = self.distances.iter().map(|&back| words.saturating_sub((back / 64).into()));
        // Except in misère play each cell is P or has a leap to one, which is listed if it is far enough on.
        let reach = self.distances.last().map_or(0, |back| back / self.stride);
        let far = columns.min(self.board.width).saturating_sub(self.start.saturating_add(reach));
        let cells =
            if self.cells.is_some() { 0 } else { Board::new(far, self.board.height).cells() };
        let listed = cells / (self.distances.len() as u128 + 1);
        shifts.chain([listed]).fold(words * u128::from(WORD_STEPS), u128::saturating_add)
    }

    fn start_at(&mut self, column: u64) {
        self.start = column;
    }

    fn stop_before(&mut self, column: u64) {
        self.board.width = self.board.width.min(column);
    }
}

/// The latest words of a string of bits that starts with a clear batch. It grows with the string, so
/// a long leap costs memory only once it comes into play.
struct Tail {
    words: Buffer<u64>,
    /// So many words before a batch are read.
    kept: u64,
}

impl Tail {
    /// Adds a clear batch, and gives the index of its first word.
    fn extend(&mut self, meter: &mut Meter) -> Result<usize> {
        if self.words.len() as u64 / 2 > self.kept.max(16 * BATCH as u64) {
            self.words.drain(..self.words.len() - self.kept as usize);
        }
        let first = self.words.len().max(BATCH);
        if first + BATCH > self.words.capacity() {
            self.words.reserve(2 * first as u128, meter)?;
        }
        self.words.resize((first + BATCH) as u128, 0, meter).map(|()| first)
    }
}

/// A count for each of 64 cells.
struct Counts {
    /// Binary digits, from the lowest. They start at `start`, so that they overflow at the threshold.
    digits: Vec<u64>,
    start: u64,
}

impl Counts {
    fn new(threshold: u64) -> Self {
        let range = threshold.next_power_of_two();
        Self { digits: vec![0; range.ilog2() as usize], start: range - threshold }
    }

    /// The `open` cells that stay below the threshold, under `attacks` and those of each other.
    fn take(&mut self, mut open: u64, attacks: impl Iterator<Item = u64>, short: u64) -> u64 {
        for (place, digit) in self.digits.iter_mut().enumerate() {
            *digit = (self.start >> place & 1).wrapping_neg();
        }
        attacks.for_each(|cells| open &= !self.add(cells));
        let mut left = if short == 0 { 0 } else { open };
        while left != 0 {
            open &= !self.add(short << left.trailing_zeros());
            left &= (left - 1) & open;
        }
        open
    }

    /// Adds one for each of `cells`, and gives those that overflow.
    #[inline(always)]
    fn add(&mut self, mut cells: u64) -> u64 {
        for digit in &mut self.digits {
            (*digit, cells) = (*digit ^ cells, *digit & cells);
        }
        cells
    }
}

#[cfg(test)]
mod tests;
