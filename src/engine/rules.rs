//! Any two-heap game as one value: its moves, its region and its convention.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::rulebook::Rulebook;
use super::source::{Extent, Source};
use super::theorem::{Method, Theorem};
use super::{searched, sieve};
use crate::convention::Convention;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::Meter;
use crate::moves::MoveSet;
use crate::position::{Board, Point, Position};
use crate::region::Region;

#[derive(Clone)]
pub(crate) enum Moves {
    Set(MoveSet),
    Book(Arc<dyn Rulebook>),
}

/// What [`Rules`] share.
#[derive(Clone)]
pub struct Definition {
    /// The text form, or a description if `has_text` is false.
    pub(crate) name: String,
    pub(crate) has_text: bool,
    pub(crate) moves: Moves,
    pub(crate) region: Region,
    pub(crate) convention: Convention,
    /// Holds for exactly these moves, this region and this convention.
    pub(crate) theorem: Option<Arc<dyn Theorem>>,
}

impl Definition {
    /// Normal play on the whole board, with no theorem.
    pub(crate) fn new(name: impl Into<String>, moves: Moves) -> Self {
        Self {
            name: name.into(),
            has_text: true,
            moves,
            region: Region::default(),
            convention: Convention::default(),
            theorem: None,
        }
    }

    pub(crate) fn move_set(&self) -> Option<&MoveSet> {
        match &self.moves {
            Moves::Set(moves) => Some(moves),
            Moves::Book(_) => None,
        }
    }

    pub(crate) fn book(&self) -> Option<&dyn Rulebook> {
        match &self.moves {
            Moves::Set(_) => None,
            Moves::Book(book) => Some(&**book),
        }
    }

    /// The moves, if they are a move set in normal play on the whole board.
    pub(crate) fn plain_moves(&self) -> Option<&MoveSet> {
        self.move_set().filter(|_| self.region.is_whole() && self.convention.is_normal())
    }

    /// The method that needs no theorem.
    pub(crate) fn engine(&self) -> Method {
        self.book().map_or(Method::Sieve, Rulebook::method)
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        self.region.is_symmetric()
            && match &self.moves {
                Moves::Set(moves) => moves.is_symmetric(),
                Moves::Book(book) => book.is_symmetric(),
            }
    }

    /// Whether every column is known to have finitely many P-positions.
    pub(crate) fn has_finite_columns(&self) -> bool {
        self.region.cone.is_some_and(|cone| cone.upper.x > 0)
            || match &self.moves {
                // Then each residue class of rows has finitely many.
                Moves::Set(moves) => moves.progressions().iter().any(|run| {
                    run.start.x == 0 && run.step.x == 0 && run.start.y % run.step.y == 0
                }),
                Moves::Book(book) => book.has_finite_columns(),
            }
    }

    /// Refuses `question` if two heaps do not say everything about a position.
    pub(crate) fn require_plain_play(&self, question: &'static str) -> Result<()> {
        let reason = self.book().and_then(Rulebook::special_play);
        reason.map_or(Ok(()), |reason| Err(Error::not_applicable(question, reason)))
    }

    /// Refuses a position that is not the game's.
    pub(crate) fn validate(&self, at: &Point) -> Result<()> {
        self.region.validate(at)?;
        self.book().map_or(Ok(()), |book| book.validate(at))
    }

    /// Whether one move leads from `from` to `to`, and `to` is on the board.
    pub(crate) fn allows(&self, from: &Point, to: &Point, meter: &mut Meter) -> Result<bool> {
        Ok(self.region.contains_point(to)
            && match &self.moves {
                Moves::Set(moves) => {
                    from.minus(to).is_some_and(|taken| moves.contains_point(&taken))
                }
                Moves::Book(book) => book.allows(from, to, meter)?,
            })
    }

    /// The positions on the board that one move reaches, each once, in no order.
    pub(crate) fn options(&self, from: Position, meter: &mut Meter) -> Result<Vec<Position>> {
        let mut options = match &self.moves {
            Moves::Book(book) => book.options(from, meter)?,
            Moves::Set(moves) => {
                meter.afford_memory(moves.least_options(from) * size_of::<Position>() as u128)?;
                let mut options = Vec::new();
                for option in moves.options(&from) {
                    meter.spend(20)?;
                    meter.push(&mut options, option)?;
                }
                options
            }
        };
        options.retain(|&option| self.region.contains(option));
        Ok(options)
    }
}

/// A shared [`Definition`]. Two are equal when they have the same text form, or are clones.
#[derive(Clone)]
pub struct Rules(Arc<Definition>);

impl Rules {
    /// The P-positions, from the rules alone.
    pub(crate) fn source(&self, extent: Extent, meter: &mut Meter) -> Result<Box<dyn Source>> {
        let Definition { moves, region, convention, .. } = &**self;
        match moves {
            Moves::Set(moves) => sieve::source(moves, region, convention, extent, meter),
            Moves::Book(book) => Ok(book
                .source(region, convention, extent, meter)?
                .unwrap_or_else(|| searched::source(self.clone(), extent))),
        }
    }

    /// [`source`](Self::source) on a board, unless a single column is sure to pass the step limit.
    pub(crate) fn board_source(&self, board: Board, meter: &mut Meter) -> Result<Box<dyn Source>> {
        if board.width > 0 && !self.has_finite_columns() && self.region.cone.is_none() {
            meter.afford_steps(u128::from(board.height / 8))?;
        }
        self.source(Extent::Board(board), meter)
    }
}

impl From<Definition> for Rules {
    fn from(definition: Definition) -> Self {
        Self(Arc::new(definition))
    }
}

impl Deref for Rules {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.0
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.has_text && other.has_text && self.name == other.name
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<S: Hasher>(&self, state: &mut S) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
