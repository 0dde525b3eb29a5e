//! Budgets of memory and steps, progress reports and cancelling.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

/// What one call may spend, and how it reports back.
///
/// Work whose cost is known is refused before it starts. Other work stops when it reaches a
/// limit. A *step* is a few machine instructions, about a nanosecond. A stream has the whole step
/// budget anew for each batch of positions, so it runs for as long as it keeps yielding.
///
/// ```
/// use wythoff::{CancelToken, Limits};
///
/// let token = CancelToken::new();
/// let limits = Limits::new()
///     .with_memory(16 << 30)
///     .with_progress(|progress| eprintln!("{} of {}", progress.done(), progress.total()))
///     .with_cancel(token.clone());
/// assert_eq!(limits.steps(), Limits::DEFAULT_STEPS);
/// ```
#[derive(Clone)]
pub struct Limits {
    memory: u64,
    steps: u64,
    threads: NonZeroUsize,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    cancel: Option<CancelToken>,
}

impl Limits {
    /// The memory that one call may hold by default: 4 GiB.
    pub const DEFAULT_MEMORY: u64 = 4 << 30;

    /// The steps that one call may take by default: about a minute's work.
    pub const DEFAULT_STEPS: u64 = 50_000_000_000;

    /// The default budgets, on one thread, with no reports.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            memory: Self::DEFAULT_MEMORY,
            steps: Self::DEFAULT_STEPS,
            threads: NonZeroUsize::MIN,
            progress: None,
            cancel: None,
        }
    }

    /// Sets the bytes that one call may hold.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets the steps that one call may take.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Sets the most threads that a Grundy table may use. Results do not depend on it.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Has long calls report to `report`, about once for each thousandth of their work.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Has calls end with [`Error::Cancelled`] soon after `token` is cancelled.
    #[must_use]
    pub fn with_cancel(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// The bytes that one call may hold.
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The steps that one call may take.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The most threads that one call may use.
    #[must_use]
    pub fn threads(&self) -> NonZeroUsize {
        self.threads
    }

    /// Opens the account of one call.
    pub(crate) fn meter(&self) -> Meter {
        Meter { limits: self.clone(), spent: 0, next_poll: 0, held: 0, adopted: 0, reported: None }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("memory", &self.memory)
            .field("steps", &self.steps)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// How far a long call has come, in units of its own choice, such as columns.
///
/// A call with several stages counts each from zero. Work of unknown length counts its steps
/// against the step limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    done: u64,
    total: u64,
}

impl Progress {
    /// The units that are done.
    #[must_use]
    pub fn done(self) -> u64 {
        self.done
    }

    /// The units in all.
    #[must_use]
    pub fn total(self) -> u64 {
        self.total
    }
}

/// A switch that stops work from any thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that has not been cancelled.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every call that watches this token, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The running account of one call against its [`Limits`].
///
/// Every allocation whose size depends on the input goes through here, so that it is counted and
/// so that the system's refusal is an error and not an abort.
#[derive(Debug)]
pub struct Meter {
    limits: Limits,
    spent: u64,
    next_poll: u64,
    held: u64,
    adopted: u32,
    /// The thousandths in the last report.
    reported: Option<u64>,
}

impl Meter {
    /// Steps between two looks at the cancel token.
    const POLL_STEPS: u64 = 1 << 18;
    const PROBE_BYTES: u64 = 16 << 20;

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Changes the limits, and keeps the count of what is held.
    pub(crate) fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Counts `steps` of work. This is also where cancelling takes effect.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        if self.limits.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(Error::Cancelled);
        }
        self.afford_steps(0)?;
        self.next_poll = self.spent.saturating_add(Self::POLL_STEPS).min(self.limits.steps);
        Ok(())
    }

    /// Refuses at once if `steps` more would pass the limit. Counts nothing.
    pub(crate) fn afford_steps(&self, steps: u128) -> Result<()> {
        let limit = self.limits.steps;
        if steps.saturating_add(self.spent.into()) > limit.into() {
            return Err(Error::StepLimit { limit });
        }
        Ok(())
    }

    /// Grants the whole step budget again, for a stream's next batch or a search's next question.
    pub(crate) fn renew_steps(&mut self) {
        (self.spent, self.next_poll) = (0, 0);
    }

    /// Refuses at once if `bytes` more would pass the limit. Counts nothing.
    pub(crate) fn afford_memory(&self, bytes: u128) -> Result<()> {
        let needed = bytes.saturating_add(self.held.into());
        let limit = self.limits.memory;
        if needed > limit.into() {
            let needed = needed.try_into().unwrap_or(u64::MAX);
            return Err(Error::MemoryLimit { needed, limit });
        }
        Ok(())
    }

    /// Counts `bytes` as held, before an allocation that has no way to fail, such as a tree's or a
    /// big integer's. Each time the count passes another [`Self::PROBE_BYTES`], it checks that the
    /// system has room.
    pub(crate) fn claim(&mut self, bytes: u128) -> Result<()> {
        self.afford_memory(bytes)?;
        let held = self.held + bytes as u64;
        if held / Self::PROBE_BYTES > self.held / Self::PROBE_BYTES {
            Self::probe(bytes as u64)?;
        }
        self.held = held;
        Ok(())
    }

    /// Claims the `bytes` that a game's position says it owns. It may own more, so every so many
    /// positions this checks that the system has room.
    #[inline]
    pub(crate) fn adopt(&mut self, bytes: u64) -> Result<()> {
        self.adopted = self.adopted.wrapping_add(1);
        if self.adopted.is_multiple_of(4096) {
            Self::probe(0)?;
        }
        self.claim(bytes.into())
    }

    /// Checks that the system could provide `bytes` now, with room to spare.
    pub(crate) fn probe(bytes: u64) -> Result<()> {
        let needed = bytes.saturating_add(4 * Self::PROBE_BYTES);
        let mut block = Vec::<u8>::new();
        let granted = usize::try_from(needed).is_ok_and(|len| block.try_reserve_exact(len).is_ok());
        std::hint::black_box(&block);
        if granted { Ok(()) } else { Err(Error::OutOfMemory { needed }) }
    }

    /// Counts `bytes` as given back.
    pub(crate) fn release(&mut self, bytes: u64) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Makes room in `items` for exactly `capacity` items in all, if it has less.
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, capacity: u128) -> Result<()> {
        let extra = capacity.saturating_sub(items.capacity() as u128);
        if extra == 0 {
            return Ok(());
        }
        let bytes = extra.saturating_mul(size_of::<T>() as u128);
        self.afford_memory(bytes)?;
        usize::try_from(capacity)
            .ok()
            .and_then(|capacity| items.try_reserve_exact(capacity - items.len()).ok())
            .ok_or(Error::OutOfMemory { needed: bytes as u64 })?;
        self.held += bytes as u64;
        Ok(())
    }

    /// A vector of `len` copies of `value`.
    pub(crate) fn vec<T: Clone>(&mut self, value: T, len: u128) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.reserve(&mut items, len)?;
        items.resize(len as usize, value);
        Ok(items)
    }

    /// Appends `item`, doubling the capacity when it is used up.
    #[inline]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<()> {
        if items.len() == items.capacity() {
            self.reserve(items, (2 * items.len() as u128).max(4))?;
        }
        items.push(item);
        Ok(())
    }

    /// Drops a vector that was grown through this meter.
    pub(crate) fn free<T>(&mut self, items: Vec<T>) {
        self.release((items.capacity() * size_of::<T>()) as u64);
    }

    /// Tells the caller that `done` of `total` units are done. Cheap enough for every column.
    #[inline]
    pub(crate) fn report(&mut self, done: u64, total: u64) {
        if let Some(report) = &self.limits.progress {
            let done = done.min(total);
            let thousandths = Some((u128::from(done) * 1000 / u128::from(total.max(1))) as u64);
            if self.reported != thousandths {
                self.reported = thousandths;
                report(Progress { done, total });
            }
        }
    }

    /// Reports work of unknown length, as the share of the step budget that is gone.
    pub(crate) fn report_steps(&mut self) {
        self.report(self.spent, self.limits.steps);
    }
}
