//! Compiling a student's two classes with the driver.

use std::io;
use std::path::{Path, PathBuf};

use fogbound_subprocess::Scratch;

use super::CLASSES;
use crate::report::{Failure, FailureKind, Finding, FindingKind};
use crate::run::{FileList, Program, Submission};

pub(super) const PACKAGE: &str = "proj2";
pub(super) const CLASS_NAMES: [&str; 2] = ["Ship", "GameStats"];
const DRIVER: &str = "FogboundDriver";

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
pub(super) fn build(submission: &Submission, findings: &mut Vec<Finding>) -> io::Result<Option<Program>> {
    let (all, built) = (FileList::of(submission.files.path()), Scratch::new()?);
    let driver = PathBuf::from(format!("{DRIVER}.java"));
    let (mut sources, mut wanted) =
        (vec![(driver.clone(), include_str!("FogboundDriver.java").to_owned())], vec![driver]);
    for class in CLASS_NAMES {
        let (file, is_astray) =
            (format!("{class}.java"), |path: &&Path| !path.iter().any(|folder| folder == PACKAGE));
        let Some(found) = all.called(&file).min_by_key(is_astray) else {
            findings.push(missing(class, format!("there is no {file}"), ""));
            break;
        };
        // Helpers of the student's own may lie beside it.
        for (path, source) in submission.java_sources(found.parent().unwrap_or(found))? {
            let path =
                if path.as_os_str().eq_ignore_ascii_case(&file) { file.as_ref() } else { path.as_path() };
            sources.push((Path::new(PACKAGE).join(path), source));
        }
        wanted.push(Path::new(PACKAGE).join(file));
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
