//! One pass over the board, a strip at a time.
//!
//! A pass visits a tile only if it has an open cell, and if in each direction some line through it
//! is not full. In a game with rook moves that leaves a few tiles of each strip.

use std::cell::Cell;
use std::ops::Range;

use super::play::Play;
use super::tiling::SIDE;
use super::words::{Layout, LineWords};
use crate::engine::bits::{Bits, ones, window};
use crate::error::Result;
use crate::limits::{Buffer, Meter};

/// The most classes of lines that are watched for being full. With more, watching would cost more
/// than the visits that it saves.
const MOST_CLASSES: usize = 16;

/// The steps for a strip by itself, and for a visit to a tile for each run of words that it touches.
pub(super) const STRIP_STEPS: u64 = 100;
pub(super) const VISIT_STEPS: u64 = 12;

/// What all the passes over one board share.
pub(super) struct Course<'a, P: Play> {
    play: &'a P,
    layout: &'a Layout,
    /// The [itinerary](Layout::itinerary) of each front in turn. Where fewer lines cross the diagonal
    /// than might, word 0 is copied to itself.
    itineraries: Buffer<u32>,
    /// For each strip and each watched family, the groups of lines that its tile 0 would meet. A
    /// *group* is 16 consecutive lines of each class, and is numbered by its first word over 16.
    groups: Buffer<Range<usize>>,
    watched: Vec<&'a LineWords>,
    /// The lines and the groups with room, before a pass.
    lines: Buffer<P::Word>,
    roomy: Bits,
}

impl<'a, P: Play> Course<'a, P> {
    pub(super) fn new(play: &'a P, layout: &'a Layout, meter: &mut Meter) -> Result<Self> {
        let (shape, families) = (layout.shape, &layout.families);
        let fronts = SIDE * shape.strips();
        // A line that has no cell starts full, so that no tile is visited for its sake. The others
        // have their first cell near an end of its front.
        let mut lines = Buffer::filled(play.full(), layout.line_words as u128, meter)?;
        let len = layout.itinerary_len();
        let mut itineraries = Buffer::filled(0, fronts as u128 * len as u128, meter)?;
        for (front, itinerary) in itineraries.chunks_mut(len.max(1)).enumerate() {
            layout.itinerary(front, itinerary);
            for (LineWords { step, .. }, &first) in families.iter().zip(&*itinerary) {
                meter.spend(8 + step.fronts as u64)?;
                let (lanes, from_y) = (shape.lanes(front), step.fronts - step.lanes);
                for lane in lanes.clone().take(step.lanes).chain(lanes.rev().take(from_y)) {
                    lines[first as usize + lane] = P::Word::default();
                }
            }
        }
        let watched: Vec<_> = families.iter().filter(|f| f.step.fronts <= MOST_CLASSES).collect();
        let groups = (0..fronts).step_by(SIDE).flat_map(|front| {
            watched.iter().map(move |family| {
                let line = |front: usize| family.first + family.lines.bottom(front as u64).1;
                line(front + SIDE - 1) / SIDE..line(front).div_ceil(SIDE) + 1
            })
        });
        let groups = Buffer::collect(groups, meter)?;
        let mut roomy = Bits::new((layout.line_words / SIDE + 64) as u128, meter)?;
        for family in &watched {
            let all = family.first / SIDE..(family.first + family.lines.per_class()) / SIDE;
            let with_room = all.filter(|&group| !is_full(play, family, &lines, group));
            with_room.for_each(|group| roomy.set(group as u64));
        }
        Ok(Self { play, layout, itineraries, groups, watched, lines, roomy })
    }
}

#[inline(always)]
fn is_full<P: Play>(play: &P, family: &LineWords, words: &[P::Word], group: usize) -> bool {
    let mut least = [play.full(); SIDE];
    for class in 0..family.step.fronts {
        let lines = &words[SIDE * group + class * family.lines.per_class()..][..SIDE];
        for lane in 0..SIDE {
            least[lane] = least[lane].min(lines[lane]);
        }
    }
    least.iter().fold(true, |all, &word| all & (word == play.full()))
}

/// The tiles of one strip, and a bit for each that may have an open cell.
pub(super) struct Strip<'a, T> {
    pub(super) number: usize,
    pub(super) tiles: &'a mut [T],
    pub(super) open: &'a mut [u64],
}

pub(super) struct Pass<W> {
    number: usize,
    words: Buffer<W>,
    /// The groups that are not known to be full.
    roomy: Bits,
    /// For each of the latest strips in turn, the tiles whose words it may have put in the ring.
    written: Vec<Vec<usize>>,
}

impl<W: Copy + Default> Pass<W> {
    pub(super) fn new<P: Play<Word = W>>(course: &Course<P>, meter: &mut Meter) -> Result<Self> {
        let layout = course.layout;
        Ok(Self {
            number: 0,
            words: Buffer::filled(W::default(), layout.words() as u128, meter)?,
            roomy: Bits::new(course.roomy.room().into(), meter)?,
            written: vec![Vec::new(); (layout.ring.div_ceil(SIDE) + 1).next_power_of_two()],
        })
    }

    /// Becomes pass `number`, before its first strip. Gives the steps that this took.
    pub(super) fn start<P: Play<Word = W>>(&mut self, course: &Course<P>, number: usize) -> u64 {
        let (layout, words) = (course.layout, Cell::from_mut(&mut *self.words).as_slice_of_cells());
        let end = SIDE * layout.shape.strips();
        for front in end.saturating_sub(layout.ring)..end {
            wipe(&words[layout.in_ring(front)..], written_at(&self.written, front));
        }
        self.written.iter_mut().for_each(Vec::clear);
        self.words[..layout.line_words].copy_from_slice(&course.lines);
        self.roomy.words_mut().copy_from_slice(course.roomy.words());
        self.number = number;
        layout.line_words as u64 / 8
    }

    /// Settles what it can of `strip`, and gives the steps that this took. Strips come in order, and
    /// only those before the first with an open cell may be left out.
    #[inline(always)]
    pub(super) fn cross<P: Play<Word = W>>(
        &mut self,
        course: &Course<P>,
        strip: &mut Strip<P::Tile>,
    ) -> u64 {
        let (play, layout) = (course.play, course.layout);
        let (stored, slot) = (layout.shape.tiles(strip.number), strip.number % self.written.len());
        let groups = &course.groups[strip.number * course.watched.len()..][..course.watched.len()];
        let listed = &mut self.written[slot];
        listed.clear();
        for (first, open) in stored.clone().step_by(64).zip(&mut *strip.open) {
            let mut wanted = *open;
            for groups in groups.iter().filter(|_| *open != 0) {
                let roomy = |group| window(self.roomy.words(), (group + first) as u64);
                wanted &= groups.clone().fold(0, |any, group| any | roomy(group));
            }
            for bit in ones(wanted) {
                if P::has_open_cell(&strip.tiles[first - stored.start + bit as usize]) {
                    listed.push(first + bit as usize);
                } else {
                    *open ^= 1 << bit;
                }
            }
        }
        // If the ring's words are mirrored, the tiles from the diagonal's on get them.
        let diagonal = strip.number / 2;
        let is_near = |&last: &usize| SIDE * (last + 1) + layout.overhang > SIDE * strip.number / 2;
        let mirrors =
            layout.overhang > 0 && diagonal < stored.end && listed.last().is_some_and(is_near);
        if mirrors {
            let next = listed.last().map_or(0, |last| last + 1).max(diagonal);
            listed.extend(next..=(SIDE * (strip.number + 1) / 2 + layout.overhang - 1) / SIDE);
        }

        let listed = &self.written[slot];
        let visited = &listed[..listed.partition_point(|&tile| tile < stored.end)];
        let words = Cell::from_mut(&mut *self.words).as_slice_of_cells();
        let (number, first) = (self.number, stored.start);
        let mut kernel = Kernel { play, layout, words, number, visited, first, tiles: strip.tiles };
        let len = layout.itinerary_len();
        for front in SIDE * strip.number..SIDE * (strip.number + 1) {
            let (reads, copies) = course.itineraries[front * len..][..len].split_at(layout.reads());
            for &[line, mirror] in copies.as_chunks().0 {
                words[line as usize].set(words[mirror as usize].get());
            }
            if layout.ring > 0 {
                turn_ring::<P>(layout, words, &self.written, front, reads);
            }
            if !visited.is_empty() {
                kernel.settle(front, reads);
            }
            if mirrors {
                let ring = &words[layout.in_ring(front)..];
                for lane in front / 2 + 1..front.min(front / 2 + layout.overhang) + 1 {
                    ring[lane].set(ring[front - lane].get());
                }
            }
        }

        for (family, groups) in course.watched.iter().zip(groups) {
            let mut next = 0;
            for &tile in visited {
                for group in next.max(groups.start + tile)..groups.end + tile {
                    let is_full = is_full(play, family, &self.words, group);
                    self.roomy.words_mut()[group / 64] &= !(u64::from(is_full) << (group % 64));
                }
                next = groups.end + tile;
            }
        }
        STRIP_STEPS + visited.len() as u64 * visit_steps(layout)
    }
}

/// The steps for a visit to a tile.
pub(super) fn visit_steps(layout: &Layout) -> u64 {
    VISIT_STEPS * (2 + layout.families.len() + layout.leaps.len() + layout.delayed.len()) as u64
}

#[inline(always)]
fn written_at(written: &[Vec<usize>], front: usize) -> &[usize] {
    &written[(front / SIDE) & (written.len() - 1)]
}

#[inline(always)]
fn wipe<W: Default>(ring: &[Cell<W>], tiles: &[usize]) {
    for &tile in tiles {
        for word in &ring[SIDE * tile..][..SIDE] {
            word.set(W::default());
        }
    }
}

/// Adds to the lines what the delayed progressions reach from `front`, and makes room for it in the ring.
#[inline(always)]
fn turn_ring<P: Play>(
    layout: &Layout,
    words: &[Cell<P::Word>],
    written: &[Vec<usize>],
    front: usize,
    reads: &[u32],
) {
    for &(start, family) in &layout.delayed {
        let Some(earlier) = front.checked_sub(start.fronts) else { continue };
        let ring: View<_> = words[layout.in_ring(earlier)..].as_chunks().0;
        let lines: View<_> = words[reads[family] as usize + start.lanes..].as_chunks().0;
        for &tile in written_at(written, earlier) {
            add::<P>(&lines[tile], read(&ring[tile]));
        }
    }
    // What this strip itself wrote is written over.
    if front % SIDE < layout.ring && front >= layout.ring {
        wipe(&words[layout.in_ring(front)..], written_at(written, front - layout.ring));
    }
}

/// The words that one move reads along a front, tile by tile. Those of two moves may overlap.
type View<'a, W> = &'a [[Cell<W>; SIDE]];

/// So many `tiles` of words from the `first`.
#[inline(always)]
fn view<W>(words: &[Cell<W>], first: usize, tiles: usize) -> View<'_, W> {
    &words[first..first + SIDE * tiles].as_chunks().0[..tiles]
}

#[inline(always)]
fn read<W: Copy + Default>(words: &[Cell<W>; SIDE]) -> [W; SIDE] {
    let mut read = [W::default(); SIDE];
    for lane in 0..SIDE {
        read[lane] = words[lane].get();
    }
    read
}

#[inline(always)]
fn add<P: Play>(words: &[Cell<P::Word>; SIDE], more: [P::Word; SIDE]) {
    for lane in 0..SIDE {
        words[lane].set(P::join(words[lane].get(), more[lane]));
    }
}

/// Pass `number` over the `visited` tiles of a strip, which starts with tile `first`.
struct Kernel<'a, P: Play> {
    play: &'a P,
    layout: &'a Layout,
    words: &'a [Cell<P::Word>],
    number: usize,
    visited: &'a [usize],
    first: usize,
    tiles: &'a mut [P::Tile],
}

impl<'a, P: Play> Kernel<'a, P> {
    #[inline(always)]
    fn settle(&mut self, front: usize, reads: &[u32]) {
        let (layout, words, end) =
            (self.layout, self.words, (self.first + self.tiles.len()) as u32 as usize);
        let ring =
            if layout.ring > 0 { Some(view(words, layout.in_ring(front), end)) } else { None };
        // The usual numbers of moves each get a loop of their own, with all its views in registers.
        macro_rules! by_count {
            ($($count:literal)*) => {
                match reads.len() {
                    $($count => {
                        let mut views = [view(words, reads[0] as usize, end); $count];
                        for index in 1..$count {
                            views[index] = view(words, reads[index] as usize, end);
                        }
                        self.run(front % SIDE, &views, ring);
                    })*
                    _ => {
                        let views = reads.iter().map(|&first| view(words, first as usize, end));
                        self.run(front % SIDE, &views.collect::<Vec<_>>(), ring);
                    }
                }
            };
        }
        by_count!(2 3 4 5 6 7);
    }

    /// The `views` are of the families and then of the leaps.
    #[inline(always)]
    fn run(&mut self, front: usize, views: &[View<P::Word>], ring: Option<View<P::Word>>) {
        let rays = self.layout.rays;
        for &tile in self.visited {
            let mut seen = [P::Word::default(); SIDE];
            for view in views {
                // Without LTO a `zip` may stay a call, and then this is not made of vectors.
                for lane in 0..SIDE {
                    seen[lane] = P::join(seen[lane], view[tile][lane].get());
                }
            }
            let own =
                self.play.settle(self.number, &mut self.tiles[tile - self.first], front, seen);
            for (index, view) in views.iter().enumerate() {
                if index < rays {
                    add::<P>(&view[tile], own);
                }
            }
            if let Some(ring) = ring {
                for lane in 0..SIDE {
                    ring[tile][lane].set(own[lane]);
                }
            }
        }
    }
}
