//! The calls that the games are built on, against the long arithmetic that they bypass.

use super::*;

fn sequences() -> impl Iterator<Item = Beatty> {
    let slopes = ["phi", "1", "7/3", "e", "1/phi", "1e-30", "2^60 + √2", "2^63 + √2", "1 - 1e-25"];
    let offsets = ["0", "-1000/3", "5.0e-23", "2^64 - 9", "-2^66", "2^130"];
    slopes
        .into_iter()
        .flat_map(move |slope| offsets.map(|offset| format!("{slope}, {offset}").parse().unwrap()))
}

fn long(sequence: &Beatty, n: &Int) -> Int {
    sequence.line().at(&n.to_big(), &mut Limits::new().meter()).unwrap().into()
}

#[test]
fn filling_stops_exactly_where_words_end() {
    let meter = &mut Limits::new().meter();
    for sequence in sequences() {
        let edges = [0, 1 << 64].map(|x| sequence.first_reaching(&Int::Small(x), meter).unwrap());
        let edges = edges.iter().filter_map(Int::to_u64).chain([0, 500, u64::MAX]);
        for first in edges.flat_map(|n| [n.saturating_sub(5), n]) {
            let mut out = [(0, 0); 12];
            let count = sequence.fill_terms(first, &mut out, |n, term| (n, term), meter).unwrap();
            let expected: Vec<_> = (first..=u64::MAX)
                .map_while(|n| Some((n, long(&sequence, &n.into()).to_u64()?)))
                .take(out.len())
                .collect();
            assert_eq!(out[..count], expected, "{sequence} from {first}");
        }
    }
}

#[test]
fn filling_runs_across_batches() {
    let sequence: Beatty = "1 - 1e-25, 7.0e-21".parse().unwrap();
    let mut out = vec![0; 200_000];
    let count = sequence.fill_terms(0, &mut out, |n, term| n - term, &mut Limits::new().meter());
    assert_eq!(count, Ok(out.len()));
    assert!(out.iter().enumerate().all(|(n, &short)| short == u64::from(n > 70_000)));
}

#[test]
fn first_reaching_is_least_for_either_sign() {
    let meter = &mut Limits::new().meter();
    for sequence in sequences() {
        for x in [i128::MIN, -1 << 65, -300, 0, 77, 1 << 64, 1 << 100, i128::MAX - 1] {
            for x in [Int::Small(x) - 1, Int::Small(x), Int::Small(x) + 2] {
                let n = sequence.first_reaching(&x, meter).unwrap();
                assert!(long(&sequence, &n) >= x, "{sequence} to {x}");
                assert!(n == Int::ZERO || long(&sequence, &(n - 1)) < x, "{sequence} to {x}");
            }
        }
    }
}
