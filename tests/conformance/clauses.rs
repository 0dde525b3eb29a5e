//! Random clauses, with random modifiers.

use std::cmp::Ordering;

use proptest::prelude::*;
use wythoff::clauses::ClauseSet;
use wythoff::{Board, Error, Position, Ruleset, Solve};

use super::harness::{conform, parsed, read};
use super::model::{Cell, Model, cells};
use crate::common::seeded;

const VARIABLES: [&str; 6] = ["i", "j", "x", "y", "u", "v"];

/// A coefficient for each variable, a constant, a sign, and a modulus or 0.
#[derive(Clone, Debug)]
struct Test([i64; 6], i64, &'static str, i64);

impl Test {
    fn holds(&self, (x, y): Cell, (u, v): Cell) -> bool {
        let [x, y, u, v] = [x, y, u, v].map(|heap| heap as i64);
        let terms = self.0.iter().zip([x - u, y - v, x, y, u, v]);
        let excess = terms.map(|(coefficient, value)| coefficient * value).sum::<i64>() - self.1;
        match (self.2, excess.checked_rem(self.3).unwrap_or(excess)) {
            ("<=", excess) => excess <= 0,
            (">", excess) => excess > 0,
            ("=", excess) => excess == 0,
            (_, excess) => excess != 0,
        }
    }

    fn text(&self) -> String {
        let terms = self.0.iter().zip(VARIABLES).filter(|(coefficient, _)| **coefficient != 0);
        let terms: String =
            terms.map(|(coefficient, name)| format!("{coefficient:+}{name}")).collect();
        let modulus = if self.3 > 0 { format!(" mod {}", self.3) } else { String::new() };
        format!("0{terms}{}{}{modulus}", self.2, self.1)
    }
}

/// A condition on some of the variables with these indices.
fn test(variables: Vec<usize>) -> impl Strategy<Value = Test> {
    let coefficient = prop_oneof![6 => Just(1), 6 => Just(-1), 4 => -3..4i64, 1 => -70..70i64];
    let terms = prop::collection::vec((prop::sample::select(variables), coefficient), 1..4);
    let constant = prop_oneof![3 => Just(0), 8 => -4..7i64, 1 => -80..80i64];
    let modulus = || prop_oneof![6 => 2..6i64, 1 => 60..70i64];
    let sign = prop_oneof![
        5 => Just(("<=", 0)),
        5 => Just((">", 0)),
        4 => Just(("=", 0)),
        1 => Just(("!=", 0)),
        2 => (Just("="), modulus()),
        1 => (Just("!="), 2..4i64),
    ];
    (terms, constant, sign).prop_map(|(terms, constant, (sign, modulus))| {
        let mut coefficients = [0; 6];
        terms.into_iter().for_each(|(variable, coefficient)| coefficients[variable] = coefficient);
        Test(coefficients, constant, sign, modulus)
    })
}

#[derive(Clone, Debug)]
struct Paper {
    /// `empty`, `nim` or `wythoff`.
    base: &'static str,
    /// Whether a heap may rise, and the conditions.
    clauses: Vec<(bool, Vec<Test>)>,
    /// How the shifts change `x`, and their conditions.
    shift: Option<(Ordering, Vec<Test>)>,
    terminal: Option<Vec<Test>>,
    mirror: bool,
    misere: bool,
    k: u64,
    cone: Option<(Cell, Cell)>,
}

fn paper() -> impl Strategy<Value = Paper> {
    let any_test = prop_oneof![2 => test(vec![0, 1]), 1 => test((0..6).collect())];
    let clause = (prop::bool::weighted(0.2), prop::collection::vec(any_test, 1..4));
    let cone = ((1..4u64, 0..2u64), (0..2u64, 2..5u64));
    (
        prop::sample::select(vec!["empty", "nim", "wythoff"]),
        prop::collection::vec(clause, 1..4),
        prop::option::weighted(0.2, prop::collection::vec(test(vec![2, 3]), 1..3)),
        prop::bool::weighted(0.6),
        prop::bool::weighted(0.2),
        prop_oneof![4 => Just(1), 1 => 2..5u64],
        prop::option::weighted(0.2, cone),
    )
        .prop_map(|(base, clauses, terminal, mirror, misere, k, cone)| Paper {
            base,
            clauses,
            shift: None,
            terminal,
            mirror,
            misere,
            k,
            cone,
        })
        .prop_filter("each part adds something", Paper::has_no_empty_part)
}

fn paper_with_shifts() -> impl Strategy<Value = Paper> {
    let way = prop::sample::select(vec![Ordering::Less, Ordering::Greater]);
    (paper(), way, prop::collection::vec(test((0..6).collect()), 0..3))
        .prop_map(|(paper, way, tests)| Paper { shift: Some((way, tests)), mirror: false, ..paper })
        .prop_filter("each part adds something", Paper::has_no_empty_part)
}

impl Paper {
    fn has_no_empty_part(&self) -> bool {
        !matches!(self.moves().parse::<ClauseSet>(), Err(Error::Syntax { reason, .. })
            if reason.starts_with("it allows no move") || reason.starts_with("no position"))
    }

    /// The text of its moves, without the modifiers.
    fn moves(&self) -> String {
        let part = |word: &str, tests: &[Test]| {
            format!("+{word}:({})", tests.iter().map(Test::text).collect::<Vec<_>>().join(","))
        };
        let clauses = self.clauses.iter();
        let clauses =
            clauses.map(|(rises, tests)| part(if *rises { "move" } else { "take" }, tests));
        let shift = self.shift.iter().map(|(way, tests)| {
            let falls = Test([-(*way as i64), 0, 0, 0, 0, 0], 0, ">", 0);
            part("shift", &[&[falls], &tests[..]].concat())
        });
        let terminal = self.terminal.iter().map(|tests| part("terminal", tests));
        let parts: String = clauses.chain(shift).chain(terminal).collect();
        format!("{}{parts}{}", self.base, if self.mirror { "+mirror" } else { "" })
    }

    fn game(&self) -> Ruleset {
        let mut text = format!("{}+block:{}", self.moves(), self.k);
        text += if self.misere { "+misere" } else { "" };
        if let Some(((p1, q1), (p2, q2))) = self.cone {
            text += &format!("+cone:{p1},{q1},{p2},{q2}");
        }
        parsed(&text)
    }

    fn allows(&self, from: Cell, to: Cell) -> bool {
        let flip = |(x, y)| (y, x);
        let meets = |tests: &Vec<Test>| {
            tests.iter().all(|test| test.holds(from, to))
                || self.mirror && tests.iter().all(|test| test.holds(flip(from), flip(to)))
        };
        let takes = to.0 <= from.0 && to.1 <= from.1;
        let is_rook = self.base != "empty" && (to.0 == from.0 || to.1 == from.1);
        let is_bishop = self.base == "wythoff" && from.0 + to.1 == from.1 + to.0;
        let in_clause =
            || self.clauses.iter().any(|(rises, tests)| (takes || *rises) && meets(tests));
        let is_move = match from.0 + from.1 == to.0 + to.1 {
            true => self.shift.as_ref().is_some_and(|(_, tests)| meets(tests)),
            false => is_rook || is_bishop || in_clause(),
        };
        is_move && !self.terminal.as_ref().is_some_and(meets)
    }

    fn model(&self) -> Model {
        let (paper, rises) = (self.clone(), self.clauses.iter().any(|clause| clause.0));
        let mut model = Model::between(rises, move |from, to| paper.allows(from, to)).block(self.k);
        model.misere = self.misere;
        model = self.shift.iter().fold(model, |model, (way, _)| model.shifting(*way));
        // Out of the model's sight, a clause can break the symmetry, and a column can go on.
        if !self.mirror || self.base == "empty" || self.terminal.is_some() {
            model = model.may_lack_pairs();
        }
        self.cone.into_iter().fold(model, |model, (lower, upper)| model.cone(lower, upper))
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_clauses_answer_every_question(paper in paper()) {
        conform(&paper.game(), &paper.model());
    }

    #[test]
    fn any_shifts_answer_every_question(paper in paper_with_shifts()) {
        conform(&paper.game(), &paper.model());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_clauses_obey_the_rules(paper in prop_oneof![2 => paper(), 1 => paper_with_shifts()]) {
        let (game, model) = (paper.game(), paper.model());
        prop_assert_eq!(&parsed(&game.to_string()), &game);
        let set: ClauseSet = paper.moves().parse().unwrap();
        prop_assert_eq!(set.to_string().parse(), Ok(set));
        prop_assert!(game.is_symmetric() || !paper.mirror || paper.cone.is_some(), "{game}");
        prop_assert!(!game.is_symmetric() || model.is_symmetric((9, 9)), "{game}");

        let size = if model.rises { (8, 68) } else { (24, 136) };
        let expected = model.p_positions(size);
        prop_assert_eq!(&read(game.p_positions(Board::new(size.0, size.1))), &expected, "{}", game);
        if game.pairs().is_ok() {
            let mut pairs = read(game.pairs_below(size.0));
            pairs.retain(|pair| pair.1 < size.1);
            prop_assert!(pairs.iter().eq(expected.iter().filter(|(x, y)| x <= y)), "{game}");
        }
        if !paper.misere && paper.k == 1 {
            let size = if model.rises { (12, 16) } else { (12, 70) };
            let (table, values) = (game.grundy_table(Board::new(size.0, size.1)).unwrap(), model.grundy(size));
            for cell in cells(size) {
                let value = table.get(Position::from(cell)).map(|value| value.value());
                prop_assert_eq!(value, values.get(&cell).copied(), "{} at {:?}", game, cell);
            }
        }
    }
}
