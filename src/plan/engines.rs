//! Which engine lists the P-positions of some rules, and which fills their tables.

use crate::arith::Int;
use crate::engine::blocking::{self, DisjointMoves};
use crate::engine::clauses::{self, ClauseGame};
use crate::engine::counter::{self, MoveAttacks};
use crate::engine::dense::{self, ValuedOptions};
use crate::engine::fronts::{self, OutcomeJob, ValueJob};
use crate::engine::grid::Cells;
use crate::engine::grundy::{Filler, one_value};
use crate::engine::listing;
use crate::engine::measure::Measure;
use crate::engine::parts::move_count;
use crate::engine::sieve;
use crate::engine::source::{Extent, Goal, Source, drain};
use crate::engine::unrolled::Unrolled;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Point, Position};
use crate::rules::clauses::ClauseSet;
use crate::rules::convention::Convention;
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;
use crate::rules::{Moves, Rules};
use crate::table::GrundyTable;

/// The P-positions, from the rules alone.
pub(crate) fn source(rules: &Rules, extent: Extent, meter: &mut Meter) -> Result<Box<dyn Source>> {
    let (region, convention) = (&rules.region, &rules.convention);
    if let Extent::Board(Board { width: 1.., height }) = extent
        && !rules.facts().finite_columns
        && region.cone.is_none()
    {
        // The first column alone is read to its end.
        meter.afford_steps(u128::from(height / 8))?;
    }
    match &rules.moves {
        Moves::Set(moves) => source_of_moves(moves, region, convention, extent, meter),
        Moves::Clauses(set) => clauses::source(clause_game(rules, set), 0, extent, meter),
        Moves::Book(book) => Ok(book
            .source(region, convention, extent, meter)?
            .unwrap_or_else(|| listing::source(rules, extent, meter))),
    }
}

/// The first columns of `board` have at least this many P-positions for each of them. Each cell is P
/// or has a move to one, so a game with few moves has many.
pub(crate) fn least_a_column(rules: &Rules, board: Board) -> u128 {
    let moves = rules.move_set().filter(|_| rules.region.is_whole() && !rules.convention.misere);
    moves.map_or(0, |moves| u128::from(board.height) / move_count(moves, board).saturating_add(1))
}

/// [`source`], for a move set.
pub(crate) fn source_of_moves(
    moves: &MoveSet,
    region: &Region,
    convention: &Convention,
    extent: Extent,
    meter: &mut Meter,
) -> Result<Box<dyn Source>> {
    if let Extent::Board(board) = extent
        && let Some(source) = crowded_source(moves, region, convention, board, meter)
    {
        Ok(source)
    } else if convention.blocking.is_some() {
        let Some(disjoint) = DisjointMoves::new(moves, region, convention) else {
            let rule = MoveAttacks::new(moves, convention, extent.board().height);
            return Ok(counter::source(rule, region, convention, extent));
        };
        Ok(blocking::source(disjoint, extent))
    } else if extent == Extent::Pairs && sieve::has_pair_sieve(moves, region, convention) {
        Ok(sieve::pairs(moves, convention.misere))
    } else {
        sieve::swept(moves, region, convention, extent, meter)
    }
}

/// About the steps in which a sieve lists the P-positions on `board`. It pays for each of them, where
/// the engines for crowded boards pay a little for every cell.
fn sieve_steps(moves: &MoveSet, region: &Region, convention: &Convention, board: Board) -> u128 {
    const SIEVE_STEPS: u128 = 30;
    let rows = region.rows(board.width / 2);
    let cells =
        Board::new(board.width, rows.end.min(board.height).saturating_sub(rows.start)).cells();
    let options = cells.saturating_mul(2 * u128::from(convention.threshold()));
    let found = cells.min(options / move_count(moves, board).saturating_add(1));
    let listed = found.saturating_mul(SIEVE_STEPS + moves.leaps().len() as u128);
    listed.saturating_add(u128::from(board.width) * SIEVE_STEPS)
}

/// The engines that visit every cell of a board.
enum Crowded<'a> {
    Fronts(Box<OutcomeJob<'a>>),
    Unrolled(Box<Unrolled>),
}

impl<'a> Crowded<'a> {
    /// The quicker one, if `board` is so crowded with P-positions that it beats a sieve.
    fn choose(
        moves: &'a MoveSet,
        region: &'a Region,
        convention: &Convention,
        board: Board,
        is_listed: bool,
        meter: &Meter,
    ) -> Option<Self> {
        /// What any job by fronts takes.
        const START_STEPS: u128 = 5000;
        /// Fronts climb a whole column before they list a cell of it.
        const TALLEST: u64 = 1 << 22;
        /// The cells that are turned from fronts into columns in a step.
        const CELLS_A_STEP: u128 = 8;
        let sieved = sieve_steps(moves, region, convention, board);
        let unrolled =
            Unrolled::new(moves, region, convention, board).filter(|job| job.steps() < sieved);
        let turning = if is_listed { board.cells() / CELLS_A_STEP } else { 0 };
        let best = unrolled.as_ref().map_or(sieved, |job| job.steps().saturating_sub(turning));
        let fronts = OutcomeJob::new(moves, region, convention, board).filter(|job| {
            (!is_listed || board.height <= TALLEST)
                && START_STEPS + job.steps() < best
                && meter.afford_memory(2 * job.bytes()).is_ok()
        });
        fronts.map(Box::new).map(Self::Fronts).or(unrolled.map(Box::new).map(Self::Unrolled))
    }
}

/// The P-positions on `board`, if it is [crowded](Crowded::choose).
fn crowded_source(
    moves: &MoveSet,
    region: &Region,
    convention: &Convention,
    board: Board,
    meter: &Meter,
) -> Option<Box<dyn Source>> {
    let steps = match Crowded::choose(moves, region, convention, board, true, meter)? {
        Crowded::Unrolled(job) => return Some(job),
        Crowded::Fronts(job) => job.steps(),
    };
    let (moves, region, convention) = (moves.clone(), region.clone(), convention.clone());
    Some(fronts::source(board, steps, move |part, meter| {
        let job = OutcomeJob::new(&moves, &region, &convention, part);
        job.ok_or_else(|| Error::out_of_reach("the moves are too long for this board"))?
            .solve(meter)
    }))
}

/// Whether a cell of a solved board is P.
pub(super) type IsP = Box<dyn Fn(Position) -> bool + Send + Sync>;

/// The P-positions on `board` at about a bit a cell, if it is [crowded](Crowded::choose).
pub(super) fn bits(rules: &Rules, board: Board, meter: &mut Meter) -> Result<Option<IsP>> {
    let Some(moves) = rules.move_set() else { return Ok(None) };
    Ok(match Crowded::choose(moves, &rules.region, &rules.convention, board, false, meter) {
        Some(Crowded::Fronts(job)) => {
            let outcomes = job.solve(meter)?;
            Some(Box::new(move |at| outcomes.is_p(at)))
        }
        Some(Crowded::Unrolled(job)) => Some(Box::new(job.solve(meter)?)),
        None => None,
    })
}

pub(super) fn clause_game<'a>(rules: &'a Rules, clauses: &'a ClauseSet) -> ClauseGame<'a> {
    let (region, convention, facts) = (&rules.region, &rules.convention, rules.facts());
    ClauseGame { rules: clauses, region, convention, is_symmetric: facts.symmetric }
}

/// The options of `from` with the Grundy value `value`, if they may lie off the board below it.
/// Those of value 0 are its P-options, under any convention.
pub(super) fn rising_options(
    rules: &Rules,
    from: &Point,
    value: &Int,
    meter: &mut Meter,
) -> Result<Option<Vec<Point>>> {
    let Some(set) = rules.clauses().filter(|set| set.may_raise_a_heap()) else { return Ok(None) };
    let (game, value) = (clause_game(rules, set), value.clamped());
    clauses::options_of_value(game, from.to_words()?, value, meter).map(Some)
}

/// Whether listing the pairs is faster than sweeping a board.
fn prefers_pairs(rules: &Rules) -> bool {
    let moves = rules.move_set();
    moves.is_some_and(|moves| sieve::has_pair_sieve(moves, &rules.region, &rules.convention))
}

/// Visits each P-position on `board` once: in order, unless the rules [prefer pairs](prefers_pairs).
/// Those before column `start` may be left out.
pub(super) fn each_p_position(
    rules: &Rules,
    board: Board,
    start: u64,
    meter: &mut Meter,
    mut visit: impl FnMut(Position, &mut Meter) -> Result<()>,
) -> Result<()> {
    let short_side = board.width.min(board.height);
    if !prefers_pairs(rules) {
        let mut cells = source(rules, Extent::Board(board), meter)?;
        cells.start_at(start);
        // Only the last column is sure to have all its options from `start` on.
        let columns = if start == 0 { board.width } else { 1 };
        meter.afford_steps(least_a_column(rules, board) * u128::from(columns))?;
        return drain(cells, Goal::Columns(board.width), short_side, meter, visit);
    }
    let pairs = source(rules, Extent::Pairs, meter)?;
    drain(pairs, Goal::Columns(short_side), short_side, meter, |pair, meter| {
        if pair.x != pair.y && board.contains(pair.mirrored()) {
            visit(pair.mirrored(), meter)?;
        }
        if board.contains(pair) { visit(pair, meter) } else { Ok(()) }
    })
}

/// The P-positions on `board`, as a set.
pub(crate) fn cells(rules: &Rules, board: Board, meter: &mut Meter) -> Result<Cells> {
    let (mut cells, mut listed) = (Cells::default(), Buffer::new());
    if board.cells() == 0 {
        return Ok(cells);
    }
    if prefers_pairs(rules) {
        each_p_position(rules, board, 0, meter, |cell, meter| listed.push(cell, meter))?;
        return Cells::from_unsorted(listed, meter);
    }
    each_p_position(rules, board, 0, meter, |cell, meter| {
        meter.spend(4)?;
        cells.push(cell, meter)
    })?;
    Ok(cells)
}

/// The Grundy values on `board`.
pub(crate) fn table(rules: &Rules, board: Board, meter: &mut Meter) -> Result<GrundyTable> {
    table_of(rules, &Measure::GRUNDY, board, meter)
}

/// The Grundy values, misère Grundy values or remotenesses on `board`.
pub(super) fn table_of(
    rules: &Rules,
    measure: &Measure,
    board: Board,
    meter: &mut Meter,
) -> Result<GrundyTable> {
    let region = &rules.region;
    let book = match &rules.moves {
        Moves::Set(moves) => return table_of_moves(moves, region, measure, board, meter),
        Moves::Clauses(set) => {
            return match clauses::moves_on(set, board, meter)? {
                Some(moves) => table_of_moves(&moves, region, measure, board, meter),
                None => clauses::table(clause_game(rules, set), measure, board, board, meter),
            };
        }
        Moves::Book(book) => book,
    };
    if *measure == Measure::GRUNDY
        && let Some(table) = book.grundy_table(region, board, meter)?
    {
        return Ok(table);
    }
    meter.afford_memory(board.cells())?;
    match book.moves_on(board, meter)? {
        Some(moves) => table_of_moves(&moves, region, measure, board, meter),
        None => listed_table(rules, measure, board, meter),
    }
}

/// [`table_of`], for a move set.
fn table_of_moves(
    moves: &MoveSet,
    region: &Region,
    measure: &Measure,
    board: Board,
    meter: &mut Meter,
) -> Result<GrundyTable> {
    let filler = Filler { moves, region, board, shuts_band: None };
    if *measure == Measure::GRUNDY
        && let Some(job) = ValueJob::new(moves, region, board)
        && job.steps() < filler.steps()
        && meter.afford_memory(job.bytes()).is_ok()
        && let Some(table) = job.table(meter)?
    {
        return Ok(table);
    }
    filler.table(measure, meter)
}

/// [`table_of`], by reading the options of each cell.
fn listed_table(
    rules: &Rules,
    measure: &Measure,
    board: Board,
    meter: &mut Meter,
) -> Result<GrundyTable> {
    let table = dense::table(listing::kernels_of(rules), measure, board, meter)?;
    if rules.facts().symmetric && rules.declared().is_declared() {
        dense::check_mirrors(&table, rules.declared(), meter)?;
    }
    Ok(table)
}

/// The options of `from` with their values, from the board below it.
pub(super) fn valued_options(
    rules: &Rules,
    measure: &Measure,
    from: Position,
    meter: &mut Meter,
) -> Result<ValuedOptions> {
    let game = listing::kernels_of(rules);
    if let Measure::Outcome(convention) = measure {
        return dense::options_by_outcomes(game, convention, from, meter);
    }
    let board = Board::up_to(from)?;
    let table = match rules.clauses().filter(|set| set.may_raise_a_heap()) {
        Some(set) => {
            let reached = Board::square(from.x.saturating_add(board.height));
            clauses::table(clause_game(rules, set), measure, board, reached, meter)?
        }
        None => table_of(rules, measure, board, meter)?,
    };
    dense::options_by_table(game, measure, from, &table, meter)
}

/// The cells of Grundy value `value`.
pub(super) fn cells_of_value(
    rules: &Rules,
    value: u64,
    extent: Extent,
    meter: &mut Meter,
) -> Result<Box<dyn Source>> {
    /// About the steps to fill a cell of a move set's table and read it, and its most bytes.
    const CELL_STEPS: u128 = 8;
    const CELL_BYTES: u128 = 8;
    let (region, board) = (&rules.region, extent.board());
    let (extent, rook) = match &rules.moves {
        Moves::Clauses(set) => {
            return clauses::source(clause_game(rules, set), value, extent, meter);
        }
        Moves::Book(book) => (extent, book.facts().finite_columns),
        Moves::Set(moves) if extent == Extent::Pairs => {
            return one_value::by_sieves(moves, region, value, extent, meter);
        }
        Moves::Set(moves) => {
            let corner = one_value::corner_with(value, moves, region, board);
            let (cells, extent) = (corner.cells(), Extent::Board(corner));
            if one_value::sieve_steps(value, corner) < cells.saturating_mul(CELL_STEPS)
                || meter.afford_memory(cells.saturating_mul(CELL_BYTES)).is_err()
            {
                return one_value::by_sieves(moves, region, value, extent, meter);
            }
            (extent, false)
        }
    };
    let game = rules.clone();
    let table = move |board, meter: &mut _| table(&game, board, meter);
    Ok(one_value::by_tables(table, (region, rook), value, extent))
}
