//! The cells that one position attacks under one case of a clause.

use std::ops::Range;

use num_integer::Integer;

use super::order::LineOrder;
use crate::engine::counter::{ENDLESS, StridedRange, floor_div, modulo};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;
use crate::rules::clauses::condition::{Relation, cases, tidy};
use crate::rules::clauses::decide::Decider;
use crate::rules::clauses::polygon::Residue;
use crate::rules::clauses::{Condition, Linear, Y};

/// The part of `form` that the attacker `(u, v)` fixes.
#[inline]
pub(super) fn offset(form: &Linear, attacker: Position) -> i64 {
    form.u * attacker.x as i64 + form.v * attacker.y as i64 + form.constant
}

/// Narrows `range` to the `t` with `slope·t + rest ≥ 0`.
#[inline]
pub(super) fn narrow(range: &mut Range<i64>, slope: i64, rest: i64) {
    match slope {
        1.. => range.start = range.start.max(-floor_div(rest, slope)),
        0 if rest >= 0 => {}
        0 => range.end = 0,
        _ => range.end = range.end.min(floor_div(rest, -slope) + 1),
    }
}

/// The lines, from `from` on, that meet all of `bounds` for `attacker`.
#[inline]
pub(super) fn lines_within(bounds: &[Linear], attacker: Position, from: i64) -> Range<i64> {
    let mut lines = from..ENDLESS;
    bounds.iter().for_each(|bound| narrow(&mut lines, bound.x, offset(bound, attacker)));
    lines
}

/// The place of the residue of `number` in the order 0, −1, 1, −2, …. So small numbers have small
/// digits, whatever the modulus.
#[inline]
pub(super) fn class_digit(number: i64, modulus: i64) -> i64 {
    let residue = modulo(number, modulus);
    (2 * residue).min(2 * (modulus - residue) - 1)
}

/// A convex polygon of a lattice, which moves with the attacker. In each form `x` is the line and
/// `y` the place, `(u, v)` is the attacker, and an inequality asks that it be at least 0.
#[derive(Clone)]
pub(super) struct AttackPolygon {
    /// The inequalities without the place, and those with it.
    pub(super) bounds: Vec<Linear>,
    pub(super) sides: Vec<Linear>,
    /// Inequalities without the place that follow from all those, and say where to look at all.
    shadow: Vec<Linear>,
    /// The congruences on the attacker alone, and the others.
    gates: Vec<(Linear, i64)>,
    pub(super) congruences: Vec<(Linear, i64)>,
}

/// A polygon for each case of `sets`, for cells and attackers that are known to meet `context`.
pub(super) fn polygons(
    sets: &[Vec<Condition>],
    order: LineOrder,
    context: &[Condition],
    meter: &mut Meter,
) -> Result<Vec<AttackPolygon>> {
    let (mut decider, mut polygons) = (Decider::new(), Vec::new());
    for case in sets.iter().flat_map(|set| cases(set)) {
        let (case, before) = (tidy(case.into_iter().map(|c| order.restate(c))), decider.steps());
        if !decider.refutes(&[context, &case].concat()) {
            let case = decider.widened(&[], context, separated(&case));
            polygons.push(AttackPolygon::new(&case, context, &mut decider));
        }
        meter.spend(3000 + decider.steps() - before)?;
    }
    Ok(polygons)
}

/// `case`, where an equation lets an inequality be one on the cell alone, or on the attacker alone,
/// and a congruence one without the place.
fn separated(case: &[Condition]) -> Vec<Condition> {
    let is_mixed = |c: &Condition| (c.form.x, c.form.y) != (0, 0) && (c.form.u, c.form.v) != (0, 0);
    let equation = case.iter().find(|c| c.relation == Relation::Zero && is_mixed(c));
    let separate = |condition: &Condition| {
        let (form, equation) = (condition.form, equation?.form);
        if condition.modulus().is_some() && equation.y.abs() == 1 {
            let form = form - equation * (form.y * equation.y);
            return form.is_within_limits().then_some(Condition { form, ..*condition });
        }
        (condition.relation == Relation::NotNegative && is_mixed(condition)).then_some(())?;
        let pivots = [1, 0, 2, 3].map(|heap| (form.terms()[heap], equation.terms()[heap]));
        let pivots = pivots.into_iter().filter(|&(_, pivot)| pivot != 0);
        pivots
            .filter_map(|(own, pivot)| blend(pivot.abs(), form, -own * pivot.signum(), equation))
            .find(|blend| !is_mixed(blend))
    };
    tidy(case.iter().map(|condition| separate(condition).unwrap_or(*condition)))
}

impl AttackPolygon {
    fn new(case: &[Condition], context: &[Condition], decider: &mut Decider) -> Self {
        let (bounds, sides): (Vec<_>, Vec<_>) = inequalities(case).partition(|form| form.y == 0);
        let congruences = case.iter().filter_map(|c| Some((c.form, c.modulus()?)));
        let (gates, congruences) = congruences.partition(|(form, _)| (form.x, form.y) == (0, 0));
        let edges: Vec<_> = inequalities(context).chain(sides.clone()).chain([Y]).collect();
        let mut shadow: Vec<_> = bounds.iter().map(|bound| bound.at_least(0)).collect();
        for &lower in edges.iter().filter(|edge| edge.y > 0) {
            let upper = edges.iter().filter(|edge| edge.y < 0);
            shadow.extend(upper.filter_map(|&upper| blend(-upper.y, lower, lower.y, upper)));
        }
        Self { bounds, sides, shadow: fewest_bounds(shadow, context, decider), gates, congruences }
    }

    /// Lines, from `from` on, that include all on which `attacker` attacks a cell.
    #[inline(always)]
    pub(super) fn life(&self, attacker: Position, from: i64) -> Range<i64> {
        let is_shut =
            |(form, modulus): &(Linear, i64)| modulo(offset(form, attacker), *modulus) != 0;
        if self.gates.iter().any(is_shut) {
            0..0
        } else {
            lines_within(&self.shadow, attacker, from)
        }
    }

    /// The places that `attacker` attacks on a line of its [`life`](Self::life).
    #[inline(always)]
    pub(super) fn places(&self, attacker: Position, line: i64) -> Option<StridedRange> {
        let rest = |form: &Linear| form.x * line + offset(form, attacker);
        let (mut places, mut step) = (0..ENDLESS, 1);
        self.sides.iter().for_each(|side| narrow(&mut places, side.y, rest(side)));
        for &(ref form, modulus) in &self.congruences {
            (!places.is_empty()).then_some(())?;
            let excess = || modulo(places.start, modulus) * form.y + rest(form);
            (places.start, step) = match (step, form.y) {
                (_, 0) => (modulo(excess(), modulus) == 0).then_some((places.start, step))?,
                (1, 1 | -1) => (places.start + modulo(-form.y * excess(), modulus), modulus),
                _ => refine(places.start, step, form.y, rest(form), modulus)?,
            };
        }
        (!places.is_empty()).then_some(StridedRange { start: places.start, end: places.end, step })
    }

    /// [`places`](Self::places), on any line.
    #[inline]
    pub(super) fn on(&self, attacker: Position, line: i64) -> Option<StridedRange> {
        self.life(attacker, line).contains(&line).then(|| self.places(attacker, line))?
    }

    /// The class of `attacker` in the polygon's group.
    #[inline]
    pub(super) fn class(&self, attacker: Position) -> usize {
        let class = |class, &(ref form, modulus): &(Linear, i64)| {
            class * modulus + class_digit(offset(form, attacker), modulus)
        };
        self.congruences.iter().fold(0, class).try_into().unwrap_or(usize::MAX)
    }

    /// Whether it has no last place on a line.
    pub(super) fn is_endless(&self) -> bool {
        self.sides.iter().all(|side| side.y > 0)
    }

    pub(super) fn forms(&self) -> impl Iterator<Item = &Linear> {
        let congruences = self.gates.iter().chain(&self.congruences).map(|(form, _)| form);
        self.shadow.iter().chain(&self.sides).chain(congruences)
    }
}

/// The distance at which the pattern of the places of all `polygons` repeats, if that fits.
pub(super) fn period<'a>(polygons: impl IntoIterator<Item = &'a AttackPolygon>) -> Option<i64> {
    let mut congruences = polygons.into_iter().flat_map(|polygon| &polygon.congruences);
    congruences.try_fold(1, |period: i64, (form, modulus)| {
        let own = modulus / modulus.gcd(&form.y);
        (period / period.gcd(&own)).checked_mul(own)
    })
}

/// The last line, place or heap at which `forms` can be worked out in machine words.
pub(super) fn reach<'a>(forms: impl Iterator<Item = &'a Linear>) -> i64 {
    (1 << 58) / forms.map(|form| form.largest_coefficient()).fold(1, u64::max) as i64
}

/// The first place and the step of those of `start, start + step, …` that meet a congruence. Both
/// are cut down to a distance that no line reaches.
#[inline(never)]
fn refine(start: i64, step: i64, slope: i64, rest: i64, modulus: i64) -> Option<(i64, i64)> {
    const FAR: i128 = 1 << 61;
    let known = Residue { phase: start.into(), step: step.into() };
    let residue = known.refined(slope, rest.into(), modulus)?;
    (residue.phase < FAR).then(|| (residue.phase as i64, residue.step.min(FAR) as i64))
}

/// The forms that the equations and inequalities among `conditions` ask to be at least 0.
fn inequalities(conditions: &[Condition]) -> impl Iterator<Item = Linear> {
    conditions.iter().flat_map(|&Condition { relation, form }| match relation {
        Relation::NotNegative => vec![form],
        Relation::Zero => vec![form, -form],
        _ => Vec::new(),
    })
}

/// The forms of `bounds` on the line, without those that follow from the rest and from `context`.
pub(super) fn fewest_bounds(
    bounds: Vec<Condition>,
    context: &[Condition],
    decider: &mut Decider,
) -> Vec<Linear> {
    let known: Vec<_> = context.iter().copied().filter(|c| c.form.y == 0).collect();
    inequalities(&decider.widened(&[], &known, tidy(bounds))).collect()
}

/// `p·first + q·second ≥ 0`, if its numbers stay small.
pub(super) fn blend(p: i64, first: Linear, q: i64, second: Linear) -> Option<Condition> {
    let form = first * (p / p.gcd(&q)) + second * (q / p.gcd(&q));
    let is_small = form.largest_coefficient() <= 1 << 24 && form.constant.unsigned_abs() <= 1 << 61;
    is_small.then(|| form.at_least(0))
}
