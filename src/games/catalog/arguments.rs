//! Reading the arguments of one part of a game's text.

use std::str::FromStr;

use crate::arith::parse_whole;
use crate::error::{Error, Result, excerpt};
use crate::games::built_in::BuiltIn;
use crate::rules::Rules;
use crate::rules::clauses::clause::{ClauseKind, why_empty};
use crate::rules::clauses::{ClauseSet, read};

/// Where a game's text comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A part that adds nothing is a mistake.
    Typed,
    /// The stored form of a `ClauseSet` may hold such a part.
    #[cfg(feature = "serde")]
    Stored,
}

/// One part of the text.
pub(crate) struct Arguments<'a> {
    part: &'a str,
    usage: &'static str,
    /// What follows the colon.
    text: Option<&'a str>,
    origin: Origin,
}

impl<'a> Arguments<'a> {
    pub(crate) fn new(part: &'a str, usage: &'static str, origin: Origin) -> Self {
        Self { part, usage, text: part.split_once(':').map(|(_, text)| text), origin }
    }

    /// The part as it was typed, under the catalog's spelling of its name and on one line.
    pub(crate) fn as_given(&self) -> String {
        let name = self.usage.split([':', '[']).next().unwrap_or(self.usage);
        // The colon before a list of conditions may be left out.
        let opens = |c| c == ':' || c == '(' && self.usage.ends_with(')');
        let Some(start) = self.part.find(opens) else { return name.into() };
        let words: Vec<_> =
            self.part[start..].trim_start_matches(':').split_ascii_whitespace().collect();
        format!("{name}:{}", words.join(" "))
    }

    /// The same, with `default` for arguments that were left out.
    pub(super) fn or(&self, default: &'a str) -> Self {
        Self { text: self.text.or(Some(default)), ..*self }
    }

    fn refusal(&self, reason: String) -> Error {
        Error::syntax(self.part.trim(), reason)
    }

    fn misuse(&self) -> Error {
        self.refusal(format!("write it as {}", self.usage))
    }

    /// What follows the colon, without any brackets around the whole of it.
    fn bare(&self) -> Result<&str> {
        let text = self.text.map(str::trim).filter(|text| !text.is_empty());
        let text = text.ok_or_else(|| self.misuse())?;
        let is_balanced = |inner: &&str| {
            let deeper = |depth: usize, c| match c {
                '(' => Some(depth + 1),
                ')' => depth.checked_sub(1),
                _ => Some(depth),
            };
            inner.chars().try_fold(0, deeper) == Some(0)
        };
        let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        Ok(inner.filter(is_balanced).unwrap_or(text))
    }

    pub(super) fn list(&self) -> Result<Vec<u64>> {
        let number = |field: &str| match field.trim() {
            "" => Err(self.misuse()),
            field => parse_whole(field),
        };
        self.bare()?.split(',').map(number).collect()
    }

    pub(super) fn numbers<const N: usize>(&self) -> Result<[u64; N]> {
        let list = match (N, self.text) {
            (0, None) => Vec::new(),
            (0, Some(_)) => return Err(self.misuse()),
            // Where only one number can stand, commas group its digits.
            (1, Some(text)) if text.contains(',') => {
                vec![parse_whole(self.bare()?).map_err(|_| self.misuse())?]
            }
            _ => self.list()?,
        };
        list.try_into().map_err(|_| self.misuse())
    }

    pub(super) fn with<const N: usize, G: BuiltIn>(
        &self,
        make: impl FnOnce([u64; N]) -> Result<G>,
    ) -> Result<Rules> {
        Ok(make(self.numbers()?)?.rules().clone())
    }

    pub(super) fn slope<S: FromStr<Err = Error>>(&self) -> Result<S> {
        self.bare()?.parse()
    }

    /// `set`, with this part as a clause of any of `kinds`.
    pub(super) fn add_clause(&self, mut set: ClauseSet, kinds: &[ClauseKind]) -> Result<ClauseSet> {
        let given = read::conditions(self.part, false)?;
        if !set.add_clause(kinds, &given)? && self.origin == Origin::Typed {
            return Err(self.refusal(format!("it allows no move: {}", why_empty(&given))));
        }
        Ok(set)
    }

    /// `set`, with this part as a terminal set.
    pub(super) fn add_terminal(&self, mut set: ClauseSet) -> Result<ClauseSet> {
        if !set.add_terminal(&read::conditions(self.part, true)?)? && self.origin == Origin::Typed {
            return Err(self.refusal("no position meets all of its conditions".into()));
        }
        Ok(set)
    }

    /// The moves of `rules` as they were typed, for this part to add to.
    pub(crate) fn moves_so_far(&self, rules: &Rules) -> Result<ClauseSet> {
        rules.typed_moves().filter(|_| rules.is_unmodified()).ok_or_else(|| self.no_move_set(rules))
    }

    /// `rules`, if they are a move set and nothing more.
    pub(super) fn plain<'r>(&self, rules: &'r Rules) -> Result<&'r Rules> {
        rules.plain_moves().map(|_| rules).ok_or_else(|| self.no_move_set(rules))
    }

    fn no_move_set(&self, rules: &Rules) -> Error {
        let before = excerpt(&rules.name);
        let remedy = match rules.clauses().filter(|_| rules.is_unmodified()) {
            Some(_) => "it has a clause that no rays and leaps state",
            None => "put it before any modifier",
        };
        self.refusal(format!("it changes a move set, and {before} is not one; {remedy}"))
    }
}
