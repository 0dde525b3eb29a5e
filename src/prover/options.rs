//! Options of a position of any size, from the rules alone.

use super::check::LinearRules;
use crate::automata::{Automaton, Numeration, Selection, Track, Tracks};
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
        let (binary, mut found) = (Numeration::BINARY, Buffer::new());
        let mut cone =
            Automaton::constant(1, Tracks::from_iter([Track::X, Track::Y]), binary, meter)?;
        for edge in &self.cone {
            cone = cone.times(&edge.automaton(binary, meter)?, 1, meter)?;
        }
        // No heap rises past x + y, and one more digit holds that.
        let given = binary.aligned([&from.x, &from.y], 1, meter)?;
        for part in &self.moves {
            Selection::new(&cone, binary, part, &given, meter)?.list(&mut found, most, meter)?;
        }
        Ok(found.drain(..).map(|[x, y]| Point { x, y }).collect())
    }
}
