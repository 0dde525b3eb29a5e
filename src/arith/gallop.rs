//! Searching the whole numbers, in steps that double and then halve.

use super::Int;
use crate::error::Result;

/// The first number from `low` on that passes `test`, which all later ones pass too.
pub(crate) fn first_from(mut low: Int, mut test: impl FnMut(&Int) -> Result<bool>) -> Result<Int> {
    let mut count = Int::from(1);
    while !test(&(&low + &count - 1))? {
        (low, count) = (low + &count, count * 2);
    }
    // It is one of the `count` numbers from `low` on.
    while count > 1.into() {
        count = count.div_floor(&2.into());
        if !test(&(&low + &count - 1))? {
            low = low + &count;
        }
    }
    Ok(low)
}
