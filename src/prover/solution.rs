//! Outcomes, Grundy values and moves, read off proved automata.

use super::check::{LinearRules, Proved};
use crate::automata::Ranking;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::position::Point;

/// A game that automata are proved to solve.
#[derive(Debug)]
pub(crate) struct AutomaticSolution {
    rules: LinearRules,
    pub(crate) proved: Proved,
    pairs: Option<Ranking>,
}

impl AutomaticSolution {
    /// From at least one layer, checked against `rules`.
    pub(crate) fn new(rules: LinearRules, proved: Proved, meter: &mut Meter) -> Result<Self> {
        let pairs = Ranking::of_pairs(&proved.layers()[0], meter)?;
        Ok(Self { rules, proved, pairs })
    }

    /// The Grundy value of `at` if it is one that is proved. In any play, 0 stands for P.
    pub(crate) fn layer_of(&self, at: &Point, meter: &mut Meter) -> Result<Option<usize>> {
        let word = self.proved.layers()[0].numeration.word(at, 0, meter)?;
        meter.spend(8 * word.len() as u64 * self.proved.layers().len() as u64)?;
        Ok(self.proved.layers().iter().position(|layer| layer.run(word.iter().copied()) > 0))
    }

    /// The cells of the proved Grundy value `value` that the parts of the moves reach from `from`, with
    /// repeats, and at most `most` for each part. Whether `from` is terminal is left to the caller.
    pub(crate) fn targets(
        &self,
        from: &Point,
        value: u64,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Point>> {
        self.rules.options_in(&self.proved.layers()[value as usize], from, most, meter)
    }

    /// The pairs, if the P-positions are symmetric and their columns are finite.
    pub(crate) fn pairs(&self) -> Result<&Ranking> {
        let refusal = || Error::out_of_reach("the automaton has a column without end");
        self.pairs.as_ref().ok_or_else(refusal)
    }
}
