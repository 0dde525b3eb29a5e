//! The automaton games: their solver, a search of their rules and the automaton must all agree.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use wythoff::games::{AutomatonGame, TapePosition};
use wythoff::{Board, Error, Game, Limits, Outcome, Search};

use crate::common;

/// The cellular automaton, which knows nothing of the game.
struct Automaton {
    g: i64,
    h: i64,
    /// The black cells of each row.
    rows: Vec<BTreeSet<i64>>,
}

impl Automaton {
    fn run(g: u64, h: u64, tape: &[bool], rows: u64) -> Self {
        let (g, h) = (g as i64, h as i64);
        let first = (1..).zip(tape).filter(|(_, black)| **black).map(|(x, _)| x).collect();
        let next = |row: &BTreeSet<i64>| {
            let born = row.iter().flat_map(|&x| [x, x + 1]);
            Some(born.filter(|x| !(x - h - 1..=x + g).all(|i| row.contains(&i))).collect())
        };
        Self { g, h, rows: std::iter::successors(Some(first), next).take(rows as usize).collect() }
    }

    fn predicts_p(&self, at: TapePosition) -> bool {
        let (y, p) = (at.matches() as usize, at.previous() as i64);
        let x = at.tokens() as i64 - self.g * y as i64;
        y == 0
            || (x - p + 1..=x).all(|i| !self.rows[y].contains(&i))
                && (x - p - self.h..=x + self.g).all(|i| self.rows[y - 1].contains(&i))
    }
}

fn positions(board: Board, previous: u64) -> impl Iterator<Item = TapePosition> {
    board.positions().map(move |at| TapePosition::new(at.x(), at.y(), previous))
}

/// Tapes from nearly white to nearly black.
fn tapes(longest: usize) -> impl Strategy<Value = Vec<bool>> {
    (0.1..0.95).prop_flat_map(move |share| vec(proptest::bool::weighted(share), 0..longest))
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn play_matches_the_automaton(g in 0u64..4, h in 0u64..4, tape in tapes(120)) {
        let (game, board) = (AutomatonGame::new(g, h, &tape), Board::new(140, 40));
        let automaton = Automaton::run(g, h, &tape, board.height());
        for previous in [1, 2, 3, 7] {
            let expected = positions(board, previous).filter(|&at| automaton.predicts_p(at));
            prop_assert_eq!(game.p_positions(board, previous)?, expected.collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_solver_matches_a_search_of_the_rules(
        g in 0u64..3, h in 0u64..3, tape in tapes(40), previous in 1u64..5,
    ) {
        let (game, board) = (AutomatonGame::new(g, h, &tape), Board::new(44, 8));
        let (mut search, listed) = (Search::new(&game), game.p_positions(board, previous)?);
        for at in positions(board, previous) {
            let mut wins = search.winning_moves(&at)?;
            wins.sort();
            prop_assert_eq!(&game.winning_moves(at)?, &wins, "from {}", at);
            prop_assert_eq!(game.outcome(at)?, search.outcome(&at)?);
            prop_assert_eq!(listed.contains(&at), wins.is_empty());
            match game.best_move(at)? {
                Some(best) if wins.is_empty() => prop_assert!(search.is_legal(&at, &best)?),
                Some(best) => prop_assert!(wins.contains(&best)),
                None => prop_assert_eq!(game.options(&at).next(), None),
            }
        }
        let at = TapePosition::new(20, 5, previous);
        prop_assert_eq!(game.grundy(at)?, search.grundy(&at)?);
    }

    #[test]
    fn options_are_the_stated_moves(
        g in 0u64..4, h in 0u64..4, tape in vec(any::<bool>(), 20),
        x in 0u64..=20, y in 0u64..7, p in 1u64..5,
    ) {
        let mut expected = BTreeSet::new();
        for m in 1..=y {
            for t in (g * (m - 1)).min(x)..=(g * m + p + h).min(x) {
                let mut top = tape[..(x - t) as usize].iter().rev().take(m as usize);
                if m < y || top.all(|black| !black) {
                    expected.insert(TapePosition::new(x - t, y - m, m));
                }
            }
        }
        let (game, from) = (AutomatonGame::new(g, h, tape), TapePosition::new(x, y, p));
        prop_assert_eq!(game.options(&from).collect::<BTreeSet<_>>(), expected);
    }

    #[test]
    fn the_named_games_have_wolframs_rules(tape in tapes(60)) {
        prop_assert_eq!(AutomatonGame::rule_60(&tape), AutomatonGame::new(0, 0, &tape));
        prop_assert_eq!(AutomatonGame::rule_110(&tape), AutomatonGame::new(1, 0, &tape));
        for (g, rule, left) in [(0, 60, -1), (1, 110, 1)] {
            for pair in Automaton::run(g, 0, &tape, 10).rows.windows(2) {
                for x in -3..75 {
                    let cells = [x + left, x, x - left].map(|i| u32::from(pair[0].contains(&i)));
                    let pattern = 4 * cells[0] + 2 * cells[1] + cells[2];
                    prop_assert_eq!(pair[1].contains(&x), rule >> pattern & 1 == 1);
                }
            }
        }
    }
}

#[test]
fn a_long_game_draws_pascals_triangle() -> Result<(), Error> {
    // From one black token, row 2047 of rule 60 is black from 1 to 2048, and the next is white inside.
    let game = AutomatonGame::rule_60([true]);
    assert_eq!(game.outcome(TapePosition::new(2048, 2048, 2047))?, Outcome::P);
    assert_eq!(game.outcome(TapePosition::new(2047, 2048, 2047))?, Outcome::N);
    assert_eq!(game.outcome(TapePosition::new(2049, 2048, 1))?, Outcome::N);
    Ok(())
}

#[test]
fn extreme_numbers_are_answered_or_refused() {
    let extremes = [0, 1, 3, u64::MAX / 2, u64::MAX - 1, u64::MAX];
    let limits = Limits::new().with_steps(20_000).with_memory(1 << 20);
    let pairs = || extremes.into_iter().flat_map(|a| extremes.map(|b| (a, b)));
    let mut compared = 0;
    for ((g, h), (x, y)) in pairs().flat_map(|rules| pairs().map(move |heaps| (rules, heaps))) {
        let game = AutomatonGame::new(g, h, [true, true, true]).with_limits(limits.clone());
        for previous in [1, u64::MAX] {
            let at = TapePosition::new(x, y, previous);
            let searched = Search::new(&game).with_limits(limits.clone()).outcome(&at);
            let by_moves = game.winning_moves(at).map(|wins| wins.is_empty());
            for answer in [game.outcome(at).map(|outcome| outcome == Outcome::P), by_moves] {
                match (answer, &searched) {
                    (Ok(is_p), Ok(outcome)) => {
                        assert_eq!(is_p, *outcome == Outcome::P, "{at} in {game:?}");
                        compared += 1;
                    }
                    (Ok(_) | Err(Error::MemoryLimit { .. } | Error::StepLimit { .. }), _) => {}
                    (Err(error), _) => panic!("{error}"),
                }
            }
            if let Ok(found) = game.p_positions(Board::new(x, y), previous) {
                assert!(found.iter().all(|&at| game.outcome(at) == Ok(Outcome::P)));
            }
        }
    }
    assert!(compared > 1000);
}

#[test]
fn bad_input_is_refused() {
    let game = AutomatonGame::rule_110([true]);
    let no_previous = TapePosition::new(3, 3, 0);
    assert!(matches!(game.outcome(no_previous), Err(Error::OffBoard { .. })));
    assert!(matches!(game.winning_moves(no_previous), Err(Error::OffBoard { .. })));
    assert!(matches!(Search::new(&game).outcome(&no_previous), Err(Error::OffBoard { .. })));
    assert!(matches!(game.p_positions(Board::square(3), 0), Err(Error::OffBoard { .. })));
    assert!(matches!(game.p_positions(Board::square(1 << 20), 1), Err(Error::StepLimit { .. })));
    assert!(matches!(game.p_positions(Board::new(1 << 40, 2), 1), Err(Error::MemoryLimit { .. })));
    assert_eq!(game.outcome(TapePosition::new(u64::MAX, 100, 1)), Ok(Outcome::N));
}
