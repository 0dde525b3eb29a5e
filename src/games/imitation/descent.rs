//! The pairs of Imitation Nim at any size, by descending through a substitution.
//!
//! Each heap from p on is either some a(n) or some b(k) = a(k) + m⌊k/p⌋. Give it the *place*
//! (n, k), the next index of either kind, so that the heap is n + k − p. Adding m⌊n/p⌋ to a heap
//! takes the place (n, k) to the place (k + m⌊n/p⌋, n). That maps each heap to a run of later heaps,
//! its *children*:
//!
//! - a larger heap has one smaller heap as its child;
//! - the smaller heap a(n) has its partner b(n), and then m smaller heaps if p divides n + 1.
//!
//! The m heaps from p on are the roots, and the generations list all heaps in order. Where the
//! descendants of a heap begin is found by iterating the map, so a search descends from a root and
//! bisects the children at each level.

use super::parameters::Parameters;
use super::recursion;
use crate::arith::Int;
use crate::engine::source::{Extent, Source};
use crate::error::{Error, Result};
use crate::formula::pairs::{Diagonals, PairFormula, Pairs, PointStream};
use crate::limits::{Buffer, Lease, Meter};
use crate::position::{Point, Position};

/// A stream that starts below this heap walks there by the recursion, which is faster a pair.
const LONGEST_WALK: u64 = 1 << 20;

/// The most pairs that are listed by their difference. Longer lists are left to the sieve, which
/// stops at the heaps that were asked about.
const LONGEST_LIST: u64 = 1 << 16;

/// The place of a heap, and which kind of heap it is.
#[derive(Clone)]
struct Node {
    n: Int,
    k: Int,
    is_larger: bool,
    /// How many siblings follow. They are all smaller heaps.
    siblings: u64,
}

impl Node {
    /// The sibling that is `count ≥ 1` further on.
    fn sibling(&self, count: u64) -> Self {
        let skipped = u64::from(self.is_larger);
        let (n, k) = (&self.n + (count - skipped), &self.k + skipped);
        Self { n, k, is_larger: false, siblings: self.siblings - count }
    }
}

/// What a search looks for.
#[derive(Clone, Copy)]
enum Target<'a> {
    Heap(&'a Int),
    /// The smaller heap of the pair with this index.
    Pair(&'a Int),
}

#[derive(Clone, Copy)]
pub(super) struct Descent(pub(super) Parameters);

impl Descent {
    fn heap(self, node: &Node) -> Int {
        &node.n + &node.k - self.0.p
    }

    /// `m⌊index/p⌋`.
    fn gap(self, index: &Int) -> Int {
        index.div_floor(&self.0.p.into()) * self.0.m
    }

    fn root(self) -> Node {
        let Parameters { p, m } = self.0;
        Node { n: p.into(), k: p.into(), is_larger: false, siblings: m - 1 }
    }

    fn first_child(self, parent: &Node, meter: &mut Meter) -> Result<Node> {
        let Parameters { p, m } = self.0;
        meter.spend(child_steps(&parent.n))?;
        let (diagonal, rank) = parent.n.div_mod(&p.into());
        let is_larger = !parent.is_larger;
        let siblings = if is_larger && rank == (p - 1).into() { m } else { 0 };
        Ok(Node { n: diagonal * m + &parent.k, k: parent.n.clone(), is_larger, siblings })
    }

    fn is_past(self, node: &Node, target: Target) -> bool {
        match target {
            Target::Heap(heap) => self.heap(node) > *heap,
            Target::Pair(n) => node.n > *n,
        }
    }

    /// The last of `first` and its siblings whose descendants, `levels` down, do not begin past
    /// the target.
    fn bisect(self, first: Node, levels: u64, target: Target, meter: &mut Meter) -> Result<Node> {
        let (mut low, mut high) = (0, first.siblings);
        while low < high {
            let middle = high - (high - low) / 2;
            let descendant = (0..levels)
                .try_fold(first.sibling(middle), |node, _| self.first_child(&node, meter))?;
            if self.is_past(&descendant, target) { high = middle - 1 } else { low = middle }
        }
        Ok(if low == 0 { first } else { first.sibling(low) })
    }

    /// The target's node. Its ancestors go to `visit`, root first. The first `p` heaps, which are
    /// their own partners, have no ancestors, and count as siblings that come before the roots.
    fn find(
        self,
        target: Target,
        meter: &mut Meter,
        mut visit: impl FnMut(Node, &mut Meter) -> Result<()>,
    ) -> Result<Node> {
        let Parameters { p, m } = self.0;
        let (Target::Heap(size) | Target::Pair(size)) = target;
        if let Some(small) = size.to_u64().filter(|&small| small < p) {
            let siblings = p - small + m - 1;
            return Ok(Node { n: small.into(), k: p.into(), is_larger: false, siblings });
        }
        self.afford(size, meter)?;
        let (mut levels, mut next) = (0, self.first_child(&self.root(), meter)?);
        while !self.is_past(&next, target) {
            (levels, next) = (levels + 1, self.first_child(&next, meter)?);
        }
        let mut node = self.bisect(self.root(), levels, target, meter)?;
        for below in (0..levels).rev() {
            meter.report(levels - below, levels);
            let first = self.first_child(&node, meter)?;
            visit(node, meter)?;
            node = self.bisect(first, below, target, meter)?;
        }
        Ok(node)
    }

    /// Refuses at once a search for `size ≥ p` that is sure to pass the step limit.
    fn afford(self, size: &Int, meter: &Meter) -> Result<()> {
        let Parameters { p, m } = self.0;
        // A level multiplies a heap by at most 1 + m/p, and each bisection gives one bit of it.
        let doublings = u128::from(size.bits().saturating_sub(u64::from(p.ilog2()) + 2));
        let first_levels = (size.to_u64().unwrap_or(u64::MAX) - p).min(p) / m / 2;
        let levels = match p / m {
            0 | 1 => doublings / u128::from((m / p + 2).ilog2() + 1),
            ratio => (doublings * u128::from(ratio) * 2 / 3).max(first_levels.into()),
        };
        let steps =
            levels.saturating_mul(2 + doublings / 8).saturating_mul(child_steps(size).into());
        meter.afford_steps(steps)
    }

    fn node(self, target: Target, meter: &mut Meter) -> Result<Node> {
        self.find(target, meter, |_, _| Ok(()))
    }

    fn partner(self, node: &Node) -> Int {
        let heap = self.heap(node);
        if node.is_larger { heap - self.gap(&node.k) } else { heap + self.gap(&node.n) }
    }

    fn pair(self, node: &Node) -> Point {
        Point { x: self.heap(node), y: self.partner(node) }
    }

    fn cursor(self, target: Target, meter: &mut Meter) -> Result<NodePath> {
        let (mut line, mut digits) = (Buffer::new(), Lease::default());
        let mut keep = |node: Node, meter: &mut Meter| {
            digits.grow((node.n.bits() / 4).into(), meter)?;
            line.push(node, meter)
        };
        let last = self.find(target, meter, &mut keep)?;
        keep(last, meter)?;
        Ok(NodePath { descent: self, line, _digits: digits })
    }
}

fn child_steps(size: &Int) -> u64 {
    match size {
        Int::Small(_) => 20,
        Int::Big(_) => 200 + size.bits() / 8,
    }
}

/// A heap with its ancestors, root first, from which the next heap follows.
struct NodePath {
    descent: Descent,
    line: Buffer<Node>,
    _digits: Lease,
}

impl NodePath {
    fn next_pair(&mut self, meter: &mut Meter) -> Result<Point> {
        loop {
            let node = &self.line[self.line.len() - 1];
            let pair = (!node.is_larger).then(|| self.descent.pair(node));
            self.advance(meter)?;
            if let Some(pair) = pair {
                return Ok(pair);
            }
        }
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<()> {
        meter.spend(50)?;
        let turn = self.line.iter().rposition(|node| node.siblings > 0);
        match turn {
            Some(level) => self.line[level] = self.line[level].sibling(1),
            None => {
                self.line[0] = self.descent.root();
                self.line.push(self.descent.root(), meter)?;
            }
        }
        for level in turn.unwrap_or(0) + 1..self.line.len() {
            self.line[level] = self.descent.first_child(&self.line[level - 1], meter)?;
        }
        Ok(())
    }
}

impl Source for NodePath {
    fn fill(&mut self, out: &mut [Position], filled: &mut usize, meter: &mut Meter) -> Result<()> {
        for slot in out {
            *slot = self.next_pair(meter)?.into_position()?;
            *filled += 1;
        }
        Ok(())
    }
}

impl PairFormula for Descent {
    fn contains(&self, a: &Int, b: &Int, meter: &mut Meter) -> Result<bool> {
        Ok(self.partner(&self.node(Target::Heap(a), meter)?) == *b)
    }

    fn on_diagonals(&self, wanted: &Diagonals, meter: &mut Meter) -> Result<Vec<Point>> {
        let Diagonals { low, high, most, .. } = wanted;
        let Parameters { p, m } = self.0;
        let first = (low + (m - 1)).div_floor(&m.into()) * p;
        let end = (high + m).div_floor(&m.into()) * p;
        let count =
            (end - &first).min((*most).into()).to_u64().filter(|&count| count <= LONGEST_LIST);
        let count = count.ok_or_else(|| {
            Error::out_of_reach(format!("each diagonal has {p} pairs, too many to list"))
        })?;
        let mut cursor = self.cursor(Target::Pair(&first), meter)?;
        meter.afford_memory(
            u128::from(count) * u128::from(size_of::<Point>() as u64 + first.bits() / 4),
        )?;
        (0..count).map(|_| cursor.next_pair(meter)).collect()
    }
}

impl Pairs for Descent {
    fn partners(&self, heap: &Int, meter: &mut Meter) -> Result<Vec<Int>> {
        Ok(vec![self.partner(&self.node(Target::Heap(heap), meter)?)])
    }

    fn nth(&self, n: &Int, meter: &mut Meter) -> Result<Point> {
        Ok(self.pair(&self.node(Target::Pair(n), meter)?))
    }

    fn count_below(&self, bound: &Int, meter: &mut Meter) -> Result<Int> {
        Ok(self.node(Target::Heap(bound), meter)?.n)
    }

    fn source(&self, from: u64, meter: &mut Meter) -> Result<Box<dyn Source>> {
        if from <= LONGEST_WALK {
            return Ok(recursion::source(self.0, Extent::Pairs));
        }
        Ok(Box::new(self.cursor(Target::Heap(&from.into()), meter)?))
    }

    fn stream(&self, from: &Int, meter: &mut Meter) -> Result<PointStream> {
        let mut cursor = self.cursor(Target::Heap(from), meter)?;
        Ok(Box::new(move |meter| cursor.next_pair(meter)))
    }
}
