//! Equalities that follow from algebra alone.
//!
//! A number is rewritten as a ratio of polynomials in *atoms*: π, log 3, sin 1, and whatever else
//! cannot be taken apart. Only true identities are used: the laws of exp and log, that a root's power
//! is its radicand, sin² + cos² = 1 and atan 1 = π/4. So numbers with one form are equal, though
//! equal numbers may have different forms.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::elementary::Elementary::{self, Atan, Cos, Exp, Log, Sin};
use super::tree::Operator::{Minus, Over, Plus, Times};
use super::tree::{Form, Operator, Real};
use crate::arith::big;
use crate::arith::quadratic::Quadratic;
use crate::arith::rule::Rule;
use crate::error::{Error, Result};
use crate::limits::Meter;

/// The exponent of each atom, by its index. None is zero.
type Monomial = BTreeMap<usize, i32>;

/// The rational coefficient of each monomial. None is zero.
type Monomials = BTreeMap<Monomial, Quadratic>;

/// The value of the denominator is not zero.
#[derive(Clone)]
struct Ratio {
    top: Monomials,
    bottom: Monomials,
}

#[derive(PartialEq)]
enum AtomKind {
    Leaf(Real),
    Call(Elementary),
    Radical(u32),
}

struct Atom {
    kind: AtomKind,
    argument: Ratio,
    /// A power of it, and what that is in earlier atoms. Such an atom has no negative exponent.
    relation: Option<(i32, Monomials)>,
}

/// The atoms of one attempt, and what it may still spend.
struct Rewriter<'a> {
    atoms: Vec<Atom>,
    terms_left: u64,
    meter: &'a mut Meter,
}

/// Expanding can take exponential time, so an attempt gives up after so many short terms.
const MOST_TERMS: u64 = 10_000;
const GIVEN_UP: Error = Error::TooLarge { what: "the number of terms", limit: MOST_TERMS };

impl Real {
    /// The fraction that the number is rewritten as, if it is.
    pub(super) fn constant_by_identities(&self, meter: &mut Meter) -> Result<Option<Quadratic>> {
        Ok(self.in_terms_of(&1.into(), meter)?.map(|[_, constant]| constant))
    }

    /// The fractions s and t for which the number is rewritten as s·`other` + t, if there are any.
    pub(in crate::arith) fn in_terms_of(
        &self,
        other: &Self,
        meter: &mut Meter,
    ) -> Result<Option<[Quadratic; 2]>> {
        match (self.exact(), other.exact()) {
            (Some(x), _) if x.is_rational() => Ok(Some([0.into(), x.clone()])),
            // Only the roots bear on s. That settles it, however long the numbers are.
            (Some(x), Some(y)) if !y.is_rational() => {
                let [top, bottom] = [x, y].map(|x| Quadratic { a: 0.into(), ..x.clone() });
                let s = top.over(&bottom, meter)?;
                let t = s.is_rational().then(|| x.plus(&-s.times(y, meter)?, meter)).transpose()?;
                Ok(t.map(|t| [s, t]))
            }
            _ => match (Rewriter { atoms: Vec::new(), terms_left: MOST_TERMS, meter })
                .relate(self, other)
            {
                Err(Error::TooLarge { .. }) => Ok(None),
                found => found,
            },
        }
    }
}

fn term(monomial: Monomial, coefficient: Quadratic) -> Monomials {
    (!coefficient.a.is_zero()).then_some((monomial, coefficient)).into_iter().collect()
}

fn constant(value: impl Into<Quadratic>) -> Monomials {
    term(Monomial::new(), value.into())
}

impl From<Monomials> for Ratio {
    fn from(top: Monomials) -> Self {
        Self { top, bottom: constant(1) }
    }
}

/// Arithmetic.
impl Rewriter<'_> {
    /// The s and t for which x = sy + t.
    fn relate(&mut self, x: &Real, y: &Real) -> Result<Option<[Quadratic; 2]>> {
        let (x, y) = (self.rewrite(x)?, self.rewrite(y)?);
        let [x, y, unit] = self.over_one_denominator(&x, &y)?;
        let ((x_units, x), (y_units, y)) = (self.eliminate(&x, &unit)?, self.eliminate(&y, &unit)?);
        let (s, rest) = self.eliminate(&x, &y)?;
        let t = x_units.plus(&-s.times(&y_units, self.meter)?, self.meter)?;
        Ok(rest.is_empty().then_some([s, t]))
    }

    /// Counts a term whose coefficient is `bits` long.
    fn count(&mut self, bits: u64) -> Result<()> {
        self.terms_left = self.terms_left.checked_sub(1 + bits / 32).ok_or(GIVEN_UP)?;
        self.meter.spend(300)
    }

    /// Adds `coefficient`·`monomial`·`x` to `total`.
    fn add(
        &mut self,
        total: &mut Monomials,
        coefficient: &Quadratic,
        monomial: &Monomial,
        x: &Monomials,
    ) -> Result<()> {
        for (other, times) in x {
            self.count(coefficient.bits() + times.bits())?;
            let (mut monomial, mut coefficient) =
                (monomial.clone(), coefficient.times(times, self.meter)?);
            for (&atom, &exponent) in other {
                let sum =
                    monomial.remove(&atom).unwrap_or(0).checked_add(exponent).ok_or(GIVEN_UP)?;
                monomial.extend((sum != 0).then_some((atom, sum)));
            }
            let reducible = monomial.iter().find_map(|(&atom, &exponent)| {
                let (power, value) = self.atoms[atom].relation.as_ref()?;
                (exponent >= *power).then(|| (atom, exponent - power, value.clone()))
            });
            if let Some((atom, left, value)) = reducible {
                monomial.remove(&atom);
                monomial.extend((left != 0).then_some((atom, left)));
                self.add(total, &coefficient, &monomial, &value)?;
                continue;
            }
            if let Some(before) = total.remove(&monomial) {
                coefficient = coefficient.plus(&before, self.meter)?;
            }
            total.extend(term(monomial, coefficient));
        }
        Ok(())
    }

    fn product(&mut self, x: &Monomials, y: &Monomials) -> Result<Monomials> {
        let mut total = Monomials::new();
        x.iter().try_for_each(|(monomial, times)| self.add(&mut total, times, monomial, y))?;
        Ok(total)
    }

    /// The c for which x − cy lacks the first monomial of y, and that difference.
    fn eliminate(&mut self, x: &Monomials, y: &Monomials) -> Result<(Quadratic, Monomials)> {
        let shared = y.first_key_value().and_then(|(first, bottom)| Some((x.get(first)?, bottom)));
        let Some((top, bottom)) = shared else { return Ok((Quadratic::default(), x.clone())) };
        let (times, mut rest) = (top.over(bottom, self.meter)?, x.clone());
        self.add(&mut rest, &-&times, &Monomial::new(), y)?;
        Ok((times, rest))
    }

    /// The numerators of x and y over a common denominator, and that.
    fn over_one_denominator(&mut self, x: &Ratio, y: &Ratio) -> Result<[Monomials; 3]> {
        if x.bottom == y.bottom {
            return Ok([&x.top, &y.top, &x.bottom].map(Clone::clone));
        }
        let bottom = self.product(&x.bottom, &y.bottom)?;
        Ok([self.product(&x.top, &y.bottom)?, self.product(&y.top, &x.bottom)?, bottom])
    }

    fn apply(&mut self, x: &Ratio, operator: Operator, y: &Ratio) -> Result<Ratio> {
        let (top, bottom) = match operator {
            Times => (self.product(&x.top, &y.top)?, self.product(&x.bottom, &y.bottom)?),
            Over => (self.product(&x.top, &y.bottom)?, self.product(&x.bottom, &y.top)?),
            Plus | Minus => {
                let [mut top, other, bottom] = self.over_one_denominator(x, y)?;
                let sign = BigInt::from(if operator == Plus { 1 } else { -1 });
                self.add(&mut top, &sign.into(), &Monomial::new(), &other)?;
                (top, bottom)
            }
        };
        // A lone monomial cancels, by way of negative exponents.
        if let Some((monomial, times)) = bottom.first_key_value().filter(|_| bottom.len() == 1)
            && bottom != constant(1)
            && monomial
                .iter()
                .all(|(&atom, &n)| self.atoms[atom].relation.is_none() && n > i32::MIN)
        {
            let monomial = monomial.iter().map(|(&atom, exponent)| (atom, -exponent)).collect();
            let inverse = term(monomial, times.inverse(self.meter)?);
            return Ok(self.product(&inverse, &top)?.into());
        }
        Ok(Ratio { top, bottom })
    }

    /// x^(p/q), for a positive x.
    fn power(&mut self, x: &Ratio, p: i32, q: u32) -> Result<Ratio> {
        let root = if q == 1 { x.clone() } else { self.atom(AtomKind::Radical(q), x.clone())? };
        let power = big::power(&root, p.unsigned_abs().into(), |x, y| self.apply(x, Times, y))?;
        if p < 0 { self.apply(&constant(1).into(), Over, &power) } else { Ok(power) }
    }

    fn scaled(&mut self, x: &Ratio, p: impl Into<BigInt>, q: impl Into<BigInt>) -> Result<Ratio> {
        self.apply(x, Times, &constant(Quadratic::fraction(p.into(), q.into())).into())
    }
}

/// The identities.
impl Rewriter<'_> {
    fn rewrite(&mut self, x: &Real) -> Result<Ratio> {
        self.count(0)?;
        match x.form() {
            Form::Exact(value) => self.quadratic(value),
            Form::Rule(Rule::E) => self.exp(constant(1).into()),
            Form::Rule(_) | Form::Pi | Form::Root(_) => self.leaf(x.clone()),
            Form::Negative(x) => self.rewrite(x).and_then(|x| self.scaled(&x, -1, 1)),
            Form::Binary(operator, x, y) => {
                let x = self.rewrite(x)?;
                self.rewrite(y).and_then(|y| self.apply(&x, *operator, &y))
            }
            Form::Power { base, p, q } => self.rewrite(base).and_then(|x| self.power(&x, *p, *q)),
            Form::Call(Exp, x) => self.rewrite(x).and_then(|x| self.exp(x)),
            Form::Call(Log, x) => self.log(x),
            Form::Call(Atan, x) if x.is(1) || x.is(-1) => {
                let pi = self.leaf(Real::of(Form::Pi))?;
                self.scaled(&pi, if x.is(1) { 1 } else { -1 }, 4)
            }
            Form::Call(function, x) => {
                self.rewrite(x).and_then(|x| self.atom(AtomKind::Call(*function), x))
            }
            Form::Defined(short) => self.rewrite(&short.value),
        }
    }

    fn quadratic(&mut self, value: &Quadratic) -> Result<Ratio> {
        self.count(value.bits())?;
        if value.is_rational() {
            return Ok(constant(value.clone()).into());
        }
        let root = self.power(&constant(value.d.clone()).into(), 1, 2)?;
        let roots = self.scaled(&root, value.b.clone(), 1)?;
        let top = self.apply(&roots, Plus, &constant(value.a.clone()).into())?;
        self.scaled(&top, 1, value.c.clone())
    }

    fn leaf(&mut self, x: Real) -> Result<Ratio> {
        self.atom(AtomKind::Leaf(x), Monomials::new().into())
    }

    fn atom(&mut self, kind: AtomKind, argument: Ratio) -> Result<Ratio> {
        let lone = |index| term(Monomial::from([(index, 1)]), 1.into()).into();
        for index in 0..self.atoms.len() {
            if self.atoms[index].kind == kind {
                let known = self.atoms[index].argument.clone();
                if self.apply(&known, Minus, &argument)?.top.is_empty() {
                    return Ok(lone(index));
                }
            }
        }
        let relation = match kind {
            AtomKind::Radical(degree) if argument.bottom == constant(1) => {
                degree.try_into().ok().map(|degree| (degree, argument.top.clone()))
            }
            AtomKind::Call(Cos) => {
                let sin = self.atom(AtomKind::Call(Sin), argument.clone())?;
                let square = self.apply(&sin, Times, &sin)?;
                Some((2, self.apply(&constant(1).into(), Minus, &square)?.top))
            }
            _ => None,
        };
        self.atoms.push(Atom { kind, argument, relation });
        Ok(lone(self.atoms.len() - 1))
    }

    /// The exponential of a sum is a product of powers, and that of a logarithm is its argument.
    fn exp(&mut self, x: Ratio) -> Result<Ratio> {
        let exp = || AtomKind::Call(Exp);
        let exponents: Option<Vec<_>> =
            x.top.values().map(|x| x.a.to_i32().zip(x.c.to_u32())).collect();
        let Some(exponents) = exponents.filter(|_| x.bottom == constant(1)) else {
            return self.atom(exp(), x);
        };
        let mut total = Ratio::from(constant(1));
        for (monomial, (p, q)) in x.top.into_keys().zip(exponents) {
            let base = match monomial.iter().collect::<Vec<_>>()[..] {
                [(&atom, 1)] if self.atoms[atom].kind == AtomKind::Call(Log) => {
                    self.atoms[atom].argument.clone()
                }
                _ => self.atom(exp(), term(monomial, 1.into()).into())?,
            };
            let factor = self.power(&base, p, q)?;
            total = self.apply(&total, Times, &factor)?;
        }
        Ok(total)
    }

    /// The logarithm of a product of positive numbers is a sum.
    fn log(&mut self, x: &Real) -> Result<Ratio> {
        self.count(0)?;
        let is_positive = |x: &Real| x.exact().is_some_and(Quadratic::is_positive);
        match x.form() {
            Form::Exact(Quadratic { a, b, d, c }) if a.is_zero() || b.is_zero() => {
                let mut total = Ratio::from(Monomials::new());
                for (whole, p, q) in [(a, 1, 1), (b, 1, 1), (d, 1, 2), (c, -1, 1)] {
                    let part =
                        self.log_of_whole(whole.clone()).and_then(|x| self.scaled(&x, p, q))?;
                    total = self.apply(&total, Plus, &part)?;
                }
                Ok(total)
            }
            Form::Rule(Rule::E) => Ok(constant(1).into()),
            Form::Binary(operator @ (Times | Over), x, y) if is_positive(x) || is_positive(y) => {
                let sign = if *operator == Times { Plus } else { Minus };
                let x = self.log(x)?;
                self.log(y).and_then(|y| self.apply(&x, sign, &y))
            }
            Form::Power { base, p, q } => self.log(base).and_then(|x| self.scaled(&x, *p, *q)),
            Form::Call(Exp, x) => self.rewrite(x),
            Form::Defined(short) => self.log(&short.value),
            _ => self.rewrite(x).and_then(|x| self.atom(AtomKind::Call(Log), x)),
        }
    }

    /// The logarithms of the small primes in `whole` and of what is left. Zero counts as 1.
    fn log_of_whole(&mut self, mut whole: BigInt) -> Result<Ratio> {
        const LAST_FACTOR: u32 = 1000;
        self.count(whole.bits())?;
        let (mut total, mut factors, mut trial) = (Monomials::new(), BTreeMap::new(), 2);
        while whole > BigInt::one() {
            self.meter.spend(30 + whole.bits() / 8)?;
            let factor = if trial > LAST_FACTOR { whole.clone() } else { trial.into() };
            if whole.is_multiple_of(&factor) {
                whole /= &factor;
                *factors.entry(factor).or_insert(0) += 1;
            } else {
                trial += 1;
            }
        }
        for (factor, times) in factors {
            let log = self.atom(AtomKind::Call(Log), constant(factor).into())?;
            self.add(&mut total, &times.into(), &Monomial::new(), &log.top)?;
        }
        Ok(total.into())
    }
}
