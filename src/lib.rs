//! Exact and fast solvers for Wythoff's game and its relatives: P-positions, Grundy values, perfect
//! play, and Beatty sequences.
//!
//! Two players take tokens from two heaps in turn, and whoever cannot move loses. A position is *P*
//! if the player who must move from it loses, and otherwise *N*. Every answer here is exact, or is
//! refused with an [`Error`] that says why.
//!
//! # Play perfectly
//! The [`games`] answer the questions of [`Solve`].
//! ```
//! use wythoff::{Outcome, Position, Solve, games::Wythoff};
//!
//! assert_eq!(Wythoff.outcome(Position::new(3, 5))?, Outcome::P);
//! assert_eq!(Wythoff.best_move(Position::new(5, 8))?, Some(Position::new(4, 7)));
//! # Ok::<(), wythoff::Error>(())
//! ```
//!
//! # Use heaps of any size
//! A call answers in the type that it was asked in, `u64` or [`BigUint`]. In a game that treats both
//! heaps alike, the P-positions with `x ≤ y` are its *pairs*.
//! ```
//! use wythoff::{BigUint, Outcome, Solve, games::Maharaja};
//!
//! let game = Maharaja::new(1, 2)?;
//! let pair = game.nth_pair(BigUint::from(10u32).pow(1000))?;
//! assert_eq!(game.outcome(&pair)?, Outcome::P);
//! # Ok::<(), wythoff::Error>(())
//! ```
//!
//! # List P-positions
//! [`Positions`] are computed as they are read. A [`Ruleset`] is any game on two heaps, here read
//! from text.
//! ```
//! use wythoff::{Ruleset, Solve};
//!
//! let game: Ruleset = "gdwn:1,2".parse()?;
//! for pair in game.pairs_below(1000)? {
//!     let (x, y) = pair?.into();
//!     assert!(x <= y && y <= 3 * x);
//! }
//! # Ok::<(), wythoff::Error>(())
//! ```
//!
//! # Invent a game
//! A [`MoveSet`] is solved by the same methods as the built-in games. The *leap* `(1, 4)` is the one
//! move that takes 1 from `x` and 4 from `y`, and a *ray* is all the multiples of a move.
//! ```
//! use wythoff::{Board, MoveSet, Nimber, Position, Solve};
//!
//! let mine = MoveSet::wythoff().ray(2, 3)?.leap(1, 4)?.mirrored();
//! let table = mine.grundy_table(Board::square(100))?;
//! assert_eq!(table.get(Position::new(1, 2)), Some(Nimber::new(0)));
//! assert_eq!(mine.with_blocking(3)?.nth_pair(1)?, Position::new(0, 1));
//! # Ok::<(), wythoff::Error>(())
//! ```
//!
//! Any other rules take one method, [`Game::options`]. On two heaps they are then solved at about the
//! cost of a loop written for them, and on any other positions by [`Search`]. [`GameSum`] plays games
//! side by side.
//! ```
//! use wythoff::{Board, Game, Position, Ruleset, Solve};
//! struct Halves; // Take up to half of one heap.
//! impl Game for Halves {
//!     type Position = Position;
//!     fn options(&self, at: &Position) -> impl Iterator<Item = Position> {
//!         let ((x, y), left) = ((*at).into(), |heap: u64| heap.div_ceil(2)..heap);
//!         left(x).map(move |u| (u, y).into()).chain(left(y).map(move |v| (x, v).into()))
//!     }
//! }
//! let table = Ruleset::from_game(Halves).grundy_table(Board::square(100))?;
//! # assert_eq!(table[(6, 10)].value(), 3 ^ 5);
//! # Ok::<(), wythoff::Error>(())
//! ```
//!
//! # Type a paper's rules, and get a proof
//! [`clauses`] are linear conditions on a move, which takes `i` and `j` and leaves `u` and `v`. A
//! [`Claim`] is a formula for a set of positions. A game [decides](Solve::decide) whether those are its
//! P-positions, for heaps of every size, and gives a theorem or the least counterexample.
//!
//! With no claim, [`Solve::proof`] looks for an automaton that accepts the P-positions, and checks it
//! from the rules. The [`Proof`] then gives a formula where it finds one, and plays at any size.
//! ```
//! use wythoff::{BigUint, Claim, Ruleset, Solve};
//!
//! // Wythoff's game, but a diagonal move must leave at least 3 in each heap.
//! let game: Ruleset = "nim+take:(i=j,u>=3,v>=3)".parse()?;
//! let moved_up: Claim = "(floor(n*phi)+3, floor(n*phi^2)+3)".parse()?;
//! assert!(game.decide(&moved_up)?.counterexample().is_some()); // It leaves out (0, 0).
//!
//! let proof = game.proof()?;
//! let formula = proof.formula()?.expect("this game has one");
//! assert_eq!(formula.to_string(), "x=y, x<3 or (⌊nφ⌋+3, ⌊nφ²⌋+3)");
//!
//! let far = proof.game().nth_pair(BigUint::from(10u32).pow(100))?;
//! assert!(formula.holds(&far)?);
//! # Ok::<(), wythoff::Error>(())
//! ```
//!
//! # Take exact floors
//! A [`Beatty`] sequence is `⌊nα + γ⌋`, for any real `α` and `γ`. [`arith`] also has continued
//! fractions, and numbers as sums of Fibonacci numbers.
//! ```
//! use wythoff::Beatty;
//!
//! let golden: Beatty = "phi".parse()?;
//! assert_eq!(golden.term(102_334_155)?, 165_580_140); // An f64 gives one more.
//! # Ok::<(), wythoff::Error>(())
//! ```
//!
//! # Study the results
//! [`analysis`] measures slopes and guesses formulas, and [`export`] writes and reads CSV and the files
//! of the OEIS.
//!
//! # Limits
//! Each call runs under [`Limits`] of memory and work, which can also set a deadline, report progress
//! and cancel. The search for a proof can fail. The crate does not do:
//!
//! - loopy games and draws: play must end, and a cycle is an error;
//! - partisan games: both players have the same moves;
//! - the periods of octal games: [`Search`] gives the values of a game such as Kayles, but does not
//!   prove that they repeat.
//!
//! # Features
//! None is on by default.
//!
//! | Feature | Adds | Brings |
//! |---|---|---|
//! | `plot` | the module `plot`: PNG and SVG pictures | resvg and a font; no system library |
//! | `serde` | stored forms of positions, boards, nimbers, outcomes, rules and proofs | serde |
//! | `transcendental` | slopes with π, `exp`, `log`, and the circular and hyperbolic functions | dashu-float |

pub mod analysis;
pub mod arith;
mod automata;
mod claim;
mod engine;
mod error;
pub mod export;
mod formula;
mod game;
pub mod games;
mod guess;
mod limits;
mod nimber;
mod parse;
mod plan;
#[cfg(feature = "plot")]
pub mod plot;
mod position;
pub mod proof;
mod prover;
mod rules;
mod ruleset;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod solve;
mod solver;
mod sum;
mod table;

pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;

pub use arith::heap::{Heap, IntoHeap};
#[doc(no_inline)]
pub use arith::{Beatty, Quadratic};
pub use claim::Claim;
pub use error::{Error, Result};
pub use formula::row_periods::RowPeriod;
pub use formula::telescope::Certificate;
pub use game::Game;
pub use limits::{CancelToken, Limits, Progress, StepCounter};
pub use nimber::Nimber;
pub use position::{AsPosition, Board, Outcome, Position};
#[doc(no_inline)]
pub use proof::{Proof, Statement, Verdict};
pub use rules::clauses;
pub use rules::moves::MoveSet;
pub use rules::symmetry::Symmetry;
pub use ruleset::Ruleset;
pub use search::Search;
pub use solve::{Positions, Solve};
pub use solver::Method;
pub use sum::{GameSum, SumMove, Summand, Summands};
pub use table::GrundyTable;
pub use table::entries::GrundyEntries;
pub use table::other::{HeapTable, RemotenessTable};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/own-games.md")]
#[doc = include_str!("../docs/proofs.md")]
#[doc = include_str!("../docs/tutorial.md")]
struct Manual;
