//! Finding the true state at a far column.
//!
//! The chain supplies true bits from a little before some column `P`, but not the state there. So
//! all certified states read them at once. The true state is one of them, and when only one is left
//! it is the true one. It becomes the chain's next level, which supplies true bits from a little
//! before `φP`. That repeats once for each digit of the address.

use std::sync::Arc;

use super::address::Address;
use super::certificate::StateId;
use super::chain::Chain;
use super::prefix::Prefix;
use super::transducer::{Candidates, Transducer};
use super::walk::PairWalk;
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::position::Point;

/// The columns by which each level starts early, at first and at most. When the states merge too
/// late, the whole descent is repeated with twice the margin.
pub(super) const FIRST_MARGIN: i64 = 96;
const LAST_MARGIN: i64 = 1 << 17;

/// What a byte costs in the chain and for one candidate state, and what a level costs at least.
const BYTE_STEPS: u64 = 12;
const STATE_STEPS: u64 = 6;
const LEVEL_STEPS: u64 = 100;

/// Shorter descents are over too soon to be worth a progress report.
const REPORTED_LEVELS: usize = 1 << 16;

/// A walk that has all the pairs that `address` asks for still ahead, and only a few others.
pub(super) fn seek(
    transducer: &Arc<Transducer>,
    address: &Address,
    mut margin: i64,
    meter: &mut Meter,
) -> Result<PairWalk> {
    let prefix = &transducer.prefix;
    meter.afford_steps(address.digits.len() as u128 * u128::from(LEVEL_STEPS))?;
    while margin <= LAST_MARGIN {
        // The path's first steps lie in the prefix or near it, where the chain can just read on.
        let (mut p, mut q, mut digits) = (0, 0, &address.digits[..]);
        while p < prefix.corner.x as i64 + margin {
            let Some((&digit, rest)) = digits.split_first() else {
                return from_prefix(transducer, p as u64, q as u64, meter);
            };
            (p, q, digits) = (p + q + i64::from(digit), p, rest);
        }
        let mut approach = Approach {
            chain: Chain::new(Arc::clone(transducer), digits.len(), meter)?,
            candidates: Candidates::new(transducer),
            margin,
            column: prefix.corner.x as i64 - p,
            count: prefix.pairs.len() as i64 - q,
        };
        if let Some(state) = approach.follow(digits, meter)? {
            let x = &address.column + Int::Small(approach.column.into());
            let count = &address.count + Int::Small(approach.count.into());
            let y = &x + &count - u64::from(transducer.overhang(state).diagonals);
            return Ok(PairWalk::new(approach.chain, state, Point { x, y }, count));
        }
        margin *= 2;
    }
    Err(Error::out_of_reach(format!(
        "the certified states of these leaps do not merge within {} columns",
        margin / 2
    )))
}

/// [`seek`], for a path that ends at `(p, q)`, in the prefix or shortly after it.
fn from_prefix(
    transducer: &Arc<Transducer>,
    p: u64,
    q: u64,
    meter: &mut Meter,
) -> Result<PairWalk> {
    let Prefix { pairs, corner, .. } = &transducer.prefix;
    // Pairs with a < P and b − a < Q have b < P + Q, and at most Q of them can exist.
    let first = pairs.iter().take_while(|pair| pair.x < p && pair.y - pair.x < q).count();
    let chain = Chain::new(Arc::clone(transducer), 0, meter)?;
    let mut walk =
        PairWalk::new(chain, Transducer::START, corner.to_point(), (first as u64).into());
    walk.waiting.extend(&pairs[first..]);
    Ok(walk)
}

/// One try at following a path. With the path at `(P, Q)`, the chain's next bit is that of column
/// `P + column`, which has `Q + count` pairs to its left.
struct Approach<'a> {
    chain: Chain,
    candidates: Candidates<'a>,
    margin: i64,
    column: i64,
    count: i64,
}

impl Approach<'_> {
    /// The state at the end of `digits`, or `None` if the margin is too small.
    fn follow(&mut self, digits: &[bool], meter: &mut Meter) -> Result<Option<StateId>> {
        for (done, &digit) in digits.iter().enumerate() {
            let Some(state) = self.merge(meter)? else { return Ok(None) };
            // Column x with c pairs to its left has its frontier at x + c − diagonals. Of the rows
            // below that, c − 1 − rows are taken, and each of the others starts a pair.
            let overhang = self.chain.transducer().overhang(state);
            let (diagonals, rows) = (i64::from(overhang.diagonals), i64::from(overhang.rows));
            (self.column, self.count) = (
                self.column + self.count - diagonals - i64::from(digit),
                self.column - diagonals + 1 + rows,
            );
            self.chain.raise(state);
            if digits.len() >= REPORTED_LEVELS {
                meter.report(done as u64 + 1, digits.len() as u64);
            }
        }
        // Every earlier pair has a < P, b − a < Q and so n < Q and b < P + Q, or the try has failed.
        Ok(self.merge(meter)?.filter(|&state| {
            let overhang = self.chain.transducer().overhang(state);
            self.count - i64::from(overhang.diagonals) + i64::from(overhang.height) <= 0
        }))
    }

    /// Reads on from the margin until one state is left. `None` if that would pass column `P`.
    fn merge(&mut self, meter: &mut Meter) -> Result<Option<StateId>> {
        let start = self.column;
        while self.column + 8 <= -self.margin {
            self.next_byte();
        }
        meter.spend(LEVEL_STEPS + BYTE_STEPS * self.column.abs_diff(start) / 8)?;
        let byte = self.next_byte();
        self.candidates.restart(byte);
        while self.column <= 0 {
            if let &[state] = self.candidates.states() {
                return Ok(Some(state));
            }
            meter.spend(BYTE_STEPS + STATE_STEPS * self.candidates.states().len() as u64)?;
            let byte = self.next_byte();
            self.candidates.read(byte);
        }
        Ok(None)
    }

    #[inline]
    fn next_byte(&mut self) -> u8 {
        let byte = self.chain.next_byte();
        self.column += 8;
        self.count += i64::from(byte.count_zeros());
        byte
    }
}
