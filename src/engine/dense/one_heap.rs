//! A game on one heap, as the first column of a board.

use std::ops::ControlFlow;

use crate::engine::digraph::Digraph;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::Meter;
use crate::position::Position;

/// The heap is `y`.
pub(crate) struct OneHeap<'a, G>(pub(crate) &'a G);

impl<G: Game<Position: TryFrom<u64> + TryInto<u64>>> OneHeap<'_, G> {
    #[inline]
    pub(crate) fn heap(tokens: u64) -> Result<G::Position> {
        let requirement = "the game's type of position cannot hold it";
        tokens.try_into().map_err(|_| Error::invalid_parameter("a heap", tokens, requirement))
    }
}

impl<G: Game<Position: TryFrom<u64> + TryInto<u64>>> Digraph for OneHeap<'_, G> {
    type Position = Position;

    #[inline]
    fn each_option(
        &self,
        from: &Position,
        meter: &mut Meter,
        mut visit: impl FnMut(Position, &mut Meter) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut fits = true;
        self.0.each_option(&Self::heap(from.y)?, meter, |option, meter| {
            let Ok(tokens) = option.try_into() else {
                fits = false;
                return ControlFlow::Break(());
            };
            visit(Position::new(0, tokens), meter)
        })?;
        let requirement = "one of its options is negative or past 64 bits";
        if fits { Ok(()) } else { Err(Error::invalid_parameter("a heap", from.y, requirement)) }
    }

    /// An option that is no heap is shown as a cell that no table has.
    #[inline]
    fn fold_options<S: Copy, B: Default>(
        &self,
        from: &Position,
        account: (&mut u64, &mut Meter),
        state: S,
        mut step: impl FnMut(S, Position) -> ControlFlow<B, S>,
    ) -> Result<ControlFlow<B, S>> {
        self.0.fold_options(&Self::heap(from.y)?, account, state, move |state, option| {
            step(state, Position::new(0, option.try_into().unwrap_or(u64::MAX)))
        })
    }

    #[inline]
    fn includes(&self, at: &Position) -> Result<bool> {
        self.0.includes(&Self::heap(at.y)?)
    }
}
