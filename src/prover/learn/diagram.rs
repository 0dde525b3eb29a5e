//! A square board as a decision diagram, and the automaton that it suggests.
//!
//! The words of `n` letters are the cells of a board of side `U(n)`. The words that share all but
//! their last `j` letters are a box on it. A *node* of level `j` is a pattern that such a box holds.

use crate::automata::{Automaton, Interner, Letter, Numeration, Tracks};
use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// A position of the sample.
pub(super) type SampledCell = [u32; 2];

/// The node of an empty box, and the state from which nothing is accepted.
const NOTHING: u32 = u32::MAX;

pub(super) struct Diagram {
    pub(super) numeration: Numeration,
    places: Vec<u64>,
    /// A node's key is each letter that leads to a box that is not empty, and that box's node.
    nodes: Interner,
    /// The node of each board so far.
    roots: Vec<u32>,
    /// The number of nodes on each level.
    widths: Vec<usize>,
    /// The keys of the nodes that are being built.
    keys: Vec<u32>,
}

impl Diagram {
    pub(super) fn new(numeration: Numeration) -> Self {
        let places: Vec<u64> = numeration.places().collect();
        let (nodes, widths) = (Interner::default(), vec![0; places.len()]);
        Self { numeration, places, nodes, roots: Vec::new(), widths, keys: Vec::new() }
    }

    /// Frees the nodes. Only its side and its width may be asked after that.
    pub(super) fn retire(&mut self) {
        self.nodes = Interner::default();
    }

    /// The side of the largest board so far.
    pub(super) fn side(&self) -> u64 {
        self.roots.len().checked_sub(1).map_or(0, |level| self.places[level])
    }

    /// The sides of the boards to come.
    pub(super) fn next_sides(&self) -> &[u64] {
        &self.places[self.roots.len()..]
    }

    /// The most nodes on one level. An automaton needs a state for each.
    pub(super) fn width(&self) -> usize {
        self.widths.iter().copied().max().unwrap_or(0)
    }

    /// Adds the next board, all of whose cells are in `sample`.
    pub(super) fn grow(&mut self, sample: &[SampledCell], meter: &mut Meter) -> Result<()> {
        let (level, ring) = (self.roots.len(), self.side()..self.next_sides()[0]);
        meter.spend(2 * sample.len() as u64)?;
        let is_new = |&[x, y]: &SampledCell| ring.contains(&x.max(y).into());
        let mut cells = Buffer::collect(sample.iter().copied().filter(is_new), meter)?;
        self.keys.clear();
        if let Some(&inner) = self.roots.last().filter(|&&inner| inner != NOTHING) {
            self.keys.extend([Letter::ZERO.0, inner]);
        }
        let is_empty = cells.is_empty() && self.keys.is_empty();
        let root = if is_empty { NOTHING } else { self.node(&mut cells, level, [0, 0], 0, meter)? };
        self.roots.push(root);
        Ok(())
    }

    /// The node of the box at `corner` that holds `cells`. Its key starts at `keys[start]`.
    fn node(
        &mut self,
        mut cells: &mut [SampledCell],
        level: usize,
        corner: [u64; 2],
        start: usize,
        meter: &mut Meter,
    ) -> Result<u32> {
        let place = self.places[level.saturating_sub(1)];
        let (mut x, mut x_digit) = (corner[0], 0);
        while level > 0 && !cells.is_empty() {
            let mut column = take_below(&mut cells, 0, x + place, meter)?;
            let (mut y, mut y_digit) = (corner[1], 0);
            while !column.is_empty() {
                let inside = take_below(&mut column, 1, y + place, meter)?;
                if !inside.is_empty() {
                    let child = self.node(inside, level - 1, [x, y], self.keys.len(), meter)?;
                    self.keys.extend([Letter::pair(x_digit, y_digit).0, child]);
                }
                (y, y_digit) = (y + place, y_digit + 1);
            }
            (x, x_digit) = (x + place, x_digit + 1);
        }
        let known = self.nodes.keys.len();
        let node = self.nodes.intern(&self.keys[start..], meter)?;
        self.widths[level] += (self.nodes.keys.len() - known) as usize;
        self.keys.truncate(start);
        Ok(node)
    }

    /// The automaton that the boards suggest, unless it needs the last letter of the largest to tell
    /// its states apart.
    ///
    /// A prefix's *signature* is its box's node on each level, as far as the board shows them.
    /// Breadth first, a prefix joins the first state whose signature starts with its own.
    pub(super) fn guess(&self, meter: &mut Meter) -> Result<Option<Automaton>> {
        // The starts of signatures, as a tree, and the first state that had each.
        let (mut starts, mut owners, mut signatures) =
            (Interner::default(), Buffer::new(), Interner::default());
        let mut state_of = |signature: &[u32], meter: &mut Meter| {
            let start = signature
                .iter()
                .try_fold(NOTHING, |start, &node| starts.intern(&[start, node], meter))?;
            if start as usize >= owners.len() {
                let state = signatures.intern(signature, meter)?;
                while owners.len() < starts.keys.len() as usize {
                    owners.push(state, meter)?;
                }
            }
            Ok::<_, crate::Error>(signatures.keys.get(owners[start as usize]).to_vec())
        };

        let (mut is_sound, mut steps) = (true, Vec::new());
        let first = state_of(&self.roots, meter)?;
        let guess =
            self.numeration.explore(Tracks::PAIR, &first, meter, &mut |signature, next| {
                is_sound &= signature.len() > 1;
                if !is_sound {
                    return Ok(0);
                }
                steps.clear();
                for (level, &node) in signature[1..].iter().enumerate() {
                    let children = self.nodes.keys.get(node).as_chunks().0.iter();
                    steps.extend(children.map(|&[letter, child]| (Letter(letter), level, child)));
                }
                next.meter.spend(100 + 30 * steps.len() as u64)?;
                steps.sort_unstable();
                for same in steps.chunk_by(|a, b| a.0 == b.0) {
                    let mut child = vec![NOTHING; signature.len() - 1];
                    same.iter().for_each(|&(_, level, node)| child[level] = node);
                    let state = state_of(&child, next.meter)?;
                    next.lead(same[0].0, &state)?;
                }
                Ok((signature[0] != NOTHING).into())
            })?;
        is_sound.then(|| guess.valid(meter)).transpose()
    }
}

/// Takes out of `cells` those whose heap number `heap` is below `bound`.
#[inline]
fn take_below<'a>(
    cells: &mut &'a mut [SampledCell],
    heap: usize,
    bound: u64,
    meter: &mut Meter,
) -> Result<&'a mut [SampledCell]> {
    meter.spend(6 + 3 * cells.len() as u64 / 2)?;
    let mut below = 0;
    for read in 0..cells.len() {
        let is_below = u64::from(cells[read][heap]) < bound;
        cells.swap(below, read);
        below += usize::from(is_below);
    }
    let (taken, rest) = std::mem::take(cells).split_at_mut(below);
    *cells = rest;
    Ok(taken)
}
