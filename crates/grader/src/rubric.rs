//! The teacher's choices: weights, cases to leave out, and cases of their own.

use std::collections::BTreeMap;
use std::path::Path;

use fogbound_engine::{FileError, text, toml_file};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::exercises::Group;

/// A rubric file. The default changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Rubric {
    source: String,
    file: RubricFile,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct RubricFile {
    skip: Vec<Spanned<String>>,
    weights: BTreeMap<Spanned<String>, toml::Value>,
    #[serde(rename = "case", skip_serializing_if = "Vec::is_empty")]
    cases: Vec<OwnCase>,
}

/// A teacher's map and moves.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OwnCase {
    pub(crate) name: Spanned<String>,
    /// The map's text. In the file it may be a path instead.
    pub(crate) map: String,
    pub(crate) moves: Option<Moves>,
    #[serde(skip_serializing)]
    moves_file: Option<String>,
    pub(crate) group: Option<Spanned<String>>,
    pub(crate) rule: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "moves are a text such as \"R R U\", or a list of lines")]
pub(crate) enum Moves {
    Words(String),
    Lines(Vec<String>),
}

impl Rubric {
    /// Reads a rubric's text. The files that it names are looked for in `folder`, and read by `read_file`.
    ///
    /// # Errors
    /// Names the line and the cause.
    pub fn read(
        source: &str,
        folder: &Path,
        read_file: impl Fn(&Path) -> Result<String, String>,
    ) -> Result<Self, FileError> {
        let mut file: RubricFile = toml_file::read(source)?;
        for case in &mut file.cases {
            let span = case.name.span();
            let read = |path: &str| {
                read_file(&folder.join(path))
                    .map_err(|cause| toml_file::error_at(source, span.clone(), cause))
            };
            if !case.map.trim().contains('\n') {
                case.map = read(case.map.trim())?;
            }
            match (&case.moves, &case.moves_file) {
                (Some(_), None) => {}
                (None, Some(path)) => {
                    case.moves =
                        Some(Moves::Lines(text::raw_lines(&read(path)?).map(String::from).collect()));
                }
                _ => {
                    return Err(toml_file::error_at(source, span, "a case needs either moves or moves_file"));
                }
            }
        }
        Ok(Self { source: source.to_owned(), file })
    }

    /// The same rubric as a file that names no other file.
    pub(crate) fn self_contained(&self) -> String {
        toml::to_string(&self.file).expect("it was read from TOML")
    }

    pub(crate) fn own_cases(&self) -> &[OwnCase] {
        &self.file.cases
    }

    pub(crate) fn skips(&self, case: &str) -> bool {
        self.file.skip.iter().any(|skipped| skipped.get_ref() == case)
    }

    pub(crate) fn error(&self, at: &Spanned<String>, cause: impl std::fmt::Display) -> FileError {
        toml_file::error_at(&self.source, at.span(), cause)
    }

    pub(crate) fn check_skips(&self, is_case: impl Fn(&str) -> bool) -> Result<(), FileError> {
        self.file.skip.iter().find(|name| !is_case(name.get_ref())).map_or(Ok(()), |name| {
            let cause =
                format!("no case is called {}; --print-rubric lists them", text::quote(name.get_ref()));
            Err(self.error(name, cause))
        })
    }

    pub(crate) fn group(&self, name: &Spanned<String>, groups: &[Group]) -> Result<usize, FileError> {
        groups.iter().position(|group| group.name == name.get_ref()).ok_or_else(|| {
            let known = text::list(&groups.iter().map(|group| group.name).collect::<Vec<_>>());
            self.error(name, format!("{} is not one of the groups {known}", text::quote(name.get_ref())))
        })
    }

    /// `groups` with the weights that the rubric gives.
    pub(crate) fn weigh(&self, groups: &[Group]) -> Result<Vec<Group>, FileError> {
        let mut groups = groups.to_vec();
        for (name, weight) in &self.file.weights {
            let weight = weight.as_float().or(weight.as_integer().map(|whole| whole as f64));
            let refusal = || self.error(name, "a weight is a number from 0 to 1,000,000, without quotes");
            let weight = weight.filter(|weight| (0.0..=1e6).contains(weight)).ok_or_else(refusal)?;
            let index = self.group(name, &groups)?;
            groups[index].weight = weight;
        }
        Ok(groups)
    }
}
