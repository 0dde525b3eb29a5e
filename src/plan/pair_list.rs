//! The whole list of pairs, for a clause game whose sweep proves that it has only a few.

use std::sync::{Arc, OnceLock};

use super::engines;
use crate::arith::{Int, Relation};
use crate::engine::clauses;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Goal, Source, drain};
use crate::error::{Error, Result};
use crate::formula::pairs::{Pairs, no_further_pair};
use crate::limits::{Buffer, Meter};
use crate::position::{Point, Position};
use crate::rules::Rules;
use crate::rules::clauses::Condition;
use crate::solver::{Cost, Question, Solver, Wanted, declined, value_by_outcome};

/// The search for the last pair starts with so many steps, and ends at so many.
const FIRST_STEPS: u64 = 1 << 16;
const MOST_STEPS: u64 = 1 << 31;

/// The steps to ask the rules about one pair.
const PAIR_STEPS: u64 = 100;

pub(super) struct PairList {
    rules: Rules,
    /// `None` if no last pair was found.
    kept: OnceLock<Option<Arc<[Position]>>>,
}

impl PairList {
    pub(super) fn for_rules(rules: &Rules) -> Option<Arc<dyn Solver>> {
        let has_pairs = rules.facts().symmetric && rules.facts().finite_columns;
        // A few positions can attack all the rest only if each attacks more than some lines.
        let is_line =
            |it: &Condition| it.relation == Relation::Zero && (it.form.x, it.form.y) != (0, 0);
        let moves = rules.clauses().filter(|_| has_pairs)?.union();
        let may_end = moves.iter().any(|conditions| !conditions.iter().any(is_line));
        may_end.then(|| Arc::new(Self { rules: rules.clone(), kept: OnceLock::new() }) as _)
    }

    fn list(&self, meter: &mut Meter) -> Result<&Arc<[Position]>> {
        if self.kept.get().is_none() {
            let found = match meter.attempt(MOST_STEPS, |meter| self.read(meter)) {
                Err(Error::NotApplicable { .. } | Error::OutOfReach { .. }) => None,
                read => read?.flatten(),
            };
            self.kept.get_or_init(|| found.map(|pairs| pairs[..].into()));
        }
        self.kept.get().and_then(Option::as_ref).ok_or_else(declined)
    }

    /// All the pairs, unless they are too many for their end to be found.
    fn read(&self, meter: &mut Meter) -> Result<Option<Buffer<Position>>> {
        let set = self.rules.clauses().expect("only clauses have a list of pairs");
        let most = clauses::most_pairs(engines::clause_game(&self.rules, set));
        let mut pairs = Buffer::new();
        let source = engines::source(&self.rules, Extent::Pairs, meter)?;
        drain(source, Goal::Count(most), 0, meter, |pair, meter| pairs.push(pair, meter))?;
        Ok(((pairs.len() as u64) < most).then_some(pairs))
    }

    /// The pairs and their mirrors.
    fn positions(&self, meter: &mut Meter) -> Result<impl Iterator<Item = Point> + use<'_>> {
        let pairs = self.list(meter)?;
        meter.spend(PAIR_STEPS * pairs.len() as u64)?;
        let mirrors = pairs.iter().filter(|pair| pair.x != pair.y).map(|pair| pair.mirrored());
        Ok(pairs.iter().copied().chain(mirrors).map(|at| at.to_point()))
    }
}

impl Solver for PairList {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        let cost = match (self.kept.get(), question) {
            (Some(kept), _) => kept.as_ref().map(|_| Cost::AtLeast(0)),
            (None, Question::Stream) => None,
            (None, _) => Some(Cost::Learning(FIRST_STEPS)),
        };
        cost.filter(|_| question.needs_only_outcomes())
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        let pairs = self.list(meter)?;
        let is_listed = |at: Position| pairs.binary_search(&at.min(at.mirrored())).is_ok();
        value_by_outcome(at.to_words().is_ok_and(is_listed), measure)
    }

    fn options(&self, from: &Point, _: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        self.rules.options_among(from, self.positions(meter)?, meter)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        Some(self)
    }
}

impl Pairs for PairList {
    fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        let column = self.positions(meter)?.filter(|at| at.x == *heap);
        let mut partners: Vec<Int> = column.map(|at| at.y).collect();
        partners.sort_unstable();
        Ok(partners)
    }

    fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        let pairs = self.list(meter)?;
        let pair = n.to_u64().and_then(|n| pairs.get(usize::try_from(n).ok()?));
        pair.map(Position::to_point).ok_or_else(|| no_further_pair(pairs.len()))
    }

    fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        Ok((self.list(meter)?.partition_point(|pair| Int::from(pair.x) < *bound) as u64).into())
    }

    fn source(&self, _: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        Ok(Box::new(Listed { pairs: Arc::clone(self.list(meter)?), read: 0 }))
    }
}

struct Listed {
    pairs: Arc<[Position]>,
    read: usize,
}

impl Source for Listed {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, _: &mut Meter) -> Result<()> {
        *filled = out.len().min(self.pairs.len() - self.read);
        out[..*filled].copy_from_slice(&self.pairs[self.read..][..*filled]);
        self.read += *filled;
        Ok(())
    }
}
