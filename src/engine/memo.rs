//! Memoised search: the one mechanism behind every solver that follows options.
//!
//! It goes depth first, with its own stack in place of the call stack. Each position is stored
//! once and is known from there on by its number, so an option is made and hashed once. The lists
//! of options that wait on the stack can hold far more numbers than there are positions. They are
//! then *thinned* to one mention of each unsolved position, and read from the game again when
//! their turn comes. So memory is linear in the positions, and no list is read more than twice.
//!
//! Where values add, an option that falls into independent parts is not stored. Its parts stand in
//! the list in its place. In Kayles, the row of 4 pins has the options 3, 1 + 2, 2 and 1 + 1, so
//! only single rows are ever solved.

use std::hash::{BuildHasher, Hash};
use std::mem::needs_drop;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::digraph::{Digraph, count_option};
use crate::error::{Error, Result};
use crate::limits::{Buffer, Lease, Meter};

/// The most positions in a search. Their numbers, and their values, then fit 32 bits.
pub(crate) const MOST_POSITIONS: u32 = 1 << 30;

/// A list marks the number of a part with a spare bit: one for an option's first part, and one for
/// those after it.
const FIRST_PART: u32 = MOST_POSITIONS;
const LATER_PART: u32 = MOST_POSITIONS << 1;

fn unmarked(listed: u32) -> u32 {
    listed % MOST_POSITIONS
}

/// The lists on the stack are thinned when they hold this many mentions for each position.
const MENTIONS_PER_POSITION: usize = 16;

/// How the value of a position follows from those of its options.
pub(crate) trait Valuation {
    type Value: Copy + Default;

    fn combine(&self, options: &[Self::Value]) -> Self::Value;

    /// How the values of independent parts add, if they do.
    fn addition(&self) -> Option<Addition<Self::Value>> {
        None
    }
}

pub(crate) type Addition<V> = fn(V, V) -> V;

/// The values that need no search. It is a trait object, so that a game's search is compiled once.
type Known<'a, P, R> = &'a dyn Fn(&P) -> Option<<R as Valuation>::Value>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// Met as an option, and no more.
    Met,
    /// On the line of play.
    Open,
    Solved,
}

struct Memoised<P, V> {
    position: P,
    value: V,
    standing: Standing,
    /// Where in the lists it was last put.
    mention: u32,
}

/// A position on the line of play. Its list of options starts at `first`.
struct Ply {
    number: u32,
    first: u32,
    /// The part of the list that has not been looked at.
    waiting: Range<u32>,
    /// Whether the list has been read, and not thinned since.
    is_whole: bool,
}

/// The positions met so far, and the values of those that are solved.
pub(crate) struct Memo<P, R: Valuation> {
    valuation: R,
    entries: Buffer<Memoised<P, R::Value>>,
    /// What the entries' positions own.
    owned: Lease,
    solved: usize,
    most_positions: u32,
    /// The numbers of the entries, by the hash of their positions.
    index: HashTable<u32>,
    index_bytes: Lease,
    hasher: DefaultHashBuilder,
    line: Buffer<Ply>,
    /// The options of each ply, above those of its parent.
    lists: Buffer<u32>,
    values: Buffer<R::Value>,
    has_met_parts: bool,
}

impl<P: Clone + Eq + Hash, R: Valuation> Memo<P, R> {
    pub(crate) fn new(valuation: R) -> Self {
        Self::within(valuation, MOST_POSITIONS)
    }

    /// A memo that refuses with [`Error::TooLarge`] to meet more than `most_positions`.
    pub(crate) fn within(valuation: R, most_positions: u32) -> Self {
        Self {
            valuation,
            entries: Buffer::new(),
            owned: Lease::default(),
            solved: 0,
            most_positions,
            index: HashTable::new(),
            index_bytes: Lease::default(),
            hasher: DefaultHashBuilder::default(),
            line: Buffer::new(),
            lists: Buffer::new(),
            values: Buffer::new(),
            has_met_parts: false,
        }
    }

    pub(crate) fn valuation(&self) -> &R {
        &self.valuation
    }

    /// Whether any option has been taken as the sum of its parts.
    pub(crate) fn has_met_parts(&self) -> bool {
        self.has_met_parts
    }

    /// The value of `root`. Everything that play can reach from it is solved, so that a cycle is
    /// found wherever it is. An error loses no finished value.
    pub(crate) fn value<D>(&mut self, game: &D, root: &P, meter: &mut Meter) -> Result<R::Value>
    where
        D: Digraph<Position = P>,
    {
        self.value_given(game, root, |_| None, meter)
    }

    /// [`value`](Self::value), going no further where a position's value is `known`.
    pub(crate) fn value_given<D: Digraph<Position = P>>(
        &mut self,
        game: &D,
        root: &P,
        known: impl Fn(&P) -> Option<R::Value>,
        meter: &mut Meter,
    ) -> Result<R::Value> {
        let root = self.solve(game, root, &known, meter)?;
        Ok(self.entries[root as usize].value)
    }

    /// The options of `from` with their values, each once, in the game's order. It is for values
    /// that do not add, and goes no further where a later position's value is `known`.
    pub(crate) fn options_given<'a, D: Digraph<Position = P>>(
        &'a mut self,
        game: &D,
        from: &P,
        known: Known<P, R>,
        meter: &mut Meter,
    ) -> Result<impl Iterator<Item = (&'a P, R::Value)> + use<'a, P, R, D>> {
        let from = self.solve(game, from, &|at| known(at).filter(|_| at != from), meter)?;
        self.list(game, from, meter)?;
        let entries = self.lists.iter().map(|&number| &self.entries[number as usize]);
        Ok(entries.map(|entry| (&entry.position, entry.value)))
    }

    /// Solves `root`, and gives its number.
    fn solve<D>(&mut self, game: &D, root: &P, known: Known<P, R>, meter: &mut Meter) -> Result<u32>
    where
        D: Digraph<Position = P>,
    {
        self.recover(game, meter)?;
        meter.spend(self.lookup_steps())?;
        let root = self.number(game, root.clone(), meter)?;
        let (mut next, mut backwards) = (Some(root), false);
        loop {
            if let Some(number) = next {
                self.open(number, known, meter)?;
            }
            let Some(ply) = self.line.last_mut() else { return Ok(root) };
            let place = if backwards { ply.waiting.next_back() } else { ply.waiting.next() };
            next = place.map(|place| unmarked(self.lists[place as usize]));
            if next.is_some() {
                continue;
            }
            let (number, first) = (ply.number, ply.first);
            if !ply.is_whole {
                self.lists.truncate(first as usize);
                if self.list(game, number, meter)? {
                    let waiting = first..self.lists.len() as u32;
                    let last = self.line.len() - 1;
                    self.line[last] = Ply { number, first, waiting, is_whole: true };
                    if self.lists.len() / MENTIONS_PER_POSITION > self.entries.len() {
                        self.thin(meter)?;
                        // Lists pile up when the options that are tried first are the furthest
                        // from the end of the game, so the other end is likely to do better.
                        backwards = !backwards;
                    }
                    continue;
                }
            }
            self.close(number, first as usize, meter)?;
        }
    }

    /// Puts a position on the line of play, unless it has a value.
    #[inline]
    fn open(&mut self, number: u32, known: Known<P, R>, meter: &mut Meter) -> Result<()> {
        let entry = &mut self.entries[number as usize];
        if entry.standing == Standing::Solved {
            return meter.spend(2);
        }
        if let Some(value) = known(&entry.position) {
            (entry.value, entry.standing) = (value, Standing::Solved);
            self.solved += 1;
            return meter.spend(5);
        }
        let first = self.lists.len() as u32;
        self.line.push(Ply { number, first, waiting: first..first, is_whole: false }, meter)?;
        entry.standing = Standing::Open;
        meter.spend(20)
    }

    /// Solves the last position of the line, whose options are all listed and solved.
    fn close(&mut self, number: u32, first: usize, meter: &mut Meter) -> Result<()> {
        self.values.clear();
        for &listed in &self.lists[first..] {
            let value = self.entries[unmarked(listed) as usize].value;
            match (self.valuation.addition(), self.values.last_mut()) {
                (Some(add), Some(sum)) if listed >= LATER_PART => *sum = add(*sum, value),
                _ => self.values.push(value, meter)?,
            }
        }
        let entry = &mut self.entries[number as usize];
        (entry.value, entry.standing) = (self.valuation.combine(&self.values), Standing::Solved);
        self.solved += 1;
        self.lists.truncate(first);
        self.line.pop();
        if self.solved.is_multiple_of(256) {
            meter.report_steps();
        }
        Ok(())
    }

    /// Appends the options of a position to the lists, and tells whether any is unsolved.
    fn list<D>(&mut self, game: &D, number: u32, meter: &mut Meter) -> Result<bool>
    where
        D: Digraph<Position = P>,
    {
        let position = self.entries[number as usize].position.clone();
        let (first, mut any_unsolved, mut count) = (self.lists.len(), false, 0);
        game.try_each_option(&position, meter, |option, meter| {
            count_option(&mut count)?;
            let Some(parts) = self.valuation.addition().and_then(|_| game.parts_of(&option)) else {
                any_unsolved |= self.mention(game, option, 0, first, meter)?;
                return Ok(());
            };
            self.has_met_parts = true;
            for (index, part) in parts.into_iter().enumerate() {
                let mark = if index == 0 { FIRST_PART } else { LATER_PART };
                any_unsolved |= self.mention(game, part, mark, first, meter)?;
            }
            Ok(())
        })?;
        Ok(any_unsolved)
    }

    /// Adds `position`, with a `mark` if it is a part, to the list that starts at `first`. Tells
    /// whether it is unsolved.
    #[inline(always)]
    fn mention<D: Digraph<Position = P>>(
        &mut self,
        game: &D,
        position: P,
        mark: u32,
        first: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let allocation = if needs_drop::<P>() { 25 } else { 0 };
        meter.spend(self.lookup_steps() + allocation + game.owned_by(&position) / 8)?;
        let number = self.number(game, position, meter)?;
        let entry = &mut self.entries[number as usize];
        if entry.standing == Standing::Open {
            return Err(self.cycle_through(number));
        }
        let last = entry.mention as usize;
        let is_repeat = mark == 0 && last >= first && self.lists.get(last) == Some(&number);
        if D::REPEATS_MATTER || !is_repeat {
            let Ok(listed) = u32::try_from(self.lists.len() + 1) else {
                let what = "the number of options that wait in a search";
                return Err(Error::TooLarge { what, limit: u32::MAX.into() });
            };
            entry.mention = listed - 1;
            self.lists.push(number | mark, meter)?;
        }
        Ok(entry.standing == Standing::Met)
    }

    #[cold]
    fn cycle_through(&self, number: u32) -> Error {
        let later = self.line.iter().rev().take_while(|ply| ply.number != number).count();
        Error::Cycle { length: later as u64 + 1 }
    }

    /// Keeps only the last mention of each position that waits. That is the first to be reached.
    fn thin(&mut self, meter: &mut Meter) -> Result<()> {
        let mut kept = 0;
        for ply in self.line.iter_mut() {
            meter.spend(2 + 2 * ply.waiting.len() as u64)?;
            ply.first = kept;
            for place in ply.waiting.clone() {
                let number = unmarked(self.lists[place as usize]);
                let entry = &mut self.entries[number as usize];
                if entry.standing == Standing::Met && entry.mention == place {
                    (self.lists[kept as usize], entry.mention) = (number, kept);
                    kept += 1;
                }
            }
            (ply.waiting, ply.is_whole) = (ply.first..kept, false);
        }
        self.lists.truncate(kept as usize);
        Ok(())
    }

    /// What it costs to find a position. That grows as the entries outgrow each cache.
    #[inline]
    fn lookup_steps(&self) -> u64 {
        8 + (self.entries.len() as u64 >> 13).min(32)
    }

    /// The number of `position`, which is entered if it has not been met.
    #[inline]
    fn number<D>(&mut self, game: &D, position: P, meter: &mut Meter) -> Result<u32>
    where
        D: Digraph<Position = P>,
    {
        let hash = self.hasher.hash_one(&position);
        match self.index.find(hash, |&number| self.entries[number as usize].position == position) {
            Some(&number) => Ok(number),
            None => self.enter(game.owned_by(&position), position, hash, meter),
        }
    }

    #[inline(never)]
    fn enter(&mut self, owned: u64, position: P, hash: u64, meter: &mut Meter) -> Result<u32> {
        if self.entries.len() >= self.most_positions as usize {
            let what = "the number of positions in a search";
            return Err(Error::TooLarge { what, limit: self.most_positions.into() });
        }
        meter.spend(2 * self.lookup_steps())?;
        let count = self.entries.len();
        if count % 4096 == 4095 {
            meter.report_steps();
        }
        if count == self.index.capacity() {
            self.reindex(2 * count.max(14), meter)?;
        }
        if count == self.entries.capacity() {
            self.entries.reserve((count + count / 2).max(16) as u128, meter)?;
        }
        if owned > 0 {
            self.owned.grow(owned.into(), meter)?;
        }
        let (value, standing) = (R::Value::default(), Standing::Met);
        self.entries.push(Memoised { position, value, standing, mention: 0 }, meter)?;
        self.index.insert_unique(hash, count as u32, |_| unreachable!("the index has room"));
        Ok(count as u32)
    }

    /// Builds the index anew, with room for `capacity` entries. The table's own growth could not be
    /// cancelled, and would hold two tables at once.
    fn reindex(&mut self, capacity: usize, meter: &mut Meter) -> Result<()> {
        // The table has a power of two of slots, at most 7/8 full, and a byte beside each.
        let needed = (capacity as u64 * 8 / 7).next_power_of_two() * (size_of::<u32>() as u64 + 1);
        self.index_bytes.resize(needed.into(), meter)?;
        self.index = HashTable::new();
        self.index.try_reserve(capacity, |_| 0).map_err(|_| Error::OutOfMemory { needed })?;
        // Each entry has paid for this already, so it is counted apart.
        let mut watch = meter.limits().clone().with_steps(u64::MAX).meter();
        for (number, entry) in (0..).zip(&self.entries) {
            watch.spend(20)?;
            let hash = self.hasher.hash_one(&entry.position);
            self.index.insert_unique(hash, number, |_| unreachable!("the index has room"));
        }
        Ok(())
    }

    /// Clears what a search that failed has left, with the unsolved positions if they are many.
    fn recover<D: Digraph<Position = P>>(&mut self, game: &D, meter: &mut Meter) -> Result<()> {
        self.lists.clear();
        if self.solved == self.entries.len() && self.index.len() == self.solved {
            return Ok(());
        }
        for ply in &self.line {
            self.entries[ply.number as usize].standing = Standing::Met;
        }
        (self.line, self.lists) = Default::default();
        if self.entries.len() - self.solved > self.solved / 4 {
            self.entries.retain(|entry| entry.standing == Standing::Solved);
            self.entries.shrink_to_fit();
            (self.index, self.index_bytes) = Default::default();
            let owned = self.entries.iter().map(|entry| u128::from(game.owned_by(&entry.position)));
            self.owned.resize(owned.sum(), meter)?;
        }
        if self.index.len() != self.entries.len() {
            self.reindex(self.entries.len(), meter)?;
        }
        Ok(())
    }
}
