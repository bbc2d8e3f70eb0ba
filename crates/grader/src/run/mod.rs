//! Running a student's code, each time in a fresh copy of its folder.

mod build;
mod conversation;
mod files;
mod sandbox;
mod schedule;
mod tool;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{fs, io};

use fogbound_subprocess::{Scratch, StartError, Subprocess};

pub(crate) use self::build::NoProgram;
pub(crate) use self::conversation::{Input, Prompt, Run, Squeezer, Trouble};
pub(crate) use self::files::FileList;
pub use self::sandbox::Sandbox;
pub(crate) use self::schedule::run_cases;
pub(crate) use self::tool::{JAVA, PYTHON, Tool};
use crate::Grader;

/// A compiler is slower than any case.
const BUILD_TIME: Duration = Duration::from_secs(120);
/// The files that a compiler, and a student's program, may make in the sandbox.
const FILES_OF_A_BUILD: u64 = 20_000;
const FILES_OF_A_RUN: u64 = 200;

/// The same on every machine, so that the marks are too.
const ENVIRONMENT: [(&str, &str); 4] =
    [("PYTHONUNBUFFERED", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1"), ("TERM", "dumb")];

/// One student's files, unpacked.
pub(crate) struct Submission<'a> {
    pub(crate) grader: &'a Grader,
    pub(crate) files: Scratch,
    pub(crate) notes: Vec<String>,
    /// Why a part of the files could not be opened.
    pub(crate) unopened: Option<String>,
    /// The version of what ran the first case.
    pub(crate) interpreter: OnceLock<String>,
    /// Why this machine could not start a case, which is no fault of the student's.
    pub(crate) fault: OnceLock<String>,
    pub(crate) threads: usize,
    /// Is told how many more cases are done.
    pub(crate) advance: &'a (dyn Fn(usize) + Sync),
}

/// A command, and the files that it needs around it.
pub(crate) struct Program {
    pub(crate) files: FileList,
    /// The folder among them in which it starts. It may use the others too.
    pub(crate) subfolder: PathBuf,
    pub(crate) tool: Tool,
    pub(crate) arguments: Vec<OsString>,
    /// Holds the files, if they were built.
    pub(crate) _built: Option<Scratch>,
}

impl Submission<'_> {
    /// The teacher's command. It runs in the subfolder that holds a file that it names, if the top has none.
    pub(crate) fn commanded_program(&self, mode: &str) -> Option<Program> {
        let fill_in =
            |word: &OsString| word.to_str().map_or(word.clone(), |word| word.replace("{mode}", mode).into());
        let command: Vec<_> = self.grader.command.iter().map(fill_in).collect();
        let (program, arguments) = command.split_first()?;
        let all = FileList::of(self.files.path());
        let named = || {
            command
                .iter()
                .map(Path::new)
                .filter(|word| word.is_relative() && word.extension().is_some() || word.starts_with("."))
        };
        let holder = |word: &Path| {
            let name: PathBuf = word.components().filter(|part| part.as_os_str() != ".").collect();
            let found = all.files().find(|file| file.ends_with(&name))?;
            found.ancestors().nth(name.components().count()).map(Path::to_owned)
        };
        let is_at_top = named().any(|word| all.root().join(word).is_file());
        let subfolder = named().filter(|_| !is_at_top).find_map(holder).unwrap_or_default();
        let tool = Tool::named(program, &all.root().join(&subfolder), self.grader.python_tool());
        Some(Program { files: all, subfolder, tool, arguments: arguments.to_vec(), _built: None })
    }

    /// Plays one case, with `extra_files` laid over the program's own.
    pub(crate) fn run(&self, program: &Program, extra_files: &[(PathBuf, &str)], input: Input) -> Run {
        if let Some(version) = &program.tool.version {
            self.interpreter.get_or_init(|| version.clone());
        }
        match program.start(self.grader.sandbox.as_ref(), extra_files) {
            Ok((process, copy)) => conversation::converse(process, input, self.grader.timeout, copy.path()),
            Err(StartError::Program(error)) => Run::not_started(&program.tool, &error),
            Err(StartError::Machine(error)) => {
                self.fault.get_or_init(|| format!("this machine could not start the program: {error}"));
                Run::not_started(&program.tool, &error)
            }
        }
    }

    /// Runs a compiler or the like in `folder` itself.
    pub(crate) fn build(
        &self,
        tool: &Tool,
        arguments: &[impl AsRef<OsStr>],
        folder: &Path,
    ) -> io::Result<Run> {
        let process =
            start(self.grader.sandbox.as_ref(), tool, arguments, folder, "".as_ref(), FILES_OF_A_BUILD)?;
        Ok(conversation::converse(process, Input::all_at_once(&[]), BUILD_TIME, folder))
    }
}

impl Program {
    /// Starts it in a fresh copy of its files, with `extra_files` laid over them.
    pub(crate) fn start(
        &self,
        sandbox: Option<&Sandbox>,
        extra_files: &[(PathBuf, &str)],
    ) -> Result<(Subprocess, Scratch), StartError> {
        // A program that one thread is copying cannot be run while another thread's child holds it open.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = self.files.has_programs().then(|| fogbound_engine::lock(&ONE_AT_A_TIME));
        let copy = Scratch::new()?;
        copy.fill(|folder| {
            let is_replaced = |file: &Path| {
                extra_files.iter().any(|(extra, _)| self.subfolder.join(extra).starts_with(file))
            };
            self.files.copy_to(folder, |file| !is_replaced(file))?;
            let folder = &folder.join(&self.subfolder);
            extra_files.iter().try_for_each(|(path, content)| {
                fs::create_dir_all(folder.join(path).parent().unwrap_or(folder))?;
                fs::write(folder.join(path), content)
            })
        })?;
        Ok((start(sandbox, &self.tool, &self.arguments, copy.path(), &self.subfolder, FILES_OF_A_RUN)?, copy))
    }
}

fn start(
    sandbox: Option<&Sandbox>,
    tool: &Tool,
    arguments: &[impl AsRef<OsStr>],
    folder: &Path,
    subfolder: &Path,
    max_new_files: u64,
) -> Result<Subprocess, StartError> {
    let mut command = Command::new(tool.path_in(&folder.join(subfolder)).map_err(StartError::Program)?);
    command.args(arguments).current_dir(folder.join(subfolder)).envs(ENVIRONMENT);
    match sandbox {
        Some(sandbox) => sandbox.start(command, tool, folder, max_new_files),
        None => Subprocess::spawn(command.stderr(Stdio::piped())),
    }
}
