//! Talks to somebody else's program, which may hang, crash, flood its output or never read its input.
//!
//! No call here waits past its deadline. The program and all that it started are killed when it is
//! dropped. That is only tidiness: code that is not trusted needs a [`Confinement`]. Signals and the host's
//! other children are left alone, unless the host calls [`supervise`].

mod command_line;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confine;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "confine/unsupported.rs"]
mod confine;
mod deadline;
mod error_log;
mod interrupt;
#[cfg_attr(windows, path = "job_object.rs")]
mod process_group;
mod scratch;
#[cfg(unix)]
mod undertaker;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

pub use command_line::command_line;
pub use deadline::Deadline;
pub use error_log::ErrorLog;
pub use interrupt::{on_interrupt, supervise};
pub use scratch::Scratch;

use crate::process_group::Child;

const CHUNK_BYTES: usize = 16 << 10;
const LAST_WORDS_BYTES: usize = 2 << 10;
/// A program that writes faster than it is read is made to wait, so that a flood takes no memory.
const CHUNKS_AHEAD: usize = 4;

/// A running program.
#[derive(Debug)]
pub struct Subprocess {
    child: Mutex<Child>,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    errors: ErrorLog,
    /// Why the sandbox killed it.
    offence: Arc<OnceLock<&'static str>>,
}

/// All that a program in the sandbox can reach. It has no network, it cannot touch another process, and its
/// memory, processes and files are limited.
#[derive(Clone, Debug)]
pub struct Confinement<'a> {
    /// The only place that it can write to. Machine code in there cannot be run, unless it is `readable` too.
    pub folder: &'a Path,
    /// The files and folders that it can read and run.
    pub readable: Vec<PathBuf>,
    /// The folders in which it can see the names alone.
    pub listable: Vec<PathBuf>,
    /// How many files and folders it may add.
    pub max_new_files: u64,
}

/// Why a program is not running.
#[derive(Debug)]
pub enum StartError {
    /// It is not there, or is not something that can be run.
    Program(io::Error),
    /// The fault is this machine's.
    Machine(io::Error),
}

impl From<io::Error> for StartError {
    fn from(error: io::Error) -> Self {
        Self::Machine(error)
    }
}

impl From<StartError> for io::Error {
    fn from((StartError::Program(error) | StartError::Machine(error)): StartError) -> Self {
        error
    }
}

/// Why no output came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    /// The program has exited, or closed its output.
    Ended,
    /// The deadline passed.
    TimedOut,
}

impl Subprocess {
    /// Starts `command` with its standard input and output piped to this.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn spawn(command: &mut Command) -> Result<Self, StartError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = process_group::spawn(command).map_err(blame)?;

        let (mut stdin, mut stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        let (read, output) = mpsc::sync_channel(CHUNKS_AHEAD);
        thread::spawn(move || {
            let mut chunk = vec![0; CHUNK_BYTES];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && read.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let errors = child.stderr.take().map(ErrorLog::of).unwrap_or_default();
        Ok(Self { child: Mutex::new(child), input: Some(input), output, errors, offence: Arc::default() })
    }

    /// The same in the sandbox, and with its standard error piped too.
    ///
    /// # Errors
    /// If it cannot be started, or this machine cannot confine it.
    pub fn spawn_confined(mut command: Command, confinement: &Confinement) -> Result<Self, StartError> {
        command.stderr(Stdio::piped());
        confine::spawn(command, confinement)
    }

    /// Queues `bytes` for the program's input. They are dropped if it has stopped reading.
    pub fn send(&self, bytes: impl Into<Vec<u8>>) {
        if let Some(input) = &self.input {
            let _ = input.send(bytes.into());
        }
    }

    /// Ends the program's input, after what is queued.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next bytes of output.
    ///
    /// # Errors
    /// If there are none by `deadline`.
    pub fn receive(&self, deadline: &mut Deadline) -> Result<Vec<u8>, Silence> {
        while let Some(patience) = deadline.next_wait() {
            match self.output.recv_timeout(patience) {
                Ok(bytes) => return Ok(bytes),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                Err(RecvTimeoutError::Timeout) => self.end_what_is_left(),
            }
        }
        Err(Silence::TimedOut)
    }

    /// What a program has left running would keep its output open after it has exited.
    fn end_what_is_left(&self) {
        let mut child = self.child();
        if matches!(child.try_wait(), Ok(Some(_))) {
            process_group::kill_group(&mut child);
        }
    }

    fn child(&self) -> MutexGuard<'_, Child> {
        self.child.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Its standard error.
    pub fn errors(&self) -> &ErrorLog {
        &self.errors
    }

    /// The end of what a program that has exited wrote to its standard error, if that was piped.
    pub fn last_words(&self) -> String {
        self.errors.await_end();
        let words = self.errors.last(LAST_WORDS_BYTES);
        match self.offence.get() {
            Some(offence) => format!("{words}\n{offence}"),
            None => words,
        }
    }

    /// How the program exited, if it does by `deadline`.
    pub fn wait(&mut self, deadline: &mut Deadline) -> Option<ExitStatus> {
        // A program that has closed its output is usually gone within a fraction of a millisecond.
        let mut pause = Duration::from_micros(50);
        loop {
            match self.child().try_wait() {
                Ok(None) if deadline.next_wait().is_some() => thread::sleep(pause),
                status => return status.ok().flatten(),
            }
            pause = Duration::from_millis(1).min(pause * 3 / 2);
        }
    }
}

fn blame(error: io::Error) -> StartError {
    /// `ERROR_BAD_EXE_FORMAT` or `ENOEXEC`, for which the standard library has no kind.
    const NOT_A_PROGRAM: i32 = if cfg!(windows) { 193 } else { 8 };
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => StartError::Program(error),
        _ if error.raw_os_error() == Some(NOT_A_PROGRAM) => StartError::Program(error),
        _ => StartError::Machine(error),
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        process_group::end(&mut self.child());
    }
}
