//! Naming a measured slope as the root of a cubic with small whole coefficients.

use super::estimate::Estimate;
use crate::guess::sum;

/// The search stops once a cubic as simple would fit this share of all slopes by chance.
const CHANCE: f64 = 0.01;
const LARGEST_COEFFICIENT: i64 = 9;

/// The simplest cubic with a root within the uncertainty of `slope`, such as `z³ − z − 1`. `None` if
/// it has a rational root too, as it does when the slope is rational or quadratic.
pub(super) fn simplest_cubic(slope: Estimate) -> Option<String> {
    let (z, mut chance) = (slope.value, 0.0);
    for [p, q, r] in (1..=LARGEST_COEFFICIENT).flat_map(leading_coefficients) {
        let value = ((p as f64 * z + q as f64) * z + r as f64) * z;
        let derivative = (3.0 * p as f64 * z + 2.0 * q as f64) * z + r as f64;
        let reach = slope.uncertainty * derivative.abs();
        chance += 2.0 * reach;
        if chance > CHANCE {
            break;
        }
        if (value - value.round()).abs() <= reach {
            let cubic = [p, q, r, -value.round() as i64];
            let terms = cubic.into_iter().map(Into::into).zip(["z³", "z²", "z", ""]);
            return (!has_rational_root(cubic)).then(|| sum(&Vec::from_iter(terms)));
        }
    }
    None
}

/// The coefficients of z³, z² and z whose largest has this size. The first is positive.
fn leading_coefficients(size: i64) -> impl Iterator<Item = [i64; 3]> {
    let pairs = (1..=size).flat_map(move |p| (-size..=size).map(move |q| (p, q)));
    let all = pairs.flat_map(move |(p, q)| (-size..=size).map(move |r| [p, q, r]));
    all.filter(move |all| all.iter().any(|coefficient| coefficient.abs() == size))
}

/// In lowest terms, a root's top divides the constant, and its bottom the first coefficient.
fn has_rational_root(cubic: [i64; 4]) -> bool {
    let [p, q, r, s] = cubic.map(i128::from);
    let is_root = |t: i128, b: i128| ((p * t + q * b) * t + r * b * b) * t + s * b * b * b == 0;
    // A root t/b is at most 1 + max(|q|, |r|) + ∛|s| in size, and b is at most p.
    let most = p * (2 + q.abs().max(r.abs()) + (s.abs() as f64).cbrt() as i128);
    (1..=p).any(|bottom| (-most..=most).any(|top| is_root(top, bottom)))
}
