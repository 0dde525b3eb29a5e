//! Fraenkel's m-Wythoff.

use std::sync::Arc;

use super::built_in;
use crate::arith::PComplementary;
use crate::error::Result;
use crate::formula::beams::BeattyBeam;
use crate::formula::pair_theorem::PairTheorem;
use crate::formula::words::WordPairs;
use crate::plan::Plan;
use crate::rules::moves::{MoveSet, checked_parameter};
use crate::rules::{Definition, Rules};
use crate::solver::Solver;

/// m-Wythoff: take any number of tokens from one heap, or from both heaps numbers that differ by
/// less than `m`.
///
/// The P-positions are `(a, a + mn)` with `a = ⌊n(2 − m + √(m² + 4))/2⌋` for `n ≥ 0`, and their
/// mirrors (Fraenkel, "How to beat your Wythoff games' opponent on three fronts", 1982).
///
/// ```
/// use wythoff::{Position, Solve, games::MWythoff};
///
/// let pairs = MWythoff::new(2)?.pairs_below(6)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(pairs, [(0, 0), (1, 3), (2, 6), (4, 10), (5, 13)].map(Position::from));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MWythoff(Plan);

built_in!(MWythoff: Game);

impl MWythoff {
    /// The game with the given `m`.
    ///
    /// # Errors
    /// `m` is zero or past 2⁶⁰.
    pub fn new(m: u64) -> Result<Self> {
        moves(m).map(|moves| Self(rules(moves).into()))
    }
}

pub(super) fn moves(m: u64) -> Result<MoveSet> {
    MoveSet::nim().band(checked_parameter("m", m)?)
}

/// The game of m-Wythoff's `moves`.
pub(super) fn rules(moves: MoveSet) -> Rules {
    Definition::of_moves(None, moves).into()
}

/// `m`, if `set` is m-Wythoff's.
pub(super) fn width(set: &MoveSet) -> Option<u64> {
    let m = set.band_width().unwrap_or(1);
    (*set == moves(m).ok()?).then_some(m)
}

/// The p-complementary pairs of m-Wythoff. With `p = 1` they are its own P-positions.
pub(super) fn beam(m: u64, p: u64) -> Option<BeattyBeam> {
    let pair = PComplementary::new(m, p).ok()?;
    Some(BeattyBeam::new(pair.smaller().clone(), pair.larger().clone()).with_gap(m))
}

pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let moves = rules.plain_moves()?;
    let m = width(moves)?;
    let beam = beam(m, 1)?;
    let word_pairs = WordPairs::new(beam.small().clone(), m);
    Some(Arc::new(PairTheorem::closed_form(beam, moves).with_word_pairs(word_pairs)))
}
