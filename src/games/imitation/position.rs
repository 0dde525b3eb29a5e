//! The positions of Imitation Nim, and its rule.
//!
//! An imitation takes from the longer heap, so it cannot be imitated in turn. Only one player at a
//! time can thus have a run of imitations going, and one counter serves for both.

use std::fmt;

use super::Parameters;
use crate::arith::Int;
use crate::arith::heap::Heap;
use crate::error::{Error, Result};
use crate::position::{Point, Position};

/// A position of [`ImitationNim`](super::ImitationNim): two heaps, and all of the history that
/// still matters.
///
/// [`ImitationPlayer::play`](super::ImitationPlayer::play) keeps the history from move to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImitationPosition<H = u64> {
    pub(super) heaps: Position<H>,
    pub(super) lead: H,
    pub(super) streak: u64,
}

impl<H: Heap> ImitationPosition<H> {
    /// The position before the first move.
    pub fn start(heaps: Position<H>) -> Self {
        Self::new(heaps, H::default(), 0)
    }

    /// A position in mid-game, with the given [`lead`](Self::lead) and [`streak`](Self::streak).
    ///
    /// A game refuses it as [`Error::OffBoard`] if the heaps differ by less than the lead, or if
    /// the streak is `p` or more.
    pub const fn new(heaps: Position<H>, lead: H, streak: u64) -> Self {
        Self { heaps, lead, streak }
    }

    /// The two heaps.
    pub fn heaps(&self) -> Position<H> {
        self.heaps.clone()
    }

    /// What the last move took, if it took from the shorter heap and so can be imitated. Otherwise 0.
    pub fn lead(&self) -> H {
        self.lead.clone()
    }

    /// How many moves in a row have been imitations: the mover's if there is a lead, and otherwise
    /// the opponent's.
    pub fn streak(&self) -> u64 {
        self.streak
    }

    pub(super) fn checked_state(&self, Parameters { p, .. }: Parameters) -> Result<MidGame> {
        let (heaps, lead) = (self.heaps.admitted()?, self.lead.admitted()?);
        let state = MidGame { heaps, lead, streak: self.streak };
        if state.streak >= p {
            return Err(Error::off_board(self, format!("the streak must be less than p = {p}")));
        }
        if state.lead > state.difference() {
            let reason = "a lead is taken from the shorter heap, so the heaps differ by as much";
            return Err(Error::off_board(self, reason));
        }
        Ok(state)
    }
}

impl<H: Heap> From<Position<H>> for ImitationPosition<H> {
    fn from(heaps: Position<H>) -> Self {
        Self::start(heaps)
    }
}

impl<H: Heap> fmt::Display for ImitationPosition<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with lead {} and streak {}", self.heaps, self.lead, self.streak)
    }
}

/// An [`ImitationPosition`] of any size.
pub(super) type MidGame = ImitationPosition<Int>;

impl MidGame {
    pub(super) fn without_history(heaps: Point) -> Self {
        Self { heaps, lead: Int::ZERO, streak: 0 }
    }

    pub(super) fn into_position<H: Heap>(self) -> Result<ImitationPosition<H>> {
        let (heaps, lead) = (self.heaps.into_position()?, H::from_int(self.lead)?);
        Ok(ImitationPosition { heaps, lead, streak: self.streak })
    }

    pub(super) fn difference(&self) -> Int {
        (&self.heaps.x - &self.heaps.y).abs()
    }

    /// The streak that the opponent brings to answering a lead made now.
    pub(super) fn opponent_streak(&self) -> u64 {
        if self.lead == Int::ZERO { self.streak } else { 0 }
    }

    /// The position after the move to `heaps`, if that is legal.
    pub(super) fn after(&self, heaps: Point, Parameters { p, m }: Parameters) -> Option<Self> {
        let Point { x, y } = &self.heaps;
        let (taken, from_shorter) = match self.heaps.minus(&heaps)? {
            Point { x: Int::Small(0), y: Int::Small(0) } => return None,
            Point { x: taken, y: Int::Small(0) } => (taken, x <= y),
            Point { x: Int::Small(0), y: taken } => (taken, y <= x),
            _ => return None,
        };
        if from_shorter {
            Some(Self { heaps, lead: taken, streak: self.opponent_streak() })
        } else if self.lead != Int::ZERO && self.lead <= taken && taken < &self.lead + m {
            (self.streak < p - 1)
                .then(|| Self { streak: self.streak + 1, ..Self::without_history(heaps) })
        } else {
            Some(Self::without_history(heaps))
        }
    }
}
