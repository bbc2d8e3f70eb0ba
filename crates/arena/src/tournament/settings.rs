//! A tournament's file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fogbound_battleship::{Announce, Turns};
use fogbound_engine::{FileError, toml_file};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::contestant::split;

/// What a tournament's file says. Each field has the name of its key, and `None` stands for the default.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "documented in the manual")]
pub struct Settings {
    pub game: Option<String>,
    pub preset: Option<String>,
    pub level: Option<PathBuf>,
    pub turns: Option<Turns>,
    pub announce: Option<Announce>,
    pub games: Option<u32>,
    pub seed: Option<u64>,
    #[serde(default, deserialize_with = "seconds")]
    pub timeout: Option<Duration>,
    #[serde(default, deserialize_with = "seconds")]
    pub startup: Option<Duration>,
    #[serde(default, alias = "keep-process")]
    pub keep_process: bool,
    #[serde(default)]
    pub memory: bool,
    #[serde(default, deserialize_with = "names")]
    pub gauntlet: Vec<String>,
    pub class: Option<PathBuf>,
    #[serde(default, deserialize_with = "command")]
    pub command: Vec<OsString>,
    #[serde(default, alias = "contestants")]
    pub(super) contestant: Vec<Spanned<ListedContestant>>,
    /// Where the file lies, and so where its commands run.
    #[serde(skip)]
    pub(super) folder: PathBuf,
    #[serde(skip)]
    pub(super) file: PathBuf,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ListedContestant {
    pub(super) name: Option<String>,
    pub(super) player: Option<String>,
    #[serde(default, deserialize_with = "command")]
    pub(super) command: Vec<OsString>,
    pub(super) submission: Option<PathBuf>,
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    crate::seconds(f64::deserialize(deserializer)?).map(Some).map_err(D::Error::custom)
}

fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "give a contestant's name in quotes, or a list of names")]
    enum Names {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Names::deserialize(deserializer)? {
        Names::One(name) => vec![name],
        Names::Many(names) => names,
    })
}

fn command<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<OsString>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a command is text, such as \"python3 bot.py\", or a list of words")]
    enum Command {
        Line(String),
        Words(Vec<String>),
    }
    match Command::deserialize(deserializer)? {
        Command::Line(line) => split(&line).map_err(D::Error::custom),
        Command::Words(words) => Ok(words.into_iter().map(OsString::from).collect()),
    }
}

impl Settings {
    /// Reads the `text` of `file`. Its paths start from that file's folder.
    ///
    /// # Errors
    /// If it is not such a file.
    pub fn read(text: &str, file: &Path) -> Result<Self, FileError> {
        let folder = file.parent().unwrap_or(file);
        let mut settings =
            Self { folder: folder.to_owned(), file: file.to_owned(), ..toml_file::read(text)? };
        for listed in &settings.contestant {
            let ListedContestant { player, command, submission, .. } = listed.get_ref();
            if player.is_some() == (!command.is_empty() || submission.is_some()) {
                let cause =
                    "a contestant needs either a built-in \"player\", or a \"command\" or \"submission\"";
                return Err(toml_file::error_at(text, listed.span(), cause));
            }
        }
        let submissions = settings.contestant.iter_mut().map(|listed| &mut listed.get_mut().submission);
        for path in submissions.chain([&mut settings.level, &mut settings.class]).flatten() {
            *path = folder.join(&path);
        }
        Ok(settings)
    }

    /// The class and the single submissions, whose code should run in a sandbox.
    pub fn submissions(&self) -> impl Iterator<Item = &Path> {
        let single = self.contestant.iter().filter_map(|listed| listed.get_ref().submission.as_deref());
        self.class.as_deref().into_iter().chain(single)
    }
}
