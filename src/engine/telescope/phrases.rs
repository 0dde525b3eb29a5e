//! A cache of what reading 64 columns does.
//!
//! A game's bit string repeats itself so much that few such *phrases* occur: Maharaja's stream meets
//! about 3,400 of them, counting each start state. A long stream looks them up, in place of taking
//! eight strides that each wait for the last.

use super::certificate::StateId;
use super::transducer::Transducer;
use crate::limits::Meter;

/// What reading `input` does in state `from`, as in a stride.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Phrase {
    input: u64,
    from: StateId,
    pub(super) written: u128,
    pub(super) next: StateId,
    /// At most 120, so that `written` can follow up to seven waiting bits.
    pub(super) advance: u8,
}

impl Phrase {
    /// Matches nothing, as no state has the last number.
    const BLANK: Self = Self { input: 0, from: StateId::MAX, written: 0, next: 0, advance: 0 };

    /// `None` if it writes too much to hold.
    #[inline(never)]
    fn compose(from: StateId, input: u64, transducer: &Transducer) -> Option<Self> {
        let mut phrase = Self { input, from, next: from, ..Self::BLANK };
        for byte in input.to_le_bytes() {
            let stride = transducer.stride(phrase.next, byte);
            phrase.written |= u128::from(stride.written) << phrase.advance;
            phrase.advance = Some(phrase.advance + stride.advance).filter(|&bits| bits <= 120)?;
            phrase.next = stride.next;
        }
        Some(phrase)
    }
}

/// Each phrase has one slot, where it replaces any other.
pub(super) struct Phrases(Box<[Phrase; Self::SLOTS]>);

impl Phrases {
    /// They take 1 MiB.
    const SLOTS: usize = 1 << 15;

    /// `None` if the memory is not to be had. A stream does without, and is only slower.
    pub(super) fn new(meter: &mut Meter) -> Option<Self> {
        meter.vec(Phrase::BLANK, Self::SLOTS as u128).ok()?.try_into().ok().map(Self)
    }

    /// The phrase, or `None` if it writes too much to hold.
    #[inline]
    pub(super) fn get(
        &mut self,
        from: StateId,
        input: u64,
        transducer: &Transducer,
    ) -> Option<&Phrase> {
        // The state is added last, so that only one addition waits for the phrase before.
        let hash = (input ^ input >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 49;
        let slot = &mut self.0[(hash as usize + usize::from(from)) % Self::SLOTS];
        if (slot.input, slot.from) != (input, from) {
            *slot = Phrase::compose(from, input, transducer)?;
        }
        Some(slot)
    }
}
