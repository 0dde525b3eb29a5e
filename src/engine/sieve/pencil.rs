//! One bit for each line of a family of parallel lines.
//!
//! The step `(p, q)`, with `p > 0`, cuts the board into lines. The cell `(x, y)` lies on line
//! `y − q·⌊x/p⌋` of *class* `x mod p`. Up a column the lines are consecutive, so 64 cells are one
//! shifted word.

use std::ops::Range;

use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

/// The largest `p` or `q` for which bits pay: a pencil takes about `p + q` bits a column.
pub(super) const MAX_STEP: u64 = 256;

/// No sieve goes to a row or column past this, so line numbers fit an `i64` with room to spare.
/// One bit for each row up to here is already 32 TiB.
pub(super) const MAX_COORDINATE: u64 = 1 << 48;

/// Shorter solid runs, in words, are cheaper to cross again than to remember.
const SHORTEST_RUN: i64 = 4;

/// Where one column lies in a pencil: row `y` is line `y − shift` of `class`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cut {
    pub(super) class: usize,
    pub(super) shift: i64,
}

#[derive(Debug)]
pub(super) struct Pencil {
    p: usize,
    q: i64,
    /// ⌈2⁶³/p⌉, which divides any coordinate by `p` exactly with one multiplication.
    reciprocal: u64,
    /// Word `w` of class `c` is at `(w − first)·p + c`. Words outside are zero.
    words: Vec<u64>,
    first: i64,
    /// For each class, known runs of full words: sorted, and with gaps between them.
    solid: Vec<Vec<Range<i64>>>,
    /// The lines that can still be read. Others are dropped when the storage next grows.
    pub(super) live: Range<i64>,
}

impl Pencil {
    pub(super) fn fits(step: Position) -> bool {
        (1..=MAX_STEP).contains(&step.x) && step.y <= MAX_STEP
    }

    pub(super) fn new(step: Position) -> Self {
        debug_assert!(Self::fits(step));
        Self {
            p: step.x as usize,
            q: step.y as i64,
            reciprocal: (1u64 << 63).div_ceil(step.x),
            words: Vec::new(),
            first: 0,
            solid: vec![Vec::new(); step.x as usize],
            live: i64::MIN..i64::MAX,
        }
    }

    #[inline]
    pub(super) fn cut(&self, x: u64) -> Cut {
        let steps = ((u128::from(2 * x) * u128::from(self.reciprocal)) >> 64) as u64;
        Cut { class: (x - steps * self.p as u64) as usize, shift: steps as i64 * self.q }
    }

    /// The index of a word. One before `first` wraps to an index past the end.
    #[inline]
    fn index(&self, class: usize, word: i64) -> u64 {
        ((word - self.first) * self.p as i64 + class as i64) as u64
    }

    #[inline]
    fn at(&self, index: u64) -> u64 {
        if index < self.words.len() as u64 { self.words[index as usize] } else { 0 }
    }

    /// The marks of rows `y..y + 64`.
    #[inline]
    pub(super) fn window(&self, cut: Cut, y: u64) -> u64 {
        let line = y as i64 - cut.shift;
        let index = self.index(cut.class, line >> 6);
        let (low, high) = (self.at(index), self.at(index.wrapping_add(self.p as u64)));
        ((u128::from(high) << 64 | u128::from(low)) >> (line & 63)) as u64
    }

    /// Marks the line through row `y`.
    #[inline]
    pub(super) fn mark(&mut self, cut: Cut, y: u64, meter: &mut Meter) -> Result<()> {
        let line = y as i64 - cut.shift;
        self.mark_word(cut.class, line >> 6, 1 << (line & 63), meter)
    }

    /// Marks the lines through the rows `y + i` for which `bits` has bit `i`.
    pub(super) fn mark_all(
        &mut self,
        cut: Cut,
        y: u64,
        bits: u64,
        meter: &mut Meter,
    ) -> Result<()> {
        let line = y as i64 - cut.shift;
        let wide = u128::from(bits) << (line & 63);
        self.mark_word(cut.class, line >> 6, wide as u64, meter)?;
        self.mark_word(cut.class, (line >> 6) + 1, (wide >> 64) as u64, meter)
    }

    #[inline]
    fn mark_word(&mut self, class: usize, word: i64, bits: u64, meter: &mut Meter) -> Result<()> {
        let index = self.index(class, word);
        if index < self.words.len() as u64 {
            self.words[index as usize] |= bits;
        } else if self.live.start >> 6 <= word && word <= self.live.end >> 6 {
            self.grow(word, meter)?;
            let index = self.index(class, word);
            self.words[index as usize] |= bits;
        }
        Ok(())
    }

    /// Makes room for `word` and drops the dead lines. The slack is small, because memory is what
    /// limits a sieve, and moving a word costs little beside filling its 64 bits.
    #[cold]
    fn grow(&mut self, word: i64, meter: &mut Meter) -> Result<()> {
        let p = self.p;
        let live = self.live.start >> 6..(self.live.end >> 6) + 1;
        let held = self.first..self.first + (self.words.len() / p) as i64;
        let mut kept = held.start.max(live.start)..held.end.min(live.end);
        if kept.is_empty() {
            self.words.clear();
            kept = word..word;
        } else {
            self.words.truncate((kept.end - held.start) as usize * p);
            self.words.drain(..(kept.start - held.start) as usize * p);
        }
        let slack = (kept.end - kept.start) / 32 + 16;
        let start = if word < kept.start { live.start.max(word - slack) } else { kept.start };
        let end = if word >= kept.end { live.end.min(word + slack) } else { kept.end };
        meter.reserve(&mut self.words, (end - start) as u128 * p as u128)?;
        let (kept_len, front) = (self.words.len(), (kept.start - start) as usize * p);
        self.words.resize((end - start) as usize * p, 0);
        if front > 0 {
            self.words.copy_within(..kept_len, front);
            self.words[..front].fill(0);
        }
        self.first = start;
        Ok(())
    }

    /// The lowest row from `y` on whose line is not marked. Amortised O(log runs).
    pub(super) fn next_free(&mut self, cut: Cut, y: u64) -> u64 {
        let window = self.window(cut, y);
        if window != u64::MAX {
            return y + u64::from(window.trailing_ones());
        }
        let end = self.solid_end(cut.class, ((y as i64 - cut.shift) >> 6) + 1);
        let marked = self.at(self.index(cut.class, end)).trailing_ones();
        (end * 64 + i64::from(marked) + cut.shift) as u64
    }

    /// The first word from `word` on that is not full. Remembers the run that it crossed.
    fn solid_end(&mut self, class: usize, word: i64) -> i64 {
        let runs = &self.solid[class];
        let first = runs.partition_point(|run| run.end < word);
        let (mut crossed, mut next) = (word..word, first);
        loop {
            if let Some(run) = runs.get(next).filter(|run| run.start <= crossed.end) {
                crossed = crossed.start.min(run.start)..crossed.end.max(run.end);
                next += 1;
            } else if self.at(self.index(class, crossed.end)) == u64::MAX {
                crossed.end += 1;
            } else {
                break;
            }
        }
        let (runs, end) = (&mut self.solid[class], crossed.end);
        if next > first {
            runs[first] = crossed;
            runs.drain(first + 1..next);
        } else if crossed.end - crossed.start >= SHORTEST_RUN {
            runs.insert(first, crossed);
        }
        end
    }
}
