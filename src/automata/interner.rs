//! Lists of words, numbered in the order in which they are first seen.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::error::{Error, Result};
use crate::limits::{Buffer, Lease, Meter};

/// Lists of words, numbered from 0 and stored end to end.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    words: Buffer<u32>,
    ends: Buffer<usize>,
}

impl Lists {
    pub(crate) fn len(&self) -> u32 {
        self.ends.len() as u32
    }

    /// The list with this number. One that does not exist is empty.
    #[inline]
    pub(crate) fn get(&self, number: u32) -> &[u32] {
        let Some(&end) = self.ends.get(number as usize) else { return &[] };
        &self.words[number.checked_sub(1).map_or(0, |last| self.ends[last as usize])..end]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len()).map(|number| self.get(number))
    }

    /// Adds `list`, and gives its number.
    pub(super) fn push(&mut self, list: &[u32], meter: &mut Meter) -> Result<u32> {
        const MOST: u32 = 1 << 30;
        if self.len() >= MOST {
            return Err(Error::TooLarge { what: "the number of states", limit: MOST.into() });
        }
        self.words.extend(list.iter().copied(), meter)?;
        self.ends.push(self.words.len(), meter)?;
        Ok(self.len() - 1)
    }
}

/// [`Lists`] that are all different. They are compared in full, so the hash bears on speed alone.
#[derive(Default)]
pub(crate) struct Interner {
    pub(crate) keys: Lists,
    /// The hash and the number of each key.
    numbers: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    lease: Lease,
}

impl Interner {
    /// The number of `key`, which is the next one if it has not been seen.
    pub(crate) fn intern(&mut self, key: &[u32], meter: &mut Meter) -> Result<u32> {
        // A table that has outgrown the caches takes longer.
        meter.spend(if self.keys.len() < 1 << 15 { 20 } else { 60 } + 2 * key.len() as u64)?;
        // The table reads both ends of a hash.
        let widened = |&(hash, _): &(u32, u32)| u64::from(hash) << 32 | u64::from(hash);
        let new = (self.hasher.hash_one(key) as u32, self.keys.len());
        let is_key = |&(hash, number): &(u32, u32)| hash == new.0 && self.keys.get(number) == key;
        if let Some(&(_, number)) = self.numbers.find(widened(&new), is_key) {
            return Ok(number);
        }
        if self.numbers.len() == self.numbers.capacity() {
            self.lease.resize(2 * self.numbers.allocation_size() as u128, meter)?;
            let refusal = Error::OutOfMemory { needed: self.lease.bytes() };
            self.numbers.try_reserve(1, widened).or(Err(refusal))?;
        }
        self.keys.push(key, meter)?;
        Ok(self.numbers.insert_unique(widened(&new), new, widened).get().1)
    }

    /// Forgets the keys, and keeps the room.
    pub(crate) fn clear(&mut self) {
        self.keys.words.clear();
        self.keys.ends.clear();
        self.numbers.clear();
    }
}
