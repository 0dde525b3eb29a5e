//! The games beyond plain move sets, each against its rules as played.

mod automaton;
mod beatty_pairs;
mod blocking;
mod comply;
mod fibonacci;
mod heaps;
mod imitation;
mod invariant;
mod multi_invariant;
mod naive;
mod stress;
