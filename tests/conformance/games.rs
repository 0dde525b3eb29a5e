//! The built-in games, over a range of parameters.

use wythoff::games::*;
use wythoff::{Board, Game, Method, MoveSet, Position, Ruleset, Search, Solve};

use super::harness::{conform, conform_by, parsed};
use super::model::{self, Model, gdwn, m_wythoff, maharaja, nim};

/// Its [`Game`] has the same options as its model.
fn play_by_search<G: Game<Position = Position> + Solve + Clone>(game: &G, model: &Model) {
    let mut search = Search::new(game.clone());
    for (cell, value) in model.grundy((11, 14)) {
        assert_eq!(search.grundy(&cell.into()).unwrap().value(), value, "{}", game.ruleset());
    }
}

#[test]
fn nim_and_wythoff() {
    conform_by(Method::ClosedForm, &Nim, &Model::new(nim));
    conform_by(Method::ClosedForm, &Wythoff, &Model::new(model::wythoff));
    conform_by(Method::ClosedForm, &parsed("nim+ray:1,1"), &Model::new(model::wythoff));
    play_by_search(&Nim, &Model::new(nim));
    play_by_search(&Wythoff, &Model::new(model::wythoff));
}

#[test]
fn m_wythoff_for_narrow_and_wide_bands() {
    for m in [1, 2, 3, 7, 64, 65, 200] {
        let game = MWythoff::new(m).unwrap();
        conform_by(Method::ClosedForm, &game, &Model::new(m_wythoff(m)));
        play_by_search(&game, &Model::new(m_wythoff(m)));
    }
}

#[test]
fn gdwn_for_primitive_and_other_rays() {
    for (p, q) in [(1, 2), (1, 3), (2, 3), (2, 4), (3, 5), (4, 6), (1, 300), (1, 1 << 60)] {
        let is_move =
            move |i: u64, j: u64| if q > 1000 { model::wythoff(i, j) } else { gdwn(p, q)(i, j) };
        conform(&Gdwn::new(p, q).unwrap(), &Model::new(is_move));
    }
    play_by_search(&Gdwn::new(2, 1).unwrap(), &Model::new(gdwn(1, 2)));
}

#[test]
fn maharaja_for_short_and_long_leaps() {
    for (k, l) in [(1, 2), (2, 3), (3, 5), (4, 6), (1, 9)] {
        conform_by(Method::Telescope, &Maharaja::new(k, l).unwrap(), &Model::new(maharaja(k, l)));
    }
    conform(&Maharaja::new(1, 1 << 60).unwrap(), &Model::new(model::wythoff));
    play_by_search(&Maharaja::default(), &Model::new(maharaja(1, 2)));
}

#[test]
fn blocking_wythoff() {
    for k in [1, 2, 3, 4, 6, 10, 25] {
        let method = if k <= 3 { Method::ClosedForm } else { Method::Sieve };
        conform_by(method, &BlockingWythoff::new(k).unwrap(), &Model::new(model::wythoff).block(k));
    }
}

#[test]
fn the_three_restrictions_of_m_wythoff() {
    for (m, p) in [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3), (3, 2), (3, 4)] {
        let blocking = Model::new(m_wythoff(m)).block(p).only(move |i, j| nim(i, j) && i + j >= m);
        conform_by(Method::ClosedForm, &RookBlocking::new(m, p).unwrap(), &blocking);

        let congruence =
            Model::new(move |i, j| i.abs_diff(j) < m || nim(i, j) && (i + j) % (m * p) < m);
        conform_by(Method::ClosedForm, &Congruence::new(m, p).unwrap(), &congruence);

        for l in 0..p {
            let shifted =
                Model::new(m_wythoff(m * p)).on(move |x, y| x >= m * l || y >= m * (p - l));
            let game = Shifted::new(m, p, l).unwrap();
            conform_by(Method::ClosedForm, &game, &shifted);
            play_by_search(&game, &shifted);
        }
    }
}

#[test]
fn half_board() {
    let model = Model::new(model::wythoff).on(|x, y| x <= y);
    conform_by(Method::ClosedForm, &HalfBoard, &model);
    play_by_search(&HalfBoard, &model);
}

#[test]
fn rational_heap_games_follow_the_canonical_map() {
    let ordinary = [
        (MoveSet::nim(), Model::new(nim)),
        (MoveSet::wythoff(), Model::new(model::wythoff)),
        (MoveSet::nim().band(3).unwrap(), Model::new(m_wythoff(3))),
        (parsed("maharaja").moves().unwrap().clone(), Model::new(maharaja(1, 2))),
        (parsed("gdwn:1,2").moves().unwrap().clone(), Model::new(gdwn(1, 2))),
    ];
    for (moves, model) in ordinary {
        for (lower, upper) in
            [((2, 1), (1, 3)), ((2, 1), (1, 2)), ((3, 0), (0, 2)), ((1, 1), (0, 1))]
        {
            let game = RationalHeap::new(&moves, lower, upper).unwrap();
            let taken = model::cells((141, 141)).filter(|&taken| model.allows(taken, (0, 0)));
            let mut carried: Vec<_> = taken
                .map(|(s, t)| (s * lower.0 + t * upper.0, s * lower.1 + t * upper.1))
                .collect();
            carried.sort_unstable();
            let carried =
                Model::new(move |i, j| carried.binary_search(&(i, j)).is_ok()).cone(lower, upper);
            conform(&game, &carried);

            let table = moves.grundy_table(Board::square(30)).unwrap();
            for (cell, value) in carried.grundy((14, 14)) {
                let image = game.canonical(Position::from(cell)).unwrap();
                assert_eq!(table.get(image).unwrap().value(), value, "{game} at {cell:?}");
            }
        }
    }
}

#[test]
fn black_and_white_nim() {
    type Floor = fn(u64) -> u64;
    let slopes: [(&str, Floor); 9] = [
        ("2+sqrt(2)", |n| 2 * n + (2 * n * n).isqrt()),
        ("phi^2", |n| (3 * n + (5 * n * n).isqrt()) / 2),
        ("sqrt(30)", |n| (30 * n * n).isqrt()),
        ("cbrt(20)", |n| (0..).take_while(|k| k * k * k <= 20 * n * n * n).last().unwrap()),
        // A convergent, with a denominator past every n here.
        ("e", |n| 49171 * n / 18089),
        ("3", |n| 3 * n),
        ("7", |n| 7 * n),
        ("2", |n| 2 * n),
        ("5/2", |n| 5 * n / 2),
    ];
    for (slope, floor) in slopes {
        let terms: Vec<u64> = (0..200).map(floor).collect();
        let black: Vec<bool> = (0..200).map(|heap| terms.contains(&heap)).collect();
        let model = Model::new(nim).on(move |x, y| black[x as usize] || black[y as usize]);
        let game = BlackWhite::from_continued_fraction(slope.parse().unwrap()).unwrap();
        conform_by(Method::ClosedForm, &game, &model);
        play_by_search(&game, &model);
        conform(&game.misere().unwrap(), &model.clone().misere());
        conform(&game.with_blocking(2).unwrap(), &model.block(2));
    }
}

#[test]
fn misere_play() {
    conform_by(
        Method::ClosedForm,
        &Wythoff.misere().unwrap(),
        &Model::new(model::wythoff).misere(),
    );
    conform(&parsed("nim+misere"), &Model::new(nim).misere());
    conform(&parsed("m-wythoff:2+misere"), &Model::new(m_wythoff(2)).misere());
    conform(&parsed("maharaja+misere"), &Model::new(maharaja(1, 2)).misere());
}

#[test]
fn modifiers_on_any_game() {
    conform(&parsed("maharaja+block:3"), &Model::new(maharaja(1, 2)).block(3));
    conform(&parsed("m-wythoff:3+block:4"), &Model::new(m_wythoff(3)).block(4));
    conform(&parsed("wythoff+ray:2,2+block:2"), &Model::new(model::wythoff).block(2));
    conform(&parsed("gdwn:1,2+cone:2,1,1,3"), &Model::new(gdwn(1, 2)).cone((2, 1), (1, 3)));
    conform(&parsed("blocking:3+misere"), &Model::new(model::wythoff).block(3).misere());
    let narrowed = Model::new(model::wythoff).cone((3, 1), (1, 2)).cone((2, 1), (1, 3));
    conform(&parsed("wythoff+cone:3,1,1,2+cone:2,1,1,3"), &narrowed);
    let disjoint = Model::new(model::wythoff).cone((1, 0), (2, 1)).cone((1, 2), (0, 1));
    conform(&parsed("wythoff+cone:1,0,2,1+cone:1,2,0,1"), &disjoint);
}

#[test]
fn a_users_own_game() {
    /// Take a positive multiple of one heap from the other.
    struct Euclid;

    impl Game for Euclid {
        type Position = Position;

        fn options(&self, from: &Position) -> impl Iterator<Item = Position> {
            let (x, y) = (*from).into();
            let times = |heap: u64, other| 1..=heap.checked_div(other).unwrap_or(0);
            let first = times(x, y).map(move |t| Position::new(x - t * y, y));
            first.chain(times(y, x).map(move |t| Position::new(x, y - t * x)))
        }
    }

    let model = Model::variant(|(x, y), (i, j)| {
        x * y > 0 && (j == 0 && i % y == 0 || i == 0 && j % x == 0)
    });
    let game = Ruleset::from_game(Euclid);
    conform(&game, &model);
    conform(&game.misere().unwrap(), &model.clone().misere());
    conform(&game.with_blocking(2).unwrap(), &model.clone().block(2));
    conform(&game.in_cone((3, 1), (1, 4)).unwrap(), &model.cone((3, 1), (1, 4)));
}
