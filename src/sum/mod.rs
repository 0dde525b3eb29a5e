//! Sums of games: a move is a move in any one of them.

mod component;
mod components;

use num_bigint::BigUint;

use self::component::Component;
use self::components::{Components, Parts};
use crate::arith::Int;
use crate::arith::heap::Sealed as _;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Lease, Limits};
use crate::nimber::Nimber;
use crate::position::Outcome;

/// Games side by side, in normal play. A move is a move in any one of them.
///
/// The components are a tuple of up to eight [`Summand`]s of any types, or an array or `Vec` of one
/// type. A position is the matching tuple, array or `Vec` of their positions. Each component answers
/// by its own best method and under its own limits, so a sum reaches as far as they do, and costs one
/// or two questions to each.
///
/// Every question can fail as a component's Grundy value does, or with [`Error::MixedDimensions`]
/// for a `Vec` of the wrong length.
///
/// ```
/// use wythoff::games::{MultiNim, Wythoff};
/// use wythoff::{GameSum, Nimber, Position};
///
/// let mut sum = GameSum::new((Wythoff, MultiNim::new()));
/// let at = (Position::new(3, 4), vec![1 << 40, 1 << 40, 3]);
/// assert_eq!(sum.grundy(&at)?, Nimber::new(1));
///
/// let win = sum.winning_move(&at)?.expect("the value is not zero");
/// assert_eq!(win.component(), 1);
/// assert_eq!(win.position().1, [1 << 40, 1 << 40, 2]);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameSum<C> {
    components: C,
    limits: Limits,
}

/// A move in a [`GameSum`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SumMove<P> {
    component: usize,
    position: P,
}

impl<P> SumMove<P> {
    /// The component that it is made in, counted from 0.
    #[must_use]
    pub fn component(&self) -> usize {
        self.component
    }

    /// The position of the whole sum after it.
    #[must_use]
    pub fn position(&self) -> &P {
        &self.position
    }

    /// [`position`](Self::position), to play on from.
    #[must_use]
    pub fn into_position(self) -> P {
        self.position
    }
}

/// A component of a [`GameSum`], with positions of type `P`. Sealed.
///
/// | Component | Position |
/// |---|---|
/// | whatever has [`Solve`](crate::Solve) | [`Position`](crate::Position), with either type of heap |
/// | a [`Search`](crate::Search) of any [`Game`](crate::Game), or `&mut` one | the game's |
/// | [`MultiNim`](crate::games::MultiNim) | a `Vec` of either type of heap |
/// | [`FibonacciNim`](crate::games::FibonacciNim) | its own, with either type of heap |
/// | another `GameSum` | its own |
pub trait Summand<P>: Component<P> {}

impl<P, S: Component<P>> Summand<P> for S {}

/// A tuple, array or `Vec` of [`Summand`]s, whose positions together are a `P`. Sealed.
pub trait Summands<P>: Components<P> {}

impl<P, S: Components<P>> Summands<P> for S {}

impl<C> GameSum<C> {
    /// The sum of `components`.
    pub fn new(components: C) -> Self {
        Self { components, limits: Limits::new() }
    }

    /// Sets the limits on a list of moves, each of which holds a whole position. The components keep
    /// their own.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The components.
    pub fn components(&self) -> &C {
        &self.components
    }

    /// Who wins from `position`. If the others cancel, one component needs only its outcome.
    ///
    /// # Errors
    /// See [`GameSum`].
    pub fn outcome<P>(&mut self, position: &P) -> Result<Outcome>
    where
        C: Summands<P>,
    {
        self.sealed_is_p(position).map(Outcome::p_if)
    }

    /// The Grundy value of `position`: the nim-sum of its components' values.
    ///
    /// # Errors
    /// [`Error::Overflow`] for a value that needs [`big_grundy`](Self::big_grundy). See also
    /// [`GameSum`].
    pub fn grundy<P>(&mut self, position: &P) -> Result<Nimber>
    where
        C: Summands<P>,
    {
        u64::from_int(self.sealed_value(position)?).map(Nimber)
    }

    /// [`grundy`](Self::grundy), of any size.
    ///
    /// # Errors
    /// See [`GameSum`].
    pub fn big_grundy<P>(&mut self, position: &P) -> Result<Nimber<BigUint>>
    where
        C: Summands<P>,
    {
        BigUint::from_int(self.sealed_value(position)?).map(Nimber)
    }

    /// Every move from `from` to a P-position, by component and then in that component's order.
    ///
    /// # Errors
    /// A component cannot list its moves to the value that is needed. See also [`GameSum`].
    pub fn winning_moves<P>(&mut self, from: &P) -> Result<Vec<SumMove<P>>>
    where
        C: Summands<P>,
    {
        self.moves_to(from, &Int::ZERO)
    }

    /// Some move from `from` to a P-position, or `None` if there is none. It asks only a component
    /// whose value must fall, so it reaches further than [`winning_moves`](Self::winning_moves).
    ///
    /// # Errors
    /// See [`GameSum`].
    pub fn winning_move<P>(&mut self, from: &P) -> Result<Option<SumMove<P>>>
    where
        C: Summands<P>,
    {
        let (mut parts, mut refusal) = (self.components.sealed_parts(from)?, None);
        for (component, value, wanted) in targets(&mut parts, &Int::ZERO)? {
            if wanted > value {
                continue;
            }
            match parts[component].moves(from, &wanted) {
                Ok(mut moves) => {
                    return Ok(moves.next().map(|position| SumMove { component, position }));
                }
                Err(error) if is_beyond_reach(&error) => refusal = refusal.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        refusal.map_or(Ok(None), Err)
    }

    fn moves_to<P>(&mut self, from: &P, value: &Int) -> Result<Vec<SumMove<P>>>
    where
        C: Summands<P>,
    {
        let (meter, bytes) = (&mut self.limits.meter(), self.sealed_bytes(from));
        let mut parts = self.components.sealed_parts(from)?;
        let (mut moves, mut owned) = (Buffer::new(), Lease::default());
        for (component, _, wanted) in targets(&mut parts, value)? {
            for position in parts[component].moves(from, &wanted)? {
                owned.grow(bytes.into(), meter)?;
                meter.spend(10 + bytes / 2)?;
                moves.push(SumMove { component, position }, meter)?;
            }
        }
        Ok(moves.into_vec())
    }
}

/// The components that could bring the sum to `goal`: the index of each, the value that it has, and
/// the one that it must take.
fn targets<P>(parts: &mut Parts<'_, P>, goal: &Int) -> Result<Vec<(usize, Int, Int)>> {
    let values = parts.iter_mut().map(|part| part.value()).collect::<Result<Vec<_>>>()?;
    let change = values.iter().fold(goal.clone(), |sum, value| sum.xor(value));
    let targets = values.into_iter().enumerate().map(|(index, value)| {
        let wanted = value.xor(&change);
        (index, value, wanted)
    });
    Ok(targets.filter(|(_, value, wanted)| value != wanted).collect())
}

impl<P, C: Components<P>> Component<P> for GameSum<C> {
    fn sealed_value(&mut self, at: &P) -> Result<Int> {
        let mut parts = self.components.sealed_parts(at)?;
        parts.iter_mut().try_fold(Int::ZERO, |sum, part| Ok(sum.xor(&part.value()?)))
    }

    fn sealed_is_p(&mut self, at: &P) -> Result<bool> {
        // `unknown` is the refusal of the one value that is missing, which is not zero.
        let (mut sum, mut unknown) = (Int::ZERO, None);
        for mut part in self.components.sealed_parts(at)? {
            match part.value() {
                Ok(value) => sum = sum.xor(&value),
                Err(error) => match is_beyond_reach(&error).then(|| part.is_p()) {
                    Some(Ok(true)) => {}
                    Some(Ok(false)) if unknown.is_none() => unknown = Some(error),
                    _ => return Err(error),
                },
            }
        }
        match unknown {
            Some(error) if sum != Int::ZERO => Err(error),
            unknown => Ok(unknown.is_none() && sum == Int::ZERO),
        }
    }

    fn sealed_moves(&mut self, from: &P, value: &Int) -> Result<Vec<P>> {
        Ok(self.moves_to(from, value)?.into_iter().map(SumMove::into_position).collect())
    }

    fn sealed_bytes(&mut self, at: &P) -> u64 {
        self.components.sealed_parts(at).into_iter().flatten().map(|mut part| part.bytes()).sum()
    }
}

/// Whether `error` says only that an answer is too hard to find.
fn is_beyond_reach(error: &Error) -> bool {
    use Error::{MemoryLimit, OutOfMemory, OutOfReach, StepLimit};
    matches!(error, OutOfReach { .. } | MemoryLimit { .. } | StepLimit { .. } | OutOfMemory { .. })
}
