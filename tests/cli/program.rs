//! Runs `fogbound` in a folder of its own.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::deadline::Deadline;

/// A test that has one cannot wait for ever.
pub(crate) struct Folder(
    pub(crate) TempDir,
    #[expect(dead_code, reason = "it acts by being dropped")] Deadline,
);

pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap(), Deadline::start())
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    /// `args` are parted by spaces, but for those between single quotes.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fogbound"));
        for (place, part) in args.split('\'').enumerate() {
            if place % 2 == 0 {
                command.args(part.split_whitespace());
            } else {
                command.arg(part);
            }
        }
        command.current_dir(&self.0).env("FOGBOUND_HOME", self.0.path().join("home"));
        command
    }

    pub(crate) fn run(&self, args: &str, input: impl Into<Vec<u8>>) -> Run {
        Run::of(assert_cmd::Command::from_std(self.command(args)).write_stdin(input).output().unwrap())
    }
}

impl Run {
    pub(crate) fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Each line of a successful run's output, as JSON.
    #[track_caller]
    pub(crate) fn answers(&self) -> Vec<Value> {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, cause: &str) {
        assert_eq!((self.code, self.out.as_str()), (2, ""), "{}", self.err);
        assert!(self.err.contains(cause), "{}", self.err);
    }
}
