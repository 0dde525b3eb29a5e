//! The operations on automata: product, difference, sum over a track, and renaming.
//!
//! Counts are *capped*: one that would pass `cap` is `cap`. Capping commutes with sums and products,
//! so a capped result is the true result, capped.

use super::automaton::Automaton;
use super::interner::Lists;
use super::letter::{Letter, Track, Tracks};
use super::numeration::Numeration;
use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// Stands for the state from which every output is zero.
const DEAD: u32 = u32::MAX;

impl Numeration {
    /// `value` for all numbers on `tracks`, and zero on invalid words.
    pub(crate) fn constant(
        self,
        value: u32,
        tracks: Tracks,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        let letters = tracks.letters(self.radix());
        // A state is the slack of each track. One that is not read keeps the first.
        self.explore(tracks, &[0; 5], meter, &mut |slacks, next| {
            next.meter.spend(20 * letters.len() as u64)?;
            for &letter in &letters {
                let after = Track::ALL.map(|on| self.after(slacks[on as usize], letter.digit(on)));
                if !after.contains(&None) {
                    next.lead(letter, &after.map(Option::unwrap_or_default))?;
                }
            }
            let is_valid = slacks.iter().all(|&slack| self.total(self.width(slack)) > 0);
            Ok(if is_valid { value } else { 0 })
        })
    }
}

impl Automaton {
    /// The product of two functions, on the tracks of both. For sets, it is their intersection.
    pub(crate) fn times(&self, other: &Self, cap: u32, meter: &mut Meter) -> Result<Self> {
        assert_eq!(self.numeration, other.numeration);
        let shared = |letter: Letter| letter.on(self.tracks).on(other.tracks);
        // The transitions of each state of `other`, by their digits on the shared tracks.
        let (mut sorted, mut row) = (Lists::default(), Vec::new());
        for state in other.states() {
            row.extend(other.transitions(state).map(|(letter, to)| [letter.0, to]));
            meter.spend(16 * row.len() as u64)?;
            row.sort_unstable_by_key(|&[letter, _]| shared(Letter(letter)));
            sorted.push(row.as_flattened(), meter)?;
            row.clear();
        }

        let mut joined = Buffer::new();
        self.numeration.explore(self.tracks | other.tracks, &[0, 0], meter, &mut |states, next| {
            let (rights, _) = sorted.get(states[1]).as_chunks();
            joined.clear();
            for (left, to) in self.transitions(states[0]) {
                let order = |&[right, _]: &[u32; 2]| shared(Letter(right)).cmp(&shared(left));
                let first = rights.partition_point(|right| order(right).is_lt());
                for right in rights[first..].iter().take_while(|right| order(right).is_eq()) {
                    joined.push((left | Letter(right[0]), [to, right[1]]), next.meter)?;
                }
            }
            next.meter.spend(10 * (self.transitions(states[0]).len() + joined.len()) as u64)?;
            joined.sort_unstable_by_key(|&(letter, _)| letter);
            joined.iter().try_for_each(|(letter, to)| next.lead(*letter, to))?;
            Ok(self.output(states[0]).saturating_mul(other.output(states[1])).min(cap))
        })
    }

    /// This function less `other`, or zero where that is negative. For sets, it is their
    /// difference. Unless it is empty, `other` reads no track that this one does not.
    pub(crate) fn minus(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        if other.is_empty() {
            return Ok(self.clone());
        }
        assert_eq!((other.numeration, self.tracks | other.tracks), (self.numeration, self.tracks));
        self.numeration.explore(self.tracks, &[0, 0], meter, &mut |states, next| {
            next.meter.spend(8 * self.transitions(states[0]).len() as u64)?;
            for (letter, to) in self.transitions(states[0]) {
                let right = other.next(states[1], letter.on(other.tracks));
                next.lead(letter, &[to, right.unwrap_or(DEAD)])?;
            }
            Ok(self.output(states[0]).saturating_sub(other.output(states[1])))
        })
    }

    /// The valid words of a set.
    pub(crate) fn valid(&self, meter: &mut Meter) -> Result<Self> {
        self.times(&self.numeration.constant(1, self.tracks, meter)?, 1, meter)
    }

    /// Whether it is a set of pairs of numbers: it gives 1 or 0, only valid words get 1, and
    /// leading zeros do not matter.
    pub(crate) fn is_set_of_pairs(&self, meter: &mut Meter) -> Result<bool> {
        let ignores_padding = self.is_empty() || self.next(0, Letter::ZERO) == Some(0);
        Ok(self.tracks == Tracks::PAIR && ignores_padding && self.valid(meter)? == *self)
    }

    /// The numbers on its tracks that are not in the set.
    pub(crate) fn complement(&self, meter: &mut Meter) -> Result<Self> {
        self.numeration.constant(1, self.tracks, meter)?.minus(self, meter)
    }

    /// The union of two sets, on the tracks of both.
    pub(crate) fn union(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        let all = self.numeration.constant(1, self.tracks | other.tracks, meter)?;
        all.minus(&all.minus(self, meter)?.minus(other, meter)?, meter)
    }

    /// What is in just one of two sets on the same tracks.
    pub(crate) fn mismatches(&self, other: &Self, meter: &mut Meter) -> Result<Self> {
        self.minus(other, meter)?.union(&other.minus(self, meter)?, meter)
    }

    /// The sum over every number on `track`. With a cap of 1, it says whether there is one.
    ///
    /// This is the subset construction, with the number of paths to each state of a subset. A
    /// number has just one word of each length, so paths count numbers.
    pub(crate) fn summed(&self, track: Track, cap: u32, meter: &mut Meter) -> Result<Self> {
        let tracks = self.tracks.without(track);
        // Lists in order the transitions out of a subset, which is states and their paths by turns.
        let follow = |subset: &[u32], steps: &mut Buffer<Step>, meter: &mut Meter| {
            steps.clear();
            for &[state, paths] in subset.as_chunks().0 {
                let step = |(letter, to): (Letter, u32)| (letter.on(tracks), to, paths);
                steps.extend(self.transitions(state).map(step), meter)?;
            }
            steps
                .sort_unstable_by_key(|&(letter, to, _)| u64::from(letter.0) << 32 | u64::from(to));
            meter.spend(steps.len() as u64 * u64::from(8 + 2 * steps.len().max(1).ilog2()))
        };

        // The hidden number may be the longest, so the others may start with any number of zeros.
        // Each further zero only adds paths, since state 0 leads to itself, and the cap ends that.
        let (mut steps, mut start, mut subset) = (Buffer::new(), Vec::new(), vec![0, 1]);
        while start != subset {
            start.clone_from(&subset);
            follow(&start, &mut steps, meter)?;
            merge(&steps[..steps.partition_point(|step| step.0 == Letter::ZERO)], cap, &mut subset);
        }

        self.numeration.explore(tracks, &start, meter, &mut |from, next| {
            follow(from, &mut steps, next.meter)?;
            for same in steps.chunk_by(|a, b| a.0 == b.0) {
                merge(same, cap, &mut subset);
                next.lead(same[0].0, &subset)?;
            }
            let outputs = from.chunks(2).map(|pair| self.output(pair[0]).saturating_mul(pair[1]));
            Ok(outputs.fold(0, u32::saturating_add).min(cap))
        })
    }

    /// The same function, with the number on each track read from that entry of `onto` instead.
    pub(crate) fn renamed(&self, onto: &[Track], meter: &mut Meter) -> Result<Self> {
        let moved = |letter: Letter| {
            let digit = |old| Letter::of(onto[old as usize], letter.digit(old));
            self.tracks.iter().map(digit).fold(Letter::ZERO, |letter, digit| letter | digit)
        };
        let tracks = self.tracks.iter().map(|old| onto[old as usize]).collect();
        self.numeration.explore(tracks, &[0], meter, &mut |state, next| {
            let steps = self.transitions(state[0]).map(|(letter, to)| (moved(letter), to));
            let mut steps = Vec::from_iter(steps);
            next.meter.spend(40 + 20 * steps.len() as u64)?;
            steps.sort_unstable();
            steps.iter().try_for_each(|&(letter, to)| next.lead(letter, &[to]))?;
            Ok(self.output(state[0]))
        })
    }

    /// The same set of pairs, with the mirror image of each.
    pub(crate) fn with_mirror_images(&self, meter: &mut Meter) -> Result<Self> {
        self.union(&self.renamed(&[Track::Y, Track::X], meter)?, meter)
    }
}

/// A letter, the state that it leads to, and the paths that take it.
type Step = (Letter, u32, u32);

/// Writes the subset that `steps`, which share a letter, lead to.
fn merge(steps: &[Step], cap: u32, subset: &mut Vec<u32>) {
    subset.clear();
    for same in steps.chunk_by(|a, b| a.1 == b.1) {
        let paths = same.iter().map(|&(_, _, paths)| paths).fold(0, u32::saturating_add);
        subset.extend([same[0].1, paths.min(cap)]);
    }
}
