//! Depth-first evaluation of a game's positions, with its own stack in place of the call stack.

use std::collections::HashMap;
use std::hash::Hash;

use crate::error::{Error, Result};
use crate::limits::Meter;

/// What one look-up in the table costs, in steps.
const LOOKUP_STEPS: u64 = 50;

#[derive(Clone, Copy, Debug)]
enum Slot<V> {
    /// On the stack, at this depth.
    Open(usize),
    Done(V),
}

/// A position whose options are being evaluated. They start at `first` on the stack of options.
struct Frame<P> {
    position: P,
    first: usize,
    next: usize,
}

/// How the value of a position follows from those of its options.
pub(crate) trait Recurrence {
    type Position: Clone + Eq + Hash;
    type Value: Copy;

    /// Appends the options of `position` to `options`, each through [`add`](Self::add).
    fn expand(
        &self,
        position: &Self::Position,
        options: &mut Vec<Self::Position>,
        meter: &mut Meter,
    ) -> Result<()>;

    fn combine(&self, values: &[Self::Value]) -> Self::Value;

    /// As in [`Game::bytes_owned`](crate::Game::bytes_owned).
    fn bytes_owned(&self, _position: &Self::Position) -> u64 {
        0
    }

    /// Appends `option`, and counts what it owns.
    #[inline]
    fn add(
        &self,
        option: Self::Position,
        options: &mut Vec<Self::Position>,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.adopt(self.bytes_owned(&option))?;
        meter.push(options, option)
    }
}

/// The values found so far.
#[derive(Clone, Debug)]
pub(crate) struct Memo<P, V> {
    slots: HashMap<P, Slot<V>>,
}

impl<P: Clone + Eq + Hash, V: Copy> Memo<P, V> {
    pub(crate) fn new() -> Self {
        Self { slots: HashMap::new() }
    }

    /// The value of `root`. Everything that play can reach from it is evaluated, so that a cycle is
    /// found wherever it is. An error loses no finished value.
    pub(crate) fn evaluate<R>(&mut self, rules: &R, root: &P, meter: &mut Meter) -> Result<V>
    where
        R: Recurrence<Position = P, Value = V>,
    {
        let (mut frames, mut options, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let result = self.descend(rules, root, &mut frames, &mut options, &mut values, meter);
        for frame in &frames {
            self.slots.remove(&frame.position);
            meter.release(rules.bytes_owned(&frame.position).saturating_mul(2));
        }
        options.iter().for_each(|option| meter.release(rules.bytes_owned(option)));
        meter.free(frames);
        meter.free(options);
        meter.free(values);
        result
    }

    fn descend<R>(
        &mut self,
        rules: &R,
        root: &P,
        frames: &mut Vec<Frame<P>>,
        options: &mut Vec<P>,
        values: &mut Vec<V>,
        meter: &mut Meter,
    ) -> Result<V>
    where
        R: Recurrence<Position = P, Value = V>,
    {
        // `frames` is a line of play from the root. Each frame's options lie above its parent's,
        // and `values` holds, frame by frame, the values of the options before its `next`.
        loop {
            meter.spend(LOOKUP_STEPS)?;
            let wanted = frames.last().map_or(Some(root), |frame| options.get(frame.next));
            let value = match wanted.map(|position| (position, self.slots.get(position))) {
                Some((_, Some(&Slot::Done(value)))) => value,
                Some((_, Some(&Slot::Open(depth)))) => {
                    return Err(Error::Cycle { length: (frames.len() - depth) as u64 });
                }
                Some((position, None)) => {
                    let (position, first) = (position.clone(), options.len());
                    self.make_room(meter)?;
                    rules.expand(&position, options, meter)?;
                    // One copy stays in the table, and one is the frame's.
                    meter.adopt(rules.bytes_owned(&position).saturating_mul(2))?;
                    meter.push(frames, Frame { position: position.clone(), first, next: first })?;
                    self.slots.insert(position, Slot::Open(frames.len() - 1));
                    continue;
                }
                None => {
                    let Frame { position, first, next } = frames.pop().expect("a frame has ended");
                    let own = values.len() - (next - first);
                    let value = rules.combine(&values[own..]);
                    values.truncate(own);
                    options
                        .drain(first..)
                        .for_each(|option| meter.release(rules.bytes_owned(&option)));
                    meter.release(rules.bytes_owned(&position));
                    self.slots.insert(position, Slot::Done(value));
                    value
                }
            };
            let Some(parent) = frames.last_mut() else { return Ok(value) };
            parent.next += 1;
            meter.push(values, value)?;
        }
    }

    fn make_room(&mut self, meter: &mut Meter) -> Result<()> {
        let len = self.slots.len();
        if len % 4096 == 4095 {
            meter.report_steps();
        }
        if len + 1 >= self.slots.capacity() {
            let (extra, slot) = (len.max(16), size_of::<(P, Slot<V>)>() + 1);
            let needed = (extra * slot) as u64 * 8 / 7;
            meter.claim(needed.into())?;
            self.slots.try_reserve(extra).map_err(|_| Error::OutOfMemory { needed })?;
        }
        Ok(())
    }
}
