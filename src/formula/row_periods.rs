//! The periods of the first rows, proved by a repeated state.
//!
//! Row `r` is the cells `(r, n)`. Suppose that only finitely many moves `(i, j)` have `i ≤ row`. Then
//! the next values of the rows up to `row` follow from those of the last few `n`. Call these the
//! state. The next state depends on the state alone, so once one repeats, all that follows it repeats
//! for ever. With the leaps (0, 1) and (0, 2), row 0 has the Grundy values 0 1 2 0 1. The state `0 1`
//! has come again after three cells, so the value at `n` is `n mod 3`.
//!
//! With the vertical ray as well, a row holds each Grundy value once, so it *rises*. The state then
//! also has the values that each row has used, and `n` is taken off every value in it. What repeats
//! is `G(r, n) − n`. Dress, Flammenkamp and Pink (1999) proved Wythoff's rows additively periodic.

use std::collections::VecDeque;
use std::fmt;

use crate::arith::Int;
use crate::arith::heap::{IntoHeap, Sealed};
use crate::engine::measure::Measure;
use crate::engine::memo::Valuation;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Lease, Meter};
use crate::nimber::Nimber;
use crate::position::Position;
use crate::rules::moves::{MoveSet, Progression};

/// All the Grundy values `G(r, n)` with one first heap `r`.
///
/// `G(r, n + period) = G(r, n) + period` for every `n ≥ start`. That is proved, not sampled.
///
/// ```
/// use wythoff::{BigUint, Solve, games::Wythoff};
///
/// let row = &Wythoff.row_periods(5)?[5];
/// assert_eq!((row.period(), row.start()), (24, 27));
/// let far = BigUint::from(24u32).pow(100);
/// assert_eq!(row.value(&far + 30u32)?.value(), far + row.value(30)?.value());
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RowPeriod {
    row: u64,
    start: u64,
    /// Users see only rows that rise.
    rises: bool,
    /// The values up to the end of the first period, each less `n` if the row rises.
    offsets: Vec<i64>,
}

impl RowPeriod {
    /// The first heap, `r`.
    #[must_use]
    pub fn row(&self) -> u64 {
        self.row
    }

    /// The least period of `G(r, n) − n`.
    #[must_use]
    pub fn period(&self) -> u64 {
        self.offsets.len() as u64 - self.start
    }

    /// The least `n` from which the period holds.
    #[must_use]
    pub fn start(&self) -> u64 {
        self.start
    }

    /// The Grundy value of `(row, n)`, for one division of `n` by the period.
    ///
    /// # Errors
    /// `n` is a `u64` and the value does not fit one, or it is past the [limit](crate::Heap).
    pub fn value<N: IntoHeap>(&self, n: N) -> Result<Nimber<N::Heap>> {
        N::Heap::from_int(self.at(&n.admitted()?)).map(Nimber)
    }

    pub(crate) fn rises(&self) -> bool {
        self.rises
    }

    /// Whether it has a value at `n`. A row that was cut short has the period 0.
    pub(crate) fn reaches(&self, n: &Int) -> bool {
        self.period() > 0 || *n < self.start.into()
    }

    /// The value at an `n` that it reaches.
    pub(crate) fn at(&self, n: &Int) -> Int {
        let early = n
            .to_u64()
            .filter(|&n| n < self.start)
            .or_else(|| ((n - self.start).div_mod(&self.period().into()).1 + self.start).to_u64());
        let offset = Int::Small(self.offsets[early.expect("it is a word") as usize].into());
        if self.rises { offset + n } else { offset }
    }
}

impl fmt::Debug for RowPeriod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RowPeriod")
            .field("row", &self.row)
            .field("period", &self.period())
            .field("start", &self.start)
            .finish_non_exhaustive()
    }
}

/// The periods of `G(r, n) − n` in `n`, for each `r` in `0..=row`.
pub(crate) fn additive(moves: &MoveSet, row: u64, meter: &mut Meter) -> Result<Vec<RowPeriod>> {
    if !moves.covers(Progression::COLUMN) {
        let reason = "it needs the ray (0, 1), by which a row holds each value once";
        return Err(Error::not_applicable("an additive period", reason));
    }
    up_to(moves, &Measure::GRUNDY, Position::new(row, u64::MAX), meter)
}

/// The rows up to `corner.x`, which are cut short if no period shows by `corner.y`. Where they rise,
/// `measure` must be the Grundy value.
pub(crate) fn up_to(
    moves: &MoveSet,
    measure: &Measure,
    corner: Position,
    meter: &mut Meter,
) -> Result<Vec<RowPeriod>> {
    let mut strip = FirstRows::new(moves, measure, corner, meter)?;
    // Brent's search: each state is compared with a saved one, which is renewed at longer and
    // longer intervals.
    let mut saved: Option<RowsSnapshot> = None;
    let cycle_start = loop {
        strip.advance(meter)?;
        match &saved {
            _ if strip.n as u64 > corner.y => break strip.n,
            Some(earlier) if strip.repeats(earlier, meter)? => break earlier.n,
            Some(earlier) if strip.n <= earlier.n + earlier.n / 2 => {}
            _ => saved = (strip.n >= strip.depth).then(|| strip.state()),
        }
    };
    let (mut periods, mut offsets) = (Buffer::new(), Lease::default());
    for r in 0..strip.rows {
        let period = strip.row_period(r, cycle_start, meter)?;
        offsets.grow(size_of_val(&*period.offsets) as u128, meter)?;
        periods.push(period, meter)?;
    }
    Ok(periods.into_vec())
}

/// The values that one row has used, relative to `n`.
#[derive(Clone, Default, PartialEq, Eq)]
struct Used {
    /// The least value that is free.
    least: i64,
    /// Whether each value from `least` on is used, up to the last that is.
    above: VecDeque<bool>,
}

impl Used {
    /// Uses the least free value that is none of `options`, which are at `most` so many,
    /// and moves on to the next `n`.
    fn take(
        &mut self,
        options: impl Iterator<Item = i64>,
        most: usize,
        seen: &mut Vec<bool>,
    ) -> i64 {
        seen.clear();
        seen.extend(&self.above);
        seen.resize(self.above.len() + most, false);
        for index in options.filter_map(|value| usize::try_from(value - self.least).ok()) {
            seen.get_mut(index).into_iter().for_each(|seen| *seen = true);
        }
        let index = seen.iter().take_while(|&&seen| seen).count();
        let taken = self.least + index as i64;
        self.above.resize(self.above.len().max(index + 1), false);
        self.above[index] = true;
        while self.above.front() == Some(&true) {
            self.above.pop_front();
            self.least += 1;
        }
        self.least -= 1;
        taken
    }
}

/// An earlier state. Its last offsets are still in the strip.
struct RowsSnapshot {
    n: usize,
    used: Vec<Used>,
    digest: u64,
}

/// The first rows, up to some `n`.
struct FirstRows {
    rows: usize,
    measure: Measure,
    /// The moves `(i, j)` with `i < rows` but for the vertical ray, sorted, and the largest `j` among them.
    moves: Buffer<(usize, usize)>,
    depth: usize,
    n: usize,
    /// As in [`RowPeriod`], by `n` and then by `r`.
    offsets: Buffer<i64>,
    /// Empty unless the rows rise.
    used: Vec<Used>,
    /// For `used`, its saved copy and `seen`.
    _lease: Lease,
    /// A rolling hash of the offsets of the last `depth` values of `n`. It only saves comparing
    /// them. `expiry` is the weight that an offset has reached when it leaves.
    digest: u64,
    expiry: u64,
    /// Scratch, for the values of the options of a cell.
    seen: Vec<bool>,
    options: Vec<u32>,
}

const DIGEST_BASE: u64 = 0x9e37_79b9_7f4a_7c15;

impl FirstRows {
    fn new(
        moves: &MoveSet,
        measure: &Measure,
        corner: Position,
        meter: &mut Meter,
    ) -> Result<Self> {
        let rises = moves.covers(Progression::COLUMN);
        assert!(!rises || *measure == Measure::GRUNDY, "only Grundy values rise");
        let (rows, depth) = (u128::from(corner.x) + 1, depth(moves, corner).map_err(endless)?);
        let offsets = Buffer::with_capacity(rows.saturating_mul(depth.saturating_add(1)), meter)?;
        let mut across = Buffer::new();
        for taken in moves.within(Position::new(corner.x, depth as u64)) {
            meter.spend(4 * moves.progressions().len() as u64)?;
            if taken.x > 0 || !rises {
                across.push((taken.x as usize, taken.y as usize), meter)?;
            }
        }
        across.sort_unstable();
        let probes = across.iter().map(|&(i, j)| (rows - i as u128) * (depth + 1 - j as u128));
        meter.afford_steps(probes.fold(0, u128::saturating_add))?;
        // With K moves, every offset lies in −K..=K. That sizes the two copies of the used values,
        // with room for them to double as they grow.
        let span = 2 * across.len() as u128 + 2;
        let rising = if rises { rows } else { 0 };
        let _lease =
            Lease::new(rising * (3 * span + 2 * size_of::<Used>() as u128) + 4 * span, meter)?;
        let window = (rows * depth) as usize;
        Ok(Self {
            rows: rows as usize,
            measure: measure.clone(),
            moves: across,
            depth: depth as usize,
            n: 0,
            offsets,
            used: vec![Used::default(); rising as usize],
            _lease,
            digest: 0,
            expiry: num_traits::pow(std::num::Wrapping(DIGEST_BASE), window).0,
            seen: Vec::new(),
            options: Vec::new(),
        })
    }

    /// Settles the next `n` in every row.
    fn advance(&mut self, meter: &mut Meter) -> Result<()> {
        for r in 0..self.rows {
            let moves = &self.moves[..self.moves.partition_point(|&(i, _)| i <= r)];
            meter.spend(if self.used.is_empty() { 16 } else { 32 } + 2 * moves.len() as u64)?;
            let here = self.offsets.len();
            let fitting = moves.iter().filter(|&&(_, j)| j <= self.n);
            let options = fitting.map(|&(i, j)| (self.offsets[here - j * self.rows - i], j as i64));
            let offset = if let Some(used) = self.used.get_mut(r) {
                used.take(options.map(|(offset, j)| offset - j), moves.len(), &mut self.seen)
            } else {
                self.options.clear();
                self.options.extend(options.map(|(value, _)| value as u32));
                self.measure.combine(&self.options).into()
            };
            self.offsets.push(offset, meter)?;
            let old = here.checked_sub(self.depth * self.rows).map_or(0, |old| self.offsets[old]);
            let change = (offset as u64).wrapping_sub(self.expiry.wrapping_mul(old as u64));
            self.digest = self.digest.wrapping_mul(DIGEST_BASE).wrapping_add(change);
        }
        self.n += 1;
        meter.report_steps();
        Ok(())
    }

    fn state(&self) -> RowsSnapshot {
        RowsSnapshot { n: self.n, used: self.used.clone(), digest: self.digest }
    }

    /// Whether the current state is exactly `earlier`.
    fn repeats(&self, earlier: &RowsSnapshot, meter: &mut Meter) -> Result<bool> {
        if self.digest != earlier.digest || self.used != earlier.used {
            return Ok(false);
        }
        let last = |n: usize| &self.offsets[(n - self.depth) * self.rows..n * self.rows];
        meter.spend(last(self.n).len() as u64)?;
        Ok(last(self.n) == last(earlier.n))
    }

    /// The period of row `r`, given that the state at `from` is the current one. If that is this
    /// very `n`, the row is cut short.
    fn row_period(&self, r: usize, from: usize, meter: &mut Meter) -> Result<RowPeriod> {
        let offset = |n: usize| self.offsets[n * self.rows + r];
        let cycle = self.n - from;
        // The least period divides the cycle, and the cycle is one.
        let mut period = cycle;
        for divisor in (1..cycle).filter(|&divisor| cycle.is_multiple_of(divisor)) {
            let matched =
                (from..self.n - divisor).take_while(|&n| offset(n) == offset(n + divisor));
            let matched = matched.count();
            meter.spend(2 * matched as u64)?;
            if matched == cycle - divisor {
                period = divisor;
                break;
            }
        }
        let breaks = |&n: &usize| period == 0 || offset(n) != offset(n + period);
        let start = (0..from).rfind(breaks).map_or(0, |n| n + 1);
        meter.spend(4 * self.n as u64)?;
        let offsets = Buffer::collect((0..start + period).map(offset), meter)?.into_vec();
        Ok(RowPeriod { row: r as u64, start: start as u64, rises: !self.used.is_empty(), offsets })
    }
}

/// The most that a move within the rows up to `corner.x` takes from the second heap, the vertical ray
/// aside. It stops at `corner.y + 1`, as no state of that depth is compared before the rows are cut
/// short. `Err` has moves for which it has no bound.
pub(crate) fn depth(moves: &MoveSet, corner: Position) -> Result<u128, Progression> {
    let row = corner.x;
    let has_band = row > 0 || !moves.covers(Progression::COLUMN);
    let band = moves.band_width().filter(|_| has_band).map(|m| u128::from(row) + u128::from(m - 1));
    let leaps = moves.leaps().iter().take_while(|leap| leap.x <= row).map(|leap| leap.y.into());
    let mut depth = leaps.chain(band).max().unwrap_or(0);
    for &run in moves.progressions().iter().filter(|&&run| run != Progression::COLUMN) {
        let Some(room) = row.checked_sub(run.start.x) else { continue };
        let steps = room.checked_div(run.step.x).ok_or(run)?;
        depth = depth.max(u128::from(run.start.y) + u128::from(steps) * u128::from(run.step.y));
    }
    Ok(depth.min(u128::from(corner.y) + 1))
}

fn endless(Progression { start, step }: Progression) -> Error {
    Error::out_of_reach(format!(
        "the moves {start} + t·{step} reach endlessly many cells of another row, so the rows from \
         {} on have no finite state",
        start.x
    ))
}
