//! Every way in which the crate refuses.

use std::{fmt::Display, io};

use num_bigint::BigUint;

/// The result of any call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. The message names the cause and the values behind it.
///
/// Match a variant with `..`, as in `Error::MemoryLimit { .. }`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A move would leave both heaps as they are.
    #[error("{kind} (0, 0) takes nothing: a move must lower a heap")]
    #[non_exhaustive]
    ZeroMove {
        /// The kind of move, such as `"ray"`.
        kind: &'static str,
    },

    /// A parameter lies outside the definition of a game or a number.
    #[error("{name} is {value}, but {requirement}")]
    #[non_exhaustive]
    InvalidParameter {
        /// Which parameter.
        name: &'static str,
        /// What was given.
        value: String,
        /// What the definition asks for.
        requirement: String,
    },

    /// The text names no game or modifier.
    #[error("unknown game or modifier {name:?}; the known ones are {known}")]
    #[non_exhaustive]
    UnknownGame {
        /// What was given.
        name: String,
        /// The names that would have been understood.
        known: String,
    },

    /// The text could not be read.
    #[error("cannot read {text:?}: {reason}")]
    #[non_exhaustive]
    Syntax {
        /// The text, cut short if it is long.
        text: String,
        /// What is wrong with it.
        reason: String,
    },

    /// A line of a file could not be read.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    BrokenLine {
        /// The line's number, from 1.
        line: u64,
        /// What is wrong with it.
        reason: String,
    },

    /// The input is past a fixed limit of size or nesting.
    #[error("{what} is past the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The quantity that is limited.
        what: &'static str,
        /// The most that is accepted.
        limit: u64,
    },

    /// The work needs more memory than [`Limits`](crate::Limits) allows.
    #[error(
        "this needs at least {} of memory, past the limit of {}{}",
        Bytes(*needed), Bytes(*limit),
        if self.is_hopeless() { " and past any machine" } else { "; raise it with Limits::with_memory" }
    )]
    #[non_exhaustive]
    MemoryLimit {
        /// A lower bound on the bytes needed, saturated at `u64::MAX`.
        needed: u64,
        /// The limit, in bytes.
        limit: u64,
    },

    /// The system refused memory that the limit allowed.
    #[error("the system could not provide {} of memory", Bytes(*needed))]
    #[non_exhaustive]
    OutOfMemory {
        /// The bytes asked for.
        needed: u64,
    },

    /// The work needs more steps than [`Limits`](crate::Limits) allows.
    #[error(
        "this needs more than the limit of {limit} steps{}",
        if self.is_hopeless() { ", and would take years" } else { "; raise it with Limits::with_steps" }
    )]
    #[non_exhaustive]
    StepLimit {
        /// A lower bound on the steps needed, saturated at `u64::MAX`.
        needed: u64,
        /// The limit, in steps.
        limit: u64,
    },

    /// The work was stopped through a [`CancelToken`](crate::CancelToken).
    #[error("cancelled")]
    Cancelled,

    /// The work was stopped at the [deadline](crate::Limits::with_deadline).
    #[error("the deadline has passed")]
    DeadlinePassed,

    /// An exact result does not fit a machine word.
    #[error("{what} does not fit in 64 bits")]
    #[non_exhaustive]
    Overflow {
        /// The quantity that does not fit.
        what: &'static str,
    },

    /// Play can return to a position, so the game need not end.
    #[error("play can return to a position after {length} move(s), so the game need not end")]
    #[non_exhaustive]
    Cycle {
        /// The number of moves in the cycle that was found.
        length: u64,
    },

    /// The position is not one of the game's.
    #[error("{position} is off the board: {reason}")]
    #[non_exhaustive]
    OffBoard {
        /// The position, cut short if it is long.
        position: String,
        /// The rule that excludes it.
        reason: String,
    },

    /// The question, or the modifier, has no meaning for these rules.
    #[error("{question} does not apply: {reason}")]
    #[non_exhaustive]
    NotApplicable {
        /// What was asked for.
        question: &'static str,
        /// Why it does not apply.
        reason: String,
    },

    /// The question has an answer, but no exact method reaches it.
    #[error("no exact method reaches this answer: {reason}")]
    #[non_exhaustive]
    OutOfReach {
        /// Where the methods stop.
        reason: String,
    },

    /// An automaton that was to be proved right is wrong about a position.
    #[error(
        "the automaton of {} is wrong: it {} ({}, {})",
        if *value == 0 { "the P-positions".into() } else { format!("Grundy value {value}") },
        if *is_accepted { "accepts" } else { "rejects" }, excerpt(x), excerpt(y)
    )]
    #[non_exhaustive]
    WrongAutomaton {
        /// The Grundy value whose cells it should accept, or 0 for the P-positions.
        value: u64,
        /// The first heap of that position.
        x: BigUint,
        /// The second heap.
        y: BigUint,
        /// Whether the automaton accepts it.
        is_accepted: bool,
    },

    /// The square root of a negative number.
    #[error("the radicand {radicand} is negative, so its square root is not real")]
    #[non_exhaustive]
    NegativeRadicand {
        /// The number under the root.
        radicand: String,
    },

    /// A division by zero.
    #[error("the denominator is zero")]
    ZeroDenominator,

    /// Arithmetic on numbers from two different quadratic fields.
    #[error("{left} and {right} lie in different quadratic fields")]
    #[non_exhaustive]
    MixedFields {
        /// The left operand.
        left: String,
        /// The right operand.
        right: String,
    },

    /// A Beatty sequence with a slope of zero or less.
    #[error("the slope {slope} is not positive")]
    #[non_exhaustive]
    SlopeNotPositive {
        /// The slope.
        slope: String,
    },

    /// Two sequences do not hold each positive integer exactly once.
    #[error("{first} and {second} are not complementary")]
    #[non_exhaustive]
    NotComplementary {
        /// The first sequence.
        first: String,
        /// The second sequence.
        second: String,
    },

    /// A position or move has the wrong number of heaps.
    #[error("expected {expected} heaps, but found {found}")]
    #[non_exhaustive]
    MixedDimensions {
        /// The game's number of heaps.
        expected: usize,
        /// The number given.
        found: usize,
    },

    /// A move of a vector game does not lower the total.
    #[error("the sum of the vector {vector:?} is not negative, so play need not end")]
    #[non_exhaustive]
    SumNotNegative {
        /// The move.
        vector: Vec<i64>,
    },

    /// Reading or writing failed.
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The category of the failure.
        kind: io::ErrorKind,
        /// The system's description.
        message: String,
    },
}

impl Error {
    /// An [`InvalidParameter`](Self::InvalidParameter), which reads as "`name` is `value`, but
    /// `requirement`".
    pub fn invalid_parameter(
        name: &'static str,
        value: impl Display,
        requirement: impl Into<String>,
    ) -> Self {
        Self::InvalidParameter { name, value: excerpt(value), requirement: requirement.into() }
    }

    /// Whether the caller has stopped the work, so that no other way to the answer may be tried.
    pub(crate) fn is_interruption(&self) -> bool {
        matches!(self, Self::Cancelled | Self::DeadlinePassed)
    }

    /// Whether it is a limit that nobody could raise far enough.
    pub(crate) fn is_hopeless(&self) -> bool {
        /// 64 TiB, and some three years of steps.
        const MOST_BYTES: u64 = 1 << 46;
        const MOST_STEPS: u64 = 1 << 56;
        matches!(
            self,
            Self::MemoryLimit { needed: MOST_BYTES.., .. }
                | Self::StepLimit { needed: MOST_STEPS.., .. }
        )
    }

    pub(crate) fn syntax(text: &str, reason: impl Into<String>) -> Self {
        Self::Syntax { text: excerpt(text), reason: reason.into() }
    }

    /// An [`OffBoard`](Self::OffBoard), for your own [`Game::validate`](crate::Game::validate).
    pub fn off_board(position: impl Display, reason: impl Into<String>) -> Self {
        Self::OffBoard { position: excerpt(position), reason: reason.into() }
    }

    pub(crate) fn not_applicable(question: &'static str, reason: impl Into<String>) -> Self {
        Self::NotApplicable { question, reason: reason.into() }
    }

    pub(crate) fn out_of_reach(reason: impl Into<String>) -> Self {
        Self::OutOfReach { reason: reason.into() }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io { kind: error.kind(), message: error.to_string() }
    }
}

/// The start of `value`'s text, so that a million digits do not end up in a message.
pub(crate) fn excerpt(value: impl Display) -> String {
    const CHARACTERS: usize = 60;
    let mut text = value.to_string();
    if let Some((end, _)) = text.char_indices().nth(CHARACTERS) {
        text.truncate(end);
        text.push('…');
    }
    text
}

/// An amount of memory, shown to a tenth of the largest unit that fits.
struct Bytes(u64);

impl Display for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let power = self.0.max(1).ilog2() / 10;
        let tenths = (u128::from(self.0) * 10) >> (10 * power);
        let unit = UNITS[power as usize];
        match tenths % 10 {
            0 => write!(f, "{} {unit}", tenths / 10),
            tenth => write!(f, "{}.{tenth} {unit}", tenths / 10),
        }
    }
}
