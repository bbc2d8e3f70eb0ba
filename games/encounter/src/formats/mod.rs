//! Scenario files and JSON.

pub(crate) mod json;
pub(crate) mod parse;
