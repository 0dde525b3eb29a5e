//! What the two-heap game types share: each is a name for its [`Rules`] and their plan.

use crate::error::{Error, Result};
use crate::game::Game;
use crate::position::Position;
use crate::rules::Rules;
use crate::rules::symmetry::Symmetry;

/// A two-heap game of this crate. It has [`Solve`](crate::Solve) through its rules.
pub trait BuiltIn: crate::plan::TwoHeapGame {
    /// The rules.
    fn rules(&self) -> &Rules;
}

/// Implements [`BuiltIn`], `Solve` and `Display` for a type that wraps a plan. With `: Game`, for a move
/// set in normal play, it implements [`Game`] too. A type with no fields gives its rules after `=`.
macro_rules! built_in {
    ($type:ty $(: $game:ident)? = $rules:expr) => {
        impl $type {
            #[inline]
            fn plan() -> &'static $crate::plan::Plan {
                static PLAN: std::sync::OnceLock<$crate::plan::Plan> = std::sync::OnceLock::new();
                PLAN.get_or_init(|| $rules.into())
            }
        }
        $crate::games::built_in!($type $(: $game)?, |_| <$type>::plan());
    };
    ($type:ty $(: $game:ident)?) => {
        $crate::games::built_in!($type $(: $game)?, |this| &this.0);
    };
    ($type:ty, |$this:pat_param| $plan:expr) => {
        impl $crate::games::BuiltIn for $type {
            #[inline]
            fn rules(&self) -> &$crate::rules::Rules {
                let $this = self;
                &$plan.rules
            }
        }

        impl $crate::plan::TwoHeapGame for $type {
            #[inline]
            fn sealed_plan(&self) -> std::borrow::Cow<'_, $crate::plan::Plan> {
                let $this = self;
                std::borrow::Cow::Borrowed($plan)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&$crate::games::BuiltIn::rules(self).name)
            }
        }
    };
    ($type:ty: Game, |$this:pat_param| $plan:expr) => {
        $crate::games::built_in!($type, |$this| $plan);

        impl $crate::Game for $type {
            type Position = $crate::Position;

            fn options(&self, from: &$crate::Position) -> impl Iterator<Item = $crate::Position> {
                $crate::games::BuiltIn::rules(self).plain_options(from)
            }

            fn validate(&self, position: &$crate::Position) -> $crate::Result<()> {
                $crate::games::BuiltIn::rules(self).validate_plain(*position)
            }

            fn symmetry(&self) -> $crate::Symmetry {
                $crate::games::BuiltIn::rules(self).symmetry()
            }
        }
    };
}

pub(crate) use built_in;

impl Rules {
    /// [`Game::options`], for a move set.
    pub(crate) fn plain_options(&self, from: &Position) -> impl Iterator<Item = Position> {
        let options = self.move_set().into_iter().flat_map(|moves| moves.options(from));
        options.filter(|&option| self.region.contains(option))
    }

    /// [`Game::symmetry`].
    pub(crate) fn symmetry(&self) -> Symmetry {
        match self.move_set() {
            _ if !self.facts().symmetric => Symmetry::Unknown,
            Some(moves) => moves.symmetry(),
            None if self.declared().is_declared() => self.declared(),
            None => Symmetry::Mirror,
        }
    }

    /// [`Game::validate`], for a move set.
    pub(super) fn validate_plain(&self, at: Position) -> Result<()> {
        // A solver cannot count the options that are passed over as off the board.
        const LARGEST_HEAP: u64 = 1 << 28;
        self.validate(&at.to_point())?;
        if !self.region.is_whole() && at.x.max(at.y) > LARGEST_HEAP {
            return Err(Error::TooLarge {
                what: "a heap searched on a restricted board",
                limit: LARGEST_HEAP,
            });
        }
        Ok(())
    }
}
