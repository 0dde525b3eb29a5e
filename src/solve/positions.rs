//! Streams of positions.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use crate::arith::Int;
use crate::arith::heap::{Heap, IntoHeap};
use crate::engine::source::{Extent, Goal, Source, Trimmed};
use crate::error::{Error, Result};
use crate::formula::pairs::PointStream;
use crate::limits::Meter;
use crate::plan::{PairStream, Plan, engines};
use crate::position::{Board, Point, Position};

/// The most positions that are computed ahead of the reader: 16 KiB.
const BATCH: usize = 1024;

/// The most positions that a source writes between two progress reports.
const LONGEST_FILL: usize = 1 << 16;

/// Positions in order, by `x` and then by `y`, computed as they are read.
///
/// A stream that cannot go on yields one error and then ends. It never ends early in silence.
///
/// ```
/// use wythoff::{Position, Solve, games::Gdwn};
///
/// let pairs = Gdwn::new(1, 2)?.pairs()?.first(3)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(pairs, [(0, 0), (1, 3), (2, 6)].map(Position::from));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[must_use = "a stream computes nothing until it is read"]
pub struct Positions<H = u64> {
    /// `buffer[read..]` has been computed but not yielded.
    buffer: Vec<Position>,
    read: usize,
    feed: Feed,
    heap: PhantomData<H>,
}

enum Producer {
    Words(Trimmed),
    Points(PointStream),
    Failed(Error),
    Ended,
}

/// A producer, cut to the part that is wanted.
struct Feed {
    producer: Producer,
    meter: Meter,
    /// Only `start ≤ x < bound` is wanted.
    start: Int,
    bound: Option<Int>,
    /// The columns that the producer crosses before it reaches `start`.
    run_up: u64,
    /// A column takes at least so many steps.
    column_steps: u128,
    /// How many positions have been passed on, and how many are wanted in all.
    passed: u64,
    quota: Option<u64>,
}

impl<H: Heap> Positions<H> {
    /// The pairs from column `start` on.
    pub(super) fn pairs(game: &Plan, start: Int) -> Result<Self> {
        let mut meter = game.meter();
        Ok(Self::new(game.stream(&start, H::IS_WORD, &mut meter)?, start, meter))
    }

    fn new(stream: PairStream, start: Int, meter: Meter) -> Self {
        let column = start.clamped();
        let (producer, run_up) = match stream {
            PairStream::Points(stream) => (Producer::Points(stream), 0),
            PairStream::Words(source) => (Producer::Words(Trimmed::new(source, column)), 0),
            PairStream::Swept(source) => (Producer::Words(Trimmed::new(source, column)), column),
        };
        let feed = Feed {
            producer,
            meter,
            start,
            bound: None,
            run_up,
            column_steps: 1,
            passed: 0,
            quota: None,
        };
        Self { buffer: Vec::new(), read: 0, feed, heap: PhantomData }
    }

    /// Ends the stream before `x` reaches `bound`. Unlike `take_while`, this lets the work report
    /// progress and save memory.
    ///
    /// # Errors
    /// Getting there is sure to pass the memory limit.
    pub fn below(mut self, bound: impl IntoHeap<Heap = H>) -> Result<Self> {
        let bound = self.feed.bound.take().into_iter().fold(bound.admitted()?, Int::min);
        if let Producer::Words(source) = &mut self.feed.producer {
            source.afford(Goal::Columns(bound.clamped()), &self.feed.meter)?;
            bound.to_u64().into_iter().for_each(|column| source.stop_before(column));
        }
        let wanted = self.buffer.partition_point(|position| Int::from(position.x) < bound);
        self.buffer.truncate(wanted.max(self.read));
        self.feed.bound = Some(bound);
        Ok(self)
    }

    /// Ends the stream after `count` more positions. Unlike `take`, this lets the work report
    /// progress.
    ///
    /// # Errors
    /// Getting there is sure to pass the memory limit.
    pub fn first(mut self, count: u64) -> Result<Self> {
        let buffered = count.min((self.buffer.len() - self.read) as u64);
        self.buffer.truncate(self.read + buffered as usize);
        if let (Producer::Words(source), None) = (&self.feed.producer, &self.feed.bound) {
            source.afford(Goal::Count(count - buffered), &self.feed.meter)?;
        }
        let quota = self.feed.passed.saturating_add(count - buffered);
        self.feed.quota = Some(self.feed.quota.map_or(quota, |known| known.min(quota)));
        Ok(self)
    }

    /// The same stream, for a reader that has no use for a part of it, such as a sum or a picture.
    ///
    /// A stream has the step limit anew for each batch, so it may run for ever. This refuses one whose
    /// end, as [`below`](Self::below) or [`first`](Self::first) set it, is plainly too far. Call it
    /// before reading.
    ///
    /// ```
    /// use wythoff::{Solve, games::Wythoff};
    ///
    /// assert_eq!(Wythoff.pairs_below(10)?.affordable()?.count(), 7);
    /// assert!(Wythoff.pairs_below(u64::MAX)?.affordable().is_err());
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::StepLimit`] if it has more columns or positions than the limit has steps, or is sure
    /// to take more steps than that.
    pub fn affordable(self) -> Result<Self> {
        let Feed { producer, meter, start, bound, quota, column_steps, .. } = &self.feed;
        let columns = bound.as_ref().map(|end| {
            (
                Goal::Columns(end.clamped()),
                u128::from((end.max(start) - start).clamped()) * column_steps,
            )
        });
        let count = quota.map(|count| (Goal::Count(count), count.into()));
        let steps = columns.into_iter().chain(count).map(|(goal, least)| match producer {
            Producer::Words(source) => source.least_steps(goal).max(least),
            _ => least,
        });
        meter.afford_steps(steps.min().unwrap_or(0))?;
        Ok(self)
    }

    #[inline(never)]
    fn refill(&mut self) -> Result<Option<Position<H>>> {
        if matches!(self.feed.producer, Producer::Points(_)) {
            return self.feed.next_point()?.map(Point::into_position).transpose();
        }
        // Batches start small, so that a short read of a slow stream computes little in vain.
        let so_far = self.feed.run_up.saturating_add(self.feed.passed);
        self.buffer.resize(so_far.clamp(1, BATCH as u64) as usize, Position::ORIGIN);
        let filled = self.feed.next_words(&mut self.buffer);
        self.buffer.truncate(*filled.as_ref().unwrap_or(&0));
        self.read = self.buffer.len().min(1);
        filled.map(|_| self.buffer.first().map(widen))
    }
}

impl Positions {
    /// The cells of Grundy value `value`, or the P-positions for 0, from column `start` on.
    pub(crate) fn columns(game: &Plan, value: u64, start: u64) -> Result<Self> {
        Ok(Self::new(PairStream::Swept(game.columns(value, start)?), start.into(), game.meter()))
    }

    pub(super) fn on_board(game: &Plan, board: Board) -> Result<Self> {
        let mut meter = game.meter();
        let source = engines::source(&game.rules, Extent::Board(board), &mut meter)?;
        let mut positions = Self::new(PairStream::Words(source), Int::ZERO, meter);
        positions.feed.column_steps = engines::least_a_column(&game.rules, board).max(1);
        positions.below(board.width)
    }

    /// The cells of Grundy value `value`.
    pub(super) fn cells(game: &Plan, value: u64, extent: Extent) -> Result<Self> {
        let mut meter = game.meter();
        Ok(Self::new(PairStream::Words(game.cells(value, extent, &mut meter)?), Int::ZERO, meter))
    }

    /// Writes the next positions to `out`, and gives their number. That is less than `out.len()`
    /// only when the stream has ended or has an error to give next.
    ///
    /// # Errors
    /// The stream cannot go on. Call until `Ok(0)` to be sure of seeing it.
    pub fn fill(&mut self, out: &mut [Position]) -> Result<usize> {
        let mut filled = out.len().min(self.buffer.len() - self.read);
        out[..filled].copy_from_slice(&self.buffer[self.read..][..filled]);
        self.read += filled;
        while filled < out.len()
            && !(filled > 0 && matches!(self.feed.producer, Producer::Failed(_)))
        {
            let room = (out.len() - filled).min(LONGEST_FILL);
            match self.feed.next_words(&mut out[filled..][..room]) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) if filled == 0 => return Err(error),
                Err(error) => self.feed.producer = Producer::Failed(error),
            }
        }
        Ok(filled)
    }
}

impl Feed {
    /// How many more positions may be passed on.
    fn allowance(&self) -> u64 {
        self.quota.map_or(u64::MAX, |quota| quota - self.passed)
    }

    /// Writes at least one position, unless the stream has ended.
    fn next_words(&mut self, out: &mut [Position]) -> Result<usize> {
        let allowance = self.allowance().min(out.len() as u64) as usize;
        let run_up = if self.passed == 0 { self.run_up } else { 0 };
        let room = run_up.saturating_add(allowance as u64).min(out.len() as u64) as usize;
        let mut source = match std::mem::replace(&mut self.producer, Producer::Ended) {
            _ if allowance == 0 => return Ok(0),
            Producer::Words(source) => source,
            Producer::Failed(error) => return Err(error),
            Producer::Points(_) | Producer::Ended => return Ok(0),
        };
        self.meter.renew_steps();
        self.meter.spend(1)?;
        let mut filled = 0;
        let result = source.fill(&mut out[..room], &mut filled, &mut self.meter);
        let wanted = filled.min(allowance);
        let Some(last) = out[..wanted].last() else { return result.map(|()| 0) };
        self.producer = result.map_or_else(Producer::Failed, |()| Producer::Words(source));
        self.passed += wanted as u64;
        self.report(&last.x.into());
        Ok(wanted)
    }

    fn next_point(&mut self) -> Result<Option<Point>> {
        let producer = std::mem::replace(&mut self.producer, Producer::Ended);
        let (Producer::Points(mut stream), 1..) = (producer, self.allowance()) else {
            return Ok(None);
        };
        self.meter.renew_steps();
        self.meter.spend(1)?;
        let point = stream(&mut self.meter)?;
        if self.bound.as_ref().is_some_and(|bound| point.x >= *bound) {
            return Ok(None);
        }
        self.producer = Producer::Points(stream);
        self.passed += 1;
        self.report(&point.x);
        Ok(Some(point))
    }

    fn report(&mut self, x: &Int) {
        let offset = |x: &Int| (x - &self.start).clamped();
        match (self.quota, &self.bound) {
            (Some(quota), _) => self.meter.report(self.passed, quota),
            (None, Some(bound)) => self.meter.report(offset(x), offset(bound)),
            (None, None) => {}
        }
    }
}

#[inline]
pub(super) fn widen<H: Heap>(position: &Position) -> Position<H> {
    Position::new(position.x.into(), position.y.into())
}

impl<H: Heap> Iterator for Positions<H> {
    type Item = Result<Position<H>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Some(position) = self.buffer.get(self.read) else { return self.refill().transpose() };
        self.read += 1;
        Some(Ok(widen(position)))
    }

    /// A batch at a time, so that the place in the buffer stays in a register.
    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut folded: B, mut step: F) -> B {
        loop {
            let batch = self.buffer[self.read..].iter();
            folded = batch.fold(folded, |folded, position| step(folded, Ok(widen(position))));
            self.read = self.buffer.len();
            let Some(item) = self.refill().transpose() else { return folded };
            folded = step(folded, item);
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let buffered = self.buffer.len() - self.read;
        let rest = self.feed.quota.and_then(|_| usize::try_from(self.feed.allowance()).ok());
        (buffered, rest.and_then(|rest| rest.checked_add(buffered)))
    }
}

impl<H: Heap> FusedIterator for Positions<H> {}

impl<H> fmt::Debug for Positions<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").finish_non_exhaustive()
    }
}
