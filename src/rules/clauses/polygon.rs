//! The lattice points of a convex polygon, column by column.

use num_integer::Integer;

use super::condition::{Condition, Relation};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;

/// The steps to find a polygon's points in one column.
pub(super) const COLUMN_STEPS: u64 = 60;

/// Visits the `(u, v)` that meet each of `cases` when `(x, y)` is `from`, for as long as `goes_on`.
/// It takes each case from its highest column and row down.
pub(crate) fn each_point(
    cases: &[Vec<Condition>],
    from: Position,
    meter: &mut Meter,
    mut goes_on: impl FnMut(Position, &mut Meter) -> Result<bool>,
) -> Result<()> {
    for case in cases {
        meter.spend(4 * COLUMN_STEPS)?;
        let polygon = Polygon::new(case, from);
        for u in polygon.columns().descending() {
            meter.spend(COLUMN_STEPS)?;
            for v in polygon.rows(u).descending() {
                if !goes_on(Position::new(u, v), meter)? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// The whole numbers `p` with `p ≡ phase (mod step)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Residue {
    pub(crate) phase: i128,
    pub(crate) step: i128,
}

impl Residue {
    pub(crate) const ALL: Self = Self { phase: 0, step: 1 };

    /// A step past this holds at most one number of 64 bits, and is not refined further.
    const SPARSE: i128 = 1 << 66;

    /// Its members for which `coefficient·p + constant` is a multiple of `modulus`. That is exact
    /// for those from 0 to 2⁶⁴.
    pub(crate) fn refined(self, coefficient: i64, constant: i128, modulus: i64) -> Option<Self> {
        let modulus = i128::from(modulus);
        let times = |p: i128| i128::from(coefficient) * (p % modulus);
        let (slope, rest) = (times(self.step).rem_euclid(modulus), times(self.phase) + constant);
        if slope == 0 || self.step > Self::SPARSE {
            return (rest % modulus == 0).then_some(self);
        }
        let inverse = (slope as i64).extended_gcd(&(modulus as i64));
        let (divisor, factor) = (i128::from(inverse.gcd), modulus / i128::from(inverse.gcd));
        let steps = (-(rest % modulus) / divisor * i128::from(inverse.x)).rem_euclid(factor);
        (rest % divisor == 0)
            .then(|| Self { phase: self.phase + steps * self.step, step: self.step * factor })
    }

    /// Its least member that is at least `from`.
    pub(crate) fn first_from(self, from: i128) -> i128 {
        if self.step == 1 { from } else { from + (self.phase - from).rem_euclid(self.step) }
    }
}

/// Some points `(u, v)` with heaps of 64 bits.
pub(crate) struct Polygon {
    /// Each `[a, b, c]` asks that `a·u + b·v + c ≥ 0`.
    sides: Vec<[i128; 3]>,
    /// Each asks that the same sum be a multiple of the modulus.
    congruences: Vec<([i128; 3], i64)>,
}

/// Some rows of one column: the first, the distance between them, and how many there are.
pub(crate) struct Rows {
    first: i128,
    step: i128,
    pub(crate) count: u128,
}

impl Rows {
    /// Highest first.
    pub(crate) fn descending(self) -> impl Iterator<Item = u64> {
        (0..self.count).rev().map(move |n| (self.first + n as i128 * self.step) as u64)
    }
}

impl Polygon {
    /// The `(u, v)` that meet `conditions`, which have no `!=`, when `(x, y)` is `from`.
    pub(crate) fn new(conditions: &[Condition], from: Position) -> Self {
        let most = i128::from(u64::MAX);
        let mut sides = vec![[1, 0, 0], [0, 1, 0], [-1, 0, most], [0, -1, most]];
        let mut congruences = Vec::new();
        for Condition { relation, form } in conditions {
            let [x, y, u, v, k] = form.terms().map(i128::from);
            let side = [u, v, x * i128::from(from.x) + y * i128::from(from.y) + k];
            match *relation {
                Relation::NotNegative => sides.push(side),
                Relation::Zero => sides.extend([side, side.map(|term| -term)]),
                Relation::Multiple(modulus) => congruences.push((side, modulus)),
                Relation::NotZero | Relation::NotMultiple(_) => unreachable!("split into cases"),
            }
        }
        Self { sides, congruences }
    }

    /// Columns that include all in which it has a point, highest first.
    pub(crate) fn columns(&self) -> Rows {
        let lower = self.sides.iter().filter(|side| side[1] > 0);
        let shadow = lower.flat_map(|&[a, b, c]| {
            let upper = self.sides.iter().filter(|side| side[1] < 0);
            upper.map(move |&[d, e, f]| (b * d - e * a, b * f - e * c))
        });
        let upright = self.sides.iter().filter(|side| side[1] == 0).map(|&[a, _, c]| (a, c));
        let congruences = self.congruences.iter().filter(|(side, _)| side[1] == 0);
        solve(upright.chain(shadow), congruences.map(|&([a, _, c], modulus)| (a, c, modulus)))
    }

    /// Its points in column `u`.
    pub(crate) fn rows(&self, u: u64) -> Rows {
        let u = i128::from(u);
        solve(
            self.sides.iter().map(|&[a, b, c]| (b, a * u + c)),
            self.congruences.iter().map(|&([a, b, c], modulus)| (b, a * u + c, modulus)),
        )
    }
}

/// The `p` for which each `a·p + c` of `bounds` is at least 0, and each of `congruences` a multiple.
fn solve(
    bounds: impl Iterator<Item = (i128, i128)>,
    mut congruences: impl Iterator<Item = (i128, i128, i64)>,
) -> Rows {
    let (mut low, mut high) = (0, i128::from(u64::MAX));
    for (a, c) in bounds {
        match a {
            0 if c < 0 => high = -1,
            0 => {}
            1 => low = low.max(-c),
            -1 => high = high.min(c),
            2.. => low = low.max(-c.div_euclid(a)),
            _ => high = high.min(c.div_euclid(-a)),
        }
    }
    let residue = congruences
        .try_fold(Residue::ALL, |residue, (a, c, modulus)| residue.refined(a as i64, c, modulus));
    match residue.map(|residue| (residue.first_from(low), residue.step)) {
        Some((first, step)) if first <= high => {
            Rows { first, step, count: ((high - first) / step + 1) as u128 }
        }
        _ => Rows { first: 0, step: 1, count: 0 },
    }
}
