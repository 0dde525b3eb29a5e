//! Invariant games and the star operator on two heaps, against a naive reading of the rules.

use std::collections::BTreeSet;

use proptest::prelude::*;
use wythoff::games::{Gdwn, Invariant, Nim, Realisation, Wythoff};
use wythoff::{
    BigUint, Board, CancelToken, Error, Game, Limits, Method, Outcome, Position, Ruleset, Search,
    Solve,
};

use super::naive::{self, Play, assert_plays_like, by_moves, p_set, star_of};
use crate::common;

fn at(x: u64, y: u64) -> Position {
    Position::new(x, y)
}

fn parsed(text: &str) -> Ruleset {
    text.parse().unwrap()
}

fn moves_of(game: &Invariant, board: Board) -> BTreeSet<Position> {
    game.moves(board, &Limits::new()).unwrap().into_iter().collect()
}

fn from_set(moves: &BTreeSet<Position>) -> Invariant {
    let moves = moves.clone();
    Invariant::from_fn(move |i, j| moves.contains(&at(i, j)))
}

/// Scattered moves, and progressions that give the grid patterns to find.
fn move_sets(width: u64, height: u64) -> impl Strategy<Value = BTreeSet<Position>> {
    let runs = prop::collection::vec((0..width, 0..height / 2, 0..3u64, 0..9u64, 1..30u64), 0..4);
    let scattered = prop::collection::vec((0..width, 0..height), 0..12);
    (runs, scattered).prop_map(|(runs, scattered)| {
        let runs = runs
            .into_iter()
            .flat_map(|(x, y, p, q, count)| (0..count).map(move |t| (x / 3 + p * t, y + q * t)));
        runs.chain(scattered).filter(|&taken| taken != (0, 0)).map(Position::from).collect()
    })
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn any_moves_in_any_play(moves in move_sets(24, 140), width in 0..25u64, height in 0..141u64) {
        let board = Board::new(width, height);
        assert_plays_like(&from_set(&moves).ruleset(), board, &by_moves(&moves));
    }

    #[test]
    fn lists_and_stars_of_them(moves in move_sets(40, 200)) {
        let board = Board::new(40, 200);
        let listed = Invariant::from_moves(moves.iter().copied()).unwrap();
        prop_assert_eq!(&parsed(&listed.to_string()), &listed.ruleset());
        let (mut game, mut expected) = (listed.ruleset(), moves);
        for _ in 0..3 {
            expected = star_of(&expected, board);
            prop_assert_eq!(&p_set(&game, board), &expected);
            game = game.star().unwrap();
        }
    }

    /// The beams end early, so the grid's windows of columns wrap round many times.
    #[test]
    fn beams_that_leave_both_axes_p(
        beams in prop::collection::vec((1..9u64, 1..400u64, 10..40u64, 0..60u64, 20..90u64), 1..4),
    ) {
        let cells = beams.into_iter().flat_map(|(x, y, run, rise, count)| {
            (0..count).map(move |t| at(x + run * t / 13, y + rise * t / 7))
        });
        let (moves, board) = (cells.collect(), Board::new(300, 700));
        prop_assert!(p_set(&from_set(&moves).ruleset(), board) == star_of(&moves, board));
    }

    #[test]
    fn a_game_s_own_solution_is_realised(moves in move_sets(20, 80)) {
        let board = Board::new(20, 80);
        let solution = star_of(&moves, board);
        let answer = Invariant::realise(solution.iter().copied(), board, &Limits::new());
        let Ok(Realisation::Game(game)) = answer else { panic!("{answer:?}") };
        let largest = moves_of(&game, board);
        prop_assert_eq!(star_of(&largest, board), solution);
        prop_assert!(moves.iter().all(|taken| largest.contains(taken) || !board.contains(*taken)));
    }

    #[test]
    fn permutation_games_converge(images in Just((1..=12u64).collect::<Vec<_>>()).prop_shuffle()) {
        let (board, game) = (Board::square(28), Invariant::permutation(&images).unwrap());
        let image = |i: u64| images.get(i as usize - 1).copied().unwrap_or(i);
        let mut moves: BTreeSet<_> = (1..28).map(|i| at(i, image(i))).collect();
        prop_assert_eq!(&moves_of(&game, board), &moves);
        for taken in board.positions() {
            prop_assert_eq!(game.is_legal(taken, at(0, 0)), Ok(moves.contains(&taken)));
        }
        let twice = game.star()?.star()?;
        let columns = twice.legal_moves(at(12, 2000))?.into_iter().map(|to| to.x());
        let mut rows = Vec::from_iter(twice.legal_moves(at(2000, 12))?.iter().map(Position::y));
        rows.sort_unstable();
        prop_assert!(columns.eq(0..12) && rows.into_iter().eq(0..12), "one move in each line");
        let mut rounds = 0;
        loop {
            let mut next = star_of(&star_of(&moves, board), board);
            next.remove(&at(0, 0));
            // No move on an axis, and no two in a line. Some lines have theirs beyond the board.
            for heap in [Position::x, Position::y] {
                let lines: BTreeSet<u64> = next.iter().map(heap).collect();
                prop_assert!(lines.len() == next.len() && !lines.contains(&0));
            }
            if next == moves {
                break;
            }
            (moves, rounds) = (next, rounds + 1);
        }
        let (limit, taken) = game.fixed_point(board, &Limits::new()).unwrap();
        prop_assert_eq!((moves_of(&limit, board), taken), (moves, rounds));
    }
}

#[test]
fn realises_exactly_the_solutions_of_a_small_board() {
    let board = Board::new(3, 4);
    let subset = |bits: u32| -> BTreeSet<Position> {
        board
            .positions()
            .zip(0..)
            .filter(|(_, bit)| bits >> bit & 1 == 1)
            .map(|(at, _)| at)
            .collect()
    };
    let solutions: BTreeSet<_> = (0..1 << 12).map(|bits| star_of(&subset(bits), board)).collect();
    for candidates in (0..1 << 12).map(subset) {
        match Invariant::realise(candidates.iter().copied(), board, &Limits::new()).unwrap() {
            Realisation::Game(game) => assert_eq!(p_set(&game.ruleset(), board), candidates),
            Realisation::Impossible { witness, clashes, .. } => {
                assert!(!solutions.contains(&candidates) && !candidates.contains(&witness));
                let below: Vec<_> =
                    candidates.iter().filter_map(|&to| naive::minus(witness, to)).collect();
                let joined = clashes.iter().map(|&(from, to)| naive::minus(from, to).unwrap());
                assert_eq!(joined.collect::<Vec<_>>(), below);
                assert!(
                    clashes.iter().all(|(a, b)| candidates.contains(a) && candidates.contains(b))
                );
            }
            other => panic!("{other:?}"),
        }
    }
}

/// One move takes a token from one heap and may put it on the other, towards `y`.
struct Shuffle;

impl Game for Shuffle {
    type Position = Position;

    fn options(&self, from: &Position) -> impl Iterator<Item = Position> {
        let (x, y) = (*from).into();
        let moved = x.checked_sub(1).map(|x| at(x, y + 1));
        moved.into_iter().chain(y.checked_sub(2).map(|y| at(x, y)))
    }
}

#[test]
fn the_star_of_any_ruleset() {
    let board = Board::new(22, 70);
    let texts = [
        "wythoff",
        "wythoff+misere",
        "blocking:3",
        "gdwn:1,2+cone:2,1,1,3",
        "half-board",
        "black-white:2+sqrt(2)",
        "maharaja+star+misere",
        "empty",
    ];
    for game in texts.map(parsed).into_iter().chain([Ruleset::from_game(Shuffle)]) {
        let star = game.star().unwrap();
        assert_eq!((star.to_string(), star.method()), (format!("{game}+star"), Method::Grid));
        assert_plays_like(&star, board, &by_moves(&p_set(&game, board)));
    }
}

#[test]
fn stars_of_code_equal_only_their_clones() {
    let game = Ruleset::from_game(Shuffle);
    assert_ne!(game.star().unwrap(), game.star().unwrap());
    assert_eq!(Wythoff.star().unwrap(), parsed("nim+ray:1,1+star"));
}

#[test]
fn patterns_hold_on_larger_boards() {
    for game in ["wythoff", "m-wythoff:3", "gdwn:1,2", "maharaja", "half-board", "nim"].map(parsed)
    {
        for board in [Board::square(400), Board::new(130, 900), Board::new(900, 65)] {
            let expected = star_of(&p_set(&game, board), board);
            assert_eq!(p_set(&game.star().unwrap(), board), expected, "{game} on {board}");
        }
    }
}

#[test]
fn w_star_starts_as_known() {
    let found = p_set(&parsed("wythoff+star"), Board::new(10, 100));
    let upper = found.iter().filter(|cell| 0 < cell.x() && cell.x() <= cell.y());
    let known = [(1, 1), (3, 3), (3, 4), (4, 4), (6, 6), (8, 8), (8, 9), (8, 12), (9, 9), (9, 12)];
    assert_eq!(upper.copied().collect::<Vec<_>>(), known.map(Position::from));
}

#[test]
fn w_star_s_families_agree_with_the_grid_and_reach_any_size() {
    let game = Wythoff.star().unwrap();
    let grid = game.without_formulas().solved(Board::new(2600, 4200)).unwrap();
    // With no memory no grid can answer, so the families do.
    let families = Wythoff.star().unwrap().with_limits(Limits::new().with_memory(0));
    let (mut f, mut g) = (BigUint::from(3u8), BigUint::from(5u8));
    for _ in 0..300 {
        for (i, j) in (0..8u8).flat_map(|i| (0..11u8).map(move |j| (i, j))) {
            if &f + i + j > g {
                continue;
            }
            let cell = Position::new(&f + i, &g - j);
            let answer = families.outcome(&cell);
            if matches!((i, j), (0, 1 | 4 | 9) | (1 | 3 | 4 | 6, 1)) {
                assert_eq!(answer, Ok(Outcome::P));
                assert_eq!(families.outcome(cell.clone().mirrored()), Ok(Outcome::P));
                assert_eq!(families.winning_moves(&cell), Ok(vec![]));
            } else if f > 100u8.into() {
                // Only a board could tell, and higher limits help only within 64 bits.
                match answer {
                    Err(Error::MemoryLimit { .. } | Error::StepLimit { .. }) => {
                        assert!(cell.y().bits() <= 64)
                    }
                    Err(Error::OutOfReach { .. }) => assert!(cell.y().bits() > 32),
                    _ => panic!("{cell}: {answer:?}"),
                }
            }
            if answer.is_ok() && g < 4200u32.into() {
                assert_eq!(grid.outcome(&cell), answer, "{cell}");
            }
        }
        (f, g) = (&f + &g, &f + &g + &g);
    }
    for cell in Board::square(100).positions() {
        assert!(families.outcome(cell).is_err() || grid.outcome(cell) == Ok(Outcome::P), "{cell}");
    }
    let googol = common::power_of_ten(100);
    assert_eq!(game.outcome(Position::new(googol.clone(), 0u8.into())), Ok(Outcome::P));
    let other = game.outcome(Position::new(googol.clone(), googol.clone()));
    assert!(matches!(other, Err(Error::OutOfReach { .. })));
    let pair = Wythoff.nth_pair(&googol).unwrap();
    assert_eq!(game.is_legal(&pair, Position::default()), Ok(true));
    assert_eq!(game.is_legal(&pair, Position::new(1u8.into(), 1u8.into())), Ok(false));
}

#[test]
fn two_stars_give_back_nim_and_wythoff() {
    let board = Board::square(300);
    for text in ["nim", "wythoff", "m-wythoff:4"] {
        let (game, twice) = (parsed(text), parsed(&format!("{text}+star+star")));
        assert_eq!(p_set(&twice, board), p_set(&game, board));
        let far = common::power_of_ten(50);
        assert_eq!(twice.nth_pair(&far), game.nth_pair(&far));
        assert_eq!(twice.without_formulas().nth_pair(150), game.nth_pair(150));
    }
    let (twice, from) = (parsed("nim+star+star"), at(40, 70));
    assert_eq!(twice.legal_moves(from), Nim.legal_moves(from));
    assert_eq!(parsed("wythoff+misere+star+star").method(), Method::Grid);
}

#[test]
fn a_symmetric_cone_has_endless_pairs() {
    let game = parsed("wythoff+star+cone:2,1,1,2");
    let mut expected = p_set(&game, Board::new(300, 600));
    expected.retain(|cell| cell.x() <= cell.y());
    assert_eq!(game.pairs_below(300).unwrap().collect::<Result<BTreeSet<_>, _>>(), Ok(expected));
}

#[test]
fn search_agrees_through_the_game_trait() {
    let games = [
        Invariant::from_moves([(1, 0), (2, 3), (0, 4)]).unwrap(),
        Invariant::from_fn(|i, j| (i + 2 * j) % 5 == 1),
        Invariant::beatty(&"sqrt(2)".parse().unwrap()),
        Invariant::permutation(&[4, 1, 3, 2]).unwrap(),
    ];
    for game in games {
        let board = Board::square(20);
        let expected = naive::outcomes(board, &by_moves(&moves_of(&game, board)), Play::NORMAL);
        let mut search = Search::new(&game);
        for cell in board.positions() {
            assert_eq!(search.outcome(&cell).unwrap() == Outcome::P, expected.contains(&cell));
        }
    }
    let nothing = Search::new(Invariant::from_fn(|_, _| false)).outcome(&at(u64::MAX, u64::MAX));
    assert!(matches!(nothing, Err(Error::TooLarge { .. })));
}

#[test]
fn bad_input_is_refused() {
    assert!(matches!(Invariant::from_moves([(0, 0)]), Err(Error::ZeroMove { .. })));
    for images in [&[0][..], &[2], &[1, 1], &[1, u64::MAX]] {
        assert!(matches!(Invariant::permutation(images), Err(Error::InvalidParameter { .. })));
    }
    assert_eq!(Invariant::permutation(&[]), Invariant::permutation(&[1, 2, 3]));

    let deepest = parsed(&format!("wythoff{}", "+star".repeat(64)));
    assert_eq!(deepest.without_formulas().outcome(at(3, 5)), Ok(Outcome::P));
    assert!(matches!(deepest.star(), Err(Error::TooLarge { .. })));
    assert!(matches!(parsed("wythoff+star").pairs(), Err(Error::NotApplicable { .. })));

    let (star, limits) = (Gdwn::new(1, 2).unwrap().star().unwrap(), Limits::new());
    let identity = Invariant::permutation(&[1]).unwrap();
    for side in [1_000_000, u64::MAX] {
        let board = Board::square(side);
        let refusals = [
            star.p_positions(board).map(drop),
            star.grundy_table(board).map(drop),
            star.outcome(at(side - 1, side - 1)).map(drop),
            identity.fixed_point(board, &limits).map(drop),
            Invariant::realise([(0, 0)], board, &limits).map(drop),
            Invariant::from_fn(|_, _| true).moves(board, &limits).map(drop),
        ];
        for refusal in refusals {
            assert!(matches!(refusal, Err(Error::MemoryLimit { .. } | Error::StepLimit { .. })));
        }
    }
    assert!(matches!(star.outcome(at(u64::MAX, 1)), Err(Error::OutOfReach { .. })));
    let (far, hurried) = (1 << 40, Limits::new().with_steps(1000));
    for game in [&identity, &Invariant::beatty(&"phi".parse().unwrap())] {
        assert!(matches!(game.moves(Board::square(far), &hurried), Err(Error::MemoryLimit { .. })));
    }
    assert!(matches!(
        parsed("half-board+star").legal_moves(at(far, 1)),
        Err(Error::StepLimit { .. })
    ));
    for board in [Board::new(0, u64::MAX), Board::new(u64::MAX, 0)] {
        assert!(p_set(&star, board).is_empty());
        assert_eq!(star.grundy_table(board).unwrap().sum(), 0);
        assert_eq!(identity.fixed_point(board, &limits).unwrap().1, 0);
        assert!(matches!(Invariant::realise([(0, 0)], board, &limits), Ok(Realisation::Game(_))));
    }

    let token = CancelToken::new();
    token.cancel();
    let cancelled = star.with_limits(Limits::new().with_cancel(token)).outcome(at(900, 900));
    assert_eq!(cancelled, Err(Error::Cancelled));
}
