//! What the sieve must remember at one column, seen from that column.
//!
//! Let `D` be the lowest diagonal `b − a` that no pair to the left of column `x` has used. Every
//! later pair has `b ≥ x + D`, so the rows below that *frontier* are settled. A cell's *height* is
//! its diagonal less `D`. Once `D` is past every `j − i` of a leap `(i, j)`, a leap from a cell of
//! height zero or more stays above the main diagonal, where the only P-positions are the pairs.
//! From then on a [`FrontierState`] and the bit of the column decide the next state.

use crate::position::Position;

/// A cell that a leap leads from to a pair, so that it cannot be a pair itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Attack {
    /// Columns to the right of the current one.
    ahead: i16,
    height: i16,
}

/// The cells at or right of a column, and of height zero or more, that can reach an earlier pair.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct FrontierState {
    /// Bit `h`: diagonal `D + h` is used. Bit 0 is clear.
    diagonals: u32,
    /// Bit `h`: the row `h` above the frontier is used.
    rows: u32,
    /// Sorted, and without the cells that a row or a diagonal rules out anyway.
    attacks: Vec<Attack>,
}

/// What reading one column does.
#[derive(Clone, Copy, Debug)]
pub(super) struct ColumnEffect {
    /// The bits of the rows that are settled, lowest row first.
    pub(super) written: u64,
    /// How many those are: from 1 to 33.
    pub(super) advance: u8,
    /// The height of the pair that the column starts, if it starts one.
    pub(super) height: Option<u8>,
}

impl FrontierState {
    /// The largest number in a leap. With it, an [`Attack`] fits its fields.
    pub(super) const MAX_LEAP: u64 = 1 << 10;

    /// The state at `corner.x`, with its frontier at `corner.y`, given all `pairs` to its left.
    /// `None` if one of them is too high to hold.
    pub(super) fn after(pairs: &[Position], corner: Position, leaps: &[Position]) -> Option<Self> {
        let mut state = Self::default();
        for pair in pairs.iter().filter(|pair| corner.x - pair.x <= Self::MAX_LEAP) {
            let ahead = pair.x as i64 - corner.x as i64;
            state.attack_from(ahead, pair.y as i64 - corner.y as i64 - ahead, leaps);
        }
        let bit = |place: u64| 1u32.checked_shl(place.try_into().ok()?);
        for pair in pairs {
            if let Some(height) = (pair.y - pair.x).checked_sub(corner.y - corner.x) {
                state.diagonals |= bit(height)?;
            }
            if let Some(row) = pair.y.checked_sub(corner.y) {
                state.rows |= bit(row)?;
            }
        }
        state.tidy();
        Some(state)
    }

    /// Moves on by one column, which is `taken` by the larger heap of an earlier pair or else
    /// starts a pair. `None` if that pair would be too high to hold.
    pub(super) fn read(&self, taken: bool, leaps: &[Position]) -> Option<(Self, ColumnEffect)> {
        let mut next = self.clone();
        let mut height = None;
        if !taken {
            let here = self.attacks.iter().take_while(|attack| attack.ahead == 0);
            let closed = here.fold(self.diagonals | self.rows, |closed, attack| {
                closed | 1u32.unbounded_shl(attack.height as u32)
            });
            let lowest = closed.trailing_ones();
            let bit = 1u32.checked_shl(lowest)?;
            next.diagonals |= bit;
            next.rows |= bit;
            next.attack_from(0, lowest.into(), leaps);
            height = Some(lowest as u8);
        }

        let rise = next.diagonals.trailing_ones();
        let written = u64::from(next.rows) & ((2 << rise) - 1);
        next.diagonals = next.diagonals.unbounded_shr(rise);
        next.rows = next.rows.unbounded_shr(rise + 1);
        for attack in &mut next.attacks {
            attack.ahead -= 1;
            attack.height -= rise as i16;
        }
        next.tidy();
        Some((next, ColumnEffect { written, advance: rise as u8 + 1, height }))
    }

    pub(super) fn overhang(&self) -> Overhang {
        Overhang {
            diagonals: self.diagonals.count_ones() as u8,
            rows: self.rows.count_ones() as u8,
            height: (u32::BITS - self.diagonals.leading_zeros()) as u8,
        }
    }

    /// The number of attacked cells, which is what the state costs to keep and to move on.
    pub(super) fn size(&self) -> usize {
        self.attacks.len()
    }

    /// Notes the cells that leap to the pair `ahead` columns away, at `height`.
    fn attack_from(&mut self, ahead: i64, height: i64, leaps: &[Position]) {
        self.attacks.extend(leaps.iter().filter_map(|leap| {
            let (i, j) = (leap.x as i64, leap.y as i64);
            let (ahead, height) = (ahead + i, height + j - i);
            (ahead >= 0 && height >= 0)
                .then_some(Attack { ahead: ahead as i16, height: height as i16 })
        }));
    }

    /// Drops the attacks that cannot matter, so that states which act alike tend to be equal.
    fn tidy(&mut self) {
        let used = |lines: u32, line: i16| lines.unbounded_shr(line as u32) & 1 == 1;
        self.attacks.retain(|&Attack { ahead, height }| {
            ahead >= 0
                && height >= 0
                && !used(self.diagonals, height)
                && !used(self.rows, ahead + height)
        });
        self.attacks.sort_unstable();
        self.attacks.dedup();
    }
}

/// How far the earlier pairs reach past a state's frontier. It ties the state to the counts: with
/// `c` pairs to the left, `D = c − diagonals`, and `c − 1 − rows` rows below the frontier are taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Overhang {
    /// The number of used diagonals above `D`.
    pub(super) diagonals: u8,
    /// The number of used rows from the frontier up.
    pub(super) rows: u8,
    /// No diagonal and no row is used from this height up.
    pub(super) height: u8,
}
