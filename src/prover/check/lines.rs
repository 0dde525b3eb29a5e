//! Cutting the moves of a wedge into lines, along which they are cheap to count.
//!
//! A sum over a region has to follow each of its edges at once, and its states multiply. A sum along
//! a line follows one.

use num_integer::Integer;

use super::rules::Conjunction;
use crate::arith::Relation;
use crate::automata::Constraint;
use crate::error::Result;

/// Moves are cut into no more lines than this.
const MOST_LINES: i64 = 256;

/// Whether `constraint` is an equation with heaps from both before and after the move.
pub(super) fn is_line(constraint: &Constraint) -> bool {
    constraint.relation() == Relation::Zero && joins_both_ends(constraint)
}

fn is_edge(constraint: &Constraint) -> bool {
    constraint.relation() == Relation::NotNegative && joins_both_ends(constraint)
}

fn joins_both_ends(constraint: &Constraint) -> bool {
    let [x, y, u, v, ..] = constraint.terms();
    (x, y) != (0, 0) && (u, v) != (0, 0)
}

/// The moves of a wedge, each as a move along a ray and then a move on one of a few lines.
///
/// A *stride* is a step `g ≥ 0` such that adding it to the source `(x, y)` lowers no edge's form, and
/// changes no other constraint. So a move stays one when strides are added to its source. Conversely,
/// take strides from the source of a move for as long as it stays one. That ends on one of the lines
/// nearest to an edge whose form the stride raises.
///
/// The moves that take `i` and `j` with `1 ≤ i ≤ j ≤ 2i` have the stride (1, 1). Each takes the same
/// from both heaps, perhaps nothing, and goes on as a move with `i = 1` or `j = 2i`. A strip, such as
/// `|i − j| < 3`, is a wedge whose two edges both lie along the stride.
pub(super) struct Wedge {
    /// The multiples of the stride, from zero. Constraints on the source alone are kept here.
    pub(super) ray: Conjunction,
    pub(super) lines: Vec<Conjunction>,
    stride: [i64; 2],
}

impl Wedge {
    /// `None` if `part` is cheap as it is, because it has a line or a stride along an axis. So too if
    /// it leaves too many lines, or may raise a heap: taking strides could then make a heap negative.
    pub(super) fn of(part: &Conjunction) -> Result<Option<Self>> {
        let (mut ray, rest): (Conjunction, Conjunction) =
            part.iter().partition(|constraint| constraint.terms()[2..4] == [0, 0]);
        let edges = || rest.iter().filter(|constraint| is_edge(constraint));
        let never_rises = |taken: [i64; 4]| {
            edges().map(Constraint::terms).any(|terms| terms[..4] == taken && terms[5] <= 0)
        };
        if part.iter().any(is_line) || !never_rises([1, 0, -1, 0]) || !never_rises([0, 1, 0, -1]) {
            return Ok(None);
        }
        let strides: Vec<_> = edges().filter_map(|edge| stride_along(edge, &rest)).collect();
        let is_slanted = strides.iter().all(|(_, stride)| !stride.contains(&0));
        let Some(&(..=MOST_LINES, stride @ [p, q])) = strides.iter().min().filter(|_| is_slanted)
        else {
            return Ok(None);
        };

        let mut lines = Vec::new();
        for edge in edges() {
            let [x, y, u, v, d, constant] = edge.terms();
            for depth in 0..rise(edge, stride) {
                let line = Constraint::new([x, y, u, v, d, constant - depth], Relation::Zero)?;
                lines.push([&[line], &rest[..]].concat());
            }
        }
        ray.extend([
            taking([q, -p, 0], Relation::Zero)?,
            taking([1, 0, 0], Relation::NotNegative)?,
        ]);
        if p > 1 {
            ray.push(taking([1, 0, 0], Relation::Multiple(p))?);
        }
        Ok(Some(Self { ray, lines, stride }))
    }

    /// The one move of so many strides.
    pub(super) fn leap(&self, strides: i64) -> Result<Conjunction> {
        let [i, j] = self.stride.map(|step| step * strides);
        Ok(vec![taking([1, 0, -i], Relation::Zero)?, taking([0, 1, -j], Relation::Zero)?])
    }
}

/// A constraint on the amounts `i` and `j` that a move takes, from their coefficients and a constant.
pub(super) fn taking([i, j, constant]: [i64; 3], relation: Relation) -> Result<Constraint> {
    Constraint::new([i, j, -i, -j, 0, constant], relation)
}

/// The number of lines that the shortest stride parallel to `edge` leaves, and that stride.
fn stride_along(edge: &Constraint, part: &[Constraint]) -> Option<(i64, [i64; 2])> {
    let [x, y, ..] = edge.terms();
    let direction = [y, x].map(|term| term.abs() / x.gcd(&y));
    let lines = |stride| {
        let lines_of =
            |constraint: &Constraint| match (constraint.relation(), rise(constraint, stride)) {
                (Relation::NotNegative, rise @ 0..) | (_, rise @ 0) => Some(rise),
                (Relation::Multiple(m) | Relation::NotMultiple(m), rise) if rise % m == 0 => {
                    Some(0)
                }
                _ => None,
            };
        part.iter().map(lines_of).sum::<Option<i64>>()
    };
    let strides = (1..=MOST_LINES).map(|times| direction.map(|step| times * step));
    let mut strides = strides.filter(|&stride| rise(edge, stride) == 0);
    strides.find_map(|stride| Some((lines(stride)?, stride)))
}

/// How much the form of `constraint` rises when `stride` is added to the source.
fn rise(constraint: &Constraint, [p, q]: [i64; 2]) -> i64 {
    let [x, y, ..] = constraint.terms();
    x * p + y * q
}
