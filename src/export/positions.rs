//! Lists of positions as text.

use std::fmt;
use std::io::Write;

use super::format::Format;
use super::text::{Text, digits};
use crate::arith::Int;
use crate::arith::heap::Heap;
use crate::error::Result;
use crate::position::{AsPosition, Point, Position};
use crate::solve::Positions;

/// Positions in a batch: 64 KiB.
const BATCH: usize = 4096;

/// Writes positions one to a line, in constant memory. Call [`finish`](Self::finish) at the end: a
/// writer that is dropped passes on its lines, but cannot report a failure.
///
/// | Format | Text |
/// |---|---|
/// | `Table` | a heading, then two columns that widen as the heaps grow |
/// | `Csv` | the header `x,y`, then a row for each position |
/// | `Summary` | `count=… sum_x=… sum_y=…`, exact at any size, and written only by `finish` |
#[must_use = "the text is complete only after `finish`"]
pub struct PositionWriter<W: Write> {
    text: Text<W>,
    format: Format,
    /// The width of a table's columns.
    width: usize,
    count: u64,
    sums: [Int; 2],
}

impl<W: Write> PositionWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: Format) -> Self {
        Self { text: Text::new(out), format, width: 1, count: 0, sums: [Int::ZERO; 2] }
    }

    /// Writes one position of any size: in a few nanoseconds if it fits machine words.
    ///
    /// # Errors
    /// The output fails.
    #[inline]
    pub fn write<H: Heap>(&mut self, position: impl AsPosition<H>) -> Result<()> {
        let position = position.as_position();
        match position.x.to_word().zip(position.y.to_word()) {
            Some(words) => self.write_slice(&[words.into()]),
            None => self.write_wide(position.admitted()?),
        }
    }

    fn write_wide(&mut self, Point { x, y }: Point) -> Result<()> {
        if self.format == Format::Summary {
            self.add(1, [x, y]);
            return Ok(());
        }
        let (x, y) = (x.to_string(), y.to_string());
        self.begin(1, || x.len().max(y.len()))?;
        self.line(&x, &y)
    }

    #[inline(always)]
    fn write_slice(&mut self, positions: &[Position]) -> Result<()> {
        let (count, heaps) = (positions.len() as u64, || positions.iter().map(|at| [at.x, at.y]));
        if self.format == Format::Summary {
            // A slice holds fewer than 2⁵⁹ positions, so its sums stay below 2¹²³.
            let add = |sums: [i128; 2], at: [u64; 2]| [0, 1].map(|k| sums[k] + i128::from(at[k]));
            self.add(count, heaps().fold([0, 0], add).map(Int::Small));
            return Ok(());
        }
        self.begin(count, || digits(heaps().flatten().fold(0, u64::max)))?;
        let (mut left, mut right) = (itoa::Buffer::new(), itoa::Buffer::new());
        heaps().try_for_each(|[x, y]| self.line(left.format(x), right.format(y)))
    }

    /// Writes a stream to its end, in batches. It is the fastest way.
    ///
    /// # Errors
    /// The output or the stream fails. The positions before a stream's error are written and
    /// flushed, and the writer can go on.
    pub fn write_stream(&mut self, mut positions: Positions) -> Result<()> {
        let mut batch = vec![Position::ORIGIN; BATCH];
        loop {
            match positions.fill(&mut batch) {
                Ok(0) => return Ok(()),
                Ok(filled) => self.write_slice(&batch[..filled])?,
                Err(error) => return self.text.flush().and(Err(error)),
            }
        }
    }

    /// The number of positions so far.
    #[must_use]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Completes the text, and flushes it.
    ///
    /// # Errors
    /// The output fails.
    pub fn finish(mut self) -> Result<()> {
        if self.format == Format::Summary {
            let [x, y] = &self.sums;
            self.text.line(&format!("count={} sum_x={x} sum_y={y}", self.count))?;
        } else {
            self.begin(0, || 0)?;
        }
        self.text.flush()
    }

    /// Prepares for `count` lines with numbers of `width` digits, and writes the heading if it is due.
    #[inline(always)]
    fn begin(&mut self, count: u64, width: impl FnOnce() -> usize) -> Result<()> {
        if self.format == Format::Table {
            self.width = self.width.max(width());
        }
        self.count += count;
        if self.count == count { self.line("x", "y") } else { Ok(()) }
    }

    #[inline(always)]
    fn line(&mut self, x: &str, y: &str) -> Result<()> {
        if self.format == Format::Csv {
            return self.text.field(x, 0, b',').and_then(|()| self.text.line(y));
        }
        self.text.field(x, self.width, b' ')?;
        self.text.field(y, self.width + 1, b'\n')
    }

    fn add(&mut self, count: u64, [x, y]: [Int; 2]) {
        self.count += count;
        self.sums = [&self.sums[0] + x, &self.sums[1] + y];
    }
}

impl<W: Write> fmt::Debug for PositionWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PositionWriter").field("count", &self.count).finish_non_exhaustive()
    }
}
