//! Settles one line after another.

use std::ops::Range;

use super::ClauseGame;
use super::order::LineOrder;
use super::places::PlaceBits;
use super::polygon::{AttackPolygon, polygons, reach};
use super::record::{AttackRecord, Purpose, record};
use crate::engine::counter::{ENDLESS, StridedRange};
use crate::error::{Error, Result};
use crate::limits::{Lease, Meter};
use crate::position::Position;
use crate::rules::clauses::condition::count_cases;
use crate::rules::clauses::options::OptionLister;
use crate::rules::region::Region;

/// The bytes counted for the polygons of one case of a clause.
const CASE_BYTES: u128 = 2048;

/// Is given a cell and its value.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Position, u64, &mut Meter) -> Result<()>;

pub(super) struct ClauseSolver {
    record: Box<dyn AttackRecord>,
    order: LineOrder,
    region: Region,
    /// The sets at which play ends, as the polygons of the origin.
    terminals: Vec<AttackPolygon>,
    /// Only in misère play.
    options: Option<OptionLister>,
    /// The last line or place that the arithmetic reaches.
    reach: i64,
    /// The terminal places of this line, and those that have a lower value.
    terminal: Vec<StridedRange>,
    taken: PlaceBits,
    _polygons: Lease,
}

impl ClauseSolver {
    /// A solver that stops before the line `end`.
    pub(super) fn new(
        game: ClauseGame,
        order: LineOrder,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (moves, ends) = (game.rules.union(), &game.rules.terminals);
        let cases: u64 = moves.iter().chain(ends).map(|set| count_cases(set)).sum();
        let _polygons = Lease::new(u128::from(cases) * CASE_BYTES, meter)?;
        let record = record(game, order, Purpose::Lines(end.try_into().unwrap_or(ENDLESS)), meter)?;
        let terminals = polygons(ends, order, &[], meter)?;
        Ok(Self {
            reach: record.reach().min(reach(terminals.iter().flat_map(AttackPolygon::forms))),
            record,
            order,
            region: game.region.clone(),
            terminals,
            options: game.convention.misere.then(|| OptionLister::new(game.rules)),
            terminal: Vec::new(),
            taken: PlaceBits::default(),
            _polygons,
        })
    }

    /// Settles the places below `height` on the next line, for the values up to `last`. It visits
    /// the cells of each value in order.
    pub(super) fn line(
        &mut self,
        line: u64,
        height: u64,
        last: u64,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<()> {
        let line = self.within_reach(line.try_into().unwrap_or(ENDLESS))?;
        let mut places = self.order.places(line, &self.region);
        places.end = places.end.min(height.try_into().unwrap_or(ENDLESS));
        self.taken.clear();
        for value in 0..=last {
            meter.spend(20 + 10 * self.terminals.len() as u64)?;
            places.start = self.taken.next_clear(places.start);
            if places.is_empty() {
                break;
            }
            self.terminal.clear();
            // In misère play a cell without options has the value 1.
            if value == u64::from(self.options.is_some()) && !self.terminals.is_empty() {
                let on_line = |set: &AttackPolygon| set.on(Position::ORIGIN, line);
                self.terminal.extend(self.terminals.iter().filter_map(on_line));
            }
            self.record.turn_to(line, value as usize, meter)?;
            let mut from = places.start;
            while let Some(place) = self.next_place(from..places.end, meter)? {
                let cell = self.order.cell(line, place);
                from = place + 1;
                meter.spend(10)?;
                if let Some(options) = self.options.as_ref().filter(|_| value == 0) {
                    let wanted = self.record.attackers() + 1;
                    if (options.some(cell, &self.region, wanted, meter)?.len() as u64) < wanted {
                        continue;
                    }
                }
                visit(cell, value, meter)?;
                self.record.add(cell, meter)?;
                if value < last {
                    self.taken.add_word(place & !63, 1 << (place & 63), meter)?;
                }
            }
        }
        Ok(())
    }

    /// The first of `places` that is open or terminal.
    #[inline]
    fn next_place(&mut self, places: Range<i64>, meter: &mut Meter) -> Result<Option<i64>> {
        let terminals = self.terminal.iter().map(|range| range.first_from(places.start));
        let terminal = terminals.fold(ENDLESS, i64::min);
        let searched = places.start..places.end.min(terminal).min(self.reach);
        let place = self.record.next_open(searched, &self.taken, meter)?.min(terminal);
        if place < places.end { self.within_reach(place).map(Some) } else { Ok(None) }
    }

    #[inline]
    fn within_reach(&self, number: i64) -> Result<i64> {
        let reason =
            || format!("with these coefficients, a sweep stops at heaps of {}", self.reach);
        if number < self.reach { Ok(number) } else { Err(Error::out_of_reach(reason())) }
    }
}
