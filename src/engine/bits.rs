//! A word as a set of places.

/// The bits `0, step, 2·step, …`.
#[inline]
pub(crate) fn teeth(mut step: u64) -> u64 {
    let mut bits = 1;
    while step < 64 {
        bits |= bits << step;
        step *= 2;
    }
    bits
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u64> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros().into());
        bits &= bits.wrapping_sub(1);
        place
    })
}
