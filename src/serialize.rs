//! The stored forms, under the `serde` feature. They are part of the API.
//!
//! A `u64` heap is a number. A big heap is its decimal text, which every format holds exactly.

use std::fmt::Display;
use std::str::FromStr;

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::arith::parse_whole;
use crate::{MoveSet, Nimber, Position, Ruleset};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position")]
struct Heaps<T> {
    x: T,
    y: T,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Heaps { x: self.x, y: self.y }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Heaps::deserialize(deserializer).map(|Heaps { x, y }| Self::new(x, y))
    }
}

impl Serialize for Position<BigUint> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Heaps { x: self.x.to_string(), y: self.y.to_string() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position<BigUint> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Heaps::<String> { x, y } = Heaps::deserialize(deserializer)?;
        Ok(Self::new(big(&x)?, big(&y)?))
    }
}

impl Serialize for Nimber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0)
    }
}

impl<'de> Deserialize<'de> for Nimber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self)
    }
}

impl Serialize for Nimber<BigUint> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Nimber<BigUint> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        big(&String::deserialize(deserializer)?).map(Self)
    }
}

/// Stores the text form, and not the limits. Rules made from code have no text, and are refused.
impl Serialize for Ruleset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.rules.has_text {
            return Err(ser::Error::custom(format_args!(
                "{self} was made from code, and has no text form"
            )));
        }
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Ruleset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_text(deserializer)
    }
}

impl Serialize for MoveSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for MoveSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_text(deserializer)
    }
}

fn big<E: de::Error>(text: &str) -> Result<BigUint, E> {
    parse_whole(text).map_err(E::custom)
}

fn from_text<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<T, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}
