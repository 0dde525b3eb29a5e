//! The simplest formula that fits some terms, if they are evidence for one.
//!
//! A formula is fitted to the later half of the terms, and must then hold for the quarter before
//! that too. Any floors of a line have formulas without end, so a slope or a period counts only if
//! it is far simpler than the terms would force on it. Of those that count, the guess has the least
//! *complexity*, which is about the number of formulas that are as simple.

use num_rational::BigRational;

use super::formula::{Formula, Law};
use super::segment::{Dot, Segment};
use crate::arith::{Beatty, BeattyFit, Int, Quadratic};
use crate::error::Result;
use crate::limits::Limits;

/// The terms to which a formula is fitted. Later ones only test it.
const MOST_KEPT: usize = 1 << 18;
const LEAST_TERMS: usize = 8;

impl Formula {
    /// The simplest formula for `terms`, which are numbered from 0, or `None` if they are evidence
    /// for none. The slope α is rational or quadratic, and c lies in the same field.
    ///
    /// It needs 8 terms, and the prefix may be up to a quarter of them. It fits a formula to the
    /// first 2¹⁸ terms, in 6 MB, and tests it on the rest at a few nanoseconds each. The thresholds
    /// may be refined in any release.
    ///
    /// ```
    /// use wythoff::analysis::Formula;
    ///
    /// let text = |terms: &[u64]| {
    ///     let guess = Formula::guess(terms.iter().map(|&term| Ok(term)));
    ///     guess.map(|guess| guess.map(|formula| formula.to_string()))
    /// };
    /// let found = text(&[0, 2, 5, 8, 11, 14, 17, 20])?;
    /// assert_eq!(found.as_deref(), Some("a(n) = 3n − 1 for n ≥ 1"));
    /// assert_eq!(text(&[0, 1, 4, 9, 16, 25, 36, 49])?, None);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first error in `terms`.
    pub fn guess(terms: impl IntoIterator<Item = Result<u64>>) -> Result<Option<Self>> {
        let mut guesser = Guesser::default();
        for term in terms {
            guesser.push(term?);
        }
        guesser.finish()
    }
}

/// A guess in the making.
#[derive(Default)]
pub(crate) struct Guesser {
    count: u64,
    kept: Vec<u64>,
    /// The formula for the kept terms once they are complete, for as long as later ones obey it.
    fitted: Option<Result<Formula>>,
    /// The slopes that fit every term, with no offset.
    pub(crate) plain: BeattyFit,
}

impl Guesser {
    #[inline]
    pub(crate) fn push(&mut self, term: u64) {
        self.plain.push(self.count, term);
        if self.count < MOST_KEPT as u64 {
            self.kept.push(term);
            if self.kept.len() == MOST_KEPT {
                self.fitted = fit(&std::mem::take(&mut self.kept)).transpose();
            }
        } else if let Some(Ok(fitted)) = &self.fitted
            && fitted.law.term(self.count) != Some(term)
        {
            self.fitted = None;
        }
        self.count += 1;
    }

    pub(crate) fn finish(&mut self) -> Result<Option<Formula>> {
        let fitted = self.fitted.take().map_or_else(|| fit(&self.kept), |found| found.map(Some))?;
        // A slope that needs no offset and no prefix has all the terms as its evidence.
        if self.count >= LEAST_TERMS as u64
            && let Some(plain) = self.plain.simplest_slope()?
            && fitted.as_ref().map_or(plain.is_evident, |other| plain.rank < other.complexity)
        {
            let law = Law::floor(plain.value, Default::default())?;
            return Ok(Some(Formula { start: 0, law, complexity: plain.rank }));
        }
        Ok(fitted)
    }
}

fn fit(terms: &[u64]) -> Result<Option<Formula>> {
    if terms.len() < LEAST_TERMS {
        return Ok(None);
    }
    let segment @ Segment { rise, run, .. } = Segment::through(terms, terms.len() / 2);
    // A self-similar sequence repeats long stretches a few times, so a longer period needs more
    // repeats.
    let repeats = |found: &Formula| {
        (terms.len() as u64 - found.start) / run as u64 >= (4 + 2 * run.ilog2()).into()
    };
    let Some(offset) = segment.offset.filter(|_| rise > 0) else {
        let mut bases = vec![0; run as usize];
        for (n, &term) in (0..).zip(terms) {
            bases[(n % run) as usize] = i128::from(term) - rise * (n / run);
        }
        return Ok(extended(Law::Period { bases, rise }, 1, terms).filter(repeats));
    };

    let [slope, constant] = [rise, offset].map(|top| BigRational::new(top.into(), run.into()));
    let (slope, rank) =
        (Quadratic::from(slope), run.pow(if constant.is_integer() { 2 } else { 3 }));
    let line = Law::floor(slope.clone(), [BigRational::default(), constant])?;
    let mut found = Vec::from_iter(extended(line, rank as u128, terms).filter(repeats));

    if let Some(slopes) = segment.slopes()
        && let Some(simplest) = slopes.simplest_slope()?.filter(|simplest| simplest.is_evident)
    {
        // Against a steeper line the earlier terms lie higher.
        let end = usize::from(simplest.value < slope);
        let bounds = [segment.highest[end], segment.lowest[1 - end]];
        if let Some((law, rank)) = with_simplest_offset(simplest.value, bounds, terms.len())? {
            found.extend(extended(law, simplest.rank.saturating_mul(rank), terms));
        }
    }
    Ok(found.into_iter().min_by_key(|formula| formula.complexity))
}

/// `law` from as early as it holds, unless that leaves too long a prefix. Its `rank` is its
/// complexity without a prefix.
fn extended(law: Law, rank: u128, terms: &[u64]) -> Option<Formula> {
    let misfit = (0..terms.len()).rfind(|&n| law.term(n as u64) != Some(terms[n]));
    let start = misfit.map_or(0, |n| n + 1);
    let complexity = rank.saturating_mul(start as u128 + 1);
    (start <= terms.len() / 4).then_some(Formula { start: start as u64, law, complexity })
}

/// The floors ⌊nα + (u + vα)/w⌋ with the least rank `(|v| + 1)·w²`, and that rank. They give the two
/// of `count` terms that lie highest and lowest against nα, where α is irrational.
fn with_simplest_offset(
    slope: Quadratic,
    [high, low]: [Dot; 2],
    count: usize,
) -> Result<Option<(Law, u128)>> {
    let (multiples, meter) = (Beatty::new(slope.clone())?, &mut Limits::new().meter());
    // The least `u` for which term `n` is at least `term`.
    let mut least = |(n, term): Dot, v: i128, w: i128| -> Result<Int> {
        let floor = multiples.floor_at(&Int::Small((w * n + v).abs()), meter)?;
        Ok(Int::Small(w * term) - if w * n + v < 0 { -&floor - 1 } else { floor })
    };
    let (mut best, mut least_rank) = (None, 4 * count as i128);
    for w in 1..=least_rank.isqrt() {
        for v in (0..least_rank / (w * w) - 1).flat_map(|size| [size, -size]) {
            let u = least(high, v, w)?;
            if u < least((low.0, low.1 + 1), v, w)? {
                let offset = [v.into(), u.into_big()].map(|top| BigRational::new(top, w.into()));
                (best, least_rank) = (Some(offset), (v.abs() + 1) * w * w);
                break;
            }
        }
    }
    best.map(|offset| Ok((Law::floor(slope, offset)?, least_rank as u128))).transpose()
}
