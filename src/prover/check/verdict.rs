//! The equation that the P-positions meet, and the only way to a [`Proved`] automaton.

use super::count::OptionCounter;
use super::rules::LinearRules;
use crate::arith::Relation;
use crate::automata::{Automaton, Constraint, Track, Tracks};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Point;
use crate::rules::clauses::clause::Shift;

/// A guess from outside is first checked up to each of these totals `x + y`, where most faults show.
const NEAR_TOTALS: [i64; 2] = [64, 1024];

/// The automata of a game's P-positions and of its next Grundy values, as far as they are proved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Proved(Vec<Automaton>);

impl Proved {
    /// The automaton of each Grundy value from 0. In any play, the first is that of the P-positions.
    pub(crate) fn layers(&self) -> &[Automaton] {
        &self.0
    }

    /// The positions at which `guess`, a set of pairs, fails the equation. If there are none, it is
    /// added as the next layer. Every call must have the same `rules` and numeration, and only normal
    /// play has more than one layer.
    pub(crate) fn check(
        &mut self,
        guess: &Automaton,
        rules: &LinearRules,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        assert!(self.0.is_empty() || (rules.k == 1 && !rules.misere));
        assert!(guess.is_set_of_pairs(meter)?);
        // A position can spare `k` less its options in the guess, and is expected while that lasts.
        let spare = guess.numeration.constant(rules.k, Tracks::PAIR, meter)?;
        let mut counter = OptionCounter::new(rules, guess.numeration, meter)?;
        let (board, spare) = (counter.board()?, counter.less_options(spare, guess, &[], rules.k)?);
        let mut expected = spare.times(&board, 1, counter.meter)?;
        if let Some(forbiddable) = &rules.forbiddable {
            expected = counter.less_options(expected, guess, forbiddable, 1)?;
        }
        if rules.misere {
            // With k = 1 no option of these positions is in the guess, so any option will do.
            let others = if rules.k == 1 { board } else { board.minus(guess, counter.meter)? };
            let stuck = counter.less_options(expected.clone(), &others, &[], 1)?;
            expected = expected.minus(&stuck, meter)?;
        }
        for lower in &self.0 {
            expected = expected.minus(lower, meter)?;
        }

        let faults = expected.mismatches(guess, meter)?;
        self.0.extend(faults.is_empty().then_some(expected));
        Ok(faults)
    }

    /// [`check`](Self::check), which gives a position that a wrong guess gets wrong.
    ///
    /// That is the least fault by `x + y`, and then by the heap that the shifts lower, or else by
    /// `x`. The equation holds at all that comes before it, so the guess is right about every option,
    /// and the equation's answer is the true one.
    pub(crate) fn check_or_refute(
        &mut self,
        guess: &Automaton,
        rules: &LinearRules,
        meter: &mut Meter,
    ) -> Result<Option<Point>> {
        let then = if rules.shifts == Some(Shift::FromY) { Track::Y } else { Track::X };
        // The options of a position with `x + y ≤ total` are such positions too, so the equation can
        // be checked on them alone. That is quick even for a wrong guess, whose whole check can take
        // exponential time.
        for total in NEAR_TOTALS {
            let (terms, mut rules) = ([-1, -1, 0, 0, 0, total], rules.clone());
            rules.cone.push(Constraint::new(terms, Relation::NotNegative)?);
            let near = guess.meeting(terms, Relation::NotNegative, meter)?;
            let faults = self.clone().check(&near, &rules, meter)?;
            if !faults.is_empty() {
                return faults.least_pair(then, meter);
            }
        }
        self.check(guess, rules, meter)?.least_pair(then, meter)
    }
}
