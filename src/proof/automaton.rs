//! A set of positions, as an automaton.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use crate::arith::heap::Heap;
use crate::automata::{Automaton, Letter, Numeration, Tracks};
use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::position::AsPosition;

/// A finite automaton that accepts a set of positions. On its own it claims nothing about a game.
///
/// It starts in state 0, and reads a digit of `x` and a digit of `y` at each step, highest first. The
/// shorter heap is padded with leading zeros. It rejects as soon as it has no transition.
///
/// It is minimal, and its states are numbered breadth first. So two in one numeration are equal
/// exactly when their sets are.
///
/// ```
/// use wythoff::Position;
/// use wythoff::proof::{Numeration, PairAutomaton};
///
/// let equal = PairAutomaton::new(Numeration::BINARY, [0], [(0, [0, 0], 0), (0, [1, 1], 0)])?;
/// assert!(equal.accepts(Position::new(12, 12))? && !equal.accepts(Position::new(12, 13))?);
/// # Ok::<(), wythoff::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PairAutomaton {
    pub(super) set: Automaton,
}

impl PairAutomaton {
    /// The automaton with these accepting states and transitions `(from, digits, to)`, made minimal.
    ///
    /// # Errors
    /// A digit is too large, a state has two transitions on the same digits, it accepts digits that
    /// are not greedy, leading zeros matter to it, or minimising passes the default [`Limits`].
    pub fn new(
        numeration: Numeration,
        accepting: impl IntoIterator<Item = u32>,
        transitions: impl IntoIterator<Item = (u32, [u8; 2], u32)>,
    ) -> Result<Self> {
        let mut machine =
            Machine { accepting: accepting.into_iter().collect(), ..Machine::default() };
        for (from, digits @ [x, y], to) in transitions {
            let requirement = if x.max(y) >= numeration.radix() {
                format!("the largest digit is {}", numeration.radix() - 1)
            } else if !machine.lead(from, Letter::pair(x, y), &[to]) {
                "another leaves that state on the same digits".into()
            } else {
                continue;
            };
            let transition = format!("from state {from} on {digits:?} to {to}");
            return Err(Error::invalid_parameter("a transition", transition, requirement));
        }
        let meter = &mut Limits::new().meter();
        let set = machine.words(numeration, 0, meter)?;
        if !set.is_set_of_pairs(meter)? {
            let requirement = "it must accept greedy digits alone, after any number of zeros";
            let found = "no set of positions";
            return Err(Error::invalid_parameter("the automaton", found, requirement));
        }
        Ok(Self { set })
    }

    /// How the heaps are written.
    #[must_use]
    pub fn numeration(&self) -> Numeration {
        self.set.numeration
    }

    /// The number of states. From each of them something is accepted, so the empty set has none.
    #[must_use]
    pub fn states(&self) -> u32 {
        self.set.states().end
    }

    /// The accepting states, in order.
    pub fn accepting(&self) -> impl Iterator<Item = u32> {
        self.set.states().filter(|&state| self.set.output(state) > 0)
    }

    /// Each transition `(from, digits, to)`, in order.
    pub fn transitions(&self) -> impl Iterator<Item = (u32, [u8; 2], u32)> {
        self.set.states().flat_map(|from| {
            self.set.transitions(from).map(move |(letter, to)| (from, letter.digits(), to))
        })
    }

    /// Whether `position` is in the set. Finding the digits takes time quadratic in their number.
    ///
    /// # Errors
    /// A heap is too long for the default [`Limits`].
    pub fn accepts<H: Heap>(&self, position: impl AsPosition<H>) -> Result<bool> {
        self.set.has(&position.as_position().admitted()?, &mut Limits::new().meter())
    }

    /// A drawing in Graphviz's DOT language. An accepting state has two rings, and an edge lists
    /// its digits as `x,y`.
    #[must_use]
    pub fn to_graphviz(&self) -> String {
        let mut labels: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (from, [x, y], to) in self.transitions() {
            labels.entry((from, to)).or_default().push(format!("{x},{y}"));
        }
        let mut dot = format!(
            "digraph {{\n  label=\"digits of x,y in {}, highest first\";\n  rankdir=LR;\n  \
             node [shape=circle];\n  start [shape=point];\n  start -> 0;\n",
            self.set.numeration
        );
        for state in self.accepting() {
            _ = writeln!(dot, "  {state} [shape=doublecircle];");
        }
        for ((from, to), label) in labels {
            _ = writeln!(dot, "  {from} -> {to} [label=\"{}\"];", label.join("\\n"));
        }
        dot + "}\n"
    }
}

/// An automaton as it is given, in which a letter may lead to several states at once.
#[derive(Default)]
pub(super) struct Machine {
    pub(super) accepting: BTreeSet<u32>,
    targets: BTreeMap<(u32, Letter), Vec<u32>>,
}

impl Machine {
    /// Adds a transition, and says so, unless `letter` already leads elsewhere.
    pub(super) fn lead(&mut self, from: u32, letter: Letter, to: &[u32]) -> bool {
        self.targets.entry((from, letter)).or_insert_with(|| to.to_vec()) == to
    }

    /// The words that are accepted from `start`.
    pub(super) fn words(
        &self,
        numeration: Numeration,
        start: u32,
        meter: &mut Meter,
    ) -> Result<Automaton> {
        numeration.explore(Tracks::PAIR, &[start], meter, &mut |states, next| {
            let mut steps: BTreeMap<Letter, BTreeSet<u32>> = BTreeMap::new();
            for &from in states {
                let leaving = self.targets.range((from, Letter::ZERO)..=(from, Letter(u32::MAX)));
                for (&(_, letter), targets) in leaving {
                    next.meter.spend(40 * targets.len() as u64)?;
                    steps.entry(letter).or_default().extend(targets);
                }
            }
            for (letter, to) in steps {
                next.lead(letter, &Vec::from_iter(to))?;
            }
            Ok(states.iter().any(|state| self.accepting.contains(state)).into())
        })
    }
}

impl fmt::Debug for PairAutomaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PairAutomaton")
            .field("numeration", &self.numeration())
            .field("states", &self.states())
            .finish_non_exhaustive()
    }
}
