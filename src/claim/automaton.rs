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

use super::unknowns::{Factor, Form, KEPT, ONE, TOO_LARGE, on_tracks, solutions, sum, unknown};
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
        let root = self.irrational().and(numeration.multiplier());
        let root =
            root.map(|root| Ok::<_, Error>((root, numeration.floors(meter)?))).transpose()?;
        let all = numeration.constant(1, Tracks::PAIR, meter)?;
        let mut translator =
            Translator { numeration, root, cases: vec![], case: Case::default(), meter };
        // These are the pairs that no alternative so far holds.
        let mut outside = all.clone();
        for alternative in &self.alternatives {
            let mut set = all.clone();
            for condition in &alternative.conditions {
                set = set.times(&translator.solutions(condition)?, 1, translator.meter)?;
            }
            if set.tracks.contains(Track::U) {
                set = set.summed(Track::U, 1, translator.meter)?;
            }
            outside = outside.minus(&set, translator.meter)?;
        }
        let set = all.minus(&outside, meter)?;
        if is_mirrored { set.with_mirror_images(meter) } else { Ok(set) }
    }
}

struct Translator<'a> {
    numeration: Numeration,
    /// λ and the pairs (m, ⌊λm⌋), if the claim has an irrational number.
    root: Option<(Quadratic, Automaton)>,
    /// The signs of the cases that are still to come.
    cases: Vec<u32>,
    case: Case,
    meter: &'a mut Meter,
}

/// A condition for one choice of signs, as it is turned into simple conditions on more unknowns.
#[derive(Default)]
struct Case {
    /// A bit for each number that may be negative, and how many of those have come up.
    signs: u32,
    chosen: u32,
    added_unknowns: usize,
    factors: Vec<Factor>,
}

impl Translator<'_> {
    /// The `x`, `y` and `n` that meet `condition`, on the first three tracks.
    fn solutions(&mut self, condition: &Condition) -> Result<Automaton> {
        let (difference, demand, is_denied) = condition.difference()?;
        let mut set = self.numeration.constant(0, Tracks::NONE, self.meter)?;
        self.cases.push(0);
        while let Some(signs) = self.cases.pop() {
            self.case = Case { signs, ..Case::default() };
            let (of_root, rest, _) = self.numerators(&difference)?;
            // λ is irrational, so λN + M is 0 only if both are. It has the sign of its floor.
            let (value, relation) = match demand {
                Demand::Zero => {
                    self.require(of_root, Relation::Zero)?;
                    (rest, Relation::Zero)
                }
                Demand::NotNegative => (self.plus_floor(rest, of_root)?, Relation::NotNegative),
                Demand::Multiple(modulus) => (rest, Relation::Multiple(modulus)),
            };
            self.require(value, relation)?;
            set = set.union(&solutions(&mut self.case.factors, self.meter)?, self.meter)?;
        }
        if is_denied { set.complement(self.meter) } else { Ok(set) }
    }

    fn require(&mut self, form: Form, relation: Relation) -> Result<()> {
        let (constraint, unknowns) = on_tracks(form, relation)?;
        let set = constraint.automaton(self.numeration, self.meter)?;
        self.case.factors.push(Factor { set, unknowns });
        Ok(())
    }

    fn add_unknown(&mut self) -> usize {
        self.case.added_unknowns += 1;
        KEPT.len() + self.case.added_unknowns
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
        if let Some((root, _)) = &self.root {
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
        let q = unknown(self.add_unknown());
        let quotient = if self.is_negative(top) { sum(&[(-1, ONE), (-1, q)])? } else { q };
        let remainder = sum(&[(1, top), (-divisor, quotient)])?;
        self.require(sum(&[(divisor - 1, ONE), (-1, remainder)])?, Relation::NotNegative)?;
        self.require(remainder, Relation::NotNegative)?;
        Ok(quotient)
    }

    /// `rest` + ⌊λN⌋, where N is `of_root`.
    fn plus_floor(&mut self, rest: Form, of_root: Form) -> Result<Form> {
        let root = self.root.clone().filter(|_| of_root != Form::default());
        let Some((_, floors)) = root else { return Ok(rest) };
        let unknowns = [self.add_unknown(), self.add_unknown()];
        self.case.factors.insert(0, Factor { set: floors, unknowns: unknowns.into() });
        let [m, z] = unknowns.map(unknown);
        if !self.is_negative(of_root) {
            self.require(sum(&[(1, m), (-1, of_root)])?, Relation::Zero)?;
            return sum(&[(1, rest), (1, z)]);
        }
        // λm is not whole for m ≥ 1, so ⌊−λm⌋ = −1 − ⌊λm⌋.
        self.require(sum(&[(1, m), (1, of_root)])?, Relation::Zero)?;
        self.require(sum(&[(1, m), (-1, ONE)])?, Relation::NotNegative)?;
        sum(&[(1, rest), (-1, z), (-1, ONE)])
    }

    /// Whether `form` is negative in this case. Where the case leaves that open it is not, and
    /// another case is put off in which it is.
    fn is_negative(&mut self, form: Form) -> bool {
        if form.iter().all(|&term| term >= 0) {
            return false;
        }
        let (signs, bit) = (self.case.signs, 1 << self.case.chosen);
        self.case.chosen += 1;
        self.cases.extend((signs < bit).then_some(signs | bit));
        signs & bit != 0
    }
}
