//! Lining a b-file up with a sequence, and finding where they part.

use std::cmp::max_by_key;

use num_bigint::BigUint;

use super::agreement::{Agreement, Difference};
use super::b_file::BFile;
use super::sequence::Sequence;
use crate::arith::Beatty;
use crate::arith::heap::Argument as _;
use crate::error::Result;
use crate::solve::Solve;

/// The terms that decide how a file lines up with a sequence.
const PROBE: usize = 64;

/// Up to this index, any sequence is cheap to reach.
const NEAR: u32 = 1000;

/// The terms that a file is set against: from an index on, and at least so many.
type Expected<'a> = &'a dyn Fn(&BigUint, u64) -> Result<Box<dyn Iterator<Item = Result<BigUint>>>>;

impl BFile {
    /// Compares the file with a game's sequence, for the cost of [its terms](Sequence::terms).
    ///
    /// Authors number their terms as they please, and often leave out `(0, 0)`. So the file may
    /// begin at the term that its offset names, at the sequence's first term, or just after
    /// `(0, 0)`. Whichever agrees best with its first 64 terms is taken, and
    /// [reported](Agreement::start).
    ///
    /// # Errors
    /// As for [`Sequence::terms`].
    pub fn compare(&self, game: &impl Solve, sequence: Sequence) -> Result<Agreement> {
        let game = game.ruleset();
        let terms: Expected = &|first, count| Ok(Box::new(sequence.terms(&game, first, count)?));
        self.against(terms, 1 + u8::from(sequence == Sequence::Interleaved), "in the game")
    }

    /// Compares the file with ⌊nα + γ⌋, for the cost of a [term](Beatty::term) for each line. The
    /// file may begin at the `n` that its offset names, or at 0 or 1, as in
    /// [`compare`](Self::compare).
    ///
    /// ```
    /// use wythoff::{Limits, export::BFile};
    ///
    /// let file = BFile::read("1 1\n2 2\n3 4\n4 5\n".as_bytes(), &Limits::new())?;
    /// assert_eq!(file.compare_beatty(&"sqrt(2)".parse()?)?.agreed(), 4);
    /// assert_eq!(file.compare_beatty(&"3/2".parse()?)?.agreed(), 1);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Beatty::term`].
    pub fn compare_beatty(&self, sequence: &Beatty) -> Result<Agreement> {
        self.against(&|first, _| Ok(Box::new(sequence.terms_from(first))), 1, "for the slope")
    }

    /// A file that leaves out the origin starts at the index `after_origin`.
    fn against(
        &self,
        terms: Expected,
        after_origin: u8,
        source: &'static str,
    ) -> Result<Agreement> {
        let (start, count) = (self.best_start(terms, after_origin)?, self.terms.len() as u64);
        for ((agreed, (line, found)), expected) in (0..).zip(&self.terms).zip(terms(&start, count)?)
        {
            let expected = expected?;
            if expected.to_int() != *found {
                let (index, found) = (self.offset() + agreed, found.clone().into_big());
                let difference = Some(Difference { line: *line, index, found, expected, source });
                return Ok(Agreement { start, agreed, difference });
            }
        }
        Ok(Agreement { start, agreed: count, difference: None })
    }

    fn best_start(&self, terms: Expected, after_origin: u8) -> Result<BigUint> {
        let probe = &self.terms[..self.terms.len().min(PROBE)];
        let tried = |start: BigUint| -> Result<(usize, BigUint)> {
            let both = probe.iter().zip(terms(&start, probe.len() as u64)?.map_while(Result::ok));
            Ok((both.filter(|((_, found), term)| *found == term.to_int()).count(), start))
        };
        // The later of two wins a tie.
        let better = |earlier, later| max_by_key(earlier, later, |&(agreed, _)| agreed);
        let mut best = better(tried(after_origin.into())?, tried(BigUint::ZERO)?);
        // A far offset may be costly to reach, so it is tried only when most terms have failed.
        if let Some(own) = self.offset().to_biguint()
            && (own <= NEAR.into() || 2 * best.0 <= probe.len())
        {
            best = better(best, tried(own)?);
        }
        Ok(best.1)
    }
}
