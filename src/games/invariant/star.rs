//! The star operator: one game's P-positions are the next game's moves.

use std::sync::Arc;

use super::book::{GridBook, MoveRule};
use super::duality;
use crate::engine::grid::Cells;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::plan::Plan;
use crate::position::{Board, Point};
use crate::rules::name::Name;
use crate::rules::{Definition, Moves, Rules};
use crate::solver::Solver;

/// The most stars in one game. Each is a level of recursion.
const MAX_STARS: u32 = 64;

/// The number of stars after one more, unless they are too many.
pub(in crate::games) fn one_more(stars: u32) -> Result<u32> {
    let refusal = Error::TooLarge { what: "the number of stars", limit: MAX_STARS.into() };
    if stars < MAX_STARS { Ok(stars + 1) } else { Err(refusal) }
}

/// The game whose moves are the P-positions of `rules`.
pub(crate) fn of(rules: &Rules) -> Result<Definition> {
    let stars = one_more(rules.stars)?;
    Ok(Definition { stars, ..definition(rules, rules.name.with_part("star")) })
}

/// The star of `rules`, under `name`.
pub(super) fn definition(rules: &Rules, name: impl Into<Name>) -> Definition {
    let moves = PPositions(rules.clone().into());
    // The stars whose pairs are known are those of games in which both axes are P.
    let rook = moves.theorem().is_some_and(|theorem| theorem.pairs().is_some());
    let book = GridBook { rule: Arc::new(moves), symmetric: rules.facts().symmetric, rook };
    Definition { has_text: rules.has_text, ..Definition::new(name, Moves::Book(Arc::new(book))) }
}

/// A game's P-positions, as moves. They come from that game's own plan, so a sieve's few pairs
/// cost only what the sieve does.
struct PPositions(Plan);

impl MoveRule for PPositions {
    fn covering(&self, board: Board, meter: &mut Meter) -> Result<Arc<Cells>> {
        self.0.p_cells(board, meter)
    }

    fn contains(&self, taken: &Point, meter: &mut Meter) -> Result<bool> {
        match self.0.is_p(taken, meter) {
            Err(Error::OffBoard { .. }) => Ok(false),
            is_p => is_p,
        }
    }

    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        let theorem = self.0.theorem()?;
        let symmetric = theorem.pairs().filter(|_| self.0.rules.facts().symmetric);
        theorem.under_star().or_else(|| duality::of_pairs_as_moves(symmetric?))
    }
}
