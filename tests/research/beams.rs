//! Beams: in known games, and in lists whose beams are put there on purpose.

use wythoff::analysis::{Beam, Measurement, Report, Sample, Undecided};
use wythoff::{Board, Error, Position, Result, Solve};

use super::game;

fn measure(name: &str, count: u64) -> Measurement {
    Measurement::of(game(name).pairs().unwrap().first(count).unwrap()).unwrap()
}

/// The pairs `(x, y(x))` for `x` up to `last`.
fn curve(last: u64, y: impl Fn(u64) -> u64) -> Measurement {
    Measurement::of((1..=last).map(|x| Ok(Position::new(x, y(x))))).unwrap()
}

fn slopes(measured: &Measurement) -> Result<Vec<String>, Undecided> {
    Ok(measured.beams()?.iter().map(|beam| format!("{:.3}", beam.slope())).collect())
}

#[test]
fn known_games_at_every_size() {
    let games: [(&str, &[&str]); 6] = [
        ("gdwn:1,2", &["1.478", "2.248"]),
        ("wythoff", &["1.618"]),
        ("maharaja", &["1.618"]),
        ("gdwn:1,3", &["1.618"]),
        ("blocking:2", &["1.618", "2.000"]),
        ("blocking:3", &["2.000"]),
    ];
    for (name, expected) in games {
        for count in [30_000, 100_000, 250_000] {
            assert_eq!(slopes(&measure(name, count)).unwrap(), expected, "{name} at {count}");
        }
        for count in [0, 1, 10, 100] {
            assert_eq!(measure(name, count).beams(), Err(Undecided::TooFewPairs));
        }
        // Between the two, the number of beams is right or is not given.
        for count in (0..60).map(|step| (100.0 * 1.1f64.powi(step)) as u64) {
            let beams = measure(name, count).beams().map(<[_]>::len);
            assert!(beams.is_err() || beams == Ok(expected.len()), "{name} at {count}: {beams:?}");
        }
    }
}

/// The slopes of these beams swing with `x`, and leave holes in any one window.
#[test]
fn a_swinging_beam_is_one_beam() {
    for name in ["gdwn:3,5", "gdwn:4,6", "gdwn:4,7", "gdwn:5,8", "gdwn:6,10", "gdwn:7,11"] {
        for count in [50_000, 100_000, 170_000] {
            assert_eq!(measure(name, count).beams().map(<[_]>::len), Ok(2), "{name} at {count}");
        }
    }
}

#[test]
fn every_figure_is_that_of_the_pairs_in_the_window() {
    for name in ["gdwn:1,2", "gdwn:3,5", "blocking:4", "blocking:6"] {
        let measured = measure(name, 50_000);
        let pairs: Vec<_> = game(name).pairs().unwrap().take(50_000).map(Result::unwrap).collect();
        let (start, end) = measured.window().into_inner();
        assert_eq!((measured.count(), end), (50_000, pairs[49_999].x()));
        assert!((end / 2..=end * 9 / 16 + 1).contains(&start));
        let columns = pairs.chunk_by(|a, b| a.x() == b.x()).count();
        assert_eq!(measured.density(), columns as f64 / (end + 1) as f64);

        let window = pairs.iter().filter(|at| at.x() >= start);
        let mut slopes: Vec<f64> = window.map(|at| at.y() as f64 / at.x() as f64).collect();
        slopes.sort_by(f64::total_cmp);
        let near = |low: &f64, high: &f64| high - low < 0.05;
        let groups: Vec<_> = slopes.chunk_by(near).collect();
        let beams = measured.beams().unwrap();
        assert_eq!(beams.len(), groups.len(), "{name}");
        for (beam, group) in beams.iter().zip(&groups) {
            assert_eq!(beam.range(), group[0]..=group[group.len() - 1]);
            assert_eq!(beam.spread(), group[group.len() - 1] - group[0]);
            assert_eq!(beam.share(), group.len() as f64 / slopes.len() as f64);
        }
        let sectors = groups.windows(2).map(|pair| pair[0][pair[0].len() - 1]..pair[1][0]);
        assert!(sectors.eq(measured.empty_sectors().unwrap()));
    }
}

#[test]
fn a_fan_is_wide_and_a_line_narrows() {
    let fan = |x: u64| 2 * x + x * (x * 7919 % 1000) / 2000;
    let measured = curve(100_000, |x| if x % 4 == 0 { x + x % 7 } else { fan(x) });
    let [line, fan] = measured.beams().unwrap() else { panic!("{measured:?}") };
    assert!(line.is_narrowing() && (line.slope() - 1.0).abs() < 1e-4);
    assert!(!fan.is_narrowing() && (fan.spread() - 0.5).abs() < 1e-2);
    assert!((line.share() - 0.25).abs() < 1e-4);
}

#[test]
fn what_may_not_last_is_undecided() {
    let parallel = |x| 2 * x + x % 2 * 1000;
    assert_eq!(curve(100_000, parallel).beams(), Err(Undecided::Unsettled));
    assert_eq!(slopes(&curve(3_000_000, parallel)).unwrap(), ["2.000"]);
    let late = |x| if x > 90_000 && x % 2 == 0 { 3 * x } else { 2 * x };
    assert_eq!(curve(100_000, late).beams(), Err(Undecided::Unsettled));
    let stray = |x| if x == 99_000 { 3 * x } else { 2 * x };
    assert_eq!(curve(100_000, stray).beams(), Err(Undecided::StrayPairs));
}

#[test]
fn odd_lists() {
    let of = |pairs: &[(u64, u64)]| Measurement::of(pairs.iter().map(|&pair| Ok(pair.into())));
    assert!(matches!(of(&[(5, 8), (4, 7)]), Err(Error::InvalidParameter { .. })));
    let extremes = of(&[(0, u64::MAX), (1, 0), (1, u64::MAX), (u64::MAX, 0)]).unwrap();
    assert_eq!(extremes.empty_sectors(), Err(Undecided::TooFewPairs));
    let failed = Measurement::of([Ok(Position::new(1, 2)), Err(Error::Cancelled)]);
    assert_eq!(failed, Err(Error::Cancelled));
}

#[test]
fn a_share_does_not_depend_on_the_shape_of_the_board() -> Result<()> {
    let shares = |name, sample| -> Result<Vec<f64>> {
        let report = Report::new(&game(name), sample)?;
        Ok(report.measurement().beams().unwrap().iter().map(Beam::share).collect())
    };
    let boards = [(30_000, 30_000), (10_000, 90_000), (90_000, 20_000), (15_000, 27_000)];
    // The long leap, which no position here can make, leaves GDWN's beams without its symmetry.
    for (name, expected) in [
        ("gdwn:1,2", &[0.607, 0.393][..]),
        ("blocking:2", &[0.236, 0.764]),
        ("gdwn:1,2+leap:1,1e6", &[0.110, 0.259, 0.383, 0.248]),
    ] {
        for (width, height) in boards {
            let found = shares(name, Sample::board(Board::new(width, height)))?;
            let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.005);
            assert!(
                found.len() == expected.len() && is_near,
                "{name}, {width}x{height}: {found:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_known_slope_lies_within_the_uncertainty_which_shrinks() {
    let phi = (1.0 + 5f64.sqrt()) / 2.0;
    for (name, slopes) in [
        ("wythoff", &[phi][..]),
        ("maharaja", &[phi]),
        ("m-wythoff:2", &[1.0 + 2f64.sqrt()]),
        ("blocking:2", &[phi, 2.0]),
        ("blocking:3", &[2.0]),
    ] {
        for count in [3000, 20_000, 200_000] {
            let measured = measure(name, count);
            for (beam, slope) in measured.beams().unwrap().iter().zip(slopes) {
                assert!((beam.slope() - slope).abs() <= beam.uncertainty(), "{name}: {beam:?}");
                assert!(beam.uncertainty() < 20.0 / count as f64, "{name}: {beam:?}");
            }
        }
    }
}

#[test]
fn a_sample_that_cannot_end_in_time_is_refused() {
    for sample in [Sample::pairs(u64::MAX), Sample::board(Board::new(1 << 60, 2))] {
        let refusal = sample.positions(&game("wythoff")).unwrap_err();
        assert!(
            matches!(refusal, Error::StepLimit { .. } | Error::MemoryLimit { .. }),
            "{refusal}"
        );
    }
}

#[test]
fn a_cubic_slope_is_named() {
    for (name, cubic) in [
        ("splythoff", Some("z³ − z² − z − 1")),
        ("gurvich:1,2", Some("z³ − z − 1")),
        ("wythoff", None),
        ("blocking:3", None),
        ("m-wythoff:3", None),
    ] {
        let text = Report::new(&game(name), Sample::pairs(30_000)).unwrap().to_string();
        let named = text.lines().find_map(|line| line.split_once("a root of "));
        assert_eq!(named.map(|(_, cubic)| cubic), cubic, "{text}");
    }
}
