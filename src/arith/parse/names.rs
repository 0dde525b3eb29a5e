//! The names of constants and functions, as programs and papers spell them.

use super::cursor::Unread;
use crate::arith::expression::Term;
use crate::arith::real::Elementary;

pub(super) enum Meaning {
    Phi,
    Pi,
    E,
    /// The variable of a polynomial or a definition, or the first one of a claim.
    X,
    /// Another variable of a claim.
    Variable(Term),
    /// A floor in a claim: its name, or its opening bracket.
    Floor,
    /// The root of this degree.
    Radical(u64),
    /// A polynomial's largest real root.
    Root,
    Pow,
    /// `log`, which a base may follow.
    Log,
    Function(Elementary),
    /// A function of `x`, as text.
    Defined(&'static str),
}

/// What stands before a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Plain,
    /// A backslash.
    Latex,
    /// A module, such as `math.`.
    Code,
}

/// A dialect, the spelling that is written, and a meaning.
pub(super) type Name = (Dialect, &'static str, &'static Meaning);

const MODULES: &[&str] = &["math.", "numpy.", "np.", "sympy.", "sp.", "mpmath.", "mp."];

/// The first spelling of each is the one that is written.
const MEANINGS: &[(&[&str], Meaning)] = &[
    (&["phi", "φ", "ϕ", "varphi", "goldenratio", "golden_ratio", "golden ratio"], Meaning::Phi),
    (&["pi", "π"], Meaning::Pi),
    (&["e", "ℯ"], Meaning::E),
    (&["x"], Meaning::X),
    (&["y"], Meaning::Variable(Term::Y)),
    (&["n"], Meaning::Variable(Term::N)),
    (&["floor"], Meaning::Floor),
    (&["⌊", "lfloor"], Meaning::Floor),
    (&["sqrt", "√"], Meaning::Radical(2)),
    (&["cbrt", "∛", "³√", "cuberoot"], Meaning::Radical(3)),
    (&["∜", "⁴√"], Meaning::Radical(4)),
    (&["root"], Meaning::Root),
    (&["pow", "power"], Meaning::Pow),
    (&["log"], Meaning::Log),
    (&["ln"], Meaning::Function(Elementary::Log)),
    (&["exp"], Meaning::Function(Elementary::Exp)),
    (&["sin"], Meaning::Function(Elementary::Sin)),
    (&["cos"], Meaning::Function(Elementary::Cos)),
    (&["atan", "arctan"], Meaning::Function(Elementary::Atan)),
    (&["tan"], Meaning::Defined("sin(x) / cos(x)")),
    (&["cot"], Meaning::Defined("cos(x) / sin(x)")),
    (&["sec"], Meaning::Defined("1 / cos(x)")),
    (&["csc"], Meaning::Defined("1 / sin(x)")),
    (&["asin", "arcsin"], Meaning::Defined("2 * atan(x / (1 + sqrt(1 - x*x)))")),
    (&["acos", "arccos"], Meaning::Defined("pi/2 - asin(x)")),
    (&["sinh"], Meaning::Defined("(exp(x) - exp(-x)) / 2")),
    (&["cosh"], Meaning::Defined("(exp(x) + exp(-x)) / 2")),
    (&["tanh"], Meaning::Defined("1 - 2 / (exp(2x) + 1)")),
    (&["coth"], Meaning::Defined("1 / tanh(x)")),
    (&["sech"], Meaning::Defined("1 / cosh(x)")),
    (&["csch"], Meaning::Defined("1 / sinh(x)")),
    (&["asinh", "arcsinh", "arsinh"], Meaning::Defined("log(x + sqrt(x*x + 1))")),
    (&["acosh", "arccosh", "arcosh"], Meaning::Defined("log(x + sqrt(x*x - 1))")),
    (&["atanh", "arctanh", "artanh"], Meaning::Defined("log((1 + x) / (1 - x)) / 2")),
];

impl Meaning {
    pub(super) fn is_function(&self) -> bool {
        matches!(self, Self::Log | Self::Function(_) | Self::Defined(_))
    }
}

impl Unread<'_> {
    /// Takes the longest name that comes next, unless it only begins a word that is unknown.
    pub(super) fn name(&mut self) -> Option<Name> {
        let mut ahead = *self;
        let found = ahead.longest_name()?;
        let goes_on = ahead.rest.starts_with(|c: char| c.is_ascii_alphabetic());
        if goes_on && { ahead }.longest_name().is_none() {
            return None;
        }
        *self = ahead;
        Some(found)
    }

    fn longest_name(&mut self) -> Option<Name> {
        self.skip_blanks();
        self.rest.chars().next().filter(|&c| c == '\\' || !c.is_ascii() || c.is_alphabetic())?;
        let dialect = match () {
            () if self.take(&["\\"]) => Dialect::Latex,
            () if self.take(MODULES) => Dialect::Code,
            () => Dialect::Plain,
        };
        let all = MEANINGS.iter().flat_map(|entry| entry.0.iter().map(move |&word| (word, entry)));
        let matches = all.filter(|&(word, _)| self.sees(&[word]));
        let (word, (spellings, meaning)) = matches.max_by_key(|(word, _)| word.len())?;
        self.take(&[word]).then_some((dialect, spellings[0], meaning))
    }
}

/// For the error at a word that is no name.
pub(super) fn known() -> String {
    let functions = MEANINGS.iter().filter(|(_, meaning)| meaning.is_function());
    let functions: Vec<&str> = functions.map(|(spellings, _)| spellings[0]).collect();
    format!("pi, e, phi, sqrt, cbrt, root, log2, log10, {}", functions.join(", "))
}
