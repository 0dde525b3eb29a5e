//! Rational heap games.

use super::catalog::rules_of;
use super::{built_in, carried};
use crate::arith::heap::Heap;
use crate::error::Result;
use crate::plan::Plan;
use crate::position::{AsPosition, Position};
use crate::rules::moves::MoveSet;
use crate::rules::region::Cone;

/// An ordinary game carried into a cone: with edges `(p1, q1)` and `(p2, q2)`, each move `(s, t)`
/// becomes `s·(p1, q1) + t·(p2, q2)`, and only positions between the edges are on the board.
///
/// The [canonical map](Self::canonical) carries Grundy values to the ordinary game (Larsson, arXiv
/// 1201.3350), so this game has whatever formula that one has. To keep the moves as they are and
/// only restrict the board, use [`in_cone`](crate::Solve::in_cone).
///
/// ```
/// use wythoff::{MoveSet, Outcome, Position, Solve, games::RationalHeap};
///
/// let game = RationalHeap::new(&MoveSet::wythoff(), (2, 1), (1, 3))?;
/// assert_eq!(game.canonical(Position::new(11, 18))?, Position::new(3, 5));
/// assert_eq!(game.outcome(Position::new(11, 18))?, Outcome::P);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RationalHeap {
    plan: Plan,
    cone: Cone,
}

built_in!(RationalHeap: Game, |game| &game.plan);

impl RationalHeap {
    /// The game of `moves`, in the cone from `lower = (p1, q1)` to `upper = (p2, q2)`.
    ///
    /// # Errors
    /// `p1`, `q2` or `p1·q2 − q1·p2` is not positive, or the new moves pass a limit of [`MoveSet`].
    /// A band becomes `2m − 1` progressions.
    pub fn new(moves: &MoveSet, lower: (u64, u64), upper: (u64, u64)) -> Result<Self> {
        let cone = Cone::new(lower, upper)?;
        let game = carried::into(&rules_of(moves.clone()), cone)?;
        Ok(Self { plan: game.into(), cone })
    }

    /// The position of the ordinary game that `position` plays like: with `D = p1·q2 − q1·p2`, it
    /// is `(⌊(x·q2 − y·p2)/D⌋, ⌊(y·p1 − x·q1)/D⌋)`.
    ///
    /// # Errors
    /// `position` is outside the cone.
    pub fn canonical<H: Heap>(&self, position: impl AsPosition<H>) -> Result<Position<H>> {
        let at = position.as_position().admitted()?;
        self.plan.rules.validate(&at)?;
        carried::canonical(self.cone, &at).into_position()
    }
}
