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
    /// All positions, on the board or off it.
    all: Automaton,
    built: HashMap<Constraint, Automaton>,
    pub(super) meter: &'a mut Meter,
}

impl<'a> OptionCounter<'a> {
    pub(super) fn new(
        rules: &'a LinearRules,
        base: Numeration,
        meter: &'a mut Meter,
    ) -> Result<Self> {
        Ok(Self {
            rules,
            all: base.constant(1, Tracks::PAIR, meter)?,
            built: HashMap::new(),
            meter,
        })
    }

    pub(super) fn board(&mut self) -> Result<Automaton> {
        let factors = self.factors(&self.rules.cone, &self.rules.holes)?;
        self.product([vec![self.all.clone()], factors].concat(), 1)
    }

    /// `spare` less the number of options in `set`, down to zero. Moves in any of the `exempt`
    /// conjunctions do not count. No value of `spare` is above `cap`.
    pub(super) fn less_options(
        &mut self,
        mut spare: Automaton,
        set: &Automaton,
        exempt: &[Conjunction],
        cap: u32,
    ) -> Result<Automaton> {
        // Slanted lines go first, and leaps last. Between the beams a slanted line often settles the
        // count, where rows and columns alone would multiply their states.
        let mut parts = Vec::from_iter(&self.rules.moves);
        parts.sort_by_cached_key(|part| {
            let mut lines = part.iter().filter(|constraint| is_line(constraint));
            let is_slanted = lines.next().is_some_and(|line| line.tracks().iter().count() > 2);
            (lines.next().is_some(), !is_slanted)
        });
        let (set, mut exempt) = (set.renamed(TARGET, self.meter)?, exempt.to_vec());
        let not_terminal = self.factors(&[], &self.rules.terminals)?;
        for part in parts {
            if spare.is_empty() {
                break;
            }
            // The lines of a wedge overlap, so they can say only whether there is an option.
            let (targets, moves) = match Wedge::of(part)?.filter(|_| cap == 1 && exempt.is_empty())
            {
                Some(wedge) => (self.ray_targets(&set, &wedge)?, wedge.ray),
                None => (set.clone(), part.clone()),
            };
            let factors = [&[targets], &not_terminal[..]].concat();
            for count in self.counts(&factors, &moves, &exempt, cap)? {
                spare = spare.minus(&count, self.meter)?;
            }
            // An option counts once, however many parts reach it. With a cap of 1, twice is once.
            exempt.extend((cap > 1).then(|| part.clone()));
            self.meter.report_steps();
        }
        Ok(spare)
    }

    /// The targets for the ray of `wedge`: the positions from which one of its lines reaches `set`.
    ///
    /// One that is some strides above another adds nothing, and the sum along the ray is small only
    /// without those. So the targets are smeared by 1, 2, 4, … strides, and dropped where that lands.
    fn ray_targets(&mut self, set: &Automaton, wedge: &Wedge) -> Result<Automaton> {
        let mut clear = self.all.clone();
        for line in &wedge.lines {
            for count in self.counts(std::slice::from_ref(set), line, &[], 1)? {
                clear = clear.minus(&count, self.meter)?;
            }
        }
        let mut targets = clear.complement(self.meter)?;
        for doubling in 0..SMEAR_DOUBLINGS {
            let smear = clear.complement(self.meter)?.renamed(TARGET, self.meter)?;
            for above in self.counts(&[smear], &wedge.leap(1 << doubling)?, &[], 1)? {
                clear = clear.minus(&above, self.meter)?;
                targets = targets.minus(&above, self.meter)?;
            }
        }
        targets.renamed(TARGET, self.meter)
    }

    /// Functions that add up to the product of `factors`, summed over the moves that are in `part`
    /// and in none of `exempt`.
    fn counts(
        &mut self,
        factors: &[Automaton],
        part: &[Constraint],
        exempt: &[Conjunction],
        cap: u32,
    ) -> Result<Vec<Automaton>> {
        let Some(line) = part.iter().find(|constraint| is_line(constraint)) else {
            let factors = [factors, &self.factors(part, exempt)?].concat();
            return Ok(vec![self.sum(factors, &[Track::V, Track::U], cap)?]);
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
            let factors = [factors, &self.factors(&all, &none)?].concat();
            counts.push(self.sum(factors, &[first, second, Track::D], cap)?);
        }
        Ok(counts)
    }

    /// Sets whose product meets `all` of some constraints, and `none` of some conjunctions.
    fn factors(&mut self, all: &[Constraint], none: &[Conjunction]) -> Result<Vec<Automaton>> {
        let mut factors = Vec::new();
        for constraint in all {
            if !self.built.contains_key(constraint) {
                let set = constraint.automaton(self.all.numeration, self.meter)?;
                self.built.insert(*constraint, set);
            }
            self.meter.spend(200)?;
            factors.push(self.built[constraint].clone());
        }
        for conjunction in none {
            let inner = self.factors(conjunction, &[]).and_then(|all| self.product(all, 1))?;
            if !inner.is_empty() {
                factors.push(inner.complement(self.meter)?);
            }
        }
        Ok(factors)
    }

    /// The product of `factors`, summed over each of `tracks`. A factor joins when its track comes up.
    fn sum(
        &mut self,
        mut factors: Vec<Automaton>,
        tracks: &[Track],
        cap: u32,
    ) -> Result<Automaton> {
        for &track in tracks {
            if let Some(empty) = factors.iter().find(|factor| factor.is_empty()) {
                return Ok(empty.clone());
            }
            let joining = factors.extract_if(.., |factor| factor.tracks.contains(track)).collect();
            factors.insert(0, self.product(joining, cap)?.summed(track, cap, self.meter)?);
        }
        self.product(factors, cap)
    }

    fn product(&mut self, factors: Vec<Automaton>, cap: u32) -> Result<Automaton> {
        let Some((first, rest)) = factors.split_first() else { return Ok(self.all.clone()) };
        rest.iter().try_fold(first.clone(), |product, next| product.times(next, cap, self.meter))
    }
}
