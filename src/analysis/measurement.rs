//! The beams and the density of a list of pairs.

use std::ops::{Range, RangeInclusive};

use super::beams::{self, Beam, Undecided};
use super::estimate::Estimate;
use super::slopes::Slopes;
use crate::error::{Error, Result};
use crate::position::Position;

/// What a list of pairs `(x, y)` shows about their slopes `y/x`.
///
/// Beams are measured in a [window](Self::window), the last doubling of `x`, and checked against
/// the doubling before it. An *empty sector* is a range of slopes that holds no pair, and is wider
/// than both the [resolution](Self::resolution) and half the spread of the pairs on either side. A
/// *beam* is the pairs between two of them. The thresholds may be refined in any release.
///
/// The list must hold whole columns. For the positions on a board, whose top cuts columns short,
/// use a [`Report`](super::Report).
///
/// ```
/// use wythoff::{Solve, analysis::Measurement, games::Wythoff};
///
/// let measured = Measurement::of(Wythoff.pairs()?.first(20_000)?)?;
/// assert_eq!(format!("{:.4}", measured.beams()?[0].slope()), "1.6180");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    count: u64,
    pub(super) density: Estimate,
    window: RangeInclusive<u64>,
    resolution: f64,
    beams: Result<Vec<Beam>, Undecided>,
}

impl Measurement {
    /// Reads `pairs`, which come in order of `x`, to their end. It takes some nanoseconds a pair
    /// and, however many there are, under 3 MB for each doubling that their slopes span.
    ///
    /// # Errors
    /// The first error in `pairs`, or a pair that is out of order.
    pub fn of(pairs: impl IntoIterator<Item = Result<Position>>) -> Result<Self> {
        let mut slopes = Slopes::default();
        let (mut count, mut columns, mut first, mut last) = (0u64, 0u64, 0, 0);
        // The density when the count was last a power of two, and the time before.
        let mut densities = [0.0; 2];
        for pair in pairs {
            let pair = pair?;
            if pair.x < last {
                let order = format!("pairs come in order of x, and the last had x = {last}");
                return Err(Error::invalid_parameter("a pair", pair, order));
            }
            if count == 0 {
                first = pair.x;
            }
            columns += u64::from(count == 0 || pair.x > last);
            (count, last) = (count + 1, pair.x);
            if pair.x > 0 {
                slopes.add(pair);
            }
            if count.is_power_of_two() {
                densities = [densities[1], columns as f64 / ((last - first) as f64 + 1.0)];
            }
        }
        let span = (last - first) as f64 + 1.0;
        let density = columns as f64 / span;
        let drifts = densities.map(|earlier| (earlier - density).abs());
        let ((first_x, earlier), (start, later)) = (slopes.window(2), slopes.window(1));
        let resolution = beams::resolution(first_x);
        Ok(Self {
            count,
            density: Estimate::new(density, drifts.into_iter().fold(1.0 / span, f64::max)),
            window: start.min(last)..=last,
            resolution,
            beams: beams::find(&earlier, &later, resolution),
        })
    }

    /// The number of pairs that were read.
    #[must_use]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The share of the numbers, from the first `x` to the last, that are some pair's `x`.
    #[must_use]
    pub fn density(&self) -> f64 {
        self.density.value
    }

    /// The values of `x` over which the beams are measured.
    #[must_use]
    pub fn window(&self) -> RangeInclusive<u64> {
        self.window.clone()
    }

    /// The narrowest empty sector that parts two beams, as a fraction of its slope. It falls to
    /// 0.001 as the pairs grow.
    #[must_use]
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The beams, by rising slope. There is at least one.
    ///
    /// # Errors
    /// The pairs are too few, or too unsettled, to tell.
    pub fn beams(&self) -> Result<&[Beam], Undecided> {
        self.beams.as_deref().map_err(|&reason| reason)
    }

    /// The slopes between each beam and the next, which hold no pair in the window.
    ///
    /// # Errors
    /// As for [`beams`](Self::beams).
    pub fn empty_sectors(&self) -> Result<Vec<Range<f64>>, Undecided> {
        let between = |pair: &[Beam]| *pair[0].range().end()..*pair[1].range().start();
        Ok(self.beams()?.windows(2).map(between).collect())
    }
}
