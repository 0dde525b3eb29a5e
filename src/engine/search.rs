//! Memoised search for any [`Game`].

use std::collections::HashSet;
use std::fmt;

use super::memo::{Memo, Recurrence};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;
use crate::position::Outcome;

/// Solves any [`Game`] by visiting every position that play can reach, once.
///
/// What it learns is kept between questions. Time grows with the number of options among those
/// positions, and memory with the number of positions. Depth costs no call stack. Memory that a
/// position owns, such as a `Vec`'s contents, is counted if [`Game::bytes_owned`] reports it.
///
/// Every question can fail with the game's own [`validate`](Game::validate) error, with
/// [`Error::Cycle`], or at one of the [`Limits`].
///
/// ```
/// use wythoff::{Nimber, Outcome, Position, Search, games::Wythoff};
///
/// let mut search = Search::new(Wythoff);
/// assert_eq!(search.grundy(&Position::new(3, 4))?, Nimber::new(2));
/// assert_eq!(Search::misere(Wythoff).outcome(&Position::new(2, 2))?, Outcome::P);
/// # Ok::<(), wythoff::Error>(())
/// ```
pub struct Search<G: Game> {
    play: Play<G>,
    memo: Memo<G::Position, Value>,
    meter: Meter,
}

struct Play<G> {
    game: G,
    misere: bool,
}

#[derive(Clone, Copy)]
struct Value {
    grundy: Nimber,
    outcome: Outcome,
    /// How many moves the game lasts when the winner hurries and the loser delays.
    remoteness: u64,
}

impl Value {
    /// The mover likes an option better the lower this is.
    fn rank(&self) -> (Outcome, u64) {
        match self.outcome {
            Outcome::P => (Outcome::P, self.remoteness),
            Outcome::N => (Outcome::N, u64::MAX - self.remoteness),
        }
    }
}

impl<G: Game> Recurrence for Play<G> {
    type Position = G::Position;
    type Value = Value;

    fn expand(
        &self,
        position: &G::Position,
        options: &mut Vec<G::Position>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.game.options(position).try_for_each(|option| {
            meter.spend(10)?;
            self.add(option, options, meter)
        })
    }

    fn bytes_owned(&self, position: &G::Position) -> u64 {
        self.game.bytes_owned(position) as u64
    }

    fn combine(&self, values: &[Value]) -> Value {
        let best = values.iter().min_by_key(|value| value.rank());
        Value {
            grundy: Nimber::mex(values.iter().map(|value| value.grundy)),
            outcome: Outcome::p_if(best.map_or(!self.misere, |best| best.outcome == Outcome::N)),
            remoteness: best.map_or(0, |best| best.remoteness + 1),
        }
    }
}

impl<G: Game> Search<G> {
    /// A solver for normal play, in which whoever cannot move loses.
    pub fn new(game: G) -> Self {
        Self { play: Play { game, misere: false }, memo: Memo::new(), meter: Limits::new().meter() }
    }

    /// A solver for misère play, in which whoever cannot move wins.
    pub fn misere(game: G) -> Self {
        let mut search = Self::new(game);
        search.play.misere = true;
        search
    }

    /// Sets the limits. Memory counts all that is kept, and steps count for each question.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.meter.set_limits(limits);
        self
    }

    /// The game being solved.
    pub fn game(&self) -> &G {
        &self.play.game
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        Ok(self.value(position)?.outcome)
    }

    /// The Grundy value of `position`.
    ///
    /// # Errors
    /// Misère play, which has no Grundy values. See also [`Search`].
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber> {
        self.require_normal_play()?;
        Ok(self.value(position)?.grundy)
    }

    /// The options of `from` that are P, each once, in the game's order.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn winning_moves(&mut self, from: &G::Position) -> Result<Vec<G::Position>> {
        self.options_where(from, |value| value.outcome == Outcome::P)
    }

    /// The options of `from` whose Grundy value is `value`, each once, in the game's order.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn moves_to_value(
        &mut self,
        from: &G::Position,
        value: Nimber,
    ) -> Result<Vec<G::Position>> {
        self.require_normal_play()?;
        self.options_where(from, |option| option.grundy == value)
    }

    /// The move that wins soonest or, failing that, loses latest. `None` if there is no move.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn best_move(&mut self, from: &G::Position) -> Result<Option<G::Position>> {
        let options = self.valued_options(from)?.into_iter();
        Ok(options.min_by_key(|(_, value)| value.rank()).map(|(option, _)| option))
    }

    /// Whether one move leads from `from` to `to`. It reads the options of `from` alone.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn is_legal(&self, from: &G::Position, to: &G::Position) -> Result<bool> {
        self.play.game.validate(from)?;
        let mut meter = self.meter.limits().meter();
        for option in self.play.game.options(from) {
            meter.spend(10)?;
            if option == *to {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn value(&mut self, position: &G::Position) -> Result<Value> {
        self.play.game.validate(position)?;
        self.meter.renew_steps();
        self.memo.evaluate(&self.play, position, &mut self.meter)
    }

    fn valued_options(&mut self, from: &G::Position) -> Result<Vec<(G::Position, Value)>> {
        self.value(from)?;
        let Self { play, memo, meter } = self;
        let valued = |option| memo.evaluate(play, &option, meter).map(|value| (option, value));
        play.game.options(from).map(valued).collect()
    }

    fn options_where(
        &mut self,
        from: &G::Position,
        keep: impl Fn(&Value) -> bool,
    ) -> Result<Vec<G::Position>> {
        let mut seen = HashSet::new();
        let kept = self.valued_options(from)?.into_iter().filter(|(_, value)| keep(value));
        Ok(kept.map(|(option, _)| option).filter(|option| seen.insert(option.clone())).collect())
    }

    fn require_normal_play(&self) -> Result<()> {
        if self.play.misere {
            return Err(Error::not_applicable("a Grundy value", "misère play has none"));
        }
        Ok(())
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Play { game, misere } = &self.play;
        f.debug_struct("Search").field("game", game).field("misere", misere).finish_non_exhaustive()
    }
}
