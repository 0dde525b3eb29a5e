//! Memoised search for any [`Game`].

pub(crate) mod comply;

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;

use crate::engine::dense::{self, OneHeap};
use crate::engine::digraph::{Digraph, count_option};
use crate::engine::measure::{Measure, grundy, preference, remoteness};
use crate::engine::memo::{Addition, Memo, Valuation};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::{Buffer, Lease, Limits, Meter};
use crate::nimber::Nimber;
use crate::position::{Board, Outcome};
use crate::table::other::HeapTable;

/// Solves any [`Game`] by visiting every position that play can reach, once.
///
/// What it learns is kept between questions. Time grows with the number of options among those
/// positions, and memory with the number of positions. Depth costs no call stack. Memory that a
/// position owns, such as a `Vec`'s contents, is counted if [`Game::bytes_owned`] reports it.
///
/// In normal play, outcomes, Grundy values and winning moves are found from a position's
/// [`parts`](Game::parts), if the game gives any. Remoteness and misère values do not add, so they
/// need every combination of the parts.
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
    game: G,
    memo: Memo<G::Position, AllMeasures>,
    /// Takes no position apart. It is used once `memo` has, for the values that do not add.
    unsplit: Memo<G::Position, AllMeasures>,
    meter: Meter,
}

/// Finds all that a [`Search`] can be asked, in one visit.
struct AllMeasures {
    misere: bool,
    /// Whether it adds the values of parts, which leaves only the Grundy values right.
    adds: bool,
}

#[derive(Clone, Copy, Default)]
struct Findings {
    grundy: u32,
    misere_grundy: u32,
    remoteness: u32,
}

impl Valuation for AllMeasures {
    type Value = Findings;

    fn combine(&self, options: &[Findings]) -> Findings {
        let options = options.iter();
        Findings {
            grundy: grundy(options.clone().map(|found| found.grundy), false),
            misere_grundy: grundy(options.clone().map(|found| found.misere_grundy), true),
            remoteness: remoteness(options.map(|found| found.remoteness), self.misere),
        }
    }

    fn addition(&self) -> Option<Addition<Findings>> {
        self.adds.then_some(|sum, part| Findings { grundy: sum.grundy ^ part.grundy, ..sum })
    }
}

impl<G: Game> Search<G> {
    /// A solver for normal play, in which whoever cannot move loses.
    pub fn new(game: G) -> Self {
        Self::playing(game, false)
    }

    /// A solver for misère play, in which whoever cannot move wins.
    pub fn misere(game: G) -> Self {
        Self::playing(game, true)
    }

    fn playing(game: G, misere: bool) -> Self {
        let [memo, unsplit] = [!misere, false].map(|adds| Memo::new(AllMeasures { misere, adds }));
        Self { game, memo, unsplit, meter: Limits::new().meter() }
    }

    /// Sets the limits. Memory counts all that is kept, and steps count for each question.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.meter.set_limits(limits);
        self
    }

    /// The game being solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        self.begin(position)?;
        Ok(Outcome::p_if(self.value(position)? == 0))
    }

    /// The Grundy value of `position`.
    ///
    /// # Errors
    /// Misère play, which has no Grundy values. See also [`Search`].
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber> {
        self.require_normal_play()?;
        self.begin(position)?;
        Ok(Nimber(self.value(position)?.into()))
    }

    /// The misère Grundy value of `position`: 1 if it has no options, and otherwise the least
    /// number that is no option's value. It is 0 exactly at the P-positions of misère play. These
    /// values do not add in a sum of games.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn misere_grundy(&mut self, position: &G::Position) -> Result<Nimber> {
        self.begin(position)?;
        Ok(Nimber(self.findings(position)?.misere_grundy.into()))
    }

    /// How many moves the game lasts from `position`, when the winner hurries and the loser delays.
    /// It is even at the P-positions of normal play, and odd at those of misère play.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn remoteness(&mut self, position: &G::Position) -> Result<u64> {
        self.begin(position)?;
        Ok(self.findings(position)?.remoteness.into())
    }

    /// The options of `from` that are P, each once, in the game's order.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn winning_moves(&mut self, from: &G::Position) -> Result<Vec<G::Position>> {
        self.options_of_value(from, 0)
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
        self.options_of_value(from, value.0)
    }

    /// The move that wins soonest or, from a lost position, resists longest: the first such, in the
    /// game's order. `None` if there is no move. It costs what [`remoteness`](Self::remoteness) does.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn optimal_move(&mut self, from: &G::Position) -> Result<Option<G::Position>> {
        self.begin(from)?;
        self.findings(from)?;
        let misere = self.is_misere();
        let memo = if self.memo.has_met_parts() { &mut self.unsplit } else { &mut self.memo };
        let options = memo.options_given(&self.game, from, &|_| None, &mut self.meter)?;
        let best = options.min_by_key(|(_, found)| preference(found.remoteness, misere));
        Ok(best.map(|(option, _)| option.clone()))
    }

    /// A winning move if there is one, at the cost of an [`outcome`](Self::outcome). `None` if there
    /// is no move.
    ///
    /// It is the [`optimal_move`](Self::optimal_move), unless the search has used the game's
    /// [`parts`](Game::parts). Then it is the first winning move or, failing that, the first move.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn best_move(&mut self, from: &G::Position) -> Result<Option<G::Position>> {
        let win = self.winning_moves(from)?.into_iter().next();
        if self.memo.has_met_parts() || self.game.parts(from).is_some() {
            return Ok(win.or_else(|| self.game.options(from).next()));
        }
        self.optimal_move(from)
    }

    /// Whether one move leads from `from` to `to`. It reads the options of `from` alone.
    ///
    /// # Errors
    /// See [`Search`].
    pub fn is_legal(&self, from: &G::Position, to: &G::Position) -> Result<bool> {
        self.game.validate(from)?;
        let (mut verdict, mut count) = (Ok(false), 0);
        self.game.metered_options(from, &mut self.meter.limits().meter(), |option, meter| {
            let spent = meter.spend(2 + self.game.bytes_owned(&option) as u64);
            verdict = spent.and(count_option(&mut count)).map(|()| option == *to);
            if verdict == Ok(false) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        verdict
    }

    /// Starts a question about `position`.
    fn begin(&mut self, position: &G::Position) -> Result<()> {
        self.meter.renew_steps();
        self.game.validate(position)
    }

    /// The Grundy value or, in misère play, the misère one. Either is 0 exactly at a P-position.
    fn value(&mut self, position: &G::Position) -> Result<u32> {
        if self.is_misere() {
            return Ok(self.findings(position)?.misere_grundy);
        }
        let (parts, mut sum) = (self.game.parts_of(position), 0);
        for part in parts.as_deref().unwrap_or(std::slice::from_ref(position)) {
            sum ^= self.memo.value(&self.game, part, &mut self.meter)?.grundy;
        }
        Ok(sum)
    }

    /// All the values of `position`, of which none rests on a sum.
    fn findings(&mut self, position: &G::Position) -> Result<Findings> {
        let found = self.memo.value(&self.game, position, &mut self.meter)?;
        if !self.memo.has_met_parts() {
            return Ok(found);
        }
        self.unsplit.value(&self.game, position, &mut self.meter)
    }

    fn options_of_value(&mut self, from: &G::Position, value: u64) -> Result<Vec<G::Position>> {
        self.begin(from)?;
        // The search comes first, since it refuses an endless list of options.
        self.value(from)?;
        let (mut options, mut owned) = (Buffer::new(), Lease::default());
        self.game.try_each_option(from, &mut self.meter, |option, meter| {
            owned.grow(self.game.owned_by(&option).into(), meter)?;
            options.push(option, meter)
        })?;
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        for option in &options {
            if u64::from(self.value(option)?) == value && seen.insert(option) {
                found.push(option.clone());
            }
        }
        Ok(found)
    }

    fn is_misere(&self) -> bool {
        self.memo.valuation().misere
    }

    fn require_normal_play(&self) -> Result<()> {
        if self.is_misere() {
            return Err(Error::not_applicable("a Grundy value", "misère play has none"));
        }
        Ok(())
    }
}

/// Tables for a game on one heap, whose position is a whole number of any type. They take the time of
/// a loop over the heaps, and neither use nor add to what the search has learnt.
impl<G: Game<Position: TryFrom<u64> + TryInto<u64>>> Search<G> {
    /// The Grundy values of the heaps below `bound`.
    ///
    /// ```
    /// # use wythoff::{Game, Nimber, Search};
    /// # struct TakeASquare;
    /// # impl Game for TakeASquare {
    /// #     type Position = u32;
    /// #     fn options(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         (1..=heap.isqrt()).map(move |root| heap - root * root)
    /// #     }
    /// # }
    /// let table = Search::new(TakeASquare).grundy_table(10_000)?;
    /// assert_eq!(table.get(25), Some(Nimber::new(3)));
    /// let lost = table.iter().filter(|(_, value)| value.outcome().is_p());
    /// assert!(lost.map(|(heap, _)| heap).take(6).eq([0, 2, 5, 7, 10, 12]));
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// A heap that the game's type cannot hold, or a negative option. See also
    /// [`grundy`](Self::grundy).
    pub fn grundy_table(&self, bound: u64) -> Result<HeapTable> {
        self.require_normal_play()?;
        self.table(&Measure::GRUNDY, bound)
    }

    /// The [misère Grundy values](Self::misere_grundy) of the heaps below `bound`.
    ///
    /// # Errors
    /// A heap that the game's type cannot hold, or a negative option. See also [`Search`].
    pub fn misere_grundy_table(&self, bound: u64) -> Result<HeapTable> {
        self.table(&Measure::Grundy { misere: true }, bound)
    }

    fn table(&self, measure: &Measure, bound: u64) -> Result<HeapTable> {
        OneHeap::<G>::heap(bound.saturating_sub(1))?;
        let meter = &mut self.meter.limits().meter();
        dense::table(&OneHeap(&self.game), measure, Board::new(1, bound), meter).map(HeapTable)
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, misere) = (&self.game, &self.is_misere());
        f.debug_struct("Search").field("game", game).field("misere", misere).finish_non_exhaustive()
    }
}
