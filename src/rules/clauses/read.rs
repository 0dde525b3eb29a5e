//! Conditions as papers print them, read by recursive descent.
//!
//! ```text
//! list    = "(" item { "," item } ")"
//! item    = chain | variable                     a variable shares the bound of the chain beside it
//! chain   = side sign side { sign side } [ "mod" number | "(" "mod" number ")" ]
//! side    = sum | "|" sum "|"
//! sum     = product { ("+" | "-") product }
//! product = { "+" | "-" } atom { "*" { "+" | "-" } atom | atom }     never before a digit
//! atom    = number | variable | "(" sum ")"
//! ```
//!
//! A [claim](crate::Claim) has the same items, with sums of its own.

use std::ops::Neg;

use super::condition::Condition;
use super::linear::{Linear, MAX_CONSTANT, VARIABLES, X, Y};
use crate::arith::{MAX_NESTING, parse_whole};
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    Below,
    AtMost,
    Above,
    AtLeast,
    Equal,
    Unequal,
}

impl Sign {
    /// Whether it puts the greater side last, if it puts the sides in order.
    fn rises(self) -> Option<bool> {
        match self {
            Self::Below | Self::AtMost => Some(true),
            Self::Above | Self::AtLeast => Some(false),
            Self::Equal | Self::Unequal => None,
        }
    }
}

/// Each sign's spellings. One that begins another comes after it.
const SIGNS: [(&[&str], Sign); 6] = [
    (&["<=", "≤", "⩽", "≦"], Sign::AtMost),
    (&[">=", "≥", "⩾", "≧"], Sign::AtLeast),
    (&["!=", "≠", "≢"], Sign::Unequal),
    (&["==", "=", "≡"], Sign::Equal),
    (&["<"], Sign::Below),
    (&[">"], Sign::Above),
];
const MINUS: &[&str] = &["-", "−", "–"];

pub(crate) const AND: &[&str] = &["and", "&&", "∧"];

/// What stands on either side of a sign.
pub(crate) trait Side: Clone + PartialEq + Neg<Output = Self> {
    fn read(reader: &mut ConditionReader<'_>) -> Result<Self>;

    fn is_variable(&self) -> bool;

    /// Its value, if it is only a whole number.
    fn whole_number(&self) -> Option<i64>;
}

impl Side for Linear {
    fn read(reader: &mut ConditionReader<'_>) -> Result<Self> {
        reader.sum()
    }

    fn is_variable(&self) -> bool {
        VARIABLES.iter().any(|(_, variable)| variable == self)
    }

    fn whole_number(&self) -> Option<i64> {
        (self.largest_coefficient() == 0).then_some(self.constant)
    }
}

/// One link of a chain. Only `=` and `!=` have a modulus.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Comparison<T> {
    pub(crate) left: T,
    pub(crate) sign: Sign,
    pub(crate) right: T,
    pub(crate) modulus: Option<i64>,
}

impl From<Comparison<Linear>> for Condition {
    fn from(Comparison { left, sign, right, modulus }: Comparison<Linear>) -> Self {
        match (sign, modulus) {
            (Sign::Equal, Some(modulus)) => left.congruent_to(right, modulus),
            (Sign::Unequal, Some(modulus)) => left.incongruent_to(right, modulus),
            (Sign::Equal, None) => left.equals(right),
            (Sign::Unequal, None) => left.differs_from(right),
            (Sign::Below, _) => left.below(right),
            (Sign::Above, _) => left.above(right),
            (Sign::AtMost, _) => left.at_most(right),
            (Sign::AtLeast, _) => left.at_least(right),
        }
    }
}

/// One side of a comparison.
#[derive(Clone)]
struct Operand<'a, T> {
    value: T,
    is_absolute: bool,
    /// The text from its start on, and from its end on.
    place: &'a str,
    end: &'a str,
}

impl<T: Side> Operand<'_, T> {
    fn is_variable(&self) -> bool {
        !self.is_absolute && self.value.is_variable()
    }
}

/// What stands between two commas: sides with a sign between each two, or one variable alone.
#[derive(Clone)]
struct Chain<'a, T> {
    sides: Vec<Operand<'a, T>>,
    signs: Vec<Sign>,
    modulus: Option<i64>,
}

impl<'a, T: Side> Chain<'a, T> {
    /// The text after its last side.
    fn end(&self) -> &'a str {
        self.sides[self.signs.len()].end
    }

    /// Whether it ends like `0<i`, so that more variables could follow.
    fn is_open_ended(&self) -> bool {
        matches!(&self.sides[..], [.., bound, last]
            if self.modulus.is_none() && bound.value.whole_number().is_some() && last.is_variable())
    }
}

/// The conditions of `part`, which is a word, a colon and a list in brackets. Where the list is a
/// terminal set's, it may speak `of_positions` only.
pub(crate) fn conditions(part: &str, of_positions: bool) -> Result<Vec<Condition>> {
    let part = part.trim();
    let rest = part.find([':', '(']).map_or("", |place| &part[place..]);
    let mut reader = ConditionReader { part, rest, depth: 0, of_positions };
    reader.take(&[":"]);
    let opening = reader.rest;
    if !reader.take(&["("]) {
        return Err(reader.expected("conditions in brackets, as in take:(i=j,u>=3)"));
    }
    if opening.matches('(').count() > opening.matches(')').count() {
        return Err(reader.fault(opening, "this bracket is never closed"));
    }
    if reader.after(&[")"]).is_some() {
        return Err(reader.fault(reader.rest, "a clause needs a condition"));
    }
    let comparisons = reader.comparisons()?;
    reader.close("a comma or a closing bracket")?;
    match reader.rest.trim() {
        "" => Ok(comparisons.into_iter().map(Comparison::<Linear>::into).collect()),
        _ => Err(reader.expected("+ and the next part")),
    }
}

pub(crate) struct ConditionReader<'a> {
    /// All of the text, and what is still to be read.
    pub(crate) part: &'a str,
    pub(crate) rest: &'a str,
    depth: u64,
    of_positions: bool,
}

impl<'a> ConditionReader<'a> {
    pub(crate) fn new(part: &'a str) -> Self {
        Self { part, rest: part, depth: 0, of_positions: true }
    }

    /// The links of all chains that are joined by commas or `and`.
    pub(crate) fn comparisons<T: Side>(&mut self) -> Result<Vec<Comparison<T>>> {
        let mut links = Vec::new();
        while links.is_empty() || self.take(AND) {
            self.list(&mut links)?;
        }
        Ok(links)
    }

    /// Chains joined by commas. A variable alone shares the bound of a neighbour, as in `i,j>0`.
    fn list<T: Side>(&mut self, conditions: &mut Vec<Comparison<T>>) -> Result<()> {
        let (mut before, mut alone): (Option<Chain<T>>, Vec<Chain<T>>) = (None, Vec::new());
        loop {
            let chain = self.chain()?;
            if chain.signs.is_empty() {
                alone.push(chain);
            } else {
                let after = Some(&chain).filter(|chain| chain.sides[0].is_variable());
                self.share(before.as_ref(), &alone, after, conditions)?;
                self.add(&chain, conditions)?;
                (before, alone) = (Some(chain).filter(Chain::is_open_ended), Vec::new());
            }
            if !self.take(&[","]) {
                return self.share(before.as_ref(), &alone, None, conditions);
            }
        }
    }

    /// Gives the variables that stand `alone` the bound of the chain `before` or `after` them.
    fn share<T: Side>(
        &self,
        before: Option<&Chain<'a, T>>,
        alone: &[Chain<'a, T>],
        after: Option<&Chain<'a, T>>,
        conditions: &mut Vec<Comparison<T>>,
    ) -> Result<()> {
        let (chain, index) = match (before, after) {
            (Some(before), Some(after)) => return self.require_one_reading(before, alone, after),
            (Some(before), None) => (before, before.signs.len()),
            (None, Some(after)) => (after, 0),
            (None, None) => {
                return alone.first().map_or(Ok(()), |first| Err(self.lacks_sign(first.end())));
            }
        };
        alone.iter().try_for_each(|variable| {
            let mut chain = chain.clone();
            chain.sides[index] = variable.sides[0].clone();
            self.add(&chain, conditions)
        })
    }

    /// Refuses `1<=i,j<=3`, and a variable that could share either of two bounds.
    fn require_one_reading<T: Side>(
        &self,
        before: &Chain<T>,
        alone: &[Chain<T>],
        after: &Chain<T>,
    ) -> Result<()> {
        let [.., bound, first] = &before.sides[..] else { return Ok(()) };
        let (last, direction) =
            (&after.sides[0], before.signs.last().and_then(|sign| sign.rises()));
        let is_range = first.value != last.value
            && direction.is_some_and(|rises| after.signs[0].rises() == Some(rises));
        if !is_range && alone.is_empty() {
            return Ok(());
        }
        let text = |from: &str, to: &str| from[..from.len() - to.len()].trim().to_owned();
        let (low, high) = (text(bound.place, before.end()), text(last.place, after.end()));
        let reason = match alone.first() {
            Some(variable) => {
                let name = text(variable.sides[0].place, variable.end());
                format!("{name} could share the bound of {low} or of {high}; give it its own")
            }
            None => {
                let lead = text(bound.place, first.place);
                let both = format!("{low}{},{lead}{high}", text(last.end, after.end()));
                format!(
                    "this has two readings: write \"{both}\" for bounds on both variables, \
                     or \"{low} and {high}\" for two conditions"
                )
            }
        };
        Err(self.fault(bound.place, reason))
    }

    fn chain<T: Side>(&mut self) -> Result<Chain<'a, T>> {
        let (start, mut sides, mut signs) = (self.rest, vec![self.side()?], Vec::new());
        while let Some(&(_, sign)) = SIGNS.iter().find(|(words, _)| self.take(words)) {
            signs.push(sign);
            sides.push(self.side()?);
        }
        if signs.is_empty() && (!sides[0].is_variable() || self.is_at_modulus()) {
            return Err(self.lacks_sign(self.rest));
        }
        let (end, modulus) = (self.rest, self.modulus::<T>()?);
        if modulus.is_none() && start[..start.len() - end.len()].contains(['≡', '≢']) {
            return Err(self.expected("mod and a modulus"));
        }
        Ok(Chain { sides, signs, modulus })
    }

    fn lacks_sign(&self, place: &str) -> Error {
        self.fault(place, "expected one of < <= = >= > !=")
    }

    /// Adds each link of `chain`, and twice where it bounds an absolute value.
    fn add<T: Side>(&self, chain: &Chain<T>, links: &mut Vec<Comparison<T>>) -> Result<()> {
        let (modulus, place) = (chain.modulus, chain.end());
        for (sides, &sign) in chain.sides.windows(2).zip(&chain.signs) {
            let (left, right) = (&sides[0], &sides[1]);
            let lesser = [(left, sign.rises() == Some(true)), (right, sign.rises() == Some(false))];
            if let Some((bars, _)) = lesser.iter().find(|(side, may)| side.is_absolute && !may) {
                let reason =
                    "an absolute value can only have an upper bound; give each sign a clause";
                return Err(self.fault(bars.place, reason));
            }
            if modulus.is_some() && sign.rises().is_some() {
                return Err(self.fault(place, "mod goes with = or != only"));
            }
            let link = |left, right| Comparison { left, sign, right, modulus };
            let [first, second] = [left, right].map(|side| side.value.clone());
            links.push(link(first.clone(), second.clone()));
            if left.is_absolute {
                links.push(link(-first, second));
            } else if right.is_absolute {
                links.push(link(first, -second));
            }
        }
        Ok(())
    }

    fn modulus<T: Side>(&mut self) -> Result<Option<i64>> {
        if !self.is_at_modulus() {
            return Ok(None);
        }
        let has_bracket = self.take(&["("]);
        self.take(&["modulo", "mod"]);
        let (place, modulus) = (self.rest, T::read(self)?.whole_number());
        let Some(1..) = modulus else {
            return Err(self.fault(place, "a modulus must be a whole number, and at least 1"));
        };
        if has_bracket {
            self.close("a closing bracket")?;
        }
        Ok(modulus)
    }

    fn is_at_modulus(&self) -> bool {
        starts_with(self.after(&["("]).unwrap_or(self.rest), "mod").is_some()
    }

    fn side<T: Side>(&mut self) -> Result<Operand<'a, T>> {
        let (place, is_absolute) = (self.rest, self.take(&["|"]));
        let value = T::read(self)?;
        if is_absolute && !self.take(&["|"]) {
            return Err(self.expected("a closing |"));
        }
        Ok(Operand { value, is_absolute, place, end: self.rest })
    }

    /// A term that overflows stays so, and is refused with its clause.
    fn sum(&mut self) -> Result<Linear> {
        let mut total = self.product()?;
        while self.after(&["+"]).or(self.after(MINUS)).is_some() {
            total = total + self.product()?;
        }
        Ok(total)
    }

    fn product(&mut self) -> Result<Linear> {
        let (place, mut total) = (self.rest, Linear::from(1));
        loop {
            if self.take(MINUS) {
                total = -total;
                continue;
            } else if self.take(&["+"]) {
                continue;
            }
            let factor = self.atom()?;
            total = match (total.whole_number(), factor.whole_number()) {
                (Some(number), _) => factor * number,
                (_, Some(number)) => total * number,
                _ => return Err(self.fault(place, "a product of variables is not linear")),
            };
            let next = self.rest.trim_start().chars().next().unwrap_or(')');
            let is_keyword = self.is_at_modulus() || self.after(&["and"]).is_some();
            let is_adjacent = (next == '(' || next.is_alphabetic()) && !is_keyword;
            if matches!(next, '^' | '²' | '³' | '/') {
                let reason = "a condition is linear, with whole coefficients: no power or quotient";
                return Err(self.fault(self.rest, reason));
            } else if !is_adjacent && !self.take(&["*", "·", "×", "⋅"]) {
                return Ok(total);
            }
        }
    }

    fn atom(&mut self) -> Result<Linear> {
        let place = self.rest.trim_start();
        if place.starts_with(|c: char| c.is_ascii_digit()) {
            return self.number(place);
        } else if self.take(&["("]) {
            if self.depth == MAX_NESTING {
                return Err(Error::TooLarge { what: "the depth of brackets", limit: MAX_NESTING });
            }
            self.depth += 1;
            let value = self.sum()?;
            self.depth -= 1;
            return self.close("a closing bracket").map(|()| value);
        }
        match VARIABLES.iter().find(|(name, _)| self.take(&[name])) {
            Some(&(_, variable)) if !self.of_positions || [X, Y].contains(&variable) => {
                Ok(variable)
            }
            Some(_) => Err(self.fault(place, "a terminal set may use only x and y")),
            None => Err(self.expected("a number or one of the variables i, j, x, y, u and v")),
        }
    }

    /// A number as it is typed anywhere in a game's text: `1000`, `1_000`, `1e3` or `10^3`.
    fn number(&mut self, place: &'a str) -> Result<Linear> {
        let bytes = place.as_bytes();
        let joins = |at: usize| {
            b"._eE^".contains(&bytes[at]) && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
        };
        let end = (0..bytes.len()).find(|&at| !bytes[at].is_ascii_digit() && !joins(at));
        let digits;
        (digits, self.rest) = place.split_at(end.unwrap_or(bytes.len()));
        match parse_whole::<u64>(digits) {
            Ok(value @ ..=MAX_CONSTANT) => Ok((value as i64).into()),
            Err(Error::Syntax { reason, .. }) => Err(self.fault(place, reason)),
            _ => Err(self.fault(place, format!("a number is past the limit of {MAX_CONSTANT}"))),
        }
    }

    pub(crate) fn close(&mut self, expected: &str) -> Result<()> {
        if self.take(&[")"]) { Ok(()) } else { Err(self.expected(expected)) }
    }

    /// The text after one of `words`, if one comes next.
    fn after(&self, words: &[&str]) -> Option<&'a str> {
        words.iter().find_map(|word| starts_with(self.rest, word))
    }

    pub(crate) fn take(&mut self, words: &[&str]) -> bool {
        self.after(words).map(|rest| self.rest = rest).is_some()
    }

    pub(crate) fn expected(&self, what: &str) -> Error {
        self.fault(self.rest, format!("expected {what}"))
    }

    /// An error that points at `place`, the text from the fault on.
    pub(crate) fn fault(&self, place: &str, reason: impl AsRef<str>) -> Error {
        let (place, reason) = (place.trim_start(), reason.as_ref());
        let character = self.part[..self.part.len() - place.len()].chars().count() + 1;
        let shown: String = place.chars().take(12).collect();
        Error::syntax(
            self.part,
            match place {
                "" => format!("at its end, {reason}"),
                _ => format!("at character {character} ({shown:?}), {reason}"),
            },
        )
    }
}

/// `text` after any spaces and then `word`, in either case.
fn starts_with<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.trim_start().split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}
