//! How many P-positions attack each cell of one column.

use std::collections::BTreeSet;
use std::ops::Range;

use num_integer::Integer;

use super::range::{ENDLESS, StridedRange};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Position;

/// The longest period over which a column is tested for having ended, unless it has more attackers.
const LONGEST_PERIOD: i64 = 1 << 20;

/// A game's moves, seen from the position that they reach.
pub(crate) trait AttackRule: Send + Sync {
    /// Adds to `attack` the rows of column `x` that have a move to `attacker`. Gives false only if
    /// no later column has any.
    fn list(
        &mut self,
        attacker: Position,
        x: i64,
        attack: &mut Attack,
        meter: &mut Meter,
    ) -> Result<bool>;
}

/// The rows of one column that one position attacks. The ranges may overlap.
#[derive(Default)]
pub(crate) struct Attack {
    pub(crate) rows: Buffer<StridedRange>,
    /// Those of them whose move cannot be forbidden, so that one attacker makes them N.
    pub(crate) protected: Buffer<StridedRange>,
}

/// The same rule at every call.
type Rule<'a> = &'a mut dyn AttackRule;

/// A column is counted a *window* of rows at a time. A protected attack counts as `k` others.
#[derive(Default)]
pub(crate) struct AttackCounts {
    k: i128,
    /// Each with whether it may attack a later column.
    attackers: Buffer<(Position, bool)>,
    x: i64,
    /// The latest attacker's rows. The ranges with a step of 1 come first, and are disjoint.
    attack: Attack,
    window: Range<i64>,
    /// For each row of the window, its count less that of the row below.
    changes: Buffer<i128>,
    /// The first row that has not been read, and the count of the one below it.
    cursor: i64,
    count: i128,
    /// What the endless ranges with a step of 1 add up to, and the row at which the last one starts.
    endless_count: i128,
    endless_start: i64,
    /// The other steps that endless ranges have had.
    endless_steps: BTreeSet<i64>,
}

impl AttackCounts {
    /// A cell is *open* while fewer than `k` positions attack it.
    pub(crate) fn new(k: u64) -> Self {
        Self { k: k.into(), ..Self::default() }
    }

    /// Starts on column `x`, which is past all earlier ones.
    pub(crate) fn turn_to(&mut self, x: i64) {
        self.attackers.retain(|&(_, goes_on)| goes_on);
        (self.x, self.window, self.cursor, self.endless_count) = (x, 0..0, 0, 0);
    }

    /// Adds a P-position. Rows that have been read are not counted again.
    pub(crate) fn add(&mut self, rule: Rule, attacker: Position, meter: &mut Meter) -> Result<()> {
        self.attackers.push((attacker, true), meter)?;
        self.raise(rule, self.attackers.len() - 1, None, meter)
    }

    /// The number of attackers of the open row that was given last.
    pub(crate) fn attackers(&self) -> u64 {
        self.count as u64
    }

    /// The first open row among `rows`, which lie above the last one given. Failing that, a row
    /// past them below which none is open: [`ENDLESS`] if the column has ended.
    pub(crate) fn next_open(
        &mut self,
        rule: Rule,
        rows: Range<i64>,
        meter: &mut Meter,
    ) -> Result<i64> {
        let mut from = rows.start;
        loop {
            let ceiling = if self.endless_count >= self.k { self.endless_start } else { ENDLESS };
            while self.cursor < self.window.end.min(rows.end).min(ceiling) {
                self.count += self.changes[(self.cursor - self.window.start) as usize];
                self.cursor += 1;
                if self.count < self.k && self.cursor > from {
                    return Ok(self.cursor - 1);
                }
            }
            from = from.max(self.cursor);
            if from >= ceiling {
                return Ok(ENDLESS);
            }
            // Most columns end within their first window.
            if from < rows.end && !self.window.is_empty() {
                let is_closed = self.is_closed_from(rule, from, meter)?;
                from = if is_closed { ENDLESS } else { self.jump(rule, from, meter)? };
            }
            if from >= rows.end {
                return Ok(from);
            }
            // A window as long as this pays for the pass over the attackers.
            let length = 256 + 2 * self.attackers.len() as i64;
            self.count(rule, from..rows.end.min(from + length), None, meter)?;
        }
    }

    /// Whether it is sure that no row from `from` on is open. An endless range holds, with each row,
    /// the one a period higher. So one period of those ranges decides.
    pub(crate) fn is_closed_from(
        &mut self,
        rule: Rule,
        from: i64,
        meter: &mut Meter,
    ) -> Result<bool> {
        let longest = LONGEST_PERIOD.max(self.attackers.len() as i64);
        let period = self.endless_steps.iter().fold(1, |period: i64, step| {
            let common = (period / period.gcd(step)).saturating_mul(*step);
            if common <= longest { common } else { period }
        });
        self.count(rule, from..from + period, Some(period), meter)?;
        (self.window, self.cursor) = (from - 1..from, from);
        let mut count = 0;
        Ok(self.changes[..period as usize].iter().all(|change| {
            count += change;
            count >= self.k
        }))
    }

    /// The first row from `from` on that the ranges with a step of 1 leave open.
    fn jump(&mut self, rule: Rule, from: i64, meter: &mut Meter) -> Result<i64> {
        let mut changes = Buffer::new();
        for index in 0..self.attackers.len() {
            self.list(rule, index, meter)?;
            for (rows, weight) in self.attack.weighted(self.k) {
                if let Some(rows) = rows.within(from..ENDLESS).filter(|rows| rows.step == 1) {
                    changes.extend([(rows.start, weight), (rows.end, -weight)], meter)?;
                }
            }
        }
        meter.spend(20 * changes.len() as u64)?;
        changes.sort_unstable_by_key(|&(row, _)| row);
        let (mut row, mut count) = (from, 0);
        for &(next, change) in &changes {
            if next > row && count < self.k {
                break;
            }
            (row, count) = (next, count + change);
        }
        Ok(row)
    }

    /// Counts the rows `at` anew. With a `period`, only the endless ranges that repeat with it count.
    fn count(
        &mut self,
        rule: Rule,
        at: Range<i64>,
        period: Option<i64>,
        meter: &mut Meter,
    ) -> Result<()> {
        let length = (at.end - at.start) as u64;
        meter.spend(2 * length)?;
        self.changes.clear();
        self.changes.resize(u128::from(length) + 1, 0, meter)?;
        (self.cursor, self.count, self.window) = (at.start, 0, at);
        (self.endless_count, self.endless_start) = (0, 0);
        (0..self.attackers.len()).try_for_each(|index| self.raise(rule, index, period, meter))
    }

    /// Adds one attacker to the counts of the unread rows.
    #[inline]
    fn raise(
        &mut self,
        rule: Rule,
        index: usize,
        period: Option<i64>,
        meter: &mut Meter,
    ) -> Result<()> {
        let wanted = |rows: StridedRange| {
            period.is_none_or(|period| rows.end == ENDLESS && period % rows.step == 0)
        };
        self.list(rule, index, meter)?;
        let Self { attack, changes, window, .. } = self;
        let mut add = |rows: Range<i64>, weight: i128| {
            changes[(rows.start - window.start) as usize] += weight;
            changes[(rows.end - window.start) as usize] -= weight;
        };
        let counted = attack.weighted(self.k).enumerate();
        for (number, (rows, weight)) in counted.filter(|&(_, (rows, _))| wanted(rows)) {
            if (rows.step, rows.end) == (1, ENDLESS) {
                self.endless_count += weight;
                self.endless_start = self.endless_start.max(rows.start);
            } else if rows.end == ENDLESS {
                self.endless_steps.insert(rows.step);
            }
            let Some(rows) = rows.within(self.cursor..window.end) else { continue };
            if rows.step == 1 {
                add(rows.start..rows.end, weight);
                continue;
            }
            // A row counts for the first of the attacker's ranges that holds it.
            let earlier = if number < attack.rows.len() { &attack.rows[..number] } else { &[] };
            for row in (rows.start..rows.end).step_by(rows.step.try_into().unwrap_or(usize::MAX)) {
                meter.spend(2 + 2 * earlier.len() as u64)?;
                if !earlier.iter().any(|&old| wanted(old) && old.first_from(row) == row) {
                    add(row..row + 1, weight);
                }
            }
        }
        Ok(())
    }

    /// Asks the rule about one attacker.
    #[inline]
    fn list(&mut self, rule: Rule, index: usize, meter: &mut Meter) -> Result<()> {
        let (attacker, goes_on) = &mut self.attackers[index];
        self.attack.rows.clear();
        self.attack.protected.clear();
        *goes_on = rule.list(*attacker, self.x, &mut self.attack, meter)?;
        if self.attack.rows.len() > 1 {
            self.attack.rows.sort_unstable();
            self.attack.rows.dedup_by(|later, earlier| earlier.absorb(*later));
        }
        meter.spend(6 + 8 * (self.attack.rows.len() + self.attack.protected.len()) as u64)
    }
}

impl Attack {
    /// Each range, with what it adds to a count.
    #[inline]
    fn weighted(&self, k: i128) -> impl Iterator<Item = (StridedRange, i128)> {
        let protected = self.protected.iter().map(move |&rows| (rows, k));
        self.rows.iter().map(|&rows| (rows, 1)).chain(protected)
    }
}
