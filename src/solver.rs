//! What a plan asks of each way to an answer, be it a formula, a proof or a sweep.

use std::fmt;
use std::sync::Arc;

use crate::arith::Int;
use crate::engine::measure::Measure;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::pairs::Pairs;
use crate::formula::telescope::Certificate;
use crate::formula::words::WordPairs;
use crate::limits::{Buffer, Meter};
use crate::position::Point;

/// One way to answer questions about one game. A *theorem* is one that needs no sweep.
///
/// It is asked only what it gives a cost for, about positions on the board. It may still say
/// [`Error::OutOfReach`], and the reason reaches the user only if every other solver refuses too.
pub(crate) trait Solver: Send + Sync {
    /// `None` if it has no answer to such a question. The default suits a formula for the
    /// P-positions.
    fn cost(&self, question: Question, _meter: &mut Meter) -> Option<Cost> {
        question.needs_only_outcomes().then_some(Cost::AtLeast(0))
    }

    fn value(&self, at: &Point, measure: &Measure, meter: &mut Meter) -> Result<Int>;

    /// The wanted options of `from`, in any order and with any repeats. A game's own theorem may add
    /// other positions of that value, which the plan drops.
    fn options(&self, from: &Point, wanted: Wanted, meter: &mut Meter) -> Result<Buffer<Point>>;

    /// The pairs, if the game is symmetric and its columns are finite.
    fn pairs(&self) -> Option<&dyn Pairs> {
        None
    }

    /// The cells of Grundy value `value`.
    fn cells(&self, _value: u64, _extent: Extent, _meter: &mut Meter) -> Result<Box<dyn Source>> {
        Err(declined())
    }

    /// Its public name, if it finds every outcome at any size. Finding that out may be work.
    fn method(&self, meter: &mut Meter) -> Option<Method> {
        match self.certificate(meter) {
            None => Some(Method::ClosedForm),
            Some(Err(Error::OutOfReach { .. })) => None,
            Some(_) => Some(Method::Telescope),
        }
    }

    /// The certificate that it needs, if it is the telescope. That is found once, and kept.
    fn certificate(&self, _meter: &mut Meter) -> Option<Result<Certificate>> {
        None
    }

    /// A faster form of the same theorem, for machine words.
    fn word_pairs(&self) -> Option<WordPairs> {
        None
    }

    /// The theorem of the game's star, where that does not follow from the pairs.
    fn under_star(&self) -> Option<Arc<dyn Solver>> {
        None
    }
}

/// A question, as far as its cost depends on it.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    Value(&'a Point, &'a Measure),
    Options(&'a Point, Wanted<'a>),
    /// Anything about the pairs near this column or index.
    Pairs(&'a Int),
    /// The pairs from a near column on, without end.
    Stream,
    /// The cells of one Grundy value.
    Cells,
}

impl Question<'_> {
    /// Whether knowing the P-positions can be enough. They are the cells of Grundy value 0.
    pub(crate) fn needs_only_outcomes(self) -> bool {
        match self {
            Self::Value(_, measure) => matches!(*measure, Measure::Outcome(_) | Measure::GRUNDY),
            Self::Options(_, wanted) => matches!(wanted.measure, Measure::Outcome(_)),
            Self::Pairs(_) | Self::Stream => true,
            Self::Cells => false,
        }
    }

    /// Whether it is for the options of some Grundy value other than 0.
    pub(crate) fn is_for_grundy_options(self) -> bool {
        matches!(self, Self::Options(_, wanted) if *wanted.measure == Measure::GRUNDY)
    }
}

/// The options that have `value` under `measure`. The P-options have the outcome 0.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub(crate) measure: &'a Measure,
    pub(crate) value: &'a Int,
    /// A solver may stop once it has found this many different ones.
    pub(crate) most: u64,
}

/// The steps that a solver expects to take. They decide who is asked first, and never an answer.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    /// About so many, by a method that cannot fail if the limits allow it.
    About(u64),
    /// So many if all goes well, and perhaps very many more.
    AtLeast(u64),
    /// The same, for work whose result is kept for all later questions.
    Learning(u64),
}

impl Cost {
    /// For a solver that is asked only when all the others have refused.
    pub(crate) const LAST: Self = Self::AtLeast(u64::MAX);

    /// [`About`](Self::About), saturated so that it comes before [`LAST`](Self::LAST).
    pub(crate) fn about(steps: u128) -> Self {
        Self::About(steps.min(u128::from(u64::MAX - 1)) as u64)
    }

    pub(crate) fn steps(self) -> u64 {
        let (Self::About(steps) | Self::AtLeast(steps) | Self::Learning(steps)) = self;
        steps
    }
}

/// A refusal that has nothing to tell the user.
pub(crate) fn declined() -> Error {
    Error::out_of_reach("")
}

/// A position's outcome or Grundy value, as far as that follows from whether it is P.
pub(crate) fn value_by_outcome(is_p: bool, measure: &Measure) -> Result<Int> {
    if is_p || matches!(measure, Measure::Outcome(_)) {
        return Ok(u64::from(!is_p).into());
    }
    Err(Error::out_of_reach("these rules have no formula for Grundy values"))
}

/// The way in which outcomes are found. See [`Solve::method`](crate::Solve::method).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A formula, for heaps of any size.
    ClosedForm,
    /// A certified transducer, for heaps of any size. See [`Certificate`](crate::Certificate).
    Telescope,
    /// A sweep over the columns up to the position, with one bit or count for each line of moves.
    Sieve,
    /// Word-parallel marking of the whole board below the position.
    Grid,
    /// Memoised search through every position that play can reach.
    Search,
    /// An automaton that is proved right, for heaps of any size. See [`Proof`](crate::Proof).
    Automaton,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::ClosedForm => "closed form",
            Self::Telescope => "telescope",
            Self::Sieve => "sieve",
            Self::Grid => "grid",
            Self::Search => "search",
            Self::Automaton => "automaton",
        })
    }
}
