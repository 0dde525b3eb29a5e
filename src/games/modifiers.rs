//! Changes of convention or of board, which apply to any moves.

use std::fmt::Display;

use crate::error::{Error, Result};
use crate::rules::convention::Blocking;
use crate::rules::moves::checked_parameter;
use crate::rules::region::Cone;
use crate::rules::{Definition, Rules};

pub(crate) fn misere(rules: &Rules) -> Result<Definition> {
    let mut next = successor(rules, "misère play", "misere")?;
    if std::mem::replace(&mut next.convention.misere, true) {
        return Err(Error::not_applicable("misère play", format!("{} has it already", rules.name)));
    }
    Ok(next)
}

pub(crate) fn block(rules: &Rules, k: u64) -> Result<Definition> {
    checked_parameter("the blocking number k", k)?;
    let mut next = successor(rules, "blocking", format_args!("block:{k}"))?;
    if next.convention.blocking.replace(Blocking { k, only: None }).is_some() {
        return Err(Error::not_applicable("blocking", format!("{} has it already", rules.name)));
    }
    Ok(if k == 1 { Definition::clone(rules) } else { next })
}

pub(crate) fn cone(rules: &Rules, cone: Cone) -> Result<Definition> {
    let mut next = successor(rules, "a cone", format_args!("cone:{cone}"))?;
    next.region.restrict(cone);
    if next.region.cone == rules.region.cone {
        next.carried_from = rules.carried_from.clone();
    }
    Ok(next)
}

/// A copy of `rules` to apply `modifier` to, with `part` added to its name.
fn successor(rules: &Rules, modifier: &'static str, part: impl Display) -> Result<Definition> {
    rules.require_plain_play(modifier)?;
    Ok(Definition {
        name: rules.name.with_part(part),
        carried_from: None,
        ..Definition::clone(rules)
    })
}
