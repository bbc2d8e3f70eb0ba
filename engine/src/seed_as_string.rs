//! For `#[serde(with = "fogbound_engine::seed_as_string")]`. A seed is a string in JSON, because JavaScript
//! would round a number.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::text;

/// Writes a seed as its digits.
///
/// # Errors
/// Those of the serializer.
pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

/// Reads a seed from its digits.
///
/// # Errors
/// If they are not a string that holds a 64-bit number.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let digits = String::deserialize(deserializer)?;
    let fault =
        |_| D::Error::custom(format!("the seed {} is not a 64-bit whole number", text::quote(&digits)));
    digits.parse().map_err(fault)
}
