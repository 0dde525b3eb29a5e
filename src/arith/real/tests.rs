//! Enclosures hold what they should.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::enclosure::{Calculator, Enclosed, Enclosure};
use crate::limits::Limits;

fn ends(x: &Enclosure) -> [BigRational; 2] {
    let unit = BigRational::from(BigInt::from(2)).pow(x.exponent as i32);
    [&x.centre - &x.radius, &x.centre + &x.radius].map(|end| &unit * end)
}

/// At six bits, every rounding shows.
#[test]
fn results_hold_the_results_of_the_ends() {
    let parts =
        [(0, 0, 0), (0, 3, -4), (1, 0, 9), (-77, 2, -3), (1023, 0, -20), (-5, 4, 1), (999, 70, 0)];
    let samples = parts.map(|(centre, radius, exponent)| Enclosure {
        centre: BigInt::from(centre),
        radius: BigInt::from(radius),
        exponent,
    });
    let calculator = &mut Calculator { bits: 6, meter: &mut Limits::new().meter() };
    let holds = |found: Enclosed, value: BigRational| {
        let [low, high] = ends(&found.ok().unwrap());
        low <= value && value <= high
    };
    for (x, y) in samples.iter().flat_map(|x| samples.iter().map(move |y| (x, y))) {
        for (u, v) in ends(x).into_iter().flat_map(|u| ends(y).map(|v| (u.clone(), v))) {
            assert!(holds(calculator.sum(x, y), &u + &v), "{x:?} + {y:?}");
            assert!(holds(calculator.difference(x, y), &u - &v), "{x:?} - {y:?}");
            assert!(holds(calculator.product(x, y), &u * &v), "{x:?} * {y:?}");
            assert!(holds(calculator.power(x, 5), u.pow(5)), "{x:?}");
            match y.sign() {
                Some(_) => assert!(holds(calculator.quotient(x, y), u / v), "{x:?} / {y:?}"),
                None => assert!(calculator.quotient(x, y).is_err()),
            }
        }
    }
}

#[cfg(feature = "transcendental")]
mod transcendental {
    use num_traits::Zero;

    use super::*;
    use crate::arith::real::transcendental::Transcendental;
    use crate::error::Result;

    /// The binary places of the test's own arithmetic.
    const PLACES: i64 = 600;

    /// Σ (−1)ᵏ·xⁿ/n! over n = 2k + `first`, which is cos x for 0 and sin x for 1.
    fn series(x: &Enclosure, first: u32) -> BigInt {
        let x = x.in_units(-PLACES).centre;
        let mut term = if first == 0 { BigInt::from(1) << PLACES } else { x.clone() };
        let (mut sum, mut n) = (BigInt::ZERO, first);
        while !term.is_zero() {
            sum += &term;
            term = -((term * &x * &x) >> (2 * PLACES)) / ((n + 1) * (n + 2));
            n += 2;
        }
        sum
    }

    #[test]
    fn sin_and_cos_are_enclosed_near_multiples_of_a_right_angle() -> Result<()> {
        let meter = &mut Limits::new().meter();
        let pi = Transcendental::Pi.enclosure(500, meter)?;
        for (multiple, bits) in
            [1, 2, 3, 4, -1, -2, 7, 10].into_iter().zip([16, 64, 100].into_iter().cycle())
        {
            let angle = Enclosure::point(&pi.centre * multiple, pi.exponent - 1);
            for places in (4..300).step_by(13) {
                let x = angle.in_units(-places).middle();
                for (wave, first) in
                    [(Transcendental::Cos(x.clone()), 0), (Transcendental::Sin(x.clone()), 1)]
                {
                    let (found, truth) = (wave.enclosure(bits, meter)?, series(&x, first));
                    let [low, high] = found.floors(-PLACES);
                    assert!(low < truth && truth < high, "{multiple}π/2 to {places} places");
                    assert!(found.error() <= 2 - bits as i64);
                }
            }
        }
        Ok(())
    }
}
