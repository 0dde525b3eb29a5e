//! The union of all the polygons of one shape, once only two of their edges matter.

use std::ops::Range;

use super::keys::KeyBits;
use super::places::bits_between;
use super::polygon::{class_digit, narrow};
use super::wedges::{WedgeEdges, Wedges};
use crate::engine::bits::teeth;
use crate::engine::counter::{ENDLESS, floor_div, modulo};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::rules::clauses::Linear;

/// The offset of an edge that lies above every place within reach.
const NO_FLOOR: i64 = -1 << 62;

/// How the polygons of a group lie. A pair of numbers multiplies the line and the place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GroupShape {
    /// They are whole lines, and the line is the key of a bit.
    Whole,
    /// They are narrow strips, and the pair gives the key of a bit.
    Strips((i64, i64)),
    /// They lie above an edge, so the lowest holds all the others.
    Floors((i64, i64)),
    /// They lie between a lower and an upper edge that do not draw together.
    Wedges((i64, i64), (i64, i64)),
}

/// What the polygons of a group have in common. Their attackers are kept apart by *class*: the
/// residues that they ask of the cell.
#[derive(Clone, PartialEq)]
pub(super) struct GroupKind {
    pub(super) shape: GroupShape,
    /// The cell's part of each congruence, with the modulus.
    pub(super) congruences: Vec<((i64, i64), i64)>,
    /// Inequalities on the cell alone.
    pub(super) window: Vec<Linear>,
    /// The distance at which the class of a place repeats.
    pub(super) period: i64,
}

/// What the cells of one value have attacked in one group, by class. Strips have a set for each
/// residue of the key too, so that neighbouring places are neighbouring bits. A group uses only the
/// list for its shape.
#[derive(Default)]
pub(super) struct GroupSets {
    keys: Buffer<KeyBits>,
    floors: Buffer<i64>,
    wedges: Buffer<Wedges>,
    /// Keys that the floors are known to have held, if the group has a drift.
    solid: Range<i64>,
    /// The offset of an edge that no floor lies above.
    highest: i64,
}

/// A group, on one line.
pub(super) struct PolygonGroup {
    pub(super) kind: GroupKind,
    /// The places by which a class moves from one line to the next. What a floor holds stays held,
    /// under a key that moves with it.
    drift: Option<i64>,
    /// The classes sink towards the floors, so a key stays held only while it is above them all.
    sinks: bool,
    line: i64,
    window: Range<i64>,
    /// The set of class 0, and the distance between the sets of two classes.
    set: usize,
    stride: usize,
    /// A place's key, less the place.
    shift: i64,
    edges: WedgeEdges,
}

/// The set at `index`, after making any that are missing.
#[inline]
fn made<'a, T>(
    sets: &'a mut Buffer<T>,
    index: usize,
    empty: fn() -> T,
    meter: &mut Meter,
) -> Result<&'a mut T> {
    while sets.len() <= index {
        meter.spend(4)?;
        sets.push(empty(), meter)?;
    }
    Ok(&mut sets[index])
}

impl PolygonGroup {
    pub(super) fn new(kind: GroupKind) -> Self {
        let (drift, sinks) = match (kind.shape, &kind.congruences[..]) {
            (GroupShape::Floors(edge), &[((along, across @ (1 | -1)), _)]) => {
                (Some(-along * across), edge.0 < edge.1 * along * across)
            }
            _ => (None, false),
        };
        let edges = WedgeEdges::default();
        Self { kind, drift, sinks, line: 0, window: 0..ENDLESS, set: 0, stride: 1, shift: 0, edges }
    }

    /// Whether a place that it holds has the place one period up in it too.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self.kind.shape, GroupShape::Whole | GroupShape::Floors(_))
            && self.kind.window.iter().all(|side| side.y > 0)
    }

    #[inline]
    pub(super) fn turn_to(&mut self, line: i64) {
        (self.line, self.window) = (line, 0..ENDLESS);
        for side in &self.kind.window {
            narrow(&mut self.window, side.y, side.x * line + side.constant);
        }
        match self.kind.shape {
            GroupShape::Whole => {}
            GroupShape::Strips((along, across)) => {
                self.shift = floor_div(along * line, across);
                self.set = (along * line - self.shift * across) as usize;
                self.stride = across as usize;
            }
            GroupShape::Floors((along, rise)) => {
                self.shift = -self.drift.unwrap_or(0) * line;
                (self.edges.rise, self.edges.lower) = (rise, along * line);
            }
            GroupShape::Wedges(lower, upper) => {
                let (rise, fall) = (lower.1, -upper.1);
                self.edges =
                    WedgeEdges { rise, lower: lower.0 * line, fall, upper: upper.0 * line };
            }
        }
    }

    /// Adds the keys, or else the edges, with these offsets.
    #[inline(always)]
    pub(super) fn insert(
        &self,
        sets: &mut GroupSets,
        class: usize,
        (a, b): (i64, i64),
        meter: &mut Meter,
    ) -> Result<()> {
        match self.kind.shape {
            GroupShape::Whole | GroupShape::Strips((_, 1)) => {
                made(&mut sets.keys, class, KeyBits::default, meter)?.insert(a..b, meter)
            }
            GroupShape::Strips((_, across)) => (a..b.min(a + across)).try_for_each(|key| {
                let set = class * self.stride + modulo(key, across) as usize;
                let start = floor_div(key, across);
                let keys = start..start + floor_div(b - 1 - key, across) + 1;
                made(&mut sets.keys, set, KeyBits::default, meter)?.insert(keys, meter)
            }),
            GroupShape::Floors(_) => {
                let floor = made(&mut sets.floors, class, || NO_FLOOR, meter)?;
                *floor = a.max(*floor);
                sets.highest = sets.highest.min(*floor);
                Ok(())
            }
            GroupShape::Wedges(..) => {
                let wedges = made(&mut sets.wedges, class, Wedges::default, meter)?;
                wedges.insert(self.edges, (a, b), meter)
            }
        }
    }

    /// The set that decides a place.
    #[inline]
    fn set_of(&self, place: i64) -> usize {
        let class = self.kind.congruences.iter().fold(0, |class, &((along, across), modulus)| {
            class * modulus + class_digit(-along * self.line - across * place, modulus)
        });
        usize::try_from(class).map_or(usize::MAX, |class| self.set + class * self.stride)
    }

    /// The attacked places among the 64 from `base` on. Those that are not `open` may be missed.
    #[inline(always)]
    pub(super) fn word(&self, sets: &GroupSets, base: i64, mut open: u64) -> u64 {
        if !self.kind.window.is_empty() {
            open &= bits_between(base, self.window.start, self.window.end);
        }
        if self.kind.congruences.is_empty() {
            return self.word_of_set(sets, self.set, base) & open;
        }
        let (comb, mut word) = (teeth(self.kind.period as u64), 0);
        while open != 0 {
            let first = open.trailing_zeros();
            let set = self.set_of(base + i64::from(first));
            word |= self.word_of_set(sets, set, base) & comb << first & open;
            open &= !(comb << first);
        }
        word
    }

    #[inline(always)]
    fn word_of_set(&self, sets: &GroupSets, set: usize, base: i64) -> u64 {
        match (self.kind.shape, sets.keys.get(set), sets.floors.get(set), sets.wedges.get(set)) {
            (GroupShape::Whole, Some(keys), ..) => (keys.word(self.line) & 1).wrapping_neg(),
            (_, Some(keys), ..) => keys.word(base + self.shift),
            (_, _, Some(&floor), _) => bits_between(base, self.edges.start(floor), ENDLESS),
            (.., Some(wedges)) => wedges.word(self.edges, base),
            _ => 0,
        }
    }

    /// A place from `from` on, before which every one is attacked.
    #[inline(always)]
    pub(super) fn skip(&self, sets: &mut GroupSets, from: i64, work: &mut u64) -> i64 {
        match (self.window.contains(&from), self.kind.congruences.is_empty()) {
            (false, _) => from,
            (true, true) => self.window.end.min(self.skip_in_set(sets, self.set, from, work)),
            (true, false) => self.skip_by_class(sets, from, work),
        }
    }

    #[inline(never)]
    fn skip_by_class(&self, sets: &mut GroupSets, from: i64, work: &mut u64) -> i64 {
        let (mut place, mut end) = (from, self.window.end);
        let mut solid = sets.solid.start - self.shift..sets.solid.end - self.shift;
        if self.sinks {
            solid.start = solid.start.max(self.edges.start(sets.highest));
        }
        while place < end.min(from + self.kind.period) {
            if solid.contains(&place) {
                place = solid.end;
                continue;
            }
            end = end.min(self.skip_in_set(sets, self.set_of(place), place, work));
            (place, *work) = (place + 1, *work + 16);
        }
        let start = if (solid.start..=solid.end).contains(&from) { solid.start } else { from };
        if self.drift.is_some() && place.min(end) - start >= solid.end - solid.start.max(from) {
            sets.solid = start + self.shift..place.min(end) + self.shift;
        }
        end
    }

    #[inline(always)]
    fn skip_in_set(&self, sets: &mut GroupSets, set: usize, from: i64, work: &mut u64) -> i64 {
        match (self.kind.shape, sets.keys.get_mut(set), sets.wedges.get_mut(set)) {
            (GroupShape::Strips(_), Some(keys), _) => {
                keys.skip(from + self.shift, work) - self.shift
            }
            (.., Some(wedges)) => wedges.skip(self.edges, from, work),
            _ => {
                if self.word_of_set(sets, set, from) & 1 == 1 {
                    ENDLESS
                } else {
                    from
                }
            }
        }
    }
}

impl GroupSets {
    /// Whether a floor or a wedge of this class holds all that lies between these edges.
    pub(super) fn holds(&self, class: usize, offsets: (i64, i64)) -> bool {
        self.floors.get(class).is_some_and(|&floor| floor >= offsets.0)
            || self.wedges.get(class).is_some_and(|wedges| wedges.holds(offsets))
    }
}
