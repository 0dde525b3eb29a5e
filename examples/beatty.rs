//! Prints a term of a Beatty sequence, or the sum of its first terms, exactly.
//!
//! ```text
//! cargo run --release --example beatty -- 'sqrt(2)' 1e100 --sum
//! ```

mod common;

use std::io::{Write, stdout};
use std::process::ExitCode;

use clap::Parser;
use wythoff::arith::{Beatty, parse_whole};
use wythoff::{BigUint, Result};

/// Prints ⌊N·SLOPE⌋, exactly.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Args {
    /// The slope, such as phi, 'sqrt(2)', 7/4, 1.75 or e. An offset may follow: 'phi, -1/2'
    #[arg(allow_hyphen_values = true)]
    slope: String,
    /// The index, such as 38, 1_000_000, 1e100 or 2^64
    n: String,
    /// Print the sum of the terms for 1..=N
    #[arg(long)]
    sum: bool,
    #[command(flatten)]
    limits: common::LimitFlags,
}

fn run(args: &Args) -> Result<()> {
    let sequence = args.slope.parse::<Beatty>()?.with_limits(args.limits.with_bar());
    let n: BigUint = parse_whole(&args.n)?;
    let answer = if args.sum { sequence.sum(n)? } else { sequence.term(n)? };
    common::clear_bar();
    Ok(writeln!(stdout(), "{answer}")?)
}

fn main() -> ExitCode {
    common::exit(run(&Args::parse()))
}
