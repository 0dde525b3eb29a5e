//! From a number to its digits and back, a block of digits for each pass over the number.

use num_bigint::BigInt;

use super::letter::{Letter, Track};
use super::numeration::{Carry, Numeration};
use crate::arith::Int;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Point;

/// A block has as many digits as there are place values below this.
const BLOCK_BOUND: u64 = 1 << 36;

/// The leading bits of a block's lowest place from which its digits are guessed. Its highest
/// place then fits an `i128`.
const LEADING_BITS: u64 = 84;

/// `U(n)`, `V(n)` and `W(n)`, which give a [`Carry`] its value with `n` digits to come.
type Scale = [BigInt; 3];

/// What some steps make of the carries `[1, 0, 0]`, `[0, 1, 0]` and `[0, 0, 1]`.
type Matrix = [Carry; 3];

impl Numeration {
    /// The digits of `number`, which is not negative. The first is not zero.
    pub(crate) fn digits(self, number: &Int, meter: &mut Meter) -> Result<Vec<u8>> {
        let (mut rest, length) = (number.to_big().into_owned(), self.block_length());
        let pass = Self::pass_steps(rest.bits());
        meter.afford_steps(u128::from(pass) * u128::from(rest.bits() / 18))?;

        let up = self.matrix(length, |carry| self.carried(carry, 0));
        let (mut scale, mut blocks) = (self.last_values().map(BigInt::from), 0);
        while scale[0] <= rest {
            meter.spend(pass)?;
            scale = up.map(|row| worth(row, &scale));
            blocks += 1;
        }
        let mut digits = Buffer::filled(0, (blocks * length) as u128, meter)?.into_vec();
        let down = self.matrix(length, |carry| self.uncarried(carry));
        let divisor = self.coefficients()[self.order() - 1].pow(length as u32);
        let mut slack = 0;
        for block in digits.chunks_mut(length) {
            meter.spend(2 * pass)?;
            scale = down.map(|row| worth(row, &scale) / divisor);
            // The leading bits nearly always give the digits. The exact numbers always do.
            for dropped in [scale[0].bits().saturating_sub(LEADING_BITS), 0] {
                let leading = |number: &BigInt| Int::from(number >> dropped);
                self.write_block(block, leading(&rest), scale.each_ref().map(leading));
                let left = &rest - worth(self.carry_of(block), &scale);
                if let Some(end) = block.iter().try_fold(slack, |slack, &d| self.after(slack, d))
                    && (BigInt::ZERO..worth(self.width(end), &scale)).contains(&left)
                {
                    (rest, slack) = (left, end);
                    break;
                }
                assert!(dropped > 0, "greedy digits are valid");
                meter.spend(pass * length as u64)?;
            }
        }
        digits.drain(..digits.iter().take_while(|&&digit| digit == 0).count());
        Ok(digits)
    }

    /// The word of a pair. It leaves `spare` zeros before the longer number.
    pub(crate) fn word(self, pair: &Point, spare: usize, meter: &mut Meter) -> Result<Vec<Letter>> {
        let mut word = Vec::new();
        for (track, number) in [(Track::X, &pair.x), (Track::Y, &pair.y)] {
            let digits = self.digits(number, meter)?;
            word.resize(word.len().max(digits.len() + spare), Letter::ZERO);
            for (letter, &digit) in word.iter_mut().zip(digits.iter().rev()) {
                *letter = *letter | Letter::of(track, digit);
            }
        }
        word.reverse();
        Ok(word)
    }

    /// The number with these digits.
    pub(crate) fn value(self, digits: &[u8], meter: &mut Meter) -> Result<Int> {
        let length = self.block_length();
        let up = self.matrix(length, |carry| self.carried(carry, 0));
        let mut carry = Scale::default();
        for block in digits.rchunks(length).rev() {
            meter.spend(Self::pass_steps(carry[0].bits()))?;
            let added = self.carry_of(block);
            carry = std::array::from_fn(|k| worth(up.map(|row| row[k]), &carry) + added[k]);
        }
        Ok(worth(self.last_values(), &carry).into())
    }

    fn block_length(self) -> usize {
        self.places().take_while(|&place| place < BLOCK_BOUND).count() - 1
    }

    /// The matrix of `length` steps. Its rows past the order are zero.
    fn matrix(self, length: usize, step: impl Fn(Carry) -> Carry) -> Matrix {
        std::array::from_fn(|row| {
            let unit = std::array::from_fn(|k| i64::from(k == row && row < self.order()));
            (0..length).fold(unit, |carry, _| step(carry))
        })
    }

    /// The carry that the digit 0 turns into this one, times the recurrence's last coefficient,
    /// which keeps it whole.
    fn uncarried(self, [p, q, r]: Carry) -> Carry {
        match self.coefficients() {
            [_, 0, 0] => [p, 0, 0],
            [a, b, 0] => [b * q, p - a * q, 0],
            [a, b, c] => [c * q, c * r, p - a * q - b * r],
        }
    }

    fn pass_steps(bits: u64) -> u64 {
        600 + bits / 8
    }

    fn carry_of(self, block: &[u8]) -> Carry {
        block.iter().fold([0; 3], |carry, &digit| self.carried(carry, digit.into()))
    }

    /// Writes the greedy digits of `rest`, down to the place `u`.
    fn write_block(self, block: &mut [u8], mut rest: Int, [mut u, mut v, mut w]: [Int; 3]) {
        let [a, b, c] = self.coefficients().map(|n| Int::Small(n.into()));
        let mut places = Vec::with_capacity(block.len());
        for _ in 0..block.len() {
            let next = (&a * &u + v, &b * &u + w, &c * &u);
            places.push(u);
            (u, v, w) = next;
        }
        for (digit, place) in block.iter_mut().zip(places.iter().rev()) {
            *digit = 0;
            while *place <= rest {
                rest = rest - place;
                *digit += 1;
            }
        }
    }
}

fn worth(carry: Carry, scale: &Scale) -> BigInt {
    let terms = carry.into_iter().zip(scale).filter(|&(part, _)| part != 0);
    terms.map(|(part, value)| value * part).reduce(|sum, term| sum + term).unwrap_or_default()
}
