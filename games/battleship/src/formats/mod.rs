//! The files that describe an ocean and a list of shots.

pub(crate) mod ocean_draft;
pub(crate) mod ocean_file;
pub(crate) mod shots_file;
