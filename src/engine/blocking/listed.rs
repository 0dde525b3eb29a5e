//! The account of last resort: every P-position, listed by its line along a progression's step.
//!
//! It takes any step and any overlap, because each P-option is looked at on its own.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::limits::Meter;
use crate::moves::Progression;
use crate::position::Position;

/// The cost of finding a place in a search tree.
pub(super) const TREE_STEPS: u64 = 100;

pub(super) struct Listed {
    run: Progression,
    /// Each P-position as the first cell of its line, and its steps from there.
    places: BTreeSet<(Position, u64)>,
}

impl Listed {
    /// What a P-position takes, in nodes that are half full.
    pub(super) const BYTES: u128 = 2 * size_of::<(Position, u64)>() as u128;

    pub(super) fn new(run: Progression) -> Self {
        Self { run, places: BTreeSet::new() }
    }

    pub(super) fn insert(&mut self, at: Position, meter: &mut Meter) -> Result<()> {
        meter.claim(Self::BYTES)?;
        self.places.insert(self.place(at));
        meter.spend(TREE_STEPS)
    }

    /// The moves of the progression that lead from `at` to a P-position.
    pub(super) fn moves_from(&self, at: Position) -> impl Iterator<Item = Position> {
        let Progression { start, step } = self.run;
        at.minus(start).into_iter().flat_map(move |nearest| {
            let (line, last) = self.place(nearest);
            self.places.range((line, 0)..=(line, last)).map(move |&(_, steps)| {
                let steps = last - steps;
                Position::new(start.x + steps * step.x, start.y + steps * step.y)
            })
        })
    }

    fn place(&self, at: Position) -> (Position, u64) {
        let step = self.run.step;
        let room = |heap: u64, step| heap.checked_div(step).unwrap_or(u64::MAX);
        let steps = room(at.x, step.x).min(room(at.y, step.y));
        (Position::new(at.x - steps * step.x, at.y - steps * step.y), steps)
    }
}
