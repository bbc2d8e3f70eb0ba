//! Ends a run in which a test waits for ever, be it for a program, a pipe or a socket.

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, process, thread};

const LIMIT: Duration = Duration::from_secs(600);

/// The run fails unless this is dropped in time.
pub(crate) struct Deadline {
    _alive: Sender<()>,
}

impl Deadline {
    pub(crate) fn start() -> Self {
        let test = thread::current();
        let (alive, dropped) = mpsc::channel();
        thread::spawn(move || {
            if dropped.recv_timeout(LIMIT) == Err(RecvTimeoutError::Timeout) {
                // The harness would keep what `eprintln!` prints until the test ends.
                let _ = writeln!(io::stderr(), "{} took over {LIMIT:?}", test.name().unwrap_or("a test"));
                #[cfg(target_os = "linux")]
                kill_children();
                process::exit(101);
            }
        });
        Self { _alive: alive }
    }
}

#[cfg(target_os = "linux")]
fn kill_children() {
    use nix::sys::signal::{Signal, kill};
    for task in std::fs::read_dir("/proc/self/task").unwrap().flatten() {
        let children = std::fs::read_to_string(task.path().join("children")).unwrap_or_default();
        for child in children.split_whitespace().flat_map(str::parse) {
            let _ = kill(nix::unistd::Pid::from_raw(child), Signal::SIGKILL);
        }
    }
}
