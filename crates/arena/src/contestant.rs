//! Who plays: a built-in player, a command, or a student's program.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fogbound_catalog::{Bot, BuiltIn};
use fogbound_engine::{Name, text};
use fogbound_grader::{Fingerprint, StudentProgram};
use fogbound_subprocess::{Scratch, Subprocess};

use crate::duel::Duellist;
use crate::{ArenaError, Rules};

/// A player with a name.
pub struct Contestant {
    pub(crate) name: String,
    pub(crate) player: Player,
}

pub(crate) enum Player {
    BuiltIn(BuiltIn, String),
    Duellist(Duellist),
    Program(Program),
}

pub(crate) enum Program {
    /// With a `folder`, it runs there, and its standard error is not shown. Without, both are ours.
    Command {
        words: Vec<OsString>,
        folder: Option<PathBuf>,
    },
    Student(Box<StudentProgram>),
}

impl Contestant {
    /// The built-in player of that game that is called `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn built_in(rules: &Rules, name: &str) -> Result<Self, ArenaError> {
        let word = name.to_lowercase();
        let (player, known) = match rules.solo_game() {
            Some(game) => {
                (game.player(name).map(|player| Player::BuiltIn(player, word.clone())), game.players())
            }
            None => (
                Duellist::all().find(|duellist| duellist.name() == word).map(Player::Duellist),
                Duellist::all().map(Duellist::name).collect(),
            ),
        };
        let player = player.ok_or_else(|| {
            let (game, name, known) = (rules.title(), text::quote(name), known.join(", "));
            ArenaError::Refused(format!("{game} has no player {name}; choose from {known}"))
        })?;
        Ok(Self { name: word, player })
    }

    /// A bot that speaks the bot protocol. `words` are the program and its arguments; no shell reads them.
    pub fn command(words: Vec<OsString>) -> Self {
        Self::command_in(words, None)
    }

    /// A built-in player's name, or else a command line that is split into words at its spaces and quotes.
    ///
    /// # Errors
    /// If it is neither.
    pub fn parse(rules: &Rules, typed: &str) -> Result<Self, ArenaError> {
        Self::built_in(rules, typed.trim()).or_else(|no_player| match split(typed)? {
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
            Player::Duellist(duellist) => fingerprint.add(duellist.name()),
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
    /// The process, and the copy of its files if it has one. With `is_logged`, no standard error goes unrecorded.
    pub(crate) fn start(&self, is_logged: bool) -> io::Result<(Subprocess, Option<Scratch>)> {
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
            command.current_dir(folder);
        }
        if is_logged || folder.is_some() {
            command.stderr(Stdio::piped());
        }
        let process = Subprocess::spawn(command.args(arguments)).map_err(|error| {
            let error = io::Error::from(error);
            let name = program.to_string_lossy();
            let is_whole_line =
                arguments.is_empty() && name.contains(' ') && error.kind() == io::ErrorKind::NotFound;
            let hint = if is_whole_line { ". If that is a whole command, give its words apart" } else { "" };
            io::Error::other(format!("cannot start {}: {error}{hint}", text::quote(&name)))
        })?;
        if folder.is_none() {
            process.errors().echo();
        }
        Ok((process, None))
    }
}

/// As a shell would, but a backslash escapes only a space or a quote, so that a path on Windows stays whole.
pub(crate) fn split(command: &str) -> Result<Vec<OsString>, ArenaError> {
    /// Stands for a plain backslash. No word of a command can hold it.
    const PLAIN: &str = "\0";
    let mut guarded = command.replace('\\', PLAIN);
    for escaped in [' ', '"', '\''] {
        guarded = guarded.replace(&format!("{PLAIN}{escaped}"), &format!("\\{escaped}"));
    }
    match shlex::split(&guarded) {
        Some(words) if !words.is_empty() => {
            Ok(words.iter().map(|word| word.replace(PLAIN, "\\").into()).collect())
        }
        _ => Err(ArenaError::Refused(format!(
            "the command {} is empty, or a quote in it is not closed",
            text::quote(command)
        ))),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_keeps_its_backslashes() {
        for (command, words) in [
            (r"bots\old.exe -v", [r"bots\old.exe", "-v"]),
            (r#""C:\My bots\py.exe" \\host\..\bot.py"#, [r"C:\My bots\py.exe", r"\\host\..\bot.py"]),
            (r"my\ bot 'C:\bots\'", ["my bot", r"C:\bots\"]),
            (r#"echo "say \"no\"""#, ["echo", r#"say "no""#]),
        ] {
            assert_eq!(super::split(command).unwrap(), words);
        }
    }
}
