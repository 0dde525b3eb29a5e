//! Lists P-positions.

mod common;

use std::io::{BufWriter, Write, stdout};
use std::process::ExitCode;

use clap::Parser;
use wythoff::arith::parse_whole;
use wythoff::{BigUint, Result, Ruleset, Solve};

/// Lists the pairs of a game.
#[derive(Parser)]
struct Args {
    game: String,
    #[arg(long, default_value = "0")]
    from: String,
    #[arg(long, default_value = "20")]
    count: String,
    #[command(flatten)]
    limits: common::LimitFlags,
}

fn run(args: &Args) -> Result<()> {
    let game = args.game.parse::<Ruleset>()?.with_limits(args.limits.with_bar());
    let mut out = BufWriter::new(stdout().lock());
    for pair in
        game.pairs_from(parse_whole::<BigUint>(&args.from)?)?.first(parse_whole(&args.count)?)?
    {
        let (x, y) = pair?.into();
        writeln!(out, "{x} {y}")?;
    }
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    common::exit(run(&Args::parse()))
}
