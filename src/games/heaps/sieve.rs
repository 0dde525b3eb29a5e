//! The sieve for rays on any number of heaps.
//!
//! Each ray cuts the box into lines, and a line holds at most one P-position. In lexicographic
//! order, a position is P exactly when none of its lines holds an earlier one. A *row* is the
//! positions that differ in the last heap alone, and it is searched 64 positions at a time.
//!
//! In Nim on three heaps, the row (1, 1, z) has (1, 1, 0) as its P-position: (0, 1, 1) and (1, 0, 1)
//! have marked the lines through (1, 1, 1), and no line through (1, 1, 0) is marked. That then marks
//! the line along the row, which ends it.
//!
//! Rules that treat all heaps alike need only the positions whose heaps ascend, if each P-position
//! marks the lines of all its rearrangements. Sorting keeps one position below another, so those
//! marks too come after every position below them on a line, and before every position above.

use super::boxes::{advance, simplex_volume, volume};
use super::lines::RayLines;
use crate::engine::bits::{Bits, ones, window};
use crate::error::Result;
use crate::limits::Meter;

/// Which positions of the box are visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoxPart {
    Whole,
    /// Those whose heaps ascend. The box is a cube, and the rays treat all heaps alike.
    Ascending,
}

/// Calls `visit` with each P-position in `part` of the box, in order. No ray is zero.
pub(super) fn sieve(
    rays: &[Vec<u64>],
    corner: &[u64],
    part: BoxPart,
    meter: &mut Meter,
    mut visit: impl FnMut(&[u64], &mut Meter) -> Result<()>,
) -> Result<()> {
    let (last, is_ascending) = (corner.len() - 1, part == BoxPart::Ascending);
    let (mut lines, mut bits) = (Vec::new(), 0);
    for ray in rays.iter().filter(|ray| ray.iter().zip(corner).all(|(step, top)| step <= top)) {
        lines.push(RayLines::new(ray, corner, &mut bits));
    }
    let (along, across): (Vec<_>, Vec<_>) = lines.iter().partition(|ray| ray.is_along_rows());
    let [rows, cells] = [last, last + 1].map(|heaps| match part {
        BoxPart::Whole => volume(&corner[..heaps]),
        BoxPart::Ascending => simplex_volume(heaps, corner[0]),
    });
    // What finding every line through a position costs.
    let lookup_steps = (lines.len().max(1) * corner.len()) as u64;
    let scans = (cells / 64).saturating_mul(lines.len().max(1) as u128);
    meter.afford_memory(bits / 8)?;
    meter.afford_steps(scans.saturating_add(rows.saturating_mul(lookup_steps.into())))?;

    let mut marks = Marks { bits: Bits::new(bits, meter)?, across, along, starts: Vec::new() };
    let (mut position, mut image) = (vec![0; corner.len()], Vec::new());
    for row in 1.. {
        while marks.find_free(&mut position, corner[last], meter)? {
            visit(&position, meter)?;
            image.clone_from(&position);
            let mut is_new = true;
            while is_new {
                meter.spend(lookup_steps)?;
                lines.iter().for_each(|ray| marks.bits.set(ray.through(&image)));
                is_new = is_ascending && rearrange(&mut image);
            }
            if position[last] == corner[last] {
                break;
            }
            position[last] += 1;
        }
        meter.spend(lookup_steps)?;
        meter.report(row, rows as u64);
        let Some(risen) = advance(&mut position[..last], corner) else { break };
        let floor = if is_ascending { position[risen] } else { 0 };
        position[risen + 1..].iter_mut().for_each(|later| *later = floor);
    }
    Ok(())
}

/// The lines that hold a P-position.
struct Marks<'a> {
    bits: Bits,
    /// The rays whose lines meet a row at most once, and those that lower the last heap alone.
    across: Vec<&'a RayLines>,
    along: Vec<&'a RayLines>,
    /// For each of `across`, its line through the position at which a search starts.
    starts: Vec<u64>,
}

impl Marks<'_> {
    /// Raises the last heap of `position`, up to `top`, until it is on no marked line. Tells
    /// whether that was possible.
    fn find_free(&mut self, position: &mut [u64], top: u64, meter: &mut Meter) -> Result<bool> {
        let Self { bits, across, along, starts } = self;
        if along.iter().any(|ray| ray.fills_row(position, bits)) {
            return Ok(false);
        }
        starts.clear();
        starts.extend(across.iter().map(|ray| ray.through(position)));
        let (last, first) = (position.len() - 1, position[position.len() - 1]);
        for offset in (0..=top - first).step_by(64) {
            meter.spend(starts.len().max(1) as u64)?;
            let marked = starts.iter().fold(0, |all, at| all | window(bits.words(), at + offset));
            for rise in ones(!marked).map(|bit| offset + bit).take_while(|&by| by <= top - first) {
                position[last] = first + rise;
                meter.spend((along.len() * position.len()) as u64)?;
                if !along.iter().any(|ray| bits.get(ray.through(position))) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Steps `heaps` to their next arrangement in lexicographic order, if there is one.
fn rearrange(heaps: &mut [u64]) -> bool {
    let Some(ascent) = heaps.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let (head, tail) = heaps.split_at_mut(ascent + 1);
    tail.reverse();
    let larger = tail.partition_point(|&heap| heap <= head[ascent]);
    std::mem::swap(&mut head[ascent], &mut tail[larger]);
    true
}
