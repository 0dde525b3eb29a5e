//! Guessing the slope of a Beatty sequence from its terms.
//!
//! ⌊nα⌋ = t says that t/n ≤ α < (t + 1)/n, so the slopes that fit any terms form an interval. It
//! fixes the first quotients of α, and a short period that repeats through them is good evidence.

use std::cmp::Ordering;
use std::iter::successors;
use std::ops::Range;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;

use super::continued::ContinuedFraction;
use super::quadratic::Quadratic;
use crate::error::{Error, Result};

/// The slopes α for which ⌊nα⌋ gives all the terms seen so far. It takes constant memory, and a few
/// machine multiplications a term.
///
/// The interval is exact. A guess fits the terms seen, and proves nothing about later ones. For a
/// sequence that may have an offset, a prefix or no formula at all, use
/// [`Formula::guess`](crate::analysis::Formula::guess).
///
/// ```
/// use wythoff::arith::{BeattyFit, Quadratic};
///
/// let mut fit = BeattyFit::new();
/// for (n, term) in (1..).zip([1, 3, 4, 6, 8]) {
///     fit.push(n, term);
/// }
/// assert_eq!(fit.interval().map(|slopes| slopes.start.to_string()), Some("8/5".into()));
/// assert_eq!(fit.guess()?, Quadratic::phi());
///
/// fit.push(6, 11);
/// assert_eq!(fit.ruled_out_by(), Some((6, 11)));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BeattyFit {
    /// The least slope that fits.
    low: Fraction,
    /// The least slope that is too steep.
    high: Fraction,
    misfit: Option<(u64, u64)>,
}

impl BeattyFit {
    /// A fit that has seen no terms.
    #[must_use]
    pub const fn new() -> Self {
        Self::between((0, 1), (1, 0))
    }

    /// The slopes from one fraction to a greater one, each given as its top and its bottom.
    pub(crate) const fn between(low: (u128, u64), high: (u128, u64)) -> Self {
        let low = Fraction { top: low.0, bottom: low.1 };
        let high = Fraction { top: high.0, bottom: high.1 };
        Self { low, high, misfit: None }
    }

    /// Takes the term at index `n`, in any order, and says whether some slope still fits. Once none
    /// does, further terms are ignored.
    #[inline]
    pub fn push(&mut self, n: u64, term: u64) -> bool {
        if self.misfit.is_some() {
            return false;
        }
        let low = Fraction { top: term.into(), bottom: n };
        let high = Fraction { top: u128::from(term) + 1, bottom: n };
        if n == 0 && term == 0 {
            return true;
        }
        if !(low.is_below(self.high) && self.low.is_below(high)) {
            self.misfit = Some((n, term));
            return false;
        }
        if self.low.is_below(low) {
            self.low = low;
        }
        if high.is_below(self.high) {
            self.high = high;
        }
        true
    }

    /// The index and the value of the first term that left no slope.
    #[must_use]
    pub fn ruled_out_by(&self) -> Option<(u64, u64)> {
        self.misfit
    }

    /// The slopes that fit, with the lower end and without the upper. It is `None` if there are none,
    /// and before the first term with n ≥ 1.
    #[must_use]
    pub fn interval(&self) -> Option<Range<BigRational>> {
        let exact = |end: Fraction| BigRational::new(end.top.into(), end.bottom.into());
        (self.misfit.is_none() && self.high.bottom > 0).then(|| exact(self.low)..exact(self.high))
    }

    /// The irrational slope in the interval whose continued fraction is the shortest to write, as a
    /// start and one period. Ties go to the least sum of quotients, and then to the shorter period.
    ///
    /// # Errors
    /// [`Error::NotApplicable`] if there is no [`interval`](Self::interval).
    pub fn simplest_irrational(&self) -> Result<Quadratic> {
        self.search()?.value()
    }

    /// The [`simplest_irrational`](Self::simplest_irrational) slope, or the interval's lower end if
    /// that is shorter still. A rational slope becomes the lower end once n reaches its denominator.
    ///
    /// # Errors
    /// [`Error::NotApplicable`] if there is no [`interval`](Self::interval).
    pub fn guess(&self) -> Result<Quadratic> {
        let periodic = self.search()?;
        if self.low.top > 0 && self.low.quotients().len() < periodic.quotients.len() {
            return Quadratic::new(self.low.top, 0, 0, self.low.bottom);
        }
        periodic.value()
    }

    /// The [`simplest_irrational`](Self::simplest_irrational) slope and how simple it is, if any
    /// slope fits.
    pub(crate) fn simplest_slope(&self) -> Result<Option<RankedSlope>> {
        let Some(slopes) = self.interval() else { return Ok(None) };
        let periodic = self.search()?;
        let rank = periodic.denominator().saturating_pow(2);
        // An interval of width w holds a slope of rank about 1/w by chance. One that is written in
        // half as many digits is no accident.
        let chance = (slopes.end - slopes.start) * BigInt::from(rank).pow(2);
        let is_evident = chance <= BigRational::one();
        Ok(Some(RankedSlope { value: periodic.value()?, rank, is_evident }))
    }

    /// Tries the lists of quotients that can be the simplest, shortest first, and each point at which
    /// the period could begin.
    ///
    /// A list that parts from both ends of the interval has all its continuations inside, or none.
    /// If it is inside, the search ends at that length. So all but the last quotient are those of an
    /// end, and the last is that end's, or the least that lies on either side of it.
    fn search(&self) -> Result<Periodic> {
        if self.interval().is_none() {
            let reason = match self.misfit {
                Some((n, term)) => format!("no slope fits once term {n} is {term}"),
                None => "no term has been given".to_owned(),
            };
            return Err(Error::not_applicable("a guess at the slope", reason));
        }
        let ends = [self.low.quotients(), self.high.quotients()];
        let simplest_past = |shared: usize| {
            let lists = ends.iter().filter(|end| end.len() >= shared).flat_map(|end| {
                let next = end.get(shared).copied().unwrap_or(1);
                [1, next, next + 1].map(|last| [&end[..shared], &[last]].concat())
            });
            let slopes = lists.flat_map(|quotients| {
                (0..=shared).map(move |start| Periodic { quotients: quotients.clone(), start })
            });
            slopes
                .filter(|slope| slope.quotients[slope.start] > 0)
                .filter(|slope| slope.compare(&ends[0]).is_gt() && slope.compare(&ends[1]).is_lt())
                .min_by_key(|Periodic { quotients, start }| {
                    (quotients.iter().sum::<u128>(), shared - start, quotients.clone())
                })
        };
        let longest = ends[0].len().max(ends[1].len());
        Ok((0..=longest).find_map(simplest_past).expect("a list lies between two different ones"))
    }
}

impl Default for BeattyFit {
    fn default() -> Self {
        Self::new()
    }
}

/// A quadratic slope that fits some terms.
pub(crate) struct RankedSlope {
    pub(crate) value: Quadratic,
    /// About how many slopes with the same whole part are as simple.
    pub(crate) rank: u128,
    /// Whether the terms pin it down far more closely than its rank explains.
    pub(crate) is_evident: bool,
}

/// A [`BeattyFit`] for each side of the pairs (aₙ, bₙ), which come in order from n = 0 as a game's
/// do.
///
/// ```
/// use wythoff::arith::PairFit;
///
/// let mut fit = PairFit::new();
/// for (a, b) in [(0, 0), (1, 3), (2, 6), (4, 10), (5, 13), (7, 17)] {
///     fit.push(a, b);
/// }
/// assert_eq!(fit.smaller().guess()?, "sqrt(2)".parse()?);
/// assert_eq!(fit.larger().guess()?, "2 + sqrt(2)".parse()?);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PairFit {
    smaller: BeattyFit,
    larger: BeattyFit,
    count: u64,
    misfit: Option<(u64, u64, u64)>,
}

impl PairFit {
    /// A fit that has seen no pairs.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next pair, and says whether both sides are still Beatty sequences. A side that is
    /// goes on being fitted.
    #[inline]
    pub fn push(&mut self, a: u64, b: u64) -> bool {
        let fits = self.smaller.push(self.count, a) & self.larger.push(self.count, b);
        if !fits {
            self.misfit.get_or_insert((self.count, a, b));
        }
        self.count += 1;
        fits
    }

    /// The first pair, as (n, aₙ, bₙ), that left one side no slope.
    #[must_use]
    pub fn ruled_out_by(&self) -> Option<(u64, u64, u64)> {
        self.misfit
    }

    /// The fit of the aₙ.
    #[must_use]
    pub fn smaller(&self) -> &BeattyFit {
        &self.smaller
    }

    /// The fit of the bₙ.
    #[must_use]
    pub fn larger(&self) -> &BeattyFit {
        &self.larger
    }
}

/// top/bottom, with top ≤ 2⁶⁴ so that cross products fit. A zero bottom is infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Fraction {
    top: u128,
    bottom: u64,
}

impl Fraction {
    #[inline]
    fn is_below(self, other: Self) -> bool {
        self.top * u128::from(other.bottom) < other.top * u128::from(self.bottom)
    }

    fn quotients(self) -> Vec<u128> {
        let next = |&(top, bottom): &(u128, u128)| Some((bottom, top.checked_rem(bottom)?));
        let tails = successors(Some((self.top, self.bottom.into())), next);
        tails.map_while(|(top, bottom)| top.checked_div(bottom)).collect()
    }
}

/// The continued fraction `quotients`, with those from `start` on repeated for ever.
struct Periodic {
    quotients: Vec<u128>,
    start: usize,
}

impl Periodic {
    /// The order against a finite continued fraction, whose end counts as an infinite quotient.
    fn compare(&self, finite: &[u128]) -> Ordering {
        let own = self.quotients.iter().chain(self.quotients[self.start..].iter().cycle());
        let mut orders = own.zip(finite).map(|(own, other)| own.cmp(other)).enumerate();
        let (index, order) =
            orders.find(|(_, order)| order.is_ne()).unwrap_or((finite.len(), Ordering::Less));
        if index % 2 == 0 { order } else { order.reverse() }
    }

    /// The denominator of the convergent at the end of the first period that lies past the whole part.
    fn denominator(&self) -> u128 {
        let again = self.quotients.first().filter(|_| self.start == 0);
        let next = |(before, last): (u128, u128), quotient: &u128| {
            (last, quotient.saturating_mul(last).saturating_add(before))
        };
        self.quotients[1..].iter().chain(again).fold((0, 1), next).1
    }

    fn value(&self) -> Result<Quadratic> {
        let (start, period) = self.quotients.split_at(self.start);
        let number = ContinuedFraction::periodic(start.to_vec(), period.to_vec())?;
        Ok(number.value().expect("a period gives a quadratic number").clone())
    }
}
