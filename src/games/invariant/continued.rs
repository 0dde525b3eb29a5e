//! Closed-form rules for the Beatty pairs whose slope is [1; k, 1, k, 1, …].

use std::iter::successors;
use std::sync::Arc;

use num_bigint::BigInt;

use super::BeattyPair;
use crate::arith::{Beatty, Int, Quadratic};
use crate::engine::growing::{Growing, Stages};
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::pair_theorem::PairTheorem;
use crate::formula::pairs::Pairs;
use crate::game::Game;
use crate::games::{Aside, built_in, m_wythoff};
use crate::limits::{Buffer, Lease, Meter};
use crate::plan::Plan;
use crate::plan::engines::source_of_moves;
use crate::position::{Board, Point, Position};
use crate::rules::convention::Convention;
use crate::rules::moves::{MoveSet, checked_parameter};
use crate::rules::region::Region;
use crate::rules::rulebook::{Facts, Rulebook, listed};
use crate::rules::{Definition, Moves};
use crate::solver::{Solver, Wanted};

/// The invariant game that is solved by `(⌊nα⌋, ⌊nβ⌋)` for `α = [1; k, 1, k, 1, …]`, which is
/// `(1 + √(1 + 4/k))/2` (Larsson and Weimerskirch, arXiv 1302.0271).
///
/// The moves are those of [k-Wythoff](crate::games::MWythoff), and these. For each `i` in `1..k`,
/// start from `(f, g) = (0, i + 1)` and repeat `(f, g) ← (f + g, kf + (k + 1)g + i)`. After each
/// step `(f, g − 1)` and its mirror are moves.
///
/// Outcomes, pairs, legality and winning moves take heaps of any size. Winning moves cost an
/// outcome for each of those extra moves that fits: about `k` times the number of digits. Its text
/// is `continued-fraction:K`.
///
/// ```
/// use wythoff::{Position, Solve, games::ContinuedFractionGame};
///
/// let game = ContinuedFractionGame::new(2)?;
/// assert_eq!(game.nth_pair(3)?, Position::new(4, 11));
/// assert!(game.is_legal(Position::new(40, 100), Position::new(5, 4))?);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ContinuedFractionGame(Plan, Aside<Book>);

built_in!(ContinuedFractionGame);

impl ContinuedFractionGame {
    /// The game with the given `k`. With `k = 1` it is Wythoff's.
    ///
    /// # Errors
    /// `k` is zero or past 2⁶⁰.
    pub fn new(k: u64) -> Result<Self> {
        let book = Book { k, common: m_wythoff::moves(checked_parameter("k", k)?)? };
        let name = format!("continued-fraction:{k}");
        let rules = match k {
            1 => Definition::of_moves(Some(name), book.common.clone()),
            _ => Definition::new(name, Moves::Book(Arc::new(book.clone()))),
        };
        Ok(Self(rules.into(), Aside(book)))
    }
}

impl Game for ContinuedFractionGame {
    type Position = Position;

    fn options(&self, &from: &Position) -> impl Iterator<Item = Position> {
        self.1.reached(from)
    }
}

/// The pair with α = (k + √(k² + 4k))/(2k).
fn pair(k: u64) -> Result<BeattyPair> {
    let k = BigInt::from(k);
    BeattyPair::completing(Beatty::new(Quadratic::new(k.clone(), 1, &k * (&k + 4), 2 * &k)?)?)
}

/// The `(f, g)` after each step for one `i`.
fn chain(k: u64, i: u64) -> impl Iterator<Item = (Int, Int)> {
    let step = move |(f, g): &(Int, Int)| {
        let next = f + g;
        let grown = &next * k + g + i;
        Some((next, grown))
    };
    successors(Some((Int::ZERO, Int::from(i + 1))), step).skip(1)
}

/// The moves beyond k-Wythoff's that take no more than `most`, once each.
fn extra_moves(k: u64, most: &Point) -> impl Iterator<Item = Point> + use<> {
    let (small, large) = ((&most.x).min(&most.y).clone(), (&most.x).max(&most.y).clone());
    let most = most.clone();
    (1..=chains_up_to(k, &most))
        .flat_map(move |i| {
            let (small, large) = (small.clone(), large.clone());
            let moves = chain(k, i).map(|(f, g)| Point { x: f, y: g - 1 });
            moves.take_while(move |taken| taken.x <= small && taken.y <= large)
        })
        .flat_map(|taken| [taken.clone().mirrored(), taken])
        .filter(move |taken| taken.x <= most.x && taken.y <= most.y)
}

/// The number of `i` whose first move, `(i + 1, (k + 2)i + k)`, or its mirror, fits in `most`.
fn chains_up_to(k: u64, Point { x, y }: &Point) -> u64 {
    let fitting = (x.min(y) - 1).min((x.max(y) - k).div_floor(&(k + 2).into()));
    fitting.min((k - 1).into()).to_u64().unwrap_or(0)
}

/// The steps that one move of a chain counts as, for heaps like `at`'s.
fn chain_steps(at: &Point) -> u64 {
    200 + at.x.bits().max(at.y.bits()) / 4
}

#[derive(Clone)]
struct Book {
    k: u64,
    /// k-Wythoff's moves.
    common: MoveSet,
}

impl Book {
    fn extra_words(&self, most: Position) -> impl Iterator<Item = Position> + use<> {
        extra_moves(self.k, &most.to_point()).filter_map(|taken| taken.to_words().ok())
    }

    fn reached(&self, from: Position) -> impl Iterator<Item = Position> {
        let moves = self.common.within(from).chain(self.extra_words(from));
        moves.filter_map(move |taken| from.minus(taken))
    }

    /// A move set that agrees with the game on `board`.
    fn on(&self, board: Board, meter: &mut Meter) -> Result<MoveSet> {
        const LEAP_BYTES: u128 = 64;
        let corner = board.corner().unwrap_or_default();
        meter.afford_memory(u128::from(chains_up_to(self.k, &corner.to_point())) * LEAP_BYTES)?;
        let mut bytes = Lease::default();
        self.extra_words(corner).try_fold(self.common.clone(), |moves, taken| {
            if taken.x.max(taken.y) > MoveSet::MAX_PARAMETER {
                let what = "a move on the board that is sieved";
                return Err(Error::TooLarge { what, limit: MoveSet::MAX_PARAMETER });
            }
            meter.spend(300)?;
            bytes.grow(2 * LEAP_BYTES, meter)?;
            moves.leap(taken.x, taken.y)?.leap(taken.y, taken.x)
        })
    }
}

impl Rulebook for Book {
    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        let common = PairTheorem::closed_form(pair(self.k).ok()?.beams(), &self.common);
        Some(Arc::new(ContinuedTheorem { k: self.k, common }))
    }

    fn options(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>> {
        listed(self.common.least_options(from), self.reached(from), meter)
    }

    fn allows(&self, from: &Point, to: &Point, meter: &mut Meter) -> Result<bool> {
        let Some(taken) = from.minus(to) else { return Ok(false) };
        if self.common.contains_point(&taken) {
            return Ok(true);
        }
        // After a given number of steps, f and g are linear in i. So f tells which i it must be.
        let (f, g) = ((&taken.x).min(&taken.y), (&taken.x).max(&taken.y) + 1);
        for ((f0, g0), (f1, g1)) in chain(self.k, 0).zip(chain(self.k, 1)) {
            meter.spend(chain_steps(&taken))?;
            if f1 > *f {
                break;
            }
            let (past, stride) = (f - &f0, f1 - &f0);
            if past < &stride * self.k {
                let (i, rest) = past.div_mod(&stride);
                if rest == Int::ZERO && (g1 - &g0) * i + g0 == g {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn facts(&self) -> Facts {
        Facts::SIEVED_PAIRS
    }

    fn moves_on(&self, board: Board, meter: &mut Meter) -> Result<Option<MoveSet>> {
        self.on(board, meter).map(Some)
    }

    fn source(
        &self,
        region: &Region,
        convention: &Convention,
        extent: Extent,
        _: &mut Meter,
    ) -> Result<Option<Box<dyn Source>>> {
        const FIRST_WIDTH: u64 = 256;
        let (book, region, convention) = (self.clone(), region.clone(), convention.clone());
        let stages = SieveStages { book, region, convention, extent };
        Ok(Some(Growing::boxed(stages, FIRST_WIDTH, extent.board().width)))
    }
}

/// The sieve takes finitely many leaps, so each stage gives it those that matter in its columns.
struct SieveStages {
    book: Book,
    region: Region,
    convention: Convention,
    extent: Extent,
}

impl Stages for SieveStages {
    const GROWTH: u64 = 16;

    fn stage(&mut self, width: u64, meter: &mut Meter) -> Result<(Box<dyn Source>, u64)> {
        let moves = self.book.on(Board::new(width, self.extent.board().height), meter)?;
        Ok((source_of_moves(&moves, &self.region, &self.convention, self.extent, meter)?, width))
    }
}

/// The pair, with the targets of k-Wythoff's moves and of the extra ones.
struct ContinuedTheorem {
    k: u64,
    common: PairTheorem,
}

impl Solver for ContinuedTheorem {
    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        self.common.value(at, measure, meter)
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let mut targets = self.common.options(from, wanted, meter)?;
        if targets.len() as u64 >= wanted.most || self.common.is_p(from, meter)? {
            return Ok(targets);
        }
        meter
            .afford_steps(u128::from(chains_up_to(self.k, from)) * u128::from(chain_steps(from)))?;
        for target in extra_moves(self.k, from).filter_map(|taken| from.minus(&taken)) {
            meter.spend(chain_steps(from))?;
            if self.common.is_p(&target, meter)? {
                targets.push(target, meter)?;
            }
        }
        Ok(targets)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        self.common.pairs()
    }
}
