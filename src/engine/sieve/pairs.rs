//! The sieve for symmetric extensions of Wythoff by rays and leaps: one triangle, one pair a column.
//!
//! Each heap is in exactly one pair, so column `x` either mirrors an earlier pair, which the marked
//! rows tell, or has its pair at the lowest free cell above the diagonal. A mirror `(b, a)` can
//! attack that triangle only along a steep ray or by a leap. Its lines may be marked as soon as
//! `(a, b)` is found, which is safe because their cells before `(b, a)` lie below the diagonal.

use super::beam::WIDEST;
use super::block::{self, Blocks};
use super::climb::{Marks, lowest_free};
use super::pencil::Pencil;
use super::sweep::reachable;
use crate::engine::source::{Goal, Source};
use crate::error::Result;
use crate::limits::Meter;
use crate::moves::{MoveSet, Progression};
use crate::position::Position;

/// The longest leap for which a ring of recent pairs stays small.
const MAX_LEAP: u64 = 1 << 16;

#[derive(Debug)]
struct Leaps {
    moves: Vec<Position>,
    /// The pair of column `x`, if it has one, is at `x` modulo the length, a power of two.
    recent: Vec<Position>,
}

impl Leaps {
    /// Whether no leap from `pair` reaches a P-position. If none does, it is noted as one.
    #[inline]
    fn admit(&mut self, pair: Position) -> bool {
        if self.moves.is_empty() {
            return true;
        }
        let last = self.recent.len() - 1;
        let attacked =
            self.moves.iter().filter_map(|&leap| pair.minus(leap)).any(|Position { x, y }| {
                self.recent[x.min(y) as usize & last] == Position::new(x.min(y), x.max(y))
            });
        if !attacked {
            self.recent[pair.x as usize & last] = pair;
        }
        !attacked
    }
}

#[derive(Debug)]
pub(super) struct PairSieve {
    /// Rows, diagonals, and then each steep ray followed by its mirror.
    pencils: Vec<Pencil>,
    leaps: Leaps,
    /// The fast path, for the games that it suits.
    blocks: Option<Box<dyn Blocks>>,
    /// The next column to settle, and the first that is not wanted.
    next: u64,
    end: u64,
    /// Every diagonal `y − x` below this holds a pair.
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
            && moves.leaps().iter().all(|leap| leap.x < MAX_LEAP)
            && moves.is_symmetric()
    }

    pub(super) fn new(moves: &MoveSet, meter: &mut Meter) -> Result<Self> {
        let queen = [Progression::ROW.step, Progression::DIAGONAL.step];
        let steps =
            queen.into_iter().chain(steep_rays(moves).flat_map(|step| [step, step.mirrored()]));
        let reach = moves.leaps().last().map_or(0, |leap| leap.x);
        let recent = meter.vec(Position::ORIGIN, (reach + 1).next_power_of_two().into())?;
        let pencils: Vec<Pencil> = steps.map(Pencil::new).collect();
        Ok(Self {
            blocks: block::for_pencils(&pencils).filter(|_| moves.leaps().is_empty()),
            pencils,
            leaps: Leaps { moves: moves.leaps().iter().copied().collect(), recent },
            next: 0,
            end: u64::MAX,
            open_diagonal: 0,
        })
    }

    /// Finds pairs one at a time, in the columns before `end`, and gives their number. It leaves
    /// their mirrors unmarked, so it stops short of any column that could hold one.
    ///
    /// `N` is the number of pencils, so that loops over them unroll, or else zero.
    #[inline(never)]
    fn run_columns<const N: usize>(
        &mut self,
        mut end: u64,
        out: &mut [Position],
        meter: &mut Meter,
    ) -> Result<usize> {
        let pencils = if N == 0 { &mut self.pencils[..] } else { &mut self.pencils[..N] };
        let (mut next, mut open_diagonal, mut found) = (self.next, self.open_diagonal, 0);
        for slot in out {
            let x = pencils[0].skip::<1>(next);
            if x >= end {
                next = x;
                break;
            }
            pencils[1..].iter_mut().for_each(|pencil| _ = pencil.at(x));
            let mut y = x + open_diagonal;
            open_diagonal += u64::from(pencils[1].window(y).trailing_ones());
            // Every cell of column `x` from the diagonal up to, but not including, `y` is N.
            loop {
                y = lowest_free(pencils, y, meter)?;
                if self.leaps.admit(Position::new(x, y)) {
                    break;
                }
                y += 1;
            }
            for pencil in &mut *pencils {
                pencil.mark(y, meter)?;
            }
            (*slot, found, next, end) = (Position::new(x, y), found + 1, x + 1, end.min(y));
        }
        (self.next, self.open_diagonal) = (next, open_diagonal);
        Ok(found)
    }

    /// Settles what blocks it can, and gives their number of pairs. It leaves their mirrors
    /// unmarked, so it stops short of any column that could hold one.
    fn run_blocks(&mut self, out: &mut [Position], meter: &mut Meter) -> Result<usize> {
        let Some(blocks) = &mut self.blocks else { return Ok(0) };
        let mut columns = self.next..self.end.min(self.next + self.open_diagonal);
        let found =
            blocks.run(&mut self.pencils, &mut columns, &mut self.open_diagonal, out, meter)?;
        self.next = columns.start;
        Ok(found)
    }

    /// Marks the mirrors of `pairs`, none of which lies below `lowest_diagonal`.
    fn mark_mirrors(
        &mut self,
        pairs: &[Position],
        lowest_diagonal: u64,
        meter: &mut Meter,
    ) -> Result<()> {
        // A mirror past the last column attacks nothing that is wanted.
        if pairs.first().is_some_and(|first| first.x + lowest_diagonal < self.end) {
            for steep in self.pencils[2..].iter_mut().step_by(2) {
                steep.mark_cells(pairs.iter().map(|pair| pair.mirrored()), meter)?;
            }
        }
        meter.spend((pairs.len() * (3 * self.pencils.len() + 2 * self.leaps.moves.len())) as u64)
    }

    /// A line is dead if it meets the triangle only before column `next`, or only from `end` on.
    fn retire_lines(&mut self) {
        // Covers the differences between a pencil's classes.
        const MARGIN: i64 = 512;
        for (index, pencil) in self.pencils.iter_mut().enumerate() {
            pencil.live.start = match index {
                1 => self.open_diagonal as i64,
                _ if index == 0 || index % 2 == 1 => pencil.line(self.next, self.next) - MARGIN,
                _ if reachable(self.end).is_ok() => pencil.line(self.end, self.end) - MARGIN,
                _ => i64::MIN,
            };
        }
    }
}

impl Source for PairSieve {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        reachable(self.next)?;
        self.retire_lines();
        let run_columns = match self.pencils.len() {
            2 => Self::run_columns::<2>,
            4 => Self::run_columns::<4>,
            _ => Self::run_columns::<0>,
        };
        // The last few places are left empty if blocks could not use them.
        while out.len() - *filled >= (*filled).clamp(1, WIDEST) && self.next < self.end {
            let room = &mut out[*filled..];
            let resume = self.blocks.as_ref().map_or(u64::MAX, |blocks| blocks.resume());
            let lowest_diagonal = self.open_diagonal;
            let mut found = if self.next < resume { 0 } else { self.run_blocks(room, meter)? };
            if found == 0 {
                let end = self.end.min(resume.max(self.next + WIDEST as u64));
                found = run_columns(self, end, room, meter)?;
            }
            *filled += found;
            self.mark_mirrors(&room[..found], lowest_diagonal, meter)?;
        }
        Ok(())
    }

    /// At least every other column has a pair. Each pair keeps a line of every steep ray, and
    /// takes a diagonal of its own, which moves the live rows one further from the column.
    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let pairs = match goal {
            Goal::Columns(columns) => columns / 2,
            Goal::Count(count) => count,
        };
        meter.afford_memory(u128::from(pairs / 8) * (self.pencils.len() / 2) as u128)
    }

    fn stop_before(&mut self, column: u64) {
        self.end = self.end.min(column);
    }
}
