//! Proofs that an automaton accepts a game's P-positions, and answers from that automaton.
//!
//! The input is a game whose rules are linear conditions. Write both heaps in one numeration, and
//! read them side by side. Nim's board in base 2 then looks like this:
//!
//! ```text
//! 11  . . . P
//! 10  . . P .
//! 01  . P . .
//! 00  P . . .
//! ```
//!
//! The quarters whose first digits are (0, 0) and (1, 1) look like the whole, and the other two are
//! empty. So the learner guesses one state, which leads to itself on equal digits. The checker builds
//! from that guess and the rules the automaton of the positions with no move to a guessed one. It is
//! the same automaton, and so by induction the guess is right for all heaps.
//!
//! | Part | Job | Trusted |
//! |---|---|---|
//! | [`check`] | decides from the rules whether an automaton is right | yes |
//! | [`learn`] | guesses automata from the sieve's positions, until one is right | no |
//! | [`solution`], [`options`], [`pairs`] | read outcomes, moves and pairs off a proved automaton | yes |

mod check;
mod learn;
mod options;
mod pairs;
mod solution;

pub(crate) use check::{Conjunction, LinearRules, Proved};
pub(crate) use learn::{Effort, Sampler, search};
pub(crate) use solution::AutomaticSolution;
