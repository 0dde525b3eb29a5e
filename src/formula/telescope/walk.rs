//! The pairs from a known column on, read off a chain. Every query is a short walk, and a stream of
//! machine words is a long one.

use std::collections::VecDeque;
use std::ops::Range;

use super::certificate::StateId;
use super::chain::Chain;
use crate::arith::Int;
use crate::engine::source::Source;
use crate::error::Result;
use crate::formula::pairs::NEXT_PAIR_OVERFLOWS;
use crate::limits::Meter;
use crate::position::{Point, Position};

pub(super) struct PairWalk {
    /// The bits from the next column on, and the state there.
    chain: Chain,
    state: StateId,
    /// That column and its frontier. Like all of its words, they are counted from `origin`.
    corner: Position,
    origin: Point,
    /// The pairs that lie before the next one that [`find`](Self::find) will look at.
    pub(super) count: Int,
    /// Pairs that come before that column.
    pub(super) waiting: VecDeque<Position>,
    /// The chain's last batch, and how much of it has been read.
    bytes: Vec<u8>,
    read: usize,
    spare: Vec<u8>,
    /// The batches so far. They start short, as a query reads only a few bytes.
    batches: u64,
}

impl PairWalk {
    /// A walk that starts before this column counts from zero, so it is a [`Source`] of the pairs.
    pub(super) const WORD_COLUMNS: u64 = 1 << 62;

    /// Makes batches of about 4,000 bytes.
    const MAX_DEPTH: u64 = 10;

    /// The batches that hold the first 200,000 pairs or so.
    const LONG_STREAM: u64 = 20;

    pub(super) fn new(chain: Chain, state: StateId, corner: Point, count: Int) -> Self {
        let start = corner.to_words().ok().filter(|corner| corner.x < Self::WORD_COLUMNS);
        let start = start.unwrap_or(Position::ORIGIN);
        let origin = Point { x: corner.x - start.x, y: corner.y - start.y };
        let (waiting, bytes, spare) = Default::default();
        Self {
            chain,
            state,
            corner: start,
            origin,
            count,
            waiting,
            bytes,
            read: 0,
            spare,
            batches: 0,
        }
    }

    /// Walks past the next pair that is `wanted`, given its number.
    pub(super) fn find(
        &mut self,
        meter: &mut Meter,
        wanted: impl Fn(&Int, &Point) -> bool,
    ) -> Result<Point> {
        loop {
            meter.spend(20 + self.origin.y.bits() / 32)?;
            let Position { x, y } = self.next_word(meter)?;
            let pair = Point { x: &self.origin.x + x, y: &self.origin.y + y };
            let is_wanted = wanted(&self.count, &pair);
            self.count = &self.count + 1;
            if is_wanted {
                return Ok(pair);
            }
        }
    }

    fn next_word(&mut self, meter: &mut Meter) -> Result<Position> {
        loop {
            if let Some(pair) = self.waiting.pop_front() {
                return Ok(pair);
            }
            let mut pairs = [Position::ORIGIN; 8];
            let count = self.emit(&mut pairs, meter)?;
            self.waiting.extend(&pairs[..count]);
        }
    }

    /// Writes the pairs of whole bytes of one batch while `out` has room for eight, and counts them.
    fn emit(&mut self, out: &mut [Position], meter: &mut Meter) -> Result<usize> {
        if self.read == self.bytes.len() {
            if self.batches == Self::LONG_STREAM {
                self.chain.cache_words(meter);
            }
            let depth = self.batches.min(Self::MAX_DEPTH) as usize;
            self.chain.next_batch(depth, &mut self.bytes, &mut self.spare);
            (self.read, self.batches) = (0, self.batches + 1);
            meter.spend(8 * self.bytes.len() as u64)?;
            self.corner.y.checked_add(256 * self.bytes.len() as u64).ok_or(NEXT_PAIR_OVERFLOWS)?;
        }
        Ok(self.read_bytes(out))
    }

    /// A byte has about five pairs. It stores six with no branch, and the next byte overwrites the
    /// unused ones. Each addition is of two whole positions, so it is one vector instruction.
    #[inline(never)]
    fn read_bytes(&mut self, out: &mut [Position]) -> usize {
        let (bytes, transducer) = (&self.bytes[..], self.chain.transducer());
        let (mut state, mut read, mut count) = (self.state, self.read, 0);
        while read < bytes.len() && count + 8 <= out.len() {
            let by_byte = transducer.byte_effect(state, bytes[read]);
            let (shape, corner) = (transducer.shape(by_byte), self.corner);
            let placed = |cell: Position| Position::new(corner.x + cell.x, corner.y + cell.y);
            let slots = &mut out[count..count + 8];
            let mut store =
                |range: Range<usize>| range.for_each(|i| slots[i] = placed(shape.pairs[i]));
            store(0..6);
            if by_byte.pairs > 6 {
                store(6..8);
            }
            self.corner = placed(shape.corner);
            (state, read, count) = (by_byte.next, read + 1, count + usize::from(by_byte.pairs));
        }
        (self.state, self.read) = (state, read);
        count
    }
}

impl Source for PairWalk {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        while *filled < out.len() {
            if self.waiting.is_empty() && out.len() - *filled >= 8 {
                *filled += self.emit(&mut out[*filled..], meter)?;
            } else {
                out[*filled] = self.next_word(meter)?;
                *filled += 1;
            }
        }
        Ok(())
    }
}
