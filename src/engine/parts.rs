//! A move set on one board, as engines that visit every cell read it: by lines and by single moves.

use crate::position::{Board, Position};
use crate::rules::moves::{MoveSet, Progression};

/// The progressions with one step. They reach from a cell all that they reach from the cell one step
/// back, and one more option for each start. So a line can keep one summary for them all.
pub(super) struct Family {
    pub(super) step: Position,
    pub(super) starts: Vec<Position>,
}

impl Family {
    pub(super) fn has_ray(&self) -> bool {
        self.starts.contains(&self.step)
    }
}

pub(super) struct Parts {
    /// Those with a ray come first. The band is in the diagonal's.
    pub(super) families: Vec<Family>,
    pub(super) leaps: Vec<Position>,
}

impl Parts {
    /// The moves that fit `board`, which is not empty. A progression becomes leaps if it `is_short`,
    /// given its step and how many of its moves fit.
    pub(super) fn new(moves: &MoveSet, board: Board, is_short: fn(Position, u128) -> bool) -> Self {
        let corner = Position::new(board.width - 1, board.height - 1);
        let (short, mut long): (Vec<Progression>, Vec<_>) =
            moves.progressions().iter().partition(|run| {
                let count = run.count_within(corner);
                count <= 1 || is_short(run.step, count)
            });
        long.extend(moves.band_progressions(corner));
        long.sort_unstable_by_key(Progression::by_step);
        let family = |runs: &[Progression]| Family {
            step: runs[0].step,
            starts: runs.iter().map(|run| run.start).collect(),
        };
        let families = long.chunk_by(|a, b| a.step == b.step).map(family);
        let (mut families, without_ray): (Vec<_>, Vec<_>) = families.partition(Family::has_ray);
        families.extend(without_ray);
        let fitting = moves.leaps().iter().copied().filter(|&leap| board.contains(leap));
        let leaps = fitting.chain(short.iter().flat_map(|run| run.within(corner))).collect();
        Self { families, leaps }
    }

    /// The leaps and all the starts.
    pub(super) fn first_moves(&self) -> impl Iterator<Item = Position> {
        self.families.iter().flat_map(|family| &family.starts).chain(&self.leaps).copied()
    }
}

/// The number of moves that fit `board`, or more if its parts overlap or it has a band.
pub(crate) fn move_count(moves: &MoveSet, board: Board) -> u128 {
    let Some(corner) = board.corner() else { return 0 };
    let short_side = u128::from(board.width.min(board.height));
    let band = moves.band_width().map_or(0, |m| short_side * 2 * u128::from(m));
    let runs = moves.progressions().iter().map(|run| run.count_within(corner));
    let leaps = moves.leaps().iter().filter(|&&leap| board.contains(leap));
    band + runs.sum::<u128>() + leaps.count() as u128
}

/// No Grundy value on `board` is larger. A value is at most the number of moves, and it is at most
/// `x + y`, because every move lowers that sum.
pub(crate) fn value_bound(moves: &MoveSet, board: Board) -> u64 {
    let total = board.corner().map_or(0, |corner| corner.x.saturating_add(corner.y));
    move_count(moves, board).min(total.into()) as u64
}
