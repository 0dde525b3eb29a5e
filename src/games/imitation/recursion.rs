//! The pairs of Imitation Nim in order, straight from their recursion, at one bit a heap.

use super::Parameters;
use crate::engine::bits::Bits;
use crate::engine::source::{ByColumn, Columns, Extent, Goal, Source};
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::position::Board;

pub(super) fn source(parameters: Parameters, mut extent: Extent) -> Box<dyn Source> {
    if let Extent::Board(Board { width, height }) = &mut extent {
        // Every heap has one partner, and is less than (m + 2) times as large.
        *width = height.saturating_mul(parameters.m + 2).min(*width);
    }
    let (is_larger, first) = (Bits::default(), parameters.p);
    ByColumn::boxed(
        Recursion { parameters, extent, is_larger, waiting: first, closed: first },
        extent,
    )
}

struct Recursion {
    parameters: Parameters,
    extent: Extent,
    /// The earlier heaps that are larger than their partners.
    is_larger: Bits,
    /// No heap below this one still waits for its larger partner.
    waiting: u64,
    /// The number of pairs that have met their larger heap, with the first `p`, which have one heap.
    closed: u64,
}

impl Columns for Recursion {
    /// Pairs close in the order in which they opened.
    #[inline]
    fn column(&mut self, heap: u64, rows: &mut Buffer<u64>, meter: &mut Meter) -> Result<()> {
        self.is_larger.grow(u128::from(heap) + 1, meter)?;
        self.waiting = self.is_larger.next_clear(self.waiting);
        let Parameters { p, m } = self.parameters;
        let gap = |index: u64| u128::from(index / p) * u128::from(m);
        let mut partner = u128::from(self.waiting);
        if partner + gap(self.closed) == heap.into() {
            self.is_larger.set(heap);
            (self.waiting, self.closed) = (self.waiting + 1, self.closed + 1);
        } else {
            partner = u128::from(heap) + gap(heap - (self.closed - p));
        }
        if matches!(self.extent, Extent::Board(board) if partner >= board.height.into()) {
            return Ok(());
        }
        rows.push(partner.try_into().or(Err(Error::Overflow { what: "the next pair" }))?, meter)
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let (Goal::Columns(heaps) | Goal::Count(heaps)) = goal;
        let more = heaps.min(self.extent.board().width).saturating_sub(self.is_larger.room());
        meter.afford_memory((more / 8).into())
    }
}
