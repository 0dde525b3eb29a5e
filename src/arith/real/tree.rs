//! A real number as a tree of operations, and its enclosures.

use std::collections::HashSet;
use std::sync::{Arc, PoisonError, RwLock};

use num_bigint::BigInt;

use super::elementary::Elementary;
use super::enclosure::{Calculator, Enclosed, Enclosure, Setback};
use super::polynomial::LargestRoot;
use crate::arith::big::root_and_remainder;
use crate::arith::quadratic::Quadratic;
use crate::arith::rule::Rule;
use crate::error::Result;
use crate::limits::Meter;

/// A real number, exactly. Clones share the enclosures that have been worked out.
///
/// `==` compares trees, so it may miss that two numbers are equal.
#[derive(Clone)]
pub(in crate::arith) struct Real(Arc<RealNode>);

struct RealNode {
    form: Form,
    /// The most bits that have been worked to, and the result.
    known: RwLock<Option<(u64, Enclosure)>>,
}

/// The top of a tree. Every operand lies in its operation's domain.
#[derive(PartialEq)]
pub(super) enum Form {
    Exact(Quadratic),
    Rule(Rule),
    Pi,
    Root(LargestRoot),
    Negative(Real),
    Binary(Operator, Real, Real),
    /// A positive number to the power p/q, which is not zero.
    Power {
        base: Real,
        p: i32,
        q: u32,
    },
    Call(Elementary, Real),
    /// A value that is written in a shorter way.
    Defined(Shorthand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::arith) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
}

/// `name(argument)`, or `argument^exponent`.
pub(super) struct Shorthand {
    pub(super) name: &'static str,
    pub(super) argument: Real,
    pub(super) exponent: Option<Real>,
    pub(super) value: Real,
}

impl PartialEq for Shorthand {
    /// The value holds the argument many times over, so it is not looked at.
    fn eq(&self, other: &Self) -> bool {
        (self.name, &self.argument, &self.exponent)
            == (other.name, &other.argument, &other.exponent)
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.form() == other.form()
    }
}

impl<T: Into<Quadratic>> From<T> for Real {
    fn from(value: T) -> Self {
        Self::of(Form::Exact(value.into()))
    }
}

impl Form {
    /// The operands, as they are written.
    pub(super) fn operands(&self) -> impl Iterator<Item = &Real> {
        let operands = match self {
            Self::Exact(_) | Self::Rule(_) | Self::Pi | Self::Root(_) => [None, None],
            Self::Negative(x) | Self::Power { base: x, .. } | Self::Call(_, x) => [Some(x), None],
            Self::Binary(_, x, y) => [Some(x), Some(y)],
            Self::Defined(short) => [Some(&short.argument), short.exponent.as_ref()],
        };
        operands.into_iter().flatten()
    }
}

impl Real {
    /// The precision of a first look, which is enough to set up a sequence on machine words.
    const FIRST_BITS: u64 = 320;

    /// The tree with this top, unchecked.
    pub(super) fn of(form: Form) -> Self {
        Self(Arc::new(RealNode { form, known: RwLock::default() }))
    }

    /// `self` and `other` joined, unchecked.
    pub(in crate::arith) fn join(&self, operator: Operator, other: &Self) -> Self {
        Self::of(Form::Binary(operator, self.clone(), other.clone()))
    }

    /// m·`self` + `other`, unchecked.
    pub(in crate::arith) fn times_plus(&self, m: &BigInt, other: &Self) -> Self {
        if *m == BigInt::ZERO {
            return other.clone();
        }
        Self::from(m.clone()).join(Operator::Times, self).join(Operator::Plus, other)
    }

    /// The irrational number with these partial quotients.
    pub(in crate::arith) fn from_rule(rule: Rule) -> Self {
        Self::of(Form::Rule(rule))
    }

    pub(super) fn form(&self) -> &Form {
        &self.0.form
    }

    /// The number and all that it is made from, definitions included. A shared part comes once.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Self> {
        let (mut waiting, mut seen) = (vec![self], HashSet::new());
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            let value =
                if let Form::Defined(short) = part.form() { Some(&short.value) } else { None };
            let inner = part.form().operands().chain(value);
            waiting.extend(inner.filter(|inner| seen.insert(Arc::as_ptr(&inner.0))));
            Some(part)
        })
    }

    /// About how many enclosures the tree holds.
    fn operations(&self) -> u64 {
        let own = if matches!(self.form(), Form::Defined(_)) { 6 } else { 1 };
        own + self.form().operands().map(Self::operations).sum::<u64>()
    }

    /// The number, if it is held as a rational or quadratic one.
    pub(in crate::arith) fn exact(&self) -> Option<&Quadratic> {
        if let Form::Exact(value) = self.form() { Some(value) } else { None }
    }

    /// The number, if it is held as a rational one.
    pub(in crate::arith) fn rational(&self) -> Option<&Quadratic> {
        self.exact().filter(|value| value.is_rational())
    }

    /// The rule for its partial quotients, if that is how it is given.
    pub(in crate::arith) fn rule(&self) -> Option<&Rule> {
        if let Form::Rule(rule) = self.form() { Some(rule) } else { None }
    }

    /// Some enclosure, as cheaply as can be.
    pub(super) fn roughly(&self, meter: &mut Meter) -> Result<Enclosure> {
        self.refined(Self::FIRST_BITS, i64::MAX / 2, meter)
    }

    /// An enclosure whose radius is below 2^−`places`.
    pub(super) fn within(&self, places: u64, meter: &mut Meter) -> Result<Enclosure> {
        let (rough, error) = (self.roughly(meter)?, -(places as i64));
        if rough.error() <= error {
            return Ok(rough);
        }
        self.refined((rough.top() - error) as u64 + 16, error, meter)
    }

    /// Raises the precision from `bits` until the radius is below 2^`error`.
    fn refined(&self, mut bits: u64, error: i64, meter: &mut Meter) -> Result<Enclosure> {
        loop {
            // Some room to grow, or a rising run of questions would start afresh at each.
            bits = bits.max(Self::FIRST_BITS).next_multiple_of(1 << bits.max(32).ilog2() >> 5);
            meter.afford_memory(u128::from(bits / 4) * u128::from(self.operations() + 4))?;
            bits += match self.enclosure(&mut Calculator { bits, meter }) {
                Ok(found) if found.error() <= error => return Ok(found),
                Ok(found) => (found.error() - error) as u64 + 32,
                Err(Setback::Coarse(lacking)) => bits.max(lacking + Self::FIRST_BITS),
                Err(Setback::Refused(error)) => return Err(error),
            };
            meter.report_steps();
        }
    }

    fn enclosure(&self, calculator: &mut Calculator) -> Enclosed {
        let known = self.0.known.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, found)) = known.as_ref().filter(|known| known.0 >= calculator.bits) {
            return calculator.rounded(found);
        }
        // A rule is the user's code, so it runs with no lock held.
        drop(known);
        let found = self.worked_out(calculator)?;
        let mut known = self.0.known.write().unwrap_or_else(PoisonError::into_inner);
        if known.as_ref().is_none_or(|known| known.0 < calculator.bits) {
            *known = Some((calculator.bits, found.clone()));
        }
        Ok(found)
    }

    fn worked_out(&self, calculator: &mut Calculator) -> Enclosed {
        match self.form() {
            Form::Exact(value) => calculator.quadratic(value),
            Form::Rule(rule) => calculator.rule(rule),
            Form::Pi => calculator.pi(),
            Form::Root(root) => root.enclosure(calculator),
            Form::Negative(x) => Ok(x.enclosure(calculator)?.negated()),
            Form::Binary(operator, x, y) => {
                let (x, y) = (x.enclosure(calculator)?, y.enclosure(calculator)?);
                match operator {
                    Operator::Plus => calculator.sum(&x, &y),
                    Operator::Minus => calculator.difference(&x, &y),
                    Operator::Times => calculator.product(&x, &y),
                    Operator::Over => calculator.quotient(&x, &y),
                }
            }
            Form::Power { base, p, q } => {
                let base = base.enclosure(calculator)?;
                calculator.radical(base, *p, *q)
            }
            Form::Call(function, x) => {
                let x = x.enclosure(calculator)?;
                calculator.call(*function, &x)
            }
            Form::Defined(short) => short.value.enclosure(calculator),
        }
    }
}

impl Calculator<'_> {
    fn quadratic(&mut self, value: &Quadratic) -> Enclosed {
        let mut top = self.whole(&value.a)?;
        if !value.is_rational() {
            let (centre, _) = root_and_remainder(&(&value.d << (2 * self.bits)), self.meter)?;
            let root = Enclosure { centre, radius: 1.into(), exponent: -(self.bits as i64) };
            let roots = root.times(&value.b, self.meter)?;
            top = self.sum(&top, &roots)?;
        }
        let bottom = self.whole(&value.c)?;
        if value.c == BigInt::from(1) { Ok(top) } else { self.quotient(&top, &bottom) }
    }

    /// A number is within 1/q² of its convergent p/q.
    fn rule(&mut self, rule: &Rule) -> Enclosed {
        let [p, q] = rule.convergent_past(self.bits / 2 + 1, self.meter)?;
        let noise = Enclosure::noise(2 - 2 * q.bits() as i64);
        let convergent = self.quotient(&Enclosure::point(p, 0), &Enclosure::point(q, 0))?;
        self.sum(&convergent, &noise)
    }

    /// `base`^(p/q).
    fn radical(&mut self, base: Enclosure, p: i32, q: u32) -> Enclosed {
        // A power multiplies the relative error by its exponent.
        if !base.is_good_to(40) {
            return Err(Setback::Coarse(0));
        }
        let root = if q == 1 { base } else { self.root(&base, q)? };
        let power = self.power(&root, p.unsigned_abs())?;
        if p < 0 { self.quotient(&Enclosure::point(1, 0), &power) } else { Ok(power) }
    }
}
