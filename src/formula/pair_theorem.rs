//! From a formula for the pairs to outcomes and winning moves.

use std::sync::Arc;

use super::beams::Beams;
use super::pairs::{Diagonals, PairFormula, Pairs, Rows};
use super::telescope::Certificate;
use super::words::WordPairs;
use crate::arith::Int;
use crate::engine::measure::Measure;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Point;
use crate::rules::moves::{MoveSet, Progression};
use crate::solver::{Cost, Question, Solver, Wanted, value_by_outcome};

/// "The P-positions are these pairs and their mirrors", for symmetric moves that run along rows and
/// columns, lie in a band, or are leaps.
pub(crate) struct PairTheorem {
    formula: Arc<dyn PairFormula>,
    moves: MoveSet,
    word_pairs: Option<WordPairs>,
}

impl PairTheorem {
    pub(crate) fn new(formula: Arc<dyn PairFormula>, moves: &MoveSet) -> Self {
        Self { formula, moves: moves.clone(), word_pairs: None }
    }

    pub(crate) fn with_word_pairs(self, word_pairs: Option<WordPairs>) -> Self {
        Self { word_pairs, ..self }
    }

    pub(crate) fn closed_form(beams: impl Into<Beams>, moves: &MoveSet) -> Self {
        Self::new(Arc::new(beams.into()), moves)
    }

    pub(crate) fn is_p(&self, Point { x, y }: &Point, meter: &mut Meter) -> Result<bool> {
        self.formula.contains(x.min(y), x.max(y), meter)
    }
}

impl Solver for PairTheorem {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        question.needs_only_outcomes().then(|| match self.formula.cost() {
            // A stream starts on a sweep, which turns to the formula once that is learned.
            Cost::Learning(_) if matches!(question, Question::Stream) => Cost::LAST,
            cost => cost,
        })
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        value_by_outcome(self.is_p(at, meter)?, measure)
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let (Point { x, y }, most, mut targets) = (from, wanted.most, Buffer::new());
        for run in self.moves.progressions().iter().filter(|run| run.start.x + run.step.x == 0) {
            let below = |heap: &Int| Rows { top: heap - run.start.y, step: run.step.y, most };
            let column = self.formula.in_column(x, &below(y), meter)?;
            targets.extend(column.into_iter().map(|y| Point { x: x.clone(), y }), meter)?;
            let row = self.formula.in_column(y, &below(x), meter)?;
            targets.extend(row.into_iter().map(|x| Point { x, y: y.clone() }), meter)?;
        }
        if self.moves.covers(Progression::DIAGONAL) {
            // Those of the band's pairs that are options come first, as both of their heaps grow.
            let (difference, reach) = ((y - x).abs(), self.moves.band_width().map_or(0, |m| m - 1));
            let (low, high) = ((&difference - reach).max(Int::ZERO), difference + reach);
            let band = Diagonals { low, high, last: x.min(y).clone(), most };
            for pair in self.formula.on_diagonals(&band, meter)? {
                targets.extend([pair.clone().mirrored(), pair], meter)?;
            }
        }
        for target in self.moves.leaps().iter().filter_map(|leap| from.minus(&leap.to_point())) {
            if self.is_p(&target, meter)? {
                targets.push(target, meter)?;
            }
        }
        targets.retain(|to| from.minus(to).is_some_and(|taken| self.moves.contains_point(&taken)));
        targets.sort_distinct();
        Ok(targets)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        Some(&*self.formula)
    }

    fn certificate(&self, meter: &mut Meter) -> Option<Result<Certificate>> {
        self.formula.certificate(meter)
    }

    fn word_pairs(&self) -> Option<WordPairs> {
        self.word_pairs.clone()
    }
}
