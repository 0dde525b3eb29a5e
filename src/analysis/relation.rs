//! A linear relation between the two heaps of a pair and its number.
//!
//! Pairs obey w·y = s·x + t·n + c exactly when their steps, from each pair to the next, lie on
//! one line. Many games have such a relation although neither heap has a simple formula.

use num_rational::BigRational;

use crate::guess::{from_index, sum};
use crate::position::Position;

/// Any two steps lie on a line, so it is evidence only once the step has changed this often.
const LEAST_CHANGES: u64 = 8;

type PairStep = [i128; 2];

/// The longest run of pairs, up to the last, whose steps lie on one line.
#[derive(Default)]
pub(super) struct PairRelation {
    count: u64,
    last: Option<Position>,
    /// The last step, and the number of the pair from which it has been the same.
    step: Option<(PairStep, u64)>,
    /// The step before that.
    other: Option<PairStep>,
    start: u64,
    changes: u64,
}

impl PairRelation {
    #[inline]
    pub(super) fn push(&mut self, pair: Position) {
        self.count += 1;
        let Some(last) = self.last.replace(pair) else { return };
        let new = [(pair.x, last.x), (pair.y, last.y)].map(|(a, b)| i128::from(a) - i128::from(b));
        if let Some((old, since)) = self.step {
            if new == old {
                return;
            } else if self.other.is_some_and(|other| !are_in_line(other, old, new)) {
                (self.start, self.changes) = (since, 0);
            }
            (self.other, self.changes) = (Some(old), self.changes + 1);
        }
        self.step = Some((new, self.count - 2));
    }

    /// Such as `y(n) = 2x(n) + 2n`, if it holds after a prefix of at most a quarter of the pairs.
    pub(super) fn text(&self) -> Option<String> {
        let ((step, _), other, last) = (self.step?, self.other?, self.last?);
        if self.changes < LEAST_CHANGES || self.start > self.count / 4 || step[0] == other[0] {
            return None;
        }
        let of_x = BigRational::new((step[1] - other[1]).into(), (step[0] - other[0]).into());
        let (of_x, scale) = of_x.into_raw();
        let of_n = &scale * step[1] - &of_x * step[0];
        let constant = &scale * last.y - &of_x * last.x - &of_n * (self.count - 1);
        let right = sum(&[(of_x, "x(n)"), (of_n, "n"), (constant, "")]);
        Some(format!("{} = {right}{}", sum(&[(scale, "y(n)")]), from_index(self.start)))
    }
}

/// Steps so long that their products overflow are taken not to be.
#[inline]
fn are_in_line(a: PairStep, b: PairStep, c: PairStep) -> bool {
    let product = |i: usize, j: usize| (b[i] - a[i]).checked_mul(c[j] - a[j]);
    c == a || product(0, 1).is_some_and(|one| Some(one) == product(1, 0))
}
