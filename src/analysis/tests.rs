//! Linear relations among the pairs.

use super::relation::PairRelation;

fn text(count: u64, pair: impl Fn(u64) -> (u64, u64)) -> Option<String> {
    let mut relation = PairRelation::default();
    (0..count).for_each(|n| relation.push(pair(n).into()));
    relation.text()
}

#[test]
fn a_relation_is_found_from_its_first_pair_on() {
    for prefix in 0..=25 {
        let pair = |n| (n * n, if n < prefix { 7 } else { 3 * n * n - 2 * n + 9 });
        let from = if prefix > 0 { format!(" for n ≥ {prefix}") } else { String::new() };
        assert_eq!(text(100, pair), Some(format!("y(n) = 3x(n) − 2n + 9{from}")));
    }
    let halves = text(100, |n| (n * n, n * (n + 1) / 2));
    assert_eq!(halves.as_deref(), Some("2y(n) = x(n) + n"));
}

#[test]
fn what_is_no_evidence_gets_no_relation() {
    assert_eq!(text(100, |n| (n * n, if n < 26 { 7 } else { n * n })), None);
    assert_eq!(text(100, |n| (n * n, n * n * n)), None);
    assert_eq!(text(100, |n| (n, n * n)), None);
    assert_eq!(text(100, |n| (n + n / 50, 2 * n)), None);
    assert_eq!(text(100, |n| [(0, 0), (u64::MAX, 0), (0, u64::MAX)][n as usize % 3]), None);
}
