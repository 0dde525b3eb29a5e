//! The sweep: settles each column from the bottom up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::band::Band;
use super::count::Count;
use super::history::History;
use super::lines::Lines;
use super::listed::{Listed, TREE_STEPS};
use super::plan::Plan;
use super::rules::Rules;
use super::vertical::Vertical;
use crate::engine::source::{Columns, Goal};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::moves::Progression;
use crate::position::Position;

/// The rows that are added up at a time.
const WINDOW: usize = 16;

pub(super) struct Sieve<C> {
    rules: Rules,
    plan: Plan,
    lines: Vec<Lines<C>>,
    vertical: Vertical,
    band: Option<Band>,
    listed: Vec<Listed>,
    history: History,
    /// For symmetric rules without lines, the P-positions below the diagonal in columns to come.
    mirrors: Option<BinaryHeap<Reverse<Position>>>,
}

impl<C: Count> Sieve<C> {
    pub(super) fn new(rules: Rules, meter: &mut Meter) -> Result<Self> {
        let plan = Plan::new(&rules, meter)?;
        let starts = plan.strands.iter().map(|strand| strand.run.start);
        let moves = starts.chain(plan.leaps.iter().map(|&(leap, _)| leap));
        let lines = Lines::of(&plan.strands);
        Ok(Self {
            vertical: Vertical::new(&plan.strands, meter)?,
            band: plan.wide_band.map(|m| Band::new(m, &rules)),
            listed: plan.listed.iter().copied().map(Listed::new).collect(),
            history: History::new(moves.map(|taken| taken.x).fold(1, u64::max)),
            mirrors: (lines.is_empty() && rules.is_symmetric()).then(BinaryHeap::new),
            lines,
            rules,
            plan,
        })
    }

    /// What the other accounts must weigh to make row `y`, or any higher one, N.
    fn budget(&mut self, y: u64, rows: &[u64]) -> u64 {
        self.vertical.rise_to(y, rows, &self.history);
        self.rules.k.saturating_sub(self.vertical.least())
    }

    /// Settles the `cells` of column `x`, looking closer only where the lines weigh too little.
    fn sweep_lines(
        &mut self,
        x: u64,
        cells: Range<u64>,
        rows: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut y = cells.start;
        while y < cells.end {
            let budget = self.budget(y, rows);
            if budget == 0 {
                break;
            }
            meter.spend(4 + 2 * self.lines.len() as u64 + self.vertical.steps())?;
            let mut sums = [C::ZERO; WINDOW];
            for lines in &mut self.lines {
                lines.cover(y + WINDOW as u64, meter)?;
                for (sum, &weight) in sums.iter_mut().zip(&lines.column()[y as usize..][..WINDOW]) {
                    *sum = sum.plus(weight);
                }
            }
            for (y, sum) in (y..cells.end).zip(sums) {
                if sum.into() < budget {
                    self.settle(Position::new(x, y), sum.into(), rows, meter)?;
                }
            }
            y += WINDOW as u64;
        }
        Ok(())
    }

    /// Settles the `cells` of column `x` one by one, but for those that the band lets it jump.
    fn sweep_cells(
        &mut self,
        x: u64,
        cells: Range<u64>,
        rows: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut y = cells.start;
        while y < cells.end {
            let budget = self.budget(y, rows);
            if budget == 0 {
                return Ok(());
            }
            let open = match &mut self.band {
                Some(band) => {
                    band.next_open(Position::new(x, y), cells.end, budget, &self.rules, meter)?
                }
                None => Some((y, 0)),
            };
            let Some((row, weight)) = open else { break };
            self.settle(Position::new(x, row), weight, rows, meter)?;
            y = row + 1;
        }
        if self.rules.is_stream && cells.end == u64::MAX && self.budget(u64::MAX, rows) > 0 {
            return Err(Error::Overflow { what: "the larger heap of the next pair" });
        }
        Ok(())
    }

    /// Appends `at` to `rows` if it is P, given the `weight` of the lines and the wide band.
    fn settle(
        &mut self,
        at: Position,
        weight: u64,
        rows: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { rules, plan, history, .. } = self;
        meter.spend(8 + self.vertical.steps() + 8 * plan.leaps.len() as u64)?;
        self.vertical.rise_to(at.y, rows, history);
        let mut weight = weight.saturating_add(self.vertical.weight(at.y));
        for &(leap, extra) in &plan.leaps {
            let column = if leap.x == 0 { rows.as_slice() } else { history.back(leap.x) };
            if at.y.checked_sub(leap.y).is_some_and(|row| column.binary_search(&row).is_ok()) {
                weight = weight.saturating_add(extra);
            }
        }
        for (index, listed) in self.listed.iter().enumerate() {
            meter.spend(TREE_STEPS)?;
            let mut moves = listed.moves_from(at);
            while weight < rules.k
                && let Some(taken) = moves.next()
            {
                meter.spend(plan.steps_to_weigh())?;
                weight += plan.left_over(taken, index, rules);
            }
        }
        if weight >= rules.k {
            return Ok(());
        }
        if rules.region.has_holes() {
            meter.spend(TREE_STEPS)?;
            if !rules.region.contains(at) {
                return Ok(());
            }
        }
        // No P-option is protected, so their weight is their number.
        if rules.misere && !rules.has_n_option(at, weight, rows.len() as u64, meter)? {
            return Ok(());
        }
        self.record(at, rows, meter)
    }

    fn record(&mut self, at: Position, rows: &mut Vec<u64>, meter: &mut Meter) -> Result<()> {
        meter.push(rows, at.y)?;
        self.listed.iter_mut().try_for_each(|listed| listed.insert(at, meter))?;
        self.band.as_mut().map_or(Ok(()), |band| band.insert(at, meter))
    }

    /// Settles column `x` of symmetric rules, whose part below the diagonal is known already.
    fn sweep_upper_cells(
        &mut self,
        x: u64,
        mirrors: &mut BinaryHeap<Reverse<Position>>,
        rows: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<()> {
        const BYTES: u64 = 2 * size_of::<Position>() as u64;
        while let Some(&Reverse(at)) = mirrors.peek().filter(|next| next.0.x == x) {
            mirrors.pop();
            meter.release(BYTES);
            self.record(at, rows, meter)?;
        }
        let cells = self.rules.rows(x);
        self.sweep_cells(x, cells.start.max(x)..cells.end, rows, meter)?;
        for &y in rows.iter().filter(|&&y| x < y && y < self.rules.board.width) {
            meter.claim(BYTES.into())?;
            meter.spend(TREE_STEPS)?;
            mirrors.push(Reverse(Position::new(y, x)));
        }
        Ok(())
    }
}

impl<C: Count> Columns for Sieve<C> {
    fn column(&mut self, x: u64, rows: &mut Vec<u64>, meter: &mut Meter) -> Result<()> {
        self.vertical.start_column(meter)?;
        if !self.lines.is_empty() {
            for lines in &mut self.lines {
                lines.mark(&self.history, self.rules.board.height, meter)?;
            }
            self.sweep_lines(x, self.rules.rows(x), rows, meter)?;
            self.lines.iter_mut().try_for_each(|lines| lines.advance(meter))?;
        } else if let Some(mut mirrors) = self.mirrors.take()
            && x < self.rules.board.height
        {
            self.sweep_upper_cells(x, &mut mirrors, rows, meter)?;
            self.mirrors = Some(mirrors);
        } else {
            self.sweep_cells(x, self.rules.rows(x), rows, meter)?;
        }
        self.history.push(rows, meter)
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let Rules { moves, region, board, k, .. } = &self.rules;
        let columns = match goal {
            Goal::Columns(columns) => columns.min(board.width),
            // Where a column is one line, it holds at most `k` P-positions.
            Goal::Count(count) if moves.covers(Progression::COLUMN) => (count / k).min(board.width),
            Goal::Count(_) => 0,
        };
        let columns = u128::from(if board.height == 0 { 0 } else { columns });
        // Every column moves a direction's lines down by its slope, in each of its phases.
        let mut bytes: u128 = self.lines.iter().map(|lines| u128::from(lines.step.y)).sum();
        bytes *= size_of::<C>() as u128;
        // An endless column holds a P-position.
        if self.rules.is_stream && region.is_whole() {
            bytes += self.listed.len() as u128 * Listed::BYTES;
            bytes += self.band.as_ref().map_or(0, |_| Band::BYTES);
        }
        meter.afford_memory(columns * bytes)
    }
}
