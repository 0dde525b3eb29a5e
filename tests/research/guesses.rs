//! Guessed formulas: the simplest that fits, and none where the terms are no evidence.

use proptest::prelude::*;
use wythoff::analysis::{Formula, Report, Sample};
use wythoff::{Beatty, Board, Error, Nimber};

use super::game;
use crate::common::seeded;

fn guess(count: u64, term: impl Fn(u64) -> u64) -> Option<Formula> {
    let formula = Formula::guess((0..count).map(|n| Ok(term(n)))).unwrap()?;
    let start = formula.start();
    assert!((start..count).all(|n| formula.term(n) == Some(term(n))), "{formula}");
    assert!(start == 0 || formula.term(start - 1).is_none());
    Some(formula)
}

fn text(count: u64, term: impl Fn(u64) -> u64) -> String {
    guess(count, term).map_or("none".to_owned(), |formula| formula.to_string())
}

fn golden(n: u64) -> u64 {
    (n + (5 * n * n).isqrt()) / 2
}

#[test]
fn a_report_guesses_the_whole_set_as_a_claim() {
    let claim = |name, sample| {
        let report = Report::new(&game(name), sample).unwrap();
        let claim = report.claim().map(ToString::to_string);
        assert_eq!(report.to_string().contains("\nClaim, guessed"), claim.is_some());
        claim.inspect(|claim| assert!(report.to_string().ends_with(claim))).unwrap_or_default()
    };
    let (pairs, board) = (Sample::pairs(2000), Sample::board(Board::square(100)));
    assert_eq!(claim("blocking:2", pairs), "(0, 0) or (n, 2n+1) or (2⌊nφ⌋+2, 2⌊nφ²⌋+2)");
    assert_eq!(claim("mouse", pairs), "(0, 0) or (⌊3n/2⌋, 3n-1)");
    assert_eq!(claim("delete-nim", board), "x=0 mod 2, y=0 mod 2");
    assert_eq!(claim("nim", board.of_value(Nimber::new(1))), "(2n, 2n+1)");
    for name in ["maharaja", "gdwn:1,2", "short-rules:e", "m-wythoff:1e15"] {
        assert_eq!(claim(name, pairs), "", "{name}");
    }
    // These exceptions go on past the part of the board to which regions are fitted.
    let late = claim("translated-wythoff:150", Sample::pairs(30_000));
    assert_eq!(late, "x=y, x<150 or (⌊nφ⌋+150, ⌊nφ²⌋+150)");
    assert_eq!(claim("wythoff", Sample::pairs(5)), "");
}

#[test]
fn games_get_their_published_formulas() {
    for (name, expected) in [
        ("mouse", ["a(n) = ⌊3n/2⌋", "a(n) = 3n − 1 for n ≥ 1"]),
        ("ornament:7,5", ["a(n) = ⌊7n/5⌋", "a(n) = ⌊(7n − 1)/2⌋ for n ≥ 1"]),
        ("blocking:3", ["a(n) = ⌊(n − 1)/2⌋ for n ≥ 1", "a(n) = n"]),
        ("wythoff+misere", ["a(n) = ⌊nα⌋ for n ≥ 2", "a(n) = ⌊nα⌋ for n ≥ 1"]),
        ("m-wythoff:2+misere", ["a(n) = ⌊(n + 1/2)α⌋"; 2]),
        ("maharaja", ["none"; 2]),
        ("gdwn:1,2", ["none"; 2]),
        ("short-rules:e", ["none"; 2]),
    ] {
        for count in [200, 777, 5000] {
            let report = Report::new(&game(name), Sample::pairs(count)).unwrap();
            let found = report.formulas().map(|found| found.map(ToString::to_string));
            let found = found.each_ref().map(|text| text.as_deref().unwrap_or("none"));
            let found = found.map(|text| text.split(", with").next().unwrap());
            assert_eq!(found, expected, "{name} at {count}");
        }
    }
}

#[test]
fn each_form_is_written_as_a_paper_would() {
    let phi = ", with α = (1+sqrt(5))/2 ≈ 1.618034";
    let translated = |n| if n < 7 { n } else { golden(n - 7) + 7 };
    assert_eq!(text(500, translated), format!("a(n) = ⌊(n − 7)α⌋ + 7 for n ≥ 7{phi}"));
    assert_eq!(text(500, |n| golden(2 * n).div_ceil(2)), format!("a(n) = ⌊nα + 1/2⌋{phi}"));
    assert_eq!(text(50, |n| 3 * n / 2 + 4), "a(n) = ⌊3n/2⌋ + 4");
    let periodic = |n| if n < 2 { 99 } else { n / 3 * 10 + [0, 7, 1][n as usize % 3] };
    assert_eq!(text(50, periodic), "a(n + 3) = a(n) + 10 for n ≥ 2, starting 1, 10, 17");
    assert_eq!(guess(50, periodic).unwrap().period(), Some((3, 10)));
    assert_eq!(text(50, |_| 5), "a(n + 1) = a(n), starting 5");
    assert_eq!(text(50, |n| u64::MAX - n), format!("a(n + 1) = a(n) − 1, starting {}", u64::MAX));
    assert_eq!(text(8, |n| n << 61), format!("a(n) = {}n", 1u64 << 61));
}

#[test]
fn what_is_no_evidence_gets_no_formula() {
    assert_eq!(text(7, |n| n), "none");
    assert_eq!(text(1000, |n| n * (n + 1) / 2), "none");
    assert_eq!(text(1000, |n| n.max(300)), "none");
    assert_eq!(text(1000, |n| if n % 2 == 0 { u64::MAX } else { n }), "none");
    for slope in [std::f64::consts::PI, std::f64::consts::LN_2, 2f64.cbrt()] {
        // Between these counts, π is the fraction 355/113 as far as any term shows.
        for count in [1000, 50_000] {
            assert_eq!(text(count, |n| (n as f64 * slope + 0.3) as u64), "none", "{slope}");
        }
    }
    assert_eq!(Formula::guess([Ok(1), Err(Error::Cancelled)]).err(), Some(Error::Cancelled));
}

#[test]
fn terms_past_those_that_are_kept_still_count() {
    assert_eq!(text(300_000, |n| 3 * n + 1), "a(n) = 3n + 1");
    assert_eq!(text(300_000, |n| 3 * n + 1 + n / 299_999), "none");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_simple_line_is_recovered_and_predicts_far_terms(
        slope in prop::sample::select(vec!["phi", "sqrt(2)", "1+sqrt(3)", "1/phi", "7/3", "5", "1/4"]),
        (u, v, w) in (20..40, -3..4, 1..4),
        prefix in 0..40u64,
    ) {
        let line: Beatty = format!("{slope}, ({u}+({v})*({slope}))/{w}").parse()?;
        let formula = guess(2000, |n| if n < prefix { 1000 } else { line.term(n).unwrap() }).unwrap();
        prop_assert_eq!(formula.start(), prefix);
        prop_assert_eq!(formula.beatty().unwrap().slope(), line.slope());
        for n in (1 << 50..).take(100) {
            prop_assert_eq!(formula.term(n), line.term(n).ok());
        }
    }
}
