//! The shared engine, past the small boards of the conformance tests.

mod allocation;
mod claims;
mod cliffs;
mod formulas;
mod grundy;
mod limits;
mod own_games;
mod plan;
mod proofs;
mod published;
mod search;
mod sieve;
mod stress;
mod sums;
mod telescope;
mod text;
mod vocabulary;
mod walnut;
