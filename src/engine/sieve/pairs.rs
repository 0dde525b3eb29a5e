//! The sieve for symmetric extensions of Wythoff by rays and leaps: one triangle, one pair a column.
//!
//! Each heap is in exactly one pair, so column `x` either mirrors an earlier pair, which the marked
//! rows tell, or has its pair at the lowest free cell above the diagonal. A mirror `(b, a)` can
//! attack that triangle only along a steep ray or by a leap. Its lines are marked as soon as
//! `(a, b)` is found, which is safe because their cells before `(b, a)` lie below the diagonal.

use super::pencil::{Cut, Pencil};
use super::sweep::reachable;
use crate::engine::source::{Goal, Source};
use crate::error::Result;
use crate::limits::Meter;
use crate::moves::{MoveSet, Progression};
use crate::position::Position;

/// The longest leap for which a ring of recent pairs stays small.
const MAX_LEAP: u64 = 1 << 16;

#[derive(Debug)]
struct Direction {
    pencil: Pencil,
    step: Position,
    cut: Cut,
}

#[derive(Debug)]
pub(super) struct PairSieve {
    /// Rows, then diagonals, then the other rays.
    directions: Vec<Direction>,
    leaps: Vec<Position>,
    /// The pair of column `x`, if it has one, is at `x` modulo the length, a power of two.
    recent: Vec<Position>,
    /// The next column to settle, and the first that is not wanted.
    next: u64,
    end: u64,
    /// The lowest diagonal `y − x` that holds no pair.
    open_diagonal: u64,
}

impl PairSieve {
    pub(super) fn accepts(moves: &MoveSet) -> bool {
        let fits = |run: &Progression| {
            *run == Progression::COLUMN || run.is_ray() && Pencil::fits(run.step)
        };
        moves.band_width().is_none()
            && [Progression::ROW, Progression::DIAGONAL].iter().all(|&ray| moves.covers(ray))
            && moves.progressions().iter().all(fits)
            && moves.leaps().iter().all(|leap| leap.x < MAX_LEAP)
            && moves.is_symmetric()
    }

    pub(super) fn new(moves: &MoveSet, meter: &mut Meter) -> Result<Self> {
        let queen = MoveSet::wythoff();
        let others = moves.progressions().iter().filter(|&&ray| !queen.covers(ray));
        let directions = [&Progression::ROW, &Progression::DIAGONAL]
            .into_iter()
            .chain(others)
            .map(|ray| Direction {
                pencil: Pencil::new(ray.step),
                step: ray.step,
                cut: Cut::default(),
            })
            .collect();
        let reach = moves.leaps().last().map_or(0, |leap| leap.x);
        Ok(Self {
            directions,
            leaps: moves.leaps().iter().copied().collect(),
            recent: meter.vec(Position::ORIGIN, (reach + 1).next_power_of_two().into())?,
            next: 0,
            end: u64::MAX,
            open_diagonal: 0,
        })
    }

    fn leapt(&self, at: Position) -> bool {
        self.leaps.iter().filter_map(|&leap| at.minus(leap)).any(|target| {
            let pair = target.min(target.mirrored());
            self.recent[pair.x as usize & (self.recent.len() - 1)] == pair
        })
    }
}

impl Source for PairSieve {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        reachable(self.next)?;
        for direction in &mut self.directions {
            if direction.step.y < direction.step.x {
                direction.pencil.live.start =
                    self.next as i64 - direction.pencil.cut(self.next).shift - 512;
            }
        }
        for slot in out {
            let x = self.directions[0].pencil.next_free(Cut::default(), self.next);
            if x >= self.end {
                break;
            }
            for direction in &mut self.directions {
                direction.cut = direction.pencil.cut(x);
            }
            self.open_diagonal =
                self.directions[1].pencil.next_free(Cut::default(), self.open_diagonal);
            let mut y = x + self.open_diagonal;
            loop {
                meter.spend(8)?;
                let closed =
                    self.directions.iter().fold(0, |bits, d| bits | d.pencil.window(d.cut, y));
                if closed == u64::MAX {
                    y += 64;
                    for direction in &mut self.directions {
                        y = direction.pencil.next_free(direction.cut, y);
                    }
                    continue;
                }
                y += u64::from(closed.trailing_ones());
                if !self.leapt(Position::new(x, y)) {
                    break;
                }
                y += 1;
            }
            for Direction { pencil, step, cut } in &mut self.directions {
                pencil.mark(*cut, y, meter)?;
                if step.y > step.x {
                    pencil.mark(pencil.cut(y), x, meter)?;
                }
            }
            *slot = Position::new(x, y);
            let ring = self.recent.len() - 1;
            self.recent[x as usize & ring] = *slot;
            *filled += 1;
            self.next = x + 1;
        }
        Ok(())
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let (Goal::Columns(columns) | Goal::Count(columns)) = goal;
        meter.afford_memory(u128::from(columns) / 8)
    }

    fn stop_before(&mut self, column: u64) {
        self.end = self.end.min(column);
    }
}
