//! Which cells are attacked, when one attacker is enough.
//!
//! A polygon begins *loose*, and is worked out anew for each line. Once only two of its edges can
//! matter it merges into its group, where a look-up costs the same however many polygons there are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::group::{GroupSets, GroupShape};
use super::layout::{MOST_CLASSES, PolygonLayout, WIDEST};
use super::places::{PlaceBits, RangeUnion, bits_between, bits_of};
use super::polygon::{AttackPolygon, lines_within, period, reach};
use super::record::AttackRecord;
use crate::engine::counter::ENDLESS;
use crate::error::Result;
use crate::limits::{Buffer, Lease, Meter};
use crate::position::Position;

/// A polygon that starts within this many lines waits among the loose.
const SOON: i64 = 8;
/// Fewer places than this are crossed word by word.
const LONG: i64 = 128;
/// The bytes counted for a polygon that waits in the heap, which doubles as it grows.
const WAITING_BYTES: u128 = 96;

#[derive(Clone, Copy)]
struct LoosePolygon {
    attacker: Position,
    polygon: usize,
    start: i64,
    /// The line on which it merges or has ended.
    until: i64,
}

/// The attacks of the cells of one value.
#[derive(Default)]
struct ValueAttacks {
    /// By group.
    sets: Buffer<GroupSets>,
    /// The attackers whose later polygons have yet to be recorded.
    fresh: Buffer<Position>,
    loose: Buffer<LoosePolygon>,
    /// Polygons that start far ahead: the line, the polygon and its attacker.
    waiting: BinaryHeap<Reverse<(i64, usize, Position)>>,
    waiting_bytes: Lease,
}

pub(super) struct AttackedCells {
    /// What a position attacks on the line on which it is found, and whether that is all the rest.
    at_once: Vec<AttackPolygon>,
    closes_line: bool,
    later: PolygonLayout,
    /// No line from this one on is visited.
    end: i64,
    /// The distance at which all that is endless repeats.
    period: i64,
    values: Buffer<ValueAttacks>,
    line: i64,
    value: usize,
    /// What the loose polygons and this line's attackers hold of it.
    ranges: RangeUnion,
    /// Every place from here on is attacked.
    ceiling: i64,
    /// The open places in the word at `known.start & !63`, of those that are `known`.
    open: u64,
    known: Range<i64>,
}

impl AttackedCells {
    pub(super) fn new(at_once: Vec<AttackPolygon>, later: PolygonLayout, end: i64) -> Self {
        let all = at_once.iter().chain(later.polygons.iter().map(|(polygon, _)| polygon));
        Self {
            period: period(all.filter(|polygon| polygon.is_endless())).unwrap_or(ENDLESS),
            closes_line: at_once.iter().any(|polygon| polygon.forms().next().is_none()),
            at_once,
            later,
            end,
            values: Buffer::new(),
            line: -1,
            value: 0,
            ranges: RangeUnion::default(),
            ceiling: ENDLESS,
            open: 0,
            known: 0..0,
        }
    }

    /// Puts one polygon of `attacker` where it belongs from this line on.
    #[inline(always)]
    fn admit(&mut self, index: usize, attacker: Position, meter: &mut Meter) -> Result<()> {
        let (own, (polygon, entry)) = (&mut self.values[self.value], &self.later.polygons[index]);
        let life = polygon.life(attacker, self.line);
        if life.start >= life.end.min(self.end) {
            return Ok(());
        }
        let mut until = life.end;
        if let Some(entry) = entry {
            let (group, sets) = (&self.later.groups[entry.group], &mut own.sets[entry.group]);
            let (offsets, merge_line) = match group.kind.shape {
                GroupShape::Whole if life.end - life.start > WIDEST => ((0, 0), ENDLESS),
                // The bits reach no further ahead than a few times the lines behind.
                GroupShape::Whole => ((life.start, life.end), (life.start >> 8) - WIDEST),
                _ => match lines_within(&entry.simple, attacker, 0) {
                    Range { start, end: ENDLESS } => (entry.offsets(attacker), start),
                    _ => (entry.offsets(attacker), ENDLESS),
                },
            };
            // Each class up to its own takes memory, so a far class waits for the lines to catch up.
            let class = polygon.class(attacker);
            let merge_line = merge_line.max((class as i64 - MOST_CLASSES) >> 9);
            if merge_line <= self.line {
                return group.insert(sets, class, offsets, meter);
            } else if sets.holds(class, offsets) {
                return Ok(());
            }
            until = until.min(merge_line.max(life.start));
        }
        if life.start - self.line <= SOON {
            let loose = LoosePolygon { attacker, polygon: index, start: life.start, until };
            return own.loose.push(loose, meter);
        }
        meter.spend(60)?;
        own.waiting_bytes.resize((own.waiting.len() as u128 + 1) * WAITING_BYTES, meter)?;
        own.waiting.push(Reverse((life.start, index, attacker)));
        Ok(())
    }

    /// Marks the loose polygons on this line, and passes on those that are ready to merge.
    #[inline]
    fn mark_loose(&mut self, meter: &mut Meter) -> Result<()> {
        let mut loose = std::mem::take(&mut self.values[self.value].loose);
        let mut kept = 0;
        for index in 0..loose.len() {
            meter.spend(25)?;
            let LoosePolygon { attacker, polygon, start, until } = loose[index];
            let (shape, entry) = &self.later.polygons[polygon];
            if until <= self.line {
                // It merges or has ended, so it does not come back.
                self.admit(polygon, attacker, meter)?;
                continue;
            }
            if start <= self.line
                && let Some(range) = shape.places(attacker, self.line)
            {
                self.ranges.add(range, meter)?;
            }
            loose[kept] = loose[index];
            kept += usize::from(entry.is_some() || until > self.line + 1);
        }
        loose.truncate(kept);
        self.values[self.value].loose = loose;
        self.ranges.join(meter)
    }
}

impl AttackRecord for AttackedCells {
    fn reach(&self) -> i64 {
        let later = self.later.polygons.iter().flat_map(|(polygon, entry)| {
            polygon.forms().chain(entry.iter().flat_map(|entry| &entry.simple))
        });
        reach(self.at_once.iter().flat_map(AttackPolygon::forms).chain(later))
    }

    fn turn_to(&mut self, line: i64, value: usize, meter: &mut Meter) -> Result<()> {
        if line != self.line {
            self.later.groups.iter_mut().for_each(|group| group.turn_to(line));
        }
        if value == self.values.len() {
            let sets =
                Buffer::collect(self.later.groups.iter().map(|_| Default::default()), meter)?;
            self.values.push(ValueAttacks { sets, ..Default::default() }, meter)?;
        }
        (self.line, self.value, self.ceiling, self.known) = (line, value, ENDLESS, 0..0);
        self.ranges.clear();
        for index in 0..self.values[value].fresh.len() {
            let (attacker, polygons) = (self.values[value].fresh[index], self.later.polygons.len());
            meter.spend(20 * polygons as u64)?;
            for polygon in 0..polygons {
                self.admit(polygon, attacker, meter)?;
            }
        }
        self.values[value].fresh.clear();
        while let Some(&Reverse((start, polygon, attacker))) = self.values[value].waiting.peek()
            && start <= line
        {
            self.values[value].waiting.pop();
            meter.spend(100)?;
            self.admit(polygon, attacker, meter)?;
        }
        if self.values[value].loose.is_empty() { Ok(()) } else { self.mark_loose(meter) }
    }

    fn next_open(
        &mut self,
        mut places: Range<i64>,
        taken: &PlaceBits,
        meter: &mut Meter,
    ) -> Result<i64> {
        if self.known.contains(&places.start) {
            match self.open >> (places.start & 63) {
                0 => places.start = self.known.end,
                open => return Ok(places.start + i64::from(open.trailing_zeros())),
            }
        }
        let (end, mut rounds) = (places.end.min(self.ceiling), 0u64);
        while places.start < end {
            let (groups, sets) = (&self.later.groups, &mut self.values[self.value].sets);
            let mut work = 10 + self.ranges.cost() + 12 * groups.len() as u64;
            let is_long = end - places.start > LONG;
            if is_long {
                places.start = self.ranges.skip(places.start);
                for (group, sets) in groups.iter().zip(sets.iter_mut()) {
                    if places.start < end {
                        places.start = group.skip(sets, places.start, &mut work);
                    }
                }
            }
            meter.spend(work)?;
            if places.start >= end {
                break;
            }
            // Under a long period each place is a look-up, and the first of a line is often all it needs.
            let base = places.start & !63;
            let is_glance = self.period > LONG && rounds == 0 && self.known.is_empty();
            let stop = end.min(if is_glance { places.start + 1 } else { base + 64 });
            let mut open = bits_between(base, places.start, stop)
                & !taken.word(base)
                & !self.ranges.word(base);
            for (group, sets) in groups.iter().zip(&*sets) {
                if open == 0 {
                    break;
                }
                open &= !group.word(sets, base, open);
            }
            if open != 0 {
                (self.open, self.known) = (open, places.start..stop);
                return Ok(base + i64::from(open.trailing_zeros()));
            }
            (places.start, rounds) = (stop, rounds + 1);
            if is_long
                && rounds > 1
                && rounds.is_power_of_two()
                && self.is_closed_from(places.start, meter)?
            {
                self.ceiling = places.start;
                break;
            }
        }
        Ok(if places.start >= self.ceiling { ENDLESS } else { places.start })
    }

    fn add(&mut self, attacker: Position, meter: &mut Meter) -> Result<()> {
        self.values[self.value].fresh.push(attacker, meter)?;
        if self.closes_line {
            (self.ceiling, self.open) = (0, 0);
            return Ok(());
        }
        for range in self.at_once.iter().filter_map(|polygon| polygon.on(attacker, self.line)) {
            self.open &= !bits_of(range, self.known.start & !63);
            if (range.step, range.end) == (1, ENDLESS) {
                self.ceiling = self.ceiling.min(range.start);
            } else if range.start < self.ceiling {
                self.ranges.add(range, meter)?;
            }
        }
        Ok(())
    }

    /// What is endless holds, with each place, the one a period higher. So one period decides.
    fn is_closed_from(&mut self, from: i64, meter: &mut Meter) -> Result<bool> {
        let (groups, sets) = (&self.later.groups, &self.values[self.value].sets);
        let end = from.saturating_add(self.period).min(self.ceiling);
        for base in (from & !63..end).step_by(64) {
            meter.spend(10 + self.ranges.cost() + 4 * groups.len() as u64)?;
            let open = bits_between(base, from, end) & !self.ranges.endless_word(base);
            let endless = groups.iter().zip(sets).filter(|(group, _)| group.is_endless());
            if endless.fold(open, |open, (group, sets)| open & !group.word(sets, base, open)) != 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn attackers(&self) -> u64 {
        0
    }
}
