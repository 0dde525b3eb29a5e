//! Random move sets, with random modifiers.

use proptest::prelude::*;
use wythoff::{Board, MoveSet, Solve};

use super::harness::{conform, read};
use super::model::{Cell, Model};
use crate::common::seeded;

#[derive(Clone, Copy, Debug)]
enum Part {
    Band(u64),
    /// A start and a step. A ray starts at its step, and a leap has no step.
    Run(Cell, Cell),
}

impl Part {
    fn mirrored(self) -> Self {
        match self {
            Self::Band(m) => Self::Band(m),
            Self::Run(start, step) => Self::Run((start.1, start.0), (step.1, step.0)),
        }
    }
}

fn vector() -> impl Strategy<Value = Cell> {
    let number = || prop_oneof![3 => Just(0), 12 => 1..5u64, 2 => 5..75u64, 1 => 250..270u64];
    (number(), number()).prop_filter("a move takes something", |&vector| vector != (0, 0))
}

fn part() -> impl Strategy<Value = Part> {
    prop_oneof![
        2 => prop::sample::select(vec![(0, 1), (1, 0), (1, 1)]).prop_map(|step| Part::Run(step, step)),
        3 => vector().prop_map(|step| Part::Run(step, step)),
        3 => vector().prop_map(|leap| Part::Run(leap, (0, 0))),
        3 => (vector(), vector()).prop_map(|(start, step)| Part::Run(start, step)),
        1 => prop_oneof![4 => 1..5u64, 1 => 60..70u64].prop_map(Part::Band),
    ]
}

fn build(parts: &[Part], mirror: bool) -> (MoveSet, Model) {
    let set = parts.iter().fold(MoveSet::new(), |set, &part| match part {
        Part::Band(m) => set.band(m).unwrap(),
        Part::Run(start, step) => set.progression(start, step).unwrap(),
    });
    const SIDE: u64 = 160;
    let mut is_move = vec![false; (SIDE * SIDE) as usize];
    let mirrors = parts.iter().filter(|_| mirror).map(|part| part.mirrored());
    for part in parts.iter().copied().chain(mirrors) {
        let moves: Vec<Cell> = match part {
            Part::Band(m) => {
                super::model::cells((SIDE, SIDE)).filter(|(i, j)| i.abs_diff(*j) < m).collect()
            }
            Part::Run(start, step) => {
                (0..SIDE).map(|t| (start.0 + t * step.0, start.1 + t * step.1)).collect()
            }
        };
        for (i, j) in moves.into_iter().filter(|&(i, j)| i < SIDE && j < SIDE) {
            is_move[(i * SIDE + j) as usize] = true;
        }
    }
    let model = Model::new(move |i, j| is_move[(i * SIDE + j) as usize]);
    // Out of the model's sight, a long move can break the symmetry, and a wide band ends.
    let is_rook =
        |part: &Part| matches!(part, Part::Run((0, 1), (0, 1)) | Part::Run((1, 0), (1, 0)));
    let model = if mirror && parts.iter().any(is_rook) { model } else { model.may_lack_pairs() };
    (if mirror { set.mirrored() } else { set }, model)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_move_set(parts in prop::collection::vec(part(), 0..6), mirror: bool) {
        let (moves, model) = build(&parts, mirror);
        prop_assert!(!mirror || moves.is_symmetric());
        prop_assert_eq!(moves.to_string().parse(), Ok(moves.clone()));
        let reversed: Vec<Part> = parts.iter().rev().copied().collect();
        prop_assert_eq!(&build(&reversed, mirror).0, &moves);
        conform(&moves, &model);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_move_set_with_modifiers(
        parts in prop::collection::vec(part(), 1..5),
        mirror: bool,
        misere: bool,
        k in prop_oneof![Just(1), 2..6u64],
        cone in prop::option::of(((1..4u64, 0..2u64), (0..2u64, 2..5u64))),
    ) {
        let (moves, mut model) = build(&parts, mirror);
        let mut game = moves.with_blocking(k).unwrap();
        model = model.block(k);
        if misere {
            (game, model) = (game.misere().unwrap(), model.misere());
        }
        if let Some((lower, upper)) = cone {
            (game, model) = (game.in_cone(lower, upper).unwrap(), model.cone(lower, upper));
        }
        conform(&game, &model);
    }

    /// Far enough out that both sieves jump over solid runs, and drop and move their lines.
    #[test]
    fn the_two_sieves_obey_the_rules_far_out(
        rays in prop::collection::vec((1..6u64, 1..9u64), 0..4),
        leaps in prop::collection::vec((1..9u64, 1..30u64), 0..3),
    ) {
        const SIDE: u64 = 2500;
        let moves = rays.iter().try_fold(MoveSet::wythoff(), |set, &(p, q)| set.ray(p, q)).unwrap();
        let moves = leaps.iter().try_fold(moves, |set, &(i, j)| set.leap(i, j)).unwrap().mirrored();
        let game = moves.without_formulas();
        let pairs = read(game.pairs_below(SIDE));
        let mut swept = read(game.p_positions(Board::new(SIDE, u64::MAX)));
        swept.retain(|(x, y)| x <= y);
        prop_assert_eq!(&pairs, &swept);
        prop_assert_eq!(pairs, greedy_pairs(&rays, &leaps, SIDE));
    }
}

/// Gives each heap the least partner from which no move reaches a pair, one cell at a time.
fn greedy_pairs(rays: &[Cell], leaps: &[Cell], side: u64) -> Vec<Cell> {
    let both_ways =
        |list: &[Cell]| list.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect::<Vec<_>>();
    let (rays, leaps) = ([both_ways(rays), vec![(1, 1), (1, 0)]].concat(), both_ways(leaps));
    let line = |(p, q): Cell, (x, y): Cell| ((y + 80 * side - x / p * q) * p + x % p) as usize;
    let mut used: Vec<Vec<bool>> =
        rays.iter().map(|ray| vec![false; (90 * side * ray.0) as usize]).collect();
    let (mut partner, mut pairs) = (vec![None; 10 * side as usize], Vec::new());
    for x in 0..side {
        if partner[x as usize].is_some() {
            continue;
        }
        let is_free = |&y: &u64| {
            rays.iter().zip(&used).rev().all(|(&ray, used)| !used[line(ray, (x, y))])
                && leaps
                    .iter()
                    .all(|&(i, j)| x < i || y < j || partner[(x - i) as usize] != Some(y - j))
        };
        let y = (x..).find(is_free).unwrap();
        for (a, b) in [(x, y), (y, x)] {
            partner[a as usize] = Some(b);
            rays.iter().zip(&mut used).for_each(|(&ray, used)| used[line(ray, (a, b))] = true);
        }
        pairs.push((x, y));
    }
    pairs
}
