//! A set of cells of a board, compact whether they are few or many.

use crate::engine::bits::ones;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};

/// The rows `64·index..64·(index + 1)` of a column. At least one bit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word {
    pub(super) index: u64,
    pub(super) bits: u64,
}

impl Word {
    pub(super) fn rows(self) -> impl Iterator<Item = u64> + Clone {
        ones(self.bits).map(move |place| 64 * self.index + place)
    }
}

/// The cells of one column.
#[derive(Clone, Copy, Default)]
pub(crate) struct CellColumn<'a> {
    pub(super) words: &'a [Word],
    count: u64,
}

impl CellColumn<'_> {
    pub(crate) fn rows(self) -> impl Iterator<Item = u64> + Clone {
        self.words.iter().flat_map(|word| word.rows())
    }

    /// Sets in `out` each sum of a row of `self` and a row of `other`. The last word of `out` is
    /// there to catch carries, and means nothing.
    #[inline]
    pub(super) fn add_sums(self, other: Self, out: &mut [u64], meter: &mut Meter) -> Result<()> {
        let cost = |shifts: Self, shifted: Self| shifts.count as u128 * shifted.words.len() as u128;
        let (shifts, shifted) =
            if cost(self, other) <= cost(other, self) { (self, other) } else { (other, self) };
        for shift in shifts.rows() {
            if shift / 64 >= out.len() as u64 {
                break;
            }
            meter.spend(2 + shifted.add_shifted(shift, out))?;
        }
        Ok(())
    }

    /// Sets in `out` each row plus `shift`, as in [`add_sums`](Self::add_sums). Gives the steps.
    #[inline]
    pub(super) fn add_shifted(self, shift: u64, out: &mut [u64]) -> u64 {
        let mut steps = 0;
        for word in self.words {
            let place = usize::try_from(word.index + shift / 64).unwrap_or(usize::MAX);
            let Some([low, high, ..]) = out.get_mut(place..) else { break };
            let wide = u128::from(word.bits) << (shift % 64);
            *low |= wide as u64;
            *high |= (wide >> 64) as u64;
            steps += 2;
        }
        steps
    }
}

/// For each column, the words that hold a cell. Cells are added by `x` and then by `y`.
///
/// A set of moves may hold the origin, which is never a move. So one game's P-positions are the
/// next game's moves as they stand.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    /// Up to the last column that has a cell: where its words start, and how many cells it has.
    columns: Buffer<(usize, u64)>,
    words: Buffer<Word>,
}

impl Cells {
    /// The least that a column with a cell takes.
    pub(crate) const COLUMN_BYTES: u128 = (size_of::<(usize, u64)>() + size_of::<Word>()) as u128;

    /// From cells that come in order.
    pub(crate) fn from_sorted(
        cells: impl IntoIterator<Item = Position>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut set = Self::default();
        for cell in cells {
            meter.spend(5)?;
            set.push(cell, meter)?;
        }
        Ok(set)
    }

    /// From cells in any order, with any repeats.
    pub(crate) fn from_unsorted(mut cells: Buffer<Position>, meter: &mut Meter) -> Result<Self> {
        meter.spend(30 * cells.len() as u64)?;
        cells.sort_distinct();
        Self::from_sorted(cells.iter().copied(), meter)
    }

    /// The cells of `board` that pass `test`, which sees all but the origin, in order.
    pub(crate) fn from_fn(
        board: Board,
        test_steps: u64,
        meter: &mut Meter,
        mut test: impl FnMut(Position) -> Result<bool>,
    ) -> Result<Self> {
        meter.afford_steps(board.cells().saturating_mul(test_steps.into()))?;
        let mut set = Self::default();
        for cell in board.positions().skip(1) {
            meter.spend(test_steps)?;
            if test(cell)? {
                set.push(cell, meter)?;
            }
        }
        Ok(set)
    }

    /// Adds a cell that comes after all the others.
    #[inline]
    pub(crate) fn push(&mut self, cell: Position, meter: &mut Meter) -> Result<()> {
        self.push_word(cell.x, Word { index: cell.y / 64, bits: 1 << (cell.y % 64) }, meter)
    }

    /// Adds cells of column `x` that come after all the others.
    #[inline]
    pub(super) fn push_word(&mut self, x: u64, word: Word, meter: &mut Meter) -> Result<()> {
        while x >= self.columns.len() as u64 {
            self.columns.push((self.words.len(), 0), meter)?;
        }
        let count = &mut self.columns[x as usize].1;
        match self.words.last_mut() {
            Some(last) if *count > 0 && last.index == word.index => last.bits |= word.bits,
            _ => self.words.push(word, meter)?,
        }
        *count += u64::from(word.bits.count_ones());
        Ok(())
    }

    #[inline]
    pub(crate) fn column(&self, x: u64) -> CellColumn<'_> {
        let from = self.columns.get(usize::try_from(x).unwrap_or(usize::MAX)..);
        match *from.unwrap_or_default() {
            [] => CellColumn::default(),
            [(start, count)] => CellColumn { words: &self.words[start..], count },
            [(start, count), (end, _), ..] => CellColumn { words: &self.words[start..end], count },
        }
    }

    /// The columns before `width` that have a cell.
    pub(super) fn filled_columns(&self, width: u64) -> impl Iterator<Item = u64> + Clone {
        (0..width).zip(&self.columns).filter(|(_, (_, count))| *count > 0).map(|(x, _)| x)
    }

    /// The number of cells before column `width`.
    pub(super) fn count_before(&self, width: u64) -> u64 {
        (0..width).zip(&self.columns).map(|(_, (_, count))| count).sum()
    }

    pub(crate) fn contains(&self, cell: Position) -> bool {
        let words = self.column(cell.x).words;
        let place = words.binary_search_by_key(&(cell.y / 64), |word| word.index);
        place.is_ok_and(|place| words[place].bits >> (cell.y % 64) & 1 == 1)
    }

    /// Whether it holds the mirror of each cell.
    pub(crate) fn is_symmetric(&self, meter: &mut Meter) -> Result<bool> {
        for cell in self.iter() {
            meter.spend(15)?;
            if !self.contains(cell.mirrored()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// In order, the cells with no heap above `most`'s.
    pub(crate) fn up_to(&self, most: Position) -> impl Iterator<Item = Position> + Clone {
        self.filled_columns(most.x.saturating_add(1)).flat_map(move |x| {
            let rows = self.column(x).rows().take_while(move |&y| y <= most.y);
            rows.map(move |y| Position::new(x, y))
        })
    }

    /// The positions that these moves reach from `from`.
    pub(crate) fn options(&self, from: Position) -> impl Iterator<Item = Position> {
        self.up_to(from).filter_map(move |taken| from.minus(taken)).filter(move |&to| to != from)
    }

    /// In order, the cells on `board`.
    pub(crate) fn on(&self, board: Board) -> impl Iterator<Item = Position> + Clone {
        board.corner().into_iter().flat_map(|corner| self.up_to(corner))
    }

    /// Every cell, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Position> + Clone {
        self.up_to(Position::new(u64::MAX, u64::MAX))
    }

    /// The first cell that only one of the two sets has.
    pub(crate) fn first_difference(&self, other: &Self) -> Option<Position> {
        let (mut ours, mut theirs) = (self.iter(), other.iter());
        loop {
            match (ours.next(), theirs.next()) {
                (Some(our), Some(their)) if our == their => {}
                (our, their) => return our.into_iter().chain(their).min(),
            }
        }
    }
}
