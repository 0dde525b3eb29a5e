//! Which numerations the slopes of a sample point to. Floats only choose what is tried.
//!
//! A beam that an automaton accepts has its slope in the field of the numeration's root λ. Most
//! often the slope is λ itself.

use super::diagram::SampledCell;
use crate::automata::Numeration;

/// The largest whole number in a relation `r·slope = q·λ + p`, `p` aside.
const LARGEST_FACTOR: i32 = 4;

/// How many cells the edge of a beam may be off its line.
const FUZZ: f64 = 4.0;

/// The numeration whose root best explains the steepest beam, and that for the flattest.
pub(super) fn suggested(sample: &[SampledCell], side: u64) -> impl Iterator<Item = Numeration> {
    [(0, 1), (1, 0)].into_iter().filter_map(move |(across, up)| {
        // The steepest cell whose height is between half of `top` and `top`.
        let steepest = |top: u64| {
            let band = sample.iter().filter(|cell| (top / 2..top).contains(&cell[up].into()));
            let points = band.map(|cell| (f64::from(cell[across]), f64::from(cell[up])));
            points.min_by(|a, b| (a.0 * b.1).total_cmp(&(b.0 * a.1)))
        };
        let ((near_x, near_y), (far_x, far_y)) = (steepest(side / 8)?, steepest(side)?);
        let slope = (far_y - near_y) / (far_x - near_x);
        best_root(slope, FUZZ * slope / (far_x - near_x))
    })
}

/// The large root, by Newton's method from above.
fn root(numeration: Numeration) -> f64 {
    let [a, b, c] = numeration.coefficients().map(|n| n as f64);
    let step = |z: f64| (((z - a) * z - b) * z - c) / ((3.0 * z - 2.0 * a) * z - b);
    (0..8).fold(a + 2.0, |z, _| z - step(z))
}

/// The numeration with the simplest relation to a slope that is known to within `error`.
fn best_root(slope: f64, error: f64) -> Option<Numeration> {
    if !(error > 0.0 && error < 0.05) || (slope - slope.round()).abs() < error {
        return None;
    }
    let mut scored = Vec::new();
    for numeration in Numeration::all().filter(|numeration| numeration.order() > 1) {
        // Roots that are not quadratic units lie so close together that only the slope itself counts.
        let (most, rarity) = match numeration.coefficients() {
            [_, 1, 0] => (LARGEST_FACTOR, 1.0),
            [_, -1, 0] => (LARGEST_FACTOR, 3.0),
            [_, _, c] => (1, if c == 0 { 3.0 } else { 6.0 }),
        };
        let root = root(numeration);
        let size = rarity * (numeration.coefficients()[0].max(1) as f64).sqrt();
        for (r, q) in (1..=most).flat_map(|r| (-most..=most).map(move |q| (r as f64, q as f64))) {
            let rest = r * slope - q * root;
            let miss = (rest - rest.round()).abs() / (r * error);
            let score = size * (r * q).powi(2) * (1.0 + rest.abs()) * (1.0 + 4.0 * miss);
            scored.extend((q != 0.0 && miss < 1.0).then_some((score, numeration)));
        }
    }
    scored.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, numeration)| numeration)
}
