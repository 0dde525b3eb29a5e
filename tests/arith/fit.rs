//! Guessing a formula from terms.

use crate::common::seeded;
use proptest::prelude::*;
use wythoff::arith::{Beatty, BeattyFit, ContinuedFraction, PairFit, Quadratic};
use wythoff::{BigRational, Limits, Ruleset, Solve};

fn fit_of(sequence: &Beatty, indices: impl IntoIterator<Item = u64>) -> BeattyFit {
    let mut fit = BeattyFit::new();
    assert!(indices.into_iter().all(|n| fit.push(n, sequence.term(n).unwrap())));
    fit
}

/// The number of quotients in the start and the period.
fn length(slope: &Quadratic) -> usize {
    let (start, period) = ContinuedFraction::from(slope.clone()).period(&Limits::new()).unwrap();
    start.len() + period.len()
}

#[test]
fn recovers_the_slopes_of_m_wythoff_from_its_mex_rule() {
    for m in (1..=12).chain([100]) {
        let (mut fit, mut taken, mut a) = (PairFit::new(), vec![false; 200_000], 0);
        for n in 0..1000 {
            a = (a..).find(|&heap| !taken[heap]).unwrap();
            (taken[a], taken[a + m * n]) = (true, true);
            assert!(fit.push(a as u64, (a + m * n) as u64));
        }
        let m = m as i64;
        assert_eq!(fit.smaller().guess(), Quadratic::new(2 - m, 1, m * m + 4, 2));
        assert_eq!(fit.larger().guess(), Quadratic::new(2 + m, 1, m * m + 4, 2));
    }
}

#[test]
fn rejects_maharaja_at_its_first_misfit() {
    let (mut fit, maharaja) = (PairFit::new(), "maharaja".parse::<Ruleset>().unwrap());
    let pairs = maharaja.pairs().unwrap().map(Result::unwrap).take(5);
    let fits: Vec<bool> = pairs.map(|pair| fit.push(pair.x(), pair.y())).collect();
    assert_eq!(fits, [true, true, true, false, false]);
    assert_eq!(fit.ruled_out_by(), Some((3, 4, 5)));
    assert_eq!(fit.smaller().ruled_out_by(), Some((4, 7)));
    assert!(fit.larger().interval().is_none() && fit.larger().guess().is_err());
}

#[test]
fn recovers_other_slopes() {
    for text in ["1", "7/4", "1/3", "sqrt(7)", "1/phi", "(1 + sqrt(3))/2", "sqrt(19)"] {
        let sequence: Beatty = text.parse().unwrap();
        assert_eq!(fit_of(&sequence, 0..100_000).guess().ok().as_ref(), sequence.slope(), "{text}");
    }
}

#[test]
fn takes_the_extremes() {
    assert!(BeattyFit::new().guess().is_err() && !BeattyFit::new().push(0, 1));
    for (n, term) in
        [(1, 0), (1, u64::MAX), (u64::MAX, 0), (u64::MAX, u64::MAX), (u64::MAX, 1 << 63)]
    {
        let mut fit = BeattyFit::new();
        assert!(fit.push(n, term));
        for slope in [fit.guess(), fit.simplest_irrational()] {
            assert_eq!(Beatty::new(slope.unwrap()).unwrap().term(n), Ok(term));
        }
    }
}

#[test]
fn no_shorter_continued_fraction_fits() {
    let lists = |count| {
        (0..6u32.pow(count)).map(move |code| (0..count).map(|k| code / 6u32.pow(k) % 6).collect())
    };
    let short: Vec<(usize, Quadratic)> = (1..=4)
        .flat_map(lists)
        .flat_map(|list: Vec<u32>| {
            let split =
                |start| ContinuedFraction::periodic(list[..start].to_vec(), list[start..].to_vec());
            let valid = (0..list.len()).filter_map(|start| split(start).ok());
            valid
                .map(|fraction| (list.len(), fraction.value().unwrap().clone()))
                .collect::<Vec<_>>()
        })
        .collect();
    for (n, term) in (1..30).flat_map(|n| (0..2 * n).map(move |term| (n, term))) {
        let mut fit = BeattyFit::new();
        fit.push(n, term);
        let [low, high] = [term, term + 1].map(|top| Quadratic::new(top, 0, 0, n).unwrap());
        let found = fit.simplest_irrational().unwrap();
        assert!(low < found && found < high);
        let most = length(&found);
        let mut shorter = short.iter().take_while(|(length, _)| *length < most);
        assert!(!shorter.any(|(_, slope)| low < *slope && *slope < high), "{term}/{n}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_interval_is_the_intersection(errors in prop::collection::vec(0..40u64, 1..30), top in 0..3000u64) {
        let (mut fit, mut lows, mut highs) = (BeattyFit::new(), Vec::new(), Vec::new());
        for (n, error) in (1..).zip(errors) {
            let term = n * top / 1000 + u64::from(error == 0);
            lows.push(BigRational::new(term.into(), n.into()));
            highs.push(BigRational::new((term + 1).into(), n.into()));
            let slopes = lows.iter().max().unwrap().clone()..highs.iter().min().unwrap().clone();
            prop_assert_eq!(fit.push(n, term), !slopes.is_empty());
            prop_assert_eq!(fit.interval(), Some(slopes).filter(|slopes| !slopes.is_empty()));
        }
    }

    #[test]
    fn a_guess_gives_the_terms_back(d in 2..u32::MAX, indices: [u32; 5]) {
        let indices = indices.map(u64::from);
        let fit = fit_of(&Beatty::new(Quadratic::new(0, 1, d, 1000).unwrap()).unwrap(), indices);
        prop_assert_eq!(&fit_of(&Beatty::new(fit.guess().unwrap()).unwrap(), indices), &fit);
    }
}
