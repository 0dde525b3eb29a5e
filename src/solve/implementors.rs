//! The types that answer through [`Solve`].

use super::{Sealed, Solve};
use crate::games::{self, BuiltIn};
use crate::moves::MoveSet;
use crate::ruleset::Ruleset;

impl Sealed for Ruleset {}

impl Solve for Ruleset {
    fn ruleset(&self) -> Ruleset {
        self.clone()
    }
}

impl Sealed for MoveSet {}

impl Solve for MoveSet {
    fn ruleset(&self) -> Ruleset {
        self.clone().into()
    }
}

impl<S: Solve> Sealed for &S {}

impl<S: Solve> Solve for &S {
    fn ruleset(&self) -> Ruleset {
        (**self).ruleset()
    }
}

/// One implementation for each type, so that its documentation shows the questions.
macro_rules! solve_by_rules {
    ($($game:ident),*) => {$(
        impl Sealed for games::$game {}

        impl Solve for games::$game {
            fn ruleset(&self) -> Ruleset {
                Ruleset::new(self.rules().clone())
            }
        }

        impl From<games::$game> for Ruleset {
            fn from(game: games::$game) -> Self {
                game.ruleset()
            }
        }
    )*};
}

solve_by_rules! {
    Nim, Wythoff, MWythoff, Gdwn, Maharaja,
    BlockingWythoff, RookBlocking, Congruence, Shifted, HalfBoard, RationalHeap, BlackWhite,
    ImitationNim, DiagonalBlocking, ProgressionFree,
    Invariant, BeattySolution, ContinuedFractionGame, ShortRules
}
