//! The stored forms, under the `serde` feature. They are part of the API.
//!
//! Nothing that is loaded is believed: each goes through the constructor that checks it.

use std::borrow::Cow;

use num_traits::Zero;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::automaton::PairAutomaton;
use super::checked::Proof;
use crate::automata::Numeration;
use crate::ruleset::Ruleset;

/// The coefficients of a recurrence, without a `c` of zero.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Numeration")]
struct StoredRecurrence(i64, i64, #[serde(default, skip_serializing_if = "Zero::is_zero")] i64);

/// A compact format does not mark where a tuple ends, so there `c` goes into `b`, times this.
const C_FACTOR: i64 = 256;

/// Stores its recurrence as `(a, b)` or `(a, b, c)`, and in a compact format as `(a, b + 256c)`.
impl Serialize for Numeration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [a, b, c] = self.coefficients();
        if serializer.is_human_readable() {
            StoredRecurrence(a, b, c).serialize(serializer)
        } else {
            (a, b + C_FACTOR * c).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Numeration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRecurrence(a, b, c) = if deserializer.is_human_readable() {
            Deserialize::deserialize(deserializer)?
        } else {
            let (a, packed): (i64, i64) = Deserialize::deserialize(deserializer)?;
            StoredRecurrence(a, packed % C_FACTOR, packed / C_FACTOR)
        };
        Self::from_recurrence(&[a, b, c]).map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "PairAutomaton")]
struct StoredAutomaton {
    numeration: Numeration,
    accepting: Vec<u32>,
    transitions: Vec<(u32, [u8; 2], u32)>,
}

/// Stores `numeration`, `accepting` and `transitions`, as [`PairAutomaton::new`] takes them.
impl Serialize for PairAutomaton {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (accepting, transitions) = (self.accepting().collect(), self.transitions().collect());
        StoredAutomaton { numeration: self.numeration(), accepting, transitions }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PairAutomaton {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredAutomaton::deserialize(deserializer)?;
        Self::new(stored.numeration, stored.accepting, stored.transitions)
            .map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Proof")]
struct StoredProof<'a> {
    game: Cow<'a, Ruleset>,
    automata: Cow<'a, [PairAutomaton]>,
}

/// Stores `game`, as text, and `automata`.
impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, automata) = (Cow::Borrowed(self.game()), self.automata().into());
        StoredProof { game, automata }.serialize(serializer)
    }
}

/// Runs the checker.
impl<'de> Deserialize<'de> for Proof {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredProof { game, automata } = StoredProof::deserialize(deserializer)?;
        Self::check(&game, &automata).map_err(de::Error::custom)
    }
}
