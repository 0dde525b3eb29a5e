//! Expressions, read by recursive descent.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/") signed | power }      as in 2√2; never before a digit
//! signed  = ("+" | "-") signed | power
//! power   = atom [ "^" ("{" sum "}" | signed) | raised digits ]
//! atom    = literal | constant | function (brackets | atom) | "(" sum ")"
//! ```

use std::mem;

use super::cursor::{Unread, is_blank, is_digit};
use super::literal::Grouping;
use super::names::{self, Dialect, Meaning, Name};
use super::value::Worth;
use crate::arith::big::MAX_DIGITS;
use crate::arith::expression::{Expression, Term};
use crate::arith::quadratic::Quadratic;
use crate::arith::real::{Elementary, Operator, Real};
use crate::arith::rule::Rule;
use crate::error::{Error, Result, excerpt};
use crate::limits::{Limits, Meter};

/// The deepest nesting of parentheses, signs, functions and powers in a number's text.
pub const MAX_NESTING: u64 = 100;

/// The most operations in a number's text, not counting arithmetic within one quadratic field.
pub const MAX_OPERATIONS: u64 = 500;

/// Room for the four parts of a quadratic number at the size limit, with separators.
const MAX_BYTES: u64 = 8 * MAX_DIGITS;

const MINUS: &[&str] = &["-", "−", "–"];
const TIMES: &[&str] = &["*", "·", "⋅", "×", "∗", "\\cdot", "\\times"];
const OVER: &[&str] = &["/", "÷", "⁄", "∕"];
const POWER: &[&str] = &["^", "**"];
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉";

/// The spellings of an opening bracket, and those of its closing one.
type Brackets = [&'static [&'static str]; 2];
pub(super) const ROUND: Brackets = [&["(", "\\left("], &[")", "\\right)"]];
/// Alone, these two may mean a whole part and a fractional part. So they only follow a name.
const SQUARE: Brackets = [&["["], &["]"]];
const CURLY: Brackets = [&["{"], &["}"]];
/// The opening one has been read, as a name.
const FLOOR: Brackets = [&[""], &["⌋", "\\rfloor"]];

/// Which numbers a text may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Realm {
    /// Rational and quadratic ones, on the way to a whole number.
    Whole,
    Quadratic,
    /// Quadratic ones, with `x`, `y`, `n` and floors.
    Claim,
    Real,
}

pub(super) fn read(text: &str, realm: Realm) -> Result<Real> {
    if text.len() as u64 > MAX_BYTES {
        return Err(Error::TooLarge { what: "the length of the text", limit: MAX_BYTES });
    }
    NumberReader::new(text, text, realm, &mut Limits::new().meter()).all()
}

/// Reads an expression from the start of `rest`, which is the end of the claim `text`. Also gives
/// what follows it.
pub(crate) fn read_expression<'a>(text: &'a str, rest: &'a str) -> Result<(Expression, &'a str)> {
    let meter = &mut Limits::new().meter();
    let mut reader = NumberReader::new(text, rest, Realm::Claim, meter);
    reader.x = Some(Expression::from(Term::X).into());
    Ok((reader.sum()?.expression()?, reader.at.rest))
}

struct NumberReader<'a, 'm> {
    at: Unread<'a>,
    realm: Realm,
    grouping: Grouping,
    /// What `x` stands for here.
    x: Option<Worth>,
    depth: u64,
    operations: u64,
    meter: &'m mut Meter,
}

/// Operators.
impl<'a, 'm> NumberReader<'a, 'm> {
    fn new(text: &'a str, rest: &'a str, realm: Realm, meter: &'m mut Meter) -> Self {
        let grouping = match realm {
            Realm::Whole => Grouping::Whole,
            Realm::Claim => Grouping::NoCommas,
            Realm::Quadratic | Realm::Real => Grouping::Unmistakable,
        };
        Self { at: Unread { text, rest }, realm, grouping, x: None, depth: 0, operations: 0, meter }
    }

    /// The number that all of the text gives.
    fn all(mut self) -> Result<Real> {
        let value = self.sum()?;
        if !self.at.rest.chars().all(is_blank) {
            return Err(self.unexpected("an operator or the end"));
        }
        value.number()?.settled(self.meter)
    }

    fn sum(&mut self) -> Result<Worth> {
        let mut total = self.product()?;
        loop {
            let operator = match () {
                () if self.at.take(&["+"]) => Operator::Plus,
                () if self.at.take(MINUS) => Operator::Minus,
                () => return Ok(total),
            };
            let term = self.product()?;
            total = self.apply(total, operator, term)?;
        }
    }

    fn product(&mut self) -> Result<Worth> {
        const TWO_WAYS: &str = "a/bc can be read in two ways: write a/(bc) or a/b*c";
        let (mut total, mut operator) = (self.signed()?, Operator::Times);
        loop {
            let factor;
            (operator, factor) = match () {
                () if self.at.take(OVER) => (Operator::Over, self.signed()?),
                () if self.at.take(TIMES) => (Operator::Times, self.signed()?),
                () if !self.sees_factor() => return Ok(total),
                () if operator == Operator::Times => (operator, self.power()?),
                () => return Err(self.at.refusal(TWO_WAYS)),
            };
            total = self.apply(total, operator, factor)?;
        }
    }

    /// Whether a factor follows with no sign between.
    fn sees_factor(&self) -> bool {
        let mut ahead = self.at;
        if ahead.take(ROUND[0]) { !ahead.sees(&["mod"]) } else { ahead.name().is_some() }
    }

    fn signed(&mut self) -> Result<Worth> {
        if self.at.take(MINUS) {
            Ok(self.nested(Self::signed)?.negated())
        } else if self.at.take(&["+"]) {
            self.nested(Self::signed)
        } else {
            self.power()
        }
    }

    fn power(&mut self) -> Result<Worth> {
        let base = self.atom()?;
        let exponent = if !self.at.take(POWER) {
            let Some(exponent) = self.raised()? else { return Ok(base) };
            exponent.into()
        } else if let Some(exponent) = self.within(CURLY, Self::sum)? {
            exponent.number()?
        } else {
            self.nested(Self::signed)?.number()?
        };
        self.raise(base, &exponent)
    }

    /// An exponent in raised digits, if one comes next.
    fn raised(&mut self) -> Result<Option<Quadratic>> {
        let mut ahead = self.at;
        ahead.skip_blanks();
        let is_negative = ahead.take(&["⁻"]);
        let Some(size) = ahead.script(RAISED, self.meter)? else { return Ok(None) };
        if ahead.rest.starts_with('√') && size != 2.into() {
            return Err(self.at.refusal("aⁿ√b can be read in two ways: write aⁿ*√b or a*b^(1/n)"));
        }
        self.at = ahead;
        Ok(Some(if is_negative { -size } else { size }))
    }

    fn atom(&mut self) -> Result<Worth> {
        if self.realm == Realm::Real {
            self.at.refuse_multiple_of_e()?;
        }
        if let Some(value) = self.at.literal(self.grouping, self.meter)? {
            return Ok(Worth::Number(value.into()));
        }
        if let Some(value) = self.within(ROUND, Self::sum)? {
            return Ok(value);
        }
        if self.at.take(&["\\frac", "\\dfrac", "\\tfrac"]) {
            let (top, bottom) = (self.required(CURLY)?, self.required(CURLY)?);
            return self.apply(top, Operator::Over, bottom);
        }
        let name = self.at.name().ok_or_else(|| self.unexpected("a number"))?;
        self.named(name)
    }

    fn apply(&mut self, left: Worth, operator: Operator, right: Worth) -> Result<Worth> {
        let value = left.clone().apply(operator, right.clone(), self.meter)?;
        if self.realm != Realm::Real && matches!(&value, Worth::Number(x) if x.exact().is_none()) {
            let (left, right) = (excerpt(left.number()?), excerpt(right.number()?));
            return Err(Error::MixedFields { left, right });
        }
        self.admitted(value)
    }

    fn raise(&mut self, base: Worth, exponent: &Real) -> Result<Worth> {
        if exponent.rational().is_none() {
            self.count_operation()?;
        }
        let value = base.power(exponent, self.meter)?;
        self.admitted(value)
    }

    /// Counts the operation that gave `value`, unless that is exact.
    fn admitted(&mut self, value: Worth) -> Result<Worth> {
        if matches!(&value, Worth::Number(x) if x.exact().is_none()) {
            self.count_operation()?;
        }
        Ok(value)
    }

    fn count_operation(&mut self) -> Result<()> {
        self.leave_the_quadratics()?;
        self.operations += 1;
        if self.operations > MAX_OPERATIONS {
            let what = "the number of operations in an expression";
            return Err(Error::TooLarge { what, limit: MAX_OPERATIONS });
        }
        Ok(())
    }

    fn leave_the_quadratics(&self) -> Result<()> {
        let reason = "only rational numbers and their square roots can stand here";
        if self.realm == Realm::Real { Ok(()) } else { Err(self.at.refusal(reason)) }
    }
}

/// Names.
impl NumberReader<'_, '_> {
    fn named(&mut self, (dialect, name, meaning): Name) -> Result<Worth> {
        if meaning.is_function() {
            self.count_operation()?;
        } else if matches!(meaning, Meaning::Phi | Meaning::Pi | Meaning::E) {
            self.at.take(&["()"]);
        }
        Ok(Worth::Number(match meaning {
            Meaning::Phi => Quadratic::phi().into(),
            Meaning::Pi => self.leave_the_quadratics().and_then(|()| Real::pi(self.meter))?,
            Meaning::E => self.leave_the_quadratics().map(|()| Real::from_rule(Rule::E))?,
            Meaning::X => {
                let refusal = || self.at.refusal("x can stand only inside root(…)");
                return self.x.clone().ok_or_else(refusal);
            }
            Meaning::Variable(_) | Meaning::Floor if self.realm != Realm::Claim => {
                return Err(self.at.refusal("y, n and floors can stand only in a claim"));
            }
            Meaning::Variable(term) => return Ok(Expression::from(term.clone()).into()),
            Meaning::Floor => {
                let named = if self.at.sees(SQUARE[0]) { SQUARE } else { ROUND };
                let inner = self.required(if name == "floor" { named } else { FLOOR })?;
                return Ok(inner.expression()?.floor().into());
            }
            Meaning::Radical(degree) => return self.radical(dialect, *degree),
            Meaning::Root => return self.root(),
            Meaning::Pow => return self.pow(),
            Meaning::Log => self.log(dialect)?,
            Meaning::Function(function) => self.argument(dialect)?.call(*function, self.meter)?,
            Meaning::Defined(text) => {
                self.argument(dialect).and_then(|x| self.defined(name, text, &x))?
            }
        }))
    }

    /// The function `name` at `x`, by the `text` that defines it.
    fn defined(&mut self, name: &'static str, text: &str, x: &Real) -> Result<Real> {
        let x = x.settled(self.meter)?;
        let mut reader = NumberReader::new(text, text, Realm::Real, self.meter);
        reader.x = Some(Worth::Number(x.clone()));
        let value = reader.all().map_err(|error| match error {
            Error::ZeroDenominator
            | Error::NegativeRadicand { .. }
            | Error::InvalidParameter { .. } => x.outside_the_domain_of(name),
            error => error,
        })?;
        Ok(value.written_as(name, x, None))
    }

    fn radical(&mut self, dialect: Dialect, degree: u64) -> Result<Worth> {
        let stated = if dialect == Dialect::Latex { self.within(SQUARE, Self::sum)? } else { None };
        let degree = stated.map_or(Ok(degree.into()), Worth::number)?;
        let radicand = match self.bracketed(dialect, Self::sum)? {
            Some(radicand) => radicand,
            None if self.at.take(MINUS) => self.nested(Self::atom)?.negated(),
            None => self.nested(Self::atom)?,
        };
        let exponent = Real::from(1).apply(Operator::Over, &degree, self.meter)?;
        self.raise(radicand, &exponent)
    }

    fn root(&mut self) -> Result<Worth> {
        let outer = self.x.replace(Worth::Open([0, 1].map(|n| Quadratic::from(n).into()).into()));
        let polynomial = self.bracketed(Dialect::Code, |reader| {
            let left = reader.sum()?;
            if !reader.at.take(&["==", "="]) {
                return Ok(left);
            }
            let right = reader.sum()?;
            reader.apply(left, Operator::Minus, right)
        })?;
        self.x = outer;
        let coefficients = polynomial.ok_or_else(|| self.at.expected("`(`"))?.coefficients()?;
        let root = Real::largest_root(&coefficients, self.meter)?;
        self.admitted(Worth::Number(root))
    }

    fn pow(&mut self) -> Result<Worth> {
        match self.bracketed(Dialect::Code, Self::one_or_two)? {
            Some((base, Some(exponent))) => self.raise(base, &exponent.number()?),
            _ => Err(self.at.refusal("write a power as a^b or pow(a, b)")),
        }
    }

    /// Mathematica puts a base first, and Python last. Others differ, so plain `log(a, b)` is refused.
    fn log(&mut self, dialect: Dialect) -> Result<Real> {
        const SEVERAL_WAYS: &str = "log(a, b) can be read in several ways: write log(a)/log(b) for \
                                    the base b, and numbers without commas";
        let (base, is_square) = (self.base()?, self.at.sees(SQUARE[0]));
        let listed = if base.is_none() { self.bracketed(dialect, Self::one_or_two)? } else { None };
        let (x, base) = match listed {
            None => (self.argument(dialect)?, base),
            Some((x, None)) => (x.number()?, None),
            Some((base, Some(x))) if is_square => (x.number()?, Some(base)),
            Some((x, base)) if dialect == Dialect::Code => (x.number()?, base),
            Some(_) => return Err(self.at.refusal(SEVERAL_WAYS)),
        };
        let mut log = |x: Real| x.call(Elementary::Log, self.meter);
        match base.map(Worth::number).transpose()? {
            None => log(x),
            Some(base) if base.is(2) => self.defined("log2", "log(x) / log(2)", &x),
            Some(base) if base.is(10) => self.defined("log10", "log(x) / log(10)", &x),
            Some(base) => log(x)?.apply(Operator::Over, &log(base)?, self.meter),
        }
    }

    /// The base in `log_2 3`, `log_{2}`, `log₂` or `log2(3)`, if there is one.
    fn base(&mut self) -> Result<Option<Worth>> {
        if let Some(base) = self.at.script(LOWERED, self.meter)? {
            return Ok(Some(Worth::Number(base.into())));
        }
        let mut ahead = self.at;
        let has_digits = !ahead.take_while(is_digit).is_empty();
        let is_called = has_digits && [ROUND, SQUARE, CURLY].iter().any(|pair| ahead.sees(pair[0]));
        if !is_called && !self.at.take(&["_"]) {
            return Ok(None);
        }
        self.within(CURLY, Self::sum)?.map_or_else(|| self.nested(Self::atom), Ok).map(Some)
    }

    /// A function's argument. One with no brackets must plainly end, as in `log 3/log 2 + 1`.
    fn argument(&mut self, dialect: Dialect) -> Result<Real> {
        if let Some(argument) = self.bracketed(dialect, Self::sum)? {
            return argument.number();
        }
        let (argument, mut ahead) = (self.nested(Self::atom)?, self.at);
        let is_unclear = if ahead.take(OVER) || !ahead.sees(POWER) && ahead.take(TIMES) {
            !ahead.name().is_some_and(|(.., meaning)| meaning.is_function())
        } else {
            ahead.sees(POWER) || self.sees_factor() || self.raised()?.is_some()
        };
        let reason = "it is unclear where an argument ends: put it in parentheses";
        if is_unclear { Err(self.at.refusal(reason)) } else { argument.number() }
    }

    fn one_or_two(&mut self) -> Result<(Worth, Option<Worth>)> {
        let mut ahead = self.at;
        // With two commas or more, there are no two arguments to part.
        let commas = ahead.take_while(|c| is_digit(c) || c == ',').matches(',').count();
        let grouping = if commas < 2 { Grouping::NoCommas } else { Grouping::Unmistakable };
        let outer = mem::replace(&mut self.grouping, grouping);
        let first = self.sum()?;
        self.grouping = outer;
        Ok((first, self.at.take(&[","]).then(|| self.sum()).transpose()?))
    }
}

/// Brackets.
impl NumberReader<'_, '_> {
    /// What `read` finds in the brackets after a name. Code always has them.
    fn bracketed<T>(
        &mut self,
        dialect: Dialect,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if let Some(found) = self.within(SQUARE, read)? {
            if self.at.rest.starts_with(['(', '{']) {
                let reason = "f[a](b) can be read in two ways: write f(a)*b, b^(1/a) or log_a(b)";
                return Err(self.at.refusal(reason));
            }
            return Ok(Some(found));
        }
        match self.within(if self.at.sees(CURLY[0]) { CURLY } else { ROUND }, read)? {
            None if dialect == Dialect::Code => Err(self.at.expected("`(`")),
            found => Ok(found),
        }
    }

    fn required(&mut self, brackets: Brackets) -> Result<Worth> {
        let found = self.within(brackets, Self::sum)?;
        found.ok_or_else(|| self.at.expected(&format!("`{}`", brackets[0][0])))
    }

    /// What `read` finds in these brackets, if they come next.
    fn within<T>(
        &mut self,
        [open, close]: Brackets,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.at.take(open) {
            return Ok(None);
        }
        let found = self.nested(read)?;
        if self.at.take(close) {
            Ok(Some(found))
        } else {
            Err(self.unexpected(&format!("`{}`", close[0])))
        }
    }

    fn nested<T>(&mut self, read: fn(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(Error::TooLarge { what: "the depth of nesting", limit: MAX_NESTING });
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// The error for what comes next, where `what` should.
    fn unexpected(&self, what: &str) -> Error {
        let mut ahead = self.at;
        ahead.skip_blanks();
        match ahead.take_while(char::is_alphabetic) {
            word if !word.is_empty() && self.realm == Realm::Claim => {
                self.at.expected(&format!("{what} (the names are x, y, n, floor, phi and sqrt)"))
            }
            word if word.is_empty() || self.realm != Realm::Real => self.at.expected(what),
            word => self.at.refusal(format!(
                "unknown name {:?}; the known ones are {}",
                excerpt(word),
                names::known()
            )),
        }
    }
}
