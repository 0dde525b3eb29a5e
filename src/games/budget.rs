//! The limits that a game carries.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::limits::Limits;

/// A game's limits. They are no part of its rules, so equality and hashing pass over them.
#[derive(Clone, Default)]
pub(super) struct Budget(pub(super) Limits);

impl Deref for Budget {
    type Target = Limits;

    fn deref(&self) -> &Limits {
        &self.0
    }
}

impl PartialEq for Budget {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Budget {}

impl Hash for Budget {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
