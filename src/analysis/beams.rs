//! From two windows of slopes to beams, or to the reason for doubt.
//!
//! Lines that are parallel, or that drift together, leave a sector that narrows as `x` grows. So a
//! sector counts only if both windows show it, in the same place and at about the same width.

use std::ops::RangeInclusive;

use super::estimate::Estimate;
use super::slopes::Bin;

/// The fewest pairs in the last window, and in each of its beams.
const LEAST_PAIRS: u64 = 200;
const LEAST_IN_BEAM: u64 = 20;

/// A sector must be this many cells wide, so that the steps of the lattice make none.
const LEAST_CELLS: f64 = 8.0;
const FINEST_RESOLUTION: f64 = 0.001;

/// A width that falls below this share of itself in one doubling is shrinking. A deviation from a
/// line that grows as √x would give 0.71.
const SHRINKING: f64 = 0.8;

/// A measured group of pairs whose slopes `y/x` lie together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    pairs: Bin,
    pub(super) slope: Estimate,
    pub(super) share: Estimate,
    is_narrowing: bool,
}

impl Beam {
    /// The mean slope, `Σy / Σx`.
    #[must_use]
    pub fn slope(&self) -> f64 {
        self.slope.value
    }

    /// How far the slope may be from its limit, if it has one. It is the largest of half the spread,
    /// the change over the last doubling, and two cells in the mean `x`.
    #[must_use]
    pub fn uncertainty(&self) -> f64 {
        self.slope.uncertainty
    }

    /// From the least slope to the greatest.
    #[must_use]
    pub fn range(&self) -> RangeInclusive<f64> {
        self.pairs.lowest..=self.pairs.highest
    }

    /// The greatest slope less the least.
    #[must_use]
    pub fn spread(&self) -> f64 {
        spread(&self.pairs)
    }

    /// Its share of the pairs in the window, from 0 to 1.
    #[must_use]
    pub fn share(&self) -> f64 {
        self.share.value
    }

    /// Whether its spread is at most four fifths of what it was one doubling earlier, as it is
    /// when the slopes tend to a limit.
    #[must_use]
    pub fn is_narrowing(&self) -> bool {
        self.is_narrowing
    }
}

/// Why the pairs do not tell how many beams there are. More pairs may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Undecided {
    /// A window holds too few pairs.
    #[error("the last two doublings of x hold too few pairs")]
    TooFewPairs,
    /// A few pairs stand apart, and may or may not begin a beam.
    #[error("a few pairs stand apart, too few to call a beam")]
    StrayPairs,
    /// The two windows do not show the same empty sectors.
    #[error("the empty sectors changed over the last two doublings of x")]
    Unsettled,
}

/// The least relative width of a sector among pairs whose `x` is at least `start`.
pub(super) fn resolution(start: u64) -> f64 {
    (LEAST_CELLS / start.max(1) as f64).max(FINEST_RESOLUTION)
}

pub(super) fn find(
    earlier: &[Bin],
    later: &[Bin],
    resolution: f64,
) -> Result<Vec<Beam>, Undecided> {
    let total = |bins: &[Bin]| bins.iter().map(|bin| bin.count).sum::<u64>();
    if total(later) < LEAST_PAIRS || total(earlier) < LEAST_PAIRS / 4 {
        return Err(Undecided::TooFewPairs);
    }
    let (earlier, later) = (groups(earlier, resolution), groups(later, resolution));
    if later.iter().any(|group| group.count < LEAST_IN_BEAM) {
        return Err(Undecided::StrayPairs);
    }
    let lasts = |(old, new): (&[Bin], &[Bin])| {
        let shared = old[1].lowest.min(new[1].lowest) - old[0].highest.max(new[0].highest);
        shared > 0.0 && gap(new) >= SHRINKING * gap(old)
    };
    if earlier.len() != later.len() || !earlier.windows(2).zip(later.windows(2)).all(lasts) {
        return Err(Undecided::Unsettled);
    }
    let (old_count, count) = (total(&earlier) as f64, total(&later) as f64);
    // A beam gains or loses pairs as the beams wander, so no share is surer than their slopes.
    let wander = later.iter().map(|bin| spread(bin) / bin.highest).fold(2.0 / count, f64::max);
    let beams = earlier.iter().zip(&later).map(|(old, &pairs)| {
        let (slope, share) = (mean(&pairs), pairs.count as f64 / count);
        let cell = pairs.count as f64 / pairs.sum_x;
        let uncertainty = (spread(&pairs) / 2.0).max((slope - mean(old)).abs()).max(2.0 * cell);
        let drift = (share - old.count as f64 / old_count).abs();
        Beam {
            pairs,
            slope: Estimate::new(slope, uncertainty),
            share: Estimate::new(share, drift.max(wander)),
            is_narrowing: spread(&pairs) <= SHRINKING * spread(old),
        }
    });
    Ok(beams.collect())
}

/// Joins the bins that no sector parts. A beam whose slope swings as `x` grows has holes in any one
/// window, so neighbours are joined too if the gap is under half the wider one's spread. A fringe
/// of a few pairs may lie a whole spread away.
fn groups(bins: &[Bin], resolution: f64) -> Vec<Bin> {
    let groups = join(bins, |low, high| high.lowest <= low.highest * (1.0 + resolution));
    join(&groups, |low, high| {
        let reach = if low.count.min(high.count) < LEAST_IN_BEAM { 1.0 } else { 0.5 };
        high.lowest - low.highest < reach * spread(low).max(spread(high))
    })
}

/// Merges neighbours until no two `belong` together.
fn join(bins: &[Bin], belong: impl Fn(&Bin, &Bin) -> bool) -> Vec<Bin> {
    let mut joined: Vec<Bin> = Vec::new();
    for &(mut bin) in bins {
        while let Some(below) = joined.pop_if(|below| belong(below, &bin)) {
            bin.absorb(&below);
        }
        joined.push(bin);
    }
    joined
}

fn mean(bin: &Bin) -> f64 {
    (bin.sum_y / bin.sum_x).clamp(bin.lowest, bin.highest)
}

fn spread(bin: &Bin) -> f64 {
    bin.highest - bin.lowest
}

fn gap(neighbours: &[Bin]) -> f64 {
    neighbours[1].lowest - neighbours[0].highest
}
