//! The grid: invariant games whose moves are any set at all, solved on a whole board.
//!
//! **Input.** The moves as a set of [`Cells`]. The P-positions come out as one too, so they can be
//! the moves of the next game.
//!
//! **Idea.** The cells that are N are the sums of a P-position and a move. So a column is settled by
//! shifting earlier columns of P-positions, 64 rows at a time, and taking the rows that they leave
//! open. Where the moves repeat a pattern, one shift serves a whole [shape](shapes) of them.
//!
//! **Example.** With the moves (1, 2) and (2, 1), all of column 0 is P.
//!
//! ```text
//! row                         0  1  2  3  4
//! column 0                    P  P  P  P  P
//! column 1                    P  P  .  .  .
//! column 1, shifted up by 2   .  .  #  #  .
//! column 0, shifted up by 1   .  #  #  #  #
//! column 2, what is left      P  .  .  .  .
//! ```

mod cells;
mod differences;
mod shapes;
mod solver;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use cells::Cells;
pub(crate) use differences::non_differences;
pub(crate) use solver::{Grid, afford, solve};
pub(crate) use values::{each_value, table};
