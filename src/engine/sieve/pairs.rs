//! The sieve for symmetric extensions of Wythoff by rays and leaps: one triangle, one pair a column.
//!
//! Each heap is in exactly one pair, so column `x` either mirrors an earlier pair, which the marked
//! rows tell, or has its pair at the lowest free cell above the diagonal. A mirror `(b, a)` can
//! attack that triangle only along a steep ray or by a leap. Its lines are marked as soon as
//! `(a, b)` is found, which is safe because their cells before `(b, a)` lie below the diagonal.

use super::pencil::{Cut, Pencil};
use super::strip::Strip;
use super::sweep::reachable;
use crate::engine::source::{Goal, Source};
use crate::error::Result;
use crate::limits::Meter;
use crate::moves::{MoveSet, Progression};
use crate::position::Position;

/// The longest leap for which a ring of recent pairs stays small.
const MAX_LEAP: u64 = 1 << 16;

/// The most pairs of rays, besides Wythoff's. The loop is compiled once for each number.
const MAX_RAY_PAIRS: usize = 8;

/// A ray `(p, q)` with `p < q`, and its mirror.
#[derive(Debug)]
struct RayPair {
    steep: Pencil,
    shallow: Pencil,
}

#[derive(Debug)]
struct Leaps {
    moves: Vec<Position>,
    /// The pair of column `x`, if it has one, is at `x` modulo the length, a power of two.
    recent: Vec<Position>,
}

impl Leaps {
    fn slot(&self, x: u64) -> usize {
        x as usize & (self.recent.len() - 1)
    }

    fn attack(&self, at: Position) -> bool {
        self.moves.iter().filter_map(|&leap| at.minus(leap)).any(|Position { x, y }| {
            self.recent[self.slot(x.min(y))] == Position::new(x.min(y), x.max(y))
        })
    }
}

#[derive(Debug)]
pub(super) struct PairSieve {
    rows: Strip,
    /// By `y − x`.
    diagonals: Strip,
    rays: Vec<RayPair>,
    leaps: Leaps,
    /// The next column to settle, and the first that is not wanted.
    next: u64,
    end: u64,
    /// Every diagonal below this holds a pair.
    open_diagonal: u64,
}

fn steep_rays(moves: &MoveSet) -> impl Iterator<Item = Position> {
    moves.progressions().iter().map(|ray| ray.step).filter(|step| 0 < step.x && step.x < step.y)
}

impl PairSieve {
    pub(super) fn accepts(moves: &MoveSet) -> bool {
        let fits = |run: &Progression| {
            *run == Progression::COLUMN || run.is_ray() && Pencil::fits(run.step)
        };
        moves.band_width().is_none()
            && [Progression::ROW, Progression::DIAGONAL].iter().all(|&ray| moves.covers(ray))
            && moves.progressions().iter().all(fits)
            && steep_rays(moves).count() <= MAX_RAY_PAIRS
            && moves.leaps().iter().all(|leap| leap.x < MAX_LEAP)
            && moves.is_symmetric()
    }

    pub(super) fn new(moves: &MoveSet, meter: &mut Meter) -> Result<Self> {
        let pair = |step: Position| RayPair {
            steep: Pencil::new(step),
            shallow: Pencil::new(step.mirrored()),
        };
        let reach = moves.leaps().last().map_or(0, |leap| leap.x);
        let recent = meter.vec(Position::ORIGIN, (reach + 1).next_power_of_two().into())?;
        Ok(Self {
            rows: Strip::default(),
            diagonals: Strip::default(),
            rays: steep_rays(moves).map(pair).collect(),
            leaps: Leaps { moves: moves.leaps().iter().copied().collect(), recent },
            next: 0,
            end: u64::MAX,
            open_diagonal: 0,
        })
    }

    #[inline(never)]
    fn run<const RAYS: usize>(
        &mut self,
        out: &mut [Position],
        filled: &mut usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { rows, diagonals, leaps, .. } = self;
        let rays: &mut [RayPair; RAYS] =
            self.rays.as_mut_slice().try_into().expect("RAYS is their number");
        let (mut next, mut open_diagonal) = (self.next, self.open_diagonal);
        let (live_rows, live_diagonals) = (next as i64..i64::MAX, open_diagonal as i64..i64::MAX);
        let has_leaps = !leaps.moves.is_empty();

        for slot in out {
            let x = rows.next_free(next as i64) as u64;
            if x >= self.end {
                break;
            }
            let mut cuts = rays.each_mut().map(|ray| [ray.steep.cut(x), ray.shallow.cut(x)]);
            let cuts = cuts.as_flattened_mut();
            let mut y = x + open_diagonal;
            let mut on_diagonals = diagonals.window(open_diagonal as i64);
            open_diagonal += u64::from(on_diagonals.trailing_ones());

            // Every cell of column `x` from the diagonal up to, but not including, `y` is N.
            loop {
                let closed = on_diagonals | rows.window(y as i64);
                let closed = cuts.iter().fold(closed, |closed, cut| closed | cut.window(y));
                y += u64::from(closed.trailing_ones());
                if closed != u64::MAX {
                    if !(has_leaps && leaps.attack(Position::new(x, y))) {
                        break;
                    }
                    y += 1;
                } else if let Some(far) = cuts.iter_mut().find_map(|cut| cut.repeat_jump(y)) {
                    y = far;
                } else {
                    meter.spend(30 * (1 + RAYS as u64))?;
                    y = x + diagonals.next_free(rows.next_free(y as i64) - x as i64) as u64;
                    for cut in &mut *cuts {
                        y = cut.next_free(y);
                    }
                }
                on_diagonals = diagonals.window((y - x) as i64);
            }

            rows.mark(y as i64, 1 << (y % 64), &live_rows, meter)?;
            diagonals.mark((y - x) as i64, 1 << ((y - x) % 64), &live_diagonals, meter)?;
            for cut in cuts {
                cut.mark(y, meter)?;
            }
            for ray in &mut *rays {
                if ray.steep.line(y, x) >= ray.steep.live.start {
                    ray.steep.cut(y).mark(x, meter)?;
                }
            }
            *slot = Position::new(x, y);
            *filled += 1;
            if has_leaps {
                let place = leaps.slot(x);
                leaps.recent[place] = *slot;
            }
            next = x + 1;
        }
        (self.next, self.open_diagonal) = (next, open_diagonal);
        meter.spend(*filled as u64 * (10 + 8 * RAYS + 2 * self.leaps.moves.len()) as u64)
    }
}

impl Source for PairSieve {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        reachable(self.next)?;
        // A line is dead if it meets the triangle only before column `next`, or only from `end` on.
        // The margin covers the differences between classes.
        const MARGIN: i64 = 512;
        for RayPair { steep, shallow } in &mut self.rays {
            shallow.live.start = shallow.line(self.next, self.next) - MARGIN;
            if reachable(self.end).is_ok() {
                steep.live.start = steep.line(self.end, self.end) - MARGIN;
            }
        }
        let run = [
            Self::run::<0>,
            Self::run::<1>,
            Self::run::<2>,
            Self::run::<3>,
            Self::run::<4>,
            Self::run::<5>,
            Self::run::<6>,
            Self::run::<7>,
            Self::run::<MAX_RAY_PAIRS>,
        ];
        run[self.rays.len()](self, out, filled, meter)
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let (Goal::Columns(columns) | Goal::Count(columns)) = goal;
        meter.afford_memory(u128::from(columns) / 8)
    }

    fn stop_before(&mut self, column: u64) {
        self.end = self.end.min(column);
    }
}
