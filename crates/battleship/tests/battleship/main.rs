//! Battleship, through its public interface.

mod conformance;
mod ocean_file;
mod oceans;
mod placement;
mod play;
