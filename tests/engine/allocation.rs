//! What the allocator sees: questions about machine words do not allocate, and the bytes that count
//! against a memory limit are those that are really held.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use wythoff::arith::{Beatty, PairFit};
use wythoff::games::{FibonacciNim, MWythoff, MultiNim, Nim, OneHeapComply, Wythoff};
use wythoff::{
    Board, Error, Game, Limits, Nimber, Outcome, Position, Result, Ruleset, Search, Solve,
};

// Each test has its own thread, and so its own counts.
thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static HELD: Cell<i64> = const { Cell::new(0) };
    static PEAK: Cell<i64> = const { Cell::new(0) };
}

fn count(freed: usize, taken: usize) {
    ALLOCATIONS.set(ALLOCATIONS.get() + u64::from(taken > 0));
    HELD.set(HELD.get() - freed as i64 + taken as i64);
    PEAK.set(PEAK.get().max(HELD.get()));
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to `System` unchanged, so its guarantees carry over.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        // SAFETY: the caller upholds the contract of this same method.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        // SAFETY: the caller upholds the contract of this same method.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        // SAFETY: the caller upholds the contract of this same method.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn word_questions_do_not_allocate() {
    // Fibonacci numbers and multiples of 3 put these lines on, or next to, whole numbers.
    let indices = [0, 1, 3, 102_334_155, 7_540_113_804_746_346_429, u64::MAX];
    for text in ["phi", "7/3", "e", "2^60 + sqrt(2), 1/3"] {
        let sequence: Beatty = text.parse().unwrap();
        let mut fit = PairFit::new();
        let before = ALLOCATIONS.get();
        assert!(before > 0);
        for n in indices {
            let term = sequence.term(n).unwrap_or(u64::MAX);
            assert_eq!(sequence.contains(term), sequence.index_of(term).map(|n| n.is_some()));
            assert!(sequence.count_up_to(n).unwrap() <= n);
            assert_eq!(sequence.terms_from(n).next(), Some(sequence.term(n)));
            fit.push(n, term);
        }
        assert_eq!(ALLOCATIONS.get(), before, "{text}");
    }
}

#[test]
fn winning_moves_allocate_only_their_list() {
    for game in [Wythoff.ruleset(), MWythoff::new(3).unwrap().ruleset()] {
        let mut longest = 0;
        for from in Board::square(30).positions().chain([Position::new(u64::MAX, 1 << 63)]) {
            let before = ALLOCATIONS.get();
            let moves = game.winning_moves(from).unwrap();
            assert_eq!(ALLOCATIONS.get() - before, u64::from(!moves.is_empty()), "{game} {from}");
            longest = longest.max(moves.len());
        }
        assert!(longest >= 3);
    }
}

#[test]
fn closed_forms_do_not_allocate() {
    for game in [Nim.ruleset(), Wythoff.ruleset(), MWythoff::new(3).unwrap().ruleset()] {
        game.nth_pair(1).unwrap();
        let before = ALLOCATIONS.get();
        for n in [0, 102_334_155, 1 << 61] {
            let pair = game.nth_pair(n).unwrap();
            assert_eq!(game.outcome(pair), Ok(Outcome::P));
            assert_eq!(game.outcome(Position::new(pair.x(), u64::MAX)), Ok(Outcome::N));
            assert_eq!(game.count_pairs_below(pair.x()), Ok(n));
        }
        assert_eq!(ALLOCATIONS.get(), before, "{game}");
    }
}

/// Holds a memory limit against the allocator's count for `work`, from both sides.
#[track_caller]
fn is_accounted(name: &str, work: impl Fn(Limits) -> Result<()>) {
    /// The bytes of what does not grow with the question, and so is not counted.
    const FIXED: u64 = 48 << 10;
    let run = |limit: u64| {
        PEAK.set(HELD.get());
        let before = HELD.get();
        (work(Limits::new().with_memory(limit)), (PEAK.get() - before) as u64)
    };
    let (result, peak) = run(Limits::DEFAULT_MEMORY);
    assert_eq!(result, Ok(()), "{name}");
    assert!(peak > 4 * FIXED, "{name} holds only {peak} bytes, too few to show anything");
    assert_eq!(run(peak + peak / 4).0, Ok(()), "{name} holds only {peak} bytes");

    // It may be refused, or make do with less.
    let limit = peak / 2;
    let (result, held) = run(limit);
    assert!(matches!(result, Ok(()) | Err(Error::MemoryLimit { .. })), "{name}: {result:?}");
    assert!(held <= limit + limit / 4 + FIXED, "{name} holds {held} bytes, past {limit}");
}

fn ruleset(text: &str, limits: Limits) -> Result<Ruleset> {
    Ok(text.parse::<Ruleset>()?.without_formulas().with_limits(limits))
}

/// A king that moves towards the origin, as code.
struct King;

impl Game for King {
    type Position = Position;

    fn options(&self, at: &Position) -> impl Iterator<Item = Position> {
        let (x, y) = (at.x(), at.y());
        let step = move |(i, j)| Some(Position::new(x.checked_sub(i)?, y.checked_sub(j)?));
        [(1, 0), (0, 1), (1, 1)].into_iter().filter_map(step)
    }
}

#[test]
fn streams_of_pairs_count_what_they_hold() {
    for (text, bound) in [("gdwn:1,2", 400_000), ("blocking:3", 60_000), ("r-wythoff", 150_000)] {
        is_accounted(text, |limits| {
            ruleset(text, limits)?.pairs_below(bound)?.try_for_each(|pair| pair.map(drop))
        });
    }
}

#[test]
fn tables_count_what_they_hold() {
    for text in ["wythoff", "leap:1,2+leap:2,1", "yama"] {
        is_accounted(text, |limits| {
            ruleset(text, limits)?.grundy_table(Board::square(500)).map(drop)
        });
    }
    is_accounted("remoteness", |limits| {
        Ruleset::from_game(King).with_limits(limits).remoteness_table(Board::square(400)).map(drop)
    });
    is_accounted("star", |limits| {
        ruleset("wythoff+star", limits)?.solved(Board::square(1500)).map(drop)
    });
    is_accounted("one value", |limits| {
        let cells =
            ruleset("wythoff", limits)?.cells_of_value(Nimber::new(20), Board::square(30_000));
        cells?.try_for_each(|cell| cell.map(drop))
    });
}

#[test]
fn searches_and_proofs_count_what_they_hold() {
    is_accounted("search", |limits| {
        Search::new(King).with_limits(limits).grundy(&Position::new(100, 100)).map(drop)
    });
    is_accounted("search through vectors", |limits| {
        Search::new(MultiNim::new()).with_limits(limits).outcome(&vec![1; 11]).map(drop)
    });
    is_accounted("proof", |limits| {
        "wythoff".parse::<Ruleset>()?.with_limits(limits).proved_to_value(1).map(drop)
    });
}

#[test]
fn other_games_count_what_they_hold() {
    is_accounted("fibonacci", |limits| {
        FibonacciNim::new().with_limits(limits).grundy_table(5000).map(drop)
    });
    is_accounted("comply", |limits| {
        OneHeapComply::new([1, 5])?.with_limits(limits).p_positions(100_000).map(drop)
    });
}
