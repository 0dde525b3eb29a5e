//! Measures the beams of a game's pairs, and looks for a formula.
//!
//! ```text
//! cargo run --release --example analyze -- gdwn:1,2 --count 1e6
//! cargo run --release --example analyze -- m-wythoff:3 --count 1000
//! ```

mod common;
mod tools;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use tools::Cleared;
use wythoff::analysis::Measurement;
use wythoff::arith::{BeattyFit, PairFit, parse_whole};
use wythoff::{Result, Ruleset, Solve};

/// Reports the beams, empty sectors and density of the pairs x ≤ y, and guesses their formula.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Args {
    /// The game, such as wythoff, maharaja:2,3 or gdwn:1,2+block:3
    game: String,
    /// Read this many pairs, such as 1000, 1_000, 1e3 or 10^3
    #[arg(long, value_name = "N", value_parser = parse_whole::<u64>)]
    count: u64,
    #[command(flatten)]
    limits: common::LimitFlags,
}

fn run(args: &Args) -> Result<()> {
    let game = args.game.parse::<Ruleset>()?.with_limits(args.limits.with_bar());
    let mut fit = PairFit::new();
    let pairs = game.pairs()?.first(args.count)?.inspect(|pair| {
        if let Ok(pair) = pair {
            fit.push(pair.x(), pair.y());
        }
    });
    let measured = Measurement::of(pairs)?;

    let out = &mut Cleared;
    writeln!(out, "{game}: measured, not proved. Pairs read: {}\n", measured.count())?;
    beams(out, &measured)?;
    if measured.count() > 0 {
        writeln!(out, "Density of the smaller heaps: {:.4}", measured.density())?;
    }
    writeln!(out)?;
    formula(out, &fit)
}

fn beams(out: &mut impl Write, measured: &Measurement) -> Result<()> {
    let beams = match measured.beams() {
        Ok(beams) => beams,
        Err(reason) => return Ok(writeln!(out, "Beams: undecided, as {reason}; raise --count")?),
    };
    let (start, end) = measured.window().into_inner();
    writeln!(out, "Beams: {}, over {start} ≤ x ≤ {end}", beams.len())?;
    writeln!(out, "     slope    spread    share  against the doubling before")?;
    for beam in beams {
        let (slope, spread, share) = (beam.slope(), beam.spread(), 100.0 * beam.share());
        let trend = if beam.is_narrowing() { "narrower" } else { "not much narrower" };
        writeln!(out, "  {slope:>8.4}  {spread:>8.1e}  {share:>6.2}%  {trend}")?;
    }
    let sectors = measured.empty_sectors().into_iter().flatten();
    let sectors: Vec<_> =
        sectors.map(|gap| format!("{:.4} to {:.4}", gap.start, gap.end)).collect();
    let sectors = if sectors.is_empty() { "none".to_owned() } else { sectors.join(", ") };
    let resolution = 100.0 * measured.resolution();
    Ok(writeln!(out, "Empty sectors, at a resolution of {resolution:.1}%: {sectors}")?)
}

fn formula(out: &mut impl Write, fit: &PairFit) -> Result<()> {
    match fit.ruled_out_by() {
        Some((n, x, y)) => {
            writeln!(out, "Formula: no Beatty pair fits; the first misfit is pair {n}, ({x}, {y})")?
        }
        None if fit.smaller().interval().is_none() => {
            writeln!(out, "Formula: no pair past (0, 0)")?
        }
        None => writeln!(out, "Formula: a Beatty pair fits; its slopes are a guess")?,
    }
    side(out, "x", fit.smaller())?;
    side(out, "y", fit.larger())
}

fn side(out: &mut impl Write, heap: &str, fit: &BeattyFit) -> Result<()> {
    let Some(slopes) = fit.interval() else { return Ok(()) };
    let guess = fit.guess()?;
    writeln!(out, "  {heap}(n) = ⌊n·s⌋ for s = {guess} ≈ {:.4},", guess.to_f64())?;
    Ok(writeln!(out, "         as for any s with {} ≤ s < {}", slopes.start, slopes.end)?)
}

fn main() -> ExitCode {
    common::exit(run(&Args::parse()))
}
