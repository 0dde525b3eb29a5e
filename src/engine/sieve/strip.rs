//! A string of bits that is endless in both directions, and zero wherever it is not stored.

use std::ops::Range;

use crate::error::Result;
use crate::limits::Meter;

/// Shorter solid runs, in words, are cheaper to cross again than to remember.
const SHORTEST_RUN: i64 = 4;

/// One bit for each line, by the line's number. Bits are set and never cleared.
#[derive(Clone, Debug, Default)]
pub(super) struct Strip {
    words: Vec<u64>,
    /// The line of the first stored bit, a multiple of 64.
    origin: i64,
    /// Known runs of full words, by word number: sorted, and with gaps between them.
    solid: Vec<Range<i64>>,
    /// The marked lines that were last jumped over. The next column will want the same jump.
    last_jump: Range<i64>,
}

impl Strip {
    /// The index of the word that holds `line`. It is past the end for a line before the origin.
    #[inline]
    fn index(&self, line: i64) -> usize {
        usize::try_from((line - self.origin) as u64 >> 6).unwrap_or(usize::MAX / 2)
    }

    fn word(&self, number: i64) -> u64 {
        self.words.get(self.index(number * 64)).copied().unwrap_or(0)
    }

    /// The marks of `line..line + 64`.
    #[inline]
    pub(super) fn window(&self, line: i64) -> u64 {
        let index = self.index(line);
        let [low, high] = match self.words.get(index..index + 2) {
            Some(&[low, high]) => [low, high],
            _ => self.words_at_edge(line >> 6),
        };
        ((u128::from(high) << 64 | u128::from(low)) >> (line & 63)) as u64
    }

    #[cold]
    fn words_at_edge(&self, number: i64) -> [u64; 2] {
        [self.word(number), self.word(number + 1)]
    }

    /// Sets `bits` in the word that holds `line`. Only the lines in `live` will be read again.
    #[inline]
    pub(super) fn mark(
        &mut self,
        line: i64,
        bits: u64,
        live: &Range<i64>,
        meter: &mut Meter,
    ) -> Result<()> {
        let index = self.index(line);
        match self.words.get_mut(index) {
            Some(word) => *word |= bits,
            None => self.mark_outside(line >> 6, bits, live, meter)?,
        }
        Ok(())
    }

    /// Makes room for word `number`, and drops dead lines.
    ///
    /// Memory is what limits a sieve, so the slack is small. It is larger at the front, where
    /// growing moves every word.
    #[cold]
    fn mark_outside(
        &mut self,
        number: i64,
        bits: u64,
        live: &Range<i64>,
        meter: &mut Meter,
    ) -> Result<()> {
        let live = live.start >> 6..(live.end >> 6) + 1;
        if !live.contains(&number) {
            return Ok(());
        }
        let held = self.origin >> 6..(self.origin >> 6) + self.words.len() as i64;
        let mut kept = held.start.max(live.start)..held.end.min(live.end);
        if kept.is_empty() {
            self.words.clear();
            kept = number..number;
        } else {
            self.words.truncate((kept.end - held.start) as usize);
            self.words.drain(..(kept.start - held.start) as usize);
        }
        let len = kept.end - kept.start;
        let start =
            if number < kept.start { live.start.max(number - len / 8 - 16) } else { kept.start };
        let end = if number >= kept.end { live.end.min(number + len / 16 + 16) } else { kept.end };
        meter.reserve(&mut self.words, (end - start) as u128)?;
        self.words.resize((end - start) as usize, 0);
        if let front @ 1.. = (kept.start - start) as usize {
            self.words.copy_within(..len as usize, front);
            self.words[..front].fill(0);
        }
        self.origin = start * 64;
        self.words[(number - start) as usize] |= bits;
        Ok(())
    }

    /// The first line from `line` on that is not marked. Amortised O(log runs).
    #[inline]
    pub(super) fn next_free(&mut self, line: i64) -> i64 {
        match self.window(line).trailing_ones() {
            64 => self.jump(line),
            marked => line + i64::from(marked),
        }
    }

    /// If the last jump passed over `line`, a line near its end, with only marked lines between.
    #[inline]
    pub(super) fn repeat_jump(&mut self, line: i64) -> Option<i64> {
        self.last_jump.contains(&line).then(|| {
            let end = self.last_jump.end;
            self.last_jump.end += i64::from(self.window(end).trailing_ones());
            end
        })
    }

    /// [`next_free`](Self::next_free), given a full window at `line`. Remembers the run.
    #[inline(never)]
    fn jump(&mut self, line: i64) -> i64 {
        let number = (line >> 6) + 1;
        let first = self.solid.partition_point(|run| run.end < number);
        let (mut crossed, mut next) = (number..number, first);
        loop {
            if let Some(run) = self.solid.get(next).filter(|run| run.start <= crossed.end) {
                crossed = crossed.start.min(run.start)..crossed.end.max(run.end);
                next += 1;
            } else if self.word(crossed.end) == u64::MAX {
                crossed.end += 1;
            } else {
                break;
            }
        }
        let free = crossed.end * 64 + i64::from(self.word(crossed.end).trailing_ones());
        if crossed.end - crossed.start >= SHORTEST_RUN {
            let start = line.min(crossed.start * 64);
            self.last_jump = start - i64::from(self.window(start - 64).leading_ones())..free;
            if next == first {
                self.solid.insert(first, crossed);
            } else {
                self.solid[first] = crossed;
                self.solid.drain(first + 1..next);
            }
        }
        free
    }
}
