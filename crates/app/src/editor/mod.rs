//! What the editors ask about a level. They show its secrets on purpose.

pub(crate) mod map;
pub(crate) mod ocean;

/// The largest level that an editor takes, as a file or as JSON.
pub const MAX_EDITOR_BYTES: usize = 1 << 20;
