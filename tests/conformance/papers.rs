//! Rules from the literature, typed as clauses: against the rules in words, and the published results.

use std::cmp::Ordering;

use wythoff::{Board, Error, Method, Outcome, Position, Proof, Solve};

use super::harness::{conform, parsed, read};
use super::model::{self, Cell, Model, cells, nim};
use crate::common::power_of_ten;

/// Adds the mirror image of `is_move`, which is given the cells before and after a move.
fn mirrored(rises: bool, is_move: fn(Cell, Cell) -> bool) -> Model {
    Model::between(rises, move |(x, y), (u, v)| is_move((x, y), (u, v)) || is_move((y, x), (v, u)))
}

fn sector(s: u64, t: u64) -> impl Fn(u64, u64) -> bool {
    move |i, j| nim(i, j) || i.max(j) < s * i.min(j) + t
}

#[test]
fn the_names_that_only_take() {
    conform(&parsed("st-wythoff:2,2"), &Model::new(sector(2, 2)));
    conform(&parsed("gurvich:2,3"), &Model::new(|i, j| i.abs_diff(j) < 2 || i.min(j) < 3));
    conform(&parsed("connell:3"), &Model::new(|i, j| i == j || nim(i, j) && (i + j) % 3 == 0));
    conform(&parsed("ryuo"), &Model::new(|i, j| nim(i, j) || i + j < 3));
    let from_larger = |(x, y), (i, j)| i == 0 && x <= y || j == 0 && y <= x;
    conform(
        &parsed("r-wythoff"),
        &Model::variant(move |at, (i, j)| i == j || from_larger(at, (i, j))),
    );
    let more_from_smaller = |(x, y), (i, j)| x <= y && j < i || y <= x && i < j;
    let extended = move |at, (i, j)| model::wythoff(i, j) || more_from_smaller(at, (i, j));
    conform(&parsed("e-wythoff"), &Model::variant(extended));
    let translated = |(x, y): Cell, (i, j)| nim(i, j) || i == j && x.min(y) - i >= 3;
    conform(&parsed("translated-wythoff:3"), &Model::variant(translated));
}

#[test]
fn the_names_that_raise_a_heap() {
    let models = [
        ("yama", mirrored(true, |(x, y), (u, v)| u + 2 <= x && v == y + 1)),
        ("triangular-nim", mirrored(true, |(_, y), (_, v)| v > y)),
        ("delete-nim", mirrored(true, |(x, _), (u, v)| u + v + 1 == x)),
        (
            "splythoff",
            mirrored(true, |(x, y), (u, v)| {
                let is_queens = u <= x && v <= y && model::wythoff(x - u, y - v);
                is_queens || x > 0 && u > 0 && v > 0 && x + u + v == y
            }),
        ),
    ];
    for (name, model) in models {
        conform(&parsed(name), &model.may_lack_pairs());
    }
}

/// Each text's P-positions with `x ≤ y` on a board of this side.
/// What a paper says of the cell `(x, y)`.
type Formula<T> = fn(u64, u64) -> T;

const SIDE: u64 = 200;

fn upper(text: &str) -> Vec<Cell> {
    read(parsed(text).p_positions(Board::square(SIDE)))
        .into_iter()
        .filter(|(x, y)| x <= y)
        .collect()
}

fn on_board(pairs: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut pairs: Vec<_> = pairs.into_iter().filter(|pair| pair.1 < SIDE).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn wythoff_pairs() -> impl Iterator<Item = Cell> {
    (0..SIDE).map(|n| ((n + (5 * n * n).isqrt()) / 2, (3 * n + (5 * n * n).isqrt()) / 2))
}

/// The pairs `(a, larger(a, n))`, where `a` is the least heap from `least` on, in steps of `step`,
/// that no earlier pair has.
fn greedy(least: u64, step: usize, larger: impl Fn(u64, u64) -> u64) -> Vec<Cell> {
    (0..SIDE).fold(Vec::new(), |mut pairs: Vec<Cell>, n| {
        let mut heaps = (least..).step_by(step);
        let a = heaps.find(|&a| pairs.iter().all(|pair| pair.0 != a && pair.1 != a)).unwrap();
        pairs.push((a, larger(a, n)));
        pairs
    })
}

#[test]
fn published_pairs_agree_with_the_rules() {
    let mut claims: Vec<(String, Vec<Cell>)> = Vec::new();
    let mut claim = |text: &str, pairs: Vec<Cell>| claims.push((text.into(), on_board(pairs)));
    for (s, t) in [(2, 2), (3, 1), (3, 2)] {
        claim(&format!("st-wythoff:{s},{t}"), greedy(0, 1, |a, n| s * a + t * n));
    }
    for b in 2..5u64 {
        let smaller = |n: u64| (((b * b + 4) * n * n).isqrt() + 2 * n - b * n) / (2 * b);
        claim(&format!("connell:{b}"), (0..SIDE).map(|n| (smaller(n), smaller(n) + n)).collect());
    }
    for (a, b) in [(1, 2), (2, 3), (3, 2)] {
        let (mut pairs, mut heaps) = (vec![(0, 0)], vec![0]);
        for n in 1..SIDE {
            let is_last =
                |&&heap: &&u64| !heaps.iter().any(|&next| heap < next && next <= heap + b);
            let x = heaps.iter().filter(is_last).min().unwrap() + b;
            heaps.extend([x, x + a * n]);
            pairs.push((x, x + a * n));
        }
        claim(&format!("gurvich:{a},{b}"), pairs);
    }
    for m in [5, 7, 12] {
        claim(&format!("modular-wythoff:{m}"), wythoff_pairs().filter(|pair| pair.0 < m).collect());
    }
    for m in [3, 5] {
        claim(&format!("nim+take:(i+j=0 mod {m})"), (0..m).map(|n| (n, n)).collect());
    }
    for k in [1, 3, 5] {
        let moved = wythoff_pairs().map(|(a, b)| (a + k, b + k));
        claim(&format!("translated-wythoff:{k}"), (0..k).map(|n| (n, n)).chain(moved).collect());
    }
    for l in [2, 4, 5] {
        let terminal = cells((l + 1, l + 1)).filter(|(x, y)| x <= y && x + y <= l);
        let pairs = terminal.chain(greedy(l + 1, 1, |a, n| a + n + l + 1));
        claim(&format!("wythoff+terminal:(x+y<={l})"), pairs.collect());
    }
    claim("r-wythoff", wythoff_pairs().collect());
    claim("e-wythoff", wythoff_pairs().collect());
    let blocks = greedy(0, 2, |a, n| 2 * a + 2 * n).into_iter();
    let blocks = blocks.flat_map(|(a, b)| cells((2, 2)).map(move |(i, j)| (a + i, b + j)));
    claim(
        "take:(i=0,j=0 mod 2)+take:(0<i<=j<2i+2,i=0 mod 2,j=0 mod 2)+mirror",
        blocks.filter(|(x, y)| x <= y).collect(),
    );
    let mouse = (0..SIDE).map(|n| (3 * n / 2, (3 * n).saturating_sub(1)));
    claim("wythoff+take:(x=y mod 3,i>0,j>0,-2<i-j<2)", mouse.collect());
    let neighbours = |term: fn(u64) -> u64| (0..SIDE).map(move |n| (term(n), term(n + 1)));
    let triangular = neighbours(|n| n * (n + 1) / 2).chain([(0, 0)]);
    claim("move:(j<=-1)+take:(i=j)+mirror", triangular.collect());
    let squares = neighbours(|n| n * n).chain([(0, 0)]);
    claim("move:(j<=-1)+take:(i>0,j>0,-1<=i-j<=1)+mirror", squares.collect());

    let patterns: [(&str, Formula<bool>); 6] = [
        ("take:(i<=1,j<=1)", |x, y| x % 2 + y % 2 == 0),
        ("take:(i=0,j=1 mod 2)+take:(0<i<=j<2i+2,i=1 mod 2,j=1 mod 2)+mirror", |x, y| {
            x % 2 + y % 2 == 0
        }),
        ("yama", |x, y| y - x <= 1),
        ("triangular-nim", |x, y| y - x <= 1),
        ("move:(u+v=x,u>0,v>0)+mirror+terminal:(x=0)+mirror", |x, y| x == 0 || x * y % 2 == 1),
        ("move:(i=2,j=1)+move:(i=2,j=-1)+mirror", |x, y| x % 4 < 2 && y % 4 < 2),
    ];
    for (text, is_p) in patterns {
        claim(text, cells((SIDE, SIDE)).filter(|&(x, y)| x <= y && is_p(x, y)).collect());
    }
    for (text, pairs) in claims {
        assert_eq!(upper(&text), pairs, "{text}");
    }
    assert!(upper("splythoff").starts_with(&[(0, 0), (1, 2), (3, 5), (4, 8), (6, 11), (7, 13)]));
}

#[test]
fn published_grundy_values_agree_with_the_rules() {
    let formulas: [(&str, Formula<u64>); 3] = [
        ("ryuo", |x, y| (x + y) % 3 + 3 * ((x / 3) ^ (y / 3))),
        ("ryuo:5", |x, y| (x + y) % 5 + 5 * ((x / 5) ^ (y / 5))),
        ("delete-nim", |x, y| (x | y).trailing_ones().into()),
    ];
    for (text, formula) in formulas {
        for (at, value) in parsed(text).grundy_table(Board::square(SIDE)).unwrap() {
            assert_eq!(value.value(), formula(at.x(), at.y()), "{text} at {at}");
        }
    }
}

#[test]
fn a_game_with_few_pairs_ends_its_list() {
    let game = parsed("modular-wythoff:5");
    let few = [(0, 0), (1, 2), (3, 5), (4, 7)];
    assert_eq!(read(game.pairs_below(1_000_000_000_000)), few);
    assert_eq!(game.count_pairs_below(u64::MAX), Ok(4));
    assert_eq!(read(game.pairs()), few);
    let error = game.nth_pair(4).unwrap_err();
    assert!(matches!(error, Error::NotApplicable { .. }), "{error}");
    assert!(error.to_string().contains("only 4"), "{error}");
    let terms: Vec<_> = wythoff::export::Sequence::Larger.terms(&game, 2, 9).unwrap().collect();
    assert_eq!(terms, [Ok(5u8.into()), Ok(7u8.into()), Err(error)]);
}

#[test]
fn a_clause_that_says_a_ray_a_leap_or_a_band_becomes_it() {
    for (clauses, name) in [
        ("take:(i=0)+take:(j=0)+take:(i=j)", "wythoff"),
        ("nim+take:(-2<i-j<2)", "m-wythoff:2"),
        ("wythoff+take:(2i=3j)", "wythoff+ray:3,2"),
        ("wythoff+take:(i=1,j=2)+mirror", "maharaja"),
        ("connell:3", "congruence:1,3"),
        ("st-wythoff:1,3", "m-wythoff:3"),
    ] {
        assert_eq!(parsed(clauses), parsed(name));
    }
    let queen = parsed("take:(i=0)+take:(j=0)+take:(i=j)");
    assert_eq!(queen.method(), Method::ClosedForm);
    assert_eq!(queen.outcome(Position::new(power_of_ten(100), power_of_ten(100))), Ok(Outcome::N));
}

#[test]
fn greedy_queens_shift_tokens_one_way() {
    let game = parsed("greedy-queens");
    assert_eq!(game, parsed("wythoff+shift:(j>0)"));
    let queens = Model::between(true, |(x, y), (u, v)| {
        x + y == u + v || u <= x && v <= y && model::wythoff(x - u, y - v)
    });
    conform(&game, &queens.shifting(Ordering::Greater));
    assert_eq!(game.grundy(Position::new(1, 2)).unwrap(), 4);
    let mut cells = read(game.p_positions(Board::new(20, 7)));
    cells.sort_by_key(|cell| cell.1);
    assert!(cells.iter().map(|cell| cell.0).eq([0, 2, 4, 1, 3, 8, 10]));
}

#[test]
fn a_game_with_shifts_is_proved() {
    for (text, way) in [("nim+shift:(i=1)", Ordering::Less), ("nim+shift:(j=1)", Ordering::Greater)]
    {
        let model = Model::between(true, |(x, y), (u, v)| {
            x == u || y == v || x + y == u + v && x.abs_diff(u) == 1
        });
        let game = parsed(&format!("{text}+block:2")).proved().unwrap();
        conform(&game, &model.shifting(way).block(2));
    }
    // Of the faults on one total, only the first that play settles is sure to be a true one.
    let game = parsed("shift:(j=1,x+y=3)");
    let everything = parsed("empty").proof().unwrap();
    let Err(Error::WrongAutomaton { x, y, .. }) = Proof::check(&game, everything.automata()) else {
        panic!("not every position is P")
    };
    assert_eq!((x, y), (2u32.into(), 1u32.into()));
}

#[test]
fn a_hole_in_a_line_stays_a_hole() {
    let game = parsed("nim+take:(i=j,i!=4)");
    let model = Model::new(|i, j| nim(i, j) || i == j && i != 4);
    conform(&game, &model);
    assert_eq!(game.outcome(Position::new(4, 4)), Ok(Outcome::P));
    let wythoffs = parsed("wythoff").proof().unwrap();
    assert!(matches!(Proof::check(&game, wythoffs.automata()), Err(Error::WrongAutomaton { .. })));

    let row = parsed("take:(j=0,i!=2,i!=3)").grundy_table(Board::new(10, 1)).unwrap();
    let values: Vec<u64> = row.into_iter().map(|(_, value)| value.value()).collect();
    assert_eq!(values, [0, 1, 0, 1, 2, 3, 2, 3, 4, 5]);
}

#[test]
fn rules_whose_rewrite_cannot_be_checked_are_played_as_typed() {
    let game = parsed("nim+take:(i=j,i!=0 mod 3,i!=0 mod 4)");
    assert!(game.clauses().is_some());
    conform(&game, &Model::new(|i, j| nim(i, j) || i == j && i % 3 != 0 && i % 4 != 0));
}

#[test]
fn walnut_is_given_the_rules_as_typed() {
    let files = parsed("wythoff+take:(i=j,i!=77)").proof().unwrap().to_walnut().unwrap();
    assert!(files.last().unwrap().1.contains("x!=u+77"));
}

#[test]
fn symmetry_is_worked_out_without_mirror() {
    let by_hand = parsed("nim+take:(0<i<=j<2i+2)+take:(0<j<=i<2j+2)");
    assert_eq!(read(by_hand.pairs_below(3)), [(0, 0), (1, 4), (2, 8)]);
    assert!(parsed("nim+take:(0<i<=j<2i+2)").pairs().is_err());
}
