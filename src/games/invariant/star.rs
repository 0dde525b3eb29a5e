//! The star operator.

use crate::engine::rules::Rules;
use crate::error::{Error, Result};

/// The game whose moves are the P-positions of `rules`.
pub(crate) fn of(_rules: &Rules) -> Result<Rules> {
    Err(Error::out_of_reach("the star operator is not built"))
}
