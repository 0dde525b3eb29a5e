//! The questions that a plan answers.

use std::sync::Arc;

use super::periods::{LAST_CROSSED_ROW, Periods};
use super::solved::SolvedBoard;
use super::{Kind, Plan, engines};
use crate::arith::Int;
use crate::engine::digraph::is_on_board;
use crate::engine::grid::Cells;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::pairs::Pairs;
use crate::formula::row_periods::{self, RowPeriod};
use crate::formula::telescope::Certificate;
use crate::limits::Meter;
use crate::position::{Board, Point};
use crate::prover::AutomaticSolution;
use crate::solver::{Method, Question, Solver, Wanted, declined};
use crate::table::GrundyTable;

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

    pub(crate) fn certificate(&self) -> Result<Certificate> {
        let found = self.theorem().and_then(|theorem| theorem.certificate(&mut self.meter()));
        let reason = "the game is not Wythoff's plus one or more symmetric leaps";
        found.ok_or_else(|| Error::not_applicable("a certificate", reason))?
    }

    /// The P-positions on `board`, and perhaps more. The plan keeps those of the largest board.
    pub(crate) fn p_cells(&self, board: Board, meter: &mut Meter) -> Result<Arc<Cells>> {
        self.solvers.sweep.kept_cells(board, meter)
    }

    /// The measure of remoteness in the game's convention.
    pub(crate) fn remoteness(&self) -> Measure {
        Measure::Remoteness { misere: self.rules.convention.misere }
    }

    /// Refuses a measure that the game does not have.
    fn require(&self, measure: &Measure) -> Result<()> {
        match *measure {
            Measure::Outcome(_) => Ok(()),
            Measure::GRUNDY => self.rules.require_values(),
            Measure::Grundy { .. } => self.rules.require_plain_turns("a misère Grundy value"),
            Measure::Remoteness { .. } => self.rules.require_plain_turns("remoteness"),
        }
    }

    pub(crate) fn measured(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        self.require(measure)?;
        self.rules.validate(at)?;
        let question = Question::Value(at, measure);
        self.solvers.race(question, meter, |entry, meter| entry.solver.value(at, measure, meter))
    }

    pub(crate) fn is_p(&self, at: &Point, meter: &mut Meter) -> Result<bool> {
        Ok(self.measured(at, &self.solvers.outcome, meter)? == Int::ZERO)
    }

    /// The Grundy value.
    pub(crate) fn value(&self, at: &Point, meter: &mut Meter) -> Result<Int> {
        self.measured(at, &Measure::GRUNDY, meter)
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
        let measure = &self.solvers.outcome;
        self.options(from, Wanted { measure, value: &Int::ZERO, most }, meter)
    }

    /// The options of `from` whose Grundy value is `value`.
    pub(crate) fn options_of_value(
        &self,
        from: &Point,
        value: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        self.rules.require_values()?;
        let measure = if *value == Int::ZERO { &self.solvers.outcome } else { &Measure::GRUNDY };
        self.options(from, Wanted { measure, value, most: u64::MAX }, meter)
    }

    pub(crate) fn table(&self, measure: &Measure, board: Board) -> Result<GrundyTable> {
        self.require(measure)?;
        engines::table_of(&self.rules, measure, board, &mut self.meter())
    }

    pub(crate) fn row_periods(&self, last: u64) -> Result<Vec<RowPeriod>> {
        let moves = self.rules.plain_moves().ok_or_else(|| {
            let name = &self.rules.name;
            let reason = format!("{name} is not a move set in normal play on the whole board");
            Error::not_applicable("a row's period", reason)
        })?;
        row_periods::additive(moves, last, &mut self.meter())
    }

    /// The Grundy values `G(x, y)` for `y` in `first..end`.
    pub(crate) fn row(
        &self,
        x: u64,
        first: Int,
        end: Int,
    ) -> Result<impl Iterator<Item = Result<Int>> + use<>> {
        let last = Point { x: x.into(), y: (&end - 1).max(Int::ZERO) };
        let (mut plan, mut meter) = (self.clone(), self.meter());
        if let Ok(board) = last.to_words().and_then(Board::up_to) {
            plan =
                plan.with(Kind::SolvedBoard, Arc::new(SolvedBoard::for_values(&self.rules, board)));
        }
        if x > LAST_CROSSED_ROW
            && let Some(periods) = Periods::for_rules(&self.rules, x)
        {
            plan = plan.with(Kind::Periods, periods);
        }
        // The table or the period that gives the last cell is kept, and serves for all the others.
        is_on_board(plan.value(&last, &mut meter).map(drop))?;
        let rows = std::iter::successors(Some(first), |y| Some(y + 1));
        Ok(rows.take_while(move |y| *y < end).map(move |y| {
            meter.renew_steps();
            plan.value(&Point { x: x.into(), y }, &mut meter)
        }))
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

    pub(crate) fn nth_pair(&self, n: &Int) -> Result<Point> {
        self.ask_pairs(n, |pairs, meter| pairs.nth(n, meter))
    }

    pub(crate) fn partners(&self, heap: &Int) -> Result<Vec<Int>> {
        self.ask_pairs(heap, |pairs, meter| pairs.partners(heap, meter))
    }

    pub(crate) fn count_pairs_below(&self, bound: &Int) -> Result<Int> {
        self.ask_pairs(bound, |pairs, meter| pairs.count_below(bound, meter))
    }

    /// Puts a question about the pairs near the column or index `far`.
    fn ask_pairs<T>(
        &self,
        far: &Int,
        ask: impl Fn(&dyn Pairs, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        self.require_pairs()?;
        self.solvers.race(Question::Pairs(far), &mut self.meter(), |entry, meter| {
            ask(entry.solver.pairs().ok_or_else(declined)?, meter)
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
