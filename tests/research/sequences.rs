//! A game's sequences, against its pairs and its Grundy table.

use wythoff::export::Sequence;
use wythoff::{BigUint, Board, Error, Position, Result, Ruleset, Solve};

use super::game;
use crate::common::power_of_ten;

fn terms(game: &Ruleset, sequence: Sequence, first: &BigUint, count: u64) -> Vec<BigUint> {
    sequence.terms(game, first, count).unwrap().map(Result::unwrap).collect()
}

fn every_stretch_agrees(game: &Ruleset, sequence: Sequence, all: impl Iterator<Item = u64>) {
    let all: Vec<BigUint> = all.map(Into::into).collect();
    for (first, count) in [(0, 0), (0, 1), (0, 40), (1, 1), (1, 2), (7, 32), (8, 31)] {
        let found = terms(game, sequence, &first.into(), count as u64);
        assert_eq!(found, all[first..][..count], "{game} {sequence} from {first}");
    }
    assert_eq!(sequence.to_string().to_uppercase().parse(), Ok(sequence));
}

#[test]
fn sequences_of_pairs() {
    for name in ["wythoff", "nim", "gdwn:1,2", "maharaja", "blocking:4"] {
        let game = game(name);
        let pairs = || game.pairs().unwrap().take(40).map(Result::unwrap);
        every_stretch_agrees(&game, Sequence::Smaller, pairs().map(|at| at.x()));
        every_stretch_agrees(&game, Sequence::Larger, pairs().map(|at| at.y()));
        every_stretch_agrees(&game, Sequence::Interleaved, pairs().flat_map(|at| [at.x(), at.y()]));
    }
}

#[test]
fn sequences_of_the_board() {
    for name in ["wythoff", "maharaja", "gdwn:1,2", "wythoff+ray:3,2"] {
        let game = game(name);
        let table = game.grundy_table(Board::new(40, 200)).unwrap();
        let value = |x, y| table.get(Position::new(x, y)).unwrap().value();
        let partner = |x| (0..).find(|&y| value(x, y) == 0).unwrap();
        let lines = || (0..10).flat_map(|n| (0..=n).map(move |k| (n, k)));
        every_stretch_agrees(&game, Sequence::Partners, (0..40).map(partner));
        every_stretch_agrees(&game, Sequence::GrundyRow(3), (0..40).map(|n| value(3, n)));
        every_stretch_agrees(&game, Sequence::GrundyDiagonal, (0..40).map(|n| value(n, n)));
        every_stretch_agrees(
            &game,
            Sequence::GrundyAntidiagonals,
            lines().map(|(d, k)| value(d - k, k)),
        );
        every_stretch_agrees(
            &game,
            Sequence::GrundyFallingAntidiagonals,
            lines().map(|(d, k)| value(k, d - k)),
        );
        every_stretch_agrees(&game, Sequence::GrundyTriangle, lines().map(|(n, k)| value(n, k)));
        every_stretch_agrees(
            &game,
            Sequence::GrundyUpperTriangle,
            lines().map(|(n, k)| value(k, n)),
        );
    }
}

#[test]
fn far_terms_are_jumped_to_and_pass_64_bits() {
    // The larger heaps pass 2⁶⁴ within a few terms of the second start.
    for first in [5_000_001u64.into(), 7_046_029_254_386_353_125u64.into(), power_of_ten(50)] {
        let indices = || (0..12u32).map(|step| &first + step);
        for game in [game("wythoff"), game("blocking:3")] {
            let larger: Vec<_> = indices().map(|n| game.nth_pair(n).unwrap().y()).collect();
            assert_eq!(terms(&game, Sequence::Larger, &first, 12), larger);
        }
        let wythoff = game("wythoff");
        let row = indices().map(|n| wythoff.grundy(Position::new(3u32.into(), n)).unwrap().value());
        assert!(row.eq(terms(&wythoff, Sequence::GrundyRow(3), &first, 12)));
    }
}

/// No period of so high a row is looked for to value one position.
#[test]
fn a_high_row_jumps_by_its_period() {
    let game = game("empty+ray:0,1+ray:1,1").without_formulas();
    let (row, first) = (&game.row_periods(130).unwrap()[130], power_of_ten(30));
    let expected = (0..3u32).map(|more| row.value(&first + more).unwrap().value());
    assert!(expected.eq(terms(&game, Sequence::GrundyRow(130), &first, 3)));
}

#[test]
fn a_missing_term_is_one_error_and_then_the_end() {
    for (name, sequence) in
        [("blocking:4", Sequence::Partners), ("wythoff+cone:2,1,1,3", Sequence::GrundyRow(3))]
    {
        let found: Vec<_> = sequence.terms(&game(name), 0, 5).unwrap().collect();
        assert!(matches!(found[..], [Err(_)]), "{name}: {found:?}");
    }
    let refused = Sequence::GrundyDiagonal.terms(&game("wythoff+misere"), 0, 5);
    assert!(matches!(refused, Err(Error::NotApplicable { .. })));
    assert!(matches!("lower".parse::<Sequence>(), Err(Error::Syntax { .. })));
}
