//! All the feedback in one zip, for Canvas's and Moodle's bulk uploads.

use std::io::{self, Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const INNER_NAME: &str = "feedback.txt";

/// `files` are each student's name in the zip, and their feedback.
pub(super) fn feedback_zip(files: Vec<(String, Vec<u8>)>) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    // Canvas shows a file under the name of the student's own, so what is called an archive must be one.
    for (name, feedback) in files {
        let lower = name.to_lowercase();
        let content = if lower.ends_with(".zip") {
            zip(&[(INNER_NAME.to_owned(), feedback)])?
        } else if lower.ends_with(".gz") || lower.ends_with(".tgz") {
            tar_gz(&feedback)?
        } else {
            feedback
        };
        packed.push((name, content));
    }
    zip(&packed)
}

/// With no date in it, the same files give the same bytes.
fn zip(files: &[(String, Vec<u8>)]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn tar_gz(feedback: &[u8]) -> io::Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    let mut header = tar::Header::new_gnu();
    header.set_size(feedback.len() as u64);
    header.set_mode(0o644);
    tar.append_data(&mut header, INNER_NAME, feedback)?;
    tar.into_inner()?.finish()
}
