//! Runs with a prefix and a margin so small that ordinary heaps need many levels and retries.

use num_bigint::BigUint;

use super::*;
use crate::engine::sieve;
use crate::engine::source::Trimmed;
use crate::limits::Limits;

const SEVERAL_LEAPS: [&[(u64, u64)]; 5] = [
    &[(1, 2), (2, 3)],
    &[(1, 2), (1, 3)],
    &[(1, 2), (3, 5)],
    &[(4, 7), (5, 8)],
    &[(1, 2), (2, 3), (3, 5)],
];

fn with_leaps(leaps: &[(u64, u64)]) -> Result<MoveSet> {
    Ok(leaps.iter().try_fold(MoveSet::wythoff(), |moves, &(i, j)| moves.leap(i, j))?.mirrored())
}

/// Every leap `(k, l)` with `k < l ≤ 10`, and some sets of several.
fn leap_sets() -> impl Iterator<Item = Vec<(u64, u64)>> {
    let single = (2..=10).flat_map(|l| (1..l).map(move |k| vec![(k, l)]));
    single.chain(SEVERAL_LEAPS.map(<[_]>::to_vec))
}

/// The first `count` pairs of `source`, asked for `batch` at a time.
fn read(mut source: Box<dyn Source>, count: usize, batch: usize) -> Result<Vec<Position>> {
    let meter = &mut Limits::new().meter();
    let (mut pairs, mut done) = (vec![Position::ORIGIN; count], 0);
    while done < count {
        let mut filled = 0;
        source.fill(&mut pairs[done..count.min(done + batch)], &mut filled, meter)?;
        assert_ne!(filled, 0, "the stream ended");
        done += filled;
    }
    Ok(pairs)
}

/// Asks every kind of question about pair `n`, which is at least 100 from the end of `pairs`.
fn check_pair(telescope: &Telescope, pairs: &[Position], n: usize) -> Result<()> {
    let meter = &mut Limits::new().meter();
    let (pair, number) = (pairs[n].to_point(), Int::from(n as u64));
    let context = format!("{}, pair {n}", telescope.moves);
    let Point { x: a, y: b } = &pair;
    assert_eq!(telescope.nth(&number, meter)?, pair, "{context}");
    assert_eq!(telescope.count_below(a, meter)?, number, "{context}");
    assert_eq!(telescope.count_below(&(a + 1), meter)?, number + 1, "{context}");
    assert_eq!(telescope.partners(a, meter)?, std::slice::from_ref(b), "{context}");
    assert_eq!(telescope.partners(b, meter)?, std::slice::from_ref(a), "{context}");
    assert!(
        telescope.contains(a, b, meter)? && !telescope.contains(a, &(b + 1), meter)?,
        "{context}"
    );

    let (low, high) = (b - a, b - a + 2);
    let near = pairs[n.saturating_sub(100)..n + 100].iter().map(Position::to_point);
    let expected: Vec<_> = near.filter(|p| (&low..=&high).contains(&&(&p.y - &p.x))).collect();
    let diagonals = Diagonals { low, high, last: b + 1000, most: u64::MAX };
    assert_eq!(telescope.on_diagonals(&diagonals, meter)?, expected, "{context}");

    let source = Trimmed::new(telescope.source(pairs[n].x, meter)?, pairs[n].x);
    let window = read(Box::new(source), 100, 1 + n % 40)?;
    assert_eq!(window, pairs[n..n + 100], "{context}");
    assert_eq!(telescope.stream(&(a + 1), meter)?(meter)?, pairs[n + 1].to_point(), "{context}");
    Ok(())
}

/// Checks the whole stream, the bounds and random windows against `count` sieved pairs.
fn check_against_the_sieve(leaps: &[(u64, u64)], count: usize) -> Result<()> {
    let (moves, meter) = (with_leaps(leaps)?, &mut Limits::new().meter());
    let pairs = read(sieve::pairs(&moves, false), count, count)?;
    let telescope = Telescope::new(&moves, 64, 8);
    assert!(read(telescope.source(0, meter)?, count, 1000)? == pairs, "{moves}");

    let small = telescope.transducer(meter)?.certificate.bounds();
    let usual = formula(&moves).unwrap().certificate(meter).unwrap()?.bounds();
    for (pair, n) in pairs.iter().zip(0..) {
        let excess = (pair.y - pair.x) as i64 - n;
        assert!(small.contains(&excess) && usual.contains(&excess), "{moves}, pair {n}");
    }

    let mut random = 1907u64;
    for _ in 0..40 {
        random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        check_pair(&telescope, &pairs, (random >> 33) as usize % (count - 100))?;
    }
    Ok(())
}

#[test]
fn every_small_leap_agrees_with_the_sieve() -> Result<()> {
    leap_sets().try_for_each(|leaps| check_against_the_sieve(&leaps, 30_000))
}

/// A long stream goes through the cache of words.
#[test]
fn long_streams_agree_with_the_sieve() -> Result<()> {
    [&[(1, 2)][..], &[(5, 8)], &[(1, 2), (3, 5)]]
        .into_iter()
        .try_for_each(|leaps| check_against_the_sieve(leaps, 500_000))
}

/// 6,200,000 pairs reach past column 10⁷.
#[test]
#[ignore = "sieves ten million columns for each of fifty games"]
fn every_small_leap_agrees_with_the_sieve_to_ten_million() -> Result<()> {
    leap_sets().try_for_each(|leaps| check_against_the_sieve(&leaps, 6_200_000))
}

#[test]
fn every_pair_across_the_end_of_any_prefix_is_right() -> Result<()> {
    for leaps in [&[(1, 2)][..], &[(3, 5)], &[(1, 9)], &[(1, 2), (3, 5)]] {
        let moves = with_leaps(leaps)?;
        let pairs = read(sieve::pairs(&moves, false), 400, 400)?;
        for columns in 24..32 {
            let telescope = Telescope::new(&moves, columns, 8);
            (0..300).try_for_each(|n| check_pair(&telescope, &pairs, n))?;
        }
    }
    Ok(())
}

#[test]
fn far_answers_depend_on_neither_prefix_nor_margin() -> Result<()> {
    let meter = &mut Limits::new().meter();
    let n = Int::from(num_bigint::BigUint::from(7u8).pow(300));
    for leaps in leap_sets() {
        let moves = with_leaps(&leaps)?;
        let expected = Telescope::new(&moves, 4096, 2000).nth(&n, meter)?;
        assert_eq!(Telescope::new(&moves, 75, 8).nth(&n, meter)?, expected, "{moves}");
    }
    Ok(())
}

#[test]
fn a_prefix_in_which_leaps_still_cross_the_diagonal_certifies_nothing() -> Result<()> {
    let (moves, meter) = (with_leaps(&[(1, 60)])?, &mut Limits::new().meter());
    let telescope = Telescope::new(&moves, 64, 8);
    assert!(matches!(telescope.nth(&1000.into(), meter), Err(Error::OutOfReach { .. })));
    assert!(matches!(telescope.source(0, meter).err(), Some(Error::OutOfReach { .. })));
    Ok(())
}

#[test]
fn states_that_do_not_merge_are_a_refusal() -> Result<()> {
    let (moves, meter) = (with_leaps(&[(1, 2)])?, &mut Limits::new().meter());
    let prefix = Prefix::sieve(&moves, 64, meter)?;
    // Two copies of every state are as true as one, but no input tells them apart.
    let leaps: Vec<_> = moves.leaps().iter().copied().collect();
    let mut proof = certificate::prove(&prefix, &leaps, meter)?;
    let nodes = &mut proof.nodes;
    let count = nodes.len();
    nodes.extend_from_within(..);
    for (next, _) in nodes[count..].iter_mut().flat_map(|node| node.edges.iter_mut().flatten()) {
        *next += count as u16;
    }
    let twins = Arc::new(Transducer::new(prefix, proof, meter)?);
    let address = Address::new(Target::Column, &u64::MAX.into(), meter)?;
    let refusal = seek::seek(&twins, &address, 8, meter).err();
    assert!(
        matches!(refusal, Some(Error::OutOfReach { reason }) if reason.contains("do not merge"))
    );
    Ok(())
}

#[test]
fn only_wythoff_with_symmetric_leaps_has_a_formula() -> Result<()> {
    let maharaja = with_leaps(&[(1, 2)])?;
    assert!(formula(&maharaja).is_some());
    for moves in [
        MoveSet::wythoff(),
        MoveSet::wythoff().leap(1, 2)?,
        MoveSet::nim().leap(1, 2)?.mirrored(),
        maharaja.clone().ray(2, 3)?.mirrored(),
        with_leaps(&[(1, 5)])?.band(2)?,
    ] {
        assert!(formula(&moves).is_none(), "{moves}");
    }
    Ok(())
}

/// Follows the digits one by one, and checks that they end where the address says.
fn follow(address: &Address) {
    let (mut p, mut q) = (Int::ZERO, Int::ZERO);
    for &digit in &address.digits {
        (p, q) = (&p + q + u64::from(digit), p);
    }
    assert_eq!((&p, &q), (&address.column, &address.count));
}

#[test]
fn paths_end_where_they_should() -> Result<()> {
    let meter = &mut Limits::new().meter();
    // The last is long enough to be multiplied and divided in pieces.
    let lengths = (0..700u32).chain([20_000]);
    let mut centres: Vec<Int> = lengths.map(|bits| (BigUint::from(1u8) << bits).into()).collect();
    let (mut low, mut high) = (Int::from(1), Int::from(2));
    for _ in 0..700 {
        centres.extend([high.clone(), &high * 2 - &low]);
        (low, high) = (high.clone(), low + high);
    }
    for value in centres.iter().flat_map(|centre| [centre - 1, centre.clone(), centre + 1]) {
        let [column, count, row] = [Target::Column, Target::Count, Target::Row]
            .map(|target| Address::new(target, &value, meter));
        let (column, count, row) = (column?, count?, row?);
        [&column, &count, &row].into_iter().for_each(follow);
        assert_eq!((&column.column, &count.count), (&value, &value));
        assert_eq!(row.column + row.count, value);
    }
    Ok(())
}
