//! All that a sample shows, and its text.

use std::fmt;
use std::ops::Range;

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::cubic::simplest_cubic;
use super::estimate::Estimate;
use super::measurement::Measurement;
use super::relation::PairRelation;
use super::sample::Sample;
use super::tiling::Tiling;
use crate::arith::BeattyFit;
use crate::claim::Claim;
use crate::error::Result;
use crate::guess::{Corner, Formula, Guesser};
use crate::limits::Limits;
use crate::position::{Board, Position};
use crate::ruleset::Ruleset;
use crate::solve::Solve;

/// If a board cuts the positions off before this column, their order says nothing of the game.
const LEAST_COLUMNS: u64 = 8;

/// The beams of a [`Sample`], and a guess at the formula of each heap. Its text is for people, and
/// gives each figure up to its first uncertain digit. Where a heap has no formula, the text also
/// gives any linear relation between the heaps and `n`.
///
/// A board cuts a steep beam off before a flat one. So only the columns before the first position
/// in the top eighth of the board are used, and of a symmetric game only the positions with
/// `x ≤ y`. A board then shows what the game's first pairs show, whatever its shape. Positions that
/// fill an area have no such columns, and the text gives their periods in the plane instead.
#[derive(Clone, Debug)]
pub struct Report {
    measurement: Measurement,
    formulas: [Option<Formula>; 2],
    claim: Option<Claim>,
    lines: Vec<String>,
}

impl Report {
    /// Reads the sample once, as a stream. That takes some nanoseconds a position, and 15 MB
    /// besides what the game needs.
    ///
    /// # Errors
    /// As for [`Sample::positions`].
    pub fn new(game: &impl Solve, sample: Sample) -> Result<Self> {
        Self::of(&game.ruleset(), sample)
    }

    fn of(game: &Ruleset, sample: Sample) -> Result<Self> {
        let top = sample.bounds().map(|board| board.height - board.height.div_ceil(8));
        let is_halved = game.is_symmetric();
        let (mut total, mut cut, mut guessers) = (0, None, <[Guesser; 2]>::default());
        let mut relation = PairRelation::default();
        let mut tiling = Tiling::new(sample.bounds().unwrap_or(Board::square(0)));
        let (mut corner, mut last) = (Corner::new(is_halved), Position::new(0, 0));
        let mut is_used = |at: &Position| {
            (total, last) = (total + 1, *at);
            corner.push(*at);
            tiling.push(*at);
            if top.is_some_and(|top| at.y >= top) {
                cut.get_or_insert(at.x);
            }
            let is_used = cut.is_none() && (at.x <= at.y || !is_halved);
            if is_used {
                guessers[0].push(at.x);
                guessers[1].push(at.y);
                relation.push(*at);
            }
            is_used
        };
        let used = sample.positions(game)?.filter(|at| at.as_ref().map_or(true, &mut is_used));
        let measurement = Measurement::of(used)?;
        let mut lines = vec![format!("The {sample} of {game}: measured, not proved.")];
        let (read, half) = if is_halved { ("Pairs", " with x ≤ y") } else { ("Positions", "") };
        lines.push(match sample.bounds() {
            Some(board) => format!("On the board {board}: {total}"),
            None => format!("{read} read: {total}"),
        });

        let mut formulas = [None, None];
        if cut.is_some_and(|column| column < LEAST_COLUMNS) {
            let periods = tiling.text().unwrap_or("none found".into());
            lines.push(
                "\nBeams and formulas need whole columns, and these reach the board's top.".into(),
            );
            lines.push(format!("Periods, guessed on the corner {}: {periods}", tiling.corner));
        } else {
            let until = cut.map(|x| format!(", until they reach the top of the board at x = {x}"));
            let (used, until) = (measurement.count(), until.unwrap_or_default());
            lines.extend(top.map(|_| format!("Used: {used}{half}{until}")));
            describe_beams(&measurement, &mut lines);
            lines.extend((used > 0).then(|| format!("Density of x: {}", measurement.density)));
            lines.push("\nFormulas, guessed, with n from 0:".into());
            for ((guesser, formula), name) in guessers.iter_mut().zip(&mut formulas).zip(["x", "y"])
            {
                *formula = guesser.finish()?;
                lines.push(format!("  {}", describe_heap(name, formula.as_ref(), &guesser.plain)));
            }
            let relation = relation.text().filter(|_| formulas.iter().any(Option::is_none));
            lines.extend(relation.map(|relation| format!("  {relation}")));
        }

        corner.cut_at(sample.whole_below(last, is_halved));
        // The last position may lie far past the corner, so it is a test.
        let claim = corner.claims(&mut Limits::new().meter())?.into_iter().find(|claim| {
            claim.holds(last) == Ok(true) || is_halved && claim.holds(last.mirrored()) == Ok(true)
        });
        if let Some(claim) = &claim {
            lines.push(format!("Claim, guessed from x + y < {}: {claim}", corner.total));
        }
        Ok(Self { measurement, formulas, claim, lines })
    }

    /// The beams and the density of the positions that were used.
    #[must_use]
    pub fn measurement(&self) -> &Measurement {
        &self.measurement
    }

    /// The [guesses](Formula::guess) for the `x` and for the `y` of the positions that were used,
    /// numbered from 0.
    #[must_use]
    pub fn formulas(&self) -> [Option<&Formula>; 2] {
        self.formulas.each_ref().map(Option::as_ref)
    }

    /// A guess at the whole set, which the game can then [decide](Solve::decide). It is made from
    /// up to 32,768 positions, those with the least `x + y`.
    #[must_use]
    pub fn claim(&self) -> Option<&Claim> {
        self.claim.as_ref()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}

fn describe_beams(measurement: &Measurement, lines: &mut Vec<String>) {
    let beams = match measurement.beams() {
        Ok(beams) => beams,
        Err(reason) => return lines.push(format!("\nBeams: undecided, as {reason}")),
    };
    let (start, end) = measurement.window().into_inner();
    lines.push(format!("\nBeams: {}, over {start} ≤ x ≤ {end}", beams.len()));
    let width = beams.iter().map(|beam| beam.slope.to_string().chars().count()).max().unwrap_or(0);
    lines.push(format!(
        "  {:width$}  share, %          spread  against the doubling before",
        "slope"
    ));
    for beam in beams {
        let share = if beams.len() > 1 { beam.share.percent().to_string() } else { "100".into() };
        let trend = if beam.is_narrowing() { "narrower" } else { "not much narrower" };
        lines.push(format!("  {:width$}  {share:16}  {:6.1e}  {trend}", beam.slope, beam.spread()));
    }
    for slope in beams.iter().filter(|beam| beam.is_narrowing()).map(|beam| beam.slope) {
        let named = |cubic| format!("The slope {slope} is guessed to be a root of {cubic}");
        lines.extend(simplest_cubic(slope).map(named));
    }
    let sectors = Vec::from_iter(beams.windows(2).map(|pair| {
        let [low, high] = [0, 1].map(|side| pair[side].slope.decimals());
        format!("{:.low$} to {:.high$}", pair[0].range().end(), pair[1].range().start())
    }));
    let sectors = if sectors.is_empty() { "none".to_owned() } else { sectors.join(", ") };
    let resolution = 100.0 * measurement.resolution();
    lines.push(format!("Empty sectors, at a resolution of {resolution:.1}%: {sectors}"));
}

/// The formula of a heap, or else what became of the slopes that fit it with no offset.
fn describe_heap(name: &str, formula: Option<&Formula>, plain: &BeattyFit) -> String {
    match (formula, plain.interval(), plain.ruled_out_by()) {
        (Some(formula), ..) => formula.text(name),
        (_, Some(Range { start, end }), _) => {
            let halved = |twice: BigRational| twice.to_f64().unwrap_or(f64::NAN) / 2.0;
            let slope = Estimate::new(halved(&start + &end), halved(end - start));
            format!("{name}(n) = ⌊nα⌋ with α = {slope}; no simple α stands out")
        }
        (.., Some((n, term))) => {
            format!("{name}(n): none found; no ⌊nα⌋ fits once {name}({n}) = {term}")
        }
        _ => format!("{name}(n): none found"),
    }
}
