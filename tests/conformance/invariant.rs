//! The star operator, and the games that are made for a Beatty pair.

use wythoff::{Method, Solve};

use super::harness::{LARGE, conform, conform_by, parsed};
use super::model::{Cell, Model, gdwn, m_wythoff, nim, wythoff};

type Term = fn(u64) -> u64;

/// A slope as text, and the larger sequence of its pair.
const SLOPES: [(&str, Term); 3] = [
    ("phi", |n| (3 * n + (5 * n * n).isqrt()) / 2),
    ("(2+sqrt(2))", |n| 2 * n + (2 * n * n).isqrt()),
    ("sqrt(30)", |n| (30 * n * n).isqrt()),
];

/// The game whose moves pair each term of `larger` with the least number that is still unused.
fn pair_moves(larger: Term) -> Model {
    let larger: Vec<u64> = (1..200).map(larger).collect();
    let smaller = (1..).filter(|heap| !larger.contains(heap));
    let pairs: Vec<Cell> = smaller.zip(larger.iter().copied()).collect();
    Model::new(move |i, j| pairs.binary_search(&(i.min(j), i.max(j))).is_ok())
}

#[test]
fn stars() {
    let once = Model::new(wythoff).star(LARGE);
    conform(&parsed("wythoff+star"), &once);
    conform(&parsed("wythoff+star+star"), &once.star(LARGE));
    conform(&parsed("wythoff+star+star+misere"), &once.star(LARGE).misere());
    conform(&parsed("wythoff+star+block:3+cone:3,1,1,4"), &once.block(3).cone((3, 1), (1, 4)));
    conform(&parsed("nim+star+star"), &Model::new(nim).star(LARGE).star(LARGE));
    conform(&parsed("gdwn:1,2+misere+star"), &Model::new(gdwn(1, 2)).misere().star(LARGE));
}

#[test]
fn a_pair_as_moves_and_as_a_solution() {
    for (slope, larger) in SLOPES.into_iter().skip(1) {
        let moves = pair_moves(larger);
        conform(&parsed(&format!("beatty-moves:{slope}")), &moves);
        let solution = parsed(&format!("beatty-solution:{slope}"));
        assert_eq!(solution.method(), Method::ClosedForm);
        assert_eq!(solution.pairs().err(), None);
        conform(&solution, &moves.star(LARGE));
    }
}

#[test]
fn ornament_games() {
    conform(&parsed("mouse"), &pair_moves(|n| 3 * n - 1).star(LARGE));
    conform(&parsed("ornament:7,5"), &pair_moves(|n| (7 * n - 1) / 2).star(LARGE));
    conform(&parsed("ornament:5,2"), &pair_moves(|n| 5 * n / 2).star(LARGE));
}

#[test]
fn short_rules() {
    for (slope, larger) in SLOPES {
        let black: Vec<u64> = (0..200).map(larger).collect();
        let model = Model::variant(move |(x, y), (i, j)| {
            let is_white = |heap| black.binary_search(&heap).is_err();
            nim(i, j) || m_wythoff(larger(1))(i, j) && is_white(x) && is_white(y)
        });
        let game = parsed(&format!("short-rules:{slope}"));
        conform_by(Method::ClosedForm, &game, &model);
        conform(&game.with_blocking(2).unwrap(), &model.block(2));
    }
}

#[test]
fn continued_fractions() {
    for k in [1, 2, 3, 5] {
        let mut extra = Vec::new();
        for i in 1..k {
            let (mut f, mut g) = (0, i + 1);
            while g < 1000 {
                (f, g) = (f + g, k * f + (k + 1) * g + i);
                extra.push((f, g - 1));
            }
        }
        let model =
            Model::new(move |i, j| m_wythoff(k)(i, j) || extra.contains(&(i.min(j), i.max(j))));
        let game = parsed(&format!("continued-fraction:{k}"));
        conform_by(Method::ClosedForm, &game, &model);
        conform(&game.misere().unwrap(), &model.misere());
    }
}

#[test]
fn a_permutation_game() {
    let images = [3, 1, 4, 2];
    let image = move |i: u64| images.get(i as usize - 1).copied().unwrap_or(i);
    conform(&parsed("permutation:3,1,4,2"), &Model::new(move |i, j| i > 0 && j == image(i)));
}
