//! The weight of the P-positions that are reached by strands with a vertical step.
//!
//! The vertical strands share one step, so from the start of a strand upwards a P-position weighs
//! on one residue class of rows.

use super::history::History;
use super::plan::Strand;
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

struct Reach {
    start: Position,
    weight: u64,
    /// How many P-positions of the column that it reaches have been counted.
    counted: usize,
}

pub(super) struct Vertical {
    strands: Vec<Reach>,
    /// The weight on each residue class.
    classes: Vec<u64>,
    /// The least of them, and how many classes have it.
    least: u64,
    ties: usize,
}

impl Vertical {
    pub(super) fn new(strands: &[Strand], meter: &mut Meter) -> Result<Self> {
        let vertical = || strands.iter().filter(|strand| strand.run.step.x == 0);
        let period = vertical().next().map_or(1, |strand| strand.run.step.y);
        let strands = vertical()
            .map(|&Strand { run, weight }| Reach { start: run.start, weight, counted: 0 })
            .collect();
        Ok(Self { strands, classes: meter.vec(0, period.into())?, least: 0, ties: 0 })
    }

    /// The weight of each lower P-position, if they all weigh the same on every higher row.
    pub(super) fn plain_weight(&self) -> Option<u64> {
        match (self.strands.as_slice(), self.classes.len()) {
            ([], _) => Some(0),
            ([Reach { start: Position { x: 0, y: 1 }, weight, .. }], 1) => Some(*weight),
            _ => None,
        }
    }

    /// The cost of [`rise_to`](Self::rise_to).
    pub(super) fn steps(&self) -> u64 {
        2 * self.strands.len() as u64
    }

    pub(super) fn start_column(&mut self, meter: &mut Meter) -> Result<()> {
        self.strands.iter_mut().for_each(|strand| strand.counted = 0);
        self.classes.fill(0);
        (self.least, self.ties) = (0, self.classes.len());
        meter.spend(self.ties as u64 / 4)
    }

    /// Counts the P-positions that weigh on row `y` or a lower one. The column's own are `rows`.
    pub(super) fn rise_to(&mut self, y: u64, rows: &[u64], history: &History) {
        let period = self.classes.len() as u64;
        for strand in &mut self.strands {
            let rows = if strand.start.x == 0 { rows } else { history.back(strand.start.x) };
            while let Some(&row) = rows.get(strand.counted)
                && y.checked_sub(row).is_some_and(|rise| rise >= strand.start.y)
            {
                strand.counted += 1;
                let class = &mut self.classes[((row + strand.start.y) % period) as usize];
                self.ties -= usize::from(*class == self.least && *class < u64::MAX);
                *class = class.saturating_add(strand.weight);
                if self.ties == 0 {
                    self.least = self.classes.iter().copied().fold(u64::MAX, u64::min);
                    self.ties = self.classes.iter().filter(|&&class| class == self.least).count();
                }
            }
        }
    }

    /// A lower bound on the weight of the row that was risen to, and of every higher one.
    pub(super) fn least(&self) -> u64 {
        self.least
    }

    /// The weight on the row `y` that was risen to.
    pub(super) fn weight(&self, y: u64) -> u64 {
        self.classes[(y % self.classes.len() as u64) as usize]
    }
}
