//! The questions that the kernel takes, what each costs, and how it starts.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::Level;

use super::laps;
use super::outcomes::Outcomes;
use super::pass::{STRIP_STEPS, visit_steps};
use super::play::{Counts, Play, Values};
use super::tiling::{SIDE, Shape, Tiling};
use super::words::Layout;
use crate::engine::bits::ones;
use crate::engine::parts::{Parts, value_bound};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;
use crate::table::GrundyTable;
use crate::table::values::{Codes, ValueList};

/// The longest side of a board, and the widest band.
const LONGEST_SIDE: u64 = 1 << 28;
const WIDEST_BAND: u64 = 128;
/// A board is folded only if its sides are within this ratio, and so few words cross the diagonal.
const FOLDED_RATIO: u64 = 4;
const MOST_MIRRORED: usize = 64;

/// A game on a board that is not empty.
pub(super) struct Job<'a> {
    region: &'a Region,
    parts: Parts,
    layout: Layout,
    /// The vector instructions to use.
    pub(super) level: Level,
}

impl<'a> Job<'a> {
    fn new(moves: &MoveSet, region: &'a Region, board: Board) -> Option<Self> {
        let (short, long) = (board.width.min(board.height), board.width.max(board.height));
        if short == 0 || long > LONGEST_SIDE || moves.band_width() > Some(WIDEST_BAND) {
            return None;
        }
        // A long step has many classes of lines, each of which every pass must clear.
        let is_short = |step: Position, count| 32 * count <= (step.x + step.y).into();
        let laid_out = |fitting, is_folded| {
            let parts = Parts::new(moves, fitting, is_short);
            let layout = Layout::new(&parts, Shape::new(board, is_folded))?;
            Some(Self { region, parts, layout, level: Level::new() })
        };
        let can_fold =
            long <= FOLDED_RATIO * short && moves.is_symmetric() && region.is_symmetric();
        let folded = can_fold.then(|| laid_out(Board::square(long), true)).flatten();
        let folded =
            folded.filter(|job| job.layout.overhang + job.layout.crossings() <= MOST_MIRRORED);
        folded.or_else(|| laid_out(board, false))
    }

    /// The steps of one pass that visits every tile.
    fn steps(&self) -> u128 {
        let shape = self.layout.shape;
        shape.tile_count() * u128::from(visit_steps(&self.layout))
            + shape.strips() as u128 * u128::from(STRIP_STEPS)
    }

    fn bytes<P: Play>(&self) -> u128 {
        let shape = self.layout.shape;
        let strip_bytes = 64 + 96 * self.layout.itinerary_len() as u128;
        shape.tile_count() * size_of::<P::Tile>() as u128
            + 2 * self.layout.words() as u128 * size_of::<P::Word>() as u128
            + shape.strips() as u128 * strip_bytes
    }

    /// Settles the region's cells, but those below the row that `lowest` gives for their column.
    fn settle<P: Play>(
        &self,
        play: &P,
        lowest: impl Fn(u64) -> u64,
        meter: &mut Meter,
    ) -> Result<(Tiling, Buffer<P::Tile>)> {
        let shape = self.layout.shape;
        meter.afford_memory(self.bytes::<P>())?;
        meter.afford_steps(if self.region.is_whole() { self.steps() / 2 } else { 0 })?;
        let fronts_of = |x: usize| {
            let (rows, height) = (self.region.rows(x as u64), shape.height as u64);
            let start =
                rows.start.max(lowest(x as u64)).max(if shape.is_folded { x as u64 } else { 0 });
            let end = if x < shape.width { rows.end.min(height) } else { 0 };
            x + start.min(end) as usize..x + end as usize
        };
        let lanes = Buffer::collect((0..shape.width.next_multiple_of(SIDE)).map(fronts_of), meter)?;
        let lanes: &[[Range<usize>; SIDE]] = lanes.as_chunks().0;
        let in_all = |lanes: &[Range<usize>; SIDE]| {
            lanes
                .iter()
                .fold(0..usize::MAX, |all, lane| all.start.max(lane.start)..all.end.min(lane.end))
        };
        let solid = Buffer::collect(lanes.iter().map(in_all), meter)?;

        let (tiling, count) = Tiling::new(shape);
        let (empty, whole) = (P::tile([0; SIDE]), P::tile([u16::MAX; SIDE]));
        let mut tiles = Buffer::with_capacity(count as u128, meter)?;
        tiles.push(empty, meter)?;
        for strip in 0..shape.strips() {
            let first = SIDE * strip;
            let before =
                |front: usize| ((1u32 << front.saturating_sub(first).min(SIDE)) - 1) as u16;
            for tile in shape.tiles(strip) {
                let is_solid = solid[tile].start <= first && first + SIDE <= solid[tile].end;
                if is_solid && !self.region.has_holes() {
                    tiles.push(whole, meter)?;
                    continue;
                }
                let mut cells = from_fn(|lane| {
                    before(lanes[tile][lane].end) & !before(lanes[tile][lane].start)
                });
                if self.region.has_holes() {
                    self.punch_holes(&mut cells, SIDE * tile, first, meter)?;
                }
                tiles.push(P::tile(cells), meter)?;
            }
            meter.spend((shape.tiles(strip).len() * size_of::<P::Tile>() / 4) as u64)?;
        }
        tiles.push(empty, meter)?;
        laps::settle(play, &self.layout, &mut tiles[1..], self.level, meter)?;
        Ok((tiling, tiles))
    }

    /// Takes the region's holes out of the `cells` of the tile that starts at `lane` and `front`.
    fn punch_holes(
        &self,
        cells: &mut [u16; SIDE],
        lane: usize,
        front: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        for (x, cells) in (lane as u64..).zip(cells) {
            meter.spend(u64::from(cells.count_ones()) * Region::HOLE_STEPS)?;
            for bit in ones((*cells).into()) {
                let is_hole = !self.region.contains(Position::new(x, front as u64 + bit - x));
                *cells ^= u16::from(is_hole) << bit;
            }
        }
        Ok(())
    }
}

/// A Grundy table.
pub(crate) struct ValueJob<'a> {
    pub(super) job: Job<'a>,
    board: Board,
    pub(super) play: Values,
    /// No value is larger.
    bound: u64,
}

impl<'a> ValueJob<'a> {
    /// `None` if the board is empty, the band is very wide, or values are likely to pass 16 bits.
    pub(crate) fn new(moves: &MoveSet, region: &'a Region, board: Board) -> Option<Self> {
        let bound = value_bound(moves, board);
        u16::try_from(bound.min(board.width.max(board.height))).ok()?;
        let passes = (bound / Values::PER_PASS as u64 + 1).min(Values::MOST_PASSES as u64) as usize;
        Some(Self { job: Job::new(moves, region, board)?, board, play: Values { passes }, bound })
    }

    /// About the steps that it takes. The passes visit a tile some ten times between them.
    pub(crate) fn steps(&self) -> u128 {
        let (layout, passes) = (&self.job.layout, self.play.passes() as u128);
        let idle = layout.shape.strips() as u64 * STRIP_STEPS / 2 + layout.line_words as u64 / 8;
        passes.min(10) * self.job.steps() + passes * u128::from(idle) + 2 * layout.words() as u128
    }

    pub(crate) fn bytes(&self) -> u128 {
        self.job.bytes::<Values>()
    }

    /// `None` if a value turns out to be past those of the last pass.
    pub(crate) fn table(&self, meter: &mut Meter) -> Result<Option<GrundyTable>> {
        let (tiling, tiles) = self.job.settle(&self.play, |_| 0, meter)?;
        let is_sure = self.bound < (self.play.passes * Values::PER_PASS) as u64;
        if !is_sure && tiles.iter().any(Values::has_open_cell) {
            return Ok(None);
        }
        let codes = Codes::U16(tiles.into_vec().into_flattened().into_flattened());
        Ok(Some(GrundyTable::by_tiles(self.board, tiling, ValueList::of_codes(codes, meter)?)))
    }
}

/// The P-positions of a board.
pub(crate) struct OutcomeJob<'a> {
    pub(super) job: Job<'a>,
    board: Board,
    play: Counts,
    misere: bool,
}

impl<'a> OutcomeJob<'a> {
    /// Beyond what [`ValueJob`] needs of the board and the band: misère play needs a whole region and
    /// no blocking; and blocking must apply to every move, and the moves must be rays and leaps.
    pub(crate) fn new(
        moves: &MoveSet,
        region: &'a Region,
        convention: &Convention,
        board: Board,
    ) -> Option<Self> {
        let (threshold, misere) = (convention.threshold().try_into().ok()?, convention.misere);
        let job = Job::new(moves, region, board)?;
        let is_taken = match &convention.blocking {
            Some(blocking) => blocking.only.is_none() && !misere && are_disjoint(moves),
            None => !misere || region.is_whole(),
        };
        is_taken.then_some(Self { job, board, play: Counts { threshold }, misere })
    }

    /// About the steps that it takes. On a thin board, most go to finding each front's words.
    pub(crate) fn steps(&self) -> u128 {
        const FINDING_STEPS: u128 = 8;
        let layout = &self.job.layout;
        let found = (SIDE * layout.shape.strips()) as u128 * layout.itinerary_len() as u128;
        self.job.steps() / 2 + layout.words() as u128 + FINDING_STEPS * found
    }

    pub(crate) fn bytes(&self) -> u128 {
        self.job.bytes::<Counts>()
    }

    pub(crate) fn solve(&self, meter: &mut Meter) -> Result<Outcomes> {
        // In misère play a cell with no move is N, so the others play as if it were not there.
        let lowest = |x| {
            let fitting = self.job.parts.first_moves().filter(|taken| taken.x <= x);
            if self.misere { fitting.map(|taken| taken.y).min().unwrap_or(u64::MAX) } else { 0 }
        };
        let (tiling, tiles) = self.job.settle(&self.play, lowest, meter)?;
        let found = Buffer::collect(tiles.iter().map(|&[_, found]| found), meter)?;
        Ok(Outcomes { board: self.board, tiling, found })
    }
}

/// Whether it is sure that no move is in two progressions, or in one and the band: each is a ray with
/// a direction of its own, and there is no band.
fn are_disjoint(moves: &MoveSet) -> bool {
    let runs = moves.progressions();
    moves.band_width().is_none() && runs.iter().all(|run| run.is_ray() && run.is_alone_in(runs))
}
