//! What the Zeckendorf parts of a heap say about its play.

use super::position::FibonacciPosition;
use crate::arith::heap::{Heap, Sealed};
use crate::arith::{Int, Zeckendorf};
use crate::error::Result;
use crate::limits::{Lease, Limits};

/// The place of a part that is absent, and so counts as infinite.
const ABSENT: usize = usize::MAX;

/// The ends of a Zeckendorf word. Places 0, 1, 2, 3, … are worth 1, 2, 3, 5, ….
struct ZeckendorfEnds {
    /// The places of the three smallest parts.
    lowest: [usize; 3],
    /// The number is less than the worth of exactly the places from this one on.
    length: usize,
}

impl ZeckendorfEnds {
    fn of(number: Int, limits: &Limits) -> Result<Self> {
        if let Some(word) = number.to_u64() {
            return Ok(Self::of_word(word.into()));
        }
        let digits = digits(number, limits)?;
        let mut places = (0..digits.len()).filter(|&place| digits[place]);
        let lowest = [(); 3].map(|()| places.next().unwrap_or(ABSENT));
        Ok(Self { lowest, length: digits.len() })
    }

    /// The greedy method, without a list of digits.
    fn of_word(mut rest: u128) -> Self {
        let (mut length, mut below, mut worth) = (0, 1, 1);
        while worth <= rest {
            (length, below, worth) = (length + 1, worth, below + worth);
        }
        let mut lowest = [ABSENT; 3];
        for place in (0..length).rev() {
            (below, worth) = (worth - below, below);
            if worth <= rest {
                rest -= worth;
                lowest = [place, lowest[0], lowest[1]];
            }
        }
        Self { lowest, length }
    }
}

fn digits(number: Int, limits: &Limits) -> Result<Vec<bool>> {
    Zeckendorf::new().with_limits(limits.clone()).digits(num_bigint::BigUint::from_int(number)?)
}

/// The Grundy value, if it is at most 3.
pub(super) fn small_value<H: Heap>(
    position: &FibonacciPosition<H>,
    limits: &Limits,
) -> Result<Option<u64>> {
    let limit = position.limit.admitted()?;
    let [first, second, third] = ZeckendorfEnds::of(position.tokens.admitted()?, limits)?.lowest;
    let length = ZeckendorfEnds::of(limit.clone(), limits)?.length;
    Ok(match (first, second) {
        _ if length <= first => Some(0),
        (0, _) if length <= second => Some(1),
        (1, _) if length <= second => Some(2),
        (0, 2) if length <= third => Some(3),
        (2, _) if ZeckendorfEnds::of(limit + 1, limits)?.length <= second => Some(3),
        _ => None,
    })
}

/// The least `most` winning takes, where `most ≥ 1`.
///
/// A take wins when the smallest part of what it leaves is more than twice as large. The two
/// Zeckendorf words then join without a carry, so the take is a sum of the heap's smallest parts.
pub(super) fn winning_takes<H: Heap>(
    from: &FibonacciPosition<H>,
    most: usize,
    limits: &Limits,
) -> Result<Vec<H>> {
    let (meter, limit) = (&mut limits.meter(), from.limit.admitted()?);
    let (mut takes, mut held) = (Vec::new(), Lease::default());
    // `sum` adds up the parts below the place that is `worth` so much.
    let (mut sum, mut worth, mut next) = (Int::ZERO, Int::from(1), Int::from(2));
    for digit in digits(from.tokens.admitted()?, limits)? {
        meter.spend(50 + worth.bits() / 32)?;
        let wins = sum != Int::ZERO && &sum * 2 < worth;
        if takes.len() + usize::from(wins) == most || sum > limit || worth > &limit * 2 {
            break;
        }
        if digit {
            held.grow(size_of::<H>() as u128 + u128::from(sum.bits() / 8), meter)?;
            takes.extend(wins.then(|| sum.clone()));
            sum = sum + &worth;
        }
        (next, worth) = (worth + &next, next);
    }
    takes.extend((sum != Int::ZERO && sum <= limit).then_some(sum));
    takes.into_iter().map(H::from_int).collect()
}
