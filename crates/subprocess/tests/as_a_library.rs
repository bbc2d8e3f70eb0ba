//! The crate leaves its host alone.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use fogbound_subprocess::{Scratch, Subprocess};

fn caught_signals() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find(|line| line.starts_with("SigCgt")).unwrap().to_owned()
}

#[test]
fn it_catches_no_signal_and_kills_no_other_child() {
    let (before, _scratch) = (caught_signals(), Scratch::new().unwrap());
    let ours = Subprocess::spawn(&mut Command::new("cat")).unwrap();
    let mut other = Command::new("timeout").args(["60", "cat"]).stdin(Stdio::piped()).spawn().unwrap();
    drop(ours);
    assert!(other.wait().unwrap().success());
    assert_eq!(caught_signals(), before);
}
