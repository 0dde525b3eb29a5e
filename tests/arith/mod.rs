//! Exact arithmetic against its definitions.

mod beatty;
mod fit;
mod numbers;
mod numeration;
mod reals;
mod typed;
