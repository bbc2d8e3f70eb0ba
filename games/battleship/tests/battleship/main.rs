//! Battleship, through its public interface.

mod advisor;
mod announcements;
mod apart;
mod brute_force;
mod budget;
mod conformance;
mod duel;
mod explanations;
mod matches;
mod ocean_file;
mod oceans;
mod odds;
mod opponent;
mod paper;
mod placement;
mod play;
mod puzzles;
mod repairs;
mod shots_file;
mod skyline;
