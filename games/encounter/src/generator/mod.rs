//! The levels that game IDs name. **This folder is frozen.**
//!
//! A game ID names the same level in every release. A level is a preset and a seed, from which the rules
//! draw each turn's chance and `houses` its scenario too. So a different scenario needs a new preset name.

pub(crate) mod blueprint;
pub(crate) mod house_list;
pub(crate) mod houses;
pub(crate) mod presets;
