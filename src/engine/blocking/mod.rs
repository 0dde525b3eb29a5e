//! The sieve for blocking play, where a position is P when fewer than `k` of its options are P.
//!
//! A P-option *weighs* 1 if its move may be forbidden and `k` if it is protected, so a cell is P
//! when its P-options weigh less than `k`. The [`plan`] gives each move to one kind of account:
//! [`lines`], [`vertical`], [`band`], [`listed`], or a leap into the [`history`]. The [`sieve`]
//! adds them up column by column, and jumps the [`gaps`] that the lines alone prove to be N.

mod band;
mod count;
mod gaps;
mod history;
mod lines;
mod listed;
mod meet;
mod plan;
mod rules;
mod sieve;
#[cfg(test)]
mod tests;
mod vertical;

use self::rules::Rules;
use self::sieve::Sieve;
use super::source::{ByColumn, Extent, Source};
use crate::convention::Convention;
use crate::error::Result;
use crate::limits::Meter;
use crate::moves::MoveSet;
use crate::region::Region;

/// The P-positions of `moves` on `region`, under a `convention` that has blocking.
pub(crate) fn source(
    moves: &MoveSet,
    region: &Region,
    convention: &Convention,
    extent: Extent,
    meter: &mut Meter,
) -> Result<Box<dyn Source>> {
    let rules = Rules::new(moves, region, convention, extent);
    // A column is held twice: for the reader, and in the history.
    meter
        .afford_memory(u128::from(rules.least_in_first_column()) * 2 * size_of::<u64>() as u128)?;
    Ok(match rules.k {
        0..=0xFF => ByColumn::boxed(Sieve::<u8>::new(rules, meter)?, extent),
        0x100..=0xFFFF => ByColumn::boxed(Sieve::<u16>::new(rules, meter)?, extent),
        _ => ByColumn::boxed(Sieve::<u64>::new(rules, meter)?, extent),
    })
}
