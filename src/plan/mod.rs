//! A game's plan: the solvers that suit its rules, and all that they have learned about it.
//!
//! [`Plan::new`] matches rules to [solvers](Solver), and [`engines`] matches them to the kernels that
//! a sweep runs on. No other code chooses a method. Each of the [`questions`] goes to the solvers in
//! a [`race`]. What one of them finds out, such as a proof or a period, it keeps for every clone of
//! the plan.

mod ending;
pub(crate) mod engines;
mod pair_list;
mod periods;
mod proof;
mod questions;
mod race;
mod search;
mod solved;
mod stream;
mod sweep;
mod watched;

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use proof::linear_rules;
pub(crate) use stream::PairStream;

use self::ending::NearEnd;
use self::pair_list::PairList;
use self::periods::Periods;
use self::proof::Prover;
use self::solved::SolvedBoard;
use self::sweep::Sweep;
use crate::engine::measure::Measure;
use crate::error::Result;
use crate::formula::words::WordPairs;
use crate::games::catalog;
use crate::limits::{Limits, Meter};
use crate::position::Board;
use crate::prover::AutomaticSolution;
use crate::rules::{Definition, Rules};
use crate::solver::Solver;

/// Keeps [`Solve`](crate::Solve) to this crate's types, so that it can gain methods.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not one of the crate's two-heap games, so it does not have `Solve`",
    note = "for a `Game` of your own on two heaps, ask `Ruleset::from_game(game)`",
    note = "for any other `Game`, ask `Search::new(game)`"
)]
pub trait TwoHeapGame {
    #[doc(hidden)]
    fn sealed_plan(&self) -> Cow<'_, Plan>;
}

impl<G: TwoHeapGame> TwoHeapGame for &G {
    #[inline]
    fn sealed_plan(&self) -> Cow<'_, Plan> {
        (**self).sealed_plan()
    }
}

/// A game, ready for questions. Two are equal when their rules are.
#[derive(Clone)]
pub struct Plan {
    pub(crate) rules: Rules,
    pub(crate) limits: Limits,
    solvers: Arc<Solvers>,
}

/// What the clones of a plan share.
#[derive(Clone)]
struct Solvers {
    /// Those that take part in a race, each in the place of its kind.
    entries: [Option<Entry>; KINDS],
    use_formulas: bool,
    /// These also work on request, whether or not they have an entry.
    theorem: Option<Arc<dyn Solver>>,
    prover: Arc<Prover>,
    sweep: Arc<Sweep>,
    /// The game's outcomes, as a measure.
    outcome: Measure,
    word_pairs: Option<WordPairs>,
    /// The steps that the solvers which cannot fail have taken so far.
    swept: Arc<AtomicU64>,
}

#[derive(Clone)]
struct Entry {
    kind: Kind,
    solver: Arc<dyn Solver>,
    /// Steps that have been too few for it to learn what it needs.
    too_few: Arc<AtomicU64>,
}

/// A plan has at most one solver of each kind. Of two that cost the same, the earlier is asked first.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    SolvedBoard,
    Periods,
    Theorem,
    Proof,
    PairList,
    NearEnd,
    Sweep,
}

const KINDS: usize = Kind::Sweep as usize + 1;

impl Plan {
    /// The plan for `rules`. It does no work until it is asked a question.
    fn new(rules: Rules, limits: Limits, use_formulas: bool) -> Self {
        let theorem = catalog::theorem(&rules);
        let prover = Arc::new(Prover::new(&rules, use_formulas && theorem.is_some(), None));
        let sweep = Arc::new(Sweep::new(&rules));
        let is_provable = use_formulas && rules.book().is_none() && rules.region.black.is_none();
        let entries = [
            (Kind::SolvedBoard, None),
            (Kind::Periods, Periods::for_rules(&rules, 0)),
            (Kind::Theorem, theorem.clone().filter(|_| use_formulas)),
            (Kind::Proof, is_provable.then(|| Arc::clone(&prover) as _)),
            (Kind::PairList, PairList::for_rules(&rules)),
            (Kind::NearEnd, NearEnd::for_rules(&rules)),
            (Kind::Sweep, Some(Arc::clone(&sweep) as _)),
        ];
        let solvers = Solvers {
            entries: entries.map(|(kind, solver)| Some(Entry::new(kind, solver?))),
            use_formulas,
            word_pairs: theorem.as_ref().filter(|_| use_formulas).and_then(|it| it.word_pairs()),
            theorem,
            prover,
            sweep,
            outcome: Measure::Outcome(rules.convention.clone()),
            swept: Arc::default(),
        };
        Self { rules, limits, solvers: Arc::new(solvers) }
    }

    /// The plan for other rules, under the same settings.
    pub(crate) fn for_rules(&self, definition: Definition) -> Self {
        Self::new(definition.into(), self.limits.clone(), self.solvers.use_formulas)
    }

    pub(crate) fn without_formulas(&self) -> Self {
        let bare = Self::new(self.rules.clone(), self.limits.clone(), false);
        self.solver(Kind::SolvedBoard)
            .into_iter()
            .fold(bare, |bare, solved| bare.with(Kind::SolvedBoard, Arc::clone(solved)))
    }

    pub(crate) fn with_solved(&self, board: Board) -> Result<Self> {
        let solved = SolvedBoard::new(&self.rules, board, &mut self.meter())?;
        Ok(self.clone().with(Kind::SolvedBoard, Arc::new(solved)))
    }

    /// The same plan with `solution` as its proof, which must be for these rules.
    pub(crate) fn with_proof(&self, solution: Arc<AutomaticSolution>) -> Self {
        let has_theorem = self.solver(Kind::Theorem).is_some();
        let prover = Arc::new(Prover::new(&self.rules, has_theorem, Some(solution)));
        let mut plan = self.clone().with(Kind::Proof, Arc::clone(&prover) as _);
        Arc::make_mut(&mut plan.solvers).prover = prover;
        plan
    }

    /// For each of its solvers, a name and the plan that has no other.
    pub(crate) fn each_solver_alone(&self) -> impl Iterator<Item = (String, Self)> {
        self.solvers.entries.iter().flatten().map(|Entry { kind, solver, .. }| {
            let mut bare = self.clone();
            let solvers = Arc::make_mut(&mut bare.solvers);
            solvers.entries.fill(None);
            solvers.word_pairs = solver.word_pairs();
            (format!("{kind:?}"), bare.with(*kind, Arc::clone(solver)))
        })
    }

    /// Opens the account of one call.
    pub(crate) fn meter(&self) -> Meter {
        self.limits.meter()
    }

    /// The game's theorem, even if the plan is to use none.
    pub(crate) fn theorem(&self) -> Option<&dyn Solver> {
        self.solvers.theorem.as_deref()
    }

    /// A formula on machine words that no other solver can beat, so that it needs no race.
    #[inline]
    pub(crate) fn word_pairs(&self) -> Option<&WordPairs> {
        self.solvers.word_pairs.as_ref()
    }

    fn solver(&self, kind: Kind) -> Option<&Arc<dyn Solver>> {
        self.solvers.entries[kind as usize].as_ref().map(|entry| &entry.solver)
    }

    /// The same plan with `solver` in place of any other of its kind.
    fn with(mut self, kind: Kind, solver: Arc<dyn Solver>) -> Self {
        Arc::make_mut(&mut self.solvers).entries[kind as usize] = Some(Entry::new(kind, solver));
        self
    }
}

impl Entry {
    fn new(kind: Kind, solver: Arc<dyn Solver>) -> Self {
        Self { kind, solver, too_few: Arc::default() }
    }
}

/// What a solver has learned. It is whole even if a thread has panicked, as no lock is held while
/// any work is done.
fn locked<T>(kept: &Mutex<T>) -> MutexGuard<'_, T> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}

impl From<Rules> for Plan {
    fn from(rules: Rules) -> Self {
        Self::new(rules, Limits::new(), true)
    }
}

impl From<Definition> for Plan {
    fn from(definition: Definition) -> Self {
        Rules::from(definition).into()
    }
}

impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        self.rules.are_same(&other.rules)
    }
}

impl Eq for Plan {}

impl Hash for Plan {
    fn hash<S: Hasher>(&self, state: &mut S) {
        self.rules.name.canonical().hash(state);
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}
