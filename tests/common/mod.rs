//! What the tests share.

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};
use wythoff::BigUint;

/// Settings for a property test that tries the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1907), failure_persistence: None, ..Config::default() }
}

pub fn power_of_ten(exponent: u32) -> BigUint {
    BigUint::from(10u32).pow(exponent)
}

/// The `(index, term)` lines of an OEIS b-file such as `A000201.txt`, from the folder `OEIS_DIR`.
pub fn oeis(sequence: &str) -> Vec<(u64, u64)> {
    let folder = std::env::var_os("OEIS_DIR").expect("OEIS_DIR names a folder of b-files");
    let text =
        std::fs::read_to_string(PathBuf::from(folder).join(format!("{sequence}.txt"))).unwrap();
    let terms: Vec<(u64, u64)> = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(' '))
        .map(|(index, term)| (index.parse().unwrap(), term.parse().unwrap()))
        .collect();
    assert!(terms.len() >= 20, "{sequence} has too few terms to test against");
    terms
}
