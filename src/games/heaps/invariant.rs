//! Invariant games, and their stars, on any number of heaps.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::boxes::{PositionList, advance, minus, same_dimension, total};
use crate::engine::grid::{self, Cells};
use crate::error::{Error, Result};
use crate::games::{Aside, star};
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;
use crate::position::{Board, Outcome, Position};
use crate::rules::region::Region;

/// A game on any number of heaps whose moves are any set, the same from every position. A move says
/// how many tokens it takes from each heap.
///
/// A *box* is given by its `sides`: it holds the positions in which each heap is less than its
/// side. Every question solves the box below its position, once for the game and once for each
/// star, by the same grid as two heaps use. Lists are in lexicographic order.
///
/// ```
/// use wythoff::games::MultiInvariant;
///
/// // Nim** = Nim (Larsson, arXiv 1009.4220).
/// let nim = MultiInvariant::nim(3)?;
/// assert_eq!(nim.star()?.star()?.moves(&[8, 8, 8])?, nim.moves(&[8, 8, 8])?);
/// assert_eq!(nim.winning_moves(&[1, 2, 4])?, [[1, 2, 3]]);
/// # Ok::<(), wythoff::Error>(())
/// ```
///
/// # Errors
/// Any question can end with [`Error::MixedDimensions`], or at one of the [`Limits`].
#[derive(Clone, Debug)]
pub struct MultiInvariant {
    heaps: usize,
    /// The moves before any star.
    first_moves: Aside<Arc<Predicate>>,
    stars: u32,
    limits: Limits,
}

const TOO_LARGE: Error = Error::Overflow { what: "the size of the box" };

type Predicate = dyn Fn(&[u64]) -> bool + Send + Sync;

impl MultiInvariant {
    /// The game on `heaps` heaps in which `taken` is a move when `is_move(taken)`. That is never
    /// asked about taking nothing, and must always give the same answer.
    ///
    /// # Errors
    /// `heaps` is zero.
    pub fn from_fn(
        heaps: usize,
        is_move: impl Fn(&[u64]) -> bool + Send + Sync + 'static,
    ) -> Result<Self> {
        if heaps == 0 {
            return Err(Error::invalid_parameter(
                "the number of heaps",
                0,
                "it must be at least 1",
            ));
        }
        Ok(Self { heaps, first_moves: Aside(Arc::new(is_move)), stars: 0, limits: Limits::new() })
    }

    /// The game on `heaps` heaps with exactly these moves.
    ///
    /// # Errors
    /// `heaps` is zero, or a move takes nothing or has another number of heaps.
    pub fn from_moves(
        heaps: usize,
        moves: impl IntoIterator<Item = impl AsRef<[u64]>>,
    ) -> Result<Self> {
        let mut listed = BTreeSet::new();
        for taken in moves {
            let taken = taken.as_ref();
            same_dimension(heaps, taken.len())?;
            if total(taken) == 0 {
                let taken = format!("{taken:?}");
                return Err(Error::invalid_parameter("a move", taken, "a move must lower a heap"));
            }
            listed.insert(taken.to_vec());
        }
        Self::from_fn(heaps, move |taken| listed.contains(taken))
    }

    /// Nim on `heaps` heaps, to take stars of. To play it, use [`MultiNim`](crate::games::MultiNim).
    ///
    /// # Errors
    /// `heaps` is zero.
    pub fn nim(heaps: usize) -> Result<Self> {
        Self::from_fn(heaps, |taken| taken.iter().filter(|&&tokens| tokens > 0).count() == 1)
    }

    /// The game whose moves are this game's P-positions, the empty one aside.
    ///
    /// # Errors
    /// More than 64 stars.
    pub fn star(&self) -> Result<Self> {
        Ok(Self { stars: star::one_more(self.stars)?, ..self.clone() })
    }

    /// The same game under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The number of heaps.
    #[must_use]
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// The number of [stars](Self::star) that have been taken.
    #[must_use]
    pub fn stars(&self) -> u32 {
        self.stars
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`MultiInvariant`].
    pub fn outcome(&self, position: &[u64]) -> Result<Outcome> {
        let meter = &mut self.limits.meter();
        let space = self.space_up_to(position, meter)?;
        Ok(Outcome::p_if(space.solve(meter)?.contains(space.corner())))
    }

    /// Every P-position that one move reaches from `from`.
    ///
    /// # Errors
    /// See [`MultiInvariant`].
    pub fn winning_moves(&self, from: &[u64]) -> Result<Vec<Vec<u64>>> {
        let meter = &mut self.limits.meter();
        let space = self.space_up_to(from, meter)?;
        let p_positions = space.solve(meter)?;
        space.list(space.options().filter(|&to| p_positions.contains(to)), meter)
    }

    /// A winning move or, from a lost position, one that takes the fewest tokens. `None` if there
    /// is no move.
    ///
    /// # Errors
    /// See [`MultiInvariant`].
    pub fn best_move(&self, from: &[u64]) -> Result<Option<Vec<u64>>> {
        let meter = &mut self.limits.meter();
        let space = self.space_up_to(from, meter)?;
        let p_positions = space.solve(meter)?;
        let win = space.options().filter(|&to| p_positions.contains(to)).min();
        let options = space.options().filter(|&to| win.is_none_or(|win| to == win));
        Ok(space.list(options, meter)?.into_iter().max_by_key(|to| total(to)))
    }

    /// The Grundy value of `position`. It solves the box once for each value up to it.
    ///
    /// # Errors
    /// See [`MultiInvariant`].
    pub fn grundy(&self, position: &[u64]) -> Result<Nimber> {
        let meter = &mut self.limits.meter();
        let space = self.space_up_to(position, meter)?;
        let (Space { sides, board, moves }, mut last) = (&space, 0);
        grid::each_value(moves, *board, sides, &Region::default(), meter, |value, cells| {
            last = value;
            !cells.contains(space.corner())
        })?;
        Ok(Nimber(last.into()))
    }

    /// Whether one move leads from `from` to `to`.
    ///
    /// # Errors
    /// See [`MultiInvariant`].
    pub fn is_legal(&self, from: &[u64], to: &[u64]) -> Result<bool> {
        same_dimension(self.heaps, from.len())?;
        same_dimension(self.heaps, to.len())?;
        let Some(taken) = minus(from, to).filter(|_| from != to) else { return Ok(false) };
        match self.stars.checked_sub(1) {
            None => Ok((self.first_moves)(&taken)),
            Some(stars) => Ok(Self { stars, ..self.clone() }.outcome(&taken)? == Outcome::P),
        }
    }

    /// The P-positions in a box.
    ///
    /// # Errors
    /// See [`MultiInvariant`].
    pub fn p_positions(&self, sides: &[u64]) -> Result<Vec<Vec<u64>>> {
        let meter = &mut self.limits.meter();
        let space = self.space(sides, meter)?;
        space.list(space.solve(meter)?.iter(), meter)
    }

    /// The moves in a box.
    ///
    /// # Errors
    /// See [`MultiInvariant`].
    pub fn moves(&self, sides: &[u64]) -> Result<Vec<Vec<u64>>> {
        let meter = &mut self.limits.meter();
        let space = self.space(sides, meter)?;
        space.list(space.moves.iter().filter(|&taken| taken != Position::ORIGIN), meter)
    }

    fn space(&self, sides: &[u64], meter: &mut Meter) -> Result<Space> {
        same_dimension(self.heaps, sides.len())?;
        let (&height, others) = sides.split_last().expect("there is a heap");
        let first = u64::from(!sides.contains(&0));
        let width = others.iter().try_fold(first, |width, &side| width.checked_mul(side));
        let board = Board::new(width.ok_or(TOO_LARGE)?, height);
        grid::afford(board, meter)?;
        let corner: Vec<u64> = sides.iter().map(|side| side.saturating_sub(1)).collect();
        let mut taken = vec![0; self.heaps];
        let moves = Cells::from_fn(board, 4 + self.heaps as u64, meter, |_| {
            advance(&mut taken, &corner);
            Ok((self.first_moves)(&taken))
        })?;
        let mut space = Space { sides: others.to_vec(), board, moves };
        for _ in 0..self.stars {
            space.moves = space.solve(meter)?;
        }
        Ok(space)
    }

    fn space_up_to(&self, corner: &[u64], meter: &mut Meter) -> Result<Space> {
        let sides: Option<Vec<u64>> = corner.iter().map(|heap| heap.checked_add(1)).collect();
        same_dimension(self.heaps, corner.len())?;
        self.space(&sides.ok_or(TOO_LARGE)?, meter)
    }
}

/// A box, as a board: the last heap is the row, and the others are the digits of the column.
struct Space {
    /// Those of all heaps but the last.
    sides: Vec<u64>,
    board: Board,
    moves: Cells,
}

impl Space {
    fn solve(&self, meter: &mut Meter) -> Result<Cells> {
        grid::solve(&self.moves, self.board, &self.sides, meter)
    }

    fn corner(&self) -> Position {
        self.board.corner().unwrap_or_default()
    }

    /// Those of the corner. It has the most in every heap, so a subtraction never borrows.
    fn options(&self) -> impl Iterator<Item = Position> {
        self.moves.options(self.corner())
    }

    fn list(
        &self,
        cells: impl Iterator<Item = Position>,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u64>>> {
        let (mut positions, mut heaps) = (PositionList::default(), vec![0; self.sides.len() + 1]);
        for Position { mut x, y } in cells {
            meter.spend(4 * heaps.len() as u64)?;
            heaps.fill(y);
            for (heap, side) in heaps.iter_mut().zip(&self.sides).rev() {
                (x, *heap) = (x / side, x % side);
            }
            positions.push(&heaps, meter)?;
        }
        positions.into_sorted(meter)
    }
}
