//! Games of rays on any number of heaps, three-heap Wythoff among them.

use std::iter::successors;

use super::boxes::{PositionList, corner_of, minus, move_list};
use super::boxes::{owned_bytes, repeats, same_dimension, total, volume};
use super::search::{SEARCH_STEPS, search};
use super::sieve::{BoxPart, sieve};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::games::Aside;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::position::Outcome;
use crate::search::Search;

/// A game on any number of heaps in which a move takes a positive multiple of one of its *rays*.
///
/// ```
/// use wythoff::{Outcome, games::RayGame};
///
/// let game = RayGame::three_heap_wythoff();
/// assert_eq!(game.outcome(&[1, 3, 3])?, Outcome::P);
/// assert_eq!(game.winning_moves(&[0, 0, 13])?, [[0, 0, 0]]);
/// let total: u64 = game.ascending_p_positions(101)?.iter().flatten().sum();
/// assert_eq!(total, 173_895); // Project Euler 260
///
/// let mine = RayGame::new([[1, 0, 0], [0, 1, 2]])?;
/// assert_eq!(mine.best_move(&[0, 3, 7])?, Some(vec![0, 0, 1]));
/// # Ok::<(), wythoff::Error>(())
/// ```
///
/// # Cost
/// A sieve settles the box below a position, anew for each call. It holds one bit for each line
/// of each ray, and takes about a step for each ray and each 64 positions. Where play can reach
/// far fewer positions than the box holds, it searches those instead. On two heaps a
/// [`MoveSet`](crate::MoveSet) is far faster.
///
/// # Errors
/// Any question can end at one of the [`Limits`], or with [`Error::MixedDimensions`] if it has the
/// wrong number of heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RayGame {
    /// In order, and at least one.
    rays: Vec<Vec<u64>>,
    limits: Aside<Limits>,
}

impl Game for RayGame {
    type Position = Vec<u64>;

    fn options(&self, from: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        self.rays.iter().flat_map(|ray| successors(minus(from, ray), |option| minus(option, ray)))
    }

    fn validate(&self, position: &Vec<u64>) -> Result<()> {
        same_dimension(self.heaps(), position.len())
    }

    fn bytes_owned(&self, heaps: &Vec<u64>) -> usize {
        owned_bytes(heaps.len()) as usize
    }
}

impl RayGame {
    /// The game with the given rays. Each lists what one step takes from each heap.
    ///
    /// # Errors
    /// There is no ray, one is zero, or their lengths differ.
    pub fn new(rays: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Result<Self> {
        let rays = move_list(rays)?;
        if rays.iter().any(|ray| total(ray) == 0) {
            return Err(Error::ZeroMove { kind: "ray" });
        }
        Ok(Self { rays, limits: Aside::default() })
    }

    /// Wythoff's game on three heaps: take the same number from one, two or all of them. It is the
    /// game of Project Euler 260.
    #[must_use]
    pub fn three_heap_wythoff() -> Self {
        let rays = (1..8).map(|set| vec![set >> 2, set >> 1 & 1, set & 1]).collect();
        Self { rays, limits: Aside::default() }
    }

    /// The same game under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits: Aside(limits), ..self.clone() }
    }

    /// The number of heaps.
    #[must_use]
    pub fn heaps(&self) -> usize {
        self.rays[0].len()
    }

    /// The rays, in order and each once.
    pub fn rays(&self) -> impl ExactSizeIterator<Item = &[u64]> + Clone {
        self.rays.iter().map(Vec::as_slice)
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`RayGame`].
    pub fn outcome(&self, position: &[u64]) -> Result<Outcome> {
        Ok(Outcome::p_if(self.winning_moves(position)?.is_empty()))
    }

    /// Every P-position that one move reaches from `from`, in order.
    ///
    /// # Errors
    /// See [`RayGame`].
    pub fn winning_moves(&self, from: &[u64]) -> Result<Vec<Vec<u64>>> {
        same_dimension(self.heaps(), from.len())?;
        // A position depends only on how many steps were taken along each ray.
        let most_steps: Vec<u64> = self.rays.iter().map(|ray| repeats(ray, from)).collect();
        let search_steps = volume(&most_steps).saturating_mul(total(&most_steps).into());
        if search_steps.saturating_mul(SEARCH_STEPS) < volume(from) / 64 {
            let mut wins = self.search(from)?.winning_moves(&from.to_vec())?;
            wins.sort_unstable();
            return Ok(wins);
        }
        self.sieved(from, BoxPart::Whole, &|to| self.rays.iter().any(|ray| leads(ray, from, to)))
    }

    /// A winning move or, from a lost position, a shortest one. `None` if there is no move.
    ///
    /// # Errors
    /// See [`RayGame`].
    pub fn best_move(&self, from: &[u64]) -> Result<Option<Vec<u64>>> {
        let steps = self.rays.iter().filter_map(|ray| minus(from, ray));
        let win = self.winning_moves(from)?.into_iter().next();
        Ok(win.or_else(|| steps.max_by_key(|option| total(option))))
    }

    /// The Grundy value of `position`, by a search of every option of every position that play can
    /// reach. A [`Search`] keeps those values between questions.
    ///
    /// # Errors
    /// See [`RayGame`].
    pub fn grundy(&self, position: &[u64]) -> Result<Nimber> {
        same_dimension(self.heaps(), position.len())?;
        self.search(position)?.grundy(&position.to_vec())
    }

    /// Every P-position whose heaps are below `sides`, in order.
    ///
    /// # Errors
    /// See [`RayGame`].
    pub fn p_positions(&self, sides: &[u64]) -> Result<Vec<Vec<u64>>> {
        same_dimension(self.heaps(), sides.len())?;
        let Some(corner) = corner_of(sides) else { return Ok(Vec::new()) };
        self.sieved(&corner, BoxPart::Whole, &|_| true)
    }

    /// The P-positions whose heaps are below `bound` and never decrease, in order. All others are
    /// rearrangements of these, so the sieve visits no others.
    ///
    /// # Errors
    /// The rays do not treat all heaps alike. See also [`RayGame`].
    pub fn ascending_p_positions(&self, bound: u64) -> Result<Vec<Vec<u64>>> {
        // Rotating the first two heaps and rotating them all generate every rearrangement.
        for ray in &self.rays {
            for rotated in [ray.len().min(2), ray.len()] {
                let mut image = ray.clone();
                image[..rotated].rotate_left(1);
                if self.rays.binary_search(&image).is_err() {
                    let reason = format!("{ray:?} is a ray and {image:?} is not");
                    return Err(Error::not_applicable("a list of ascending positions", reason));
                }
            }
        }
        let Some(top) = bound.checked_sub(1) else { return Ok(Vec::new()) };
        self.sieved(&vec![top; self.heaps()], BoxPart::Ascending, &|_| true)
    }

    fn search(&self, from: &[u64]) -> Result<Search<&Self>> {
        let added = |ray: &Vec<u64>| ray.iter().map(|&step| -i128::from(step)).collect();
        search(self, self.rays.iter().map(added).collect(), from, &self.limits)
    }

    /// The `wanted` P-positions in `part` of a box.
    fn sieved(
        &self,
        corner: &[u64],
        part: BoxPart,
        wanted: &dyn Fn(&[u64]) -> bool,
    ) -> Result<Vec<Vec<u64>>> {
        let (mut found, meter) = (PositionList::default(), &mut self.limits.meter());
        sieve(&self.rays, corner, part, meter, |at, meter| {
            if wanted(at) { found.push(at, meter) } else { Ok(()) }
        })?;
        found.into_sorted(meter)
    }
}

/// Whether a positive multiple of `ray` leads from `from` to `to`, which has no larger heap.
fn leads(ray: &[u64], from: &[u64], to: &[u64]) -> bool {
    let taken = from.iter().zip(to).map(|(from, to)| from - to).zip(ray);
    let steps = taken.clone().find_map(|(taken, &step)| taken.checked_div(step)).unwrap_or(0);
    steps > 0 && taken.into_iter().all(|(taken, step)| step.checked_mul(steps) == Some(taken))
}
