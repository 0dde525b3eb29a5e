//! Crossing the gap between two beams, without reading it.
//!
//! Mostly one direction is solid all through a gap, and it remembers where the run ends. In some
//! games two directions share a gap, one closing the even rows and the other the odd, and neither
//! is solid. There each residue class of rows is climbed on its own.

use crate::engine::bits::teeth;
use crate::error::Result;
use crate::limits::Meter;

/// The marked lines of one direction, as one column sees them.
pub(super) trait Marks {
    /// The marks of rows `y..y + 64`.
    fn window(&self, y: u64) -> u64;

    /// One of the rows `y, y + MODULUS, …`, such that those before it are all marked.
    fn skip<const MODULUS: u64>(&mut self, y: u64) -> u64;
}

/// The lowest row from `y` on that no direction has marked.
#[inline(always)]
pub(super) fn lowest_free(directions: &mut [impl Marks], y: u64, meter: &mut Meter) -> Result<u64> {
    let closed = directions.iter().fold(0, |bits, direction| bits | direction.window(y));
    if closed == u64::MAX {
        return climb_by_turns(directions, y + 64, meter);
    }
    Ok(y + u64::from(closed.trailing_ones()))
}

/// A row below which all are marked, and whether it is known to be free.
type Reached = (u64, bool);

/// Tries all rows at once, then their classes modulo 2 and 6, with a few probes for each class.
#[inline(never)]
fn climb_by_turns(directions: &mut [impl Marks], y: u64, meter: &mut Meter) -> Result<u64> {
    let mut reached = (y, false);
    while !reached.1 {
        reached = turn::<1>(directions, reached, 2, meter)?;
        reached = turn::<2>(directions, reached, 16, meter)?;
        reached = turn::<6>(directions, reached, 4, meter)?;
    }
    Ok(reached.0)
}

#[inline(always)]
fn turn<const MODULUS: u64>(
    directions: &mut [impl Marks],
    start @ (y, is_free): Reached,
    patience: u64,
    meter: &mut Meter,
) -> Result<Reached> {
    if is_free {
        return Ok(start);
    }
    (y..y + MODULUS).try_fold((u64::MAX, false), |lowest, first| {
        Ok(lowest.min(climb::<MODULUS>(directions, first, lowest.0, patience, meter)?))
    })
}

/// Climbs the rows `y, y + MODULUS, …` until one is free, `end` is passed, or `patience` probes
/// have found no jump.
#[inline(always)]
fn climb<const MODULUS: u64>(
    directions: &mut [impl Marks],
    mut y: u64,
    end: u64,
    mut patience: u64,
    meter: &mut Meter,
) -> Result<Reached> {
    let others = !teeth(MODULUS);
    let stride = 64u64.next_multiple_of(MODULUS);
    while patience > 0 && y < end {
        meter.spend(3 * directions.len() as u64)?;
        let (mut closed, mut next) = (others, y + stride);
        for direction in &mut *directions {
            let window = direction.window(y) | others;
            closed |= window;
            if window == u64::MAX {
                next = direction.skip::<MODULUS>(next);
            }
        }
        if closed != u64::MAX {
            return Ok((y + u64::from(closed.trailing_ones()), true));
        }
        patience -= u64::from(next < y + 4 * stride);
        y = next;
    }
    Ok((y, false))
}
