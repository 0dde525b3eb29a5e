//! The first columns, which are sieved. Every proof and every query starts from them.

use std::ops::RangeInclusive;

use super::state::FrontierState;
use crate::engine::bits::Bits;
use crate::engine::sieve;
use crate::engine::source::{Goal, drain};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Position;
use crate::rules::moves::MoveSet;

/// The pairs to the left of a column, and the bits that they settle.
pub(super) struct Prefix {
    pub(super) pairs: Buffer<Position>,
    /// The first column that was not sieved, and its frontier.
    pub(super) corner: Position,
    /// The rows that are the larger heap of a pair other than (0, 0). Those below the frontier are settled.
    pub(super) taken: Bits,
}

impl Prefix {
    pub(super) fn sieve(moves: &MoveSet, columns: u64, meter: &mut Meter) -> Result<Self> {
        let (source, mut pairs) = (sieve::pairs(moves, false), Buffer::new());
        drain(source, Goal::Columns(columns), 0, meter, |pair, meter| pairs.push(pair, meter))?;

        let top = pairs.iter().map(|pair| u128::from(pair.y) + 1).fold(1, u128::max);
        let (mut diagonals, mut taken) = (Bits::new(top, meter)?, Bits::new(top, meter)?);
        for pair in &pairs {
            diagonals.set(pair.y - pair.x);
            taken.set(pair.y);
        }
        taken.unset(0);
        let corner = Position::new(columns, columns + diagonals.next_clear(0));
        Ok(Self { pairs, corner, taken })
    }

    /// The state at the corner, if the transducer can take over there: no leap may cross the main
    /// diagonal any more, and at least a byte must have been written and not yet read.
    pub(super) fn state(&self, leaps: &[Position]) -> Option<FrontierState> {
        let lowest_unused = self.corner.y - self.corner.x;
        if lowest_unused < 8 || leaps.iter().any(|leap| leap.y >= leap.x + lowest_unused) {
            return None;
        }
        FrontierState::after(&self.pairs, self.corner, leaps)
    }

    /// The least and the greatest `b − a − n`.
    pub(super) fn attained(&self) -> RangeInclusive<i64> {
        let excesses = self.pairs.iter().zip(0..).map(|(pair, n)| (pair.y - pair.x) as i64 - n);
        excesses.fold(0..=0, widened)
    }
}

/// The least range that holds both `range` and `value`.
pub(super) fn widened(range: RangeInclusive<i64>, value: i64) -> RangeInclusive<i64> {
    value.min(*range.start())..=value.max(*range.end())
}
