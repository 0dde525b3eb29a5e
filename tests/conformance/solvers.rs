//! Each of a game's solvers alone against its model, so that none can hide behind another.

use std::collections::BTreeSet;
use std::fmt::Debug;

use wythoff::{Error, Limits, Nimber, Position, Positions, Result, Ruleset, Solve};

use super::harness::parsed;
use super::model::{self, Cell, Model, cells};

const SIZE: Cell = (9, 12);

/// Enough for every answer on that board, and too few for most proofs.
pub const FEW_STEPS: u64 = 1_000_000;

/// One solver's answers. Once it has met a limit, it is asked no more.
struct Answers<'a> {
    solver: String,
    game: Ruleset,
    has_met_limit: bool,
    answered: &'a mut BTreeSet<String>,
}

impl Answers<'_> {
    /// The solver may refuse, but what it says must be right.
    fn check<T>(&mut self, kind: &str, ask: impl Fn(&Ruleset) -> Result<T>, expected: T)
    where
        T: PartialEq + Debug,
    {
        if self.has_met_limit {
            return;
        }
        match ask(&self.game) {
            Err(Error::OutOfReach { .. }) => {}
            Err(Error::StepLimit { .. } | Error::MemoryLimit { .. }) => self.has_met_limit = true,
            answer => {
                assert_eq!(answer, Ok(expected), "{}: {kind} by {}", self.game, self.solver);
                self.answered.insert(format!("{} {kind}", self.solver));
            }
        }
    }
}

/// Gives the names of the solvers, each with each kind of question that it has answered.
pub fn conform_alone(game: &Ruleset, model: &Model, steps: u64) -> BTreeSet<String> {
    let total = SIZE.0 + SIZE.1;
    let p_positions = model.p_positions(if model.rises { (total, total) } else { SIZE });
    let is_p = |cell: &Cell| p_positions.binary_search(cell).is_ok();
    let values = (!model.misere && model.k == 1).then(|| model.grundy(SIZE));
    let lengths = (model.k == 1).then(|| model.remoteness(SIZE));
    let options = |from, is_wanted: &dyn Fn(&Cell) -> bool| -> Vec<Position> {
        model.options(from).filter(is_wanted).map(Position::from).collect()
    };
    let listed = |pairs: Result<Positions>| pairs?.collect::<Result<Vec<_>>>();
    let pairs = listed(game.pairs_below(SIZE.0));
    let on_board = || cells(SIZE).step_by(5).filter(|&cell| model.contains(cell));
    let positions = || on_board().map(|cell| (cell, Position::from(cell)));

    let mut answered = BTreeSet::new();
    for (solver, game) in game.with_limits(Limits::new().with_steps(steps)).each_solver_alone() {
        let mut answers = Answers { solver, game, has_met_limit: false, answered: &mut answered };
        for (cell, at) in positions() {
            answers.check("outcome", |game| Ok(game.outcome(at)?.is_p()), is_p(&cell));
            let wins = options(cell, &|to| is_p(to) && !is_p(&cell));
            let count_wins =
                |some: Vec<Position>| some.iter().filter(|to| wins.contains(to)).count();
            let one_win = |game: &Ruleset| game.some_winning_moves(at, 1).map(count_wins);
            answers.check("outcome", one_win, wins.len().min(1));
            answers.check("outcome", |game| game.winning_moves(at), wins);
        }
        // The harness holds these pairs against the model.
        if let Ok(pairs) = &pairs {
            answers.check("pairs", |game| listed(game.pairs_below(SIZE.0)), pairs.clone());
            answers.check("pairs", |game| game.count_pairs_below(SIZE.0), pairs.len() as u64);
            for (n, &pair) in (0..).zip(pairs).step_by(pairs.len() / 3 + 1) {
                answers.check("pairs", |game| game.nth_pair(n), pair);
                answers.check(
                    "pairs",
                    |game| Ok(game.partners(pair.x())?.contains(&pair.y())),
                    true,
                );
            }
        }
        for (cell, at) in positions() {
            if let Some(lengths) = &lengths {
                answers.check("remoteness", |game| game.remoteness(at), lengths[&cell]);
            }
            if let Some(values) = &values {
                answers.check("value", |game| game.grundy(at), Nimber::new(values[&cell]));
                let ones = options(cell, &|to| values[to] == 1);
                answers.check("value", |game| game.moves_to_value(at, Nimber::new(1)), ones);
            }
        }
    }
    assert!(answered.contains("Sweep outcome"), "{game}: only {answered:?}");
    answered
}

#[test]
fn every_solver_answers_alone() {
    let modular = |i: u64, j: u64| model::nim(i, j) || i % 3 == j % 3;
    let delete_nim = |(x, y): Cell, (u, v): Cell| [x, y].contains(&(u + v + 1));
    let near_corner = |(x, y): Cell, (i, j): Cell| x + y > 9 && model::wythoff(i, j);
    let games = [
        ("nim", Model::new(model::nim), "Theorem value, Theorem pairs, Periods value"),
        ("wythoff+block:4", Model::new(model::wythoff).block(4), "Proof outcome, Proof pairs"),
        ("delete-nim", Model::between(true, delete_nim), "Proof value, Sweep remoteness"),
        ("modular-wythoff:3", Model::new(modular), "PairList outcome, PairList pairs"),
        ("wythoff+terminal:(x+y<=9)", Model::variant(near_corner), "NearEnd remoteness"),
        (
            "leap:1,2+leap:3,0",
            Model::new(|i, j| [(1, 2), (3, 0)].contains(&(i, j))),
            "Periods value",
        ),
    ];
    for (text, model, expected) in games {
        let steps = if expected.contains("Proof") { Limits::DEFAULT_STEPS } else { FEW_STEPS };
        let answered = conform_alone(&parsed(text), &model, steps);
        assert!(expected.split(", ").all(|name| answered.contains(name)), "{text}: {answered:?}");
    }
}
