//! One student's part of a download: which of their files count, and when they came.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use fogbound_engine::text::{list, printable, quote};
use serde::{Deserialize, Serialize};

use super::file_names::{self, Origin, ParsedName};
use super::time::Time;
use super::unpack::{self, Links, Unpacker};

/// A file or folder at the top of the download.
#[derive(Clone, Debug)]
pub(super) struct Upload {
    pub(super) path: PathBuf,
    pub(super) name: String,
    pub(super) is_folder: bool,
    pub(super) parsed: ParsedName,
    pub(super) time: Option<Time>,
    /// Those of attempts that the download does not hold.
    pub(super) other_times: Vec<Time>,
}

impl Upload {
    pub(super) fn new(path: PathBuf, name: String, is_folder: bool, parsed: ParsedName) -> Self {
        let mut upload = Self { path, name, is_folder, parsed, time: None, other_times: Vec::new() };
        upload.time = upload.attempt().and_then(|time| Time::in_format("%Y-%m-%d-%H-%M-%S", time));
        upload
    }

    pub(super) fn attempt(&self) -> Option<&str> {
        match &self.parsed.origin {
            Origin::Blackboard { time, .. } => Some(time),
            _ => None,
        }
    }

    fn is_receipt(&self) -> bool {
        matches!(self.parsed.origin, Origin::Blackboard { is_receipt: true, .. })
    }
}

/// What a download says of the handing in, and needs for the handing back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct HandedIn {
    pub(crate) time: Option<Time>,
    /// It stands in place of `time`.
    pub(crate) teachers_time: Option<Time>,
    /// The time of the work that this has replaced, if this has none of its own.
    pub(crate) outdated_time: Option<Time>,
    /// Those of attempts that the download does not hold.
    pub(crate) other_times: Vec<Time>,
    /// Canvas says whether work was late, but not when it came.
    pub(crate) is_flagged_late: Option<bool>,
    /// The name under which a bulk upload finds the student.
    pub(crate) feedback_name: Option<String>,
}

impl HandedIn {
    fn of(uploads: &[Upload]) -> Self {
        let mut handed_in = Self::default();
        for Upload { name, parsed, time, other_times, .. } in uploads {
            (handed_in.time, handed_in.other_times) = (time.clone(), other_times.clone());
            match &parsed.origin {
                Origin::Canvas { is_late, file_id } => {
                    handed_in.is_flagged_late = handed_in.is_flagged_late.max(Some(*is_late));
                    // Canvas needs the IDs in the name of one of the student's files, and shows the feedback as that file.
                    let is_readable = matches!(&*file_names::extension(name), "py" | "java" | "txt" | "zip");
                    if *file_id != file_names::NO_FILE && (is_readable || handed_in.feedback_name.is_none()) {
                        handed_in.feedback_name = Some(name.clone());
                    }
                }
                Origin::Moodle => {
                    let student = parsed.student.replace('_', " ");
                    let name = |id| format!("{student}_{id}_assignsubmission_file_feedback.txt");
                    handed_in.feedback_name = parsed.id.as_ref().map(name);
                }
                Origin::Plain | Origin::Blackboard { .. } | Origin::Gradescope { .. } => {}
            }
        }
        handed_in
    }
}

/// Keeps the latest of Blackboard's attempts, but not one that only adds a report or is not accepted. Gives a
/// note if there were several.
fn keep_one_attempt(uploads: &mut Vec<Upload>, accepts: &dyn Fn(&Time) -> bool) -> Option<String> {
    let attempts: BTreeSet<_> = uploads.iter().filter_map(Upload::attempt).collect();
    if attempts.len() < 2 {
        return None;
    }
    let merits = uploads.iter().filter_map(|upload| {
        let is_accepted = upload.time.as_ref().is_none_or(accepts);
        Some((!file_names::is_writing(&upload.name), is_accepted, upload.attempt()?))
    });
    let kept = merits.clone().max()?.2.to_owned();
    let which = if kept == *attempts.last()? {
        "the latest"
    } else if merits.clone().any(|(has_program, _, time)| has_program && *time > *kept) {
        "the latest that came in time"
    } else {
        "the latest with a program"
    };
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
    pub(crate) handed_in: HandedIn,
    /// Those that count, and those of every attempt.
    uploads: Vec<Upload>,
    all_uploads: Vec<Upload>,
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
        let upload = Upload::new(path.into(), name, is_folder, parsed);
        Self { links: Links::Anywhere, ..Self::new(student, id, vec![upload]) }
    }

    pub(super) fn new(name: String, id: Option<String>, uploads: Vec<Upload>) -> Self {
        Self::of_attempts(name, id, uploads, &|_| true)
    }

    /// The same student, of whose attempts only those count that a deadline `accepts`, if there are any.
    pub(crate) fn with_attempts_that(&self, accepts: impl Fn(&Time) -> bool) -> Self {
        let chosen =
            Self::of_attempts(self.name.clone(), self.id.clone(), self.all_uploads.clone(), &accepts);
        Self { links: self.links, ..chosen }
    }

    pub(crate) fn uploads(&self) -> impl Iterator<Item = &Path> {
        self.uploads.iter().map(|upload| upload.path.as_path())
    }

    fn of_attempts(
        name: String,
        id: Option<String>,
        all_uploads: Vec<Upload>,
        accepts: &dyn Fn(&Time) -> bool,
    ) -> Self {
        let (mut uploads, mut notes) = (all_uploads.clone(), Vec::new());
        // Oldest first. Folders come before files, whose archives then take the names that are still free.
        uploads.sort_by_cached_key(|upload| {
            (!upload.is_folder, upload.parsed.origin.clone(), upload.name.len(), upload.name.clone())
        });

        notes.extend(keep_one_attempt(&mut uploads, accepts));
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

        let handed_in = HandedIn::of(&uploads);
        if handed_in.is_flagged_late == Some(true) {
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
        Self {
            name,
            id,
            source: names.join(", "),
            is_folder,
            notes,
            handed_in,
            uploads,
            all_uploads,
            links: Links::InsideOnly,
        }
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
