//! Positions along rays from the origin, as *families* such as (⌊nφ⌋ + 3, ⌊nφ²⌋ + 3).
//!
//! The far positions show a few directions, and each position joins the *beam* of the nearest. A
//! beam is one family, or a few that take turns. Each heap of a family is guessed as a sequence, and
//! the family is then followed back towards the origin for as long as it stays in the set.
//!
//! In blocking-3 Wythoff the one beam is (0, 0), (0, 1), (0, 2), (1, 3), (1, 4), (2, 5), (2, 6), ….
//! Taken by turns, it is (n, 2n + 1) and (n, 2n + 2), which leave (0, 0) as an exception.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::corner::{Corner, Parts, size};
use super::formula::{Formula, Law};
use crate::arith::{Expression, Quadratic, Term};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

const MOST_BEAMS: usize = 8;

/// The most families that take turns in one beam.
const MOST_TURNS: usize = 16;

/// About what a guess spends on one term.
const TERM_STEPS: u64 = 200;

/// The text of each family that is found among `cells`, and the cells that none of them has.
pub(super) fn find(corner: &Corner, cells: &[Position], meter: &mut Meter) -> Result<Parts> {
    let (mut texts, mut members) = (Vec::new(), HashSet::new());
    for beam in beams(cells) {
        // The families, and their size with that of the positions that they leave out.
        let mut best: Option<(usize, Vec<Family>)> = None;
        for turns in 1..=MOST_TURNS {
            if best.as_ref().is_some_and(|(least, _)| *least < turns * size(&["x=y".into()])) {
                break;
            }
            let turn = |first| Vec::from_iter(beam.iter().copied().skip(first).step_by(turns));
            let families = (0..turns).map(|first| Family::through(turn(first), corner, meter));
            let Some(families) = families.collect::<Result<Option<Vec<_>>>>()? else { continue };
            let found: usize = families.iter().map(|family| family.members.len()).sum();
            let left_out = size(&["(0, 0)".into()]) * beam.len().saturating_sub(found);
            let size = left_out + families.iter().map(|family| family.size).sum::<usize>();
            best = best.into_iter().chain([(size, families)]).min_by_key(|(size, _)| *size);
        }
        let mut families = best.map(|(_, families)| families).unwrap_or_default();
        families.sort_unstable_by_key(|family| family.members.iter().min().copied());
        for family in families {
            texts.push(family.text);
            members.extend(family.members);
        }
    }
    Ok((texts, cells.iter().copied().filter(|at| !members.contains(at)).collect()))
}

/// The `cells`, which are in order of `x + y`, by direction. Floats only choose what is tried.
fn beams(cells: &[Position]) -> Vec<Vec<Position>> {
    let reach = cells.last().map_or(0, |last| last.x + last.y);
    let direction = |at: &Position| at.x as f64 / (at.x + at.y).max(1) as f64;
    let mut far = Vec::from_iter(cells.iter().filter(|at| at.x + at.y > reach / 2).map(direction));
    far.sort_unstable_by(f64::total_cmp);
    // A beam of a fixed width looks ever narrower, while the gaps between beams stay.
    let sectors = far.chunk_by(|low, high| high - low < (reach as f64).sqrt().recip());
    let middles = Vec::from_iter(sectors.map(|sector| sector[sector.len() / 2]));
    if !(1..=MOST_BEAMS).contains(&middles.len()) {
        return Vec::new();
    }
    let mut beams = vec![Vec::new(); middles.len()];
    for at in cells {
        let passed = middles.windows(2).filter(|pair| pair[0] + pair[1] < 2.0 * direction(at));
        beams[passed.count()].push(*at);
    }
    beams
}

struct Family {
    text: String,
    size: usize,
    members: Vec<Position>,
}

impl Family {
    /// The family that has all but the first few of `cells`, if there is one.
    fn through(cells: Vec<Position>, corner: &Corner, meter: &mut Meter) -> Result<Option<Self>> {
        meter.spend(TERM_STEPS * cells.len() as u64)?;
        let heap = |of: fn(&Position) -> u64| Sequence::fit(&Vec::from_iter(cells.iter().map(of)));
        let Some(x) = heap(|at| at.x)? else { return Ok(None) };
        let Some(y) = heap(|at| at.y)? else { return Ok(None) };
        let member = |n: i64| Ok::<_, crate::Error>(x.term(n)?.zip(y.term(n)?).map(Position::from));

        let start = x.start.max(y.start);
        let (mut first, mut members) = (start as i64, cells[start..].to_vec());
        while let Some(earlier) = member(first - 1)?.filter(|&at| corner.keeps(at)) {
            members.push(earlier);
            first -= 1;
        }
        // Where a heap would be negative there is no position, and so no need of a bound.
        let has_first = member(first - 1)?.is_some();
        let next = member(cells.len() as i64)?;
        let has_last = next.is_some_and(|at| at.x.saturating_add(at.y) < corner.total);
        if has_last && !cells.last().is_some_and(|last| corner.is_early(last)) {
            return Ok(None);
        }

        // Any index up to `first` may be called n = 0.
        let text = |origin: i64| -> Result<String> {
            let (x, y) = (x.expression(origin)?.to_string(), y.expression(origin)?.to_string());
            let low = (has_first && origin < first).then(|| format!(", n>={}", first - origin));
            let high = has_last.then(|| format!(", n<{}", cells.len() as i64 - origin));
            let bounds = low.unwrap_or_default() + &high.unwrap_or_default();
            let is_diagonal = x == "n" && (y == "n" || y.starts_with("n+"));
            Ok(match () {
                () if is_diagonal && y == "n" => format!("x=y{bounds}").replace('n', "x"),
                () if is_diagonal => format!("y={y}{bounds}").replace('n', "x"),
                () => format!("({x}, {y}){bounds}"),
            })
        };
        // An irrational slope has its simplest offset where its shift is zero.
        let unshifted = (-x.shift.floor()).to_i64().filter(|&origin| origin < first);
        let origins = (0..4).map(|back| first - back).chain(unshifted);
        let texts = origins.map(text).collect::<Result<Vec<_>>>()?;
        // One that comes back to its columns in a period counts twice: it reads better taken apart.
        let repeats = x.rate == 0 && x.slope.is_rational() && x.slope < 1.into();
        let sized = |text: String| (size(std::slice::from_ref(&text)) << u32::from(repeats), text);
        let least = texts.into_iter().map(sized).min_by_key(|(size, _)| *size);
        Ok(least.map(|(size, text)| Self { text, size, members }))
    }
}

/// The terms `scale·⌊(n + shift)·slope + inner⌋ + rate·n + constant`, from the index `start` on.
struct Sequence {
    scale: i64,
    slope: Quadratic,
    shift: BigRational,
    inner: BigRational,
    rate: i64,
    constant: i64,
    start: usize,
}

impl Sequence {
    /// The steps of such a sequence take two values at most, which differ by its scale.
    fn fit(terms: &[u64]) -> Result<Option<Self>> {
        let steps = terms[terms.len() / 2..].windows(2).map(|two| two[1] as i64 - two[0] as i64);
        let (short, long) = (steps.clone().min().unwrap_or(-1), steps.clone().max().unwrap_or(0));
        if short < 0 || steps.clone().any(|step| step != short && step != long) {
            return Ok(None);
        }
        // The floors must rise, so a constant sequence is n less n.
        let (scale, last) = ((long - short).max(1), terms.len() - 1);
        let rate = if long == 0 { -1 } else { short % scale };
        let off_line = |n: usize| terms[n] as i64 - rate * n as i64;
        let constant = off_line(last).rem_euclid(scale);
        let floors = (0..=last).map(|n| Ok(((off_line(n) - constant) / scale).max(0) as u64));
        let law = Formula::guess(floors)?.map(|formula| formula.law);
        let Some(Law::Floor { floors, slope, shift, constant: inner }) = law else {
            return Ok(None);
        };
        let fits =
            |n| floors.term(n as u64).is_ok_and(|k| scale * k as i64 + constant == off_line(n));
        let start = (0..=last).rfind(|&n| !fits(n)).map_or(0, |n| n + 1);
        let sequence = Self { scale, slope, shift, inner, rate, constant, start };
        Ok((start <= terms.len() / 4).then_some(sequence))
    }

    /// The term, unless it is negative.
    fn term(&self, n: i64) -> Result<Option<u64>> {
        Ok(self.expression(n)?.at([&0.into(); 3])?.floor().to_u64())
    }

    /// The term with the index `origin + n`. Whole numbers are taken out of its floor.
    fn expression(&self, origin: i64) -> Result<Expression> {
        let whole = |number: i64| Quadratic::from(BigInt::from(number));
        let times_n = |number: &Quadratic| Expression::from(Term::N).times(number);
        let shifted = self.slope.try_mul(&(&self.shift + BigInt::from(origin)).into())?;
        let taken = (shifted.to_rational().unwrap_or_default() + &self.inner).floor();
        let offset = shifted.try_add(&(&self.inner - &taken).into())?;
        let floor = times_n(&self.slope)?.plus(&offset.into())?.floor();
        let line =
            times_n(&whole(self.rate))?.plus(&whole(self.constant + self.rate * origin).into())?;
        let taken = Quadratic::from(taken * BigInt::from(self.scale));
        floor.times(&whole(self.scale))?.plus(&line)?.plus(&taken.into())
    }
}
