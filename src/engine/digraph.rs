//! What a solver reads of a game: the options of each position, under a meter.

use std::hash::Hash;
use std::ops::ControlFlow;

use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::Meter;

/// The most options in a fold, which does not look at the meter. A list that long may be endless.
pub(crate) const MOST_FOLDED: u64 = 1 << 20;

/// A list that is known to be shorter than this is paid for whole, however early its fold ends.
/// Counting its options would make a board half as slow again.
const SHORT_LIST: usize = 1 << 13;

/// Positions, each with a list of options that can be refused. Every [`Game`] is one.
pub(crate) trait Digraph {
    type Position: Clone + Eq + Hash;

    /// Whether an option that is listed twice counts twice.
    const REPEATS_MATTER: bool = false;

    /// Shows `visit` the options of `position` until it breaks. The list may be endless, so `visit`
    /// counts the steps for each option that it sees.
    fn each_option(
        &self,
        position: &Self::Position,
        meter: &mut Meter,
        visit: impl FnMut(Self::Position, &mut Meter) -> ControlFlow<()>,
    ) -> Result<()>;

    /// [`each_option`](Self::each_option) as a fold, whose state can stay in registers. It adds the
    /// options to pay for to `reads`. After [`MOST_FOLDED`] of them it breaks with `B`'s default.
    #[inline]
    fn fold_options<S: Copy, B: Default>(
        &self,
        position: &Self::Position,
        (reads, meter): (&mut u64, &mut Meter),
        state: S,
        step: impl FnMut(S, Self::Position) -> ControlFlow<B, S>,
    ) -> Result<ControlFlow<B, S>> {
        fold_by_visits(self, position, (reads, meter), state, step)
    }

    /// Whether `position` has no option.
    #[inline]
    fn is_terminal(&self, position: &Self::Position, meter: &mut Meter) -> Result<bool> {
        let mut is_terminal = true;
        self.each_option(position, meter, |_, _| {
            is_terminal = false;
            ControlFlow::Break(())
        })?;
        Ok(is_terminal)
    }

    /// Whether a cell of a board is one of the game's positions.
    fn includes(&self, _position: &Self::Position) -> Result<bool> {
        Ok(true)
    }

    /// As in [`Game::parts`].
    fn parts_of(&self, _position: &Self::Position) -> Option<Vec<Self::Position>> {
        None
    }

    /// As in [`Game::bytes_owned`].
    fn owned_by(&self, _position: &Self::Position) -> u64 {
        0
    }

    /// [`each_option`](Self::each_option), for a visitor that reads them all unless it fails.
    #[inline]
    fn try_each_option(
        &self,
        position: &Self::Position,
        meter: &mut Meter,
        mut visit: impl FnMut(Self::Position, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let mut failure = None;
        self.each_option(position, meter, |option, meter| {
            let Err(error) = visit(option, meter) else { return ControlFlow::Continue(()) };
            failure = Some(error);
            ControlFlow::Break(())
        })?;
        failure.map_or(Ok(()), Err)
    }
}

impl<G: Game> Digraph for G {
    type Position = G::Position;

    #[inline]
    fn each_option(
        &self,
        position: &G::Position,
        meter: &mut Meter,
        visit: impl FnMut(G::Position, &mut Meter) -> ControlFlow<()>,
    ) -> Result<()> {
        self.metered_options(position, meter, visit)
    }

    #[inline(always)]
    fn fold_options<S: Copy, B: Default>(
        &self,
        position: &G::Position,
        (reads, meter): (&mut u64, &mut Meter),
        state: S,
        step: impl FnMut(S, G::Position) -> ControlFlow<B, S>,
    ) -> Result<ControlFlow<B, S>> {
        if G::IS_METERED {
            return fold_by_visits(self, position, (reads, meter), state, step);
        }
        let mut options = self.options(position);
        let (flow, read) = match options.size_hint().1 {
            Some(most @ ..SHORT_LIST) => (options.try_fold(state, step), most as u64),
            _ => fold_counting(options, state, step),
        };
        *reads += read;
        Ok(flow)
    }

    #[inline]
    fn includes(&self, position: &G::Position) -> Result<bool> {
        is_on_board(self.validate(position))
    }

    #[inline]
    fn parts_of(&self, position: &G::Position) -> Option<Vec<G::Position>> {
        self.parts(position).filter(|parts| !parts.is_empty())
    }

    #[inline]
    fn owned_by(&self, position: &G::Position) -> u64 {
        self.bytes_owned(position) as u64
    }
}

/// It is a call of its own, to leave the registers to the loop over short lists.
#[inline(never)]
fn fold_counting<T, S, B: Default>(
    mut options: impl Iterator<Item = T>,
    state: S,
    mut step: impl FnMut(S, T) -> ControlFlow<B, S>,
) -> (ControlFlow<B, S>, u64) {
    let flow =
        options.try_fold((state, 1), move |(state, read), option| match step(state, option) {
            ControlFlow::Continue(state) if read < MOST_FOLDED => {
                ControlFlow::Continue((state, read + 1))
            }
            flow => ControlFlow::Break((flow.break_value().unwrap_or_default(), read)),
        });
    match flow {
        ControlFlow::Continue((state, read)) => (ControlFlow::Continue(state), read),
        ControlFlow::Break((end, read)) => (ControlFlow::Break(end), read),
    }
}

#[inline]
fn fold_by_visits<D: Digraph + ?Sized, S: Copy, B: Default>(
    game: &D,
    position: &D::Position,
    (reads, meter): (&mut u64, &mut Meter),
    mut state: S,
    mut step: impl FnMut(S, D::Position) -> ControlFlow<B, S>,
) -> Result<ControlFlow<B, S>> {
    let (mut end, mut read) = (None, 0);
    game.each_option(position, meter, |option, _| {
        read += 1;
        match step(state, option) {
            ControlFlow::Continue(next) if read < MOST_FOLDED => state = next,
            flow => end = Some(flow.break_value().unwrap_or_default()),
        }
        if end.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    *reads += read;
    Ok(end.map_or(ControlFlow::Continue(state), ControlFlow::Break))
}

/// Reads the answer of a `validate`. Any refusal but [`Error::OffBoard`] is passed on.
#[inline]
pub(crate) fn is_on_board(validity: Result<()>) -> Result<bool> {
    match validity {
        Err(Error::OffBoard { .. }) => Ok(false),
        other => other.map(|()| true),
    }
}

/// Counts one more option of a position, and refuses a list that seems to have no end.
#[inline]
pub(crate) fn count_option(count: &mut u64) -> Result<()> {
    const LONGEST_LIST: u64 = 1 << 28;
    *count += 1;
    if *count > LONGEST_LIST {
        return Err(Error::TooLarge {
            what: "the number of options of one position",
            limit: LONGEST_LIST,
        });
    }
    Ok(())
}
