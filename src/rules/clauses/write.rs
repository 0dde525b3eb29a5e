//! The text form of clauses, as it is written.

use std::fmt;

use super::clause::{Clause, ClauseKind};
use super::condition::{Condition, Relation, and, mirror_image};
use super::linear::VARIABLES;
use super::set::ClauseSet;
use crate::rules::moves::MoveSet;

/// The terms with this sign, and then `constant`.
fn side(terms: [i64; 6], sign: i64, constant: i64) -> String {
    let terms = terms.into_iter().zip(VARIABLES).filter(|(term, _)| term.signum() == sign);
    let terms = terms.map(|(term, (name, _))| match term.unsigned_abs() {
        1 => name.to_owned(),
        size => format!("{size}{name}"),
    });
    match (terms.collect::<Vec<_>>().join("+"), constant) {
        (text, _) if text.is_empty() => constant.to_string(),
        (text, 0) => text,
        (text, _) => format!("{text}{constant:+}"),
    }
}

/// Writes it as the text form would, as in `j<=2i+1`.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.form.is_within_limits() {
            return f.pad("<a condition past the limits>");
        }
        let (terms, constant) = (self.form.as_written(), self.form.constant);
        let (has_plus, has_minus) = (terms.iter().any(|&t| t > 0), terms.iter().any(|&t| t < 0));
        let plus = |constant| side(terms, 1, constant);
        let minus = |constant| side(terms, -1, constant);
        f.pad(&match self.relation {
            Relation::NotNegative if !has_minus && constant == -1 => format!("{}>0", plus(0)),
            Relation::NotNegative if !has_minus => format!("{}>={}", plus(0), -constant),
            Relation::NotNegative if has_plus && constant == -1 => {
                format!("{}<{}", minus(0), plus(0))
            }
            Relation::NotNegative => format!("{}<={}", minus(0), plus(constant)),
            Relation::Zero => format!("{}={}", plus(0), minus(-constant)),
            Relation::NotZero => format!("{}!={}", plus(0), minus(-constant)),
            Relation::Multiple(m) => format!("{}={} mod {m}", plus(0), minus(-constant)),
            Relation::NotMultiple(m) => format!("{}!={} mod {m}", plus(0), minus(-constant)),
        })
    }
}

/// `word:(…)`, with one that always holds for want of any condition.
fn part(word: &str, conditions: &[Condition]) -> String {
    let mut texts: Vec<String> = conditions.iter().map(Condition::to_string).collect();
    if texts.is_empty() {
        texts.push("0=0".into());
    }
    format!("{word}:({})", texts.join(","))
}

impl ClauseSet {
    /// The text form, with `plain` for that of the move set.
    pub(crate) fn text(&self, plain: String) -> String {
        let is_symmetric = self.transposed() == *self;
        let clauses = self.clauses.iter().filter(|&c| !is_symmetric || *c >= c.mirrored());
        let terminals = self.terminals.iter().filter(|&s| !is_symmetric || *s >= mirror_image(s));
        let mut parts: Vec<String> = clauses
            .map(|Clause { kind, conditions }| match kind {
                ClauseKind::Take => part("take", conditions),
                ClauseKind::Move => part("move", conditions),
                ClauseKind::Shift(way) => part("shift", &and(conditions, way.condition())),
            })
            .chain(terminals.map(|set| part("terminal", set)))
            .collect();
        if parts.len() < self.clauses.len() + self.terminals.len() {
            parts.push("mirror".into());
        }
        if self.plain != MoveSet::new() || self.clauses.is_empty() {
            parts.insert(0, plain);
        }
        parts.join("+")
    }
}

/// Writes the text form, which `FromStr` reads back.
impl fmt::Display for ClauseSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(self.plain.to_string()))
    }
}
