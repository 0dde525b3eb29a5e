//! Games in which the mover proposes and the opponent picks, and memoised search for them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;

use super::memo::{Memo, Recurrence};
use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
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
    play: Play<G>,
    memo: Memo<Option<G::Position>, Option<Prospect>>,
    meter: Meter,
}

/// How play ends from a position, when the winner hurries and the loser delays. Whoever has just
/// proposed likes it better the lower it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    /// P, after so many moves.
    Lost(u64),
    /// N, after so many moves.
    Won(Reverse<u64>),
}

impl Prospect {
    /// The prospect one move earlier.
    fn before(self) -> Self {
        match self {
            Self::Lost(moves) => Self::Won(Reverse(moves + 1)),
            Self::Won(moves) => Self::Lost(moves.0 + 1),
        }
    }

    fn is_p(self) -> bool {
        matches!(self, Self::Lost(_))
    }
}

/// Lays the proposals of a position out as one list of options, with `None` before, between and
/// after them. `None` alone has no options, and has no value.
struct Play<G>(G);

impl<G: Comply> Recurrence for Play<G> {
    type Position = Option<G::Position>;
    type Value = Option<Prospect>;

    fn expand(
        &self,
        position: &Self::Position,
        options: &mut Vec<Self::Position>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Some(position) = position else { return Ok(()) };
        meter.push(options, None)?;
        for proposal in self.0.proposals(position) {
            for option in proposal {
                meter.spend(10)?;
                self.add(Some(option), options, meter)?;
            }
            if matches!(options.last(), Some(None)) {
                return Err(empty_proposal());
            }
            meter.push(options, None)?;
        }
        Ok(())
    }

    fn bytes_owned(&self, position: &Self::Position) -> u64 {
        position.as_ref().map_or(0, |position| self.0.bytes_owned(position) as u64)
    }

    fn combine(&self, values: &[Self::Value]) -> Self::Value {
        let (_, proposals) = values.split_first()?;
        let picks = proposals.split(Option::is_none).filter_map(|each| each.iter().flatten().max());
        Some(picks.min().map_or(Prospect::Lost(0), |best| best.before()))
    }
}

pub(crate) fn empty_proposal() -> Error {
    Error::invalid_parameter("a proposal", "empty", "it must leave the opponent something to pick")
}

impl<G: Comply> ComplySearch<G> {
    /// A solver for `game`.
    pub fn new(game: G) -> Self {
        Self { play: Play(game), memo: Memo::new(), meter: Limits::new().meter() }
    }

    /// Sets the limits. Memory counts all that is kept, and steps count for each question.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.meter.set_limits(limits);
        self
    }

    /// The game being solved.
    pub fn game(&self) -> &G {
        &self.play.0
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        self.meter.renew_steps();
        Ok(Outcome::p_if(self.prospect(position)?.is_p()))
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
        let mut found = Vec::new();
        for position in positions {
            if self.prospect(&position)?.is_p() {
                found.push(position);
            }
        }
        Ok(found)
    }

    /// The proposals at `from` that lead only to P-positions, each once, in the game's order.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn winning_proposals(&mut self, from: &G::Position) -> Result<Vec<Vec<G::Position>>> {
        let mut seen = HashSet::new();
        let wins = self.judged_proposals(from)?.into_iter().filter(|(_, pick)| pick.is_p());
        Ok(wins.map(|(proposal, _)| proposal).filter(|win| seen.insert(win.clone())).collect())
    }

    /// The proposal that wins soonest or, failing that, loses latest. `None` if there is none.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn best_proposal(&mut self, from: &G::Position) -> Result<Option<Vec<G::Position>>> {
        let proposals = self.judged_proposals(from)?.into_iter();
        Ok(proposals.min_by_key(|&(_, pick)| pick).map(|(proposal, _)| proposal))
    }

    /// The position of `proposal` from which whoever picks it, and so moves next, wins soonest or,
    /// failing that, loses latest.
    ///
    /// # Errors
    /// See [`ComplySearch`].
    pub fn best_pick(&mut self, proposal: &[G::Position]) -> Result<G::Position> {
        self.meter.renew_steps();
        Ok(proposal[self.pick(proposal)?.1].clone())
    }

    fn prospect(&mut self, position: &G::Position) -> Result<Prospect> {
        let value = self.memo.evaluate(&self.play, &Some(position.clone()), &mut self.meter)?;
        Ok(value.expect("only the separator has no value"))
    }

    /// The prospect of the best pick, and its index.
    fn pick(&mut self, proposal: &[G::Position]) -> Result<(Prospect, usize)> {
        let mut best = None;
        for (index, option) in proposal.iter().enumerate() {
            best = best.max(Some((self.prospect(option)?, index)));
        }
        best.ok_or_else(empty_proposal)
    }

    fn judged_proposals(
        &mut self,
        from: &G::Position,
    ) -> Result<Vec<(Vec<G::Position>, Prospect)>> {
        // The search has now held all of these proposals at once, within the limits.
        self.outcome(from)?;
        let proposals: Vec<Vec<_>> = self.play.0.proposals(from).map(Vec::from_iter).collect();
        let judged = |proposal: Vec<_>| self.pick(&proposal).map(|(pick, _)| (proposal, pick));
        proposals.into_iter().map(judged).collect()
    }
}

impl<G: Comply + fmt::Debug> fmt::Debug for ComplySearch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ComplySearch").field("game", self.game()).finish_non_exhaustive()
    }
}
