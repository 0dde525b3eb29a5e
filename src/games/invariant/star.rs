//! The star operator: one game's P-positions are the next game's moves.

use std::sync::Arc;

use super::{BeattyPair, continued, duality, solution};
use crate::arith::PComplementary;
use crate::engine::grid::{Cells, GridBook, MoveRule, Traits};
use crate::engine::rules::{Definition, Moves, Rules};
use crate::engine::sieve;
use crate::engine::source::{Extent, Goal, drain};
use crate::engine::theorem::Theorem;
use crate::error::{Error, Result};
use crate::games::{BuiltIn, Nim};
use crate::limits::Meter;
use crate::position::{Board, Point};

const STAR: &str = "+star";

/// The most stars in one game. Each is a level of recursion.
const MAX_STARS: usize = 64;

/// Refuses a game with this many stars, if they are too many.
pub(in crate::games) fn check_nesting(stars: usize) -> Result<()> {
    if stars > MAX_STARS {
        return Err(Error::TooLarge { what: "the number of stars", limit: MAX_STARS as u64 });
    }
    Ok(())
}

/// The game whose moves are the P-positions of `rules`.
pub(crate) fn of(rules: &Rules) -> Result<Rules> {
    let name = format!("{}{STAR}", rules.name);
    check_nesting(name.matches(STAR).count())?;
    let theorem = rules.has_text.then(|| recognise(&name)).flatten();
    Ok(definition(rules, name, theorem).into())
}

/// The star of `rules`, under `name`.
pub(super) fn definition(
    rules: &Rules,
    name: String,
    theorem: Option<Arc<dyn Theorem>>,
) -> Definition {
    // The stars whose pairs are known are those of games in which both axes are P.
    let rook = theorem.as_ref().is_some_and(|theorem| theorem.pairs().is_some());
    let traits = Traits { symmetric: rules.is_symmetric(), rook };
    let book = GridBook::new(Arc::new(PPositions(rules.clone())), traits);
    let definition = Definition::new(name, Moves::Book(Arc::new(book)));
    Definition { has_text: rules.has_text, theorem, ..definition }
}

/// The theorem of a game, known by its text: some stars on Nim, or on a game of a Beatty pair.
fn recognise(name: &str) -> Option<Arc<dyn Theorem>> {
    let base = name.trim_end_matches(STAR);
    let is_even = ((name.len() - base.len()) / STAR.len()).is_multiple_of(2);
    let (game, parameters) = base.split_once(':').unwrap_or((base, ""));
    let pair = match game {
        "nim" => return Nim.rules().theorem.clone().filter(|_| is_even),
        "wythoff" => "phi".parse(),
        "m-wythoff" => {
            let pair = PComplementary::new(parameters.parse().ok()?, 1).ok()?;
            BeattyPair::completing(pair.smaller().clone())
        }
        "continued-fraction" => continued::pair(parameters.parse().ok()?),
        "mouse" => solution::rational_pair(3, 2),
        "ornament" => {
            let (p, q) = parameters.split_once(',')?;
            solution::rational_pair(p.parse().ok()?, q.parse().ok()?)
        }
        "short-rules" | "beatty-solution" | "beatty-moves" => parameters.parse(),
        _ => return None,
    };
    let pair = pair.ok().filter(|pair| pair.is_superadditive() == Ok(true))?;
    // From there on the pair is by turns the moves and the solution.
    let is_solution = is_even != (game == "beatty-moves");
    Some(if is_solution { duality::of_solution(&pair) } else { duality::of_moves(&pair) })
}

/// A game's P-positions, as moves. They come from the game's own engine, so a sieve's few pairs
/// cost only what the sieve does.
pub(super) struct PPositions(pub(super) Rules);

impl MoveRule for PPositions {
    fn cells(&self, board: Board, meter: &mut Meter) -> Result<Cells> {
        let (rules, mut cells) = (&self.0, Cells::default());
        if board.cells() == 0 {
            return Ok(cells);
        }
        let (region, convention) = (&rules.region, &rules.convention);
        if rules.move_set().is_some_and(|moves| sieve::prefers_pairs(moves, region, convention)) {
            let (mut pairs, mut listed) = (rules.source(Extent::Pairs, meter)?, Vec::new());
            drain(
                &mut *pairs,
                Goal::Columns(board.width.min(board.height)),
                meter,
                |pair, meter| {
                    let mut both =
                        [pair, pair.mirrored()].into_iter().filter(|&at| board.contains(at));
                    both.try_for_each(|cell| meter.push(&mut listed, cell))
                },
            )?;
            return Cells::from_unsorted(listed, meter);
        }
        let mut source = rules.board_source(board, meter)?;
        drain(&mut *source, Goal::Columns(board.width), meter, |cell, meter| {
            meter.spend(4)?;
            cells.push(cell, meter)
        })?;
        Ok(cells)
    }

    fn contains(&self, taken: &Point, meter: &mut Meter) -> Result<Option<bool>> {
        let Some(theorem) = &self.0.theorem else { return Ok(None) };
        match self.0.validate(taken).and_then(|()| theorem.is_p(taken, meter)) {
            Err(Error::OffBoard { .. }) => Ok(Some(false)),
            Err(Error::OutOfReach { .. }) => Ok(None),
            is_p => is_p.map(Some),
        }
    }
}
