//! Positions and boxes: their sizes, and the way through them.

use crate::error::{Error, Result};
use crate::limits::{Buffer, Lease, Meter};

/// What allocating and freeing one position costs, in steps.
pub(super) const ALLOCATION_STEPS: u64 = 30;
/// What sorting costs for each position.
const SORT_STEPS: u64 = 150;

/// The bytes that a position of `heaps` heaps owns, the allocator's share included.
pub(super) fn owned_bytes(heaps: usize) -> u128 {
    8 * heaps as u128 + 16
}

/// Refuses a position, move or game with `found` heaps where the game has `expected`.
pub(super) fn same_dimension(expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::MixedDimensions { expected, found }) }
}

/// The moves in order and each once. There must be at least one, and all of one length.
pub(super) fn move_list<T: Clone + Ord>(
    moves: impl IntoIterator<Item = impl AsRef<[T]>>,
) -> Result<Vec<Vec<T>>> {
    let mut moves: Vec<Vec<T>> = moves.into_iter().map(|entry| entry.as_ref().to_vec()).collect();
    let Some(first) = moves.first() else {
        let requirement = "a move must give the number of heaps";
        return Err(Error::invalid_parameter("the list of moves", "empty", requirement));
    };
    moves.iter().try_for_each(|entry| same_dimension(first.len(), entry.len()))?;
    moves.sort_unstable();
    moves.dedup();
    Ok(moves)
}

/// Positions, which count against the memory limit with what they own.
#[derive(Default)]
pub(super) struct PositionList {
    positions: Buffer<Vec<u64>>,
    owned: Lease,
}

impl PositionList {
    pub(super) fn push(&mut self, position: &[u64], meter: &mut Meter) -> Result<()> {
        meter.spend(ALLOCATION_STEPS + position.len() as u64)?;
        self.owned.grow(owned_bytes(position.len()), meter)?;
        self.positions.push(position.to_vec(), meter)
    }

    /// The positions in lexicographic order.
    pub(super) fn into_sorted(mut self, meter: &mut Meter) -> Result<Vec<Vec<u64>>> {
        if !self.positions.is_sorted() {
            meter.spend(SORT_STEPS * self.positions.len() as u64)?;
            self.positions.sort_unstable();
        }
        Ok(self.positions.into_vec())
    }
}

/// The largest position whose heaps are below `sides`, unless a side is zero.
pub(super) fn corner_of(sides: &[u64]) -> Option<Vec<u64>> {
    sides.iter().map(|side| side.checked_sub(1)).collect()
}

/// What is left when `taken` is taken from `position`, if the heaps are large enough.
pub(super) fn minus(position: &[u64], taken: &[u64]) -> Option<Vec<u64>> {
    position.iter().zip(taken).map(|(size, &taken)| size.checked_sub(taken)).collect()
}

/// How often in a row `taken` can be taken from `position`.
pub(super) fn repeats(taken: &[u64], position: &[u64]) -> u64 {
    let heaps = position.iter().zip(taken);
    heaps.filter_map(|(size, &taken)| size.checked_div(taken)).min().unwrap_or(0)
}

/// Steps `position` to the next one in the box, in lexicographic order. Gives the heap that rose,
/// or `None` after the corner. Later heaps return to zero.
#[inline]
pub(super) fn advance(position: &mut [u64], corner: &[u64]) -> Option<usize> {
    let heap = (0..position.len()).rfind(|&heap| position[heap] < corner[heap])?;
    position[heap] += 1;
    position[heap + 1..].iter_mut().for_each(|later| *later = 0);
    Some(heap)
}

/// The number of positions in the box, saturated.
pub(super) fn volume(corner: &[u64]) -> u128 {
    corner.iter().fold(1, |volume, &top| volume.saturating_mul(u128::from(top) + 1))
}

/// The number of positions of `heaps` heaps that hold at most `total` tokens, saturated.
pub(super) fn simplex_volume(heaps: usize, total: u64) -> u128 {
    (1..=heaps as u128)
        .try_fold(1u128, |volume, heap| Some(volume.checked_mul(u128::from(total) + heap)? / heap))
        .unwrap_or(u128::MAX)
}

/// The number of tokens in `position`, saturated.
pub(super) fn total(position: &[u64]) -> u64 {
    position.iter().fold(0, |total, &heap| total.saturating_add(heap))
}
