//! What a game carries beside its rules.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

/// A field that equality, hashing and `Debug` pass over: a game's limits, code, or something that
/// follows from its other fields.
#[derive(Clone, Default)]
pub(super) struct Aside<T>(pub(super) T);

impl<T> Deref for Aside<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> PartialEq for Aside<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Aside<T> {}

impl<T> Hash for Aside<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> fmt::Debug for Aside<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
