//! Playing one case with the program under test.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use fogbound_planet::Classic;
use fogbound_subprocess::{Silence, Subprocess};
use tempfile::TempDir;

use crate::case::Case;
use crate::compare::Squeezer;
use crate::submission::Submission;

/// The longest case prints about a twentieth of this.
const MAX_OUTPUT: usize = 1 << 20;
/// How often to look whether the program has exited while something that it started holds its output open.
const GLANCE: Duration = Duration::from_millis(100);

/// How a run went wrong, whatever it printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    NoStart(String),
    /// With its exit status, and the end of its standard error.
    Crash(String, String),
    Hang,
    Flood,
}

pub(crate) struct Run {
    pub(crate) output: Vec<u8>,
    pub(crate) prompts: usize,
    pub(crate) trouble: Option<Trouble>,
}

pub(crate) struct Runner<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) command: &'a [OsString],
    pub(crate) timeout: Duration,
}

impl Runner<'_> {
    /// Sends a line for each prompt, or if `is_piped` all of them at once.
    pub(crate) fn run(&self, case: &Case, is_piped: bool) -> Run {
        let mut run = Run { output: Vec::new(), prompts: 0, trouble: None };
        run.trouble = match self.start(case) {
            // The program is killed, at the end of this arm, before its folder is removed.
            Ok((_folder, mut program)) => converse(&mut program, case, is_piped, self.timeout, &mut run),
            Err(error) => Some(Trouble::NoStart(error.to_string())),
        };
        run
    }

    fn start(&self, case: &Case) -> io::Result<(TempDir, Subprocess)> {
        // A program that one thread is copying cannot be run while another thread's child holds it open.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = self.submission.copy_for(case)?;
        let (program, arguments) = self.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let (program, in_copy) = (Path::new(program), folder.path().join(program));
        let mut command = Command::new(match program.components().count() {
            ..2 => program.to_owned(),
            _ if in_copy.is_file() => in_copy,
            _ => std::path::absolute(program)?,
        });
        command.args(arguments).current_dir(&folder).env("PYTHONUNBUFFERED", "1").stderr(Stdio::piped());
        let program = Subprocess::spawn(&mut command)?;
        Ok((folder, program))
    }
}

fn converse(
    program: &mut Subprocess,
    case: &Case,
    is_piped: bool,
    timeout: Duration,
    run: &mut Run,
) -> Option<Trouble> {
    let deadline = Instant::now() + timeout;
    // A prompt in the wrong style still gets its line, so that the rest of the game can be judged.
    let prompt = Squeezer::default().squeeze(Classic::PROMPT.as_bytes());
    let (mut squeezer, mut squeezed, mut sent) = (Squeezer::default(), Vec::new(), 0);
    loop {
        let due = if is_piped { case.lines.len() } else { run.prompts };
        case.lines[sent..due].iter().for_each(|line| program.send(format!("{line}\n")));
        sent = due;
        if sent == case.lines.len() {
            program.close_input();
        }
        let has_exited = program.wait(Instant::now()).is_some();
        match program.receive(deadline.min(Instant::now() + GLANCE)) {
            Ok(chunk) => {
                for byte in squeezer.squeeze(&chunk) {
                    squeezed.push(byte);
                    run.prompts += usize::from(squeezed.ends_with(&prompt));
                }
                run.output.extend(chunk);
            }
            Err(Silence::TimedOut) if !has_exited && Instant::now() < deadline => {}
            Err(_) => break,
        }
        if run.output.len() > MAX_OUTPUT {
            return Some(Trouble::Flood);
        }
        // It thinks that the game goes on, which its output shows better than its end would.
        if run.prompts > case.lines.len() {
            return None;
        }
    }
    match program.wait(deadline) {
        None => Some(Trouble::Hang),
        Some(status) if status.success() => None,
        Some(status) => Some(Trouble::Crash(status.to_string(), program.last_words())),
    }
}
