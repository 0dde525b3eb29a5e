//! Extreme values in every parameter and question: a right answer or a typed error, and soon.

use proptest::prelude::*;
use wythoff::{BigUint, Board, Error, Limits, Nimber, Outcome, Position, Positions, Result};
use wythoff::{Ruleset, Solve};

use crate::common::{power_of_ten, seeded};

fn words() -> impl Strategy<Value = u64> {
    let edges = vec![63, 64, 257, 1 << 32, 1 << 48, 1 << 60, 1 << 63, u64::MAX - 1, u64::MAX];
    prop_oneof![4 => 0..4u64, 2 => 4..40u64, 3 => prop::sample::select(edges), 1 => any::<u64>()]
}

fn heaps() -> impl Strategy<Value = BigUint> {
    prop_oneof![
        4 => words().prop_map(BigUint::from),
        1 => words().prop_map(|more| BigUint::from(u64::MAX) + more),
        1 => words().prop_map(|more| power_of_ten(100) + more),
    ]
}

/// Every part of the text form, such as `gdwn:P,Q` or `+block:K`, as the parser lists them.
fn parts() -> Vec<String> {
    let Err(Error::UnknownGame { known, .. }) = "?".parse::<Ruleset>() else { unreachable!() };
    known.split(' ').map(|usage| usage.replace(['[', ']'], "")).collect()
}

fn part(is_modifier: bool) -> impl Strategy<Value = String> {
    let usages: Vec<_> =
        parts().into_iter().filter(|p| p.starts_with('+') == is_modifier).collect();
    let slopes = vec!["phi", "phi^2", "sqrt(2)", "2+sqrt(2)", "1", "5/2", "e", "1e30+sqrt(3)"];
    let arguments = (prop::array::uniform6(words()), prop::sample::select(slopes));
    (prop::sample::select(usages), arguments).prop_map(|(usage, (numbers, slope))| {
        let Some((name, fields)) = usage.split_once(':') else { return usage };
        let filled = fields.split(',').zip(numbers).map(|(field, number)| match field {
            "SLOPE" => slope.to_string(),
            _ => number.to_string(),
        });
        format!("{name}:{}", filled.collect::<Vec<_>>().join(","))
    })
}

fn games() -> impl Strategy<Value = Ruleset> {
    let limits = Limits::new().with_memory(4 << 20).with_steps(500_000);
    let text = (part(false), prop::collection::vec(part(true), 0..3));
    text.prop_filter_map("the text is refused", move |(game, modifiers)| {
        Some((game + &modifiers.concat()).parse::<Ruleset>().ok()?.with_limits(limits.clone()))
    })
}

fn start_of<H: wythoff::Heap>(stream: Result<Positions<H>>) -> Vec<Position<H>> {
    stream.into_iter().flatten().take(4).map_while(Result::ok).collect()
}

fn widen(at: Position) -> Position<BigUint> {
    Position::new(at.x().into(), at.y().into())
}

/// Two answers to one question are equal, unless one is a refusal.
#[track_caller]
fn agree<T: PartialEq + std::fmt::Debug>(first: Result<T>, second: Result<T>) {
    if let (Ok(first), Ok(second)) = (first, second) {
        assert_eq!(first, second);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn questions_about_a_position(game in games(), x in heaps(), y in heaps(), value in heaps()) {
        prop_assert_eq!(&game.to_string().parse::<Ruleset>()?, &game);
        let from = Position::new(x, y);
        let outcome = || game.outcome(&from);
        let is_p = || outcome().map(|outcome| outcome == Outcome::P);
        agree(outcome(), game.without_formulas().outcome(&from));
        agree(is_p(), game.grundy(&from).map(|value| value.value() == BigUint::ZERO));
        for to in game.winning_moves(&from).into_iter().flatten().take(3) {
            agree(is_p(), Ok(false));
            // After a move, Imitation Nim has a history that two heaps do not show.
            if !game.to_string().starts_with("imitation") {
                agree(game.outcome(&to), Ok(Outcome::P));
            }
            agree(game.is_legal(&from, &to), Ok(true));
        }
        let forbidden = game.moves_to_forbid(&from).unwrap_or_default();
        if let Ok(Some(to)) = game.best_move_avoiding(&from, &forbidden) {
            agree(game.is_legal(&from, &to), Ok(true));
        }
        let value = Nimber::new(value);
        for to in game.moves_to_value(&from, value.clone()).into_iter().flatten().take(3) {
            agree(game.grundy(&to), Ok(value.clone()));
        }
        if let (Ok(x), Ok(y)) = (from.x().try_into(), from.y().try_into()) {
            let narrow = Position::new(x, y);
            agree(game.outcome(narrow), outcome());
            let wins = game.winning_moves(narrow).map(|wins| wins.into_iter().map(widen).collect());
            agree(wins, game.winning_moves(&from));
            for to in game.legal_moves(narrow).into_iter().flatten().take(3) {
                agree(game.is_legal(narrow, to), Ok(true));
            }
        }
    }

    #[test]
    fn questions_about_pairs(game in games(), n in heaps(), word in words()) {
        if let Ok(pair) = game.nth_pair(&n) {
            agree(game.outcome(&pair), Ok(Outcome::P));
            agree(game.count_pairs_below(pair.x()).map(|count| count <= n), Ok(true));
            agree(game.partners(pair.y()).map(|partners| partners.contains(&pair.x())), Ok(true));
        }
        for pair in start_of(game.pairs_from(&n)).into_iter().take(1) {
            agree(game.count_pairs_below(&n).and_then(|n| game.nth_pair(n)), Ok(pair));
        }
        agree(game.nth_pair(word).map(widen), game.nth_pair(BigUint::from(word)));
        let streams = [game.pairs_from(word), game.pairs_below(word), game.pairs().and_then(|pairs| pairs.first(word))];
        for pair in streams.into_iter().flat_map(start_of) {
            agree(game.outcome(pair), Ok(Outcome::P));
        }
        if let Ok(certificate) = game.certificate() {
            prop_assert!(certificate.bounds().contains(&0));
        }
    }

    #[test]
    fn questions_about_a_board(game in games(), width in words(), height in words(), g in words()) {
        let (board, value) = (Board::new(width, height), Nimber::new(g));
        for at in start_of(game.p_positions(board)) {
            prop_assert!(board.contains(at));
            agree(game.outcome(at), Ok(Outcome::P));
        }
        let layers = [game.cells_of_value(value, board), game.pairs_of_value(value)];
        for at in layers.into_iter().flat_map(start_of) {
            agree(game.grundy(at), Ok(value));
        }
        let corner = Position::new(width.saturating_sub(1), height.saturating_sub(1));
        if let Some(value) = game.grundy_table(board).ok().and_then(|table| table.get(corner)) {
            agree(game.grundy(corner), Ok(value));
        }
        agree(game.solved(board).and_then(|solved| solved.outcome(corner)), game.outcome(corner));
        agree(game.row_periods(width).map(|rows| rows.len() as u64 - 1), Ok(width));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_refused_or_reads_back(
        text in "(nim|gdwn|ray|black-white|block|star|mirror|phi|è|[-+:,()^ex_ ]|[0-9]){0,10}",
    ) {
        if let Ok(game) = text.parse::<Ruleset>() {
            prop_assert_eq!(game.to_string().parse(), Ok(game));
        }
        if let Ok(board) = text.parse::<Board>() {
            prop_assert_eq!(board.to_string().parse(), Ok(board));
        }
    }
}
