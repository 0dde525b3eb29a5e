//! From a claim to the automaton of its positions.
//!
//! Let λ be the root of the numeration. Every number of the claim is (pλ + q)/e with whole p, q and
//! e, so every expression is (λN + M)/e, where N and M are whole and linear. Its floor is
//! ⌊(⌊λN⌋ + M)/e⌋. That takes [the relation z = ⌊λm⌋](Numeration::floors), and otherwise only linear
//! conditions.
//!
//! In Pell numeration λ = 1 + √2. So x = ⌊n√2⌋ becomes: for some m and z, m = n, z = ⌊λm⌋ and
//! x = z − n.
//!
//! An automaton reads no negative number. Where N or a quotient may be one, each sign is a *case*
//! with conditions of its own, and the set is the union of the cases.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::unknowns::{Factor, Form, KEPT, ONE, TOO_LARGE, solutions, sum, unknown};
use super::{Claim, Condition, Demand};
use crate::arith::{Expression, Quadratic, Relation, Term};
use crate::automata::{Automaton, Numeration, Track, Tracks};
use crate::error::{Error, Result, excerpt};
use crate::limits::Meter;

impl Claim {
    /// The numeration with the least digits in which it has an automaton.
    pub(crate) fn numeration(&self) -> Result<Numeration> {
        let Some(number) = self.irrational() else { return Ok(Numeration::BINARY) };
        Numeration::all().find(|&numeration| self.suits(numeration)).ok_or_else(|| {
            let (most, number) = (Numeration::LARGEST_A, excerpt(number));
            let reason = format!("no numeration with digits up to {most} can multiply by {number}");
            Error::out_of_reach(reason)
        })
    }

    /// Whether it has an automaton in `numeration`.
    pub(crate) fn suits(&self, numeration: Numeration) -> bool {
        let Some(number) = self.irrational() else { return true };
        numeration.multiplier().is_some_and(|root| root.try_add(number).is_ok())
    }

    /// Its set of pairs, in a numeration that it [suits](Self::suits).
    pub(crate) fn automaton(
        &self,
        numeration: Numeration,
        is_mirrored: bool,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        let floors = self.irrational().map(|_| numeration.floors(meter)).transpose()?;
        // These are the pairs that no alternative so far holds.
        let all = numeration.constant(1, Tracks::PAIR, meter)?;
        let mut outside = all.clone();
        for alternative in &self.alternatives {
            let mut set = all.clone();
            for condition in &alternative.conditions {
                set =
                    set.times(&condition.automaton(numeration, floors.as_ref(), meter)?, 1, meter)?;
            }
            if set.tracks.contains(Track::U) {
                set = set.summed(Track::U, 1, meter)?;
            }
            outside = outside.minus(&set, meter)?;
        }
        let set = all.minus(&outside, meter)?;
        if is_mirrored { set.with_mirror_images(meter) } else { Ok(set) }
    }
}

impl Condition {
    /// The `x`, `y` and `n` that meet it, on the first three tracks. `floors` is the set of pairs
    /// (m, ⌊λm⌋), if the claim has an irrational number.
    fn automaton(
        &self,
        numeration: Numeration,
        floors: Option<&Automaton>,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        let (difference, demand, is_denied) = self.difference()?;
        let mut set = numeration.constant(0, Tracks::NONE, meter)?;
        let (mut signs, mut cases) = (0, 1);
        while signs < cases {
            let (root, last) = (floors.and(numeration.multiplier()), KEPT.len());
            let mut case = Case { root, signs, chosen: 0, last, linear: vec![], floors: vec![] };
            case.demand(&difference, demand)?;
            cases = cases.max(1 << case.chosen);
            // With a bit that it has not used, it repeats an earlier case.
            if signs >> case.chosen == 0 {
                set = set.union(&case.solutions(numeration, floors, meter)?, meter)?;
            }
            signs += 1;
        }
        if is_denied { set.complement(meter) } else { Ok(set) }
    }
}

/// A condition for one choice of signs, as it is turned into simple conditions on more unknowns.
struct Case {
    /// λ, if the claim has an irrational number.
    root: Option<Quadratic>,
    /// A bit for each number that may be negative, and how many of those have come up.
    signs: u32,
    chosen: u32,
    /// The number of the last unknown.
    last: usize,
    linear: Vec<(Form, Relation)>,
    /// Each `[m, z]` says that z = ⌊λm⌋.
    floors: Vec<[usize; 2]>,
}

impl Case {
    fn solutions(
        self,
        numeration: Numeration,
        floors: Option<&Automaton>,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        let floor = |pair: [usize; 2]| Some(Factor { set: floors?.clone(), unknowns: pair.into() });
        let mut factors = Vec::from_iter(self.floors.into_iter().flat_map(floor));
        for (form, relation) in self.linear {
            factors.push(Factor::linear(form, relation, numeration, meter)?);
        }
        solutions(factors, meter)
    }

    fn demand(&mut self, expression: &Expression, demand: Demand) -> Result<()> {
        let (of_root, rest, _) = self.numerators(expression)?;
        // λ is irrational, so λN + M is 0 only if both are. It has the sign of its floor.
        let conditions = match demand {
            Demand::Zero => vec![(of_root, Relation::Zero), (rest, Relation::Zero)],
            Demand::NotNegative => vec![(self.plus_floor(rest, of_root)?, Relation::NotNegative)],
            Demand::Multiple(modulus) => vec![(rest, Relation::Multiple(modulus))],
        };
        self.linear.extend(conditions);
        Ok(())
    }

    /// N, M and e, such that `expression` is (λN + M)/e.
    fn numerators(&mut self, expression: &Expression) -> Result<(Form, Form, i64)> {
        let numbers = expression.terms().iter().map(|(number, _)| self.coordinates(number));
        let numbers = numbers.collect::<Result<Vec<_>>>()?;
        let denominator = numbers.iter().flatten().fold(BigInt::one(), |e, r| e.lcm(r.denom()));
        let whole = |ratio: &BigRational| (ratio * &denominator).to_i64().ok_or(TOO_LARGE);

        let (mut of_root, mut rest) = (Vec::new(), Vec::new());
        for ([p, q], (_, term)) in numbers.iter().zip(expression.terms()) {
            let value = match term {
                Term::One => ONE,
                Term::X => unknown(KEPT[0]),
                Term::Y => unknown(KEPT[1]),
                Term::N => unknown(KEPT[2]),
                Term::Floor(inner) => self.floor(inner)?,
            };
            of_root.push((whole(p)?, value));
            rest.push((whole(q)?, value));
        }
        Ok((sum(&of_root)?, sum(&rest)?, whole(&BigRational::one())?))
    }

    /// The rational `[p, q]` for which `number` is pλ + q.
    fn coordinates(&self, number: &Quadratic) -> Result<[BigRational; 2]> {
        let (mut p, mut q) = (Quadratic::from(0), number.clone());
        if let Some(root) = &self.root {
            p = number.try_sub(&number.conjugate())?.try_div(&root.try_sub(&root.conjugate())?)?;
            q = number.try_sub(&p.try_mul(root)?)?;
        }
        Ok([p, q].map(|part| part.to_rational().expect("the numeration suits the claim")))
    }

    fn floor(&mut self, expression: &Expression) -> Result<Form> {
        let (of_root, rest, divisor) = self.numerators(expression)?;
        let top = self.plus_floor(rest, of_root)?;
        if divisor == 1 {
            return Ok(top);
        }
        // ⌊top/divisor⌋ is `q` or else `−1 − q`, for just one q ≥ 0.
        self.last += 1;
        let q = unknown(self.last);
        let quotient = if self.is_negative(top) { sum(&[(-1, ONE), (-1, q)])? } else { q };
        let remainder = sum(&[(1, top), (-divisor, quotient)])?;
        self.linear.push((sum(&[(divisor - 1, ONE), (-1, remainder)])?, Relation::NotNegative));
        self.linear.push((remainder, Relation::NotNegative));
        Ok(quotient)
    }

    /// `rest` + ⌊λN⌋, where N is `of_root`.
    fn plus_floor(&mut self, rest: Form, of_root: Form) -> Result<Form> {
        if of_root == Form::default() {
            return Ok(rest);
        }
        self.last += 2;
        self.floors.push([self.last - 1, self.last]);
        let (m, z) = (unknown(self.last - 1), unknown(self.last));
        if !self.is_negative(of_root) {
            self.linear.push((sum(&[(1, m), (-1, of_root)])?, Relation::Zero));
            return sum(&[(1, rest), (1, z)]);
        }
        // λm is not whole for m ≥ 1, so ⌊−λm⌋ = −1 − ⌊λm⌋.
        self.linear.push((sum(&[(1, m), (1, of_root)])?, Relation::Zero));
        self.linear.push((sum(&[(1, m), (-1, ONE)])?, Relation::NotNegative));
        sum(&[(1, rest), (-1, z), (-1, ONE)])
    }

    /// Whether `form` is negative in this case.
    fn is_negative(&mut self, form: Form) -> bool {
        let may_be = form.iter().any(|&term| term < 0);
        self.chosen += u32::from(may_be);
        may_be && self.signs >> (self.chosen - 1) & 1 == 1
    }
}
