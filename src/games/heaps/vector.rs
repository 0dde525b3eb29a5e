//! Vector games: finitely many moves, which may add to a heap.

use super::boxes::{PositionList, corner_of, move_list};
use super::boxes::{owned_bytes, same_dimension, simplex_volume, total};
use super::layers::{Layers, sum};
use super::search::{SEARCH_STEPS, search};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::games::Aside;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::position::Outcome;
use crate::search::Search;

/// A game on any number of heaps in which a move *adds* one of finitely many vectors, and no heap
/// may go negative. Each vector has a negative sum, so play ends.
///
/// `[1, -2]` puts one token on the first heap and takes two from the second, so play can leave any
/// rectangle. Whether two such games have the same P-positions is undecidable (Larsson and
/// Wästlund, "From heaps of matches to the limits of computability", arXiv 1202.0664).
///
/// ```
/// use wythoff::{Outcome, games::{Comparison, VectorGame}};
///
/// let game = VectorGame::new([[1, -2], [-1, 0]])?;
/// assert_eq!(game.outcome(&[0, 2])?, Outcome::P);
/// assert_eq!(game.winning_moves(&[1, 2])?, [[0, 2], [2, 0]]);
///
/// let more = VectorGame::new([[1, -2], [-1, 0], [-3, 0]])?;
/// assert!(matches!(game.compare(&more, 1000)?, Comparison::NoneUpTo { total: 1000, .. }));
/// # Ok::<(), wythoff::Error>(())
/// ```
///
/// # Cost
/// Each call settles the positions with no more tokens than it is asked about, in about a step for
/// each vector and each 64 positions. It keeps one bit a position, for as many totals as the
/// longest move spans. Where play can reach far fewer positions, it searches those instead.
///
/// # Errors
/// Any question can end at one of the [`Limits`], with [`Error::MixedDimensions`] if it has the
/// wrong number of heaps, or with [`Error::Overflow`] if moves add to a heap and the position's
/// total is past `u64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VectorGame {
    /// In order, and at least one.
    vectors: Vec<Vec<i64>>,
    limits: Aside<Limits>,
}

/// What [`VectorGame::compare`] found. No bound can show that two games are equivalent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Comparison {
    /// The games differ.
    #[non_exhaustive]
    FirstDifference {
        /// The first position, by total and then in order, that is P in one game alone.
        position: Vec<u64>,
        /// Its outcome in the game that was asked. In the other game it has the other outcome.
        outcome: Outcome,
    },
    /// There is no difference up to the bound. There may be one beyond it.
    #[non_exhaustive]
    NoneUpTo {
        /// The most tokens in a position that was compared.
        total: u64,
    },
}

impl std::fmt::Display for Comparison {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::FirstDifference { position, outcome } => {
                write!(f, "the first difference is {position:?}, {outcome} in the first game alone")
            }
            Self::NoneUpTo { total } => write!(f, "no difference up to a total of {total}"),
        }
    }
}

impl Game for VectorGame {
    type Position = Vec<u64>;

    fn options(&self, from: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        self.moves(from)
    }

    fn validate(&self, position: &Vec<u64>) -> Result<()> {
        self.check(position)
    }

    fn bytes_owned(&self, heaps: &Vec<u64>) -> usize {
        owned_bytes(heaps.len()) as usize
    }
}

impl VectorGame {
    /// The game with the given vectors. Each lists what a move adds to each heap.
    ///
    /// # Errors
    /// There is no vector, the sum of one is not negative, or their lengths differ.
    pub fn new(vectors: impl IntoIterator<Item = impl AsRef<[i64]>>) -> Result<Self> {
        let vectors = move_list(vectors)?;
        match vectors.iter().find(|vector| sum(vector) >= 0) {
            Some(vector) => Err(Error::SumNotNegative { vector: vector.clone() }),
            None => Ok(Self { vectors, limits: Aside::default() }),
        }
    }

    /// The same game under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits: Aside(limits), ..self.clone() }
    }

    /// The number of heaps.
    #[must_use]
    pub fn heaps(&self) -> usize {
        self.vectors[0].len()
    }

    /// The vectors, in order and each once.
    pub fn vectors(&self) -> impl ExactSizeIterator<Item = &[i64]> + Clone {
        self.vectors.iter().map(Vec::as_slice)
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`VectorGame`].
    pub fn outcome(&self, position: &[u64]) -> Result<Outcome> {
        Ok(Outcome::p_if(self.winning_moves(position)?.is_empty()))
    }

    /// Every P-position that one move reaches from `from`, in order.
    ///
    /// # Errors
    /// See [`VectorGame`].
    pub fn winning_moves(&self, from: &[u64]) -> Result<Vec<Vec<u64>>> {
        self.check(from)?;
        let meter = &mut self.limits.meter();
        let mut layers = Layers::new(&self.vectors, from, total(from));
        if layers.afford(meter).is_err() || self.most_search_steps(from) < layers.steps() {
            return self.search(from)?.winning_moves(&from.to_vec());
        }
        while layers.advance(meter)? {}
        Ok(self.moves(from).filter(|option| layers.is_p(option)).collect())
    }

    /// A winning move or, from a lost position, one that leaves the most tokens. `None` if there
    /// is no move.
    ///
    /// # Errors
    /// See [`VectorGame`].
    pub fn best_move(&self, from: &[u64]) -> Result<Option<Vec<u64>>> {
        let win = self.winning_moves(from)?.into_iter().next();
        Ok(win.or_else(|| self.moves(from).max_by_key(|option| total(option))))
    }

    /// The Grundy value of `position`, by a search of every position that play can reach. A
    /// [`Search`] keeps those values between questions.
    ///
    /// # Errors
    /// See [`VectorGame`].
    pub fn grundy(&self, position: &[u64]) -> Result<Nimber> {
        self.check(position)?;
        self.search(position)?.grundy(&position.to_vec())
    }

    /// Every P-position whose heaps are below `sides`, in order. Play is free to leave that box.
    ///
    /// # Errors
    /// See [`VectorGame`].
    pub fn p_positions(&self, sides: &[u64]) -> Result<Vec<Vec<u64>>> {
        same_dimension(self.heaps(), sides.len())?;
        let (mut found, meter) = (PositionList::default(), &mut self.limits.meter());
        let Some(corner) = corner_of(sides) else { return Ok(Vec::new()) };
        let least_bytes = self.least_p_positions(sides).saturating_mul(owned_bytes(sides.len()));
        meter.afford_memory(least_bytes)?;
        let mut layers = Layers::new(&self.vectors, &corner, total(&corner));
        while layers.advance(meter)? {
            layers.collect(&corner, &mut found, meter)?;
        }
        found.into_sorted(meter)
    }

    /// Looks for a position of at most `total` tokens that is P in only one of the two games. This
    /// game's limits apply.
    ///
    /// # Errors
    /// The games have different numbers of heaps, or reaching `total` would pass the limits.
    pub fn compare(&self, other: &Self, total: u64) -> Result<Comparison> {
        same_dimension(self.heaps(), other.heaps())?;
        let (corner, meter) = (vec![total; self.heaps()], &mut self.limits.meter());
        let mut ours = Layers::new(&self.vectors, &corner, total);
        let mut theirs = Layers::new(&other.vectors, &corner, total);
        meter.afford_steps(ours.steps().saturating_add(theirs.steps()))?;
        while ours.advance(meter)? && theirs.advance(meter)? {
            if let Some(position) = ours.first_difference(&theirs) {
                let outcome = Outcome::p_if(ours.is_p(&position));
                return Ok(Comparison::FirstDifference { position, outcome });
            }
        }
        Ok(Comparison::NoneUpTo { total })
    }

    fn moves(&self, from: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        self.vectors.iter().filter_map(move |vector| {
            from.iter().zip(vector).map(|(size, &added)| size.checked_add_signed(added)).collect()
        })
    }

    /// No heap can outgrow the total, so none wraps if that fits.
    fn check(&self, position: &[u64]) -> Result<()> {
        same_dimension(self.heaps(), position.len())?;
        let total = position.iter().try_fold(0u64, |total, &size| total.checked_add(size));
        if total.is_none() && self.vectors.iter().flatten().any(|&added| added > 0) {
            return Err(Error::Overflow { what: "the total of the heaps, which play can gather" });
        }
        Ok(())
    }

    /// A lower bound on the P-positions below `sides`. A position that no move takes out of the
    /// box is P or has a P-option there, and a P-position is an option once for each vector.
    fn least_p_positions(&self, sides: &[u64]) -> u128 {
        let inner = sides.iter().enumerate().map(|(heap, side)| {
            let rise = self.vectors.iter().map(|vector| vector[heap]).fold(0, i64::max);
            u128::from(side.saturating_sub(rise.unsigned_abs()))
        });
        inner.fold(1, u128::saturating_mul) / (self.vectors.len() as u128 + 1)
    }

    /// A position depends only on how often each vector was added, which bounds a search.
    fn most_search_steps(&self, from: &[u64]) -> u128 {
        let least_loss = self.vectors.iter().map(|vector| sum(vector).unsigned_abs()).min();
        let longest_play = (u128::from(total(from)) / least_loss.unwrap_or(1)) as u64;
        let count = self.vectors.len();
        simplex_volume(count, longest_play).saturating_mul(count as u128 * SEARCH_STEPS)
    }

    fn search(&self, from: &[u64]) -> Result<Search<&Self>> {
        let added = |vector: &[i64]| vector.iter().map(|&by| by.into()).collect();
        search(self, self.vectors().map(added).collect(), from, &self.limits)
    }
}
