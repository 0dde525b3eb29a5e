//! The b-files of the OEIS: one term to a line, after its index.

use std::io::{BufRead, Write};

use num_bigint::BigInt;

use super::reader;
use super::text::Text;
use crate::arith::Int;
use crate::arith::heap::{Heap, IntoHeap};
use crate::error::Result;
use crate::limits::Limits;

/// Writes `terms` as a b-file whose first index is `offset`, in constant memory.
///
/// An entry of the OEIS states its own offset, which is mostly 1 for a game's pairs. The OEIS asks
/// for terms of at most 1,000 digits, and longer ones are written all the same.
///
/// ```
/// use wythoff::export::{Sequence, write_b_file};
/// use wythoff::games::Wythoff;
///
/// let mut file = Vec::new();
/// write_b_file(&mut file, 1, Sequence::Smaller.terms(&Wythoff, 1, 3)?)?;
/// assert_eq!(file, b"1 1\n2 3\n3 4\n");
/// # Ok::<(), wythoff::Error>(())
/// ```
///
/// # Errors
/// The output fails, or a term is an error. The terms before that one are written.
pub fn write_b_file<H: Heap>(
    out: impl Write,
    offset: impl IntoHeap,
    terms: impl IntoIterator<Item = Result<H>>,
) -> Result<()> {
    let (mut text, mut index) = (Text::new(out), offset.admitted()?);
    let result = terms.into_iter().try_for_each(|term| {
        let term = term?.admitted()?;
        for (number, end) in [(&index, b' '), (&term, b'\n')] {
            match number.to_u64() {
                Some(word) => text.number(word, 0, end)?,
                None => text.field(&number.to_string(), 0, end)?,
            }
        }
        index = &index + 1;
        Ok(())
    });
    result.and(text.flush())
}

/// Integers with consecutive indices, read from a b-file, an entry of the OEIS or a list of terms.
///
/// ```
/// use wythoff::export::{BFile, Sequence};
/// use wythoff::{Limits, games::Wythoff};
///
/// let file = BFile::read("# lower Wythoff\n1 1\n2 3\n3 5\n".as_bytes(), &Limits::new())?;
/// let comparison = file.compare(&Wythoff, Sequence::Smaller)?;
/// let difference = comparison.first_difference().map(ToString::to_string);
/// assert_eq!(difference.as_deref(), Some("line 4: term 3 is 5 in the file, but 4 in the game"));
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BFile {
    pub(super) offset: BigInt,
    /// Each term, after its line's number.
    pub(super) terms: Vec<(u64, Int)>,
}

impl BFile {
    /// Reads a whole file, in the form that its first line shows:
    ///
    /// | Form | Lines | First index |
    /// |---|---|---|
    /// | a b-file | an index and a term on each | that of the first line |
    /// | an entry of the OEIS, in its text format | terms after `%S`, `%T` and `%U` | that after `%O`, or 0 |
    /// | a list | `1, 2, 0, 4`, going on after a line that ends in a comma; or one term on each | 0 |
    ///
    /// It skips a byte-order mark, blank lines and `#` comments, and takes any line ending, and any
    /// white space around a number. It keeps about 50 bytes for each term. A line may have up to
    /// 16,000,000 bytes.
    ///
    /// ```
    /// use wythoff::{Limits, export::BFile};
    ///
    /// let entry = BFile::read("%S A000201 1,3,4,6\n%O A000201 1,2".as_bytes(), &Limits::new())?;
    /// let list = BFile::read("1, 3, 4, 6".as_bytes(), &Limits::new())?.with_offset(1);
    /// assert!(entry.terms().eq(list.terms()) && entry.offset() == list.offset());
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BrokenLine`](crate::Error::BrokenLine) for a line that does not fit the form, or whose
    /// index does not follow the last. Also a file without terms, a failed read, and the limit on
    /// memory.
    pub fn read(input: impl BufRead, limits: &Limits) -> Result<Self> {
        reader::read(input, &mut limits.meter())
    }

    /// The same terms, numbered from `offset`.
    #[must_use]
    pub fn with_offset(self, offset: impl Into<BigInt>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// The index of the first term.
    #[must_use]
    pub fn offset(&self) -> &BigInt {
        &self.offset
    }

    /// The terms, in order.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = BigInt> + Clone {
        self.terms.iter().map(|(_, term)| term.clone().into_big())
    }
}
