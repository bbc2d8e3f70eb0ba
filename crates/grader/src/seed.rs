//! Seeds that the author of a program cannot know beforehand.

use std::path::Path;

use crate::class::is_clutter;
use crate::fingerprint::Fingerprint;

/// The seed of the cases that are handed out.
pub const PUBLIC: u64 = 3180;

/// A shorter seed can be found from one game, by trying them all.
const LEAST_SECRET: u64 = 1_000_000_000_000_000;

/// Whether `seed` has the 16 digits that keep it from being guessed.
pub fn is_long(seed: u64) -> bool {
    seed >= LEAST_SECRET
}

/// A new seed of 64 bits.
pub fn draw() -> u64 {
    lengthen(getrandom::u64().expect("the operating system has a random source"))
}

/// The seed that follows from `fingerprint`.
pub fn from(fingerprint: &Fingerprint) -> u64 {
    lengthen(fingerprint.number())
}

/// The seed for checking one submission. The same files get the same cases, and yet they cannot hold a table
/// of the answers, since adding the table changes the seed.
pub fn of_submission(path: &Path) -> u64 {
    // Every file that the program gets must count, even a log.
    from(Fingerprint::default().add_tree(path, |entry| !is_clutter(&entry.file_name().to_string_lossy())))
}

fn lengthen(seed: u64) -> u64 {
    if is_long(seed) { seed } else { !seed }
}
