//! What is known of a set near the origin, and the claims that fit it.

use super::{families, regions};
use crate::claim::Claim;
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

/// The most positions that are kept.
const MOST_CELLS: usize = 1 << 15;

/// A smaller corner is evidence for nothing.
const LEAST_TOTAL: u64 = 16;

/// A claim has no numbers this large.
const LARGEST_TOTAL: u64 = 1 << 40;

/// A claim with more alternatives is a table, and no formula.
const MOST_ALTERNATIVES: usize = 128;

/// The positions of a set whose `x + y` is below a total. Of a symmetric set it keeps those with
/// `x ≤ y`.
pub(crate) struct Corner {
    pub(super) cells: Vec<Position>,
    pub(crate) total: u64,
    pub(super) is_symmetric: bool,
}

/// The text of some alternatives, and the cells that none of them has.
pub(super) type Parts = (Vec<String>, Vec<Position>);

/// The order of positions by `x + y`, and then by `x`.
pub(crate) fn by_total(at: &Position) -> (u64, u64) {
    (at.x.saturating_add(at.y), at.x)
}

/// The size of a claim's text. A floor counts for more than its two characters.
pub(super) fn size(alternatives: &[String]) -> usize {
    alternatives.iter().map(|text| 4 + text.chars().count() + 3 * text.matches('⌊').count()).sum()
}

impl Corner {
    pub(crate) fn new(is_symmetric: bool) -> Self {
        Self { cells: Vec::new(), total: u64::MAX, is_symmetric }
    }

    /// Adds a position. The total falls when there are too many.
    #[inline]
    pub(crate) fn push(&mut self, at: Position) {
        let (total, _) = by_total(&at);
        if total >= LARGEST_TOTAL {
            self.total = self.total.min(LARGEST_TOTAL);
        } else if total < self.total && (at.x <= at.y || !self.is_symmetric) {
            self.cells.push(at);
            if self.cells.len() == MOST_CELLS {
                let (_, middle, _) =
                    self.cells.select_nth_unstable_by_key(MOST_CELLS / 2, by_total);
                let (total, _) = by_total(middle);
                self.cut_at(total);
            }
        }
    }

    /// Says that the set is known only below `total`, and puts the positions in order.
    pub(crate) fn cut_at(&mut self, total: u64) {
        self.total = self.total.min(total);
        self.cells.retain(|at| at.x + at.y < total);
        self.cells.sort_unstable_by_key(by_total);
    }

    /// Whether it keeps `at`, which is below the total.
    pub(super) fn keeps(&self, at: Position) -> bool {
        self.cells.binary_search_by_key(&by_total(&at), by_total).is_ok()
    }

    /// The positions with this `x + y` that are not in the set.
    pub(super) fn outside(&self, total: u64) -> impl Iterator<Item = Position> {
        let kept = |at: Position| if self.is_symmetric && at.x > at.y { at.mirrored() } else { at };
        (0..=total)
            .map(move |x| Position::new(x, total - x))
            .filter(move |&at| !self.keeps(kept(at)))
    }

    /// Whether so much is known past `at` that a pattern may be taken to start or end there.
    pub(super) fn is_early(&self, at: &Position) -> bool {
        at.x + at.y < self.total / 4
    }

    /// Claims that fit, the simplest first. The corner has been [cut](Self::cut_at).
    pub(crate) fn claims(&self, meter: &mut Meter) -> Result<Vec<Claim>> {
        if self.total < LEAST_TOTAL {
            return Ok(Vec::new());
        }
        let (families, rest) = families::find(self, &self.cells, meter)?;
        let mut texts = Vec::from_iter(regions::periodic(self, meter)?);
        texts.extend(self.exceptions(&rest, meter)?.map(|first| [first, families].concat()));
        if rest.len() < self.cells.len() {
            texts.extend(self.exceptions(&self.cells, meter)?);
        }
        texts.retain(|alternatives| alternatives.len() <= MOST_ALTERNATIVES);
        texts.sort_by_key(|alternatives| size(alternatives));
        texts.dedup();
        let text = |all: Vec<String>| if all.is_empty() { "x<0".into() } else { all.join(" or ") };
        // A text is refused if it is past the limits of a claim, or mixes two fields.
        Ok(texts.into_iter().filter_map(|all| text(all).parse().ok()).collect())
    }

    /// Alternatives that hold `cells`, if they are all early, and only positions of the set.
    fn exceptions(&self, cells: &[Position], meter: &mut Meter) -> Result<Option<Vec<String>>> {
        if !cells.iter().all(|at| self.is_early(at)) {
            return Ok(None);
        }
        let is_small = cells.iter().all(|at| at.x + at.y < regions::LARGEST_TOTAL / 2);
        let find = if is_small { regions::bounded } else { families::find };
        let (found, rest) = find(self, cells, meter)?;
        Ok(Some(rest.iter().map(Position::to_string).chain(found).collect()))
    }
}
