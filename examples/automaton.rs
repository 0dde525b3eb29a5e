//! Prints a cellular automaton beside the outcomes of the game that emulates it.
//!
//! ```text
//! cargo run --release --example automaton                 # rule 110
//! cargo run --release --example automaton -- -g 0         # rule 60
//! cargo run --release --example automaton -- -g 1 -h 1 --tape 1101110111101
//! ```

mod common;

use std::io::{Write, stdout};
use std::process::ExitCode;

use clap::{ArgAction, Parser};
use wythoff::arith::parse_whole;
use wythoff::games::{AutomatonGame, TapePosition};
use wythoff::{Board, Result};

/// Runs the automaton, plays the game, and checks that both give the same P-positions.
///
/// Column x of row y stands for x + gy tokens and y matches.
#[derive(Parser)]
#[command(allow_negative_numbers = true, disable_help_flag = true)]
struct Args {
    /// The game's g: with h = 0, 0 gives rule 60 and 1 gives rule 110, mirrored
    #[arg(short, value_parser = small, default_value = "1")]
    g: u16,
    /// The game's h
    #[arg(short, value_parser = small, default_value = "0")]
    h: u16,
    /// The tokens from the bottom up, 1 for black and 0 for white; all others are white
    #[arg(long, value_parser = binary, default_value = "1")]
    tape: String,
    /// The matches that the previous move took
    #[arg(long, value_name = "P", value_parser = small, default_value = "1")]
    previous: u16,
    /// The columns to show
    #[arg(long, value_name = "N", value_parser = small, default_value = "36")]
    columns: u16,
    /// The rows to show, after the tape
    #[arg(long, value_name = "N", value_parser = small, default_value = "32")]
    rows: u16,
    /// Print help
    #[arg(long, action = ArgAction::Help)]
    help: Option<bool>,
    #[command(flatten)]
    limits: common::LimitFlags,
}

fn small(text: &str) -> Result<u16, String> {
    let number: u64 = parse_whole(text).map_err(|error| error.to_string())?;
    number.try_into().map_err(|_| format!("a picture allows at most {}", u16::MAX))
}

fn binary(text: &str) -> Result<String, &'static str> {
    let is_binary = text.chars().all(|digit| matches!(digit, '0' | '1'));
    is_binary.then(|| text.to_owned()).ok_or("a tape is a string of 0s and 1s")
}

/// One row of the automaton: for each cell from 0 on, the length of the black run that ends there.
struct Row(Vec<i64>);

impl Row {
    fn new(cells: impl Iterator<Item = bool>) -> Self {
        let runs = cells.scan(0, |run, black| {
            *run = if black { *run + 1 } else { 0 };
            Some(*run)
        });
        Self(runs.collect())
    }

    fn all_black(&self, first: i64, last: i64) -> bool {
        self.0.get(last as usize).is_some_and(|&run| run > last - first)
    }

    fn is_black(&self, x: i64) -> bool {
        self.all_black(x, x)
    }

    fn next(&self, g: i64, h: i64) -> Self {
        Self::new((0..=self.0.len() as i64).map(|x| {
            (self.is_black(x - 1) || self.is_black(x)) && !self.all_black(x - h - 1, x + g)
        }))
    }
}

/// Prints both pictures, and gives the number of positions on which they differ.
fn run(args: &Args) -> Result<u64> {
    let [g, h, p, columns, rows] =
        [args.g, args.h, args.previous, args.columns, args.rows].map(i64::from);
    let tape: Vec<bool> = args.tape.chars().map(|digit| digit == '1').collect();

    let game = AutomatonGame::new(g as u64, h as u64, &tape).with_limits(args.limits.with_bar());
    let board = Board::new((columns + g * rows + 1) as u64, rows as u64 + 1);
    let played = game.p_positions(board, p as u64)?;
    common::clear_bar();

    let (mut out, width) = (stdout().lock(), columns as usize);
    let mut above = Row::new([false].into_iter().chain(tape));
    let colour = |row: &Row, x| if row.is_black(x) { '█' } else { '·' };
    let tape: String = (1..=columns).map(|x| colour(&above, x)).collect();
    writeln!(out, "{:width$}   played: P or N (·)\n{tape}", "automaton, and the P it predicts")?;
    let mut differences = 0;
    for y in 1..=rows {
        let (row, mut left, mut right) = (above.next(g, h), String::new(), String::new());
        for x in 1..=columns {
            let predicted =
                above.all_black(x - p - h, x + g) && !(x - p + 1..=x).any(|i| row.is_black(i));
            let position = TapePosition::new((x + g * y) as u64, y as u64, p as u64);
            let is_p = played.binary_search(&position).is_ok();
            differences += u64::from(predicted != is_p);
            left.push(if predicted { 'P' } else { colour(&row, x) });
            right.push(if is_p { 'P' } else { '·' });
        }
        writeln!(out, "{left}   {right}")?;
        above = row;
    }
    writeln!(out, "{} positions, {differences} differences", columns * rows)?;
    Ok(differences)
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(1..) => ExitCode::FAILURE,
        result => common::exit(result.map(drop)),
    }
}
