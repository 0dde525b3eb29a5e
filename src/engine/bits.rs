//! Sets of whole numbers, at one bit each. Bit `n % 64` of word `n / 64` stands for the *place* `n`.
//!
//! A *window* is the 64 bits from any place on. [`Bits`] owns its words and grows. The functions
//! beside it serve a single word, or a slice of words that is part of something else.

use std::ops::Range;

use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// A set of places. Any place may be read, and is clear unless it was set. Writing needs room, which
/// [`new`](Self::new) and [`grow`](Self::grow) make.
#[derive(Debug, Default)]
pub(crate) struct Bits {
    /// One more than the room needs, so that a window may be written from any place that has room.
    words: Buffer<u64>,
}

impl Bits {
    /// An empty set, with room for the places below `end`.
    pub(crate) fn new(end: u128, meter: &mut Meter) -> Result<Self> {
        Ok(Self { words: Buffer::filled(0, end.div_ceil(64) + 1, meter)? })
    }

    /// The first place that has no room.
    #[inline]
    pub(crate) fn room(&self) -> u64 {
        64 * (self.words.len() as u64).saturating_sub(1)
    }

    /// Makes room for the places below `end`. Growing by small steps takes linear time in all.
    #[inline]
    pub(crate) fn grow(&mut self, end: u128, meter: &mut Meter) -> Result<()> {
        if end <= self.room().into() {
            return Ok(());
        }
        let roomy = self.words.len() as u128 * 9 / 8;
        self.words.resize(roomy.max(end.div_ceil(64) + 1), 0, meter)
    }

    /// Adds `64 * words` to every place, which makes room below them.
    pub(crate) fn grow_down(&mut self, words: u128, meter: &mut Meter) -> Result<()> {
        self.words.resize(self.words.len().max(1) as u128 + words, 0, meter)?;
        self.words.rotate_right(words as usize);
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, place: u64) -> bool {
        self.word(place / 64) >> (place % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, place: u64) {
        set(&mut self.words, place);
    }

    #[inline]
    pub(crate) fn unset(&mut self, place: u64) {
        self.words[(place / 64) as usize] &= !(1 << (place % 64));
    }

    pub(crate) fn set_range(&mut self, places: Range<u64>) {
        for index in words_of(&places) {
            self.words[index as usize] |= mask(index, &places);
        }
    }

    /// The places from `64 * index` on.
    #[inline]
    pub(crate) fn word(&self, index: u64) -> u64 {
        usize::try_from(index).ok().and_then(|index| self.words.get(index)).map_or(0, |&word| word)
    }

    /// The window from `place`. Places wrap, so a negative one that is cast to `u64` reads as
    /// clear bits up to place 0.
    #[inline]
    pub(crate) fn window(&self, place: u64) -> u64 {
        window(&[self.word(place / 64), self.word(place.wrapping_add(64) / 64)], place % 64)
    }

    /// Sets `place + i` for each bit `i` of `bits`.
    #[inline]
    pub(crate) fn or_window(&mut self, place: u64, bits: u64) {
        or_window(&mut self.words, place, bits);
    }

    /// The first place from `from` on that is clear.
    #[inline]
    pub(crate) fn next_clear(&self, from: u64) -> u64 {
        let mut index = from / 64;
        let mut clear = !self.word(index) & u64::MAX << (from % 64);
        while clear == 0 {
            index += 1;
            clear = !self.word(index);
        }
        64 * index + u64::from(clear.trailing_zeros())
    }

    /// The places that are set, lowest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> + Clone {
        self.iter_in(0..u64::MAX)
    }

    /// Those of `places` that are set, lowest first.
    pub(crate) fn iter_in(&self, places: Range<u64>) -> impl Iterator<Item = u64> + Clone {
        let places = places.start..places.end.min(64 * self.words.len() as u64);
        words_of(&places).flat_map(move |index| {
            ones(self.words[index as usize] & mask(index, &places)).map(move |bit| 64 * index + bit)
        })
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }
}

/// Sets `place`.
#[inline(always)]
pub(crate) fn set(words: &mut [u64], place: u64) {
    words[(place / 64) as usize] |= 1 << (place % 64);
}

/// The window from `place`. There must be a word after the one that holds `place`.
#[inline(always)]
pub(crate) fn window(words: &[u64], place: u64) -> u64 {
    let index = (place / 64) as usize;
    words[index + 1] << 1 << (!place % 64) | words[index] >> (place % 64)
}

/// Sets `place + i` for each bit `i` of `bits`. There must be a word after the one that holds `place`.
#[inline(always)]
pub(crate) fn or_window(words: &mut [u64], place: u64, bits: u64) {
    let index = (place / 64) as usize;
    words[index + 1] |= bits >> 1 >> (!place % 64);
    words[index] |= bits << (place % 64);
}

/// Sets in `target` each place of `source` plus `shift`, as far as `target` goes.
#[inline]
pub(crate) fn or_shifted(target: &mut [u64], source: &[u64], shift: i64) {
    // Two plain passes compile to vector instructions, and one pass with a carry does not.
    let mut pass = |words: i64, up: u32, down: u32| {
        let skip = |words: i64, len: usize| words.clamp(0, len as i64) as usize;
        let (to, from) = (skip(words, target.len()), skip(-words, source.len()));
        for (target, source) in target[to..].iter_mut().zip(&source[from..]) {
            *target |= source << up >> down;
        }
    };
    let (words, bits) = (shift.div_euclid(64), shift.rem_euclid(64) as u32);
    pass(words, bits, 0);
    if bits != 0 {
        pass(words + 1, 0, 64 - bits);
    }
}

/// The indices of the words that hold any of `places`.
#[inline]
pub(crate) fn words_of(places: &Range<u64>) -> Range<u64> {
    if places.is_empty() { 0..0 } else { places.start / 64..places.end.div_ceil(64) }
}

/// The bits of word `index` that are among `places`. It must be one of [`words_of`] them.
#[inline]
pub(crate) fn mask(index: u64, places: &Range<u64>) -> u64 {
    u64::MAX << places.start.saturating_sub(64 * index)
        & u64::MAX >> 64u64.saturating_sub(places.end - 64 * index)
}

/// The bits `0, step, 2·step, …`.
#[inline]
pub(crate) fn teeth(mut step: u64) -> u64 {
    let mut bits = 1;
    while step < 64 {
        bits |= bits << step;
        step *= 2;
    }
    bits
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u64> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros().into());
        bits &= bits.wrapping_sub(1);
        place
    })
}
