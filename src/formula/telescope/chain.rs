//! The bit string, from a chain of transducers in which each reads what the one below it writes.
//!
//! Every level stands at a true column of the one game, about φ times as far out as the level below
//! it. The lowest reads the *seed*, the bits from the prefix's corner up to its frontier. When that
//! runs out, a new level is put under it, which starts at the corner and so writes just the bits that
//! follow the seed.

use std::sync::Arc;

use super::certificate::StateId;
use super::prefix::Prefix;
use super::transducer::Transducer;
use super::word_cache::WordCache;
use crate::error::Result;
use crate::limits::{Lease, Meter};

/// One transducer, with the bits that it has written and nobody has read.
#[derive(Clone, Copy)]
pub(super) struct ChainLevel {
    bits: u64,
    len: u8,
    state: StateId,
}

impl ChainLevel {
    /// Reads `byte`, which leaves at least a byte to take. Less than a byte must be waiting.
    #[inline]
    fn feed(&mut self, byte: u8, transducer: &Transducer) {
        let by_byte = transducer.byte_effect(self.state, byte);
        self.bits |= by_byte.written << self.len;
        self.len += by_byte.advance;
        self.state = by_byte.next;
    }

    #[inline]
    fn take(&mut self) -> u8 {
        let byte = self.bits as u8;
        self.bits >>= 8;
        self.len -= 8;
        byte
    }

    /// Reads all of `input`, and replaces `output` with every whole byte that is then waiting.
    #[inline(never)]
    fn expand(
        &mut self,
        mut input: &[u8],
        output: &mut Vec<u8>,
        transducer: &Transducer,
        mut cache: Option<&mut WordCache>,
    ) {
        // A column settles its own row and, on the whole, at most one more. The spare bytes are
        // for the waiting bits, for the diagonals that the state holds, and for the last store.
        output.resize(2 * input.len() + 32, 0);
        let mut tape = Tape { bytes: output, end: 0, bits: 0, len: 0 };
        tape.write(self.bits.into(), self.len);
        let mut state = self.state;
        while let Some((&byte, rest)) = input.split_first() {
            if let (Some(cache), Some((&word, rest))) = (&mut cache, input.split_first_chunk())
                && let Some(effect) = cache.get(state, u64::from_le_bytes(word), transducer)
            {
                tape.write(effect.written, effect.advance);
                (state, input) = (effect.next, rest);
            } else {
                let by_byte = transducer.byte_effect(state, byte);
                tape.write(by_byte.written.into(), by_byte.advance);
                (state, input) = (by_byte.next, rest);
            }
        }
        let Tape { end, bits, len, .. } = tape;
        output.truncate(end);
        *self = Self { bits: bits.into(), len, state };
    }
}

/// Whole bytes up to `end`, and then fewer than eight waiting bits.
struct Tape<'a> {
    bytes: &'a mut [u8],
    end: usize,
    bits: u8,
    len: u8,
}

impl Tape<'_> {
    /// Appends `len ≤ 120` bits, with no branch on their number.
    #[inline]
    fn write(&mut self, bits: u128, len: u8) {
        let (bits, len) = (u128::from(self.bits) | bits << (self.len % 8), self.len + len);
        self.bytes[self.end..][..16].copy_from_slice(&bits.to_le_bytes());
        self.end += usize::from(len / 8);
        (self.bits, self.len) = ((bits >> (len & 120)) as u8, len % 8);
    }
}

/// An endless supply of the bit string's bytes, from some column on.
pub(super) struct Chain {
    transducer: Arc<Transducer>,
    /// From the lowest up.
    levels: Vec<ChainLevel>,
    _lease: Lease,
    /// The bits of the seed that the lowest level has read.
    seed_read: u64,
    cache: Option<WordCache>,
}

impl Chain {
    /// The bytes that a batch starts from, before its levels lengthen it.
    const BATCH: usize = 32;

    /// The bits from the prefix's corner on, with room for `levels` calls of [`raise`](Self::raise).
    pub(super) fn new(
        transducer: Arc<Transducer>,
        levels: usize,
        meter: &mut Meter,
    ) -> Result<Self> {
        // A level is put underneath each time that the distance read grows by φ.
        const UNDERNEATH: usize = 96;
        let room = levels + UNDERNEATH;
        let _lease = Lease::new(room as u128 * size_of::<ChainLevel>() as u128, meter)?;
        Ok(Self { transducer, levels: Vec::with_capacity(room), _lease, seed_read: 0, cache: None })
    }

    pub(super) fn transducer(&self) -> &Transducer {
        &self.transducer
    }

    /// Given the `state` at the next column, goes on from that column's frontier instead.
    pub(super) fn raise(&mut self, state: StateId) {
        self.levels.push(ChainLevel { bits: 0, len: 0, state });
    }

    /// Makes later batches faster, at a cost that only a long stream repays.
    pub(super) fn cache_words(&mut self, meter: &mut Meter) {
        self.cache = WordCache::new(meter);
    }

    #[inline]
    pub(super) fn next_byte(&mut self) -> u8 {
        self.byte_under(0)
    }

    /// Replaces `bytes` with the next ones, about `32·φ^depth` of them. The top `depth` levels work
    /// on whole buffers, which spares them the branches of going byte by byte.
    pub(super) fn next_batch(&mut self, depth: usize, bytes: &mut Vec<u8>, spare: &mut Vec<u8>) {
        let depth = depth.min(self.levels.len());
        bytes.clear();
        bytes.extend((0..Self::BATCH).map(|_| self.byte_under(depth)));
        let lowest = self.levels.len() - depth;
        for level in &mut self.levels[lowest..] {
            level.expand(bytes, spare, &self.transducer, self.cache.as_mut());
            std::mem::swap(bytes, spare);
        }
    }

    /// The next byte that the levels under the top `depth` write. Like a carry in a counter, it
    /// touches a constant number of levels on average.
    #[inline]
    fn byte_under(&mut self, depth: usize) -> u8 {
        let end = self.levels.len() - depth;
        let (mut byte, hungry) = match self.levels[..end].iter().rposition(|level| level.len >= 8) {
            Some(ready) => (self.levels[ready].take(), ready + 1),
            None => (self.seed_byte(), 0),
        };
        let end = self.levels.len() - depth;
        for level in &mut self.levels[hungry..end] {
            level.feed(byte, &self.transducer);
            byte = level.take();
        }
        byte
    }

    /// The next byte for the lowest level, which may be a new one.
    #[inline(never)]
    fn seed_byte(&mut self) -> u8 {
        let Prefix { corner, taken, .. } = &self.transducer.prefix;
        if let len @ ..8 = corner.y - corner.x - self.seed_read {
            let bits = taken.window(corner.x + self.seed_read) & ((1 << len) - 1);
            self.levels.insert(0, ChainLevel { bits, len: len as u8, state: Transducer::START });
            self.seed_read = 0;
        }
        self.seed_read += 8;
        taken.window(corner.x + self.seed_read - 8) as u8
    }
}
