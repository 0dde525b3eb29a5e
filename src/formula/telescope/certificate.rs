//! The proof that a game stays among finitely many states.
//!
//! A *configuration* is a state with the last `K − 1` bits read and the last `K − 1` bits written.
//! The search finds a set of `K`-bit words and a set of configurations such that
//!
//! 1. they hold the configuration at the prefix's corner, and every word that has been written by
//!    then but not yet read to its end;
//! 2. if a configuration in the set reads a bit that completes a word in the set, then every word
//!    that it completes by writing is in the set, and so is the next configuration.
//!
//! The game reads only bits that it has written, so by induction it never leaves the sets.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::prefix::{Prefix, widened};
use super::state::{ColumnEffect, FrontierState, Overhang};
use crate::error::{Error, Result};
use crate::limits::{Lease, Meter};
use crate::position::Position;

/// A proof that all pairs of a game stay near a line, found by the crate from the moves alone.
///
/// It exists for many games that are Wythoff's plus symmetric leaps, and is what lets them be solved
/// for heaps of any size. It is a finite set of states that the sieve, seen from its current column,
/// never leaves.
///
/// ```
/// use wythoff::{Solve, games::Maharaja};
///
/// let certificate = Maharaja::new(1, 2)?.certificate()?;
/// assert_eq!(certificate.bounds(), -4..=3);
/// assert!(certificate.is_tight());
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Certificate {
    bounds: RangeInclusive<i64>,
    tight: bool,
    word_length: u32,
    states: usize,
}

impl Certificate {
    /// The proved bounds on `b − a − n`, where `(a, b)` is pair `n` and pair 0 is `(0, 0)`. They
    /// hold for every `n`.
    #[must_use]
    pub fn bounds(&self) -> RangeInclusive<i64> {
        self.bounds.clone()
    }

    /// Whether each bound is known to be attained by some pair. If not, better ones may exist.
    #[must_use]
    pub fn is_tight(&self) -> bool {
        self.tight
    }

    /// The number of consecutive columns that the proof looks at together.
    #[must_use]
    pub fn word_length(&self) -> u32 {
        self.word_length
    }

    /// The number of states that the proof allows.
    #[must_use]
    pub fn states(&self) -> usize {
        self.states
    }
}

/// A certified state's number. The state at the prefix's corner is number 0.
pub(super) type StateId = u16;

/// A certified state, without the cells that it stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct CertifiedState {
    pub(super) overhang: Overhang,
    /// What follows a 0 and a 1, or `None` if the game never reads that bit here.
    pub(super) edges: [Option<(StateId, ColumnEffect)>; 2],
}

/// A certificate, with what it certifies.
pub(super) struct CertifiedGraph {
    pub(super) certificate: Certificate,
    pub(super) nodes: Vec<CertifiedState>,
    /// The bytes that can be read from the prefix's corner on. The lowest bit is the first column.
    pub(super) bytes: Vec<u8>,
}

/// The word lengths that are tried. Longer words rule out more input, so they leave fewer states
/// and give tighter bounds, but each state comes in more configurations.
const WORD_LENGTHS: [u32; 11] = [4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64];

/// The sizes, in configurations, at which a search is given up: first a quick round over all word
/// lengths, then a patient one.
const SIZE_LIMITS: [usize; 2] = [1 << 13, 1 << 17];

const MAX_STATES: usize = 1 << 15;

/// The attacked cells that count as one configuration, and what one costs in time and memory.
const CELLS_PER_UNIT: usize = 16;
const STEPS_PER_UNIT: u64 = 400;
const BYTES_PER_UNIT: usize = 256;

/// The tightest certificate that closes within the size limits.
pub(super) fn prove(
    prefix: &Prefix,
    leaps: &[Position],
    meter: &mut Meter,
) -> Result<CertifiedGraph> {
    let start = prefix.state(leaps).ok_or_else(|| {
        Error::out_of_reach("the first pairs of these leaps lie too far apart to be certified")
    })?;
    let attained = prefix.attained();
    for size_limit in SIZE_LIMITS {
        let mut best = None;
        for word_length in WORD_LENGTHS.into_iter().filter(|&k| u64::from(k) <= prefix.corner.x) {
            let mut search = CertificateSearch::new(prefix, &start, leaps, word_length);
            if search.close(size_limit, meter)? {
                let bounds = search.excesses().fold(attained.clone(), widened);
                let (tight, states) = (bounds == attained, search.nodes.len());
                let certificate = Certificate { bounds, tight, word_length, states };
                let bytes = search.bytes();
                best = Some(CertifiedGraph { certificate, bytes, nodes: search.nodes });
                if tight {
                    break;
                }
            } else if best.is_some() {
                break;
            }
        }
        if let Some(proof) = best {
            return Ok(proof);
        }
    }
    Err(Error::out_of_reach(format!(
        "no certificate for these leaps closes within {MAX_STATES} states and {} configurations",
        SIZE_LIMITS[1]
    )))
}

/// In `read` and `written`, as in a word, the latest bit is the lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Configuration {
    state: StateId,
    read: u64,
    written: u64,
}

/// The search for one word length.
struct CertificateSearch<'a> {
    leaps: &'a [Position],
    /// Keeps the last `K − 1` bits.
    context: u64,
    words: HashSet<u64>,
    configurations: HashSet<Configuration>,
    /// Each configuration is here once for each bit that it has yet to read, as the word that the
    /// bit completes: in `ready` if that word is in the set, and otherwise `waiting` for it.
    ready: Vec<(Configuration, u64)>,
    waiting: HashMap<u64, Vec<Configuration>>,
    ids: HashMap<Rc<FrontierState>, StateId>,
    states: Vec<Rc<FrontierState>>,
    nodes: Vec<CertifiedState>,
    cells: usize,
}

impl<'a> CertificateSearch<'a> {
    fn new(
        prefix: &Prefix,
        start: &FrontierState,
        leaps: &'a [Position],
        word_length: u32,
    ) -> Self {
        let word_before = |end: u64| {
            prefix.taken.window(end - u64::from(word_length)).reverse_bits() >> (64 - word_length)
        };
        let Position { x: column, y: frontier } = prefix.corner;
        let context = (1 << (word_length - 1)) - 1;
        let mut search = Self {
            leaps,
            context,
            words: (column + 1..=frontier).map(word_before).collect(),
            configurations: HashSet::new(),
            ready: Vec::new(),
            waiting: HashMap::new(),
            ids: HashMap::new(),
            states: Vec::new(),
            nodes: Vec::new(),
            cells: 0,
        };
        let state = search.id(start.clone());
        let (read, written) = (word_before(column) & context, word_before(frontier) & context);
        search.reach(Configuration { state, read, written });
        search
    }

    /// Follows every reading that the words allow. False if that passes a limit.
    fn close(&mut self, size_limit: usize, meter: &mut Meter) -> Result<bool> {
        let (mut lease, mut size) = (Lease::default(), 0);
        while let Some((from, word)) = self.ready.pop() {
            let Some((state, effect)) = self.edge(from.state, word & 1 == 1) else {
                return Ok(false);
            };
            let mut written = from.written;
            for place in 0..effect.advance {
                let word = written << 1 | effect.written >> place & 1;
                self.allow(word);
                written = word & self.context;
            }
            self.reach(Configuration { state, read: word & self.context, written });

            let growth = self.configurations.len() + self.cells / CELLS_PER_UNIT - size;
            lease.grow((growth * BYTES_PER_UNIT) as u128, meter)?;
            size += growth;
            meter.spend(growth as u64 * STEPS_PER_UNIT)?;
            if size > size_limit || self.nodes.len() > MAX_STATES {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Each `b − a − n` that the states allow: `b − a` is `D` plus the height, and `n` is `D` plus
    /// the number of used diagonals above `D`.
    fn excesses(&self) -> impl Iterator<Item = i64> {
        self.nodes.iter().filter_map(|node| {
            let height = node.edges[0]?.1.height?;
            Some(i64::from(height) - i64::from(node.overhang.diagonals))
        })
    }

    /// The bytes in which every piece as long as a word, or else the whole, ends a word of the set.
    fn bytes(&self) -> Vec<u8> {
        let length = self.context.trailing_ones().min(7) + 1;
        let mask = u8::MAX >> (8 - length);
        let endings: HashSet<u8> = self.words.iter().map(|&word| word as u8 & mask).collect();
        let allowed = |byte: &u8| {
            (0..=8 - length).all(|shift| endings.contains(&(byte.reverse_bits() >> shift & mask)))
        };
        (0..=u8::MAX).filter(allowed).collect()
    }

    fn allow(&mut self, word: u64) {
        if self.words.insert(word) {
            let woken = self.waiting.remove(&word).unwrap_or_default();
            self.ready.extend(woken.into_iter().map(|configuration| (configuration, word)));
        }
    }

    fn reach(&mut self, configuration: Configuration) {
        if self.configurations.insert(configuration) {
            for word in [configuration.read << 1, configuration.read << 1 | 1] {
                if self.words.contains(&word) {
                    self.ready.push((configuration, word));
                } else {
                    self.waiting.entry(word).or_default().push(configuration);
                }
            }
        }
    }

    /// What follows `taken` in state `from`, or `None` if that is too high to hold.
    fn edge(&mut self, from: StateId, taken: bool) -> Option<(StateId, ColumnEffect)> {
        let (from, bit) = (usize::from(from), usize::from(taken));
        if self.nodes[from].edges[bit].is_none() {
            let (next, effect) = self.states[from].read(taken, self.leaps)?;
            self.nodes[from].edges[bit] = Some((self.id(next), effect));
        }
        self.nodes[from].edges[bit]
    }

    fn id(&mut self, state: FrontierState) -> StateId {
        *self.ids.entry(Rc::new(state)).or_insert_with_key(|state| {
            self.cells += state.size();
            self.nodes.push(CertifiedState { overhang: state.overhang(), edges: [None; 2] });
            self.states.push(Rc::clone(state));
            (self.states.len() - 1) as StateId
        })
    }
}
