//! Measuring what a program has taken.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use nix::unistd::{self, getpgid};
use rustix::process::Pid;
use walkdir::WalkDir;

#[derive(Clone, Copy, Default)]
pub(super) struct Disk {
    /// Folders too.
    pub(super) files: u64,
    pub(super) bytes: u64,
}

impl Disk {
    /// There is no measure of a folder that hides a part from us.
    pub(super) fn of(folder: &Path) -> Option<Self> {
        let mut disk = Self::default();
        for entry in WalkDir::new(folder) {
            match entry.and_then(|entry| entry.metadata()) {
                Ok(metadata) => disk = Self { files: disk.files + 1, bytes: disk.bytes + metadata.len() },
                Err(error) if error.io_error().is_some_and(|cause| cause.kind() == ErrorKind::NotFound) => {}
                Err(_) => return None,
            }
        }
        Some(disk)
    }
}

#[derive(Default)]
pub(super) struct Tasks {
    pub(super) processes: u64,
    pub(super) threads: u64,
    /// The threads that want a core.
    pub(super) busy: u64,
}

impl Tasks {
    pub(super) fn of(group: Pid) -> Self {
        let mut tasks = Self::default();
        for process in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let id = process.file_name().to_str().and_then(|name| name.parse().ok());
            if !id.is_some_and(|id| is_in(group, id)) {
                continue;
            }
            tasks.processes += 1;
            for thread in fs::read_dir(process.path().join("task")).into_iter().flatten().flatten() {
                // The state follows the name, which is in brackets and may hold any byte.
                let status = fs::read(thread.path().join("stat")).unwrap_or_default();
                let after_name = status.rsplit(|&byte| byte == b')').next().unwrap_or_default();
                tasks.threads += 1;
                tasks.busy += u64::from(after_name.starts_with(b" R"));
            }
        }
        tasks
    }
}

/// rustix's `getpgid` panics on the kernel's own threads, whose group is 0.
pub(super) fn is_in(group: Pid, task: i32) -> bool {
    task > 0 && getpgid(Some(unistd::Pid::from_raw(task))).is_ok_and(|own| own.as_raw() == group.as_raw_pid())
}
