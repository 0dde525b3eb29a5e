//! π, and exp, sin and cos at a point, from dashu-float.
//!
//! What is relied on, for a value that is asked to p bits:
//!
//! - π and exp are within one unit of their p-th significant bit.
//! - sin and cos are within 2⁻ᵖ, however small they are.
//!
//! dashu-float's docs promise more, that all are correctly rounded. In version 0.6.3 that fails for
//! sin and cos near a multiple of π/2. It subtracts that multiple with 50 bits to spare, and if
//! nothing is left, it answers exactly 0. So the error is small, but not beside the true value.
//!
//! A call of dashu-float cannot be interrupted, so a cancel waits for it.

use super::enclosure::Enclosure;
use crate::arith::big::product_steps;
use crate::error::{Error, Result};
use crate::limits::Meter;

/// A value to compute. An argument is the centre of its enclosure.
#[cfg_attr(not(feature = "transcendental"), allow(dead_code, reason = "all are refused"))]
pub(super) enum Transcendental {
    Pi,
    Exp(Enclosure),
    Sin(Enclosure),
    Cos(Enclosure),
}

impl Transcendental {
    /// The value to `bits` bits: past the point for sin and cos, and otherwise significant ones.
    pub(super) fn enclosure(self, bits: u64, meter: &mut Meter) -> Result<Enclosure> {
        let product = product_steps(bits, bits);
        let steps = match self {
            Self::Pi => product.saturating_mul(12),
            Self::Exp(_) => bits.saturating_mul(bits / 32 + 100),
            Self::Sin(_) | Self::Cos(_) => bits.saturating_mul(product / 8 + 100),
        };
        // Summing π's series by halves holds a few dozen numbers of the result's length.
        meter.afford_memory(4 * u128::from(bits))?;
        meter.spend(steps)?;
        self.rounded(bits)
    }

    #[cfg(not(feature = "transcendental"))]
    fn rounded(self, _: u64) -> Result<Enclosure> {
        Err(Error::out_of_reach(
            "pi, exp, log, the circular and hyperbolic functions and irrational exponents need the \
             Cargo feature `transcendental`",
        ))
    }

    #[cfg(feature = "transcendental")]
    fn rounded(self, bits: u64) -> Result<Enclosure> {
        use dashu_float::round::mode::HalfEven;
        use dashu_float::{Context, Repr};
        use dashu_int::IBig;
        use num_bigint::BigInt;

        let float = |x: Enclosure| {
            Repr::<2>::new(IBig::from_le_bytes(&x.centre.to_signed_bytes_le()), x.exponent as isize)
        };
        let is_wave = matches!(self, Self::Sin(_) | Self::Cos(_));
        let context = Context::<HalfEven>::new(bits as usize);
        let value = match self {
            Self::Pi => Ok(context.pi(None)),
            Self::Exp(x) => context.exp(&float(x), None),
            Self::Sin(x) => context.sin(&float(x), None),
            Self::Cos(x) => context.cos(&float(x), None),
        };
        let value = value.map_err(|error| Error::out_of_reach(error.to_string()))?;
        let (significand, exponent) = value.value().into_repr().into_parts();
        let centre = BigInt::from_signed_bytes_le(&significand.to_le_bytes());
        let point = Enclosure::point(centre, exponent as i64);
        let top = if is_wave { 0 } else { point.exponent + point.centre.bits() as i64 };
        let value = point.in_units(top - bits as i64);
        Ok(Enclosure { radius: value.radius + 1, ..value })
    }
}
