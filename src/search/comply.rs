//! Games in which the mover proposes and the opponent picks, and memoised search for them.

use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;
use std::ops::ControlFlow;

use crate::engine::digraph::Digraph;
use crate::engine::measure::{ends_in_loss, preference, remoteness};
use crate::engine::memo::{Memo, Valuation};
use crate::error::{Error, Result};
use crate::limits::{Buffer, Limits, Meter};
use crate::position::Outcome;

/// A comply game: the mover proposes a set of moves, and the opponent picks the one that is made.
///
/// The opponent then moves from there, and whoever has nothing to propose loses. So a position is
/// N when some proposal leads only to P-positions (Larsson, arXiv 1206.5359). With one move in each
/// proposal it is an ordinary game. [`ComplySearch`] solves any `Comply`.
///
/// ```
/// use wythoff::Outcome;
/// use wythoff::games::{Comply, ComplySearch};
///
/// /// One heap. A proposal is to take `d`, `2d` or `3d`.
/// struct ThreeMultiples;
///
/// impl Comply for ThreeMultiples {
///     type Position = u32;
///
///     fn proposals(&self, &heap: &u32) -> impl Iterator<Item: IntoIterator<Item = u32>> {
///         (1..=heap / 3).map(move |d| [heap - d, heap - 2 * d, heap - 3 * d])
///     }
/// }
///
/// let mut search = ComplySearch::new(ThreeMultiples);
/// assert_eq!(search.winning_proposals(&3)?, [[2, 1, 0]]);
/// assert_eq!(search.outcome(&4)?, Outcome::P);
/// assert_eq!(search.best_pick(&[3, 2, 1])?, 3);
/// # Ok::<(), wythoff::Error>(())
/// ```
pub trait Comply {
    /// Everything that decides what may be proposed.
    type Position: Clone + Eq + Hash;

    /// What may be proposed at `position`. Each proposal lists the positions that its moves reach,
    /// and must list at least one.
    fn proposals(
        &self,
        position: &Self::Position,
    ) -> impl Iterator<Item: IntoIterator<Item = Self::Position>>;

    /// As in [`Game::bytes_owned`](crate::Game::bytes_owned).
    fn bytes_owned(&self, position: &Self::Position) -> usize {
        let _ = position;
        0
    }
}

impl<G: Comply + ?Sized> Comply for &G {
    type Position = G::Position;

    fn proposals(
        &self,
        position: &Self::Position,
    ) -> impl Iterator<Item: IntoIterator<Item = Self::Position>> {
        (**self).proposals(position)
    }

    fn bytes_owned(&self, position: &Self::Position) -> usize {
        (**self).bytes_owned(position)
    }
}

/// Solves any [`Comply`] game by visiting every position that play can reach, once.
///
/// What it learns is kept between questions. Time grows with the total size of the proposals at
/// those positions, and memory with the number of positions. Depth costs no call stack.
///
/// Every question can fail with [`Error::InvalidParameter`] for an empty proposal, with
/// [`Error::Cycle`], or at one of the [`Limits`].
pub struct ComplySearch<G: Comply> {
    game: Proposed<G>,
    memo: Memo<Option<G::Position>, BestProposal>,
    meter: Meter,
}

/// Lays the proposals of a position out as one list of options, with `None` before, between and
/// after them. `None` alone has no options.
struct Proposed<G>(G);

impl<G: Comply> Digraph for Proposed<G> {
    type Position = Option<G::Position>;

    const REPEATS_MATTER: bool = true;

    fn each_option(
        &self,
        position: &Self::Position,
        meter: &mut Meter,
        mut visit: impl FnMut(Self::Position, &mut Meter) -> ControlFlow<()>,
    ) -> Result<()> {
        let Some(position) = position else { return Ok(()) };
        for proposal in self.0.proposals(position) {
            let mut picks = proposal.into_iter();
            let first = picks.next().ok_or_else(empty_proposal)?;
            let mut listed = [None, Some(first)].into_iter().chain(picks.map(Some));
            if listed.try_for_each(|option| visit(option, meter)).is_break() {
                return Ok(());
            }
        }
        let _ = visit(None, meter);
        Ok(())
    }

    fn owned_by(&self, position: &Self::Position) -> u64 {
        position.as_ref().map_or(0, |position| self.0.bytes_owned(position) as u64)
    }
}

/// The remoteness of a position of [`Proposed`]. The mark between proposals has none.
struct BestProposal;

impl Valuation for BestProposal {
    type Value = Option<u32>;

    fn combine(&self, options: &[Option<u32>]) -> Option<u32> {
        let (_, proposals) = options.split_last()?;
        let picks = proposals.split(Option::is_none).filter_map(|proposal| {
            proposal.iter().flatten().copied().max_by_key(|&moves| preference(moves, false))
        });
        Some(remoteness(picks, false))
    }
}

pub(crate) fn empty_proposal() -> Error {
    Error::invalid_parameter("a proposal", "empty", "it must leave the opponent something to pick")
}

impl<G: Comply> ComplySearch<G> {
    /// A solver for `game`.
    pub fn new(game: G) -> Self {
        Self { game: Proposed(game), memo: Memo::new(BestProposal), meter: Limits::new().meter() }
    }

    /// Sets the limits. Memory counts all that is kept, and steps count for each question.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.meter.set_limits(limits);
        self
    }

    /// The game being solved.
    pub fn game(&self) -> &G {
        &self.game.0
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        self.meter.renew_steps();
        Ok(Outcome::p_if(ends_in_loss(self.remoteness(position)?, false)))
    }

    /// Those of `positions` that are P, in their order.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn p_positions(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Vec<G::Position>> {
        self.meter.renew_steps();
        let mut found = Buffer::new();
        for position in positions {
            if ends_in_loss(self.remoteness(&position)?, false) {
                found.push(position, &mut self.meter)?;
            }
        }
        Ok(found.into_vec())
    }

    /// The proposals at `from` that lead only to P-positions, each once, in the game's order.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn winning_proposals(&mut self, from: &G::Position) -> Result<Vec<Vec<G::Position>>> {
        let (mut seen, mut wins) = (HashSet::new(), Vec::new());
        self.judge_proposals(from, |proposal, moves| {
            if ends_in_loss(moves, false) && seen.insert(proposal.clone()) {
                wins.push(proposal);
            }
        })?;
        Ok(wins)
    }

    /// The proposal that wins soonest or, failing that, loses latest. `None` if there is none.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn best_proposal(&mut self, from: &G::Position) -> Result<Option<Vec<G::Position>>> {
        let mut best = None;
        self.judge_proposals(from, |proposal, pick| {
            let rank = preference(pick, false);
            if best.as_ref().is_none_or(|&(known, _)| rank < known) {
                best = Some((rank, proposal));
            }
        })?;
        Ok(best.map(|(_, proposal)| proposal))
    }

    /// The position of `proposal` from which whoever picks it, and so moves next, wins soonest or,
    /// failing that, loses latest.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn best_pick(&mut self, proposal: &[G::Position]) -> Result<G::Position> {
        self.meter.renew_steps();
        let mut best = None;
        for (index, pick) in proposal.iter().enumerate() {
            best = best.max(Some((preference(self.remoteness(pick)?, false), index)));
        }
        best.map(|(_, index)| proposal[index].clone()).ok_or_else(empty_proposal)
    }

    fn remoteness(&mut self, position: &G::Position) -> Result<u32> {
        let value = self.memo.value(&self.game, &Some(position.clone()), &mut self.meter)?;
        Ok(value.expect("only the mark between proposals has no value"))
    }

    /// Shows `visit` each proposal at `from`, with the remoteness of its best pick.
    fn judge_proposals(
        &mut self,
        from: &G::Position,
        mut visit: impl FnMut(Vec<G::Position>, u32),
    ) -> Result<()> {
        self.meter.renew_steps();
        let (from, mut proposal, mut best) = (Some(from.clone()), Vec::new(), None);
        let options = self.memo.options_given(&self.game, &from, &|_| None, &mut self.meter)?;
        for (option, moves) in options {
            if let Some(pick) = option {
                proposal.push(pick.clone());
                best = best.into_iter().chain(moves).max_by_key(|&moves| preference(moves, false));
            } else if let Some(pick) = best.take() {
                visit(std::mem::take(&mut proposal), pick);
            }
        }
        Ok(())
    }
}

impl<G: Comply + fmt::Debug> fmt::Debug for ComplySearch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ComplySearch").field("game", self.game()).finish_non_exhaustive()
    }
}
