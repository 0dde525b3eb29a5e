//! The engine alone against a naive reading of the rules.

use proptest::prelude::*;

use super::Unrolled;
use crate::engine::grundy::tests::{cells_with, naive, read, seeded};
use crate::engine::measure::Measure;
use crate::engine::source::Source;
use crate::limits::Limits;
use crate::position::Board;
use crate::rules::convention::{Blocking, Convention};
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;

/// Columns that are shorter than a word, about as long, and longer. Each kind can outlast the tail.
fn boards() -> impl Strategy<Value = Board> {
    prop_oneof![(1..9000u64, 1..9u64), (1..900u64, 56..68u64), (1..200u64, 1..400u64)]
        .prop_map(|(width, height)| Board::new(width, height))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn it_follows_the_rules(
        leaps in prop::collection::vec(prop_oneof![6 => (0..4u64, 0..5u64), 1 => (0..140u64, 0..140u64)], 0..7),
        rays in prop::collection::vec(prop_oneof![Just((60, 60)), Just((90, 90)), (50..70u64, 1..70u64)], 0..3),
        (misere, k) in prop_oneof![(any::<bool>(), Just(1)), (Just(false), 2..10u64)],
        (board, batch, start) in (boards(), 1..100usize, 0..30u64),
    ) {
        let moves = rays.into_iter().try_fold(MoveSet::new(), |set, (p, q)| set.ray(p, q))?;
        let moves = leaps.into_iter().fold(moves, |set, (i, j)| set.clone().leap(i, j).unwrap_or(set));
        let convention = Convention { misere, blocking: (k > 1).then_some(Blocking { k, only: None }) };
        let region = Region::default();
        let expected = cells_with(&naive(&moves, &region, &Measure::Outcome(convention.clone()), board), 0);
        let engine = || Unrolled::new(&moves, &region, &convention, board).unwrap();

        prop_assert_eq!(&read(Box::new(engine()), u64::MAX, batch), &expected);
        let is_p = engine().solve(&mut Limits::new().meter())?;
        prop_assert_eq!(&Vec::from_iter(board.positions().filter(|&at| is_p(at))), &expected);

        let mut later = engine();
        later.start_at(start);
        let later = read(Box::new(later), u64::MAX, batch);
        prop_assert!(later.iter().filter(|at| at.x >= start).eq(expected.iter().filter(|at| at.x >= start)));
    }
}
