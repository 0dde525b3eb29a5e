//! One heap, and the proposals {d, 2d}.

use std::sync::Arc;

use super::{sieve, ternary};
use crate::arith::Int;
use crate::arith::heap::{Heap, IntoHeap, Sealed};
use crate::engine::bits::Bits;
use crate::error::{Error, Result};
use crate::games::{Aside, star};
use crate::limits::{Buffer, Limits, Meter};
use crate::position::Outcome;

/// The [comply game](crate::games::Comply) on one heap in which the mover proposes to take `d` or
/// `2d`, for a `d` of their choice from a set `D`, and the opponent picks which.
///
/// A proposal is written as the two heaps that it may leave, `[n − d, n − 2d]`. The P-positions
/// are the greedy set with no three terms in a progression whose difference lies in `D` (Larsson,
/// arXiv 1206.5359).
///
/// # Cost
/// The [progression-free](Self::progression_free) game answers from the ternary digits of a heap
/// of any size. Any other game sieves the heaps up to `n`: each P-position costs a step for every
/// 64 consecutive numbers below `n/2` that meet `D`.
///
/// # Errors
/// Any call can end at one of the [`Limits`], or with [`Error::OutOfReach`] for a heap past 64
/// bits that only the sieve could answer.
///
/// ```
/// use wythoff::games::OneHeapComply;
///
/// let game = OneHeapComply::progression_free();
/// assert_eq!(game.p_positions(14)?, [0, 1, 3, 4, 9, 10, 12, 13]);
/// assert_eq!(game.winning_proposals(8)?, [[4, 0]]);
/// assert_eq!(game.best_pick(&[3, 2])?, 2);
///
/// assert_eq!(OneHeapComply::new([1])?.p_positions(8)?, [0, 1, 3, 4, 6, 7]);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OneHeapComply {
    /// `D` before any star.
    differences: Differences,
    stars: u32,
    limits: Limits,
}

#[derive(Clone, Debug)]
enum Differences {
    All,
    /// Sorted.
    Listed(Arc<[u64]>),
    Tested(Aside<Arc<dyn Fn(u64) -> bool + Send + Sync>>),
}

impl OneHeapComply {
    /// The game in which `D` holds every positive number. Its P-positions are the numbers with no
    /// digit 2 in base 3 (OEIS A005836).
    #[must_use]
    pub fn progression_free() -> Self {
        Self::of(Differences::All)
    }

    /// The game with a finite `D`.
    ///
    /// # Errors
    /// A difference is zero.
    pub fn new(differences: impl IntoIterator<Item = u64>) -> Result<Self> {
        let mut differences = Vec::from_iter(differences);
        differences.sort_unstable();
        differences.dedup();
        if differences.first() == Some(&0) {
            return Err(Error::invalid_parameter("a difference d", 0, "it must be at least 1"));
        }
        Ok(Self::of(Differences::Listed(differences.into())))
    }

    /// The game in which `D` holds each `d ≥ 1` that passes `test`.
    pub fn from_fn(test: impl Fn(u64) -> bool + Send + Sync + 'static) -> Self {
        Self::of(Differences::Tested(Aside(Arc::new(test))))
    }

    fn of(differences: Differences) -> Self {
        Self { differences, stars: 0, limits: Limits::new() }
    }

    /// The game whose `D` is the non-zero P-positions of this one.
    ///
    /// A heap needs only the differences up to its half, so all the stars together cost
    /// about as much as the last. This is the crate's reading of the paper's star operator.
    ///
    /// # Errors
    /// More than 64 stars.
    pub fn star(&self) -> Result<Self> {
        Ok(Self { stars: star::one_more(self.stars)?, ..self.clone() })
    }

    /// The same game under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The number of [stars](Self::star) that have been taken.
    #[must_use]
    pub fn stars(&self) -> u32 {
        self.stars
    }

    /// The members of `D` below `bound`, in order.
    ///
    /// # Errors
    /// See [`OneHeapComply`].
    pub fn differences(&self, bound: u64) -> Result<Vec<u64>> {
        if let Some(stars) = self.stars.checked_sub(1) {
            let mut found = Self { stars, ..self.clone() }.p_positions(bound)?;
            found.retain(|&difference| difference > 0);
            return Ok(found);
        }
        if let Differences::Listed(list) = &self.differences {
            return Ok(list[..list.partition_point(|&difference| difference < bound)].to_vec());
        }
        let meter = &mut self.limits.meter();
        let all = self.differences.up_to(bound.saturating_sub(1), meter)?;
        Buffer::collect(all.iter(), meter).map(Buffer::into_vec)
    }

    /// Who wins from `heap`.
    ///
    /// # Errors
    /// See [`OneHeapComply`].
    pub fn outcome(&self, heap: impl IntoHeap) -> Result<Outcome> {
        let (heap, meter) = (heap.admitted()?, &mut self.limits.meter());
        if self.is_progression_free() {
            return ternary::is_p(&heap, meter).map(Outcome::p_if);
        }
        let heap = word(&heap)?;
        Ok(Outcome::p_if(self.solve(heap, meter)?.p_positions.get(heap)))
    }

    /// The P-positions below `bound`, in order.
    ///
    /// # Errors
    /// See [`OneHeapComply`].
    pub fn p_positions(&self, bound: u64) -> Result<Vec<u64>> {
        let meter = &mut self.limits.meter();
        if self.is_progression_free() {
            return ternary::p_positions(bound, meter);
        }
        let solved = self.solve(bound.saturating_sub(1), meter)?;
        Buffer::collect(solved.p_positions.iter_in(0..bound), meter).map(Buffer::into_vec)
    }

    /// The proposals at `heap` that leave only P-positions, by rising `d`. In the progression-free
    /// game their number can be exponential in the number of digits.
    ///
    /// # Errors
    /// See [`OneHeapComply`].
    pub fn winning_proposals<N: IntoHeap>(&self, heap: N) -> Result<Vec<[N::Heap; 2]>> {
        let (heap, meter) = (heap.admitted()?, &mut self.limits.meter());
        let differences = if self.is_progression_free() {
            ternary::winning_differences(&heap, meter)?
        } else {
            let last = word(&heap)?;
            let solved = self.solve(last, meter)?;
            Buffer::collect(solved.winning_differences(last).map(Int::from), meter)?.into_vec()
        };
        differences.iter().map(|difference| proposal(&heap, difference)).collect()
    }

    /// A winning proposal or, from a lost position, the one with the least `d`. `None` if there is
    /// no proposal.
    ///
    /// # Errors
    /// See [`OneHeapComply`].
    pub fn best_proposal<N: IntoHeap>(&self, heap: N) -> Result<Option<[N::Heap; 2]>> {
        let (heap, meter) = (heap.admitted()?, &mut self.limits.meter());
        let difference = if self.is_progression_free() {
            let difference = ternary::twos(&heap, meter)?.max(1.into());
            (heap >= 2.into()).then_some(difference)
        } else {
            let last = word(&heap)?;
            let solved = self.solve(last, meter)?;
            let win = solved.winning_differences(last).next();
            win.or(solved.differences.iter().next()).map(Int::from)
        };
        difference.map(|difference| proposal(&heap, &difference)).transpose()
    }

    /// The first heap of `proposal` from which whoever picks it, and so moves next, wins. If there
    /// is none, the first heap.
    ///
    /// # Errors
    /// The proposal is empty. See also [`OneHeapComply`].
    pub fn best_pick<H: Heap>(&self, proposal: &[H]) -> Result<H> {
        super::best_pick(proposal, |heap| self.outcome(heap))
    }

    fn is_progression_free(&self) -> bool {
        self.stars == 0 && matches!(self.differences, Differences::All)
    }

    /// Settles the heaps up to `last`, through the games before each star.
    fn solve(&self, last: u64, meter: &mut Meter) -> Result<Solved> {
        sieve::afford(last, meter)?;
        // Each star back halves the heaps that matter.
        let halved = |times: u32| last.checked_shr(times).unwrap_or(0);
        let mut differences = self.differences.up_to(halved(self.stars + 1), meter)?;
        for earlier in (1..=self.stars).rev() {
            differences = sieve::p_positions(&differences, halved(earlier), meter)?;
            differences.unset(0);
        }
        Ok(Solved { p_positions: sieve::p_positions(&differences, last, meter)?, differences })
    }
}

impl Differences {
    fn up_to(&self, last: u64, meter: &mut Meter) -> Result<Bits> {
        let mut bits = Bits::new(u128::from(last) + 1, meter)?;
        match self {
            Self::All => bits.set_range(1..last + 1),
            Self::Listed(list) => {
                list.iter().take_while(|&&d| d <= last).for_each(|&d| bits.set(d));
            }
            Self::Tested(test) => {
                for difference in 1..=last {
                    meter.spend(4)?;
                    if test(difference) {
                        bits.set(difference);
                    }
                }
            }
        }
        Ok(bits)
    }
}

/// The P-positions up to a heap, and the differences up to its half.
struct Solved {
    p_positions: Bits,
    differences: Bits,
}

impl Solved {
    fn winning_differences(&self, heap: u64) -> impl Iterator<Item = u64> {
        let is_p = |heap| self.p_positions.get(heap);
        self.differences.iter().filter(move |d| is_p(heap - d) && is_p(heap - 2 * d))
    }
}

fn proposal<H: Sealed>(heap: &Int, difference: &Int) -> Result<[H; 2]> {
    Ok([H::from_int(heap - difference)?, H::from_int(heap - difference * 2)?])
}

fn word(heap: &Int) -> Result<u64> {
    let reason = "only the progression-free game has a formula, and the heap is past 64 bits";
    heap.to_u64().ok_or_else(|| Error::out_of_reach(reason))
}
