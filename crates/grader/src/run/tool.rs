//! Finding the interpreters and compilers, and telling one from another.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use fogbound_engine::text;
use fogbound_subprocess::{Deadline, Subprocess};

use crate::Fingerprint;

const ASK_PYTHON: &str = "import os, site, sys
print('Python ' + sys.version.split()[0], sys.executable, sys.prefix, sys.base_prefix, sep='\\n')
print(sys.version, [sorted(os.listdir(path)) for path in site.getsitepackages() if os.path.isdir(path)])";

pub(crate) static PYTHON: LazyLock<Tool> = LazyLock::new(|| {
    let python = ["python3", "python"].iter().find_map(|name| Tool::python(name.as_ref(), ".".as_ref()));
    python.unwrap_or(Tool::new("python3".as_ref(), Place::Absent))
});
pub(crate) static JAVA: LazyLock<Tool> = LazyLock::new(|| Tool::java("java".as_ref()));

/// A program to start.
#[derive(Clone, Debug)]
pub(crate) struct Tool {
    pub(crate) name: OsString,
    place: Place,
    /// The folders that it needs.
    pub(super) homes: Vec<PathBuf>,
    /// Of an interpreter, such as "Python 3.8.18".
    pub(crate) version: Option<String>,
    /// What is installed for an interpreter.
    packages: String,
}

#[derive(Clone, Debug)]
enum Place {
    /// Among the student's files.
    Submission,
    Installed(PathBuf),
    Absent,
}

impl Tool {
    fn new(name: &OsStr, place: Place) -> Self {
        Self { name: name.to_owned(), place, homes: Vec::new(), version: None, packages: String::new() }
    }

    /// The program that a command names, when it is typed in `folder`. `python3` stands for `python`.
    pub(crate) fn named(name: &OsStr, folder: &Path, python: &Self) -> Self {
        let path = Path::new(name);
        let is_brought = path.is_relative() && path.components().count() > 1 && folder.join(path).is_file();
        let mut tool =
            if is_brought { Self::new(name, Place::Submission) } else { Self::found(name, python) };
        // It may be a script that starts an interpreter.
        if tool.version.is_none() {
            tool.homes.extend(python.homes.iter().cloned().chain(Self::installed("java").homes));
        }
        tool
    }

    /// The same, for a program of this machine.
    pub(crate) fn found(name: &OsStr, python: &Self) -> Self {
        let file_name = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
        if name == "python3" {
            return python.clone();
        }
        if name == "java" {
            return JAVA.clone();
        }
        if file_name == "java" {
            return Self::java(name);
        }
        if file_name.trim_end_matches(|end: char| end == '.' || end.is_ascii_digit()) == "python"
            && let Some(python) = Self::python(name, ".".as_ref())
        {
            return python;
        }
        Self::installed(name)
    }

    pub(crate) fn installed(name: impl AsRef<OsStr>) -> Self {
        let Ok(path) = which::which(&name) else { return Self::new(name.as_ref(), Place::Absent) };
        let real = path.canonicalize().unwrap_or(path.clone());
        let home =
            |path: &Path| path.parent().filter(|bin| bin.ends_with("bin"))?.parent().map(Path::to_owned);
        let homes = [&path, &real].into_iter().filter_map(|path| home(path)).collect();
        Self { homes, ..Self::new(name.as_ref(), Place::Installed(path)) }
    }

    /// The Python 3 that `name` starts in `folder`. A version manager's script can take ten times as long to start
    /// as the interpreter behind it, so that is asked where it is.
    pub(crate) fn python(name: &OsStr, folder: &Path) -> Option<Self> {
        let answer = answer_of(Command::new(name).args(["-I", "-c", ASK_PYTHON]).current_dir(folder));
        let [version, path, prefix, base, packages @ ..] = &answer.lines().collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            homes: vec![prefix.into(), base.into()],
            version: Some((*version).into()),
            packages: packages.concat(),
            ..Self::new(name, Place::Installed(path.into()))
        })
    }

    fn java(name: &OsStr) -> Self {
        let answer = answer_of(Command::new(name).arg("--version"));
        let version = answer.split_whitespace().nth(1).map(|number| format!("Java {number}"));
        Self { version, packages: answer, ..Self::installed(name) }
    }

    pub(crate) fn required(&self) -> io::Result<Self> {
        match self.place {
            Place::Absent => {
                Err(io::Error::other(format!("{} is not installed on this machine", self.name.display())))
            }
            _ => Ok(self.clone()),
        }
    }

    pub(super) fn is_python(&self) -> bool {
        self.version.as_ref().is_some_and(|version| version.starts_with("Python"))
    }

    pub(crate) fn path_in(&self, folder: &Path) -> io::Result<PathBuf> {
        match &self.place {
            Place::Submission => Ok(folder.join(&self.name)),
            Place::Installed(path) => Ok(path.clone()),
            Place::Absent => Err(io::Error::new(io::ErrorKind::NotFound, "there is no such program")),
        }
    }

    /// Its path is left out, so that the machines of a cluster agree.
    pub(crate) fn add_to(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(&self.packages);
        if let Place::Installed(path) = &self.place {
            fingerprint.add_file(path);
        }
    }
}

fn answer_of(command: &mut Command) -> String {
    let Ok(program) = Subprocess::spawn(command.stderr(Stdio::null())) else { return String::new() };
    let deadline = &mut Deadline::after(Duration::from_secs(60));
    let answer: Vec<u8> = std::iter::from_fn(|| program.receive(deadline).ok()).flatten().collect();
    text::decode(&answer).into_owned()
}
