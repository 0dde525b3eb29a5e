//! The pairs of a set that stand in some linear relation to a given pair, of any size.

use super::automaton::Automaton;
use super::constraint::Constraint;
use super::interner::{Interner, Lists};
use super::letter::{Letter, Track};
use super::numeration::Numeration;
use crate::arith::{Int, Relation};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Point;

/// The selected pairs, as the paths of a graph with a level for each digit.
///
/// A node is a state of the set with a carry for each constraint, so a level's size is bounded,
/// and the work is linear in the digits. Node 0 is the first level.
pub(crate) struct Selection {
    numeration: Numeration,
    digits: usize,
    /// For each node before the last level, its letters, each with the node that it leads to.
    edges: Lists,
    /// For each node, the paths from it to a selected pair, saturated.
    paths: Buffer<u64>,
}

impl Automaton {
    /// The pairs `(u, v)` of the set that meet all the `constraints`, where `(x, y)` has the `given`
    /// word. No longer pair is found.
    pub(crate) fn select(
        &self,
        constraints: &[Constraint],
        given: &[Letter],
        meter: &mut Meter,
    ) -> Result<Selection> {
        let (numeration, mut edges, mut row) = (self.numeration, Lists::default(), Vec::new());
        let (mut level, mut next) = (Interner::default(), Interner::default());
        let mut key = vec![0; 1 + 3 * constraints.len()];
        level.intern(&key, meter)?;
        for &source in given {
            let first_of_next = edges.len() + level.keys.len();
            for node in level.keys.iter() {
                meter.spend(8 + 16 * self.transitions(node[0]).len() as u64)?;
                'edges: for (pair, to) in self.transitions(node[0]) {
                    let [u, v] = pair.digits();
                    let letter = source | Letter::of(Track::U, u) | Letter::of(Track::V, v);
                    key.clear();
                    key.push(to);
                    for (constraint, &carry) in constraints.iter().zip(node[1..].as_chunks().0) {
                        let after = constraint.step(numeration, carry, letter);
                        let Some(after) = after else { continue 'edges };
                        key.extend(after);
                    }
                    row.extend([pair.0, first_of_next + next.intern(&key, meter)?]);
                }
                edges.push(&row, meter)?;
                row.clear();
            }
            std::mem::swap(&mut level, &mut next);
            next.clear();
        }

        let mut paths = Buffer::filled(0, (edges.len() + level.keys.len()).into(), meter)?;
        for (paths, node) in paths[edges.len() as usize..].iter_mut().zip(level.keys.iter()) {
            let mut carries = constraints.iter().zip(node[1..].as_chunks().0);
            let holds = carries.all(|(c, &carry)| c.holds_at_end(numeration, carry));
            *paths = (holds && self.output(node[0]) > 0).into();
        }
        for node in (0..edges.len()).rev() {
            let onward = edges.get(node).as_chunks().0.iter().map(|&[_, to]| paths[to as usize]);
            meter.spend(4 + onward.len() as u64)?;
            paths[node as usize] = onward.fold(0, u64::saturating_add);
        }
        Ok(Selection { numeration, digits: given.len(), edges, paths })
    }

    /// The pairs `(u, v)` of the set for which `low ≤ p·u + q·v ≤ high`, and which have at most
    /// `spare` more digits than those bounds.
    pub(crate) fn between(
        &self,
        [p, q]: [i64; 2],
        [low, high]: [&Int; 2],
        spare: usize,
        meter: &mut Meter,
    ) -> Result<Selection> {
        let bounds = [
            Constraint::new([-1, 0, p, q, 0, 0], Relation::NotNegative)?,
            Constraint::new([0, 1, -p, -q, 0, 0], Relation::NotNegative)?,
        ];
        let given = Point { x: low.clone(), y: high.clone() };
        self.select(&bounds, &self.numeration.word(&given, spare, meter)?, meter)
    }

    /// All the pairs of the set, if it is finite.
    pub(crate) fn all_pairs(&self, meter: &mut Meter) -> Result<Option<Selection>> {
        let longest = self.longest_word(|_| true, meter)?;
        longest.map(|digits| self.select(&[], &vec![Letter::ZERO; digits], meter)).transpose()
    }

    /// The least pair of the set by `x + y`, and then by the heap on the track `then`.
    pub(crate) fn least_pair(&self, then: Track, meter: &mut Meter) -> Result<Option<Point>> {
        let mut least = self.clone();
        for [x, y] in [[1, 1], if then == Track::X { [1, 0] } else { [0, 1] }] {
            // `d` takes the values of this sum in the set, and a pair goes if it is above one.
            let values = least.meeting([x, y, 0, 0, -1, 0], Relation::Zero, meter)?;
            let values = values.summed(Track::Y, 1, meter)?.summed(Track::X, 1, meter)?;
            let later = values.meeting([x, y, 0, 0, -1, -1], Relation::NotNegative, meter)?;
            least = least.minus(&later.summed(Track::D, 1, meter)?, meter)?;
        }
        Ok(least.all_pairs(meter)?.expect("one is left at most").sorted(meter)?.pop())
    }
}

impl Selection {
    /// The number of selected pairs, saturated.
    pub(crate) fn count(&self) -> u64 {
        self.paths[0]
    }

    /// The selected pairs, in order.
    pub(crate) fn sorted(&self, meter: &mut Meter) -> Result<Buffer<Point>> {
        let mut pairs = Buffer::new();
        self.list(&mut pairs, u64::MAX, meter)?;
        meter.spend(8 * pairs.len() as u64 * u64::from(pairs.len().max(1).ilog2()))?;
        pairs.sort_unstable();
        Ok(pairs)
    }

    /// Appends the first `most` of the selected pairs, ordered by their letters.
    pub(crate) fn list(&self, out: &mut Buffer<Point>, most: u64, meter: &mut Meter) -> Result<()> {
        let bytes = self.digits as u128 / 4 * u128::from(self.numeration.radix().ilog2());
        let total = out.len() as u128 + u128::from(self.count().min(most));
        out.reserve(total, meter)?;
        meter.afford_memory(total * bytes)?;

        // The low digits are added up in machine words. Pairs that share the others share `high`.
        let places = Vec::from_iter(self.numeration.places().take_while(|&place| place < 1 << 58));
        let split = self.digits.saturating_sub(places.len());
        let mut words = [vec![0; self.digits], vec![0; self.digits]];
        let mut high = [Int::ZERO, Int::ZERO];
        // Each entry is a node, its level, the digits that lead to it, and its low digits' worth.
        let mut stack = Buffer::collect([(0, 0, [0, 0], [0, 0])], meter)?;
        while (out.len() as u128) < total
            && let Some((node, level, digits, low)) = stack.pop()
        {
            meter.spend(12)?;
            if (1..=split).contains(&level) {
                [words[0][level - 1], words[1][level - 1]] = digits;
                if level == split {
                    high[0] = self.numeration.value(&words[0], meter)?;
                    high[1] = self.numeration.value(&words[1], meter)?;
                }
            }
            if level == self.digits {
                meter.spend(10 + bytes as u64 / 4)?;
                out.push(Point { x: &high[0] + low[0], y: &high[1] + low[1] }, meter)?;
                continue;
            }
            let place = places.get(self.digits - level - 1).copied().unwrap_or(0);
            for &[letter, to] in self.edges.get(node).as_chunks().0.iter().rev() {
                if self.paths[to as usize] > 0 {
                    let digits = Letter(letter).digits();
                    let low = [0, 1].map(|k| low[k] + place * u64::from(digits[k]));
                    stack.push((to, level + 1, digits, low), meter)?;
                }
            }
        }
        Ok(())
    }
}
