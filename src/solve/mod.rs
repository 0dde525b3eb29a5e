//! The questions that every two-heap game answers. Its plan chooses a method for each.
//!
//! A method of [`Solve`] is compiled anew for each type of game, so it only converts its arguments.

mod play;
mod positions;

pub use positions::Positions;

use crate::arith::heap::{Heap, IntoHeap, Sealed as _};
use crate::engine::measure::Measure;
use crate::engine::source::Extent;
use crate::error::Result;
use crate::formula::row_periods::RowPeriod;
use crate::formula::telescope::Certificate;
use crate::games::{modifiers, star};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::plan::{Plan, TwoHeapGame};
use crate::position::{AsPosition, Board, Outcome, Point, Position};
use crate::proof::{Proof, Statement, Verdict};
use crate::rules::region::Cone;
use crate::rules::{Definition, Rules};
use crate::ruleset::Ruleset;
use crate::solver::Method;
use crate::table::GrundyTable;
use crate::table::other::RemotenessTable;
#[cfg(doc)]
use crate::{Error, MoveSet};

const MISERE_GRUNDY: Measure = Measure::Grundy { misere: true };

/// The questions that a two-heap game answers, and the modifiers that it takes.
///
/// Every two-heap type in [`games`](crate::games) has it, and so do [`MoveSet`] and [`Ruleset`].
/// The trait is sealed: bring your own rules as a `MoveSet` or through [`Ruleset::from_game`].
///
/// # Cost
/// Each call picks the best exact [`Method`]. A formula takes time polynomial in the number of
/// digits, for `u64` and [`BigUint`](crate::BigUint) alike. The sieve settles every column up to
/// the position: in linear time where a column has a few P-positions in a few beams, and
/// otherwise at 64 cells a step. It starts afresh for each call unless you use
/// [`solved`](Self::solved).
///
/// Where the sieve is slow, or is asked again and again, the game spends a share of that time on
/// looking for a quicker way: a [proof](crate::proof), a period, or the end of its pairs. What it
/// finds is kept for all of its clones, until the last is dropped. A bare [`MoveSet`] keeps nothing.
///
/// # Errors
/// Besides the errors that it lists, any call can end at one of its [`Limits`], with
/// [`Error::OffBoard`] for a position that is not the game's, with [`Error::Overflow`] for an
/// answer past `u64`, or with [`Error::OutOfReach`] for heaps too large for the game's methods.
pub trait Solve: TwoHeapGame {
    /// The game as one value.
    fn ruleset(&self) -> Ruleset {
        Ruleset { plan: self.sealed_plan().into_owned() }
    }

    /// The same game under other limits.
    #[must_use]
    fn with_limits(&self, limits: Limits) -> Ruleset {
        let mut game = self.ruleset();
        game.plan.limits = limits;
        game
    }

    /// The same game, answered from its rules alone: with no closed form, telescope or automaton.
    /// Use it to check a formula, or to time the sieve.
    #[must_use]
    fn without_formulas(&self) -> Ruleset {
        Ruleset { plan: self.sealed_plan().without_formulas() }
    }

    /// The same game with `board` solved in advance, so that an outcome on it is a look-up, and a
    /// winning move one look-up for each option.
    ///
    /// Grundy values, misère Grundy values and remoteness on it become look-ups too. Each kind's
    /// table is filled as far as questions reach, doubling as it goes, and clones share it.
    ///
    /// # Errors
    /// See [`Solve`].
    fn solved(&self, board: Board) -> Result<Ruleset> {
        Ok(Ruleset { plan: self.sealed_plan().with_solved(board)? })
    }

    /// The same game with a [`Proof`] of its P-positions, so that outcomes, winning moves and pairs
    /// are answered at any size.
    ///
    /// The search may take all of the game's [`Limits`]. A question that is slow for the sieve
    /// makes a shorter one on its own. See [`proof`](crate::proof).
    ///
    /// ```
    /// use wythoff::{BigUint, Outcome, Solve, games::BlockingWythoff};
    ///
    /// let solved = BlockingWythoff::new(4)?.proved()?;
    /// let far = solved.nth_pair(BigUint::from(10u32).pow(100))?;
    /// assert_eq!(solved.outcome(&far)?, Outcome::P);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if no automaton is found, with what was tried and any limit that ended
    /// the search. [`Error::NotApplicable`] for rules that are not linear conditions, and
    /// [`Error::TooLarge`] for a number in them past [`MAX_NUMBER`](crate::proof::MAX_NUMBER).
    fn proved(&self) -> Result<Ruleset> {
        self.proved_to_value(Nimber(0))
    }

    /// [`proved`](Self::proved), with an automaton for each Grundy value up to `last`. The cells of
    /// those values, and the [moves to them](Self::moves_to_value), are then found at any size.
    ///
    /// # Errors
    /// As for [`proved`](Self::proved) and, above 0, for [`grundy`](Self::grundy).
    fn proved_to_value(&self, last: impl Into<Nimber>) -> Result<Ruleset> {
        let game = self.sealed_plan();
        Ok(Ruleset { plan: game.with_proof(game.prove(last.into().0)?) })
    }

    /// The proof that the game was [given](Self::proved), or else one that is searched for now.
    ///
    /// # Errors
    /// As for [`proved`](Self::proved).
    fn proof(&self) -> Result<Proof> {
        let solution = self.sealed_plan().prove(0)?;
        Ok(Proof::new(self.ruleset(), solution))
    }

    /// Decides for all heaps whether the P-positions are those of a [`Claim`](crate::Claim), or
    /// whether another [`Statement`] holds. A false one is an answer, with its least counterexample.
    ///
    /// ```
    /// use wythoff::{Claim, Position, Solve, games::{Maharaja, Wythoff}};
    ///
    /// let claim: Claim = "(floor(n*phi), floor(n*phi^2))".parse()?;
    /// assert!(Wythoff.decide(&claim)?.theorem().is_some());
    /// let verdict = Maharaja::new(1, 2)?.decide(&claim)?;
    /// assert_eq!(verdict.counterexample().map(|c| c.position()), Some(&Position::new(1, 2).to_big()));
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// It has no counterexample near the origin, and one of these stops a proof: the errors of
    /// [`proved_to_value`](Self::proved_to_value), or the limits of a claim.
    fn decide(&self, statement: impl Into<Statement>) -> Result<Verdict> {
        statement.into().decide(&self.ruleset())
    }

    /// The game in misère play, where whoever cannot move wins.
    ///
    /// # Errors
    /// It is in misère play already, or it has history or proposals.
    fn misere(&self) -> Result<Ruleset> {
        modified(&self.sealed_plan(), &modifiers::misere)
    }

    /// The game in which, before each move, the opponent may forbid up to `k − 1` options. A
    /// position is then P when fewer than `k` of its options are. In misère play it also needs an
    /// option that is N, since a mover who is left with no move wins.
    ///
    /// # Errors
    /// `k` is zero or past 2⁶⁰, or the game has blocking already, or history or proposals.
    fn with_blocking(&self, k: u64) -> Result<Ruleset> {
        modified(&self.sealed_plan(), &|rules| modifiers::block(rules, k))
    }

    /// The game on the positions between the directions `(p1, q1)` and the steeper `(p2, q2)`,
    /// edges included. The moves stay as they are.
    ///
    /// # Errors
    /// `p1`, `q2` or `p1·q2 − q1·p2` is not positive, or the game has history or proposals.
    fn in_cone(&self, lower: (u64, u64), upper: (u64, u64)) -> Result<Ruleset> {
        modified(&self.sealed_plan(), &|rules| modifiers::cone(rules, Cone::new(lower, upper)?))
    }

    /// The game whose moves are this game's P-positions, `(0, 0)` aside. It is computed as far as
    /// each question needs.
    ///
    /// # Errors
    /// More stars in a row than the limit.
    fn star(&self) -> Result<Ruleset> {
        modified(&self.sealed_plan(), &star::of)
    }

    /// The method that finds [outcomes](Self::outcome) farthest out. A near position goes to the
    /// sieve, the grid or a flat table instead, wherever that is cheaper.
    ///
    /// For Wythoff's game with leaps it seeks the [certificate](Self::certificate), which can take
    /// a second, and is the sieve if none closes. It seeks no [proof](Self::proved), so it is an
    /// automaton only for a game that has been given one.
    fn method(&self) -> Method {
        self.sealed_plan().method()
    }

    /// Whether the game is known to treat both heaps alike.
    fn is_symmetric(&self) -> bool {
        self.sealed_plan().rules.facts().symmetric
    }

    /// Whether whoever cannot move wins.
    fn is_misere(&self) -> bool {
        self.sealed_plan().rules.convention.misere
    }

    /// How many options the opponent may forbid before a move: `k − 1` in a blocking game, and
    /// otherwise zero.
    fn blocks_allowed(&self) -> u64 {
        self.sealed_plan().rules.convention.threshold() - 1
    }

    /// Who wins from `position`. A closed form on `u64` heaps allocates nothing.
    ///
    /// # Errors
    /// See [`Solve`].
    #[inline]
    fn outcome<H: Heap>(&self, position: impl AsPosition<H>) -> Result<Outcome> {
        let (game, at) = (self.sealed_plan(), &*position.as_position());
        if let Some((pairs, at)) = game.word_pairs().zip(in_words(at)) {
            return Ok(Outcome::p_if(pairs.is_p(at)));
        }
        planned_outcome(&game, at)
    }

    /// Every P-position that one move reaches from `from`, in order. A P-position has none: in a
    /// blocking game the opponent [forbids](Self::moves_to_forbid) them.
    ///
    /// In [Imitation Nim](crate::games::ImitationNim), `from` is a starting position, and a move
    /// wins by the history that it leaves. Its heaps alone, as a new start, may be N.
    ///
    /// # Errors
    /// A comply game, whose winning proposals come from its own type. See also [`Solve`].
    fn winning_moves<H: Heap>(&self, from: impl AsPosition<H>) -> Result<Vec<Position<H>>> {
        winning_moves(&self.sealed_plan(), &from.as_position())
    }

    /// The [winning moves](Self::winning_moves) if they are at most `most`, and otherwise that many
    /// of them, in order. Use it where they may be too many to list.
    ///
    /// ```
    /// use wythoff::{Position, Ruleset, Solve};
    ///
    /// let game: Ruleset = "delete-nim".parse()?;
    /// assert_eq!(game.some_winning_moves(Position::new(1 << 60 | 1, 0), 3)?.len(), 3);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`winning_moves`](Self::winning_moves).
    fn some_winning_moves<H: Heap>(
        &self,
        from: impl AsPosition<H>,
        most: u64,
    ) -> Result<Vec<Position<H>>> {
        positions_of(self.sealed_plan().wins(&from.as_position().admitted()?, most))
    }

    /// Every position that one move reaches from `from`, in order.
    ///
    /// # Errors
    /// A comply game. See also [`Solve`].
    fn legal_moves<H: Heap>(&self, from: impl AsPosition<H>) -> Result<Vec<Position<H>>> {
        legal_moves(&self.sealed_plan(), &from.as_position())
    }

    /// Whether one move leads from `from` to `to`. A move that ends off the board is not legal.
    ///
    /// # Errors
    /// A comply game. See also [`Solve`].
    fn is_legal<H: Heap>(&self, from: impl AsPosition<H>, to: impl AsPosition<H>) -> Result<bool> {
        self.sealed_plan().is_legal(&from.as_position().admitted()?, &to.as_position().admitted()?)
    }

    /// Some winning move or, from a lost position, a short one, which leaves the opponent the most
    /// chances to go wrong. `None` if there is no move. It need not be the quickest win: that is
    /// [`optimal_move`](Self::optimal_move), which costs a table. Past 64 bits, where the moves depend
    /// on the position, a losing move need not be short.
    ///
    /// It takes `from` to have no history, so play Imitation Nim on from there through its
    /// [`player`](crate::games::ImitationNim::player).
    ///
    /// # Errors
    /// As for [`winning_moves`](Self::winning_moves).
    fn best_move<H: Heap>(&self, from: impl AsPosition<H>) -> Result<Option<Position<H>>> {
        self.best_move_avoiding(from, &[])
    }

    /// In a blocking game, the options to forbid before the opponent moves from `from`: all that
    /// are P, or as many of them as the rules allow. Empty in any other game.
    ///
    /// # Errors
    /// See [`Solve`].
    fn moves_to_forbid<H: Heap>(&self, from: impl AsPosition<H>) -> Result<Vec<Position<H>>> {
        positions_of(self.sealed_plan().best_blocks(&from.as_position().admitted()?))
    }

    /// [`best_move`](Self::best_move), after the opponent has forbidden the options `forbidden`.
    ///
    /// # Errors
    /// The rules do not let the opponent forbid those options. See also [`Solve`].
    fn best_move_avoiding<H: Heap>(
        &self,
        from: impl AsPosition<H>,
        forbidden: &[Position<H>],
    ) -> Result<Option<Position<H>>> {
        best_move(&self.sealed_plan(), &from.as_position(), forbidden)
    }

    /// The Grundy value of `position`.
    ///
    /// It costs a [table](Self::grundy_table) up to the position, unless a formula gives it, or
    /// one heap is small and [its row has a period](Self::row_periods). Leaps alone have a proved
    /// period too where one heap is small, or where none of them takes from both heaps. Where a
    /// table is slow or out of reach, a short search tries to [prove](Self::proved_to_value) the
    /// values up to the position's own.
    ///
    /// # Errors
    /// Misère, blocking, history and comply games, which have no Grundy values. See also [`Solve`].
    fn grundy<H: Heap>(&self, position: impl AsPosition<H>) -> Result<Nimber<H>> {
        measured(&self.sealed_plan(), &position.as_position(), &Measure::GRUNDY).map(Nimber)
    }

    /// Every option of `from` whose Grundy value is `value`, in order. To win a sum of games, move
    /// in one of them to the sum of the values of the others.
    ///
    /// ```
    /// use wythoff::{Position, Solve, games::{Nim, Wythoff}};
    ///
    /// let other = Nim.grundy(Position::new(1, 2))?;
    /// let wins = Wythoff.moves_to_value(Position::new(4, 4), other)?;
    /// assert_eq!(wins, [Position::new(2, 4), Position::new(4, 2)]);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    fn moves_to_value<H: Heap>(
        &self,
        from: impl AsPosition<H>,
        value: impl Into<Nimber<H>>,
    ) -> Result<Vec<Position<H>>> {
        let (game, from) = (self.sealed_plan(), from.as_position().admitted()?);
        positions_of(game.options_of_value(&from, &value.into().0.admitted()?, &mut game.meter()))
    }

    /// The Grundy values on `board`.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    fn grundy_table(&self, board: Board) -> Result<GrundyTable> {
        self.sealed_plan().table(&Measure::GRUNDY, board)
    }

    /// The misère Grundy value of `position`: 1 if it has no options, and otherwise the least number
    /// that is no option's value. It is 0 exactly at the P-positions of misère play, and is the same
    /// for a game and its [`misere`](Self::misere). These values do not add in a sum of games.
    ///
    /// It costs a [table](Self::misere_grundy_table) up to the position.
    ///
    /// ```
    /// use wythoff::{Nimber, Position, Solve, games::Wythoff};
    ///
    /// assert_eq!(Wythoff.misere_grundy(Position::new(0, 0))?, Nimber::new(1));
    /// assert_eq!(Wythoff.misere_grundy(Position::new(2, 2))?, Nimber::new(0));
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// Blocking, history and comply games. See also [`Solve`].
    fn misere_grundy<H: Heap>(&self, position: impl AsPosition<H>) -> Result<Nimber<H>> {
        measured(&self.sealed_plan(), &position.as_position(), &MISERE_GRUNDY).map(Nimber)
    }

    /// The [misère Grundy values](Self::misere_grundy) on `board`. A cell costs a look-up for each
    /// ray, progression and leap of a [`MoveSet`]. Clauses cost what their Grundy table does, and other
    /// rules a look-up for each option.
    ///
    /// # Errors
    /// As for [`misere_grundy`](Self::misere_grundy).
    fn misere_grundy_table(&self, board: Board) -> Result<GrundyTable> {
        self.sealed_plan().table(&MISERE_GRUNDY, board)
    }

    /// How many moves the game lasts from `position`, when the winner hurries and the loser delays.
    ///
    /// That is 0 without options, else 1 + the least even remoteness of an option, else 1 + the
    /// greatest. So it is even exactly at P-positions. In misère play odd takes the place of even.
    /// It costs a [table](Self::remoteness_table) up to the position.
    ///
    /// # Errors
    /// Blocking, history and comply games. See also [`Solve`].
    fn remoteness<H: Heap>(&self, position: impl AsPosition<H>) -> Result<u64> {
        let game = self.sealed_plan();
        measured(&game, &position.as_position(), &game.remoteness())
    }

    /// The [remoteness](Self::remoteness) of each position on `board`. It costs what
    /// [`misere_grundy_table`](Self::misere_grundy_table) does, but for clauses a look-up for each move to
    /// or from a P-position.
    ///
    /// # Errors
    /// As for [`remoteness`](Self::remoteness).
    fn remoteness_table(&self, board: Board) -> Result<RemotenessTable> {
        let game = self.sealed_plan();
        game.table(&game.remoteness(), board).map(RemotenessTable)
    }

    /// The move that wins soonest or, from a lost position, resists longest: the first such, in
    /// order. `None` if there is no move. It costs twice what [`remoteness`](Self::remoteness) does.
    ///
    /// ```
    /// use wythoff::{Position, Solve, games::Wythoff};
    ///
    /// let at = Position::new(7, 8);
    /// assert_eq!(Wythoff.winning_moves(at)?, [Position::new(1, 2), Position::new(7, 4)]);
    /// assert_eq!(Wythoff.optimal_move(at)?, Some(Position::new(1, 2)));
    /// assert_eq!(Wythoff.remoteness(at)?, 3);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`remoteness`](Self::remoteness).
    fn optimal_move<H: Heap>(&self, from: impl AsPosition<H>) -> Result<Option<Position<H>>> {
        self.sealed_plan()
            .optimal(&from.as_position().admitted()?)?
            .map(Point::into_position)
            .transpose()
    }

    /// The cells of `board` whose Grundy value is `value`, in order. For a [`MoveSet`] or clauses it
    /// needs no table, and costs about `value + 1` sieves. Other rules read their table.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    fn cells_of_value(&self, value: impl Into<Nimber>, board: Board) -> Result<Positions> {
        Positions::cells(&self.sealed_plan(), value.into().0, Extent::Board(board))?
            .below(board.width)
    }

    /// The cells with `x ≤ y` whose Grundy value is `value`, in order and without end.
    ///
    /// # Errors
    /// As for [`cells_of_value`](Self::cells_of_value) and [`pairs`](Self::pairs).
    fn pairs_of_value(&self, value: impl Into<Nimber>) -> Result<Positions> {
        Positions::cells(&self.sealed_plan(), value.into().0, Extent::Pairs)
    }

    /// For each `r` in `0..=last`, the period of `G(r, n) − n` in `n`, proved by a repeated state.
    ///
    /// # Errors
    /// Rules whose rows are not known to be a finite-state process. See also [`Solve`].
    fn row_periods(&self, last: u64) -> Result<Vec<RowPeriod>> {
        self.sealed_plan().row_periods(last)
    }

    /// Every P-position on `board`, in order, from the rules alone.
    ///
    /// # Errors
    /// See [`Solve`].
    fn p_positions(&self, board: Board) -> Result<Positions> {
        Positions::on_board(&self.sealed_plan(), board)
    }

    /// Every P-position with `x ≥ start`, in order and without end, from the rules alone. Unlike
    /// [`pairs`](Self::pairs) it needs no symmetry, and lists both sides of the diagonal.
    ///
    /// ```
    /// use wythoff::{Position, Ruleset, Solve};
    ///
    /// let game: Ruleset = "wythoff+leap:1,2".parse()?;
    /// let first = game.p_positions_from(0)?.first(3)?.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(first, [(0, 0), (1, 3), (2, 1)].map(Position::from));
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// A column may have infinitely many P-positions. See also [`Solve`].
    fn p_positions_from(&self, start: u64) -> Result<Positions> {
        Positions::columns(&self.sealed_plan(), 0, start)
    }

    /// The P-positions with `x ≤ y`, in order from `(0, 0)`. The list has no end, unless the game is
    /// proved to have no more.
    ///
    /// # Errors
    /// The game is not symmetric, or a column may have infinitely many P-positions. Use
    /// [`p_positions_from`](Self::p_positions_from) or [`p_positions`](Self::p_positions) for those.
    fn pairs(&self) -> Result<Positions> {
        self.pairs_from(0)
    }

    /// The [pairs](Self::pairs) with `x < bound`.
    ///
    /// # Errors
    /// As for [`pairs`](Self::pairs), and a bound that is sure to pass the memory limit.
    fn pairs_below<N: IntoHeap>(&self, bound: N) -> Result<Positions<N::Heap>> {
        self.pairs_from(N::Heap::default())?.below(bound)
    }

    /// The [pairs](Self::pairs) with `x ≥ start`. A formula jumps there, and the sieve walks.
    ///
    /// # Errors
    /// As for [`pairs`](Self::pairs). See also [`Solve`].
    fn pairs_from<N: IntoHeap>(&self, start: N) -> Result<Positions<N::Heap>> {
        Positions::pairs(&self.sealed_plan(), start.admitted()?)
    }

    /// The [pair](Self::pairs) with index `n`, counted from 0.
    ///
    /// # Errors
    /// As for [`pairs`](Self::pairs), and the game has no more than `n` pairs. See also [`Solve`].
    fn nth_pair<N: IntoHeap>(&self, n: N) -> Result<Position<N::Heap>> {
        self.sealed_plan().nth_pair(&n.admitted()?)?.into_position()
    }

    /// Every `y` for which `(heap, y)` is P, in order. Wythoff's game has one for each heap, and a
    /// blocking game several.
    ///
    /// # Errors
    /// As for [`pairs`](Self::pairs). See also [`Solve`].
    fn partners<N: IntoHeap>(&self, heap: N) -> Result<Vec<N::Heap>> {
        self.sealed_plan().partners(&heap.admitted()?)?.into_iter().map(N::Heap::from_int).collect()
    }

    /// The number of [pairs](Self::pairs) with `x < bound`.
    ///
    /// # Errors
    /// As for [`pairs`](Self::pairs). See also [`Solve`].
    fn count_pairs_below<N: IntoHeap>(&self, bound: N) -> Result<N::Heap> {
        N::Heap::from_int(self.sealed_plan().count_pairs_below(&bound.admitted()?)?)
    }

    /// The telescope's proof that the pairs stay near Wythoff's. It is computed once and kept.
    ///
    /// # Errors
    /// The moves are not Wythoff's plus symmetric leaps, or no certificate closes.
    fn certificate(&self) -> Result<Certificate> {
        self.sealed_plan().certificate()
    }
}

/// Every two-heap type in [`games`](crate::games), [`MoveSet`], [`Ruleset`], and references to them.
impl<G: TwoHeapGame> Solve for G {}

#[inline]
fn in_words<H: Heap>(at: &Position<H>) -> Option<Position> {
    Some(Position::new(at.x.to_word()?, at.y.to_word()?))
}

/// Stands apart so that the formula for machine words is inlined.
#[inline(never)]
fn planned_outcome<H: Heap>(game: &Plan, at: &Position<H>) -> Result<Outcome> {
    game.is_p(&at.admitted()?, &mut game.meter()).map(Outcome::p_if)
}

fn modified(game: &Plan, change: &dyn Fn(&Rules) -> Result<Definition>) -> Result<Ruleset> {
    Ok(Ruleset { plan: game.for_rules(change(&game.rules)?) })
}

fn measured<H: Heap, V: Heap>(game: &Plan, at: &Position<H>, measure: &Measure) -> Result<V> {
    V::from_int(game.measured(&at.admitted()?, measure, &mut game.meter())?)
}

fn winning_moves<H: Heap>(game: &Plan, from: &Position<H>) -> Result<Vec<Position<H>>> {
    match game.word_pairs().zip(in_words(from)) {
        Some((pairs, from)) => Ok(pairs.p_options(from).map(|to| positions::widen(&to)).collect()),
        None => positions_of(game.wins(&from.admitted()?, u64::MAX)),
    }
}

fn legal_moves<H: Heap>(game: &Plan, from: &Position<H>) -> Result<Vec<Position<H>>> {
    let (from, meter) = (from.admitted()?, &mut game.meter());
    game.rules.validate(&from)?;
    let mut options = game.rules.options(from.to_words()?, meter)?;
    options.sort_unstable();
    if !H::IS_WORD {
        // Each heap takes a block of its own.
        meter.afford_memory((size_of::<Position<H>>() + 64) as u128 * options.len() as u128)?;
    }
    Ok(options.iter().map(positions::widen).collect())
}

fn best_move<H: Heap>(
    game: &Plan,
    from: &Position<H>,
    forbidden: &[Position<H>],
) -> Result<Option<Position<H>>> {
    let forbidden = forbidden.iter().map(Position::admitted).collect::<Result<_>>()?;
    game.best(&from.admitted()?, &forbidden)?.map(Point::into_position).transpose()
}

fn positions_of<H: Heap>(points: Result<Vec<Point>>) -> Result<Vec<Position<H>>> {
    points?.into_iter().map(Point::into_position).collect()
}
