//! Imitation Nim, and the blocking game that has the same pairs.
//!
//! Larsson, "2-pile Nim with a restricted number of move-size imitations", arXiv 0710.3632.

mod pairs;
mod player;
mod position;
mod recursion;

use std::any::Any;
use std::sync::Arc;

pub use player::ImitationPlayer;
pub use position::ImitationPosition;

use self::player::Strategy;
use self::position::MidGame;
use crate::arith::Int;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Source};
use crate::error::Result;
use crate::formula::beams::Beams;
use crate::formula::pair_theorem::PairTheorem;
use crate::formula::pairs::{PairFormula, Pairs};
use crate::game::Game;
use crate::games::{Aside, built_in, m_wythoff};
use crate::limits::{Buffer, Limits, Meter};
use crate::plan::Plan;
use crate::position::{Point, Position};
use crate::rules::convention::{Blocking, Convention};
use crate::rules::moves::{MoveSet, checked_parameter};
use crate::rules::region::Region;
use crate::rules::rulebook::{Facts, Rulebook, listed};
use crate::rules::{Definition, Moves, Rules};
use crate::solver::{Solver, Wanted, value_by_outcome};

/// Imitation Nim `(p, m)`: two-heap Nim in which nobody may imitate on `p` moves in a row.
///
/// When a player takes `t` from the shorter heap (either, if they are equal), to answer by taking
/// from `t` to `t + m − 1` from the other heap is to *imitate*.
///
/// [`Solve`](crate::Solve) answers for starting positions, which have no history. Those that are P
/// are the pairs `(a(n), a(n) + m⌊n/p⌋)` and their mirrors, where `a(n)` is the least number in no
/// earlier pair (Larsson, arXiv 0710.3632). A winning move leaves a history behind, so the heaps
/// that it reaches need not be a pair: go on from there with [`player`](Self::player). The
/// [`Game`] is played on [`ImitationPosition`]s.
///
/// A question about heaps of `b` bits takes O(`b²(1 + p/m)`) additions and short divisions.
///
/// ```
/// use wythoff::{Position, Solve, games::ImitationNim};
///
/// let pairs = ImitationNim::new(2, 1)?.pairs_below(8)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(pairs, [(0, 0), (1, 1), (2, 3), (4, 5), (6, 8), (7, 9)].map(Position::from));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImitationNim(Plan, Aside<Strategy>);

built_in!(ImitationNim);

impl ImitationNim {
    /// The game with the given `p` and `m`. With `p = 1` its pairs are m-Wythoff's.
    ///
    /// # Errors
    /// `p` or `m` is zero or past 2⁶⁰.
    pub fn new(p: u64, m: u64) -> Result<Self> {
        let parameters = Parameters::new(p, m)?;
        let strategy = Strategy { parameters, pairs: Aside(parameters.pairs()) };
        let starts = Moves::Book(Arc::new(strategy.clone()));
        Ok(Self(Definition::new(format!("imitation:{p},{m}"), starts).into(), Aside(strategy)))
    }

    /// The game that `rules` are, if they are Imitation Nim's.
    pub(crate) fn of(rules: &Rules) -> Option<Self> {
        let strategy: &Strategy = (rules.book()? as &dyn Any).downcast_ref()?;
        Some(Self(rules.clone().into(), Aside(strategy.clone())))
    }

    /// Perfect play from positions that have a history.
    #[must_use]
    pub fn player(&self) -> ImitationPlayer {
        ImitationPlayer { strategy: Strategy::clone(&self.1), limits: Limits::new() }
    }
}

impl Game for ImitationNim {
    type Position = ImitationPosition;

    fn options(&self, from: &ImitationPosition) -> impl Iterator<Item = ImitationPosition> {
        let ImitationPosition { heaps: Position { x, y }, lead, streak } = *from;
        let state = MidGame { heaps: from.heaps.to_point(), lead: lead.into(), streak };
        let parameters @ Parameters { p, m } = self.1.parameters;
        // The forbidden takes are stepped over, since there may be very many.
        let sizes = move |heap: u64, other: u64| {
            let forbids = lead > 0 && streak >= p - 1 && heap > other;
            let resumed = if forbids { heap.saturating_sub(lead) + 1 } else { 0 };
            (0..resumed.saturating_sub(m)).chain(resumed..heap)
        };
        let row = sizes(x, y).map(move |x| Position::new(x, y));
        let column = sizes(y, x).map(move |y| Position::new(x, y));
        row.chain(column)
            .filter_map(move |to| state.after(to.to_point(), parameters)?.into_position().ok())
    }

    fn validate(&self, position: &ImitationPosition) -> Result<()> {
        position.checked_state(self.1.parameters).map(drop)
    }
}

/// m-Wythoff where the opponent may forbid up to `p − 1` moves that take the same from both heaps.
///
/// Its P-positions are the starting positions that are P in [`ImitationNim`] with the same `p` and
/// `m` (Larsson, arXiv 0710.3632), and are found at the same cost.
///
/// ```
/// use wythoff::{Outcome, Position, Solve, games::DiagonalBlocking};
///
/// let game = DiagonalBlocking::new(2, 1)?;
/// assert_eq!(game.outcome(Position::new(4, 5))?, Outcome::P);
/// assert_eq!(game.moves_to_forbid(Position::new(4, 5))?, [Position::new(2, 3)]);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DiagonalBlocking(Plan);

built_in!(DiagonalBlocking);

impl DiagonalBlocking {
    /// The game with the given `p` and `m`. With `p = 1` it is m-Wythoff. Each game keeps its
    /// paper's order, so [`RookBlocking`](crate::games::RookBlocking) takes them the other way round.
    ///
    /// # Errors
    /// `p` or `m` is zero or past 2⁶⁰.
    pub fn new(p: u64, m: u64) -> Result<Self> {
        Parameters::new(p, m)?;
        let moves = Moves::Set(m_wythoff::moves(m)?);
        let mut game = Definition::new(format!("diagonal-blocking:{p},{m}"), moves);
        let only = Some(MoveSet::new().ray(1, 1)?);
        game.convention.blocking = (p > 1).then_some(Blocking { k: p, only });
        Ok(Self(game.into()))
    }
}

/// The theorem of [`DiagonalBlocking`].
pub(super) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    let moves = rules.move_set().filter(|_| rules.region.is_whole() && !rules.convention.misere)?;
    let Blocking { k, only } = rules.convention.blocking.as_ref()?;
    let m = m_wythoff::width(moves).filter(|_| *only == MoveSet::new().ray(1, 1).ok())?;
    Some(Arc::new(PairTheorem::new(Parameters { p: *k, m }.pairs(), moves)))
}

/// Both lie in `1..=2⁶⁰`.
#[derive(Clone, Copy, Debug)]
struct Parameters {
    p: u64,
    m: u64,
}

impl Parameters {
    fn new(p: u64, m: u64) -> Result<Self> {
        Ok(Self { p: checked_parameter("p", p)?, m: checked_parameter("m", m)? })
    }

    fn pairs(self) -> Arc<dyn PairFormula> {
        match (self.p == 1).then(|| m_wythoff::beam(self.m, 1)).flatten() {
            Some(beam) => Arc::new(Beams::from(beam)),
            None => Arc::new(self),
        }
    }
}

/// The starting positions, as a two-heap game. Any move of Nim may be the first.
impl Rulebook for Strategy {
    fn options(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>> {
        listed(u128::from(from.x) + u128::from(from.y), MoveSet::nim().options(&from), meter)
    }

    fn allows(&self, from: &Point, to: &Point, _: &mut Meter) -> Result<bool> {
        Ok(MidGame::without_history(from.clone()).after(to.clone(), self.parameters).is_some())
    }

    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        Some(Arc::new(self.clone()))
    }

    fn facts(&self) -> Facts {
        let reason = "a position of Imitation Nim has a history besides its heaps; use \
            ImitationNim::player, or Search";
        Facts { special_play: Some(reason), ..Facts::SIEVED_PAIRS }
    }

    fn source(
        &self,
        _: &Region,
        _: &Convention,
        extent: Extent,
        _: &mut Meter,
    ) -> Result<Option<Box<dyn Source>>> {
        Ok(Some(recursion::source(self.parameters, extent)))
    }
}

impl Solver for Strategy {
    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        let (short, long) = ((&at.x).min(&at.y), (&at.x).max(&at.y));
        value_by_outcome(self.pairs.contains(short, long, meter)?, measure)
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let wins = self.wins(&MidGame::without_history(from.clone()), wanted.most, meter)?;
        Buffer::collect(wins.into_iter().map(|win| win.heaps), meter)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        Some(&**self.pairs)
    }
}
