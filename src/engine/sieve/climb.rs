//! Crossing the gap between two beams, without reading it.
//!
//! Mostly one direction is solid all through a gap, and it remembers where the run ends. In some
//! games two directions share a gap, one closing the even rows and the other the odd, and neither
//! is solid. There each residue class of rows is climbed on its own.

use super::strip::teeth;
use crate::error::Result;
use crate::limits::Meter;

/// The marked lines of one direction, as one column sees them.
pub(super) trait Marks {
    /// The marks of rows `y..y + 64`.
    fn window(&self, y: u64) -> u64;

    /// One of the rows `y, y + modulus, …`, such that those before it are all marked.
    fn skip(&mut self, y: u64, modulus: u64) -> u64;
}

/// The probes that are spent on all rows at once, before their classes are tried.
const FIRST_PROBES: u64 = 8;

/// The moduli to try in turn, each with the probes that one of its classes may spend.
const TURNS: [(u64, u64); 3] = [(2, 32), (6, 8), (1, 6)];

/// The lowest row from `y` on that no direction has marked.
#[inline(always)]
pub(super) fn lowest_free(directions: &mut [impl Marks], y: u64, meter: &mut Meter) -> Result<u64> {
    let closed = directions.iter().fold(0, |bits, direction| bits | direction.window(y));
    if closed == u64::MAX {
        return climb_by_turns(directions, y, meter);
    }
    Ok(y + u64::from(closed.trailing_ones()))
}

#[inline(never)]
fn climb_by_turns(directions: &mut [impl Marks], mut y: u64, meter: &mut Meter) -> Result<u64> {
    match climb(directions, y, 1, u64::MAX, FIRST_PROBES, meter)? {
        (free, true) => return Ok(free),
        (reached, false) => y = reached,
    }
    for (modulus, probes) in TURNS.into_iter().cycle() {
        let (mut lowest, mut is_free) = (u64::MAX, false);
        for first in y..y + modulus {
            let reached = climb(directions, first, modulus, lowest, probes, meter)?;
            (lowest, is_free) = (lowest, is_free).min(reached);
        }
        y = lowest;
        if is_free {
            break;
        }
    }
    Ok(y)
}

/// Climbs the rows `y, y + modulus, …` until one is free, `end` is passed or the probes run out.
/// Gives the row reached, and whether it is known to be free.
#[inline(always)]
fn climb(
    directions: &mut [impl Marks],
    mut y: u64,
    modulus: u64,
    end: u64,
    probes: u64,
    meter: &mut Meter,
) -> Result<(u64, bool)> {
    let others = !teeth(modulus);
    let stride = 64u64.next_multiple_of(modulus);
    for _ in 0..probes {
        if y >= end {
            break;
        }
        meter.spend(3 * directions.len() as u64)?;
        let (mut closed, mut next) = (others, y + stride);
        for direction in &mut *directions {
            let window = direction.window(y) | others;
            closed |= window;
            if window == u64::MAX {
                next = direction.skip(next, modulus);
            }
        }
        if closed != u64::MAX {
            return Ok((y + u64::from(closed.trailing_ones()), true));
        }
        y = next;
    }
    Ok((y, false))
}
