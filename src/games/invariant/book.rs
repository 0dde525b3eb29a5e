//! Any set of moves as a [`Rulebook`].

use std::sync::Arc;

use crate::engine::counter::{self, MoveAttacks};
use crate::engine::grid::{self, Cells, Grid, afford};
use crate::engine::growing::{Growing, Stages};
use crate::engine::source::{ByColumn, Columns, Extent, Goal, Source, drain};
use crate::error::Result;
use crate::limits::{Buffer, Lease, Meter};
use crate::position::{Board, Point, Position};
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;
use crate::rules::rulebook::{Facts, Rulebook, listed};
use crate::rules::symmetry::Symmetry;
use crate::solver::{Method, Solver};
use crate::table::GrundyTable;

/// A set of moves. Whether it holds the origin does not matter.
pub(super) trait MoveRule: Send + Sync {
    /// The moves that lie on `board`. There may be more beyond it.
    fn covering(&self, board: Board, meter: &mut Meter) -> Result<Arc<Cells>>;

    /// Whether `taken` is a move.
    fn contains(&self, taken: &Point, meter: &mut Meter) -> Result<bool>;

    /// As in [`Rulebook::theorem`].
    fn theorem(&self) -> Option<Arc<dyn Solver>>;

    /// As in [`Rulebook::declared`]. [`covering`](Self::covering) checks what it says of the moves.
    fn declared(&self) -> Symmetry {
        Symmetry::Unknown
    }
}

/// An invariant game that the grid solves.
#[derive(Clone)]
pub(super) struct GridBook {
    pub(super) rule: Arc<dyn MoveRule>,
    pub(super) symmetric: bool,
    /// Every `(0, t)` is a move.
    pub(super) rook: bool,
}

impl Rulebook for GridBook {
    fn options(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>> {
        listed(0, self.rule.covering(Board::up_to(from)?, meter)?.options(from), meter)
    }

    fn allows(&self, from: &Point, to: &Point, meter: &mut Meter) -> Result<bool> {
        let Some(taken) = from.minus(to).filter(|_| from != to) else { return Ok(false) };
        self.rule.contains(&taken, meter)
    }

    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        self.rule.theorem()
    }

    fn facts(&self) -> Facts {
        let Self { symmetric, rook, .. } = *self;
        Facts { engine: Method::Grid, symmetric, finite_columns: rook, special_play: None }
    }

    fn declared(&self) -> Symmetry {
        self.rule.declared()
    }

    fn moves_on(&self, board: Board, meter: &mut Meter) -> Result<Option<MoveSet>> {
        const LEAP_BYTES: u128 = 48;
        let (cells, mut leaps) = (self.rule.covering(board, meter)?, MoveSet::new());
        let mut bytes = Lease::default();
        for taken in cells.on(board).filter(|&taken| taken != Position::ORIGIN) {
            meter.spend(100)?;
            bytes.grow(LEAP_BYTES, meter)?;
            leaps = leaps.leap(taken.x, taken.y)?;
        }
        Ok(Some(leaps))
    }

    fn source(
        &self,
        region: &Region,
        convention: &Convention,
        extent: Extent,
        _: &mut Meter,
    ) -> Result<Option<Box<dyn Source>>> {
        let wanted = extent.board();
        let width = if extent == Extent::Pairs { GridStages::FIRST_WIDTH } else { wanted.width };
        let (book, region, convention) = (self.clone(), region.clone(), convention.clone());
        let declared = self.declared().in_play(region.is_whole() && convention.is_normal());
        let stages = GridStages { book, declared, region, convention, extent, least_height: 0 };
        Ok(Some(Growing::boxed(stages, width, if wanted.height == 0 { 0 } else { wanted.width })))
    }

    fn grundy_table(
        &self,
        region: &Region,
        board: Board,
        meter: &mut Meter,
    ) -> Result<Option<GrundyTable>> {
        // A table that does not fit is refused before its moves are worked out.
        meter.afford_memory(board.cells().saturating_mul(5))?;
        grid::table(&*self.rule.covering(board, meter)?, board, region, meter).map(Some)
    }
}

/// Where columns are finite the wanted board may be endless. A stage's height then doubles whenever
/// it does not hold a whole column.
struct GridStages {
    book: GridBook,
    declared: Symmetry,
    region: Region,
    convention: Convention,
    extent: Extent,
    least_height: u64,
}

impl GridStages {
    const FIRST_WIDTH: u64 = 64;

    /// With rook moves, the first stage is this many times as tall as it is wide, at most.
    const FIRST_SLOPE: u64 = 3;

    /// The row at which column `x` is taken to have ended, which is later while it `is_empty`.
    fn top(&self, x: u64, is_empty: bool) -> u64 {
        let declared = self.declared.checked_end(x, is_empty);
        let wanted = self.extent.board().height;
        self.region.rows(x).end.min(if wanted == u64::MAX { declared } else { wanted })
    }

    fn solve(&self, board: Board, meter: &mut Meter) -> Result<Cells> {
        afford(board, meter)?;
        let Self { book, region, convention, .. } = self;
        if convention.blocking.is_none() {
            let moves = book.rule.covering(board, meter)?;
            let mut grid = Grid::new(&moves, board, &[], meter)?;
            return grid.solve(region, convention.misere, &[], meter);
        }
        // A bit cannot count P-options, so the moves go to the general counter as leaps.
        let leaps = book.moves_on(board, meter)?.unwrap_or_default();
        let (rule, mut cells) =
            (MoveAttacks::new(&leaps, convention, board.height), Cells::default());
        let counted = counter::source(rule, region, convention, Extent::Board(board));
        drain(counted, Goal::Columns(board.width), 0, meter, |at, meter| cells.push(at, meter))?;
        Ok(cells)
    }

    fn stage_for(&self, width: u64) -> Board {
        let likely = width.max(Self::FIRST_WIDTH).saturating_mul(Self::FIRST_SLOPE);
        let likely = likely.max(self.least_height);
        let last = width.saturating_sub(1);
        let top = self.top(last, false).max(self.least_height).min(self.top(last, true));
        Board::new(width, if self.book.rook { top.min(likely) } else { top })
    }
}

impl Stages for GridStages {
    const GROWTH: u64 = 2;

    fn stage(&mut self, width: u64, meter: &mut Meter) -> Result<(Box<dyn Source>, u64)> {
        let board @ Board { height, .. } = self.stage_for(width);
        let cells = self.solve(board, meter)?;
        let is_full = |x| {
            let count = cells.column(x).rows().take_while(|&y| y < height).count();
            self.book.rook && count as u64 >= self.convention.threshold()
        };
        let is_empty = |x| cells.column(x).rows().next().is_none_or(|y| y >= height);
        let cut = (0..width).find(|&x| height < self.top(x, is_empty(x)) && !is_full(x));
        self.least_height = if cut.is_some() { height.saturating_mul(2) } else { height };
        let columns = SolvedColumns { cells, height, declared: self.declared };
        let mut source = ByColumn::boxed(columns, self.extent);
        source.stop_before(cut.map_or(width, |x| x + 1));
        Ok((source, cut.unwrap_or(width)))
    }

    fn afford(&self, width: u64, meter: &Meter) -> Result<()> {
        afford(self.stage_for(width), meter)
    }
}

struct SolvedColumns {
    cells: Cells,
    height: u64,
    declared: Symmetry,
}

impl Columns for SolvedColumns {
    fn column(&mut self, x: u64, rows: &mut Buffer<u64>, meter: &mut Meter) -> Result<()> {
        rows.extend(self.cells.column(x).rows().take_while(|&y| y < self.height), meter)?;
        meter.spend(3 * rows.len() as u64)?;
        self.declared.check_bound(x, rows)
    }
}
