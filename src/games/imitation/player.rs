//! Perfect play in Imitation Nim, from the pairs alone.
//!
//! Pair n has n mod p pairs below it on its diagonal, and a lead towards one of them can be
//! answered only by imitating. So with no lead, a position is P when it is a pair n and the
//! opponent has n mod p imitations left. By induction on the heaps x ≤ y, the moves that win are:
//!
//! - a take from y that reaches such a position;
//! - a lead that leaves a pair, since no answer to it reaches another;
//! - a lead to a(n), where pair n lies on the diagonal m⌊(y − x)/m⌋ and the opponent has at most
//!   n mod p imitations left. The one answer that reaches a pair is then an imitation too many.

use std::borrow::Borrow;
use std::sync::Arc;

use super::Parameters;
use super::position::{ImitationPosition, MidGame};
use crate::arith::Int;
use crate::arith::heap::Heap;
use crate::error::{Error, Result};
use crate::formula::pairs::PairFormula;
use crate::games::Aside;
use crate::limits::{Limits, Meter};
use crate::position::{Outcome, Point, Position};

/// Perfect play in [`ImitationNim`](super::ImitationNim) from any position, for heaps of any size.
///
/// A question costs a few of the game's pairs, and no search. Each can fail with
/// [`Error::OffBoard`] for a history that is not the game's, or at one of the [`Limits`].
///
/// ```
/// use wythoff::games::{ImitationNim, ImitationPosition};
/// use wythoff::{Outcome, Position};
///
/// let player = ImitationNim::new(1, 1)?.player();
/// let start = ImitationPosition::start(Position::new(2, 2));
/// let next = player.play(start, Position::new(0, 2))?;
/// assert_eq!(player.outcome(next)?, Outcome::P);
/// assert!(player.play(next, Position::new(0, 0)).is_err()); // That would imitate.
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ImitationPlayer {
    pub(super) strategy: Strategy,
    pub(super) limits: Limits,
}

impl ImitationPlayer {
    /// The same player under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The position after the move from `from` that leaves the heaps `to`.
    ///
    /// # Errors
    /// [`Error::InvalidParameter`] if that move is not legal. See also [`ImitationPlayer`].
    pub fn play<H: Heap>(
        &self,
        from: impl Borrow<ImitationPosition<H>>,
        to: Position<H>,
    ) -> Result<ImitationPosition<H>> {
        let parameters = self.strategy.parameters;
        let next = from.borrow().checked_state(parameters)?.after(to.admitted()?, parameters);
        let rule = "a move takes from one heap, and nobody may imitate on p moves in a row";
        next.ok_or_else(|| Error::invalid_parameter("the move's end", to, rule))?.into_position()
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`ImitationPlayer`].
    pub fn outcome<H: Heap>(&self, position: impl Borrow<ImitationPosition<H>>) -> Result<Outcome> {
        let state = position.borrow().checked_state(self.strategy.parameters)?;
        Ok(Outcome::p_if(self.strategy.wins(&state, 1, &mut self.limits.meter())?.is_empty()))
    }

    /// Every P-position that one move reaches from `from`, in order.
    ///
    /// # Errors
    /// See [`ImitationPlayer`].
    pub fn winning_moves<H: Heap>(
        &self,
        from: impl Borrow<ImitationPosition<H>>,
    ) -> Result<Vec<ImitationPosition<H>>> {
        let from = from.borrow().checked_state(self.strategy.parameters)?;
        let wins = self.strategy.wins(&from, u64::MAX, &mut self.limits.meter())?;
        wins.into_iter().map(MidGame::into_position).collect()
    }

    /// A winning move or, from a lost position, a shortest one. `None` if there is no move.
    ///
    /// # Errors
    /// See [`ImitationPlayer`].
    pub fn best_move<H: Heap>(
        &self,
        from: impl Borrow<ImitationPosition<H>>,
    ) -> Result<Option<ImitationPosition<H>>> {
        let parameters @ Parameters { m, .. } = self.strategy.parameters;
        let from = from.borrow().checked_state(parameters)?;
        let win = self.strategy.wins(&from, 1, &mut self.limits.meter())?.into_iter().next();
        // If taking 1 is an imitation too many, then so is every take up to m.
        let mut short = [(0, 1), (1, 0), (0, m + 1), (m + 1, 0)].into_iter().filter_map(|taken| {
            from.after(from.heaps.minus(&Position::from(taken).to_point())?, parameters)
        });
        win.or_else(|| short.next()).map(MidGame::into_position).transpose()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Strategy {
    pub(super) parameters: Parameters,
    pub(super) pairs: Aside<Arc<dyn PairFormula>>,
}

impl Strategy {
    /// The winning moves in order, with at most `most` of the leads that exhaust the imitations.
    pub(super) fn wins(
        &self,
        from: &MidGame,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Vec<MidGame>> {
        let Parameters { p, m } = self.parameters;
        let Point { x, y } = &from.heaps;
        let (short, long) = (x.min(y), x.max(y));
        let left_after = |streak: u64| p - 1 - streak;
        let leaving = |short: Int, long: Int| {
            let heaps = Point { x: short, y: long };
            from.after(if x <= y { heaps } else { heaps.mirrored() }, self.parameters)
        };

        let mut wins = Vec::new();
        for partner in self.pairs.partners(short, meter)? {
            if let Some(next) = leaving(short.clone(), partner.clone()) {
                let n = self.pairs.count_below(short.min(&partner), meter)?;
                if next.lead != Int::ZERO
                    || n.div_mod(&p.into()).1 <= left_after(next.streak).into()
                {
                    wins.push(next);
                }
            }
        }
        for partner in self.pairs.partners(long, meter)? {
            wins.extend(leaving(partner, long.clone()));
        }

        let diagonal = from.difference().div_floor(&m.into()) * p;
        let first = &diagonal + left_after(from.opponent_streak());
        let end = self.pairs.count_below(short, meter)?.min(diagonal + p);
        let count = (end - &first).to_u64().unwrap_or(0).min(most);
        if count > 0 {
            let bytes = 4 * size_of::<MidGame>() as u64 + long.bits();
            meter.afford_memory(u128::from(count) * u128::from(bytes))?;
            let start = self.pairs.nth(&first, meter)?.x;
            let mut pairs = self.pairs.stream(&start, meter)?;
            for _ in 0..count {
                let smaller = pairs(meter)?.x;
                if x == y {
                    wins.extend(leaving(long.clone(), smaller.clone()));
                }
                wins.extend(leaving(smaller, long.clone()));
            }
        }
        wins.sort_unstable();
        wins.dedup();
        Ok(wins)
    }
}
