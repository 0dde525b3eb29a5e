//! Whether a claim holds one position.
//!
//! The work is to find `n`. With `x` and `y` fixed, an expression stays near a straight line in `n`,
//! since a floor is within 1 of what it rounds. So an equation leaves only a few `n` to try. For
//! x = ⌊nφ⌋ they lie within 1/φ of x/φ.

use num_bigint::BigInt;
use num_traits::Zero;

use super::{Alternative, Claim, Demand};
use crate::arith::heap::Heap;
use crate::arith::{Expression, Quadratic, Term};
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::position::{AsPosition, Point};

/// If more values of `n` than this are left to try, the claim's automaton answers.
const MOST_TRIES: u32 = 256;

/// About what it costs to evaluate one condition on small numbers.
const CONDITION_STEPS: u64 = 10_000;

impl Claim {
    /// Whether `position` is in the set, which here has no mirror image. It mostly takes a few long
    /// multiplications for each term.
    ///
    /// # Errors
    /// A heap is past the size limit of numbers. Or the conditions leave `n` free over a long
    /// range, which takes the claim's automaton, and the claim is past the limits of a proof.
    pub fn holds<H: Heap>(&self, position: impl AsPosition<H>) -> Result<bool> {
        self.has(&position.as_position().admitted()?, &mut Limits::new().meter())
    }

    pub(crate) fn has(&self, at: &Point, meter: &mut Meter) -> Result<bool> {
        let [x, y] = [&at.x, &at.y].map(|heap| Quadratic::from(heap.to_big().into_owned()));
        let mut is_open = false;
        for alternative in &self.alternatives {
            match alternative.holds(&x, &y, meter)? {
                Some(true) => return Ok(true),
                answer => is_open |= answer.is_none(),
            }
        }
        Ok(is_open && self.automaton(self.numeration()?, false, meter)?.has(at, meter)?)
    }
}

impl Alternative {
    /// `None` if there are too many `n` to try.
    fn holds(&self, x: &Quadratic, y: &Quadratic, meter: &mut Meter) -> Result<Option<bool>> {
        let (mut n, mut last, mut on_n) = (BigInt::ZERO, None::<BigInt>, Vec::new());
        for condition in &self.conditions {
            meter.spend(CONDITION_STEPS)?;
            let (difference, demand, is_denied) = condition.difference()?;
            let start = difference.at([x, y, &0.into()])?;
            if difference.all_terms().iter().all(|(_, term)| *term != Term::N) {
                if demand.is_met_by(&start) == is_denied {
                    return Ok(Some(false));
                }
                continue;
            }
            // The difference is within `slack` of `start + rate·n`, so its sign is sure on either
            // side of a short range.
            let (rate, slack) = drift(&difference)?;
            let (refuses_positive, refuses_negative) = match (demand, is_denied) {
                (Demand::Zero, false) => (true, true),
                (Demand::NotNegative, _) => (is_denied, !is_denied),
                _ => (false, false),
            };
            for (is_refused, edge) in
                [(refuses_positive, slack.clone()), (refuses_negative, -slack)]
            {
                if is_refused && rate != 0.into() {
                    let bound = edge.try_sub(&start)?.try_div(&rate)?;
                    if (rate > 0.into()) == (edge > 0.into()) {
                        last = last.into_iter().chain([bound.floor()]).min();
                    } else {
                        n = n.max(bound.ceil());
                    }
                }
            }
            on_n.push((difference, demand, is_denied));
        }
        'tries: for n in (0..MOST_TRIES).map(|step| &n + step) {
            if last.as_ref().is_some_and(|last| n > *last) {
                return Ok(Some(false));
            }
            let n = n.into();
            for (difference, demand, is_denied) in &on_n {
                meter.spend(CONDITION_STEPS)?;
                if demand.is_met_by(&difference.at([x, y, &n])?) == *is_denied {
                    continue 'tries;
                }
            }
            return Ok(Some(true));
        }
        Ok(None)
    }
}

impl Demand {
    fn is_met_by(self, value: &Quadratic) -> bool {
        match self {
            Self::Zero => *value == 0.into(),
            Self::NotNegative => *value >= 0.into(),
            Self::Multiple(modulus) => (value.floor() % modulus).is_zero(),
        }
    }
}

/// `(rate, slack)`, such that going from 0 to `n` changes the expression by `rate·n`, give or take
/// `slack`. The slack is never zero.
fn drift(expression: &Expression) -> Result<(Quadratic, Quadratic)> {
    let (mut rate, mut slack) = (Quadratic::from(0), Quadratic::from(1));
    for (number, term) in expression.terms() {
        match term {
            Term::N => rate = rate.try_add(number)?,
            Term::Floor(inner) => {
                // The 1 that the inner slack starts from pays for the rounding.
                let (inner_rate, inner_slack) = drift(inner)?;
                rate = rate.try_add(&inner_rate.try_mul(number)?)?;
                slack = slack.try_add(&inner_slack.try_mul(&number.clone().max(-number))?)?;
            }
            Term::X | Term::Y | Term::One => {}
        }
    }
    Ok((rate, slack))
}
