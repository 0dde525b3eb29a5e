//! The table of a game with rook moves, 64 values at a time.
//!
//! The cells of value `g` are the P-positions of the board without the cells of lower values. A
//! *pass* sieves 64 such layers at once: each line of the board has one word, and an open cell takes
//! the lowest bit that its lines lack. The pass skips the cells that are settled and those on a line
//! whose word is full, 64 or 4096 rows at a time. That leaves a few probes a cell, where a scan of
//! whole sets of values reads more words the larger the board is.
//!
//! A pass needs nothing of the one before but the columns that it has finished with. So blocks of
//! columns travel round a ring of threads, and each thread runs one pass of each lap.

mod block;
mod found;
mod lines;
mod pass;
mod plan;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use self::block::{Block, Open};
use self::pass::Pass;
use self::plan::Plan;
use super::cells::{Cells, Code, each_width};
use super::frame::Frame;
use super::table::Layout;
use crate::error::Result;
use crate::limits::Meter;

/// The fewest columns in a block, so that handing it on costs little beside a pass over it.
const BLOCK_COLUMNS: usize = 128;

/// The values on the frame's board, or `None` if this method does not suit the game.
pub(super) fn fill(frame: &Frame, meter: &mut Meter) -> Result<Option<(Layout, Cells)>> {
    let Some(plan) = Plan::new(frame, meter)? else { return Ok(None) };
    let count = plan.cells_before(plan.board.width as usize);
    let least = if frame.is_whole() { plan.cell_steps() } else { frame.region_steps() };
    meter.afford_steps(count as u128 * u128::from(least))?;
    let mut cells = Cells::with_capacity(count as u128, frame.bound, meter)?;
    each_width!(&mut cells, codes => settle(codes, &plan, frame, meter))?;
    let layout = if plan.folded { Layout::Folded } else { frame.layout() };
    meter.free(plan.marks);
    Ok(Some((layout, cells)))
}

/// Fills `codes`, which is empty and has room for the table.
fn settle<T: Code>(
    codes: &mut Vec<T>,
    plan: &Plan,
    frame: &Frame,
    meter: &mut Meter,
) -> Result<()> {
    let mut own = Pass::new(plan, meter)?;
    let blocks = blocks(codes, plan, frame, meter)?;
    // A thread whose state does not fit the memory limit is done without.
    let threads = meter.limits().threads().get().min(blocks.len() / 2);
    let mut others: Vec<_> = (1..threads).map_while(|_| Pass::new(plan, meter).ok()).collect();
    thread::scope(|scope| {
        // A thread ends when a neighbour has hung up, so any return from here ends them all.
        let (first, mut inbox) = channel();
        for pass in &mut others {
            let (outbox, next) = channel();
            let inbox = std::mem::replace(&mut inbox, next);
            thread::Builder::new().spawn_scoped(scope, move || follow(pass, inbox, outbox))?;
        }
        lead(&mut own, blocks, inbox, first, meter)
    })?;
    others.into_iter().chain([own]).for_each(|pass| pass.free(meter));
    Ok(())
}

/// Cuts the table into blocks whose cells are all open. Every pass is handed every block to its
/// right, so a wide board gets no more blocks than it has rows.
fn blocks<'a, T: Code>(
    codes: &'a mut Vec<T>,
    plan: &Plan,
    frame: &Frame,
    meter: &mut Meter,
) -> Result<Vec<Block<'a, T>>> {
    let width = plan.board.width as usize;
    let block_width = BLOCK_COLUMNS.max(width / plan.board.height as usize);
    let mut opens = Vec::new();
    for start in (0..width).step_by(block_width) {
        let columns = start..width.min(start + block_width);
        opens.push((columns.clone(), Open::new(columns.clone(), plan, frame, meter)?));
        codes.resize(plan.cells_before(columns.end), T::ABSENT);
    }
    let mut rest = &mut codes[..];
    let blocks = opens.into_iter().map(|(columns, open)| {
        let count = plan.cells_before(columns.end) - plan.cells_before(columns.start);
        let cells;
        (cells, rest) = std::mem::take(&mut rest).split_at_mut(count);
        Block { columns, cells, open, passes: 0, steps: 0, settled: 0 }
    });
    Ok(blocks.collect())
}

/// The calling thread's place in the ring. It also keeps the meter, and retires the finished blocks
/// from the left.
fn lead<'a, T: Code>(
    pass: &mut Pass,
    blocks: Vec<Block<'a, T>>,
    inbox: Receiver<Block<'a, T>>,
    outbox: Sender<Block<'a, T>>,
    meter: &mut Meter,
) -> Result<()> {
    let total = blocks.iter().map(|block| block.open.count()).sum();
    let (mut settled, mut retired_columns) = (0, 0);
    for mut block in blocks.into_iter().chain(inbox) {
        meter.spend(std::mem::take(&mut block.steps))?;
        settled += std::mem::take(&mut block.settled);
        meter.report(settled, total);
        if block.columns.start == retired_columns && block.open.first_column().is_none() {
            retired_columns = block.columns.end;
            block.open.free(meter);
            if retired_columns == pass.width() {
                break;
            }
        } else {
            pass.visit(&mut block);
            // Only a thread that panicked hangs up first, and the scope passes that panic on.
            if outbox.send(block).is_err() {
                break;
            }
        }
    }
    Ok(())
}

fn follow<'a, T: Code>(
    pass: &mut Pass,
    inbox: Receiver<Block<'a, T>>,
    outbox: Sender<Block<'a, T>>,
) {
    for mut block in inbox {
        pass.visit(&mut block);
        if outbox.send(block).is_err() {
            break;
        }
    }
}
