//! Reading a user's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fogbound_engine::text;

/// The text of the file at `path`. Of one that is over `limit` bytes, a whole number of MiB, no more is read.
///
/// # Errors
/// If it cannot be read; or, with the kind `FileTooLarge`, if it is over the limit.
pub fn read_text(path: &Path, limit: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    text::check_size(bytes.len(), limit)
        .map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))?;
    Ok(text::decode(&bytes).into_owned())
}
