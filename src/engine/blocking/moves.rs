//! Splits a move set into parts that share no move, so that each P-option is weighed once.

use super::window::WeightWindow;
use crate::position::Position;
use crate::rules::convention::Convention;
use crate::rules::moves::{MoveSet, Progression};
use crate::rules::region::Region;

/// The longest step in either heap. Longer steps have so many lines that most stay empty.
const LONGEST_STEP: u64 = 32;
/// The widest band. Each of its diagonals costs a step for each P-position.
const WIDEST_BAND: u64 = 1 << 13;
/// The highest row at which a ray, or one of the first 1,024 columns, may start. Lines are stored
/// from row 0.
const HIGHEST_START: u64 = 1 << 16;

/// A game that the blocking sieve can play. Each part comes with the weight of its P-options.
pub(crate) struct DisjointMoves {
    /// Each takes from `x`. Those of one direction have one step, and stand together.
    pub(super) runs: Vec<(Progression, u64)>,
    /// The weight of any number of tokens from `y`, or zero if that is no move.
    pub(super) column_weight: u64,
    /// Those in the column have the weight that `column_weight` lacks.
    pub(super) leaps: Vec<(Position, u64)>,
    /// A bound on the weight of the lines through a cell.
    pub(super) heaviest: u128,
    pub(super) all: MoveSet,
    pub(super) region: Region,
    pub(super) convention: Convention,
}

impl DisjointMoves {
    /// `None` unless each progression is a short ray or its tail, with a direction of its own, a
    /// vertical one has a step of 1, the band is narrow, and the forbiddable moves are whole parts.
    pub(crate) fn new(moves: &MoveSet, region: &Region, convention: &Convention) -> Option<Self> {
        let (k, m) = (convention.threshold(), moves.band_width().unwrap_or(1));
        let mut rays = moves.progressions().to_vec();
        rays.retain(|&ray| ray != Progression::COLUMN);
        let is_short = |&Progression { start, step }: &Progression| {
            step.x > 0
                && step.x.max(step.y) <= LONGEST_STEP
                && start.x.max(start.y) <= HIGHEST_START
        };
        let is_alone =
            |ray: &Progression| ray.start.by_slope(ray.step).is_eq() && ray.is_alone_in(&rays);
        let heaviest = u128::from(k) * (rays.len() as u128 + u128::from(m > 1)).max(1);
        let is_possible = m <= WIDEST_BAND
            && heaviest <= WeightWindow::<8>::CAPACITY
            && [0, 1024].iter().all(|&x| region.rows(x).start <= HIGHEST_START)
            && (rays.iter().all(is_short) && rays.iter().all(is_alone));
        is_possible.then_some(())?;

        // The band keeps the moves that it shares with a ray, and the column those that take no `x`.
        for ray in rays.iter_mut().filter(|_| m > 1) {
            while ray.start.x.abs_diff(ray.start.y) < m {
                ray.start = ray.start.plus(ray.step)?;
            }
        }
        for Progression { start, step } in moves.band_progressions(Position::new(m, m)) {
            rays.push(Progression {
                start: if start.x > 0 { start } else { start.plus(step)? },
                step,
            });
        }
        rays.sort_unstable_by_key(Progression::by_step);
        let column = Progression { start: Position::new(0, m), ..Progression::COLUMN };

        let only = convention.blocking.as_ref().and_then(|blocking| blocking.only.as_ref());
        let is_whole_parts = |only: &MoveSet| {
            only.band_width().is_none()
                && only.leaps().is_empty()
                && only.progressions().iter().all(|run| *run == column || rays.contains(run))
        };
        only.is_none_or(is_whole_parts).then_some(())?;
        let weight = |taken| if only.is_none_or(|only| only.contains(taken)) { 1 } else { k };
        let column_weight =
            if moves.covers(Progression::COLUMN) { weight(column.start) } else { 0 };
        let short = (1..m).map(|j| Position::new(0, j)).map(|at| (at, weight(at) - column_weight));
        let leaps = moves.leaps().iter().map(|&leap| (leap, weight(leap))).chain(short);
        Some(Self {
            runs: rays.iter().map(|&run| (run, weight(run.start))).collect(),
            column_weight,
            leaps: leaps.filter(|&(_, weight)| weight > 0).collect(),
            heaviest,
            all: moves.clone(),
            region: region.clone(),
            convention: convention.clone(),
        })
    }
}
