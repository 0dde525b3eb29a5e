//! The sieve against a count of each cell's distinct options.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::source;
use crate::convention::{Blocking, Convention};
use crate::engine::source::{Extent, Goal};
use crate::error::Result;
use crate::limits::Limits;
use crate::moves::MoveSet;
use crate::position::{Board, Position};
use crate::region::{Cone, Region};
use crate::{Error, Game};

fn blocking(k: u64, only: Option<MoveSet>) -> Convention {
    Convention { misere: false, blocking: Some(Blocking { k, only }) }
}

fn naive(moves: &MoveSet, region: &Region, convention: &Convention, board: Board) -> Vec<Position> {
    let cells: Vec<_> = board.positions().filter(|&at| region.contains(at)).collect();
    let index = |at: Position| (at.x * board.height + at.y) as usize;
    let mut is_p = vec![None; board.cells() as usize];
    for &at in &cells {
        let (mut p_options, mut any_protected, mut any_n) = (0, false, false);
        for option in moves.options(&at) {
            match is_p[index(option)] {
                Some(true) => {
                    p_options += 1;
                    any_protected |= !convention.can_forbid(&at.minus(option).unwrap().to_point());
                }
                Some(false) => any_n = true,
                None => {}
            }
        }
        is_p[index(at)] = Some(convention.is_p(p_options, any_protected, any_n));
    }
    cells.into_iter().filter(|&at| is_p[index(at)] == Some(true)).collect()
}

/// The positions in the first `columns` columns.
fn sieve(
    (moves, region, convention): (&MoveSet, &Region, &Convention),
    extent: Extent,
    columns: u64,
    limits: &Limits,
) -> Result<Vec<Position>> {
    let meter = &mut limits.meter();
    let mut source = source(moves, region, convention, extent, meter)?;
    source.afford(Goal::Columns(columns), meter)?;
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

fn number() -> impl Strategy<Value = u64> {
    prop_oneof![30 => 0..4u64, 10 => 0..12u64, 3 => 30..45u64, 1 => Just(MoveSet::MAX_PARAMETER)]
}

fn move_set() -> impl Strategy<Value = MoveSet> {
    let part = (0..10, number(), number(), number(), number());
    prop::collection::vec(part, 0..7).prop_map(|parts| {
        parts.into_iter().fold(MoveSet::new(), |set, (kind, a, b, c, d)| {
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

fn region() -> impl Strategy<Value = Region> {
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

fn threshold() -> impl Strategy<Value = u64> {
    prop_oneof![8 => 2..6u64, 3 => 6..40u64, 1 => 254..258u64, 1 => Just(1 << 60)]
}

proptest! {
    #![proptest_config(Config {
        cases: 1200,
        rng_seed: RngSeed::Fixed(1907),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn boards_agree_with_the_rules(
        moves in move_set(),
        only in prop::option::of(move_set()),
        region in region(),
        k in threshold(),
        misere in prop::bool::weighted(0.25),
        mirror: bool,
        (width, height) in (0..36u64, 0..50u64),
    ) {
        let only = only.map(MoveSet::mirrored);
        let moves = only.iter().fold(moves, MoveSet::union);
        let moves = if mirror { moves.mirrored() } else { moves };
        let convention = Convention { misere, ..blocking(k, only) };
        let board = Board::new(width, height);
        let rules = (&moves, &region, &convention);
        let found = sieve(rules, Extent::Board(board), width, &Limits::new()).unwrap();
        prop_assert_eq!(found, naive(&moves, &region, &convention, board));
    }
}
