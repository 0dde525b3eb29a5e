//! The stored forms. These texts must open in every later release.

use std::fmt::Debug;

use serde::de::value::Error as ValueError;
use serde::de::{DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use wythoff::arith::ContinuedFraction;
use wythoff::games::{FibonacciPosition, ImitationPosition, TapePosition, Wythoff};
use wythoff::{
    Beatty, BigUint, Board, MoveSet, Nimber, Outcome, Position, Quadratic, Ruleset, Solve,
};

fn is_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn a_stored_clause_without_a_move_still_loads() {
    let stored = r#""nim+take:(i=2,j=-1)+terminal:(0>=1)""#;
    let loaded: wythoff::clauses::ClauseSet = serde_json::from_str(stored).unwrap();
    assert_eq!(loaded, MoveSet::nim().into());
}

#[test]
fn every_form_is_fixed() {
    let big = BigUint::from(10u32).pow(20);
    is_stored_as(Position::new(3, u64::MAX), r#"{"x":3,"y":18446744073709551615}"#);
    is_stored_as(
        Position::new(big.clone(), 5u32.into()),
        r#"{"x":"100000000000000000000","y":"5"}"#,
    );
    is_stored_as(Nimber::new(6), "6");
    is_stored_as(Nimber::new(big), r#""100000000000000000000""#);
    is_stored_as([Outcome::P, Outcome::N], r#"["P","N"]"#);
    is_stored_as(Board::new(4, 9), r#"{"width":4,"height":9}"#);
    is_stored_as(MoveSet::nim().leap(1, 2).unwrap(), r#""nim+leap:1,2""#);
    is_stored_as(
        Wythoff.with_blocking(3).unwrap().misere().unwrap(),
        r#""wythoff+block:3+misere""#,
    );
}

#[test]
fn every_game_opens() {
    for [stored, typed, _] in super::format_1::games() {
        let opened: Ruleset = serde_json::from_str(&format!("\"{stored}\"")).unwrap();
        assert_eq!(opened, super::game(typed));
    }
}

#[test]
fn every_kind_of_move_is_fixed() -> wythoff::Result<()> {
    is_stored_as(MoveSet::new(), r#""empty""#);
    is_stored_as(
        MoveSet::wythoff().ray(2, 3)?.leap(1, 4)?.mirrored(),
        r#""wythoff+ray:2,3+ray:3,2+leap:1,4+leap:4,1""#,
    );
    is_stored_as(
        MoveSet::nim().band(3)?.progression((1, 5), (2, 7))?,
        r#""m-wythoff:3+progression:1,5,2,7""#,
    );
    Ok(())
}

#[test]
fn the_other_positions_and_numbers_are_fixed() -> wythoff::Result<()> {
    is_stored_as(FibonacciPosition::new(17, 4), r#"{"tokens":17,"limit":4}"#);
    is_stored_as(FibonacciPosition::start(BigUint::from(17u8)), r#"{"tokens":"17","limit":"16"}"#);
    assert_eq!(load(r#"{"tokens":3,"limit":9}"#), Some(FibonacciPosition::new(3, 3)));
    let mid_game = ImitationPosition::new(Position::new(0, 5), 2, 1);
    is_stored_as(mid_game, r#"{"heaps":{"x":0,"y":5},"lead":2,"streak":1}"#);
    is_stored_as(TapePosition::new(4, 5, 1), r#"{"tokens":4,"matches":5,"previous":1}"#);
    is_stored_as(Quadratic::phi(), r#""(1+sqrt(5))/2""#);
    for text in ["7/5", "sqrt(2), -1/3", "e", "e, 1/2"] {
        let (sequence, json) = (text.parse::<Beatty>()?, format!("{text:?}"));
        assert_eq!(serde_json::to_string(&sequence).unwrap(), json);
        assert!(load::<Beatty>(&json).unwrap().terms().take(50).eq(sequence.terms().take(50)));
    }
    let coded = Beatty::from_continued_fraction(ContinuedFraction::from_fn(|n| n + 1), 0.into())?;
    assert!(serde_json::to_string(&coded).unwrap_err().to_string().contains("no text form"));
    Ok(())
}

fn load<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}

#[test]
fn either_size_of_heap_loads_as_the_other() {
    let position = Position::new(3, u64::MAX);
    assert_eq!(load(&serde_json::to_string(&position).unwrap()), Some(position.to_big()));
    assert_eq!(load(&serde_json::to_string(&position.to_big()).unwrap()), Some(position));
    assert_eq!(load("6"), Some(Nimber::new(BigUint::from(6u8))));
    assert_eq!(load::<Nimber>(r#""18446744073709551616""#), None);
    // A number past 64 bits has been rounded by the time that it is seen.
    for inexact in ["18446744073709551617", "1e3", "2.5", "-1", "null"] {
        assert_eq!(load::<Nimber<BigUint>>(inexact), None, "{inexact}");
    }
}

#[test]
fn a_format_that_must_be_told_the_type_is_told() {
    struct Untyped;
    impl<'de> Deserializer<'de> for Untyped {
        type Error = ValueError;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, ValueError> {
            Err(serde::de::Error::custom("the type must be named"))
        }

        fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
            visitor.visit_u64(6)
        }

        fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
            visitor.visit_str("7")
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 f32 f64 char str bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
        }
    }
    assert_eq!(Nimber::deserialize(Untyped), Ok(Nimber::new(6)));
    assert_eq!(Nimber::deserialize(Untyped), Ok(Nimber::new(BigUint::from(7u8))));
}

#[test]
fn what_could_not_be_read_back_is_refused() {
    let error = serde_json::to_string(&Ruleset::from_game(Wythoff).misere().unwrap()).unwrap_err();
    assert!(error.to_string().contains("no text form"), "{error}");
    let error = serde_json::from_str::<Ruleset>(r#""gdwn:2,2""#).unwrap_err();
    assert!(error.to_string().contains("must differ"), "{error}");
}
