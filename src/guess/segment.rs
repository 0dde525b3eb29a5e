//! The least period of a sequence's steps, and whether its terms are the floors of a straight line.
//!
//! Say that the steps repeat every `run` terms, and add up to `rise`. The *height* of the term t(n) is
//! `run·t(n) − rise·n`. The terms are the floors of a line exactly when, for the least such `run`,
//! their heights take no more than `run` neighbouring values. The first and the last terms of the
//! greatest height, and those of the least, then bound every other line with those floors.
//!
//! The terms 0, 1, 3, 4, 6 have a run of 2, a rise of 3 and the heights 0, −1, 0, −1, 0. So they are ⌊3n/2⌋.

use crate::arith::BeattyFit;

/// An index and its term.
pub(super) type Dot = (i128, i128);

/// Terms whose steps have the least period `run`.
pub(super) struct Segment {
    pub(super) rise: i128,
    pub(super) run: i128,
    /// The greatest height, if the terms are ⌊(rise·n + offset)/run⌋.
    pub(super) offset: Option<i128>,
    /// The first and the last term of the greatest height, and those of the least.
    pub(super) highest: [Dot; 2],
    pub(super) lowest: [Dot; 2],
}

impl Segment {
    /// The segment through `terms[from..]`, which are two or more.
    pub(super) fn through(terms: &[u64], from: usize) -> Self {
        let dot = |n: usize| (n as i128, i128::from(terms[n]));
        let step = |k: usize| dot(from + k + 1).1 - dot(from + k).1;
        // The least period of the steps is their number less their longest border.
        let mut borders = vec![0; terms.len() - from - 1];
        for k in 1..borders.len() {
            let mut border = borders[k - 1];
            while border > 0 && step(border) != step(k) {
                border = borders[border - 1];
            }
            borders[k] = border + usize::from(step(border) == step(k));
        }
        let period = borders.len() - borders[borders.len() - 1];
        let (run, rise) = (period as i128, dot(from + period).1 - dot(from).1);

        let height = |&(n, term): &Dot| run * term - rise * n;
        let dots = || (from..terms.len()).map(dot);
        // Of equals, the last is the greatest and the first is the least.
        let highest = [dots().rev().max_by_key(height), dots().max_by_key(height)];
        let lowest = [dots().min_by_key(height), dots().rev().min_by_key(height)];
        let [highest, lowest] = [highest, lowest].map(|ends| ends.map(Option::unwrap_or_default));
        let offset = Some(height(&highest[0])).filter(|top| top - height(&lowest[0]) < run);
        Self { rise, run, offset, highest, lowest }
    }

    /// The slopes that give these terms with some offset, if they are floors that rise.
    pub(super) fn slopes(&self) -> Option<BeattyFit> {
        let slope = |from: Dot, to: Dot, slack: i128| {
            Some(((to.1 - from.1 + slack).try_into().ok()?, (to.0 - from.0).try_into().ok()?))
        };
        let low = slope(self.lowest[0], self.highest[1], -1)?;
        Some(BeattyFit::between(low, slope(self.highest[0], self.lowest[1], 1)?))
    }
}
