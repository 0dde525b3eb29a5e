//! Any two-heap [`Rules`] as lists of options, which is how the dense engine reads them.

mod columns;

use std::ops::ControlFlow;

pub(crate) use self::columns::source;
use crate::engine::dense::kernels::Kernels;
use crate::engine::digraph::{Digraph, is_on_board};
use crate::error::Result;
use crate::limits::Meter;
use crate::position::Position;
use crate::rules::Rules;

/// The steps to pass over an option that is off the board.
const SKIP_STEPS: u64 = 10;

/// The fastest kernels for `rules`: those of the game's own type, where no option is filtered out.
pub(crate) fn kernels_of(rules: &Rules) -> &dyn Kernels {
    own_kernels(rules).filter(|_| rules.region.is_whole()).unwrap_or(rules)
}

fn own_kernels(rules: &Rules) -> Option<&dyn Kernels> {
    rules.book()?.kernels()
}

impl Digraph for Rules {
    type Position = Position;

    fn each_option(
        &self,
        &from: &Position,
        meter: &mut Meter,
        mut visit: impl FnMut(Position, &mut Meter) -> ControlFlow<()>,
    ) -> Result<()> {
        let (is_whole, mut spent) = (self.region.is_whole(), Ok(()));
        let mut filtered = |option, meter: &mut Meter| {
            if is_whole || self.region.contains(option) {
                return visit(option, meter);
            }
            spent = meter.spend(SKIP_STEPS);
            if spent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if let Some(kernels) = own_kernels(self) {
            kernels.show_options(from, meter, &mut filtered)?;
        } else if let Some(moves) = self.move_set() {
            moves.show_options(from, meter, &mut filtered)?;
        } else {
            let options = self.options(from, meter)?;
            let _ = options.iter().try_for_each(|&option| visit(option, meter));
        }
        spent
    }

    fn includes(&self, &at: &Position) -> Result<bool> {
        Ok(self.region.contains(at)
            && self.book().map_or(Ok(true), |book| is_on_board(book.validate(&at.to_point())))?)
    }
}
