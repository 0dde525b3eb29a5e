//! A union of translates of one wedge.

use super::places::bits_between;
use crate::engine::counter::floor_div;
use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// The two edges of a wedge on one line. A wedge with the offsets `(a, b)` holds the places `p`
/// with `rise·p + lower + a ≥ 0` and `upper + b − fall·p ≥ 0`.
#[derive(Clone, Copy, Default)]
pub(super) struct WedgeEdges {
    pub(super) rise: i64,
    pub(super) lower: i64,
    pub(super) fall: i64,
    pub(super) upper: i64,
}

impl WedgeEdges {
    #[inline]
    pub(super) fn start(self, a: i64) -> i64 {
        -floor_div(self.lower + a, self.rise)
    }

    #[inline]
    fn end(self, b: i64) -> i64 {
        floor_div(self.upper + b, self.fall) + 1
    }

    /// Whether no real place is both past the upper edge `b` and short of the lower edge `a`. The
    /// edges do not draw together, so that holds on every later line too.
    fn is_closed(self, b: i64, a: i64) -> bool {
        i128::from(self.rise) * i128::from(self.upper + b + 1)
            > i128::from(self.fall) * i128::from(-1 - self.lower - a)
    }
}

/// The offsets of wedges, none within another, lowest first: `a` falls and `b` rises. Neighbours
/// become one wedge some time after the gap between them has closed.
#[derive(Default)]
pub(super) struct Wedges {
    offsets: Buffer<(i64, i64)>,
    /// The work done since neighbours were last merged.
    debt: usize,
}

impl Wedges {
    /// How many wedges have an `a` of at least this.
    #[inline]
    fn count_from(&self, a: i64) -> usize {
        self.offsets.partition_point(|wedge| wedge.0 >= a)
    }

    /// The index of the last wedge that starts by `place`, or 0 if none does.
    #[inline]
    fn around(&self, edges: WedgeEdges, place: i64) -> usize {
        self.count_from(-(edges.rise * place + edges.lower)).saturating_sub(1)
    }

    /// Whether one wedge holds the wedge `(a, b)`.
    #[inline]
    pub(super) fn holds(&self, (a, b): (i64, i64)) -> bool {
        self.offsets[..self.count_from(a)].last().is_some_and(|wedge| wedge.1 >= b)
    }

    /// Most often the new wedge only widens the last one.
    #[inline]
    pub(super) fn insert(
        &mut self,
        edges: WedgeEdges,
        (a, b): (i64, i64),
        meter: &mut Meter,
    ) -> Result<()> {
        if let Some(last) = self.offsets.last_mut()
            && a <= last.0
            && (b <= last.1 || edges.is_closed(last.1, a))
        {
            last.1 = last.1.max(b);
            return Ok(());
        }
        if self.holds((a, b)) {
            return Ok(());
        }
        let start = self.count_from(a + 1);
        let within = self.offsets[start..].iter().take_while(|wedge| wedge.1 <= b).count();
        meter.spend((self.offsets.len() - start) as u64 / 2)?;
        if within > 0 {
            self.offsets[start] = (a, b);
            self.offsets.drain(start + 1..start + within);
        } else {
            self.offsets.push((a, b), meter)?;
            self.offsets[start..].rotate_right(1);
        }
        self.merge_after(2, edges);
        Ok(())
    }

    /// Merges neighbours, once the work that they have caused would pay for it.
    #[inline]
    fn merge_after(&mut self, work: usize, edges: WedgeEdges) {
        self.debt += work;
        if self.debt >= self.offsets.len() {
            self.debt = 0;
            self.offsets.dedup_by(|higher, lower| {
                let is_closed = edges.is_closed(lower.1, higher.0);
                lower.1 = if is_closed { higher.1 } else { lower.1 };
                is_closed
            });
        }
    }

    /// The 64 places from `base` on.
    #[inline]
    pub(super) fn word(&self, edges: WedgeEdges, base: i64) -> u64 {
        let mut word = 0;
        for &(a, b) in &self.offsets[self.around(edges, base)..] {
            let start = edges.start(a);
            if start >= base + 64 {
                break;
            }
            word |= bits_between(base, start, edges.end(b));
        }
        word
    }

    /// The first place from `from` on that no wedge holds. It counts the wedges crossed in `work`.
    #[inline]
    pub(super) fn skip(&mut self, edges: WedgeEdges, from: i64, work: &mut u64) -> i64 {
        let (mut place, mut crossed) = (from, 0);
        for &(a, b) in &self.offsets[self.around(edges, from)..] {
            if edges.start(a) > place {
                break;
            }
            (place, crossed) = (place.max(edges.end(b)), crossed + 1);
        }
        if crossed > 1 {
            *work += 4 * crossed as u64;
            self.merge_after(crossed, edges);
        }
        place
    }
}
