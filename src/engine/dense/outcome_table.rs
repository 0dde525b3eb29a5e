//! The outcomes on a board, and the kernel that finds them.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::cursor::{BATCH_STEPS, CELL_STEPS, CellCursor, OPTION_STEPS};
use crate::engine::digraph::{Digraph, MOST_FOLDED};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};
use crate::rules::convention::Convention;

/// A cell with both heaps below this has all its options read, though one P-option decides it.
/// That costs next to nothing, and rules that loop mostly do so near the origin too.
const THOROUGH_SIDE: u64 = 64;

/// The states of a cell.
const N: u8 = 0;
const P: u8 = 1;
/// It is not a position of the game, or it is not settled. Packed cells start as `N` instead.
const EXCLUDED: u8 = 2;
/// It is P, and has been counted as an option of the cursor's cell.
const COUNTED: u8 = 3;

/// The state of each cell: one to a byte, or four where memory is short.
struct States {
    bytes: Buffer<u8>,
    is_packed: bool,
}

impl States {
    fn bytes_for(&self, cells: u128) -> u128 {
        if self.is_packed { cells.div_ceil(4) } else { cells }
    }

    #[inline]
    fn locate(&self, place: u64) -> (usize, u64) {
        if self.is_packed { ((place / 4) as usize, 2 * (place % 4)) } else { (place as usize, 0) }
    }

    #[inline]
    fn get(&self, place: u64) -> u8 {
        let (byte, shift) = self.locate(place);
        self.bytes[byte] >> shift & 3
    }

    #[inline]
    fn set(&mut self, place: u64, state: u8) {
        let (byte, shift) = self.locate(place);
        self.bytes[byte] = self.bytes[byte] & !(3 << shift) | state << shift;
    }
}

/// The states of the columns up to `last`, at a byte a cell.
#[derive(Clone, Copy)]
struct SettledColumns<'a> {
    /// Exactly `(last + 1)·height` of them.
    states: &'a [Cell<u8>],
    last: u64,
    height: u64,
}

impl<'a> SettledColumns<'a> {
    #[inline]
    fn new(bytes: &'a mut [u8], last: u64, height: u64) -> Self {
        let cells = (u128::from(last) + 1) * u128::from(height);
        let bytes = &mut bytes[..cells.try_into().unwrap_or(usize::MAX)];
        Self { states: Cell::from_mut(bytes).as_slice_of_cells(), last, height }
    }

    /// The state of any cell. A third test, of the index, makes the benchmark `own` a third slower.
    #[inline(always)]
    #[expect(unsafe_code)]
    fn get(self, Position { x, y }: Position) -> u8 {
        if (x > self.last) | (y >= self.height) {
            return EXCLUDED;
        }
        // SAFETY: `x ≤ last` and `y < height`, so the index is below `(last + 1)·height`. `new` has cut
        // `states` to that length, which is a `usize`, so nothing wraps.
        unsafe { self.states.get_unchecked((x * self.height + y) as usize) }.get()
    }
}

/// The outcomes of the cells before a cursor.
pub(crate) struct OutcomeTable {
    convention: Convention,
    width: u64,
    pub(crate) cursor: CellCursor,
    states: States,
    /// Room for the places that are `COUNTED`.
    counted: Buffer<u64>,
}

impl OutcomeTable {
    /// A table that can grow to `board`, of which about so many `columns` will be settled.
    pub(super) fn new(convention: Convention, board: Board, columns: u64, meter: &Meter) -> Self {
        let is_packed = meter.afford_memory(Board::new(columns, board.height).cells()).is_err();
        let (cursor, states) =
            (CellCursor::new(board.height), States { bytes: Buffer::new(), is_packed });
        Self { convention, width: board.width, cursor, states, counted: Buffer::new() }
    }

    /// Refuses at once if even a packed table of `board` is past the memory limit.
    pub(crate) fn afford(&self, board: Board, meter: &Meter) -> Result<()> {
        meter.afford_memory((board.cells() / 4).saturating_sub(self.states.bytes.len() as u128))
    }

    /// Makes room for so many `columns`. Only those can be settled.
    pub(crate) fn cover(&mut self, columns: u64, meter: &mut Meter) -> Result<()> {
        let bytes_for =
            |columns| self.states.bytes_for(Board::new(columns, self.cursor.height).cells());
        let roomy = columns.next_multiple_of((columns / 8).next_power_of_two()).min(self.width);
        let (bytes, room) = (bytes_for(columns), bytes_for(roomy));
        self.counted.resize(
            (4 * room).min(self.convention.threshold().min(MOST_FOLDED).into()),
            0,
            meter,
        )?;
        self.states.bytes.reserve(room, meter)?;
        let unsettled = if self.states.is_packed { N } else { EXCLUDED };
        self.states.bytes.resize(bytes.max(self.states.bytes.len() as u128), unsettled, meter)
    }

    /// 0 for P and 1 for N, if `at` is a settled position.
    #[inline]
    pub(super) fn value(&self, at: Position) -> Option<u32> {
        let place = self.cursor.place_of(at).filter(|&place| place < self.cursor.passed())?;
        let state = self.states.get(place);
        (state != EXCLUDED).then_some((state == N).into())
    }

    /// The lowest row of the settled column `x`, below the diagonal, that is P though its mirror is
    /// not, or the reverse. A cell above the table counts as N.
    pub(crate) fn first_asymmetry(&self, x: u64) -> Option<u64> {
        let is_p = |x, y| self.value(Position::new(x, y)) == Some(0);
        (0..x.min(self.cursor.height)).find(|&y| is_p(x, y) != is_p(y, x))
    }

    /// Settles the cursor's cell, and appends its row to `rows` if it is P.
    pub(super) fn settle(
        &mut self,
        is_p: bool,
        rows: &mut Buffer<u64>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.states.set(self.cursor.passed(), if is_p { P } else { N });
        if is_p {
            rows.push(self.cursor.at.y, meter)?;
        }
        self.cursor.step();
        Ok(())
    }

    /// Moves the cursor on to `place`, and takes the cells on the way to be N.
    pub(crate) fn skip_to(&mut self, place: u64) {
        if place > self.cursor.passed() {
            if !self.states.is_packed {
                self.states.bytes[self.cursor.passed() as usize..place as usize].fill(N);
            }
            self.cursor.at = Position::new(place / self.cursor.height, place % self.cursor.height);
        }
    }

    /// Makes every column `height` cells tall. Those that the finished columns gain are N.
    pub(crate) fn heighten(&mut self, height: u64, meter: &mut Meter) -> Result<()> {
        // The P-positions of a symmetric game reach about as far in each heap.
        let (board, columns) = (Board::new(self.width, height), self.width.min(height));
        let old =
            std::mem::replace(self, Self::new(self.convention.clone(), board, columns, meter));
        self.cover(old.cursor.at.x + 1, meter)?;
        self.skip_to(old.cursor.at.x * height + old.cursor.at.y);
        let cells = Board::new(self.width, old.cursor.height).positions();
        for (place, at) in (0..old.cursor.passed()).zip(cells) {
            meter.spend(2)?;
            self.states.set(at.x * height + at.y, old.states.get(place));
        }
        Ok(())
    }

    /// Settles some of the cells before place `end`, and appends the rows of those that are P to
    /// `rows`. Tells whether it stopped at a stray.
    pub(super) fn advance<D: Digraph<Position = Position>>(
        &mut self,
        game: &D,
        end: u64,
        rows: &mut Buffer<u64>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let is_plain = self.convention.blocking.is_none() && !self.states.is_packed;
        let (mut steps, mut strayed) = (0, false);
        while self.cursor.passed() < end && steps < BATCH_STEPS && !strayed {
            let at = self.cursor.at;
            if is_plain && at.x | at.y >= THOROUGH_SIDE {
                let top = self.cursor.height.min(end - at.x * self.cursor.height);
                if self.run(game, top, &mut steps, rows, meter)? {
                    continue;
                }
            }
            strayed = !self.settle_thoroughly(game, &mut steps, rows, meter)?;
        }
        meter.spend(steps).map(|()| strayed)
    }

    /// Settles cells of the cursor's column below row `top`, each by its first option that is not N.
    /// False if it stopped at a cell for which that will not do.
    #[inline(never)]
    fn run<D: Digraph<Position = Position>>(
        &mut self,
        game: &D,
        top: u64,
        steps: &mut u64,
        rows: &mut Buffer<u64>,
        meter: &mut Meter,
    ) -> Result<bool> {
        /// So many options count as part of their cell, which saves adding them up in a game with few.
        const FEW: u64 = 8;
        let CellCursor { at: Position { x, y: first }, height } = self.cursor;
        let (top, misere) =
            (top.min(first + BATCH_STEPS / FEW).min(height), self.convention.misere);
        let columns = SettledColumns::new(&mut self.states.bytes, x, height);
        let column = &columns.states[(x * height) as usize..][..top as usize];
        let (mut y, mut all_reads, mut is_done) = (first, 0, true);
        while y < top {
            let (own, mut reads) = (&column[y as usize], 0);
            let at = Position::new(x, y);
            let step = move |(), option| match columns.get(option) {
                N => ControlFlow::Continue(()),
                state => ControlFlow::Break(state == P),
            };
            let flow = match game.includes(&at)? {
                true => game.fold_options(&at, (&mut reads, meter), (), step)?,
                false => ControlFlow::Break(false),
            };
            match flow {
                ControlFlow::Break(true) => own.set(N),
                ControlFlow::Continue(()) if !(misere && game.is_terminal(&at, meter)?) => {
                    own.set(P);
                    rows.push(y, meter)?;
                }
                _ => {
                    is_done = false;
                    break;
                }
            }
            y += 1;
            if reads > FEW {
                all_reads += reads;
                if all_reads >= 4 * BATCH_STEPS {
                    break;
                }
            }
        }
        // A cell reads about half of its options, and an option takes half a step.
        *steps += CELL_STEPS * (y - first) + all_reads / 4;
        self.cursor.at = if y == height { Position::new(x + 1, 0) } else { Position::new(x, y) };
        Ok(is_done)
    }

    /// Settles the cursor's cell under any convention, unless it has a stray option.
    fn settle_thoroughly<D: Digraph<Position = Position>>(
        &mut self,
        game: &D,
        steps: &mut u64,
        rows: &mut Buffer<u64>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (cursor, threshold) = (self.cursor, self.convention.threshold());
        if !game.includes(&cursor.at)? {
            self.states.set(cursor.passed(), EXCLUDED);
            self.cursor.step();
            *steps += 60;
            return Ok(true);
        }
        let Self { states, counted, .. } = self;
        let (mut p_options, mut has_n_option) = (0, false);
        // It breaks with whether the cell is settled.
        let step = |(), option| {
            let place = cursor.place_of(option).filter(|&place| place < cursor.passed());
            match place.map(|place| (place, states.get(place))) {
                None | Some((_, EXCLUDED)) => return ControlFlow::Break(false),
                Some((_, N)) => has_n_option = true,
                Some((place, P)) if p_options < threshold => {
                    states.set(place, COUNTED);
                    counted[p_options as usize] = place;
                    p_options += 1;
                    if p_options == threshold && cursor.at.x | cursor.at.y >= THOROUGH_SIDE {
                        return ControlFlow::Break(true);
                    }
                }
                Some(_) => {}
            }
            ControlFlow::Continue(())
        };
        let mut reads = 0;
        let flow = game.fold_options(&cursor.at, (&mut reads, meter), (), step)?;
        counted[..p_options as usize].iter().for_each(|&place| states.set(place, P));
        *steps += 4 * CELL_STEPS + OPTION_STEPS * reads + 4 * p_options;
        let is_settled = flow.break_value().unwrap_or(true);
        if is_settled {
            self.settle(self.convention.is_p(p_options, false, has_n_option), rows, meter)?;
        }
        Ok(is_settled)
    }
}
