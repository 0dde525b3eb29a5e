//! Maharaja Nim.

use std::sync::Arc;

use super::built_in;
use crate::error::{Error, Result};
use crate::formula::pair_theorem::PairTheorem;
use crate::formula::telescope;
use crate::plan::Plan;
use crate::rules::Definition;
use crate::rules::moves::{MoveSet, checked_parameter};
use crate::solver::Solver;

/// (k,l)-Maharaja Nim: Wythoff's moves, and taking exactly `k` tokens from one heap and `l` from
/// the other. The default is (1,2), a piece that moves as a queen or as a knight.
///
/// There is no closed form, but the pairs of the (1,2) game stay within a bounded distance of
/// Wythoff's line (Larsson and Wästlund, "Maharaja Nim", arXiv 1207.0765). The telescope answers
/// for heaps of any size wherever its [`Certificate`](crate::Certificate) closes.
///
/// ```
/// use wythoff::{Position, Solve, games::Maharaja};
///
/// let pairs = Maharaja::default().pairs_below(9)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(pairs, [(0, 0), (1, 3), (2, 6), (4, 5), (7, 10), (8, 13)].map(Position::from));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maharaja(Plan);

built_in!(Maharaja: Game);

impl Maharaja {
    /// The game with the given `k` and `l`, in either order.
    ///
    /// # Errors
    /// `k` and `l` are equal, or one is zero or past 2⁶⁰.
    pub fn new(k: u64, l: u64) -> Result<Self> {
        let moves = moves(k, l)?;
        Ok(Self(Definition::of_moves(name(&moves), moves).into()))
    }
}

impl Default for Maharaja {
    fn default() -> Self {
        Self::new(1, 2).expect("the knight's leap is valid")
    }
}

fn moves(k: u64, l: u64) -> Result<MoveSet> {
    if checked_parameter("Maharaja's k", k)? == checked_parameter("Maharaja's l", l)? {
        return Err(Error::invalid_parameter(
            "Maharaja's l",
            l,
            "it must differ from k, or the game is Wythoff's",
        ));
    }
    Ok(MoveSet::wythoff().leap(k, l)?.mirrored())
}

pub(super) fn name(set: &MoveSet) -> Option<String> {
    let (k, l) = (*set.leaps().first()?).into();
    let name = || if (k, l) == (1, 2) { "maharaja".into() } else { format!("maharaja:{k},{l}") };
    (*set == moves(k, l).ok()?).then(name)
}

/// Holds for Wythoff's moves with any symmetric leaps.
pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let moves = rules.plain_moves()?;
    Some(Arc::new(PairTheorem::new(telescope::formula(moves)?, moves)))
}
