//! An output buffer that writes decimal numbers eight digits at a time.

use std::io::Write;

use crate::arith::Int;
use crate::error::Result;

const CAPACITY: usize = 1 << 16;

/// The digits of `u64::MAX`, and a separator.
const LONGEST_FIELD: usize = 21;

const ZEROS: u64 = u64::from_le_bytes(*b"00000000");
const EIGHT_DIGITS: u64 = 100_000_000;

/// The digits of each number below 10⁴, one in a byte, with the first in the lowest byte.
static QUADS: [u32; 10_000] = {
    let (mut quads, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        quads[n as usize] = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        n += 1;
    }
    quads
};

/// Text on its way to `out`.
pub(super) struct Text<W: Write> {
    out: W,
    bytes: Vec<u8>,
    len: usize,
}

impl<W: Write> Text<W> {
    pub(super) fn new(out: W) -> Self {
        Self { out, bytes: vec![0; CAPACITY], len: 0 }
    }

    /// Writes `number`, then the byte `end`.
    #[inline(always)]
    pub(super) fn word(&mut self, number: u64, end: u8) -> Result<()> {
        if self.len > CAPACITY - LONGEST_FIELD {
            self.spill()?;
        }
        let field = &mut self.bytes[self.len..][..LONGEST_FIELD];
        let length = put_digits(field, number);
        field[length] = end;
        self.len += length + 1;
        Ok(())
    }

    /// [`word`](Self::word), for a number of any size.
    pub(super) fn int(&mut self, number: &Int, end: u8) -> Result<()> {
        match number.to_u64() {
            Some(word) => self.word(word, end),
            None => self.str(&format!("{number}{}", char::from(end))),
        }
    }

    /// [`word`](Self::word), with spaces before it up to `width`.
    pub(super) fn aligned(&mut self, number: u64, width: usize, end: u8) -> Result<()> {
        self.spaces(width.saturating_sub(digits(number)))?;
        self.word(number, end)
    }

    pub(super) fn spaces(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.byte(b' '))
    }

    pub(super) fn str(&mut self, text: &str) -> Result<()> {
        text.bytes().try_for_each(|byte| self.byte(byte))
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) -> Result<()> {
        if self.len == CAPACITY {
            self.spill()?;
        }
        self.bytes[self.len] = byte;
        self.len += 1;
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.spill()?;
        Ok(self.out.flush()?)
    }

    #[cold]
    fn spill(&mut self) -> Result<()> {
        let len = std::mem::take(&mut self.len);
        Ok(self.out.write_all(&self.bytes[..len])?)
    }
}

impl<W: Write> Drop for Text<W> {
    fn drop(&mut self) {
        // As in `BufWriter`, only a flush can report a failure.
        let _ = self.spill();
    }
}

/// The length of `number` in decimal.
pub(super) fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// Writes `number` to the front of `field`, and gives its length. Later bytes may be overwritten.
#[inline(always)]
fn put_digits(field: &mut [u8], number: u64) -> usize {
    if number < EIGHT_DIGITS {
        return put_leading(field, number);
    }
    let high = number / EIGHT_DIGITS;
    let length = if high < EIGHT_DIGITS {
        put_leading(field, high)
    } else {
        let length = put_leading(field, high / EIGHT_DIGITS);
        put_group(field, length, high % EIGHT_DIGITS)
    };
    put_group(field, length, number % EIGHT_DIGITS)
}

/// Writes a number's first group, without leading zeros.
#[inline(always)]
fn put_leading(field: &mut [u8], group: u64) -> usize {
    let digits = spread(group);
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    field[..8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    8 - zeros as usize
}

/// Writes all eight digits of a later group at `start`, and gives their end.
#[inline(always)]
fn put_group(field: &mut [u8], start: usize, group: u64) -> usize {
    field[start..][..8].copy_from_slice(&(spread(group) | ZEROS).to_le_bytes());
    start + 8
}

/// The eight digits of `group`, laid out as in [`QUADS`].
#[inline(always)]
fn spread(group: u64) -> u64 {
    let group = group as u32;
    u64::from(QUADS[(group / 10_000) as usize]) | u64::from(QUADS[(group % 10_000) as usize]) << 32
}
