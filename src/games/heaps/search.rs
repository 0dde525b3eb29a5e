//! Search, for Grundy values and for positions from which play reaches few others.

use super::boxes::{owned_bytes, repeats, volume};
use crate::error::Result;
use crate::game::Game;
use crate::limits::Limits;
use crate::search::Search;

/// About what a search spends on one option, in steps.
pub(super) const SEARCH_STEPS: u128 = 50;

/// A search of `game`, unless play from `from` is sure to reach too many positions. Each of `takes`
/// is what some move takes from each heap, and that move may be repeated.
pub(super) fn search<G: Game>(
    game: G,
    takes: Vec<Vec<u64>>,
    from: &[u64],
    limits: &Limits,
) -> Result<Search<G>> {
    let each = owned_bytes(from.len()) + size_of::<Vec<u64>>() as u128;
    limits.meter().afford_memory(least_reached(takes, from).saturating_mul(each))?;
    Ok(Search::new(game).with_limits(limits.clone()))
}

fn least_reached(mut takes: Vec<Vec<u64>>, from: &[u64]) -> u128 {
    // Moves that lower no heap in common can be repeated freely, with a new position every time.
    takes.sort_unstable_by_key(|taken| taken.iter().filter(|&&tokens| tokens > 0).count());
    let (mut unused, mut most_repeats) = (from.to_vec(), Vec::new());
    for taken in &takes {
        most_repeats.push(repeats(taken, &unused));
        (0..from.len()).filter(|&heap| taken[heap] > 0).for_each(|heap| unused[heap] = 0);
    }
    // So can any two that are not parallel, each on half of the tokens.
    let halves = takes.iter().max_by_key(|taken| repeats(taken, from)).map_or(0, |first| {
        let others = takes.iter().filter(|other| !are_parallel(first, other));
        let second = others.map(|other| repeats(other, from)).max().unwrap_or(0);
        volume(&[repeats(first, from) / 2, second / 2])
    });
    volume(&most_repeats).max(halves)
}

fn are_parallel(one: &[u64], other: &[u64]) -> bool {
    let pivot = one.iter().position(|&tokens| tokens > 0).unwrap_or(0);
    let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
    one.iter().zip(other).all(|(&a, &b)| product(a, other[pivot]) == product(b, one[pivot]))
}
