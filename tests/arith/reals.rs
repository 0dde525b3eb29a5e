//! Slopes that are not quadratic, against integer inequalities and published digits.

use proptest::prelude::*;
use wythoff::arith::{Beatty, ContinuedFraction, FloorSum};
use wythoff::{BigInt, BigUint, CancelToken, Error, Limits, Result};

use crate::common::{power_of_ten, seeded};

fn beatty(text: &str) -> Beatty {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The sums, the membership and the stream of `sequence` agree with its terms.
fn assert_consistent(sequence: &Beatty) -> Result<()> {
    let terms = sequence.terms().take(300).collect::<Result<Vec<u64>>>()?;
    for (n, &term) in (1..).zip(&terms) {
        assert_eq!(sequence.term(n)?, term, "{sequence}");
        assert_eq!(sequence.term(BigUint::from(n))?, term.into(), "{sequence}");
    }
    for x in 0..terms[299].min(300) {
        assert_eq!(sequence.contains(x)?, terms.contains(&x), "{sequence} at {x}");
    }
    assert_eq!(sequence.sum(300)?, terms.iter().sum::<u64>(), "{sequence}");
    let far = power_of_ten(60);
    let streamed = sequence.terms_from(&far).nth(1000).unwrap()?;
    assert_eq!(streamed, sequence.term(&far + 1000u32)?, "{sequence}");
    assert_eq!(
        sequence.sum(&far)? - sequence.sum(&far - 1u32)?,
        sequence.term(&far)?,
        "{sequence}"
    );
    assert_eq!(beatty(&sequence.to_string()).term(&far)?, sequence.term(&far)?, "{sequence}");
    Ok(())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_root_is_the_integer_root(a in 1..1000u32, b in 1..50u32, degree in 3..7u32, n in any::<u64>(), power in 1..9u32) {
        let n = BigUint::from(n >> (n % 64)).pow(power);
        let expected = (n.pow(degree) * a / b).nth_root(degree);
        for text in [format!("({a}/{b})^(1/{degree})"), format!("root({b}x^{degree} - {a})")] {
            prop_assert_eq!(&beatty(&text).term(&n)?, &expected, "{}", text);
        }
    }

    /// k ≤ n√a + √b exactly when k² − n²a − b ≤ 2n√(ab).
    #[test]
    fn slope_and_offset_may_lie_in_two_fields(a in 1..200u32, b in 1..200u32, n in any::<u64>()) {
        let n = BigUint::from(n >> (n % 64));
        let expected = (&n * &n * a + b + (&n * &n * (4 * a * b)).sqrt()).sqrt();
        let sequence = beatty(&format!("sqrt({a}), sqrt({b})"));
        prop_assert_eq!(&sequence.term(&n)?, &expected);
        if let Ok(word) = u64::try_from(&expected) {
            prop_assert_eq!(sequence.term(u64::try_from(&n)?)?, word);
        }
    }

    /// ⌊k(a + b√2)/c + r/c⌋, with the root's floor taken in integers.
    #[test]
    fn a_sum_of_floors_may_have_any_sign(
        (a, b, c, r) in (-9..9i64, prop_oneof![Just(0), -3..3i64], 1..8i64, -30..30i64),
        (n, p, q) in (0..60i64, 0..3u32, 0..4u32),
    ) {
        let roots = |m: i64| if m < 0 { -(2 * m * m).isqrt() - 1 } else { (2 * m * m).isqrt() };
        let floor = |k: i64| (k * a + roots(k * b) + r).div_euclid(c);
        let sums: FloorSum = format!("({a} + {b}*sqrt(2))/{c}, {r}/{c}").parse()?;
        prop_assert_eq!(sums.up_to(n as u64)?, (1..=n).map(floor).sum::<i64>().into());
        let weighted: i64 = (1..=n).map(|k| k.pow(p) * floor(k).pow(q)).sum();
        prop_assert_eq!(sums.with_powers(n as u64, p, q)?, weighted.into());
    }

    #[test]
    fn a_weighted_sum_is_the_sum_of_its_terms(
        slope in prop::sample::select(vec!["phi", "1/7", "22/7", "3", "e", "cbrt(2)/9", "1000sqrt(3)"]),
        (offset, n, p, q) in (0..20u32, 0..200u32, 0..4u32, 0..4u32),
    ) {
        let sequence = beatty(&format!("{slope}, {offset}/3"));
        let term = |k: u32| BigUint::from(k).pow(p) * sequence.term(BigUint::from(k)).unwrap().pow(q);
        prop_assert_eq!(sequence.power_sum(BigUint::from(n), p, q)?, (1..=n).map(term).sum());
    }
}

/// ⌊x⌋ + ⌊−x⌋ is −1 unless x is whole.
#[test]
fn a_sum_and_that_of_the_opposite_line_add_up() -> Result<()> {
    let sum = |text: &str, n: &BigUint| text.parse::<FloorSum>()?.up_to(n);
    for (text, n, expected) in
        [("0, 1", 2u32, 2), ("-1, 6", 2, 9), ("1, -2", 1, -1), ("0, -e", 5, -15)]
    {
        assert_eq!(sum(text, &n.into())?, expected.into(), "{text}");
    }
    let n = power_of_ten(50);
    for (slope, offset) in [("phi", "1/3"), ("e", "0"), ("cbrt(2)", "sqrt(3)"), ("1/e", "1/e")] {
        let both =
            sum(&format!("{slope}, {offset}"), &n)? + sum(&format!("-{slope}, -{offset}"), &n)?;
        assert_eq!(both, -BigInt::from(n.clone()), "{slope}, {offset}");
    }
    Ok(())
}

/// The P-positions of Euclid's game are those with x < y < φx.
#[test]
fn project_euler_325() -> Result<()> {
    let sum_up_to = |n: u64| -> Result<BigInt> {
        // For each y, x runs from a + 1 to y − 1, where a = ⌊y/φ⌋. The sum of x + y over those is
        // (3y² − 3y − 2ya − a² − a)/2.
        let sum = |p, q| beatty("1/phi").power_sum(BigUint::from(n), p, q).map(BigInt::from);
        Ok((3 * sum(2, 0)? - 3 * sum(1, 0)? - 2 * sum(1, 1)? - sum(0, 2)? - sum(0, 1)?) / 2)
    };
    assert_eq!(sum_up_to(10)?, 211.into());
    assert_eq!(sum_up_to(10_000)?, 230_312_207_313u64.into());
    Ok(())
}

#[test]
fn algebraic_slopes_answer_every_question() -> Result<()> {
    for text in ["cbrt(2)", "root(x^3-x-1)", "sqrt(2)+sqrt(3)", "e-1", "e, phi", "2^(1/12), 1/2"] {
        assert_consistent(&beatty(text))?;
    }
    let (lower, upper) = (beatty("cbrt(2)"), beatty("cbrt(2)").complement()?);
    assert!((1..2000).all(|x| lower.contains(x) != upper.contains(x)));
    assert!(lower.is_complement_of(&beatty("cbrt(2)/(cbrt(2)-1)"))?);
    assert!(!beatty("e").is_complement_of(&beatty("phi"))?);
    assert_eq!(quotients("cbrt(2)", 12)?, [1, 3, 1, 5, 1, 1, 4, 1, 1, 8, 1, 14].map(BigInt::from));
    Ok(())
}

fn quotients(text: &str, count: usize) -> Result<Vec<BigInt>> {
    text.parse::<ContinuedFraction>()?.quotients().take(count).collect()
}

#[test]
fn a_whole_number_in_disguise_is_shown_to_be_one() -> Result<()> {
    for (text, value) in [
        ("cbrt(8)", 2u32),
        ("cbrt(2)^3", 2),
        ("(sqrt(2)+sqrt(3))^2 - 2sqrt(6)", 5),
        ("cbrt(2+sqrt(5)) + cbrt(2-sqrt(5))", 1),
        ("root(x^3-6x^2+11x-6)", 3),
    ] {
        assert_eq!(beatty(text).term(7)?, 7 * u64::from(value), "{text}");
        assert_eq!(beatty(text).term(power_of_ten(50))?, power_of_ten(50) * value, "{text}");
    }
    Ok(())
}

/// Each line passes through a lattice point: (3, 7), (3, 7) and (0, 5).
#[test]
fn a_line_may_meet_a_whole_number() -> Result<()> {
    let tangled = "1 + (e + cbrt(2) + cbrt(3) + cbrt(5))^40 / 1e35, 5";
    for (text, n, x) in [("e, 7 - 3e", 3, 7), ("cbrt(2), 7 - 3cbrt(2)", 3, 7), (tangled, 0, 5)] {
        let sequence = beatty(text);
        assert_eq!(sequence.term(n)?, x, "{text}");
        assert_eq!([sequence.count_up_to(x - 1)?, sequence.count_up_to(x)?], [n.max(1) - 1, n]);
    }
    let (sequence, far) = (beatty("e, 7 - 3e"), power_of_ten(3000));
    assert_eq!(sequence.sum(&far)? - sequence.sum(&far - 1u32)?, sequence.term(&far)?);
    assert!(matches!(sequence.complement(), Err(Error::NotApplicable { .. })));
    Ok(())
}

#[test]
fn a_stream_and_a_long_term_can_be_cancelled() {
    let token = CancelToken::new();
    let sequence = beatty("cbrt(2)").with_limits(Limits::new().with_cancel(token.clone()));
    let mut terms = sequence.terms();
    assert_eq!(terms.next(), Some(Ok(1)));
    token.cancel();
    assert_eq!((terms.next(), terms.next()), (Some(Err(Error::Cancelled)), None));
    assert_eq!(sequence.term(power_of_ten(50_000)), Err(Error::Cancelled));
}

#[cfg(not(feature = "transcendental"))]
#[test]
fn without_the_feature_the_error_names_it() {
    for text in ["pi", "log(2)", "2^sqrt(2)", "sinh(1)"] {
        let message = text.parse::<Beatty>().unwrap_err().to_string();
        assert!(message.contains("feature `transcendental`"), "{message}");
    }
}

#[cfg(feature = "transcendental")]
mod transcendental {
    use num_integer::Integer;

    use super::*;

    #[test]
    fn floors_that_floats_and_algebra_systems_get_wrong() -> Result<()> {
        assert_eq!(beatty("1/pi, 1/2").term(260_515)?, 82_924);
        assert_eq!(beatty("exp(pi sqrt(163))").term(1)?, 262_537_412_640_768_743);
        let n: BigUint = "1409160108506276783085718440252375099653".parse().unwrap();
        assert_eq!(beatty("pi").term(n)?.to_string(), "4427007044615115050034854648525685871587");
        assert_eq!(quotients("pi", 8)?, [3, 7, 15, 1, 292, 1, 1, 1].map(BigInt::from));
        Ok(())
    }

    /// Each slope is a little under 10⁻⁶⁰, since sin δ < δ.
    #[test]
    fn a_sine_or_cosine_close_to_zero_is_not_zero() -> Result<()> {
        for text in ["sin(pi - 1e-60)", "cos(pi/2 - 1e-60)", "cos(3pi/2 + 1e-60)"] {
            assert_eq!(beatty(text).term(power_of_ten(63))?, 999u32.into(), "{text}");
        }
        Ok(())
    }

    /// Linux lists a process's threads, and a new thread has the name of the one that started it.
    #[cfg(target_os = "linux")]
    #[test]
    fn no_thread_outlives_a_cancelled_call() {
        use std::{fs, thread};

        const NAME: &str = "asks for a sine";
        let (token, counter) = (CancelToken::new(), wythoff::StepCounter::new());
        let limits = Limits::new().with_cancel(token.clone()).with_counter(counter.clone());
        let ask = move || {
            let term = beatty("sin(1)").with_limits(limits).term(power_of_ten(4000));
            assert!(matches!(term, Ok(_) | Err(Error::Cancelled)));
            let threads = fs::read_dir("/proc/self/task").unwrap().flatten();
            let names = threads.flat_map(|thread| fs::read_to_string(thread.path().join("comm")));
            names.filter(|name| name.trim_end() == NAME).count()
        };
        let caller = thread::Builder::new().name(NAME.into()).spawn(ask).unwrap();
        // The steps of the sine are counted just before it is computed.
        while counter.steps() < 10_000_000 && !caller.is_finished() {
            thread::yield_now();
        }
        token.cancel();
        assert_eq!(caller.join().unwrap(), 1);
    }

    /// ⌊n log₂ 3⌋ is one less than the number of bits of 3ⁿ.
    #[test]
    fn a_logarithm_counts_digits() -> Result<()> {
        let sequence = beatty("log2(3)");
        for n in (1..200).chain([665, 15_601, 31_867, 79_335, 111_202]) {
            assert_eq!(sequence.term(u64::from(n))?, BigUint::from(3u32).pow(n).bits() - 1);
        }
        Ok(())
    }

    /// The sum of `term(k)·10³⁰⁰` for k below 400, cut to 250 places.
    fn series(term: impl Fn(u32) -> (BigInt, BigInt)) -> BigUint {
        let scale = BigInt::from(power_of_ten(300));
        let sum: BigInt =
            (0..400).map(term).map(|(top, bottom)| (top * &scale).div_floor(&bottom)).sum();
        sum.magnitude() / power_of_ten(50)
    }

    #[test]
    fn each_function_is_its_series() -> Result<()> {
        let factorial = |n: u32| (1..=n).map(BigInt::from).product::<BigInt>();
        let (sign, power) = (|k| BigInt::from(-1).pow(k), |base: u32, k| BigInt::from(base).pow(k));
        let atan = |d, k| (sign(k), power(d, 2 * k + 1) * (2 * k + 1));
        for (text, expected) in [
            ("exp(3)", series(|k| (power(3, k), factorial(k)))),
            ("sin(3)", series(|k| (sign(k) * power(3, 2 * k + 1), factorial(2 * k + 1)))),
            ("-cos(10)", series(|k| (sign(k) * power(10, 2 * k), factorial(2 * k)))),
            ("sinh(2)", series(|k| (power(2, 2 * k + 1), factorial(2 * k + 1)))),
            ("cosh(2)", series(|k| (power(2, 2 * k), factorial(2 * k)))),
            ("ln(2)", series(|k| (2.into(), power(3, 2 * k + 1) * (2 * k + 1)))),
            ("atan(1/5)", series(|k| atan(5, k))),
            ("pi/2 - atan(5)", series(|k| atan(5, k))),
            ("tan(atan(cosh(2)))", series(|k| (power(2, 2 * k), factorial(2 * k)))),
            ("atanh(tanh(1))/3*log(8)", series(|k| (2.into(), power(3, 2 * k + 1) * (2 * k + 1)))),
        ] {
            assert_eq!(beatty(text).term(power_of_ten(250))?, expected, "{text}");
        }
        Ok(())
    }

    #[test]
    fn each_defined_function_is_the_float_of_that_name() -> Result<()> {
        let (x, y) = (0.75f64, 1.75f64);
        for (text, float) in [
            ("tan(0.75)", x.tan()),
            ("cot(0.75)", 1.0 / x.tan()),
            ("sec(0.75)", 1.0 / x.cos()),
            ("csc(0.75)", 1.0 / x.sin()),
            ("asin(0.75)", x.asin()),
            ("acos(0.75)", x.acos()),
            ("sinh(0.75)", x.sinh()),
            ("cosh(0.75)", x.cosh()),
            ("tanh(0.75)", x.tanh()),
            ("coth(0.75)", 1.0 / x.tanh()),
            ("sech(0.75)", 1.0 / x.cosh()),
            ("csch(0.75)", 1.0 / x.sinh()),
            ("asinh(0.75)", x.asinh()),
            ("acosh(1.75)", y.acosh()),
            ("atanh(0.75)", x.atanh()),
            ("log2(1.75)", y.log2()),
            ("log10(1.75)", y.log10()),
        ] {
            assert_eq!(beatty(text).term(1_000_000)?, (1e6 * float) as u64, "{text}");
        }
        Ok(())
    }

    /// Each is within 2⁻⁵⁰⁰⁰ of 1, which only the size of a part of its definition suggests.
    #[test]
    fn a_defined_function_may_be_very_nearly_whole() -> Result<()> {
        for (text, term) in [("tanh(2000)", 2), ("coth(2000)", 3)] {
            assert_eq!(beatty(text).term(3)?, term, "{text}");
        }
        Ok(())
    }

    #[test]
    fn such_slopes_answer_every_question() -> Result<()> {
        for text in ["pi", "pi, e", "log10(2)", "1/log(2), 1/2", "tan(1)", "2^sqrt(2)", "pi+e"] {
            assert_consistent(&beatty(text))?;
        }
        assert!(beatty("pi").is_complement_of(&beatty("pi/(pi-1)"))?);
        let game: wythoff::Ruleset = "short-rules:pi/2".parse()?;
        assert_eq!(wythoff::Solve::nth_pair(&game, 1000)?, (1570, 2751).into());
        Ok(())
    }

    #[test]
    fn a_possible_whole_number_is_shown_or_refused() {
        let floor = |text: &str| text.parse::<Beatty>()?.term(3);
        for (text, expected) in
            [("log(4)/log(2)", 6), ("log2(1024)", 30), ("exp(log(5))", 15), ("pi-pi+1", 3)]
        {
            assert_eq!(floor(text), Ok(expected), "{text}");
        }
        // Machin's formula, which no identity here shows.
        let message = floor("(16atan(1/5) - 4atan(1/239))/pi").unwrap_err().to_string();
        assert!(message.contains("may be exactly 1"), "{message}");
        for text in ["log(0)", "log(-1)", "1/log(1)", "asin(2)", "tan(pi/2)", "(-2)^pi"] {
            assert!(text.parse::<Beatty>().is_err(), "{text}");
        }
    }

    #[test]
    #[ignore = "needs OEIS_DIR, with slopes.tsv beside it"]
    fn oeis_slopes() -> Result<()> {
        let folder = std::path::PathBuf::from(std::env::var_os("OEIS_DIR").unwrap());
        let table = std::fs::read_to_string(folder.with_file_name("slopes.tsv"))?;
        let rows: Vec<Vec<&str>> =
            table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
        assert!(rows.len() >= 20);
        for row in rows {
            assert_eq!(beatty(row[0]).term(1000)?.to_string(), row[1], "{}", row[0]);
            assert_eq!(beatty(row[0]).term(power_of_ten(100))?.to_string(), row[2], "{}", row[0]);
        }
        Ok(())
    }
}
