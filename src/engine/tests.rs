//! What the engines share.

use std::collections::BTreeSet;

use super::bits::{Bits, ones};
use super::lines::Lines;
use super::pace::Pace;
use crate::error::Result;
use crate::limits::Limits;
use crate::position::{Board, Position};

#[test]
fn bits_agree_with_a_tree() -> Result<()> {
    let meter = &mut Limits::default().meter();
    let (mut bits, mut tree) = (Bits::default(), BTreeSet::new());
    bits.grow(448, meter)?;
    for run in [0..1, 63..65, 70..70, 100..330] {
        bits.set_range(run.clone());
        tree.extend(run);
    }
    bits.set(384);
    bits.unset(128);
    bits.or_window(447, 1 | 1 << 63);
    tree.extend([384, 447, 510]);
    tree.remove(&128);
    bits.grow_down(1, meter)?;
    let tree: BTreeSet<u64> = tree.iter().map(|place| place + 64).collect();
    assert!(bits.iter().eq(tree.iter().copied()));
    for place in 0..700 {
        assert_eq!(bits.get(place), tree.contains(&place));
        assert_eq!(Some(bits.next_clear(place)), (place..).find(|at| !tree.contains(at)));
        let near = || tree.range(place..place + 64).copied();
        assert!(ones(bits.window(place)).map(|bit| place + bit).eq(near()));
        assert!(bits.iter_in(place..place + 64).eq(near()));
    }
    bits.set(0);
    assert_eq!(bits.window(-3i64 as u64), 1 << 3);
    Ok(())
}

#[test]
fn cells_share_a_number_exactly_when_they_share_a_line() {
    let board = Board::new(8, 7);
    for step in Board::square(5).positions().skip(1) {
        let lines = Lines::new(step, board);
        let first = |at| std::iter::successors(Some(at), |at: &Position| at.minus(step)).last();
        for a in board.positions() {
            assert!((lines.through(a) as u128) < lines.count());
            for b in board.positions().filter(|b| step.x > 0 || b.x == a.x) {
                assert_eq!(lines.through(a) == lines.through(b), first(a) == first(b));
            }
        }
    }
}

const UNITS: u64 = 10_000;
const LIMIT: u64 = 1 << 32;

/// How many units a sweep gets done, where each costs `steps(unit)`.
fn done(steps: impl Fn(u64) -> u64) -> u64 {
    let meter = &mut Limits::new().with_steps(LIMIT).meter();
    let mut pace = Pace::new(UNITS, meter);
    let is_refused =
        |&unit: &u64| meter.spend(steps(unit)).and_then(|()| pace.check(unit, meter)).is_err();
    (1..UNITS).find(is_refused).unwrap_or(UNITS)
}

#[test]
fn only_a_hopeless_sweep_is_refused() {
    let share = LIMIT / UNITS;
    assert_eq!(done(|_| share), UNITS);
    // Its start is as dear as that of a hopeless one, but it speeds up.
    assert_eq!(done(|unit| 200 * share / unit), UNITS);
    // The limit itself would stop these at 1,000 and at 1,414.
    assert!(done(|_| 10 * share) < 20);
    assert!(done(|unit| share * unit / 100) < 700);
}
