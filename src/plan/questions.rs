//! The questions that a plan answers.

use std::sync::Arc;

use super::{Kind, Plan, engines};
use crate::arith::Int;
use crate::engine::grid::Cells;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::pairs::Pairs;
use crate::limits::Meter;
use crate::position::{Board, Point, Position};
use crate::prover::AutomaticSolution;
use crate::solver::{Method, Question, Solver, Wanted, declined};
use crate::table::GrundyTable;

/// The values along one Grundy row.
type RowValues = Box<dyn Iterator<Item = Result<Int>> + Send + Sync>;

impl Plan {
    /// The method that finds outcomes farthest out.
    pub(crate) fn method(&self) -> Method {
        let theorem = self.solver(Kind::Theorem).and_then(|it| it.method(&mut self.meter()));
        match (theorem, self.solvers.prover.given()) {
            (None | Some(Method::Telescope), Some(_)) => Method::Automaton,
            _ => theorem.unwrap_or(self.rules.facts().engine),
        }
    }

    /// Automata for the Grundy values up to `value`, after a search under the full limits. The plan
    /// keeps them.
    pub(crate) fn prove(&self, value: u64) -> Result<Arc<AutomaticSolution>> {
        self.solvers.prover.prove(value, &mut self.meter())
    }

    /// The P-positions on `board`, and perhaps more. The plan keeps those of the largest board.
    pub(crate) fn p_cells(&self, board: Board, meter: &mut Meter) -> Result<Arc<Cells>> {
        self.solvers.sweep.kept_cells(board, meter)
    }

    /// The measure of Grundy values, if the game has them.
    pub(crate) fn grundy(&self) -> Result<Measure> {
        self.rules.require_values().map(|()| Measure::GRUNDY)
    }

    /// The measure of misère Grundy values, if the game has them.
    pub(crate) fn misere_grundy(&self) -> Result<Measure> {
        self.rules.require_plain_turns("a misère Grundy value")?;
        Ok(Measure::Grundy { misere: true })
    }

    /// The measure of remoteness in the game's convention, if it has one.
    pub(crate) fn remoteness(&self) -> Result<Measure> {
        self.rules.require_plain_turns("remoteness")?;
        Ok(Measure::Remoteness { misere: self.rules.convention.misere })
    }

    pub(crate) fn measured(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        self.rules.validate(at)?;
        let question = Question::Value(at, measure);
        self.solvers.race(question, meter, |entry, meter| entry.solver.value(at, measure, meter))
    }

    pub(crate) fn is_p(&self, at: &Point, meter: &mut Meter) -> Result<bool> {
        Ok(self.measured(at, &self.solvers.outcome, meter)? == Int::ZERO)
    }

    /// The Grundy value.
    pub(crate) fn value(&self, at: &Point, meter: &mut Meter) -> Result<Int> {
        self.measured(at, &self.grundy()?, meter)
    }

    /// The wanted options of `from`, in order. Where they are more than `wanted.most`, it is not
    /// said which are left out.
    pub(crate) fn options(
        &self,
        from: &Point,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        self.rules.validate(from)?;
        self.solvers.race(Question::Options(from, wanted), meter, |entry, meter| {
            let mut found = entry.solver.options(from, wanted, meter)?;
            found.sort_distinct();
            if entry.kind == Kind::Theorem {
                found = self.rules.options_among(from, found.into_vec(), meter)?;
            }
            found.truncate(wanted.most.try_into().unwrap_or(usize::MAX));
            Ok(found.into_vec())
        })
    }

    /// At most `most` of the options of `from` that are P.
    pub(crate) fn p_options(
        &self,
        from: &Point,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        self.options(
            from,
            Wanted { measure: &self.solvers.outcome, value: &Int::ZERO, most },
            meter,
        )
    }

    /// The options of `from` whose Grundy value is `value`.
    pub(crate) fn options_of_value(
        &self,
        from: &Point,
        value: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        let grundy = self.grundy()?;
        let measure = if *value == Int::ZERO { &self.solvers.outcome } else { &grundy };
        self.options(from, Wanted { measure, value, most: u64::MAX }, meter)
    }

    pub(crate) fn table(&self, measure: &Measure, board: Board) -> Result<GrundyTable> {
        engines::table_of(&self.rules, measure, board, &mut self.meter())
    }

    /// The Grundy values `G(x, y)` for `y` in `first..end`.
    pub(crate) fn row(&self, x: u64, first: Int, end: Int) -> Result<RowValues> {
        let (measure, mut meter) = (self.grundy()?, self.meter());
        let last = Point { x: x.into(), y: (&end - 1).max(Int::ZERO) };
        type Reader = Box<dyn Fn(&Point, &mut Meter) -> Result<Int> + Send + Sync>;
        let read: Reader =
            self.solvers.race(Question::Row(&last), &mut meter, |entry, meter| {
                if entry.kind == Kind::Sweep {
                    let board = Board::up_to(last.to_words()?)?;
                    let table = engines::table_of(&self.rules, &measure, board, meter)?;
                    return Ok(Box::new(move |at: &Point, _: &mut Meter| {
                        let cell: Position = at.to_words()?;
                        let value = table.get(cell).map(|value| value.0.into());
                        value.ok_or_else(|| {
                            Error::off_board(cell, "the sequence needs its Grundy value")
                        })
                    }) as Reader);
                }
                // What it learns for the last cell serves for all the others.
                entry.solver.value(&last, &measure, meter)?;
                let solver = Arc::clone(&entry.solver);
                Ok(Box::new(move |at, meter| solver.value(at, &Measure::GRUNDY, meter)))
            })?;
        let rows = std::iter::successors(Some(first), |y| Some(y + 1));
        Ok(Box::new(rows.take_while(move |y| *y < end).map(move |y| {
            meter.renew_steps();
            read(&Point { x: x.into(), y }, &mut meter)
        })))
    }

    /// The cells of Grundy value `value`.
    pub(crate) fn cells(
        &self,
        value: u64,
        extent: Extent,
        meter: &mut Meter,
    ) -> Result<Box<dyn Source>> {
        self.rules.require_values()?;
        if extent == Extent::Pairs {
            self.require_pairs()?;
        }
        self.solvers.race(Question::Cells, meter, |it, meter| it.solver.cells(value, extent, meter))
    }

    /// Puts a question about the pairs near the column or index `far`.
    pub(crate) fn ask_pairs<T>(
        &self,
        far: &Int,
        ask: impl Fn(&dyn Pairs, &Int, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        self.require_pairs()?;
        self.solvers.race(Question::Pairs(far), &mut self.meter(), |entry, meter| {
            ask(entry.solver.pairs().ok_or_else(declined)?, far, meter)
        })
    }

    /// Whether `count` questions about the pairs near `far`, put one by one, cost less than one
    /// sweep to there.
    pub(crate) fn jumps(&self, far: &Int, count: u64) -> bool {
        let (question, meter) = (Question::Pairs(far), &mut self.meter());
        let sweep = self.solvers.sweep.cost(question, meter).map_or(u64::MAX, |cost| cost.steps());
        let is_quicker = self.solvers.race(question, meter, |entry, meter| {
            if entry.kind == Kind::Sweep {
                return Ok(false);
            }
            // The first question may have to learn something, so the second shows the cost.
            let pairs = entry.solver.pairs().ok_or_else(declined)?;
            pairs.count_below(far, meter)?;
            let (before, _) = meter.steps();
            pairs.count_below(far, meter)?;
            Ok((meter.steps().0 - before).saturating_mul(count) <= sweep)
        });
        is_quicker == Ok(true)
    }

    /// Refuses a game whose P-positions with `x ≤ y` are not a list that says it all.
    pub(crate) fn require_pairs(&self) -> Result<()> {
        let facts = self.rules.facts();
        let has_formula = self.solver(Kind::Theorem).is_some_and(|it| it.pairs().is_some());
        let fault = if self.solvers.prover.given().is_some_and(|proved| proved.pairs().is_ok()) {
            return Ok(());
        } else if !facts.symmetric {
            "is not known to treat both heaps alike"
        } else if !facts.finite_columns && !has_formula {
            "may have a column with infinitely many P-positions"
        } else {
            return Ok(());
        };
        let is_code = !self.rules.has_text && self.rules.stars == 0;
        let remedy = if is_code { "declare Symmetry::Rook or Symmetry::Bounded, or " } else { "" };
        let scope = if facts.finite_columns { "from a column on" } else { "on a board" };
        let reason =
            format!("{} {fault}; {remedy}ask for the P-positions {scope}", self.rules.name);
        Err(Error::not_applicable("a list of pairs", reason))
    }
}
