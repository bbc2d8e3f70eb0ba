//! The teacher's choices: weights, cases to leave out, cases of their own, parts to mark by hand, and what lateness costs.

use std::collections::BTreeMap;
use std::path::Path;

use fogbound_engine::{FileError, text, toml_file};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::exercises::{DESIGN, Group};
use crate::report::{COLUMNS, MAX_POINTS};

/// The course's own policy.
const LATE_PENALTIES: [f64; 2] = [20.0, 50.0];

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
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    by_hand: BTreeMap<Spanned<String>, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    late: Option<LatePolicy>,
    #[serde(rename = "case", skip_serializing_if = "Vec::is_empty")]
    cases: Vec<OwnCase>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct LatePolicy {
    /// In percent, for each day on which work is still accepted.
    penalties: Spanned<Vec<f64>>,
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
    hidden: Option<bool>,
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
        let rubric = Self { source: source.to_owned(), file };
        rubric.check_points()?;
        Ok(rubric)
    }

    fn check_points(&self) -> Result<(), FileError> {
        let mut total = 0.0;
        for (name, &points) in &self.file.by_hand {
            total += points;
            let is_plain =
                |letter: char| letter.is_lowercase() || letter.is_ascii_digit() || "-_".contains(letter);
            if !name.get_ref().starts_with(char::is_lowercase) || !name.get_ref().chars().all(is_plain) {
                return Err(self.error(name, "a part's name is small letters, digits and hyphens"));
            }
            if !(points > 0.0 && total <= MAX_POINTS - 1.0) {
                return Err(self.error(name, "a part has more than 0 points, and all of them at most 99"));
            }
        }
        if let Some(LatePolicy { penalties }) = &self.file.late {
            let percents = penalties.get_ref();
            // 0.2 is more likely meant as a fifth than as a percentage.
            let is_percent = |&own: &f64| own == 0.0 || (1.0..=100.0).contains(&own);
            if !percents.iter().all(is_percent) || !percents.is_sorted() || percents.len() > 366 {
                let cause = "give each day's whole penalty in percent, from the first day on, as in [20, 50]";
                return Err(toml_file::error_at(&self.source, penalties.span(), cause));
            }
        }
        Ok(())
    }

    /// The parts that a person marks, with their points.
    pub(crate) fn parts_by_hand(&self) -> impl Iterator<Item = (&str, f64)> {
        self.file.by_hand.iter().map(|(name, points)| (name.get_ref().as_str(), *points))
    }

    /// The percentage that is lost on each day after the deadline. Later work is not accepted.
    pub(crate) fn late_penalties(&self) -> &[f64] {
        self.file.late.as_ref().map_or(&LATE_PENALTIES, |late| late.penalties.get_ref())
    }

    /// Another policy changes no program's result.
    pub(crate) fn without_late_policy(&self) -> Self {
        let mut rubric = self.clone();
        rubric.file.late = None;
        rubric
    }

    /// All that follows the weights in a rubric file. Hidden cases are left out.
    pub(crate) fn further_tables(&self) -> String {
        let mut tables =
            "\n# Parts that a person marks, each with its points out of the 100.\n[by_hand]\n".to_owned();
        if self.file.by_hand.is_empty() {
            tables += "# report = 10\n";
        }
        tables += &toml::to_string(&self.file.by_hand).expect("it was read from TOML");
        tables += &format!(
            "\n# The percentage of the mark that is lost on each day after the deadline. Later work is not accepted.\n\
             [late]\npenalties = [{}]\n",
            self.late_penalties().iter().map(f64::to_string).collect::<Vec<_>>().join(", ")
        );
        for case in self.file.cases.iter().filter(|case| case.hidden != Some(true)) {
            tables += &format!("\n[[case]]\n{}", toml::to_string(case).expect("it was read from TOML"));
        }
        tables
    }

    /// The same rubric as a file that names no other file.
    pub(crate) fn self_contained(&self) -> String {
        toml::to_string(&self.file).expect("it was read from TOML")
    }

    pub(crate) fn own_cases(&self) -> &[OwnCase] {
        &self.file.cases
    }

    /// The cases that are left out, but for the hidden ones.
    pub(crate) fn skipped(&self) -> impl Iterator<Item = &str> {
        self.file.skip.iter().map(|name| name.get_ref().as_str()).filter(|name| !self.hides(name))
    }

    pub(crate) fn skips(&self, case: &str) -> bool {
        self.file.skip.iter().any(|skipped| skipped.get_ref() == case)
    }

    /// Whether students must not see the case before the marks are out.
    pub(crate) fn hides(&self, case: &str) -> bool {
        self.file.cases.iter().any(|own| own.hidden == Some(true) && own.name.get_ref() == case)
    }

    pub(crate) fn weighs_design(&self) -> bool {
        self.file.weights.iter().any(|(name, weight)| name.get_ref() == DESIGN && number(weight) > Some(0.0))
    }

    /// The rubric with these weights, if it gives none of its own.
    pub(crate) fn or_weights(&self, weights: impl Iterator<Item = (&'static str, f64)>) -> Self {
        let mut rubric = self.clone();
        if rubric.file.weights.is_empty() {
            let entry = |(name, weight): (&str, f64)| (Spanned::new(0..0, name.to_owned()), weight.into());
            rubric.file.weights = weights.map(entry).collect();
        }
        rubric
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
            let refusal = || self.error(name, "a weight is a number from 0 to 1,000,000, without quotes");
            let weight = number(weight).filter(|weight| (0.0..=1e6).contains(weight)).ok_or_else(refusal)?;
            let index = self.group(name, &groups)?;
            groups[index].weight = weight;
        }
        // Each part is a column of the tables, beside these.
        let is_taken = |name: &str| COLUMNS.contains(&name) || groups.iter().any(|group| group.name == name);
        if let Some(name) = self.file.by_hand.keys().find(|name| is_taken(name.get_ref())) {
            return Err(
                self.error(name, format!("{} is taken; choose another name", text::quote(name.get_ref())))
            );
        }
        Ok(groups)
    }
}

fn number(value: &toml::Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}
