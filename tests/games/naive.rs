//! The rules of play, read as plainly as possible.

use std::collections::{BTreeSet, HashMap};

use wythoff::{Board, Outcome, Position, Ruleset, Solve};

pub type Options<'a> = dyn Fn(Position) -> Vec<Position> + 'a;

/// A convention, and whether play keeps to the cone from (3, 1) to (1, 4).
#[derive(Clone, Copy, Debug)]
pub struct Play {
    misere: bool,
    k: usize,
    cone: bool,
}

impl Play {
    pub const NORMAL: Self = Self { misere: false, k: 1, cone: false };

    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { misere: n & 1 != 0, k: 1 + (n & 2), cone: n & 4 != 0 })
    }

    fn holds(self, at: Position) -> bool {
        !self.cone || at.x() <= 3 * at.y() && at.y() <= 4 * at.x()
    }

    fn applied(self, game: &Ruleset) -> Ruleset {
        let game = game.with_blocking(self.k as u64).unwrap();
        let game = if self.misere { game.misere().unwrap() } else { game };
        if self.cone { game.in_cone((3, 1), (1, 4)).unwrap() } else { game }
    }
}

pub fn minus(from: Position, taken: Position) -> Option<Position> {
    Some(Position::new(from.x().checked_sub(taken.x())?, from.y().checked_sub(taken.y())?))
}

pub fn by_moves(moves: &BTreeSet<Position>) -> impl Fn(Position) -> Vec<Position> + use<> {
    let moves: Vec<Position> = moves.iter().copied().collect();
    move |from| {
        moves.iter().filter_map(|&taken| minus(from, taken)).filter(|&to| to != from).collect()
    }
}

pub fn p_set(game: &Ruleset, board: Board) -> BTreeSet<Position> {
    game.p_positions(board).unwrap().map(Result::unwrap).collect()
}

/// The P-positions of `moves` in normal play, by marking.
pub fn star_of(moves: &BTreeSet<Position>, board: Board) -> BTreeSet<Position> {
    let moves: Vec<Position> = moves.iter().copied().collect();
    let place = |at: Position| (at.x() * board.height() + at.y()) as usize;
    let mut marked = vec![false; (board.width() * board.height()) as usize];
    let mut found = BTreeSet::new();
    for at in board.positions() {
        if !marked[place(at)] {
            found.insert(at);
            let sums =
                moves.iter().map(|taken| Position::new(at.x() + taken.x(), at.y() + taken.y()));
            sums.filter(|&sum| board.contains(sum)).for_each(|sum| marked[place(sum)] = true);
        }
    }
    found
}

pub fn outcomes(board: Board, options: &Options, play: Play) -> BTreeSet<Position> {
    let mut is_p = vec![vec![false; board.height() as usize]; board.width() as usize];
    let mut found = BTreeSet::new();
    for at in board.positions().filter(|&at| play.holds(at)) {
        let mut options = options(at);
        options.retain(|&to| play.holds(to));
        let wins = options.iter().filter(|to| is_p[to.x() as usize][to.y() as usize]).count();
        if wins < play.k && (!play.misere || wins < options.len()) {
            is_p[at.x() as usize][at.y() as usize] = true;
            found.insert(at);
        }
    }
    found
}

/// Checks P-positions, outcomes, moves and Grundy values, in every convention and in a cone.
pub fn assert_plays_like(game: &Ruleset, board: Board, options: &Options) {
    let listed: HashMap<_, _> = board.positions().map(|at| (at, options(at))).collect();
    let options = |at| listed[&at].clone();
    for play in Play::all() {
        let (game, expected) = (play.applied(game), outcomes(board, &options, play));
        assert_eq!(p_set(&game, board), expected, "{game} on {board}");
        for from in board.positions().filter(|&at| play.holds(at)).step_by(97) {
            let mut legal = options(from);
            legal.retain(|&to| play.holds(to));
            legal.sort();
            assert_eq!(game.legal_moves(from).unwrap(), legal, "{game} from {from}");
            for to in board.positions().step_by(41).chain(legal.first().copied()) {
                assert_eq!(
                    game.is_legal(from, to),
                    Ok(legal.contains(&to)),
                    "{game}: {from}, {to}"
                );
            }
            let is_p = expected.contains(&from);
            assert_eq!(game.outcome(from).unwrap() == Outcome::P, is_p, "{game} at {from}");
            legal.retain(|to| !is_p && expected.contains(to));
            assert_eq!(game.winning_moves(from).unwrap(), legal, "{game} from {from}");
        }
        if play.k == 1 && !play.misere {
            let table = game.grundy_table(board).unwrap();
            for at in board.positions() {
                let values = listed[&at].iter().filter_map(|&to| table.get(to));
                let mex = play.holds(at).then(|| wythoff::Nimber::mex(values));
                assert_eq!(table.get(at), mex, "{game} at {at}");
            }
        }
    }
}
