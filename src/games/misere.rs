//! Wythoff's game in misère play.
//!
//! Its pairs are Wythoff's, with (0,1) and (2,2) in place of (0,0) and (1,2). Both sets use the
//! rows 0 to 2 and the diagonals 0 and 1, so the sieve goes on alike from there.

use std::sync::Arc;

use super::m_wythoff;
use crate::engine::beams::Beams;
use crate::engine::pair_theorem::PairTheorem;
use crate::engine::rules::Definition;
use crate::engine::theorem::Theorem;
use crate::moves::MoveSet;

pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Theorem>> {
    let moves = rules.move_set().filter(|&moves| *moves == MoveSet::wythoff())?;
    (rules.convention.misere && rules.convention.blocking.is_none() && rules.region.is_whole())
        .then_some(())?;
    let beams = Beams::new(&[(0, 1), (2, 2)], vec![m_wythoff::beam(1, 1)?.every(1, 2)]);
    Some(Arc::new(PairTheorem::closed_form(beams, moves)))
}
