//! The text form of games and boards.

use std::str::FromStr;

use crate::arith::parse_whole;
use crate::error::{Error, Result, excerpt};
use crate::games::catalog::Action::{Game, Modifier, Moves};
use crate::games::catalog::{Arguments, Origin, Part, catalog, rules_of_clauses};
use crate::position::Board;
use crate::rules::clauses::ClauseSet;
use crate::rules::moves::MoveSet;
use crate::rules::{Definition, Rules};

/// The most parts other than leaps. Each may cost a pass over all the moves so far.
const MAX_PARTS: u64 = 4096;

/// A name's letters alone, so that `M-Wythoff`, `m_wythoff` and `misère` are all understood.
fn key(part: &str) -> impl Iterator<Item = char> {
    let name = part.chars().take_while(|c| !matches!(c, ':' | '[' | '+'));
    name.flat_map(char::to_lowercase)
        .filter(|c| c.is_alphanumeric())
        .map(|c| if c == 'è' { 'e' } else { c })
}

fn look_up(text: &str) -> Option<&'static Part> {
    // The colon before a list of conditions may be left out.
    let before_list = text.split('(').next().unwrap_or(text);
    catalog()
        .find(|part| key(part.usage()).eq(key(if has_list(part) { before_list } else { text })))
}

fn has_list(part: &Part) -> bool {
    part.usage().ends_with(')')
}

fn has_slope(part: &Part) -> bool {
    part.usage().ends_with("SLOPE")
}

/// Splits off the first part. A slope may hold `+`, so it runs up to the next known name. In a list
/// of conditions, a `+` within brackets is arithmetic.
fn split(text: &str) -> (&str, Option<&str>) {
    let part = look_up(text);
    let has_slope = part.is_some_and(has_slope);
    let (nests, mut depth) = (part.is_some_and(has_list), 0usize);
    let mut pluses = text.bytes().enumerate().filter_map(|(place, byte)| {
        match byte {
            b'(' if nests => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        (byte == b'+' && depth == 0).then_some(place)
    });
    match pluses.find(|place| !has_slope || look_up(&text[place + 1..]).is_some()) {
        Some(place) => (&text[..place], Some(&text[place + 1..])),
        None => (text, None),
    }
}

/// What has been read so far. Moves stay a bare set, with their text, until something needs more.
enum Read {
    Moves(ClauseSet, String),
    Rules(Rules),
}

impl Read {
    fn into_rules(self) -> Rules {
        match self {
            Self::Moves(set, given) => rules_of_clauses(set, given),
            Self::Rules(rules) => rules,
        }
    }
}

pub(crate) fn rules(text: &str, origin: Origin) -> Result<Rules> {
    read(text, origin).map(Read::into_rules)
}

pub(crate) fn clauses(text: &str, origin: Origin) -> Result<ClauseSet> {
    let set = match read(text, origin)? {
        Read::Moves(set, _) => Some(set),
        Read::Rules(rules) => rules.typed_moves().filter(|_| rules.is_unmodified()),
    };
    set.ok_or_else(|| Error::syntax(text, "it is more than clauses, so parse it as a Ruleset"))
}

fn read(text: &str, origin: Origin) -> Result<Read> {
    let (mut read, mut rest, mut parts) = (None, Some(text), 0);
    while let Some((part, tail)) = rest.map(split) {
        let entry = look_up(part).ok_or_else(|| unknown(part))?;
        let usage = entry.usage();
        (rest, parts) = (tail, parts + u64::from(!usage.starts_with("leap")));
        if parts > MAX_PARTS {
            let what = "the number of parts other than leaps";
            return Err(Error::TooLarge { what, limit: MAX_PARTS });
        }
        let arguments = Arguments::new(part, usage, origin);
        let given = arguments.as_given();
        read = Some(match (&entry.action, read) {
            (Game(start), None) => Read::Rules(named(start(&arguments)?, entry, given)),
            (Game(_), _) => {
                return Err(Error::syntax(text, format!("the game {usage} must come first")));
            }
            (Moves(add), None) => Read::Moves(add(ClauseSet::new(), &arguments)?, given),
            (Moves(add), Some(Read::Moves(set, before))) => {
                Read::Moves(add(set, &arguments)?, before + "+" + &given)
            }
            (Moves(add), Some(Read::Rules(rules))) => {
                let set = add(arguments.moves_so_far(&rules)?, &arguments)?;
                Read::Moves(set, format!("{}+{given}", rules.name))
            }
            (Modifier(_), None) => {
                return Err(Error::syntax(text, format!("{usage} must follow a game")));
            }
            (Modifier(change), Some(read)) => {
                Read::Rules(change(&read.into_rules(), &arguments)?.into())
            }
        });
    }
    read.ok_or_else(|| unknown(text))
}

/// `game`, under the name that it was `given`. Where that is its own name with some numbers, they
/// are spelled as the game spells them.
fn named(game: Rules, entry: &Part, given: String) -> Rules {
    if !has_slope(entry) && !game.name.contains('+') && key(&game.name).eq(key(&given)) {
        return game;
    }
    Definition { name: game.name.clone().given_as(given), ..Definition::clone(&game) }.into()
}

fn unknown(part: &str) -> Error {
    let known = catalog().map(Part::to_string).collect::<Vec<_>>().join(" ");
    Error::UnknownGame { name: excerpt(part.split(':').next().unwrap_or(part).trim()), known }
}

/// Reads the text form of a [`Ruleset`](crate::Ruleset) that is a move set and nothing more.
impl FromStr for MoveSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let reason = "it is more than a move set, so parse it as a Ruleset";
        rules(text, Origin::Typed)?
            .plain_moves()
            .cloned()
            .ok_or_else(|| Error::syntax(text, reason))
    }
}

/// Reads the text form of a [`Ruleset`](crate::Ruleset) that has moves and clauses but no modifier.
impl FromStr for ClauseSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        clauses(text, Origin::Typed)
    }
}

/// Reads `WIDTHxHEIGHT`, or one number for a square.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self::new(parse_whole(width)?, parse_whole(height)?))
    }
}
