//! Answers by following the options of rules that have no engine of their own.

use super::engines;
use crate::arith::Int;
use crate::engine::dense::{self, ValuedOptions};
use crate::engine::listing;
use crate::engine::measure::Measure;
use crate::engine::memo::{MOST_POSITIONS, Valuation};
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Point};
use crate::rules::Rules;
use crate::solver::{Cost, Question, Solver, Wanted};

/// Search comes first while play reaches one cell in so many of the board below the position. A
/// position takes it as much memory as the dense engine needs for these cells.
const SPARSENESS: u128 = 256;

/// A search through this many positions is always tried.
const FEW_POSITIONS: u128 = 1024;

pub(super) struct ListedOptions(pub(super) Rules);

impl ListedOptions {
    /// How far play reaches is known only by trying. The board below `from` may be too large, or
    /// hold a cycle that play cannot reach, so search has the last word.
    fn valued(&self, from: &Point, measure: &Measure, meter: &mut Meter) -> Result<ValuedOptions> {
        let (game, from) = (listing::kernels_of(&self.0), from.to_words()?);
        let cells = Board::up_to(from).map_or(u128::MAX, Board::cells);
        let few = (cells / SPARSENESS).clamp(FEW_POSITIONS, MOST_POSITIONS.into()) as u32;
        match dense::options_by_search(game, measure, from, few, meter) {
            Err(Error::TooLarge { limit, .. })
                if limit == u64::from(few) && few < MOST_POSITIONS => {}
            searched => return searched,
        }
        match meter
            .attempt(u64::MAX, |meter| engines::valued_options(&self.0, measure, from, meter))
        {
            Ok(Some(options)) => Ok(options),
            Err(error) if error.is_interruption() || matches!(error, Error::StepLimit { .. }) => {
                Err(error)
            }
            _ => dense::options_by_search(game, measure, from, MOST_POSITIONS, meter),
        }
    }
}

impl Solver for ListedOptions {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        matches!(question, Question::Value(..) | Question::Options(..))
            .then_some(Cost::about(u128::MAX))
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        let options = self.valued(at, measure, meter)?;
        let values = Buffer::collect(options.iter().map(|&(_, value)| value), meter)?;
        Ok(u64::from(measure.combine(&values)).into())
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        those_wanted(self.valued(from, wanted.measure, meter)?, wanted, meter)
    }
}

pub(super) fn those_wanted(
    options: ValuedOptions,
    wanted: Wanted,
    meter: &mut Meter,
) -> Result<Buffer<Point>> {
    let found = options.iter().filter(|&&(_, value)| wanted.value.to_u64() == Some(value.into()));
    Buffer::collect(found.map(|(option, _)| option.to_point()), meter)
}
