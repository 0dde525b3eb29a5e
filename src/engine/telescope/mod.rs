//! Wythoff plus finitely many symmetric leaps, at any size.

use std::sync::Arc;

use super::theorem::PairFormula;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::moves::MoveSet;

/// A proof that the pairs of a game stay near a line.
#[derive(Clone, Debug)]
pub struct Certificate;

/// The pairs of `moves`, if they are Wythoff's plus symmetric leaps. Certifies nothing yet.
pub(crate) fn formula(_moves: &MoveSet) -> Option<Arc<dyn PairFormula>> {
    None
}

/// The certificate of `moves`, computed when first needed and kept.
pub(crate) fn certificate(_moves: &MoveSet, _meter: &mut Meter) -> Result<Certificate> {
    Err(Error::out_of_reach("the telescope is not built"))
}
