//! The kernel for outcomes alone, against a naive reading of the rules.

use super::outcome_table::OutcomeTable;
use crate::engine::grundy::tests::naive;
use crate::engine::measure::Measure;
use crate::error::Result;
use crate::limits::{Buffer, Limits};
use crate::position::Board;
use crate::rules::convention::{Blocking, Convention};
use crate::rules::moves::MoveSet;
use crate::rules::region::Region;

#[test]
fn bytes_and_packed_cells_follow_the_rules() -> Result<()> {
    let (moves, board) = (MoveSet::new().ray(2, 1)?.leap(0, 1)?.leap(3, 0)?, Board::new(81, 70));
    let blocking = Some(Blocking { k: 3, only: None });
    for (misere, blocking) in
        [(false, None), (true, None), (false, blocking.clone()), (true, blocking)]
    {
        let convention = Convention { misere, blocking };
        let expected =
            naive(&moves, &Region::default(), &Measure::Outcome(convention.clone()), board);
        for memory in [5000, 50_000] {
            let (meter, rows) =
                (&mut Limits::new().with_memory(memory).meter(), &mut Buffer::new());
            let mut table = OutcomeTable::new(convention.clone(), board, board.width, meter);
            table.cover(board.width, meter)?;
            let holds_bytes = meter.afford_memory(u128::from(memory) - board.cells() / 2).is_err();
            assert_eq!(holds_bytes, memory == 50_000);
            for x in 1..=board.width {
                rows.clear();
                assert!(!table.advance(&moves, x * board.height, rows, meter)?);
            }
            assert!(expected.iter().all(|(at, value)| table.value(at) == Some(value.0 as u32)));
        }
    }
    Ok(())
}
