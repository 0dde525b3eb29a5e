//! Weights packed side by side in one integer, so that one addition or comparison serves them all.
//!
//! A weight takes `B` bytes, of which the top bit stays clear. So no sum carries into the next
//! lane, and a subtraction from lanes with that bit set borrows it just where a lane is less.

use std::ops::Add;

/// A little-endian weight of `B` bytes.
pub(super) type Weight<const B: usize> = [u8; B];

#[inline]
pub(super) fn pack<const B: usize>(weight: u64) -> Weight<B> {
    let mut bytes = [0; B];
    bytes.copy_from_slice(&weight.to_le_bytes()[..B]);
    bytes
}

#[inline]
pub(super) fn unpack<const B: usize>(weight: Weight<B>) -> u64 {
    let mut bytes = [0; 8];
    bytes[..B].copy_from_slice(&weight);
    u64::from_le_bytes(bytes)
}

/// The weights of [`LANES`](Self::LANES) consecutive lines.
#[derive(Clone, Copy, Default)]
pub(super) struct WeightWindow<const B: usize>(u128);

impl<const B: usize> WeightWindow<B> {
    pub(super) const LANES: usize = 16 / B;
    /// The most that a lane can hold.
    pub(super) const CAPACITY: u128 = u128::MAX >> (129 - 8 * B);
    const ONES: u128 = u128::MAX / (2 * Self::CAPACITY + 1);
    const TOPS: u128 = Self::ONES << (8 * B - 1);

    /// The window at `start`, if `weights` reach to its end.
    #[inline]
    pub(super) fn read(weights: &[Weight<B>], start: usize) -> Option<Self> {
        let bytes = weights.get(start..)?.as_flattened().first_chunk()?;
        Some(Self(u128::from_le_bytes(*bytes)))
    }

    #[inline]
    pub(super) fn filled(weight: u64) -> Self {
        let half = u128::from(Self::ONES as u64 * weight);
        Self(half << 64 | half)
    }

    /// The weight in `lane`.
    #[inline]
    pub(super) fn weight(self, lane: usize) -> u64 {
        ((self.0 >> (8 * B * lane)) & Self::CAPACITY) as u64
    }

    /// The lanes that hold less than those of `bounds`.
    #[inline]
    pub(super) fn below(self, bounds: Self) -> Lanes<B> {
        Lanes(!((self.0 | Self::TOPS) - bounds.0) & Self::TOPS)
    }
}

impl<const B: usize> Add for WeightWindow<B> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        debug_assert_eq!((self.0 + other.0) & Self::TOPS, 0);
        Self(self.0 + other.0)
    }
}

/// A set of a window's lanes, as their top bits.
#[derive(Clone, Copy)]
pub(super) struct Lanes<const B: usize>(u128);

impl<const B: usize> Lanes<B> {
    #[inline]
    pub(super) fn lowest(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize / (8 * B))
    }

    #[inline]
    pub(super) fn highest(self) -> Option<usize> {
        self.0.checked_ilog2().map(|bit| bit as usize / (8 * B))
    }

    /// All but the lowest, and only those that are in `other` too.
    #[inline]
    pub(super) fn rest_within(self, other: Self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1) & other.0)
    }
}
