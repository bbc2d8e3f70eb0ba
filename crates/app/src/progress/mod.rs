//! What tells a player that they are getting better: stars, statistics and puzzles, and what to play next.

pub(crate) mod calendar;
pub(crate) mod leads;
pub(crate) mod practice;
pub(crate) mod puzzles;
pub(crate) mod rating;
pub(crate) mod statistics;
