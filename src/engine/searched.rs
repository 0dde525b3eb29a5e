//! Outcomes and Grundy values of two-heap rules that have no faster method than search.

use super::memo::{Memo, Recurrence};
use super::rules::Rules;
use super::source::{ByColumn, Columns, Extent, Goal, Source};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::nimber::Nimber;
use crate::position::Position;

#[derive(Clone, Copy)]
pub(crate) struct Value {
    pub(crate) is_p: bool,
    pub(crate) grundy: Nimber,
}

impl Recurrence for Rules {
    type Position = Position;
    type Value = Value;

    fn expand(
        &self,
        &from: &Position,
        options: &mut Vec<Position>,
        meter: &mut Meter,
    ) -> Result<()> {
        let own = self.options(from, meter)?;
        own.iter().try_for_each(|&option| self.add(option, options, meter))?;
        meter.free(own);
        Ok(())
    }

    /// Only a move set can protect some moves from blocking, so none is protected here.
    fn combine(&self, values: &[Value]) -> Value {
        let p_options = values.iter().filter(|value| value.is_p).count();
        Value {
            is_p: self.convention.is_p(p_options as u64, false, p_options < values.len()),
            grundy: Nimber::mex(values.iter().map(|value| value.grundy)),
        }
    }
}

/// A search that is kept for the length of one call.
pub(crate) struct Searched {
    rules: Rules,
    memo: Memo<Position, Value>,
}

impl Searched {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules, memo: Memo::new() }
    }

    pub(crate) fn value(&mut self, at: Position, meter: &mut Meter) -> Result<Value> {
        self.memo.evaluate(&self.rules, &at, meter)
    }

    /// The value of a cell of a board, or `None` if it is not one of the game's positions.
    pub(crate) fn cell(&mut self, at: Position, meter: &mut Meter) -> Result<Option<Value>> {
        meter.spend(20)?;
        match self.rules.validate(&at.to_point()) {
            Err(Error::OffBoard { .. }) => Ok(None),
            valid => valid.and_then(|()| self.value(at, meter)).map(Some),
        }
    }
}

pub(super) fn source(rules: Rules, extent: Extent) -> Box<dyn Source> {
    let height = extent.board().height;
    ByColumn::boxed(SearchedColumns { search: Searched::new(rules), height }, extent)
}

struct SearchedColumns {
    search: Searched,
    height: u64,
}

impl Columns for SearchedColumns {
    fn column(&mut self, x: u64, rows: &mut Vec<u64>, meter: &mut Meter) -> Result<()> {
        let span = self.search.rules.region.rows(x);
        for y in span.start..span.end.min(self.height) {
            if self.search.cell(Position::new(x, y), meter)?.is_some_and(|value| value.is_p) {
                meter.push(rows, y)?;
            }
        }
        Ok(())
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let cells = match goal {
            Goal::Columns(width) if self.search.rules.region.is_whole() => {
                u128::from(width) * u128::from(self.height)
            }
            Goal::Columns(count) | Goal::Count(count) => count.into(),
        };
        meter.afford_memory(cells.saturating_mul(size_of::<(Position, Value)>() as u128))
    }
}
