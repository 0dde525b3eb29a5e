//! Checks an OEIS b-file against a game, and names the first term that differs.
//!
//! ```text
//! cargo run --release --example compare -- wythoff b000201.txt --sequence smaller
//! cargo run --release --example compare -- maharaja b307281.txt --sequence partners
//! ```

mod common;
mod tools;

use std::fs::File;
use std::io::{BufRead, BufReader, Write, stdin};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use tools::Cleared;
use wythoff::export::{BFile, Sequence};
use wythoff::{Limits, Result, Ruleset, Solve};

/// Compares a b-file with a game's sequence. It exits with 0 only if every term agrees.
#[derive(Parser)]
struct Args {
    /// The game, such as wythoff, maharaja:2,3 or gdwn:1,2+block:3
    game: String,
    /// The b-file, or - for standard input
    file: PathBuf,
    #[arg(long, value_name = "NAME", default_value = "smaller", help = tools::SEQUENCES)]
    sequence: Sequence,
    #[command(flatten)]
    limits: common::LimitFlags,
}

fn read(path: &Path, limits: &Limits) -> Result<BFile> {
    if path == Path::new("-") {
        return BFile::read(stdin().lock(), limits);
    }
    // A folder opens like a file, and fails only when it is read.
    let open = || {
        let mut file = BufReader::new(File::open(path)?);
        file.fill_buf()?;
        Ok(file)
    };
    BFile::read(open().map_err(|error| tools::about("read", path, &error))?, limits)
}

/// Whether every term agrees.
fn run(args: &Args) -> Result<bool> {
    let game = args.game.parse::<Ruleset>()?.with_limits(args.limits.with_bar());
    let file = read(&args.file, game.limits())?;
    let comparison = file.compare(&game, args.sequence)?;
    let (offset, start) = (file.offset(), comparison.start());
    if *offset != start.clone().into() {
        eprintln!("note: the file's term {offset} is set against the game's term {start}");
    }
    let (agreed, sequence) = (comparison.agreed(), args.sequence);
    let report = match comparison.first_difference() {
        None => format!("all {agreed} terms agree with {game} ({sequence})"),
        Some(difference) => {
            format!("{difference}; {agreed} before it agree with {game} ({sequence})")
        }
    };
    // A closed pipe must not turn a difference into success.
    let printed = writeln!(Cleared, "{report}");
    Ok(comparison.first_difference().is_none() && printed.map(|()| true)?)
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(false) => ExitCode::FAILURE,
        result => common::exit(result.map(drop)),
    }
}
