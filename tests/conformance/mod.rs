//! Every two-heap game against a naive reading of its rules.

mod clauses;
mod games;
mod harness;
mod invariant;
mod memory;
mod model;
mod papers;
mod random;
mod solvers;
mod text;
