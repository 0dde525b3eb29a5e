//! Puts every question to a game, by every method that it has, and compares with its model.

use std::collections::BTreeSet;

use wythoff::{
    BigUint, Board, Error, Method, Nimber, Outcome, Position, Positions, Result, Ruleset, Solve,
};

use super::model::{Cell, Model, cells};
use super::solvers::{FEW_STEPS, conform_alone};

/// Tall enough that a column spans several machine words.
pub const LARGE: Cell = (48, 140);
/// Where each position gets every question.
const SMALL: Cell = (13, 17);
/// Large enough that a table is filled by the engine for large boards.
const WIDE: Cell = (150, 160);
/// Where a formula is set against the rules.
const FAR: Cell = (2000, 5000);

pub fn conform(game: &impl Solve, model: &Model) {
    let game = game.ruleset();
    let large = if game.method() == Method::Search || model.rises { (20, 30) } else { LARGE };
    let expected = model.p_positions(large);
    // Where a heap may rise, options lie off the board.
    let around = model.rises.then(|| model.p_positions((large.0 + large.1, large.0 + large.1)));
    let solved = conform_in_outcomes(&game, &expected, large, |cell| model.contains(cell));
    match game.pairs() {
        Err(Error::NotApplicable { .. }) if !model.must_have_pairs(SMALL) => {}
        _ => conform_in_pairs(&game, &expected, large),
    }
    match game.p_positions_from(3) {
        Err(Error::NotApplicable { .. }) if !model.must_have_pairs(SMALL) => {}
        columns => {
            let mut found = read(columns.and_then(|columns| columns.below(large.0)));
            found.retain(|cell| cell.1 < large.1);
            assert_eq!(found, expected[expected.partition_point(|cell| cell.0 < 3)..], "{game}");
        }
    }
    let is_p = |cell| around.as_ref().unwrap_or(&expected).binary_search(&cell).is_ok();
    let far = cells(large).step_by(601);
    for (index, cell) in cells(SMALL).chain(far).enumerate() {
        play(&game, model, cell, &is_p);
        if index % 3 == 0 {
            play(&solved, model, cell, &is_p);
        }
    }
    conform_alone(&game, model, FEW_STEPS);
    grundy(&game, model);
    other_values(&game, &solved, model);
}

/// Conforms by `method`. A formula must also agree with the rules far beyond the model's board.
pub fn conform_by(method: Method, game: &impl Solve, model: &Model) {
    conform(game, model);
    let (game, rules_alone) = (game.ruleset(), game.without_formulas());
    assert_eq!(game.method(), method, "{game}");
    if !is_formula(method) {
        return;
    }
    assert!(!is_formula(rules_alone.method()), "{game}: both sides use a formula");
    if model.is_symmetric(SMALL) {
        assert_eq!(read(game.pairs_below(FAR.0)), read(rules_alone.pairs_below(FAR.0)), "{game}");
    }
    let sieved = read(rules_alone.p_positions(Board::new(FAR.0, FAR.1)));
    assert!(sieved.len() >= 20, "{game}: too few P-positions to compare");
    for &(x, y) in sieved.iter().step_by(sieved.len() / 200 + 1) {
        for cell in [(x, y), (x, y.saturating_sub(1)), (x.saturating_sub(1), y)] {
            match game.outcome(Position::from(cell)) {
                Err(Error::OffBoard { .. }) if cell != (x, y) => {}
                outcome => assert_eq!(outcome, Ok(outcome_in(&sieved, cell)), "{game}: {cell:?}"),
            }
        }
    }
}

fn is_formula(method: Method) -> bool {
    matches!(method, Method::ClosedForm | Method::Telescope)
}

fn outcome_in(p_positions: &[Cell], cell: Cell) -> Outcome {
    if p_positions.binary_search(&cell).is_ok() { Outcome::P } else { Outcome::N }
}

/// The questions that a game with history or proposals has too. Gives the game solved on `size`.
pub fn conform_in_outcomes(
    game: &Ruleset,
    expected: &[Cell],
    size: Cell,
    on_board: impl Fn(Cell) -> bool,
) -> Ruleset {
    let board = Board::new(size.0, size.1);
    assert_eq!(read(game.p_positions(board)), expected, "{game}: P-positions");
    let solved = game.without_formulas().solved(board).unwrap();
    let has_formula = is_formula(game.method());
    for cell in cells(size).filter(|&cell| on_board(cell)) {
        let outcome = Ok(outcome_in(expected, cell));
        assert_eq!(solved.outcome(Position::from(cell)), outcome, "{game} at {cell:?}, solved");
        if has_formula && (outcome == Ok(Outcome::P) || (cell.0 + cell.1) % 7 == 0) {
            assert_eq!(game.outcome(Position::from(cell)), outcome, "{game} at {cell:?}");
        }
    }
    // Rules that were made from code have only a description, which starts with this bracket.
    if !game.to_string().starts_with('<') {
        assert_eq!(game.to_string().parse().as_ref(), Ok(game), "the text form reads back");
    }
    solved
}

pub fn parsed(text: &str) -> Ruleset {
    text.parse().unwrap()
}

pub fn read(stream: Result<Positions>) -> Vec<Cell> {
    stream.unwrap().map(|position| position.unwrap().into()).collect()
}

fn list(positions: Result<Vec<Position>>) -> Vec<Cell> {
    positions.unwrap().into_iter().map(Into::into).collect()
}

fn big((x, y): Cell) -> Position<BigUint> {
    Position::new(x.into(), y.into())
}

fn play(game: &Ruleset, model: &Model, cell: Cell, is_p: &impl Fn(Cell) -> bool) {
    let at = Position::from(cell);
    if !model.contains(cell) {
        assert!(matches!(game.outcome(at), Err(Error::OffBoard { .. })), "{game} at {at}");
        assert!(matches!(game.best_move(at), Err(Error::OffBoard { .. })), "{game} at {at}");
        return;
    }
    let options: Vec<Cell> = model.options(cell).collect();
    let p_options: Vec<Cell> = options.iter().copied().filter(|&to| is_p(to)).collect();
    let wins = if is_p(cell) { Vec::new() } else { p_options.clone() };
    assert_eq!(game.outcome(at).unwrap() == Outcome::P, is_p(cell), "{game}: outcome of {at}");
    assert_eq!(list(game.legal_moves(at)), options, "{game}: options of {at}");
    let big_options = options.iter().copied().map(big).collect();
    assert_eq!(game.legal_moves(big(cell)), Ok(big_options), "{game}: big options of {at}");
    assert_eq!(list(game.winning_moves(at)), wins, "{game}: wins from {at}");
    let big_wins: Vec<_> = wins.iter().copied().map(big).collect();
    assert_eq!(game.winning_moves(big(cell)), Ok(big_wins), "{game}: big wins from {at}");
    for to in cells((cell.0 + 2, cell.1 + 2)).skip(cell.0 as usize % 5).step_by(11).take(30) {
        assert_eq!(
            game.is_legal(at, Position::from(to)),
            Ok(model.allows(cell, to)),
            "{game}: {at} to {to:?}"
        );
    }

    // Both sides play their best, and the winner must be the one that the outcome names.
    let forbidden = game.moves_to_forbid(at).unwrap();
    assert!(forbidden.len() < model.k as usize);
    assert!(
        forbidden
            .iter()
            .all(|&to| p_options.contains(&to.into()) && model.can_forbid(cell, to.into()))
    );
    match game.best_move_avoiding(at, &forbidden).unwrap() {
        Some(best) => {
            assert!(
                options.contains(&best.into()) && !forbidden.contains(&best),
                "{game}: {at} to {best}"
            );
            assert_ne!(is_p(best.into()), is_p(cell), "{game}: {at} to {best}");
        }
        None => {
            assert_eq!(options.len(), forbidden.len(), "{game}: no move from {at}");
            assert_ne!(is_p(cell), model.misere);
        }
    }
}

pub fn conform_in_pairs(game: &Ruleset, expected: &[Cell], (width, height): Cell) {
    assert_eq!(game.pairs().err(), None, "{game}: pairs");
    let listed = read(game.pairs_below(width));
    let seen: Vec<Cell> = listed.iter().copied().filter(|pair| pair.1 < height).collect();
    let upper: Vec<Cell> = expected.iter().copied().filter(|(x, y)| x <= y).collect();
    assert_eq!(seen, upper, "{game}: pairs");

    let rules_alone = game.without_formulas();
    let can_list = rules_alone.pairs().is_ok();
    for game in [Some(game), can_list.then_some(&rules_alone)].into_iter().flatten() {
        assert_eq!(read(game.pairs_below(width)), listed, "{game}");
        for n in (0..listed.len()).step_by(listed.len() / 12 + 1) {
            assert_eq!(game.nth_pair(n as u64), Ok(listed[n].into()), "{game}: pair {n}");
            assert_eq!(game.nth_pair(BigUint::from(n)), Ok(big(listed[n])), "{game}: big pair {n}");
        }
        for heap in (0..8).chain((8..width).step_by(5)) {
            let first = listed.partition_point(|pair| pair.0 < heap);
            assert_eq!(
                game.count_pairs_below(heap),
                Ok(first as u64),
                "{game}: pairs below {heap}"
            );
            assert_eq!(
                read(game.pairs_from(heap).unwrap().below(width)),
                listed[first..],
                "{game}"
            );
            let wide =
                game.pairs_from(BigUint::from(heap)).unwrap().below(BigUint::from(width)).unwrap();
            assert!(
                wide.map(Result::unwrap).eq(listed[first..].iter().copied().map(big)),
                "{game}"
            );
            let both_ways = listed.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
            let partners: BTreeSet<u64> =
                both_ways.filter(|pair| pair.0 == heap).map(|pair| pair.1).collect();
            assert_eq!(
                game.partners(heap),
                Ok(Vec::from_iter(partners)),
                "{game}: partners of {heap}"
            );
        }
    }
}

fn grundy(game: &Ruleset, model: &Model) {
    let board = Board::new(SMALL.0, SMALL.1);
    if model.misere || model.k > 1 {
        assert!(matches!(game.grundy_table(board), Err(Error::NotApplicable { .. })), "{game}");
        return;
    }
    let (values, table) = (model.grundy(SMALL), game.grundy_table(board).unwrap());
    for cell in cells(SMALL) {
        assert_eq!(
            table.get(cell.into()),
            values.get(&cell).copied().map(Nimber::new),
            "{game} at {cell:?}"
        );
    }
    let on_board = || values.iter().filter(|(cell, _)| board.contains(Position::from(**cell)));
    for (&cell, &value) in on_board().step_by(9) {
        assert_eq!(game.grundy(Position::from(cell)), Ok(Nimber::new(value)), "{game} at {cell:?}");
        for wanted in [0, value / 2, value + 1] {
            let expected: Vec<Cell> =
                model.options(cell).filter(|to| values[to] == wanted).collect();
            let found = game.moves_to_value(Position::from(cell), Nimber::new(wanted));
            assert_eq!(list(found), expected, "{game}: from {cell:?} to *{wanted}");
        }
    }
    if game.moves().is_some() {
        // The whole of this table is too much for the model, so some cells are held to its rule.
        let wide = game.grundy_table(Board::new(WIDE.0, WIDE.1)).unwrap();
        for cell in cells(WIDE).step_by(1999).filter(|&cell| model.contains(cell)) {
            let seen: BTreeSet<_> = model.options(cell).map(|to| wide.get(to.into())).collect();
            let least = (0..).map(Nimber::new).find(|&value| !seen.contains(&Some(value)));
            assert_eq!(wide.get(cell.into()), least, "{game} at {cell:?}");
        }
        assert!(cells(SMALL).all(|cell| wide.get(cell.into()) == table.get(cell.into())), "{game}");
    }
    if game.moves().is_some() || game.clauses().is_some() {
        let twos: Vec<Cell> =
            on_board().filter(|(_, value)| **value == 2).map(|(cell, _)| *cell).collect();
        assert_eq!(read(game.cells_of_value(Nimber::new(2), board)), twos, "{game}: cells of *2");
    }
}

/// Misère Grundy values and remoteness, and the values that a solved board keeps.
fn other_values(game: &Ruleset, solved: &Ruleset, model: &Model) {
    const SIZE: Cell = (8, 11);
    let board = Board::new(SIZE.0, SIZE.1);
    if model.k > 1 {
        let refusals = [game.misere_grundy_table(board).err(), game.remoteness_table(board).err()];
        assert!(matches!(refusals, [Some(Error::NotApplicable { .. }), Some(_)]), "{game}");
        return;
    }
    let (values, lengths) = (model.misere_grundy(SIZE), model.remoteness(SIZE));
    let tables = (game.misere_grundy_table(board).unwrap(), game.remoteness_table(board).unwrap());
    for (index, cell) in cells(SIZE).enumerate() {
        let (at, value) = (Position::from(cell), values.get(&cell).copied().map(Nimber::new));
        assert_eq!(tables.0.get(at), value, "{game}: misère value of {at}");
        assert_eq!(tables.1.get(at), lengths.get(&cell).copied(), "{game}: remoteness of {at}");
        if let Some(value) = value.filter(|_| index % 29 == 0) {
            assert_eq!(game.misere_grundy(at), Ok(value), "{game} at {at}");
            assert_eq!(game.remoteness(at), Ok(lengths[&cell]), "{game} at {at}");
            let best = model.options(cell).find(|to| lengths[to] + 1 == lengths[&cell]);
            assert_eq!(game.optimal_move(at), Ok(best.map(Position::from)), "{game} from {at}");
            assert_eq!(solved.grundy(at).ok(), game.grundy(at).ok(), "{game} at {at}, solved");
        }
    }
}
