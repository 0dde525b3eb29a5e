//! The catalog: from a name to its rules, and from rules to their shortest name and their theorem.

mod arguments;
mod part;

use std::sync::Arc;

pub(crate) use arguments::{Arguments, Origin};
pub(crate) use part::Action;
pub use part::Part;

use self::part::Action::{Game, Modifier, Moves};
use super::built_in::BuiltIn;
use super::comply::ProgressionFree;
use super::invariant::{BeattySolution, ContinuedFractionGame, Invariant, star};
use super::short_rules::ShortRules;
use super::{black_white, blocking, carried, gdwn, half_board, imitation, m_wythoff, maharaja};
use super::{misere, modifiers, nim, papers, restrictions, wythoff};
use crate::error::Result;
use crate::rules::clauses::ClauseSet;
use crate::rules::clauses::clause::ClauseKind;
use crate::rules::moves::MoveSet;
use crate::rules::name::Name;
use crate::rules::region::Cone;
use crate::rules::{self, Definition, Rules};
use crate::solver::Solver;

#[rustfmt::skip]
const PARTS: &[Part] = &[
    Part::new("nim", "any number from one heap",
        Game(|a| a.with(|[]| Ok(nim::Nim))))
        .solved_by(nim::theorem),
    Part::new("wythoff", "Nim's moves, or the same from both heaps",
        Game(|a| a.with(|[]| Ok(wythoff::Wythoff)))),
    Part::new("m-wythoff:M", "Nim's moves, or amounts that differ by less than M",
        Game(|a| a.with(|[m]| m_wythoff::MWythoff::new(m))))
        .solved_by(m_wythoff::theorem),
    Part::new("gdwn:P,Q", "Wythoff's moves, or a multiple of (P, Q) or (Q, P)",
        Game(|a| a.with(|[p, q]| gdwn::Gdwn::new(p, q))))
        .named_by(gdwn::name),
    Part::new("maharaja[:K,L]", "Wythoff's moves, or (K, L) or (L, K); the knight's unless given",
        Game(|a| a.or("1,2").with(|[k, l]| maharaja::Maharaja::new(k, l))))
        .named_by(maharaja::name).solved_by(maharaja::theorem),
    Part::new("blocking:K", "wythoff+block:K",
        Game(|a| a.with(|[k]| blocking::BlockingWythoff::new(k))))
        .solved_by(blocking::theorem),
    Part::new("rook-blocking:M,P", "m-Wythoff; P - 1 long one-heap moves may be forbidden",
        Game(|a| a.with(|[m, p]| restrictions::RookBlocking::new(m, p))))
        .solved_by(restrictions::blocking_theorem),
    Part::new("congruence:M,P", "m-Wythoff; a one-heap move is below M modulo MP",
        Game(|a| a.with(|[m, p]| restrictions::Congruence::new(m, p))))
        .named_by(restrictions::name).solved_by(restrictions::congruence_theorem),
    Part::new("shifted:M,P,L", "mp-Wythoff, on a board without its corner",
        Game(|a| a.with(|[m, p, l]| restrictions::Shifted::new(m, p, l))))
        .solved_by(restrictions::shifted_theorem),
    Part::new("half-board", "Wythoff's moves, where x <= y",
        Game(|a| a.with(|[]| Ok(half_board::HalfBoard))))
        .solved_by(half_board::theorem),
    Part::new("black-white:SLOPE", "Nim's moves, leaving a heap in the slope's Beatty sequence",
        Game(|a| made(black_white::BlackWhite::from_continued_fraction(a.slope()?))))
        .solved_by(black_white::theorem),
    Part::new("imitation:P,M", "Nim, in which nobody may imitate P times in a row",
        Game(|a| a.with(|[p, m]| imitation::ImitationNim::new(p, m)))),
    Part::new("diagonal-blocking:P,M", "m-Wythoff; P - 1 moves (t, t) may be forbidden",
        Game(|a| a.with(|[p, m]| imitation::DiagonalBlocking::new(p, m))))
        .solved_by(imitation::theorem),
    Part::new("progression-free", "proposals, from which the opponent picks",
        Game(|a| a.with(|[]| Ok(ProgressionFree)))),
    Part::new("short-rules:SLOPE", "short rules that a Beatty pair solves",
        Game(|a| made(ShortRules::new(&a.slope()?)))),
    Part::new("continued-fraction:K", "k-Wythoff's moves, and K - 1 chains of leaps",
        Game(|a| a.with(|[k]| ContinuedFractionGame::new(k)))),
    Part::new("beatty-moves:SLOPE", "the moves are a Beatty pair",
        Game(|a| made(Ok(Invariant::beatty(&a.slope()?))))),
    Part::new("beatty-solution:SLOPE", "the invariant game that a Beatty pair solves",
        Game(|a| made(BeattySolution::new(&a.slope()?)))),
    Part::new("ornament:P,Q", "beatty-solution:P/Q",
        Game(|a| a.with(|[p, q]| BeattySolution::ornament(p, q)))),
    Part::new("mouse", "ornament:3,2, which has the P-positions of the Mouse game",
        Game(|a| a.with(|[]| Ok(BeattySolution::mouse())))),
    Part::new("permutation:A,B,…", "the moves (1, A), (2, B), …, and then (t, t)",
        Game(|a| made(Invariant::permutation(&a.list()?)))),
    Part::new("st-wythoff:S,T", "Nim's moves, or i and j with 0 < i <= j < Si + T",
        Game(|a| expanded(a, |[s, t]| papers::st_wythoff(s, t)))),
    Part::new("gurvich:A,B", "amounts that differ by less than A, or of which one is below B",
        Game(|a| expanded(a, |[a, b]| papers::gurvich(a, b)))),
    Part::new("connell:B", "a multiple of B from one heap, or the same from both",
        Game(|a| expanded(a, |[b]| papers::connell(b)))),
    Part::new("modular-wythoff:M", "Nim's moves, or amounts that are alike modulo M",
        Game(|a| expanded(a, |[m]| papers::modular_wythoff(m)))),
    Part::new("ryuo[:P]", "Nim's moves, or fewer than P in all; 3 unless given",
        Game(|a| expanded(&a.or("3"), |[p]| papers::ryuo(p)))),
    Part::new("r-wythoff", "Wythoff's moves, but none from the smaller heap alone",
        Game(|a| expanded(a, |[]| papers::r_wythoff()))),
    Part::new("e-wythoff", "Wythoff's moves, or more from the smaller heap than from the other",
        Game(|a| expanded(a, |[]| papers::e_wythoff()))),
    Part::new("translated-wythoff:K", "Wythoff's moves, but no diagonal one that leaves a heap below K",
        Game(|a| expanded(a, |[k]| papers::translated_wythoff(k)))),
    Part::new("yama", "two or more from one heap, and one back to the other",
        Game(|a| expanded(a, |[]| papers::yama()))),
    Part::new("triangular-nim", "some from one heap, and fewer, but at least one, back to the other",
        Game(|a| expanded(a, |[]| papers::triangular_nim()))),
    Part::new("delete-nim", "drop one heap, take one from the other, and split the rest",
        Game(|a| expanded(a, |[]| papers::delete_nim()))),
    Part::new("splythoff", "Wythoff's moves; when (t, t) empties a heap, the other may be split",
        Game(|a| expanded(a, |[]| papers::splythoff()))),
    Part::new("greedy-queens", "Wythoff's moves, or move tokens from y to x",
        Game(|a| expanded(a, |[]| papers::greedy_queens()))),
    Part::new("empty", "no moves",
        Game(|a| a.numbers().map(|[]| rules_of(MoveSet::new())))),

    Part::new("ray:P,Q", "adds every positive multiple of (P, Q)",
        Moves(|set, a| a.numbers().and_then(|[p, q]| set.with_plain(|set| set.ray(p, q))))),
    Part::new("leap:I,J", "adds (I, J)",
        Moves(|set, a| a.numbers().and_then(|[i, j]| set.with_plain(|set| set.leap(i, j))))),
    Part::new("band:M", "adds every (i, j) that differ by less than M",
        Moves(|set, a| a.numbers().and_then(|[m]| set.with_plain(|set| set.band(m))))),
    Part::new("progression:I,J,P,Q", "adds (I, J) + t(P, Q) for every t >= 0",
        Moves(|set, a| {
            let [i, j, p, q] = a.numbers()?;
            set.with_plain(|set| set.progression((i, j), (p, q)))
        })),
    Part::new("take:(C,…)", "adds the moves that raise no heap and meet the conditions, as in i=j,u>=3",
        Moves(|set, a| a.add_clause(set, &[ClauseKind::Take]))),
    Part::new("move:(C,…)", "the same, among the moves that lower x + y",
        Moves(|set, a| a.add_clause(set, &[ClauseKind::Move]))),
    Part::new("shift:(C,…)", "the same, among the moves that keep x + y; all must go one way",
        Moves(|set, a| a.add_clause(set, &ClauseKind::SHIFTS))),
    Part::new("terminal:(C,…)", "the positions that meet the conditions have no options",
        Moves(|set, a| a.add_terminal(set))),
    Part::new("mirror", "adds the mirror image of all before it",
        Moves(|set, a| a.numbers().and_then(|[]| set.mirrored_in_full()))),

    Part::new("misere", "whoever cannot move wins",
        Modifier(|rules, a| a.numbers().and_then(|[]| modifiers::misere(rules))))
        .solved_by(misere::theorem),
    Part::new("block:K", "the opponent may forbid K - 1 options",
        Modifier(|rules, a| a.numbers().and_then(|[k]| modifiers::block(rules, k)))),
    Part::new("cone:P1,Q1,P2,Q2", "the board lies between two directions",
        Modifier(|rules, a| modifiers::cone(rules, cone(a)?))),
    Part::new("rational:P1,Q1,P2,Q2", "the moves are carried into that cone too",
        Modifier(|rules, a| carried::into(a.plain(rules)?, cone(a)?))),
    Part::new("star", "the P-positions become the moves",
        Modifier(|rules, a| a.numbers().and_then(|[]| star::of(rules)))),
];

/// Every part that a game's text can have: the games, then the moves and the modifiers.
///
/// ```
/// let gdwn = wythoff::games::catalog().find(|part| part.usage() == "gdwn:P,Q");
/// assert!(gdwn.is_some_and(|part| part.is_game()));
/// ```
pub fn catalog() -> impl Iterator<Item = &'static Part> + Clone {
    PARTS.iter()
}

/// A new solver for the theorem of any game that has these rules.
pub(crate) fn theorem(rules: &Definition) -> Option<Arc<dyn Solver>> {
    if let Some(book) = rules.book() {
        return rules.is_unmodified().then(|| book.theorem())?;
    }
    let listed = |rules: &Definition| catalog().find_map(|part| part.theorem?(rules));
    carried::theorem(rules).or_else(|| listed(rules)).or_else(|| {
        let moves = rules.move_set()?;
        let fewer = moves.in_fewer_parts()?;
        listed(&Definition { moves: rules::Moves::Set(fewer.clone()), ..rules.clone() })
            .filter(|_| ClauseSet::from(fewer).has_same_moves(&moves.clone().into()))
    })
}

/// `moves` in normal play on the whole board, under the shortest name that they have.
pub(crate) fn rules_of(moves: MoveSet) -> Rules {
    Definition::of_moves(name_of(&moves), moves).into()
}

/// The same for clauses, under the name that they were `given`. They are played simplified, and
/// may then be a move set.
pub(crate) fn rules_of_clauses(typed: ClauseSet, given: String) -> Rules {
    let set = typed.simplified();
    let plain = name_of(&set.plain).unwrap_or_else(|| set.plain.to_string());
    let name = Name::from(set.text(plain)).given_as(given);
    let typed = (typed != set).then(|| Arc::new(typed));
    let moves = match set.is_plain() {
        true => rules::Moves::Set(set.plain),
        false => rules::Moves::Clauses(Arc::new(set)),
    };
    Definition { typed, ..Definition::new(name, moves) }.into()
}

fn name_of(moves: &MoveSet) -> Option<String> {
    catalog().find_map(|part| part.name?(moves))
}

fn made(game: Result<impl BuiltIn>) -> Result<Rules> {
    Ok(game?.rules().clone())
}

fn expanded<const N: usize>(
    arguments: &Arguments,
    expand: fn([u64; N]) -> Result<ClauseSet>,
) -> Result<Rules> {
    expand(arguments.numbers()?).map(|set| rules_of_clauses(set, arguments.as_given()))
}

fn cone(arguments: &Arguments) -> Result<Cone> {
    let [p1, q1, p2, q2] = arguments.numbers()?;
    Cone::new((p1, q1), (p2, q2))
}
