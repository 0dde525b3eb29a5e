//! The solver alone, on clauses as they are typed, against a trial of every pair of cells.

use super::{ClauseGame, source};
use crate::engine::counter::tests::{ample, read};
use crate::engine::source::Extent;
use crate::error::Result;
use crate::position::{Board, Position};
use crate::rules::clauses::ClauseSet;
use crate::rules::clauses::tests::typed;
use crate::rules::convention::{Blocking, Convention};
use crate::rules::region::Region;

fn listed(
    rules: &ClauseSet,
    convention: &Convention,
    extent: Extent,
    columns: u64,
) -> Result<Vec<Position>> {
    let (region, meter) = (&Region::default(), &mut ample().meter());
    let game = ClauseGame { rules, region, convention, is_symmetric: rules.is_symmetric() };
    read(source(game, 0, extent, meter)?, columns, meter)
}

fn blocking(k: u64) -> Convention {
    Convention { misere: false, blocking: (k > 1).then_some(Blocking { k, only: None }) }
}

/// One game for each way in which a polygon is kept.
#[test]
fn each_kind_of_polygon_agrees_with_the_rules() -> Result<()> {
    let board = Board::new(9, 70);
    for text in [
        "nim + take:(0<i<=j<2i+2) + mirror",
        "nim + take:(i=j,u>=3,v>=3)",
        "nim + take:(i=j mod 3) + take:(i=j mod 2,j>4)",
        "take:(2i<=3j<=2i+4) + take:(i=0,j=0 mod 2)",
        "take:(i<=2,j<=3) + take:(i=7,j>20)",
        "nim + take:(i=j) + terminal:(x+y=0 mod 7,y<66)",
        "move:(i>=2,j=-1) + mirror",
        "nim + take:(i=j+1 mod 1000000) + take:(i+j=0 mod 67)",
        "nim + take:(i=j) + take:(i=j+1,y>=2x)",
        "nim + take:(i=j,i+j=0 mod 4,u>=3)",
    ] {
        let rules = typed(text)?;
        let mut cells: Vec<Position> = Board::square(80).positions().collect();
        cells.retain(|&at| board.contains(at) || rules.may_raise_a_heap() && at.x + at.y < 78);
        cells.sort_by_key(|at| at.x + at.y);
        for k in [1, 3] {
            let mut expected = Vec::new();
            for &at in &cells {
                let p_options = expected.iter().rev().filter(|&&to| rules.contains(at, to));
                expected.extend((p_options.take(k as usize).count() < k as usize).then_some(at));
            }
            expected.retain(|&at| board.contains(at));
            expected.sort_unstable();
            let found = listed(&rules, &blocking(k), Extent::Board(board), board.width)?;
            assert!(found == expected, "{text}, k = {k}");
        }
    }
    Ok(())
}

/// Lines that are long enough to be skipped along, by classes that rise or sink.
#[test]
fn long_periods_agree_with_the_rules() -> Result<()> {
    type IsMove = fn(i64, i64) -> bool;
    let games: [(&str, IsMove); 7] = [
        ("i=j mod 150", |i, j| (i - j) % 150 == 0),
        ("j=2i+1 mod 211", |i, j| (j - 2 * i - 1) % 211 == 0),
        ("i+j=0 mod 130", |i, j| (i + j) % 130 == 0),
        ("3i+j=1 mod 170", |i, j| (3 * i + j - 1) % 170 == 0),
        ("j=i+5 mod 150,j>=3i", |i, j| (j - i - 5) % 150 == 0 && j >= 3 * i),
        ("i=j mod 140,j>=2i", |i, j| (i - j) % 140 == 0 && j >= 2 * i),
        ("i=j mod 1e9", |i, j| i == j),
    ];
    let board = Board::new(230, 400);
    for (conditions, is_move) in games {
        let mut expected: Vec<Position> = Vec::new();
        for at in board.positions() {
            let reaches = |to: &Position| {
                let (i, j) = (at.x as i64 - to.x as i64, at.y as i64 - to.y as i64);
                j >= 0 && (i * j == 0 || is_move(i, j))
            };
            expected.extend((!expected.iter().rev().any(reaches)).then_some(at));
        }
        let rules = typed(&format!("nim + take:({conditions})"))?;
        let found = listed(&rules, &blocking(1), Extent::Board(board), board.width)?;
        assert!(found == expected, "{conditions}");
        if rules.is_symmetric() {
            expected.retain(|at| at.x <= at.y);
            let pairs = listed(&rules, &blocking(1), Extent::Pairs, board.width)?;
            assert!(pairs == expected, "{conditions}");
        }
    }
    Ok(())
}

/// The classes of these pairs are millions apart, and too many to keep a floor for each.
#[test]
fn far_pairs_under_a_huge_modulus_are_cheap() -> Result<()> {
    let rules = typed("nim + take:(0<i<=j<i+1e6) + take:(i=j mod 1e12) + mirror")?;
    let expected = Vec::from_iter((0..40).map(|n| Position::new(n, n * 1_000_001)));
    assert_eq!(listed(&rules, &blocking(1), Extent::Pairs, 40)?, expected);
    Ok(())
}

/// The pairs go on after 150 empty columns, so no proof of an end can succeed.
#[test]
fn a_pause_in_the_pairs_is_cheap() -> Result<()> {
    let rules = typed("nim + move:(i+j>7,i=150) + mirror")?;
    assert_eq!(listed(&rules, &blocking(1), Extent::Pairs, 300)?.len(), 150);
    Ok(())
}

/// Without the proof, reading on to the last column would pass the limit of steps.
#[test]
fn the_end_of_the_pairs_is_proved() -> Result<()> {
    for (text, k, count) in [
        ("nim + take:(i=0 mod 2,j=0 mod 2)", 2, 6),
        ("nim + take:(i=j mod 1000)", 1, 619),
        ("nim + take:(i=j mod 30000)", 1, 18_542),
    ] {
        assert_eq!(listed(&typed(text)?, &blocking(k), Extent::Pairs, 1 << 40)?.len(), count);
    }
    Ok(())
}
