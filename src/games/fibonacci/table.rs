//! A table of Fibonacci nim's Grundy values, kept as the few steps of each heap's row.

use std::fmt;
use std::ops::ControlFlow::Continue;

use super::passes::{afford, each_run};
use super::position::FibonacciPosition;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::nimber::Nimber;

/// The Grundy values of [`FibonacciNim`](super::FibonacciNim) for every heap below a bound, under
/// every limit.
///
/// ```
/// use wythoff::Nimber;
/// use wythoff::games::{FibonacciNim, FibonacciPosition};
///
/// let table = FibonacciNim::new().grundy_table(100)?;
/// assert_eq!(table.get(FibonacciPosition::new(12, 3)), Some(Nimber::new(3)));
/// assert_eq!(table.get(FibonacciPosition::new(100, 3)), None);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FibonacciTable {
    /// Where the steps of each heap end.
    ends: Vec<usize>,
    steps: Vec<ValueStep>,
}

/// A heap has `value` from `limit` up to its next step.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct ValueStep {
    limit: u32,
    value: u32,
}

impl FibonacciTable {
    /// Steps are found by value and kept by heap, so a first run counts them.
    pub(super) fn new(bound: u64, meter: &mut Meter) -> Result<Self> {
        afford(bound, size_of::<(usize, ValueStep)>(), meter)?;
        let (mut ends, mut total) = (Buffer::filled(0, bound.into(), meter)?, 0);
        each_run(bound, meter, |run| {
            ends[run.tokens as usize] += 1;
            Continue(())
        })?;
        ends.iter_mut().for_each(|end| total += std::mem::replace(end, total));
        let mut steps = Buffer::filled(ValueStep::default(), total as u128, meter)?;
        each_run(bound, meter, |run| {
            let end = &mut ends[run.tokens as usize];
            steps[*end] = ValueStep { limit: run.limits.start, value: run.value };
            *end += 1;
            Continue(())
        })?;
        Ok(Self { ends: ends.into_vec(), steps: steps.into_vec() })
    }

    /// The least heap that is not in the table.
    #[must_use]
    pub fn bound(&self) -> u64 {
        self.ends.len() as u64
    }

    /// The value of `position`, by bisecting its heap's steps. `None` past the bound.
    #[must_use]
    pub fn get(&self, position: FibonacciPosition) -> Option<Nimber> {
        let row = self.row(position.tokens)?;
        let reached = row.partition_point(|step| u64::from(step.limit) <= position.limit);
        Some(Nimber(row[reached - 1].value.into()))
    }

    /// Each value that a heap of `tokens` has, after the least limit that gives it. Both rise.
    /// `None` past the bound.
    #[must_use]
    pub fn steps(&self, tokens: u64) -> Option<impl Iterator<Item = (u64, Nimber)>> {
        Some(self.row(tokens)?.iter().map(|step| (step.limit.into(), Nimber(step.value.into()))))
    }

    fn row(&self, tokens: u64) -> Option<&[ValueStep]> {
        let index = usize::try_from(tokens).ok()?;
        let end = *self.ends.get(index)?;
        Some(&self.steps[index.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }
}

impl fmt::Debug for FibonacciTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FibonacciTable").field("bound", &self.bound()).finish_non_exhaustive()
    }
}
