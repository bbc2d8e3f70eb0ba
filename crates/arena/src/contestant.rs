//! Who plays: a built-in player, a command, or a student's program.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fogbound_catalog::{Bot, BuiltIn, Entry, EntryForTwo};
use fogbound_engine::{Name, Skill, text};
use fogbound_grader::{Fingerprint, StudentProgram};
use fogbound_subprocess::{Scratch, Subprocess};

use crate::ArenaError;

/// A player with a name.
pub struct Contestant {
    pub(crate) name: String,
    pub(crate) player: Player,
}

pub(crate) enum Player {
    BuiltIn(BuiltIn, String),
    Program(Program),
}

pub(crate) enum Program {
    /// With a `folder`, it runs there and its standard error is kept for the report. Without, both are ours.
    Command {
        words: Vec<OsString>,
        folder: Option<PathBuf>,
    },
    Student(Box<StudentProgram>),
}

impl Contestant {
    /// The built-in player of `game` that is called `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn built_in(game: &Entry, name: &str) -> Result<Self, ArenaError> {
        let player = game.player(name).ok_or_else(|| no_player(game.title(), name, &game.players()))?;
        Ok(Self { name: name.to_lowercase(), player: Player::BuiltIn(player, name.to_lowercase()) })
    }

    /// A bot that speaks the bot protocol. `words` are the program and its arguments; no shell reads them.
    pub fn command(words: Vec<OsString>) -> Self {
        Self::command_in(words, None)
    }

    /// A built-in player's name, or else a command line that is split into words as a shell would.
    ///
    /// # Errors
    /// If it is neither.
    pub fn parse(game: &Entry, typed: &str) -> Result<Self, ArenaError> {
        Self::built_in(game, typed.trim()).or_else(|no_player| match split(typed)? {
            // One plain word is a mistyped name far more often than a program on the path.
            words if words.len() == 1 && !typed.contains(['/', '\\', '.']) => Err(ArenaError::Refused(
                format!("{no_player}, or give a command such as \"python3 old.py\" or ./bot"),
            )),
            words => Ok(Self::command(words)),
        })
    }

    pub(crate) fn command_in(words: Vec<OsString>, folder: Option<PathBuf>) -> Self {
        let name = text::excerpt(&words.join(" ".as_ref()).to_string_lossy(), 60);
        Self { name, player: Player::Program(Program::Command { words, folder }) }
    }

    pub(crate) fn computer(game: EntryForTwo, name: &str) -> Result<Self, ArenaError> {
        let skill = Skill::ALL.iter().find(|skill| skill.name().eq_ignore_ascii_case(name));
        let known: Vec<_> = Skill::ALL.iter().map(|skill| skill.name()).collect();
        let &skill = skill.ok_or_else(|| no_player(game.rulebook.title, name, &known))?;
        Ok(Self { name: skill.to_string(), player: Player::BuiltIn(game.player(skill), skill.to_string()) })
    }

    pub(crate) fn student(program: StudentProgram) -> Self {
        Self {
            name: text::printable(program.student()),
            player: Player::Program(Program::Student(program.into())),
        }
    }

    /// Its name, as far as a record can hold it.
    pub(crate) fn short_name(&self) -> Name {
        self.name.chars().take(20).collect::<String>().parse().unwrap_or_else(|_| Bot::name())
    }

    pub(crate) fn submission(&self) -> Option<&StudentProgram> {
        if let Player::Program(Program::Student(program)) = &self.player { Some(program) } else { None }
    }

    /// Changes when the contestant does. The `unrelated` files lie near it, but are none of its own.
    pub(crate) fn fingerprint(&self, unrelated: &[PathBuf]) -> [u8; 32] {
        let mut fingerprint = Fingerprint::default();
        fingerprint.add(&self.name);
        match &self.player {
            Player::BuiltIn(_, name) => fingerprint.add(name),
            Player::Program(Program::Student(program)) => fingerprint.add(program.fingerprint().digest()),
            Player::Program(Program::Command { words, folder }) => {
                let folder = folder.as_deref().unwrap_or(Path::new("."));
                fingerprint.add(Fingerprint::of_command(words, folder, unrelated).digest())
            }
        };
        fingerprint.digest()
    }
}

impl Program {
    /// The process, and the copy of its files if it has one.
    pub(crate) fn start(&self) -> io::Result<(Subprocess, Option<Scratch>)> {
        let (words, folder) = match self {
            Self::Student(program) => return program.start().map(|(process, copy)| (process, Some(copy))),
            Self::Command { words, folder } => (words, folder),
        };
        let (program, arguments) =
            words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        // Platforms differ on which folder a relative program is looked for in.
        let is_path = Path::new(program).components().count() > 1;
        let mut command =
            Command::new(folder.as_ref().filter(|_| is_path).map_or(program.into(), |own| own.join(program)));
        if let Some(folder) = folder {
            command.current_dir(folder).stderr(Stdio::piped());
        }
        let process = Subprocess::spawn(command.args(arguments)).map_err(|error| {
            let error = io::Error::from(error);
            io::Error::other(format!("cannot start {}: {error}", text::quote(&program.to_string_lossy())))
        })?;
        Ok((process, None))
    }
}

fn no_player(game: &str, name: &str, known: &[&str]) -> ArenaError {
    ArenaError::Refused(format!(
        "{game} has no player {}; choose from {}",
        text::quote(name),
        known.join(", ")
    ))
}

pub(crate) fn split(command: &str) -> Result<Vec<OsString>, ArenaError> {
    match shlex::split(command) {
        Some(words) if !words.is_empty() => Ok(words.into_iter().map(OsString::from).collect()),
        _ => Err(ArenaError::Refused(format!(
            "the command {} is empty, or a quote in it is not closed",
            text::quote(command)
        ))),
    }
}
