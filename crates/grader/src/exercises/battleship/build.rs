//! Finding a student's two classes, and compiling them with the driver.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use fogbound_engine::text;
use fogbound_subprocess::Scratch;

use super::CLASSES;
use crate::exercises::copies::{MAX_COPIES, amount_of_code};
use crate::report::{Failure, FailureKind, Finding, FindingKind};
use crate::run::{FileList, Program, Submission};

pub(super) const PACKAGE: &str = "proj2";
pub(super) const CLASS_NAMES: [&str; 2] = ["Ship", "GameStats"];
const DRIVER: &str = "FogboundDriver";

/// One copy of each class that was handed in, in the order of `CLASS_NAMES`.
pub(super) struct Sources(pub(super) [Option<PathBuf>; 2]);

impl Sources {
    /// The likeliest first, and at least one. Two files in one folder belong together, and a file that is
    /// alone may belong with any other.
    pub(super) fn all(submission: &Submission) -> Vec<Self> {
        let all = FileList::of(submission.files.path());
        let [ships, tallies] = CLASS_NAMES.map(|class| {
            let name = format!("{class}.java");
            let mut files: Vec<_> = all.called(&name).map(Path::to_owned).collect();
            files.sort_by_cached_key(|file| Reverse(amount_of_code(&all, file)));
            // One more than is tried, so that the note can tell that some were left out.
            files.truncate(MAX_COPIES + 1);
            if files.is_empty() { vec![None] } else { files.into_iter().map(Some).collect() }
        });
        let is_beside = |one: &Option<PathBuf>, other: &Option<PathBuf>| {
            one.as_deref().map(Path::parent) == other.as_deref().map(Path::parent)
        };
        let is_alone = |file, others: &[_]| !others.iter().any(|other| is_beside(file, other));
        let mut pairs = Vec::new();
        for ship in &ships {
            for stats in &tallies {
                if is_beside(ship, stats) || is_alone(ship, &tallies) || is_alone(stats, &ships) {
                    pairs.push(Self([ship.clone(), stats.clone()]));
                }
            }
        }
        pairs.sort_by_key(|Self([ship, stats])| !is_beside(ship, stats));
        pairs
    }
}

impl Display for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files: Vec<_> = self.0.iter().flatten().map(|file| text::path(file)).collect();
        f.write_str(&text::list(&files))
    }
}

fn missing(name: &str, reason: String, errors: &str) -> Finding {
    let stderr = errors.lines().map(String::from).collect();
    Finding::new(
        FindingKind::Missing,
        name,
        CLASSES,
        Failure { stderr, ..Failure::new(FailureKind::Output, reason) },
    )
}

/// Compiles what there is of the two classes. Without `Ship` and its constants nothing can be called, and the
/// last finding says why.
pub(super) fn build(
    submission: &Submission,
    Sources(files): &Sources,
    findings: &mut Vec<Finding>,
) -> io::Result<Option<Program>> {
    let built = Scratch::new()?;
    let driver = PathBuf::from(format!("{DRIVER}.java"));
    let mut sources = vec![(driver.clone(), include_str!("FogboundDriver.java").to_owned())];
    let mut wanted = vec![driver];
    for (class, found) in CLASS_NAMES.iter().zip(files) {
        let file = format!("{class}.java");
        let Some(found) = found else {
            findings.push(missing(class, format!("there is no {file}"), ""));
            break;
        };
        let proper = Path::new(PACKAGE).join(file);
        // Helpers of the student's own may lie beside it, and so may another copy of the other class.
        for (path, source) in submission.java_sources(found.parent().unwrap_or(found))? {
            let helper = Path::new(PACKAGE).join(&path);
            if Some(path.as_os_str()) == found.file_name() {
                sources.push((proper.clone(), source));
            } else if !wanted.contains(&helper) {
                sources.push((helper, source));
            }
        }
        wanted.push(proper);
    }
    // Ship is tried again by itself, so that it gets its points even if GameStats is broken.
    while wanted.len() > 1
        && let Some(errors) = submission.compile_java(&sources, &wanted, &built)?
    {
        wanted.pop();
        let class = CLASS_NAMES[wanted.len() - 1];
        findings.push(missing(class, format!("{class}.java does not compile"), &errors));
    }
    if wanted.len() == 1 {
        return Ok(None);
    }
    let proper = CLASS_NAMES.map(|class| format!("{PACKAGE}.{class}"));
    let found =
        [0, 1].map(|index| Program::java_class(&built, CLASS_NAMES[index]).unwrap_or(proper[index].clone()));
    if found != proper {
        findings.push(missing("package", format!("the classes are not in package {PACKAGE}"), ""));
    }
    Program::java(built, DRIVER, &[&found[0], &found[1]]).map(Some)
}
