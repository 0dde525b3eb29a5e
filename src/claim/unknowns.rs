//! Conditions on more numbers than an automaton has tracks.
//!
//! The unknowns have numbers, and none is negative. Each one after `x`, `y` and `n` is summed out in
//! turn, from the product of just the conditions that have it. So only a few unknowns are on tracks
//! at any time.

use super::MAX_FLOORS;
use crate::arith::Relation;
use crate::automata::{Automaton, Constraint, Track, Tracks};
use crate::error::{Error, Result};
use crate::limits::Meter;

/// The numbers of `x`, `y` and `n`, which end on the first three tracks. Number 0 stands for the
/// constant 1.
pub(super) const KEPT: [usize; 3] = [1, 2, 3];

pub(super) const TOO_LARGE: Error = Error::TooLarge {
    what: "a number in a claim that is to be proved",
    limit: Constraint::LARGEST as u64,
};

/// A constant, and then a whole multiple of each unknown. A floor adds three unknowns at most, and
/// its condition two.
pub(super) type Form = [i64; 1 + KEPT.len() + 3 * MAX_FLOORS + 2];

pub(super) const ONE: Form = unknown(0);

pub(super) const fn unknown(number: usize) -> Form {
    let mut form: Form = [0; _];
    form[number] = 1;
    form
}

/// The sum of these multiples of forms.
pub(super) fn sum(multiples: &[(i64, Form)]) -> Result<Form> {
    let mut sum = Form::default();
    for (factor, form) in multiples {
        for (sum, &term) in sum.iter_mut().zip(form) {
            *sum = sum.saturating_add(factor.saturating_mul(term));
            Constraint::admit(sum.unsigned_abs()).or(Err(TOO_LARGE))?;
        }
    }
    Ok(sum)
}

/// A set of values of some unknowns, which are on the first tracks in this order.
pub(super) struct Factor {
    pub(super) set: Automaton,
    pub(super) unknowns: Vec<usize>,
}

/// The constraint that `form` meets `relation`, and the unknowns that are on its tracks.
pub(super) fn on_tracks(form: Form, relation: Relation) -> Result<(Constraint, Vec<usize>)> {
    let unknowns = Vec::from_iter((1..form.len()).filter(|&number| form[number] != 0));
    require_tracks(&unknowns)?;
    let mut terms = [0, 0, 0, 0, 0, form[0]];
    terms.iter_mut().zip(&unknowns).for_each(|(term, &number)| *term = form[number]);
    Ok((Constraint::new(terms, relation).or(Err(TOO_LARGE))?, unknowns))
}

/// The `x`, `y` and `n` for which some values of the other unknowns are in all of `factors`. There
/// is one factor at least.
pub(super) fn solutions(factors: &mut Vec<Factor>, meter: &mut Meter) -> Result<Automaton> {
    loop {
        // The next to go is the one that shares a factor with the fewest.
        let all = factors.iter().flat_map(|factor| &factor.unknowns);
        let hidden =
            all.filter(|one| !KEPT.contains(one)).map(|&one| (neighbours(factors, one), one));
        let Some((unknowns, next)) = hidden.min_by_key(|(others, one)| (others.len(), *one)) else {
            return product(factors, &KEPT, meter);
        };
        let joining = Vec::from_iter(factors.extract_if(.., |one| one.unknowns.contains(&next)));
        let set = product(&joining, &[&unknowns[..], &[next]].concat(), meter)?;
        factors.push(Factor { set: set.summed(Track::ALL[unknowns.len()], 1, meter)?, unknowns });
    }
}

/// The other unknowns that share a factor with `unknown`.
fn neighbours(factors: &[Factor], unknown: usize) -> Vec<usize> {
    let shares = |other: &usize| {
        factors.iter().any(|one| one.unknowns.contains(&unknown) && one.unknowns.contains(other))
    };
    (1..ONE.len()).filter(|other| *other != unknown && shares(other)).collect()
}

fn require_tracks(unknowns: &[usize]) -> Result<()> {
    if unknowns.len() > Track::ALL.len() {
        let what = "the number of variables and floors that a condition ties together";
        return Err(Error::TooLarge { what, limit: Track::ALL.len() as u64 });
    }
    Ok(())
}

/// The intersection of `factors`, with these `unknowns` on the first tracks.
fn product(factors: &[Factor], unknowns: &[usize], meter: &mut Meter) -> Result<Automaton> {
    require_tracks(unknowns)?;
    let track = |unknown| Track::ALL[unknowns.iter().take_while(|&one| one != unknown).count()];
    let all = factors[0].set.numeration.constant(1, Tracks::NONE, meter)?;
    factors.iter().try_fold(all, |product, Factor { set, unknowns }| {
        product.times(&set.renamed(&Vec::from_iter(unknowns.iter().map(track)), meter)?, 1, meter)
    })
}
