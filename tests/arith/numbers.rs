//! Quadratic numbers, their text and their continued fractions.

use std::hash::{BuildHasher, RandomState};

use crate::common::{power_of_ten, seeded};
use proptest::prelude::*;
use wythoff::arith::{ContinuedFraction, MAX_NESTING, Quadratic, parse_whole};
use wythoff::{BigInt, BigRational, BigUint, Error, Limits};

fn number(text: &str) -> Quadratic {
    text.parse().unwrap()
}

fn surd([a, b, c]: [i64; 3], d: u64) -> Quadratic {
    Quadratic::new(a, b, d, c).unwrap()
}

fn parts() -> impl Strategy<Value = [i64; 3]> {
    [-40..40i64, -9..9, -20..20].prop_filter("a denominator", |parts| parts[2] != 0)
}

/// Small parts keep distinct numbers far further apart than this float's error.
fn float([a, b, c]: [i64; 3], d: u64) -> f64 {
    (a as f64 + b as f64 * (d as f64).sqrt()) / c as f64
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn arithmetic_is_that_of_a_field(x in parts(), y in parts(), d in 0..50u64) {
        let (u, v) = (float(x, d), float(y, d));
        // The second operand hides a square factor that is too large to be taken out.
        let (x, y) = (surd(x, d), surd([y[0] * 1009, y[1], y[2] * 1009], d * 1009 * 1009));
        let (sum, product) = (x.try_add(&y).unwrap(), x.try_mul(&y).unwrap());
        prop_assert!((sum.to_f64() - (u + v)).abs() < 1e-9 && (product.to_f64() - u * v).abs() < 1e-9);
        prop_assert_eq!(&sum.try_sub(&y).unwrap(), &x);
        prop_assert!(x.try_mul(&x.conjugate()).unwrap().is_rational());
        if y == Quadratic::default() {
            prop_assert_eq!(product.try_div(&y), Err(Error::ZeroDenominator));
        } else {
            prop_assert_eq!(product.try_div(&y).unwrap(), x);
            prop_assert_eq!(y.pow(5).unwrap().try_mul(&y.pow(-6).unwrap()), y.recip());
        }
    }

    #[test]
    fn order_and_rounding_work_across_fields(x in parts(), d in 0..50u64, y in parts(), e in 0..50u64) {
        let (u, v) = (float(x, d), float(y, e));
        let (x, y) = (surd(x, d), surd(y, e));
        let expected = if (u - v).abs() < 1e-12 { std::cmp::Ordering::Equal } else { u.total_cmp(&v) };
        prop_assert_eq!((x.cmp(&y), x == y), (expected, expected.is_eq()));
        prop_assert_eq!([x.floor(), x.ceil()], [u.floor(), u.ceil()].map(|k| BigInt::from(k as i64)));
    }

    #[test]
    fn spellings_are_equal_and_hash_alike([a, b, c] in parts(), d in 0..50u64, factor in 1..u128::MAX) {
        let k = BigInt::from(factor);
        let (plain, padded) = (surd([a, b, c], d), Quadratic::new(&k * a, b, &k * &k * d, &k * c).unwrap());
        let hasher = RandomState::new();
        prop_assert!(plain == padded && plain.cmp(&padded).is_eq());
        prop_assert_eq!(hasher.hash_one(&plain), hasher.hash_one(&padded));
        prop_assert_ne!(hasher.hash_one(&plain), hasher.hash_one(plain.try_add(&1.into()).unwrap()));
        prop_assert_eq!(number(&plain.to_string()), number(&padded.to_string()));
        prop_assert_eq!(number(&plain.to_string()), plain);
    }

    #[test]
    fn continued_fractions_go_both_ways(x in parts(), d in 0..50u64) {
        let x = surd(x, d);
        let fraction = ContinuedFraction::from(x.clone());
        let (mut tail, mut seen) = (x.clone(), Vec::new());
        for (quotient, convergent) in fraction.quotients().zip(fraction.convergents()).take(12) {
            prop_assert_eq!(quotient.unwrap(), tail.floor());
            seen.push(tail.floor());
            let cut = ContinuedFraction::finite(seen.clone()).unwrap();
            prop_assert_eq!(cut.value().unwrap().to_rational(), convergent.ok());
            tail = tail.try_sub(&tail.floor().into()).unwrap().recip().unwrap_or_default();
        }
        let (start, period) = fraction.period(&Limits::new()).unwrap();
        prop_assert_eq!(period.is_empty(), x.is_rational());
        prop_assert_ne!(start.last(), period.last());
        let back = match period.is_empty() {
            true => ContinuedFraction::finite(start),
            false => ContinuedFraction::periodic(start, period),
        };
        prop_assert_eq!(back.unwrap().value().cloned(), Some(x));
    }

    #[test]
    fn no_text_panics(text in "(phi|sqrt|√|φ|[-+*/^()e._ ]|[0-9]){0,9}") {
        if let Ok(x) = text.parse::<Quadratic>() && x.parts().iter().all(|part| part.bits() < 9999) {
            prop_assert_eq!(number(&x.to_string()), x);
        }
    }
}

#[test]
fn order_is_exact_where_floats_see_no_difference() {
    let root2 = number("sqrt(2)");
    assert!(number("sqrt(2 - 1e-300)") < root2 && root2 < number("sqrt(2 + 1e-300)"));
    assert!(number("1e100 + sqrt(2)") < number("sqrt(1e200 + 3e100)"));
    assert_eq!(number("-sqrt(1e200 + 1)").floor(), -BigInt::from(power_of_ten(100)) - 1);
    assert_eq!(number("phi^-1000").to_f64(), 1.028_868_213_399_733_6e-209);
}

#[test]
fn reads_what_people_type() {
    for (texts, shown) in [
        (
            &["phi", "φ", " Phi ", "(1 + sqrt(5))/2", "1/2+√5/2", "1+1/phi", "(1+5^0.5)/2"][..],
            "(1+sqrt(5))/2",
        ),
        (&["phi^2", "φ²", "phi**2", "phi + 1"], "(3+sqrt(5))/2"),
        (&["√8", "2√2", "2 sqrt(2)", "4/√2", "2·√2", "sqrt(6)*sqrt(4/3)"], "2*sqrt(2)"),
        (&["7/4", "1.75", "175e-2", "+.175E1", "sqrt(49/16)", "2 - 2^-2"], "7/4"),
        (&["-2^2", "−4", "1-2-3", "-16/2/2", "2(1-3)"], "-4"),
        (&["2^3^2", "512."], "512"),
        (&["(1-√2)^2"], "3-2*sqrt(2)"),
        (&["0e999999999999", "0^1e30", "(-1)^1e30 - 1"], "0"),
    ] {
        texts.iter().for_each(|text| assert_eq!(number(text).to_string(), shown, "{text}"));
    }
    assert_eq!(Quadratic::from(BigRational::new_raw(14.into(), (-8).into())), number("-7/4"));
}

#[test]
fn reads_whole_numbers() {
    for text in ["1000000", "1_000_000", "1e6", "0.1e7", "10^6", " +1000000\n", "0001e+6"] {
        assert_eq!(parse_whole::<u64>(text), Ok(1_000_000), "{text}");
    }
    assert_eq!(parse_whole::<u64>("18446744073709551615"), Ok(u64::MAX));
    assert!(matches!(parse_whole::<u64>("18446744073709551616"), Err(Error::Overflow { .. })));
    for (text, reason) in [("-1", "negative"), ("2.5", "whole"), ("1e-3", "whole"), ("", "number")]
    {
        assert!(parse_whole::<u64>(text).unwrap_err().to_string().contains(reason), "{text}");
    }
}

#[test]
fn reads_a_million_digits() {
    let long = parse_whole::<BigUint>(&"9".repeat(1_000_001)).unwrap();
    assert!(long + 1u32 == power_of_ten(1_000_001));
}

#[test]
fn bad_input_is_refused_by_name() {
    let error = |text: &str| text.parse::<Quadratic>().unwrap_err();
    for text in
        ["", "1 2", "1,000", "1__0", "_1", "(1", "1)", "1e", "pi", "1/2√2", "2^(1/3)", "√φ", "."]
    {
        assert!(matches!(error(text), Error::Syntax { .. }), "{text}");
    }
    let deep = |open: &str| open.repeat(100_000) + "1";
    let sizes =
        ["1e999999999999", "1e-999999999999", "1e99999999999999999999999", "9^9^9^9", "phi^1e9"];
    for text in sizes.map(String::from).into_iter().chain(["(", "-", "√", "1^"].map(deep)) {
        assert!(matches!(error(&text), Error::TooLarge { .. }));
    }
    let depth = MAX_NESTING as usize;
    assert_eq!(number(&format!("{}1{}", "(".repeat(depth), ")".repeat(depth))), 1.into());
    assert!(matches!(error("sqrt(-2)"), Error::NegativeRadicand { .. }));
    assert!(matches!(Quadratic::new(0, 1, -2, 1), Err(Error::NegativeRadicand { .. })));
    assert!(matches!(error("sqrt(2) + sqrt(3)"), Error::MixedFields { .. }));
    for text in ["1/0", "0^-1", "1/(√8 - 2√2)"] {
        assert_eq!(error(text), Error::ZeroDenominator);
    }
    assert!(
        ContinuedFraction::finite([1, 0]).is_err() && ContinuedFraction::finite([0; 0]).is_err()
    );
    assert!(
        ContinuedFraction::periodic([1], []).is_err()
            && ContinuedFraction::periodic([], [0]).is_err()
    );
}

#[test]
fn an_astronomical_period_is_made_on_demand() {
    let fraction = ContinuedFraction::from(number("sqrt(1e60 + 7)"));
    assert_eq!(fraction.quotients().next(), Some(Ok(power_of_ten(30).into())));
    assert!(fraction.to_string().ends_with(", …)]"));
    let refusal = fraction.period(&Limits::new().with_steps(1_000_000));
    assert!(matches!(refusal, Err(Error::StepLimit { .. })));
}

#[test]
fn continued_fractions_show_their_period() {
    for (text, shown) in
        [("phi", "[1; (1)]"), ("-7/4", "[-2; 4]"), ("3", "[3]"), ("1/√2", "[0; 1, (2)]")]
    {
        assert_eq!(ContinuedFraction::from(number(text)).to_string(), shown);
    }
    assert!(ContinuedFraction::e().to_string().starts_with("[2; 1, 2, 1, 1, 4, 1, 1, 6, 1"));
}
