//! One linear condition on a move.

use num_integer::Integer;

use super::linear::Linear;
use crate::arith::Int;
pub(crate) use crate::arith::Relation;
use crate::position::Point;

/// An inequality, an equation or a congruence, or the opposite of one.
///
/// The methods of [`Linear`] make one, as in `J.below(2 * I + 2)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Condition {
    pub(crate) relation: Relation,
    pub(crate) form: Linear,
}

impl Condition {
    /// The normal form of every condition that nothing meets.
    pub(crate) const NEVER: Self =
        Self { relation: Relation::NotNegative, form: Linear::from_terms([0, 0, 0, 0, -1]) };

    /// Whether the move from `from` to `to` meets it.
    pub(crate) fn holds(&self, from: &Point, to: &Point) -> bool {
        let value = self.form.at(from, to);
        let divides = |modulus: i64| value.div_mod(&Int::Small(modulus.into())).1 == Int::ZERO;
        match self.relation {
            Relation::Zero => value == Int::ZERO,
            Relation::NotNegative => !value.is_negative(),
            Relation::NotZero => value != Int::ZERO,
            Relation::Multiple(modulus) => divides(modulus),
            Relation::NotMultiple(modulus) => !divides(modulus),
        }
    }

    /// The same condition with the heaps swapped.
    pub(crate) fn mirrored(self) -> Self {
        Self { form: self.form.mirrored(), ..self }
    }

    /// The condition that holds exactly where this one fails.
    pub(crate) fn negated(self) -> Self {
        let relation = match self.relation {
            Relation::NotNegative => return self.form.below(0),
            Relation::Zero => Relation::NotZero,
            Relation::NotZero => Relation::Zero,
            Relation::Multiple(modulus) => Relation::NotMultiple(modulus),
            Relation::NotMultiple(modulus) => Relation::Multiple(modulus),
        };
        Self { relation, ..self }
    }

    pub(crate) fn modulus(self) -> Option<i64> {
        match self.relation {
            Relation::Multiple(modulus) | Relation::NotMultiple(modulus) => Some(modulus),
            _ => None,
        }
    }

    /// The same condition in lowest terms, or `None` if it always holds.
    pub(crate) fn normal(self) -> Option<Self> {
        let constant = |holds: bool| (!holds).then_some(Self::NEVER);
        let [x, y, u, v, k] = self.form.terms();
        let modulus = self.modulus().unwrap_or(0);
        let divisor = [x, y, u, v].iter().fold(modulus, |divisor, term| divisor.gcd(term));
        let is_opposite = matches!(self.relation, Relation::NotZero | Relation::NotMultiple(_));
        if self.relation == Relation::NotNegative {
            if divisor == 0 {
                return constant(k >= 0);
            }
            let form = Linear::from_terms(self.form.terms().map(|term| term.div_euclid(divisor)));
            return Some(Self { form, ..self });
        }
        let is_solvable = k.checked_rem(divisor).unwrap_or(k) == 0;
        if !is_solvable || divisor == modulus {
            return constant(is_solvable != is_opposite);
        }
        let form = Linear::from_terms(self.form.terms().map(|term| term / divisor));
        let positive = match modulus / divisor {
            0 => (if leading(form) < 0 { -form } else { form }).equals(0),
            modulus => least_multiple(form, modulus).congruent_to(0, modulus),
        };
        Some(if is_opposite { positive.negated() } else { positive })
    }
}

fn leading(form: Linear) -> i64 {
    form.as_written().into_iter().find(|&term| term != 0).unwrap_or(0)
}

/// A form with small coefficients that is a multiple of `modulus` exactly where `form` is.
fn least_multiple(form: Linear, modulus: i64) -> Linear {
    let times = |form: Linear, unit: i64| {
        let residue = |term: i64| (i128::from(term) * i128::from(unit)).rem_euclid(modulus.into());
        let [x, y, u, v, k] = form.terms().map(|term| residue(term) as i64);
        let small = |term: i64| if 2 * term > modulus { term - modulus } else { term };
        let after =
            |before, after| if before + after == modulus { -small(before) } else { small(after) };
        Linear::from_terms([small(x), small(y), after(x, u), after(y, v), (k - modulus) % modulus])
    };
    let form = times(form, 1);
    let inverse = leading(form).extended_gcd(&modulus);
    let monic = Some(times(form, inverse.x)).filter(|monic| {
        inverse.gcd == 1 && monic.largest_coefficient() <= form.largest_coefficient()
    });
    monic.unwrap_or_else(|| times(form, leading(form).signum()))
}

/// The same conjunction in normal forms, in order and without repeats.
pub(crate) fn tidy(conditions: impl IntoIterator<Item = Condition>) -> Vec<Condition> {
    let mut tidy: Vec<_> = conditions.into_iter().filter_map(Condition::normal).collect();
    tidy.sort_unstable();
    tidy.dedup();
    tidy
}

/// The same conjunction with the heaps swapped.
pub(crate) fn mirror_image(conditions: &[Condition]) -> Vec<Condition> {
    tidy(conditions.iter().map(|condition| condition.mirrored()))
}

/// The number of [`cases`], saturated.
pub(crate) fn count_cases(conditions: &[Condition]) -> u64 {
    conditions.iter().fold(1, |count, condition| match condition.relation {
        Relation::NotZero => count.saturating_mul(2),
        Relation::NotMultiple(modulus) => count.saturating_mul(modulus as u64 - 1),
        _ => count,
    })
}

/// Disjoint conjunctions without `!=`, whose union is this one.
pub(crate) fn cases(conditions: &[Condition]) -> Vec<Vec<Condition>> {
    split(conditions, |&Condition { relation, form }, _| match relation {
        Relation::NotZero => Some(vec![form.below(0), form.above(0)]),
        Relation::NotMultiple(m) => Some((1..m).map(|r| form.congruent_to(r, m)).collect()),
        _ => None,
    })
}

/// A conjunction for each way to put one of its `choices`, if it has any, in place of each condition.
/// `choices` is told the number of ways so far.
pub(crate) fn split(
    conditions: &[Condition],
    choices: impl Fn(&Condition, usize) -> Option<Vec<Condition>>,
) -> Vec<Vec<Condition>> {
    conditions.iter().fold(vec![Vec::new()], |so_far, condition| {
        let choices = choices(condition, so_far.len()).unwrap_or_else(|| vec![*condition]);
        so_far.iter().flat_map(|case| choices.iter().map(|&choice| and(case, choice))).collect()
    })
}

/// `conditions`, and one more.
pub(crate) fn and(conditions: &[Condition], more: Condition) -> Vec<Condition> {
    [conditions, &[more]].concat()
}

impl Linear {
    /// `self < other`.
    pub fn below(self, other: impl Into<Self>) -> Condition {
        (self + 1).at_most(other)
    }

    /// `self <= other`.
    pub fn at_most(self, other: impl Into<Self>) -> Condition {
        other.into().at_least(self)
    }

    /// `self > other`.
    pub fn above(self, other: impl Into<Self>) -> Condition {
        (self - 1).at_least(other)
    }

    /// `self >= other`.
    pub fn at_least(self, other: impl Into<Self>) -> Condition {
        Condition { relation: Relation::NotNegative, form: self - other }
    }

    /// `self = other`.
    pub fn equals(self, other: impl Into<Self>) -> Condition {
        Condition { relation: Relation::Zero, form: self - other }
    }

    /// `self != other`.
    pub fn differs_from(self, other: impl Into<Self>) -> Condition {
        Condition { relation: Relation::NotZero, form: self - other }
    }

    /// `self = other mod modulus`.
    pub fn congruent_to(self, other: impl Into<Self>, modulus: i64) -> Condition {
        Condition { relation: Relation::Multiple(modulus), form: self - other }
    }

    /// `self != other mod modulus`.
    pub fn incongruent_to(self, other: impl Into<Self>, modulus: i64) -> Condition {
        Condition { relation: Relation::NotMultiple(modulus), form: self - other }
    }
}
