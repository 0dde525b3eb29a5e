//! Wythoff's game on half of the board.

use std::sync::Arc;

use super::{BuiltIn, Wythoff, blocking, built_in, modifiers};
use crate::formula::pair_theorem::PairTheorem;
use crate::position::Position;
use crate::rules::Definition;
use crate::rules::moves::MoveSet;
use crate::rules::region::{Cone, Region};
use crate::solver::Solver;

/// Wythoff's game where only positions with `x ≤ y` are on the board.
///
/// The P-positions are `(n, 2n)`: each takes the first free column and the first free diagonal.
///
/// ```
/// use wythoff::{Position, Solve, games::HalfBoard};
///
/// assert_eq!(HalfBoard.winning_moves(Position::new(4, 5))?, [Position::new(1, 2)]);
/// assert!(HalfBoard.outcome(Position::new(5, 4)).is_err());
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HalfBoard;

built_in!(HalfBoard: Game = {
    let half = Cone { lower: Position::new(1, 1), upper: Position::new(0, 1) };
    modifiers::cone(Wythoff.rules(), half).expect("Wythoff's game takes modifiers")
});

pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let moves = rules.move_set().filter(|&moves| *moves == MoveSet::wythoff())?;
    let Region { cone: Some(Cone { lower, upper }), corner: None, black: None } = rules.region
    else {
        return None;
    };
    (lower.x == lower.y && upper.x == 0 && rules.convention.is_normal()).then_some(())?;
    Some(Arc::new(PairTheorem::closed_form(blocking::doubling(0)?, moves)))
}
