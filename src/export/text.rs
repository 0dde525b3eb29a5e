//! Buffered output, field by field.

use std::io::{BufWriter, Write};

use crate::error::Result;

/// Text on its way to an output.
pub(super) struct Text<W: Write>(BufWriter<W>);

impl<W: Write> Text<W> {
    pub(super) fn new(out: W) -> Self {
        Self(BufWriter::with_capacity(1 << 16, out))
    }

    /// Writes `text` with spaces before it up to `width`, and then the byte `end`. The padding of
    /// `write!` is slower, and too narrow for the longest heaps.
    #[inline(always)]
    pub(super) fn field(&mut self, text: &str, width: usize, end: u8) -> Result<()> {
        (text.len()..width).try_for_each(|_| self.0.write_all(b" "))?;
        self.0.write_all(text.as_bytes())?;
        Ok(self.0.write_all(&[end])?)
    }

    /// A [`field`](Self::field) that holds `number`.
    #[inline(always)]
    pub(super) fn number(&mut self, number: u64, width: usize, end: u8) -> Result<()> {
        self.field(itoa::Buffer::new().format(number), width, end)
    }

    #[inline(always)]
    pub(super) fn line(&mut self, text: &str) -> Result<()> {
        self.field(text, 0, b'\n')
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        Ok(self.0.flush()?)
    }
}

/// The length of `number` in decimal.
pub(super) fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}
