//! From a solution to its rules: invariant games, the star operator, and rules for Beatty pairs.

mod continued;
mod duality;
mod explicit;
mod heaps;
mod pair;
mod realise;
mod short_rules;
mod solution;
pub(crate) mod star;

pub use continued::ContinuedFractionGame;
pub use explicit::Invariant;
pub use heaps::MultiInvariant;
pub use pair::BeattyPair;
pub use realise::Realisation;
pub use short_rules::ShortRules;
pub use solution::BeattySolution;

use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

/// Collects `options`, of which there are at least `least`.
fn listed(
    least: u128,
    options: impl Iterator<Item = Position>,
    meter: &mut Meter,
) -> Result<Vec<Position>> {
    meter.afford_memory(least * size_of::<Position>() as u128)?;
    let mut listed = Vec::new();
    for option in options {
        meter.spend(20)?;
        meter.push(&mut listed, option)?;
    }
    Ok(listed)
}
