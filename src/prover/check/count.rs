//! Counting, for every position at once, its options in a set.
//!
//! For moves that meet some constraints, the count at `(x, y)` is the sum over `u` and `v` of the set
//! times those constraints. Any order of summing gives the same function. The order here keeps the
//! automata small: moves that lie on a line are summed by the line's number `d`, on three tracks.

use std::collections::HashMap;

use super::lines::{Wedge, is_line};
use super::rules::{Conjunction, LinearRules};
use crate::arith::Relation;
use crate::automata::{Automaton, Constraint, Numeration, Track, Tracks};
use crate::error::Result;
use crate::limits::Meter;

/// Enough to close the gaps between the lines that leave a beam. It bears on speed alone.
const SMEAR_DOUBLINGS: u32 = 6;

/// The tracks onto which a set of pairs goes, to be the targets of moves.
const TARGET: &[Track] = &[Track::U, Track::V];

pub(super) struct OptionCounter<'a> {
    rules: &'a LinearRules,
    numeration: Numeration,
    built: HashMap<Constraint, Automaton>,
}

impl<'a> OptionCounter<'a> {
    pub(super) fn new(rules: &'a LinearRules, numeration: Numeration) -> Self {
        Self { rules, numeration, built: HashMap::new() }
    }

    /// The positions that meet `all` of some constraints, and `none` of some conjunctions.
    pub(super) fn positions(
        &mut self,
        all: &[Constraint],
        none: &[Conjunction],
        meter: &mut Meter,
    ) -> Result<Automaton> {
        let whole = vec![self.numeration.constant(1, Tracks::PAIR, meter)?];
        self.numeration.product(&[whole, self.factors(all, none, meter)?].concat(), 1, meter)
    }

    /// `spare` less the number of options in `set`, down to zero. Moves in any of the `exempt`
    /// conjunctions do not count. No value of `spare` is above `cap`.
    pub(super) fn less_options(
        &mut self,
        mut spare: Automaton,
        set: &Automaton,
        exempt: &[Conjunction],
        cap: u32,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        let mut parts = self.rules.moves.clone();
        // Slanted lines go first, and leaps last. Between the beams a slanted line often settles the
        // count, where rows and columns alone would multiply their states.
        parts.sort_by_cached_key(|part| {
            let mut lines = part.iter().filter(|constraint| is_line(constraint));
            let is_slanted = lines.next().is_some_and(|line| line.tracks().iter().count() > 2);
            (lines.next().is_some(), !is_slanted)
        });
        let (set, mut exempt) = (set.renamed(TARGET, meter)?, exempt.to_vec());
        // The positions that are not terminal.
        let open = self.factors(&[], &self.rules.terminals, meter)?;
        for part in parts {
            if spare.is_empty() {
                break;
            }
            // The lines of a wedge overlap, so they can say only whether there is an option.
            let (targets, moves) = match Wedge::of(&part)? {
                Some(wedge) if cap == 1 && exempt.is_empty() => {
                    (self.ray_targets(&set, &wedge, meter)?, wedge.ray)
                }
                _ => (set.clone(), part.clone()),
            };
            let factors = [&[targets], &open[..]].concat();
            for count in self.counts(&factors, &moves, &exempt, cap, meter)? {
                spare = spare.minus(&count, meter)?;
            }
            // An option counts once, however many parts reach it. With a cap of 1, twice is once.
            exempt.extend((cap > 1).then_some(part));
            meter.report_steps();
        }
        Ok(spare)
    }

    /// The targets for the ray of `wedge`: the positions from which one of its lines reaches `set`.
    ///
    /// One that is some strides above another adds nothing, and the sum along the ray is small only
    /// without those. So the targets are smeared by 1, 2, 4, … strides, and dropped where that lands.
    fn ray_targets(
        &mut self,
        set: &Automaton,
        wedge: &Wedge,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        let mut clear = self.numeration.constant(1, Tracks::PAIR, meter)?;
        for line in &wedge.lines {
            for count in self.counts(std::slice::from_ref(set), line, &[], 1, meter)? {
                clear = clear.minus(&count, meter)?;
            }
        }
        let mut targets = clear.complement(meter)?;
        for doubling in 0..SMEAR_DOUBLINGS {
            let smear = clear.complement(meter)?.renamed(TARGET, meter)?;
            for above in self.counts(&[smear], &wedge.leap(1 << doubling)?, &[], 1, meter)? {
                clear = clear.minus(&above, meter)?;
                targets = targets.minus(&above, meter)?;
            }
        }
        targets.renamed(TARGET, meter)
    }

    /// Functions that add up to the product of `factors`, summed over the moves that are in `part`
    /// and in none of `exempt`.
    fn counts(
        &mut self,
        factors: &[Automaton],
        part: &[Constraint],
        exempt: &[Conjunction],
        cap: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Automaton>> {
        let Some(line) = part.iter().find(|constraint| is_line(constraint)) else {
            let factors = [factors, &self.factors(part, exempt, meter)?].concat();
            return Ok(vec![self.sum(factors, &[Track::V, Track::U], cap, meter)?]);
        };

        // The line says g(u, v) = −f(x, y). That is `d` or else `−1 − d`, for just one number d ≥ 0.
        // Then `d` stands in for one heap before the move, and for one after it.
        let [x, y, u, v, _, constant] = line.terms();
        let gone = if y != 0 { Track::Y } else { Track::X };
        let [first, second] = if v != 0 { [Track::V, Track::U] } else { [Track::U, Track::V] };
        let mut counts = Vec::new();
        for (sign, offset) in [(1, 0), (-1, -1)] {
            let source = Constraint::new([x, y, 0, 0, sign, constant + offset], Relation::Zero)?;
            let target = Constraint::new([0, 0, u, v, -sign, -offset], Relation::Zero)?;
            let restated = |constraints: &[Constraint]| -> Result<Conjunction> {
                let restated = |c: &Constraint| c.without(gone, &source)?.without(first, &target);
                constraints.iter().map(restated).collect()
            };
            let all = [vec![source, target], restated(part)?].concat();
            let none: Vec<_> = exempt.iter().map(|other| restated(other)).collect::<Result<_>>()?;
            let factors = [factors, &self.factors(&all, &none, meter)?].concat();
            counts.push(self.sum(factors, &[first, second, Track::D], cap, meter)?);
        }
        Ok(counts)
    }

    /// Sets whose product meets `all` of some constraints, and `none` of some conjunctions.
    fn factors(
        &mut self,
        all: &[Constraint],
        none: &[Conjunction],
        meter: &mut Meter,
    ) -> Result<Vec<Automaton>> {
        let mut factors = Vec::new();
        for constraint in all {
            if !self.built.contains_key(constraint) {
                self.built.insert(*constraint, constraint.automaton(self.numeration, meter)?);
            }
            meter.spend(200)?;
            factors.push(self.built[constraint].clone());
        }
        for conjunction in none {
            let inner =
                self.numeration.product(&self.factors(conjunction, &[], meter)?, 1, meter)?;
            if !inner.is_empty() {
                factors.push(inner.complement(meter)?);
            }
        }
        Ok(factors)
    }

    /// The product of `factors`, summed over each of `tracks`. A factor joins when its track comes up.
    fn sum(
        &self,
        mut factors: Vec<Automaton>,
        tracks: &[Track],
        cap: u32,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        for &track in tracks {
            if let Some(empty) = factors.iter().find(|factor| factor.is_empty()) {
                return Ok(empty.clone());
            }
            let joining = Vec::from_iter(factors.extract_if(.., |one| one.tracks.contains(track)));
            factors.insert(
                0,
                self.numeration.product(&joining, cap, meter)?.summed(track, cap, meter)?,
            );
        }
        self.numeration.product(&factors, cap, meter)
    }
}
