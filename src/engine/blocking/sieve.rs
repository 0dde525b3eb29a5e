//! Settles one column after another.

use std::ops::Range;

use super::counts::LineCounts;
use super::history::History;
use super::lines::Direction;
use super::moves::DisjointMoves;
use super::window::unpack;
use crate::engine::counter::{has_n_option, next_pause};
use crate::engine::source::{ByColumn, Columns, Extent, Goal, Source};
use crate::error::Result;
use crate::game::Game;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};
use crate::rules::moves::Progression;

/// The sieve, with `B` bytes for the weight on a line.
pub(super) struct BlockingSieve<const B: usize> {
    moves: DisjointMoves,
    board: Board,
    /// The lines and the column decide every cell.
    is_plain: bool,
    /// Only pairs are wanted, and no other move crosses the diagonal. So the part of a column below
    /// the diagonal is left out: it weighs on the rest what its mirror image weighs on a row.
    is_folded: bool,
    counts: LineCounts<B>,
    history: History,
    is_paused: bool,
}

impl<const B: usize> BlockingSieve<B> {
    pub(super) fn source(mut moves: DisjointMoves, extent: Extent) -> Box<dyn Source> {
        let board = extent.board();
        moves.runs.retain(|(run, _)| board.contains(run.start));
        moves.leaps.retain(|&(leap, _)| board.contains(leap));
        let DisjointMoves { runs, leaps, region, convention, .. } = &moves;
        let is_plain = leaps.is_empty() && !convention.misere && !region.has_holes();
        let folds = |(run, _): &_| [Progression::ROW, Progression::DIAGONAL].contains(run);
        let firsts = runs.iter().map(|(run, _)| run.start).chain(leaps.iter().map(|leap| leap.0));
        let directions = runs.chunk_by(|a, b| a.0.step == b.0.step).map(|runs| {
            Direction::new(runs[0].0.step, runs.iter().map(|run| (run.0.start, run.1)).collect())
        });
        let sieve = Self {
            board,
            is_plain,
            is_folded: is_plain && extent == Extent::Pairs && runs.iter().all(folds),
            counts: LineCounts::new(directions.collect()),
            history: History::new(firsts.map(|taken| taken.x).fold(1, u64::max)),
            is_paused: false,
            moves,
        };
        ByColumn::boxed(sieve, extent)
    }

    /// The rows of column `x` that are read.
    fn cells(&self, x: u64) -> Range<u64> {
        let rows = self.moves.region.rows(x);
        rows.start.max(if self.is_folded { x } else { 0 })..rows.end.min(self.board.height)
    }

    /// What the part of column `x` that is left out weighs on the rest.
    fn folded_weight(&self, x: u64) -> u64 {
        let rows = self.counts.directions.first().filter(|it| self.is_folded && it.step.y == 0);
        rows.and_then(|rows| rows.class.column().get(x as usize)).map_or(0, |&line| unpack(line))
    }
}

/// Whether `at` is P, where the lines and its column's P-positions `below` it weigh `weight`, which
/// is less than `k`.
fn is_p(
    moves: &DisjointMoves,
    (at, mut weight): (Position, u64),
    (below, history): (&[u64], &History),
    meter: &mut Meter,
) -> Result<bool> {
    let DisjointMoves { leaps, region, convention, column_weight, .. } = moves;
    meter.spend(if region.has_holes() { 100 } else { 16 })?;
    for &(leap, extra) in leaps.iter().filter(|(leap, _)| leap.y <= at.y) {
        meter.spend(10)?;
        let column = if leap.x == 0 { below } else { history.back(leap.x) };
        weight += extra * u64::from(column.binary_search(&(at.y - leap.y)).is_ok());
        if weight >= convention.threshold() {
            return Ok(false);
        }
    }
    if region.has_holes() && !region.contains(at) {
        return Ok(false);
    }
    let has_n_below = || {
        let cells_below = at.y - region.rows(at.x).start;
        *column_weight > 0 && !region.has_holes() && cells_below > below.len() as u64
    };
    // No P-option is protected, so their weight is their number.
    Ok(!convention.misere
        || has_n_below()
        || has_n_option(moves.all.options(&at), region, weight, meter)?)
}

impl<const B: usize> Columns for BlockingSieve<B> {
    fn column(&mut self, x: u64, rows: &mut Buffer<u64>, meter: &mut Meter) -> Result<()> {
        let (mut cells, k) = (self.cells(x), self.moves.convention.threshold());
        match rows.last() {
            Some(last) => cells.start = last + 1,
            None => self.counts.advance(x, &self.history, k, self.board.height, meter)?,
        }
        let (pause, column_weight) = (next_pause(rows.len()), self.moves.column_weight);
        // What the lines must weigh to make a cell N.
        let mut budget =
            (k - self.folded_weight(x)).saturating_sub(column_weight * rows.len() as u64);
        self.counts.scan(cells, budget, meter, |y, weight, meter| {
            let cell = (Position::new(x, y), k - budget + weight);
            if self.is_plain || is_p(&self.moves, cell, (rows, &self.history), meter)? {
                rows.push(y, meter)?;
                budget = budget.saturating_sub(column_weight);
            }
            Ok(if rows.len() < pause { budget } else { 0 })
        })?;
        self.is_paused = rows.len() == pause;
        if self.is_paused { Ok(()) } else { self.history.push(rows, meter) }
    }

    fn is_paused(&self) -> bool {
        self.is_paused
    }

    fn afford(&self, goal: Goal, meter: &Meter) -> Result<()> {
        let DisjointMoves { column_weight, leaps, region, convention, .. } = &self.moves;
        let k = convention.threshold();
        let (columns, count) = match goal {
            Goal::Columns(columns) => (columns.min(self.board.width), u64::MAX),
            // Where a column is one line, it holds at most `k` P-positions.
            Goal::Count(count) => (if *column_weight > 0 { count / k } else { 0 }, count),
        };
        // Column 0 then starts with about `k`, which are held for the reader and in the history.
        let is_crowded = *column_weight == 1 && !region.has_holes() && columns > 0;
        let room = self.cells(0).end.saturating_sub(self.cells(0).start) / (leaps.len() as u64 + 1);
        let crowd = if is_crowded { k.min(room).min(count / 2) } else { 0 };
        // Each column moves a direction's lines down by its slope, in each of its classes.
        let lines = self.counts.directions.iter().map(|lines| lines.step.y.saturating_mul(columns));
        let lines: u128 = lines.map(|lines| u128::from(lines.min(self.board.height))).sum();
        meter.afford_memory(lines * B as u128 + 16 * u128::from(crowd))
    }
}
