//! Imitation Nim, and the blocking game that has the same pairs.
//!
//! Larsson, "2-pile Nim with a restricted number of move-size imitations", arXiv 0710.3632.

mod descent;
mod parameters;
mod player;
mod position;
mod recursion;

use std::any::Any;
use std::sync::Arc;

pub use player::ImitationPlayer;
pub use position::ImitationPosition;

use self::descent::Descent;
use self::parameters::Parameters;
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
use crate::games::{built_in, known_by_rules, m_wythoff};
use crate::limits::{Buffer, Meter};
use crate::plan::Plan;
use crate::position::{Point, Position};
use crate::rules::convention::{Blocking, Convention};
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;
use crate::rules::rulebook::{Facts, Rulebook};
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
#[derive(Clone)]
pub struct ImitationNim {
    plan: Plan,
    strategy: Strategy,
}

built_in!(ImitationNim, |this| &this.plan);
known_by_rules!(ImitationNim);

impl ImitationNim {
    /// The game with the given `p` and `m`. With `p = 1` its pairs are m-Wythoff's.
    ///
    /// # Errors
    /// `p` or `m` is zero or past 2⁶⁰.
    pub fn new(p: u64, m: u64) -> Result<Self> {
        let parameters = Parameters::new(p, m)?;
        let strategy = Strategy { parameters, pairs: parameters.pairs() };
        let starts = Arc::new(Starts(strategy.clone()));
        let game = Definition::new(format!("imitation:{p},{m}"), Moves::Book(starts));
        Ok(Self { plan: game.into(), strategy })
    }

    /// The game that `rules` are, if they are Imitation Nim's.
    pub(crate) fn of(rules: &Rules) -> Option<Self> {
        let Starts(strategy) = (rules.book()? as &dyn Any).downcast_ref()?;
        Some(Self { plan: rules.clone().into(), strategy: strategy.clone() })
    }

    /// Perfect play from positions that have a history.
    #[must_use]
    pub fn player(&self) -> ImitationPlayer {
        ImitationPlayer::new(self.strategy.clone())
    }
}

impl Game for ImitationNim {
    type Position = ImitationPosition;

    fn options(&self, from: &ImitationPosition) -> impl Iterator<Item = ImitationPosition> {
        let (state, parameters) = (from.to_state(), self.strategy.parameters);
        // The forbidden takes are stepped over, since there may be very many.
        let Position { x, y } = from.heaps();
        let (lead, forbids) = (from.lead(), from.lead() > 0 && from.streak() >= parameters.p - 1);
        let sizes = move |heap: u64, other: u64| {
            let last = heap.saturating_sub(lead);
            let (gap_start, gap_end) = if forbids && heap > other {
                (last.saturating_sub(parameters.m - 1), last + 1)
            } else {
                (heap, heap)
            };
            (0..gap_start).chain(gap_end..heap)
        };
        let row = sizes(x, y).map(move |x| Position::new(x, y));
        let column = sizes(y, x).map(move |y| Position::new(x, y));
        row.chain(column)
            .filter_map(move |to| state.after(to.to_point(), parameters)?.into_position().ok())
    }

    fn validate(&self, position: &ImitationPosition) -> Result<()> {
        position.checked_state(self.strategy.parameters).map(drop)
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

impl Parameters {
    fn pairs(self) -> Arc<dyn PairFormula> {
        match (self.p == 1).then(|| m_wythoff::beam(self.m, 1)).flatten() {
            Some(beam) => Arc::new(Beams::from(beam)),
            None => Arc::new(Descent(self)),
        }
    }
}

/// The starting positions, as a two-heap game. Any move of Nim may be the first.
struct Starts(Strategy);

impl Rulebook for Starts {
    fn options(&self, from: Position, meter: &mut Meter) -> Result<Buffer<Position>> {
        let mut options = Buffer::with_capacity(u128::from(from.x) + u128::from(from.y), meter)?;
        meter.spend(from.x.saturating_add(from.y))?;
        options.extend(MoveSet::nim().options(&from), meter)?;
        Ok(options)
    }

    fn allows(&self, from: &Point, to: &Point, _: &mut Meter) -> Result<bool> {
        Ok(MidGame::start(from.clone()).after(to.clone(), self.0.parameters).is_some())
    }

    fn theorem(&self) -> Option<Arc<dyn Solver>> {
        Some(Arc::new(Self(self.0.clone())))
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
        Ok(Some(recursion::source(self.0.parameters, extent)))
    }
}

impl Solver for Starts {
    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int> {
        let (short, long) = ((&at.x).min(&at.y), (&at.x).max(&at.y));
        value_by_outcome(self.0.pairs.contains(short, long, meter)?, measure)
    }

    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>> {
        let wins = self.0.wins(&MidGame::start(from.clone()), wanted.most, meter)?;
        Buffer::collect(wins.into_iter().map(|win| win.heaps), meter)
    }

    fn pairs(&self) -> Option<&dyn Pairs> {
        Some(&*self.0.pairs)
    }
}
