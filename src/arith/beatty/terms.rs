//! A Beatty sequence, and its Sturmian word, as iterators that can jump.

use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::Beatty;
use super::line::Line;
use super::window::WordWindow;
use crate::arith::Int;
use crate::arith::heap::{Heap, IntoHeap, admit, natural};
use crate::arith::real::unless_undecided;
use crate::error::Result;

impl Beatty {
    /// The terms from n = 1, as `u64`.
    #[must_use]
    pub fn terms(&self) -> Terms {
        self.terms_from(1)
    }

    /// The terms from index `n` on, in the type of `n`.
    ///
    /// ```
    /// let e: wythoff::arith::Beatty = "e".parse()?;
    /// let terms: Vec<u64> = e.terms_from(10).step_by(90).take(2).collect::<Result<_, _>>()?;
    /// assert_eq!(terms, [27, 271]);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    #[must_use]
    pub fn terms_from<N: IntoHeap>(&self, n: N) -> Terms<N::Heap> {
        Terms { place: self.place(n), heap: PhantomData }
    }

    /// The word of the gaps from index `n` on. Its letter at n is 0 where term n + 1 exceeds term n
    /// by ⌊α⌋, and 1 where it does so by one more.
    ///
    /// For an irrational slope the word is Sturmian, and with no offset and from n = 1 it is the
    /// slope's characteristic word. For a rational slope it is periodic.
    ///
    /// ```
    /// let sequence: wythoff::arith::Beatty = "phi^2".parse()?;
    /// let word: Vec<u8> = sequence.sturmian_word(1).take(8).collect::<Result<_, _>>()?;
    /// assert_eq!(word, [1, 0, 1, 1, 0, 1, 0, 1]);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    #[must_use]
    pub fn sturmian_word(&self, n: impl IntoHeap) -> SturmianWord {
        let short_gap = self.line().slope.floor_times(&1.into(), &mut self.limits.meter());
        SturmianWord { place: self.place(n), short_gap: short_gap.map(Int::from) }
    }

    fn place(&self, n: impl IntoHeap) -> SequencePlace {
        SequencePlace { sequence: self.clone(), index: n.to_int(), local: None, has_failed: false }
    }
}

/// A place in a sequence. It ends at its first error.
#[derive(Clone, Debug)]
struct SequencePlace {
    sequence: Beatty,
    index: Int,
    /// Past the machine words, a window that has been moved to a nearby term.
    local: Option<Local>,
    has_failed: bool,
}

#[derive(Clone, Debug)]
struct Local {
    index: Int,
    term: Int,
    window: Option<WordWindow>,
}

impl SequencePlace {
    /// The item that `read` makes from the term that is `skipped` places further on.
    #[inline]
    fn item<T>(
        &mut self,
        skipped: usize,
        read: impl FnOnce(&mut Self, Int) -> Result<T>,
    ) -> Option<Result<T>> {
        if self.has_failed {
            return None;
        }
        if skipped > 0 {
            self.index = &self.index + skipped as u64;
        }
        let item = self.sequence.limits.check_cancel().and_then(|()| {
            let term = self.term()?;
            self.index = &self.index + 1;
            read(self, term)
        });
        self.has_failed = item.is_err();
        Some(item)
    }

    #[inline]
    fn term(&mut self) -> Result<Int> {
        let quick = self.sequence.shared.forward.quick(&self.index);
        quick.map_or_else(|| self.long_term(), |term| Ok(Int::Small(term)))
    }

    fn long_term(&mut self) -> Result<Int> {
        let (index, meter) = (&self.index, &mut self.sequence.limits.meter());
        admit(index.bits())?;
        if let Some(local) = &self.local
            && let Some(ahead) = (index - &local.index).to_u64()
        {
            return match &local.window {
                Some(window) => Ok(&local.term + Int::Small(window.at(ahead))),
                None => self.sequence.floor_at(index, meter),
            };
        }
        let term = self.sequence.floor_at(index, meter)?;
        let line = Line { start: index.clone().into_big(), ..self.sequence.line().clone() };
        let window = unless_undecided(WordWindow::new(&line, &term.to_big(), meter))?.flatten();
        self.local = Some(Local { index: index.clone(), term: term.clone(), window });
        Ok(term)
    }
}

/// The terms of a [`Beatty`] sequence, from [`terms`](Beatty::terms) or
/// [`terms_from`](Beatty::terms_from).
///
/// After the first, a term takes a time in proportion to its length, and so does a jump by `nth`,
/// `skip` or `step_by`. The iterator ends only after it has yielded an error, such as the first term
/// that does not fit `H`, or [`Cancelled`](crate::Error::Cancelled).
#[derive(Clone, Debug)]
pub struct Terms<H = u64> {
    place: SequencePlace,
    heap: PhantomData<H>,
}

impl<H: Heap> Iterator for Terms<H> {
    type Item = Result<H>;

    #[inline]
    fn next(&mut self) -> Option<Result<H>> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Result<H>> {
        self.place.item(skipped, |_, term| natural("the term", term))
    }
}

impl<H: Heap> FusedIterator for Terms<H> {}

/// The letters, 0 or 1, from [`Beatty::sturmian_word`]. It jumps as [`Terms`] does, and ends only
/// after it has yielded an error.
#[derive(Clone, Debug)]
pub struct SturmianWord {
    place: SequencePlace,
    /// ⌊α⌋.
    short_gap: Result<Int>,
}

impl Iterator for SturmianWord {
    type Item = Result<u8>;

    fn next(&mut self) -> Option<Result<u8>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Result<u8>> {
        let letter = |place: &mut SequencePlace, term: Int| {
            Ok((place.term()? - term != self.short_gap.clone()?).into())
        };
        self.place.item(skipped, letter)
    }
}

impl FusedIterator for SturmianWord {}
