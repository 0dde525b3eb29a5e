//! Numbers as people type them, read by recursive descent.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/") signed | power }      as in 2√2; never before a digit
//! signed  = ("+" | "-") signed | power
//! power   = atom [ "^" signed | "²" ]
//! atom    = decimal | "phi" | "sqrt" atom | "(" sum ")"
//! ```

use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::big::{self, MAX_DIGITS};
use super::heap::Heap;
use super::quadratic::Quadratic;
use crate::error::{Error, Result, excerpt};
use crate::limits::{Limits, Meter};

/// The deepest nesting of parentheses, signs, roots and powers in a number's text.
pub const MAX_NESTING: u64 = 100;

/// Room for the four parts of a quadratic number at the size limit, with separators.
const MAX_BYTES: u64 = 8 * MAX_DIGITS;

/// Reads a whole number such as `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6` or `2^64-1`.
///
/// A million digits cost a few long multiplications.
///
/// ```
/// use wythoff::{BigUint, arith::parse_whole};
///
/// assert_eq!(parse_whole::<u64>("2.5e6")?, 2_500_000);
/// assert_eq!(parse_whole::<BigUint>("10^100")?, BigUint::from(10u32).pow(100));
/// assert!(parse_whole::<u64>("10^100").is_err());
/// # Ok::<(), wythoff::Error>(())
/// ```
///
/// # Errors
/// [`Error::Syntax`] for text that is no number, is negative or is not whole, [`Error::Overflow`]
/// if it does not fit `H`, and [`Error::TooLarge`] past [`MAX_DIGITS`] or [`MAX_NESTING`].
pub fn parse_whole<H: Heap>(text: &str) -> Result<H> {
    let value: Quadratic = text.parse()?;
    if !value.is_integer() {
        return Err(Error::syntax(text, "it is not a whole number"));
    }
    if value.a.is_negative() {
        return Err(Error::syntax(text, "it is negative, and the least allowed is 0"));
    }
    H::from_int(value.a.into()).map_err(|_| Error::Overflow { what: "the number" })
}

impl FromStr for Quadratic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() as u64 > MAX_BYTES {
            return Err(Error::TooLarge { what: "the length of the text", limit: MAX_BYTES });
        }
        let mut parser = Parser { text, rest: text, depth: 0, meter: Limits::new().meter() };
        let value = parser.sum()?;
        if parser.rest.trim_start().is_empty() {
            Ok(value)
        } else {
            Err(parser.expected("an operator or the end"))
        }
    }
}

const MINUS: &[&str] = &["-", "−"];
const PHI: &[&str] = &["phi", "φ", "ϕ"];
const ROOT: &[&str] = &["sqrt", "√"];

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: u64,
    meter: Meter,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<Quadratic> {
        let mut total = self.product()?;
        loop {
            let term = if self.take(&["+"]) {
                self.product()?
            } else if self.take(MINUS) {
                -self.product()?
            } else {
                return Ok(total);
            };
            total = total.plus(&term, &mut self.meter)?;
        }
    }

    fn product(&mut self) -> Result<Quadratic> {
        let mut total = self.signed()?;
        let mut after_division = false;
        loop {
            if self.take(&["/"]) {
                total = total.over(&self.signed()?, &mut self.meter)?;
                after_division = true;
            } else if self.take(&["*", "·", "×"]) {
                total = total.times(&self.signed()?, &mut self.meter)?;
                after_division = false;
            } else if [PHI, ROOT, &["("]].iter().all(|words| self.after(words).is_none()) {
                return Ok(total);
            } else if after_division {
                let reason = "a/bc can be read in two ways: write a/(bc) or a/b*c";
                return Err(Error::syntax(self.text, reason));
            } else {
                total = total.times(&self.power()?, &mut self.meter)?;
            }
        }
    }

    fn signed(&mut self) -> Result<Quadratic> {
        if self.take(MINUS) {
            Ok(-self.nested(Self::signed)?)
        } else if self.take(&["+"]) {
            self.nested(Self::signed)
        } else {
            self.power()
        }
    }

    fn power(&mut self) -> Result<Quadratic> {
        let mut base = self.atom()?;
        if self.take(&["²"]) {
            return base.times(&base, &mut self.meter);
        }
        if !self.take(&["^", "**"]) {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        if !exponent.is_rational() || exponent.c > 2.into() {
            return Err(Error::syntax(self.text, "an exponent must be a multiple of 1/2"));
        }
        if !exponent.is_integer() {
            base = self.root(base)?;
        }
        base.power(&exponent.a, &mut self.meter)
    }

    fn atom(&mut self) -> Result<Quadratic> {
        if self.take(PHI) {
            Ok(Quadratic::phi())
        } else if self.take(ROOT) {
            let radicand = self.nested(Self::radicand)?;
            self.root(radicand)
        } else if self.take(&["("]) {
            let value = self.nested(Self::sum)?;
            if self.take(&[")"]) { Ok(value) } else { Err(self.expected("`)`")) }
        } else {
            self.decimal()
        }
    }

    fn radicand(&mut self) -> Result<Quadratic> {
        if self.take(MINUS) { Ok(-self.atom()?) } else { self.atom() }
    }

    fn root(&mut self, x: Quadratic) -> Result<Quadratic> {
        if (-&x).is_positive() {
            return Err(Error::NegativeRadicand { radicand: excerpt(x) });
        }
        if !x.is_rational() {
            return Err(Error::syntax(self.text, "only a rational number may stand under a root"));
        }
        let d = big::product(&x.a, &x.c, &mut self.meter)?;
        Quadratic { a: BigInt::ZERO, b: BigInt::one(), d, c: x.c }.simplified(&mut self.meter)
    }

    /// Digits, with or without a point and an exponent of ten.
    fn decimal(&mut self) -> Result<Quadratic> {
        self.rest = self.rest.trim_start();
        let mut digits = self.digits();
        let point = digits.len();
        if let Some(rest) = self.rest.strip_prefix('.') {
            self.rest = rest;
            digits.extend(self.digits());
        }
        if digits.is_empty() {
            return Err(self.expected("a number"));
        }
        let zeros = digits.iter().rev().take_while(|&&digit| digit == 0).count();
        digits.truncate(digits.len() - zeros);
        let scale = self.exponent()? + point as i128 - digits.len() as i128;
        let digits = &digits[digits.iter().take_while(|&&digit| digit == 0).count()..];
        if digits.is_empty() {
            return Ok(Quadratic::default());
        }
        let length = (digits.len() as i128 + scale.max(0) - 1).max(-scale);
        if length > MAX_DIGITS.into() {
            return Err(big::TOO_LONG);
        }
        let bits = 4 * digits.len() as u64;
        big::pay(2, bits, bits, &mut self.meter)?;
        let scale = Quadratic::from(10).power(&scale.into(), &mut self.meter)?;
        Quadratic::from(big::from_digits(digits)).times(&scale, &mut self.meter)
    }

    /// The exponent after an `e`, or zero. It saturates far past the size limit.
    fn exponent(&mut self) -> Result<i128> {
        let Some(rest) = self.rest.strip_prefix(['e', 'E']) else { return Ok(0) };
        self.rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let digits = self.digits();
        if digits.is_empty() {
            return Err(self.expected("the digits of an exponent"));
        }
        let append = |value: u64, digit: u8| value.saturating_mul(10).saturating_add(digit.into());
        let size = i128::from(digits.into_iter().fold(0, append));
        Ok(if rest.starts_with('-') { -size } else { size })
    }

    /// The values of a run of digits. An underscore may stand between two of them.
    fn digits(&mut self) -> Vec<u8> {
        let mut digits = Vec::new();
        loop {
            let (digit, width) = match self.rest.as_bytes() {
                [digit @ b'0'..=b'9', ..] => (digit, 1),
                [b'_', digit @ b'0'..=b'9', ..] if !digits.is_empty() => (digit, 2),
                _ => return digits,
            };
            digits.push(digit - b'0');
            self.rest = &self.rest[width..];
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Quadratic>) -> Result<Quadratic> {
        if self.depth == MAX_NESTING {
            return Err(Error::TooLarge { what: "the depth of nesting", limit: MAX_NESTING });
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// The length of the text left after one of `words`, if one comes next in either case.
    fn after(&self, words: &[&str]) -> Option<usize> {
        let rest = self.rest.trim_start();
        let comes_next =
            |word: &&&str| rest.get(..word.len()).is_some_and(|x| x.eq_ignore_ascii_case(word));
        words.iter().find(comes_next).map(|word| rest.len() - word.len())
    }

    fn take(&mut self, words: &[&str]) -> bool {
        let left = self.after(words);
        if let Some(left) = left {
            self.rest = &self.rest[self.rest.len() - left..];
        }
        left.is_some()
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.rest.trim() {
            "" => "the text ends".to_owned(),
            rest => format!("found {:?}", excerpt(rest)),
        };
        Error::syntax(self.text, format!("expected {what}, but {found}"))
    }
}
