//! The built-in games.

mod black_white;
mod blocking;
mod built_in;
mod gdwn;
mod half_board;
mod heaps;
mod invariant;
mod m_wythoff;
mod maharaja;
mod memory;
mod misere;
pub(crate) mod modifiers;
mod nim;
mod rational;
mod recognise;
mod restrictions;
mod wythoff;

pub use black_white::BlackWhite;
pub use blocking::BlockingWythoff;
pub(crate) use built_in::{BuiltIn, built_in};
pub use gdwn::Gdwn;
pub use half_board::HalfBoard;
pub use heaps::*;
pub(crate) use invariant::star;
pub use invariant::*;
pub use m_wythoff::MWythoff;
pub use maharaja::Maharaja;
pub use memory::*;
pub use nim::Nim;
pub use rational::RationalHeap;
pub(crate) use recognise::rules_of;
pub use restrictions::{Congruence, RookBlocking, Shifted};
pub use wythoff::Wythoff;
