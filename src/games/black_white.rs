//! Black & White Nim.

use std::sync::Arc;

use super::built_in;
use crate::arith::{Beatty, ContinuedFraction, Quadratic};
use crate::error::{Error, Result};
use crate::formula::beams::{Beams, BeattyBeam};
use crate::formula::pair_theorem::PairTheorem;
use crate::plan::Plan;
use crate::rules::moves::MoveSet;
use crate::rules::region::{Colouring, Region};
use crate::rules::{Definition, Moves};
use crate::solver::Solver;

/// Black & White Nim: the heap sizes `⌊nβ⌋`, `n ≥ 0`, are black. Play Nim, and always leave a black
/// heap.
///
/// For an irrational `β > 2` the pairs are `(⌊nα⌋, ⌊nβ⌋)`, where `1/α + 1/β = 1` (Larsson, arXiv
/// 1108.1679). Up to any size, a rational `β ≥ 2` has the black heaps of an irrational slope just
/// above it. So its pairs are `(0, 0)` and `(⌈nα⌉ − 1, ⌊nβ⌋)`, `n ≥ 1`.
///
/// ```
/// use wythoff::{Position, Solve, games::BlackWhite};
///
/// let game = BlackWhite::new("2 + sqrt(2)".parse()?)?;
/// assert_eq!(game.nth_pair(3)?, Position::new(4, 10));
///
/// let game = BlackWhite::from_continued_fraction("e".parse()?)?;
/// assert_eq!(game.nth_pair(1000)?, Position::new(1581, 2718));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlackWhite(Plan);

built_in!(BlackWhite: Game);

impl BlackWhite {
    /// The game whose black heaps have the slope `beta`.
    ///
    /// # Errors
    /// `beta` is less than 2.
    pub fn new(beta: Quadratic) -> Result<Self> {
        Self::from_continued_fraction(beta.into())
    }

    /// The same for any real slope, such as `"e".parse()?`.
    ///
    /// # Errors
    /// `beta` is less than 2, or it may be a fraction and that cannot be shown.
    pub fn from_continued_fraction(beta: ContinuedFraction) -> Result<Self> {
        let text = beta.expression();
        if beta.compare(&2.into())?.is_lt() {
            return Err(Error::invalid_parameter("the slope β", text, "it must be at least 2"));
        }
        let black = Beatty::from_continued_fraction(beta, 0.into())?;
        black.check_words()?;
        let nim = Definition::new(format!("black-white:{text}"), Moves::Set(MoveSet::nim()));
        let has_text = black.has_text();
        let region = Region { black: Some(Colouring(black)), ..Region::default() };
        Ok(Self(Definition { region, has_text, ..nim }.into()))
    }
}

pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let Region { cone: None, corner: None, black: Some(Colouring(black)) } = &rules.region else {
        return None;
    };
    let moves = rules
        .move_set()
        .filter(|&moves| *moves == MoveSet::nim() && rules.convention.is_normal())?;
    let beam = BeattyBeam::new(black.complement().ok()?, black.clone());
    let beams = match black.slope() {
        Some(beta) if beta.is_rational() => Beams::new(&[(0, 0)], vec![beam.every(1, 1)]),
        _ => beam.into(),
    };
    Some(Arc::new(PairTheorem::closed_form(beams, moves)))
}
