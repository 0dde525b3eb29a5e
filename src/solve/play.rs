//! Perfect play: which move to make, and which options to forbid.

use std::collections::BTreeSet;

use crate::arith::Int;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Meter};
use crate::plan::{Plan, linear_rules};
use crate::position::{Point, Position};
use crate::rules::clauses::options::OptionLister;
use crate::solver::Wanted;

/// With at most this many winning moves, the best move is the first in order, whatever the method.
const FEW_WINS: u64 = 64;

const UNIT_MOVES: [Position; 3] = [Position::new(0, 1), Position::new(1, 0), Position::new(1, 1)];

impl Plan {
    pub(super) fn is_legal(&self, from: &Point, to: &Point) -> Result<bool> {
        self.rules.validate(from)?;
        self.rules.allows(from, to, &mut self.meter())
    }

    pub(super) fn wins(&self, from: &Point, most: u64) -> Result<Vec<Point>> {
        let meter = &mut self.meter();
        let options = self.p_options(from, most, meter)?;
        let all_blocked = self.rules.convention.blocking.is_some() && self.is_p(from, meter)?;
        Ok(if all_blocked { Vec::new() } else { options })
    }

    pub(super) fn best_blocks(&self, from: &Point) -> Result<Vec<Point>> {
        self.rules.validate(from)?;
        let Some(blocking) = &self.rules.convention.blocking else { return Ok(Vec::new()) };
        let most = if blocking.only.is_none() { blocking.k + FEW_WINS } else { u64::MAX };
        let mut options = self.p_options(from, most, &mut self.meter())?;
        options.retain(|option| self.can_forbid(from, option));
        options.truncate((blocking.k - 1).try_into().unwrap_or(usize::MAX));
        Ok(options)
    }

    pub(super) fn best(&self, from: &Point, forbidden: &BTreeSet<Point>) -> Result<Option<Point>> {
        self.rules.validate(from)?;
        let (most, meter) = (self.rules.convention.threshold() - 1, &mut self.meter());
        if forbidden.len() as u64 > most {
            let name = "the number of forbidden options";
            let requirement = format!("{} allows at most {most}", self.rules.name);
            return Err(Error::invalid_parameter(name, forbidden.len(), requirement));
        }
        for option in forbidden {
            if !(self.rules.allows(from, option, meter)? && self.can_forbid(from, option)) {
                let requirement = "it is not an option that the rules let the opponent forbid";
                return Err(Error::invalid_parameter("a forbidden position", option, requirement));
            }
        }
        let mut wins = |more| self.p_options(from, forbidden.len() as u64 + more, meter);
        // One win may be at hand where the search for others is refused before it starts.
        let wins = match wins(FEW_WINS) {
            Err(Error::StepLimit { .. }) => wins(1)?,
            wins => wins?,
        };
        match wins.into_iter().find(|option| !forbidden.contains(option)) {
            Some(win) => Ok(Some(win)),
            None => self.short_move(from, forbidden, meter),
        }
    }

    /// The first of the options that win soonest, or else that lose latest. Those are the ones from
    /// which the game lasts one move less.
    pub(super) fn optimal(&self, from: &Point) -> Result<Option<Point>> {
        let (measure, meter) = (&self.remoteness(), &mut self.meter());
        let value = &(self.measured(from, measure, meter)? - 1);
        if value.is_negative() {
            return Ok(None);
        }
        Ok(self.options(from, Wanted { measure, value, most: u64::MAX }, meter)?.into_iter().next())
    }

    fn can_forbid(&self, from: &Point, option: &Point) -> bool {
        self.rules.convention.can_forbid(&Point { x: &from.x - &option.x, y: &from.y - &option.y })
    }

    /// An option that is not forbidden and takes few tokens.
    fn short_move(
        &self,
        from: &Point,
        forbidden: &BTreeSet<Point>,
        meter: &mut Meter,
    ) -> Result<Option<Point>> {
        let (rules, wanted) = (&self.rules, forbidden.len() as u64 + 1);
        let first_open = |moves: &mut dyn Iterator<Item = Position>, meter: &mut Meter| {
            for to in moves.filter_map(|taken| from.minus(&taken.to_point())) {
                meter.spend(50)?;
                if !forbidden.contains(&to) && rules.allows(from, &to, meter)? {
                    return Ok(Some(to));
                }
            }
            Ok::<_, Error>(None)
        };
        // These need no list of options, which may be long.
        if let Some(moves) = rules.move_set() {
            return first_open(&mut squares(from).flat_map(|corner| moves.within(corner)), meter);
        }
        if let Some(to) = first_open(&mut UNIT_MOVES.into_iter(), meter)? {
            return Ok(Some(to));
        }
        let points = |options: Buffer<Position>| options.iter().map(Position::to_point).collect();
        let options: Vec<Point> = match (rules.clauses(), from.to_words()) {
            (Some(set), Ok(at)) => {
                points(OptionLister::new(set).some(at, &rules.region, wanted, meter)?)
            }
            (Some(_), Err(_)) => {
                let options = linear_rules(rules)?.some_options(from, wanted, meter)?;
                rules.options_among(from, options, meter)?.into_vec()
            }
            (None, Ok(at)) => points(rules.options(at, meter)?),
            (None, Err(refusal)) => {
                // A move of a smaller position may be one of this position too.
                for corner in squares(from) {
                    let options = rules.book().expect("it is code").options(corner, meter)?;
                    let moves = &mut options.iter().filter_map(|&to| corner.minus(to));
                    if let Some(to) = first_open(moves, meter)? {
                        return Ok(Some(to));
                    }
                }
                return Err(refusal);
            }
        };
        Ok(options.into_iter().filter(|to| !forbidden.contains(to)).max_by_key(|to| &to.x + &to.y))
    }
}

/// `from`, cut down to a square that doubles until it holds `from` or all machine words.
fn squares(from: &Point) -> impl Iterator<Item = Position> {
    (1..=from.x.bits().max(from.y.bits()).min(64)).map(|bits| {
        let side = u64::MAX >> (64 - bits);
        let cut = |heap: &Int| heap.to_u64().map_or(side, |heap| heap.min(side));
        Position::new(cut(&from.x), cut(&from.y))
    })
}
