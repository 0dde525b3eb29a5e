//! The certified states as tables that read eight columns at a time.

use std::collections::HashMap;

use super::certificate::{Certificate, CertifiedGraph, CertifiedState, StateId};
use super::prefix::Prefix;
use super::state::Overhang;
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::Position;

/// What reading a byte does in one state. The byte's lowest bit is the first column.
#[derive(Clone, Copy, Debug)]
pub(super) struct ByteEffect {
    /// The bits of the rows that are settled, lowest row first.
    pub(super) written: u64,
    pub(super) next: StateId,
    /// The number of rows that are settled. Eight columns add at most eight used diagonals to the
    /// 31 that a state holds, so it lies in `8..=47`.
    pub(super) advance: u8,
    /// The number of pairs that start, and the number of their [`BytePairs`].
    pub(super) pairs: u8,
    shape: u32,
}

/// The pairs of a byte, relative to its first column and that column's frontier.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct BytePairs {
    /// Padded to eight.
    pub(super) pairs: [Position; 8],
    /// The next column and its frontier.
    pub(super) corner: Position,
}

impl BytePairs {
    fn new(byte: u8, rows: [u8; 8], advance: u8) -> Self {
        let mut pairs = [Position::ORIGIN; 8];
        let columns = (0..8).zip(rows).filter(|&(column, _)| byte >> column & 1 == 0);
        for (pair, (column, row)) in pairs.iter_mut().zip(columns) {
            *pair = Position::new(column, row.into());
        }
        Self { pairs, corner: Position::new(8, advance.into()) }
    }
}

impl ByteEffect {
    /// Stands for a byte that the game never reads in some state.
    const IMPOSSIBLE: Self =
        Self { written: 0, next: StateId::MAX, advance: 0, pairs: 0, shape: 0 };

    /// The effect, and the row of each column's pair above the first column's frontier.
    fn compose(nodes: &[CertifiedState], state: StateId, byte: u8) -> Option<(Self, [u8; 8])> {
        let (mut by_byte, mut rows) = (Self { next: state, ..Self::IMPOSSIBLE }, [0; 8]);
        for (column, row) in rows.iter_mut().enumerate() {
            let edges = &nodes[usize::from(by_byte.next)].edges;
            let (next, effect) = edges[usize::from(byte >> column & 1)]?;
            if let Some(height) = effect.height {
                *row = by_byte.advance + height;
                by_byte.pairs += 1;
            }
            by_byte.written |= effect.written << by_byte.advance;
            by_byte.advance += effect.advance;
            by_byte.next = next;
        }
        Some((by_byte, rows))
    }
}

/// A certified game, ready to run.
pub(super) struct Transducer {
    pub(super) certificate: Certificate,
    pub(super) prefix: Prefix,
    overhangs: Vec<Overhang>,
    /// A row with an effect for each state, for each byte that can occur. Most cannot, and those
    /// share the first row.
    effects: Buffer<ByteEffect>,
    row_starts: [usize; 256],
    shapes: Buffer<BytePairs>,
    /// For each byte, the states that can follow it.
    after: [Buffer<StateId>; 256],
}

impl Transducer {
    /// The state at the prefix's corner.
    pub(super) const START: StateId = 0;

    pub(super) fn new(prefix: Prefix, proof: CertifiedGraph, meter: &mut Meter) -> Result<Self> {
        let CertifiedGraph { certificate, nodes, bytes } = proof;
        let cells = (bytes.len() + 1) * nodes.len();
        let mut transducer = Self {
            certificate,
            prefix,
            overhangs: nodes.iter().map(|node| node.overhang).collect(),
            effects: Buffer::filled(ByteEffect::IMPOSSIBLE, cells as u128, meter)?,
            row_starts: [0; 256],
            shapes: Buffer::new(),
            after: [const { Buffer::new() }; 256],
        };
        for (row, byte) in bytes.into_iter().enumerate() {
            meter.spend(50 * nodes.len() as u64)?;
            transducer.row_starts[usize::from(byte)] = (row + 1) * nodes.len();
            transducer.tabulate(&nodes, byte, meter)?;
        }
        Ok(transducer)
    }

    fn tabulate(&mut self, nodes: &[CertifiedState], byte: u8, meter: &mut Meter) -> Result<()> {
        let row = &mut self.effects[self.row_starts[usize::from(byte)]..][..nodes.len()];
        let after = &mut self.after[usize::from(byte)];
        let mut shape_numbers = HashMap::new();
        for (slot, state) in row.iter_mut().zip(0..) {
            let Some((by_byte, rows)) = ByteEffect::compose(nodes, state, byte) else { continue };
            let unused = self.shapes.len() as u32;
            let shape = *shape_numbers.entry((rows, by_byte.advance)).or_insert(unused);
            if shape == unused {
                self.shapes.push(BytePairs::new(byte, rows, by_byte.advance), meter)?;
            }
            *slot = ByteEffect { shape, ..by_byte };
            after.push(by_byte.next, meter)?;
        }
        after.sort_distinct();
        after.shrink_to_fit();
        Ok(())
    }

    #[inline]
    pub(super) fn byte_effect(&self, state: StateId, byte: u8) -> &ByteEffect {
        &self.effects[self.row_starts[usize::from(byte)] + usize::from(state)]
    }

    #[inline]
    pub(super) fn shape(&self, by_byte: &ByteEffect) -> &BytePairs {
        &self.shapes[by_byte.shape as usize]
    }

    pub(super) fn overhang(&self, state: StateId) -> Overhang {
        self.overhangs[usize::from(state)]
    }
}

/// The states that the game can be in, for all that the bytes read so far tell.
pub(super) struct Candidates<'a> {
    transducer: &'a Transducer,
    states: Vec<StateId>,
    /// Clear between calls.
    listed: Vec<bool>,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(transducer: &'a Transducer) -> Self {
        Self { transducer, states: Vec::new(), listed: vec![false; transducer.overhangs.len()] }
    }

    pub(super) fn states(&self) -> &[StateId] {
        &self.states
    }

    /// Starts again from all certified states, and reads `byte`.
    pub(super) fn restart(&mut self, byte: u8) {
        self.transducer.after[usize::from(byte)][..].clone_into(&mut self.states);
    }

    pub(super) fn read(&mut self, byte: u8) {
        self.states.retain_mut(|state| {
            *state = self.transducer.byte_effect(*state, byte).next;
            // An impossible effect leads to no state that has a flag.
            let listed = self.listed.get_mut(usize::from(*state));
            listed.is_some_and(|listed| !std::mem::replace(listed, true))
        });
        for &state in &self.states {
            self.listed[usize::from(state)] = false;
        }
    }
}
