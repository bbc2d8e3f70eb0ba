//! The code that is compared: a student's, an earlier year's, or the skeleton's.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use fogbound_engine::text;
use serde::{Deserialize, Serialize};

use crate::class::Student;
use crate::run::FileList;
use crate::syntax::MAX_SOURCE_BYTES;
use crate::{Class, Grader, Language, Suite};

/// More than this of one student's code is a library.
const MAX_BYTES: usize = 1_000_000;

/// One file of code.
#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    /// With `/` between its parts.
    pub(crate) path: String,
    pub(crate) text: String,
}

/// Somebody whose code is compared.
#[derive(Serialize, Deserialize)]
pub struct Author {
    pub(crate) name: String,
    /// Partners have the same one. Work from an earlier year has none.
    pub(crate) submission: Option<String>,
    pub(crate) sources: Vec<Source>,
}

pub(crate) fn sources(folder: &Path, language: Language) -> Vec<Source> {
    let is_library = |file: &Path| {
        file.iter().any(|part| part == "site-packages" || part.as_encoded_bytes().starts_with(b"."))
    };
    let (mut sources, mut bytes) = (Vec::new(), 0);
    for file in FileList::of(folder).files() {
        let path = folder.join(file);
        let is_code = file.extension().is_some_and(|own| own.eq_ignore_ascii_case(language.extension()));
        let size = path.metadata().map_or(0, |metadata| metadata.len() as usize);
        if !is_code || is_library(file) || size > MAX_SOURCE_BYTES || bytes + size > MAX_BYTES {
            continue;
        }
        let Ok(content) = fs::read(path) else { continue };
        bytes += size;
        let parts: Vec<_> = file.iter().map(|part| part.to_string_lossy()).collect();
        let text = text::raw_lines(&text::decode(&content)).map(|line| format!("{line}\n")).collect();
        sources.push(Source { path: parts.join("/"), text });
    }
    sources
}

pub(crate) fn joined(sources: &[Source]) -> String {
    sources.iter().map(|source| source.text.as_str()).collect::<Vec<_>>().join("\n")
}

impl Grader {
    /// The code in a folder or an archive that every student was given.
    ///
    /// # Errors
    /// If it cannot be read, or has no code.
    pub fn skeleton(&self, suite: &Suite, path: &Path) -> io::Result<Vec<Source>> {
        path.metadata()?;
        let (unpacked, language) =
            (self.unpack(&Student::at(path), 1, &|_| {})?, suite.exercise.main_file(self).0);
        let found = sources(unpacked.files.path(), language);
        if found.is_empty() { Err(has_no_code(language)) } else { Ok(found) }
    }

    /// Everybody in an earlier year's download, or in a folder of several years.
    ///
    /// # Errors
    /// If it cannot be read, or has no code.
    pub fn earlier_work(&self, suite: &Suite, path: &Path) -> io::Result<Vec<Author>> {
        let (language, main_file) = suite.exercise.main_file(self);
        let mut programs = BTreeMap::new();
        let class = Class::open(path)?;
        for student in &class.download.students {
            let Ok(unpacked) = self.unpack(student, 1, &|_| {}) else { continue };
            let files = FileList::of(unpacked.files.path());
            // What looks like one student may be a whole year, so each program stands by itself.
            let mut folders: Vec<_> = files.called(main_file).filter_map(Path::parent).collect();
            if folders.len() < 2 {
                folders = vec![Path::new("")];
            }
            for folder in folders {
                let name = path
                    .join(&student.name)
                    .join(folder)
                    .to_string_lossy()
                    .trim_end_matches(['/', '\\'])
                    .to_owned();
                programs.insert(name, sources(&files.root().join(folder), language));
            }
        }
        programs.retain(|_, sources| !sources.is_empty());
        if programs.is_empty() {
            return Err(has_no_code(language));
        }
        Ok(programs.into_iter().map(|(name, sources)| Author { name, submission: None, sources }).collect())
    }
}

fn has_no_code(language: Language) -> io::Error {
    io::Error::other(format!("it has no .{} file to compare", language.extension()))
}
