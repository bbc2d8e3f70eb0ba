//! Who plays, and how they have done.

pub(crate) mod daily;
pub(crate) mod portraits;
pub(crate) mod profile;
pub(crate) mod ranking;
pub(crate) mod rivalry;
pub(crate) mod roster;
pub(crate) mod tries;
