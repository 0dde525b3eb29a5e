//! Rational heap games.

use std::borrow::Borrow;
use std::sync::Arc;

use super::{built_in, rules_of};
use crate::arith::Int;
use crate::arith::heap::Heap;
use crate::engine::rules::{Definition, Moves, Rules};
use crate::engine::theorem::{Method, Theorem};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::moves::MoveSet;
use crate::position::{Point, Position};
use crate::region::Cone;

/// An ordinary game carried into a cone: with edges `(p1, q1)` and `(p2, q2)`, each move `(s, t)`
/// becomes `s·(p1, q1) + t·(p2, q2)`, and only positions between the edges are on the board.
///
/// The [canonical map](Self::canonical) carries Grundy values to the ordinary game (Larsson, arXiv
/// 1201.3350), so this game has whatever formula that one has. To keep the moves as they are and
/// only restrict the board, use [`in_cone`](crate::Solve::in_cone).
///
/// ```
/// use wythoff::{MoveSet, Outcome, Position, Solve, games::RationalHeap};
///
/// let game = RationalHeap::new(&MoveSet::wythoff(), (2, 1), (1, 3))?;
/// assert_eq!(game.canonical(Position::new(11, 18))?, Position::new(3, 5));
/// assert_eq!(game.outcome(Position::new(11, 18))?, Outcome::P);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RationalHeap {
    rules: Rules,
    cone: Cone,
}

built_in!(RationalHeap: Game, |game| &game.rules);

impl RationalHeap {
    /// The game of `moves`, in the cone from `lower = (p1, q1)` to `upper = (p2, q2)`.
    ///
    /// # Errors
    /// `p1`, `q2` or `p1·q2 − q1·p2` is not positive, or the new moves pass a limit of [`MoveSet`].
    /// A band becomes `2m − 1` progressions.
    pub fn new(moves: &MoveSet, lower: (u64, u64), upper: (u64, u64)) -> Result<Self> {
        let cone = Cone::new(lower, upper)?;
        let ordinary = rules_of(moves.clone());
        let name = format!("{}+rational:{cone}", ordinary.name);
        let mut game = Definition::new(name, Moves::Set(carried(moves, cone)?));
        game.region.restrict(cone);
        game.theorem =
            ordinary.theorem.clone().map(|ordinary| Arc::new(Carried { cone, ordinary }) as _);
        Ok(Self { rules: game.into(), cone })
    }

    /// The position of the ordinary game that `position` plays like: with `D = p1·q2 − q1·p2`, it
    /// is `(⌊(x·q2 − y·p2)/D⌋, ⌊(y·p1 − x·q1)/D⌋)`.
    ///
    /// # Errors
    /// `position` is outside the cone.
    pub fn canonical<H: Heap>(&self, position: impl Borrow<Position<H>>) -> Result<Position<H>> {
        let at = position.borrow().admitted()?;
        self.rules.validate(&at)?;
        canonical(self.cone, &at).into_position()
    }
}

fn canonical(cone: Cone, at: &Point) -> Point {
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
    let band = moves.band_width().into_iter().flat_map(|m| {
        let starts = (1..m).flat_map(|i| [(i, 0), (0, i)]).chain([(1, 1)]);
        starts.map(|start| (start.into(), Position::new(1, 1)))
    });
    let progressions = moves.progressions().iter().map(|run| (run.start, run.step));
    let leaps = moves.leaps().iter().map(|&leap| (leap, Position::ORIGIN));
    let mut parts = band.chain(progressions).chain(leaps);
    parts
        .try_fold(MoveSet::new(), |set, (start, step)| set.progression(image(start)?, image(step)?))
}

/// The ordinary game's theorem, read through the canonical map.
struct Carried {
    cone: Cone,
    ordinary: Arc<dyn Theorem>,
}

impl Carried {
    /// The positions reached from `from` by the moves that reach `targets` in the ordinary game.
    fn follow(&self, from: &Point, targets: Vec<Point>) -> Vec<Point> {
        let image = canonical(self.cone, from);
        targets
            .iter()
            .filter_map(|target| from.minus(&carry(self.cone, &image.minus(target)?)))
            .collect()
    }
}

impl Theorem for Carried {
    fn method(&self) -> Method {
        self.ordinary.method()
    }

    fn is_p(&self, at: &Point, meter: &mut Meter) -> Result<bool> {
        self.ordinary.is_p(&canonical(self.cone, at), meter)
    }

    fn targets(&self, from: &Point, meter: &mut Meter) -> Result<Vec<Point>> {
        Ok(self.follow(from, self.ordinary.targets(&canonical(self.cone, from), meter)?))
    }

    fn grundy(&self, at: &Point, meter: &mut Meter) -> Result<Int> {
        self.ordinary.grundy(&canonical(self.cone, at), meter)
    }

    fn targets_of_value(&self, from: &Point, value: &Int, meter: &mut Meter) -> Result<Vec<Point>> {
        Ok(self.follow(
            from,
            self.ordinary.targets_of_value(&canonical(self.cone, from), value, meter)?,
        ))
    }
}
