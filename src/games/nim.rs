//! Nim on two heaps.

use std::sync::Arc;

use super::built_in;
use crate::arith::{Beatty, Int};
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::beams::{Beams, BeattyBeam};
use crate::formula::pairs::Pairs;
use crate::limits::{Buffer, Meter};
use crate::position::{Point, Position};
use crate::rules::Definition;
use crate::rules::moves::MoveSet;
use crate::solver::{Cost, Question, Solver, Wanted};

/// Nim on two heaps: take any number of tokens from one heap.
///
/// The Grundy value of `(x, y)` is `x` xor `y`, so the P-positions are those with `x = y`
/// (Bouton, 1901; Sprague, 1935; Grundy, 1939). Every question takes heaps of any size.
///
/// ```
/// use wythoff::{Nimber, Position, Solve, games::Nim};
///
/// assert_eq!(Nim.winning_moves(Position::new(3, 8))?, [Position::new(3, 3)]);
/// assert_eq!(Nim.grundy(Position::new(3, 8))?, Nimber::new(11));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nim;

built_in!(Nim: Game = Definition::of_moves(None, MoveSet::nim()));

pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    rules.plain_moves().filter(|&moves| *moves == MoveSet::nim())?;
    Some(Arc::new(Xor(diagonal()?.into())))
}

/// The pairs `(n, n)`.
pub(super) fn diagonal() -> Option<BeattyBeam> {
    let identity = Beatty::new(1u64.into()).ok()?;
    Some(BeattyBeam::new(identity.clone(), identity).with_gap(0))
}

struct Xor(Beams);

impl Solver for Xor {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        (follows_from_values(question) || matches!(question, Question::Cells))
            .then_some(Cost::AtLeast(0))
    }

    fn value(&self, at: &Point, measure: &Measure, _: &mut Meter) -> Result<Int> {
        Ok(measured(at.x.xor(&at.y), measure))
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let Point { x, y } = from;
        let along_column = Point { x: x.clone(), y: x.xor(wanted.value) };
        Buffer::collect([along_column, Point { x: y.xor(wanted.value), y: y.clone() }], meter)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        Some(&self.0)
    }

    fn cells(&self, value: u64, extent: Extent, _: &mut Meter) -> Result<Box<dyn Source>> {
        Ok(Box::new(XorLayer { value, extent, next: Some(0) }))
    }

    fn under_star(&self) -> Option<Arc<dyn Solver>> {
        Some(Arc::new(Axes))
    }
}

/// The cells `(x, x xor value)`.
struct XorLayer {
    value: u64,
    extent: Extent,
    next: Option<u64>,
}

impl Source for XorLayer {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        while *filled < out.len() {
            meter.spend(2)?;
            let Some(x) = self.next else {
                let overflow = Err(Error::Overflow { what: "the next pair" });
                return if self.extent == Extent::Pairs { overflow } else { Ok(()) };
            };
            let y = x ^ self.value;
            // A cell that is not wanted has a highest bit that says so, and so do the next few.
            let passed = match self.extent {
                Extent::Board(board) if x >= board.width => break,
                Extent::Board(board) if y >= board.height => (y ^ board.height).max(1),
                Extent::Pairs if y < x => self.value,
                _ => {
                    out[*filled] = Position::new(x, y);
                    *filled += 1;
                    1
                }
            };
            self.next = (x | ((1 << passed.ilog2()) - 1)).checked_add(1);
        }
        Ok(())
    }
}

/// Nim's star has the moves `(t, t)`, so it is one heap of Nim, and its own star is Nim.
struct Axes;

impl Solver for Axes {
    fn cost(&self, question: Question, _: &mut Meter) -> Option<Cost> {
        follows_from_values(question).then_some(Cost::AtLeast(0))
    }

    fn value(&self, Point { x, y }: &Point, measure: &Measure, _: &mut Meter) -> Result<Int> {
        Ok(measured(x.min(y).clone(), measure))
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let taken = (&from.x).min(&from.y) - wanted.value;
        Buffer::collect([Point { x: &from.x - &taken, y: &from.y - &taken }], meter)
    }

    fn under_star(&self) -> Option<Arc<dyn Solver>> {
        Some(Arc::new(Xor(diagonal()?.into())))
    }
}

fn follows_from_values(question: Question) -> bool {
    question.needs_only_outcomes() || question.is_for_grundy_options()
}

/// A Grundy value, or the outcome that it stands for.
fn measured(value: Int, measure: &Measure) -> Int {
    if *measure == Measure::GRUNDY { value } else { u64::from(value != Int::ZERO).into() }
}
