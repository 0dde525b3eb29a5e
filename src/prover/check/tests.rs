//! A wedge against the moves that it is made from.

use super::Conjunction;
use super::lines::{Wedge, taking};
use crate::arith::Relation::{Multiple, NotMultiple, NotNegative, NotZero, Zero};
use crate::automata::Constraint;
use crate::error::Result;

fn holds(part: &[Constraint], [x, y]: [i64; 2], [u, v]: [i64; 2]) -> bool {
    part.iter().all(|constraint| {
        let terms = constraint.terms().into_iter().zip([x, y, u, v, 0, 1]);
        let sum: i64 = terms.map(|(term, number)| term * number).sum();
        match constraint.relation() {
            Zero => sum == 0,
            NotNegative => sum >= 0,
            NotZero => sum != 0,
            Multiple(modulus) => sum % modulus == 0,
            NotMultiple(modulus) => sum % modulus != 0,
        }
    })
}

#[test]
fn a_wedge_has_the_moves_of_its_part() -> Result<()> {
    let edges = [[1, 0, 0], [0, 1, 0], [1, 1, -1], [-2, 3, -1], [2, -1, 1]];
    for (terms, relation, is_cut) in [
        ([1, 0, -1, 0, 0, -3], NotNegative, true),
        ([1, 0, -1, 0, 0, 0], Multiple(2), true),
        ([1, 1, 0, 1, 0, 1], NotMultiple(3), true),
        ([-1, 2, 0, 0, 0, -9], NotZero, true),
        ([0, 0, -1, 0, 0, 2], NotNegative, true),
        ([1, 0, 0, -2, 0, -1], NotNegative, true),
        ([1, -1, -1, 1, 0, 0], NotZero, false),
        ([-1, 0, 1, 0, 0, 5], NotNegative, false),
    ] {
        let mut part: Vec<_> = edges.map(|edge| taking(edge, NotNegative).unwrap()).into();
        part.push(Constraint::new(terms, relation)?);
        assert_eq!(is_cut_into_its_moves(&part)?, is_cut, "{terms:?}");
    }
    Ok(())
}

#[test]
fn a_strip_is_a_wedge() -> Result<()> {
    for [p, q] in [[1, 1], [2, 1], [2, 3]] {
        let edges = [[1, 0, 0], [0, 1, 0], [1, 1, -1], [p, -q, 2], [-p, q, 1]];
        assert!(is_cut_into_its_moves(
            &edges.map(|edge| taking(edge, NotNegative).unwrap()).into()
        )?);
    }
    Ok(())
}

/// Whether `part` is a wedge. If so, its ray and then one of its lines must give just its moves.
fn is_cut_into_its_moves(part: &Conjunction) -> Result<bool> {
    let cells = |[x, y]: [i64; 2]| (0..=x).flat_map(move |u| (0..=y).map(move |v| [u, v]));
    let Some(Wedge { ray, lines, .. }) = Wedge::of(part)? else { return Ok(false) };
    for from in cells([11, 13]) {
        let stops: Vec<_> = cells(from).filter(|&stop| holds(&ray, from, stop)).collect();
        for to in cells(from) {
            let goes_on = |&stop: &[i64; 2]| lines.iter().any(|line| holds(line, stop, to));
            assert_eq!(stops.iter().any(goes_on), holds(part, from, to), "{from:?} {to:?}");
        }
    }
    Ok(true)
}
