//! Between automata and claims.
//!
//! A claim is guessed from the automaton's first positions. It counts only once its own automaton
//! is found to be the same, so the guess is never trusted.

use super::automaton::PairAutomaton;
use super::checked::Proof;
use super::statement::Statement;
use super::verdict::Theorem;
use crate::automata::{Automaton, Selection};
use crate::claim::Claim;
use crate::error::{Error, Result};
use crate::guess::Corner;
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;
use crate::solve::Solve;

/// Guesses are made from about this many positions, and then from this many.
const SAMPLE_SIZES: [u64; 2] = [1 << 12, 1 << 15];

/// A set that has few positions below this total is taken to have no more.
const LARGEST_TOTAL: u64 = 1 << 24;

/// The steps that the automaton of one guess may take.
const GUESS_STEPS: u64 = 1 << 30;

impl Proof {
    /// The simplest [`Claim`] that is found to hold just the P-positions. It is proved.
    ///
    /// The search covers finite sets, a few arithmetic or Beatty families after finitely many
    /// exceptions, and sets that are given by bounds and congruences. It ends at the game's limits
    /// on steps and memory, so `None` does not show that the set has no formula.
    ///
    /// ```
    /// use wythoff::{Solve, games::Wythoff};
    ///
    /// let formula = Wythoff.proof()?.formula()?.map(|claim| claim.to_string());
    /// assert_eq!(formula.as_deref(), Some("(⌊nφ⌋, ⌊nφ²⌋)"));
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// It is cancelled, or passes its deadline.
    pub fn formula(&self) -> Result<Option<Claim>> {
        Ok(self.theorem(Nimber(0))?.claim().cloned())
    }

    /// What it proves of the cells of one Grundy value: their [formula](Self::formula) if one is
    /// found, and otherwise their automaton. The value 0 stands for the P-positions.
    ///
    /// # Errors
    /// That value is not proved, or as for [`formula`](Self::formula).
    pub fn theorem(&self, value: Nimber) -> Result<Theorem> {
        let automaton = usize::try_from(value.0).ok().and_then(|value| self.automata().get(value));
        let automaton = automaton.ok_or_else(|| {
            let requirement = format!("the last that is proved is {}", self.automata().len() - 1);
            Error::invalid_parameter("the Grundy value", value.0, requirement)
        })?;
        let (game, meter) = (self.game(), &mut self.game().limits().meter());
        let formula = match automaton.set.formula(game.is_symmetric(), meter) {
            Err(Error::StepLimit { .. } | Error::MemoryLimit { .. }) => None,
            formula => formula?,
        };
        let statement = formula.map_or_else(|| automaton.into(), Statement::from).of_value(value);
        Ok(Theorem { statement, proof: self.clone() })
    }
}

impl PairAutomaton {
    /// The automaton of a claim's positions, with no mirror image. It reads base 2 if the claim's
    /// numbers are rational, and otherwise the numeration of their field with the least digits.
    ///
    /// # Errors
    /// No numeration has that field, or the work passes the limits of a [`Claim`] or the default
    /// [`Limits`].
    pub fn from_claim(claim: &Claim) -> Result<Self> {
        Ok(Self { set: claim.automaton(claim.numeration()?, false, &mut Limits::new().meter())? })
    }
}

impl Automaton {
    /// A claim whose automaton is this one.
    pub(super) fn formula(&self, is_mirrored: bool, meter: &mut Meter) -> Result<Option<Claim>> {
        let mut total = 64;
        for size in SAMPLE_SIZES {
            while total < LARGEST_TOTAL && self.below(total, meter)?.count() < size {
                total *= 2;
            }
            let mut corner = Corner::new(is_mirrored);
            for at in &self.below(total, meter)?.sorted(meter)? {
                corner.push(at.to_words()?);
            }
            corner.cut_at(total);
            for claim in corner.claims(meter)? {
                match meter.attempt(GUESS_STEPS, |meter| self.equals(&claim, is_mirrored, meter)) {
                    Ok(Some(true)) => return Ok(Some(claim)),
                    Ok(_) | Err(Error::TooLarge { .. } | Error::OutOfReach { .. }) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(None)
    }

    /// Whether its set is seen to be that of `claim`. Across two numerations, only a finite one is.
    fn equals(&self, claim: &Claim, is_mirrored: bool, meter: &mut Meter) -> Result<bool> {
        if claim.suits(self.numeration) {
            return Ok(claim.automaton(self.numeration, is_mirrored, meter)? == *self);
        }
        let Some(own) = self.all_pairs(meter)? else { return Ok(false) };
        let stated = claim.automaton(claim.numeration()?, is_mirrored, meter)?.all_pairs(meter)?;
        let Some(stated) = stated.filter(|all| all.count() == own.count()) else {
            return Ok(false);
        };
        Ok(*own.sorted(meter)? == *stated.sorted(meter)?)
    }

    /// Its positions whose `x + y` is below `total`, which is positive.
    pub(super) fn below(&self, total: u64, meter: &mut Meter) -> Result<Selection> {
        self.between([1, 1], [&0.into(), &(total - 1).into()], 0, meter)
    }
}
