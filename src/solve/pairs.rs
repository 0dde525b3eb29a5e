//! Questions about the pairs of a symmetric game: by formula, or by reading the sieve.

use super::Positions;
use super::outcomes::by_formula_or;
use crate::arith::Int;
use crate::arith::heap::Heap;
use crate::engine::source::{Extent, Goal, drain};
use crate::engine::theorem::PairFormula;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::position::{Point, Position};
use crate::ruleset::Ruleset;

impl Ruleset {
    pub(super) fn require_pairs(&self) -> Result<()> {
        let fault = if !self.rules.is_symmetric() {
            "is not known to treat both heaps alike"
        } else if self.formula().is_none() && !self.rules.has_finite_columns() {
            "may have a column with infinitely many P-positions"
        } else {
            return Ok(());
        };
        Err(Error::not_applicable(
            "a list of pairs",
            format!("{self} {fault}; ask for the P-positions on a board"),
        ))
    }

    fn formula(&self) -> Option<&dyn PairFormula> {
        self.theorem()?.pairs()
    }

    pub(super) fn stream<H: Heap>(&self, start: &Int) -> Result<Positions<H>> {
        self.require_pairs()?;
        by_formula_or(
            self.formula(),
            &mut self.limits.meter(),
            |formula, _| {
                let mut meter = self.limits.meter();
                Ok(match start.to_u64().filter(|_| H::IS_WORD) {
                    Some(start) => {
                        Positions::words(formula.source(start, &mut meter)?, start, meter)
                    }
                    None => {
                        Positions::points(formula.stream(start, &mut meter)?, start.clone(), meter)
                    }
                })
            },
            |_| {
                let mut meter = self.limits.meter();
                Positions::sieved(
                    self.rules.source(Extent::Pairs, &mut meter)?,
                    word(start)?,
                    meter,
                )
            },
        )
    }

    pub(super) fn pair(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        self.require_pairs()?;
        by_formula_or(
            self.formula(),
            meter,
            |formula, meter| formula.nth(n, meter),
            |meter| {
                let mut last = Position::ORIGIN;
                self.each_pair(Goal::Count(word(&(n + 1))?), meter, |pair, _| {
                    last = pair;
                    Ok(())
                })?;
                Ok(last.to_point())
            },
        )
    }

    pub(super) fn column(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        self.require_pairs()?;
        by_formula_or(
            self.formula(),
            meter,
            |formula, meter| formula.partners(heap, meter),
            |meter| {
                let (end, mut partners) = (word(&(heap + 1))?, Vec::new());
                self.each_pair(Goal::Columns(end), meter, |pair, meter| match pair.into() {
                    (heap, partner) | (partner, heap) if heap == end - 1 => {
                        meter.push(&mut partners, partner.into())
                    }
                    _ => Ok(()),
                })?;
                Ok(partners)
            },
        )
    }

    pub(super) fn count(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        self.require_pairs()?;
        by_formula_or(
            self.formula(),
            meter,
            |formula, meter| formula.count_below(bound, meter),
            |meter| {
                let mut count = 0;
                self.each_pair(Goal::Columns(word(bound)?), meter, |_, _| {
                    count += 1;
                    Ok(())
                })?;
                Ok(Int::from(count))
            },
        )
    }

    fn each_pair(
        &self,
        goal: Goal,
        meter: &mut Meter,
        visit: impl FnMut(Position, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        drain(&mut *self.rules.source(Extent::Pairs, meter)?, goal, meter, visit)
    }
}

fn word(number: &Int) -> Result<u64> {
    let reason =
        "these rules have no formula for their pairs, and the sieve stops short of 64 bits";
    number.to_u64().ok_or_else(|| Error::out_of_reach(reason))
}
