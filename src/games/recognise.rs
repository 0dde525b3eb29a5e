//! Knows a game by its rules, however they were put together.

use std::sync::Arc;

use super::{
    black_white, blocking, gdwn, half_board, m_wythoff, maharaja, misere, nim, restrictions,
};
use crate::engine::rules::{Definition, Moves, Rules};
use crate::engine::theorem::Theorem;
use crate::moves::MoveSet;

/// Gives the theorem of one game, if a definition is that game's.
type Recogniser = fn(&Definition) -> Option<Arc<dyn Theorem>>;

const THEOREMS: [Recogniser; 9] = [
    nim::theorem,
    m_wythoff::theorem,
    maharaja::theorem,
    misere::theorem,
    blocking::theorem,
    restrictions::theorem,
    restrictions::shifted_theorem,
    half_board::theorem,
    black_white::theorem,
];

/// `definition`, with the theorem that holds for it now in place of any that it had.
pub(super) fn recognised(definition: Definition) -> Rules {
    let theorem = THEOREMS.iter().find_map(|recognise| recognise(&definition));
    Definition { theorem, ..definition }.into()
}

/// `moves` in normal play on the whole board, under the shortest name that they have.
pub(crate) fn rules_of(moves: MoveSet) -> Rules {
    let names = [gdwn::name, maharaja::name, restrictions::name];
    let name = names.iter().find_map(|name| name(&moves)).unwrap_or_else(|| moves.to_string());
    recognised(Definition::new(name, Moves::Set(moves)))
}
