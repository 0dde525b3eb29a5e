//! Comply games, against the rules as played.

use proptest::prelude::*;
use wythoff::games::{Comply, ComplySearch, Nim, OneHeapComply, ProgressionFree, Wythoff};
use wythoff::{BigUint, Board, Error, Game, Limits, Outcome, Position, Result, Search, Solve};

use crate::common;
use crate::common::{oeis, power_of_ten};

/// Proposals from a function.
struct Family<F>(F);

impl<F: Fn(u64) -> Vec<Vec<u64>>> Comply for Family<F> {
    type Position = u64;

    fn proposals(&self, &heap: &u64) -> impl Iterator<Item: IntoIterator<Item = u64>> {
        self.0(heap).into_iter()
    }
}

/// Each move of a game, as a proposal of its own.
struct Singles<G>(G);

impl<G: Game> Comply for Singles<G> {
    type Position = G::Position;

    fn proposals(&self, at: &G::Position) -> impl Iterator<Item: IntoIterator<Item = G::Position>> {
        self.0.options(at).map(|option| [option])
    }
}

/// Checks `game` against the proposals {d, 2d} for `d` in `differences`, and gives its P-positions.
fn check_one_heap(game: &OneHeapComply, differences: &[u64], bound: u64) -> Result<Vec<u64>> {
    let proposals = |n: u64| -> Vec<_> {
        differences.iter().filter(|&d| 2 * d <= n).map(|d| vec![n - d, n - 2 * d]).collect()
    };
    let (mut search, mut lost) = (ComplySearch::new(Family(proposals)), Vec::new());
    for n in 0..bound {
        let mut wins = proposals(n);
        wins.retain(|proposal| proposal.iter().all(|heap| lost.binary_search(heap).is_ok()));
        assert_eq!(wins, game.winning_proposals(n)?, "{game:?} {n}");
        assert_eq!(search.winning_proposals(&n)?, wins, "{game:?} {n}");
        assert_eq!(game.outcome(n)? == Outcome::P, wins.is_empty(), "{game:?} {n}");
        let good = if wins.is_empty() { proposals(n) } else { wins.clone() };
        for best in [game.best_proposal(n)?.map(Vec::from), search.best_proposal(&n)?] {
            assert!(best.map_or(good.is_empty(), |best| good.contains(&best)), "{game:?} {n}");
        }
        if wins.is_empty() {
            for proposal in good.iter().take(4) {
                assert!(!lost.contains(&game.best_pick(proposal)?));
                assert!(!lost.contains(&search.best_pick(proposal)?));
            }
            lost.push(n);
        }
    }
    assert_eq!(game.p_positions(bound)?, lost);
    assert_eq!(search.p_positions(0..bound)?, lost);
    Ok(lost)
}

#[test]
fn single_proposals_give_nim_and_wythoff() -> Result<()> {
    fn check(game: impl Game<Position = Position> + Solve + Copy) -> Result<()> {
        let (mut comply, mut plain) = (ComplySearch::new(Singles(game)), Search::new(game));
        for at in Board::square(30).positions() {
            let mut wins = comply.winning_proposals(&at)?.concat();
            wins.sort();
            assert_eq!(wins, game.winning_moves(at)?);
            assert_eq!(comply.outcome(&at)?, game.outcome(at)?);
            assert_eq!(comply.best_proposal(&at)?, plain.best_move(&at)?.map(|to| vec![to]));
        }
        Ok(())
    }
    check(Nim).and(check(Wythoff))
}

#[test]
fn the_progression_free_game_and_its_stars_follow_the_rules() -> Result<()> {
    let (mut game, mut differences) = (OneHeapComply::progression_free(), Vec::from_iter(1..400));
    check_one_heap(&OneHeapComply::from_fn(|_| true), &differences, 400)?;
    for _ in 0..12 {
        differences = check_one_heap(&game, &differences, 400)?.split_off(1);
        game = game.star()?;
    }
    let many = (12..64).try_fold(game.clone(), |game, _| game.star())?;
    assert!(matches!(many.star(), Err(Error::TooLarge { .. })));
    assert_eq!(many.p_positions(400)?, game.p_positions(400)?);
    Ok(())
}

proptest! {
    #![proptest_config(common::seeded(25))]

    #[test]
    fn any_set_of_differences_follows_the_rules(
        set in prop::collection::btree_set(prop_oneof![1..10u64, 1..200u64], 0..30)
    ) {
        let (game, listed) = (OneHeapComply::new(set.iter().rev().copied())?, Vec::from_iter(set));
        let lost = check_one_heap(&game, &listed, 300)?;
        check_one_heap(&game.star()?, &lost[1..], 150)?;
    }
}

#[test]
fn ternary_digits_agree_with_the_sieve_and_reach_any_size() -> Result<()> {
    let (game, sieved) = (OneHeapComply::progression_free(), OneHeapComply::from_fn(|_| true));
    for bound in [0, 1, 2, 3, 59_049, 59_050, 100_000] {
        assert_eq!(game.p_positions(bound)?, sieved.p_positions(bound)?);
    }
    for heap in (5000..20_000).step_by(61) {
        assert_eq!(game.winning_proposals(heap)?, sieved.winning_proposals(heap)?);
    }
    let power = BigUint::from(3u32).pow(500);
    assert_eq!(game.outcome(&power + 4u32)?, Outcome::P);
    let wins = game.winning_proposals(&power + 11u32)?;
    assert_eq!(wins, [[&power + 10u32, &power + 9u32]]);
    for heap in [power_of_ten(1000), u64::MAX.into()] {
        let [near, far] = game.best_proposal(&heap)?.unwrap();
        assert_eq!(&heap - &near, &near - &far);
        assert_eq!([game.outcome(near)?, game.outcome(far)?], [Outcome::P; 2]);
    }
    Ok(())
}

#[test]
fn the_two_heap_game_follows_its_rules() -> Result<()> {
    // A proposal wins only if it leads to P-positions, so rows are cut only where none can be.
    let (width, height) = (70, 220);
    let (mut lost, mut player) = (Vec::<Position>::new(), ProgressionFree.player());
    for at in Board::new(width, height).positions() {
        let (x, y) = at.into();
        let singles = Nim.options(&at).filter(|to| lost.binary_search(to).is_ok());
        let mut wins: Vec<_> = singles.map(|to| vec![to]).collect();
        wins.sort();
        for &near in lost.iter().rev().filter(|near| near.x() < x) {
            let far = (2 * near.x()).checked_sub(x).zip((2 * near.y()).checked_sub(y));
            let far = far.map(Position::from).filter(|far| lost.binary_search(far).is_ok());
            wins.extend(far.map(|far| vec![near, far]));
        }
        assert_eq!(player.winning_proposals(at)?, wins, "{at}");
        assert_eq!(ProgressionFree.outcome(at)? == Outcome::P, wins.is_empty(), "{at}");
        match player.best_proposal(at)? {
            None => assert_eq!((x, y), (0, 0)),
            Some(best) if wins.is_empty() => assert!(Nim.is_legal(at, best[0])?),
            Some(best) => assert!(wins.contains(&best)),
        }
        lost.extend(wins.is_empty().then_some(at));
    }
    assert!(lost.len() as u64 == width && lost.iter().all(|at| at.y() < height / 2));
    for board in [Board::new(width, u64::MAX), Board::square(50), Board::new(u64::MAX, 20)] {
        let found = ProgressionFree.p_positions(board)?.collect::<Result<Vec<_>>>()?;
        assert_eq!(found, Vec::from_iter(lost.iter().copied().filter(|&at| board.contains(at))));
    }
    assert!(lost.contains(&Position::new(10, 12)) && !lost.contains(&Position::new(12, 10)));
    let proposal = [(2, 3), (1, 5)].map(Position::from);
    assert_eq!(player.best_pick(&proposal)?, proposal[1]);
    Ok(())
}

#[test]
fn deep_play_needs_no_call_stack() -> Result<()> {
    let family = Family(|n: u64| Vec::from_iter((n >= 2).then(|| vec![n - 1, n - 2])));
    assert_eq!(ComplySearch::new(family).outcome(&200_000)?, Outcome::N);
    Ok(())
}

#[test]
fn bad_input_and_limits_get_typed_errors() {
    let outcome = |family: fn(u64) -> Vec<Vec<u64>>| {
        let limits = Limits::new().with_steps(1 << 20);
        ComplySearch::new(Family(family)).with_limits(limits).outcome(&0)
    };
    assert!(matches!(outcome(|_| vec![vec![]]), Err(Error::InvalidParameter { .. })));
    assert!(matches!(outcome(|n| vec![vec![(n + 1) % 3]]), Err(Error::Cycle { length: 3, .. })));
    assert!(matches!(outcome(|n| vec![vec![n + 1]]), Err(Error::StepLimit { .. })));

    let game = OneHeapComply::progression_free();
    assert!(matches!(OneHeapComply::new([3, 0]), Err(Error::InvalidParameter { .. })));
    assert!(matches!(game.best_pick::<u64>(&[]), Err(Error::InvalidParameter { .. })));
    assert!(matches!(game.p_positions(u64::MAX), Err(Error::MemoryLimit { .. })));
    assert!(matches!(game.winning_proposals(power_of_ten(1000)), Err(Error::MemoryLimit { .. })));
    assert!(matches!(game.star().unwrap().outcome(u64::MAX), Err(Error::MemoryLimit { .. })));
    assert!(matches!(
        game.star().unwrap().outcome(power_of_ten(30)),
        Err(Error::OutOfReach { .. })
    ));

    let (at, far) = (Position::new(3, 5), Position::new(1 << 30, 1 << 30));
    for refusal in [
        ProgressionFree.pairs().err(),
        ProgressionFree.grundy(at).err(),
        ProgressionFree.winning_moves(at).err(),
        ProgressionFree.best_move(at).err(),
        ProgressionFree.legal_moves(at).err(),
        ProgressionFree.is_legal(at, at).err(),
        ProgressionFree.misere().err(),
    ] {
        assert!(matches!(refusal, Some(Error::NotApplicable { .. })), "{refusal:?}");
    }
    assert!(matches!(ProgressionFree.outcome(far), Err(Error::StepLimit { .. })));
    assert!(matches!(ProgressionFree.player().outcome(far), Err(Error::StepLimit { .. })));
    assert_eq!(ProgressionFree.outcome(Position::new(3, u64::MAX)), Ok(Outcome::N));
}

#[test]
#[ignore = "reads OEIS files"]
fn oeis_a005836_and_a094870() -> Result<()> {
    let terms: Vec<u64> = oeis("A005836").into_iter().map(|(_, term)| term).collect();
    for game in [OneHeapComply::progression_free(), OneHeapComply::from_fn(|_| true)] {
        assert_eq!(game.p_positions(terms[terms.len() - 1] + 1)?, terms);
    }
    let cells = oeis("A094870").into_iter().map(|(n, term)| Position::new(n - 1, term - 1));
    let cells: Vec<_> = cells.collect();
    let found = ProgressionFree.p_positions(Board::new(cells.len() as u64, u64::MAX))?;
    assert_eq!(found.collect::<Result<Vec<_>>>()?, cells);
    Ok(())
}
