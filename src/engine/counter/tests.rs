//! The counter against a count of each cell's distinct options. The blocking sieve shares the model.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{MoveAttacks, source};
use crate::engine::source::{Extent, Source};
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::position::{Board, Position};
use crate::rules::convention::{Blocking, Convention};
use crate::rules::moves::MoveSet;
use crate::rules::region::{Cone, Region};
use crate::{Error, Game};

/// Enough for every test here, and few enough that a column without end fails soon.
pub(crate) fn ample() -> Limits {
    Limits::new().with_steps(100_000_000)
}

pub(crate) struct Case {
    pub(crate) moves: MoveSet,
    pub(crate) region: Region,
    pub(crate) convention: Convention,
}

impl Case {
    pub(crate) fn new(moves: MoveSet, k: u64, only: Option<MoveSet>) -> Self {
        let moves = only.iter().fold(moves, MoveSet::union);
        let convention = Convention { misere: false, blocking: Some(Blocking { k, only }) };
        Self { moves, region: Region::default(), convention }
    }

    /// Each P-position tells every cell that has it as an option.
    pub(crate) fn naive(&self, board: Board) -> Vec<Position> {
        let index = |at: Position| (at.x * board.height + at.y) as usize;
        let mut told = vec![(0, false); board.cells() as usize];
        let far = Position::new(board.width, board.height);
        let moves = self.moves.within(far);
        let moves: Vec<_> =
            moves.map(|taken| (taken, !self.convention.can_forbid(&taken.to_point()))).collect();
        let mut found = Vec::new();
        for at in board.positions() {
            let (p_options, any_protected) = told[index(at)];
            if self.convention.is_p(p_options, any_protected, true) && self.region.contains(at) {
                let is_n = |to| self.region.contains(to) && found.binary_search(&to).is_err();
                let any_n_option = self.convention.misere && self.moves.options(&at).any(is_n);
                if self.convention.is_p(p_options, any_protected, any_n_option) {
                    found.push(at);
                    for &(taken, is_protected) in &moves {
                        if let Some(from) = at.plus(taken).filter(|&from| board.contains(from)) {
                            told[index(from)].0 += 1;
                            told[index(from)].1 |= is_protected;
                        }
                    }
                }
            }
        }
        found
    }

    fn counted(&self, extent: Extent, columns: u64, limits: &Limits) -> Result<Vec<Position>> {
        let rule = MoveAttacks::new(&self.moves, &self.convention, extent.board().height);
        read(source(rule, &self.region, &self.convention, extent), columns, &mut limits.meter())
    }

    fn counted_board(&self, board: Board) -> Result<Vec<Position>> {
        self.counted(Extent::Board(board), board.width, &ample())
    }

    pub(crate) fn counted_pairs(&self, columns: u64) -> Result<Vec<Position>> {
        self.counted(Extent::Pairs, columns, &ample())
    }
}

/// What `source` lists in the first `columns` columns, on one budget of steps.
pub(crate) fn read(
    mut source: Box<dyn Source>,
    columns: u64,
    meter: &mut Meter,
) -> Result<Vec<Position>> {
    source.stop_before(columns);
    let (mut all, mut batch) = (Vec::new(), [Position::ORIGIN; 100]);
    loop {
        let mut filled = 0;
        source.fill(&mut batch, &mut filled, meter)?;
        if filled == 0 {
            return Ok(all);
        }
        all.extend(&batch[..filled]);
    }
}

/// The pairs of m-Wythoff where each heap may occur `uses` times, and the difference grows every
/// `repeats` pairs. Those are the two games with only some moves blocked.
pub(crate) fn recurrence(m: u64, uses: u64, repeats: u64, columns: u64) -> Vec<Position> {
    let (mut used, mut pairs) = (vec![0; columns as usize], Vec::new());
    for a in 0..columns {
        while used[a as usize] < uses {
            let b = a + m * (pairs.len() as u64 / repeats);
            used[a as usize] += 1;
            used.get_mut(b as usize).filter(|_| b > a).into_iter().for_each(|b| *b += 1);
            pairs.push(Position::new(a, b));
        }
    }
    pairs
}

pub(crate) fn m_wythoff(m: u64) -> MoveSet {
    MoveSet::nim().band(m).unwrap()
}

pub(crate) fn long_rook_moves(m: u64) -> Option<MoveSet> {
    Some(MoveSet::new().progression((0, m), (0, 1)).unwrap().mirrored())
}

pub(crate) fn diagonal_moves() -> Option<MoveSet> {
    Some(MoveSet::new().ray(1, 1).unwrap())
}

fn number() -> impl Strategy<Value = u64> + Clone {
    prop_oneof![30 => 0..4u64, 10 => 0..12u64, 3 => 30..45u64, 1 => Just(MoveSet::MAX_PARAMETER)]
}

fn move_set(number: impl Strategy<Value = u64> + Clone) -> impl Strategy<Value = MoveSet> {
    let part = (0..10, prop::array::uniform4(number));
    prop::collection::vec(part, 0..7).prop_map(|parts| {
        parts.into_iter().fold(MoveSet::new(), |set, (kind, [a, b, c, d])| {
            let grown = match kind {
                0 => Ok(set.clone().union(&MoveSet::nim())),
                1 => set.clone().band(a + b),
                2 => set.clone().leap(a, b),
                3 => set.clone().ray(a, a),
                4 => set.clone().progression((0, a), (0, b)),
                5 | 6 => set.clone().ray(a, b),
                _ => set.clone().progression((a, b), (c, d)),
            };
            grown.unwrap_or(set)
        })
    })
}

fn forbiddable() -> impl Strategy<Value = MoveSet> {
    let has_no_stride =
        |moves: &MoveSet| moves.progressions().iter().all(|run| run.step.x > 0 || run.step.y == 1);
    move_set(0..5u64).prop_map(MoveSet::mirrored).prop_filter("a vertical stride", has_no_stride)
}

pub(crate) fn region() -> impl Strategy<Value = Region> {
    let cone = (1..5u64, 0..3u64, 0..3u64, 1..5u64)
        .prop_map(|(p1, q1, p2, q2)| Cone::new((p1, q1), (p2, q2)).ok());
    let corner = (0..9u64, 0..9u64).prop_map(Position::from);
    (prop::option::weighted(0.2, cone), prop::option::weighted(0.2, corner)).prop_map(
        |(cone, corner)| {
            let mut region = Region::default();
            (region.cone, region.corner) = (cone.flatten(), corner);
            region
        },
    )
}

pub(crate) fn threshold() -> impl Strategy<Value = u64> {
    prop_oneof![8 => 2..6u64, 3 => 6..40u64, 1 => 254..258u64, 1 => Just(1 << 60)]
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1907),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn small_boards_agree_with_the_rules(
        moves in move_set(number()),
        only in prop::option::of(forbiddable()),
        region in region(),
        k in threshold(),
        misere in prop::bool::weighted(0.25),
        mirror: bool,
        (width, height) in prop_oneof![5 => (0..36u64, 0..50u64), 1 => (0..6u64, 250..700u64)],
    ) {
        let moves = if mirror { moves.mirrored() } else { moves };
        let mut case = Case { region, ..Case::new(moves, k, only) };
        case.convention.misere = misere;
        let board = Board::new(width, height);
        prop_assert_eq!(case.counted_board(board)?, case.naive(board));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn pairs_agree_with_the_rules(
        moves in move_set(number()),
        only in prop::option::of(forbiddable()),
        step in 1..4u64,
        k in 2..7u64,
        misere in prop::bool::weighted(0.25),
    ) {
        let moves = moves.ray(0, step)?.mirrored();
        let mut case = Case::new(moves, k, only);
        prop_assume!(case.moves.band_width() < Some(100));
        case.convention.misere = misere;
        let board = Board::new(25, 150);
        let expected = case.naive(board);
        let mut tall = case.counted_board(Board::new(board.width, u64::MAX))?;
        let pairs = case.counted_pairs(board.width)?;
        prop_assert!(pairs.iter().eq(tall.iter().filter(|at| at.x <= at.y)));
        tall.retain(|&at| board.contains(at));
        prop_assert_eq!(tall, expected);
    }
}

#[test]
fn a_low_board_needs_no_memory_for_its_width() {
    let case =
        Case::new(MoveSet::new().ray(1, 1).unwrap().ray(2, 1).unwrap().ray(0, 2).unwrap(), 2, None);
    let board = Board::new(20_000, 7);
    let limits = Limits::new().with_memory(40_000);
    let found = case.counted(Extent::Board(board), board.width, &limits).unwrap();
    assert!(found == case.naive(board));
}

#[test]
fn a_steep_cone_costs_only_its_cells() {
    const SLOPE: u64 = 1 << 40;
    let moves = MoveSet::wythoff().ray(1, SLOPE).unwrap().leap(2, 2 * SLOPE + 1).unwrap();
    let mut case = Case::new(moves, 3, None);
    case.region.restrict(Cone::new((1, SLOPE), (1, SLOPE + 2)).unwrap());
    let mut expected: Vec<Position> = Vec::new();
    for at in (0..60).flat_map(|x| case.region.rows(x).map(move |y| Position::new(x, y))) {
        let taken = expected.iter().filter_map(|&to| at.minus(to));
        if taken.filter(|&taken| case.moves.contains(taken)).count() < 3 {
            expected.push(at);
        }
    }
    assert_eq!(case.counted_board(Board::new(60, u64::MAX)), Ok(expected));
}

#[test]
fn a_band_of_any_width_is_jumped() -> Result<()> {
    for (m, k) in [(1, 2), (7, 2), (300, 4), (1 << 40, 3)] {
        let pairs = |only| Case::new(m_wythoff(m), k, only).counted_pairs(80);
        assert!(pairs(long_rook_moves(m))? == recurrence(m, k, 1, 80), "{m}, {k}");
        assert!(pairs(diagonal_moves())? == recurrence(m, 1, k, 80), "{m}, {k}");
    }
    Ok(())
}

#[test]
fn a_short_read_of_a_crowded_column_is_cheap() -> Result<()> {
    let meter = &mut Limits::new().with_memory(10_000).with_steps(100_000).meter();
    let Case { moves, region, convention } = Case::new(m_wythoff(1 << 30), 1 << 40, None);
    let rule = MoveAttacks::new(&moves, &convention, u64::MAX);
    let mut first = [Position::ORIGIN; 20];
    source(rule, &region, &convention, Extent::Pairs).fill(&mut first, &mut 0, meter)?;
    assert!(first.into_iter().eq((0..20).map(|y| Position::new(0, y))));
    Ok(())
}

#[test]
fn heaps_past_the_last_row_are_refused() {
    let case = Case::new(m_wythoff(1 << 60), 2, diagonal_moves());
    assert_eq!(case.counted_pairs(8).unwrap().last(), Some(&Position::new(7, 7 + (3 << 60))));
    assert!(matches!(case.counted_pairs(9), Err(Error::TooLarge { .. })));
}
