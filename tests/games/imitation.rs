//! Imitation Nim and its twin, against the rules as played.

use std::collections::{BTreeSet, HashMap, HashSet};

use wythoff::games::{DiagonalBlocking, ImitationNim, ImitationPosition, MWythoff};
use wythoff::{BigUint, Board, Error, Game, Limits, Outcome, Position, Result, Search, Solve};

use crate::common::power_of_ten;

const PARAMETERS: [(u64, u64); 10] =
    [(1, 1), (1, 3), (2, 1), (2, 2), (2, 3), (3, 1), (3, 2), (4, 1), (5, 2), (2, 7)];

/// The whole history that the rules mention, with a counter for each player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct History {
    heaps: [u64; 2],
    /// The heap and the amount, if the last move took from the shorter heap.
    last: Option<(usize, u64)>,
    /// The mover's run of imitations, and the opponent's.
    runs: [u64; 2],
}

impl History {
    fn start(at: Position) -> Self {
        Self { heaps: [at.x(), at.y()], last: None, runs: [0, 0] }
    }

    fn position(&self) -> ImitationPosition {
        let heaps = Position::new(self.heaps[0], self.heaps[1]);
        match self.last {
            Some((_, lead)) => ImitationPosition::new(heaps, lead, self.runs[0]),
            None => ImitationPosition::new(heaps, 0, self.runs[1]),
        }
    }
}

struct Literal(u64, u64);

impl Game for Literal {
    type Position = History;

    fn options(&self, &from: &History) -> impl Iterator<Item = History> {
        let Self(p, m) = *self;
        let takes = (0..2).flat_map(move |heap| (1..=from.heaps[heap]).map(move |t| (heap, t)));
        takes.filter_map(move |(heap, taken)| {
            let imitates =
                from.last.is_some_and(|(other, t)| other != heap && (t..t + m).contains(&taken));
            let run = if imitates { from.runs[0] + 1 } else { 0 };
            let mut heaps = from.heaps;
            heaps[heap] -= taken;
            let last = (from.heaps[heap] <= from.heaps[1 - heap]).then_some((heap, taken));
            (run < p).then_some(History { heaps, last, runs: [from.runs[1], run] })
        })
    }
}

/// The first pairs, by the recursion as it is stated.
fn recursion(p: u64, m: u64, count: u64) -> Vec<Position> {
    let (mut larger, mut a) = (BTreeSet::new(), 0);
    let pair = |n| {
        while larger.contains(&a) {
            a += 1;
        }
        larger.extend([a, a + m * (n / p)]);
        Position::new(a, a + m * (n / p))
    };
    (0..count).map(pair).collect()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    BTreeSet::from_iter(items).into_iter().collect()
}

#[test]
fn every_position_in_play_is_solved_as_the_rules_solve_it() -> Result<()> {
    for (p, m) in PARAMETERS {
        let (game, rules) = (ImitationNim::new(p, m)?, Literal(p, m));
        let (player, mut search) = (game.player(), Search::new(&rules));
        let mut waiting: Vec<_> = Board::square(15).positions().map(History::start).collect();
        let mut seen: HashSet<_> = waiting.iter().copied().collect();
        while let Some(history) = waiting.pop() {
            let at = history.position();
            let options = sorted(rules.options(&history).map(|to| to.position()));
            let wins = sorted(search.winning_moves(&history)?.iter().map(History::position));
            assert_eq!(sorted(game.options(&at)), options, "{game} {at}");
            assert_eq!(player.outcome(at)?, search.outcome(&history)?, "{game} {at}");
            assert_eq!(player.winning_moves(at)?, wins, "{game} {at}");
            let good = if wins.is_empty() { &options } else { &wins };
            assert!(player.best_move(at)?.map_or(good.is_empty(), |to| good.contains(&to)));
            waiting.extend(rules.options(&history).filter(|&to| seen.insert(to)));
        }
    }
    Ok(())
}

#[test]
fn any_history_that_is_accepted_is_solved_and_played_by_the_rules() -> Result<()> {
    let game = ImitationNim::new(3, 2)?;
    let (player, mut search) = (game.player(), Search::new(&game));
    for heaps in Board::square(14).positions() {
        for (lead, streak) in
            Board::new(heaps.x().abs_diff(heaps.y()) + 1, 3).positions().map(Into::into)
        {
            let at = ImitationPosition::new(heaps, lead, streak);
            assert_eq!(player.winning_moves(at)?, sorted(search.winning_moves(&at)?), "{at}");
            let played = Board::square(15).positions().filter_map(|to| player.play(at, to).ok());
            assert_eq!(sorted(played), sorted(game.options(&at)), "{at}");
        }
    }
    Ok(())
}

#[test]
fn starting_positions_answer_as_the_rules_do() -> Result<()> {
    let board = Board::new(15, 20);
    for (p, m) in PARAMETERS {
        let mut search = Search::new(Literal(p, m));
        let game = ImitationNim::new(p, m)?;
        for game in [game.ruleset(), game.without_formulas(), game.solved(board)?] {
            let mut p_positions = Vec::new();
            for at in board.positions() {
                let wins = search.winning_moves(&History::start(at))?;
                let wins = sorted(wins.iter().map(|to| to.position().heaps()));
                assert_eq!(game.winning_moves(at)?, wins, "{game} {at}");
                assert_eq!(game.outcome(at)? == Outcome::P, wins.is_empty(), "{game} {at}");
                assert_eq!(game.legal_moves(at)?.len() as u64, at.x() + at.y());
                assert_eq!(game.best_move(at)?.is_none(), at == Position::new(0, 0));
                p_positions.extend(wins.is_empty().then_some(at));
            }
            assert_eq!(game.p_positions(board)?.collect::<Result<Vec<_>>>()?, p_positions);
        }
    }
    Ok(())
}

#[test]
fn the_twin_answers_as_its_rules_do() -> Result<()> {
    let board = Board::square(36);
    for (p, m) in PARAMETERS {
        let (game, moves) = (DiagonalBlocking::new(p, m)?, MWythoff::new(m)?);
        let mut is_p = HashMap::new();
        for at in board.positions() {
            let wins = sorted(moves.options(&at).filter(|to| is_p[to]));
            let diagonal = |to: &Position| at.x() - to.x() == at.y() - to.y();
            let lost = wins.iter().all(diagonal) && (wins.len() as u64) < p;
            is_p.insert(at, lost);
            assert_eq!(game.outcome(at)? == Outcome::P, lost, "{game} {at}");
            let listed = if lost { game.moves_to_forbid(at)? } else { game.winning_moves(at)? };
            assert_eq!(listed, wins, "{game} {at}");
        }
        let expected: Vec<_> = board.positions().filter(|at| is_p[at]).collect();
        for game in [game.ruleset(), ImitationNim::new(p, m)?.ruleset()] {
            assert_eq!(game.p_positions(board)?.collect::<Result<Vec<_>>>()?, expected, "{game}");
        }
    }
    Ok(())
}

#[test]
fn pairs_follow_the_recursion_however_they_are_reached() -> Result<()> {
    for (p, m) in PARAMETERS.into_iter().chain([(40, 1), (7, 100), (3000, 2), (2, 1 << 40)]) {
        let (game, pairs) = (ImitationNim::new(p, m)?, recursion(p, m, 5000));
        let twin = DiagonalBlocking::new(p, m.min(100))?.without_formulas();
        for game in
            [game.ruleset(), game.without_formulas()].iter().chain((m <= 100).then_some(&twin))
        {
            assert_eq!(game.pairs()?.first(5000)?.collect::<Result<Vec<_>>>()?, pairs, "{game}");
        }
        for (big, pair) in game.pairs_from(BigUint::ZERO)?.zip(&pairs) {
            assert_eq!(big?, Position::new(pair.x().into(), pair.y().into()), "{game}");
        }
        for (n, &pair) in (0..).zip(&pairs).step_by(37) {
            assert_eq!(game.nth_pair(n)?, pair, "{game}");
            assert_eq!(game.count_pairs_below(pair.x())?, n, "{game}");
            assert_eq!(game.partners(pair.y())?, [pair.x()], "{game}");
        }
    }
    Ok(())
}

#[test]
fn a_jump_lands_where_the_walk_does() -> Result<()> {
    for (p, m) in [(2, 1), (5, 3), (100, 1)] {
        let game = ImitationNim::new(p, m)?;
        let read = |game: wythoff::Ruleset| {
            game.pairs_from(3_000_000)?.first(2000)?.collect::<Result<Vec<_>>>()
        };
        assert_eq!(read(game.ruleset())?, read(game.without_formulas())?);
    }
    Ok(())
}

#[test]
fn huge_heaps_keep_the_recursion_and_the_strategy() -> Result<()> {
    let (game, n) = (ImitationNim::new(3, 2)?, power_of_ten(30) * 3u32 + 2u32);
    let (a, b) = game.nth_pair(&n)?.into();
    assert_eq!(&b - &a, power_of_ten(30) * 2u32);
    assert_eq!(game.partners(&b)?, std::slice::from_ref(&a));
    // Below b(n) lie the smaller heaps, and the larger heaps of the pairs from p to n − 1.
    assert_eq!(game.count_pairs_below(&b)? + &n - 3u32, b);

    let (player, heaps) = (game.player(), Position::new(a, b));
    assert_eq!(player.outcome(ImitationPosition::start(heaps.clone()))?, Outcome::P);
    let mut at = ImitationPosition::new(heaps, BigUint::ZERO, 1);
    for expected in [Outcome::N, Outcome::P].repeat(3) {
        assert_eq!(player.outcome(&at)?, expected);
        at = player.best_move(&at)?.unwrap();
    }
    Ok(())
}

#[test]
fn extreme_input_is_answered_or_refused() -> Result<()> {
    let top = Position::new(u64::MAX - 1, u64::MAX);
    let crowded = ImitationNim::new(1 << 60, 1)?;
    assert_eq!(crowded.outcome(Position::new(1 << 59, 1 << 59))?, Outcome::P);
    for far in [top, Position::new(3 << 59, 3 << 59)] {
        assert!(matches!(crowded.outcome(far), Err(Error::StepLimit { .. })));
    }
    for (p, m) in [(2, 1), (1 << 60, 1 << 50), (2, 1 << 60), (1 << 60, 1 << 60)] {
        let (game, twin) = (ImitationNim::new(p, m)?, DiagonalBlocking::new(p, m)?);
        assert_eq!(game.outcome(top)?, twin.outcome(top)?);
        assert_eq!(game.player().outcome(ImitationPosition::start(top))?, game.outcome(top)?);
        assert!(!twin.winning_moves(Position::new(3, 9))?.is_empty());
        assert!(matches!(game.legal_moves(top), Err(Error::MemoryLimit { .. })));
    }
    let game = ImitationNim::new(2, 1)?;
    assert!(matches!(game.nth_pair(u64::MAX), Err(Error::Overflow { .. })));
    assert!(matches!(game.nth_pair(power_of_ten(50_000)), Err(Error::StepLimit { .. })));
    let hurried = game.player().with_limits(Limits::new().with_steps(100));
    assert!(matches!(hurried.outcome(ImitationPosition::start(top)), Err(Error::StepLimit { .. })));
    Ok(())
}

#[test]
fn bad_input_gets_typed_errors() -> Result<()> {
    for (p, m) in [(0, 1), (1, 0), (u64::MAX, 1), (1, u64::MAX)] {
        assert!(matches!(ImitationNim::new(p, m), Err(Error::InvalidParameter { .. })));
        assert!(matches!(DiagonalBlocking::new(p, m), Err(Error::InvalidParameter { .. })));
    }
    let (game, heaps) = (ImitationNim::new(2, 1)?, Position::new(3, 5));
    for at in [ImitationPosition::new(heaps, 3, 0), ImitationPosition::new(heaps, 0, 2)] {
        assert!(matches!(game.player().outcome(at), Err(Error::OffBoard { .. })));
        assert!(matches!(Search::new(&game).outcome(&at), Err(Error::OffBoard { .. })));
    }
    assert!(matches!(game.grundy(heaps), Err(Error::NotApplicable { .. })));
    assert!(matches!(game.misere(), Err(Error::NotApplicable { .. })));
    assert!(matches!(game.with_blocking(2), Err(Error::NotApplicable { .. })));
    assert_eq!(game.to_string(), "imitation:2,1");
    assert_eq!(DiagonalBlocking::new(2, 1)?.to_string(), "diagonal-blocking:2,1");
    Ok(())
}
