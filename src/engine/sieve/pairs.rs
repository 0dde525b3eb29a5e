//! The sieve for symmetric extensions of Wythoff by rays and leaps: one triangle, one pair a column.
//!
//! Each heap is in exactly one pair, so column `x` either mirrors an earlier pair, which the marked
//! rows tell, or has its pair at the lowest free cell above the diagonal. A mirror `(b, a)` can
//! attack that triangle only along a steep ray or by a leap. Its lines are marked as soon as
//! `(a, b)` is found, which is safe because their cells before `(b, a)` lie below the diagonal.

use super::climb::{Marks, lowest_free};
use super::beam::WIDEST;
use super::block::{self, Blocks};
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

    /// Finds the next pair. It leaves its mirror unmarked.
    #[inline]
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Position>> {
        let x = self.pencils[0].skip(self.next, 1);
        if x >= self.end {
            return Ok(None);
        }
        self.pencils[1..].iter_mut().for_each(|pencil| _ = pencil.at(x));
        let mut y = self.pencils[1].skip(x + self.open_diagonal, 1);
        self.open_diagonal = y - x;
        // Every cell of column `x` from the diagonal up to, but not including, `y` is N.
        loop {
            y = lowest_free(&mut self.pencils, y, meter)?;
            if self.leaps.admit(Position::new(x, y)) {
                break;
            }
            y += 1;
        }
        self.pencils.iter_mut().try_for_each(|pencil| pencil.mark(y, meter))?;
        self.next = x + 1;
        Ok(Some(Position::new(x, y)))
    }

    /// Settles what blocks it can, and gives their number of pairs. It leaves their mirrors
    /// unmarked, so it stops short of any column that could hold one.
    fn run_blocks(&mut self, out: &mut [Position], meter: &mut Meter) -> Result<usize> {
        let ready = self.blocks.as_mut().filter(|blocks| out.len() >= WIDEST && blocks.is_ready(self.next));
        let Some(blocks) = ready else { return Ok(0) };
        let mut columns = self.next..self.end.min(self.next + self.open_diagonal);
        let found = blocks.run(&mut self.pencils, &mut columns, &mut self.open_diagonal, out, meter)?;
        self.next = columns.start;
        Ok(found)
    }

    fn mark_mirrors(&mut self, pairs: &[Position], meter: &mut Meter) -> Result<()> {
        for steep in self.pencils[2..].iter_mut().step_by(2) {
            for &Position { x, y } in pairs {
                if steep.line(y, x) >= steep.live.start {
                    steep.at(y).mark(x, meter)?;
                }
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
        while *filled < out.len() {
            let mut found = self.run_blocks(&mut out[*filled..], meter)?;
            if found == 0 {
                if out.len() - *filled < WIDEST.min(*filled) {
                    break;
                }
                let Some(pair) = self.step(meter)? else { break };
                (out[*filled], found) = (pair, 1);
            }
            *filled += found;
            self.mark_mirrors(&out[*filled - found..*filled], meter)?;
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
