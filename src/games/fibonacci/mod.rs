//! Fibonacci nim.
//!
//! Larsson and Rubinstein-Salzedo, "Grundy values of Fibonacci nim", arXiv 1410.0332.

mod parts;
mod passes;
mod position;
mod table;

use std::borrow::Borrow;
use std::ops::ControlFlow::{Break, Continue};

pub use position::FibonacciPosition;
pub use table::FibonacciTable;

use crate::arith::heap::Heap;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::games::Aside;
use crate::limits::{Buffer, Limits};
use crate::nimber::Nimber;
use crate::position::Outcome;

/// Fibonacci nim: one heap, from which a move takes at most twice what the last move took.
///
/// A position is P when its limit is less than the smallest part of the heap's
/// [Zeckendorf](crate::arith::Zeckendorf) sum. The next two parts settle the Grundy values 1, 2 and
/// 3 as well (Larsson and Rubinstein-Salzedo, arXiv 1410.0332). Those answers take heaps of any
/// size, at the cost of the numeration, and allocate nothing for `u64`.
///
/// ```
/// use wythoff::games::{FibonacciNim, FibonacciPosition};
/// use wythoff::{Nimber, Outcome};
///
/// let game = FibonacciNim::new();
/// assert_eq!(game.outcome(FibonacciPosition::start(13))?, Outcome::P);
/// assert_eq!(game.winning_takes(FibonacciPosition::start(17))?, [1, 4]);
/// assert_eq!(game.grundy(FibonacciPosition::start(17))?, Nimber::new(7));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FibonacciNim {
    limits: Aside<Limits>,
}

impl FibonacciNim {
    /// The game, under the default limits.
    #[must_use]
    pub const fn new() -> Self {
        Self { limits: Aside(Limits::new()) }
    }

    /// The same game under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits: Aside(limits) }
    }

    /// Who wins from `position`.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn outcome<H: Heap>(&self, position: impl Borrow<FibonacciPosition<H>>) -> Result<Outcome> {
        Ok(Outcome::p_if(parts::small_value(position.borrow(), &self.limits)? == Some(0)))
    }

    /// Every take that wins from `from`, least first. It costs two additions for each Zeckendorf
    /// digit of the limit.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn winning_takes<H: Heap>(
        &self,
        from: impl Borrow<FibonacciPosition<H>>,
    ) -> Result<Vec<H>> {
        parts::winning_takes(from.borrow(), usize::MAX, &self.limits)
    }

    /// The positions that the [winning takes](Self::winning_takes) reach, in the same order.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn winning_moves<H: Heap>(
        &self,
        from: impl Borrow<FibonacciPosition<H>>,
    ) -> Result<Vec<FibonacciPosition<H>>> {
        let from = from.borrow();
        let takes = self.winning_takes::<H>(from)?;
        let (bytes, meter) = (from.tokens.bit_length() / 4, &mut self.limits.meter());
        meter.afford_memory(takes.len() as u128 * u128::from(bytes))?;
        takes.into_iter().map(|take| meter.spend(bytes).and_then(|()| from.take(take))).collect()
    }

    /// The position after the least winning take or, from a lost position, after taking one token.
    /// `None` if there is no move.
    ///
    /// # Errors
    /// A refusal under the [`Limits`].
    pub fn best_move<H: Heap>(
        &self,
        from: impl Borrow<FibonacciPosition<H>>,
    ) -> Result<Option<FibonacciPosition<H>>> {
        let from = from.borrow();
        let take = parts::winning_takes(from, 1, &self.limits)?.pop();
        Ok(from.take(take.unwrap_or_else(|| 1.into())).ok())
    }

    /// The Grundy value of `position`. The values 0 to 3 come from the heap's parts, at any size.
    /// A larger one costs a pass over all smaller heaps for each value up to it, and 8 bytes a heap.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] for a value past 3 on a heap of 2³¹ or more, or a refusal under the
    /// [`Limits`].
    pub fn grundy<H: Heap>(
        &self,
        position: impl Borrow<FibonacciPosition<H>>,
    ) -> Result<Nimber<H>> {
        let position = position.borrow();
        if let Some(value) = parts::small_value(position, &self.limits)? {
            return Ok(Nimber(value.into()));
        }
        let FibonacciPosition { tokens, limit } = within_tables(position)?;
        let mut value = 0;
        passes::each_run(tokens + 1, &mut self.limits.meter(), |run| {
            value = u64::from(run.value);
            let is_found = u64::from(run.tokens) == tokens && limit < run.limits.end.into();
            if is_found { Break(()) } else { Continue(()) }
        })?;
        Ok(Nimber(value.into()))
    }

    /// Every option of `from` whose Grundy value is `value`, by the number taken. The value 0 is
    /// reached at any size. Another costs a [table](Self::grundy_table) up to the heap.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] for a value past 0 on a heap of 2³¹ or more, or a refusal under the
    /// [`Limits`].
    pub fn moves_to_value<H: Heap>(
        &self,
        from: impl Borrow<FibonacciPosition<H>>,
        value: Nimber<H>,
    ) -> Result<Vec<FibonacciPosition<H>>> {
        let from = from.borrow();
        if value.outcome().is_p() {
            return self.winning_moves::<H>(from);
        }
        let from = within_tables(from)?;
        let (table, value) = (self.grundy_table(from.tokens)?, value.0.to_word().map(Nimber));
        let options = self.options(&from).filter(|&to| table.get(to) == value);
        Ok(options.map(|to| FibonacciPosition::new(to.tokens.into(), to.limit.into())).collect())
    }

    /// The Grundy values of the starting positions with fewer than `bound` tokens, by heap.
    ///
    /// It takes one pass for each value that occurs, and 16 bytes a heap.
    ///
    /// ```
    /// let values = wythoff::games::FibonacciNim::new().start_values(8)?;
    /// assert_eq!(values, [0, 0, 0, 0, 3, 0, 4, 4].map(wythoff::Nimber::new));
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// A refusal under the [`Limits`], or [`Error::TooLarge`] for a bound past 2³¹.
    pub fn start_values(&self, bound: u64) -> Result<Vec<Nimber>> {
        let meter = &mut self.limits.meter();
        passes::afford(bound, size_of::<Nimber>(), meter)?;
        let mut values = Buffer::filled(Nimber(0), bound.into(), meter)?;
        passes::each_run(bound, meter, |run| {
            if run.limits.contains(&run.tokens.saturating_sub(1)) {
                values[run.tokens as usize] = Nimber(run.value.into());
            }
            Continue(())
        })?;
        Ok(values.into_vec())
    }

    /// The Grundy values of all positions with fewer than `bound` tokens. It takes about twice the
    /// time of [`start_values`](Self::start_values), and 8 bytes for each distinct value of a heap.
    ///
    /// # Errors
    /// As for [`start_values`](Self::start_values).
    pub fn grundy_table(&self, bound: u64) -> Result<FibonacciTable> {
        FibonacciTable::new(bound, &mut self.limits.meter())
    }
}

/// The same position in machine words, if its heap is one that the passes can reach.
fn within_tables<H: Heap>(position: &FibonacciPosition<H>) -> Result<FibonacciPosition> {
    let word = |heap: &H| heap.to_word().filter(|&heap| heap < passes::MAX_HEAPS);
    let (tokens, limit) = word(&position.tokens).zip(word(&position.limit)).ok_or_else(|| {
        Error::out_of_reach("the heap's parts do not settle it, and tables stop at heaps of 2^31")
    })?;
    Ok(FibonacciPosition { tokens, limit })
}

impl Game for FibonacciNim {
    type Position = FibonacciPosition;

    fn options(&self, from: &FibonacciPosition) -> impl Iterator<Item = FibonacciPosition> {
        (1..=from.limit)
            .map(|take| FibonacciPosition::new(from.tokens - take, take.saturating_mul(2)))
    }
}
