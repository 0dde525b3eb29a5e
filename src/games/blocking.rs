//! Blocking Wythoff Nim.

use std::sync::Arc;

use super::{BuiltIn, Wythoff, built_in, m_wythoff, modifiers};
use crate::arith::Beatty;
use crate::error::Result;
use crate::formula::beams::{Beams, BeattyBeam};
use crate::formula::pair_theorem::PairTheorem;
use crate::plan::Plan;
use crate::rules::Definition;
use crate::rules::convention::Blocking;
use crate::rules::moves::MoveSet;
use crate::solver::Solver;

/// Blocking-k Wythoff: before each move, the opponent may forbid up to `k − 1` options.
///
/// A position is P when fewer than `k` of its options are. Besides `(0, 0)` and mirrors, the
/// P-positions for `k = 2` are `(n, 2n + 1)` and `(2⌊nφ⌋ + 2, 2⌊nφ²⌋ + 2)`, and for `k = 3` they
/// are `(n, 2n + 1)` and `(n, 2n + 2)` (Larsson, "Blocking Wythoff Nim", arXiv 1010.5816). For a
/// larger `k` the sieve answers.
///
/// ```
/// use wythoff::{Outcome, Position, Solve, games::BlockingWythoff};
///
/// let game = BlockingWythoff::new(2)?;
/// assert_eq!(game.outcome(Position::new(1, 3))?, Outcome::P);
/// assert_eq!(game.moves_to_forbid(Position::new(1, 3))?, [Position::new(1, 0)]);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlockingWythoff(Plan);

built_in!(BlockingWythoff);

impl BlockingWythoff {
    /// The game with the given `k`. With `k = 1` it is Wythoff's.
    ///
    /// # Errors
    /// `k` is zero or past 2⁶⁰.
    pub fn new(k: u64) -> Result<Self> {
        Ok(Self(modifiers::block(Wythoff.rules(), k)?.into()))
    }
}

pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let moves = rules.move_set().filter(|&moves| *moves == MoveSet::wythoff())?;
    (!rules.convention.misere && rules.region.is_whole()).then_some(())?;
    let second = match rules.convention.blocking.as_ref()? {
        Blocking { k: 2, only: None } => m_wythoff::beam(1, 1)?.scaled(2, 2),
        Blocking { k: 3, only: None } => doubling(2)?,
        _ => return None,
    };
    let beams = Beams::new(&[(0, 0)], vec![doubling(1)?, second]);
    Some(Arc::new(PairTheorem::closed_form(beams, moves)))
}

/// The pairs `(n, 2n + offset)`.
pub(super) fn doubling(offset: u64) -> Option<BeattyBeam> {
    let large = Beatty::with_offset(2u64.into(), offset.into()).ok()?;
    Some(BeattyBeam::new(Beatty::new(1u64.into()).ok()?, large))
}
