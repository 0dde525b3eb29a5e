//! The options of a position of any size that lie in a set.

use super::check::LinearRules;
use crate::automata::{Automaton, Numeration, Tracks};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Point;

impl LinearRules {
    /// For each part of the moves, at most `most` of the cells in the cone that it reaches from
    /// `from`. Whether `from` is terminal is left to the caller.
    pub(crate) fn some_options(
        &self,
        from: &Point,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        let mut cone = Numeration::BINARY.constant(1, Tracks::PAIR, meter)?;
        for edge in &self.cone {
            cone = cone.meeting(edge.terms(), edge.relation(), meter)?;
        }
        self.options_in(&cone, from, most, meter)
    }

    /// The same among the cells of `set`. One that several parts reach is repeated.
    pub(super) fn options_in(
        &self,
        set: &Automaton,
        from: &Point,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        // No heap rises past x + y, and three more digits hold that.
        let (given, mut found) = (set.numeration.word(from, 3, meter)?, Buffer::new());
        for part in &self.moves {
            set.select(part, &given, meter)?.list(&mut found, most, meter)?;
        }
        Ok(found.into_vec())
    }
}
