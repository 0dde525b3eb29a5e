//! The text form of games and boards.

use std::str::FromStr;

use crate::arith::parse_whole;
use crate::engine::rules::Rules;
use crate::error::{Error, Result, excerpt};
use crate::games::{self, BuiltIn, modifiers, rules_of};
use crate::moves::MoveSet;
use crate::position::Board;
use crate::region::Cone;

/// The most parts other than leaps. Each may cost a pass over all the moves so far.
const MAX_PARTS: usize = 4096;

/// What a part does with its arguments.
enum Action {
    /// Starts the text.
    Game(fn(&Arguments) -> Result<Rules>),
    /// Adds to a move set, which is empty at the start of the text.
    Moves(fn(MoveSet, &Arguments) -> Result<MoveSet>),
    /// Changes any game.
    Modifier(fn(&Rules, &Arguments) -> Result<Rules>),
}

use Action::{Game, Modifier, Moves};

/// Each part, as it is written. Arguments in brackets may be left out.
const PARTS: &[(&str, Action)] = &[
    ("nim", Game(|a| a.none().map(|()| games::Nim.rules().clone()))),
    ("wythoff", Game(|a| a.none().map(|()| games::Wythoff.rules().clone()))),
    ("m-wythoff:M", Game(|a| a.with(|[m]| games::MWythoff::new(m)))),
    ("gdwn:P,Q", Game(|a| a.with(|[p, q]| games::Gdwn::new(p, q)))),
    (
        "maharaja[:K,L]",
        Game(|a| match a.text {
            None => Ok(games::Maharaja::default().rules().clone()),
            Some(_) => a.with(|[k, l]| games::Maharaja::new(k, l)),
        }),
    ),
    ("blocking:K", Game(|a| a.with(|[k]| games::BlockingWythoff::new(k)))),
    ("rook-blocking:M,P", Game(|a| a.with(|[m, p]| games::RookBlocking::new(m, p)))),
    ("congruence:M,P", Game(|a| a.with(|[m, p]| games::Congruence::new(m, p)))),
    ("shifted:M,P,L", Game(|a| a.with(|[m, p, l]| games::Shifted::new(m, p, l)))),
    ("half-board", Game(|a| a.none().map(|()| games::HalfBoard.rules().clone()))),
    ("black-white:SLOPE", Game(|a| Ok(games::BlackWhite::new(a.slope()?)?.rules().clone()))),
    ("imitation:P,M", Game(|a| a.with(|[p, m]| games::ImitationNim::new(p, m)))),
    ("diagonal-blocking:P,M", Game(|a| a.with(|[p, m]| games::DiagonalBlocking::new(p, m)))),
    ("progression-free", Game(|a| a.none().map(|()| games::ProgressionFree.rules().clone()))),
    ("short-rules:SLOPE", Game(|a| Ok(games::ShortRules::new(&a.slope()?)?.rules().clone()))),
    ("continued-fraction:K", Game(|a| a.with(|[k]| games::ContinuedFractionGame::new(k)))),
    ("beatty-moves:SLOPE", Game(|a| Ok(games::Invariant::beatty(&a.slope()?).rules().clone()))),
    (
        "beatty-solution:SLOPE",
        Game(|a| Ok(games::BeattySolution::new(&a.slope()?)?.rules().clone())),
    ),
    ("ornament:P,Q", Game(|a| a.with(|[p, q]| games::BeattySolution::ornament(p, q)))),
    ("mouse", Game(|a| a.none().map(|()| games::BeattySolution::mouse().rules().clone()))),
    ("permutation:A,B,…", Game(|a| Ok(games::Invariant::permutation(&a.list()?)?.rules().clone()))),
    ("empty", Game(|a| a.none().map(|()| rules_of(MoveSet::new())))),
    ("ray:P,Q", Moves(|set, a| a.numbers().and_then(|[p, q]| set.ray(p, q)))),
    ("leap:I,J", Moves(|set, a| a.numbers().and_then(|[i, j]| set.leap(i, j)))),
    ("band:M", Moves(|set, a| a.numbers().and_then(|[m]| set.band(m)))),
    (
        "progression:I,J,P,Q",
        Moves(|set, a| a.numbers().and_then(|[i, j, p, q]| set.progression((i, j), (p, q)))),
    ),
    ("mirror", Moves(|set, a| a.none().map(|()| set.mirrored()))),
    ("misere", Modifier(|rules, a| a.none().and_then(|()| modifiers::misere(rules)))),
    ("block:K", Modifier(|rules, a| a.numbers().and_then(|[k]| modifiers::block(rules, k)))),
    (
        "cone:P1,Q1,P2,Q2",
        Modifier(|rules, a| {
            let [p1, q1, p2, q2] = a.numbers()?;
            modifiers::cone(rules, Cone::new((p1, q1), (p2, q2))?)
        }),
    ),
    (
        "rational:P1,Q1,P2,Q2",
        Modifier(|rules, a| {
            let moves = a.plain_moves(rules)?;
            a.with(|[p1, q1, p2, q2]| games::RationalHeap::new(moves, (p1, q1), (p2, q2)))
        }),
    ),
    ("star", Modifier(|rules, a| a.none().and_then(|()| games::star::of(rules)))),
];

/// One part of the text.
struct Arguments<'a> {
    part: &'a str,
    usage: &'static str,
    /// What follows the colon.
    text: Option<&'a str>,
}

impl Arguments<'_> {
    fn misuse(&self) -> Error {
        Error::syntax(self.part.trim(), format!("write it as {}", self.usage))
    }

    fn none(&self) -> Result<()> {
        self.text.map_or(Ok(()), |_| Err(self.misuse()))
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

    fn list(&self) -> Result<Vec<u64>> {
        let number = |field: &str| match field.trim() {
            "" => Err(self.misuse()),
            field => parse_whole(field),
        };
        self.bare()?.split(',').map(number).collect()
    }

    fn numbers<const N: usize>(&self) -> Result<[u64; N]> {
        self.list()?.try_into().map_err(|_| self.misuse())
    }

    fn with<const N: usize, G: BuiltIn>(
        &self,
        make: impl FnOnce([u64; N]) -> Result<G>,
    ) -> Result<Rules> {
        Ok(make(self.numbers()?)?.rules().clone())
    }

    fn slope<S: FromStr<Err = Error>>(&self) -> Result<S> {
        self.bare()?.parse()
    }

    fn plain_moves<'r>(&self, rules: &'r Rules) -> Result<&'r MoveSet> {
        rules.plain_moves().ok_or_else(|| {
            let before = excerpt(&rules.name);
            Error::syntax(
                self.part.trim(),
                format!(
                    "it changes a move set, and {before} is not one; put it before any modifier"
                ),
            )
        })
    }
}

/// A name's letters alone, so that `M-Wythoff`, `m_wythoff` and `misère` are all understood.
fn key(part: &str) -> impl Iterator<Item = char> {
    let name = part.chars().take_while(|c| !matches!(c, ':' | '[' | '+'));
    name.flat_map(char::to_lowercase)
        .filter(|c| c.is_alphanumeric())
        .map(|c| if c == 'è' { 'e' } else { c })
}

fn look_up(part: &str) -> Option<&'static (&'static str, Action)> {
    PARTS.iter().find(|(usage, _)| key(usage).eq(key(part)))
}

/// Splits off the first part. A slope may hold `+`, so it runs up to the next known name.
fn split(text: &str) -> (&str, Option<&str>) {
    let has_slope = look_up(text).is_some_and(|(usage, _)| usage.ends_with("SLOPE"));
    let mut pluses = text.match_indices('+').map(|(place, _)| place);
    match pluses.find(|place| !has_slope || look_up(&text[place + 1..]).is_some()) {
        Some(place) => (&text[..place], Some(&text[place + 1..])),
        None => (text, None),
    }
}

/// What has been read so far. Moves stay a bare set until something needs more.
enum Read {
    Nothing,
    Moves(MoveSet),
    Rules(Rules),
}

pub(crate) fn rules(text: &str) -> Result<Rules> {
    let (mut read, mut rest, mut parts) = (Read::Nothing, Some(text), 0);
    while let Some((part, tail)) = rest.map(split) {
        rest = tail;
        let (usage, action) = look_up(part).ok_or_else(|| unknown(part))?;
        parts += usize::from(!usage.starts_with("leap"));
        if parts > MAX_PARTS {
            return Err(Error::TooLarge {
                what: "the number of parts other than leaps",
                limit: MAX_PARTS as u64,
            });
        }
        let arguments = Arguments { part, usage, text: part.split_once(':').map(|(_, text)| text) };
        read = match (action, read) {
            (Game(start), Read::Nothing) => Read::Rules(start(&arguments)?),
            (Game(_), _) => {
                return Err(Error::syntax(text, format!("the game {usage} must come first")));
            }
            (Moves(add), Read::Nothing) => Read::Moves(add(MoveSet::new(), &arguments)?),
            (Moves(add), Read::Moves(set)) => Read::Moves(add(set, &arguments)?),
            (Moves(add), Read::Rules(rules)) => {
                Read::Moves(add(arguments.plain_moves(&rules)?.clone(), &arguments)?)
            }
            (Modifier(_), Read::Nothing) => {
                return Err(Error::syntax(text, format!("{usage} must follow a game")));
            }
            (Modifier(change), Read::Moves(set)) => {
                Read::Rules(change(&rules_of(set), &arguments)?)
            }
            (Modifier(change), Read::Rules(rules)) => Read::Rules(change(&rules, &arguments)?),
        };
    }
    match read {
        Read::Nothing => Err(unknown(text)),
        Read::Moves(set) => Ok(rules_of(set)),
        Read::Rules(rules) => Ok(rules),
    }
}

fn unknown(part: &str) -> Error {
    let written = |(usage, action): &(&str, Action)| match action {
        Game(_) => usage.to_string(),
        Moves(_) | Modifier(_) => format!("+{usage}"),
    };
    let known = PARTS.iter().map(written).collect::<Vec<_>>().join(" ");
    Error::UnknownGame { name: excerpt(part.split(':').next().unwrap_or(part).trim()), known }
}

/// Reads the text form of a [`Ruleset`](crate::Ruleset) that is a move set and nothing more.
impl FromStr for MoveSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let reason = "it is more than a move set, so parse it as a Ruleset";
        rules(text)?.plain_moves().cloned().ok_or_else(|| Error::syntax(text, reason))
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
