//! The tests of the public interface. They are one program, so that generic code is compiled once.

mod arith;
mod common;
mod conformance;
mod engine;
mod games;
mod research;
