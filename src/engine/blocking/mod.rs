//! The sieve for blocking play.

use super::source::{Extent, Source};
use crate::convention::Convention;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::moves::MoveSet;
use crate::region::Region;

/// The P-positions of `moves` on `region`, under a `convention` that has blocking.
pub(crate) fn source(
    _moves: &MoveSet,
    _region: &Region,
    _convention: &Convention,
    _extent: Extent,
    _meter: &mut Meter,
) -> Result<Box<dyn Source>> {
    Err(Error::out_of_reach("the blocking sieve is not built"))
}
