//! A class's download as it arrives, sorted into students.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use fogbound_engine::text::{list, printable, quote};

use super::file_names::{self, Origin, ParsedName};
use super::unpack::{self, Links, Unpacker};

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
        remove_assignment_title(&mut uploads);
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
        Ok(Self { students, ignored })
    }
}

/// A file or folder at the top of the download.
#[derive(Clone, Debug)]
struct Upload {
    path: PathBuf,
    name: String,
    is_folder: bool,
    parsed: ParsedName,
}

impl Upload {
    fn attempt(&self) -> Option<&str> {
        match &self.parsed.origin {
            Origin::Blackboard { time, .. } => Some(time),
            _ => None,
        }
    }

    fn is_receipt(&self) -> bool {
        matches!(self.parsed.origin, Origin::Blackboard { is_receipt: true, .. })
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
            uploads.push(Upload { path, name, is_folder, parsed });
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
fn remove_assignment_title(uploads: &mut [Upload]) {
    let names: Vec<_> = uploads
        .iter_mut()
        .filter(|upload| upload.attempt().is_some())
        .map(|upload| &mut upload.parsed.student)
        .collect();
    let Some(first) = names.first() else { return };
    let mut ends = first.rmatch_indices('_').map(|(place, _)| place + 1);
    let end = ends.find(|&end| names.iter().all(|name| name.starts_with(&first[..end]))).unwrap_or(0);
    for name in names {
        name.replace_range(..end, "");
    }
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

/// Keeps the latest of Blackboard's attempts, but not one that only adds a report. Gives a note if there were several.
fn keep_one_attempt(uploads: &mut Vec<Upload>) -> Option<String> {
    let attempts: BTreeSet<_> = uploads.iter().filter_map(Upload::attempt).collect();
    if attempts.len() < 2 {
        return None;
    }
    let latest = *attempts.last()?;
    let programs = uploads.iter().filter(|upload| !file_names::is_writing(&upload.name));
    let kept = programs.filter_map(Upload::attempt).max().unwrap_or(latest).to_owned();
    let which = if kept == latest { "the latest" } else { "the latest with a program" };
    let note = format!("Of {} attempts, {which} was graded: {kept}", attempts.len());
    uploads.retain(|upload| upload.attempt().is_none_or(|time| time == kept));
    Some(note)
}

#[derive(Debug)]
pub(crate) struct Student {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    /// The names of the files and folders that are graded.
    pub(crate) source: String,
    /// Whether the work is exactly one folder, whose name says whose it is.
    pub(crate) is_folder: bool,
    pub(crate) notes: Vec<String>,
    uploads: Vec<Upload>,
    links: Links,
}

impl Student {
    /// One submission: a folder, an archive or a single file.
    pub(crate) fn at(path: &Path) -> Self {
        // "." has no name of its own.
        let named = if path.file_name().is_some() { None } else { path.canonicalize().ok() };
        let (name, is_folder) = (file_names::file_name(named.as_deref().unwrap_or(path)), path.is_dir());
        let parsed = ParsedName::new(&name, is_folder);
        let (mut student, id) = (parsed.student.clone(), parsed.id.clone());
        // Otherwise `ann/code` and `bo/code` would be one student.
        if parsed.origin == Origin::Plain && file_names::is_project_part(&name) {
            let mut folders =
                path.ancestors().filter(|folder| folder.file_name().is_some()).map(file_names::file_name);
            student = folders.find(|folder| !file_names::is_project_part(folder)).unwrap_or(student);
        }
        let upload = Upload { path: path.into(), name, is_folder, parsed };
        Self { links: Links::Anywhere, ..Self::new(student, id, vec![upload]) }
    }

    fn new(name: String, id: Option<String>, mut uploads: Vec<Upload>) -> Self {
        let mut notes = Vec::new();
        // Oldest first. Folders come before files, whose archives then take the names that are still free.
        uploads.sort_by_cached_key(|upload| {
            (!upload.is_folder, upload.parsed.origin.clone(), upload.name.len(), upload.name.clone())
        });

        notes.extend(keep_one_attempt(&mut uploads));
        if !uploads.iter().all(Upload::is_receipt) {
            uploads.retain(|upload| !upload.is_receipt());
        }

        let mut versions = BTreeMap::<_, Vec<_>>::new();
        for upload in uploads.iter().filter(|upload| !upload.is_folder) {
            versions.entry(&upload.parsed.original).or_default().push(upload.path.clone());
        }
        let mut replaced = BTreeSet::new();
        for paths in versions.into_values() {
            if let [earlier @ .., latest] = &paths[..]
                && !earlier.is_empty()
            {
                let latest = printable(&file_names::file_name(latest));
                notes.push(format!("Of {} attempts, the latest was graded: {latest}", paths.len()));
                replaced.extend(earlier.iter().cloned());
            }
        }
        uploads.retain(|upload| !replaced.contains(&upload.path));

        if uploads.iter().any(|upload| matches!(upload.parsed.origin, Origin::Canvas { is_late: true, .. })) {
            notes.push("Canvas marked it late".into());
        }
        let mut is_folder = matches!(&uploads[..], [only] if only.is_folder);
        if let Some(Origin::Gradescope { partners }) = uploads.first().map(|upload| &upload.parsed.origin) {
            // The folder's name says nothing, and partners share it.
            is_folder = false;
            if !partners.is_empty() {
                notes.push(printable(&format!("Submitted together with {}", list(partners))));
            }
        }
        let names: Vec<_> = uploads.iter().map(|upload| upload.name.as_str()).collect();
        if names.len() > 1 && uploads.iter().any(|upload| upload.parsed.origin == Origin::Plain) {
            let names: Vec<_> = names.iter().map(|name| quote(name)).collect();
            notes.push(format!("{} were taken as one student's work", list(&names)));
        }
        Self { name, id, source: names.join(", "), is_folder, notes, uploads, links: Links::InsideOnly }
    }

    /// Copies the work into the empty folder `into`, and unpacks the archives in it.
    /// Gives notes on what was left out, or the reason why there is nothing to grade.
    pub(crate) fn unpack(&self, into: &Path) -> Result<unpack::Unpacked, String> {
        let mut unpacker = Unpacker::for_student(into);
        match &self.uploads[..] {
            [only] if only.is_receipt() => {
                return Err("the attempt has no files, only Blackboard's receipt".into());
            }
            [only] if unpack::is_archive(&only.path, &only.parsed.original) => {
                unpacker.add_archive(&only.path, &only.parsed.original)?;
            }
            uploads => {
                for upload in uploads {
                    if upload.is_folder {
                        unpacker.add_folder(&upload.path, self.links)?;
                    } else {
                        unpacker.add_file(&upload.path, &upload.parsed.original)?;
                    }
                }
            }
        }
        unpacker.finish()
    }
}
