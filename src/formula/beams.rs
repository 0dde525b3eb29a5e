//! Pairs that lie on a few straight beams, each a pair of Beatty sequences.
//!
//! Wythoff's game has the one beam `(⌊nφ⌋, ⌊nφ²⌋)`: (0, 0), (1, 2), (3, 5), (4, 7), and so on. Both heaps
//! grow with `n`, so a question about a heap or a difference is turned into a range of `n` in each beam.

use std::ops::Range;

use super::pairs::{
    Diagonals, NEXT_PAIR_OVERFLOWS, Narrowed, PairFormula, Pairs, PointStream, Rows,
};
use crate::arith::gallop::first_from;
use crate::arith::{Beatty, Int, big};
use crate::engine::source::Source;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Point, Position};

/// The pairs `(scale·s(n) + shift, scale·l(n) + shift)` for `n = first + stride·t`, `t ≥ 0`, where
/// `s` and `l` are Beatty sequences with `s ≤ l`, and `l` increases.
#[derive(Clone, Debug)]
pub(crate) struct BeattyBeam {
    small: Beatty,
    large: Beatty,
    /// Known if `l(n) − s(n) = gap·n`.
    gap: Option<u64>,
    first: u64,
    stride: u64,
    scale: u64,
    shift: u64,
}

impl BeattyBeam {
    pub(crate) fn new(small: Beatty, large: Beatty) -> Self {
        Self { small, large, gap: None, first: 0, stride: 1, scale: 1, shift: 0 }
    }

    pub(crate) fn small(&self) -> &Beatty {
        &self.small
    }

    /// Notes that `l(n) − s(n) = gap·n`, which halves the work of a pair.
    pub(crate) fn with_gap(self, gap: u64) -> Self {
        Self { gap: Some(gap), ..self }
    }

    /// Keeps the indices `first, first + stride, …`.
    pub(crate) fn every(self, stride: u64, first: u64) -> Self {
        Self { first, stride, ..self }
    }

    pub(crate) fn scaled(self, scale: u64, shift: u64) -> Self {
        Self { scale, shift, ..self }
    }

    fn pair(&self, t: &Int, meter: &mut Meter) -> Result<Point> {
        let n = t * self.stride + self.first;
        let a = self.small.floor_at(&n, meter)?;
        let b = match self.gap {
            Some(gap) => &a + n * gap,
            None => self.large.floor_at(&n, meter)?,
        };
        Ok(Point { x: a * self.scale + self.shift, y: b * self.scale + self.shift })
    }

    /// The least `t` at which `side`, one of the two sequences, gives a heap of at least `heap`.
    fn reaching(&self, side: &Beatty, heap: &Int, meter: &mut Meter) -> Result<Int> {
        let term = div_ceil(&(heap - self.shift), self.scale);
        Ok(self.index_from(&side.first_reaching(&term, meter)?))
    }

    /// The least `t` whose index is at least `n`.
    fn index_from(&self, n: &Int) -> Int {
        div_ceil(&(n - self.first), self.stride).max(Int::ZERO)
    }

    /// The least `t` at which `b − a ≥ difference`. The differences must grow without bound, and
    /// never fall.
    fn reaching_difference(&self, difference: &Int, meter: &mut Meter) -> Result<Int> {
        match self.gap {
            Some(gap @ 1..) => {
                Ok(self.index_from(&div_ceil(&div_ceil(difference, self.scale), gap)))
            }
            _ => least_reaching(difference, meter, |t, meter| {
                self.pair(t, meter).map(|pair| pair.y - pair.x)
            }),
        }
    }

    /// The `t` at which `side` gives `heap`.
    fn giving(&self, side: &Beatty, heap: &Int, meter: &mut Meter) -> Result<Range<Int>> {
        Ok(self.reaching(side, heap, meter)?..self.reaching(side, &(heap + 1), meter)?)
    }

    /// Appends the pairs of the first `most` of `ts`.
    fn list(
        &self,
        ts: Range<Int>,
        most: u64,
        pairs: &mut Buffer<Point>,
        meter: &mut Meter,
    ) -> Result<()> {
        let count = (&ts.end - &ts.start).clamp(Int::ZERO, most.into()).to_u64().unwrap_or(most);
        let bytes = 2 * size_of::<Point>() as u64 + ts.end.bits() / 4;
        meter.afford_memory(u128::from(count) * u128::from(bytes))?;
        (0..count).try_for_each(|more| {
            meter.spend(50)?;
            pairs.push(self.pair(&(&ts.start + more), meter)?, meter)
        })
    }

    /// Appends at least the pairs whose smaller heap is `heap`, and whose larger one is `wanted`.
    fn list_column(
        &self,
        heap: &Int,
        wanted: Option<&Rows>,
        pairs: &mut Buffer<Point>,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut ts = self.giving(&self.small, heap, meter)?;
        let Some(Rows { top, step, most }) = wanted.filter(|_| &ts.start + 1 < ts.end) else {
            return self.list(ts, u64::MAX, pairs, meter);
        };
        ts.end = ts.end.min(self.reaching(&self.large, &(top + 1), meter)?);
        // Pairs and rows leap over each other, so that neither is gone through one by one.
        while *step > 1 && ts.start < ts.end {
            let pair = self.pair(&ts.start, meter)?;
            let row = top - (top - &pair.y - 1).div_floor(&(*step).into()) * *step;
            ts.start = self.reaching(&self.large, &row, meter)?;
            pairs.push(pair, meter)?;
        }
        self.list(ts, *most, pairs, meter)
    }
}

/// A few listed pairs, and beams. No pair occurs twice.
#[derive(Clone, Debug)]
pub(crate) struct Beams {
    listed: Vec<Point>,
    beams: Vec<BeattyBeam>,
}

impl Beams {
    /// `listed` must be in order.
    pub(crate) fn new(listed: &[(u64, u64)], beams: Vec<BeattyBeam>) -> Self {
        Self { listed: listed.iter().map(|&pair| Position::from(pair).to_point()).collect(), beams }
    }

    fn single(&self) -> Option<&BeattyBeam> {
        self.beams.first().filter(|_| self.listed.is_empty() && self.beams.len() == 1)
    }

    /// The partners of `heap` in order: all of them, or at least the `wanted` ones.
    fn some_partners(
        &self,
        heap: &Int,
        wanted: Option<&Rows>,
        meter: &mut Meter,
    ) -> Result<Vec<Int>> {
        let mut pairs = Buffer::collect(self.listed.iter().cloned(), meter)?;
        pairs.retain(|pair| pair.x == *heap || pair.y == *heap);
        for beam in &self.beams {
            beam.list_column(heap, wanted, &mut pairs, meter)?;
            beam.list(beam.giving(&beam.large, heap, meter)?, 1, &mut pairs, meter)?;
        }
        let partners = pairs.drain(..).map(|Point { x, y }| if x == *heap { y } else { x });
        let mut partners = Buffer::collect(partners, meter)?;
        partners.sort_distinct();
        Ok(partners.into_vec())
    }
}

impl From<BeattyBeam> for Beams {
    fn from(beam: BeattyBeam) -> Self {
        Self::new(&[], vec![beam])
    }
}

impl PairFormula for Beams {
    fn contains(&self, a: &Int, b: &Int, meter: &mut Meter) -> Result<bool> {
        let is_it = |pair: &Point| pair.x == *a && pair.y == *b;
        for beam in &self.beams {
            let t = match beam.gap {
                Some(1..) => beam.reaching_difference(&(b - a), meter)?,
                _ => beam.reaching(&beam.large, b, meter)?,
            };
            if is_it(&beam.pair(&t, meter)?) {
                return Ok(true);
            }
        }
        Ok(self.listed.iter().any(is_it))
    }

    fn on_diagonals(&self, wanted: &Diagonals, meter: &mut Meter) -> Result<Vec<Point>> {
        let Diagonals { low, high, last, most } = wanted;
        let mut pairs = Buffer::collect(self.listed.iter().cloned(), meter)?;
        for beam in &self.beams {
            let mut ts = beam.reaching_difference(low, meter)?
                ..beam.reaching_difference(&(high + 1), meter)?;
            if &ts.start + 2 < ts.end {
                ts.end = ts.end.min(beam.reaching(&beam.small, &(last + 1), meter)?);
            }
            beam.list(ts, *most, &mut pairs, meter)?;
        }
        Ok(pairs.into_vec())
    }

    fn in_column(&self, heap: &Int, wanted: &Rows, meter: &mut Meter) -> Result<Vec<Int>> {
        self.some_partners(heap, Some(wanted), meter)
    }
}

impl Pairs for Beams {
    fn sequences(&self) -> Option<(&Beatty, &Beatty)> {
        let [BeattyBeam { small, large, first, stride: 1, scale: 1, shift: 0, .. }] =
            &self.beams[..]
        else {
            return None;
        };
        let origin = Position::ORIGIN.to_point();
        let starts_at_origin = match first {
            0 => self.listed.is_empty() && (small.term(0), large.term(0)) == (Ok(0), Ok(0)),
            1 => self.listed == [origin],
            _ => false,
        };
        starts_at_origin.then_some((small, large))
    }

    fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        self.some_partners(heap, None, meter)
    }

    fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        if let Some(beam) = self.single() {
            return beam.pair(n, meter);
        }
        let column = least_reaching(&(n + 1), meter, |x, meter| self.count_below(&(x + 1), meter))?;
        let (mut index, mut pairs) =
            (self.count_below(&column, meter)?, self.stream(&column, meter)?);
        while index < *n {
            pairs(meter)?;
            index = index + 1;
        }
        pairs(meter)
    }

    fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        let listed = Int::from(self.listed.partition_point(|pair| pair.x < *bound) as u64);
        self.beams
            .iter()
            .try_fold(listed, |count, beam| Ok(count + beam.reaching(&beam.small, bound, meter)?))
    }

    fn source(&self, from: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        let Some(beam @ BeattyBeam { gap: Some(gap), first: 0, stride: 1, scale: 1, shift: 0, .. }) =
            self.single()
        else {
            return Ok(Narrowed::boxed(self.stream(&from.into(), meter)?));
        };
        let next = beam.reaching(&beam.small, &from.into(), meter)?;
        let end = beam.reaching(&beam.large, &(Int::from(u64::MAX) + 1), meter)?;
        Ok(Box::new(WordBeam { small: beam.small.clone(), gap: *gap, next, end }))
    }

    fn stream(&self, from: &Int, meter: &mut Meter) -> Result<PointStream> {
        let mut listed: Vec<Point> =
            self.listed.iter().rev().filter(|pair| pair.x >= *from).cloned().collect();
        let mut heads = Vec::new();
        for beam in &self.beams {
            let t = beam.reaching(&beam.small, from, meter)?;
            heads.push((beam.pair(&t, meter)?, t, beam.clone()));
        }
        Ok(Box::new(move |meter| {
            let (head, t, beam) =
                heads.iter_mut().min_by(|a, b| a.0.cmp(&b.0)).expect("there is a beam");
            if let Some(pair) = listed.pop_if(|pair| pair < head) {
                return Ok(pair);
            }
            *t = &*t + 1;
            Ok(std::mem::replace(head, beam.pair(t, meter)?))
        }))
    }
}

/// The pairs `(s(n), s(n) + gap·n)`, by one addition with carry each.
struct WordBeam {
    small: Beatty,
    gap: u64,
    /// The next index, and the first whose pair does not fit.
    next: Int,
    end: Int,
}

impl Source for WordBeam {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        let first =
            self.next.to_u64().filter(|_| self.next < self.end).ok_or(NEXT_PAIR_OVERFLOWS)?;
        let count = (&self.end - first).clamped().min(out.len() as u64);
        let gap = self.gap;
        *filled = self.small.fill_terms(
            first,
            &mut out[..count as usize],
            |n, a| Position::new(a, a + gap * n),
            meter,
        )?;
        self.next = &self.next + *filled as u64;
        Ok(())
    }
}

fn div_ceil(value: &Int, divisor: u64) -> Int {
    if divisor == 1 { value.clone() } else { (value + (divisor - 1)).div_floor(&divisor.into()) }
}

/// The least `t ≥ 0` with `f(t) ≥ target`, for an `f` that never falls and has no bound.
///
/// One far value gives the slope and so a guess, and the search widens from there. When `f` stays
/// near a line, that is a few evaluations however long the numbers are.
fn least_reaching(
    target: &Int,
    meter: &mut Meter,
    f: impl Fn(&Int, &mut Meter) -> Result<Int>,
) -> Result<Int> {
    let mut far = target + 1;
    let guess = loop {
        let value = f(&far, meter)?;
        if value > *target {
            let scaled = big::product(&target.to_big(), &far.to_big(), meter)?;
            break Int::from(big::quotient(&scaled, &value.to_big(), meter)?);
        }
        far = far * 256;
    };
    let (mut low, mut step) = (guess, Int::from(1));
    while low > Int::ZERO && f(&low, meter)? >= *target {
        (low, step) = ((low - &step).max(Int::ZERO), step * 2);
    }
    first_from(low, |t| Ok(f(t, meter)? >= *target))
}
