//! Beatty sequences ⌊nα + γ⌋.

mod complement;
mod line;
mod sum;
mod terms;
mod window;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

pub use complement::PComplementary;
pub use terms::{SturmianWord, Terms};

use self::line::{Line, Offset};
use self::window::Window;
use super::Int;
use super::big::product;
use super::continued::{ContinuedFraction, Source};
use super::heap::{IntoHeap, natural};
use super::quadratic::Quadratic;
use super::real::Real;
use super::rule::Rule;
use crate::error::{Error, Result, excerpt};
use crate::limits::{Limits, Meter};

/// The sequence ⌊nα + γ⌋ for n = 1, 2, 3, …, exactly, with a slope α > 0 and an offset γ.
///
/// The slope is rational, quadratic, or any real number given by its continued fraction. Making a
/// sequence takes some tens of microseconds. After that, a term at a `u64` takes three machine
/// multiplications, as does the way back from a term, and neither allocates if the slope lies
/// between 2⁻⁶² and 2⁶². At a [`BigUint`](crate::BigUint) each takes about one long multiplication, and
/// a few more the first time that its length is met. Clones are cheap, and share that work.
///
/// Its text is `SLOPE` or `SLOPE, OFFSET`, where each is a [`Quadratic`] and the slope may be `e`.
///
/// ```
/// use wythoff::{BigUint, arith::Beatty};
///
/// let lower: Beatty = "phi".parse()?;
/// assert_eq!(lower.term(102_334_155)?, 165_580_140); // f64 says 165580141
/// assert_eq!(lower.index_of(61)?, Some(38));
/// assert_eq!(lower.complement()?.term(38)?, 99);
///
/// let googol = BigUint::from(10u32).pow(100);
/// assert!(lower.term(&googol)?.to_string().ends_with("041893911374"));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone)]
pub struct Beatty {
    shared: Arc<Shared>,
    limits: Limits,
}

struct Shared {
    slope: ContinuedFraction,
    /// The offset, unless it involves a slope that is given by a rule.
    offset: Option<Quadratic>,
    /// From an index to its term.
    forward: Map,
    /// From a number to the first index that reaches it.
    backward: Map,
}

/// A line, with a fast path for machine words.
struct Map {
    line: Line,
    window: Option<Window>,
}

impl Map {
    fn new(line: Line, meter: &mut Meter) -> Result<Self> {
        Ok(Self { window: Window::new(&line, meter)?, line })
    }

    #[inline]
    fn quick(&self, k: &Int) -> Option<i128> {
        Some(self.window.as_ref()?.at(k.to_u64()?))
    }

    #[inline]
    fn at(&self, k: &Int, meter: &mut Meter) -> Result<Int> {
        match self.quick(k) {
            Some(value) => Ok(Int::Small(value)),
            None => self.line.at(&k.to_big(), meter).map(Int::from),
        }
    }
}

impl Beatty {
    /// The sequence ⌊n·slope⌋.
    ///
    /// # Errors
    /// [`Error::SlopeNotPositive`].
    pub fn new(slope: Quadratic) -> Result<Self> {
        Self::with_offset(slope, Quadratic::default())
    }

    /// The sequence ⌊n·slope + offset⌋. The offset may have either sign.
    ///
    /// # Errors
    /// [`Error::SlopeNotPositive`], or [`Error::MixedFields`] if the two are irrational and lie in
    /// different fields.
    pub fn with_offset(slope: Quadratic, offset: Quadratic) -> Result<Self> {
        Self::from_continued_fraction(slope.into(), offset)
    }

    /// The sequence ⌊n·slope + offset⌋, for a slope that may be neither rational nor quadratic.
    ///
    /// ```
    /// use wythoff::arith::{Beatty, ContinuedFraction};
    ///
    /// let tanh_1 = ContinuedFraction::from_fn(|k| (2 * k).saturating_sub(1));
    /// let sequence = Beatty::from_continued_fraction(tanh_1, 0.into())?;
    /// assert_eq!(sequence.term(1_000_000)?, 761_594);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`with_offset`](Self::with_offset). A slope given by a rule takes only a rational
    /// offset, and a zero among its later quotients is an error in whichever call meets it.
    pub fn from_continued_fraction(slope: ContinuedFraction, offset: Quadratic) -> Result<Self> {
        let meter = &mut Limits::new().meter();
        let in_slopes = match slope.source() {
            Source::Value(value) if !value.is_positive() => {
                return Err(Error::SlopeNotPositive { slope: excerpt(value) });
            }
            _ if offset.is_rational() && !slope.value().is_some_and(Quadratic::is_rational) => {
                Offset { s: BigInt::ZERO, t: offset.a.clone(), w: offset.c.clone() }
            }
            Source::Value(value) => offset_in_slopes(value, &offset, meter)?,
            Source::Rule(_) => {
                let requirement = "a slope given by a rule takes only a rational offset";
                return Err(Error::invalid_parameter("the offset", offset, requirement));
            }
        };
        Self::assemble(slope, Some(offset), in_slopes, meter)
    }

    fn assemble(
        slope: ContinuedFraction,
        offset: Option<Quadratic>,
        in_slopes: Offset,
        meter: &mut Meter,
    ) -> Result<Self> {
        let real = match slope.source() {
            Source::Value(value) => Real::from_quadratic(value),
            Source::Rule(rule) => Real::from_rule(rule.clone()),
        };
        let line = Line::new(real, in_slopes);
        let backward = Map::new(line.inverse(meter)?, meter)?;
        let shared = Shared { slope, offset, forward: Map::new(line, meter)?, backward };
        Ok(Self { shared: Arc::new(shared), limits: meter.limits().clone() })
    }

    /// Sets what each later call may spend on long arithmetic.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The slope, unless it is given by a rule for its continued fraction, as e is.
    #[must_use]
    pub fn slope(&self) -> Option<&Quadratic> {
        self.shared.slope.value()
    }

    /// The slope's continued fraction.
    #[must_use]
    pub fn continued_fraction(&self) -> &ContinuedFraction {
        &self.shared.slope
    }

    /// The offset, unless it is neither rational nor quadratic. That happens only in the complement
    /// of a sequence that has an offset and a slope given by a rule.
    #[must_use]
    pub fn offset(&self) -> Option<&Quadratic> {
        self.shared.offset.as_ref()
    }

    /// ⌊nα + γ⌋. The sequence starts at n = 1, but n = 0 is answered too.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the term does not fit the type of `n`, [`Error::InvalidParameter`] if
    /// it is negative, or a refusal under the [`Limits`].
    #[inline]
    pub fn term<N: IntoHeap>(&self, n: N) -> Result<N::Heap> {
        if let Some(window) = &self.shared.forward.window
            && let Some(term) = n.to_word().and_then(|n| window.word_at(n))
        {
            return Ok(term.into());
        }
        self.long_term(n)
    }

    #[cold]
    fn long_term<N: IntoHeap>(&self, n: N) -> Result<N::Heap> {
        natural("the term", self.floor_at(&n.admitted()?, &mut self.limits.meter())?)
    }

    /// Whether `x` is a term, at some n ≥ 1.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn contains(&self, x: impl IntoHeap) -> Result<bool> {
        Ok(self.find(&x.admitted()?)?.is_some())
    }

    /// The least n ≥ 1 whose term is `x`, if there is one.
    ///
    /// # Errors
    /// [`Error::Overflow`] if n does not fit the type of `x`, or a refusal under the [`Limits`].
    pub fn index_of<N: IntoHeap>(&self, x: N) -> Result<Option<N::Heap>> {
        self.find(&x.admitted()?)?.map(|n| natural("the index", n)).transpose()
    }

    fn find(&self, x: &Int) -> Result<Option<Int>> {
        let meter = &mut self.limits.meter();
        let n = self.first_reaching(x, meter)?.max(1.into());
        Ok((self.floor_at(&n, meter)? == *x).then_some(n))
    }

    /// The number of n ≥ 1 whose term is at most `x`.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the count does not fit the type of `x`, or a refusal under the
    /// [`Limits`].
    pub fn count_up_to<N: IntoHeap>(&self, x: N) -> Result<N::Heap> {
        let past = self.first_reaching(&(x.admitted()? + 1), &mut self.limits.meter())?;
        natural("the count", (past - 1).max(Int::ZERO))
    }

    /// The sum of the terms for 1, 2, …, `n`. The time grows as the square of the number of digits.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the sum does not fit the type of `n`, [`Error::InvalidParameter`] if
    /// it is negative, or a refusal under the [`Limits`].
    pub fn sum<N: IntoHeap>(&self, n: N) -> Result<N::Heap> {
        let n = n.admitted()?.into_big();
        natural(
            "the sum",
            sum::sum(&self.shared.forward.line, &n, &mut self.limits.meter())?.into(),
        )
    }

    /// ⌊nα + γ⌋, for n ≥ 0.
    #[inline]
    pub(crate) fn floor_at(&self, n: &Int, meter: &mut Meter) -> Result<Int> {
        self.shared.forward.at(n, meter)
    }

    /// The least n ≥ 0 with ⌊nα + γ⌋ ≥ x. It allocates only if neither x nor n fits `u64`, or the
    /// slope is extreme.
    #[inline]
    pub(crate) fn first_reaching(&self, x: &Int, meter: &mut Meter) -> Result<Int> {
        let Shared { forward, backward, .. } = &*self.shared;
        if let Some(n) = backward.quick(x) {
            return Ok(Int::Small(n.max(0)));
        }
        if let (Some(window), &Int::Small(x)) = (&forward.window, x)
            && let Some(n) = window.first_reaching(x)
        {
            return Ok(n.into());
        }
        Ok(backward.at(x, meter)?.max(Int::ZERO))
    }

    /// Writes `make(n, term)` for n = `first`, `first` + 1, … and gives the count, which is short of
    /// `out.len()` only where n or its term is no `u64`. It spends a step for each.
    #[inline]
    pub(crate) fn fill_terms<T>(
        &self,
        first: u64,
        out: &mut [T],
        make: impl Fn(u64, u64) -> T,
        meter: &mut Meter,
    ) -> Result<usize> {
        /// Terms between two looks at the meter.
        const BATCH: usize = 1 << 16;
        meter.afford_steps(out.len() as u128)?;
        let window = self.shared.forward.window.as_ref();
        let mut count = 0;
        for batch in out.chunks_mut(if window.is_some() { BATCH } else { 1 }) {
            let Some(n) = first.checked_add(count as u64) else { break };
            meter.spend(batch.len() as u64)?;
            let written = match window {
                Some(window) => window.fill(n, batch, &make),
                None => {
                    let Some(term) = self.floor_at(&n.into(), meter)?.to_u64() else { break };
                    batch[0] = make(n, term);
                    1
                }
            };
            count += written;
            if written < batch.len() {
                break;
            }
        }
        Ok(count)
    }
}

/// `offset` in terms of `slope`, or another offset that gives the same sequence.
fn offset_in_slopes(slope: &Quadratic, offset: &Quadratic, meter: &mut Meter) -> Result<Offset> {
    let Quadratic { a, b, c, .. } = slope;
    if b.is_zero() {
        // Every nα is a multiple of 1/c, so the offset may be rounded down to one.
        let t = offset.times(&c.clone().into(), meter)?.floor();
        let w = if t.is_zero() { BigInt::one() } else { c.clone() };
        return Ok(Offset { s: BigInt::ZERO, t, w });
    }
    // √d = (cα − a)/b.
    let offset = slope.respell(offset, meter)?;
    let t = product(&offset.a, b, meter)? - product(&offset.b, a, meter)?;
    Ok(Offset {
        s: product(&offset.b, c, meter)? * b.signum(),
        t: t * b.signum(),
        w: product(&offset.c, &b.abs(), meter)?,
    })
}

impl FromStr for Beatty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (slope, offset) = text.split_once(',').unwrap_or((text, "0"));
        // "1,5" and "1,000" are more likely one number than two.
        if slope.trim().bytes().all(|byte| byte.is_ascii_digit())
            && text.contains(',')
            && offset.starts_with(|first: char| first.is_ascii_digit())
        {
            let reason = "write a decimal with a point, or put a space before an offset";
            return Err(Error::syntax(text, reason));
        }
        let name: String = slope.split_whitespace().collect();
        let named = [Rule::e(), Rule::e().complement()?];
        let slope = match named.into_iter().find(|rule| rule.name() == Some(&name)) {
            Some(rule) => ContinuedFraction::from_rule(rule),
            None => slope.parse::<Quadratic>()?.into(),
        };
        Self::from_continued_fraction(slope, offset.parse()?)
    }
}

impl fmt::Display for Beatty {
    /// Writes text that reads back, if the slope is rational, quadratic or e. Any other shows as
    /// the start of its continued fraction.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shared.slope.source() {
            Source::Value(value) => write!(f, "{value}")?,
            Source::Rule(rule) => match rule.name() {
                Some(name) => f.write_str(name)?,
                None => write!(f, "{}", self.shared.slope)?,
            },
        }
        let Offset { s, t, w } = &self.shared.forward.line.offset;
        match self.offset() {
            Some(offset) if *offset == Quadratic::default() => Ok(()),
            Some(offset) => write!(f, ", {offset}"),
            None => write!(f, ", ({s}*slope{t:+})/{w}"),
        }
    }
}

impl fmt::Debug for Beatty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Beatty({self})")
    }
}

#[cfg(test)]
mod tests;
