//! Fibonacci nim, against the rules as played.

use proptest::prelude::*;
use wythoff::games::{FibonacciNim, FibonacciPosition};
use wythoff::{BigUint, CancelToken, Error, Limits, Nimber, Outcome, Result, Search};

use crate::common;
use crate::common::power_of_ten;

const GAME: FibonacciNim = FibonacciNim::new();

/// `values[n][r]` for `r ≤ n`, by the mex rule.
fn by_the_rules(bound: usize) -> Vec<Vec<u64>> {
    let mut values: Vec<Vec<u64>> = Vec::new();
    for n in 0..bound {
        let (mut seen, mut row) = (0u128, vec![0]);
        for take in 1..=n {
            seen |= 1 << values[n - take][(2 * take).min(n - take)];
            row.push(seen.trailing_ones().into());
        }
        values.push(row);
    }
    values
}

/// The value, if it needs no table.
fn by_parts(at: FibonacciPosition) -> Option<Nimber> {
    GAME.with_limits(Limits::new().with_memory(0)).grundy(at).ok()
}

fn fibonacci(index: usize) -> BigUint {
    (0..index).fold((BigUint::ZERO, BigUint::from(1u32)), |(a, b), _| (b.clone(), a + b)).0
}

#[test]
fn tables_and_start_values_follow_the_mex_rule() -> Result<()> {
    let expected = by_the_rules(2500);
    let (table, starts) = (GAME.grundy_table(2500)?, GAME.start_values(2500)?);
    for (n, row) in (0..).zip(&expected) {
        assert_eq!(starts[n as usize].value(), row[row.len().saturating_sub(2)], "{n}");
        let mut steps: Vec<_> = (0..).zip(row.iter().copied().map(Nimber::new)).collect();
        for &(r, value) in &steps {
            assert_eq!(table.get(FibonacciPosition::new(n, r)), Some(value), "({n}, {r})");
        }
        steps.dedup_by_key(|step| step.1);
        assert_eq!(table.steps(n).unwrap().collect::<Vec<_>>(), steps);
    }
    assert_eq!((table.bound(), table.get(FibonacciPosition::start(2500))), (2500, None));
    Ok(())
}

#[test]
fn formulas_and_play_follow_the_mex_rule() -> Result<()> {
    let values = by_the_rules(400);
    let value = |at: FibonacciPosition| values[at.tokens() as usize][at.limit() as usize];
    let mut search = Search::new(GAME);
    for at in (0..400).flat_map(|n| (0..=n).map(move |r| FibonacciPosition::new(n, r))) {
        let small = Some(value(at)).filter(|&value| value <= 3).map(Nimber::new);
        assert_eq!(by_parts(at), small, "{at}");
        assert_eq!(GAME.outcome(at)? == Outcome::P, value(at) == 0, "{at}");
        let takes = (1..=at.limit()).filter(|&take| value(at.take(take).unwrap()) == 0);
        let takes: Vec<u64> = takes.collect();
        assert_eq!(GAME.winning_takes(at)?, takes, "{at}");
        assert_eq!(GAME.best_move(at)?, at.take(*takes.first().unwrap_or(&1)).ok());
        if at.tokens() < 70 {
            assert_eq!(GAME.grundy(at)?.value(), value(at), "{at}");
            assert_eq!(search.grundy(&at)?.value(), value(at), "{at}");
            assert_eq!(GAME.winning_moves(at)?, search.winning_moves(&at)?, "{at}");
        }
    }
    Ok(())
}

#[test]
fn published_values() -> Result<()> {
    let starts = [0, 0, 0, 3, 0, 4, 4, 0, 5, 5, 5, 6, 0, 6, 6, 7, 7, 7, 7, 7];
    assert_eq!(GAME.start_values(21)?[1..], starts.map(Nimber::new));
    // Project Euler 692.
    let least = |n| Ok(GAME.winning_takes(FibonacciPosition::new(n, n))?[0]);
    assert_eq!((1..=13).map(least).sum::<Result<u64>>()?, 43);
    Ok(())
}

#[test]
fn large_tables_keep_the_formulas_and_the_bounds() -> Result<()> {
    let (table, mut highest) = (GAME.grundy_table(100_000)?, 0);
    for (n, start) in (0..).zip(GAME.start_values(100_000)?).skip(1) {
        if GAME.outcome(FibonacciPosition::start(n))? == Outcome::N {
            assert!(start.value() >= highest, "{n}");
            highest = start.value();
        }
        let whole = table.get(FibonacciPosition::new(n, n)).unwrap().value() as u32;
        assert!(3u128.pow(whole + 1) > u128::from(n) << (whole + 1), "{n}");
        assert!(u64::from(whole) <= (4 * n - 1).isqrt() + 2, "{n}");
        for (limit, value) in table.steps(n).unwrap().take(5) {
            let small = by_parts(FibonacciPosition::new(n, limit));
            assert_eq!(small, Some(value).filter(|value| value.value() <= 3), "{n}");
        }
    }
    Ok(())
}

#[test]
fn huge_heaps_are_played_by_their_parts() -> Result<()> {
    let (low, high) = (fibonacci(300), fibonacci(1000));
    assert_eq!(GAME.outcome(FibonacciPosition::start(&high))?, Outcome::P);
    let start = FibonacciPosition::start(&high + &low + 4u32);
    assert_eq!(GAME.winning_takes(&start)?, [1u32.into(), 4u32.into(), &low + 4u32]);
    let value =
        |extra: u32, limit| GAME.grundy(FibonacciPosition::new(&high + &low + extra, limit));
    for (extra, limit, expected) in [(0, 1u32, 0u32), (1, 1, 1), (2, 1, 2), (4, 1, 3), (3, 2, 3)] {
        assert_eq!(value(extra, &low - limit)?, Nimber::new(BigUint::from(expected)));
        assert_ne!(value(extra, &low - limit + 1u32), Ok(Nimber::new(expected.into())));
    }
    let wins = GAME.winning_moves(FibonacciPosition::start(power_of_ten(300)))?;
    assert!(!wins.is_empty() && wins.iter().all(|to| GAME.outcome(to) == Ok(Outcome::P)));
    Ok(())
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn a_word_position_is_won_exactly_when_a_take_wins(
        tokens in prop_oneof![any::<u64>(), Just(u64::MAX)], limit: u64, shift in 0..64
    ) {
        let at = FibonacciPosition::new(tokens, limit >> shift);
        let wins = GAME.winning_moves(at)?;
        prop_assert_eq!(GAME.outcome(at)? == Outcome::P, wins.is_empty());
        prop_assert!(wins.iter().all(|to| GAME.outcome(to) == Ok(Outcome::P)));
    }
}

#[test]
fn bad_input_and_limits_get_typed_errors() -> Result<()> {
    let start = FibonacciPosition::start(10);
    for take in [0, 10, u64::MAX] {
        assert!(matches!(start.take(take), Err(Error::InvalidParameter { .. })));
    }
    assert!(GAME.start_values(0)?.is_empty() && GAME.grundy_table(0)?.steps(0).is_none());
    assert!(matches!(GAME.start_values(u64::MAX), Err(Error::MemoryLimit { .. })));
    assert!(matches!(GAME.grundy_table(u64::MAX), Err(Error::MemoryLimit { .. })));
    let far = GAME.grundy(FibonacciPosition::start(u64::MAX));
    assert!(matches!(far, Err(Error::OutOfReach { .. })));
    let under = |limits| GAME.with_limits(limits).start_values(100_000);
    assert!(matches!(under(Limits::new().with_steps(1 << 20)), Err(Error::StepLimit { .. })));
    assert!(under(Limits::new().with_memory(1_700_000)).is_ok());
    let token = CancelToken::new();
    token.cancel();
    assert_eq!(under(Limits::new().with_cancel(token)), Err(Error::Cancelled));
    Ok(())
}
