//! Moves that no [`MoveSet`] can state.

use std::any::Any;
use std::sync::Arc;

use super::convention::Convention;
use super::moves::MoveSet;
use super::region::Region;
use super::symmetry::Symmetry;
use crate::engine::dense::kernels::Kernels;
use crate::engine::digraph::{Digraph, count_option};
use crate::engine::source::{Extent, Source};
use crate::error::Result;
use crate::game::Game;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Point, Position};
use crate::solver::{Method, Solver};
use crate::table::GrundyTable;

/// What is known about some rules without solving them.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    /// The method that needs no theorem.
    pub(crate) engine: Method,
    /// Both heaps are treated alike.
    pub(crate) symmetric: bool,
    /// Every column has finitely many P-positions, in any convention. Where a heap may rise, the
    /// sweep may be left to prove that column by column, and to refuse one where it cannot.
    pub(crate) finite_columns: bool,
    /// For a game in which two heaps do not say everything, because it has history or proposals:
    /// the reason, as a clause for an error. Such a game has its own source, finds its winning moves
    /// only by a theorem, and takes no modifier and no Grundy value.
    pub(crate) special_play: Option<&'static str>,
}

impl Facts {
    /// For rules of which nothing is known.
    pub(crate) const NONE: Self = Self {
        engine: Method::Search,
        symmetric: false,
        finite_columns: false,
        special_play: None,
    };

    /// For symmetric rules with finite columns, and a sieve of their own.
    pub(crate) const SIEVED_PAIRS: Self =
        Self { engine: Method::Sieve, symmetric: true, finite_columns: true, special_play: None };
}

/// The moves of a two-heap game, as code.
///
/// [`options`](Self::options) alone is enough: every question is then answered by the dense engine
/// or by search. A
/// rulebook that overrides [`source`](Self::source) promises that no move raises a heap, unless it
/// has [special play](Facts::special_play).
pub(crate) trait Rulebook: Any + Send + Sync {
    /// The positions that one move reaches, each once, whatever the region.
    fn options(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>>;

    /// Whether one move leads from `from` to `to`, whatever the region.
    fn allows(&self, from: &Point, to: &Point, meter: &mut Meter) -> Result<bool> {
        let options = self.options(from.to_words()?, meter)?;
        Ok(to.to_words().is_ok_and(|to| options.contains(&to)))
    }

    /// Refuses a position that is not the game's.
    fn validate(&self, _at: &Point) -> Result<()> {
        Ok(())
    }

    /// Their engine is [`Method::Search`] exactly when there is no [`source`](Self::source).
    fn facts(&self) -> Facts {
        Facts::NONE
    }

    /// What the author of the moves has promised, which is checked wherever it is met.
    fn declared(&self) -> Symmetry {
        Symmetry::Unknown
    }

    /// A new solver for the theorem of these moves, in normal play on the whole board.
    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        None
    }

    /// The dense engine's loops, compiled for these moves.
    fn kernels(&self) -> Option<&dyn Kernels> {
        None
    }

    /// A move set that has the same moves on `board`, if the game is invariant.
    fn moves_on(&self, _board: Board, _meter: &mut Meter) -> Result<Option<MoveSet>> {
        Ok(None)
    }

    /// The P-positions, by a method of the rulebook's own.
    fn source(
        &self,
        _region: &Region,
        _convention: &Convention,
        _extent: Extent,
        _meter: &mut Meter,
    ) -> Result<Option<Box<dyn Source>>> {
        Ok(None)
    }

    /// The Grundy values, by a method of the rulebook's own.
    fn grundy_table(
        &self,
        _region: &Region,
        _board: Board,
        _meter: &mut Meter,
    ) -> Result<Option<GrundyTable>> {
        Ok(None)
    }
}

/// A [`Game`] on two heaps, as a rulebook.
pub(crate) struct Played<G>(pub(crate) G);

impl<G: Game<Position = Position> + Send + Sync + 'static> Rulebook for Played<G> {
    fn options(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>> {
        let (mut options, mut count) = (Buffer::new(), 0);
        self.0.try_each_option(&from, meter, |option, meter| {
            count_option(&mut count)?;
            meter.spend(20)?;
            if options.last() == Some(&option) { Ok(()) } else { options.push(option, meter) }
        })?;
        options.sort_distinct();
        Ok(options)
    }

    fn facts(&self) -> Facts {
        let declared = self.declared();
        let (symmetric, finite_columns) = (declared.is_declared(), declared == Symmetry::Rook);
        Facts { symmetric, finite_columns, ..Facts::NONE }
    }

    fn declared(&self) -> Symmetry {
        self.0.symmetry()
    }

    fn kernels(&self) -> Option<&dyn Kernels> {
        Some(&self.0)
    }

    fn validate(&self, at: &Point) -> Result<()> {
        self.0.validate(&at.to_words()?)
    }
}

/// Collects `options`, of which there are at least `least`.
pub(crate) fn listed(
    least: u128,
    options: impl Iterator<Item = Position>,
    meter: &mut Meter,
) -> Result<Buffer<Position>> {
    let mut listed = Buffer::with_capacity(least, meter)?;
    for option in options {
        meter.spend(20)?;
        listed.push(option, meter)?;
    }
    Ok(listed)
}
