//! Proofs that no heaps meet some conditions.
//!
//! This is Pugh's Omega test. An equation is solved over the integers and substituted. Then one
//! variable after another is eliminated from the inequalities. Where that is not exact for
//! integers, the few planes on which a solution could hide are tried one by one.

use num_integer::Integer;

use super::condition::{Condition, Relation, and};
use super::linear::{MAX_CONSTANT, U, V, X, Y};
use crate::position::Position;

/// The heaps `x`, `y`, `u` and `v`, and room for the quotients of congruences.
const UNKNOWNS: usize = 9;

/// A coefficient for each unknown, and then a constant.
type Row = [i128; UNKNOWNS + 1];

/// Decides statements about heaps, within a budget. What it cannot prove it takes to be false.
pub(crate) struct Decider {
    /// The rows that may still be handled, at some tens of nanoseconds each.
    fuel: u64,
}

/// The fuel or a machine word has run out.
struct GaveUp;

type Verdict<T = bool> = Result<T, GaveUp>;

impl Decider {
    /// The fuel of a fresh decider, and the most that one conjunction may use.
    const FUEL: u64 = 4_000_000;
    const FUEL_FOR_ONE: u64 = 40_000;

    pub(crate) fn new() -> Self {
        Self { fuel: Self::FUEL }
    }

    /// The steps that its work so far has taken.
    pub(crate) fn steps(&self) -> u64 {
        (Self::FUEL - self.fuel) * 40
    }

    /// Whether it is proved that no heaps meet all of `conditions`.
    pub(crate) fn refutes(&mut self, conditions: &[Condition]) -> bool {
        let reserve = self.fuel.saturating_sub(Self::FUEL_FOR_ONE);
        self.fuel -= reserve;
        let verdict = self.has_solution(conditions);
        self.fuel += reserve;
        matches!(verdict, Ok(false))
    }

    /// Whether it is proved that all heaps that meet `conditions` meet some member of `union`.
    pub(crate) fn covers(&mut self, union: &[Vec<Condition>], conditions: &[Condition]) -> bool {
        let mut open = vec![(conditions.to_vec(), union)];
        while let Some((mut known, mut union)) = open.pop() {
            if self.refutes(&known) {
                continue;
            }
            let meeting = loop {
                let (Some((first, rest)), 1..) = (union.split_first(), self.fuel) else {
                    return false;
                };
                union = rest;
                if !self.refutes(&[&known[..], first].concat()) {
                    break first;
                }
            };
            for &condition in meeting {
                if !known.contains(&condition) {
                    open.push((and(&known, condition.negated()), union));
                    known.push(condition);
                }
            }
        }
        true
    }

    /// `conditions` without each that, beside `context` and the rest, keeps out only what `union` has.
    /// The last go first.
    pub(crate) fn widened(
        &mut self,
        union: &[Vec<Condition>],
        context: &[Condition],
        mut conditions: Vec<Condition>,
    ) -> Vec<Condition> {
        for index in (0..conditions.len()).rev() {
            let condition = conditions.remove(index);
            if !self.covers(union, &[context, &conditions, &[condition.negated()]].concat()) {
                conditions.insert(index, condition);
            }
        }
        conditions
    }

    /// The least move that meets `conditions`, if it can be found.
    pub(crate) fn example(&mut self, conditions: &[Condition]) -> Option<(Position, Position)> {
        let mut known = conditions.to_vec();
        let [x, y, u, v] = [X, Y, U, V].map(|heap| {
            let least = last_where(|bound| self.refutes(&and(&known, heap.below(bound as i64))));
            known.push(heap.equals(least as i64));
            least
        });
        let (from, to) = (Position::new(x, y), Position::new(u, v));
        conditions.iter().all(|c| c.holds(&from.to_point(), &to.to_point())).then_some((from, to))
    }

    fn burn(&mut self, rows: usize) -> Verdict<()> {
        self.fuel = self.fuel.saturating_sub(rows as u64 + 1);
        if self.fuel == 0 { Err(GaveUp) } else { Ok(()) }
    }

    fn has_solution(&mut self, conditions: &[Condition]) -> Verdict {
        self.burn(conditions.len())?;
        let row = |condition: &Condition| {
            let (mut row, [x, y, u, v, k]) = (Row::default(), condition.form.terms());
            row[..4].copy_from_slice(&[x, y, u, v].map(i128::from));
            row[UNKNOWNS] = k.into();
            row
        };
        // The conditions' rows come first, so that each substitution reaches those still to come.
        let heaps = (0..4).map(|heap| std::array::from_fn(|k| i128::from(k == heap)));
        let mut rows: Vec<Row> = conditions.iter().map(row).chain(heaps).collect();
        let mut unequal = Vec::new();
        for (index, condition) in conditions.iter().enumerate() {
            if let Some(modulus) = condition.modulus() {
                let unused = (0..UNKNOWNS).find(|&k| rows.iter().all(|row| row[k] == 0));
                rows[index][unused.ok_or(GaveUp)?] = modulus.into();
            }
            match condition.relation {
                Relation::NotNegative => {}
                Relation::NotZero => unequal.push(index),
                Relation::Zero | Relation::Multiple(_) => {
                    self.burn(rows.len())?;
                    if !substitute(&mut rows, index)? {
                        return Ok(false);
                    }
                }
                Relation::NotMultiple(modulus) => {
                    rows.push(shifted(
                        mix(-1, &rows[index], 0, &rows[index])?,
                        (modulus - 1).into(),
                    )?);
                    rows[index] = shifted(rows[index], -1)?;
                }
            }
        }
        let unequal: Vec<Row> = unequal.iter().map(|&at| std::mem::take(&mut rows[at])).collect();
        self.has_solution_off(rows, &unequal)
    }

    /// Whether some integers make every one of `rows` at least 0, and none of `unequal` 0.
    fn has_solution_off(&mut self, rows: Vec<Row>, unequal: &[Row]) -> Verdict {
        let Some((first, rest)) = unequal.split_first() else { return self.is_feasible(rows) };
        if !self.is_feasible(rows.clone())? {
            return Ok(false);
        }
        for sign in [1, -1] {
            let side = shifted(mix(sign, first, 0, first)?, -1)?;
            if self.has_solution_off([&rows[..], &[side]].concat(), rest)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether some integers make every one of `rows` at least 0.
    fn is_feasible(&mut self, mut rows: Vec<Row>) -> Verdict {
        self.burn(rows.len())?;
        if !reduce(&mut rows) {
            return Ok(false);
        }
        // A row and its opposite are an equation, which is cheaper to solve than to eliminate.
        let has_opposite = |row: &Row| rows.binary_search(&row.map(i128::saturating_neg)).is_ok();
        if let Some(index) = rows.iter().position(has_opposite) {
            return Ok(substitute(&mut rows, index)? && self.is_feasible(rows)?);
        }
        let cost = |k: usize| {
            let side = |sign: i128| {
                let terms = rows.iter().map(|row| row[k]).filter(|term| term.signum() == sign);
                terms.fold((0, 0), |(count, most), term| (count + 1, term.unsigned_abs().max(most)))
            };
            let ((lower, a), (upper, b)): ((usize, u128), _) = (side(1), side(-1));
            (lower + upper > 0).then_some((a.min(b).max(1), lower * upper, k))
        };
        let Some((size, pairs, k)) = (0..UNKNOWNS).filter_map(cost).min() else { return Ok(true) };
        self.burn(pairs)?;
        let real = self.is_feasible(shadow(&rows, k, false)?)?;
        if size == 1 || !real {
            return Ok(real);
        }
        if self.is_feasible(shadow(&rows, k, true)?)? {
            return Ok(true);
        }
        // Any solution that the dark shadow misses lies close to a lower bound.
        let most = rows.iter().map(|row| row[k].saturating_neg()).max().unwrap_or(1);
        for (index, lower) in rows.iter().enumerate().filter(|(_, row)| row[k] > 0) {
            let slack = most.checked_mul(lower[k]).ok_or(GaveUp)? - most - lower[k];
            for offset in 0..=slack.div_euclid(most) {
                self.burn(rows.len())?;
                let mut plane = rows.clone();
                plane[index] = shifted(*lower, -offset)?;
                if substitute(&mut plane, index)? && self.is_feasible(plane)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The last number, up to the limit on constants, at which `holds` is still true, given that it is
/// true up to some number and false from there on. It is not asked about 0.
pub(crate) fn last_where(mut holds: impl FnMut(u64) -> bool) -> u64 {
    let (mut last, mut stride, mut is_growing) = (0, 1, true);
    while stride > 0 {
        let is_true = last + stride <= MAX_CONSTANT && holds(last + stride);
        last += if is_true { stride } else { 0 };
        is_growing &= is_true;
        stride = if is_growing { stride * 2 } else { stride / 2 };
    }
    last
}

/// `p·first + q·second`.
fn mix(p: i128, first: &Row, q: i128, second: &Row) -> Verdict<Row> {
    let mut row = Row::default();
    for (k, term) in row.iter_mut().enumerate().filter(|&(k, _)| first[k] | second[k] != 0) {
        *term = product(p, first[k])? + product(q, second[k])?;
    }
    Ok(row)
}

/// A product that leaves room to add another.
fn product(a: i128, b: i128) -> Verdict<i128> {
    a.checked_mul(b).filter(|product| product.unsigned_abs() >> 120 == 0).ok_or(GaveUp)
}

fn shifted(mut row: Row, by: i128) -> Verdict<Row> {
    row[UNKNOWNS] = product(1, row[UNKNOWNS])? + by;
    Ok(row)
}

/// Puts inequalities in lowest terms and in order, and keeps the tightest in each direction. Gives
/// false if one cannot hold.
fn reduce(rows: &mut Vec<Row>) -> bool {
    let mut possible = true;
    rows.retain_mut(|row| {
        let terms = &row[..UNKNOWNS];
        if terms.iter().any(|term| term.abs() == 1) {
            return true;
        }
        let divisor = terms.iter().fold(0, |divisor: i128, term| divisor.gcd(term));
        match divisor {
            0 => possible &= row[UNKNOWNS] >= 0,
            _ => *row = row.map(|term| term.div_euclid(divisor)),
        }
        divisor != 0
    });
    rows.sort_unstable();
    rows.dedup_by(|looser, tighter| looser[..UNKNOWNS] == tighter[..UNKNOWNS]);
    possible
}

/// Solves `rows[index] = 0` for one unknown, which then leaves every row. Gives false if no
/// integers solve it.
fn substitute(rows: &mut [Row], index: usize) -> Verdict {
    // Euclid's algorithm on the coefficients, by changes of variable that keep the lattice.
    loop {
        let equation = rows[index];
        let present = (0..UNKNOWNS).filter(|&k| equation[k] != 0);
        let Some(pivot) = present.clone().min_by_key(|&k| equation[k].abs()) else {
            return Ok(equation[UNKNOWNS] == 0);
        };
        let is_last = present.count() == 1;
        if is_last && equation[UNKNOWNS] % equation[pivot] != 0 {
            return Ok(false);
        }
        let mut quotients = equation.map(|term| if term == 0 { 0 } else { term / equation[pivot] });
        quotients[pivot] = i128::from(is_last);
        for row in rows.iter_mut().filter(|row| row[pivot] != 0) {
            *row = mix(1, row, -row[pivot], &quotients)?;
        }
    }
}

/// The inequalities without unknown `k`. Every solution meets the real shadow, and every point of
/// the dark one extends to a solution.
fn shadow(rows: &[Row], k: usize, dark: bool) -> Verdict<Vec<Row>> {
    let mut shadow: Vec<Row> = rows.iter().filter(|row| row[k] == 0).copied().collect();
    for lower in rows.iter().filter(|row| row[k] > 0) {
        for upper in rows.iter().filter(|row| row[k] < 0) {
            let margin = if dark { product(lower[k] - 1, -upper[k] - 1)? } else { 0 };
            shadow.push(shifted(mix(-upper[k], lower, lower[k], upper)?, -margin)?);
        }
    }
    Ok(shadow)
}
