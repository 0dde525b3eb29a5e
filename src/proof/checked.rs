//! A game, with the automata that have passed the checker.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::automaton::PairAutomaton;
use super::walnut;
use crate::automata::Numeration;
use crate::error::{Error, Result};
use crate::plan::linear_rules;
use crate::prover::{AutomaticSolution, Proved};
use crate::ruleset::Ruleset;

/// The theorem that some automata accept a game's P-positions, and the cells of its next Grundy
/// values. Only the checker makes one. It displays as that theorem, in words. Proofs are equal when
/// their games and their automata are.
///
/// With the `serde` feature it can be stored. Loading [checks](Self::check) it again, under the
/// default limits. To load under others, store the game and its [automata](Self::automata).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    game: Ruleset,
    automata: Arc<[PairAutomaton]>,
}

impl Proof {
    pub(crate) fn new(game: Ruleset, solution: Arc<AutomaticSolution>) -> Self {
        let game = Ruleset { plan: game.plan.with_proof(Arc::clone(&solution)) };
        let automata =
            solution.proved.layers().iter().map(|set| PairAutomaton { set: set.clone() });
        Self { game, automata: automata.collect() }
    }

    /// Decides from the rules of `game`, under its limits, whether the first of `automata` accepts
    /// just its P-positions, the next just the cells of Grundy value 1, and so on.
    ///
    /// The work can be exponential in the states. For a right automaton it seldom is.
    ///
    /// ```
    /// use wythoff::proof::{Numeration, PairAutomaton, Proof};
    ///
    /// let equal = [PairAutomaton::new(Numeration::BINARY, [0], [(0, [0, 0], 0), (0, [1, 1], 0)])?];
    /// assert!(Proof::check(&"nim".parse()?, &equal).is_ok());
    /// let error = Proof::check(&"nim+leap:2,2".parse()?, &equal).unwrap_err();
    /// assert_eq!(error.to_string(), "the automaton of the P-positions is wrong: it accepts (2, 2)");
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongAutomaton`], with a position. There are no automata, or their numerations
    /// differ. The rules are not [covered](crate::Solve::proved), or a limit is reached.
    pub fn check(game: &Ruleset, automata: &[PairAutomaton]) -> Result<Self> {
        let Some(numeration) = automata.first().map(PairAutomaton::numeration) else {
            return Err(Error::invalid_parameter("the number of automata", 0, "a proof needs one"));
        };
        if let Some(other) = automata.iter().find(|other| other.numeration() != numeration) {
            let requirement = format!("that of the first is {numeration}");
            let name = "the numeration of an automaton";
            return Err(Error::invalid_parameter(name, other.numeration(), requirement));
        }
        if automata.len() > 1 {
            game.plan.rules.require_values()?;
        }
        let (rules, meter) = (linear_rules(&game.plan.rules)?, &mut game.limits().meter());
        let mut proved = Proved::default();
        for (value, guess) in (0..).zip(automata) {
            if let Some(at) = proved.check_or_refute(&guess.set, &rules, meter)? {
                let at = at.into_position()?;
                let is_accepted = guess.accepts(&at)?;
                return Err(Error::WrongAutomaton { value, x: at.x, y: at.y, is_accepted });
            }
        }
        Ok(Self::new(game.clone(), Arc::new(AutomaticSolution::new(rules, proved, meter)?)))
    }

    /// The game, which answers by this proof.
    #[must_use]
    pub fn game(&self) -> &Ruleset {
        &self.game
    }

    /// How the automata read the heaps.
    #[must_use]
    pub fn numeration(&self) -> Numeration {
        self.automaton().numeration()
    }

    /// The automaton of the P-positions.
    #[must_use]
    pub fn automaton(&self) -> &PairAutomaton {
        &self.automata[0]
    }

    /// That automaton, and then one for each further Grundy value that is proved.
    #[must_use]
    pub fn automata(&self) -> &[PairAutomaton] {
        &self.automata
    }

    /// The files with which [Walnut](https://cs.uwaterloo.ca/~shallit/walnut.html) checks the
    /// theorem again: the path of each within Walnut's folder, and its text.
    ///
    /// The last holds the commands. After `load` and its name, each `eval` should print `TRUE`.
    ///
    /// # Errors
    /// Writing the adder of a numeration that Walnut lacks passes the game's limits.
    pub fn to_walnut(&self) -> Result<Vec<(PathBuf, String)>> {
        walnut::files(self, &linear_rules(&self.game.plan.rules)?, &mut self.game.limits().meter())
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "In {}, for all heaps, (x, y)", self.game)?;
        for (value, automaton) in self.automata.iter().enumerate() {
            match value {
                0 => write!(f, " is a P-position exactly when an automaton")?,
                _ => write!(f, ", and has Grundy value {value} exactly when one")?,
            }
            let states = automaton.states();
            write!(f, " of {states} state{} accepts it", if states == 1 { "" } else { "s" })?;
        }
        let numeration = self.numeration();
        write!(f, ". The heaps are read side by side, highest digit first, in {numeration}")?;
        write!(f, " numeration, whose places are ")?;
        numeration.places().take(6).try_for_each(|place| write!(f, "{place}, "))?;
        write!(f, "…")
    }
}
