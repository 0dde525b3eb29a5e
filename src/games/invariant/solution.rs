//! The invariant game that a Beatty pair solves.

use super::{BeattyPair, Invariant, star};
use crate::arith::heap::Heap;
use crate::arith::{Beatty, Int, Quadratic};
use crate::engine::grid::Cells;
use crate::error::{Error, Result};
use crate::games::{Aside, BuiltIn, built_in};
use crate::limits::Limits;
use crate::plan::{Plan, engines};
use crate::position::{AsPosition, Board, Point, Position};

/// The invariant game whose P-positions are a given [`BeattyPair`].
///
/// If the moves of a game G are the pair, then G\*\* = G, and so the pair solves G\* (Larsson,
/// Hegarty and Fraenkel, arXiv 1005.4162). This is G\*. Outcomes and pairs come from that theorem,
/// for heaps of any size. The moves have no formula, so questions about them cost the grid up to
/// the position.
///
/// Its text is `beatty-solution:SLOPE`, `ornament:P,Q` or `mouse`.
///
/// ```
/// use wythoff::{Board, Limits, Position, Solve, games::BeattySolution};
///
/// let game = BeattySolution::new(&"sqrt(3)".parse()?)?;
/// assert_eq!(game.nth_pair(4)?, Position::new(6, 9));
/// assert_eq!(game.verify(Board::square(200), &Limits::new())?, None);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BeattySolution(Plan, Aside<BeattyPair>);

built_in!(BeattySolution);

impl BeattySolution {
    /// The game that `pair` solves.
    ///
    /// # Errors
    /// The theorem needs `b(m) + b(n) ≤ b(m + n) < b(m) + b(n) + b(1)`. That holds whenever one
    /// sequence has no offset. For a pair that it does not cover, ask
    /// [`Invariant::realise`] about a board.
    pub fn new(pair: &BeattyPair) -> Result<Self> {
        if !pair.is_superadditive()? {
            let requirement =
                "the duality theorem needs b(m) + b(n) ≤ b(m + n) < b(m) + b(n) + b(1)";
            return Err(Error::invalid_parameter("the sequence b", pair.larger(), requirement));
        }
        let name = match fraction(pair.smaller()) {
            Some((3, 2)) => "mouse".into(),
            Some((p, q)) => format!("ornament:{p},{q}"),
            None => format!("beatty-solution:{pair}"),
        };
        let plan = star::definition(Invariant::beatty(pair).rules(), name).into();
        Ok(Self(plan, Aside(pair.clone())))
    }

    /// The *ornament game* that is solved by `⌊np/q⌋` and its complement (Larsson, arXiv
    /// 1009.4220). For rational moduli with offsets, use [`new`](Self::new).
    ///
    /// # Errors
    /// Unless `p > q > 0`.
    pub fn ornament(p: u64, q: u64) -> Result<Self> {
        let modulus = Quadratic::new(p, 0, 0, q)?;
        if p <= q {
            let requirement = "it must be more than 1";
            return Err(Error::invalid_parameter("the modulus p/q", modulus, requirement));
        }
        Self::new(&BeattyPair::completing(Beatty::new(modulus)?)?)
    }

    /// The first ornament game, which is solved by the Mouse pairs `(⌊3n/2⌋, 3n − 1)`.
    #[must_use]
    pub fn mouse() -> Self {
        Self::ornament(3, 2).expect("3/2 is a modulus above 1")
    }

    /// Whether a closed form says that `taken` is a move of [`mouse`](Self::mouse).
    ///
    /// The form is **checked and not proved**: it agrees with the star on 4096 × 4096 cells. The
    /// game itself never relies on it. With `x ≤ y`, and `(0, 0)` aside, the moves are:
    /// - `x = 0`;
    /// - `x ≡ y ≡ 1 (mod 3)` and `y < 2x`;
    /// - `x ≡ y ≡ 0 (mod 3)`, and `y = x` or `y ≤ 2x − 9`;
    /// - `x ≡ 0 (mod 3)`, and `y = 2x − 2` or `y = 2x − 5`.
    ///
    /// ```
    /// use wythoff::{Position, games::BeattySolution};
    ///
    /// assert!(BeattySolution::is_conjectured_mouse_move(Position::new(7, 13)));
    /// ```
    pub fn is_conjectured_mouse_move<H: Heap>(taken: impl AsPosition<H>) -> bool {
        let Point { x, y } = &taken.as_position().to_point();
        let (x, y) = (x.min(y), x.max(y));
        if *x == Int::ZERO {
            return *y != Int::ZERO;
        }
        let residue = |heap: &Int| heap.div_mod(&3.into()).1.to_u64();
        let short = x * 2 - y;
        match (residue(x), residue(y)) {
            (Some(1), Some(1)) => short > Int::ZERO,
            (Some(0), Some(0)) => x == y || short >= 9.into(),
            (Some(0), _) => matches!(short.to_u64(), Some(2 | 5)),
            _ => false,
        }
    }

    /// The pair that solves it.
    #[must_use]
    pub fn pair(&self) -> &BeattyPair {
        &self.1
    }

    /// Solves `board` from the rules alone, and gives the first position at which the P-positions
    /// differ from the pair. By the theorem that is `None`. It costs two grids.
    ///
    /// # Errors
    /// A refusal under `limits`.
    pub fn verify(&self, board: Board, limits: &Limits) -> Result<Option<Position>> {
        let meter = &mut limits.meter();
        let found = engines::cells(self.rules(), board, meter)?;
        let Some(corner) = board.corner() else { return Ok(None) };
        let expected = [Position::ORIGIN].into_iter().chain(self.1.up_to(corner));
        Ok(found.first_difference(&Cells::from_sorted(expected, meter)?))
    }
}

/// `(p, q)`, if `sequence` is `⌊np/q⌋`.
fn fraction(sequence: &Beatty) -> Option<(u64, u64)> {
    sequence.offset().filter(|&offset| *offset == Quadratic::default())?;
    let (p, q) = sequence.slope()?.to_rational()?.into_raw();
    p.try_into().ok().zip(q.try_into().ok())
}
