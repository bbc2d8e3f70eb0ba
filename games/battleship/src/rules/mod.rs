//! The ocean, the ships, and what an attack does.

pub(crate) mod announce;
pub(crate) mod chart;
pub(crate) mod level;
pub(crate) mod ocean;
pub(crate) mod placement;
pub(crate) mod report;
pub(crate) mod ship;
pub(crate) mod square;
pub(crate) mod square_set;
pub(crate) mod stats;
