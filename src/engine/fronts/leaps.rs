//! The P-positions of leaps alone in normal play, where a lane is one bit.
//!
//! The cell `(x, y)` is the bit at the *place* `(x + y)·stride + x`. So a front is a run of bits, and
//! a leap goes back the same distance from every cell. A front's P-positions are the bits that no
//! earlier front has set, once it is shifted by a leap. The stride leaves so many clear bits between
//! the fronts that a leap off the board ends on one.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::engine::bits::{Bits, mask, words_of};
use crate::engine::parts::only_leaps;
use crate::error::Result;
use crate::limits::Meter;
use crate::position::{Board, Position};
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;

/// The words that are settled together.
const RUN: usize = 8;
/// The longest side of a board.
const LONGEST_SIDE: u64 = 1 << 28;
/// The steps for a front by itself, and for each leap in each run.
const FRONT_STEPS: u64 = 10;
const LEAP_STEPS: u64 = 2;

pub(crate) struct LeapJob {
    places: Places,
    /// By their totals.
    leaps: Vec<Position>,
    /// The vector instructions to use.
    pub(super) level: Level,
}

#[derive(Clone, Copy)]
struct Places {
    board: Board,
    stride: u64,
}

impl Places {
    /// A stride and a word come before the first front, for its leaps to read.
    #[inline]
    fn of(self, front: u64, lane: u64) -> u64 {
        (front + 1) * self.stride + 64 + lane
    }

    fn fronts(self) -> u64 {
        self.board.width + self.board.height - 1
    }

    fn end(self) -> u64 {
        self.of(self.fronts(), self.board.width) + 64 * RUN as u64
    }
}

impl LeapJob {
    /// `None` unless the play is normal, the region is whole, and the game has [only leaps](only_leaps).
    pub(crate) fn new(
        moves: &MoveSet,
        region: &Region,
        convention: &Convention,
        board: Board,
    ) -> Option<Self> {
        if !convention.is_normal()
            || !region.is_whole()
            || board.width.max(board.height) > LONGEST_SIDE
        {
            return None;
        }
        let mut leaps = only_leaps(moves, board)?;
        leaps.sort_unstable_by_key(|leap| leap.x + leap.y);
        let longest = leaps.iter().map(|leap| leap.x.max(leap.y)).max().unwrap_or(0);
        let stride = board.width.min(board.height) + longest + 1;
        Some(Self { places: Places { board, stride }, leaps, level: Level::new() })
    }

    /// About the steps that it takes.
    pub(crate) fn steps(&self) -> u128 {
        let fronts = u128::from(self.places.fronts());
        let runs = self.places.board.cells() / (64 * RUN as u128) + fronts;
        fronts * u128::from(FRONT_STEPS) + runs * self.leaps.len() as u128 * u128::from(LEAP_STEPS)
    }

    pub(crate) fn bytes(&self) -> u128 {
        (self.places.end() / 8).into()
    }

    /// Settles the board, and tells of any of its cells whether it is P.
    pub(crate) fn solve(&self, meter: &mut Meter) -> Result<impl Fn(Position) -> bool + use<>> {
        meter.afford_memory(self.bytes())?;
        meter.afford_steps(self.steps() / 2)?;
        let mut bits = Bits::new(self.places.end().into(), meter)?;
        dispatch!(self.level, _ => self.settle_fronts(bits.words_mut(), meter))?;
        let places = self.places;
        Ok(move |Position { x, y }| bits.get(places.of(x + y, x)))
    }

    #[inline(always)]
    fn settle_fronts(&self, words: &mut [u64], meter: &mut Meter) -> Result<()> {
        let (places, Board { width, height }) = (self.places, self.places.board);
        let distance = |leap: &Position| (leap.x + leap.y) * places.stride + leap.x;
        let (distances, mut fitting) = (Vec::from_iter(self.leaps.iter().map(distance)), 0);
        for front in 0..places.fronts() {
            while self.leaps.get(fitting).is_some_and(|leap| leap.x + leap.y <= front) {
                fitting += 1;
            }
            let (first, end) = ((front + 1).saturating_sub(height), width.min(front + 1));
            let cells = places.of(front, first)..places.of(front, end);
            let runs = settle(words, cells, &distances[..fitting]);
            meter.spend(FRONT_STEPS + runs * fitting as u64 * LEAP_STEPS)?;
            meter.report(front + 1, places.fronts());
        }
        Ok(())
    }
}

/// Sets those `cells` from which no distance goes back to a set bit. Gives the number of runs.
#[inline(always)]
fn settle(words: &mut [u64], cells: Range<u64>, distances: &[u64]) -> u64 {
    let indices = words_of(&cells);
    for first in indices.clone().step_by(RUN) {
        let mut reached = [0; RUN];
        for &distance in distances {
            let (earlier, shift) = (first - distance / 64 - 1, distance % 64);
            let earlier = &words[earlier as usize..][..=RUN];
            for word in 0..RUN {
                reached[word] |= earlier[word + 1] << shift | earlier[word] >> 1 >> (63 - shift);
            }
        }
        let run = &mut words[first as usize..][..RUN];
        if first > indices.start && first + (RUN as u64) < indices.end {
            run.iter_mut().zip(reached).for_each(|(word, reached)| *word = !reached);
        } else {
            for (index, (word, reached)) in (first..indices.end).zip(run.iter_mut().zip(reached)) {
                *word |= !reached & mask(index, &cells);
            }
        }
    }
    (indices.end - indices.start).div_ceil(RUN as u64)
}
