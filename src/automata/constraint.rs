//! Linear conditions on the tracks, decided digit by digit.
//!
//! A sum such as `x + y − u` is read as one word, whose digits are the same sum of the tracks' digits.
//! The state is that word's [`Carry`], so the sum is known exactly when the word ends.
//!
//! # Why the automaton is right
//! For a congruence the carry is kept modulo the modulus, which loses nothing. Otherwise a carry is
//! kept whole, or is dropped once the sum's sign is certain. Only that last step needs an argument.
//!
//! In a valid word the last `n` digits are worth from 0 to `U(n) − 1`. Let the negative coefficients
//! add up to `−N`, and let the constant be `k`. With `n` digits to come, a sum with the carry
//! `[p, q, r]` therefore ends at `f(n) + N + k` or more, where `f(n) = (p − N)·U(n) + q·V(n) + r·W(n)`.
//! This `f` follows the numeration's recurrence. Suppose that `0 ≤ f(0)`, and that `f(1)` and `f(2)` are
//! at least `f(0)`. Then so is every `f(n)`, by induction:
//!
//! - If no coefficient of the recurrence is negative, each value is at least one of the last three.
//! - In the recurrence (a, −1), `f(n + 2) − f(n + 1) ≥ f(n + 1) − f(n)` while `f(n + 1) ≥ 0`, as `a ≥ 2`.
//!
//! So if also `f(0) + N + k > 0`, the sum ends above zero. The same test on the negated sum shows
//! that it ends below zero. No root and no rounding comes into this.
//!
//! # Why it is finite
//! Give a carry a value at each root z of the recurrence, as if `U(n)` were zⁿ. A digit multiplies that
//! value by z and adds a bounded amount. So at the roots below 1 in size it stays bounded. Then `f(n)`
//! is a bounded distance from a fixed positive multiple of the value at the large root times that
//! root's nth power, and if that value is large, of either sign, one of the two tests passes. The
//! values at the roots fix the carry, whose parts are whole, so only finitely many carries are kept.

use num_integer::Integer;

use super::automaton::Automaton;
use super::letter::{Letter, Track, Tracks};
use super::numeration::{Carry, Numeration};
use crate::arith::Relation;
use crate::error::{Error, Result};
use crate::limits::Meter;

/// A whole multiple of each track in the order of [`Track::ALL`], and then a constant.
pub(crate) type TrackTerms = [i64; 6];

/// A [`Relation`] that the sum of some [`TrackTerms`] is to meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    terms: TrackTerms,
    relation: Relation,
}

/// A [`Carry`] as part of a state.
pub(super) type Packed = [u32; 3];

/// The carry of a constraint that holds whatever digits follow.
const CERTAIN: Packed = [i32::MIN as u32; 3];

impl Constraint {
    /// The largest coefficient, constant or modulus. An automaton needs about that many states, and
    /// a carry stays within 32 bits.
    pub(crate) const LARGEST: i64 = 1 << 16;

    const TOO_LARGE: Error =
        Error::TooLarge { what: "a number in the rules of a proof", limit: Self::LARGEST as u64 };

    /// `number`, if it may be a term.
    pub(crate) fn admit(number: u64) -> Result<i64> {
        i64::try_from(number).ok().filter(|&number| number <= Self::LARGEST).ok_or(Self::TOO_LARGE)
    }

    /// The condition, in lowest terms.
    pub(crate) fn new(mut terms: TrackTerms, relation: Relation) -> Result<Self> {
        let [coefficients @ .., constant] = &mut terms;
        let common = coefficients.iter().fold(0, |common: i64, next| common.gcd(next));
        let (divisor, modulus) = match relation {
            Relation::NotNegative => (common.max(1), 1),
            Relation::Zero | Relation::NotZero => (common.gcd(constant).max(1), 1),
            Relation::Multiple(modulus) | Relation::NotMultiple(modulus) => (1, modulus),
        };
        terms = terms.map(|term| term.div_euclid(divisor));
        if terms.iter().any(|term| term.abs() > Self::LARGEST) || modulus > Self::LARGEST {
            return Err(Self::TOO_LARGE);
        }
        Ok(Self { terms, relation })
    }

    pub(crate) fn terms(&self) -> TrackTerms {
        self.terms
    }

    pub(crate) fn relation(&self) -> Relation {
        self.relation
    }

    /// The tracks that it depends on.
    pub(crate) fn tracks(&self) -> Tracks {
        Track::ALL.into_iter().filter(|&track| self.terms[track as usize] != 0).collect()
    }

    /// A constraint without `track` that says the same wherever `equation` holds.
    pub(crate) fn without(&self, track: Track, equation: &Self) -> Result<Self> {
        let (own, pivot) = (self.terms[track as usize], equation.terms[track as usize]);
        assert!(equation.relation == Relation::Zero && pivot != 0);
        let common = own.gcd(&pivot);
        let (scale, taken) = (pivot.abs() / common, pivot.signum() * own / common);
        let relation = match self.relation {
            Relation::Multiple(modulus) => Relation::Multiple(modulus * scale),
            Relation::NotMultiple(modulus) => Relation::NotMultiple(modulus * scale),
            other => other,
        };
        Self::new(
            std::array::from_fn(|k| scale * self.terms[k] - taken * equation.terms[k]),
            relation,
        )
    }

    /// The set of numbers that meet it.
    pub(crate) fn automaton(&self, numeration: Numeration, meter: &mut Meter) -> Result<Automaton> {
        let letters = self.tracks().letters(numeration.radix());
        let words = numeration.explore(self.tracks(), &[0; 3], meter, &mut |state, next| {
            let carry = [state[0], state[1], state[2]];
            next.meter.spend(12 * letters.len() as u64)?;
            for &letter in &letters {
                if let Some(after) = self.step(numeration, carry, letter) {
                    next.lead(letter, &after)?;
                }
            }
            Ok(self.holds_at_end(numeration, carry).into())
        })?;
        words.valid(meter)
    }

    /// The carry after `letter`, unless it fails whatever valid digits follow. The first is zero.
    #[inline]
    pub(super) fn step(
        &self,
        numeration: Numeration,
        carry: Packed,
        letter: Letter,
    ) -> Option<Packed> {
        if carry == CERTAIN {
            return Some(CERTAIN);
        }
        let [coefficients @ .., constant] = self.terms;
        let (mut digit, mut positive, mut negative) = (0, 0, 0);
        for (track, coefficient) in Track::ALL.into_iter().zip(coefficients) {
            digit += coefficient * i64::from(letter.digit(track));
            positive += coefficient.max(0);
            negative -= coefficient.min(0);
        }
        let carry = numeration.carried(unpacked(carry), digit);
        let above = || must_exceed(numeration, carry, negative, constant);
        let below = || must_exceed(numeration, carry.map(|part| -part), positive, -constant);
        let carry = match self.relation {
            Relation::Multiple(m) | Relation::NotMultiple(m) => {
                carry.map(|part| part.rem_euclid(m))
            }
            Relation::Zero if above() || below() => return None,
            Relation::NotNegative if below() => return None,
            Relation::NotNegative if above() => return Some(CERTAIN),
            Relation::NotZero if above() || below() => return Some(CERTAIN),
            Relation::Zero | Relation::NotNegative | Relation::NotZero => carry,
        };
        Some(carry.map(|part| i32::try_from(part).expect("the terms are bounded") as u32))
    }

    /// Whether it holds if the numbers end with this carry.
    pub(super) fn holds_at_end(&self, numeration: Numeration, carry: Packed) -> bool {
        let sum = numeration.total(unpacked(carry)) + self.terms[5];
        carry == CERTAIN
            || match self.relation {
                Relation::Zero => sum == 0,
                Relation::NotNegative => sum >= 0,
                Relation::NotZero => sum != 0,
                Relation::Multiple(modulus) => sum % modulus == 0,
                Relation::NotMultiple(modulus) => sum % modulus != 0,
            }
    }
}

impl Automaton {
    /// The part of a set that meets a constraint, on the tracks of both.
    pub(crate) fn meeting(
        &self,
        terms: TrackTerms,
        relation: Relation,
        meter: &mut Meter,
    ) -> Result<Self> {
        self.times(&Constraint::new(terms, relation)?.automaton(self.numeration, meter)?, 1, meter)
    }
}

fn unpacked(carry: Packed) -> Carry {
    carry.map(|part| (part as i32).into())
}

/// Whether a sum with this carry and `constant` is sure to end above zero. Its negative
/// coefficients add up to `−negative`. The module's header has the argument.
#[inline]
fn must_exceed(numeration: Numeration, [p, q, r]: Carry, negative: i64, constant: i64) -> bool {
    let least = [p - negative, q, r];
    let once = numeration.carried(least, 0);
    let [first, second, third] =
        [least, once, numeration.carried(once, 0)].map(|carry| numeration.total(carry));
    first >= 0 && second >= first && third >= first && first + negative + constant > 0
}
