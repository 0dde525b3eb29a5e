//! Wythoff plus finitely many symmetric leaps, at any size.
//!
//! Let bit `x` be 1 if `x` is the larger heap of an earlier pair, and 0 if column `x` starts a pair.
//! For Maharaja Nim, whose leaps are (1, 2) and (2, 1):
//!
//! ```text
//! x      0  1  2  3  4  5  6  7  8  9
//! bit    0  0  0  1  0  1  1  0  0  0
//! pair   0  3  6  ·  5  ·  ·  10 13 16
//! ```
//!
//! The sieve is a transducer that reads these bits near `x` and writes them near `φx` ([`state`]).
//! A [`certificate`] proves that it has finitely many states. Then the bits near any column follow
//! from those near a column `φ` times smaller ([`seek`]), and so on down to a sieved [`prefix`].
//! The levels form a [`chain`] that goes on yielding bits for ever. `docs/algorithms.md` has the
//! whole argument.

mod address;
mod certificate;
mod chain;
mod prefix;
mod seek;
mod state;
#[cfg(test)]
mod tests;
mod transducer;
mod walk;
mod word_cache;

use std::sync::{Arc, OnceLock};

use address::{Address, Target};
pub use certificate::Certificate;
use prefix::Prefix;
use state::FrontierState;
use transducer::Transducer;
use walk::PairWalk;

use super::pairs::{Diagonals, Narrowed, PairFormula, Pairs, PointStream};
use crate::arith::Int;
use crate::engine::source::Source;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::position::{Point, Position};
use crate::rules::moves::MoveSet;
use crate::solver::Cost;

/// The columns that are sieved. Their frontier is well past the longest leap.
const PREFIX_COLUMNS: u64 = 4 * FrontierState::MAX_LEAP;

/// The most leaps for which a certificate is sought, mirrors included.
const MAX_LEAPS: usize = 256;

/// The least that a certificate takes, and what a question takes once there is one.
const CERTIFICATE_STEPS: u64 = 1 << 18;
const QUESTION_STEPS: u64 = 2_000;

/// The pairs of `moves`, if they are Wythoff's plus symmetric leaps. Certifies nothing yet.
pub(crate) fn formula(moves: &MoveSet) -> Option<Arc<dyn PairFormula>> {
    let applies = !moves.leaps().is_empty()
        && moves.band_width().is_none()
        && moves.progressions() == MoveSet::wythoff().progressions()
        && moves.is_symmetric();
    applies.then(|| Arc::new(Telescope::new(moves, PREFIX_COLUMNS, seek::FIRST_MARGIN)) as _)
}

/// Each heap is in exactly one pair, and each difference belongs to exactly one.
struct Telescope {
    moves: MoveSet,
    /// The columns that are sieved, and those by which a query first tries to start early.
    columns: u64,
    margin: i64,
    /// Once it has been needed: the transducer, or the reason that there is none.
    certified: OnceLock<Result<Arc<Transducer>>>,
}

impl Telescope {
    fn new(moves: &MoveSet, columns: u64, margin: i64) -> Self {
        Self { moves: moves.clone(), columns, margin, certified: OnceLock::new() }
    }

    /// A failure is kept only if it is the game's, and not the meter's.
    fn transducer(&self, meter: &mut Meter) -> Result<Arc<Transducer>> {
        self.certified.get().cloned().unwrap_or_else(|| match self.certify(meter) {
            found @ (Ok(_) | Err(Error::OutOfReach { .. })) => {
                self.certified.get_or_init(|| found).clone()
            }
            limit => limit,
        })
    }

    fn certify(&self, meter: &mut Meter) -> Result<Arc<Transducer>> {
        let leaps: Vec<Position> = self.moves.leaps().iter().copied().collect();
        if leaps.len() > MAX_LEAPS || leaps.iter().any(|leap| leap.y > FrontierState::MAX_LEAP) {
            return Err(Error::out_of_reach(format!(
                "a certificate is sought only for up to {MAX_LEAPS} leaps, each of up to {} tokens a heap",
                FrontierState::MAX_LEAP
            )));
        }
        let prefix = Prefix::sieve(&self.moves, self.columns, meter)?;
        let proof = certificate::prove(&prefix, &leaps, meter)?;
        Transducer::new(prefix, proof, meter).map(Arc::new)
    }

    /// The pairs from shortly before the address whose `target` is `value`.
    fn walk(&self, target: Target, value: &Int, meter: &mut Meter) -> Result<PairWalk> {
        let transducer = self.transducer(meter)?;
        seek::seek(&transducer, &Address::new(target, value, meter)?, self.margin, meter)
    }

    /// The first pair with `a ≥ column`, and the walk that has just passed it.
    fn first_from(&self, column: &Int, meter: &mut Meter) -> Result<(Point, PairWalk)> {
        let mut walk = self.walk(Target::Column, column, meter)?;
        Ok((walk.find(meter, |_, pair| pair.x >= *column)?, walk))
    }
}

impl PairFormula for Telescope {
    fn cost(&self) -> Cost {
        match self.certified.get() {
            None => Cost::Learning(CERTIFICATE_STEPS),
            Some(Ok(_)) => Cost::AtLeast(QUESTION_STEPS),
            Some(Err(_)) => Cost::LAST,
        }
    }

    fn certificate(&self, meter: &mut Meter) -> Option<Result<Certificate>> {
        Some(self.transducer(meter).map(|transducer| transducer.certificate.clone()))
    }

    fn contains(&self, a: &Int, b: &Int, meter: &mut Meter) -> Result<bool> {
        let (pair, _) = self.first_from(a, meter)?;
        Ok(pair.x == *a && pair.y == *b)
    }

    fn on_diagonals(&self, wanted: &Diagonals, meter: &mut Meter) -> Result<Vec<Point>> {
        let Diagonals { low, high, .. } = wanted;
        let mut walk = self.walk(Target::Count, low, meter)?;
        let is_wanted = |_: &Int, pair: &Point| (low..=high).contains(&&(&pair.y - &pair.x));
        let count = (high - low + 1).clamped();
        (0..count).map(|_| walk.find(meter, is_wanted)).collect()
    }
}

impl Pairs for Telescope {
    fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        let (pair, _) = self.first_from(heap, meter)?;
        if pair.x == *heap {
            return Ok(vec![pair.y]);
        }
        Ok(vec![self.walk(Target::Row, heap, meter)?.find(meter, |_, pair| pair.y == *heap)?.x])
    }

    fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        self.walk(Target::Count, n, meter)?.find(meter, |number, _| number == n)
    }

    fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        Ok(self.first_from(bound, meter)?.1.count - 1)
    }

    fn source(&self, from: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        if from >= PairWalk::WORD_COLUMNS {
            return Ok(Narrowed::boxed(self.stream(&from.into(), meter)?));
        }
        Ok(Box::new(self.walk(Target::Column, &from.into(), meter)?))
    }

    fn stream(&self, from: &Int, meter: &mut Meter) -> Result<PointStream> {
        let (mut walk, from) = (self.walk(Target::Column, from, meter)?, from.clone());
        Ok(Box::new(move |meter| walk.find(meter, |_, pair| pair.x >= from)))
    }
}
