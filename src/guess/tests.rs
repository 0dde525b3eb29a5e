//! The slopes that some terms allow.

use num_rational::BigRational;

use super::segment::Segment;

/// Every list of ten terms with steps of 2, 3 or 4, against all the bounds that two terms set.
#[test]
fn the_slopes_are_those_that_every_two_terms_allow() {
    for code in 0..3u64.pow(9) {
        let step = |k| 2 + code / 3u64.pow(k) % 3;
        let terms: Vec<u64> = (0..10).map(|n| (0..n).map(step).sum()).collect();
        let spans = (1..10).flat_map(|i| (i + 1..10).map(move |j| (i, j)));
        // 840 is a multiple of every distance.
        let bound = |(i, j): (usize, usize), slack: i64| {
            ((terms[j] - terms[i]) as i64 + slack) * 840 / (j - i) as i64
        };
        let low = spans.clone().map(|span| bound(span, -1)).max().unwrap();
        let high = spans.map(|span| bound(span, 1)).min().unwrap();
        let segment = Segment::through(&terms, 1);
        let Some(offset) = segment.offset else {
            assert!(low >= high, "{terms:?}");
            continue;
        };
        let [low, high] = [low, high].map(|top| BigRational::new(top.into(), 840.into()));
        assert_eq!(segment.slopes().unwrap().interval(), Some(low..high), "{terms:?}");
        let floor = |n: i128| (segment.rise * n + offset).div_euclid(segment.run) as u64;
        assert!((1..10).map(floor).eq(terms[1..].iter().copied()), "{terms:?}");
    }
}
