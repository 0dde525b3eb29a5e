//! The options of one position.

use super::condition::{Condition, cases};
use super::polygon::{COLUMN_STEPS, Polygon, each_point};
use super::set::ClauseSet;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::{Buffer, Meter};
use crate::position::Position;
use crate::rules::region::Region;

/// Lists options as the points of polygons, so the cost is that of the options themselves, and not
/// of the cells below the position.
pub(crate) struct OptionLister {
    rules: ClauseSet,
    cases: Vec<Vec<Condition>>,
}

impl OptionLister {
    pub(crate) fn new(rules: &ClauseSet) -> Self {
        let cases = rules.clauses.iter().flat_map(|clause| cases(&clause.all_conditions()));
        Self { rules: rules.clone(), cases: cases.collect() }
    }

    /// The options of `from`, in order, whatever the region.
    pub(crate) fn all(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>> {
        if self.rules.is_terminal(&from.to_point()) {
            return Ok(Buffer::new());
        }
        let bytes = size_of::<Position>() as u128;
        meter.afford_memory(self.rules.plain.least_options(from) * bytes)?;
        for case in &self.cases {
            let (polygon, mut count) = (Polygon::new(case, from), 0);
            meter.afford_steps(polygon.columns().count * u128::from(COLUMN_STEPS))?;
            for u in polygon.columns().descending() {
                count += polygon.rows(u).count;
                meter.spend(COLUMN_STEPS)?;
                meter.afford_memory(count * bytes)?;
            }
        }
        let mut options = Buffer::new();
        self.each(from, meter, &mut |option, meter| options.push(option, meter).map(|()| true))?;
        options.sort_distinct();
        Ok(options)
    }

    /// Up to `count` different options of `from` that lie in `region`.
    pub(crate) fn some(
        &self,
        from: Position,
        region: &Region,
        count: u64,
        meter: &mut Meter,
    ) -> Result<Buffer<Position>> {
        let mut found = Buffer::new();
        if count > 0 && !self.rules.is_terminal(&from.to_point()) {
            self.each(from, meter, &mut |option, meter| {
                meter.spend(found.len() as u64)?;
                if region.contains(option) && !found.contains(&option) {
                    found.push(option, meter)?;
                }
                Ok((found.len() as u64) < count)
            })?;
        }
        Ok(found)
    }

    /// Visits each option at least once, and each part's short moves before its long ones, for as long as
    /// `visit` gives true.
    fn each(
        &self,
        from: Position,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Position, &mut Meter) -> Result<bool>,
    ) -> Result<()> {
        if self.rules.may_raise_a_heap() && from.x.checked_add(from.y).is_none() {
            return Err(Error::Overflow { what: "the total of the heaps" });
        }
        let mut goes_on = |to, meter: &mut Meter| meter.spend(20).and_then(|()| visit(to, meter));
        for option in self.rules.plain.options(&from) {
            if !goes_on(option, meter)? {
                return Ok(());
            }
        }
        each_point(&self.cases, from, meter, goes_on)
    }
}
