//! Each operation against a sum over the numbers themselves.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Automaton, Constraint, Letter, Numeration, Ranking, Track, Tracks};
use crate::arith::{Int, Relation};
use crate::limits::{Limits, Meter};
use crate::position::Point;

/// The numbers below this are tried.
const SIDE: i64 = 14;

fn meter() -> Meter {
    Limits::new().meter()
}

fn numeration() -> impl Strategy<Value = Numeration> {
    let recurrences: [&[i64]; 12] = [
        &[2],
        &[3],
        &[1, 1],
        &[2, 1],
        &[3, 1],
        &[3, -1],
        &[2, 2],
        &[3, 2],
        &[1, 1, 1],
        &[1, 0, 1],
        &[0, 1, 1],
        &[2, 1, 2],
    ];
    prop::sample::select(
        recurrences.map(|found| Numeration::from_recurrence(found).unwrap()).to_vec(),
    )
}

/// A condition on the first `tracks`, as its terms and its relation.
fn condition(tracks: usize) -> impl Strategy<Value = ([i64; 6], Relation)> {
    let relation = prop_oneof![
        3 => Just(Relation::NotNegative),
        2 => Just(Relation::Zero),
        1 => Just(Relation::NotZero),
        1 => (2..5i64).prop_map(Relation::Multiple),
        1 => (2..4i64).prop_map(Relation::NotMultiple),
    ];
    (prop::collection::vec(-2..3i64, tracks), -9..10i64, relation).prop_map(
        |(some, constant, relation)| {
            let mut terms = [0, 0, 0, 0, 0, constant];
            terms[..some.len()].copy_from_slice(&some);
            (terms, relation)
        },
    )
}

fn holds((terms, relation): ([i64; 6], Relation), numbers: &[i64]) -> bool {
    let sum = terms[5] + numbers.iter().zip(terms).map(|(n, term)| n * term).sum::<i64>();
    match relation {
        Relation::Zero => sum == 0,
        Relation::NotNegative => sum >= 0,
        Relation::NotZero => sum != 0,
        Relation::Multiple(modulus) => sum % modulus == 0,
        Relation::NotMultiple(modulus) => sum % modulus != 0,
    }
}

/// The numbers on the first `tracks` that meet all the `conditions`.
fn set(conditions: &[([i64; 6], Relation)], tracks: usize, numeration: Numeration) -> Automaton {
    let (tracks, meter) = (Tracks::from_iter(Track::ALL.into_iter().take(tracks)), &mut meter());
    let all = numeration.constant(1, tracks, meter).unwrap();
    conditions.iter().fold(all, |set, &(terms, relation)| {
        let more = Constraint::new(terms, relation).unwrap().automaton(numeration, meter).unwrap();
        set.times(&more, 1, meter).unwrap()
    })
}

/// The greedy digits of `number` in the first `length` places.
fn greedy(mut number: u64, length: usize, numeration: Numeration) -> Vec<u8> {
    let places: Vec<u64> = numeration.places().take(length).collect();
    let digit = |place: &u64| {
        let digit = number / place;
        number %= place;
        digit as u8
    };
    places.iter().rev().map(digit).collect()
}

/// Its value for two numbers, in words as short as they allow and then `zeros` more.
fn at(automaton: &Automaton, pair: [i64; 2], zeros: usize, numeration: Numeration) -> u32 {
    let length =
        numeration.places().take_while(|&place| place as i64 <= pair[0].max(pair[1])).count();
    let [x, y] = pair.map(|number| greedy(number as u64, length + zeros, numeration));
    automaton.run(x.into_iter().zip(y).map(|(x, y)| Letter::pair(x, y)))
}

fn pairs() -> impl Iterator<Item = [i64; 2]> {
    (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| [x, y]))
}

fn int(number: i64) -> Int {
    Int::Small(number.into())
}

fn point([x, y]: [i64; 2]) -> Point {
    Point { x: int(x), y: int(y) }
}

/// What the soundness of a constraint's automaton, and of a proved game's moves, assumes.
#[test]
fn in_every_numeration_the_valid_words_are_the_greedy_ones() {
    for numeration in Numeration::all() {
        let places: Vec<u64> = numeration.places().collect();
        assert!(places.windows(4).all(|w| w[0] <= w[1] && w[3] / 2 >= w[0]), "{numeration}");
        let track = Tracks::from_iter([Track::X]);
        let valid = numeration.constant(1, track, &mut meter()).unwrap();
        // The valid words of one length, in order, as the state and the value of each.
        let length = places.iter().take_while(|&&place| place < 1100).count() - 1;
        let mut words = vec![(0, 0)];
        for place in places[..length].iter().rev() {
            let longer = |&(state, value): &(u32, u64)| {
                let digit = |letter: Letter| u64::from(letter.digit(Track::X));
                valid
                    .transitions(state)
                    .map(move |(letter, to)| (to, value + place * digit(letter)))
            };
            words = words.iter().flat_map(longer).collect();
        }
        let values = words.iter().filter(|word| valid.output(word.0) > 0).map(|word| word.1);
        assert!(values.eq(0..places[length]), "{numeration}");
        for number in [places[length] - 1, places[length] / 2, u64::MAX] {
            let digits = greedy(number, 200, numeration);
            assert_eq!(valid.run(digits.iter().map(|&digit| Letter::of(Track::X, digit))), 1);
            assert_eq!(numeration.value(&digits, &mut meter()), Ok(number.into()), "{numeration}");
            let found = numeration.digits(&number.into(), &mut meter()).unwrap();
            assert!(
                found.iter().skip_while(|&&d| d == 0).eq(digits.iter().skip_while(|&&d| d == 0))
            );
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1907), failure_persistence: None, ..Config::default() })]

    #[test]
    fn digits_are_greedy_and_read_back(numeration in numeration(), word in any::<u64>(), power in 1..40u32) {
        let (word, meter) = (word >> (word % 64), &mut meter());
        let significant = |digits: Vec<u8>| Vec::from_iter(digits.into_iter().skip_while(|&digit| digit == 0));
        let digits = numeration.digits(&word.into(), meter)?;
        prop_assert_eq!(significant(digits), significant(greedy(word, 200, numeration)));
        let long = Int::from(num_bigint::BigInt::from(word).pow(power));
        prop_assert_eq!(numeration.value(&numeration.digits(&long, meter)?, meter)?, long);
    }

    #[test]
    fn sets_combine_as_their_conditions_do(numeration in numeration(), a in condition(2), b in condition(2)) {
        let (left, right, meter) = (set(&[a], 2, numeration), set(&[b], 2, numeration), &mut meter());
        let (both, either) = (left.times(&right, 1, meter)?, left.union(&right, meter)?);
        let (only, mirror) = (left.minus(&right, meter)?, left.renamed(&[Track::Y, Track::X], meter)?);
        for pair in pairs().chain([[1000, 1003], [2001, 999]]) {
            let (in_left, in_right) = (holds(a, &pair), holds(b, &pair));
            let expected = [in_left, in_left && in_right, in_left || in_right, in_left && !in_right, holds(a, &[pair[1], pair[0]])];
            let found = [&left, &both, &either, &only, &mirror].map(|set| at(set, pair, pair[0] as usize % 3, numeration) > 0);
            prop_assert_eq!(found, expected, "{:?}", pair);
        }
        prop_assert_eq!(only.union(&both, meter)?, left, "equal sets have one automaton");
    }

    /// The hidden number is bounded, but may be far longer than the other two. A sum knows nothing of
    /// the numeration, so the slow ones are left out.
    #[test]
    fn a_sum_counts_the_hidden_numbers(numeration in numeration().prop_filter("order", |n| n.order() < 3), a in condition(3), cap in 1..7u32) {
        let bound = ([1, 0, -1, 0, 0, 50], Relation::NotNegative);
        let sum = set(&[a, bound], 3, numeration).summed(Track::U, cap, &mut meter())?;
        for [x, y] in pairs() {
            let count = (0..=x + 50).filter(|&u| holds(a, &[x, y, u])).count() as u32;
            prop_assert_eq!(at(&sum, [x, y], y as usize % 2, numeration), count.min(cap), "{:?}", (x, y));
        }
    }

    #[test]
    fn a_selection_lists_the_related_pairs(
        numeration in numeration(), a in condition(2), related in condition(4), x in 0..SIDE, y in 0..SIDE,
    ) {
        let below = [[1, 0, -1, 0, 0, 0], [0, 1, 0, -1, 0, 0]].map(|terms| (terms, Relation::NotNegative));
        let constraints = [related, below[0], below[1]].map(|(terms, relation)| Constraint::new(terms, relation).unwrap());
        let meter = &mut meter();
        let given = numeration.word(&point([x, y]), 1, meter)?;
        let found = set(&[a], 2, numeration).select(&constraints, &given, meter)?.sorted(meter)?;
        let expected = pairs().filter(|&[u, v]| u <= x && v <= y && holds(a, &[u, v]) && holds(related, &[x, y, u, v]));
        prop_assert_eq!(found.into_vec(), expected.map(point).collect::<Vec<_>>());
    }

    #[test]
    fn a_finite_set_has_a_least_pair_and_an_end(numeration in numeration().prop_filter("order", |n| n.order() < 3), a in condition(2)) {
        let (near, meter) = (([-1, -1, 0, 0, 0, SIDE - 1], Relation::NotNegative), &mut meter());
        let set = set(&[a, near], 2, numeration);
        let all = Vec::from_iter(pairs().filter(|pair| holds(a, pair) && holds(near, pair)));
        for then in [Track::X, Track::Y] {
            let least = all.iter().min_by_key(|pair| (pair[0] + pair[1], pair[then as usize]));
            prop_assert_eq!(set.least_pair(then, meter)?, least.copied().map(point));
        }
        let count = Ranking::new(set.clone(), meter)?.unwrap().count_below(&int(1 << 60), meter)?;
        prop_assert_eq!(count, int(all.len() as i64));
        prop_assert_eq!(set.all_pairs(meter)?.unwrap().sorted(meter)?.into_vec(), Vec::from_iter(all.into_iter().map(point)));
    }

    #[test]
    fn a_ranking_counts_by_columns(numeration in numeration(), a in condition(2)) {
        let (cone, meter) = (([3, -1, 0, 0, 0, 20], Relation::NotNegative), &mut meter());
        let ranking = Ranking::new(set(&[a, cone], 2, numeration), meter)?.unwrap();
        let mut before = 0;
        for x in 0..SIDE {
            prop_assert_eq!(ranking.count_below(&int(x), meter)?, int(before));
            let column = (0..=3 * x + 20).filter(|&y| holds(a, &[x, y])).count() as i64;
            for index in 0..column.min(3) {
                prop_assert_eq!(ranking.locate(&int(before + index), meter)?, (int(x), int(index)));
            }
            before += column;
        }
        prop_assert!(Ranking::new(set(&[], 2, numeration), meter)?.is_none());
    }
}
