//! The sieves far out, where they jump gaps and drop dead lines.

use std::collections::HashSet;

use proptest::prelude::*;
use wythoff::{Board, Limits, MoveSet, Position, Result, Ruleset, Solve};

use crate::common::seeded;

fn sieved(text: &str) -> Ruleset {
    text.parse::<Ruleset>().unwrap().without_formulas()
}

const GAMES: [&str; 7] = [
    "maharaja",
    "gdwn:1,2",
    "gdwn:2,3",
    "gdwn:3,5",
    "gdwn:4,6",
    "wythoff+ray:1,2+ray:2,3+ray:3,5+leap:2,7+mirror",
    "wythoff+ray:1,2+ray:1,3+ray:2,3+ray:2,5+ray:3,4+mirror",
];

#[test]
fn pairs_and_boards_agree_and_a_bound_changes_nothing() -> Result<()> {
    const SIDE: u64 = 200_000;
    for game in GAMES.map(sieved) {
        let pairs = game.pairs_below(SIDE)?.collect::<Result<Vec<_>>>()?;
        let swept = game.p_positions(Board::new(SIDE, u64::MAX))?.map(Result::unwrap);
        assert!(swept.filter(|at| at.x() <= at.y()).eq(pairs.iter().copied()), "{game}");
        let endless = game.pairs()?.map(Result::unwrap).take_while(|pair| pair.x() < SIDE);
        assert!(endless.eq(pairs), "{game}");
    }
    Ok(())
}

/// Near the origin a pair's mirror attacks the very next columns, within one batch.
#[test]
fn one_large_batch_agrees_with_the_sweep() -> Result<()> {
    for (p, q) in (2..12).flat_map(|q| (1..q).map(move |p| (p, q))) {
        let (game, mut batch) = (sieved(&format!("gdwn:{p},{q}")), [Position::default(); 100]);
        assert_eq!(game.pairs()?.fill(&mut batch)?, 100);
        let swept = game.p_positions(Board::square(1000))?.map(Result::unwrap);
        assert!(swept.filter(|at| at.x() <= at.y()).take(100).eq(batch), "{game}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Short steps, which the pair sieve settles in blocks, and bounds that cut a block anywhere.
    #[test]
    fn blocks_agree_with_the_sweep(
        rays in prop::collection::vec((1..4u64, 1..4u64), 1..3),
        side in 30_000..40_000u64,
    ) {
        let moves = rays.iter().try_fold(MoveSet::wythoff(), |set, &(p, more)| set.ray(p, p + more))?;
        let game = moves.mirrored();
        let swept = game.p_positions(Board::new(side, u64::MAX))?.map(Result::unwrap);
        let pairs = game.pairs_below(side)?.map(Result::unwrap);
        prop_assert!(swept.filter(|at| at.x() <= at.y()).eq(pairs));
    }
}

/// Both sieves share their storage, so this reads the rules with none of it.
#[test]
fn far_columns_hold_the_lowest_cell_that_no_ray_attacks() -> Result<()> {
    const SIDE: u64 = 100_000;
    for (p, q) in [(1, 2), (2, 3), (4, 6)] {
        let lines = |at: Position| {
            let (x, y) = (at.x() as i64, at.y() as i64);
            [(0, y, 0), (1, y - x, 0), (2, p * y - q * x, x % p), (3, q * y - p * x, x % q)]
        };
        let mut marked = HashSet::new();
        for at in sieved(&format!("gdwn:{p},{q}")).p_positions(Board::new(SIDE, u64::MAX))? {
            let at = at?;
            let is_free = |y| !lines(Position::new(at.x(), y)).iter().any(|l| marked.contains(l));
            assert!(is_free(at.y()), "({p},{q}): {at} is attacked");
            if at.x() % 9973 == 0 {
                assert!(!(0..at.y()).any(is_free), "({p},{q}): a cell below {at} is free");
            }
            marked.extend(lines(at));
        }
        assert_eq!(marked.len() as u64, 4 * SIDE);
    }
    Ok(())
}

#[test]
fn steps_and_memory_are_linear() -> Result<()> {
    const COLUMNS: u64 = 2_000_000;
    let limits = Limits::new().with_steps(150 * COLUMNS).with_memory(4 * COLUMNS);
    for game in &GAMES[..5] {
        assert!(sieved(game).with_limits(limits.clone()).count_pairs_below(COLUMNS)? > COLUMNS / 2);
    }
    Ok(())
}
