//! A real number's text, which has no spaces and reads back as the same tree.

use std::fmt;

use num_traits::{One, Signed, Zero};

use super::tree::{Form, Operator, Real, Shorthand};
use crate::arith::rule::Rule;

/// How tightly the top of a text holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

/// A number, in parentheses unless it binds at least so tightly.
struct Bracketed<'a>(&'a Real, Binding);

impl fmt::Display for Bracketed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(x, least) = self;
        if x.binding() < *least { write!(f, "({x})") } else { write!(f, "{x}") }
    }
}

impl Real {
    /// Whether no part of it is given by a caller's rule, which text cannot state.
    pub(in crate::arith) fn has_text(&self) -> bool {
        !matches!(self.rule(), Some(Rule::Code(_))) && self.form().operands().all(Self::has_text)
    }

    fn binding(&self) -> Binding {
        match self.form() {
            Form::Exact(x) if !x.c.is_one() => Binding::Product,
            Form::Exact(x) if !x.a.is_zero() && !x.b.is_zero() => Binding::Sum,
            Form::Exact(x) if x.b.is_one() || x.b.is_zero() && !x.a.is_negative() => Binding::Atom,
            Form::Binary(Operator::Plus | Operator::Minus, ..) => Binding::Sum,
            Form::Exact(_) | Form::Negative(_) | Form::Binary(..) => Binding::Product,
            Form::Power { p: 1, q: 2 | 3, .. } => Binding::Atom,
            Form::Power { .. } | Form::Defined(Shorthand { exponent: Some(_), .. }) => {
                Binding::Power
            }
            _ => Binding::Atom,
        }
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let atom = |x| Bracketed(x, Binding::Atom);
        match self.form() {
            Form::Exact(value) => write!(f, "{value}"),
            Form::Rule(rule) => write!(f, "{rule}"),
            Form::Pi => f.write_str("pi"),
            Form::Root(root) => write!(f, "root({})", root.polynomial),
            Form::Negative(x) => write!(f, "-{}", Bracketed(x, Binding::Power)),
            Form::Binary(operator, x, y) => {
                let (sign, left, right) = match operator {
                    Operator::Plus => ('+', Binding::Sum, Binding::Product),
                    Operator::Minus => ('-', Binding::Sum, Binding::Product),
                    Operator::Times => ('*', Binding::Product, Binding::Power),
                    Operator::Over => ('/', Binding::Product, Binding::Power),
                };
                write!(f, "{}{sign}{}", Bracketed(x, left), Bracketed(y, right))
            }
            Form::Power { base, p: 1, q: 2 } => write!(f, "sqrt({base})"),
            Form::Power { base, p: 1, q: 3 } => write!(f, "cbrt({base})"),
            Form::Power { base, p, q: 1 } => write!(f, "{}^{p}", atom(base)),
            Form::Power { base, p, q } => write!(f, "{}^({p}/{q})", atom(base)),
            Form::Call(function, x) => write!(f, "{}({x})", format!("{function:?}").to_lowercase()),
            Form::Defined(Shorthand { name, argument, exponent, .. }) => match exponent {
                Some(exponent) => write!(f, "{}{name}{}", atom(argument), atom(exponent)),
                None => write!(f, "{name}({argument})"),
            },
        }
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Real({self})")
    }
}
