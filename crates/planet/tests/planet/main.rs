//! Strange Planet, tested from outside the crate.

mod classic;
mod conformance;
mod lessons;
mod map_file;
mod maps;
mod memory;
mod plain_rules;
mod rounds;
mod warnings;
