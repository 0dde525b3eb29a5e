//! Outcomes for a finite list of vectors, one total at a time.
//!
//! A *layer* is the positions with one total. Every move lowers the total, so no position depends
//! on its own layer, even where moves add to a heap. A layer is thus the complement of the union of
//! earlier layers, each shifted by a move, and only as many are kept as the longest move spans.
//!
//! Within a layer the heap with the most room follows from the others. The heap with the next most
//! numbers the bits of a *row*, and the *outer* heaps say which row.
//!
//! With the vectors (1, −2) and (−1, 0), each layer is what the one before leaves free. The rows
//! below show `x = 0, 1, 2, …` in one layer.
//!
//! ```text
//! total 0   P
//! total 1   P .        (1, 0) moves to (0, 0)
//! total 2   P . P      (1, 1) moves to (0, 1)
//! total 3   P . P .    (0, 3) moves only to (1, 1), which is N
//! ```

use std::ops::Range;

use super::boxes::{PositionList, advance, owned_bytes, simplex_volume, total, volume};
use crate::engine::bits::or_shifted;
use crate::error::Result;
use crate::limits::{Buffer, Lease, Meter};

/// What starting on one row costs for one move, in steps.
const ROW_STEPS: u64 = 10;
/// What finding the row that a move leads to costs, in steps.
const TARGET_STEPS: u64 = 100;

struct Row {
    /// The outer heaps, with 0 for the other two, and their total.
    heaps: Vec<u64>,
    total: u64,
    /// Where it lies in a layer.
    words: Range<usize>,
    /// For each move, the row that it leads to.
    targets: Vec<Option<usize>>,
}

/// The positions that play can reach from those in a box with at most `last` tokens. The latest
/// layers have a set bit for each P-position.
#[derive(Default)]
pub(super) struct Layers<'a> {
    /// The vectors that such a position might allow, each with the tokens that it removes.
    moves: Vec<(&'a [i64], u64)>,
    last: u64,
    /// The most that each outer heap can come to hold, with 0 for the other two.
    room: Vec<u64>,
    /// The heap that numbers the bits, unless there is only one heap, and the most that it holds.
    along: Option<usize>,
    top: u64,
    implied: usize,
    /// In order. They and the words are made with the first layer.
    rows: Buffer<Row>,
    row_bytes: Lease,
    /// A ring of `depth` layers. Rows only lengthen, so a layer covers the one that it replaces.
    words: Buffer<u64>,
    depth: u128,
    attacked: Buffer<u64>,
    /// The number of layers that are settled.
    settled: u64,
}

impl<'a> Layers<'a> {
    /// Each of `vectors` has a negative sum, and `corner` is not empty.
    pub(super) fn new(vectors: &'a [Vec<i64>], corner: &[u64], last: u64) -> Self {
        let fitting = vectors.iter().filter(|vector| -sum(vector) <= last.into());
        let moves: Vec<_> = fitting.map(|vector| (&vector[..], -sum(vector) as u64)).collect();
        let depth = u128::from(moves.iter().map(|&(_, loss)| loss).max().unwrap_or(0)) + 1;
        let grows = |heap: usize| moves.iter().any(|(vector, _)| vector[heap] > 0);
        let room = |heap| if grows(heap) { last } else { corner[heap].min(last) };
        let mut room: Vec<u64> = (0..corner.len()).map(room).collect();
        let mut by_room: Vec<usize> = (0..corner.len()).collect();
        by_room.sort_unstable_by_key(|&heap| (room[heap], heap));
        let (implied, along) = (by_room.pop().expect("there is a heap"), by_room.pop());
        let top = along.map_or(0, |heap| std::mem::take(&mut room[heap]));
        room[implied] = 0;
        Self { moves, last, room, along, top, implied, depth, ..Self::default() }
    }

    /// About how many steps all the layers take.
    pub(super) fn steps(&self) -> u128 {
        let rows = self.count(&[]).saturating_mul(TARGET_STEPS.into());
        let visits = self.count(&[self.last]).saturating_mul(ROW_STEPS.into());
        let words = self.count(&[self.top, self.last]) / 64;
        let each_move = rows.saturating_add(visits).saturating_add(words);
        each_move.saturating_mul(self.moves.len() as u128 + 1)
    }

    /// Refuses at once if the layers are sure to pass a limit.
    pub(super) fn afford(&self, meter: &Meter) -> Result<()> {
        meter.afford_steps(self.steps())?;
        let words = (self.count(&[self.top]) / 64).saturating_add(self.count(&[]));
        let rows = self.count(&[]).saturating_mul(size_of::<Row>() as u128 + self.owned_by_a_row());
        meter.afford_memory(words.saturating_mul(8 * self.depth).saturating_add(rows))
    }

    fn owned_by_a_row(&self) -> u128 {
        owned_bytes(self.room.len()) + owned_bytes(2 * self.moves.len())
    }

    /// A bound on the ways to fill the outer heaps and further heaps with the room `more`.
    fn count(&self, more: &[u64]) -> u128 {
        let corner: Vec<u64> = self.room.iter().chain(more).copied().filter(|&n| n > 0).collect();
        volume(&corner).min(simplex_volume(corner.len(), self.last))
    }

    fn make_rows(&mut self, meter: &mut Meter) -> Result<()> {
        let (mut heaps, mut risen, mut end) = (vec![0; self.room.len()], Some(0), 0);
        while let Some(heap) = risen {
            if let Some(left) = self.last.checked_sub(total(&heaps)) {
                self.row_bytes.grow(self.owned_by_a_row(), meter)?;
                let words = end..end + (self.top.min(left) / 64 + 1) as usize;
                end = words.end;
                let (heaps, total) = (heaps.clone(), self.last - left);
                self.rows.push(Row { heaps, total, words, targets: Vec::new() }, meter)?;
            } else {
                heaps[heap..].copy_from_slice(&self.room[heap..]);
            }
            risen = advance(&mut heaps, &self.room);
        }
        for row in 0..self.rows.len() {
            meter.spend(TARGET_STEPS * (self.moves.len() as u64 + 1))?;
            let heaps = &self.rows[row].heaps;
            let target = |&(vector, _): &(&[i64], _)| {
                self.row_of(|heap| heaps[heap].checked_add_signed(vector[heap]))
            };
            self.rows[row].targets = self.moves.iter().map(target).collect();
        }
        self.words = Buffer::filled(0, self.depth * end as u128, meter)?;
        self.attacked.resize(self.rows[0].words.len() as u128, 0, meter)
    }

    /// Settles the next layer, or says that there is none.
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<bool> {
        let layer = self.settled;
        if layer > self.last {
            return Ok(false);
        }
        if layer == 0 {
            self.afford(meter)?;
            self.make_rows(meter)?;
        }
        meter.spend(self.rows.len() as u64)?;
        for row in self.rows.iter().filter(|row| row.total <= layer) {
            let top = self.top.min(layer - row.total);
            let len = (top / 64 + 1) as usize;
            meter.spend((self.moves.len() as u64 + 1) * (ROW_STEPS + top / 64))?;
            self.attacked[..len].fill(0);
            for (&(vector, loss), &target) in self.moves.iter().zip(&row.targets) {
                if let Some((earlier, target)) = layer.checked_sub(loss).zip(target) {
                    let source = &self.words[self.span(earlier, &self.rows[target])];
                    let shift = self.along.map_or(0, |heap| vector[heap]);
                    or_shifted(&mut self.attacked[..len], source, shift.saturating_neg());
                }
            }
            let span = self.span(layer, row);
            let words = &mut self.words[span][..len];
            words.iter_mut().zip(&self.attacked).for_each(|(word, attacked)| *word = !attacked);
            words[len - 1] &= u64::MAX >> (63 - top % 64);
        }
        self.settled += 1;
        meter.report(self.settled, self.last + 1);
        Ok(true)
    }

    /// Whether `position` is P. It is in the latest layer, or one move from there.
    pub(super) fn is_p(&self, position: &[u64]) -> bool {
        let row = self.row_of(|heap| Some(position[heap])).expect("play stays in the rows");
        let bit = self.along.map_or(0, |heap| position[heap]);
        is_set(&self.words[self.span(total(position), &self.rows[row])], bit)
    }

    /// Appends the P-positions of the latest layer that lie in the box.
    pub(super) fn collect(
        &self,
        corner: &[u64],
        found: &mut PositionList,
        meter: &mut Meter,
    ) -> Result<()> {
        let layer = self.settled - 1;
        let is_inside = |row: &Row| row.heaps.iter().zip(corner).all(|(size, top)| size <= top);
        for row in self.rows.iter().filter(|row| row.total <= layer && is_inside(row)) {
            let (words, left) = (&self.words[self.span(layer, row)], layer - row.total);
            let top = self.along.map_or(0, |heap| corner[heap]).min(left);
            for bit in left.saturating_sub(corner[self.implied])..=top {
                meter.spend(1)?;
                if is_set(words, bit) {
                    found.push(&self.position(row, bit), meter)?;
                }
            }
        }
        Ok(())
    }

    /// The least position whose outcome differs in the latest layers of two games, both made for
    /// every position up to the same total.
    pub(super) fn first_difference(&self, other: &Self) -> Option<Vec<u64>> {
        let layer = self.settled - 1;
        let differences = self.rows.iter().filter(|row| row.total <= layer).filter_map(|row| {
            let [ours, theirs] = [self, other].map(|game| &game.words[game.span(layer, row)]);
            let word = ours.iter().zip(theirs).position(|(a, b)| a != b)?;
            let bit = u64::from((ours[word] ^ theirs[word]).trailing_zeros());
            Some(self.position(row, 64 * word as u64 + bit))
        });
        differences.min()
    }

    /// The row whose outer heaps have these sizes, if there is one.
    fn row_of(&self, size: impl Fn(usize) -> Option<u64>) -> Option<usize> {
        let is_outer = |heap| heap != self.implied && Some(heap) != self.along;
        let heaps =
            (0..self.room.len()).map(|heap| if is_outer(heap) { size(heap) } else { Some(0) });
        let heaps: Vec<u64> = heaps.collect::<Option<_>>()?;
        self.rows.binary_search_by(|row| row.heaps.cmp(&heaps)).ok()
    }

    /// Where `row` of `layer` lies in `words`.
    fn span(&self, layer: u64, row: &Row) -> Range<usize> {
        let start = (layer % self.depth as u64) as usize * self.rows[self.rows.len() - 1].words.end;
        start + row.words.start..start + row.words.end
    }

    /// The position that `bit` of `row` stands for in the latest layer.
    fn position(&self, row: &Row, bit: u64) -> Vec<u64> {
        let mut position = row.heaps.clone();
        self.along.into_iter().for_each(|heap| position[heap] = bit);
        position[self.implied] = self.settled - 1 - row.total - bit;
        position
    }
}

/// The sum of the entries of `vector`.
pub(super) fn sum(vector: &[i64]) -> i128 {
    vector.iter().copied().map(i128::from).sum()
}

fn is_set(words: &[u64], bit: u64) -> bool {
    words[(bit / 64) as usize] >> (bit % 64) & 1 == 1
}
