//! Strange Planet, tested from outside the crate.

mod advisor;
mod budget;
mod classic;
mod conformance;
mod explanations;
mod fairness;
mod frozen;
mod generator;
mod lessons;
mod map_file;
mod maps;
mod memory;
mod no_win;
mod plain_rules;
mod plain_search;
mod players;
mod puzzles;
mod rounds;
mod solver;
mod warnings;
