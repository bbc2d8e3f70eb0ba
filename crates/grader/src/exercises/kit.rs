//! What a teacher hands out: the cases, and a kit with the handout, the skeleton, samples and the rubric.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use fogbound_engine::text;

use super::{DESIGN, GroupKind, Handout, Suite, is_random};
use crate::report::picture::Picture;
use crate::report::{MAX_POINTS, Verdict, shares_of};
use crate::{Language, Source, Time};

/// The design group's weight in a kit, out of 100.
const DESIGN_WEIGHT: f64 = 20.0;

type Files = Vec<(String, String)>;

/// An exercise's own part of a kit.
pub(crate) struct Kit {
    /// The start of the handout. `{{RULES}}` and `{{DESIGN}}` stand for those that the grader checks.
    pub(super) handout: String,
    pub(super) skeleton: Files,
    pub(super) figures: Vec<(&'static str, Picture)>,
}

impl Suite {
    pub(crate) fn skeleton(&self, language: Language) -> impl Iterator<Item = Source> {
        let files = self.exercise.kit().skeleton.into_iter();
        files
            .filter(move |(path, _)| path.ends_with(language.extension()))
            .map(|(path, text)| Source { path, text })
    }

    /// Writes a folder for each case that is not hidden, with its rule, its input and the expected output. Gives
    /// how many there are.
    ///
    /// # Errors
    /// If a file cannot be written, or is there already with other content.
    pub fn export(&self, folder: &Path) -> io::Result<usize> {
        let handouts: Vec<_> = self.open_handouts().map(|(_, handout)| handout).collect();
        let count = handouts.len();
        write_files(folder, handouts.into_iter().flat_map(files_of).collect()).map(|()| count)
    }

    fn open_handouts(&self) -> impl Iterator<Item = (Verdict, Handout)> {
        let all = self.exercise.cases().into_iter().zip(self.exercise.handouts());
        all.filter(|(case, _)| !self.rubric.hides(&case.name))
    }

    /// Writes all that students need. `command` is the start of the one that checks their work.
    ///
    /// # Errors
    /// If a file cannot be written, or is there already with other content.
    pub fn write_kit(&self, folder: &Path, command: &str, deadline: Option<&Time>) -> io::Result<()> {
        let names = self.group_names().chain([DESIGN]);
        let weights = shares_of(&self.groups, MAX_POINTS - DESIGN_WEIGHT).into_iter().chain([DESIGN_WEIGHT]);
        let rubric = self.rubric.or_weights(names.zip(weights));
        let suite = Self::of(self.exercise.clone(), rubric, 0).map_err(io::Error::other)?;

        let kit = self.exercise.kit();
        let rules: String = suite.design_rules_in_force().map(|rule| format!("- {rule}\n")).collect();
        let ending = include_str!("handout_ending.md")
            .replace("{{COMMAND}}", &format!("{command} --dir skeleton --rubric rubric.toml"))
            .replace("{{POINTS}}", &suite.points_table())
            .replace("{{LATE}}", &suite.late_policy(deadline));
        let handout =
            kit.handout.replace("{{DESIGN}}\n", &rules).replace("{{RULES}}\n", &suite.rules()) + &ending;
        let mut files =
            vec![("handout.md".to_owned(), handout), ("rubric.toml".to_owned(), suite.rubric_file())];
        files.extend(kit.skeleton.into_iter().map(|(name, text)| (format!("skeleton/{name}"), text)));
        files.extend(
            kit.figures.iter().map(|(name, figure)| (format!("figures/{name}.svg"), figure.to_svg().0)),
        );
        let mut shown = HashSet::new();
        let samples =
            self.open_handouts().filter(|(case, _)| shown.insert((case.mode.clone(), case.group.clone())));
        files.extend(
            samples.flat_map(|(_, own)| files_of(own)).map(|(name, text)| (format!("samples/{name}"), text)),
        );
        write_files(folder, files)
    }

    fn design_rules_in_force(&self) -> impl Iterator<Item = &'static str> {
        self.exercise.design_rules().iter().filter(|rule| !self.rubric.skips(rule.name)).map(|rule| rule.rule)
    }

    /// A table for each group, with the rule of each named case.
    fn rules(&self) -> String {
        let (cases, mut listed, mut tables) = (self.exercise.cases(), HashSet::new(), Vec::new());
        for group in self.groups.iter().filter(|group| group.kind == GroupKind::Rules) {
            let mut rows = String::new();
            for Verdict { name, rule, .. } in cases.iter().filter(|case| case.group == group.name) {
                if !is_random(name) && !self.rubric.hides(name) && listed.insert(rule) {
                    let _ = writeln!(rows, "| `{name}` | {} |", rule.replace('|', "\\|"));
                }
            }
            if !rows.is_empty() {
                tables.push(format!("### {}\n\n| Case | Rule |\n|---|---|\n{rows}", group.covers));
            }
        }
        tables.join("\n")
    }

    fn points_table(&self) -> String {
        let mut table = "| Part | Points | For |\n|---|---|---|".to_owned();
        for (group, points) in self.groups.iter().zip(shares_of(&self.groups, self.scheme().max_points)) {
            let _ = write!(table, "\n| {} | {points} | {} |", group.name, group.covers);
        }
        for (name, points) in self.rubric.parts_by_hand() {
            let _ = write!(table, "\n| {name} | {points} | A person marks it. Hand it in with your code |");
        }
        table
    }

    fn late_policy(&self, deadline: Option<&Time>) -> String {
        let mut policy =
            deadline.map_or(String::new(), |time| format!("The deadline is **{}**. ", time.in_words()));
        let penalties = self.rubric.late_penalties();
        for (days, penalty) in (1usize..).zip(penalties) {
            let _ = write!(
                policy,
                "Work that is up to {} late loses {penalty}%. ",
                text::count(days, "day", "days")
            );
        }
        policy
            + if penalties.is_empty() { "Late work is not accepted." } else { "Later work is not accepted." }
    }
}

fn files_of(Handout { folder, files }: Handout) -> Files {
    files.into_iter().map(|(name, text)| (format!("{folder}/{name}"), text)).collect()
}

/// None is written unless all can be.
fn write_files(folder: &Path, files: Files) -> io::Result<()> {
    for (name, content) in &files {
        if fs::read(folder.join(name)).is_ok_and(|present| present != content.as_bytes()) {
            return Err(io::Error::other(format!("{name} would be overwritten; choose another folder")));
        }
    }
    for (name, content) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)?;
    }
    Ok(())
}
