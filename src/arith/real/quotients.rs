//! The continued fraction of a number that is known by its enclosures.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::tree::{Operator, Real};
use crate::arith::euclid::Matrix;
use crate::arith::quadratic::Quadratic;
use crate::error::Result;
use crate::limits::Meter;

/// What is left of α after the convergents p′/q′ and p/q, which is (p′ − q′α)/(qα − p).
#[derive(Clone, Debug)]
pub(in crate::arith) struct EnclosedTail {
    value: Real,
    /// [[p, p′], [q, q′]].
    convergents: Matrix,
    /// The denominator and numerator of the same tail, for each end of an enclosure of α.
    ends: Matrix,
}

impl EnclosedTail {
    pub(in crate::arith) fn new(value: Real) -> Self {
        Self { value, convergents: Matrix::identity(), ends: Matrix(Default::default()) }
    }

    /// Takes off one quotient, unless the number has turned out to be the last convergent.
    pub(in crate::arith) fn step(&mut self, meter: &mut Meter) -> Result<Option<BigInt>> {
        let mut quotient = self.agreed();
        if quotient.is_none() {
            self.narrow(meter)?;
            quotient = self.agreed().map_or_else(|| self.decided(meter), |x| Ok(Some(x)))?;
        }
        Ok(quotient.inspect(|quotient| {
            self.ends.append(&-quotient);
            self.convergents.append(quotient);
        }))
    }

    /// The quotient that all numbers between the ends have, if there is one.
    fn agreed(&self) -> Option<BigInt> {
        let [[bottom, top], [other_bottom, other_top]] = &self.ends.0;
        (!bottom.is_zero() && bottom.sign() == other_bottom.sign())
            .then(|| top.div_floor(bottom))
            .filter(|quotient| *quotient == other_top.div_floor(other_bottom))
    }

    /// Takes ends that will do for about twice as many quotients as there have been.
    fn narrow(&mut self, meter: &mut Meter) -> Result<()> {
        let [[p, p_before], [q, q_before]] = &self.convergents.0;
        let places = 4 * q.bits() + 256;
        let [low, high] = self.value.within(places, meter)?.floors(-(places as i64));
        let tail = Matrix([[q.clone(), -p], [-q_before, p_before.clone()]]);
        let unit = BigInt::one() << places;
        self.ends.0 = [tail.apply([&low, &unit], meter)?, tail.apply([&(high + 1), &unit], meter)?];
        Ok(())
    }

    /// The next quotient where it is huge, or the tail is whole, or there is no tail.
    fn decided(&self, meter: &mut Meter) -> Result<Option<BigInt>> {
        let [[p, p_before], [q, q_before]] = &self.convergents.0;
        let last = Quadratic::fraction(p.clone(), q.clone());
        if !q.is_zero() && self.value.compare(&last, meter)?.is_eq() {
            return Ok(None);
        }
        let bottom = self.value.times_plus(q, &(-p).into());
        let top = self.value.times_plus(&-q_before, &p_before.clone().into());
        top.join(Operator::Over, &bottom).floor_times(&BigInt::one(), meter).map(Some)
    }
}
