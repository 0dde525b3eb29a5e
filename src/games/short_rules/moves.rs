//! Which moves the short rules allow from each position, and to it.

use crate::engine::counter::{Attack, AttackRule, StridedRange};
use crate::error::Result;
use crate::game::Game;
use crate::games::invariant::BeattyPair;
use crate::limits::{Buffer, Meter};
use crate::position::Position;
use crate::rules::moves::MoveSet;

#[derive(Clone)]
pub(super) struct ShortMoves {
    /// `⌊β⌋`.
    pub(super) m: u64,
    /// The *black* heaps, at which only Nim is played, are 0 and its larger terms.
    pub(super) pair: BeattyPair,
    pub(super) nim: MoveSet,
    pub(super) full: MoveSet,
}

impl ShortMoves {
    pub(super) fn is_black(&self, heap: u64) -> bool {
        // With this slope, a question about a machine word is never refused.
        heap == 0 || self.pair.larger().contains(heap) == Ok(true)
    }

    fn moves_at(&self, from: Position) -> &MoveSet {
        if self.is_black(from.x) || self.is_black(from.y) { &self.nim } else { &self.full }
    }

    pub(super) fn reached(&self, from: Position) -> impl Iterator<Item = Position> {
        self.moves_at(from).within(from).filter_map(move |taken| from.minus(taken))
    }
}

/// The short rules, for the general counter.
pub(super) struct ShortAttacks {
    moves: ShortMoves,
    /// The first black heaps, in order. One past 64 bits is `u64::MAX`.
    black: Buffer<u64>,
}

impl ShortAttacks {
    pub(super) fn new(moves: &ShortMoves) -> Self {
        Self { moves: moves.clone(), black: Buffer::new() }
    }

    /// The least black heap from `heap` on.
    fn next_black(&mut self, heap: u64, meter: &mut Meter) -> Result<u64> {
        while self.black.last().is_none_or(|&last| last < heap) {
            let term =
                self.moves.pair.larger().floor_at(&(self.black.len() as u64).into(), meter)?;
            self.black.push(term.to_u64().unwrap_or(u64::MAX), meter)?;
        }
        meter.spend(15)?;
        Ok(self.black[self.black.partition_point(|&black| black < heap)])
    }
}

impl AttackRule for ShortAttacks {
    fn list(
        &mut self,
        attacker: Position,
        x: i64,
        attack: &mut Attack,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (x, y, m) = (x as u64, attacker.y, self.moves.m);
        let taken = x - attacker.x;
        let by_nim =
            if taken == 0 { StridedRange::endless(y + 1, 1) } else { StridedRange::above(y, 0..1) };
        attack.rows.extend(by_nim, meter)?;
        if taken > 0 && self.next_black(x, meter)? != x {
            // The band's rows, but for the black ones.
            let (mut start, end) = (y + (taken + 1).saturating_sub(m), y + taken + m);
            while start < end {
                let black = self.next_black(start, meter)?.min(end);
                attack.rows.extend(StridedRange::above(0, start..black), meter)?;
                start = black + 1;
            }
        }
        Ok(true)
    }
}

impl Game for ShortAttacks {
    type Position = Position;

    fn options(&self, &from: &Position) -> impl Iterator<Item = Position> {
        self.moves.reached(from)
    }
}
