//! The star operator on any number of heaps.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use wythoff::games::MultiInvariant;
use wythoff::{Error, Limits, Nimber, Outcome};

use crate::common;

/// The positions in a box, in order.
fn positions(sides: &[u64]) -> Vec<Vec<u64>> {
    sides.iter().fold(vec![vec![]], |starts, &side| {
        starts
            .iter()
            .flat_map(|start| (0..side).map(|heap| [start, &[heap][..]].concat()))
            .collect()
    })
}

fn taken(from: &[u64], to: &[u64]) -> Option<Vec<u64>> {
    let taken = from.iter().zip(to).map(|(from, to)| from.checked_sub(*to));
    taken.collect::<Option<_>>().filter(|_| from != to)
}

fn options(from: &[u64], moves: &BTreeSet<Vec<u64>>) -> impl Iterator<Item = Vec<u64>> {
    let after = |taken: &Vec<u64>| from.iter().zip(taken).map(|(a, b)| a.checked_sub(*b)).collect();
    moves.iter().filter_map(after)
}

fn values(moves: &BTreeSet<Vec<u64>>, sides: &[u64]) -> BTreeMap<Vec<u64>, Nimber> {
    let mut values = BTreeMap::new();
    for from in positions(sides) {
        let value = Nimber::mex(options(&from, moves).map(|to| values[&to]));
        values.insert(from, value);
    }
    values
}

fn games() -> impl Strategy<Value = (Vec<u64>, BTreeSet<Vec<u64>>)> {
    let sides = prop::sample::select(vec![
        vec![150],
        vec![9, 70],
        vec![4, 3, 66],
        vec![1, 30, 12],
        vec![5, 1, 4, 6],
        vec![2, 3, 2, 5, 3],
    ]);
    sides.prop_flat_map(|sides| {
        let moves = prop::sample::select(positions(&sides).split_off(1));
        (Just(sides), prop::collection::btree_set(moves, 0..14))
    })
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn stars_follow_the_rules((sides, mut moves) in games()) {
        let mut game = MultiInvariant::from_moves(sides.len(), &moves).unwrap();
        for _ in 0..3 {
            let values = values(&moves, &sides);
            let mut solution = positions(&sides);
            solution.retain(|at| values[at].outcome() == Outcome::P);
            prop_assert_eq!(game.moves(&sides).unwrap(), Vec::from_iter(moves.clone()));
            prop_assert_eq!(&game.p_positions(&sides).unwrap(), &solution);
            for from in positions(&sides).into_iter().step_by(53) {
                let is_move = |to: &&Vec<u64>| taken(&from, to).is_some_and(|m| moves.contains(&m));
                let wins: Vec<_> = solution.iter().filter(is_move).cloned().collect();
                prop_assert_eq!(game.outcome(&from).unwrap() == Outcome::P, wins.is_empty());
                prop_assert_eq!(&game.winning_moves(&from).unwrap(), &wins);
                prop_assert_eq!(game.grundy(&from).unwrap(), values[&from]);
                match game.best_move(&from).unwrap() {
                    Some(to) => prop_assert!(is_move(&&to) && (wins.is_empty() || wins.contains(&to))),
                    None => prop_assert_eq!(options(&from, &moves).next(), None),
                }
                for to in solution.iter().take(5) {
                    prop_assert_eq!(game.is_legal(&from, to), Ok(is_move(&to)));
                }
            }
            (game, moves) = (game.star().unwrap(), solution.into_iter().skip(1).collect());
        }
    }
}

#[test]
fn two_stars_give_back_nim() {
    for sides in [&[200][..], &[90, 90], &[24, 20, 70], &[9, 8, 7, 10], &[4; 6]] {
        let nim = MultiInvariant::nim(sides.len()).unwrap();
        let mut balanced = positions(sides);
        balanced.retain(|heaps| heaps.iter().fold(0, |sum, heap| sum ^ heap) == 0);
        assert_eq!(nim.star().unwrap().moves(sides).unwrap(), balanced[1..]);
        let twice = nim.star().unwrap().star().unwrap();
        assert_eq!(twice.moves(sides), nim.moves(sides));
        assert_eq!(twice.p_positions(sides), Ok(balanced));
    }
}

#[test]
fn bad_input_is_refused() {
    let nim = MultiInvariant::nim(3).unwrap();
    let mixed = [
        nim.outcome(&[1, 2]).map(drop),
        nim.winning_moves(&[]).map(drop),
        nim.is_legal(&[1, 2, 3], &[1, 2]).map(drop),
        nim.p_positions(&[2; 4]).map(drop),
        MultiInvariant::from_moves(2, [[1, 2, 3]]).map(drop),
    ];
    assert!(mixed.iter().all(|refusal| matches!(refusal, Err(Error::MixedDimensions { .. }))));
    assert!(matches!(MultiInvariant::nim(0), Err(Error::InvalidParameter { .. })));
    assert!(matches!(MultiInvariant::from_moves(2, [[0, 0]]), Err(Error::InvalidParameter { .. })));
    assert!(matches!(nim.outcome(&[100_000; 3]), Err(Error::MemoryLimit { .. })));
    assert!(matches!(nim.outcome(&[u64::MAX; 3]), Err(Error::Overflow { .. })));
    assert_eq!(nim.p_positions(&[u64::MAX, u64::MAX, 0]), Ok(vec![]));
    let deep = (0..65).try_fold(nim.clone(), |game, _| game.star());
    assert!(matches!(deep, Err(Error::TooLarge { .. })));
    let hurried = nim.with_limits(Limits::new().with_steps(1000));
    assert!(matches!(hurried.outcome(&[20; 3]), Err(Error::StepLimit { .. })));
}
