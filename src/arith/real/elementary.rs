//! Roots and the elementary functions, on enclosures.
//!
//! A root, a logarithm and an arctangent are each found by undoing a function at a nearby point y.
//! That leaves a small δ, whose effect is linear to within δ². A float picks the first y, but the
//! enclosure is sound for any. At 10,000 digits this is many times as fast as dashu-float's own `ln`.

use std::cmp::Ordering;
use std::f64::consts::LN_2;

use num_traits::ToPrimitive;

use super::enclosure::{Calculator, Enclosed, Enclosure, Setback};
use super::transcendental::Transcendental;
use crate::arith::big;

/// The functions that all others are defined by. Each is written as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::arith) enum Elementary {
    Exp,
    Log,
    Sin,
    Cos,
    Atan,
}

/// One step of Newton's method: an enclosure of f(x), from x and a point y near f(x).
type Correction<'a> = &'a dyn Fn(&mut Calculator, &Enclosure, &Enclosure) -> Enclosed;

impl Calculator<'_> {
    pub(super) fn pi(&mut self) -> Enclosed {
        Ok(Transcendental::Pi.enclosure(self.bits, self.meter)?)
    }

    pub(super) fn call(&mut self, function: Elementary, x: &Enclosure) -> Enclosed {
        match function {
            Elementary::Exp => self.exp(x),
            Elementary::Log => self.log(x),
            Elementary::Sin => self.wave(Transcendental::Sin, x),
            Elementary::Cos => self.wave(Transcendental::Cos, x),
            Elementary::Atan => self.atan(x),
        }
    }

    /// The positive root of this degree.
    pub(super) fn root(&mut self, x: &Enclosure, degree: u32) -> Enclosed {
        let ((mantissa, scale), n) = (positive_float(x)?, i64::from(degree));
        let guess = ((scale.rem_euclid(n) as f64 + mantissa.log2()) / n as f64).exp2();
        self.newton(x, &from_float(guess, scale.div_euclid(n)), &|calculator, x, y| {
            // The root is y·(1 + δ)^(1/n).
            let power = calculator.power(y, degree)?;
            let delta = calculator.excess(x, &power)?;
            let share = calculator.quotient(&delta, &Enclosure::point(degree, 0))?;
            let share = calculator.sum(&share, &square_of(&delta)?)?;
            let change = calculator.product(y, &share)?;
            calculator.sum(y, &change)
        })
    }

    fn exp(&mut self, x: &Enclosure) -> Enclosed {
        /// exp(2²⁴) has more digits than any number may have. An argument can turn out so large
        /// after its first enclosure, if that held zero.
        const MOST_BITS: i64 = 24;
        if x.bottom().is_some_and(|bottom| bottom >= MOST_BITS) {
            return Err(big::TOO_LONG.into());
        }
        let x = self.argument(x)?;
        let value = Transcendental::Exp(x.middle()).enclosure(self.bits, self.meter)?;
        // For |r| ≤ 1, exp(r) is within 2|r| of 1.
        let noise = Enclosure::noise(value.top() + 1 + self.error(&x));
        self.sum(&value, &noise)
    }

    /// A sine or cosine, which moves no faster than its argument.
    fn wave(&mut self, wave: fn(Enclosure) -> Transcendental, x: &Enclosure) -> Enclosed {
        let x = self.argument(x)?;
        let error = self.error(&x);
        let value = wave(x.middle()).enclosure(error.unsigned_abs() + 8, self.meter)?;
        self.sum(&value, &Enclosure::noise(error))
    }

    fn log(&mut self, x: &Enclosure) -> Enclosed {
        let (mantissa, scale) = positive_float(x)?;
        let guess = from_float(mantissa.ln() + scale as f64 * LN_2, 0);
        self.newton(x, &guess, &|calculator, x, y| {
            // The logarithm is y + log(1 + δ).
            let power = calculator.exp(y)?;
            let delta = calculator.excess(x, &power)?;
            calculator.corrected(y, &delta)
        })
    }

    fn atan(&mut self, x: &Enclosure) -> Enclosed {
        let (mantissa, scale) = float(x);
        let guess = (mantissa * 2f64.powi(scale.clamp(-100, 100) as i32)).atan();
        self.newton(x, &from_float(guess, 0), &|calculator, x, y| {
            // Turn the point (1, x) back by y. If it stays on the right, its angle is atan δ.
            let sin = calculator.wave(Transcendental::Sin, y)?;
            let cos = calculator.wave(Transcendental::Cos, y)?;
            let (x_sin, x_cos) = (calculator.product(x, &sin)?, calculator.product(x, &cos)?);
            let (across, up) =
                (calculator.sum(&cos, &x_sin)?, calculator.difference(&x_cos, &sin)?);
            if across.sign() != Some(Ordering::Greater) {
                return Err(Setback::Coarse(0));
            }
            let delta = calculator.quotient(&up, &across)?;
            calculator.corrected(y, &delta)
        })
    }

    /// Corrects `guess`, which has some twenty good bits, at twice the precision each time.
    fn newton(&mut self, x: &Enclosure, guess: &Enclosure, correct: Correction) -> Enclosed {
        let bits = self.bits / 2 + 48;
        let near = if self.bits <= 128 {
            let better = correct(self, x, guess)?;
            correct(self, x, &better.middle())?
        } else {
            self.with(bits).newton(&x.trimmed(bits).middle(), guess, correct)?
        };
        correct(self, x, &near.middle())
    }

    /// x/`base` − 1.
    fn excess(&mut self, x: &Enclosure, base: &Enclosure) -> Enclosed {
        let difference = self.difference(x, base)?;
        self.with(difference.centre.bits() + 8).quotient(&difference, base)
    }

    /// y + δ ± δ².
    fn corrected(&mut self, y: &Enclosure, delta: &Enclosure) -> Enclosed {
        let change = self.sum(delta, &square_of(delta)?)?;
        self.sum(y, &change)
    }

    /// `x` with no places beyond the precision, if it is narrower than 1.
    fn argument(&self, x: &Enclosure) -> Enclosed {
        match x.error() + 2 {
            lacking @ 1.. => Err(Setback::Coarse(lacking as u64)),
            _ => Ok(x.in_units(x.exponent.max(-(self.bits as i64)))),
        }
    }

    /// The error of an argument, or the precision if that is coarser.
    fn error(&self, x: &Enclosure) -> i64 {
        x.error().max(-(self.bits as i64))
    }
}

/// ±δ², if |δ| ≤ 1/2.
fn square_of(delta: &Enclosure) -> Enclosed {
    if delta.top() > -1 { Err(Setback::Coarse(0)) } else { Ok(Enclosure::noise(2 * delta.top())) }
}

/// About the centre, as a number of size 1/2 to 1 and a power of 2.
fn float(x: &Enclosure) -> (f64, i64) {
    let scale = x.exponent + x.centre.bits() as i64;
    (x.in_units(scale - 62).centre.to_f64().unwrap_or(0.0) / 2f64.powi(62), scale)
}

fn positive_float(x: &Enclosure) -> Result<(f64, i64), Setback> {
    if x.sign() == Some(Ordering::Greater) { Ok(float(x)) } else { Err(Setback::Coarse(0)) }
}

/// A point near `x`·2^`scale`.
fn from_float(x: f64, scale: i64) -> Enclosure {
    Enclosure::point((x * 2f64.powi(62)) as i128, scale - 62)
}
