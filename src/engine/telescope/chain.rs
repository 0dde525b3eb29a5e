//! The bit string, from a chain of transducers in which each reads what the one below it writes.
//!
//! Every level stands at a true column of the one game, about φ times as far out as the level below
//! it. The lowest reads the prefix's seed. When that runs out, a new level is put under it, which
//! starts at the prefix's corner and so writes just the bits that follow the seed.

use std::sync::Arc;

use super::certificate::StateId;
use super::transducer::Transducer;
use crate::error::Result;
use crate::limits::Meter;

/// One transducer, with the bits that it has written and nobody has read.
#[derive(Clone, Copy)]
pub(super) struct Level {
    bits: u64,
    len: u8,
    state: StateId,
}

impl Level {
    /// Reads `byte`, which leaves at least a byte to take. Less than a byte must be waiting.
    #[inline]
    fn feed(&mut self, byte: u8, transducer: &Transducer) {
        let stride = transducer.stride(self.state, byte);
        self.bits |= stride.written << self.len;
        self.len += stride.advance;
        self.state = stride.next;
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
    fn expand(&mut self, input: &[u8], output: &mut Vec<u8>, transducer: &Transducer) {
        // A column settles its own row and, on the whole, at most one more. The spare bytes are
        // for the waiting bits, for the diagonals that the state holds, and for the last store.
        output.resize(2 * input.len() + 24, 0);
        let (mut level, mut end, room) = (*self, 0, &mut output[..]);
        let mut flush = |level: &mut Self| {
            room[end..end + 8].copy_from_slice(&level.bits.to_le_bytes());
            end += usize::from(level.len / 8);
            level.bits >>= level.len & !7;
            level.len &= 7;
        };
        flush(&mut level);
        for &byte in input {
            level.feed(byte, transducer);
            flush(&mut level);
        }
        output.truncate(end);
        *self = level;
    }
}

/// An endless supply of the bit string's bytes, from some column on.
pub(super) struct Chain {
    transducer: Arc<Transducer>,
    /// From the lowest up.
    levels: Vec<Level>,
    seed_read: usize,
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
        let mut chain = Self { transducer, levels: Vec::new(), seed_read: 0 };
        // A level is put underneath each time that the distance read grows by φ.
        const UNDERNEATH: u128 = 96;
        meter.reserve(&mut chain.levels, levels as u128 + UNDERNEATH)?;
        Ok(chain)
    }

    pub(super) fn transducer(&self) -> &Transducer {
        &self.transducer
    }

    /// The bytes that the meter counts for this chain.
    pub(super) fn held(&self) -> u64 {
        (self.levels.capacity() * size_of::<Level>()) as u64
    }

    /// Given the `state` at the next column, goes on from that column's frontier instead.
    pub(super) fn raise(&mut self, state: StateId) {
        self.levels.push(Level { bits: 0, len: 0, state });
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
            level.expand(bytes, spare, &self.transducer);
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
    fn seed_byte(&mut self) -> u8 {
        if self.seed_read == self.transducer.seed.len() {
            let (bits, len) = self.transducer.seed_rest;
            self.levels.insert(0, Level { bits: bits.into(), len, state: Transducer::START });
            self.seed_read = 0;
        }
        self.seed_read += 1;
        self.transducer.seed[self.seed_read - 1]
    }
}
