//! Nim on two heaps.

use std::sync::{Arc, LazyLock};

use super::{built_in, rules_of};
use crate::arith::{Beatty, Int};
use crate::engine::beams::{Beam, Beams};
use crate::engine::rules::{Definition, Rules};
use crate::engine::theorem::{PairFormula, Theorem};
use crate::error::Result;
use crate::limits::Meter;
use crate::moves::MoveSet;
use crate::position::Point;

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

static RULES: LazyLock<Rules> = LazyLock::new(|| rules_of(MoveSet::nim()));

built_in!(Nim: Game, |_| &RULES);

pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Theorem>> {
    rules.plain_moves().filter(|&moves| *moves == MoveSet::nim())?;
    let identity = Beatty::new(1u64.into()).ok()?;
    Some(Arc::new(Xor(Beam::new(identity.clone(), identity).with_gap(0).into())))
}

struct Xor(Beams);

impl Theorem for Xor {
    fn is_p(&self, at: &Point, _: &mut Meter) -> Result<bool> {
        Ok(at.x == at.y)
    }

    fn targets(&self, from: &Point, meter: &mut Meter) -> Result<Vec<Point>> {
        self.targets_of_value(from, &Int::ZERO, meter)
    }

    fn grundy(&self, at: &Point, _: &mut Meter) -> Result<Int> {
        Ok(xor(&at.x, &at.y))
    }

    fn targets_of_value(
        &self,
        Point { x, y }: &Point,
        value: &Int,
        _: &mut Meter,
    ) -> Result<Vec<Point>> {
        Ok(vec![Point { x: x.clone(), y: xor(x, value) }, Point { x: xor(y, value), y: y.clone() }])
    }

    fn pairs(&self) -> Option<&dyn PairFormula> {
        Some(&self.0)
    }
}

fn xor(a: &Int, b: &Int) -> Int {
    match (a, b) {
        (Int::Small(a), Int::Small(b)) => Int::Small(a ^ b),
        _ => (&*a.to_big() ^ &*b.to_big()).into(),
    }
}
