//! The grid alone, against a reading of each cell's options.

use proptest::prelude::*;

use super::{Cells, Grid, table};
use crate::engine::counter::tests::{region, seeded};
use crate::limits::{Buffer, Limits};
use crate::nimber::Nimber;
use crate::position::{Board, Position};

/// Runs of moves, which become shapes unless a run fills column 0.
fn moves() -> impl Strategy<Value = Vec<Position>> {
    let run = (0..6u64, 0..70u64, 0..3u64, 0..5u64, prop_oneof![1..30u64, Just(100)]);
    prop::collection::vec(prop_oneof![4 => run, 1 => Just((0, 1, 0, 1, 100))], 0..5).prop_map(
        |runs| {
            let cells =
                |(x, y, p, q, count)| (0..count).map(move |t| Position::new(x + p * t, y + q * t));
            runs.into_iter().flat_map(cells).collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn outcomes_and_values_agree_with_the_rules(
        moves in moves(),
        region in region(),
        (width, height) in (0..20u64, 0..150u64),
    ) {
        let (board, meter) = (Board::new(width, height), &mut Limits::new().meter());
        let cells = Cells::from_unsorted(Buffer::collect(moves.clone(), meter)?, meter)?;
        let values = table(&cells, board, &region, meter)?;
        let normal = Grid::new(&cells, board, &[], meter)?.solve(&region, false, &[], meter)?;
        let misere = Grid::new(&cells, board, &[], meter)?.solve(&region, true, &[], meter)?;
        for at in board.positions() {
            let options = moves.iter().filter_map(|&taken| at.minus(taken));
            let options: Vec<_> = options.filter(|&to| to != at && values.get(to).is_some()).collect();
            let mex = Nimber::mex(options.iter().filter_map(|&to| values.get(to)));
            let (is_on, is_won) = (region.contains(at), options.iter().any(|&to| misere.contains(to)));
            prop_assert_eq!(values.get(at), is_on.then_some(mex), "{}", at);
            prop_assert_eq!(normal.contains(at), is_on && mex == Nimber::new(0), "{}", at);
            prop_assert_eq!(misere.contains(at), is_on && !is_won && !options.is_empty(), "{}", at);
        }
    }
}
