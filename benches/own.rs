//! A user's own games, beside the loops and the recursion that the user would write instead.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hint::black_box;

use criterion::Criterion;
use wythoff::games::{MultiNim, Nim};
use wythoff::{Board, Game, Position, Ruleset, Search, Solve};

use crate::baselines::own as plain;
use crate::baselines::own::Loops;
use crate::common;

/// Take one of five pairs of amounts.
#[derive(Clone, Copy)]
struct Leaper;

const LEAPS: [(u64, u64); 5] = [(1, 0), (0, 2), (1, 3), (3, 1), (4, 4)];

impl Game for Leaper {
    type Position = Position;

    fn options(&self, at: &Position) -> impl Iterator<Item = Position> {
        let (x, y) = (*at).into();
        LEAPS.iter().filter_map(move |&(i, j)| Some((x.checked_sub(i)?, y.checked_sub(j)?).into()))
    }
}

impl Loops for Leaper {
    #[inline(always)]
    fn any_option(x: usize, y: usize, mut stop: impl FnMut(usize, usize) -> bool) -> bool {
        let mut leaps = LEAPS.iter().map(|&(i, j)| (i as usize, j as usize));
        leaps.any(|(i, j)| i <= x && j <= y && stop(x - i, y - j))
    }
}

/// Wythoff's game.
#[derive(Clone, Copy)]
struct Queen;

impl Game for Queen {
    type Position = Position;

    fn options(&self, at: &Position) -> impl Iterator<Item = Position> {
        let (x, y) = (*at).into();
        let rook = (0..x).map(move |u| (u, y)).chain((0..y).map(move |v| (x, v)));
        rook.chain((1..x.min(y) + 1).map(move |t| (x - t, y - t))).map(Position::from)
    }
}

impl Loops for Queen {
    #[inline(always)]
    fn any_option(x: usize, y: usize, mut stop: impl FnMut(usize, usize) -> bool) -> bool {
        (0..x).any(|u| stop(u, y))
            || (0..y).any(|v| stop(x, v))
            || (1..x.min(y) + 1).any(|t| stop(x - t, y - t))
    }
}

/// Take a multiple of the smaller heap from the larger.
#[derive(Clone, Copy)]
struct Euclid;

impl Game for Euclid {
    type Position = Position;

    fn options(&self, at: &Position) -> impl Iterator<Item = Position> {
        let (x, y) = (*at).into();
        let times = x.max(y).checked_div(x.min(y)).unwrap_or(0);
        (1..times + 1).map(move |t| if x <= y { (x, y - t * x) } else { (x - t * y, y) }.into())
    }
}

impl Loops for Euclid {
    #[inline(always)]
    fn any_option(x: usize, y: usize, mut stop: impl FnMut(usize, usize) -> bool) -> bool {
        let times = x.max(y).checked_div(x.min(y)).unwrap_or(0);
        (1..times + 1).any(|t| if x <= y { stop(x, y - t * x) } else { stop(x - t * y, y) })
    }
}

struct TakeASquare;

impl Game for TakeASquare {
    type Position = u32;

    fn options(&self, &heap: &u32) -> impl Iterator<Item = u32> {
        (1..heap.isqrt() + 1).map(move |root| heap - root * root)
    }
}

/// Times both sides. The first run of the crate's checks that they agree, and prints their memory.
fn compare<A, B, T: PartialEq + Debug>(
    criterion: &mut Criterion,
    name: &str,
    (baseline, digest_baseline): (impl Fn() -> A, impl Fn(A) -> T),
    (ours, digest_ours): (impl Fn() -> B, impl Fn(B) -> T),
) {
    let (mut group, mut checked) = (common::group(criterion, &format!("own/{name}")), false);
    group.bench_function("baseline", |bencher| bencher.iter(&baseline));
    group.bench_function("wythoff", |bencher| {
        if !std::mem::replace(&mut checked, true) {
            let expected = common::print_peak_memory(&format!("\nown/{name}/baseline"), &baseline);
            let found = common::print_peak_memory(&format!("own/{name}/wythoff"), &ours);
            assert_eq!(digest_ours(found), digest_baseline(expected));
        }
        bencher.iter(&ours);
    });
}

/// `C` is the baseline's type of cell.
fn on_a_board<G, C>(criterion: &mut Criterion, name: &str, game: G, side: u64)
where
    G: Game<Position = Position> + Loops + Send + Sync + 'static,
    C: Copy + Default + Into<usize> + TryFrom<usize>,
{
    let (game, board) = (Ruleset::from_game(game), Board::square(side));
    let sum = |cells: Vec<C>| cells.into_iter().map(|value| value.into() as u128).sum();
    compare(
        criterion,
        &format!("table/{name}"),
        (|| plain::grundy_table::<G, C>(black_box(side as usize)), sum),
        (|| game.grundy_table(board).unwrap(), |table: wythoff::GrundyTable| table.sum()),
    );
    let count = || game.p_positions(board).unwrap().filter(Result::is_ok).count();
    compare(
        criterion,
        &format!("p_positions/{name}"),
        (|| plain::count_p_positions::<G>(black_box(side as usize)), |count| count),
        (count, |count| count),
    );
}

fn boards(criterion: &mut Criterion) {
    on_a_board::<_, u8>(criterion, "leaper", Leaper, 2000);
    on_a_board::<_, u16>(criterion, "queen", Queen, 500);
    on_a_board::<_, u16>(criterion, "euclid", Euclid, 2000);
}

fn one_heap(criterion: &mut Criterion) {
    const BOUND: u64 = 1_000_000;
    let table = || Search::new(TakeASquare).grundy_table(BOUND).unwrap();
    let values =
        |table: wythoff::HeapTable| table.iter().map(|cell| cell.1.value() as u16).collect();
    let baseline = || plain::subtract_a_square(black_box(BOUND as usize));
    compare(criterion, "table/subtract-a-square", (baseline, |values| values), (table, values));
}

fn searched<G: Game>(criterion: &mut Criterion, name: &str, game: G, at: G::Position) {
    compare(
        criterion,
        &format!("search/grundy/{name}"),
        (|| plain::grundy(&game, &at, &mut HashMap::new()), u64::from),
        (|| Search::new(&game).grundy(&at).unwrap().value(), |value| value),
    );
    compare(
        criterion,
        &format!("search/outcome/{name}"),
        (|| plain::is_p(&game, &at, &mut HashMap::new()), |is_p| is_p),
        (|| Search::new(&game).outcome(&at).unwrap().is_p(), |is_p| is_p),
    );
}

fn searches(criterion: &mut Criterion) {
    searched(criterion, "leaper", Leaper, Position::new(600, 600));
    searched(criterion, "queen", Queen, Position::new(120, 150));
    searched(criterion, "euclid", Euclid, Position::new(1, 3000));
    searched(criterion, "subtract-a-square", TakeASquare, 10_000);
    searched(criterion, "four-heaps", MultiNim::new(), vec![9, 10, 11, 12]);
}

/// Long lists of options on few positions. A recursion would hold them all on its stack.
fn deep_searches(criterion: &mut Criterion) {
    fn deep(
        criterion: &mut Criterion,
        name: &str,
        game: impl Game<Position = Position>,
        at: Position,
    ) {
        let (name, mut printed) = (format!("own/deep/{name}"), false);
        let search = || Search::new(&game).grundy(&at).unwrap();
        common::group(criterion, &name).bench_function("wythoff", |bencher| {
            if !std::mem::replace(&mut printed, true) {
                common::print_peak_memory(&format!("\n{name}"), search);
            }
            bencher.iter(search);
        });
    }
    deep(criterion, "nim", Nim, Position::new(0, 10_000));
    deep(criterion, "euclid", Euclid, Position::new(1, 25_000));
}

/// Rows of pins. A move knocks down one pin or two neighbours.
struct Kayles;

impl Game for Kayles {
    type Position = Vec<u32>;

    fn options(&self, rows: &Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
        let cuts = rows.iter().enumerate().flat_map(|(index, &pins)| {
            let standing = pins.saturating_sub(2)..pins;
            standing
                .flat_map(move |rest| (0..=rest / 2).map(move |left| (index, [left, rest - left])))
        });
        cuts.map(|(index, pieces)| [&rows[..index], &pieces, &rows[index + 1..]].concat())
    }

    fn parts(&self, rows: &Vec<u32>) -> Option<Vec<Vec<u32>>> {
        Some(rows.iter().map(|&pins| vec![pins]).collect())
    }
}

/// A game that falls into parts, beside a loop that knows the values to be below 64.
fn parts(criterion: &mut Criterion) {
    let by_loop = |pins: usize| {
        let mut values: Vec<u32> = Vec::new();
        for row in 0..=pins {
            let cuts = (row.saturating_sub(2)..row)
                .flat_map(|rest| (0..=rest / 2).map(move |left| (left, rest - left)));
            let seen =
                cuts.fold(0u64, |seen, (left, right)| seen | 1 << (values[left] ^ values[right]));
            values.push(seen.trailing_ones());
        }
        u64::from(values[pins])
    };
    let by_search = |pins: u32| Search::new(Kayles).grundy(&vec![pins]).unwrap();
    assert_eq!(by_search(100), by_loop(100));
    let mut group = common::group(criterion, "own/kayles, 2000 pins");
    group.bench_function("baseline", |bencher| bencher.iter(|| by_loop(black_box(2000))));
    group.bench_function("wythoff", |bencher| bencher.iter(|| by_search(black_box(2000))));
}

pub fn run(criterion: &mut Criterion) {
    boards(criterion);
    one_heap(criterion);
    searches(criterion);
    deep_searches(criterion);
    parts(criterion);
}
