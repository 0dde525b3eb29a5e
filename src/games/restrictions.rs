//! Three restrictions of m-Wythoff that its p-complementary pair solves.
//!
//! Larsson, "Restrictions of m-Wythoff Nim and p-complementary Beatty sequences", arXiv 0901.4683.

use std::sync::Arc;

use super::{built_in, m_wythoff};
use crate::arith::Int;
use crate::engine::measure::Measure;
use crate::error::{Error, Result};
use crate::formula::pair_theorem::PairTheorem;
use crate::formula::pairs::Pairs;
use crate::limits::{Buffer, Meter};
use crate::plan::Plan;
use crate::position::{Point, Position};
use crate::rules::convention::Blocking;
use crate::rules::moves::{MoveSet, checked_parameter};
use crate::rules::region::Region;
use crate::rules::{Definition, Moves};
use crate::solver::{Solver, Wanted};

/// m-Wythoff where the opponent may forbid up to `p − 1` one-heap moves of length `m` or more.
///
/// Its pairs are the [p-complementary pair](crate::arith::PComplementary) of m-Wythoff (Larsson,
/// arXiv 0901.4683).
///
/// ```
/// use wythoff::{Position, Solve, games::RookBlocking};
///
/// let pairs = RookBlocking::new(1, 2)?.pairs_below(3)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(pairs, [(0, 0), (0, 1), (1, 3), (2, 5), (2, 6)].map(Position::from));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RookBlocking(Plan);

built_in!(RookBlocking);

impl RookBlocking {
    /// The game with the given `m` and `p`. Each game keeps its paper's order, so
    /// [`DiagonalBlocking`](super::DiagonalBlocking) takes them the other way round.
    ///
    /// # Errors
    /// `m` or `p` is zero, or their product is past 2⁶⁰.
    pub fn new(m: u64, p: u64) -> Result<Self> {
        modulus(m, p)?;
        let mut game =
            Definition::new(format!("rook-blocking:{m},{p}"), Moves::Set(m_wythoff::moves(m)?));
        let only = Some(long_rook_moves(m)?);
        game.convention.blocking = (p > 1).then_some(Blocking { k: p, only });
        Ok(Self(game.into()))
    }
}

/// m-Wythoff where a one-heap move must have a length that is less than `m` modulo `mp`.
///
/// Its pairs are the [p-complementary pair](crate::arith::PComplementary) of m-Wythoff (Larsson,
/// arXiv 0901.4683).
///
/// ```
/// use wythoff::{Position, Solve, games::Congruence};
///
/// let pairs = Congruence::new(2, 2)?.pairs_below(3)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(pairs, [(0, 0), (0, 2), (1, 5), (1, 7), (2, 10)].map(Position::from));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Congruence(Plan);

built_in!(Congruence: Game);

impl Congruence {
    /// The game with the given `m` and `p`.
    ///
    /// # Errors
    /// `m` or `p` is zero, their product is past 2⁶⁰, or `m` is past
    /// [`MoveSet::MAX_PROGRESSIONS`], since each residue is a progression.
    pub fn new(m: u64, p: u64) -> Result<Self> {
        let moves = congruence_moves(m, p)?;
        Ok(Self(Definition::of_moves(name(&moves), moves).into()))
    }
}

/// mp-Wythoff on the board without the corner `x < ml`, `y < m(p − l)`, for `0 ≤ l < p`.
///
/// Its P-positions are those of the [p-complementary pair](crate::arith::PComplementary) of
/// m-Wythoff, in either order, for which `x − y ≡ ml (mod mp)` (Larsson, arXiv 0901.4683).
///
/// ```
/// use wythoff::{Outcome, Position, Solve, games::Shifted};
///
/// let game = Shifted::new(1, 2, 1)?;
/// assert_eq!(game.outcome(Position::new(2, 5))?, Outcome::P);
/// assert!(game.outcome(Position::new(0, 0)).is_err());
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shifted(Plan);

built_in!(Shifted: Game);

impl Shifted {
    /// Game `l` of the `p` games for the given `m`.
    ///
    /// # Errors
    /// `m` or `p` is zero, their product is past 2⁶⁰, or `l ≥ p`.
    pub fn new(m: u64, p: u64, l: u64) -> Result<Self> {
        let moves = m_wythoff::moves(modulus(m, p)?)?;
        if l >= p {
            return Err(Error::invalid_parameter(
                "the shift l",
                l,
                format!("it must be less than p = {p}"),
            ));
        }
        let mut game = Definition::new(format!("shifted:{m},{p},{l}"), Moves::Set(moves));
        game.region.corner = (l > 0).then(|| Position::new(m * l, m * (p - l)));
        Ok(Self(game.into()))
    }
}

fn modulus(m: u64, p: u64) -> Result<u64> {
    let product = u128::from(checked_parameter("m", m)?) * u128::from(checked_parameter("p", p)?);
    let modulus = u64::try_from(product).ok().filter(|&modulus| modulus <= MoveSet::MAX_PARAMETER);
    modulus.ok_or_else(|| {
        Error::invalid_parameter("the product mp", product, "it must be at most 2^60")
    })
}

fn long_rook_moves(m: u64) -> Result<MoveSet> {
    Ok(MoveSet::new().progression((m, 0), (1, 0))?.mirrored())
}

fn congruence_moves(m: u64, p: u64) -> Result<MoveSet> {
    let modulus = modulus(m, p)?;
    if p == 1 {
        return m_wythoff::moves(m);
    }
    let band = MoveSet::new().band(m)?;
    let moves = (0..m)
        .try_fold(band, |moves, residue| moves.progression((modulus + residue, 0), (modulus, 0)))?;
    Ok(moves.mirrored())
}

/// `(m, p)`, if `set` is the congruence game's for some `p > 1`.
fn congruence_parameters(set: &MoveSet) -> Option<(u64, u64)> {
    let m = set.band_width().unwrap_or(1);
    let p = set.progressions().first()?.step.y / m;
    (p > 1 && m <= set.progressions().len() as u64 && *set == congruence_moves(m, p).ok()?)
        .then_some((m, p))
}

pub(super) fn name(set: &MoveSet) -> Option<String> {
    congruence_parameters(set).map(|(m, p)| format!("congruence:{m},{p}"))
}

pub(super) fn blocking_theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let moves = rules.move_set().filter(|_| rules.region.is_whole() && !rules.convention.misere)?;
    let Blocking { k, only } = rules.convention.blocking.as_ref()?;
    let m = m_wythoff::width(moves).filter(|&m| *only == long_rook_moves(m).ok())?;
    Some(Arc::new(PairTheorem::closed_form(m_wythoff::beam(m, *k)?, moves)))
}

pub(super) fn congruence_theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let moves = rules.plain_moves()?;
    let (m, p) = congruence_parameters(moves)?;
    Some(Arc::new(PairTheorem::closed_form(m_wythoff::beam(m, p)?, moves)))
}

pub(super) fn shifted_theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let Region { cone: None, corner: Some(corner), black: None } = rules.region else {
        return None;
    };
    let moves = rules.move_set().filter(|_| rules.convention.is_normal())?;
    // The game depends on the corner alone, so read it as one with m = 1.
    let p = m_wythoff::width(moves).filter(|&p| p == corner.x + corner.y)?;
    let side =
        |first| Some(PairTheorem::closed_form(m_wythoff::beam(1, p)?.every(p, first), moves));
    Some(Arc::new(TwoSided { above: side(corner.y)?, below: side(corner.x)? }))
}

/// One set of pairs above the diagonal, and the mirrors of another below it.
struct TwoSided {
    above: PairTheorem,
    below: PairTheorem,
}

impl Solver for TwoSided {
    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        if at.x <= at.y { &self.above } else { &self.below }.value(at, measure, meter)
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let mut above = self.above.options(from, wanted, meter)?;
        above.retain(|at| at.x <= at.y);
        let below = self.below.options(from, wanted, meter)?;
        above.extend(below.iter().filter(|at| at.x > at.y).cloned(), meter)?;
        Ok(above)
    }

    /// Asked only when the corner is a square, and then both sides are alike.
    fn pairs(&self) -> Option<&dyn Pairs> {
        self.above.pairs()
    }
}
