//! A user's own `Game` on the dense engine, against a plain recursion over its options.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use proptest::prelude::*;
use wythoff::games::{Invariant, Wythoff};
use wythoff::{
    Board, Error, Game, Limits, Nimber, Position, Result, Ruleset, Search, Solve, Symmetry,
};

use crate::common::{power_of_ten, seeded};

type Cell = (u64, u64);

/// A game whose options are a function's.
#[derive(Clone)]
struct Listed(Arc<dyn Fn(u64, u64) -> Vec<Cell> + Send + Sync>, Symmetry);

fn listed(options: impl Fn(u64, u64) -> Vec<Cell> + Send + Sync + 'static) -> Listed {
    Listed(Arc::new(options), Symmetry::Unknown)
}

impl Listed {
    fn declaring(self, symmetry: Symmetry) -> Ruleset {
        Ruleset::from_game(Self(self.0, symmetry))
    }

    /// A number for `at`, from those of its distinct options.
    fn recurse(
        &self,
        at: Cell,
        known: &mut HashMap<Cell, u64>,
        rule: &dyn Fn(&[u64]) -> u64,
    ) -> u64 {
        if let Some(&number) = known.get(&at) {
            return number;
        }
        let mut options = self.0(at.0, at.1);
        options.sort_unstable();
        options.dedup();
        let seen: Vec<u64> = options.into_iter().map(|to| self.recurse(to, known, rule)).collect();
        *known.entry(at).or_insert(rule(&seen))
    }

    fn numbers(&self, board: Board, rule: &dyn Fn(&[u64]) -> u64) -> Vec<(Position, u64)> {
        let known = &mut HashMap::new();
        board.positions().map(|at| (at, self.recurse(at.into(), known, rule))).collect()
    }
}

/// Options, with a bound on their number that is exact, loose or missing.
struct Hinted(std::vec::IntoIter<Cell>, Option<usize>);

impl Iterator for Hinted {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        self.0.next().map(Position::from)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.1)
    }
}

impl Game for Listed {
    type Position = Position;

    fn options(&self, at: &Position) -> impl Iterator<Item = Position> {
        let options = self.0(at.x(), at.y());
        let most =
            [Some(options.len()), Some(options.len() + 20), None][((at.x() ^ at.y()) % 3) as usize];
        Hinted(options.into_iter(), most)
    }

    fn symmetry(&self) -> Symmetry {
        self.1
    }
}

fn queen(x: u64, y: u64) -> Vec<Cell> {
    let rook = (0..x).map(|u| (u, y)).chain((0..y).map(|v| (x, v)));
    rook.chain((1..=x.min(y)).map(|t| (x - t, y - t))).collect()
}

fn mex(seen: &[u64]) -> u64 {
    (0..).find(|value| !seen.contains(value)).unwrap()
}

fn values(table: wythoff::GrundyTable) -> Vec<(Position, u64)> {
    table.iter().map(|(at, value)| (at, value.value())).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Each move lowers x + y. Some raise a heap, so they leave the board, and some are repeated.
    #[test]
    fn any_options_give_the_recursions_answers(
        leaps in prop::collection::vec((-3..6i64, 1..5i64, 1..4u64), 1..6),
        has_column_moves in any::<bool>(),
        (width, height) in prop_oneof![(1..12u64, 60..140u64), (60..80u64, 1..12u64)],
        k in 2..4usize,
    ) {
        let rules = listed(move |x, y| {
            let open = leaps.iter().filter(|leap| (x + 2 * y) % leap.2 == 0);
            let leap = |&(i, total, _): &(i64, i64, u64)| x.checked_add_signed(-i).zip(y.checked_add_signed(i - total));
            open.filter_map(leap).chain((0..y).rev().take(usize::from(has_column_moves) * 9).map(|v| (x, v))).collect()
        });
        let (game, board) = (Ruleset::from_game(rules.clone()), Board::new(width, height));
        let lost = |rule: &dyn Fn(&[u64]) -> u64| -> Vec<Position> {
            rules.numbers(board, rule).into_iter().filter(|cell| cell.1 == 0).map(|cell| cell.0).collect()
        };
        let found = |game: Ruleset| game.p_positions(board)?.collect::<Result<Vec<_>>>();
        let misere = |seen: &[u64]| if seen.is_empty() { 1 } else { mex(seen) };
        let blocking = |seen: &[u64]| u64::from(seen.iter().filter(|&&value| value == 0).count() >= k);
        let remoteness = |seen: &[u64]| {
            let win = seen.iter().filter(|&moves| moves % 2 == 0).min();
            win.or(seen.iter().max()).map_or(0, |moves| moves + 1)
        };

        let expected = rules.numbers(board, &mex);
        prop_assert_eq!(&values(game.grundy_table(board)?), &expected);
        prop_assert_eq!(values(game.misere_grundy_table(board)?), rules.numbers(board, &misere));
        prop_assert_eq!(values(game.remoteness_table(board)?.into_cells()), rules.numbers(board, &remoteness));
        prop_assert_eq!(found(game.clone())?, lost(&mex));
        prop_assert_eq!(found(game.misere()?)?, lost(&misere));
        prop_assert_eq!(found(game.with_blocking(k as u64)?)?, lost(&blocking));
        let (corner, value) = expected[expected.len() - 1];
        prop_assert_eq!(game.grundy(corner)?, Nimber::new(value));
        prop_assert_eq!(game.winning_moves(corner)?.is_empty(), value == 0);
        prop_assert_eq!(Search::new(&rules).grundy(&corner)?, Nimber::new(value));
    }
}

#[test]
fn values_outgrow_a_byte_and_match_the_built_in_game() -> Result<()> {
    let (game, board) = (listed(queen).declaring(Symmetry::Unknown), Board::new(20, 300));
    assert_eq!(game.grundy_table(board)?, Wythoff.grundy_table(board)?);
    assert_eq!(game.remoteness_table(board)?, Wythoff.remoteness_table(board)?);
    let solved = game.solved(board)?;
    assert_eq!(solved.grundy(Position::new(19, 299))?, Wythoff.grundy(Position::new(19, 299))?);
    Ok(())
}

#[test]
fn a_cycle_is_an_error_on_every_path() {
    let game = Ruleset::from_game(listed(|x, y| match (x, y) {
        (2, 3) => vec![(0, 0), (3, 2)],
        (3, 2) => vec![(2, 3)],
        _ => queen(x, y),
    }));
    let board = Board::square(5);
    let listing = game.p_positions(board).and_then(Iterator::collect::<Result<Vec<_>>>);
    let errors = [
        game.grundy_table(board).err(),
        game.remoteness_table(board).err(),
        game.outcome(Position::new(4, 3)).err(),
        listing.err(),
    ];
    for error in errors {
        assert!(matches!(error, Some(Error::Cycle { length: 2, .. })), "{error:?}");
    }
    assert!(game.outcome(Position::new(1, 2)).unwrap().is_p());
}

/// Far from the origin a cell's options are read by another loop, which must not take them for N.
#[test]
fn an_option_that_is_not_settled_is_followed_anywhere() -> Result<()> {
    let board = Board::new(72, 75);
    for stray in [(70, 73), (71, 0), (0, 75), (1 << 62, 0), (0, u64::MAX), (u64::MAX, u64::MAX)] {
        let game = Ruleset::from_game(listed(move |x, y| match (x, y) {
            (70, 70) => vec![(0, 1), stray],
            at if at == stray || at == (0, 0) => vec![],
            _ => vec![(0, 0)],
        }));
        let found = game.p_positions(board)?.collect::<Result<Vec<_>>>()?;
        let expected =
            [(0, 0), stray].map(Position::from).into_iter().filter(|&at| board.contains(at));
        assert_eq!(found, Vec::from_iter(expected), "{stray:?}");
    }
    let stays = listed(|x, y| vec![(x, y); usize::from((x, y) == (70, 70))]);
    let listing = Ruleset::from_game(stays).p_positions(board)?.collect::<Result<Vec<_>>>();
    assert!(matches!(listing, Err(Error::Cycle { length: 1, .. })));
    Ok(())
}

#[test]
fn a_declared_symmetry_gives_pairs() -> Result<()> {
    let expected = Wythoff.pairs_below(200)?.collect::<Result<Vec<_>>>()?;
    let is_queens = |i, j| i == 0 || j == 0 || i == j;
    for symmetry in [Symmetry::Rook, Symmetry::Bounded { slope: 2, offset: 0 }] {
        let invariant = Invariant::from_symmetric_fn(symmetry, is_queens).ruleset();
        for game in [listed(queen).declaring(symmetry), invariant] {
            assert_eq!(game.pairs_below(200)?.collect::<Result<Vec<_>>>()?, expected);
            assert_eq!(game.nth_pair(38)?, Position::new(61, 99));
            assert_eq!(game.partners(99)?, [61]);
            let larger = wythoff::export::Sequence::Larger.terms(&game, 1, 3)?;
            assert_eq!(larger.collect::<Result<Vec<_>>>()?, [2u32, 5, 7].map(Into::into));
        }
    }
    for symmetry in [Symmetry::Unknown, Symmetry::Mirror] {
        let refusal = listed(queen).declaring(symmetry).pairs().unwrap_err().to_string();
        assert!(refusal.contains("declare Symmetry::Rook"), "{refusal}");
    }
    Ok(())
}

#[test]
fn a_false_declaration_is_an_error() {
    let lopsided =
        || listed(|x, y| [queen(x, y), vec![(0, 0); usize::from((x, y) == (3, 5))]].concat());
    let king =
        listed(|x, y| queen(x, y).into_iter().filter(|to| to.0 + to.1 + 1 == x + y).collect());
    let errors = [
        lopsided().declaring(Symmetry::Rook).nth_pair(20).err(),
        lopsided().declaring(Symmetry::Mirror).grundy_table(Board::square(8)).err(),
        listed(queen).declaring(Symmetry::Bounded { slope: 1, offset: 3 }).nth_pair(20).err(),
        king.declaring(Symmetry::Rook).nth_pair(20).err(),
    ];
    for error in errors {
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains("the declared symmetry"), "{message}");
    }
}

/// In m-Wythoff, the only P-position of column 1 is (1, m + 1).
#[test]
fn a_column_that_a_false_bound_leaves_empty_is_followed() {
    let bound = Symmetry::Bounded { slope: 2, offset: 0 };
    for m in [100, 1000] {
        let is_move = move |i: u64, j: u64| i == 0 || j == 0 || i.abs_diff(j) < m;
        let options = move |x, y| {
            let cells = Board::new(x + 1, y + 1).positions().map(Cell::from);
            cells.filter(|&(u, v)| (u, v) != (x, y) && is_move(x - u, y - v)).collect()
        };
        let invariant = Invariant::from_symmetric_fn(bound, is_move).ruleset();
        for game in [listed(options).declaring(bound), invariant] {
            let pairs = game.pairs_below(5).and_then(Iterator::collect::<Result<Vec<_>>>);
            let message = pairs.unwrap_err().to_string();
            assert!(message.contains(&format!("(1, {}) is P", m + 1)), "{message}");
        }
    }
}

#[test]
fn a_true_bound_may_leave_columns_empty() -> Result<()> {
    let bound = Symmetry::Bounded { slope: 1, offset: 0 };
    let takes_all = listed(|x, y| if x + y == 0 { vec![] } else { vec![(0, 0)] });
    for game in
        [takes_all.declaring(bound), Invariant::from_symmetric_fn(bound, |_, _| true).ruleset()]
    {
        assert_eq!(game.pairs_below(20)?.collect::<Result<Vec<_>>>()?, [Position::new(0, 0)]);
    }
    Ok(())
}

#[test]
fn endless_options_and_huge_boards_are_refused_in_bounded_memory() {
    /// Offers one option for ever, or ever new ones.
    struct Endless(bool);

    impl Game for Endless {
        type Position = Position;

        fn options(&self, at: &Position) -> impl Iterator<Item = Position> {
            let count = if at.x() == 1 { u64::MAX } else { 0 };
            (0..count).map(|v| Position::new(0, if self.0 { v } else { 0 }))
        }
    }

    let limits = || Limits::new().with_memory(1 << 20).with_steps(10_000_000);
    for is_new in [false, true] {
        let game = Ruleset::from_game(Endless(is_new)).with_limits(limits());
        let at = Position::new(1, 1);
        for error in [
            game.grundy_table(Board::square(2)).err(),
            game.grundy(at).err(),
            game.legal_moves(at).err(),
            Search::new(Endless(is_new)).with_limits(limits()).outcome(&at).err(),
        ] {
            let is_limit =
                matches!(error, Some(Error::MemoryLimit { .. } | Error::StepLimit { .. }));
            assert!(is_limit, "{error:?}");
        }
    }
    let table = Ruleset::from_game(listed(queen)).grundy_table(Board::square(1_000_000));
    assert!(matches!(table, Err(Error::MemoryLimit { .. })));
}

#[test]
fn a_search_holds_its_positions_and_not_their_options() -> Result<()> {
    // Their options are four and a half million.
    let limits = Limits::new().with_memory(1 << 20);
    let mut search = Search::new(wythoff::games::Nim).with_limits(limits);
    assert_eq!(search.grundy(&Position::new(0, 3000))?, Nimber::new(3000));
    Ok(())
}

#[test]
fn a_ruleset_and_any_pointer_to_it_is_a_game() -> Result<()> {
    fn value(game: impl Game<Position = Position>) -> Result<Nimber> {
        Search::new(game).grundy(&Position::new(9, 13))
    }
    for text in ["maharaja", "st-wythoff:2,2", "yama", "wythoff+star", "half-board"] {
        let game: Ruleset = text.parse()?;
        let found = [
            value(&game),
            value(Box::new(game.clone())),
            value(Rc::new(game.clone())),
            value(Arc::new(game.clone())),
            Ruleset::from_game(game.clone()).grundy(Position::new(9, 13)),
        ];
        assert_eq!(found.to_vec(), vec![Ok(game.grundy(Position::new(9, 13))?); 5], "{text}");
    }
    assert!(matches!(value(Wythoff.misere()?), Err(Error::NotApplicable { .. })));
    Ok(())
}

#[test]
fn one_heap_fills_a_table() -> Result<()> {
    struct TakeASquare;

    impl Game for TakeASquare {
        type Position = u16;

        fn options(&self, &heap: &u16) -> impl Iterator<Item = u16> {
            (1..=heap.isqrt()).map(move |root| heap - root * root)
        }
    }

    let mut search = Search::new(TakeASquare);
    let (normal, misere) = (search.grundy_table(2000)?, search.misere_grundy_table(2000)?);
    // OEIS A014586.
    let known =
        [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 2, 3];
    assert!(normal.iter().map(|(_, value)| value.value()).take(known.len()).eq(known));
    for heap in 0..2000 {
        assert_eq!(normal.get(heap.into()), Some(search.grundy(&heap)?));
        assert_eq!(misere.get(heap.into()), Some(search.misere_grundy(&heap)?));
    }
    assert!(search.grundy_table(1 << 17).is_err(), "a u16 cannot hold such a heap");
    Ok(())
}

#[test]
fn leaps_on_one_heap_have_a_proved_period() -> Result<()> {
    let game: Ruleset = "empty+leap:2,0+leap:5,0+leap:7,0".parse()?;
    let table = game.grundy_table(Board::new(22, 1))?;
    assert_eq!(game.grundy(Position::new(10u64.pow(18), 0))?, Nimber::new(1));
    for (at, value) in &table {
        let far = Position::new(power_of_ten(40) * 22u32 + at.x(), 0u32.into());
        assert_eq!(game.grundy(far)?.value(), value.value().into());
    }
    Ok(())
}

#[test]
fn a_period_serves_any_play_with_few_moves_across_the_rows() -> Result<()> {
    const FAR: u64 = 100_000;
    for text in [
        "ray:1,1+leap:0,2+leap:1,3",
        "band:2+misere",
        "ray:1,0+leap:0,3+leap:1,1+block:2",
        "leap:0,6+leap:2,9+leap:0,15+misere",
        "leap:0,2+leap:0,5+leap:0,1e15+leap:3,0",
    ] {
        let game: Ruleset = text.parse()?;
        let board = Board::new(6, FAR + 20);
        let swept = game.p_positions(board)?.collect::<Result<Vec<_>>>()?;
        let is_p = |at: &Position| swept.binary_search(at).is_ok();
        let (_, periodic) = game.each_solver_alone().find(|(name, _)| name == "Periods").unwrap();
        for at in (FAR..FAR + 20).flat_map(|y| [5, 2].map(|x| Position::new(x, y))) {
            let mut wins = game.legal_moves(at)?;
            wins.retain(|to| is_p(to) && !is_p(&at));
            assert_eq!(periodic.outcome(at)?.is_p(), is_p(&at), "{text} at {at}");
            assert_eq!(periodic.winning_moves(at)?, wins, "{text} at {at}");
        }
    }
    // An option across the diagonal is read from the same rows, since the others have no period.
    let game: Ruleset = "band:60+ray:0,1+block:2".parse()?;
    let (_, periodic) = game.each_solver_alone().find(|(name, _)| name == "Periods").unwrap();
    assert_eq!(periodic.winning_moves((2, 1))?, [(0, 0), (0, 1), (1, 0)].map(Position::from));
    // Heaps are counted in units, and one that no leap takes from may have any size.
    let far = Position::new(power_of_ten(40), power_of_ten(40) * 3u32 + 1_000_000_000u32);
    // The long leap does not fit, so the game is still a sum.
    let game: Ruleset = "empty+leap:1,0+leap:0,2+leap:1e9,1e9".parse()?;
    assert!(game.outcome(Position::new(100_000_000, 100_000_000))?.is_p());
    assert_eq!(game.winning_moves(Position::new(100_000_001, 100_000_000))?.len(), 2);
    assert!("leap:0,1e9+leap:0,2e9+misere".parse::<Ruleset>()?.outcome(far)?.is_p());
    Ok(())
}

proptest! {
    #![proptest_config(seeded(24))]

    /// With too few steps for the table, only a period can answer.
    #[test]
    fn a_period_of_leaps_agrees_with_the_table(
        leaps in prop::collection::vec((0..3u64, 1..9u64), 1..4),
        (row, is_flipped) in (0..4u64, any::<bool>()),
    ) {
        const FAR: u64 = 400_000;
        let cell = |x, y| if is_flipped { Position::new(y, x) } else { Position::new(x, y) };
        let moves = leaps.iter().map(|&(i, j)| cell(i, j));
        let moves = moves.into_iter().try_fold(wythoff::MoveSet::new(), |set, to| set.leap(to.x(), to.y()))?;
        let corner = cell(row + 1, FAR + 30);
        let table = moves.grundy_table(Board::new(corner.x(), corner.y()))?;
        let game = moves.with_limits(Limits::new().with_steps(FAR / 2));
        for at in (FAR..FAR + 30).map(|y| cell(row, y)) {
            prop_assert_eq!(game.grundy(at)?, table[at]);
            prop_assert_eq!(game.outcome(at)?, table[at].outcome());
        }
    }
}
