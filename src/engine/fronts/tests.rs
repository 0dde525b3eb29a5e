//! Each kernel alone against a naive reading of the rules, with and without the processor's own
//! vector instructions.

use fearless_simd::Level;
use proptest::prelude::*;

use super::outcomes::Outcomes;
use super::{OutcomeJob, ValueJob, source};
use crate::engine::grundy::Filler;
use crate::engine::grundy::tests::{cells_with, move_sets, naive, read, regions, seeded};
use crate::engine::measure::Measure;
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::position::Board;
use crate::rules::convention::{Blocking, Convention};
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;
use crate::table::GrundyTable;

fn levels() -> impl Strategy<Value = Level> {
    prop_oneof![Just(Level::new()), Just(Level::baseline())]
}

/// They have several tiles each way, and a game with rook moves needs several passes.
fn boards() -> impl Strategy<Value = Board> {
    prop_oneof![4 => (1..75u64, 1..75u64), 1 => (100..200u64, 1..20u64), 1 => (1..20u64, 100..200u64)]
        .prop_map(|(width, height)| Board::new(width, height))
}

fn table(
    moves: &MoveSet,
    region: &Region,
    board: Board,
    level: Level,
    threads: usize,
) -> GrundyTable {
    let mut job = ValueJob::new(moves, region, board).unwrap();
    job.job.level = level;
    let limits = Limits::new().with_threads(threads.try_into().unwrap());
    job.table(&mut limits.meter()).unwrap().unwrap()
}

/// Holds both ways to read the outcomes against the `expected` table, in which P is 0.
fn check_outcomes(
    expected: &GrundyTable,
    batch: usize,
    solve: impl Fn(Board, &mut Meter) -> Result<Outcomes> + Send + Sync + 'static,
) {
    let (board, expected) = (expected.board(), cells_with(expected, 0));
    let outcomes = solve(board, &mut Limits::new().meter()).unwrap();
    assert_eq!(Vec::from_iter(board.positions().filter(|&at| outcomes.is_p(at))), expected);
    assert_eq!(read(source(board, 0, solve), board.width, batch), expected);
}

proptest! {
#![proptest_config(seeded(120))]

#[test]
fn values_follow_the_rules(
    (moves, region, board, level) in (move_sets(), regions(), boards(), levels()),
) {
    let expected = naive(&moves, &region, &Measure::GRUNDY, board);
    let table = table(&moves, &region, board, level, 1);
    prop_assert_eq!((table.max(), table.sum()), (expected.max(), expected.sum()));
    prop_assert_eq!(table, expected);
}

#[test]
fn outcomes_follow_the_rules(
    (moves, region, board, level) in (move_sets(), regions(), boards(), levels()),
    (misere, k) in prop_oneof![1 => (any::<bool>(), Just(1)), 2 => (Just(false), 2..30u64)],
    batch in 1..100usize,
) {
    let convention = Convention { misere, blocking: (k > 1).then_some(Blocking { k, only: None }) };
    prop_assume!(OutcomeJob::new(&moves, &region, &convention, board).is_some());
    let expected = naive(&moves, &region, &Measure::Outcome(convention.clone()), board);
    check_outcomes(&expected, batch, move |board, meter| {
        let mut job = OutcomeJob::new(&moves, &region, &convention, board).unwrap();
        job.job.level = level;
        job.solve(meter)
    });
}

}

proptest! {
    #![proptest_config(seeded(12))]

    /// The naive tables would take too long on boards with room for several laps and threads.
    #[test]
    fn laps_and_threads_agree_with_the_filler(
        (moves, region, level) in (move_sets(), regions(), levels()),
        (width, height, threads) in (256..420u64, 384..420u64, 1..4usize),
    ) {
        let (moves, board) = (moves.union(&MoveSet::nim()), Board::new(width, height));
        let filler = Filler { moves: &moves, region: &region, board, shuts_band: None };
        let filled = filler.table(&Measure::GRUNDY, &mut Limits::new().meter())?;
        prop_assert_eq!(table(&moves, &region, board, level, threads), filled);
    }
}

#[test]
fn values_past_the_last_pass_give_no_table() -> Result<()> {
    let (moves, region) = (MoveSet::nim(), Region::default());
    for (side, fits) in [(32, true), (33, false)] {
        let mut job = ValueJob::new(&moves, &region, Board::square(side)).unwrap();
        job.play.passes = 1;
        assert_eq!(job.table(&mut Limits::new().meter())?.is_some(), fits);
    }
    Ok(())
}
