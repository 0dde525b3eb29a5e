//! Rules that are made for a Beatty pair, against the pair and a naive reading of the rules.

use std::collections::BTreeSet;

use wythoff::arith::{Beatty, ContinuedFraction};
use wythoff::games::{BeattyPair, BeattySolution, ContinuedFractionGame, Invariant, ShortRules};
use wythoff::{BigUint, Board, Error, Game, Limits, Outcome, Position, Ruleset, Solve};

use super::naive::{self, assert_plays_like, by_moves, p_set, star_of};
use crate::common;

const SLOPES: [&str; 7] =
    ["phi", "sqrt(2)", "sqrt(3)", "e", "sqrt(30)", "2 + sqrt(2)/100", "80 + sqrt(5)"];

fn at(x: u64, y: u64) -> Position {
    Position::new(x, y)
}

fn pair(text: &str) -> BeattyPair {
    text.parse().unwrap()
}

/// The origin, the pairs and their mirrors.
fn cells(pair: &BeattyPair, board: Board) -> BTreeSet<Position> {
    let terms = (1..board.width().max(board.height()))
        .map(|n| at(pair.smaller().term(n).unwrap(), pair.larger().term(n).unwrap()));
    let all = terms.chain([at(0, 0)]).flat_map(|cell| [cell, cell.mirrored()]);
    all.filter(|&cell| board.contains(cell)).collect()
}

fn is_m_wythoff_move(m: u64, taken: Position) -> bool {
    let (i, j) = taken.into();
    i + j > 0 && (i == 0 || j == 0 || i.abs_diff(j) < m)
}

/// Checks every winning move on a board, and so many `pairs` from the rules alone, against `pair`.
fn assert_solved_by(
    game: &(impl Solve + Game<Position = Position>),
    pair: &BeattyPair,
    pairs: u64,
) {
    let (name, board) = (game.ruleset(), Board::square(48));
    let solution = cells(pair, board);
    for from in board.positions() {
        let mut wins: Vec<_> = game.options(&from).filter(|to| solution.contains(to)).collect();
        wins.sort();
        assert_eq!(game.winning_moves(from), Ok(wins), "{name} from {from}");
    }
    let sieved = game.without_formulas().pairs().unwrap().skip(1);
    for (n, found) in (1..pairs).zip(sieved) {
        assert_eq!(found, Ok(at(pair.smaller().term(n).unwrap(), pair.larger().term(n).unwrap())));
    }
    for board in [Board::new(pairs, 300), Board::new(300, pairs)] {
        assert_eq!(p_set(&name, board), cells(pair, board), "{name}");
    }
}

/// A position near a far pair is N, and has only legal winning moves that lead to P.
fn assert_plays_far(game: &Ruleset, pair: &BeattyPair) {
    let n = common::power_of_ten(40);
    let far = game.nth_pair(&n).unwrap();
    assert_eq!(
        far,
        Position::new(pair.smaller().term(&n).unwrap(), pair.larger().term(&n).unwrap())
    );
    assert_eq!((game.outcome(&far), game.winning_moves(&far)), (Ok(Outcome::P), Ok(vec![])));
    for (less, more) in (1..12u8).flat_map(|less| [(less, 0), (less, 3u8)]) {
        let from = Position::new(far.x() + more, far.y() - less);
        let wins = game.winning_moves(&from).unwrap();
        assert!(!wins.is_empty(), "{game} from {from}");
        for to in wins {
            assert_eq!((game.outcome(&to), game.is_legal(&from, &to)), (Ok(Outcome::P), Ok(true)));
        }
    }
}

#[test]
fn the_short_rules_are_solved_by_their_pair() {
    for pair in SLOPES.map(pair) {
        let game = ShortRules::new(&pair).unwrap();
        let m = pair.larger().term(1).unwrap();
        let black: BTreeSet<u64> = (0..70).map(|n| pair.larger().term(n).unwrap()).collect();
        let options = |from: Position| {
            let m = if black.contains(&from.x()) || black.contains(&from.y()) { 0 } else { m };
            let moves = Board::new(from.x() + 1, from.y() + 1).positions();
            let moves = moves.filter(|&taken| is_m_wythoff_move(m, taken));
            moves.filter_map(|taken| naive::minus(from, taken)).collect()
        };
        for board in [Board::new(20, 66), Board::new(45, 9), Board::new(1, 5), Board::new(9, 1)] {
            assert_plays_like(&game.ruleset(), board, &options);
        }
        assert_solved_by(&game, &pair, 500);
        assert_plays_far(&game.ruleset(), &pair);
    }
}

#[test]
fn the_short_rules_take_extreme_slopes() {
    let crowded = ShortRules::new(&pair("2 + sqrt(2)/10^30")).unwrap();
    assert_eq!(crowded.winning_moves(at(5, 7)), crowded.without_formulas().winning_moves(at(5, 7)));
    let top = u64::MAX - u64::from(pair("2 + sqrt(2)/10^30").larger().contains(u64::MAX).unwrap());
    let at_once = crowded.with_limits(Limits::new().with_steps(1 << 20));
    assert!(matches!(at_once.winning_moves(at(top, top)), Err(Error::MemoryLimit { .. })));
    let steep = ShortRules::new(&pair("10^18 + sqrt(2)")).unwrap();
    let (found, by_formula) = (steep.without_formulas().pairs().unwrap(), steep.pairs().unwrap());
    let found: Vec<_> = found.collect();
    assert!(matches!(found[5..], [Err(Error::TooLarge { .. })]), "{found:?}");
    assert_eq!(found[..5], by_formula.take(5).collect::<Vec<_>>());
}

/// The moves beyond k-Wythoff's, `steps` for each `i`.
fn extra_moves(k: u64, steps: usize) -> Vec<Position<BigUint>> {
    let mut moves = Vec::new();
    for i in 1..k {
        let (mut f, mut g) = (BigUint::ZERO, BigUint::from(i + 1));
        for _ in 0..steps {
            (f, g) = (&f + &g, k * &f + (k + 1) * &g + i);
            moves.push(Position::new(f.clone(), &g - 1u8));
        }
    }
    moves
}

#[test]
fn continued_fractions_are_solved_by_their_pair() {
    for k in [1, 2, 3, 4, 7] {
        let game = ContinuedFractionGame::new(k).unwrap();
        let slope = ContinuedFraction::periodic([1], [k, 1]).unwrap();
        let lower = Beatty::from_continued_fraction(slope, 0.into()).unwrap();
        let pair = BeattyPair::completing(lower).unwrap();
        let extra: BTreeSet<_> = extra_moves(k, 24).into_iter().collect();
        let board = Board::new(27, 60);
        let moves = board.positions().filter(|&taken| {
            let (x, y) = taken.min(taken.mirrored()).into();
            is_m_wythoff_move(k, taken) || extra.contains(&Position::new(x.into(), y.into()))
        });
        assert_plays_like(&game.ruleset(), board, &by_moves(&moves.collect()));
        assert_solved_by(&game, &pair, 8000);
        assert_plays_far(&game.ruleset(), &pair);
        for taken in &extra {
            let origin = Position::default();
            assert_eq!(game.is_legal(taken.clone().mirrored(), &origin), Ok(true));
            assert!(game.winning_moves(taken).unwrap().contains(&origin));
            assert_eq!(
                game.is_legal(Position::new(taken.x(), taken.y() + 1u8), &origin),
                Ok(false)
            );
        }
    }
    assert_eq!(extra_moves(2, 3).last(), Some(&Position::new(35u8.into(), 96u8.into())));
}

#[test]
fn continued_fractions_take_the_largest_k() {
    let k = 1 << 60;
    let game = ContinuedFractionGame::new(k).unwrap();
    assert_eq!(game.winning_moves(at(1, k + 5)), Ok(vec![at(1, k + 1)]));
    assert_eq!(game.is_legal(at(3, 3 * k + 4), at(0, 0)), Ok(true));
    let far = Position::new(common::power_of_ten(50), common::power_of_ten(60));
    assert!(matches!(game.winning_moves(far), Err(Error::StepLimit { .. })));
    for k in [0, k + 1] {
        assert!(matches!(ContinuedFractionGame::new(k), Err(Error::InvalidParameter { .. })));
    }
}

#[test]
fn the_star_of_a_pair_s_game_is_solved_by_the_pair() {
    let (small, large, limits) = (Board::new(25, 50), Board::square(400), Limits::new());
    for pair in SLOPES.into_iter().chain(["3/2", "2", "7/5", "3", "phi + 2, -1/2"]).map(pair) {
        let (moves, game) = (Invariant::beatty(&pair), BeattySolution::new(&pair).unwrap());
        assert_plays_like(&moves.ruleset(), small, &by_moves(&cells(&pair, small)));
        assert_plays_like(&game.ruleset(), small, &by_moves(&star_of(&cells(&pair, small), small)));
        assert_eq!(p_set(&game.ruleset(), large), cells(&pair, large), "{game}");
        assert_eq!(game.verify(large, &limits), Ok(None));
        assert_eq!(game.without_formulas().nth_pair(70), game.nth_pair(70), "{game}");
        let far = game.nth_pair(common::power_of_ten(100)).unwrap();
        for same in [game.ruleset(), moves.star().unwrap(), game.star().unwrap().star().unwrap()] {
            assert_eq!(same.outcome(&far), Ok(Outcome::P), "{same}");
            let near = Position::new(far.x() + 1u8, far.y());
            assert_eq!(same.outcome(&near), Ok(Outcome::N));
            assert!(matches!(same.winning_moves(near), Err(Error::OutOfReach { .. })));
        }
    }
}

#[test]
fn exactly_the_superadditive_pairs_are_accepted() {
    let (mut accepted, mut refused) = (0, 0);
    for slope in ["2", "3", "5/2", "7/3", "11/4", "13/3", "sqrt(5)", "phi + 1", "sqrt(17)"] {
        for twelfths in -30..30 {
            let Ok(pair) = format!("{slope}, {twelfths}/12").parse::<BeattyPair>() else {
                continue;
            };
            let b: Vec<u64> = pair.larger().terms().take(400).map(Result::unwrap).collect();
            let holds = (0..199).all(|m| {
                (0..199).all(|n| (b[m] + b[n]..b[m] + b[n] + b[0]).contains(&b[m + n + 1]))
            });
            match BeattySolution::new(&pair) {
                Ok(game) => {
                    assert!(holds, "{pair}");
                    assert_eq!(game.verify(Board::square(90), &Limits::new()), Ok(None), "{pair}");
                    accepted += 1;
                }
                Err(error) => {
                    assert!(!holds && matches!(error, Error::InvalidParameter { .. }), "{pair}");
                    refused += 1;
                }
            }
        }
    }
    assert!(accepted > 30 && refused > 30, "{accepted}, {refused}");
}

#[test]
fn the_mouse_game_s_moves_fit_their_closed_form() {
    let (mouse, board) = (BeattySolution::mouse(), Board::square(4096));
    assert_eq!(mouse.nth_pair(5), Ok(at(7, 14)));
    let moves = Invariant::beatty(mouse.pair()).p_positions(board).unwrap().map(Result::unwrap);
    let conjectured =
        board.positions().filter(|&taken| BeattySolution::is_conjectured_mouse_move(taken));
    assert!(moves.skip(1).eq(conjectured));
    assert_eq!(mouse.is_legal(at(10, 14), at(3, 1)), Ok(true));
}

#[test]
fn names_say_which_pair() {
    let name = |text| BeattySolution::new(&pair(text)).unwrap().to_string();
    assert_eq!([name("3, -1"), name("7/5")], ["mouse", "ornament:7,5"]);
    assert_eq!(name("2 + sqrt(2)"), format!("beatty-solution:{}", pair("sqrt(2)")));
    assert_eq!(BeattySolution::ornament(6, 4), Ok(BeattySolution::mouse()));
    let unnamed = Beatty::from_continued_fraction(ContinuedFraction::from_fn(|k| k + 1), 0.into());
    let unnamed = BeattyPair::completing(unnamed.unwrap()).unwrap();
    assert_ne!(ShortRules::new(&unnamed), ShortRules::new(&unnamed));
    assert_ne!(BeattySolution::new(&unnamed), BeattySolution::new(&unnamed));
    assert_solved_by(&ShortRules::new(&unnamed).unwrap(), &unnamed, 500);
}

#[test]
fn bad_pairs_are_refused() {
    let sequence = |text: &str| text.parse::<Beatty>().unwrap();
    for (first, second) in [("sqrt(2)", "sqrt(3)"), ("3/2", "3"), ("phi", "phi")] {
        let refusal = BeattyPair::new(sequence(first), sequence(second));
        assert!(matches!(refusal, Err(Error::NotComplementary { .. })));
    }
    assert_eq!(BeattyPair::new(sequence("3, -1"), sequence("3/2")).unwrap().to_string(), "3/2");
    assert!(matches!("1".parse::<BeattyPair>(), Err(Error::NotApplicable { .. })));
    for text in ["3/2", "phi + 2, -1/2"] {
        assert!(matches!(ShortRules::new(&pair(text)), Err(Error::InvalidParameter { .. })));
    }
    assert!(matches!(ShortRules::new(&pair("10^30 + sqrt(2)")), Err(Error::TooLarge { .. })));
    assert!(matches!(BeattySolution::ornament(1, 0), Err(Error::ZeroDenominator)));
    assert!(matches!(BeattySolution::ornament(2, 2), Err(Error::InvalidParameter { .. })));
    let refusal = BeattySolution::mouse().verify(Board::square(1 << 20), &Limits::new());
    assert!(matches!(refusal, Err(Error::MemoryLimit { .. })));
}
