//! The closed forms of Nim and m-Wythoff, far past any board.

use proptest::prelude::*;
use wythoff::games::{MWythoff, Nim, Wythoff};
use wythoff::{BigUint, Error, Method, Nimber, Outcome, Position, Result, Ruleset, Solve};

use crate::common::{power_of_ten, seeded};

fn numbers() -> impl Strategy<Value = BigUint> {
    prop_oneof![
        any::<u64>().prop_map(BigUint::from),
        (0..5u64).prop_map(|less| BigUint::from(u64::MAX - less)),
        prop::collection::vec(any::<u32>(), 1..12).prop_map(BigUint::new),
    ]
}

fn narrow(position: &Position<BigUint>) -> Option<Position> {
    Some(Position::new(position.x().try_into().ok()?, position.y().try_into().ok()?))
}

proptest! {
    #![proptest_config(seeded(300))]

    /// `a = ⌊nα⌋` for the positive root `α` of `t² + (m − 2)t − m`, and `b = a + mn`.
    #[test]
    fn pairs_obey_the_defining_inequality(m in prop_oneof![1..5u64, 1..1u64 << 60], n in numbers()) {
        let game = MWythoff::new(m)?;
        let pair = game.nth_pair(&n)?;
        let is_below_the_line = |a: BigUint| &a * (&a + &n * m) <= &n * (2u32 * &a + &n * m);
        prop_assert!(is_below_the_line(pair.x()) && !is_below_the_line(pair.x() + 1u32));
        prop_assert_eq!(pair.y(), pair.x() + &n * m);
        prop_assert_eq!(game.count_pairs_below(pair.x())?, n.clone());
        prop_assert_eq!(game.partners(pair.y())?, [pair.x()]);
        prop_assert_eq!(game.pairs_from(pair.x())?.next(), Some(Ok(pair.clone())));
        if let Ok(n) = u64::try_from(&n) {
            prop_assert_eq!(game.nth_pair(n).ok(), narrow(&pair));
        }
    }

    #[test]
    fn a_winning_move_exists_just_from_n(m in 1..5u64, x in numbers(), y in numbers()) {
        let (game, from) = (MWythoff::new(m)?, Position::new(x, y));
        let wins = game.winning_moves(&from)?;
        prop_assert_eq!(wins.is_empty(), game.outcome(&from)? == Outcome::P);
        for to in &wins {
            let (i, j) = (from.x() - to.x(), from.y() - to.y());
            prop_assert!(i == BigUint::ZERO || j == BigUint::ZERO || (i < &j + m && j < &i + m));
            prop_assert!(game.is_legal(&from, to)?);
            prop_assert_eq!(game.outcome(to)?, Outcome::P);
            prop_assert_eq!(game.winning_moves(to)?, []);
        }
        if let Some(from) = narrow(&from) {
            prop_assert_eq!(game.winning_moves(from).ok(), wins.iter().map(narrow).collect());
        }
    }

    #[test]
    fn nim_is_exclusive_or(x in numbers(), y in numbers()) {
        let (from, least) = (Position::new(x.clone(), y.clone()), x.clone().min(y.clone()));
        prop_assert_eq!(Nim.grundy(&from)?, Nimber::new(&x ^ &y));
        let even = (x != y).then(|| Position::new(least.clone(), least));
        prop_assert_eq!(Nim.winning_moves(&from)?, Vec::from_iter(even));
    }
}

#[test]
fn a_stream_of_words_ends_with_an_overflow_at_the_last_pair_that_fits() -> Result<()> {
    let fitting = Wythoff.count_pairs_below(u64::MAX)?;
    let start = fitting - 2000;
    let mut words: Vec<_> = Wythoff.pairs_from(start)?.collect();
    assert!(matches!(words.pop(), Some(Err(Error::Overflow { .. }))));
    let wide = Wythoff.pairs_from(BigUint::from(start))?.map_while(|pair| narrow(&pair.unwrap()));
    assert!(words.len() > 1000 && wide.map(Ok).eq(words));
    Ok(())
}

#[test]
fn a_formula_is_found_from_the_rules_and_lost_with_them() -> Result<()> {
    let method = |text: &str| text.parse::<Ruleset>().map(|game| game.method());
    assert_eq!(method("nim+ray:1,1+leap:4,4")?, Method::ClosedForm);
    assert_eq!(method("nim+ray:1,1+leap:1,2+leap:2,1")?, Method::Telescope);
    assert_eq!(method("wythoff+leap:1,2")?, Method::Sieve);
    let googol = Position::new(power_of_ten(100), power_of_ten(100) + 5u32);
    assert_eq!(Wythoff.outcome(&googol)?, Outcome::N);
    assert!(matches!(Wythoff.without_formulas().outcome(&googol), Err(Error::OutOfReach { .. })));
    Ok(())
}
