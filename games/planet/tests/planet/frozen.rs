//! Improving the advisor or the solver must not be able to change what a game ID means.

use std::fs;
use std::path::{Path, PathBuf};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
const FREE_TO_CHANGE: [&str; 2] = ["advisor", "solver"];

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
    } else {
        vec![path.to_owned()]
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
}

#[test]
fn the_generator_uses_nothing_of_the_advisor_or_the_solver() {
    // Their items can also be reached through the crate's root, and through the engine's trait.
    let root = fs::read_to_string(Path::new(SOURCES).join("lib.rs")).unwrap();
    let exports = root.split("pub use ").skip(1).filter_map(|rest| rest.split(';').next());
    let theirs = exports.filter(|export| FREE_TO_CHANGE.iter().any(|folder| export.starts_with(folder)));
    let forbidden: Vec<_> = theirs.flat_map(words).chain(FREE_TO_CHANGE).chain(["Advisor"]).collect();
    assert!(forbidden.contains(&"Survey") && forbidden.contains(&"Solver"), "{forbidden:?}");

    for file in files_under(&Path::new(SOURCES).join("generator")) {
        let code = fs::read_to_string(&file).unwrap();
        assert_eq!(words(&code).find(|word| forbidden.contains(word)), None, "in {}", file.display());
    }
}
