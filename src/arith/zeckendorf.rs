//! Zeckendorf numeration, and the Wythoff array that sorts the numbers by it.
//!
//! A long number is converted by halves. If the digits of x are moved up k places, their value
//! becomes x·F(k+1) + y·F(k), where y = ⌊(x + 1)/φ⌋ is their value one place down. That is close to
//! x·φᵏ, so one division finds the upper half of a number's digits.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::big::{self, quotient};
use super::heap::{Heap, IntoHeap, Sealed, natural};
use super::quadratic::Quadratic;
use super::real::Real;
use super::shift::{BLOCK, FIBONACCI, Shift};
use crate::error::{Error, Result};
use crate::limits::{Buffer, Limits, Meter};

/// Numbers as sums of the Fibonacci numbers 1, 2, 3, 5, 8, …, no two of them neighbours.
///
/// Digits come lowest first. Either direction costs O(log length) long multiplications.
///
/// ```
/// use wythoff::arith::Zeckendorf;
///
/// let digits = Zeckendorf::new().digits(12)?; // 1 + 3 + 8
/// assert_eq!(digits, [true, false, true, false, true]);
/// assert_eq!(Zeckendorf::new().value::<u64>(&digits)?, 12);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Zeckendorf {
    limits: Limits,
}

impl Zeckendorf {
    /// The numeration, under the default limits.
    #[must_use]
    pub const fn new() -> Self {
        Self { limits: Limits::new() }
    }

    /// Sets what each later call may spend.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits }
    }

    /// The digits of `n`, up to the highest that is set. Zero has none.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn digits(&self, n: impl IntoHeap) -> Result<Vec<bool>> {
        Ok(encode(n.admitted()?.into_big(), &mut self.limits.meter())?.0)
    }

    /// The number with these digits.
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] if two neighbours are set, [`Error::Overflow`] if the number does
    /// not fit `H`, or a refusal under the [`Limits`].
    pub fn value<H: Heap>(&self, digits: &[bool]) -> Result<H> {
        if let Some(place) = digits.windows(2).position(|pair| pair == [true, true]) {
            let found = format!("set at places {place} and {}", place + 1);
            let requirement = "no two neighbours may be";
            return Err(Error::invalid_parameter("a Zeckendorf word", found, requirement));
        }
        natural("the number", decode(digits, &mut self.limits.meter())?.into())
    }
}

/// The table that holds each positive integer once, and whose rows follow Fibonacci's recurrence.
/// Rows and columns count from 0.
///
/// ```text
/// 1   2   3   5   8  13
/// 4   7  11  18  29  47
/// 6  10  16  26  42  68
/// ```
///
/// Columns 2k and 2k + 1 of a row are a P-position of Wythoff's game. A number's column is the count
/// of zeros below the lowest 1 of its [`Zeckendorf`] word. The array is David Morrison's (1980).
///
/// ```
/// use wythoff::arith::WythoffArray;
///
/// assert_eq!(WythoffArray::new().entry(2, 4)?, 42);
/// assert_eq!(WythoffArray::new().locate(42)?, (2, 4));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WythoffArray {
    limits: Limits,
}

impl WythoffArray {
    /// The array, under the default limits.
    #[must_use]
    pub const fn new() -> Self {
        Self { limits: Limits::new() }
    }

    /// Sets what each later call may spend.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits }
    }

    /// The entry ⌊(row + 1)φ⌋·F(column + 2) + row·F(column + 1), in a few long multiplications.
    ///
    /// # Errors
    /// [`Error::Overflow`] if it does not fit the type of `row`, or a refusal under the [`Limits`].
    pub fn entry<N: IntoHeap>(&self, row: N, column: u64) -> Result<N::Heap> {
        if N::Heap::IS_WORD && column >= PLACES.len() as u64 {
            return Err(Error::Overflow { what: "the entry" });
        }
        let (row, meter) = (row.admitted()?.into_big(), &mut self.limits.meter());
        meter.afford_steps(4 * u128::from(big::product_steps(column / 2, column / 2)))?;
        let lower = Real::from(Quadratic::phi()).floor_times(&(&row + 1), meter)?;
        let shift = Shift::by(column.saturating_add(1), meter)?;
        natural("the entry", shift.value(&lower, &row, meter)?.into())
    }

    /// The row and the column of `x`, in O(log length) long multiplications.
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] for 0, or a refusal under the [`Limits`].
    pub fn locate<N: IntoHeap>(&self, x: N) -> Result<(N::Heap, u64)> {
        let meter = &mut self.limits.meter();
        let (digits, _) = encode(x.admitted()?.into_big(), meter)?;
        let zero = || Error::invalid_parameter("the entry", 0, "the array holds positive numbers");
        let column = digits.iter().position(|&digit| digit).ok_or_else(zero)?;
        // Above its lowest 1 and the 0 that must follow, the word spells the row.
        let row = decode(digits.get(column + 2..).unwrap_or_default(), meter)?;
        Ok((natural("the row", row.into())?, column as u64))
    }
}

/// The place values that fit a machine word.
const PLACES: &[u64] = FIBONACCI.split_at(2).1;

/// The shifts for converting `length` digits, or a refusal at once if that is too long.
fn afforded_ladder(length: usize, meter: &mut Meter) -> Result<Vec<Shift>> {
    let half = length as u64 / 2;
    meter.afford_steps(10 * u128::from(big::product_steps(half, half)))?;
    Shift::ladder(length, meter)
}

/// The digits of `n`, and their value one place down.
pub(crate) fn encode(n: BigInt, meter: &mut Meter) -> Result<(Vec<bool>, BigInt)> {
    // A bit is worth 1.4405 digits.
    let mut digits = Buffer::filled(false, u128::from(n.bits()) * 13 / 9 + 2, meter)?;
    let ladder = afforded_ladder(digits.len(), meter)?;
    let down = write(n, &mut digits, &ladder, meter)?;
    digits.truncate(significant(&digits).len());
    Ok((digits.into_vec(), down))
}

/// Writes `n`, whose word fits `digits` and is at most twice as long as the ladder's last shift. It
/// gives the word's value one place down.
fn write(n: BigInt, digits: &mut [bool], ladder: &[Shift], meter: &mut Meter) -> Result<BigInt> {
    if let Some(mut rest) = n.to_u64() {
        // The greedy method: each place is taken if it fits.
        let mut down = 0;
        for (digit, places) in digits.iter_mut().zip(FIBONACCI[1..].windows(2)).rev() {
            *digit = places[1] <= rest;
            rest -= u64::from(*digit) * places[1];
            down += u64::from(*digit) * places[0];
        }
        return Ok(down.into());
    }
    let (shift, ladder) = ladder.split_last().expect("a block fits a word");
    // Dividing by the Lucas number F(k − 1) + F(k + 1), which is φᵏ rounded, falls at most 1 short.
    let mut upper = quotient(&n, &shift.lucas(), meter)? + 1u32;
    let rest = loop {
        let rest = &n - shift.value(&upper, &shift.over_phi(&(&upper + 1), meter)?, meter)?;
        if !rest.is_negative() {
            break rest;
        }
        upper -= 1;
    };
    let (below, above) = digits.split_at_mut(digits.len().min(BLOCK << ladder.len()));
    let down = write(upper.clone(), above, ladder, meter)?;
    Ok(shift.value_down(&upper, &down, meter)? + write(rest, below, ladder, meter)?)
}

fn significant(digits: &[bool]) -> &[bool] {
    &digits[..digits.iter().rposition(|&digit| digit).map_or(0, |top| top + 1)]
}

fn decode(digits: &[bool], meter: &mut Meter) -> Result<BigInt> {
    let digits = significant(digits);
    let [value, _] = read(digits, &afforded_ladder(digits.len(), meter)?, meter)?;
    Ok(value)
}

/// The value of `digits`, and their value one place down.
fn read(digits: &[bool], ladder: &[Shift], meter: &mut Meter) -> Result<[BigInt; 2]> {
    let Some((shift, ladder)) = ladder.split_last().filter(|_| !digits.is_empty()) else {
        let set = || (0..digits.len()).filter(|&place| digits[place]);
        let value = |down| set().map(|place| PLACES[place.saturating_sub(down)]).sum::<u64>();
        return Ok([value(0).into(), value(1).into()]);
    };
    let (below, above) = digits.split_at(digits.len().min(BLOCK << ladder.len()));
    let ([value, down], [x, y]) = (read(below, ladder, meter)?, read(above, ladder, meter)?);
    Ok([value + shift.value(&x, &y, meter)?, down + shift.value_down(&x, &y, meter)?])
}
