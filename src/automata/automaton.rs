//! A minimal automaton, and the one way to make it.

use std::sync::Arc;

use super::interner::{Interner, Lists};
use super::letter::{Letter, Tracks};
use super::numeration::Numeration;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Point;

/// A function from words to counts: the output of the state that a word leads to from state 0, or
/// zero if it leads nowhere. As a set, it is the words whose count is not zero.
///
/// It is minimal, every state leads to an output, and states are numbered breadth first with
/// letters in order. So two automata are equal exactly when their functions are, and the function
/// that is always zero has no states.
///
/// It is a function of *numbers* if it is zero on invalid words, and if leading zeros do not
/// matter. Every operation keeps both properties.
///
/// Clones share their states.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    pub(crate) numeration: Numeration,
    pub(crate) tracks: Tracks,
    /// For each state: its letters in order, each with the state that it leads to, and then its
    /// output.
    rows: Arc<Lists>,
}

impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        (self.numeration, self.tracks) == (other.numeration, other.tracks)
            && self.rows.iter().eq(other.rows.iter())
    }
}

impl Eq for Automaton {}

/// Takes the transitions of the state that [`Numeration::explore`] is at.
pub(crate) struct Successors<'a> {
    states: Interner,
    row: Buffer<u32>,
    pub(crate) meter: &'a mut Meter,
}

impl Successors<'_> {
    /// Leads `letter`, which is above those that have been led, to the state `to`.
    pub(crate) fn lead(&mut self, letter: Letter, to: &[u32]) -> Result<()> {
        assert!(self.row.last_chunk().is_none_or(|&[last, _]| last < letter.0));
        self.row.extend([letter.0, self.states.intern(to, self.meter)?], self.meter)
    }
}

impl Numeration {
    /// The function of a machine whose states are lists of words. `visit` is called once for each
    /// state that can be reached from `start`: it leads on from there, and gives the output.
    pub(crate) fn explore(
        self,
        tracks: Tracks,
        start: &[u32],
        meter: &mut Meter,
        visit: &mut dyn FnMut(&[u32], &mut Successors<'_>) -> Result<u32>,
    ) -> Result<Automaton> {
        let mut next = Successors { states: Interner::default(), row: Buffer::new(), meter };
        next.states.intern(start, next.meter)?;
        let (mut rows, mut state) = (Lists::default(), Vec::new());
        while rows.len() < next.states.keys.len() {
            next.states.keys.get(rows.len()).clone_into(&mut state);
            let output = visit(&state, &mut next)?;
            next.row.push(output, next.meter)?;
            rows.push(&next.row, next.meter)?;
            next.row.clear();
        }
        drop(next);
        Automaton { numeration: self, tracks, rows: Arc::new(rows) }.minimal(meter)
    }
}

impl Automaton {
    /// Whether it is zero on every word.
    pub(crate) fn is_empty(&self) -> bool {
        self.states().is_empty()
    }

    pub(crate) fn states(&self) -> std::ops::Range<u32> {
        0..self.rows.len()
    }

    /// The output of `state`. A state that does not exist has none, and no transitions.
    #[inline]
    pub(crate) fn output(&self, state: u32) -> u32 {
        self.rows.get(state).last().copied().unwrap_or(0)
    }

    /// The letters of `state` in order, each with the state that it leads to.
    #[inline]
    pub(crate) fn transitions(&self, state: u32) -> impl ExactSizeIterator<Item = (Letter, u32)> {
        self.rows.get(state).as_chunks().0.iter().map(|&[letter, to]| (Letter(letter), to))
    }

    #[inline]
    pub(crate) fn next(&self, state: u32, letter: Letter) -> Option<u32> {
        let (transitions, _) = self.rows.get(state).as_chunks();
        let found = transitions.binary_search_by_key(&letter.0, |&[letter, _]| letter);
        found.ok().map(|place| transitions[place][1])
    }

    /// Its value for a word.
    pub(crate) fn run(&self, mut word: impl Iterator<Item = Letter>) -> u32 {
        let end = word.try_fold(0, |state, letter| self.next(state, letter));
        end.map_or(0, |state| self.output(state))
    }

    /// Whether a set of pairs has `pair`.
    pub(crate) fn has(&self, pair: &Point, meter: &mut Meter) -> Result<bool> {
        Ok(self.run(self.numeration.word(pair, 0, meter)?.into_iter()) > 0)
    }

    /// Moore's refinement: the states that lead to an output are split by their outputs and by the
    /// classes that their letters lead to, until no class splits. The rows of the classes are then
    /// those of the result.
    fn minimal(self, meter: &mut Meter) -> Result<Self> {
        let mut live = Buffer::filled(false, self.rows.len().into(), meter)?;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for state in self.states().rev() {
                if !live[state as usize] {
                    meter.spend(4 + self.transitions(state).len() as u64)?;
                    live[state as usize] = self.output(state) > 0
                        || self.transitions(state).any(|(_, to)| live[to as usize]);
                    changed |= live[state as usize];
                }
            }
        }

        let mut class = Buffer::filled(0, self.rows.len().into(), meter)?;
        let mut finer = Buffer::filled(0, self.rows.len().into(), meter)?;
        let (mut classes, mut row) = (Interner::default(), Vec::new());
        loop {
            let before = classes.keys.len();
            classes.clear();
            for state in self.states().filter(|&state| live[state as usize]) {
                meter.spend(2 * self.transitions(state).len() as u64)?;
                for (letter, to) in self.transitions(state).filter(|&(_, to)| live[to as usize]) {
                    row.extend([letter.0, class[to as usize]]);
                }
                row.push(self.output(state));
                finer[state as usize] = classes.intern(&row, meter)?;
                row.clear();
            }
            // Classes are numbered by their first states. So if none has split, all kept their
            // numbers, and those are breadth first because the states' numbers are.
            if classes.keys.len() == before {
                return Ok(Self { rows: Arc::new(classes.keys), ..self });
            }
            std::mem::swap(&mut class, &mut finer);
        }
    }
}
