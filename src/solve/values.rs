//! Grundy values: by theorem, by a row's period, or by table.

use num_bigint::BigUint;

use super::Positions;
use super::outcomes::by_formula_or;
use crate::arith::Int;
use crate::arith::heap::Sealed;
use crate::engine::grundy::{self, GrundyTable};
use crate::engine::rules::Moves;
use crate::engine::searched::Searched;
use crate::engine::source::Extent;
use crate::engine::theorem::Method;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::nimber::Nimber;
use crate::position::{Board, Point, Position};
use crate::ruleset::Ruleset;

/// A table of up to this many cells is quicker than the search for a period.
const SMALL_TABLE: u64 = 1 << 24;

/// Periods grow quickly with the row. Past this one they are not looked for unasked.
const LAST_PERIODIC_ROW: u64 = 128;

impl Ruleset {
    fn require_values(&self) -> Result<()> {
        const QUESTION: &str = "a Grundy value";
        if !self.rules.convention.is_normal() {
            let reason =
                format!("{self} is not in normal play, and misère and blocking games have none");
            return Err(Error::not_applicable(QUESTION, reason));
        }
        self.rules.require_plain_play(QUESTION)
    }

    pub(super) fn table(&self, board: Board, meter: &mut Meter) -> Result<GrundyTable> {
        self.require_values()?;
        let book = match &self.rules.moves {
            Moves::Set(moves) => return grundy::table(moves, &self.rules.region, board, meter),
            Moves::Book(book) => book,
        };
        if let Some(table) = book.grundy_table(&self.rules.region, board, meter)? {
            return Ok(table);
        }
        let mut search = Searched::new(self.rules.clone());
        GrundyTable::from_fn(board, meter, |at, _, meter| {
            Ok(search.cell(at, meter)?.map(|value| value.grundy))
        })
    }

    pub(super) fn value(&self, at: &Point, meter: &mut Meter) -> Result<Int> {
        self.require_values()?;
        self.rules.validate(at)?;
        by_formula_or(
            self.theorem(),
            meter,
            |theorem, meter| theorem.grundy(at, meter),
            |meter| {
                if self.theorem().is_some_and(|theorem| theorem.is_p(at, meter) == Ok(true)) {
                    return Ok(Int::ZERO);
                }
                if let Some(value) = self.value_by_period(at, meter)? {
                    return Ok(value);
                }
                let at = at.to_words()?;
                Ok(self.values_up_to(at, meter)?(at, meter)?.0.into())
            },
        )
    }

    pub(super) fn options_of_value(
        &self,
        from: &Point,
        value: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        self.require_values()?;
        if *value == Int::ZERO {
            return self.p_options(from, meter);
        }
        self.rules.validate(from)?;
        by_formula_or(
            self.theorem(),
            meter,
            |theorem, meter| {
                self.keep_options(from, theorem.targets_of_value(from, value, meter)?, meter)
            },
            |meter| {
                let from = from.to_words()?;
                let mut value_at = self.values_up_to(from, meter)?;
                let mut found = Vec::new();
                for option in self.rules.options(from, meter)? {
                    if Int::from(value_at(option, meter)?.0) == *value {
                        meter.push(&mut found, option.to_point())?;
                    }
                }
                found.sort_unstable();
                Ok(found)
            },
        )
    }

    /// A look-up for the values of `corner` and its options.
    fn values_up_to(
        &self,
        corner: Position,
        meter: &mut Meter,
    ) -> Result<impl FnMut(Position, &mut Meter) -> Result<Nimber> + use<>> {
        let table = match self.rules.engine() {
            Method::Search => None,
            _ => Some(self.table(Board::up_to(corner)?, meter)?),
        };
        let mut search = Searched::new(self.rules.clone());
        Ok(move |at, meter: &mut Meter| match table.as_ref().and_then(|table| table.get(at)) {
            Some(value) => Ok(value),
            None => Ok(search.value(at, meter)?.grundy),
        })
    }

    /// The value of a position with one small heap and one large, if its row has a proved period.
    fn value_by_period(&self, at: &Point, meter: &mut Meter) -> Result<Option<Int>> {
        let (small, large) = ((&at.x).min(&at.y), (&at.x).max(&at.y));
        let row = small
            .to_u64()
            .filter(|&row| row <= LAST_PERIODIC_ROW && large * (row + 1) > SMALL_TABLE.into());
        let Some((moves, row)) = self.rules.plain_moves().zip(row) else { return Ok(None) };
        let moves = if at.x <= at.y { moves.clone() } else { moves.transposed() };
        match grundy::row_periods(&moves, row, meter) {
            Ok(periods) => {
                Ok(Some(periods[row as usize].value(BigUint::from_int(large.clone())?)?.0.into()))
            }
            Err(Error::NotApplicable { .. } | Error::OutOfReach { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn layer(&self, value: Nimber, extent: Extent) -> Result<Positions> {
        self.require_values()?;
        let Some(moves) = self.rules.move_set() else {
            let reason = format!("the moves of {self} are not a move set, so use its Grundy table");
            return Err(Error::not_applicable("a stream of one value", reason));
        };
        let bound = match extent {
            Extent::Board(board) => Some(board.width),
            Extent::Pairs => self.require_pairs().map(|()| None)?,
        };
        let mut meter = self.limits.meter();
        let source = grundy::layer(moves, &self.rules.region, value.0, extent, &mut meter)?;
        let positions = Positions::sieved(source, 0, meter)?;
        match bound {
            Some(width) => positions.below(width),
            None => Ok(positions),
        }
    }
}
