//! Search, for Grundy values and for positions from which play reaches few others.

use super::boxes::{owned_bytes, repeats, volume};
use crate::error::Result;
use crate::game::Game;
use crate::limits::Limits;
use crate::search::Search;

/// About what a search spends on one option, in steps.
pub(super) const SEARCH_STEPS: u128 = 50;

/// A search of `game`, unless play from `from` is sure to reach too many positions. Each of `moves`
/// is what some move adds to each heap, and that move may be repeated.
pub(super) fn search<G: Game>(
    game: G,
    moves: Vec<Vec<i128>>,
    from: &[u64],
    limits: &Limits,
) -> Result<Search<G>> {
    let each = owned_bytes(from.len()) + size_of::<Vec<u64>>() as u128;
    limits.meter().afford_memory(least_reached(moves, from).saturating_mul(each))?;
    Ok(Search::new(game).with_limits(limits.clone()))
}

fn least_reached(mut moves: Vec<Vec<i128>>, from: &[u64]) -> u128 {
    let times = |added: &[i128], from: &[u64]| {
        repeats(&Vec::from_iter(added.iter().map(|&by| by.min(0).unsigned_abs() as u64)), from)
    };
    // Moves that lower no heap in common can be repeated freely, with a new position every time.
    moves.sort_unstable_by_key(|added| added.iter().filter(|&&by| by < 0).count());
    let (mut unused, mut most_repeats) = (from.to_vec(), Vec::new());
    for added in &moves {
        most_repeats.push(times(added, &unused));
        (0..from.len()).filter(|&heap| added[heap] < 0).for_each(|heap| unused[heap] = 0);
    }
    // So can any two that are not parallel, each on half of the tokens.
    let halves = moves.iter().max_by_key(|added| times(added, from)).map_or(0, |first| {
        let others = moves.iter().filter(|other| !may_be_parallel(first, other));
        let second = others.map(|other| times(other, from)).max().unwrap_or(0);
        volume(&[times(first, from) / 2, second / 2])
    });
    volume(&most_repeats).max(halves)
}

fn may_be_parallel(one: &[i128], other: &[i128]) -> bool {
    let pivot = one.iter().position(|&by| by < 0).unwrap_or(0);
    one.iter().zip(other).all(|(a, b)| a.checked_mul(other[pivot]) == b.checked_mul(one[pivot]))
}
