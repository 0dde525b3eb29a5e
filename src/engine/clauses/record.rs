//! What the solver asks of its record of attacks, and which record a game gets.

use std::ops::Range;

use super::ClauseGame;
use super::attacked::AttackedCells;
use super::layout::PolygonLayout;
use super::order::LineOrder;
use super::places::PlaceBits;
use super::polygon::{AttackPolygon, polygons, reach};
use crate::engine::counter::{Attack, AttackCounts, AttackRule};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;
use crate::rules::clauses::condition::and;
use crate::rules::clauses::decide::Decider;
use crate::rules::clauses::{Condition, Linear, U, V, X, Y};

/// The attacks of the cells found so far. A cell attacks only for its own Grundy value, and a
/// P-position has the value 0 under any convention.
pub(super) trait AttackRecord: Send + Sync {
    /// The last line, place or heap that its arithmetic reaches.
    fn reach(&self) -> i64;

    /// Turns to a line, no earlier than the last, and to a value, at most one past the highest.
    fn turn_to(&mut self, line: i64, value: usize, meter: &mut Meter) -> Result<()>;

    /// The first of `places`, which lie past the last one given, that is neither attacked nor
    /// `taken`. Failing that, a place past them before which there is none: `ENDLESS` if the line
    /// has no more.
    fn next_open(
        &mut self,
        places: Range<i64>,
        taken: &PlaceBits,
        meter: &mut Meter,
    ) -> Result<i64>;

    fn add(&mut self, attacker: Position, meter: &mut Meter) -> Result<()>;

    /// Whether it is sure that every place from `from` on is attacked.
    fn is_closed_from(&mut self, from: i64, meter: &mut Meter) -> Result<bool>;

    /// The number of attackers of the open place that was given last.
    fn attackers(&self) -> u64;
}

/// What a record is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// The lines before this one, where each attacker is found on the line that has been reached.
    Lines(i64),
    /// The tops of the columns, with attackers that lie anywhere.
    Tops,
}

/// A record for the attackers that `order` finds.
pub(super) fn record(
    game: ClauseGame,
    order: LineOrder,
    purpose: Purpose,
    meter: &mut Meter,
) -> Result<Box<dyn AttackRecord>> {
    let (mut moves, k) = (game.rules.union(), game.convention.threshold());
    if order.folded && k == 1 {
        let swap = |&Condition { relation, form }: &Condition| Condition {
            relation,
            form: Linear { u: form.v, v: form.u, ..form },
        };
        let to_mirror = |set: &Vec<_>| set.iter().map(swap).chain([U.below(V)]).collect();
        moves = [moves.iter().map(to_mirror).collect(), moves].concat();
    }
    let (end, lines, mut context) = match purpose {
        Purpose::Lines(end) => (end, order, order.domain()),
        Purpose::Tops => (i64::MAX, LineOrder::COLUMNS, Vec::new()),
    };
    let mut polygons = |context: &[Condition]| -> Result<_> {
        let mut all = polygons(&moves, lines, context, meter)?;
        all.retain(|polygon| purpose != Purpose::Tops || polygon.is_endless());
        Ok(all)
    };
    if k > 1 {
        let (polygons, counts) = (polygons(&context)?, AttackCounts::new(k));
        return Ok(Box::new(CountedPolygons { polygons, counts, with_mirrors: order.folded }));
    }
    let mut above = Vec::new();
    if purpose != Purpose::Tops {
        context.extend(order.folded.then(|| U.at_most(V)));
        let (line, place) = order.attacker();
        above = [&context[..], &[X.equals(line), Y.above(place)]].concat();
        context = and(&context, X.above(line));
    }
    let (at_once, mut decider) = (polygons(&above)?, Decider::new());
    let later = PolygonLayout::new(polygons(&context)?, &context, &mut decider);
    meter.spend(decider.steps())?;
    Ok(Box::new(AttackedCells::new(at_once, later, end)))
}

/// The record for blocking play, which has only the value 0.
struct CountedPolygons {
    polygons: Vec<AttackPolygon>,
    counts: AttackCounts,
    /// Whether each attacker stands for its mirror too.
    with_mirrors: bool,
}

impl AttackRule for Vec<AttackPolygon> {
    #[inline]
    fn list(
        &mut self,
        attacker: Position,
        line: i64,
        attack: &mut Attack,
        meter: &mut Meter,
    ) -> Result<bool> {
        meter.spend(8 * self.len() as u64)?;
        let mut goes_on = false;
        for polygon in self {
            let life = polygon.life(attacker, line);
            goes_on |= !life.is_empty();
            if life.contains(&line) {
                attack.rows.extend(polygon.places(attacker, line), meter)?;
            }
        }
        Ok(goes_on)
    }
}

impl AttackRecord for CountedPolygons {
    fn reach(&self) -> i64 {
        reach(self.polygons.iter().flat_map(AttackPolygon::forms))
    }

    fn turn_to(&mut self, line: i64, _: usize, _: &mut Meter) -> Result<()> {
        self.counts.turn_to(line);
        Ok(())
    }

    fn next_open(&mut self, places: Range<i64>, _: &PlaceBits, meter: &mut Meter) -> Result<i64> {
        self.counts.next_open(&mut self.polygons, places, meter)
    }

    fn add(&mut self, attacker: Position, meter: &mut Meter) -> Result<()> {
        if self.with_mirrors && attacker.x != attacker.y {
            self.counts.add(&mut self.polygons, attacker.mirrored(), meter)?;
        }
        self.counts.add(&mut self.polygons, attacker, meter)
    }

    fn is_closed_from(&mut self, from: i64, meter: &mut Meter) -> Result<bool> {
        self.counts.is_closed_from(&mut self.polygons, from, meter)
    }

    fn attackers(&self) -> u64 {
        self.counts.attackers()
    }
}
