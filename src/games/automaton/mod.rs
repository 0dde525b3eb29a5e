//! The games that emulate cellular automata, rule 60 and rule 110 among them.

mod position;
mod rows;

use std::ops::RangeInclusive;

pub use position::TapePosition;

use self::rows::each_row;
use super::Aside;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::{Buffer, Limits};
use crate::nimber::Nimber;
use crate::position::{Board, Outcome};
use crate::search::Search;

/// A heap of black and white tokens and a heap of matches, whose outcomes follow a cellular
/// automaton (Larsson, arXiv 1201.1039).
///
/// With `X` tokens and `Y` matches, after a move that took `p` matches, a move takes `m` matches,
/// `1 ≤ m ≤ Y`, and `t` tokens from the top, `min(g(m−1), X) ≤ t ≤ min(gm+p+h, X)`. It may take the
/// last match only if the top `m` tokens that it leaves (all, if fewer) are white.
///
/// ```
/// use wythoff::{Outcome, games::{AutomatonGame, TapePosition}};
///
/// let game = AutomatonGame::rule_60([true]);
/// assert_eq!(game.outcome(TapePosition::new(4, 4, 3))?, Outcome::P);
/// assert!(game.winning_moves(TapePosition::new(4, 5, 1))?.contains(&TapePosition::new(4, 4, 1)));
/// # Ok::<(), wythoff::Error>(())
/// ```
///
/// # The automaton
/// Let `c(x, 0)` be 1 for a black token `x`, and otherwise 0. Let `c(x, y)` be 0 if `c(x−1, y−1)`
/// and `c(x, y−1)` are 0, or if `c(i, y−1)` is 1 for `x−h−1 ≤ i ≤ x+g`, and otherwise 1. With
/// `x = X − gY` and `Y ≥ 1`, a position is P exactly when `c(i, Y)` is 0 for `x−p < i ≤ x` and
/// `c(i, Y−1)` is 1 for `x−p−h ≤ i ≤ x+g`. The methods here play the game and do not rely on this.
///
/// # Cost
/// A few steps for each number of matches and each of the tokens that play can touch, of which
/// there are at most about `(g+h+1)Y + p`. Memory is 16 bytes for each of those tokens.
///
/// # Errors
/// Any question can end at one of the [`Limits`], or with [`Error::OffBoard`] if the previous move
/// took no match.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AutomatonGame {
    g: u64,
    h: u64,
    /// Up to the last black token.
    tape: Vec<bool>,
    limits: Aside<Limits>,
}

impl Game for AutomatonGame {
    type Position = TapePosition;

    fn options(&self, &from: &TapePosition) -> impl Iterator<Item = TapePosition> {
        (1..=from.matches).flat_map(move |taken| {
            let matches = from.matches - taken;
            let left = self.tokens_left(from, taken).rev();
            left.filter(move |&tokens| matches > 0 || self.is_white_on_top(tokens, taken))
                .map(move |tokens| TapePosition::new(tokens, matches, taken))
        })
    }

    fn validate(&self, position: &TapePosition) -> Result<()> {
        if position.previous == 0 {
            return Err(Error::off_board(position, "the previous move took at least one match"));
        }
        Ok(())
    }
}

impl AutomatonGame {
    /// The game with parameters `g` and `h`. `tape` colours the tokens from the bottom of the heap
    /// up, `true` for black. Tokens past its end are white.
    #[must_use]
    pub fn new(g: u64, h: u64, tape: impl AsRef<[bool]>) -> Self {
        let tape = tape.as_ref();
        let end = tape.iter().rposition(|&black| black).map_or(0, |last| last + 1);
        Self { g, h, tape: tape[..end].to_vec(), limits: Aside::default() }
    }

    /// The game with `g = h = 0`, whose automaton is rule 60.
    #[must_use]
    pub fn rule_60(tape: impl AsRef<[bool]>) -> Self {
        Self::new(0, 0, tape)
    }

    /// The game with `g = 1` and `h = 0`, whose automaton is the mirror image of rule 110.
    #[must_use]
    pub fn rule_110(tape: impl AsRef<[bool]>) -> Self {
        Self::new(1, 0, tape)
    }

    /// The same game under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits: Aside(limits), ..self.clone() }
    }

    /// The parameter `g`.
    #[must_use]
    pub fn g(&self) -> u64 {
        self.g
    }

    /// The parameter `h`.
    #[must_use]
    pub fn h(&self) -> u64 {
        self.h
    }

    /// The colours of the tokens from the bottom up, as far as the last black one.
    #[must_use]
    pub fn tape(&self) -> &[bool] {
        &self.tape
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// See [`AutomatonGame`].
    pub fn outcome(&self, position: TapePosition) -> Result<Outcome> {
        Ok(Outcome::p_if(self.winning_move(position)?.is_none()))
    }

    /// Every P-position that one move reaches from `from`, in order.
    ///
    /// # Errors
    /// See [`AutomatonGame`].
    pub fn winning_moves(&self, from: TapePosition) -> Result<Vec<TapePosition>> {
        self.wins(from, usize::MAX)
    }

    /// A winning move or, from a lost position, a shortest one. `None` if there is no move.
    ///
    /// # Errors
    /// See [`AutomatonGame`].
    pub fn best_move(&self, from: TapePosition) -> Result<Option<TapePosition>> {
        Ok(self.winning_move(from)?.or_else(|| self.options(&from).next()))
    }

    /// The Grundy value of `position`. It costs a [`Search`], far more than an outcome.
    ///
    /// # Errors
    /// See [`AutomatonGame`].
    pub fn grundy(&self, position: TapePosition) -> Result<Nimber> {
        self.validate(&position)?;
        // Taking matches alone, or the fewest tokens with them, gives this many options.
        let bytes = u128::from(position.matches) * size_of::<TapePosition>() as u128;
        self.limits.meter().afford_memory(bytes)?;
        Search::new(self).with_limits(self.limits.0.clone()).grundy(&position)
    }

    /// The P-positions after a move that took `previous` matches, in order, with fewer tokens than
    /// the width of `board` and fewer matches than its height. It takes a few steps for each cell.
    ///
    /// # Errors
    /// See [`AutomatonGame`].
    pub fn p_positions(&self, board: Board, previous: u64) -> Result<Vec<TapePosition>> {
        self.validate(&TapePosition::new(0, 0, previous))?;
        let Some(corner) = board.corner() else { return Ok(Vec::new()) };
        let (mut found, meter) = (Buffer::new(), &mut self.limits.meter());
        each_row(self, 0..=corner.x, corner.y, meter, |matches, patience, meter| {
            for (&patience, column) in patience.iter().zip(0..) {
                if matches == 0 || patience >= previous {
                    let tokens = column + self.g * matches;
                    found.push(TapePosition::new(tokens, matches, previous), meter)?;
                }
            }
            Ok(())
        })?;
        found.sort_unstable();
        Ok(found.into_vec())
    }

    fn winning_move(&self, from: TapePosition) -> Result<Option<TapePosition>> {
        self.validate(&from)?;
        if from.matches > 0 && self.tokens_left(from, from.matches).contains(&0) {
            return Ok(Some(TapePosition::new(0, 0, from.matches)));
        }
        Ok(self.wins(from, 1)?.pop())
    }

    /// Up to `most` winning moves, in order.
    fn wins(&self, from: TapePosition, most: usize) -> Result<Vec<TapePosition>> {
        self.validate(&from)?;
        let Some(last_row) = from.matches.checked_sub(1) else { return Ok(Vec::new()) };
        // Every move lands in these columns. Each later one shifts them left by at most `h` and
        // the matches of the move before it, and so does the look at the top tokens.
        let targets = self.tokens_left(from, from.matches);
        if self.g.saturating_mul(last_row) > from.tokens {
            return Ok(vec![TapePosition::new(0, 0, from.matches)]);
        }
        let shift = self.h.saturating_add(1).saturating_mul(from.matches);
        let first = targets.start().saturating_sub(shift);
        let (mut wins, meter) = (Buffer::new(), &mut self.limits.meter());
        each_row(self, first..=from.tokens, last_row, meter, |matches, patience, meter| {
            let taken = from.matches - matches;
            let winning = |column: &u64| patience[(column - first) as usize] >= taken;
            for column in targets.clone().filter(winning).take(most - wins.len()) {
                wins.push(TapePosition::new(column + self.g * matches, matches, taken), meter)?;
            }
            Ok(())
        })?;
        wins.sort_unstable();
        Ok(wins.into_vec())
    }

    /// How many tokens a move may leave if it takes `taken` matches. An amount past `u64` is more
    /// than the heap, so saturating is exact.
    fn tokens_left(&self, from: TapePosition, taken: u64) -> RangeInclusive<u64> {
        let fewest = self.g.saturating_mul(taken - 1);
        let most =
            self.g.saturating_mul(taken).saturating_add(from.previous).saturating_add(self.h);
        from.tokens.saturating_sub(most)..=from.tokens.saturating_sub(fewest)
    }

    /// Whether the top `count` of `tokens` tokens are white.
    fn is_white_on_top(&self, tokens: u64, count: u64) -> bool {
        let on_tape = |token: u64| token.min(self.tape.len() as u64) as usize;
        !self.tape[on_tape(tokens.saturating_sub(count))..on_tape(tokens)].iter().rev().any(|&b| b)
    }
}
