//! Talks to somebody else's program, which may hang, crash, flood its output or never read its input.
//!
//! No call here waits past its deadline. On Unix, the program and all that it started are killed when it is
//! dropped. That is tidiness, and not a sandbox. Signals and the host's other children are left alone, unless
//! the host calls [`supervise`].

mod interrupt;
#[cfg(unix)]
mod process_group;
mod scratch;

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

pub use interrupt::{on_interrupt, supervise};
pub use scratch::Scratch;

const CHUNK_BYTES: usize = 16 << 10;
const LAST_WORDS_BYTES: usize = 2 << 10;
/// A program that writes faster than it is read is made to wait, so that a flood takes no memory.
const CHUNKS_AHEAD: usize = 4;
/// How often a silent program is looked at, to see whether it has exited.
const LOOK: Duration = Duration::from_millis(50);

/// A running program.
#[derive(Debug)]
pub struct Subprocess {
    child: Mutex<Child>,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    /// The end of its standard error, once that has closed.
    last_words: Receiver<Vec<u8>>,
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
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        let mut child = process_group::spawn(command)?;
        #[cfg(not(unix))]
        let mut child = command.spawn()?;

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
        let (said, last_words) = mpsc::channel();
        if let Some(stderr) = child.stderr.take() {
            thread::spawn(move || said.send(tail(stderr)));
        }
        Ok(Self { child: Mutex::new(child), input: Some(input), output, last_words })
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
    pub fn receive(&self, deadline: Instant) -> Result<Vec<u8>, Silence> {
        loop {
            let patience = deadline.checked_duration_since(Instant::now()).ok_or(Silence::TimedOut)?;
            match self.output.recv_timeout(patience.min(LOOK)) {
                Ok(bytes) => return Ok(bytes),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                Err(RecvTimeoutError::Timeout) => self.end_what_is_left(),
            }
        }
    }

    /// What a program has left running would keep its output open after it has exited.
    fn end_what_is_left(&self) {
        #[cfg(unix)]
        if let mut child = self.child()
            && matches!(child.try_wait(), Ok(Some(_)))
        {
            process_group::kill_group(&child);
        }
    }

    fn child(&self) -> MutexGuard<'_, Child> {
        self.child.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The end of what a program that has exited wrote to its standard error, if that was piped.
    pub fn last_words(&self) -> String {
        let words = self.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        String::from_utf8_lossy(&words).into_owned()
    }

    /// How the program exited, if it does by `deadline`.
    pub fn wait(&mut self, deadline: Instant) -> Option<ExitStatus> {
        // A program that has closed its output is usually gone within a fraction of a millisecond.
        let mut pause = Duration::from_micros(50);
        loop {
            match self.child().try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(pause),
                status => return status.ok().flatten(),
            }
            pause = Duration::from_millis(1).min(pause * 3 / 2);
        }
    }
}

fn tail(mut stream: impl Read) -> Vec<u8> {
    let (mut kept, mut chunk) = (Vec::new(), vec![0; CHUNK_BYTES]);
    while let Ok(length @ 1..) = stream.read(&mut chunk) {
        kept.extend(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(LAST_WORDS_BYTES));
    }
    kept
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        #[cfg(unix)]
        process_group::end(&mut self.child());
        #[cfg(not(unix))]
        {
            let mut child = self.child();
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}
