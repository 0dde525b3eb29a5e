//! Rewrites and the decision procedure, against a trial of every move.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::clause::ClauseKind;
use super::condition::Relation;
use super::decide::Decider;
use super::read::conditions;
use super::{ClauseSet, Condition, Linear, U, V, X, Y};
use crate::error::Result;
use crate::position::{Board, Position};
use crate::rules::moves::MoveSet;

/// Clauses from their text, with ` + ` between the parts. The crate's parser knows every game, and
/// so would have the whole crate compiled again for the unit tests.
pub(crate) fn typed(text: &str) -> Result<ClauseSet> {
    text.split(" + ").try_fold(ClauseSet::new(), |set, part| match part.split_once(':') {
        Some(("take", _)) => set.take(conditions(part, false)?),
        Some(("move", _)) => set.moving(conditions(part, false)?),
        Some(("terminal", _)) => set.terminal(conditions(part, true)?),
        _ => match part {
            "nim" => set.with_moves(&MoveSet::nim()),
            "wythoff" => set.with_moves(&MoveSet::wythoff()),
            "ray:1,0" => set.with_moves(&MoveSet::new().ray(1, 0)?),
            "mirror" => Ok(set.mirrored()),
            _ => panic!("{part} is not known here"),
        },
    })
}

/// Conditions on `i` and `j`, as text and as a test that shares no code with the crate.
#[derive(Clone)]
struct Shape(String, std::rc::Rc<dyn Fn(i64, i64) -> bool>);

impl std::fmt::Debug for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn shape(text: String, holds: impl Fn(i64, i64) -> bool + 'static) -> Shape {
    Shape(text, std::rc::Rc::new(holds))
}

/// What a rewrite looks for: a line, a band or a small box.
fn outline() -> impl Strategy<Value = Shape> {
    let direction = select(vec![(1, 0), (0, 1), (1, 1), (1, 1), (1, 2), (3, 2)]);
    prop_oneof![
        3 => (direction, select(vec![0, 0, 0, 1, -2])).prop_map(|((p, q), c)| {
            shape(format!("{q}i={p}j+{c}"), move |i, j| q * i == p * j + c)
        }),
        1 => (-3..1i64, 0..4i64).prop_map(|(low, high)| {
            shape(format!("{low}<=i-j<={high}"), move |i, j| (low..=high).contains(&(i - j)))
        }),
        1 => (0..4i64, 1..5i64).prop_map(|(w, h)| {
            shape(format!("i<={w},j<={h}"), move |i, j| i <= w && j <= h)
        }),
    ]
}

/// A hole, a bound or a congruence.
fn detail() -> impl Strategy<Value = Shape> {
    let form = select(vec![(1, 0), (0, 1), (1, 1), (1, -1), (2, 1)]);
    (form, 0..7u8, 0..7i64, 2..5i64).prop_map(|((a, b), kind, c, m)| {
        let (text, excess) = (format!("{a}i+{b}j"), move |i, j| a * i + b * j - c);
        match kind {
            0 => shape(format!("{text}>={c}"), move |i, j| excess(i, j) >= 0),
            1 => shape(format!("{text}<={c}"), move |i, j| excess(i, j) <= 0),
            2 => shape(format!("{text}={c} mod {m}"), move |i, j| excess(i, j) % m == 0),
            3 => shape(format!("{text}!={c} mod {m}"), move |i, j| excess(i, j) % m != 0),
            _ => shape(format!("{text}!={c}"), move |i, j| excess(i, j) != 0),
        }
    })
}

fn clause() -> impl Strategy<Value = Shape> {
    (outline(), prop::collection::vec(detail(), 0..4)).prop_map(|(outline, details)| {
        details.into_iter().fold(outline, |Shape(text, holds), Shape(more, also)| {
            shape(format!("{text},{more}"), move |i, j| holds(i, j) && also(i, j))
        })
    })
}

const SIDE: u64 = 26;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_rewrite_keeps_the_moves(
        clauses in prop::collection::vec(clause(), 1..4),
        has_nim: bool,
        mirror: bool,
    ) {
        let is_typed = |i, j| {
            let meets = |Shape(_, holds): &Shape| holds(i, j) || mirror && holds(j, i);
            i + j > 0 && (has_nim && i * j == 0 || clauses.iter().any(meets))
        };
        let mut typed = if has_nim { typed("nim")? } else { ClauseSet::new() };
        for Shape(text, holds) in &clauses {
            if !typed.add_clause(&[ClauseKind::Take], &conditions(&format!("({text})"), false)?)? {
                let mut moves = Board::square(SIDE).positions().skip(1);
                prop_assert!(!moves.any(|to| holds(to.x as i64, to.y as i64)), "{text}");
            }
        }
        let typed = if mirror { typed.mirrored() } else { typed };
        let (proposal, from) = (typed.proposal(), Position::new(SIDE - 1, SIDE - 1));
        for to in Board::square(SIDE).positions() {
            let (i, j) = ((from.x - to.x) as i64, (from.y - to.y) as i64);
            prop_assert_eq!(proposal.contains(from, to), is_typed(i, j), "{} at {:?}", proposal, (i, j));
        }
        // The decision procedure has room for only a few congruences at once.
        prop_assert!(typed.simplified() == proposal || typed.to_string().contains("mod"), "{typed}");
    }
}

#[test]
fn the_check_tells_different_moves_apart() {
    let are_same = |first: &str, second: &str| {
        let [first, second] = [first, second].map(|text| typed(text).unwrap());
        assert_eq!(first.has_same_moves(&second), second.has_same_moves(&first));
        first.has_same_moves(&second)
    };
    assert!(are_same("nim + take:(i=j)", "wythoff"));
    assert!(!are_same("nim + take:(i=j,i!=4)", "wythoff"));
    assert!(!are_same("nim + take:(i=j,i!=999999999999)", "wythoff"));
    assert!(!are_same("nim + take:(i=j,u!=1e9)", "wythoff"));
    assert!(!are_same("take:(j=0,i!=2,i!=3)", "ray:1,0"));
    assert!(!are_same("move:(i=2)", "take:(i=2)"));
    assert!(are_same("nim + terminal:(x+y=0)", "nim"));
    assert!(!are_same("nim + terminal:(x+y<=1)", "nim"));
    assert!(!are_same("nim + terminal:(x=7,y!=3)", "nim + terminal:(x=7)"));
}

fn condition() -> impl Strategy<Value = Condition> {
    let term = || prop_oneof![Just(0), -5..6i64];
    let relation = prop_oneof![
        5 => Just(Relation::NotNegative),
        1 => Just(Relation::Zero),
        1 => Just(Relation::NotZero),
        1 => (1..7i64).prop_map(Relation::Multiple),
        1 => (1..7i64).prop_map(Relation::NotMultiple),
    ];
    ([term(), term(), term(), term(), term()], relation)
        .prop_map(|(terms, relation)| Condition { relation, form: Linear::from_terms(terms) })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn agrees_with_trying_every_move_in_a_box(given in prop::collection::vec(condition(), 1..6)) {
        let cells = || Board::square(4).positions().map(|cell: Position| cell.to_point());
        let mut has_solution = false;
        for (from, to) in cells().flat_map(|from| cells().map(move |to| (from.clone(), to))) {
            has_solution |= given.iter().all(|condition| condition.holds(&from, &to));
            let normal = given[0].normal().is_none_or(|normal| normal.holds(&from, &to));
            prop_assert_eq!(normal, given[0].holds(&from, &to));
        }
        let normal = given[0].normal();
        prop_assert_eq!(normal.and_then(Condition::normal), normal);
        let boxed = [&given[..], &[X, Y, U, V].map(|heap| heap.below(4))].concat();
        prop_assert_eq!(Decider::new().refutes(&boxed), !has_solution);
    }
}
