//! The lines into which one ray cuts a box, with one bit for each.
//!
//! Slide a position back along the ray until the *pivot*, a heap that the ray lowers, is shorter
//! than one step. Other heaps may go negative. Where it stops names its line. Those names fill a
//! box of their own, numbered with the last heap fastest, so that unless the pivot is the last
//! heap, neighbours in a row lie on neighbouring bits.

use crate::engine::bits::{Bits, window};

pub(super) struct RayLines {
    pivot: usize,
    /// What one step takes from the pivot.
    step: u64,
    /// How far apart the bits are of names that differ by one in each heap.
    strides: Vec<u64>,
    /// What one step along the ray adds to the sum of heaps times strides.
    drift: u64,
    /// The bit of the line through the origin.
    origin: u64,
}

impl RayLines {
    /// Gives the lines of `ray` the bits from `end` on, and moves `end` past them. The ray is not
    /// zero, and fits in the box. They mean nothing if `end` comes to pass 64 bits.
    pub(super) fn new(ray: &[u64], corner: &[u64], end: &mut u128) -> Self {
        // The pivot that allows the fewest steps keeps the box of names small.
        let (last, slides) = (ray.len() - 1, |heap: usize| corner[heap] / ray[heap]);
        let pivot = (0..last).filter(|&heap| ray[heap] > 0).min_by_key(|&heap| slides(heap));
        let pivot = pivot.unwrap_or(last);
        let (mut strides, mut count, mut origin) = (vec![0; ray.len()], 1u128, *end);
        for heap in (0..=last).rev() {
            let (top, step) = (u128::from(corner[heap]), u128::from(ray[heap]));
            let negative = if heap == pivot { 0 } else { u128::from(slides(pivot)) * step };
            strides[heap] = count as u64;
            origin = origin.saturating_add(count.saturating_mul(negative));
            count = count.saturating_mul(if heap == pivot { step } else { negative + top + 1 });
        }
        *end = end.saturating_add(count);
        Self { pivot, step: ray[pivot], drift: dot(ray, &strides), strides, origin: origin as u64 }
    }

    /// Whether the ray lowers the last heap alone, so that its lines run along the rows.
    pub(super) fn is_along_rows(&self) -> bool {
        self.pivot + 1 == self.strides.len()
    }

    /// The bit of the line through `position`. It is in range, so wrapping on the way is exact.
    #[inline]
    pub(super) fn through(&self, position: &[u64]) -> u64 {
        let heap = position[self.pivot];
        let slides = if self.step == 1 { heap } else { heap / self.step };
        let slid = dot(position, &self.strides).wrapping_sub(slides.wrapping_mul(self.drift));
        slid.wrapping_add(self.origin)
    }

    /// For a ray along the rows: whether one window shows that every line in the row of `position`
    /// is marked.
    #[inline]
    pub(super) fn fills_row(&self, position: &[u64], marks: &Bits) -> bool {
        let first = self.origin + dot(&position[..self.pivot], &self.strides);
        u64::from(window(marks.words(), first).trailing_ones()) >= self.step
    }
}

#[inline]
fn dot(heaps: &[u64], strides: &[u64]) -> u64 {
    let terms = heaps.iter().zip(strides).map(|(heap, &stride)| heap.wrapping_mul(stride));
    terms.fold(0, u64::wrapping_add)
}
