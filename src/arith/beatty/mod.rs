//! Beatty sequences ⌊nα + γ⌋.

mod complement;
mod floor_sum;
mod line;
mod power_sum;
mod sum;
mod terms;
mod window;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;

pub use complement::PComplementary;
pub use floor_sum::FloorSum;
pub use terms::{SturmianWord, Terms};

use self::line::Line;
use self::window::WordWindow;
use super::continued::ContinuedFraction;
use super::heap::{IntoHeap, natural};
use super::quadratic::Quadratic;
use super::{Int, parse};
use crate::error::{Error, Result, excerpt};
use crate::limits::{Limits, Meter};

/// The sequence ⌊nα + γ⌋ for n = 1, 2, 3, …, exactly, with a slope α > 0 and an offset γ.
///
/// Both may be any real numbers, and the slope may be given by its continued fraction. Making a
/// sequence takes less than a millisecond as a rule. After that, a term at a `u64` takes three machine
/// multiplications, as does the way back from a term, and neither allocates if the slope lies
/// between 2⁻⁶² and 2⁶². At a [`BigUint`](crate::BigUint) each takes about one long multiplication, and
/// the first of its length also works out the slope. Clones are cheap, and share that work.
///
/// Its text is `SLOPE` or `SLOPE, OFFSET`. Each is an expression in `+ - * / ^` over decimals, `phi`,
/// `e`, `sqrt`, `cbrt` and `root(x^3-x-1)`, which is a polynomial's largest real root. The feature
/// `transcendental` adds `pi`, `exp`, `log`, `log2`, `log10`, the circular and hyperbolic functions,
/// their inverses, and irrational exponents.
///
/// A floor is given only when it is certain. Where nα + γ may be exactly a whole number and that
/// cannot be shown, a call gives [`Error::OutOfReach`]. Below, that counts as a refusal under the
/// [`Limits`]. It never happens with a rational or quadratic slope and offset.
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
///
/// let plastic: Beatty = "root(x^3 - x - 1), 1/2".parse()?;
/// assert_eq!(plastic.term(1_000_000)?, 1_324_718);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone)]
pub struct Beatty {
    shared: Arc<Shared>,
    limits: Limits,
}

struct Shared {
    slope: ContinuedFraction,
    /// From an index to its term.
    forward: Map,
    /// From a number to the first index that reaches it.
    backward: Map,
}

/// A line, with a fast path for machine words.
struct Map {
    line: Line,
    window: Option<WordWindow>,
    /// The refusal that left it without a window, if the line may meet a lattice point.
    doubt: Option<Error>,
}

impl Map {
    fn new(line: Line, meter: &mut Meter) -> Result<Self> {
        let (window, doubt) = match WordWindow::new(&line, &BigInt::ZERO, meter) {
            Err(doubt @ Error::OutOfReach { .. }) => (None, Some(doubt)),
            window => (window?, None),
        };
        Ok(Self { line, window, doubt })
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
    /// [`Error::SlopeNotPositive`].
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
    /// [`Error::SlopeNotPositive`]. A zero among the later quotients of a rule is an error in
    /// whichever call meets it.
    pub fn from_continued_fraction(slope: ContinuedFraction, offset: Quadratic) -> Result<Self> {
        Self::along(Line::new([slope.0, offset.into()]), &mut Limits::new().meter())
    }

    fn along(line: Line, meter: &mut Meter) -> Result<Self> {
        if line.slope.sign(meter)?.is_le() {
            return Err(Error::SlopeNotPositive { slope: excerpt(line.slope) });
        }
        let slope = ContinuedFraction(line.slope.clone());
        let backward = Map::new(line.inverse(meter)?, meter)?;
        let shared = Arc::new(Shared { slope, forward: Map::new(line, meter)?, backward });
        Ok(Self { shared, limits: meter.limits().clone() })
    }

    fn line(&self) -> &Line {
        &self.shared.forward.line
    }

    /// Sets what each later call may spend on long arithmetic.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The slope, if it is held as a rational or quadratic number. Any other has its
    /// [`continued_fraction`](Self::continued_fraction).
    #[must_use]
    pub fn slope(&self) -> Option<&Quadratic> {
        self.shared.slope.value()
    }

    /// The slope's continued fraction.
    #[must_use]
    pub fn continued_fraction(&self) -> &ContinuedFraction {
        &self.shared.slope
    }

    /// The offset, if it is held as a rational or quadratic number.
    #[must_use]
    pub fn offset(&self) -> Option<&Quadratic> {
        self.line().offset.exact()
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
    /// [`FloorSum`] takes a slope and gives a sum of either sign.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the sum does not fit the type of `n`, [`Error::InvalidParameter`] if
    /// it is negative, or a refusal under the [`Limits`].
    pub fn sum<N: IntoHeap>(&self, n: N) -> Result<N::Heap> {
        self.power_sum(n, 0, 1)
    }

    /// The sum of kᵖ·⌊kα + γ⌋^q for k = 1, 2, …, `n`, in which 0⁰ is 1.
    ///
    /// It takes O(log n) rounds, each of about (p + 1)(q + 1)(p + q) long multiplications.
    ///
    /// ```
    /// let root2: wythoff::Beatty = "sqrt(2)".parse()?; // 1, 2, 4, 5, …
    /// assert_eq!(root2.power_sum(4, 1, 2)?, 1 + 2 * 4 + 3 * 16 + 4 * 25);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`sum`](Self::sum), or [`Error::TooLarge`] if `p` or `q` is past 100.
    pub fn power_sum<N: IntoHeap>(&self, n: N, p: u32, q: u32) -> Result<N::Heap> {
        let sums = FloorSum { line: self.line().clone(), limits: self.limits.clone() };
        natural("the sum", sums.with_powers(n, p, q)?.into())
    }

    /// Refuses a sequence that may leave a question about a machine word undecided.
    pub(crate) fn check_words(&self) -> Result<()> {
        let Shared { slope, forward, backward, .. } = &*self.shared;
        slope.0.rule_out_short_fractions(&mut self.limits.meter())?;
        forward.doubt.as_ref().or(backward.doubt.as_ref()).cloned().map_or(Ok(()), Err)
    }

    /// Whether the text reads back.
    pub(crate) fn has_text(&self) -> bool {
        // A complement can be past a limit on text that the sequence was within.
        self.slope().and(self.offset()).is_some()
            || parse::slope_and_offset(&self.to_string()).is_ok()
    }

    /// ⌊mγ⌋.
    pub(crate) fn offset_times(&self, m: &BigInt, meter: &mut Meter) -> Result<BigInt> {
        self.line().offset.floor_times(m, meter)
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
        let (window, mut count) = (self.shared.forward.window.as_ref(), 0);
        while let Some(batch) = out[count..].chunks_mut(BATCH).next()
            && let Some(n) = first.checked_add(count as u64)
        {
            let mut written = window.map_or(0, |window| window.fill(n, batch, &make));
            if written == 0 {
                let Some(term) = self.floor_at(&n.into(), meter)?.to_u64() else { break };
                (batch[0], written) = (make(n, term), 1);
            }
            meter.spend(written as u64)?;
            count += written;
        }
        Ok(count)
    }
}

impl FromStr for Beatty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::along(Line::new(parse::slope_and_offset(text)?), &mut Limits::new().meter())
    }
}

impl fmt::Display for Beatty {
    /// Writes text that reads back. A slope made from code shows as the start of its continued
    /// fraction.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = &self.line().offset;
        f.write_str(&self.shared.slope.expression())?;
        if offset.is(0) { Ok(()) } else { write!(f, ", {offset}") }
    }
}

impl fmt::Debug for Beatty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Beatty({self})")
    }
}

#[cfg(test)]
mod tests;
