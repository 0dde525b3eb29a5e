//! The pairs of a symmetric game, read off its automaton.

use crate::arith::{Int, Relation};
use crate::automata::{Automaton, Ranking, Selection, Track};
use crate::engine::source::Source;
use crate::error::Result;
use crate::formula::pairs::no_further_pair;
use crate::limits::Meter;
use crate::position::{Point, Position};

/// A stream widens its window of columns until it holds about this many pairs.
const WINDOW_PAIRS: u64 = 1 << 15;

impl Ranking {
    /// The cells of `set` with `x ≤ y`. `None` if it is not symmetric, or has a column without end.
    pub(super) fn of_pairs(set: &Automaton, meter: &mut Meter) -> Result<Option<Self>> {
        if set.renamed(&[Track::Y, Track::X], meter)? != *set {
            return Ok(None);
        }
        Self::new(set.meeting([-1, 1, 0, 0, 0, 0], Relation::NotNegative, meter)?, meter)
    }

    /// The pairs whose smaller heap is from `first` to `last`.
    fn columns(&self, first: &Int, last: &Int, meter: &mut Meter) -> Result<Selection> {
        self.set.between([1, 0], [first, last], self.overhang, meter)
    }

    /// Every `y` for which `(heap, y)` is in the whole set, in order.
    pub(crate) fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        let mut smaller = self.set.between([0, 1], [heap, heap], 0, meter)?.sorted(meter)?;
        let mut larger = self.columns(heap, heap, meter)?.sorted(meter)?;
        let smaller = smaller.drain(..).map(|pair| pair.x).filter(|x| x < heap);
        Ok(smaller.chain(larger.drain(..).map(|pair| pair.y)).collect())
    }

    pub(crate) fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        let count = self.end.as_ref().map(|end| self.count_below(end, meter)).transpose()?;
        if let Some(count) = count.filter(|count| count <= n) {
            return Err(no_further_pair(count));
        }
        let (x, index) = self.locate(n, meter)?;
        let column = self.columns(&x, &x, meter)?.sorted(meter)?;
        Ok(column[index.to_u64().expect("the column is listed") as usize].clone())
    }

    /// The pairs from column `from` on.
    pub(crate) fn windows(&self, from: Int) -> PairWindows {
        PairWindows { pairs: self.clone(), next: from, width: 16.into(), ready: Vec::new() }
    }
}

/// A stream of pairs, selected a window of columns at a time.
pub(crate) struct PairWindows {
    pairs: Ranking,
    /// The first column of the next window, and its width.
    next: Int,
    width: Int,
    /// The rest of this window, last first.
    ready: Vec<Point>,
}

impl PairWindows {
    pub(crate) fn next(&mut self, meter: &mut Meter) -> Result<Option<Point>> {
        while self.ready.is_empty() && self.pairs.end.as_ref().is_none_or(|end| self.next < *end) {
            self.read_window(meter)?;
        }
        Ok(self.ready.pop())
    }

    fn read_window(&mut self, meter: &mut Meter) -> Result<()> {
        let after = &self.next + &self.width;
        let selection = self.pairs.columns(&self.next, &(&after - 1), meter)?;
        let (count, wanted) = (selection.count(), WINDOW_PAIRS / (1 + after.bits() / 256));
        if count > 4 * wanted && self.width > Int::from(1u64) {
            self.width = self.width.div_floor(&Int::from(4u64));
            return Ok(());
        }
        if 4 * count <= wanted {
            self.width = &self.width * 4;
        }
        self.ready = selection.sorted(meter)?.into_vec();
        self.ready.reverse();
        self.next = after;
        Ok(())
    }
}

impl Source for PairWindows {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        for slot in out {
            let Some(pair) = self.next(meter)? else { break };
            *slot = pair.into_position()?;
            *filled += 1;
            if self.ready.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
