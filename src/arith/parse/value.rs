//! What a part of an expression is worth: a number, a polynomial inside `root(…)`, or an
//! expression of a claim.

use std::mem;

use num_traits::ToPrimitive;

use crate::arith::expression::Expression;
use crate::arith::quadratic::Quadratic;
use crate::arith::real::Operator::{self, Minus, Over, Plus, Times};
use crate::arith::real::Real;
use crate::error::{Error, Result};
use crate::limits::Meter;

/// The highest degree of a polynomial.
const MAX_DEGREE: usize = 100;
const TOO_HIGH: Error =
    Error::TooLarge { what: "the degree of a polynomial", limit: MAX_DEGREE as u64 };

#[derive(Clone)]
pub(super) enum Worth {
    Number(Real),
    /// The coefficient of each power of the `x` in `root(…)`, from the constant up. Outside a root
    /// there is only the constant, which may hold a claim's variables.
    Open(Vec<Expression>),
}

impl From<Expression> for Worth {
    fn from(expression: Expression) -> Self {
        Self::Open(vec![expression])
    }
}

impl Worth {
    pub(super) fn number(self) -> Result<Real> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Open(powers) => only(powers)?.constant().map(Real::from).ok_or_else(not_linear),
        }
    }

    pub(super) fn expression(self) -> Result<Expression> {
        only(self.powers()?)
    }

    /// The coefficients of a polynomial, from the constant up.
    pub(super) fn coefficients(self) -> Result<Vec<Quadratic>> {
        let rational = |x: &Expression| match x.constant().ok_or_else(no_polynomial)? {
            x if x.is_rational() => Ok(x),
            x => Err(not_rational(&x.into())),
        };
        self.powers()?.iter().map(rational).collect()
    }

    fn powers(self) -> Result<Vec<Expression>> {
        match self {
            Self::Open(powers) => Ok(powers),
            Self::Number(x) => Ok(vec![x.exact().ok_or_else(|| not_rational(&x))?.clone().into()]),
        }
    }

    pub(super) fn negated(self) -> Self {
        match self {
            Self::Number(number) => Self::Number(number.negated()),
            Self::Open(powers) => Self::Open(powers.into_iter().map(|x| -x).collect()),
        }
    }

    pub(super) fn apply(self, operator: Operator, other: Self, meter: &mut Meter) -> Result<Self> {
        let other = match (&self, operator, other) {
            (Self::Number(x), _, Self::Number(y)) => {
                return x.apply(operator, &y, meter).map(Self::Number);
            }
            (_, Minus, y) => y.negated(),
            (_, Over, y) => Self::Number(Real::from(1).apply(Over, &y.number()?, meter)?),
            (_, Plus | Times, y) => y,
        };
        let (mut total, more) = (self.settled(meter)?.powers()?, other.settled(meter)?.powers()?);
        if matches!(operator, Times | Over) {
            return product(&total, &more, meter).map(Self::Open);
        }
        total.resize(total.len().max(more.len()), Expression::default());
        for (sum, term) in total.iter_mut().zip(&more) {
            *sum = mem::take(sum).plus(term)?;
        }
        Ok(Self::Open(total))
    }

    fn settled(self, meter: &mut Meter) -> Result<Self> {
        if let Self::Number(x) = self { x.settled(meter).map(Self::Number) } else { Ok(self) }
    }

    pub(super) fn power(self, exponent: &Real, meter: &mut Meter) -> Result<Self> {
        let base = match self {
            Self::Open(base) if base.len() > 1 => base,
            base => return base.number()?.power(exponent, meter).map(Self::Number),
        };
        let whole = exponent.exact().filter(|x| x.is_integer()).and_then(|x| x.a.to_biguint());
        let times = whole.ok_or_else(no_polynomial)?.to_usize().ok_or(TOO_HIGH)?;
        let one = vec![Quadratic::from(1).into()];
        (0..times).try_fold(one, |power, _| product(&power, &base, meter)).map(Self::Open)
    }
}

fn only(powers: Vec<Expression>) -> Result<Expression> {
    powers.try_into().map(|[constant]: [_; 1]| constant).map_err(|_| no_polynomial())
}

fn not_linear() -> Error {
    let requirement = "a claim is linear: x, y, n and floors may only be multiplied by numbers";
    Error::invalid_parameter("a term", "a product, power or quotient of variables", requirement)
}

fn no_polynomial() -> Error {
    let requirement = "x may only be added, multiplied and raised to a whole power";
    Error::invalid_parameter("the argument of root", "no polynomial", requirement)
}

fn not_rational(coefficient: &Real) -> Error {
    Error::invalid_parameter("a coefficient", coefficient, "it must be rational")
}

fn product(
    left: &[Expression],
    right: &[Expression],
    meter: &mut Meter,
) -> Result<Vec<Expression>> {
    /// Far past what a root may have, and short enough that a refusal comes at once.
    const MOST_BITS: u64 = 1 << 14;
    let degree = left.len() + right.len() - 2;
    if degree > MAX_DEGREE {
        return Err(TOO_HIGH);
    }
    let mut terms = left.iter().chain(right).flat_map(Expression::terms);
    if degree > 2 && terms.any(|(x, _)| x.bits() > MOST_BITS) {
        return Err(Real::POLYNOMIAL_TOO_LONG);
    }
    let mut total = vec![Expression::default(); degree + 1];
    for (power, x) in left.iter().enumerate().filter(|(_, x)| !x.terms().is_empty()) {
        meter.spend(1000 * right.len() as u64)?;
        for (sum, y) in total[power..].iter_mut().zip(right) {
            let factors = x.constant().map(|x| (x, y)).or_else(|| Some((y.constant()?, x)));
            let (number, other) = factors.ok_or_else(not_linear)?;
            *sum = other.clone().times(&number)?.plus(sum)?;
        }
    }
    Ok(total)
}
