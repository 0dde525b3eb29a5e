//! Long integers, against num-bigint.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

use super::Int;
use super::big::*;
use super::euclid::gcd;
use crate::error::{Error, Result};
use crate::limits::{CancelToken, Limits, Meter};

fn samples() -> Vec<BigInt> {
    let powers = [(2, 128), (2, 1025), (3, 0), (3, 81), (3, 2000), (7, 1500), (10, 4100)];
    let powers = powers.map(|(base, exponent)| BigInt::from(base).pow(exponent));
    powers.iter().flat_map(|x| [x - 1, x.clone(), x + 1]).collect()
}

#[test]
fn the_two_size_limits_agree() {
    let bits = (MAX_DIGITS as f64 * std::f64::consts::LOG2_10) as u64 + 1;
    assert!(check_size(bits).is_ok() && check_size(bits + 1).is_err());
}

#[test]
fn roots_and_digits_agree_with_num_bigint() {
    for x in samples() {
        let root = x.sqrt();
        assert_eq!(
            unmetered(|meter| root_and_remainder(&x, meter)),
            (root.clone(), &x - &root * &root)
        );
        assert_eq!(&from_digits(&x.magnitude().to_radix_be(10)), x.magnitude());
    }
}

#[test]
fn small_quotients_agree_with_num_bigint() {
    for modulus in samples().into_iter().filter(Signed::is_positive) {
        for times in [0, 1, 2, 3, 4, 1000, (1 << 24) - 1, 1 << 24, 1 << 26] {
            for rest in [BigInt::ZERO, &modulus / 3, &modulus - 1] {
                let mut x = &modulus * times + &rest;
                let found = reduce(&mut x, &modulus, &mut Limits::new().meter());
                assert_eq!((found, x), (Ok(times.into()), rest));
            }
        }
    }
}

#[test]
fn long_work_reports_and_looks_at_the_token_before_it_starts() {
    let x = BigInt::from(3).pow(400_000);
    let works: [fn(&BigInt, &mut Meter) -> Result<BigInt>; 3] = [
        |x, meter| product(x, x, meter),
        |x, meter| quotient(x, &(x >> 300_000), meter),
        |x, meter| Ok(root_and_remainder(x, meter)?.0),
    ];
    for work in works {
        let token = CancelToken::new();
        let limits = Limits::new().with_cancel(token.clone());
        let meter = &mut limits.with_progress(move |_| token.cancel()).meter();
        assert_eq!(work(&x, meter).err(), Some(Error::Cancelled));
    }
}

#[test]
fn agrees_with_big_integers_across_the_seam() {
    let edge = BigInt::from(i128::MAX);
    let values: Vec<BigInt> =
        (-2..=2).flat_map(|d| [BigInt::from(d), &edge + d, -&edge + d]).collect();
    for a in &values {
        for b in &values {
            let (x, y) = (Int::from(a.clone()), Int::from(b.clone()));
            assert_eq!(&x + &y, Int::from(a + b));
            assert_eq!(&x - &y, Int::from(a - b));
            assert_eq!(&x * &y, Int::from(a * b));
            assert_eq!(x.cmp(&y), a.cmp(b));
            if b.is_positive() {
                assert_eq!(x.div_floor(&y), Int::from(a.div_floor(b)));
            }
        }
    }
}

#[test]
fn gcd_agrees_with_num_bigint() {
    let powers = [(2, 128), (2, 46_000), (3, 0), (3, 81), (3, 27_000), (7, 1500), (7, 16_000)];
    let samples = powers.map(|(base, exponent)| BigInt::from(base).pow(exponent) - 1u32);
    let common = BigInt::from(11).pow(300);
    for (a, b) in samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b))) {
        let found = unmetered(|meter| gcd(&(a * &common), &(-b * &common), meter));
        assert_eq!(found, a.gcd(b) * &common);
    }
}
