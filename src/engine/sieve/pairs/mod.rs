//! The pair sieve, for symmetric move sets that have Nim's moves, on the whole board.
//!
//! No heap is in two pairs. So column `x` either holds the mirror of an earlier pair, which shows as
//! a mark on row `x`, or has its pair at its lowest free cell from the diagonal up. Only that triangle
//! is sieved, and each column starts at the lowest diagonal that is not marked.
//!
//! ```text
//! y = 6 │ · · P ·       (1,2)-GDWN. Column 1 starts at (1, 2), as (0, 0) has marked diagonal 0. That
//! y = 5 │ · · x ·       cell is on the ray's line through (0, 0), so its pair is (1, 3). Column 2
//! y = 4 │ · · x ·       starts at (2, 3), and passes a marked row, diagonal and ray. Column 3 holds
//! y = 3 │ · P x ·       the mirror (3, 1).
//! y = 2 │ · x · ·
//! y = 1 │ · · · m
//! y = 0 │ P · · ·
//! ```
//!
//! A mirror attacks the triangle only by a move of bounded length, which [`extras`] sees to, or along
//! a steep line, which the [`store`] marks ahead of time. Columns are settled a batch at a time, by
//! [climbs](super::climb) or, where the moves allow, by [`blocks`].

mod blocks;
mod extras;
mod postponed;
mod store;
#[cfg(test)]
mod tests;

use std::ops::Range;

use blocks::Blocks;
use extras::{Extras, RecentColumns};
use store::{DIAGONALS, ROWS, Store};

use super::band::NarrowBand;
use super::climb::{Marks, closed, hop};
use super::scattered::Scattered;
use super::strips::{ShortStep, Strips};
use crate::engine::source::{Goal, Source};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;
use crate::rules::moves::{MoveSet, Progression};

/// The most columns in a batch. Before that, a batch is this share of the columns so far.
const BATCH: usize = 1024;
const BATCH_SHARE: u64 = 16;

/// The rows that are kept ready above the highest pair, for each column of a batch.
const HEADROOM: u64 = 4;

#[derive(Debug)]
pub(super) struct PairSieve {
    moves: MoveSet,
    /// The lowest row in which column 0 may have its pair.
    first_row: u64,
    store: Store,
    batch: Batch,
    /// The directions that a pair marks at once.
    rays: Vec<usize>,
    /// The direction and the first move of each steep ray or progression of a short step.
    steep: Vec<(usize, Position)>,
    leaps: Vec<Position>,
    recent: RecentColumns,
    extras: Extras,
    /// Whether the moves are Wythoff's, short rays and leaps, so that there are no extras.
    is_plain: bool,
    blocks: Option<Box<Blocks>>,
    /// The pairs of the batch that have been read.
    read: usize,
}

/// The columns in hand.
#[derive(Debug)]
struct Batch {
    columns: Range<u64>,
    /// The first column that is not settled.
    next: u64,
    /// Every diagonal `y − x` below this is marked, and its value when the batch began.
    diagonal: u64,
    first_diagonal: u64,
    /// The row of the highest pair so far.
    highest: u64,
    /// The first `len` are the batch's pairs.
    pairs: Box<[Position; BATCH]>,
    len: usize,
}

impl Batch {
    /// Stores the batch's lines up to well above row `y`.
    fn cover(&self, y: u64, store: &mut Store, meter: &mut Meter) -> Result<()> {
        let headroom = HEADROOM * (self.columns.end - self.columns.start) + 256;
        store.top = store.top.max(y + headroom);
        store.cover(self.columns.clone(), self.first_diagonal, meter)
    }
}

/// Whether `run` takes a fixed amount from `x` and any amount from `y`. If that is none, it is Nim's.
fn is_wall(run: Progression) -> bool {
    run == Progression::COLUMN || run.step == Progression::COLUMN.step && run.start.y == 0
}

impl PairSieve {
    /// Whether it can list the pairs of `moves`.
    pub(super) fn accepts(moves: &MoveSet) -> bool {
        let is_short = |run: Progression| {
            ShortStep::new(run.step).is_some() && run.start.x.max(run.start.y) <= ShortStep::MAX
        };
        let fits = |&run: &Progression| is_wall(run) || is_short(run) || run.is_ray();
        moves.covers(Progression::ROW)
            && moves.progressions().iter().all(fits)
            && moves.band_width().is_none_or(|m| NarrowBand::new(m).is_some())
            && moves.is_symmetric()
    }

    /// With Nim's moves only `(0, 0)` has no option, so in `misere` play only it is passed over.
    pub(super) fn new(moves: &MoveSet, misere: bool) -> Self {
        // Rows and diagonals come first, and then the steep steps, from the least steep.
        let mut runs = moves.progressions().to_vec();
        let is_flat = |run: &Progression| run.step.y <= run.step.x;
        runs.sort_unstable_by(|a, b| {
            is_flat(a).cmp(&is_flat(b)).then(a.step.by_slope(b.step)).then(a.cmp(b))
        });
        let mut steps = vec![Progression::ROW.step, Progression::DIAGONAL.step];
        let (mut rays, mut steep, mut extras) = (Vec::new(), Vec::new(), Extras::default());
        for run in runs.into_iter().filter(|&run| run != Progression::COLUMN) {
            if is_wall(run) {
                extras.walls.push(run.start.x);
                continue;
            } else if ShortStep::new(run.step).is_none() {
                extras.long_rays.push(Scattered::new(run.step));
                continue;
            }
            let index = steps.iter().position(|&step| step == run.step).unwrap_or_else(|| {
                steps.push(run.step);
                steps.len() - 1
            });
            // A column has one P-position, so a move within it does not matter.
            let Progression { start, step } = run;
            let start = if start.x == 0 { Position::new(step.x, start.y + step.y) } else { start };
            if run.is_ray() {
                rays.push(index);
            } else {
                extras.progressions.push((index, start));
            }
            if step.x < step.y {
                steep.push((index, start));
            }
        }
        extras.band = moves.band_width().and_then(NarrowBand::new);
        let is_plain = rays.len() == steps.len() && extras.steps() == 0;

        let steps: Vec<_> = steps.into_iter().filter_map(ShortStep::new).collect();
        let leaps: Vec<_> = moves.leaps().iter().copied().collect();
        let longer = |at: &Position| at.x.max(at.y);
        let start = extras.progressions.iter().map(|(_, start)| longer(start)).fold(0, u64::max);
        let reach = leaps.iter().map(longer).chain(extras.walls.clone()).fold(start, u64::max);
        let pairs = Box::new([Position::ORIGIN; BATCH]);
        Self {
            moves: moves.clone(),
            first_row: misere.into(),
            store: Store::new(&steps, start),
            batch: Batch {
                columns: 0..0,
                next: 0,
                diagonal: 0,
                first_diagonal: 0,
                highest: 0,
                pairs,
                len: 0,
            },
            blocks: (is_plain && leaps.is_empty()).then(|| Blocks::new(&steps)).flatten(),
            rays,
            steep,
            leaps,
            recent: RecentColumns::new(reach),
            extras,
            is_plain,
            read: 0,
        }
    }

    /// Replaces the batch by the next one.
    fn settle_batch(&mut self, meter: &mut Meter) -> Result<()> {
        let (batch, directions) = (&mut self.batch, self.store.strips.len());
        let steps = (2 * directions + self.leaps.len()) as u64 + self.extras.steps();
        // A batch of even the slowest pairs is over in a few milliseconds.
        let most = (BATCH as u64).min((1 << 20) / steps + 1);
        let mut len = (batch.next / BATCH_SHARE).clamp(1, most);
        if let Some(blocks) = &self.blocks {
            len = blocks.whole(len);
        }
        batch.columns = batch.next..self.store.end.min(batch.next + len);
        (batch.len, batch.first_diagonal) = (0, batch.diagonal);
        batch.cover(batch.highest.max(batch.next + batch.diagonal), &mut self.store, meter)?;
        meter.spend(100 + len * steps)?;

        while self.batch.next < self.batch.columns.end {
            let (first, floor) = (self.batch.len, self.batch.next + self.batch.diagonal);
            let mut until = self.batch.columns.end;
            // Mirrors are marked afterwards, so none may lie in the batch.
            if let Some(blocks) = self.blocks.as_mut().filter(|_| floor >= until) {
                until = until.min(blocks.settle(&mut self.batch, &mut self.store, meter)?);
            }
            self.recent.cover(self.store.top + 64, meter)?;
            match (self.is_plain, directions) {
                (true, 2) => self.climb_columns::<2, true>(until, meter)?,
                (true, 4) => self.climb_columns::<4, true>(until, meter)?,
                (true, _) => self.climb_columns::<0, true>(until, meter)?,
                (false, _) => self.climb_columns::<0, false>(until, meter)?,
            }
            for &(index, start) in &self.steep {
                if self.store.may_read(index, floor + start.x, self.batch.next + start.y) {
                    let pairs = &self.batch.pairs[first..self.batch.len];
                    self.store.mark_mirrors(index, start, pairs, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Settles the columns before `until` one at a time. It stops early at a column that holds the
    /// mirror of one of their pairs, or that needs more rows.
    ///
    /// `N` is the number of directions, so that loops over them unroll, or else zero.
    #[inline(never)]
    fn climb_columns<const N: usize, const PLAIN: bool>(
        &mut self,
        until: u64,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { store, batch, rays, leaps, recent, extras, first_row, .. } = self;
        let (mut len, mut diagonal, mut highest) = (batch.len, batch.diagonal, batch.highest);
        // The columns from `first` on that may have a pair.
        let (mut first, mut open) = (batch.next, !store.strips[ROWS].window(batch.next));
        batch.next = loop {
            let x = first + u64::from(open.trailing_zeros());
            if x >= until {
                break until;
            } else if open == 0 {
                (first, open) = (x, !store.strips[ROWS].window(x));
                continue;
            }
            open &= open - 1;
            if !PLAIN {
                extras.enter(x, recent, store, meter)?;
                if store.strips[ROWS].is_marked(x) {
                    continue;
                }
            }
            let (top, strips) = (store.top, unrolled::<N>(&mut store.strips));
            enter(strips, x);
            let floor = (x + diagonal).max(*first_row);
            if floor < top {
                diagonal += u64::from(strips[DIAGONALS].window(x + diagonal).trailing_ones());
            }
            let ceiling = if PLAIN { u64::MAX } else { extras.ceiling(x, recent) };
            let (ring, leaps, long) = (&*recent, &leaps[..], &*extras);
            let others = move |y| ring.leapt(leaps, x, y) | if PLAIN { 0 } else { long.closed(y) };
            let y = climb::<N, PLAIN>(strips, floor, top.min(ceiling), others, meter)?;
            if y >= ceiling {
                continue;
            }
            highest = highest.max(y);
            if y >= top {
                break x;
            }
            let pair = Position::new(x, y);
            if !PLAIN {
                rays.iter().for_each(|&index| strips[index].mark(x, y));
                extras.add(pair, store, meter)?;
            }
            recent.add(pair);
            (batch.pairs[len % BATCH], len) = (pair, len + 1);
            if y < until {
                break x + 1;
            }
        };
        (batch.len, batch.diagonal, batch.highest) = (len, diagonal, highest);
        if !PLAIN && batch.next == until {
            extras.enter(until - 1, recent, store, meter)?;
        }
        if highest >= store.top { batch.cover(highest, store, meter) } else { Ok(()) }
    }
}

/// All of `strips`, with a length that the compiler knows unless `N` is zero.
#[inline(always)]
fn unrolled<const N: usize>(strips: &mut [Strips]) -> &mut [Strips] {
    if N == 0 { strips } else { &mut strips[..N] }
}

/// Makes `x` the current column of all but the rows, which are the same in every column.
#[inline(always)]
fn enter(strips: &mut [Strips], x: u64) {
    strips[DIAGONALS].enter_unit(x, 1);
    strips[DIAGONALS + 1..].iter_mut().for_each(|direction| direction.enter(x));
}

/// The lowest row from `y` up that neither a line nor one of the `others` closes, or else a row from
/// `top` up. If `MARK` is set, the lines of a cell below `top` are marked.
#[inline(always)]
fn climb<const N: usize, const MARK: bool>(
    strips: &mut [Strips],
    y: u64,
    top: u64,
    others: impl Fn(u64) -> u64,
    meter: &mut Meter,
) -> Result<u64> {
    match if y + 64 <= top { !(closed(strips, y) | others(y)) } else { 0 } {
        0 => climb_far::<N, MARK>(strips, y, top, others, meter),
        free => Ok(take_lowest::<MARK>(strips, y, free)),
    }
}

/// [`climb`], where the first window will not do.
#[inline(never)]
fn climb_far<const N: usize, const MARK: bool>(
    strips: &mut [Strips],
    mut y: u64,
    top: u64,
    others: impl Fn(u64) -> u64,
    meter: &mut Meter,
) -> Result<u64> {
    let strips = unrolled::<N>(strips);
    // The cells below `y` are closed.
    while y < top {
        match !(closed(strips, y) | others(y)) {
            0 => y = hop(strips, y, meter)?,
            free if y + u64::from(free.trailing_zeros()) >= top => return Ok(top),
            free => return Ok(take_lowest::<MARK>(strips, y, free)),
        }
    }
    Ok(y)
}

/// The lowest of the `free` rows of the window at `y`. Whole windows are marked, as their places are
/// known long before that row is.
#[inline(always)]
fn take_lowest<const MARK: bool>(strips: &mut [Strips], y: u64, free: u64) -> u64 {
    for direction in strips.iter_mut().filter(|_| MARK) {
        direction.mark_window(y, free & free.wrapping_neg());
    }
    y + u64::from(free.trailing_zeros())
}

impl Source for PairSieve {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        let start = self.batch.next;
        while self.read == self.batch.len && self.batch.next < self.store.end {
            self.settle_batch(meter)?;
            if self.store.has_lost_marks {
                let end = self.store.end;
                *self = Self::new(&self.moves, self.first_row > 0);
                (self.store.end, self.store.may_forget) = (end, false);
            }
            self.read = self.batch.pairs[..self.batch.len].partition_point(|pair| pair.x < start);
        }
        *filled = out.len().min(self.batch.len - self.read);
        out[..*filled].copy_from_slice(&self.batch.pairs[self.read..][..*filled]);
        self.read += *filled;
        Ok(())
    }

    /// A pair closes two columns, and two more for each wall. With Wythoff's moves it takes a diagonal
    /// of its own, which moves the stored rows one further from the column.
    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let pairs = match goal {
            Goal::Columns(columns) => columns / (2 + 2 * self.extras.walls.len() as u64),
            Goal::Count(count) => count,
        };
        let has_diagonals = self.moves.covers(Progression::DIAGONAL);
        meter.afford_memory(if has_diagonals { u128::from(pairs / 8) } else { 0 })
    }

    fn stop_before(&mut self, column: u64) {
        self.store.end = self.store.end.min(column);
    }
}
