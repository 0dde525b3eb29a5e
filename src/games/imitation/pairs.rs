//! The pairs of Imitation Nim at any size.
//!
//! Each heap from p on is either a *smaller* heap a(n), or a *larger* heap b(k) = a(k) + m⌊k/p⌋. Let
//! K(n) be the index of the first larger heap above a(n), so that a(n) = n + K(n) − p. Below b(k)
//! lie K(k) + m⌊k/p⌋ smaller heaps. So for k ≥ p,
//!
//! > K(n) > k exactly when it is false that K(k) > n − m⌊k/p⌋.
//!
//! That is the same question about smaller numbers, and p ≤ K(n) ≤ max(n, p) ends it. A bisection
//! over such questions finds any pair. With p = 2 and m = 1, K(5) > 3 unless K(3) > 4, which is
//! false. K(5) > 4 unless K(4) > 3, which holds unless K(3) > 3. So K(5) = 4, and a(5) = 7.

use super::{Parameters, recursion};
use crate::arith::Int;
use crate::arith::gallop::first_from;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::pairs::{Diagonals, Narrowed, PairFormula, Pairs, PointStream};
use crate::limits::{Buffer, Lease, Meter};
use crate::position::Point;

/// A stream that starts below this heap walks there by the recursion, which is faster a pair.
const LONGEST_WALK: u64 = 1 << 20;

/// The most pairs that are listed by their difference. Longer lists are left to the sieve, which
/// stops at the heaps that were asked about.
const LONGEST_LIST: u64 = 1 << 16;

impl Parameters {
    /// `m⌊index/p⌋`.
    fn gap(self, index: &Int) -> Int {
        index.div_floor(&self.p.into()) * self.m
    }

    /// Whether `K(n) > k`.
    fn exceeds(self, mut n: Int, mut k: Int, meter: &mut Meter) -> Result<bool> {
        let (p, mut is_negated) = (Int::from(self.p), false);
        while p <= k && k < n {
            meter.spend(level_steps(&n))?;
            let next = n - self.gap(&k);
            (n, k, is_negated) = (k, next, !is_negated);
        }
        Ok((k < p) != is_negated)
    }

    /// `K(n)`, which is known to be `least` or more.
    fn next_larger(self, n: &Int, least: Int, meter: &mut Meter) -> Result<Int> {
        first_from(least, |k| Ok(!self.exceeds(n.clone(), k.clone(), meter)?))
    }

    /// Pair `n`, given `K(n)`.
    fn pair(self, n: &Int, next_larger: &Int) -> Point {
        let smaller = n + next_larger - self.p;
        Point { y: &smaller + self.gap(n), x: smaller }
    }

    /// Refuses at once a question about `size` that has too many levels for the step limit.
    fn afford(self, size: &Int, meter: &Meter) -> Result<()> {
        let Self { p, m } = self;
        // A level divides a heap by at most 1 + m/p, and each bisection gives one bit of it.
        let doublings = u128::from(size.bits().saturating_sub(u64::from(p.ilog2()) + 2));
        let last_levels = size.clamped().saturating_sub(p).min(p) / m / 2;
        let levels = match p / m {
            0 | 1 => doublings / u128::from((m / p + 2).ilog2() + 1),
            ratio => (doublings * u128::from(ratio) * 2 / 3).max(last_levels.into()),
        };
        let bisections = 2 + doublings / 8;
        meter.afford_steps(levels.saturating_mul(bisections * u128::from(level_steps(size))))
    }
}

fn level_steps(size: &Int) -> u64 {
    if size.bits() < 127 { 20 } else { 200 + size.bits() / 8 }
}

/// The pairs from one index on.
struct Walk {
    parameters: Parameters,
    /// The next index n, and then K(n), K(K(n)), … as far as they have been needed.
    chain: Buffer<Int>,
    digits: Lease,
}

impl Walk {
    fn new(parameters: Parameters, n: Int, meter: &mut Meter) -> Result<Self> {
        parameters.afford(&n, meter)?;
        let k = parameters.next_larger(&n, parameters.p.into(), meter)?;
        Ok(Self { parameters, chain: Buffer::collect([n, k], meter)?, digits: Lease::default() })
    }

    fn next_pair(&mut self, meter: &mut Meter) -> Result<Point> {
        let Self { parameters, chain, digits } = self;
        let pair = parameters.pair(&chain[0], &chain[1]);
        chain[0] = &chain[0] + 1;
        // The links up to `level` have risen, and each may make the one after it rise.
        let mut level = 0;
        loop {
            meter.spend(level_steps(&chain[level]))?;
            let bound = &chain[level] - parameters.gap(&chain[level + 1]);
            if chain.len() == level + 2 {
                digits.resize(chain.len() as u128 * u128::from(chain[0].bits() / 8), meter)?;
                let next = parameters.next_larger(&chain[level + 1], bound.clone(), meter)?;
                chain.push(next, meter)?;
            }
            if chain[level + 2] <= bound {
                chain[level + 1] = &chain[level + 1] + 1;
                // Where K(n) = n, the rest of the chain would rise without end.
                if chain[level + 1] < chain[level] { level += 1 } else { chain.truncate(level + 2) }
            } else if level > 0 {
                level -= 1;
            } else {
                return Ok(pair);
            }
        }
    }
}

impl PairFormula for Parameters {
    fn contains(&self, a: &Int, b: &Int, meter: &mut Meter) -> Result<bool> {
        Ok(self.partners(a, meter)?.contains(b))
    }

    fn on_diagonals(&self, wanted: &Diagonals, meter: &mut Meter) -> Result<Vec<Point>> {
        let (Self { p, m }, Diagonals { low, high, most, .. }) = (*self, wanted);
        let first = (low + (m - 1)).div_floor(&m.into()) * p;
        let end = (high + m).div_floor(&m.into()) * p;
        let count = (end - &first).clamped().min(*most);
        if count > LONGEST_LIST {
            return Err(Error::out_of_reach(format!(
                "each diagonal has {p} pairs, too many to list"
            )));
        }
        let bytes = size_of::<Point>() as u64 + first.bits() / 4;
        meter.afford_memory(u128::from(count) * u128::from(bytes))?;
        let mut walk = Walk::new(*self, first, meter)?;
        (0..count).map(|_| walk.next_pair(meter)).collect()
    }
}

impl Pairs for Parameters {
    fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        // The heap is a(n) or b(k).
        let n = self.count_below(heap, meter)?;
        let k = heap + self.p - &n;
        let is_larger = self.exceeds(n.clone(), k.clone(), meter)?;
        Ok(vec![if is_larger { heap - self.gap(&k) } else { heap + self.gap(&n) }])
    }

    fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        Ok(self.pair(n, &Walk::new(*self, n.clone(), meter)?.chain[1]))
    }

    fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        self.afford(bound, meter)?;
        first_from(Int::ZERO, |n| self.exceeds(n.clone(), bound + (self.p - 1) - n, meter))
    }

    fn source(&self, from: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        if from <= LONGEST_WALK {
            return Ok(recursion::source(*self, Extent::Pairs));
        }
        self.stream(&from.into(), meter).map(Narrowed::boxed)
    }

    fn stream(&self, from: &Int, meter: &mut Meter) -> Result<PointStream> {
        let mut walk = Walk::new(*self, self.count_below(from, meter)?, meter)?;
        Ok(Box::new(move |meter| walk.next_pair(meter)))
    }
}
