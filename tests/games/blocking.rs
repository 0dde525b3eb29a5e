//! The blocking sieve through the public API, against the rules as played.

use proptest::prelude::*;
use wythoff::{Board, CancelToken, Error, Game, Limits, MoveSet, Position, Result, Ruleset, Solve};

use crate::common;

/// The positions that have fewer than `k` options that are P.
fn by_the_rules(moves: &MoveSet, k: u64, board: Board) -> Vec<Position> {
    let mut is_p = vec![vec![false; board.height() as usize]; board.width() as usize];
    let is_few = |at: &Position| {
        let p_options = moves.options(at).filter(|to| is_p[to.x() as usize][to.y() as usize]);
        let verdict = (p_options.count() as u64) < k;
        is_p[at.x() as usize][at.y() as usize] = verdict;
        verdict
    };
    board.positions().filter(is_few).collect()
}

/// Blocking-k Wythoff's pairs from a count for each row, column and diagonal, with no cell skipped.
fn by_counting_lines(k: u64, bound: usize) -> Vec<Position> {
    let mut rows = vec![0; 3 * bound + 2 * k as usize];
    let mut diagonals = vec![0; rows.len() + bound];
    let mut pairs = Vec::new();
    for x in 0..bound {
        let (mut column, mut y) = (0, 0);
        while column < k {
            if column + rows[y] + diagonals[y + bound - x] < k {
                column += 1;
                rows[y] += 1;
                diagonals[y + bound - x] += 1;
                pairs.extend((x <= y).then(|| Position::new(x as u64, y as u64)));
            }
            y += 1;
        }
    }
    pairs
}

fn sieved(text: &str) -> Result<Ruleset> {
    Ok(text.parse::<Ruleset>()?.without_formulas())
}

fn pairs(game: &Ruleset, bound: u64) -> Result<Vec<Position>> {
    game.pairs_below(bound)?.collect()
}

#[test]
fn blocking_four_starts_as_published() -> Result<()> {
    let first = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 4), (1, 5), (2, 3), (2, 6), (2, 7)];
    assert_eq!(pairs(&sieved("wythoff+block:4")?, 3)?, first.map(Position::from));
    Ok(())
}

#[test]
fn no_pair_is_lost_in_a_gap() -> Result<()> {
    for k in (2..=20).chain([64, 200]) {
        let game = sieved(&format!("wythoff+block:{k}"))?;
        assert!(pairs(&game, 2000)? == by_counting_lines(k, 2000), "k = {k}");
    }
    Ok(())
}

/// The formulas of Larsson's "Blocking Wythoff Nim", far past the columns that can be counted.
#[test]
fn two_and_three_follow_their_formulas() -> Result<()> {
    const BOUND: u64 = 200_000;
    let lower_wythoff = |n: u64| (n + (5 * n * n).isqrt()) / 2;
    let sorted = |others: &dyn Fn(u64) -> (u64, u64)| {
        let all = (0..BOUND).flat_map(|n| [(n, 2 * n + 1), others(n)]).chain([(0, 0)]);
        let mut all: Vec<_> = all.filter(|&(x, _)| x < BOUND).map(Position::from).collect();
        all.sort_unstable();
        all
    };
    let two = sorted(&|n| (2 * lower_wythoff(n) + 2, 2 * (lower_wythoff(n) + n) + 2));
    assert!(pairs(&sieved("wythoff+block:2")?, BOUND)? == two);
    assert!(pairs(&sieved("wythoff+block:3")?, BOUND)? == sorted(&|n| (n, 2 * n + 2)));
    Ok(())
}

/// A stream has its step budget anew for each batch, so a small one ends it once pairs get dear.
#[test]
fn late_pairs_cost_no_more_steps_than_early_ones() -> Result<()> {
    let wythoff = (2..=20).map(|k| format!("wythoff+block:{k}"));
    let others = ["maharaja+block:3", "maharaja+block:6", "m-wythoff:3+block:6"];
    for text in wythoff.chain(others.map(String::from)) {
        let game = sieved(&text)?.with_limits(Limits::new().with_steps(2_000_000));
        let last = game.pairs_below(40_000)?.try_fold(0, |_, pair| pair.map(|pair| pair.x()));
        assert_eq!(last, Ok(39_999), "{text}");
    }
    Ok(())
}

#[test]
fn a_board_of_any_height_is_read_only_up_to_its_beams() -> Result<()> {
    let game = sieved("maharaja+block:5")?.with_limits(Limits::new().with_memory(1 << 20));
    let tall: Vec<_> = game.p_positions(Board::new(60, u64::MAX))?.collect::<Result<_>>()?;
    let moves = MoveSet::wythoff().leap(1, 2)?.mirrored();
    assert_eq!(tall, by_the_rules(&moves, 5, Board::new(60, 300)));
    Ok(())
}

#[test]
fn work_past_a_limit_is_refused() -> Result<()> {
    let refusal = |game: Ruleset, bound| pairs(&game, bound).unwrap_err();
    let crowded = sieved(&format!("wythoff+block:{}", 1u64 << 60))?;
    assert!(matches!(refusal(crowded, 1), Error::MemoryLimit { .. }));
    let game = sieved("wythoff+block:4")?;
    assert!(matches!(game.pairs_below(u64::MAX), Err(Error::MemoryLimit { .. })));
    let cramped = game.with_limits(Limits::new().with_memory(1 << 17));
    assert!(matches!(refusal(cramped, 100_000), Error::MemoryLimit { .. }));
    let token = CancelToken::new();
    token.cancel();
    assert_eq!(refusal(game.with_limits(Limits::new().with_cancel(token)), 10), Error::Cancelled);
    Ok(())
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn an_option_that_two_parts_share_counts_once(
        m in 1..24u64,
        rays in prop::collection::vec((1..5u64, 0..5u64), 0..4),
        leap in (0..4u64, 1..4u64),
        k in 2..12u64,
    ) {
        let moves = MoveSet::nim().band(m)?.leap(leap.0, leap.1)?;
        let moves = rays.into_iter().try_fold(moves, |moves, (p, q)| moves.ray(p, q))?;
        let board = Board::new(20, 50);
        let game = moves.with_blocking(k)?.without_formulas();
        let found: Vec<_> = game.p_positions(board)?.collect::<Result<_>>()?;
        prop_assert_eq!(found, by_the_rules(&moves, k, board));
    }
}
