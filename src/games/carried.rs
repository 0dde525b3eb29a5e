//! An ordinary game carried into a cone, with its theorem (Larsson, arXiv 1201.3350).

use std::sync::Arc;

use crate::arith::Int;
use crate::engine::measure::Measure;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::position::{Point, Position};
use crate::rules::moves::MoveSet;
use crate::rules::region::Cone;
use crate::rules::{Definition, Moves, Rules};
use crate::solver::{Cost, Method, Question, Solver, Wanted};

/// The game of the plain move set `ordinary`, carried into `cone`.
pub(super) fn into(ordinary: &Rules, cone: Cone) -> Result<Definition> {
    let moves = carried(ordinary.plain_moves().expect("the game is a plain move set"), cone)?;
    let mut game = Definition::new(
        ordinary.name.with_part(format_args!("rational:{cone}")),
        Moves::Set(moves),
    );
    game.region.restrict(cone);
    game.carried_from = Some((ordinary.clone(), cone));
    Ok(game)
}

pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let &(ref ordinary, cone) = rules.carried_from.as_ref()?;
    let ordinary = super::catalog::theorem(ordinary)?;
    let is_unmoved = (cone.lower, cone.upper) == ((1, 0).into(), (0, 1).into());
    Some(if is_unmoved { ordinary } else { Arc::new(Carried { cone, ordinary }) })
}

/// The position of the ordinary game that `at` plays like.
pub(super) fn canonical(cone: Cone, at: &Point) -> Point {
    let (Point { x, y }, determinant) = (cone.coordinates(at), cone.determinant());
    Point { x: x.div_floor(&determinant), y: y.div_floor(&determinant) }
}

/// `s·(p1, q1) + t·(p2, q2)`.
fn carry(Cone { lower, upper }: Cone, Point { x: s, y: t }: &Point) -> Point {
    Point { x: s * lower.x + t * upper.x, y: s * lower.y + t * upper.y }
}

fn carried(moves: &MoveSet, cone: Cone) -> Result<MoveSet> {
    let image = |taken: Position| -> Result<(u64, u64)> {
        let image = carry(cone, &taken.to_point()).into_position();
        Ok(image.map_err(|_| Error::Overflow { what: "a move carried into the cone" })?.into())
    };
    let band = moves.band_progressions(Position::new(u64::MAX, u64::MAX));
    let progressions = band.chain(moves.progressions().iter().copied());
    let leaps = moves.leaps().iter().map(|&leap| (leap, Position::ORIGIN));
    let mut parts = progressions.map(|run| (run.start, run.step)).chain(leaps);
    parts
        .try_fold(MoveSet::new(), |set, (start, step)| set.progression(image(start)?, image(step)?))
}

/// The ordinary game's theorem, read through the canonical map.
struct Carried {
    cone: Cone,
    ordinary: Arc<dyn Solver>,
}

impl Solver for Carried {
    fn cost(&self, question: Question, meter: &mut Meter) -> Option<Cost> {
        self.ordinary.cost(question, meter)
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        self.ordinary.value(&canonical(self.cone, at), measure, meter)
    }

    /// Those that are reached by the same moves as in the ordinary game.
    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let image = canonical(self.cone, from);
        let targets = self.ordinary.options(&image, wanted, meter)?;
        let moves = targets.iter().filter_map(|target| image.minus(target));
        Buffer::collect(moves.filter_map(|taken| from.minus(&carry(self.cone, &taken))), meter)
    }

    fn method(&self, meter: &mut Meter) -> Option<Method> {
        self.ordinary.method(meter)
    }
}
