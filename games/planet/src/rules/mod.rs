//! The map, the state and the round: what a level is and how it is played.

pub(crate) mod builder;
pub(crate) mod cell_set;
pub(crate) mod engine;
pub(crate) mod event;
pub(crate) mod grid;
pub(crate) mod level;
pub(crate) mod map;
pub(crate) mod state;
pub(crate) mod view;
