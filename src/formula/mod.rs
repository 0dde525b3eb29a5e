//! Answers for heaps of any size: Beatty pairs, proved periods, and the telescope.

pub(crate) mod beams;
pub(crate) mod pair_theorem;
pub(crate) mod pairs;
pub(crate) mod row_periods;
pub(crate) mod telescope;
pub(crate) mod words;
