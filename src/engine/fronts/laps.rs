//! All the passes over a board, on any number of threads.
//!
//! A pass needs nothing of the one before it but the strips that that one has left. So a thread takes
//! a *lap* of several passes over each strip while its tiles are in the cache, and the next thread
//! follows with the next lap. A thread locks each *stretch* of strips before it lets go of the last,
//! so no lap overtakes another. Every tile meets the passes in order, whatever the number of threads.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::{io, thread};

use fearless_simd::{Level, dispatch};

use super::pass::{Course, Pass, Strip};
use super::play::Play;
use super::tiling::SIDE;
use super::words::Layout;
use crate::error::Result;
use crate::limits::{Buffer, Lease, Meter};

/// The most passes in a lap, and the strips in a stretch.
const LAP: usize = 8;
const STRETCH: usize = 8;

/// Settles `tiles`, which has those of each strip in turn, with the vector instructions of `level`.
pub(super) fn settle<P: Play>(
    play: &P,
    layout: &Layout,
    mut tiles: &mut [P::Tile],
    level: Level,
    meter: &mut Meter,
) -> Result<()> {
    let (shape, course) = (layout.shape, Course::new(play, layout, meter)?);
    let open_words = (shape.width.min(shape.height) / SIDE + 3).div_ceil(64);
    let mut open = Buffer::filled(0, shape.strips() as u128 * open_words as u128, meter)?;
    let strips = open.chunks_mut(open_words).enumerate().map(|(number, open)| {
        let tiles = tiles.split_off_mut(..shape.tiles(number).len()).expect("all tiles are there");
        (0..tiles.len()).for_each(|tile| open[tile / 64] |= 1 << (tile % 64));
        Strip { number, tiles, open }
    });
    let mut strips = Buffer::collect(strips, meter)?;
    let stretches = Buffer::collect(strips.chunks_mut(STRETCH).map(Mutex::new), meter)?;

    // The passes of a lap take less memory than the tiles. A thread needs a lap, and room to follow.
    let pass_bytes = (layout.words() * size_of::<P::Word>()) as u128;
    let tile_bytes = shape.tile_count() * size_of::<P::Tile>() as u128;
    let mut lap =
        (tile_bytes / pass_bytes.max(1)).clamp(1, LAP.min(play.passes()) as u128) as usize;
    if meter.afford_memory(2 * lap as u128 * pass_bytes).is_err() {
        lap = 1;
    }
    let useful = play.passes().div_ceil(lap).min(shape.width.min(shape.height) / (STRETCH * SIDE));
    let threads = meter.limits().threads().get().min(useful);
    let new_lap =
        |meter: &mut Meter| (0..lap).map(|_| Pass::new(&course, meter)).collect::<Result<Vec<_>>>();
    let (mut own, mut others) = (new_lap(meter)?, Vec::new());
    while others.len() + 1 < threads && meter.afford_memory(2 * lap as u128 * pass_bytes).is_ok() {
        others.push(new_lap(meter)?);
    }
    let _lists = Lease::new(pass_bytes / 64 * (lap * (1 + others.len())) as u128, meter)?;

    let race = Race {
        course: &course,
        stretches: &stretches,
        passes: Mutex::new(0..play.passes()),
        level,
    };
    let (unpaid, is_stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    let total = (play.passes().div_ceil(lap) * stretches.len()) as u64;
    // The other threads may take every lap, and then this one has nothing more to report.
    meter.report(0, total);
    let mut result = Ok(());
    thread::scope(|scope| {
        for passes in &mut others {
            let follow = || {
                race.run(passes, &mut |steps, _| {
                    unpaid.fetch_add(steps, Relaxed);
                    !is_stopped.load(Relaxed)
                });
            };
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, follow) {
                let reason = format!("cannot start so many threads: {error}");
                result = Err(io::Error::new(error.kind(), reason).into());
                return is_stopped.store(true, Relaxed);
            }
        }
        // The calling thread keeps the meter for all.
        race.run(&mut own, &mut |steps, done| {
            meter.report(done, total);
            result = meter.spend(steps + unpaid.swap(0, Relaxed));
            is_stopped.store(result.is_err(), Relaxed);
            result.is_ok()
        });
    });
    result?;
    meter.report(total, total);
    meter.spend(unpaid.into_inner())
}

/// What the threads share.
struct Race<'a, 'b, 'c, P: Play> {
    course: &'a Course<'a, P>,
    stretches: &'a [Mutex<&'b mut [Strip<'c, P::Tile>]>],
    /// Those that no thread has taken.
    passes: Mutex<Range<usize>>,
    level: Level,
}

impl<P: Play> Race<'_, '_, '_, P> {
    /// Takes laps until one finds no open cell. After each stretch it tells `goes_on` the steps that
    /// it took, and how many stretches all laps up to this one have had.
    ///
    /// It gives `None` if it is stopped, or if another thread has panicked.
    fn run(
        &self,
        passes: &mut [Pass<P::Word>],
        goes_on: &mut dyn FnMut(u64, u64) -> bool,
    ) -> Option<()> {
        let (course, lap) = (self.course, passes.len());
        loop {
            let mut untaken = self.passes.lock().ok()?;
            let numbers = untaken.start..untaken.end.min(untaken.start + lap);
            if numbers.is_empty() {
                return Some(());
            }
            untaken.start = numbers.end;
            let mut stretch = self.stretches[0].lock().ok()?;
            drop(untaken);

            let (done, passes) =
                (numbers.start / lap * self.stretches.len(), &mut passes[..numbers.len()]);
            let mut steps =
                passes.iter_mut().zip(numbers).map(|(pass, n)| pass.start(course, n)).sum();
            let mut has_begun = false;
            for index in 0..self.stretches.len() {
                if index > 0 {
                    stretch = self.stretches[index].lock().ok()?;
                }
                for strip in stretch.iter_mut() {
                    has_begun |= strip.open.iter().any(|&open| open != 0);
                    for pass in passes.iter_mut().filter(|_| has_begun) {
                        steps += dispatch!(self.level, _ => pass.cross(course, strip));
                    }
                }
                goes_on(std::mem::take(&mut steps), (done + index) as u64).then_some(())?;
            }
            if !has_begun {
                return Some(());
            }
        }
    }
}
