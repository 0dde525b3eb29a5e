//! The moves of a game: a move set, clauses, and positions at which play ends.

use super::clause::{Clause, ClauseKind, Shift};
use super::condition::{Condition, count_cases, mirror_image, tidy};
use super::decide::Decider;
use super::linear::{MAX_COEFFICIENT, MAX_CONSTANT};
use super::plain;
use crate::error::{Error, Result};
use crate::position::{Point, Position};
use crate::rules::moves::MoveSet;

/// The most clauses in a game, and the most terminal sets, where one and its mirror count once.
pub const MAX_CLAUSES: usize = 256;
/// The most conditions in a clause, where each link of a chain is one.
pub const MAX_CONDITIONS: usize = 32;
/// The most cases in a clause. Each `!=` doubles them, and each `!= … mod m` multiplies them by
/// `m − 1`.
pub const MAX_CASES: u64 = 1024;

/// The moves of a two-heap game, as linear conditions on the move and the position.
///
/// A move is legal when any part allows it. The [module](crate::clauses) has the text form. Two
/// sets are equal when they have the same parts. A [`Ruleset`](crate::Ruleset) made from one goes
/// further, and compares them simplified. A clause that allows no move adds no part.
///
/// ```
/// use wythoff::clauses::{ClauseSet, I, J};
/// use wythoff::{MoveSet, Position};
///
/// let sector = [I.above(0), I.at_most(J), J.below(2 * I + 2)];
/// let rules = ClauseSet::from(MoveSet::nim()).take(sector)?.mirrored();
/// assert!(rules.contains(Position::new(9, 9), Position::new(4, 7)));
/// assert_eq!(rules, "nim+take:(0<i<=j<2i+2)+mirror".parse()?);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClauseSet {
    /// The rays, leaps, progressions and band.
    pub(crate) plain: MoveSet,
    /// Sorted. They may overlap each other and `plain`.
    pub(crate) clauses: Vec<Clause>,
    /// Sorted. A position that meets all the conditions of any one of these has no options. They
    /// use only `x` and `y`.
    pub(crate) terminals: Vec<Vec<Condition>>,
}

impl ClauseSet {
    /// No moves at all.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds every move in which no heap rises and all the conditions hold: `take` in the text form.
    ///
    /// # Errors
    /// There is no condition, a modulus is not positive, a [limit](crate::clauses#limits) is
    /// passed, or there is a terminal set already.
    pub fn take(mut self, conditions: impl IntoIterator<Item = Condition>) -> Result<Self> {
        self.add_clause(&[ClauseKind::Take], &Vec::from_iter(conditions)).map(|_| self)
    }

    /// Adds every move that lowers `x + y` and meets all the conditions, so one heap may rise:
    /// `move` in the text form.
    ///
    /// # Errors
    /// As for [`take`](Self::take).
    pub fn moving(mut self, conditions: impl IntoIterator<Item = Condition>) -> Result<Self> {
        self.add_clause(&[ClauseKind::Move], &Vec::from_iter(conditions)).map(|_| self)
    }

    /// Adds every move that keeps `x + y` and meets all the conditions, so that tokens go from one
    /// heap to the other: `shift` in the text form.
    ///
    /// # Errors
    /// As for [`take`](Self::take), or two shifts go opposite ways, so that play might not end.
    pub fn shift(mut self, conditions: impl IntoIterator<Item = Condition>) -> Result<Self> {
        self.add_clause(&ClauseKind::SHIFTS, &Vec::from_iter(conditions)).map(|_| self)
    }

    /// Ends play at the positions that meet all the conditions. No move may be added afterwards.
    ///
    /// # Errors
    /// There is no condition, one speaks of more than [`X`](super::X) and [`Y`](super::Y), a
    /// modulus is not positive, or a [limit](crate::clauses#limits) is passed.
    pub fn terminal(mut self, conditions: impl IntoIterator<Item = Condition>) -> Result<Self> {
        self.add_terminal(&Vec::from_iter(conditions)).map(|_| self)
    }

    /// Adds the rays, leaps, progressions and band of `moves`.
    ///
    /// # Errors
    /// A [limit](crate::clauses#limits) is passed, or there is a terminal set already.
    pub fn with_moves(self, moves: &MoveSet) -> Result<Self> {
        self.with_plain(|plain| plain.union(moves).within_limit())
    }

    /// Adds the mirror image of every part, so that both heaps are treated alike. A
    /// [shift](Self::shift) gets none, as that would go the opposite way.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        self.plain = self.plain.mirrored();
        for clause in self.clauses.clone().iter().filter(|clause| clause.shift().is_none()) {
            insert(&mut self.clauses, clause.mirrored());
        }
        for set in self.terminals.clone() {
            insert(&mut self.terminals, mirror_image(&set));
        }
        self
    }

    /// [`mirrored`](Self::mirrored), which refuses a shift.
    pub(crate) fn mirrored_in_full(self) -> Result<Self> {
        match self.clauses.iter().find(|clause| clause.shift().is_some()) {
            Some(shift) => Err(opposing(shift, &shift.mirrored())),
            None => Ok(self.mirrored()),
        }
    }

    /// The same game with the heaps swapped.
    pub(crate) fn transposed(&self) -> Self {
        let mut clauses: Vec<_> = self.clauses.iter().map(Clause::mirrored).collect();
        let mut terminals: Vec<_> = self.terminals.iter().map(|set| mirror_image(set)).collect();
        clauses.sort_unstable();
        terminals.sort_unstable();
        Self { plain: self.plain.transposed(), clauses, terminals }
    }

    /// Whether one move leads from `from` to `to`.
    #[must_use]
    pub fn contains(&self, from: Position, to: Position) -> bool {
        self.allows(&from.to_point(), &to.to_point())
    }

    /// [`contains`](Self::contains), for heaps of any size.
    pub(crate) fn allows(&self, from: &Point, to: &Point) -> bool {
        !self.is_terminal(from)
            && (from.minus(to).is_some_and(|taken| self.plain.contains_point(&taken))
                || self.clauses.iter().any(|clause| clause.allows(from, to)))
    }

    /// Whether `at` has been declared to have no options.
    pub(crate) fn is_terminal(&self, at: &Point) -> bool {
        self.terminals.iter().any(|set| set.iter().all(|condition| condition.holds(at, at)))
    }

    /// Whether it is a move set and nothing more.
    pub(crate) fn is_plain(&self) -> bool {
        self.clauses.is_empty() && self.terminals.is_empty()
    }

    /// Whether it has a `move` or a `shift`, under which play may leave a board.
    pub(crate) fn may_raise_a_heap(&self) -> bool {
        self.clauses.iter().any(|clause| clause.kind != ClauseKind::Take)
    }

    /// The way that its shifts go, if it has any.
    pub(crate) fn way_of_shifts(&self) -> Option<Shift> {
        self.clauses.iter().find_map(Clause::shift)
    }

    /// Every move, terminal sets aside, as a union of conjunctions with nothing left implied.
    pub(crate) fn union(&self) -> Vec<Vec<Condition>> {
        let clauses = self.clauses.iter().cloned().chain(plain::clauses(&self.plain));
        clauses.map(|clause| clause.all_conditions()).collect()
    }

    /// Has `add` add to the move set.
    pub(crate) fn with_plain(
        mut self,
        add: impl FnOnce(MoveSet) -> Result<MoveSet>,
    ) -> Result<Self> {
        self.require_no_terminal()?;
        self.plain = add(self.plain)?;
        if !self.clauses.is_empty() {
            plain::check_runs(&self.plain)?;
        }
        Ok(self)
    }

    /// Adds the moves of any of `kinds` that meet `conditions`, and tells whether there may be one.
    pub(crate) fn add_clause(&mut self, kinds: &[ClauseKind], given: &[Condition]) -> Result<bool> {
        let (conditions, mut has_move) = (checked(given)?, false);
        self.require_no_terminal()?;
        plain::check_runs(&self.plain)?;
        for &kind in kinds {
            let mut clause = Clause { kind, conditions: conditions.clone() };
            let way = clause.shift();
            clause.conditions.retain(|&other| Some(other) != way.map(Shift::condition));
            // The text form has no way to state a clause without a move.
            if Decider::new().refutes(&clause.all_conditions()) {
                continue;
            }
            let back = way.map(|way| ClauseKind::Shift(way.reversed()));
            if let Some(other) = self.clauses.iter().find(|other| Some(other.kind) == back) {
                return Err(opposing(other, &clause));
            }
            insert(&mut self.clauses, clause);
            has_move = true;
        }
        check_count(&self.clauses, Clause::mirrored, "the number of clauses").map(|()| has_move)
    }

    /// Adds a terminal set, and tells whether it may have a position.
    pub(crate) fn add_terminal(&mut self, given: &[Condition]) -> Result<bool> {
        if given.iter().any(|condition| (condition.form.u, condition.form.v) != (0, 0)) {
            let reason = "a terminal set is one of positions, so it may use only x and y";
            return Err(Error::not_applicable("a condition on the move", reason));
        }
        plain::check_runs(&self.plain)?;
        let set = checked(given)?;
        if Decider::new().refutes(&set) {
            return Ok(false);
        }
        insert(&mut self.terminals, set);
        check_count(&self.terminals, |set| mirror_image(set), "the number of terminal sets")?;
        Ok(true)
    }

    fn require_no_terminal(&self) -> Result<()> {
        if self.terminals.is_empty() {
            return Ok(());
        }
        let reason = "a terminal set ends all moves from its positions, so state the moves first";
        Err(Error::not_applicable("a move after a terminal set", reason))
    }
}

impl From<MoveSet> for ClauseSet {
    fn from(plain: MoveSet) -> Self {
        Self { plain, ..Self::default() }
    }
}

/// The refusal of two shifts that go opposite ways, with a move of each.
fn opposing(first: &Clause, second: &Clause) -> Error {
    let [first, second] = [first, second].map(|clause| {
        match (Decider::new().example(&clause.all_conditions()), clause.shift()) {
            (Some((from, to)), _) => format!("{from} to {to}"),
            (None, Some(Shift::FromX)) => "a shift that may lower x".into(),
            (None, _) => "a shift that may lower y".into(),
        }
    });
    let reason = format!("{first} opposes {second}; so that play ends, all shifts go one way");
    Error::not_applicable("a shift", reason)
}

/// Adds `item` to a sorted list that does not have it.
pub(super) fn insert<T: Ord>(sorted: &mut Vec<T>, item: T) {
    if let Err(place) = sorted.binary_search(&item) {
        sorted.insert(place, item);
    }
}

fn check_count<T: Ord>(sorted: &[T], mirror: fn(&T) -> T, what: &'static str) -> Result<()> {
    let is_first = |item: &&T| {
        let image = mirror(item);
        image >= **item || sorted.binary_search(&image).is_err()
    };
    if sorted.len() > MAX_CLAUSES && sorted.iter().filter(is_first).count() > MAX_CLAUSES {
        return Err(Error::TooLarge { what, limit: MAX_CLAUSES as u64 });
    }
    Ok(())
}

/// The conditions of one clause in normal form, if they are within the limits.
fn checked(conditions: &[Condition]) -> Result<Vec<Condition>> {
    let too_large = |what, limit| Err(Error::TooLarge { what, limit });
    if conditions.is_empty() {
        return Err(Error::invalid_parameter("the number of conditions", 0, "a clause needs one"));
    }
    if conditions.len() > MAX_CONDITIONS {
        return too_large("the number of conditions in a clause", MAX_CONDITIONS as u64);
    }
    for condition in conditions {
        let modulus = condition.modulus().unwrap_or(1);
        if modulus < 1 {
            return Err(Error::invalid_parameter("the modulus", modulus, "it must be at least 1"));
        }
        if condition.form.largest_coefficient() > MAX_COEFFICIENT {
            return too_large("a coefficient in a condition", MAX_COEFFICIENT);
        }
        if !condition.form.is_within_limits() || modulus as u64 > MAX_CONSTANT {
            return too_large("a constant or modulus in a condition", MAX_CONSTANT);
        }
    }
    let conditions = tidy(conditions.iter().copied());
    if count_cases(&conditions) > MAX_CASES {
        return too_large("the number of cases that the != in a clause make", MAX_CASES);
    }
    Ok(conditions)
}
