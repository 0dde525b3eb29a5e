//! One variant, stated twice: as a move set, and through the `Game` trait.
//!
//! The piece is a queen that may also leap like a camel, one square one way and three the other.
//!
//! ```text
//! cargo run --release --example custom_game
//! ```

mod common;

use std::io::{Write, stdout};
use std::process::ExitCode;

use wythoff::{Game, MoveSet, Position, Result, Search, Solve};

/// Any rules at all can be a `Game`, over any type of position.
struct QueenCamel;

impl Game for QueenCamel {
    type Position = (u64, u64);

    fn options(&self, &(x, y): &(u64, u64)) -> impl Iterator<Item = (u64, u64)> {
        let queen = (1..=x.max(y)).flat_map(|t| [(t, 0), (0, t), (t, t)]);
        let moves = queen.chain([(1, 3), (3, 1)]);
        moves.filter_map(move |(i, j)| Some((x.checked_sub(i)?, y.checked_sub(j)?)))
    }
}

fn run() -> Result<()> {
    let mut out = stdout();
    let wins = Search::new(QueenCamel).winning_moves(&(10, 14))?;
    writeln!(out, "by search, (10, 14) is won by moving to {wins:?}")?;

    // Rules that a move set can state get the fast engine, and often heaps of any size.
    let game = MoveSet::wythoff().leap(1, 3)?.mirrored();
    let wins = game.winning_moves(Position::new(10, 14))?;
    writeln!(out, "as {game}, (10, 14) is won by moving to {wins:?}")?;
    writeln!(out, "pair number 10^18 is {}", game.nth_pair(10u64.pow(18))?)?;
    Ok(())
}

fn main() -> ExitCode {
    common::exit(run())
}
