//! The moves that meet some conditions all at once.

use super::condition::{Condition, mirror_image};
use super::decide::Decider;
use super::linear::{I, J};
use crate::position::Point;

/// The moves that a [`Clause`] chooses among.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ClauseKind {
    /// Those in which no heap rises.
    Take,
    /// Those that lower the total.
    Move,
    /// Those that keep the total, and go one way.
    Shift(Shift),
}

/// The way that tokens go between the heaps. All shifts of a game go one way, so play ends: by
/// induction on the total, and then on the heap that falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Shift {
    FromX,
    FromY,
}

impl Shift {
    pub(crate) fn reversed(self) -> Self {
        if self == Self::FromX { Self::FromY } else { Self::FromX }
    }

    /// That the heap which gives the tokens falls.
    pub(super) fn condition(self) -> Condition {
        if self == Self::FromX { I.above(0) } else { J.above(0) }
    }
}

impl ClauseKind {
    pub(crate) const SHIFTS: [Self; 2] = [Self::Shift(Shift::FromX), Self::Shift(Shift::FromY)];

    /// What every move of this kind meets, besides that no heap is negative.
    pub(crate) fn implied(self) -> Vec<Condition> {
        let lowers = (I + J).above(0);
        match self {
            Self::Take => vec![I.at_least(0), J.at_least(0), lowers],
            Self::Move => vec![lowers],
            Self::Shift(way) => vec![(I + J).equals(0), way.condition()],
        }
    }
}

/// Why a clause with these `conditions` allows no move, and what to write instead.
pub(crate) fn why_empty(conditions: &[Condition]) -> &'static str {
    let causes = [
        (
            ClauseKind::Take.implied(),
            "a shift keeps x + y; take:(…) states moves that raise no heap",
        ),
        (ClauseKind::Move.implied(), "move:(…) may raise one heap while it lowers x + y"),
        (
            vec![(I + J).equals(0), I.differs_from(0)],
            "it must lower x + y; shift:(…) states moves that keep x + y",
        ),
        (vec![(I + J).below(0)], "no clause may raise x + y; a Game of your own can"),
        (vec![], "its conditions hold only where nothing is taken"),
    ];
    let cause =
        causes.iter().find(|(with, _)| !Decider::new().refutes(&[with, conditions].concat()));
    cause.map_or("no heaps meet all of its conditions", |cause| cause.1)
}

/// Every move of one kind that meets all of the conditions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Clause {
    pub(crate) kind: ClauseKind,
    pub(crate) conditions: Vec<Condition>,
}

impl Clause {
    /// Its conditions, and those that its kind implies.
    pub(crate) fn all_conditions(&self) -> Vec<Condition> {
        [self.kind.implied(), self.conditions.clone()].concat()
    }

    /// The same clause with the heaps swapped.
    pub(crate) fn mirrored(&self) -> Self {
        let kind = self.shift().map_or(self.kind, |way| ClauseKind::Shift(way.reversed()));
        Self { kind, conditions: mirror_image(&self.conditions) }
    }

    pub(crate) fn shift(&self) -> Option<Shift> {
        if let ClauseKind::Shift(way) = self.kind { Some(way) } else { None }
    }

    /// Whether it has the move from `from` to `to`.
    pub(crate) fn allows(&self, from: &Point, to: &Point) -> bool {
        let is_of_kind = match self.kind {
            ClauseKind::Take => to.x <= from.x && to.y <= from.y && to != from,
            ClauseKind::Move => &to.x + &to.y < &from.x + &from.y,
            ClauseKind::Shift(way) => {
                &to.x + &to.y == &from.x + &from.y && way.condition().holds(from, to)
            }
        };
        is_of_kind && self.conditions.iter().all(|condition| condition.holds(from, to))
    }
}
