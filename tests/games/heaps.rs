//! Nim, rays and vectors on several heaps, against a naive reading of their rules.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use proptest::collection::vec;
use proptest::prelude::*;
use wythoff::games::{Comparison, MultiNim, RayGame, VectorGame, Wythoff};
use wythoff::{BigUint, Board, CancelToken, Error, Game, Limits, Nimber, Outcome, Search, Solve};

use crate::common;

/// A game as the vectors that a move may add, solved by recursion.
struct Naive {
    vectors: Vec<Vec<i64>>,
    values: HashMap<Vec<u64>, u64>,
}

impl Naive {
    fn new(vectors: &[Vec<i64>]) -> Self {
        Self { vectors: vectors.to_vec(), values: HashMap::new() }
    }

    /// The game of `rays`, on heaps below `side`.
    fn of_rays(rays: &[Vec<u64>], side: u64) -> Self {
        let times = |ray: &[u64], t: u64| ray.iter().map(|step| -((step * t) as i64)).collect();
        let multiples = rays.iter().flat_map(|ray| (1..side).map(|t| times(ray, t)));
        Self::new(&multiples.collect::<Vec<_>>())
    }

    fn options(&self, from: &[u64]) -> BTreeSet<Vec<u64>> {
        let add = |vector: &Vec<i64>| {
            from.iter().zip(vector).map(|(&x, v)| u64::try_from(x as i64 + v).ok()).collect()
        };
        self.vectors.iter().filter_map(add).collect()
    }

    fn value(&mut self, at: &[u64]) -> u64 {
        if let Some(&value) = self.values.get(at) {
            return value;
        }
        let seen: BTreeSet<u64> = self.options(at).iter().map(|to| self.value(to)).collect();
        let value = (0..).find(|value| !seen.contains(value)).unwrap();
        self.values.insert(at.to_vec(), value);
        value
    }

    fn wins(&mut self, from: &[u64]) -> Vec<Vec<u64>> {
        self.options(from).into_iter().filter(|to| self.value(to) == 0).collect()
    }

    fn p_positions(&mut self, sides: &[u64]) -> Vec<Vec<u64>> {
        cells(sides).into_iter().filter(|at| self.value(at) == 0).collect()
    }
}

/// Every position below `sides`, in order.
fn cells(sides: &[u64]) -> Vec<Vec<u64>> {
    sides.iter().fold(vec![vec![]], |heads, &side| {
        heads.iter().flat_map(|head| (0..side).map(move |x| [head, &[x][..]].concat())).collect()
    })
}

/// Checks every question about one position, through the game's own methods and through `Search`.
macro_rules! check_position {
    ($game:expr, $naive:expr, $at:expr) => {{
        let (game, at): (_, &Vec<u64>) = (&$game, &$at);
        let (value, wins, options) = ($naive.value(at), $naive.wins(at), $naive.options(at));
        assert_eq!(game.options(at).collect::<BTreeSet<_>>(), options);
        assert_eq!(game.outcome(at), Ok(Nimber::new(value).outcome()));
        assert_eq!(game.grundy(at), Ok(Nimber::new(value)));
        assert_eq!(Search::new(game).grundy(at), Ok(Nimber::new(value)));
        assert_eq!(game.winning_moves(at).as_ref(), Ok(&wins));
        match game.best_move(at).unwrap() {
            Some(best) if wins.is_empty() => assert!(options.contains(&best)),
            Some(best) => assert!(wins.contains(&best)),
            None => assert!(options.is_empty()),
        }
    }};
}

macro_rules! assert_refused {
    ($result:expr, $($variant:ident)|+) => {{
        let result = $result;
        assert!(matches!(result, Err($(Error::$variant { .. })|+)), "{result:?}");
    }};
}

fn vectors(heaps: usize) -> impl Strategy<Value = Vec<Vec<i64>>> {
    let vector = vec(-4i64..=2, heaps).prop_filter("must lower", |v| v.iter().sum::<i64>() < 0);
    vec(vector, 1..6)
}

fn rays(heaps: usize) -> impl Strategy<Value = Vec<Vec<u64>>> {
    let ray = vec(prop_oneof![3 => Just(0), 3 => Just(1), 2 => 2u64..5], heaps);
    vec(ray.prop_filter("must take", |ray| ray.iter().any(|&step| step > 0)), 1..6)
}

/// Sides of small boxes on one to five heaps, some of them longer than a word.
fn sides() -> impl Strategy<Value = Vec<u64>> {
    prop_oneof![
        vec(1u64..200, 1),
        vec(1u64..25, 2),
        (1u64..6, 60u64..140).prop_map(|(x, y)| vec![x, y]),
        vec(1u64..9, 3),
        (1u64..3, 1u64..3, 60u64..70).prop_map(|(x, y, z)| vec![x, y, z]),
        vec(1u64..5, 4),
        vec(1u64..4, 5),
    ]
}

fn corner(sides: &[u64]) -> Vec<u64> {
    sides.iter().map(|side| side - 1).collect()
}

proptest! {
    #![proptest_config(common::seeded(150))]

    #[test]
    fn vector_games_follow_their_rules(
        (sides, vectors) in sides().prop_flat_map(|sides| (Just(sides.clone()), vectors(sides.len())))
    ) {
        let (game, mut naive) = (VectorGame::new(&vectors)?, Naive::new(&vectors));
        prop_assert_eq!(game.p_positions(&sides)?, naive.p_positions(&sides));
        check_position!(game, naive, corner(&sides));
    }

    #[test]
    fn ray_games_follow_their_rules(
        (sides, rays) in sides().prop_flat_map(|sides| (Just(sides.clone()), rays(sides.len())))
    ) {
        let game = RayGame::new(&rays)?;
        let mut naive = Naive::of_rays(&rays, *sides.iter().max().unwrap());
        prop_assert_eq!(game.p_positions(&sides)?, naive.p_positions(&sides));
        check_position!(game, naive, corner(&sides));
    }

    #[test]
    fn ascending_positions_are_those_of_the_whole_cube(
        (bound, seeds) in prop_oneof![(0u64..99, rays(1)), (0u64..150, rays(2)), (0u64..20, rays(3)), (0u64..7, rays(4))]
    ) {
        let heaps = seeds[0].len();
        let sorted = |ray: &[u64]| { let mut ray = ray.to_vec(); ray.sort(); ray };
        let seeds: BTreeSet<_> = seeds.iter().map(|ray| sorted(ray)).collect();
        let rays = cells(&vec![5; heaps]).into_iter().filter(|ray| seeds.contains(&sorted(ray)));
        let game = RayGame::new(rays)?;
        let mut expected = game.p_positions(&vec![bound; heaps])?;
        expected.retain(|at| at.is_sorted());
        prop_assert_eq!(game.ascending_p_positions(bound)?, expected);
    }

    #[test]
    fn nim_follows_its_rules(sides in vec(1u64..7, 0..5), value in 0u64..8) {
        let unit = |heap| (0..sides.len()).map(|other| u64::from(other == heap)).collect();
        let mut naive = Naive::of_rays(&(0..sides.len()).map(unit).collect::<Vec<_>>(), 7);
        let (nim, at) = (MultiNim::new(), corner(&sides));
        prop_assert_eq!(nim.p_positions(&sides)?, naive.p_positions(&sides));
        check_position!(nim, naive, at);
        let expected: Vec<_> = naive.options(&at).into_iter().filter(|to| naive.value(to) == value).collect();
        prop_assert_eq!(nim.moves_to_value(&at, Nimber::new(value))?, expected);
    }

    #[test]
    fn a_comparison_finds_the_first_difference(
        (ours, more) in (1usize..5).prop_flat_map(|heaps| (vectors(heaps), vectors(heaps))),
        total in 0u64..10,
    ) {
        let theirs = [&ours[..], &more[..1]].concat();
        let (mut first, mut second) = (Naive::new(&ours), Naive::new(&theirs));
        let mut positions = cells(&vec![total + 1; ours[0].len()]);
        positions.retain(|at| at.iter().sum::<u64>() <= total);
        positions.sort_by_key(|at| at.iter().sum::<u64>());
        let expected = positions.into_iter().find(|at| (first.value(at) == 0) != (second.value(at) == 0));
        match VectorGame::new(&ours)?.compare(&VectorGame::new(&theirs)?, total)? {
            Comparison::FirstDifference { position, outcome, .. } => {
                prop_assert_eq!(outcome, Nimber::new(first.value(&position)).outcome());
                prop_assert_eq!(Some(position), expected);
            }
            Comparison::NoneUpTo { total: bound, .. } => prop_assert_eq!((bound, None), (total, expected)),
            other => panic!("{other}"),
        }
    }
}

#[test]
fn moves_may_be_longer_than_a_word() -> Result<(), Error> {
    let vectors = [[64, -65], [-128, 3], [-70, 69], [0, -64], [-1, -2]].map(Vec::from);
    let expected = Naive::new(&vectors).p_positions(&[150, 140]);
    assert_eq!(VectorGame::new(vectors)?.p_positions(&[150, 140])?, expected);

    let rays = [[0, 64], [0, 65], [1, 70], [3, 0], [0, 1000]].map(Vec::from);
    let expected = Naive::of_rays(&rays, 6).p_positions(&[6, 300]);
    assert_eq!(RayGame::new(rays)?.p_positions(&[6, 300])?, expected);
    Ok(())
}

#[test]
fn play_leaves_the_rectangle() -> Result<(), Error> {
    // The only play from (0, y) is ⌊y/2⌋ moves long, and ends far to the right of column 0.
    let column = VectorGame::new([[1, -2]])?.p_positions(&[1, 1000])?;
    let expected: Vec<_> = (0..1000).filter(|y| y / 2 % 2 == 0).map(|y| vec![0, y]).collect();
    assert_eq!(column, expected);
    Ok(())
}

#[test]
fn a_late_difference_is_missed_below_it_and_found_at_it() -> Result<(), Error> {
    let game = VectorGame::new([[-1, 0], [0, -1]])?;
    let other = VectorGame::new([[-1, 0], [0, -1], [-300, -200]])?;
    assert_eq!(game.compare(&other, 499)?.to_string(), "no difference up to a total of 499");
    assert_eq!(
        game.compare(&other, 500)?.to_string(),
        "the first difference is [300, 200], P in the first game alone"
    );
    Ok(())
}

#[test]
fn project_euler_260() -> Result<(), Error> {
    let game = RayGame::three_heap_wythoff().with_limits(Limits::new().with_memory(256_000_000));
    for (most, total) in [(100, 173_895), (1000, 167_542_057)] {
        assert_eq!(game.ascending_p_positions(most + 1)?.iter().flatten().sum::<u64>(), total);
    }
    assert_eq!(game, RayGame::new(&cells(&[2, 2, 2])[1..])?);
    Ok(())
}

#[test]
fn an_empty_third_heap_leaves_wythoffs_game() -> Result<(), Error> {
    let flat =
        Wythoff.p_positions(Board::square(500))?.map(|at| at.map(|at| vec![at.x(), 0, at.y()]));
    let expected = flat.collect::<Result<Vec<_>, _>>()?;
    assert_eq!(RayGame::three_heap_wythoff().p_positions(&[500, 1, 500])?, expected);
    Ok(())
}

#[test]
fn nim_takes_heaps_of_any_size() -> Result<(), Error> {
    let (nim, top) = (MultiNim::new(), u64::MAX);
    assert_eq!(nim.winning_moves(&[top, top - 1, 0])?, [[top - 1, top - 1, 0]]);
    assert_eq!(nim.best_move(&[top, top])?, Some(vec![top, top - 1]));

    let big = |power: u32, plus: u32| BigUint::from(2u32).pow(power) + plus;
    let heaps = [big(500, 5), big(500, 3), big(200, 0)];
    assert_eq!(nim.grundy(&heaps)?, Nimber::new(big(200, 6)));
    assert_eq!(nim.winning_moves(&heaps)?, [[big(500, 5), big(500, 3), 6u32.into()]]);
    let lost = [big(500, 1), big(500, 1)];
    assert_eq!(nim.best_move(&lost)?, Some(vec![big(500, 1), big(500, 0)]));

    let many = vec![1; 1_000_001];
    assert_eq!(nim.best_move(&many)?.map(|to| nim.outcome(&to)), Some(Ok(Outcome::P)));
    assert_refused!(nim.winning_moves(&many), MemoryLimit);
    Ok(())
}

#[test]
fn long_moves_reach_huge_heaps_and_nothing_wraps() -> Result<(), Error> {
    let game = VectorGame::new([[i64::MAX, i64::MIN]])?;
    assert_eq!(game.winning_moves(&[0, u64::MAX])?, [[u64::MAX >> 1; 2]]);
    assert_refused!(game.outcome(&[1 << 63, u64::MAX]), Overflow);
    assert_refused!(Search::new(&game).outcome(&vec![u64::MAX, 1 << 63]), Overflow);
    assert_eq!(game.p_positions(&[1, 2])?, [[0, 0], [0, 1]]);

    let game = VectorGame::new([[i64::MIN, i64::MIN, i64::MIN], [0, 0, -(1 << 62)]])?;
    let top = vec![u64::MAX; 3];
    assert_eq!(game.outcome(&top), Search::new(&game).outcome(&top));

    let game = RayGame::new([[u64::MAX, 1]])?;
    assert_eq!(game.outcome(&[u64::MAX - 1, u64::MAX])?, Outcome::P);
    assert_eq!(game.grundy(&[u64::MAX, u64::MAX])?, Nimber::new(1));
    assert_eq!(game.winning_moves(&[u64::MAX, u64::MAX])?, [[0, u64::MAX - 1]]);
    Ok(())
}

#[test]
fn bad_rules_and_positions_are_refused() -> Result<(), Error> {
    assert_refused!(VectorGame::new([[-1, 0], [2, -2]]), SumNotNegative);
    assert_refused!(VectorGame::new([[i64::MAX, i64::MAX]]), SumNotNegative);
    assert_refused!(VectorGame::new([[0; 0]]), SumNotNegative);
    assert_refused!(VectorGame::new([vec![-1, 0], vec![-1]]), MixedDimensions);
    assert_refused!(VectorGame::new([[0; 2]; 0]), InvalidParameter);
    assert_refused!(RayGame::new([[1, 0, 0], [0, 0, 0]]), ZeroMove);
    assert_refused!(RayGame::new([[0; 0]]), ZeroMove);
    assert_refused!(RayGame::new([vec![1], vec![1, 1]]), MixedDimensions);
    assert_refused!(RayGame::new([[1, 0], [1, 1]])?.ascending_p_positions(9), NotApplicable);
    let cyclic = RayGame::new([[0, 1, 2], [1, 2, 0], [2, 0, 1]])?;
    assert_refused!(cyclic.ascending_p_positions(9), NotApplicable);

    let (vectors, rays) = (VectorGame::new([[0, 1, -2]])?, RayGame::three_heap_wythoff());
    assert_refused!(vectors.compare(&VectorGame::new([[-1]])?, 9), MixedDimensions);
    for wrong in [vec![], vec![1, 2], vec![1, 2, 3, 0]] {
        assert_refused!(vectors.best_move(&wrong), MixedDimensions);
        assert_refused!(vectors.grundy(&wrong), MixedDimensions);
        assert_refused!(vectors.p_positions(&wrong), MixedDimensions);
        assert_refused!(Search::new(&vectors).outcome(&wrong), MixedDimensions);
        assert_refused!(rays.best_move(&wrong), MixedDimensions);
        assert_refused!(rays.grundy(&wrong), MixedDimensions);
        assert_refused!(rays.p_positions(&wrong), MixedDimensions);
        assert_refused!(Search::new(&rays).outcome(&wrong), MixedDimensions);
    }
    Ok(())
}

#[test]
fn boards_past_the_limits_are_refused_before_any_work() -> Result<(), Error> {
    let limits = Limits::new().with_progress(|_| panic!("work began"));
    let vectors =
        VectorGame::new([[1, -2, 0], [-1, 0, 0], [0, 0, -1]])?.with_limits(limits.clone());
    let rays = RayGame::three_heap_wythoff().with_limits(limits.clone());
    let nim = MultiNim::new().with_limits(limits);
    for side in [1_000_000, 1 << 40, u64::MAX] {
        let huge = [side; 3];
        assert_refused!(vectors.outcome(&huge), MemoryLimit | Overflow);
        assert_refused!(vectors.grundy(&huge), MemoryLimit | Overflow);
        assert_refused!(vectors.p_positions(&huge), MemoryLimit);
        assert_refused!(vectors.compare(&vectors, side), StepLimit);
        assert_refused!(rays.outcome(&huge), MemoryLimit);
        assert_refused!(rays.grundy(&huge), MemoryLimit);
        assert_refused!(rays.p_positions(&huge), MemoryLimit);
        assert_refused!(rays.ascending_p_positions(side), MemoryLimit);
        assert_refused!(nim.p_positions(&huge), MemoryLimit);
    }
    // A search that began would meet the limit on steps first.
    for moves in [[[-1, -2], [-2, -1]], [[-1, 0], [-2, 1]]] {
        let game = VectorGame::new(moves)?.with_limits(Limits::new().with_steps(1000));
        assert_refused!(game.grundy(&[1_000_000; 2]), MemoryLimit);
    }
    let empty = [u64::MAX, 0, u64::MAX];
    assert_eq!(vectors.p_positions(&empty)?.len(), 0);
    assert_eq!(rays.p_positions(&empty)?.len(), 0);
    assert_eq!(nim.p_positions(&empty)?.len(), 0);
    Ok(())
}

#[test]
fn long_calls_report_and_can_be_cancelled() -> Result<(), Error> {
    let stop_early = || {
        let (token, last) = (CancelToken::new(), Arc::new(Mutex::new(1.0)));
        let (switch, seen) = (token.clone(), last.clone());
        let limits = Limits::new().with_cancel(token).with_progress(move |progress| {
            *seen.lock().unwrap() = progress.done() as f64 / progress.total() as f64;
            switch.cancel();
        });
        (limits, move || assert!(*last.lock().unwrap() < 0.9))
    };
    let (limits, check) = stop_early();
    assert_refused!(
        RayGame::three_heap_wythoff().with_limits(limits).outcome(&[200; 3]),
        Cancelled
    );
    check();
    let (limits, check) = stop_early();
    let game = VectorGame::new([[1, -2], [-2, 1], [-1, -1]])?.with_limits(limits);
    assert_refused!(game.outcome(&[5000; 2]), Cancelled);
    check();
    Ok(())
}
