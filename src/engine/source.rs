//! What every method that lists positions looks like from outside.

use super::pace::Pace;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};

/// Which positions a [`Source`] lists, always by `x` and then by `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Those on a board. Its height may be as large as `u64::MAX`, so a sieve spends memory only
    /// on the rows that it reaches.
    Board(Board),
    /// Those with `x ≤ y`, without end. Only for symmetric rules whose columns are finite.
    Pairs,
}

impl Extent {
    /// The board that holds every listed position.
    pub(crate) fn board(self) -> Board {
        match self {
            Self::Board(board) => board,
            Self::Pairs => Board::square(u64::MAX),
        }
    }
}

/// How far a caller means to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Every position with `x` below this.
    Columns(u64),
    /// This many more positions.
    Count(u64),
}

/// A stream of positions, read in batches.
pub(crate) trait Source: Send + Sync {
    /// Writes the next positions to the front of `out`, which is not empty, and counts them in
    /// `filled`, which starts at zero.
    ///
    /// It need not fill `out`, but writing none means that the stream has ended. Positions that
    /// were counted before an error are good. After an error it is not called again.
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()>;

    /// Refuses at once if reaching `goal` is sure to pass the memory limit.
    fn afford(&self, _goal: Goal, _meter: &Meter) -> Result<()> {
        Ok(())
    }

    /// Steps that reading all the way to `goal` is sure to take. They bind only a reader with one
    /// budget, as a stream may be dropped after a few positions.
    fn least_steps(&self, _goal: Goal) -> u128 {
        0
    }

    /// Learns, before it is read, that no position with `x < column` is wanted. It may leave them
    /// out.
    fn start_at(&mut self, _column: u64) {}

    /// Learns that no position with `x ≥ column` is wanted. It may end there, and what it yields
    /// from there on is ignored.
    fn stop_before(&mut self, _column: u64) {}
}

/// The fewest steps in which a sieve settles a column or finds a pair.
const LEAST_STEPS: u128 = 4;

/// Refuses a sieve's run to `goal`, within one budget, if it is sure to pass a limit.
pub(crate) fn afford(source: &dyn Source, goal: Goal, meter: &Meter) -> Result<()> {
    let (Goal::Columns(length) | Goal::Count(length)) = goal;
    source.afford(goal, meter)?;
    meter.afford_steps(source.least_steps(goal).max(u128::from(length) * LEAST_STEPS))
}

/// The part of a source from one column on, which ends exactly where it is told to stop.
#[derive(Default)]
pub(crate) struct Trimmed {
    /// `None` once it has ended.
    source: Option<Box<dyn Source>>,
    start: u64,
    end: Option<u64>,
    /// The latest position that was listed.
    last: Option<Position>,
}

impl Trimmed {
    pub(crate) fn new(source: Box<dyn Source>, start: u64) -> Self {
        Self { source: Some(source), start, end: None, last: None }
    }

    /// The first column that may have more to list.
    pub(crate) fn column(&self) -> u64 {
        self.last.map_or(self.start, |last| last.x)
    }

    /// Goes on by another source of the same positions, which may repeat some.
    pub(crate) fn resume(&mut self, mut source: Box<dyn Source>) {
        self.end.into_iter().for_each(|end| source.stop_before(end));
        self.source = Some(source);
    }
}

impl Source for Trimmed {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        while *filled == 0
            && self.end.is_none_or(|end| self.start < end)
            && let Some(source) = &mut self.source
        {
            let mut written = 0;
            let result = source.fill(out, &mut written, meter);
            let until =
                self.end.map_or(written, |end| out[..written].partition_point(|at| at.x < end));
            let is_early = |&at: &Position| at.x < self.start || Some(at) <= self.last;
            let first = out[..until].partition_point(is_early);
            if first == written && written > 0 {
                meter.report(out[written - 1].x.min(self.start), self.start);
            } else if first > 0 {
                out.copy_within(first..until, 0);
            }
            *filled = until - first;
            self.last = out[..*filled].last().copied().or(self.last);
            if until < written || written == 0 {
                self.source = None;
            }
            // An error past the last column is not the reader's.
            if until == written {
                result?;
            }
        }
        Ok(())
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        self.source.as_ref().map_or(Ok(()), |source| source.afford(goal, meter))
    }

    fn least_steps(&self, goal: Goal) -> u128 {
        self.source.as_ref().map_or(0, |source| source.least_steps(goal))
    }

    fn stop_before(&mut self, column: u64) {
        self.end = Some(self.end.map_or(column, |end| end.min(column)));
        self.source.iter_mut().for_each(|source| source.stop_before(column));
    }
}

/// Visits the positions of a sieve up to `goal`, within one budget of steps. `steady` is how far
/// its columns, or its positions, are not expected to get any cheaper.
pub(crate) fn drain(
    source: Box<dyn Source>,
    goal: Goal,
    steady: u64,
    meter: &mut Meter,
    mut visit: impl FnMut(Position, &mut Meter) -> Result<()>,
) -> Result<()> {
    drain_batches(source, goal, steady, meter, &mut |batch, meter| {
        batch.iter().try_for_each(|&position| visit(position, meter))
    })
}

/// [`drain`], compiled once for all visitors.
fn drain_batches(
    source: Box<dyn Source>,
    goal: Goal,
    steady: u64,
    meter: &mut Meter,
    visit: &mut dyn FnMut(&[Position], &mut Meter) -> Result<()>,
) -> Result<()> {
    const BATCH: usize = 1024;
    afford(&*source, goal, meter)?;
    let (mut source, mut pace) = (Trimmed::new(source, 0), Pace::new(steady, meter));
    let (bound, count) = match goal {
        Goal::Columns(bound) => (bound, u64::MAX),
        Goal::Count(count) => (u64::MAX, count),
    };
    source.stop_before(bound);
    // Not on the stack: each star of a game nests a call.
    let (mut batch, mut visited) = (vec![Position::ORIGIN; BATCH], 0);
    while visited < count {
        let (room, mut filled) = ((count - visited).min(BATCH as u64) as usize, 0);
        let result = source.fill(&mut batch[..room], &mut filled, meter);
        visit(&batch[..filled], meter)?;
        result?;
        let Some(last) = batch[..filled].last() else { break };
        visited += filled as u64;
        let done = if count == u64::MAX { last.x } else { visited };
        meter.report(done, bound.min(count));
        pace.check(done, meter)?;
    }
    Ok(())
}

/// A method that settles one column at a time, from column 0.
pub(crate) trait Columns: Send + Sync {
    /// Appends to `rows`, in order, each `y` that is listed in column `x`. Successive calls have
    /// `x = 0, 1, 2, …`.
    fn column(&mut self, x: u64, rows: &mut Buffer<u64>, meter: &mut Meter) -> Result<()>;

    /// Whether the last call stopped short of its column's end, so that a short read need not wait
    /// for a crowded column. The next call then has the same `x`, and `rows` as they were left.
    fn is_paused(&self) -> bool {
        false
    }

    /// Whether it is proved that no later column has anything to list.
    fn has_ended(&self) -> bool {
        false
    }

    /// See [`Source::least_steps`].
    fn least_steps(&self, _goal: Goal) -> u128 {
        0
    }

    /// See [`Source::afford`].
    fn afford(&self, _goal: Goal, _meter: &Meter) -> Result<()> {
        Ok(())
    }
}

/// Reads [`Columns`] as a [`Source`]. For [`Extent::Pairs`] it drops any rows below the diagonal.
pub(crate) struct ByColumn {
    columns: Box<dyn Columns>,
    upper_only: bool,
    /// The next column to settle, and the first that is not wanted.
    next: u64,
    end: u64,
    /// The rows of column `next − 1`, and how many of them have been read.
    rows: Buffer<u64>,
    read: usize,
}

impl ByColumn {
    pub(crate) fn boxed(columns: impl Columns + 'static, extent: Extent) -> Box<dyn Source> {
        let end = match extent {
            Extent::Board(board) if board.height == 0 => 0,
            Extent::Board(board) => board.width,
            Extent::Pairs => u64::MAX,
        };
        let (columns, upper_only) = (Box::new(columns), extent == Extent::Pairs);
        Box::new(Self { columns, upper_only, next: 0, end, rows: Buffer::new(), read: 0 })
    }
}

impl Source for ByColumn {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        loop {
            let (room, unread) = (&mut out[*filled..], &self.rows[self.read..]);
            let (count, x) = (room.len().min(unread.len()), self.next.wrapping_sub(1));
            room.iter_mut().zip(unread).for_each(|(out, &y)| *out = Position::new(x, y));
            (*filled, self.read) = (*filled + count, self.read + count);
            let is_paused = self.columns.is_paused();
            let is_done = self.next - u64::from(is_paused) >= self.end || self.columns.has_ended();
            if *filled == out.len() || is_done {
                break;
            }
            if !is_paused {
                self.rows.clear();
                (self.next, self.read) = (self.next + 1, 0);
            }
            meter.spend(16)?;
            self.columns.column(self.next - 1, &mut self.rows, meter)?;
            if self.upper_only {
                self.read += self.rows[self.read..].partition_point(|&y| y < self.next - 1);
            }
        }
        Ok(())
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        self.columns.afford(goal, meter)
    }

    fn least_steps(&self, goal: Goal) -> u128 {
        self.columns.least_steps(goal)
    }

    fn stop_before(&mut self, column: u64) {
        self.end = self.end.min(column);
    }
}
