//! Where progressions and bands meet. Every number in them is at most 2⁶¹, so products fit `i128`.

use num_integer::Integer;

use crate::moves::Progression;
use crate::position::Position;

type Vector = (i128, i128);

fn vector(position: Position) -> Vector {
    (position.x.into(), position.y.into())
}

fn between(from: Position, to: Position) -> Vector {
    (i128::from(to.x) - i128::from(from.x), i128::from(to.y) - i128::from(from.y))
}

fn cross(a: Vector, b: Vector) -> i128 {
    a.0 * b.1 - a.1 * b.0
}

fn clamped(steps: i128) -> u64 {
    steps.max(0).try_into().unwrap_or(u64::MAX)
}

/// The number `y − x` of the diagonal through `at`.
pub(super) fn diagonal(at: Position) -> i128 {
    i128::from(at.y) - i128::from(at.x)
}

/// `run` without its first `steps` moves, unless that starts past 2⁶¹.
pub(super) fn skipping(run: Progression, steps: u64) -> Option<Progression> {
    let skipped = Position::new(run.step.x.checked_mul(steps)?, run.step.y.checked_mul(steps)?);
    let start = run.start.plus(skipped).filter(|start| start.x.max(start.y) <= 1 << 61)?;
    Some(Progression { start, ..run })
}

/// Whether both lie on one straight line.
fn are_collinear(a: Progression, b: Progression) -> bool {
    cross(vector(a.step), vector(b.step)) == 0
        && cross(vector(a.step), between(a.start, b.start)) == 0
}

/// Whether the two share infinitely many moves.
pub(super) fn overlap_for_ever(a: Progression, b: Progression) -> bool {
    let size = |vector: Position| vector.x + vector.y;
    let spacing = size(a.step).gcd(&size(b.step));
    are_collinear(a, b) && size(a.start).abs_diff(size(b.start)).is_multiple_of(spacing)
}

/// The steps that take `run` past the move that it shares with `other`, or to the start of an
/// `other` on the same line. Zero if there is neither.
pub(super) fn steps_past(run: Progression, other: Progression) -> u64 {
    let (step, offset) = (vector(run.step), between(run.start, other.start));
    if are_collinear(run, other) {
        return clamped(Integer::div_ceil(&(offset.0 + offset.1), &(step.0 + step.1)));
    }
    let turn = cross(step, vector(other.step));
    let whole = |area: i128| area.checked_div(turn).filter(|&t| t >= 0 && t * turn == area);
    match (whole(cross(offset, vector(other.step))), whole(cross(offset, step))) {
        (Some(steps), Some(_)) => clamped(steps + 1),
        _ => 0,
    }
}

/// The steps that take `run` past the single move `leap`. Zero if it does not hold that move.
pub(super) fn steps_past_leap(run: Progression, leap: Position) -> u64 {
    if run.contains(leap) { steps_past(run, Progression { start: leap, ..run }) + 1 } else { 0 }
}

/// The steps that take `run` to the far side of the band `m`. Zero if it runs along the band.
pub(super) fn steps_past_band(run: Progression, m: u64) -> u64 {
    let drift = diagonal(run.step);
    if drift == 0 {
        return 0;
    }
    let distance = i128::from(m) - diagonal(run.start) * drift.signum();
    clamped(Integer::div_ceil(&distance, &drift.abs()))
}
