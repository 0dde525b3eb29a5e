//! The Grundy values or remotenesses on a board, and the kernel that finds them.

use std::ops::ControlFlow;

use super::cursor::{BATCH_STEPS, CELL_STEPS, CellCursor, OPTION_STEPS};
use super::tallies::{BestOption, StampedMex, Tally, WordMex};
use crate::engine::digraph::Digraph;
use crate::engine::measure::{Measure, admitted_value};
use crate::error::Result;
use crate::limits::{Buffer, Meter};
use crate::position::{Board, Position};
use crate::table::GrundyTable;
use crate::table::values::{Codes, ValueList};

/// Why a kernel returned.
pub(crate) enum Halt {
    /// It has done a batch of work, or the whole board.
    Rest,
    /// The cursor's cell has a stray option.
    Stray,
    /// The cursor's cell has this value, which is at or past the ceiling.
    Outgrown(u32),
}

/// The values of the cells before a cursor.
pub(crate) struct ValueTable {
    measure: Measure,
    board: Board,
    pub(super) cursor: CellCursor,
    cells: ValueList,
    /// Every value so far is below this, and the cells and `stamps` have room for all that are.
    ceiling: u32,
    stamps: Buffer<u8>,
}

impl ValueTable {
    /// `measure` is not the outcome, which has a table of its own.
    pub(super) fn new(measure: Measure, board: Board, meter: &mut Meter) -> Result<Self> {
        let cells = ValueList::with_capacity(board.cells(), 0, meter)?;
        meter.afford_steps(board.cells() * u128::from(CELL_STEPS))?;
        let cursor = CellCursor::new(board.height);
        Ok(Self { measure, board, cursor, cells, ceiling: WordMex::CEILING, stamps: Buffer::new() })
    }

    pub(super) fn is_finished(&self) -> bool {
        u128::from(self.cursor.passed()) == self.board.cells()
    }

    /// The value at `at`, if it is a settled position.
    pub(super) fn get(&self, at: Position) -> Option<u32> {
        self.cells.get(self.cursor.place_of(at)? as usize).map(|value| value as u32)
    }

    /// Settles the cursor's cell.
    pub(super) fn settle(&mut self, value: u32, meter: &mut Meter) -> Result<()> {
        self.cells.push(Some(admitted_value(value)?.into()), meter)?;
        if value >= self.ceiling {
            // Each width of cell ends at a ceiling of this form.
            self.ceiling = (value + 2).next_power_of_two() - 1;
            if matches!(self.measure, Measure::Grundy { .. }) {
                self.stamps = Buffer::filled(0, u128::from(self.ceiling) + 1, meter)?;
            }
        }
        self.cursor.step();
        Ok(())
    }

    pub(super) fn finish(self) -> GrundyTable {
        GrundyTable::by_columns(self.board, self.cells)
    }

    /// Settles some more cells.
    pub(super) fn advance<D>(&mut self, game: &D, meter: &mut Meter) -> Result<Halt>
    where
        D: Digraph<Position = Position>,
    {
        let Self { measure, board, cursor, cells, ceiling, stamps } = self;
        let misere = *measure == Measure::Grundy { misere: true };
        let kernel = ValueKernel { game, cursor, width: board.width, ceiling: *ceiling, misere };
        let best = match *measure {
            Measure::Remoteness { misere } => Some(BestOption { misere }),
            _ => None,
        };
        match (&mut cells.codes, best) {
            (Codes::U8(codes), None) if stamps.is_empty() => kernel.run(codes, WordMex, meter),
            (Codes::U8(codes), None) => kernel.run(codes, StampedMex::new(stamps), meter),
            (Codes::U16(codes), None) => kernel.run(codes, StampedMex::new(stamps), meter),
            (Codes::U32(codes), None) => kernel.run(codes, StampedMex::new(stamps), meter),
            (Codes::U8(codes), Some(best)) => kernel.run(codes, best, meter),
            (Codes::U16(codes), Some(best)) => kernel.run(codes, best, meter),
            (Codes::U32(codes), Some(best)) => kernel.run(codes, best, meter),
            (Codes::U64(_), _) => unreachable!("an admitted value fits 32 bits"),
        }
    }
}

/// One call of the kernel, before the width of a cell and the tally are chosen.
struct ValueKernel<'a, D> {
    game: &'a D,
    cursor: &'a mut CellCursor,
    width: u64,
    ceiling: u32,
    /// Whether a position without options has the value 1.
    misere: bool,
}

impl<D: Digraph<Position = Position>> ValueKernel<'_, D> {
    #[inline(never)]
    fn run<C: Copy + Default + Into<u32> + TryFrom<u32>, T: Tally>(
        self,
        codes: &mut Vec<C>,
        mut tally: T,
        meter: &mut Meter,
    ) -> Result<Halt> {
        let (mut cursor, mut steps) = (*self.cursor, 0);
        // A new tally may have to clear its stamps, which must stay a small part of the batch.
        let batch = BATCH_STEPS.max(self.ceiling.into());
        let halt = loop {
            if cursor.at.x == self.width || steps >= batch {
                break Halt::Rest;
            }
            let mut code = C::default();
            if self.game.includes(&cursor.at)? {
                let settled = codes.as_slice();
                let seen = tally.begin();
                let step = move |seen, option| {
                    let code =
                        cursor.place_of(option).and_then(|place| settled.get(place as usize));
                    code.map_or(ControlFlow::Break(()), |&code| {
                        ControlFlow::Continue(tally.see(seen, code.into()))
                    })
                };
                let mut reads = 0;
                let flow = self.game.fold_options(&cursor.at, (&mut reads, meter), seen, step)?;
                steps += CELL_STEPS + OPTION_STEPS * reads;
                let value = match flow.continue_value().and_then(|seen| tally.end(seen, reads)) {
                    Some(0) if self.misere && self.game.is_terminal(&cursor.at, meter)? => Some(1),
                    value => value,
                };
                match value {
                    None => break Halt::Stray,
                    Some(value) => match C::try_from(value + 1) {
                        Ok(narrow) if value < self.ceiling => code = narrow,
                        _ => break Halt::Outgrown(value),
                    },
                }
            } else {
                steps += 60;
            }
            codes.push(code);
            cursor.step();
        };
        *self.cursor = cursor;
        meter.spend(steps).map(|()| halt)
    }
}
