//! The ways in which the OEIS reads a game as one sequence of numbers.

use std::fmt;
use std::iter::{FusedIterator, from_fn, once_with, successors};
use std::ops::Range;
use std::str::FromStr;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::arith::Int;
use crate::arith::heap::{IntoHeap, Sealed as _};
use crate::arith::parse_whole;
use crate::error::{Error, Result, excerpt};
use crate::formula::pairs::no_further_pair;
use crate::plan::TwoHeapGame;
use crate::position::{Board, Position};
use crate::ruleset::Ruleset;
use crate::solve::Solve;
use crate::table::GrundyTable;

type Stream<T> = Box<dyn Iterator<Item = Result<T>> + Send + Sync>;
type TableCells = Box<dyn Iterator<Item = Position> + Send + Sync>;

/// A sequence that a game defines, numbered from 0. Each variant gives its text form.
///
/// ```
/// use wythoff::{export::Sequence, games::Wythoff};
///
/// let larger: Sequence = "larger".parse()?;
/// let terms = larger.terms(&Wythoff, 1, 4)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(terms, [2u32, 5, 7, 10].map(Into::into));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sequence {
    /// `smaller`: the smaller heap of each [pair](Solve::pairs), as in A000201.
    Smaller,
    /// `larger`: the larger heap of each pair, as in A001950.
    Larger,
    /// `interleaved`: the smaller and then the larger heap of each pair.
    Interleaved,
    /// `partners`: for each `x`, the one `y` for which `(x, y)` is P, as in A307281.
    Partners,
    /// `grundy-row:R`: the Grundy values `G(R, n)`, as in A004484.
    GrundyRow(u64),
    /// `grundy-diagonal`: the Grundy values `G(n, n)`, as in A047708.
    GrundyDiagonal,
    /// `grundy-antidiagonals`: `G(d − k, k)` for `k` in `0..=d` and each `d`, as in A004481.
    GrundyAntidiagonals,
    /// `grundy-falling-antidiagonals`: `G(k, d − k)`, each antidiagonal from its other end.
    GrundyFallingAntidiagonals,
    /// `grundy-triangle`: `G(n, k)` for `k` in `0..=n` and each `n`, the half with `x ≥ y`.
    GrundyTriangle,
    /// `grundy-upper-triangle`: `G(k, n)` for `k` in `0..=n` and each `n`, the half with `x ≤ y`.
    GrundyUpperTriangle,
}

impl Sequence {
    const NAMES: [(Self, &str); 9] = [
        (Self::Smaller, "smaller"),
        (Self::Larger, "larger"),
        (Self::Interleaved, "interleaved"),
        (Self::Partners, "partners"),
        (Self::GrundyDiagonal, "grundy-diagonal"),
        (Self::GrundyAntidiagonals, "grundy-antidiagonals"),
        (Self::GrundyFallingAntidiagonals, "grundy-falling-antidiagonals"),
        (Self::GrundyTriangle, "grundy-triangle"),
        (Self::GrundyUpperTriangle, "grundy-upper-triangle"),
    ];

    /// Each sequence that takes no argument, which is all but the Grundy rows.
    pub fn named() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(sequence, _)| sequence)
    }

    /// `count` terms from index `first` on. It costs the pairs, or the Grundy table, that they
    /// come from. A formula or a row's period jumps to `first`.
    ///
    /// # Errors
    /// The game has no such sequence, or it is past the game's limits. The iterator yields an
    /// error, and ends, at a term that is missing: a heap with no partner or several, or a cell
    /// outside the game's region.
    pub fn terms(
        self,
        game: &impl Solve,
        first: impl IntoHeap,
        count: u64,
    ) -> Result<SequenceTerms> {
        let stream = self.stream(game.ruleset(), BigUint::from_int(first.admitted()?)?, count)?;
        Ok(SequenceTerms { stream, left: count })
    }

    fn stream(self, game: Ruleset, first: BigUint, count: u64) -> Result<Stream<BigUint>> {
        Ok(match self {
            Self::Smaller => Box::new(pairs(game, first, count)?.map(|pair| Ok(pair?.x))),
            Self::Larger => Box::new(pairs(game, first, count)?.map(|pair| Ok(pair?.y))),
            Self::Interleaved => {
                let heaps = pairs(game, &first >> 1, count / 2 + 1)?
                    .flat_map(|pair| [pair.clone().map(|at| at.x), pair.map(|at| at.y)]);
                Box::new(heaps.skip(first.is_odd().into()))
            }
            Self::Partners => partners(game, first, count)?,
            Self::GrundyRow(row) => {
                let end = Int::from(&first + count);
                let values = game.sealed_plan().row(row, first.into(), end)?;
                Box::new(values.map(|value| BigUint::from_int(value?)))
            }
            _ => {
                let (board, cells) = self.cells(indices(&first, count)?)?;
                values(game.grundy_table(board)?, cells)
            }
        })
    }

    /// The first `count` terms, read from any table in place of a game's Grundy values. `table` is
    /// given the least square or strip that holds them.
    ///
    /// ```
    /// use wythoff::{Solve, export::Sequence, games::Wythoff};
    ///
    /// let terms = Sequence::GrundyDiagonal.terms_of_table(3, |b| Wythoff.misere_grundy_table(b))?;
    /// assert_eq!(terms.collect::<Result<Vec<_>, _>>()?, [1u32, 2, 0].map(Into::into));
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// It is a sequence of P-positions, or `table` fails. The iterator yields an error, and ends, at
    /// a cell that the table lacks.
    pub fn terms_of_table(
        self,
        count: u64,
        table: impl FnOnce(Board) -> Result<GrundyTable>,
    ) -> Result<SequenceTerms> {
        let (board, cells) = self.cells(0..count)?;
        Ok(SequenceTerms { stream: values(table(board)?, cells), left: count })
    }

    /// The cells of a table that hold these terms, and a board that holds them all.
    fn cells(self, indices: Range<u64>) -> Result<(Board, TableCells)> {
        let end = indices.end;
        Ok(match self {
            Self::GrundyRow(row) => {
                let cells = indices.map(move |n| Position::new(row, n));
                (Board::new(row.saturating_add(1), end), Box::new(cells))
            }
            Self::GrundyDiagonal => {
                (Board::square(end), Box::new(indices.map(|n| Position::new(n, n))))
            }
            Self::GrundyAntidiagonals => by_lines(indices, |n, k| (n - k, k)),
            Self::GrundyFallingAntidiagonals => by_lines(indices, |n, k| (k, n - k)),
            Self::GrundyTriangle => by_lines(indices, |n, k| (n, k)),
            Self::GrundyUpperTriangle => by_lines(indices, |n, k| (k, n)),
            Self::Smaller | Self::Larger | Self::Interleaved | Self::Partners => {
                let reason = format!("{self} is a sequence of P-positions");
                return Err(Error::not_applicable("reading a table", reason));
            }
        })
    }
}

/// Terms of a [`Sequence`]. If it cannot go on, it yields one error and then ends.
#[must_use = "an iterator does nothing until it is read"]
pub struct SequenceTerms {
    stream: Stream<BigUint>,
    left: u64,
}

impl Iterator for SequenceTerms {
    type Item = Result<BigUint>;

    fn next(&mut self) -> Option<Self::Item> {
        let left = self.left.checked_sub(1)?;
        let term = self.stream.next();
        self.left = if matches!(term, Some(Ok(_))) { left } else { 0 };
        term
    }
}

impl FusedIterator for SequenceTerms {}

impl fmt::Debug for SequenceTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SequenceTerms").field("left", &self.left).finish_non_exhaustive()
    }
}

fn indices(first: &BigUint, count: u64) -> Result<Range<u64>> {
    let end = (first + count).to_u64();
    let end = end.ok_or_else(|| Error::out_of_reach("no formula gives terms past 64 bits here"))?;
    Ok(end - count..end)
}

/// `count` pairs from number `first` on, and then the error that the game has no more.
fn pairs(game: Ruleset, first: BigUint, count: u64) -> Result<Stream<Position<BigUint>>> {
    // A stream starts at a column, which may hold earlier pairs too.
    let (column, earlier) = match first.to_u64() {
        Some(near) if !game.sealed_plan().jumps(&near.into(), 3) => (BigUint::ZERO, near),
        _ => {
            let column = game.nth_pair(&first)?.x;
            let earlier = first - game.count_pairs_below(&column)?;
            (column, u64::from_int(earlier.into())?)
        }
    };
    let pairs = (0..).zip(game.pairs_from(column)?.first(earlier.saturating_add(count))?);
    let wanted = pairs.filter(move |(n, pair)| *n >= earlier || pair.is_err());
    let end = once_with(move || Err(no_further_pair(game.count_pairs_below(u64::MAX)?)));
    Ok(Box::new(wanted.map(|(_, pair)| pair).chain(end)))
}

fn partners(game: Ruleset, first: BigUint, count: u64) -> Result<Stream<BigUint>> {
    let (plan, end) = (game.sealed_plan(), Int::from(&first + count));
    if plan.require_pairs().is_ok() && plan.jumps(&end, count) {
        let columns = successors(Some(first), |x| Some(x + 1u32));
        return Ok(Box::new(columns.map(move |x| only_partner(&x, game.partners(&x)?))));
    }
    let columns = indices(&first, count)?;
    let start = columns.start;
    let positions = game.p_positions(Board::new(columns.end, u64::MAX))?;
    let mut positions =
        positions.skip_while(move |found| found.as_ref().is_ok_and(|at| at.x < start)).peekable();
    Ok(Box::new(columns.map(move |x| {
        let column =
            from_fn(|| positions.next_if(|found| !found.as_ref().is_ok_and(|at| at.x > x)));
        let partners = column.take(2).map(|found| Ok(found?.y.into()));
        only_partner(x, partners.collect::<Result<_>>()?)
    })))
}

fn only_partner(x: impl fmt::Display, partners: Vec<BigUint>) -> Result<BigUint> {
    let amount = if partners.is_empty() { "no" } else { "more than one" };
    partners.try_into().map(|[y]: [_; 1]| y).map_err(|_| {
        let reason = format!("column {} has {amount} P-position", excerpt(x));
        Error::not_applicable("a sequence of partners", reason)
    })
}

fn values(table: GrundyTable, cells: TableCells) -> Stream<BigUint> {
    Box::new(cells.map(move |cell| {
        let value = table.get(cell).map(|value| value.0.into());
        value.ok_or_else(|| Error::off_board(cell, "the sequence needs its Grundy value"))
    }))
}

/// A table that is read in lines of 1, 2, 3, … cells, where `cell(n, k)` is cell `k` of line `n`.
fn by_lines(indices: Range<u64>, cell: fn(u64, u64) -> (u64, u64)) -> (Board, TableCells) {
    let place = |index: u64| {
        let line = ((8 * u128::from(index) + 1).isqrt() - 1) / 2;
        (line as u64, index - (line * (line + 1) / 2) as u64)
    };
    let board = Board::square(place(indices.end.saturating_sub(1)).0 + 1);
    (board, Box::new(indices.map(place).map(move |(n, k)| cell(n, k).into())))
}

impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        if let Some(row) = name.strip_prefix("grundy-row:") {
            return parse_whole(row).map(Self::GrundyRow);
        }
        let found = Self::NAMES.iter().find(|(_, known)| *known == name);
        found.map(|&(sequence, _)| sequence).ok_or_else(|| {
            let known = Self::NAMES.map(|(_, name)| name).join(", ");
            Error::syntax(text, format!("the sequences are {known} and grundy-row:R"))
        })
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::GrundyRow(row) = self {
            return f.pad(&format!("grundy-row:{row}"));
        }
        let mut names = Self::NAMES.iter().filter(|(sequence, _)| sequence == self);
        names.try_for_each(|(_, name)| f.pad(name))
    }
}
