//! The lines of all directions together: finds the cells of a column on which they weigh little.
//!
//! A long run of rows without such a cell is *waste*, and a gap is sought in it. The next search waits
//! until waste has cost several times as much, so a game without gaps loses little by them.

use std::ops::Range;

use super::gaps::HeavyGap;
use super::history::History;
use super::lines::Direction;
use super::window::WeightWindow;
use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// The fewest rows that count as waste.
const SHORTEST_WASTE: u64 = 96;
/// How many times the steps of a search are wasted before the next.
const PATIENCE: u64 = 4;
/// The columns in which a gap is left as it is, before it is grown to meet the beams again.
const GROWTH_INTERVAL: u64 = 4;
/// A gap that is not jumped in so many columns is dropped.
const IDLE_COLUMNS: u64 = 512;

pub(super) struct LineCounts<const B: usize> {
    pub(super) directions: Vec<Direction<B>>,
    /// From the bottom up.
    gaps: Buffer<HeavyGap<B>>,
    /// The steps that must yet be wasted before the next search.
    pause: u64,
}

impl<const B: usize> LineCounts<B> {
    const LANES: u64 = WeightWindow::<B>::LANES as u64;

    pub(super) fn new(directions: Vec<Direction<B>>) -> Self {
        Self { directions, gaps: Buffer::new(), pause: 0 }
    }

    /// Moves on to column `x`, once the one before it is in the `history`.
    #[inline]
    pub(super) fn advance(
        &mut self,
        x: u64,
        history: &History,
        k: u64,
        height: u64,
        meter: &mut Meter,
    ) -> Result<()> {
        if x.is_multiple_of(IDLE_COLUMNS) {
            self.gaps.retain(|gap| gap.is_used);
            self.gaps.iter_mut().for_each(|gap| gap.is_used = false);
        }
        for (index, direction) in self.directions.iter_mut().enumerate() {
            direction.advance(history, k, height, meter)?;
            if direction.step.x > 1 || x.is_multiple_of(GROWTH_INTERVAL) {
                let grown = self.gaps.iter_mut().map(|gap| gap.grow(index, &direction.class));
                meter.spend(4 * grown.sum::<u64>())?;
            }
        }
        self.gaps.iter_mut().for_each(|gap| gap.turn_to(&self.directions));
        meter.spend(4 * (self.gaps.len() * self.directions.len()) as u64)
    }

    /// Calls `settle` with each of the current column's `cells` that is *light*, and with its weight:
    /// the lines weigh less than the `budget` there. `settle` gives the budget for the rows above,
    /// which is no more than before.
    #[inline]
    pub(super) fn scan(
        &mut self,
        cells: Range<u64>,
        mut budget: u64,
        meter: &mut Meter,
        mut settle: impl FnMut(u64, u64, &mut Meter) -> Result<u64>,
    ) -> Result<()> {
        let steps = 2 + 2 * self.directions.len() as u64;
        // Every row below `y` is settled. The last `heavy` of them were read, and none was light.
        let (mut y, mut heavy, mut next_gap) = (cells.start, 0, 0);
        // The longest waste: its length, its end, its budget, and the gap that comes after it.
        let mut waste = (0, 0, 0, 0);
        while y < cells.end && budget > 0 {
            let serves = |gap: &HeavyGap<B>| gap.rows.contains(&y) && gap.weight >= budget;
            // Gaps overlap as they grow, so the next in order is not always the one that serves.
            let is_long = heavy >= 4 * Self::LANES && heavy.is_power_of_two();
            let tried = if is_long { self.gaps.len() } else { 1 };
            if let Some(gap) = self.gaps[next_gap..].iter_mut().take(tried).find(|gap| serves(gap))
            {
                (y, heavy, gap.is_used) = (gap.rows.end, 0, true);
            } else {
                meter.spend(steps + tried as u64)?;
                let mut sums = WeightWindow::default();
                for direction in &mut self.directions {
                    sums = sums + direction.class.window(y, meter)?;
                }
                let mut light = sums.below(WeightWindow::filled(budget));
                heavy = if light.lowest().is_some() { 0 } else { heavy + Self::LANES };
                while let Some(lane) = light.lowest().filter(|&lane| y + (lane as u64) < cells.end)
                {
                    budget = settle(y + lane as u64, sums.weight(lane), meter)?;
                    light = light.rest_within(sums.below(WeightWindow::filled(budget)));
                }
                y += Self::LANES;
                if heavy >= SHORTEST_WASTE {
                    self.pause = self.pause.saturating_sub(steps);
                    waste = waste.max((heavy, y, budget, next_gap));
                }
            }
            next_gap += self.gaps[next_gap..].iter().take_while(|gap| gap.rows.end <= y).count();
        }
        let ((length @ 1.., end, budget, place), 0) = (waste, self.pause) else { return Ok(()) };
        let (rows, before) = ((end - length) as usize..end as usize, meter.steps().0);
        if let Some(gap) = HeavyGap::find(&self.directions, rows, budget, meter)? {
            self.gaps.push(gap, meter)?;
            self.gaps[place..].rotate_right(1);
        }
        // A new gap may grow over every row that the scan has come to.
        self.pause = PATIENCE * (meter.steps().0 - before + y / Self::LANES * steps);
        Ok(())
    }
}
