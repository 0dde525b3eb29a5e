//! Nim on any number of heaps.

use std::ops::BitXor;

use super::boxes::{ALLOCATION_STEPS, PositionList, advance, corner_of, owned_bytes, volume};
use crate::arith::heap::Heap;
use crate::error::Result;
use crate::game::Game;
use crate::games::Aside;
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;
use crate::position::Outcome;

/// Nim on any number of heaps: take any number of tokens from one of them.
///
/// The Grundy value is the exclusive or of the heaps (Bouton, 1901; Sprague, 1935; Grundy, 1939).
/// Heaps are `u64` or [`BigUint`](crate::BigUint), and a question about a position takes time
/// linear in the length of the position and of the answer.
///
/// ```
/// use wythoff::{BigUint, Nimber, Outcome, games::MultiNim};
///
/// let nim = MultiNim::new();
/// assert_eq!(nim.grundy(&[3, 4, 5])?, Nimber::new(2));
/// assert_eq!(nim.winning_moves(&[3, 4, 5])?, [[1, 4, 5]]);
/// let googol = BigUint::from(10u32).pow(100);
/// assert_eq!(nim.outcome(&[&googol + 1u32, googol, 1u32.into()])?, Outcome::P);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MultiNim {
    limits: Aside<Limits>,
}

impl Game for MultiNim {
    type Position = Vec<u64>;

    fn options(&self, heaps: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        (0..heaps.len())
            .flat_map(move |heap| (0..heaps[heap]).map(move |size| lowered(heaps, heap, size)))
    }

    fn bytes_owned(&self, heaps: &Vec<u64>) -> usize {
        owned_bytes(heaps.len()) as usize
    }
}

impl MultiNim {
    /// The game. Each position says how many heaps there are.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The same game under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits: Aside(limits) }
    }

    /// Who wins from `heaps`.
    ///
    /// # Errors
    /// Heaps that are [too long](Heap), or past the [`Limits`].
    pub fn outcome<H: Heap>(&self, heaps: &[H]) -> Result<Outcome> {
        Ok(self.grundy(heaps)?.outcome())
    }

    /// The Grundy value of `heaps`.
    ///
    /// # Errors
    /// Heaps that are [too long](Heap), or past the [`Limits`].
    pub fn grundy<H: Heap>(&self, heaps: &[H]) -> Result<Nimber<H>> {
        value_of(heaps, &mut self.limits.meter())
    }

    /// Every P-position that one move reaches from `from`, in order.
    ///
    /// # Errors
    /// The answer is past the [`Limits`].
    pub fn winning_moves<H: Heap>(&self, from: &[H]) -> Result<Vec<Vec<H>>> {
        self.moves_to_value(from, Nimber::default())
    }

    /// Every option of `from` whose Grundy value is `value`, in order.
    ///
    /// # Errors
    /// The answer is past the [`Limits`].
    pub fn moves_to_value<H: Heap>(&self, from: &[H], value: Nimber<H>) -> Result<Vec<Vec<H>>> {
        let mut meter = self.limits.meter();
        value.0.admitted_bits()?;
        let change = value_of(from, &mut meter)? + value;
        let digits = |heap: &H| if H::IS_WORD { 0 } else { heap.bit_length() / 8 };
        let bytes = size_of_val(from) as u64 + from.iter().map(digits).sum::<u64>();
        let count = lowerings(from, &change).count() as u128;
        meter.afford_memory(count * (u128::from(bytes) + size_of::<Vec<H>>() as u128))?;
        lowerings(from, &change)
            .map(|(heap, size)| meter.spend(bytes / 2).map(|()| lowered(from, heap, size)))
            .collect()
    }

    /// A winning move or, from a lost position, one token from a largest heap. `None` if there is
    /// no move.
    ///
    /// # Errors
    /// Heaps that are [too long](Heap), or past the [`Limits`].
    pub fn best_move<H: Heap>(&self, from: &[H]) -> Result<Option<Vec<H>>> {
        if let Some((heap, size)) = lowerings(from, &self.grundy(from)?).next() {
            return Ok(Some(lowered(from, heap, size)));
        }
        let largest = from.iter().enumerate().max_by_key(|&(_, size)| size);
        let largest = largest.filter(|&(_, size)| *size != H::default());
        Ok(largest.map(|(heap, size)| lowered(from, heap, size.clone().one_less())))
    }

    /// Every P-position whose heaps are below `sides`, in order. It tries each choice of all heaps
    /// but one with the longest side.
    ///
    /// # Errors
    /// The board is past the [`Limits`].
    pub fn p_positions(&self, sides: &[u64]) -> Result<Vec<Vec<u64>>> {
        let (mut found, mut meter) = (PositionList::default(), self.limits.meter());
        let Some(mut corner) = corner_of(sides) else { return Ok(Vec::new()) };
        let Some(longest) = (0..sides.len()).max_by_key(|&heap| sides[heap]) else {
            return Ok(vec![Vec::new()]);
        };
        corner[longest] = 0;
        // At least half of the choices leave a value that the longest heap can cancel.
        let (choices, steps) = (volume(&corner), sides.len().div_ceil(4) as u64);
        let each = owned_bytes(sides.len()) + size_of::<Vec<u64>>() as u128;
        meter.afford_memory((choices / 2).saturating_mul(each))?;
        meter.afford_steps(choices.saturating_mul(steps.into()))?;
        let mut position = vec![0; sides.len()];
        for tried in 1..=choices as u64 {
            meter.spend(steps)?;
            position[longest] = position.iter().fold(0, BitXor::bitxor);
            if position[longest] < sides[longest] {
                found.push(&position, &mut meter)?;
            }
            position[longest] = 0;
            advance(&mut position, &corner);
            meter.report(tried, choices as u64);
        }
        found.into_sorted(&mut meter)
    }
}

fn value_of<H: Heap>(heaps: &[H], meter: &mut Meter) -> Result<Nimber<H>> {
    heaps.iter().try_fold(Nimber::default(), |value, heap| {
        if !H::IS_WORD {
            meter.spend(ALLOCATION_STEPS + heap.admitted_bits()? / 32)?;
        }
        Ok(value + Nimber(heap.clone()))
    })
}

/// Each heap that falls when `change` is added to its value, with its new size.
fn lowerings<H: Heap>(heaps: &[H], change: &Nimber<H>) -> impl Iterator<Item = (usize, H)> {
    // A heap below the change's top bit cannot fall, and is not worth a long exclusive or.
    let top = change.0.bit_length();
    let long = heaps.iter().enumerate().filter(move |(_, size)| H::bit_length(size) >= top);
    long.map(|(heap, size)| (heap, size.clone() ^ change.value()))
        .filter(|(heap, size)| *size < heaps[*heap])
}

fn lowered<H: Clone>(heaps: &[H], heap: usize, size: H) -> Vec<H> {
    let mut option = heaps.to_vec();
    option[heap] = size;
    option
}
