//! The two sizes of whole number that every call accepts.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::BitXor;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Int;
use crate::error::{Error, Result};

/// A whole number: `u64` or [`BigUint`]. A call answers in the type that it was asked in.
///
/// The trait is sealed, and `u64` will stay its only primitive type, so a bare literal such as
/// `38` needs no suffix. Pass a `usize` or `u32` with `as u64`, or through
/// [`Position::try_new`](crate::Position::try_new).
///
/// Every call that computes with a heap refuses one of more than 2²⁷ bits with [`Error::TooLarge`].
pub trait Heap:
    Sealed
    + IntoHeap<Heap = Self>
    + Clone
    + Debug
    + Display
    + Default
    + Ord
    + Hash
    + From<u64>
    + BitXor<Output = Self>
    + Send
    + Sync
    + 'static
{
}

impl Heap for u64 {}
impl Heap for BigUint {}

/// An argument that stands for a [`Heap`]: a `u64`, a [`BigUint`] or a `&BigUint`. Sealed.
pub trait IntoHeap: Argument {
    /// The type of the answer.
    type Heap: Heap;

    /// The number itself.
    fn into_heap(self) -> Self::Heap;
}

impl IntoHeap for u64 {
    type Heap = u64;

    #[inline]
    fn into_heap(self) -> u64 {
        self
    }
}

impl IntoHeap for BigUint {
    type Heap = BigUint;

    fn into_heap(self) -> BigUint {
        self
    }
}

impl IntoHeap for &BigUint {
    type Heap = BigUint;

    fn into_heap(self) -> BigUint {
        self.clone()
    }
}

/// The private side of [`IntoHeap`].
pub trait Argument {
    /// The number as it is held.
    #[doc(hidden)]
    fn word_or_big(&self) -> Result<u64, &BigUint>;

    /// The same number.
    #[doc(hidden)]
    #[inline]
    fn to_int(&self) -> Int {
        self.word_or_big().map_or_else(|big| big.clone().into(), Int::from)
    }

    /// The same number, if it fits.
    #[doc(hidden)]
    #[inline]
    fn to_word(&self) -> Option<u64> {
        self.word_or_big().map_or_else(BigUint::to_u64, Some)
    }

    /// The number's length in bits.
    #[doc(hidden)]
    #[inline]
    fn bit_length(&self) -> u64 {
        self.word_or_big().map_or_else(BigUint::bits, |word| (64 - word.leading_zeros()).into())
    }

    /// [`bit_length`](Self::bit_length), if that is within the limit on an argument.
    #[doc(hidden)]
    #[inline]
    fn admitted_bits(&self) -> Result<u64> {
        admit(self.bit_length())
    }

    /// [`to_int`](Self::to_int), for a number that comes from the caller.
    #[doc(hidden)]
    #[inline]
    fn admitted(&self) -> Result<Int> {
        self.admitted_bits().map(|_| self.to_int())
    }
}

/// `bits`, if an argument may be so long.
#[inline]
pub(super) fn admit(bits: u64) -> Result<u64> {
    /// Copies of an argument are not counted against a memory limit, so they must stay small: 16 MiB.
    const MAX_BITS: u64 = 1 << 27;
    let what = "the number of bits in an argument";
    if bits > MAX_BITS { Err(Error::TooLarge { what, limit: MAX_BITS }) } else { Ok(bits) }
}

impl Argument for u64 {
    #[inline]
    fn word_or_big(&self) -> Result<u64, &BigUint> {
        Ok(*self)
    }
}

impl Argument for BigUint {
    fn word_or_big(&self) -> Result<u64, &BigUint> {
        Err(self)
    }
}

impl Argument for &BigUint {
    fn word_or_big(&self) -> Result<u64, &BigUint> {
        Err(self)
    }
}

/// The private side of [`Heap`].
pub trait Sealed: Argument + Sized {
    /// Whether the type is `u64`.
    #[doc(hidden)]
    const IS_WORD: bool;

    /// The same number, or an error if it is negative or does not fit.
    #[doc(hidden)]
    fn from_int(value: Int) -> Result<Self>;

    /// The number before this one, or zero for zero.
    #[doc(hidden)]
    fn one_less(self) -> Self {
        Self::from_int(self.to_int() - 1).unwrap_or(self)
    }
}

/// `value` in the caller's type, or an error that calls it `what`.
#[inline]
pub(super) fn natural<H: Heap>(what: &'static str, value: Int) -> Result<H> {
    if value.is_negative() {
        let requirement = "a negative answer has no unsigned type";
        return Err(Error::invalid_parameter(what, value, requirement));
    }
    H::from_int(value).map_err(|_| Error::Overflow { what })
}

const OVERFLOW: Error = Error::Overflow { what: "the exact answer" };

impl Sealed for u64 {
    const IS_WORD: bool = true;

    #[inline]
    fn from_int(value: Int) -> Result<Self> {
        value.to_u64().ok_or(OVERFLOW)
    }
}

impl Sealed for BigUint {
    const IS_WORD: bool = false;

    fn from_int(value: Int) -> Result<Self> {
        value.into_big().try_into().map_err(|_| OVERFLOW)
    }
}
