//! Any two-heap game as one value: its moves, its region and its convention. It runs no solver.

pub mod clauses;
pub(crate) mod convention;
pub(crate) mod moves;
pub(crate) mod name;
pub(crate) mod region;
pub(crate) mod rulebook;
pub(crate) mod symmetry;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::{Buffer, Meter};
use crate::position::{Point, Position};
use crate::rules::clauses::ClauseSet;
use crate::rules::clauses::facts::ColumnEnds;
use crate::rules::clauses::options::OptionLister;
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::rules::name::Name;
use crate::rules::region::{Cone, Region};
use crate::rules::rulebook::{Facts, Rulebook, listed};
use crate::rules::symmetry::Symmetry;
use crate::solver::Method;

#[derive(Clone)]
pub(crate) enum Moves {
    Set(MoveSet),
    /// The region is at most a cone, and any blocking applies to every move.
    Clauses(Arc<ClauseSet>),
    Book(Arc<dyn Rulebook>),
}

/// What [`Rules`] share.
#[derive(Clone)]
pub struct Definition {
    /// The text form, or a description if `has_text` is false.
    pub(crate) name: Name,
    pub(crate) has_text: bool,
    /// What the engines play.
    pub(crate) moves: Moves,
    /// The clauses as they were typed, where `moves` is a rewrite of them.
    pub(crate) typed: Option<Arc<ClauseSet>>,
    pub(crate) region: Region,
    pub(crate) convention: Convention,
    /// How many times the star operator went into the moves.
    pub(crate) stars: u32,
    /// The ordinary game that these rules are, carried into a cone.
    pub(crate) carried_from: Option<(Rules, Cone)>,
}

impl Definition {
    /// Normal play on the whole board.
    pub(crate) fn new(name: impl Into<Name>, moves: Moves) -> Self {
        Self {
            name: name.into(),
            has_text: true,
            moves,
            typed: None,
            region: Region::default(),
            convention: Convention::default(),
            stars: 0,
            carried_from: None,
        }
    }

    /// `moves` in normal play on the whole board, under `name` or else their own text.
    pub(crate) fn of_moves(name: Option<String>, moves: MoveSet) -> Self {
        Self::new(name.unwrap_or_else(|| moves.to_string()), Moves::Set(moves))
    }

    pub(crate) fn move_set(&self) -> Option<&MoveSet> {
        match &self.moves {
            Moves::Set(moves) => Some(moves),
            _ => None,
        }
    }

    pub(crate) fn clauses(&self) -> Option<&ClauseSet> {
        match &self.moves {
            Moves::Clauses(clauses) => Some(clauses),
            _ => None,
        }
    }

    pub(crate) fn book(&self) -> Option<&dyn Rulebook> {
        match &self.moves {
            Moves::Book(book) => Some(&**book),
            _ => None,
        }
    }

    /// The moves as they were typed, before any rewrite, unless they are code.
    pub(crate) fn typed_moves(&self) -> Option<ClauseSet> {
        let clauses = self.typed.as_deref().or(self.clauses()).cloned();
        clauses.or_else(|| self.move_set().cloned().map(ClauseSet::from))
    }

    /// Whether it is in normal play on the whole board.
    pub(crate) fn is_unmodified(&self) -> bool {
        self.region.is_whole() && self.convention.is_normal()
    }

    /// The moves, if they are a move set in normal play on the whole board.
    pub(crate) fn plain_moves(&self) -> Option<&MoveSet> {
        self.move_set().filter(|_| self.is_unmodified())
    }

    /// As much of what the moves' author has promised as holds in this region and convention.
    pub(crate) fn declared(&self) -> Symmetry {
        let declared = self.book().map_or(Symmetry::Unknown, Rulebook::declared);
        declared.in_play(self.is_unmodified())
    }

    /// What is known of the moves, whatever the region.
    fn facts_of_moves(&self) -> Facts {
        match &self.moves {
            Moves::Set(moves) => Facts {
                engine: Method::Sieve,
                symmetric: moves.is_symmetric(),
                // Then each residue class of rows has finitely many.
                finite_columns: moves.progressions().iter().any(|run| {
                    run.start.x == 0 && run.step.x == 0 && run.start.y % run.step.y == 0
                }),
                special_play: None,
            },
            Moves::Clauses(clauses) => Facts {
                engine: Method::Sieve,
                symmetric: clauses.is_symmetric(),
                finite_columns: clauses.column_ends() != ColumnEnds::Unknown,
                ..Facts::NONE
            },
            Moves::Book(book) => book.facts(),
        }
    }

    /// Refuses a position that is not the game's.
    pub(crate) fn validate(&self, at: &Point) -> Result<()> {
        self.region.validate(at)?;
        self.book().map_or(Ok(()), |book| book.validate(at))
    }

    /// Whether one move leads from `from` to `to`, and `to` is on the board.
    pub(crate) fn allows(&self, from: &Point, to: &Point, meter: &mut Meter) -> Result<bool> {
        Ok(self.region.contains_point(to, meter)?
            && match &self.moves {
                Moves::Set(moves) => {
                    from.minus(to).is_some_and(|taken| moves.contains_point(&taken))
                }
                Moves::Clauses(clauses) => clauses.allows(from, to),
                Moves::Book(book) => book.allows(from, to, meter)?,
            })
    }

    /// The positions on the board that one move reaches, each once, in no order.
    pub(crate) fn options(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>> {
        let mut options = match &self.moves {
            Moves::Book(book) => book.options(from, meter)?,
            Moves::Clauses(clauses) => OptionLister::new(clauses).all(from, meter)?,
            Moves::Set(moves) => listed(moves.least_options(from), moves.options(&from), meter)?,
        };
        options.retain(|&option| self.region.contains(option));
        Ok(options)
    }

    /// Those of `targets` that one move reaches.
    pub(crate) fn options_among(
        &self,
        from: &Point,
        targets: impl IntoIterator<Item = Point>,
        meter: &mut Meter,
    ) -> Result<Buffer<Point>> {
        let mut options = Buffer::new();
        for target in targets {
            if self.allows(from, &target, meter)? {
                options.push(target, meter)?;
            }
        }
        Ok(options)
    }
}

/// A shared [`Definition`], with what follows from it.
#[derive(Clone)]
pub struct Rules(Arc<SharedRules>);

struct SharedRules {
    definition: Definition,
    facts: Facts,
}

impl Rules {
    pub(crate) fn facts(&self) -> Facts {
        self.0.facts
    }

    /// Whether they have the same canonical name, or are clones.
    pub(crate) fn are_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.has_text && other.has_text && self.name.canonical() == other.name.canonical()
    }

    /// The same game with the heaps swapped, if its moves can be.
    pub(crate) fn transposed(&self) -> Option<Self> {
        let moves = match &self.moves {
            _ if self.facts().symmetric => return Some(self.clone()),
            Moves::Set(moves) => Moves::Set(moves.transposed()),
            Moves::Clauses(clauses) => Moves::Clauses(Arc::new(clauses.transposed())),
            Moves::Book(book) => book.facts().symmetric.then(|| self.moves.clone())?,
        };
        let (region, convention) = (self.region.transposed(), self.convention.clone());
        let typed = self.typed.as_ref().map(|typed| Arc::new(typed.transposed()));
        Some(
            Definition { typed, region, convention, ..Definition::new(self.name.clone(), moves) }
                .into(),
        )
    }

    /// Refuses `question` if two heaps do not say everything about a position.
    pub(crate) fn require_plain_play(&self, question: &'static str) -> Result<()> {
        let reason = self.facts().special_play;
        reason.map_or(Ok(()), |reason| Err(Error::not_applicable(question, reason)))
    }

    /// Refuses `question` for a game in which a turn is more than a move between two heaps.
    pub(crate) fn require_plain_turns(&self, question: &'static str) -> Result<()> {
        if self.convention.blocking.is_some() {
            let reason = format!("in {} the opponent may forbid options", self.name);
            return Err(Error::not_applicable(question, reason));
        }
        self.require_plain_play(question)
    }

    /// Refuses a game that has no Grundy values.
    pub(crate) fn require_values(&self) -> Result<()> {
        const QUESTION: &str = "a Grundy value";
        if !self.convention.is_normal() {
            let name = &self.name;
            let reason =
                format!("{name} is not in normal play, and misère and blocking games have none");
            return Err(Error::not_applicable(QUESTION, reason));
        }
        self.require_plain_play(QUESTION)
    }
}

impl From<Definition> for Rules {
    fn from(definition: Definition) -> Self {
        let (mut facts, region) = (definition.facts_of_moves(), &definition.region);
        facts.symmetric &= region.is_symmetric();
        facts.finite_columns |= region.cone.is_some_and(|cone| cone.upper.x > 0);
        facts.finite_columns |= matches!(definition.declared(), Symmetry::Bounded { .. });
        Self(Arc::new(SharedRules { definition, facts }))
    }
}

impl Deref for Rules {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.0.definition
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self.name).fmt(f)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self.name).fmt(f)
    }
}
