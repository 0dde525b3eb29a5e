//! Answers from an engine that settles the whole board below the position. They always work, within
//! the limits.

use std::sync::{Arc, Mutex, OnceLock};

use super::{engines, locked, search};
use crate::arith::Int;
use crate::engine::grid::Cells;
use crate::engine::measure::Measure;
use crate::engine::memo::Valuation;
use crate::engine::source::{Extent, Goal, Source, afford, drain};
use crate::error::{Error, Result};
use crate::formula::pairs::{Pairs, no_further_pair};
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Point, Position};
use crate::rules::Rules;
use crate::solver::{Cost, Method, Question, Solver, Wanted, value_by_outcome};

/// About what a sieve spends on a column of a few P-positions, and a table on a cell.
pub(super) const COLUMN_STEPS: u64 = 25;
const CELL_STEPS: u128 = 8;

pub(super) struct Sweep {
    rules: Rules,
    /// The same game with the heaps swapped, if its moves can be.
    mirror: OnceLock<Option<Rules>>,
    /// The P-positions of the largest board that has been asked for as a set.
    largest: Mutex<Option<(Board, Arc<Cells>)>>,
}

impl Sweep {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), mirror: OnceLock::new(), largest: Mutex::default() }
    }

    /// The P-positions on `board`, and perhaps more.
    pub(super) fn kept_cells(&self, board: Board, meter: &mut Meter) -> Result<Arc<Cells>> {
        if let Some((solved, cells)) = &*locked(&self.largest)
            && board.corner().is_none_or(|corner| solved.contains(corner))
        {
            return Ok(Arc::clone(cells));
        }
        let cells = Arc::new(engines::cells(&self.rules, board, meter)?);
        let mut largest = locked(&self.largest);
        if largest.as_ref().is_none_or(|(solved, _)| solved.cells() <= board.cells()) {
            *largest = Some((board, Arc::clone(&cells)));
        }
        Ok(cells)
    }

    /// Whether the rules have no engine but to follow their options.
    fn is_searched(&self) -> bool {
        self.rules.facts().engine == Method::Search
    }

    /// The mirror image of the game, if it is the cheaper one to sweep up to `corner`.
    fn cheaper_mirror(&self, corner: &Point) -> Option<&Rules> {
        let mirror = self.mirror.get_or_init(|| self.rules.transposed()).as_ref()?;
        let Point { x, y } = corner;
        (sweep_steps(mirror, y, x) < sweep_steps(&self.rules, x, y)).then_some(mirror)
    }

    /// Visits, once each, at least the P-positions among `corner` and its options. With finite
    /// columns that takes as many as one heap has tokens, so the other may be huge.
    fn each_p_position_up_to(
        &self,
        corner: &Point,
        meter: &mut Meter,
        mut visit: impl FnMut(Position, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let mirror = self.cheaper_mirror(corner);
        let (rules, mut corner) = match mirror {
            Some(mirror) => (mirror, corner.clone().mirrored()),
            None => (&self.rules, corner.clone()),
        };
        if rules.facts().finite_columns {
            // No sieve gets as far as this row without an error, so those above it hold nothing.
            corner.y = corner.y.min(Int::from(u64::MAX - 1));
        }
        let corner = corner.to_words()?;
        let board = Board::up_to(corner)?;
        let mut visit = |at: Position, meter: &mut _| {
            visit(if mirror.is_some() { at.mirrored() } else { at }, meter)
        };
        // The grid's boards are dear, and so they are kept.
        if rules.facts().engine == Method::Grid && (mirror.is_none() || rules.facts().symmetric) {
            return self.kept_cells(board, meter)?.on(board).try_for_each(|at| {
                meter.spend(4)?;
                visit(at, meter)
            });
        }
        let start = rules.move_set().map_or(0, |moves| corner.x - moves.reach_in_x(corner));
        engines::each_p_position(rules, board, start, meter, visit)
    }

    fn p_options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let rules = &self.rules;
        // Where the heaps do not say everything, a move that wins need not reach a P-position.
        if let Err(refusal) = rules.require_plain_play("a winning move") {
            let theorem = rules.book().and_then(|book| book.theorem()).ok_or(refusal)?;
            let targets = theorem.options(from, wanted, meter)?;
            return rules.options_among(from, targets.into_vec(), meter);
        }
        // One list of options is cheaper than asking a rulebook about each P-position.
        let mut listed =
            rules.book().map(|_| rules.options(from.to_words()?, meter)).transpose()?;
        listed.iter_mut().for_each(|options| options.sort_unstable());
        let mut found = Buffer::new();
        self.each_p_position_up_to(from, meter, |position, meter| {
            let is_wanted = (found.len() as u64) < wanted.most
                && match &listed {
                    Some(options) => options.binary_search(&position).is_ok(),
                    None => rules.allows(from, &position.to_point(), meter)?,
                };
            if is_wanted { found.push(position.to_point(), meter) } else { Ok(()) }
        })?;
        Ok(found)
    }

    fn each_pair(
        &self,
        goal: Goal,
        meter: &mut Meter,
        visit: impl FnMut(Position, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let (Goal::Columns(length) | Goal::Count(length)) = goal;
        drain(engines::source(&self.rules, Extent::Pairs, meter)?, goal, length, meter, visit)
    }
}

impl Solver for Sweep {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        let (at, measure, lists) = match question {
            Question::Stream | Question::Cells => return Some(Cost::about(u128::MAX)),
            Question::Pairs(far) => return Some(Cost::about(sweep_steps(&self.rules, far, far))),
            _ if self.is_searched() => return Some(Cost::about(u128::MAX)),
            Question::Value(at, measure) => (at, measure, false),
            Question::Options(at, wanted) => (at, wanted.measure, self.rules.book().is_some()),
        };
        if !matches!(measure, Measure::Outcome(_)) {
            return Some(table_cost(at));
        }
        let (short, long) = ((&at.x).min(&at.y), (&at.x).max(&at.y));
        let listing = if lists { side(long) * u128::from(COLUMN_STEPS) } else { 0 };
        Some(Cost::about(sweep_steps(&self.rules, short, long).saturating_add(listing)))
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        if self.is_searched() {
            let options = search::valued_options(&self.rules, measure, at.to_words()?, meter)?;
            let values = Buffer::collect(options.iter().map(|&(_, value)| value), meter)?;
            return Ok(u64::from(measure.combine(&values)).into());
        }
        if let Measure::Outcome(_) = measure {
            let (wanted, mut found) = (at.to_words().ok(), false);
            self.each_p_position_up_to(at, meter, |position, _| {
                found |= Some(position) == wanted;
                Ok(())
            })?;
            return value_by_outcome(found, measure);
        }
        let at = at.to_words()?;
        let value = engines::table_of(&self.rules, measure, Board::up_to(at)?, meter)?.get(at);
        Ok(value.expect("a position on the board has a value").0.into())
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        if matches!(*wanted.measure, Measure::Outcome(_) | Measure::GRUNDY)
            && let Some(options) = engines::rising_options(&self.rules, from, wanted.value, meter)?
        {
            return Buffer::collect(options, meter);
        }
        let valued_options = match wanted.measure {
            _ if self.is_searched() => search::valued_options,
            Measure::Outcome(_) => return self.p_options(from, wanted, meter),
            _ => engines::valued_options,
        };
        let options = valued_options(&self.rules, wanted.measure, from.to_words()?, meter)?;
        let found =
            options.iter().filter(|&&(_, value)| wanted.value.to_u64() == Some(value.into()));
        Buffer::collect(found.map(|(option, _)| option.to_point()), meter)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        let facts = self.rules.facts();
        (facts.symmetric && facts.finite_columns).then_some(self)
    }

    fn cells(&self, value: u64, extent: Extent, meter: &mut Meter) -> Result<Box<dyn Source>> {
        engines::cells_of_value(&self.rules, value, extent, meter)
    }
}

impl Pairs for Sweep {
    fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        let (end, mut partners) = (word(&(heap + 1))?, Buffer::new());
        self.each_pair(Goal::Columns(end), meter, |pair, meter| match pair.into() {
            (heap, partner) | (partner, heap) if heap == end - 1 => {
                partners.push(partner.into(), meter)
            }
            _ => Ok(()),
        })?;
        Ok(partners.into_vec())
    }

    fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        let (wanted, mut count, mut last) = (word(&(n + 1))?, 0, Position::ORIGIN);
        self.each_pair(Goal::Count(wanted), meter, |pair, _| {
            (count, last) = (count + 1, pair);
            Ok(())
        })?;
        if count == wanted { Ok(last.to_point()) } else { Err(no_further_pair(count)) }
    }

    fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        let mut count = 0;
        self.each_pair(Goal::Columns(word(bound)?), meter, |_, _| {
            count += 1;
            Ok(())
        })?;
        Ok(Int::from(count))
    }

    fn source(&self, from: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        // That column stands for any further one.
        word(&(Int::from(from) + 1))?;
        let source = engines::source(&self.rules, Extent::Pairs, meter)?;
        afford(&*source, Goal::Columns(from), meter)?;
        Ok(source)
    }
}

/// What the P-positions up to `(x, y)` cost, column by column.
fn sweep_steps(rules: &Rules, x: &Int, y: &Int) -> u128 {
    let is_linear = rules.facts().engine == Method::Sieve && rules.facts().finite_columns;
    side(x).saturating_mul(u128::from(COLUMN_STEPS) + if is_linear { 0 } else { side(y) / 8 })
}

pub(super) fn table_cost(Point { x, y }: &Point) -> Cost {
    Cost::about(side(x).saturating_mul(side(y)).saturating_mul(CELL_STEPS))
}

fn side(heap: &Int) -> u128 {
    u128::from(heap.clamped()) + 1
}

fn word(number: &Int) -> Result<u64> {
    number.to_u64().ok_or_else(|| Error::out_of_reach("the sieve stops short of 64 bits"))
}
