//! Positions as *regions*: those that pass a few tests, each a bound or a congruence.
//!
//! A region starts as the whole corner. It takes the test that best parts the wanted cells from
//! those outside the set, until none of those is left, as in Quinlan's FOIL (1990). Then each test is
//! dropped, or changed for the widest that will do. Regions are added until all wanted cells are in.
//!
//! For the cells (0, 0), (1, 1) and (2, 2), it may take `x+y<=4` and then `x=y`. Beside the second,
//! `x<3` does as well as the first.

use super::corner::{Corner, Parts, size};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

/// The sums that are tested, the simplest first: the multiples of x and y, and two sides of a text.
const SUMS: [([i64; 2], &str, &str); 6] = [
    ([1, 0], "x", ""),
    ([0, 1], "y", ""),
    ([-1, 1], "y", "x"),
    ([1, 1], "x+y", ""),
    ([-2, 1], "y", "2x"),
    ([1, -2], "x", "2y"),
];

/// Regions are fitted to the cells whose `x + y` is below this.
pub(super) const LARGEST_TOTAL: u64 = 256;
const LARGEST_MODULUS: i64 = 16;
const MOST_REGIONS: usize = 12;

/// The fewest cells that are evidence for a region that may go on without end.
const LEAST_CELLS: usize = 8;

/// Regions that make up the whole set, if a few do.
pub(super) fn periodic(corner: &Corner, meter: &mut Meter) -> Result<Option<Vec<String>>> {
    let total = corner.total.min(LARGEST_TOTAL);
    let grid = Grid::new(corner, &corner.cells, total, LARGEST_MODULUS.min(total as i64 / 4));
    let regions = grid.cover(|_, cells| cells.len() >= LEAST_CELLS, meter)?;
    meter.spend(8 * (corner.cells.len() * regions.len()) as u64)?;
    let rest = uncovered(&regions, &corner.cells);
    // A region that ends past the grid shows on the last diagonals.
    let last = corner.total.saturating_sub(2 * LARGEST_MODULUS as u64)..corner.total;
    let fits = !regions.is_empty()
        && rest.iter().all(|at| at.x + at.y < total / 4)
        && corner.total <= LARGEST_TOTAL.pow(2)
        && !last
            .flat_map(|total| corner.outside(total))
            .any(|at| regions.iter().any(|r| has(r, at)));
    Ok(fits.then(|| rest.iter().map(Position::to_string).chain(regions.iter().map(text)).collect()))
}

/// Regions that are shorter than a list of the `cells` in them, and the cells that are left. All
/// are near the origin.
pub(super) fn bounded(corner: &Corner, cells: &[Position], meter: &mut Meter) -> Result<Parts> {
    let total = cells.last().map_or(0, |last| 4 * (last.x + last.y + 4));
    let is_shorter = |region: &Region, cells: &[Position]| {
        let list = Vec::from_iter(cells.iter().map(Position::to_string));
        list.len() >= 3 && size(&list) > size(&[text(region)])
    };
    let regions = Grid::new(corner, cells, total.min(corner.total), 1).cover(is_shorter, meter)?;
    Ok((regions.iter().map(text).collect(), uncovered(&regions, cells)))
}

/// What a sum is tested for, the simplest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Equal,
    Congruent(i64),
    AtMost,
    AtLeast,
    Incongruent(i64),
}

#[derive(Clone, Copy)]
struct Test {
    /// Its place in [`SUMS`].
    sum: usize,
    kind: Kind,
    value: i64,
}

fn sum_at(sum: usize, at: Position) -> i64 {
    let ([x, y], ..) = SUMS[sum];
    x * at.x as i64 + y * at.y as i64
}

impl Test {
    fn passes(self, at: Position) -> bool {
        let excess = sum_at(self.sum, at) - self.value;
        match self.kind {
            Kind::Equal => excess == 0,
            Kind::AtMost => excess <= 0,
            Kind::AtLeast => excess >= 0,
            Kind::Congruent(modulus) => excess % modulus == 0,
            Kind::Incongruent(modulus) => excess % modulus != 0,
        }
    }

    fn text(self) -> String {
        let (_, left, right) = SUMS[self.sum];
        let test = |sign: &str, value: i64| match (right, value) {
            ("", _) => format!("{left}{sign}{value}"),
            ("x", 0) if sign == "=" => "x=y".into(),
            (_, 0) => format!("{left}{sign}{right}"),
            _ => format!("{left}{sign}{right}{value:+}"),
        };
        match self.kind {
            Kind::Equal => test("=", self.value),
            Kind::AtMost if self.sum < 2 => test("<", self.value + 1),
            Kind::AtMost => test("<=", self.value),
            Kind::AtLeast => test(">=", self.value),
            Kind::Congruent(modulus) => format!("{} mod {modulus}", test("=", self.value)),
            Kind::Incongruent(modulus) => format!("{} mod {modulus}", test("!=", self.value)),
        }
    }
}

/// The positions that pass all of some tests.
type Region = Vec<Test>;

fn has(region: &Region, at: Position) -> bool {
    region.iter().all(|test| test.passes(at))
}

fn uncovered(regions: &[Region], cells: &[Position]) -> Vec<Position> {
    cells.iter().copied().filter(|&at| !regions.iter().any(|region| has(region, at))).collect()
}

fn text(region: &Region) -> String {
    let tests = Vec::from_iter(region.iter().map(|test| test.text()));
    if tests.is_empty() { "x>=0".into() } else { tests.join(", ") }
}

/// How many cells are wanted, and how many are outside the set.
type Tally = [u32; 2];

/// The cells below a total that are still wanted, and those that are outside the set.
struct Grid {
    cells: [Vec<Position>; 2],
    total: i64,
    largest_modulus: i64,
}

impl Grid {
    fn new(corner: &Corner, wanted: &[Position], total: u64, largest_modulus: i64) -> Self {
        let wanted = wanted.iter().copied().filter(|at| at.x + at.y < total).collect();
        let cells = [wanted, (0..total).flat_map(|total| corner.outside(total)).collect()];
        Self { cells, total: total as i64, largest_modulus }
    }

    /// One region after another, for as long as the wanted cells that each adds make it worth having.
    fn cover(
        mut self,
        is_worth: fn(&Region, &[Position]) -> bool,
        meter: &mut Meter,
    ) -> Result<Vec<Region>> {
        let mut regions = Vec::new();
        while regions.len() < MOST_REGIONS
            && let Some(region) = self.region(meter)?
            && is_worth(
                &region,
                &Vec::from_iter(self.cells[0].extract_if(.., |at| has(&region, *at))),
            )
        {
            regions.push(region);
        }
        Ok(regions)
    }

    /// A region with some wanted cells and none outside the set, if one is found.
    fn region(&self, meter: &mut Meter) -> Result<Option<Region>> {
        let purity =
            |[wanted, outside]: Tally| (f64::from(wanted) / f64::from(wanted + outside)).ln();
        let mut region = Region::new();
        loop {
            let (all, tests) = self.tallies(&region, meter)?;
            if all[0] > 0 && all[1] == 0 {
                break;
            }
            let gain = |tally: Tally| f64::from(tally[0]) * (purity(tally) - purity(all));
            let Some(test) = best(&tests, gain) else { return Ok(None) };
            region.push(test);
        }
        for _ in 0..region.len() {
            region.remove(0);
            let ([_, outside], tests) = self.tallies(&region, meter)?;
            let width = |[wanted, outside]: Tally| if outside == 0 { wanted.into() } else { 0.0 };
            region.extend(best(&tests, width).filter(|_| outside > 0));
        }
        region.sort_by_key(|test| (test.kind, test.sum));
        Ok(Some(region))
    }

    /// The tally of `region`, and what each further test would leave of it.
    fn tallies(&self, region: &Region, meter: &mut Meter) -> Result<(Tally, Vec<(Test, Tally)>)> {
        meter.spend(20 * (self.total * self.total) as u64)?;
        let reach = 2 * self.total;
        let (mut all, mut counts) = ([0; 2], SUMS.map(|_| vec![[0; 2]; 2 * reach as usize + 1]));
        for (side, cells) in self.cells.iter().enumerate() {
            for &at in cells.iter().filter(|&&at| has(region, at)) {
                all[side] += 1;
                for (sum, counts) in counts.iter_mut().enumerate() {
                    counts[(sum_at(sum, at) + reach) as usize][side] += 1;
                }
            }
        }
        let plus = |a: Tally, b: Tally| [a[0] + b[0], a[1] + b[1]];
        let others = |tally: Tally| [all[0] - tally[0], all[1] - tally[1]];
        let mut tests = Vec::new();
        for (sum, counts) in counts.iter().enumerate() {
            let mut add = |kind, value, tally| tests.push((Test { sum, kind, value }, tally));
            let mut below = [0; 2];
            for (value, &here) in (-reach..).zip(counts) {
                if value.abs() <= self.total / 4 {
                    add(Kind::Equal, value, here);
                    add(Kind::AtMost, value, plus(below, here));
                    add(Kind::AtLeast, value, others(below));
                }
                below = plus(below, here);
            }
            for modulus in 2..=self.largest_modulus {
                for value in 0..modulus {
                    let class = counts.iter().skip(((value + reach) % modulus) as usize);
                    let class = class.step_by(modulus as usize).copied().fold([0; 2], plus);
                    add(Kind::Congruent(modulus), value, class);
                    add(Kind::Incongruent(modulus), value, others(class));
                }
            }
        }
        Ok((all, tests))
    }
}

/// The simplest of the tests with the highest score, if that is positive.
fn best(tests: &[(Test, Tally)], score: impl Fn(Tally) -> f64) -> Option<Test> {
    let simplicity = |test: &Test| (test.kind, test.sum, test.value.abs());
    let scored = tests.iter().map(|&(test, tally)| (score(tally), test));
    let best = scored.filter(|(score, _)| *score > 0.0).min_by(|(a, first), (b, second)| {
        b.total_cmp(a).then_with(|| simplicity(first).cmp(&simplicity(second)))
    });
    best.map(|(_, test)| test)
}
