//! Outcomes and P-options: by theorem, by look-up, by sieve or by search.

use crate::arith::Int;
use crate::engine::searched::Searched;
use crate::engine::sieve;
use crate::engine::source::{Extent, Goal, drain};
use crate::engine::theorem::{Method, Theorem};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::position::{Board, Point, Position};
use crate::ruleset::Ruleset;

/// Asks `formula` if there is one, and `engine` if there is none or the question is out of its
/// reach. If the engine is refused as well, the error gives both reasons.
pub(super) fn by_formula_or<F, T>(
    formula: Option<F>,
    meter: &mut Meter,
    ask: impl FnOnce(F, &mut Meter) -> Result<T>,
    engine: impl FnOnce(&mut Meter) -> Result<T>,
) -> Result<T> {
    match formula.map(|formula| ask(formula, meter)) {
        None => engine(meter),
        Some(Err(Error::OutOfReach { reason })) => engine(meter).map_err(|error| match error {
            Error::MemoryLimit { .. } | Error::StepLimit { .. } | Error::TooLarge { .. } => {
                Error::out_of_reach(format!("{reason}; and from the rules alone, {error}"))
            }
            Error::OutOfReach { .. } | Error::Overflow { .. } => Error::OutOfReach { reason },
            other => other,
        }),
        Some(answer) => answer,
    }
}

impl Ruleset {
    pub(super) fn theorem(&self) -> Option<&dyn Theorem> {
        self.rules.theorem.as_deref().filter(|_| self.use_formulas)
    }

    pub(super) fn is_p(&self, at: &Point, meter: &mut Meter) -> Result<bool> {
        self.rules.validate(at)?;
        if let Some(is_p) = self.solved.as_ref().and_then(|solved| solved.is_p(at.to_words().ok()?))
        {
            return Ok(is_p);
        }
        by_formula_or(
            self.theorem(),
            meter,
            |theorem, meter| theorem.is_p(at, meter),
            |meter| {
                if self.rules.engine() == Method::Search {
                    return Ok(Searched::new(self.rules.clone())
                        .value(at.to_words()?, meter)?
                        .is_p);
                }
                let (wanted, mut found) = (at.to_words().ok(), false);
                self.each_p_position_up_to(at, meter, |position, _| {
                    found |= Some(position) == wanted;
                    Ok(())
                })?;
                Ok(found)
            },
        )
    }

    /// The options of `from` that are P, in order.
    pub(super) fn p_options(&self, from: &Point, meter: &mut Meter) -> Result<Vec<Point>> {
        self.rules.validate(from)?;
        let mut options = by_formula_or(
            self.theorem(),
            meter,
            |theorem, meter| self.keep_options(from, theorem.targets(from, meter)?, meter),
            |meter| {
                Ok(self.p_options_by_engine(from, meter)?.iter().map(Position::to_point).collect())
            },
        )?;
        options.sort_unstable();
        Ok(options)
    }

    /// Those of `targets` that one move reaches, once each and in order.
    pub(super) fn keep_options(
        &self,
        from: &Point,
        mut targets: Vec<Point>,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        targets.sort_unstable();
        targets.dedup();
        let mut options = Vec::new();
        for target in targets {
            if self.rules.allows(from, &target, meter)? {
                meter.push(&mut options, target)?;
            }
        }
        Ok(options)
    }

    fn p_options_by_engine(&self, from: &Point, meter: &mut Meter) -> Result<Vec<Position>> {
        if let Some(book) = self.rules.book()
            && let Some(wins) = book.winning_moves(from.to_words()?, meter)?
        {
            return Ok(wins);
        }
        if let Some((solved, from)) = self.solved.as_ref().zip(from.to_words().ok())
            && solved.is_p(from).is_some()
        {
            let mut options = self.rules.options(from, meter)?;
            if options.iter().all(|&option| solved.is_p(option).is_some()) {
                options.retain(|&option| solved.is_p(option) == Some(true));
                return Ok(options);
            }
        }

        let mut found = Vec::new();
        if self.rules.move_set().is_some() {
            self.each_p_position_up_to(from, meter, |position, meter| {
                let is_option = self.rules.allows(from, &position.to_point(), meter)?;
                if is_option { meter.push(&mut found, position) } else { Ok(()) }
            })?;
            return Ok(found);
        }
        let mut options = self.rules.options(from.to_words()?, meter)?;
        options.sort_unstable();
        if self.rules.engine() == Method::Search {
            let mut search = Searched::new(self.rules.clone());
            for option in options {
                if search.value(option, meter)?.is_p {
                    meter.push(&mut found, option)?;
                }
            }
        } else {
            self.each_p_position_up_to(from, meter, |position, meter| {
                let is_option = options.binary_search(&position).is_ok();
                if is_option { meter.push(&mut found, position) } else { Ok(()) }
            })?;
        }
        Ok(found)
    }

    /// Visits, once each, P-positions that include all with no heap above `corner`'s. A symmetric
    /// game sweeps as many columns as the smaller heap has tokens, so the larger may be huge.
    fn each_p_position_up_to(
        &self,
        corner: &Point,
        meter: &mut Meter,
        mut visit: impl FnMut(Position, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let rules = &self.rules;
        let swapped = corner.y < corner.x && rules.is_symmetric();
        let mut corner = if swapped { corner.clone().mirrored() } else { corner.clone() };
        let fast = rules
            .move_set()
            .is_some_and(|moves| sieve::prefers_pairs(moves, &rules.region, &rules.convention));
        if rules.has_finite_columns() {
            // No sieve gets as far as this row without an error, so those above it hold nothing.
            corner.y = corner.y.min(Int::from(u64::MAX - 1));
        }
        let board = Board::up_to(corner.to_words()?)?;
        let mut source = if fast {
            rules.source(Extent::Pairs, meter)?
        } else {
            rules.board_source(board, meter)?
        };
        drain(&mut *source, Goal::Columns(board.width), meter, |position, meter| {
            if fast && position.x != position.y {
                visit(position.mirrored(), meter)?;
            }
            visit(if swapped && !fast { position.mirrored() } else { position }, meter)
        })
    }
}
