//! Encounter, tested through its public interface.

mod actions;
mod advisor;
mod budget;
mod character;
mod conformance;
mod engagements;
mod explanations;
mod fast_paths;
mod games;
mod houses;
mod json;
mod points;
mod presets;
mod puzzles;
mod scenario_file;
mod turns;
