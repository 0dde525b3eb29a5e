//! Every two-heap game against a naive reading of its rules.

#[path = "../common/mod.rs"]
mod common;
mod games;
mod harness;
mod model;
mod random;
