//! Answers by following the options of rules that have no engine of their own.

use super::engines;
use crate::engine::dense::{self, ValuedOptions};
use crate::engine::listing;
use crate::engine::measure::Measure;
use crate::engine::memo::MOST_POSITIONS;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::position::{Board, Position};
use crate::rules::Rules;

/// Search comes first while play reaches one cell in so many of the board below the position. A
/// position takes it as much memory as the dense engine needs for these cells.
const SPARSENESS: u128 = 256;

/// A search through this many positions is always tried.
const FEW_POSITIONS: u128 = 1024;

/// The options of `from`, with their values.
///
/// How far play reaches is known only by trying. The board below `from` may be too large, or hold a
/// cycle that play cannot reach, so search has the last word.
pub(super) fn valued_options(
    rules: &Rules,
    measure: &Measure,
    from: Position,
    meter: &mut Meter,
) -> Result<ValuedOptions> {
    let game = listing::kernels_of(rules);
    let cells = Board::up_to(from).map_or(u128::MAX, Board::cells);
    let few = (cells / SPARSENESS).clamp(FEW_POSITIONS, MOST_POSITIONS.into()) as u32;
    match dense::options_by_search(game, measure, from, few, meter) {
        Err(Error::TooLarge { limit, .. }) if limit == u64::from(few) && few < MOST_POSITIONS => {}
        searched => return searched,
    }
    match engines::valued_options(rules, measure, from, meter) {
        Err(error) if !error.is_interruption() && !matches!(error, Error::StepLimit { .. }) => {
            dense::options_by_search(game, measure, from, MOST_POSITIONS, meter)
        }
        by_board => by_board,
    }
}
