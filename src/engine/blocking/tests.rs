//! The sieve against a count of each cell's distinct options.

use proptest::prelude::*;

use super::{DisjointMoves, source};
use crate::Error;
use crate::engine::counter::tests::{
    Case, ample, diagonal_moves, long_rook_moves, m_wythoff, read, recurrence, region, seeded,
    threshold,
};
use crate::engine::source::{Extent, Goal, Source};
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::position::{Board, Position};
use crate::rules::moves::MoveSet;

impl Case {
    fn split(&self) -> Option<DisjointMoves> {
        DisjointMoves::new(&self.moves, &self.region, &self.convention)
    }

    fn sieve(&self, extent: Extent, goal: Goal, meter: &mut Meter) -> Result<Box<dyn Source>> {
        let sieve = source(self.split().expect("the sieve takes these moves"), extent);
        sieve.afford(goal, meter).map(|()| sieve)
    }

    fn sieved(&self, extent: Extent, columns: u64, limits: &Limits) -> Result<Vec<Position>> {
        let meter = &mut limits.meter();
        read(self.sieve(extent, Goal::Columns(columns), meter)?, columns, meter)
    }

    fn board(&self, board: Board) -> Result<Vec<Position>> {
        self.sieved(Extent::Board(board), board.width, &ample())
    }
}

/// Most have only what the sieve takes, and the others have parts that overlap.
fn move_set(parts: usize) -> impl Strategy<Value = MoveSet> {
    prop::collection::vec((0..8, 0..4u64, 0..6u64), 0..parts).prop_map(|parts| {
        parts.into_iter().fold(MoveSet::new(), |set, (kind, a, b)| {
            let grown = match kind {
                0 => Ok(set.clone().union(&MoveSet::nim())),
                1 => set.clone().band(a + b),
                2 | 3 => set.clone().leap(a, b),
                4 => set.clone().progression((3 * a, 3 * b), (a, b)),
                5 => set.clone().progression((a, b), (1, 2)),
                _ => set.clone().ray(a, b),
            };
            grown.unwrap_or(set)
        })
    })
}

fn forbiddable() -> impl Strategy<Value = Option<MoveSet>> {
    prop_oneof![4 => Just(None), 1 => Just(diagonal_moves()), 1 => (1..4u64).prop_map(long_rook_moves)]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn small_boards_agree_with_the_rules(
        moves in move_set(6),
        only in forbiddable(),
        region in region(),
        k in threshold(),
        misere in prop::bool::weighted(0.25),
        (width, height) in (0..36u64, 0..50u64),
    ) {
        let mut case = Case { region, ..Case::new(moves, k, only) };
        case.convention.misere = misere;
        prop_assume!(case.split().is_some());
        let board = Board::new(width, height);
        prop_assert_eq!(case.board(board)?, case.naive(board));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn pairs_agree_with_the_rules(
        moves in move_set(4),
        only in forbiddable(),
        k in 2..7u64,
        misere in prop::bool::weighted(0.25),
    ) {
        let mut case = Case::new(moves.union(&MoveSet::nim()).mirrored(), k, only);
        case.convention.misere = misere;
        prop_assume!(case.split().is_some());
        let board = Board::new(25, 150);
        let mut tall = case.board(Board::new(board.width, u64::MAX))?;
        let pairs = case.sieved(Extent::Pairs, board.width, &ample())?;
        prop_assert!(pairs.iter().eq(tall.iter().filter(|at| at.x <= at.y)));
        tall.retain(|&at| board.contains(at));
        prop_assert_eq!(tall, case.naive(board));
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    /// These are wide enough for gaps to be found, used, outgrown and found again.
    #[test]
    fn large_boards_agree_with_the_rules(
        extra in move_set(3),
        only in forbiddable(),
        region in region(),
        k in 2..8u64,
    ) {
        let case = Case { region, ..Case::new(extra.union(&MoveSet::wythoff()), k, only) };
        prop_assume!(case.split().is_some());
        let board = Board::new(900, 1500);
        prop_assert!(case.board(board)? == case.naive(board));
    }
}

#[test]
fn a_short_read_of_a_crowded_column_is_cheap() -> Result<()> {
    for moves in [MoveSet::wythoff(), MoveSet::wythoff().leap(1, 2)?.mirrored(), m_wythoff(9)] {
        let meter = &mut Limits::new().with_memory(10_000).with_steps(100_000).meter();
        let mut sieve =
            Case::new(moves, 1 << 40, None).sieve(Extent::Pairs, Goal::Count(20), meter)?;
        let mut first = [Position::ORIGIN; 20];
        sieve.fill(&mut first, &mut 0, meter)?;
        assert!(first.into_iter().eq((0..20).map(|y| Position::new(0, y))));
    }
    Ok(())
}

#[test]
fn heavy_lines_agree_with_the_rules() {
    let board = Board::new(150, 400);
    for k in [63, 64, 127, 128, 300, 16_383, 16_384, 1 << 60] {
        for only in [None, diagonal_moves(), long_rook_moves(1)] {
            let case = Case::new(MoveSet::wythoff(), k, only);
            assert!(case.board(board).unwrap() == case.naive(board), "k = {k}");
        }
    }
}

#[test]
fn a_low_board_needs_no_memory_for_its_width() {
    let case =
        Case::new(MoveSet::new().ray(1, 1).unwrap().ray(2, 1).unwrap().ray(0, 1).unwrap(), 2, None);
    let board = Board::new(100_000, 7);
    let limits = Limits::new().with_memory(40_000);
    let found = case.sieved(Extent::Board(board), board.width, &limits).unwrap();
    assert!(found == case.naive(board));
}

/// Both games of m-Wythoff with some moves blocked, against the recurrences for their pairs, with
/// few enough steps that the work must be linear.
#[test]
fn partial_blocking_is_linear_for_a_narrow_band() {
    const COLUMNS: u64 = 6000;
    for (m, k) in [(1, 2), (2, 3), (7, 2), (9, 4)] {
        let limits = Limits::new().with_steps(3000 * k * COLUMNS);
        let pairs = |only| Case::new(m_wythoff(m), k, only).sieved(Extent::Pairs, COLUMNS, &limits);
        assert!(pairs(long_rook_moves(m)).unwrap() == recurrence(m, k, 1, COLUMNS), "{m}, {k}");
        assert!(pairs(diagonal_moves()).unwrap() == recurrence(m, 1, k, COLUMNS), "{m}, {k}");
    }
}

/// The limit does not allow each column to read its millions of rows.
#[test]
fn a_wide_band_is_jumped() -> Result<()> {
    let case = Case::new(m_wythoff(5000), 2, None);
    let pairs = case.sieved(Extent::Pairs, 500, &ample())?;
    assert!(pairs == case.counted_pairs(500)?);
    // Its beams outrun the gaps, so that every column has some waste.
    let narrower = Case::new(m_wythoff(100), 2, None).sieved(Extent::Pairs, 15_000, &ample())?;
    assert_eq!(narrower.last().map(|pair| pair.x), Some(14_999));
    Ok(())
}

#[test]
fn crowded_columns_are_refused_before_any_work() {
    let few_steps = Limits::new().with_steps(10_000);
    let cases = [
        Case::new(MoveSet::wythoff(), 1 << 60, None),
        Case::new(m_wythoff(3), 1 << 40, long_rook_moves(3)),
    ];
    for case in cases {
        assert!(matches!(
            case.sieved(Extent::Pairs, 1, &few_steps),
            Err(Error::MemoryLimit { .. })
        ));
    }
}
