//! The two-heap games with a history or with proposals, and Imitation Nim's twin.

use wythoff::Method;

use super::harness::{LARGE, conform, conform_by, conform_in_outcomes, conform_in_pairs, parsed};
use super::model::{Cell, Model, m_wythoff};

#[test]
fn imitation_nim_starts_like_its_twin() {
    for (p, m) in [(1, 1), (1, 2), (2, 1), (2, 3), (3, 2), (5, 1)] {
        let twin = Model::new(m_wythoff(m)).block(p).only(|i, j| i == j);
        conform_by(Method::ClosedForm, &parsed(&format!("diagonal-blocking:{p},{m}")), &twin);
        let game = parsed(&format!("imitation:{p},{m}"));
        let expected = twin.p_positions(LARGE);
        conform_in_outcomes(&game, &expected, LARGE, |_| true);
        conform_in_pairs(&game, &expected, LARGE);
    }
    let twin = Model::new(m_wythoff(2)).block(3).only(|i, j| i == j);
    conform(&parsed("imitation:3,2+star"), &twin.star(LARGE));
    conform(&parsed("diagonal-blocking:3,2+misere"), &twin.misere());
}

#[test]
fn the_progression_free_game_is_the_greedy_permutation() {
    let mut cells: Vec<Cell> = Vec::new();
    for x in 0..LARGE.0 {
        let is_free = |&y: &u64| {
            let is_middle = |near: &Cell| {
                cells.iter().any(|far| (far.0 + x, far.1 + y) == (2 * near.0, 2 * near.1))
            };
            cells.iter().all(|cell| cell.1 != y && !is_middle(cell))
        };
        cells.push((x, (0..).find(is_free).unwrap()));
    }
    conform_in_outcomes(&parsed("progression-free"), &cells, LARGE, |_| true);
}
