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

use super::bits::window;
use super::parts::only_leaps;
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
    /// The places 0 to 64 as columns and rows, and a bit for each of the first 64 that is a cell.
    offsets: [Position; 65],
    pattern: u64,
    /// The first place of the next word.
    next: Position,
    p_positions: Tail,
    /// In misère play, all cells: one that has no option is N.
    cells: Option<Tail>,
    p_options: Counts,
    /// Open cells, and those of them that were P. The patterns of most games repeat.
    remembered: [(u64, u64); REMEMBERED],
    /// The first place of the latest word, and its P-positions that have not been listed.
    unread: (Position, u64),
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

        let offsets = from_fn(|place| Position::new(place as u64 / stride, place as u64 % stride));
        let is_cell = |&place: &usize| offsets[place].y < board.height;
        let short = distances.iter().take_while(|&&distance| distance < 64);
        let tail = || Tail { words: Buffer::new(), kept: distances.last().unwrap_or(&0) / 64 + 1 };
        Some(Self {
            board,
            stride,
            in_play: 0,
            short: short.map(|distance| 1 << distance).sum(),
            pattern: (0..64).filter(is_cell).map(|place| 1 << place).sum(),
            offsets,
            next: Position::ORIGIN,
            p_positions: tail(),
            cells: convention.misere.then(tail),
            p_options: Counts::new(convention.threshold().min(distances.len() as u64 + 1)),
            remembered: [(0, 0); REMEMBERED],
            unread: (Position::ORIGIN, 0),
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
        let words = Buffer::with_capacity(self.words(width) + 1, meter)?;
        self.p_positions = Tail { words, kept: u64::MAX };
        while self.next.x < width {
            self.settle_word(meter)?;
            meter.report(self.next.x.min(width), width);
        }
        let words = self.p_positions.words;
        Ok(move |Position { x, y }| {
            let place = 64 + x * stride + y;
            words[(place / 64) as usize] >> (place % 64) & 1 == 1
        })
    }

    /// Gives the P-positions of the next word. It may go on past the board's last column.
    #[inline(always)]
    fn settle_word(&mut self, meter: &mut Meter) -> Result<u64> {
        let (Position { x, y }, span) = (self.next, self.offsets[64]);
        let below = |row: u64| !u64::MAX.unbounded_shl(row.saturating_sub(y).min(64) as u32);
        let later_columns = self.pattern.unbounded_shl((self.stride - y).min(64) as u32);
        let mut open = below(self.board.height) | later_columns;
        let carry = u64::from(span.y >= self.stride - y);
        self.next = Position::new(x + span.x + carry, y + span.y - carry * self.stride);

        self.p_positions.push(0, meter)?;
        let reach = 64 * (self.p_positions.words.len() as u64 - 1);
        while self.distances.get(self.in_play).is_some_and(|&distance| distance < reach) {
            self.in_play += 1;
        }
        meter.spend(self.word_steps(self.in_play))?;
        let distances = &self.distances[..self.in_play];
        if let Some(cells) = &mut self.cells {
            cells.push(open, meter)?;
            open &= cells.shifted(distances).fold(0, |any, word| any | word);
        }
        let attacks = self.p_positions.shifted(distances);
        let found = if self.p_options.digits.is_empty() {
            open &= !attacks.fold(0, |any, word| any | word);
            self.take_unattacked(open)
        } else {
            self.p_options.take(open, attacks, self.short)
        };
        *self.p_positions.words.last_mut().expect("it was pushed") = found;
        Ok(found)
    }

    /// The `open` cells that no short distance joins to a lower one that is taken.
    #[inline(always)]
    fn take_unattacked(&mut self, open: u64) -> u64 {
        let slot = open.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - REMEMBERED.ilog2());
        let (known, taken) = &mut self.remembered[slot as usize];
        if *known != open {
            let mut left = if self.short == 0 { 0 } else { open };
            (*known, *taken) = (open, open);
            while left != 0 {
                let attacked = self.short << left.trailing_zeros();
                (left, *taken) = (left & (left - 1) & !attacked, *taken & !attacked);
            }
        }
        *taken
    }

    /// Moves unread P-positions to the front of `out`, and tells how many of them are on the board.
    #[inline(always)]
    fn list(&mut self, out: &mut [Position]) -> usize {
        let ((Position { x, y }, mut bits), mut count) = (self.unread, 0);
        while bits != 0 && count < out.len() {
            let place = u64::from(bits.trailing_zeros());
            out[count] = match place.checked_sub(self.stride - y) {
                None => Position::new(x, y + place),
                Some(place) => {
                    let offset = self.offsets[place as usize];
                    Position::new(x + 1 + offset.x, offset.y)
                }
            };
            (count, bits) = (count + 1, bits & (bits - 1));
        }
        self.unread.1 = bits;
        match self.next.x < self.board.width {
            true => count,
            false => out[..count].partition_point(|at| at.x < self.board.width),
        }
    }
}

impl Source for Unrolled {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        loop {
            let count = self.list(&mut out[*filled..]);
            *filled += count;
            if *filled == out.len() || self.next.x >= self.board.width {
                return Ok(());
            }
            meter.spend(count as u64)?;
            self.unread = (self.next, self.settle_word(meter)?);
            if self.next.x < self.start {
                self.unread.1 = 0;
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

/// The latest words of a string of bits that starts with a clear word. It grows with the string, so a
/// long leap costs memory only once it comes into play.
struct Tail {
    words: Buffer<u64>,
    /// So many words before the newest are read.
    kept: u64,
}

impl Tail {
    #[inline(always)]
    fn push(&mut self, word: u64, meter: &mut Meter) -> Result<()> {
        if self.words.is_empty() {
            self.words.push(0, meter)?;
        } else if self.words.len() as u64 / 2 > self.kept.max(64) {
            self.words.drain(..self.words.len() - self.kept as usize);
        }
        self.words.push(word, meter)
    }

    /// For each distance, the bits that lie so far before those of the newest word.
    #[inline(always)]
    fn shifted(&self, distances: &[u64]) -> impl Iterator<Item = u64> {
        let newest = 64 * (self.words.len() as u64 - 1);
        distances.iter().map(move |distance| window(&self.words, newest - distance))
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
