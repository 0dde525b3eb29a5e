//! Values that others have published, and known traps.

use crate::common::{oeis, power_of_ten};
use wythoff::games::{Gdwn, MWythoff, Maharaja, Wythoff};
use wythoff::{BigUint, Outcome, Position, Ruleset, Solve};

fn pairs(game: &Ruleset) -> impl Iterator<Item = (u64, u64)> + use<> {
    game.pairs().unwrap().map(|pair| pair.unwrap().into())
}

#[test]
fn project_euler_665() {
    let game = Gdwn::new(1, 2).unwrap();
    for (most, expected) in
        [(10, 21), (100, 1164), (1000, 117_002), (10_000_000, 11_541_685_709_674)]
    {
        let sums = game
            .pairs_below(most / 2 + 1)
            .unwrap()
            .map(|pair| pair.map(|pair| pair.x() + pair.y()).unwrap());
        assert_eq!(sums.filter(|&sum| sum <= most).sum::<u64>(), expected);
    }
}

#[test]
fn hdu_2177() {
    assert_eq!(Wythoff.winning_moves(Position::new(5, 8)), Ok(vec![(4, 7).into(), (5, 3).into()]));
}

#[test]
fn first_pairs_in_the_literature() {
    let lists: [(&str, &[(u64, u64)]); 6] = [
        ("wythoff", &[(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13), (9, 15)]),
        (
            "maharaja",
            &[
                (0, 0),
                (1, 3),
                (2, 6),
                (4, 5),
                (7, 10),
                (8, 13),
                (9, 16),
                (11, 19),
                (12, 18),
                (14, 23),
            ],
        ),
        ("maharaja:2,3", &[(0, 0), (1, 2), (3, 6), (4, 8), (5, 7), (9, 14), (10, 16), (11, 18)]),
        (
            "gdwn:1,2",
            &[
                (0, 0),
                (1, 3),
                (2, 6),
                (4, 5),
                (7, 10),
                (8, 14),
                (9, 17),
                (11, 25),
                (12, 28),
                (13, 18),
            ],
        ),
        (
            "blocking:4",
            &[(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 4), (1, 5), (2, 3), (2, 6), (2, 7)],
        ),
        ("rook-blocking:1,2", &[(0, 0), (0, 1), (1, 3), (2, 5), (2, 6), (3, 8)]),
    ];
    for (name, expected) in lists {
        let game: Ruleset = name.parse().unwrap();
        assert_eq!(pairs(&game).take(expected.len()).collect::<Vec<_>>(), expected, "{name}");
    }
}

#[test]
fn where_floats_go_wrong() {
    assert_eq!(Wythoff.nth_pair(102_334_155).unwrap().x(), 165_580_140);
    assert_eq!(Wythoff.outcome(Position::new(433_494_437, 701_408_733)), Ok(Outcome::N));
    for (digits, ending) in [(100, 41_893_911_374u64), (10_000, 327_977_113_803)] {
        let pair = Wythoff.nth_pair(power_of_ten(digits)).unwrap();
        assert_eq!(pair.x() % power_of_ten(12), BigUint::from(ending));
    }
}

#[test]
#[ignore = "needs OEIS_DIR"]
fn oeis_pairs() {
    let (two, misere) = (MWythoff::new(2).unwrap(), MWythoff::new(2).unwrap().misere().unwrap());
    let games = [
        (Wythoff.ruleset(), "A000201", "A001950"),
        (two.ruleset(), "A001951", "A001952"),
        (misere, "A001953", "A001954"),
    ];
    for (game, smaller, larger) in games {
        for game in [game.without_formulas(), game] {
            let listed: Vec<_> = pairs(&game).take(200).collect();
            assert!(oeis(smaller).iter().all(|&(n, a)| listed[n as usize].0 == a), "{smaller}");
            assert!(oeis(larger).iter().all(|&(n, b)| listed[n as usize].1 == b), "{larger}");
        }
    }
}

#[test]
#[ignore = "needs OEIS_DIR"]
fn oeis_partners() {
    for (game, sequence) in
        [(Wythoff.ruleset(), "A002251"), (Maharaja::default().ruleset(), "A307281")]
    {
        for (heap, partner) in oeis(sequence) {
            assert_eq!(game.partners(heap), Ok(vec![partner]), "{sequence}");
            assert_eq!(game.without_formulas().partners(heap), Ok(vec![partner]), "{sequence}");
        }
    }
}
