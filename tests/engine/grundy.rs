//! Grundy tables, layers and row periods, against the rules and against published values.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use wythoff::{
    BigUint, Board, CancelToken, Error, Game, GrundyTable, Limits, MoveSet, Nimber, Position,
    Positions, Result, Ruleset, Solve,
};

fn game(text: &str) -> Ruleset {
    text.parse().unwrap()
}

fn table(text: &str, width: u64, height: u64) -> GrundyTable {
    game(text).grundy_table(Board::new(width, height)).unwrap()
}

fn value(table: &GrundyTable, x: u64, y: u64) -> u64 {
    table.get(Position::new(x, y)).unwrap().value()
}

fn threads(count: usize) -> Limits {
    Limits::new().with_threads(NonZeroUsize::new(count).unwrap())
}

fn listed(stream: Result<Positions>) -> Vec<Position> {
    stream.unwrap().collect::<Result<_>>().unwrap()
}

fn cells_with(table: &GrundyTable, wanted: u64) -> impl Iterator<Item = Position> {
    table.iter().filter(move |(_, value)| value.value() == wanted).map(|(at, _)| at)
}

/// Checks the definition at `at`: the value is the least that no option has.
fn assert_mex(moves: &MoveSet, table: &GrundyTable, at: Position) {
    let mex = Nimber::mex(moves.options(&at).map(|option| table.get(option).unwrap()));
    assert_eq!(table.get(at), Some(mex), "{moves} at {at} on {}", table.board());
}

fn move_sets() -> impl Strategy<Value = MoveSet> {
    let vector = || (0..4u64, 0..4u64);
    let base = prop_oneof![Just(MoveSet::new()), Just(MoveSet::nim()), Just(MoveSet::wythoff())];
    let parts = prop::collection::vec((0..4, vector(), vector()), 0..4);
    (base, parts, any::<bool>()).prop_map(|(base, parts, mirrored)| {
        let moves = parts.into_iter().fold(base, |moves, (kind, (i, j), step)| {
            let more = match kind {
                0 => moves.clone().ray(i, j),
                1 => moves.clone().progression((i, j), step),
                2 => moves.clone().band(i),
                _ => moves.clone().leap(i, j),
            };
            more.unwrap_or(moves)
        });
        if mirrored { moves.mirrored() } else { moves }
    })
}

#[test]
fn wythoffs_table_has_the_known_maximum_and_sum() {
    for (side, max, sum) in [(256, 391, 10_435_149), (1024, 1550, 669_469_906)] {
        let table = table("wythoff", side, side);
        assert_eq!((table.max(), table.sum()), (Some(Nimber::new(max)), sum));
    }
}

/// The boards straddle each width of cell, and the 4096 rows that a summary word stands for.
#[test]
fn nims_values_are_exclusive_or() {
    let boards = [(255, 1), (256, 1), (1, 65_535), (1, 65_536), (20, 70_000), (4200, 4200)];
    for (width, height) in boards {
        let table = table("nim", width, height);
        let sample = table.board().positions().step_by(if width == height { 7 } else { 1 });
        for at in sample {
            assert_eq!(value(&table, at.x(), at.y()), at.x() ^ at.y());
        }
    }
}

#[test]
fn large_tables_meet_the_definition() {
    let wythoff = MoveSet::wythoff;
    let games = [
        wythoff().ray(1, 2).unwrap().mirrored(),
        wythoff().ray(2, 3).unwrap().leap(1, 4).unwrap().mirrored(),
        wythoff().ray(5, 2).unwrap().ray(1, 3).unwrap().ray(4, 6).unwrap().mirrored(),
        wythoff().ray(50, 1).unwrap().leap(300, 2).unwrap().mirrored(),
        wythoff().progression((7, 1), (3, 2)).unwrap(),
        MoveSet::nim().band(32).unwrap(),
        MoveSet::nim().band(33).unwrap(),
        MoveSet::new().band(2).unwrap().ray(0, 2).unwrap(),
    ];
    for moves in games {
        let table = moves.grundy_table(Board::new(520, 600)).unwrap();
        table.board().positions().step_by(1009).for_each(|at| assert_mex(&moves, &table, at));
    }
}

#[test]
fn the_largest_parameters_are_played() {
    let most = MoveSet::MAX_PARAMETER;
    let far = MoveSet::wythoff().ray(most, 1).unwrap().leap(1, most).unwrap();
    let far = far.progression((1, 2), (most, most)).unwrap().mirrored();
    for (width, height) in [(90, 70), (3, 900)] {
        let board = Board::new(width, height);
        assert_eq!(far.grundy_table(board).unwrap(), table("maharaja", width, height));
        let every_move = MoveSet::new().band(most).unwrap().grundy_table(board).unwrap();
        assert!(every_move.iter().all(|(at, value)| value.value() == at.x() + at.y()));
    }
}

#[test]
fn thin_tables_meet_the_definition() {
    for base in
        [MoveSet::new(), MoveSet::nim(), MoveSet::new().ray(2, 0).unwrap().ray(3, 0).unwrap()]
    {
        for (m, height) in [(2, 1), (2, 12), (3, 3), (40, 12), (300, 1), (300, 3), (700, 5)] {
            let moves = base.clone().band(m).unwrap();
            let table = moves.grundy_table(Board::new(2000, height)).unwrap();
            table.board().positions().step_by(43).for_each(|at| assert_mex(&moves, &table, at));
        }
    }
}

/// A scan from value zero would take thousands of steps a cell here.
#[test]
fn thin_boards_take_linear_steps_and_memory() {
    const LENGTH: u64 = 100_000;
    // A wide band adds a step or two for every 64 of its values.
    for (text, steps) in [
        ("wythoff", 100),
        ("m-wythoff:1000", 100),
        ("band:1000", 100),
        ("ray:2,0+mirror", 100),
        ("ray:2,0+ray:3,0+mirror", 100),
        ("m-wythoff:30000", 800),
        ("band:30000", 800),
    ] {
        let limits = Limits::new().with_steps(3 * LENGTH * steps).with_memory(3 * LENGTH * 12);
        let game = game(text).with_limits(limits);
        let wide = game.grundy_table(Board::new(LENGTH, 3)).unwrap();
        let tall = game.grundy_table(Board::new(3, LENGTH)).unwrap();
        assert!(wide.iter().all(|(at, value)| tall.get(at.mirrored()) == Some(value)), "{text}");
    }
}

#[test]
fn a_table_knows_its_edges() {
    for (width, height) in [(0, 0), (0, u64::MAX), (u64::MAX, 0)] {
        let empty = table("wythoff", width, height);
        assert_eq!((empty.max(), empty.sum(), empty.iter().count()), (None, 0, 0));
        assert_eq!(empty.column(0).count(), 0);
    }
    assert_eq!(table("empty", 3, 2).max(), Some(Nimber::new(0)));

    let half = table("wythoff+cone:1,1,0,1", 3, 4);
    assert!(half.column(2).map(|value| value.is_some()).eq([false, false, true, true]));
    assert_eq!((half.get(Position::new(3, 3)), half.column(3).count()), (None, 0));
    assert_eq!(half.iter().count(), 9);
    assert_ne!(half, table("wythoff", 3, 4));
    assert!(format!("{:?}", table("wythoff", 99, 99)).len() < 100);
}

#[test]
fn a_colouring_leaves_holes() {
    let game = game("black-white:(2+sqrt(2))");
    for (width, height) in [(40, 50), (9, 60)] {
        let table = game.grundy_table(Board::new(width, height)).unwrap();
        assert!(table.iter().count() < table.board().positions().count());
        for (at, value) in table.iter() {
            let nim = MoveSet::nim();
            assert_eq!(value, Nimber::mex(nim.options(&at).filter_map(|to| table.get(to))));
        }
    }
}

#[test]
fn threads_change_no_value() {
    for text in ["wythoff", "maharaja", "nim+ray:2,1", "gdwn:1,2+cone:3,1,1,2"] {
        let alone = table(text, 900, 700);
        for count in [2, 3, usize::MAX] {
            let shared = game(text).with_limits(threads(count)).grundy_table(alone.board());
            assert_eq!(shared.unwrap(), alone, "{text} on {count} threads");
        }
    }
}

#[test]
fn progress_climbs_to_the_end_and_cancelling_stops_it() {
    for (text, count) in [("wythoff", 1), ("wythoff", 3), ("ray:1,0+ray:0,2", 1)] {
        let board = Board::square(700);
        let reports = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&reports);
        let limits = threads(count).with_progress(move |report| log.lock().unwrap().push(report));
        game(text).with_limits(limits).grundy_table(board).unwrap();
        let reports = reports.lock().unwrap();
        assert!(reports.len() >= 2 && reports.is_sorted_by_key(|report| report.done()));
        assert!(reports.last().is_some_and(|last| last.done() == last.total()));

        let token = CancelToken::new();
        let limits =
            threads(count).with_cancel(token.clone()).with_progress(move |_| token.cancel());
        assert_eq!(game(text).with_limits(limits).grundy_table(board), Err(Error::Cancelled));
    }
}

#[test]
fn work_past_a_limit_is_refused_before_it_starts() {
    let silent = || Limits::new().with_progress(|_| panic!("the work started"));
    for text in ["wythoff", "ray:1,0+ray:0,2"] {
        let large = game(text).with_limits(silent());
        for board in [Board::square(100_000), Board::square(u64::MAX), Board::new(1, u64::MAX)] {
            assert!(matches!(large.grundy_table(board), Err(Error::MemoryLimit { .. })));
        }
        let slow = game(text).with_limits(silent().with_steps(50_000));
        assert!(matches!(slow.grundy_table(Board::square(1000)), Err(Error::StepLimit { .. })));
    }
    let boundless =
        game("wythoff").with_limits(silent().with_memory(u64::MAX).with_steps(u64::MAX));
    assert!(matches!(boundless.grundy_table(Board::square(1 << 32)), Err(Error::TooLarge { .. })));
    let wythoff = game("wythoff").with_limits(silent());
    for huge in [1 << 40, u64::MAX] {
        assert!(matches!(wythoff.row_periods(huge), Err(Error::MemoryLimit { .. })));
        assert_eq!(listed(wythoff.cells_of_value(Nimber::new(huge), Board::square(9999))), []);
    }
}

/// No cell of a table's columns lies above it if the table is tall enough.
#[test]
fn pairs_of_a_value_are_the_tables() {
    for text in ["wythoff", "maharaja", "gdwn:1,2", "m-wythoff:3", "ray:0,3+ray:1,1+mirror"] {
        let table = table(text, 200, 1500);
        for wanted in [0, 1, 7, 31, 32, 63, 64, 130] {
            let pairs = game(text).pairs_of_value(Nimber::new(wanted)).unwrap().below(200);
            let expected = cells_with(&table, wanted).filter(|at| at.x() <= at.y());
            assert_eq!(listed(pairs), expected.collect::<Vec<_>>(), "{text}, value {wanted}");
        }
    }
}

/// Clauses have an engine for each measure, and a user's game has its options read.
#[test]
fn tables_of_clauses_are_those_of_their_options() -> Result<()> {
    struct Listed(wythoff::clauses::ClauseSet);
    impl Game for Listed {
        type Position = Position;

        fn options(&self, &from: &Position) -> impl Iterator<Item = Position> {
            let near = Board::square(from.x() + from.y() + 1).positions();
            near.filter(move |&to| self.0.contains(from, to))
        }
    }
    let texts = [
        "move:(i>=2,j=-1)+mirror",
        "take:(i=0,x<=y)+take:(i=j)+mirror",
        "nim+take:(i>0,j>0,i=j mod 9)",
        "nim+take:(0<i<=j<=2i,i=0 mod 5,j=1 mod 100)",
        "wythoff+terminal:(x+y=4)+terminal:(x=6)",
    ];
    for (text, board) in texts.into_iter().zip([(6, 7), (12, 9), (11, 12), (13, 8), (9, 9)]) {
        let (clauses, listed) = (game(text), Ruleset::from_game(Listed(text.parse()?)));
        let (board, far) = (Board::new(board.0, board.1), Position::new(board.0 - 1, board.1 - 1));
        assert_eq!(clauses.grundy_table(board)?, listed.grundy_table(board)?, "{text}");
        assert_eq!(
            clauses.misere_grundy_table(board)?,
            listed.misere_grundy_table(board)?,
            "{text}"
        );
        assert_eq!(clauses.misere_grundy(far)?, listed.misere_grundy(far)?, "{text}");
        for (clauses, listed) in [(clauses.misere()?, listed.misere()?), (clauses, listed)] {
            assert_eq!(clauses.remoteness_table(board)?, listed.remoteness_table(board)?, "{text}");
            assert_eq!(clauses.remoteness(far)?, listed.remoteness(far)?, "{text}");
        }
    }
    Ok(())
}

/// Only the larger board is worth turning the congruence into progressions.
#[test]
fn a_congruence_gives_the_same_values_on_any_board() {
    for text in
        ["modular-wythoff:50", "nim+take:(i=0 mod 40,j=3 mod 45)", "nim+take:(i+j=0 mod 60,x<y)"]
    {
        let (small, large) = (table(text, 110, 120), table(text, 140, 130));
        assert!(small.iter().all(|(at, value)| large.get(at) == Some(value)), "{text}");
    }
}

#[test]
fn tables_of_clauses_take_few_steps_and_little_memory() -> Result<()> {
    let within =
        |text| game(text).with_limits(Limits::new().with_steps(30_000_000).with_memory(1 << 22));
    let board = Board::square(200);
    assert_eq!(within("modular-wythoff:100000").grundy_table(board)?, table("wythoff", 200, 200));
    within("r-wythoff").misere_grundy_table(board)?;
    within("yama").remoteness(Position::new(100, 100))?;
    Ok(())
}

#[test]
fn any_rules_list_the_cells_of_a_value() -> Result<()> {
    let (moves, board) = (MoveSet::wythoff().ray(1, 2)?.mirrored(), Board::new(30, 40));
    let (own, expected) = (Ruleset::from_game(moves.clone()), moves.grundy_table(board)?);
    for wanted in [0, 1, 17, 99] {
        let cells = listed(own.cells_of_value(Nimber::new(wanted), board));
        assert_eq!(cells, cells_with(&expected, wanted).collect::<Vec<_>>());
    }
    // Its cells climb more than twice as fast as the columns, so the table must grow taller.
    let (value, short_rules) = (Nimber::new(3), game("short-rules:sqrt(2)"));
    assert_eq!(
        listed(own.pairs_of_value(value)?.below(20)),
        listed(moves.pairs_of_value(value)?.below(20))
    );
    let tall = short_rules.grundy_table(Board::new(150, 600))?;
    let expected: Vec<_> = cells_with(&tall, 3).filter(|at| at.x() <= at.y()).collect();
    assert_eq!(listed(short_rules.pairs_of_value(value)?.first(expected.len() as u64)), expected);
    Ok(())
}

#[test]
fn a_layer_needs_no_table_and_linear_steps() {
    let limits = Limits::new().with_memory(1 << 20).with_steps(5_000_000);
    let wythoff = game("wythoff").with_limits(limits);
    let cells = listed(wythoff.cells_of_value(Nimber::new(3), Board::new(100_000, u64::MAX)));
    assert!(cells.iter().map(Position::x).eq(0..100_000));
    let thin = listed(wythoff.cells_of_value(Nimber::new(1000), Board::new(u64::MAX, 3)));
    assert_eq!(thin, cells_with(&table("wythoff", 2000, 3), 1000).collect::<Vec<_>>());
}

#[test]
fn wythoffs_rows_have_the_known_periods() {
    let rows = game("wythoff").row_periods(20).unwrap();
    let periods =
        [1, 3, 3, 6, 12, 24, 12, 24, 24, 24, 24, 48, 48, 96, 96, 96, 192, 192, 384, 384, 384];
    let starts = [
        0, 0, 0, 8, 9, 27, 37, 92, 102, 127, 224, 277, 347, 382, 613, 693, 771, 865, 919, 1032,
        1165,
    ];
    assert!(rows.iter().map(|row| row.row()).eq(0..=20));
    assert!(rows.iter().map(|row| row.period()).eq(periods));
    assert!(rows.iter().map(|row| row.start()).eq(starts));
    for (at, value) in table("wythoff", 21, 3000).iter() {
        assert_eq!(rows[at.x() as usize].value(at.y()), Ok(value));
        assert!((at.y().saturating_sub(2 * at.x())..=at.y() + at.x()).contains(&value.value()));
    }
}

#[test]
fn a_period_answers_for_any_size() {
    let nim = game("nim").row_periods(13).unwrap();
    for n in [crate::common::power_of_ten(100) + 6u32, BigUint::from(u64::MAX)] {
        assert_eq!(nim[13].value(&n).unwrap().value(), n ^ BigUint::from(13u32));
    }
    assert_eq!(nim[13].value(u64::MAX), Ok(Nimber::new(u64::MAX ^ 13)));
    // G(1, n) is n + 1 when 3 divides n.
    let wythoff = game("wythoff").row_periods(1).unwrap();
    assert!(matches!(wythoff[1].value(u64::MAX), Err(Error::Overflow { .. })));
}

/// Row 1 repeats from the start, and only changes when the leap first fits.
#[test]
fn a_long_leap_is_waited_for() {
    let moves = MoveSet::nim().leap(1, 5001).unwrap().leap(1, 4999).unwrap().leap(1, 1).unwrap();
    let rows = moves.row_periods(2).unwrap();
    for (at, value) in moves.grundy_table(Board::new(3, 30_000)).unwrap().iter() {
        assert_eq!(rows[at.x() as usize].value(at.y()), Ok(value));
    }
}

#[test]
fn rows_without_a_finite_state_are_refused() {
    assert!(matches!(game("ray:0,2+ray:1,0").row_periods(0), Err(Error::NotApplicable { .. })));
    let endless = game("nim+progression:2,0,0,1");
    assert_eq!(endless.row_periods(1).unwrap().len(), 2);
    assert!(matches!(endless.row_periods(2), Err(Error::OutOfReach { .. })));
    let far = MoveSet::nim().leap(1, MoveSet::MAX_PARAMETER).unwrap();
    assert!(matches!(far.row_periods(1), Err(Error::MemoryLimit { .. })));
}

proptest! {
    #![proptest_config(crate::common::seeded(100))]

    #[test]
    fn tables_meet_the_definition(moves in move_sets(), width in 0..50u64, height in 0..50u64) {
        let table = moves.grundy_table(Board::new(width, height)).unwrap();
        table.board().positions().for_each(|at| assert_mex(&moves, &table, at));
        let values = || table.iter().map(|(_, value)| value);
        prop_assert_eq!(table.max(), values().max());
        prop_assert_eq!(table.sum(), values().map(|value| u128::from(value.value())).sum::<u128>());
    }

    #[test]
    fn layers_are_the_tables(
        moves in move_sets(),
        cone in prop::sample::select(vec!["", "", "+cone:1,1,0,1", "+cone:3,1,1,2"]),
        (width, height) in (0..200u64, 0..200u64),
        wanted in prop_oneof![0..6u64, 0..140u64],
    ) {
        let (game, board) = (game(&format!("{moves}{cone}")), Board::new(width, height));
        let expected: Vec<_> = cells_with(&game.grundy_table(board).unwrap(), wanted).collect();
        prop_assert_eq!(listed(game.cells_of_value(Nimber::new(wanted), board)), expected);
    }

    #[test]
    fn periods_are_true_and_least(moves in move_sets(), last in 0..5u64) {
        let moves = moves.ray(0, 1).unwrap();
        let rows = moves.row_periods(last);
        prop_assume!(!matches!(rows, Err(Error::OutOfReach { .. })));
        for row in rows.unwrap() {
            let (start, period) = (row.start(), row.period());
            let end = start + 3 * period + 200;
            let table = moves.grundy_table(Board::new(last + 1, end)).unwrap();
            let at = |n| value(&table, row.row(), n);
            let repeats = |n, period| at(n + period) == at(n) + period;
            prop_assert!((0..end).all(|n| row.value(n) == Ok(Nimber::new(at(n)))));
            prop_assert!(start == 0 || !repeats(start - 1, period));
            prop_assert!((1..period).all(|less| (start..start + period).any(|n| !repeats(n, less))));
        }
    }
}

#[test]
#[ignore = "reads the OEIS files in OEIS_DIR"]
fn oeis_tables_by_antidiagonals() {
    let games = [
        ("A003987", "nim"),
        ("A004481", "wythoff"),
        ("A307296", "wythoff+ray:3,2"),
        ("A307299", "wythoff+ray:1,2"),
    ];
    for (sequence, text) in games {
        let table = table(text, 150, 150);
        let cells = (0..).flat_map(|sum| (0..=sum).map(move |y| (sum - y, y)));
        for ((index, term), (x, y)) in crate::common::oeis(sequence).into_iter().zip(cells) {
            assert_eq!(value(&table, x, y), term, "{sequence}({index})");
        }
    }
}

#[test]
#[ignore = "reads the OEIS files in OEIS_DIR"]
fn oeis_wythoffs_row_3_and_diagonal() {
    let (table, rows) = (table("wythoff", 150, 150), game("wythoff").row_periods(3).unwrap());
    for (n, term) in crate::common::oeis("A004484") {
        assert_eq!((value(&table, 3, n), rows[3].value(n)), (term, Ok(Nimber::new(term))));
    }
    for (n, term) in crate::common::oeis("A047708") {
        assert_eq!(value(&table, n, n), term);
    }
}
