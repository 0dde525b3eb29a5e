//! A middling question costs no more than a huge one. Each limit is far below what a sweep takes.

use wythoff::{BigUint, Board, Error, Limits, Nimber, Outcome, Position, Result};
use wythoff::{Ruleset, Solve, StepCounter};

use crate::common::power_of_ten;

/// A game, and the count of its steps. The limits are the usual ones, which do not steer the plan.
fn counted(text: &str) -> (Ruleset, StepCounter) {
    let counter = StepCounter::new();
    let limits = Limits::new().with_memory(1 << 30).with_counter(counter.clone());
    (text.parse::<Ruleset>().unwrap().with_limits(limits), counter)
}

#[track_caller]
fn assert_within(counter: &StepCounter, most: u64) {
    assert!(counter.steps() <= most, "{} steps", counter.steps());
}

#[test]
fn a_middling_position_turns_to_a_proof() -> Result<()> {
    for (text, (x, y), outcome) in [
        ("blocking:4", (30_000_000, 30_000_000), Outcome::N),
        ("yama", (100_000_000, 200_000_000), Outcome::N),
        ("yama", (100_000_000, 100_000_001), Outcome::P),
        ("delete-nim", (30_000, 30_000), Outcome::P),
    ] {
        let (game, counter) = counted(text);
        assert_eq!(game.outcome(Position::new(x, y))?, outcome, "{text}");
        assert_within(&counter, 200_000_000);
    }
    Ok(())
}

#[test]
fn many_small_questions_turn_to_a_proof() -> Result<()> {
    let (game, counter) = counted("translated-wythoff:3");
    for n in (0..5_000).step_by(2) {
        let (x, y) = wythoff::games::Wythoff.nth_pair(n)?.into();
        assert_eq!(game.outcome(Position::new(x + 3, y + 3))?, Outcome::P);
    }
    assert_within(&counter, 300_000_000);
    Ok(())
}

#[test]
fn the_end_of_the_pairs_serves_every_question() -> Result<()> {
    let (game, counter) = counted("modular-wythoff:1000");
    let from = Position::new(10_000_000, 20_000_000);
    assert_eq!(game.outcome(from)?, Outcome::N);
    assert_eq!(game.winning_moves(from)?, [Position::new(0, 0)]);
    assert_eq!(game.count_pairs_below(1_000_000_000_000)?, 619);
    assert_eq!(game.pairs_from(power_of_ten(30))?.count(), 0);
    assert!(game.partners(1_000_000_000_000)?.is_empty());
    assert_within(&counter, 100_000_000);
    Ok(())
}

#[test]
fn the_end_of_the_pairs_is_found_for_a_large_modulus() -> Result<()> {
    // Khovanova and Niu: the pairs are those of Wythoff's game whose small heap is below the modulus.
    let (game, counter) = counted("modular-wythoff:250000");
    let count = wythoff::games::Wythoff.count_pairs_below(250_000)?;
    assert!(count > 1 << 17);
    assert_eq!(game.count_pairs_below(1_000_000_000_000)?, count);
    let from = Position::new(power_of_ten(30), power_of_ten(30) * 2u32);
    assert_eq!(game.winning_moves(from)?, [Position::new(BigUint::ZERO, BigUint::ZERO)]);
    assert_within(&counter, 400_000_000);

    // A sweep does without the proof, if there is no room for it.
    let small =
        counted("modular-wythoff:250000").0.with_limits(Limits::new().with_memory(10 << 20));
    assert_eq!(small.count_pairs_below(250_000)?, count);
    Ok(())
}

#[test]
fn a_sweep_is_linear_whatever_the_modulus() -> Result<()> {
    let (game, counter) = counted("modular-wythoff:10000");
    assert_eq!(game.winning_moves(Position::new(10_000_000, 20_000_000))?, [Position::new(0, 0)]);
    assert_within(&counter, 100_000_000);

    // In Modular Nim with an odd modulus, the pairs are (n, n) below it.
    let (game, counter) = counted("nim+take:(i+j=0 mod 100001)");
    assert_eq!(game.count_pairs_below(1_000_000_000_000)?, 100_001);
    assert_within(&counter, 200_000_000);

    // The board holds just one multiple of each modulus.
    for (text, outcome) in [
        ("nim+take:(i+j=0 mod 500001)", Outcome::P),
        ("nim+take:(i=j,i+j=0 mod 500000)", Outcome::N),
        ("modular-wythoff:200000", Outcome::N),
    ] {
        let (game, counter) = counted(text);
        assert_eq!(
            game.without_formulas().outcome(Position::new(300_000, 300_000))?,
            outcome,
            "{text}"
        );
        assert_within(&counter, 150_000_000);
    }

    // Below the modulus, the game is Wythoff's.
    let (game, counter) = counted("modular-wythoff:1e9");
    assert_eq!(
        game.without_formulas().nth_pair(20_000)?,
        wythoff::games::Wythoff.nth_pair(20_000)?
    );
    assert_within(&counter, 100_000_000);
    Ok(())
}

#[test]
fn a_crowded_board_is_listed_as_cheaply_as_it_is_solved() -> Result<()> {
    let board = Board::square(512);
    for text in [
        "blocking:500",
        "wythoff+ray:1,33+block:500",
        "gdwn:1,40+block:100",
        "ray:1,0+ray:0,2+ray:1,1+block:50",
    ] {
        let (game, counter) = counted(text);
        let listed = game.p_positions(board)?.collect::<Result<Vec<_>>>()?;
        assert!(counter.steps() < 10_000_000, "{text}: {} steps", counter.steps());
        let solved = game.solved(board)?;
        let is_p = |at: &Position| solved.outcome(*at) == Ok(Outcome::P);
        assert!(board.positions().filter(is_p).eq(listed), "{text}");
    }
    Ok(())
}

#[test]
fn a_proof_finds_an_end_that_the_sweep_cannot() -> Result<()> {
    let text = "nim+take:(i=0 mod 2,j=0 mod 2)+block:2";
    let (game, counter) = counted(text);
    let error = game.nth_pair(10).unwrap_err();
    assert!(matches!(error, Error::NotApplicable { .. }), "{error}");
    assert!(error.to_string().contains("only 6"), "{error}");
    assert_within(&counter, 100_000_000);

    let (game, counter) = counted(text);
    let pairs = game.pairs()?.collect::<Result<Vec<_>>>()?;
    assert_eq!(pairs, game.without_formulas().pairs_below(100)?.collect::<Result<Vec<_>>>()?);
    assert_eq!(pairs.len(), 6);
    assert_within(&counter, 100_000_000);
    Ok(())
}

#[test]
fn a_large_terminal_set_is_not_swept() -> Result<()> {
    let (game, counter) = counted("wythoff+terminal:(x+y<=1e6)");
    let (inside, outside) = (Position::new(500_000, 500_000), Position::new(500_000, 500_001));
    assert_eq!((game.outcome(inside)?, game.best_move(inside)?), (Outcome::P, None));
    assert_eq!((game.grundy(inside)?, game.remoteness(inside)?), (Nimber::new(0), 0));
    assert_eq!(game.misere()?.outcome(inside)?, Outcome::N);
    assert_within(&counter, 1_000_000);
    assert_eq!(game.outcome(outside)?, Outcome::N);
    assert_within(&counter, 400_000_000);
    assert_eq!(counted("take:(i>=1e6)").0.outcome(inside)?, Outcome::P);
    Ok(())
}

#[test]
fn one_winning_move_needs_no_list_of_them_all() -> Result<()> {
    let (game, _) = counted("st-wythoff:2,2");
    let from = Position::new(power_of_ten(30) * 2u32, power_of_ten(30) * 3u32);
    let mut wins = game.some_winning_moves(&from, 5)?;
    assert!(wins.len() == 5 && wins.is_sorted());
    wins.extend(game.best_move(&from)?);
    assert_eq!(wins.len(), 6);
    assert!(wins.iter().all(|to| game.is_legal(&from, to) == Ok(true)));
    assert!(wins.iter().all(|to| game.outcome(to) == Ok(Outcome::P)));
    Ok(())
}

#[test]
fn one_winning_move_of_a_closed_form_needs_no_list_of_its_candidates() -> Result<()> {
    let far = 1 << 62;
    for (text, from) in [
        ("rook-blocking:1,1e9", (1_000_000, far)),
        ("rook-blocking:1,1e9", (far, 1_000_000)),
        ("congruence:1,1e9", (1_000_000, far)),
        ("congruence:3,1e9", (far + 7, 1_000_000)),
        ("shifted:1,1e9,5", (1_000_000, far)),
        ("imitation:1e9,1e9", (far, far + 1)),
        ("diagonal-blocking:1e9,1e9", (far, far + 1)),
        ("continued-fraction:1e9", (far, far + 1)),
        ("short-rules:2-sqrt(2)/1e9", (far - 1, far + 1)),
    ] {
        let (game, counter) = counted(text);
        let (one, best) = (game.some_winning_moves(from, 1)?, game.best_move(from)?);
        assert_eq!((one.len(), game.outcome(from)?), (1, Outcome::N), "{text}");
        for to in [one[0], best.unwrap()] {
            assert!(game.is_legal(from, to)?, "{text}");
            // A move of Imitation Nim wins by the history that it leaves.
            assert!(game.outcome(to)?.is_p() || text.starts_with("imitation"), "{text}");
        }
        assert!(counter.steps() < 10_000_000, "{text}: {} steps", counter.steps());
    }
    Ok(())
}

#[test]
fn a_lost_position_of_any_size_has_a_best_move() -> Result<()> {
    let far = || power_of_ten(30);
    for (text, from) in [
        ("yama", (far(), far())),
        ("yama+cone:2,1,1,2", (far(), far())),
        ("delete-nim", (far(), far() * 2u32)),
        ("take:(i=0,j=0 mod 2,u+v>=1)+mirror", (far(), far())),
    ] {
        let (game, from) = (counted(text).0, Position::from(from));
        assert_eq!(game.outcome(&from)?, Outcome::P, "{text}");
        assert!(game.is_legal(&from, game.best_move(&from)?.unwrap())?, "{text}");
    }
    // W* has no unit moves, and (F, F′ − 1) is P for every other pair of Fibonacci numbers.
    let next = |(f, g): (BigUint, BigUint), _| (&f + &g, f + g * 2u32);
    let (f, g) = (0..60).fold((3u32.into(), 5u32.into()), next);
    let (star, from) = (counted("wythoff+star").0, Position::new(f, g - 1u32));
    assert_eq!(star.outcome(&from)?, Outcome::P);
    assert!(star.is_legal(&from, star.best_move(&from)?.unwrap())?);

    let stuck = Position::new(far(), BigUint::ZERO);
    assert_eq!(counted("take:(i>=2,j>=2,u>=1)").0.best_move(stuck)?, None);
    Ok(())
}

#[test]
fn a_far_grundy_value_proves_the_values_up_to_it() -> Result<()> {
    let (game, _) = counted("delete-nim");
    let at = |more: u32| Position::new(power_of_ten(30), power_of_ten(30) + more);
    // Abuku and Suetsugu: the value is the number of ones at the end of x or y, in binary.
    for (more, value) in [(3, 2u32), (0, 0), (7, 3), (5, 1)] {
        assert_eq!(game.grundy(at(more))?, Nimber::new(BigUint::from(value)));
    }
    assert_eq!(game.proof()?.automata().len(), 1, "a proof has only what was asked for");
    Ok(())
}
