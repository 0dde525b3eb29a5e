//! The Grundy values of Fibonacci nim, one value at a time.
//!
//! G(n, r) never falls as r grows, so heap n has the value g on one run of limits. The run starts
//! where that of the smaller values ended, and ends at the least take k with G(n − k, 2k) = g. In
//! turn it *offers* g to the interval of larger heaps n + k for which 2k lies in the run. One pass
//! over the heaps thus settles a value: the least take leads to the largest heap whose offer is open.

use std::mem;
use std::ops::{ControlFlow, Range};

use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};

/// So many heaps leave room in 32 bits for the end of any offer.
pub(super) const MAX_HEAPS: u64 = 1 << 31;

/// The end of a heap's last run, and of a list of offers.
const NEVER: u32 = u32::MAX;

/// What one heap costs in one pass, in steps.
const HEAP_STEPS: u64 = 4;

/// `G(tokens, r) = value` exactly for `r` in `limits`.
pub(super) struct LimitRun {
    pub(super) tokens: u32,
    pub(super) value: u32,
    pub(super) limits: Range<u32>,
}

#[derive(Clone, Copy)]
struct HeapRow {
    /// The least limit that has no value yet.
    unsettled: u32,
    /// Ahead of the pass, the first heap whose offer opens here. Behind it, the next heap whose
    /// offer opens together with this one's.
    link: u32,
}

#[derive(Clone, Copy)]
struct Offer {
    heap: u32,
    /// The first heap to which it is no longer open.
    end: u32,
}

/// Refuses at once to find every value of the heaps below `bound`, with `bytes` more for each.
pub(super) fn afford(bound: u64, bytes: usize, meter: &Meter) -> Result<()> {
    meter.afford_memory(u128::from(bound) * (size_of::<HeapRow>() + bytes) as u128)?;
    if bound > MAX_HEAPS {
        return Err(Error::TooLarge { what: "the number of heaps", limit: MAX_HEAPS });
    }
    // There are at least log n values.
    meter.afford_steps((bound * HEAP_STEPS * u64::from(bound.max(1).ilog2())).into())
}

/// Visits the runs of the heaps below `bound`, by value and then by heap, until `visit` breaks.
/// The bound is at most [`MAX_HEAPS`].
pub(super) fn each_run(
    bound: u64,
    meter: &mut Meter,
    mut visit: impl FnMut(LimitRun) -> ControlFlow<()>,
) -> Result<()> {
    let rows = &mut Buffer::filled(HeapRow { unsettled: 0, link: NEVER }, bound.into(), meter)?[..];
    // The open offers that may yet be the best: heaps rise and ends fall towards the top.
    let open = &mut Buffer::<Offer>::new();
    // The heaps below `finished` have all their values.
    let (mut finished, mut value) = (0, 0);
    while finished < rows.len() {
        open.clear();
        // Every offer from below `index` is listed at the heap where it opens, or has opened.
        for index in finished..rows.len() {
            meter.spend(HEAP_STEPS)?;
            let tokens = index as u32;
            while open.last().is_some_and(|offer| offer.end <= tokens) {
                open.pop();
            }
            let mut heap = mem::replace(&mut rows[index].link, NEVER);
            while heap != NEVER {
                let row = &mut rows[heap as usize];
                admit(open, Offer { heap, end: heap + row.unsettled.div_ceil(2) }, meter)?;
                heap = mem::replace(&mut row.link, NEVER);
            }
            let least_take = open.last().map_or(NEVER, |offer| tokens - offer.heap);
            let limits = rows[index].unsettled..least_take;
            if limits.is_empty() {
                continue;
            }
            rows[index].unsettled = limits.end;
            let shortest = limits.start.div_ceil(2).max(1);
            if shortest < limits.end.div_ceil(2)
                && let Some(opening) = rows.get_mut(index + shortest as usize)
            {
                rows[index].link = mem::replace(&mut opening.link, tokens);
            }
            if visit(LimitRun { tokens, value, limits }).is_break() {
                return Ok(());
            }
        }
        value += 1;
        finished += rows[finished..].iter().take_while(|row| row.unsettled == NEVER).count();
        // The finished heaps grow about geometrically.
        let bits = |heaps: usize| u64::from(usize::BITS - heaps.leading_zeros());
        meter.report(bits(finished), bits(rows.len()));
    }
    Ok(())
}

/// Adds `offer` unless a larger heap's lasts as long, and drops the smaller heaps' that it outlasts.
#[inline]
fn admit(open: &mut Buffer<Offer>, offer: Offer, meter: &mut Meter) -> Result<()> {
    if open.last().is_none_or(|top| top.heap < offer.heap) {
        while open.last().is_some_and(|top| top.end <= offer.end) {
            open.pop();
        }
        return open.push(offer, meter);
    }
    let above = open.partition_point(|known| known.heap < offer.heap);
    if open[above].end < offer.end {
        let outlasted = open[..above].partition_point(|known| known.end > offer.end);
        meter.spend((open.len() - outlasted) as u64)?;
        open.push(offer, meter)?;
        open[above..].rotate_right(1);
        open.drain(outlasted..above);
    }
    Ok(())
}
