//! A class's download as it arrives, sorted into students.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use super::file_names::{self, Origin, ParsedName};
use super::student::{Student, Upload};
use super::unpack;

mod gradescope;
#[cfg(test)]
mod tests;

/// A link to its own folder would otherwise be a wrapper without end.
const MAX_WRAPPERS: usize = 4;

#[derive(Debug)]
pub(crate) struct Download {
    /// Sorted by name. No two have the same name.
    pub(crate) students: Vec<Student>,
    /// The names of things that are nobody's work, or that were not safe to unpack.
    pub(crate) ignored: Vec<String>,
    /// The assignment's, which only Blackboard gives.
    pub(crate) title: Option<String>,
}

impl Download {
    /// Reads a folder, or an archive, which is unpacked into the empty folder `scratch`.
    /// The students' own archives stay closed, so that a bad one harms only its owner.
    pub(crate) fn read(path: &Path, scratch: &Path) -> io::Result<Self> {
        let (root, mut ignored) = if fs::metadata(path)?.is_dir() {
            (path, Vec::new())
        } else {
            (scratch, unpack::unpack_download(path, scratch).map_err(io::Error::other)?)
        };
        let mut uploads = list_uploads(root, &mut ignored)?;
        if let Some(inner) = open_wrapper(&uploads, MAX_WRAPPERS, &mut ignored) {
            uploads = inner;
        }
        if uploads.is_empty() {
            return Err(io::Error::other("it has no folder, archive or file with a student's work"));
        }
        let title = remove_assignment_title(&mut uploads);
        settle_canvas_names(&mut uploads);
        let uploads = gradescope::name_uploads(uploads, &mut ignored)?;

        let mut by_student = BTreeMap::<_, Vec<_>>::new();
        for upload in uploads {
            let key = (upload.parsed.student.clone(), upload.parsed.id.clone());
            by_student.entry(key).or_default().push(upload);
        }
        let mut students: Vec<_> =
            by_student.into_iter().map(|((name, id), uploads)| Student::new(name, id, uploads)).collect();
        make_names_unique(&mut students);
        students.sort_by(|left, right| left.name.cmp(&right.name));
        ignored.sort();
        Ok(Self { students, ignored, title })
    }
}

fn list_uploads(folder: &Path, ignored: &mut Vec<String>) -> io::Result<Vec<Upload>> {
    let mut uploads = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let (name, is_folder) = (file_names::file_name(&path), path.is_dir());
        if name.starts_with('.') || file_names::is_clutter(&name) {
            continue;
        }
        let parsed = ParsedName::new(&name, is_folder);
        if parsed.origin == Origin::Plain && !is_folder && file_names::is_class_document(&name) {
            ignored.push(name);
        } else {
            uploads.push(Upload::new(path, name, is_folder, parsed));
        }
    }
    Ok(uploads)
}

/// The class's uploads, if `uploads` is only a folder around them, or up to `depth` folders.
fn open_wrapper(uploads: &[Upload], depth: usize, ignored: &mut Vec<String>) -> Option<Vec<Upload>> {
    let ([only], 1..) = (uploads, depth) else { return None };
    if only.parsed.origin != Origin::Plain {
        return None;
    }
    let mut documents = Vec::new();
    let inner = list_uploads(&only.path, &mut documents).ok()?;
    let class = open_wrapper(&inner, depth - 1, &mut documents)
        .or_else(|| is_wrapper(only, &inner).then_some(inner))?;
    ignored.append(&mut documents);
    Some(class)
}

/// Whether the only folder of a download holds the class, and not the work of a class of one.
fn is_wrapper(folder: &Upload, inner: &[Upload]) -> bool {
    if inner.iter().any(|upload| upload.parsed.origin == Origin::Plain && is_program(upload)) {
        return false;
    }
    if inner.iter().any(|upload| upload.parsed.origin != Origin::Plain)
        || folder.name.to_lowercase().contains("submissions")
        || folder.path.join(gradescope::METADATA).is_file()
    {
        return true;
    }
    let (packed, loose): (Vec<_>, Vec<_>) =
        inner.iter().partition(|upload| upload.is_folder || file_names::has_archive_extension(&upload.name));
    packed.len() > loose.len().max(1)
        && !packed.iter().all(|upload| file_names::is_project_part(&upload.name))
}

/// Whether `upload` shows that the folder around it is one student's.
fn is_program(upload: &Upload) -> bool {
    let is_code = matches!(&*file_names::extension(&upload.name), "py" | "java");
    (is_code && file_names::is_project_part(&upload.name))
        || ["src", "input", "python", "java"].contains(&&*upload.parsed.student.to_lowercase())
}

/// Blackboard's titles and user names may both contain `_`, so the title is the start that all names share.
fn remove_assignment_title(uploads: &mut [Upload]) -> Option<String> {
    let names: Vec<_> = uploads
        .iter_mut()
        .filter(|upload| upload.attempt().is_some())
        .map(|upload| &mut upload.parsed)
        .collect();
    let first = names.first()?.student.clone();
    let mut ends = first.rmatch_indices('_').map(|(place, _)| place + 1);
    let end = ends.find(|&end| names.iter().all(|name| name.student.starts_with(&first[..end]))).unwrap_or(0);
    for name in names {
        name.student.replace_range(..end, "");
        // The user name is what Blackboard's gradebook goes by.
        name.id = Some(name.student.clone());
    }
    first[..end].strip_suffix('_').map(String::from)
}

/// The files of one assignment have IDs that are close together, which tells an ID from a number in a name.
fn settle_canvas_names(uploads: &mut [Upload]) {
    let mut file_ids: Vec<_> = uploads.iter().filter_map(|upload| upload.parsed.canvas_file_id()).collect();
    file_ids.retain(|&id| id != file_names::NO_FILE);
    file_ids.sort_unstable();
    let median = file_ids.get(file_ids.len() / 2).copied();
    for upload in uploads.iter_mut().filter(|upload| upload.parsed.canvas_file_id().is_some()) {
        upload.parsed = ParsedName::among(&upload.name, upload.is_folder, median);
    }
}

/// `students` must be in order of name.
fn make_names_unique(students: &mut [Student]) {
    let mut taken: BTreeSet<_> = students.iter().map(|student| student.name.clone()).collect();
    for namesakes in students.chunk_by_mut(|left, right| left.name == right.name) {
        if namesakes.len() == 1 {
            continue;
        }
        // At most one of them has no ID, and keeps the bare name.
        for student in namesakes {
            let Some(id) = &student.id else { continue };
            while !taken.insert(student.name.clone()) {
                student.name = format!("{} ({id})", student.name);
            }
        }
    }
}
