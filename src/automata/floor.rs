//! The relation z = ⌊λm⌋, where λ is the large root of a numeration's recurrence.
//!
//! Let the recurrence be U(i + 2) = a·U(i + 1) ± U(i), with the small root μ = ∓1/λ. Then
//! U(i + 1) − λ·U(i) = c·μⁱ, where c = U(1) − λ. So if `m` has the digits d(i), and `s` has them
//! moved up one place, then
//!
//! > s − λm = c · Σ d(i)·μⁱ.
//!
//! - With a plus, μ < 0 and a·(|μ| + |μ|³ + …) = 1. No digit is above `a`, so the lowest term that is
//!   not zero outweighs all of the other sign, and the terms of one sign add up to less than 1.
//!   Here c is μ, but in Fibonacci numeration it is μ².
//! - With a minus, c = μ > 0. Greedy digits, read from either end, are those of a number below 1 in
//!   base λ. So the sum lies between 0 and 1.
//!
//! Hence ⌊λm⌋ is s − 1 where the lowest term is positive, and otherwise s. In Fibonacci numeration
//! 4 is 101, so s is 1010, which is 7. The lowest term is at place 0, and ⌊4φ⌋ = 6.

use super::{Automaton, Letter, Numeration, Track, Tracks};
use crate::arith::{Quadratic, Relation};
use crate::error::Result;
use crate::limits::Meter;

impl Numeration {
    /// λ, if an automaton can multiply by it and round down: the recurrence is (a, 1) or (a, −1).
    pub(crate) fn multiplier(self) -> Option<Quadratic> {
        let [a, b @ (1 | -1), 0] = self.coefficients() else { return None };
        Quadratic::new(a, 1, a * a + 4 * b, 2).ok()
    }

    /// The pairs (m, ⌊λm⌋), in a numeration that has a [multiplier](Self::multiplier).
    pub(crate) fn floors(self, meter: &mut Meter) -> Result<Automaton> {
        let mut floors = |excess: i64| {
            let moved = self.moved_up(excess == 1, meter)?;
            moved.meeting([0, 1, -1, 0, 0, excess], Relation::Zero, meter)?.summed(
                Track::U,
                1,
                meter,
            )
        };
        floors(0)?.union(&floors(1)?, meter)
    }

    /// `m` on the track `X` and its `s` on the track `U`, for those `m` whose `s` is above λm, or
    /// for the others.
    fn moved_up(self, is_above: bool, meter: &mut Meter) -> Result<Automaton> {
        /// Stands for the parity of the lowest digit's place, while all digits are zero.
        const NO_DIGIT: u32 = 2;
        // Whether s − λm is positive, for each such parity.
        let [a, b, _] = self.coefficients();
        let ends_above = [b < 0 || a == 1, b < 0 || a > 1, false];
        let tracks = Tracks::from_iter([Track::X, Track::U]);
        // A state is the last digit of `s`, which is the next of `m`, and that parity.
        let words = self.explore(tracks, &[0, NO_DIGIT], meter, &mut |state, next| {
            let (due, parity) = (state[0], state[1]);
            let after = match (due, parity) {
                (1.., _) => 0,
                (0, NO_DIGIT) => NO_DIGIT,
                (0, _) => 1 - parity,
            };
            for digit in 0..self.radix() {
                let letter = Letter::of(Track::X, due as u8) | Letter::of(Track::U, digit);
                next.lead(letter, &[digit.into(), after])?;
            }
            Ok((due == 0 && ends_above[parity as usize] == is_above).into())
        })?;
        words.valid(meter)
    }
}
