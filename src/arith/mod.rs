//! Exact arithmetic: quadratic numbers, continued fractions, numeration and Beatty sequences.

pub(crate) mod heap;
mod int;

pub(crate) use int::Int;
