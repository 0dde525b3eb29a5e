//! The words in which lines are counted: the narrowest that holds `k`, so that vectors hold most.

/// A weight that sticks at its largest value, which is at least `k`.
pub(super) trait Count: Copy + Ord + Into<u64> + Send + Sync + 'static {
    const ZERO: Self;
    const MAX: Self;

    /// `weight` is at most `k`.
    fn of(weight: u64) -> Self;

    fn plus(self, other: Self) -> Self;
}

macro_rules! count {
    ($($word:ty),*) => {$(
        impl Count for $word {
            const ZERO: Self = 0;
            const MAX: Self = Self::MAX;

            #[inline]
            fn of(weight: u64) -> Self {
                debug_assert!(Self::try_from(weight).is_ok());
                weight as Self
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )*};
}

count!(u8, u16, u64);
