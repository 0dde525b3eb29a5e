//! Wythoff plus symmetric leaps, at sizes that only the telescope reaches.

use crate::common::{oeis, power_of_ten, seeded};
use proptest::prelude::*;
use wythoff::games::Maharaja;
use wythoff::{
    BigUint, CancelToken, Error, Limits, Method, MoveSet, Outcome, Position, Positions, Result,
    Ruleset, Solve,
};

type Leaps = &'static [(u64, u64)];

/// Games whose pairs differ from Wythoff's for ever.
const GAMES: [Leaps; 5] = [&[(1, 2)], &[(2, 3)], &[(3, 5)], &[(6, 10)], &[(1, 2), (2, 3)]];

/// No certificate closes for these.
const UNCERTIFIED: Leaps = &[(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

fn game(leaps: &[(u64, u64)]) -> Ruleset {
    let moves = leaps.iter().try_fold(MoveSet::wythoff(), |moves, &(i, j)| moves.leap(i, j));
    moves.unwrap().mirrored().ruleset()
}

fn first<H: wythoff::Heap>(pairs: Positions<H>, count: u64) -> Result<Vec<Position<H>>> {
    pairs.first(count)?.collect()
}

fn widen(position: Position) -> Position<BigUint> {
    Position::new(position.x().into(), position.y().into())
}

/// Whether one move leads from `from` to `to`, read straight from the rules.
fn is_move(leaps: Leaps, from: &Position<BigUint>, to: &Position<BigUint>) -> bool {
    if from == to || from.x() < to.x() || from.y() < to.y() {
        return false;
    }
    let (i, j) = (from.x() - to.x(), from.y() - to.y());
    let is_leap = |(k, l): (u64, u64)| i == k.into() && j == l.into();
    i == j
        || i == BigUint::ZERO
        || j == BigUint::ZERO
        || leaps.iter().any(|&(k, l)| is_leap((k, l)) || is_leap((l, k)))
}

#[test]
fn the_bounds_are_the_known_ones() -> Result<()> {
    for ((k, l), bounds) in [((1, 2), -4..=3), ((2, 3), -2..=1)] {
        let game = Maharaja::new(k, l)?;
        assert_eq!(game.method(), Method::Telescope);
        assert_eq!(game.certificate()?.bounds(), bounds);
        assert!(game.certificate()?.is_tight());
    }
    assert!(matches!(MoveSet::nim().certificate(), Err(Error::NotApplicable { .. })));
    Ok(())
}

#[test]
fn every_leap_up_to_twenty_certifies_and_the_small_ones_tightly() -> Result<()> {
    let mut unlike_wythoff = 0;
    for (k, l) in (2..=20).flat_map(|l| (1..l).map(move |k| (k, l))) {
        let certificate = Maharaja::new(k, l)?.certificate()?;
        assert!(certificate.is_tight() || l > 10, "({k}, {l})");
        unlike_wythoff += u32::from(l <= 10 && certificate.bounds() != (0..=0));
    }
    assert_eq!(unlike_wythoff, 13);
    Ok(())
}

#[test]
fn long_leaps_agree_with_the_sieve() -> Result<()> {
    for leap in [(8, 13), (20, 30), (50, 100), (1, 1024), (1023, 1024)] {
        let game = game(&[leap]);
        game.certificate()?;
        let sieved = first(game.without_formulas().pairs_from(90_000)?, 3000)?;
        assert_eq!(first(game.pairs_from(90_000)?, 3000)?, sieved, "{game}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn winning_moves_agree_with_the_sieve(leaps in 0..GAMES.len(), n in 0..30_000u64, i in 0..7u64, j in 0..7u64) {
        let game = game(GAMES[leaps]);
        let sieve = game.without_formulas();
        let pair = sieve.nth_pair(n)?;
        let near = Position::new(pair.x() + i, pair.y() + j);
        for from in [pair, near, near.mirrored(), Position::new(pair.y() + i, 2 * pair.y())] {
            prop_assert_eq!(game.outcome(from)?, sieve.outcome(from)?);
            prop_assert_eq!(game.winning_moves(from)?, sieve.winning_moves(from)?);
        }
    }
}

#[test]
fn far_pairs_are_consistent_and_do_not_attack_each_other() -> Result<()> {
    for (leaps, digits) in GAMES.into_iter().flat_map(|leaps| [(leaps, 100), (leaps, 1000)]) {
        let (game, start) = (game(leaps), power_of_ten(digits));
        let bounds = game.certificate()?.bounds();
        let window = first(game.pairs_from(&start)?, 60)?;
        let before = game.count_pairs_below(&start)?;
        for (place, pair) in window.iter().enumerate() {
            assert!(!window.iter().any(|other| is_move(leaps, pair, other)), "{game}");
            let excess =
                wythoff::BigInt::from(pair.y() - pair.x()) - wythoff::BigInt::from(&before + place);
            assert!(bounds.contains(&excess.try_into().unwrap()), "{game}");
        }
        assert_eq!(game.nth_pair(&before + 59u8)?, window[59], "{game}");
        for heap in (0..4u8).map(|step| &start + step) {
            let [partner] = &game.partners(&heap)?[..] else { panic!("{game}: not one partner") };
            assert_eq!(game.partners(partner)?, std::slice::from_ref(&heap), "{game}");
            let listed = window.iter().find(|pair| pair.x() == heap).map(Position::y);
            assert_eq!(listed.as_ref(), (*partner > heap).then_some(partner), "{game}");
        }
    }
    Ok(())
}

/// With the test above, this says that near these pairs the P-positions are the game's kernel.
#[test]
fn far_winning_moves_are_legal_and_exist_unless_the_position_is_p() -> Result<()> {
    let all = GAMES.map(|leaps| (leaps, 100, 6u8));
    for (leaps, digits, reach) in all.into_iter().chain([(GAMES[0], 1000, 3), (GAMES[1], 1000, 3)])
    {
        let game = game(leaps);
        let pair = game.nth_pair(power_of_ten(digits))?;
        for (i, j) in (0..reach).flat_map(|i| (0..reach).map(move |j| (i, j))) {
            let from = Position::new(pair.x() + i, pair.y() + j);
            let moves = game.winning_moves::<BigUint>(&from)?;
            assert_eq!(moves.is_empty(), game.outcome::<BigUint>(&from)? == Outcome::P, "{game}");
            assert_eq!(moves.contains(&pair), is_move(leaps, &from, &pair), "{game}");
            for to in &moves {
                assert!(is_move(leaps, &from, to), "{game}");
                assert_eq!(game.outcome::<BigUint>(to)?, Outcome::P, "{game}");
            }
        }
    }
    Ok(())
}

#[test]
fn a_long_far_stream_arrives_where_a_query_does() -> Result<()> {
    for game in GAMES.map(game) {
        let n = 5_000_000_000_000_000_000;
        let mut pairs = game.pairs_from(game.nth_pair(n)?.x())?;
        assert_eq!(pairs.nth(1_000_000).unwrap()?, game.nth_pair(n + 1_000_000)?, "{game}");
    }
    Ok(())
}

#[test]
fn a_stream_turns_to_the_telescope_in_its_middle() -> Result<()> {
    let is_certified =
        |game: &Ruleset| game.with_limits(Limits::new().with_steps(1000)).certificate().is_ok();
    // The second certificate takes more steps than a stream's first try has.
    let cases: [(Leaps, _, _); 2] =
        [(&[(1, 2)], 1_000_000, 10_000), (&[(1, 2), (3, 5)], 16_000_000, 1_000_000)];
    for (leaps, bound, least_sieved) in cases {
        let (game, mut turned_at) = (game(leaps), None);
        let mut sieved = game.without_formulas().pairs_from(7)?.below(bound)?;
        for (n, pair) in game.pairs_from(7)?.below(bound)?.enumerate() {
            assert_eq!(Some(pair), sieved.next());
            if n % 10_000 == 0 && is_certified(&game) {
                turned_at.get_or_insert(n);
            }
        }
        assert_eq!(sieved.next(), None);
        assert!(turned_at.is_some_and(|n| n > least_sieved), "{game}: {turned_at:?}");
    }
    Ok(())
}

#[test]
fn machine_words_are_exact_to_the_last_one() -> Result<()> {
    for game in GAMES.map(game) {
        let top = BigUint::from(u64::MAX);
        assert_eq!(BigUint::from(game.count_pairs_below(u64::MAX)?), game.count_pairs_below(&top)?);
        for heap in u64::MAX - 5..=u64::MAX {
            match u64::try_from(&game.partners(BigUint::from(heap))?[0]) {
                Ok(partner) => assert_eq!(game.partners(heap)?, [partner]),
                Err(_) => assert!(matches!(game.partners(heap), Err(Error::Overflow { .. }))),
            }
        }
        let from = Position::new(u64::MAX, u64::MAX - 1);
        let moves: Vec<_> = game.winning_moves(from)?.into_iter().map(widen).collect();
        assert_eq!(moves, game.winning_moves(widen(from))?);

        // From each start near the edge, a stream yields all that fits and then says so.
        let edge = 11_400_714_819_323_198_485;
        for start in edge - 20..edge + 20 {
            let wide = first(game.pairs_from(BigUint::from(start))?, 40)?;
            let fitting = wide.iter().take_while(|pair| pair.y() <= top).count();
            let mut words = game.pairs_from(start)?;
            for pair in &wide[..fitting] {
                assert_eq!(widen(words.next().unwrap()?), *pair);
            }
            assert!(matches!(words.next(), Some(Err(Error::Overflow { .. }))));
            let bound = u64::try_from(wide[fitting].x()).unwrap();
            assert_eq!(first(game.pairs_from(start)?.below(bound)?, 40)?.len(), fitting);
        }
        assert!(matches!(game.pairs_from(u64::MAX)?.next(), Some(Err(Error::Overflow { .. }))));
    }
    Ok(())
}

#[test]
fn without_a_certificate_the_sieve_answers_or_the_error_says_why() -> Result<()> {
    for game in [game(UNCERTIFIED), game(&[(1, 1 << 60)])] {
        let sieve = game.without_formulas();
        assert_eq!(first(game.pairs()?, 10_000)?, first(sieve.pairs()?, 10_000)?);
        assert_eq!(game.nth_pair(20_000)?, sieve.nth_pair(20_000)?);
        assert_eq!(game.partners(30_000)?, sieve.partners(30_000)?);
        for refusal in [game.certificate().err(), game.nth_pair(power_of_ten(100)).err()] {
            let refusal = refusal.unwrap();
            assert!(matches!(refusal, Error::OutOfReach { .. }), "{refusal}");
            assert!(refusal.to_string().contains("certificate"), "{refusal}");
        }
    }
    Ok(())
}

#[test]
fn small_questions_need_no_certificate_and_a_refusal_is_not_kept() -> Result<()> {
    let moves = MoveSet::wythoff().leap(1, 2)?.leap(2, 3)?.leap(3, 5)?.mirrored();
    let game = moves.ruleset();
    let thrifty = game.with_limits(Limits::new().with_steps(1_000_000));
    let pair = moves.without_formulas().nth_pair(1500)?;
    assert_eq!(thrifty.nth_pair(1500)?, pair);
    assert_eq!(thrifty.partners(pair.x())?, [pair.y()]);
    assert!(matches!(thrifty.certificate(), Err(Error::StepLimit { .. })));
    let cramped = game.with_limits(Limits::new().with_memory(200_000));
    assert!(matches!(cramped.certificate(), Err(Error::MemoryLimit { .. })));
    game.certificate()?;
    assert!(thrifty.certificate().is_ok(), "a certificate is kept");
    let anew = moves.with_limits(thrifty.limits().clone());
    assert!(anew.certificate().is_err(), "only the clones of a game share it");
    Ok(())
}

#[test]
fn absurd_sizes_are_refused_or_cancelled() -> Result<()> {
    let game = Maharaja::new(1, 2)?;
    let absurd = BigUint::from(1u8) << 100_000_000u32;
    assert!(matches!(game.nth_pair(absurd), Err(Error::StepLimit { .. })));

    let token = CancelToken::new();
    let limits = Limits::new().with_cancel(token.clone()).with_progress(move |_| token.cancel());
    assert_eq!(game.with_limits(limits).nth_pair(power_of_ten(20_000)), Err(Error::Cancelled));
    Ok(())
}

#[test]
#[ignore = "reads OEIS_DIR"]
fn partners_match_the_oeis() -> Result<()> {
    let game = Maharaja::new(1, 2)?;
    for (heap, partner) in oeis("A307281") {
        assert_eq!(game.partners(heap)?, [partner]);
    }
    Ok(())
}
