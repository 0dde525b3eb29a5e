//! The built-in games, and the text that names them.
//!
//! A game on two heaps answers through [`Solve`](crate::Solve), and its text parses as a
//! [`Ruleset`](crate::Ruleset). The [others](#other-games) have methods of the same names.
//!
//! # Text
//! ```text
//! text      = (game | moves) { "+" (moves | modifier) }
//! part      = name [ ":" arguments ]
//! arguments = number { "," number } | SLOPE        either may be put in brackets
//!           | "(" condition { "," condition } ")"  after take, move, shift and terminal
//! ```
//! Each part applies to all that stands before it. Moves and `rational` need a plain move set
//! there, so they come before any other modifier. Case and spaces do not matter, and a number may
//! be typed `1000`, `1_000`, `1e3` or `10^3`.
//!
//! A `SLOPE` is any real number that a [`Beatty`](crate::Beatty) sequence reads, such as `7/5`,
//! `2+sqrt(2)`, `e` or `root(x^3-x-1)`. Except in `black-white`, it is either sequence of a
//! [`BeattyPair`], so it may have an offset: `3, -1`.
//!
//! [`catalog()`] lists every part, with a line about it. So does each example's `--help`. The games
//! are the types below, or names for [clauses](crate::clauses), which has the conditions. The moves
//! are the methods of [`MoveSet`](crate::MoveSet) and [`ClauseSet`](crate::clauses::ClauseSet), and
//! the modifiers those of [`Solve`](crate::Solve), with [`RationalHeap::new`] for `rational`.
//! `imitation` and `progression-free` take no modifier but `star`.
//!
//! ```
//! use wythoff::{Position, Ruleset, Solve};
//!
//! let game: Ruleset = "beatty-moves:sqrt(2)+star".parse()?;
//! assert_eq!(game.nth_pair(3)?, Position::new(4, 10));
//! assert_eq!(game.to_string().parse(), Ok(game));
//! assert!("wythoff+misere+ray:1,2".parse::<Ruleset>().is_err());
//! # Ok::<(), wythoff::Error>(())
//! ```
//!
//! # Other games
//! | Position | Types |
//! |---|---|
//! | any number of heaps | [`MultiNim`], [`RayGame`], [`VectorGame`], [`MultiInvariant`] |
//! | heaps and a history | [`FibonacciNim`], [`ImitationPlayer`], [`AutomatonGame`] |
//! | awaiting a proposal | [`OneHeapComply`], [`ProgressionFreePlayer`], [`ComplySearch`] |

mod aside;
mod automaton;
mod black_white;
mod blocking;
mod built_in;
mod carried;
pub(crate) mod catalog;
mod comply;
mod fibonacci;
mod gdwn;
mod half_board;
mod heaps;
mod imitation;
mod invariant;
mod m_wythoff;
mod maharaja;
mod misere;
pub(crate) mod modifiers;
mod nim;
mod papers;
mod rational;
mod restrictions;
mod short_rules;
#[cfg(test)]
mod tests;
mod wythoff;

use aside::Aside;
pub use automaton::{AutomatonGame, TapePosition};
pub use black_white::BlackWhite;
pub use blocking::BlockingWythoff;
pub(crate) use built_in::{BuiltIn, built_in};
pub use catalog::{Part, catalog};
pub use comply::{OneHeapComply, ProgressionFree, ProgressionFreePlayer};
pub use fibonacci::{FibonacciNim, FibonacciPosition, FibonacciTable};
pub use gdwn::Gdwn;
pub use half_board::HalfBoard;
pub use heaps::{Comparison, MultiInvariant, MultiNim, RayGame, VectorGame};
pub use imitation::{DiagonalBlocking, ImitationNim, ImitationPlayer, ImitationPosition};
pub(crate) use invariant::star;
pub use invariant::{BeattyPair, BeattySolution, ContinuedFractionGame, Invariant, Realisation};
pub use m_wythoff::MWythoff;
pub use maharaja::Maharaja;
pub use nim::Nim;
pub use rational::RationalHeap;
pub use restrictions::{Congruence, RookBlocking, Shifted};
pub use short_rules::ShortRules;
pub use wythoff::Wythoff;

pub use crate::search::comply::{Comply, ComplySearch};
