//! Counting the pairs of a set by their first number, and finding the pair with a given index.

use num_bigint::BigUint;
use num_traits::Zero;

use super::automaton::Automaton;
use super::letter::{Letter, Track};
use crate::arith::Int;
use crate::error::Result;
use crate::limits::{Buffer, Lease, Meter};

/// A set of pairs `(x, y)` in which each `x` has finitely many `y`, ordered by `x` and then by `y`.
#[derive(Clone, Debug)]
pub(crate) struct Ranking {
    pub(crate) set: Automaton,
    /// The most digits by which a `y` is longer than its `x`.
    pub(crate) overhang: usize,
    /// A number above every `x`, if the set is finite.
    pub(crate) end: Option<Int>,
}

/// For each state, a number of the paths that reach it, or of the words that are accepted from it.
type Counts = Vec<BigUint>;

impl Ranking {
    /// `None` if some `x` has infinitely many `y`.
    pub(crate) fn new(set: Automaton, meter: &mut Meter) -> Result<Option<Self>> {
        let overhang = set.longest_word(|letter| letter.digit(Track::X) == 0, meter)?;
        let longest = set.longest_word(|_| true, meter)?;
        let place = |digits| set.numeration.value(&[vec![1], vec![0; digits]].concat(), meter);
        let end = longest.map(place).transpose()?;
        Ok(overhang.map(|overhang| Self { set, overhang, end }))
    }

    /// The number of pairs with `x < bound`. It costs a long addition or two for each transition
    /// and digit.
    pub(crate) fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        let bound = self.end.as_ref().map_or(bound, |end| end.min(bound));
        self.afford(bound.bits(), 4, meter)?;
        let digits = self.set.numeration.digits(bound, meter)?;
        // The endings of one length: all of them, and those whose `x` is below the bound's ending.
        let (mut all, mut below) = (self.ends(), self.zeros());
        for &last in digits.iter().rev().chain(&vec![0; self.overhang]) {
            let after = |digit| (digit <= last).then_some(if digit < last { &all } else { &below });
            below = self.longer(&after, meter)?;
            all = self.longer(&|_| Some(&all), meter)?;
        }
        Ok(below.swap_remove(0).into())
    }

    /// The `x` of the pair with index `n`, and that pair's index among those with its `x`. There
    /// must be more than `n` pairs.
    ///
    /// It climbs through the numbers of words of each length from each state, until there are
    /// enough, and then chooses digits on the way down. Only every so many of those tables are
    /// kept on the way up, so the memory grows as the digits to the power 1.5.
    pub(crate) fn locate(&self, n: &Int, meter: &mut Meter) -> Result<(Int, Int)> {
        let mut rest = n.to_big().magnitude().clone();
        let stride = (2 * rest.bits() as usize).isqrt().max(16);
        self.afford(rest.bits(), 2 * stride as u64, meter)?;
        let mut paths = self.zeros();
        paths[0] += 1u32;
        for _ in 0..self.overhang {
            paths = self.advanced(&paths, 0, meter)?;
        }

        let (mut words, mut kept, mut length) = (self.ends(), Vec::new(), 0);
        let mut lease = Lease::default();
        while total(&paths, &words, meter)? <= rest {
            let longer = self.longer(&|_| Some(&words), meter)?;
            if length % stride == 0 {
                let bytes = words.iter().map(|count| u128::from(32 + count.bits() / 8));
                lease.grow(bytes.sum(), meter)?;
                kept.push(words);
            }
            (words, length) = (longer, length + 1);
        }

        let mut digits = Buffer::new();
        while let Some(first) = kept.pop() {
            let mut tables = vec![first];
            while kept.len() * stride + tables.len() < length - digits.len() {
                tables.push(self.longer(&|_| tables.last(), meter)?);
            }
            for words in tables.iter().rev() {
                for digit in 0..self.set.numeration.radix() {
                    let next = self.advanced(&paths, digit, meter)?;
                    let count = total(&next, words, meter)?;
                    if rest < count {
                        paths = next;
                        digits.push(digit, meter)?;
                        break;
                    }
                    rest -= count;
                }
            }
        }
        Ok((self.set.numeration.value(&digits, meter)?, rest.into()))
    }

    /// Refuses at once a walk over a number of `bits` bits, with so many `tables` of counts.
    fn afford(&self, bits: u64, tables: u64, meter: &Meter) -> Result<()> {
        let states = u128::from(self.set.states().end);
        meter.afford_memory(u128::from(tables) * states * u128::from(32 + bits / 16))?;
        meter.afford_steps(u128::from(bits) * states * u128::from(bits / 256))
    }

    fn zeros(&self) -> Counts {
        vec![BigUint::ZERO; self.set.states().len().max(1)]
    }

    /// The words of no digits from each state.
    fn ends(&self) -> Counts {
        self.set.states().map(|state| self.set.output(state).into()).collect()
    }

    /// The words that start with some digit of `x`, and go on as one of the words `after` that digit.
    fn longer<'a>(
        &self,
        after: &dyn Fn(u8) -> Option<&'a Counts>,
        meter: &mut Meter,
    ) -> Result<Counts> {
        let mut longer = self.zeros();
        for (state, sum) in self.set.states().zip(&mut longer) {
            for (letter, to) in self.set.transitions(state) {
                if let Some(words) = after(letter.digit(Track::X)) {
                    add(sum, &words[to as usize], meter)?;
                }
            }
        }
        Ok(longer)
    }

    /// The paths that go on from `paths` with this digit of `x`.
    fn advanced(&self, paths: &Counts, digit: u8, meter: &mut Meter) -> Result<Counts> {
        meter.spend(2 * paths.len() as u64)?;
        let mut next = self.zeros();
        for (state, count) in self.set.states().zip(paths).filter(|(_, count)| !count.is_zero()) {
            for (_, to) in self.set.transitions(state).filter(|t| t.0.digit(Track::X) == digit) {
                add(&mut next[to as usize], count, meter)?;
            }
        }
        Ok(next)
    }
}

fn add(sum: &mut BigUint, term: &BigUint, meter: &mut Meter) -> Result<()> {
    *sum += term;
    meter.spend(20 + term.bits() / 64)
}

/// The words that start with `paths` and go on with `words`.
fn total(paths: &Counts, words: &Counts, meter: &mut Meter) -> Result<BigUint> {
    meter.spend(paths.len() as u64)?;
    let mut sum = BigUint::ZERO;
    for (paths, words) in paths.iter().zip(words).filter(|(paths, _)| !paths.is_zero()) {
        meter.spend(paths.bits() / 64 * (words.bits() / 64))?;
        add(&mut sum, &(paths * words), meter)?;
    }
    Ok(sum)
}

impl Automaton {
    /// The most `allowed` letters that a word of the set can start with, leading zeros aside. `None`
    /// if there is no most.
    pub(super) fn longest_word(
        &self,
        allowed: fn(Letter) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        // The states from which `length` such letters can be read. Each such set lies in the last.
        let (mut able, mut length) = (vec![true; self.states().len().max(1)], 0);
        loop {
            meter.spend(20 * able.len() as u64)?;
            let goes_on = |state| {
                let mut steps = self.transitions(state).filter(|&(letter, _)| allowed(letter));
                steps.any(|(letter, to)| (state, letter) != (0, Letter::ZERO) && able[to as usize])
            };
            let next = Vec::from_iter((0..able.len() as u32).map(goes_on));
            if !next[0] || next == able {
                return Ok((!next[0]).then_some(length));
            }
            (able, length) = (next, length + 1);
        }
    }
}
