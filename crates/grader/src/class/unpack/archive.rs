//! Reading zip, tar and gzip files, whatever their extension claims.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use flate2::read::GzDecoder;
use infer::archive;
use tar::EntryType;
use zip::ZipArchive;
use zip::result::ZipError;

use super::super::file_names;
use super::{Failure, Unpacker, relative_path};

#[derive(Clone, Copy)]
enum Format {
    Zip,
    Tar,
    Gzip,
    Unsupported(&'static str),
}

impl Format {
    fn of(start: &[u8]) -> Option<Self> {
        // `infer::get` would call some zips documents, by their first entry.
        let formats: [(infer::Matcher, Self); _] = [
            (archive::is_zip, Self::Zip),
            (archive::is_gz, Self::Gzip),
            (archive::is_tar, Self::Tar),
            (archive::is_rar, Self::Unsupported("rar")),
            (archive::is_7z, Self::Unsupported("7z")),
            (archive::is_xz, Self::Unsupported("xz")),
            (archive::is_bz2, Self::Unsupported("bz2")),
            (archive::is_zst, Self::Unsupported("zst")),
        ];
        formats.into_iter().find(|(matches, _)| matches(start)).map(|(_, format)| format)
    }
}

/// Enough to tell the format.
fn read_start(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(512).read_to_end(&mut start)?;
    Ok(start)
}

/// A `.jar` or a `.docx` is a zip too, so the content alone decides only when there is no extension.
pub(in super::super) fn is_archive(path: &Path, name: &str) -> bool {
    let looks_like_one =
        || File::open(path).and_then(read_start).is_ok_and(|start| Format::of(&start).is_some());
    path.is_file() && (file_names::has_archive_extension(name) || (!name.contains('.') && looks_like_one()))
}

enum EntryKind {
    File { mode: u32 },
    Folder,
    LinkOrDevice,
}

impl Unpacker<'_> {
    /// Writes the archive's entries into `folder`. Archives among them stay closed.
    pub(super) fn extract(&mut self, path: &Path, name: &str, folder: &Path) -> Result<(), Failure> {
        let unsupported = |format: &str| {
            Failure::Unreadable(format!(
                "is a {format} archive, but only zip, tar and tar.gz can be unpacked"
            ))
        };
        let mut file = BufReader::new(File::open(path).map_err(Failure::cannot_read)?);
        let start = read_start(&mut file).map_err(Failure::cannot_read)?;
        file.rewind().map_err(Failure::cannot_read)?;
        match (Format::of(&start), &*file_names::extension(name)) {
            (Some(Format::Unsupported(format)), _) => Err(unsupported(format)),
            (None, format @ ("rar" | "7z")) => Err(unsupported(format)),
            // A zip is read from its end, and may start with anything.
            (Some(Format::Zip) | None, _) => self.extract_zip(file, folder),
            (Some(Format::Tar), _) => self.extract_tar(&mut file, folder),
            (Some(Format::Gzip), _) => {
                let mut decoder = GzDecoder::new(file);
                let start = read_start(&mut decoder).map_err(Failure::damaged)?;
                let mut content = start.as_slice().chain(decoder);
                match Format::of(&start) {
                    Some(Format::Tar) => self.extract_tar(&mut content, folder),
                    _ => self.add_entry(
                        folder,
                        file_names::stem(name),
                        EntryKind::File { mode: 0 },
                        &mut content,
                    ),
                }
            }
        }
    }

    fn extract_zip(&mut self, file: BufReader<File>, folder: &Path) -> Result<(), Failure> {
        let failure = |error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                Failure::Unreadable("is protected by a password".into())
            }
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                Failure::Unreadable(
                    "uses a kind of compression that cannot be unpacked; make the zip with Deflate".into(),
                )
            }
            error => Failure::damaged(error),
        };
        let mut archive = ZipArchive::new(file).map_err(failure)?;
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index).map_err(failure)?;
            // Many programs write UTF-8 without setting the flag that says so.
            let name = match (str::from_utf8(entry.name_raw()), entry.name()) {
                (Err(_), Ok(name)) if !name.contains(char::REPLACEMENT_CHARACTER) => name.into_owned(),
                _ => file_names::decode(entry.name_raw()),
            };
            let kind = if entry.is_symlink() {
                EntryKind::LinkOrDevice
            } else if entry.is_dir() {
                EntryKind::Folder
            } else {
                EntryKind::File { mode: entry.unix_mode().unwrap_or(0) }
            };
            self.add_entry(folder, &name, kind, &mut entry)?;
        }
        Ok(())
    }

    fn extract_tar(&mut self, content: &mut dyn Read, folder: &Path) -> Result<(), Failure> {
        // Headers and skipped entries are read but never written, so reading needs a limit of its own.
        let allowed = 2 * self.limits.bytes - self.scanned;
        let mut content = content.take(allowed);
        let result = self.add_tar_entries(&mut content, folder);
        self.scanned += allowed - content.limit();
        if content.limit() == 0 { Err(self.too_large()) } else { result }
    }

    fn add_tar_entries(&mut self, content: &mut dyn Read, folder: &Path) -> Result<(), Failure> {
        let mut archive = tar::Archive::new(content);
        for entry in archive.entries().map_err(Failure::damaged)? {
            let mut entry = entry.map_err(Failure::damaged)?;
            let kind = match entry.header().entry_type() {
                EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                    EntryKind::File { mode: entry.header().mode().unwrap_or(0) }
                }
                EntryType::Directory => EntryKind::Folder,
                // `git archive` writes one.
                EntryType::XGlobalHeader => continue,
                _ => EntryKind::LinkOrDevice,
            };
            let name = file_names::decode(&entry.path_bytes());
            self.add_entry(folder, &name, kind, &mut entry)?;
        }
        // Gzip's checksum comes after the last entry.
        io::copy(archive.into_inner(), &mut io::sink()).map_err(Failure::damaged)?;
        Ok(())
    }

    fn add_entry(
        &mut self,
        folder: &Path,
        name: &str,
        kind: EntryKind,
        content: &mut dyn Read,
    ) -> Result<(), Failure> {
        let Some(path) = relative_path(name) else {
            return self.leave_out(Path::new(name), "a path in an archive must stay inside its folder");
        };
        if path.iter().any(|part| file_names::is_clutter(&part.to_string_lossy())) {
            return Ok(());
        }
        match kind {
            EntryKind::File { mode } => self.write(&folder.join(path), content, mode),
            EntryKind::Folder => self.create_folder(&folder.join(path)),
            EntryKind::LinkOrDevice => {
                self.leave_out(&path, "links and devices in an archive are not unpacked")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{DOWNLOAD_LIMITS, Limits};
    use super::*;

    #[test]
    fn the_limits_of_a_download_are_named() {
        let folder = tempfile::tempdir().unwrap();
        let mut unpacker = Unpacker::new(folder.path(), DOWNLOAD_LIMITS);
        (unpacker.bytes, unpacker.entries) = (DOWNLOAD_LIMITS.bytes - 1, DOWNLOAD_LIMITS.entries - 2);
        let mut add =
            || unpacker.write(Path::new("a"), &mut &b"x"[..], 0).map_err(|failure| failure.about("a"));
        assert_eq!(add(), Ok(()));
        assert!(add().unwrap_err().contains("4 GiB"));
        assert!(add().unwrap_err().contains("200,000 files"));
    }

    #[test]
    fn skipped_entries_are_not_read_without_end() {
        let folder = tempfile::tempdir().unwrap();
        let mut header = tar::Header::new_gnu();
        header.set_path(".git/pack").unwrap();
        header.set_size(1 << 50);
        header.set_cksum();
        let mut endless = header.as_bytes().as_slice().chain(io::repeat(0));
        let mut unpacker = Unpacker::new(folder.path(), Limits { bytes: 1 << 20, entries: 9 });
        assert!(unpacker.extract_tar(&mut endless, Path::new("")).unwrap_err().about("a").contains("1 MiB"));
    }
}
