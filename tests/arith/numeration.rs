//! Zeckendorf and Ostrowski numeration and the Wythoff array, against their definitions.

use crate::common::{oeis, power_of_ten, seeded};
use proptest::prelude::*;
use wythoff::arith::{Beatty, ContinuedFraction, Ostrowski, Quadratic, WythoffArray, Zeckendorf};
use wythoff::{BigUint, Error, Limits};

fn places() -> impl Iterator<Item = BigUint> {
    let start = (BigUint::from(1u32), BigUint::from(2u32));
    std::iter::successors(Some(start), |(low, high)| Some((high.clone(), low + high)))
        .map(|(low, _)| low)
}

fn numbers() -> impl Strategy<Value = BigUint> {
    prop::collection::vec(any::<u8>(), 0..200).prop_map(|bytes| BigUint::from_bytes_le(&bytes))
}

fn check_zeckendorf(n: &BigUint) {
    let digits = Zeckendorf::new().digits(n).unwrap();
    let parts = places().zip(&digits).filter_map(|(place, &digit)| digit.then_some(place));
    assert_eq!(&parts.sum::<BigUint>(), n);
    assert!(digits.last() != Some(&false) && !digits.windows(2).any(|pair| pair[0] && pair[1]));
    assert_eq!(Zeckendorf::new().value(&digits).as_ref(), Ok(n));
    assert_eq!(Zeckendorf::new().value(&digits).ok(), u64::try_from(n).ok());
}

#[test]
fn zeckendorf_words_are_right_around_each_place() {
    for place in places().take(600).chain([u64::MAX.into(), power_of_ten(5000)]) {
        [&place - 1u32, &place + 1u32, &place * 2u32, place].iter().for_each(check_zeckendorf);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn zeckendorf_is_the_ostrowski_numeration_of_phi(n in numbers()) {
        check_zeckendorf(&n);
        let digits = Ostrowski::new(Quadratic::phi()).digits(&n).unwrap();
        let expected = Zeckendorf::new().digits(&n).unwrap().into_iter().map(BigUint::from);
        prop_assert!(digits.into_iter().skip(1).eq(expected));
    }

    #[test]
    fn ostrowski_words_go_both_ways(n in numbers(), word: u64, d: u128) {
        let root = Quadratic::new(0, 1, d, 1).unwrap();
        for base in [Ostrowski::new(root), Ostrowski::new(ContinuedFraction::e())] {
            prop_assert_eq!(&base.value(&base.digits(&n).unwrap()).unwrap(), &n);
            prop_assert_eq!(base.value(&base.digits(word).unwrap()), Ok(word));
        }
    }

    #[test]
    fn the_array_has_an_inverse(row in numbers(), column in 0..500u64) {
        let array = WythoffArray::new();
        let entry = |column| array.entry(&row, column).unwrap();
        let lower = Beatty::new(Quadratic::phi()).unwrap();
        prop_assert_eq!(entry(0), lower.term(lower.term(&row + 1u32).unwrap()).unwrap());
        prop_assert_eq!(entry(column) + entry(column + 1), entry(column + 2));
        prop_assert_eq!(array.locate(entry(column)).unwrap(), (row.clone(), column));
    }
}

#[test]
fn the_valid_ostrowski_words_are_those_of_the_definition() {
    // e = [2; 1, 2, 1, 1, 4, 1, …] and √7 = [2; 1, 1, 1, 4, 1, …] and 1 + √2 = [2; 2, 2, …].
    let quadratic = |text: &str| Ostrowski::new(text.parse::<Quadratic>().unwrap());
    for (base, bounds, places) in [
        (Ostrowski::new(ContinuedFraction::e()), [1, 2, 1, 1, 4], [1, 1, 3, 4, 7]),
        (quadratic("sqrt(7)"), [1, 1, 1, 4, 1], [1, 1, 2, 3, 14]),
        (quadratic("1 + sqrt(2)"), [2; 5], [1, 2, 5, 12, 29]),
    ] {
        for code in 0..6u64.pow(5) {
            let word = [0, 1, 2, 3, 4].map(|k| code / 6u64.pow(k) % 6);
            let valid = (0..5)
                .all(|k| word[k] < bounds[k] || k > 0 && word[k] == bounds[k] && word[k - 1] == 0);
            let value = word.iter().zip(places).map(|(digit, place)| digit * place).sum();
            assert_eq!(base.value(&word).ok(), valid.then_some(value), "{word:?}");
            if valid {
                assert!(word.starts_with(&base.digits(value).unwrap()));
            }
        }
    }
    // 7/4 = [1; 1, 3] has the places 1, 1 and 4.
    assert_eq!(quadratic("7/4").digits(403), Ok(vec![0, 3, 100]));
    assert_eq!(quadratic("7/4").value(&[0, 3, 100, 0]), Ok(403));
    assert!(quadratic("7/4").value(&[0, 0, 0, 1]).is_err());
}

#[test]
fn bad_input_is_refused_by_name() {
    let array = WythoffArray::new();
    assert!(matches!(
        Zeckendorf::new().value::<u64>(&[true, true]),
        Err(Error::InvalidParameter { .. })
    ));
    assert!(matches!(array.locate(0), Err(Error::InvalidParameter { .. })));
    assert_eq!(array.entry(0, 91), Ok(12_200_160_415_121_876_738));
    for (row, column) in [(0, 92), (1, 91), (u64::MAX, 0), (0, u64::MAX)] {
        assert!(matches!(array.entry(row, column), Err(Error::Overflow { .. })));
    }
    assert!(matches!(array.entry(BigUint::ZERO, u64::MAX), Err(Error::StepLimit { .. })));
    let (n, few) = (power_of_ten(10_000), Limits::new().with_steps(100_000));
    assert!(matches!(
        Zeckendorf::new().with_limits(few.clone()).digits(&n),
        Err(Error::StepLimit { .. })
    ));
    let ostrowski = Ostrowski::new(Quadratic::phi()).with_limits(few);
    assert!(matches!(ostrowski.digits(&n), Err(Error::StepLimit { .. })));
}

#[test]
#[ignore = "reads b-files from OEIS_DIR"]
fn oeis_zeckendorf_words_and_the_array() {
    for (n, binary) in oeis("A003714") {
        let digits = Zeckendorf::new().digits(n).unwrap();
        assert_eq!(
            digits.iter().rev().fold(0, |value, &digit| 2 * value + u64::from(digit)),
            binary
        );
    }
    let antidiagonals = (0..).flat_map(|sum| (0..=sum).map(move |row| (row, sum - row)));
    for ((_, entry), (row, column)) in oeis("A035513").into_iter().zip(antidiagonals) {
        assert_eq!(WythoffArray::new().entry(row, column), Ok(entry));
        assert_eq!(WythoffArray::new().locate(entry), Ok((row, column)));
    }
}
