//! The `play` example, with a script for the person.

use wythoff::{Board, Outcome, Position, Ruleset, Solve};

use super::game;
use super::program::{run, says};

#[test]
fn an_illegal_move_is_explained_and_asked_again() {
    let script = "7 9\n6 9\n2 3\nabc\n\n5\n-1 3\nHINT\r\n(4, 7)\r\n";
    says(
        &run("play wythoff 6 9", script).unwrap(),
        &[
            "a heap cannot grow",
            "a move must take something",
            "taking 4 and 6 is not a move of wythoff",
            "cannot read \"abc\"",
            "type one position",
            "a position is two numbers",
            "it is negative",
            "Move to (4, 7), and you will win",
            "I move from (4, 7)",
            "Goodbye",
        ],
    );
}

#[test]
fn the_board_shows_open_and_forbidden_squares() {
    let board = " 2  x  o  Q\n 1  ·  o  o\n 0  x  ·  o\n    0  1  2\n";
    let screen = run("play blocking:3 2 2 --queen", "0 0\nquit\n").unwrap();
    says(&screen, &[board, "I forbid (0, 0), (0, 2)", "I have forbidden (0, 0)", "Goodbye"]);
    let screen = run("play blocking:2 2 2 --second", "1 0\n0 0 1 1\nnone\n").unwrap();
    says(&screen, &["(1, 0) is not one of my options", "at most 1", "I move from (2, 2)"]);
}

#[test]
fn imitation_nim_remembers_the_last_move() {
    let screen = run("play imitation:1,1 1 1 --second", "").unwrap();
    says(&screen, &["I move from (1, 1) to (0, 1)", "You cannot move. I win."]);
    let screen = run("play imitation:1,1 2 2 --second", "0 0\nhint\n0 1\n").unwrap();
    says(&screen, &["to (0, 2)", "would imitate", "Every move loses", "to (0, 0)", "I win."]);
}

#[test]
fn the_quickest_win_is_taken_and_far_out_any_win() {
    // (4, 7) wins too, and is first in order.
    let screen = run("play wythoff 5 8", "hint\n").unwrap();
    says(&screen, &["Move to (5, 3), and you will win within 5 moves"]);
    says(&run("play wythoff 5 8 --second", "").unwrap(), &["I move from (5, 8) to (5, 3)"]);
    says(&run("play wythoff 1e9 1e9 --second", "").unwrap(), &["to (0, 0)", "I win."]);
}

#[test]
fn a_heap_may_rise_where_the_rules_say_so() {
    let screen = run("play yama 3 0 --queen", "3 1\n0 1\n").unwrap();
    says(&screen, &[" 1  o  o  ·  ·\n 0  ·  ·  ·  Q", "no move from (3, 0) to (3, 1)", "You win!"]);
}

/// What a perfect person types in a whole game, against the replies that the library gives.
fn perfect_script(game: &Ruleset, mut at: Position, mut person: bool) -> String {
    let mut script = String::new();
    loop {
        let forbidden = game.moves_to_forbid(at).unwrap();
        let to =
            game.optimal_move(at).or_else(|_| game.best_move_avoiding(at, &forbidden)).unwrap();
        if !person && game.blocks_allowed() > 0 {
            script.extend(forbidden.iter().map(Position::to_string).chain(["\n".into()]));
        }
        let Some(to) = to else { return script };
        if person {
            script += &format!("{to}\n");
        }
        (at, person) = (to, !person);
    }
}

#[test]
fn whoever_should_win_does() {
    for name in ["wythoff", "maharaja+misere", "blocking:3", "blocking:3+misere", "yama"] {
        let game = game(name);
        for at in Board::new(4, 6).positions() {
            for (first, flag) in [(true, ""), (false, " --second")] {
                let line = format!("play {name} {} {}{flag}", at.x(), at.y());
                let screen = run(&line, &perfect_script(&game, at, first)).unwrap();
                let wins = first == (game.outcome(at) == Ok(Outcome::N));
                let ending = if wins { "You win!\n" } else { "I win.\n" };
                assert!(screen.ends_with(ending), "{line}\n{screen}");
            }
        }
    }
}
