//! Judges the calls that a fixed filter cannot, and keeps a program to its share of the machine.
//!
//! It judges a call by the numbers in it, and never by what they point to, which another thread could change.

use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::Child;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group, setpriority_pgrp};

use super::filters::{FORKS, OPENS, SIGNALS};
use super::kernel::{Call, Calls};
use super::usage::{self, Disk, Tasks};
use crate::Confinement;

const MAX_PROCESSES: u64 = 16;
const MAX_THREADS: u64 = 64;
const MAX_NEW_BYTES: u64 = 256 << 20;
const TOO_MANY_BYTES: &str = "The sandbox stopped the program: it wrote over 256 MiB of files.";
const HIDDEN_FILES: &str = "The sandbox stopped the program: it made a folder that cannot be read.";
const ROUND: Duration = Duration::from_millis(100);
/// The busy threads whose share of the cores a program may take.
const FAIR_SHARE: f64 = 2.0;
const NAMESPACES: i32 = libc::CLONE_NEWUSER | libc::CLONE_NEWNS | libc::CLONE_NEWPID | libc::CLONE_NEWNET;

pub(super) struct Warden {
    group: Pid,
    folder: PathBuf,
    offence: Arc<OnceLock<&'static str>>,
    max_new_files: u64,
    /// The folder as it was before the first writing.
    brought: Option<Disk>,
    /// How many more are sure to fit. Only at 0 do we count what the program really has.
    files_left: u64,
    processes_left: u64,
    threads_left: u64,
    has_forked: bool,
    niceness: i32,
}

impl Warden {
    pub(super) fn new(
        child: &Child,
        confinement: &Confinement,
        offence: Arc<OnceLock<&'static str>>,
    ) -> io::Result<Self> {
        Ok(Self {
            group: Pid::from_child(child),
            folder: confinement.folder.canonicalize()?,
            offence,
            max_new_files: confinement.max_new_files,
            brought: None,
            files_left: confinement.max_new_files,
            processes_left: MAX_PROCESSES - 1,
            threads_left: MAX_THREADS - 1,
            has_forked: false,
            niceness: 0,
        })
    }

    /// Returns when the program, and all that it started, has ended.
    pub(super) fn serve(mut self, calls: &Calls) {
        let mut last_round = Instant::now();
        while calls.answer_next(ROUND, |call| self.judge(call)) {
            if last_round.elapsed() >= ROUND {
                self.check_the_disk();
                self.share_the_cores();
                last_round = Instant::now();
            }
        }
    }

    fn judge(&mut self, call: &Call) -> Result<(), Errno> {
        let (number, arguments) = (i64::from(call.data.nr), call.data.args.map(|argument| argument as i32));
        if SIGNALS.contains(&number) {
            let target = arguments[0];
            let is_own =
                target == 0 || target == -self.group.as_raw_pid() || usage::is_in(self.group, target);
            return if is_own { Ok(()) } else { Err(Errno::PERM) };
        }
        if FORKS.contains(&number) {
            return self.admit_task(if number == libc::SYS_clone { arguments[0] } else { 0 });
        }
        if number == libc::SYS_rt_sigaction {
            // If this fails, the program is no less confined.
            let _ = ask_for_restarts(call.pid, call.data.args[1]);
            return Ok(());
        }
        if number == libc::SYS_mmap {
            return self.judge_mapping(call.pid, arguments[3], arguments[4]);
        }
        let flags =
            OPENS.iter().find(|&&(open, _)| open == number).map(|&(_, place)| arguments[usize::from(place)]);
        self.admit_writing(flags.unwrap_or(libc::O_CREAT))
    }

    fn admit_task(&mut self, flags: i32) -> Result<(), Errno> {
        if flags & NAMESPACES != 0 {
            return Err(Errno::PERM);
        }
        let processes = u64::from(flags & libc::CLONE_THREAD == 0);
        if self.threads_left == 0 || self.processes_left < processes {
            let tasks = Tasks::of(self.group);
            self.processes_left = MAX_PROCESSES.saturating_sub(tasks.processes);
            self.threads_left = MAX_THREADS.saturating_sub(tasks.threads);
        }
        self.processes_left = self.processes_left.checked_sub(processes).ok_or(Errno::AGAIN)?;
        self.threads_left = self.threads_left.checked_sub(1).ok_or(Errno::AGAIN)?;
        self.has_forked = true;
        Ok(())
    }

    /// Landlock keeps a program from executing its own files, but not from loading them, as `ld.so` and `import` do.
    fn judge_mapping(&self, caller: u32, flags: i32, descriptor: i32) -> Result<(), Errno> {
        let has = |wanted| flags & wanted == wanted;
        // The limit on memory counts neither of these.
        if has(libc::MAP_SHARED | libc::MAP_ANONYMOUS) || has(libc::MAP_GROWSDOWN) {
            return Err(Errno::NOMEM);
        }
        if has(libc::MAP_ANONYMOUS) {
            return Ok(());
        }
        match fs::read_link(format!("/proc/{caller}/fd/{descriptor}")) {
            Ok(file) if !file.starts_with(&self.folder) => Ok(()),
            _ => Err(Errno::ACCESS),
        }
    }

    fn admit_writing(&mut self, flags: i32) -> Result<(), Errno> {
        // Before Linux 6.2, Landlock lets this empty any file that can be read.
        if flags & libc::O_TRUNC != 0 && flags & libc::O_ACCMODE == libc::O_RDONLY {
            return Err(Errno::ACCESS);
        }
        let brought = *self.brought.get_or_insert_with(|| Disk::of(&self.folder).unwrap_or_default());
        if flags & libc::O_CREAT != 0 {
            if self.files_left == 0 {
                let files = Disk::of(&self.folder).ok_or(Errno::DQUOT)?.files;
                self.files_left = (brought.files + self.max_new_files).saturating_sub(files);
            }
            self.files_left = self.files_left.checked_sub(1).ok_or(Errno::DQUOT)?;
        }
        Ok(())
    }

    fn check_the_disk(&self) {
        let Some(brought) = self.brought else { return };
        let offence = match Disk::of(&self.folder) {
            None => HIDDEN_FILES,
            Some(disk) if disk.bytes > brought.bytes + MAX_NEW_BYTES => TOO_MANY_BYTES,
            Some(_) => return,
        };
        self.offence.get_or_init(|| offence);
        let _ = kill_process_group(self.group, Signal::KILL);
    }

    /// Otherwise a program with many busy threads could make another run out of time.
    fn share_the_cores(&mut self) {
        if !self.has_forked {
            return;
        }
        // Each step of niceness divides a thread's weight by 1.25.
        let niceness = (Tasks::of(self.group).busy as f64 / FAIR_SHARE).log(1.25).ceil() as i32;
        if niceness > self.niceness {
            self.niceness = niceness;
            let _ = setpriority_pgrp(Some(self.group), niceness);
        }
    }
}

/// A signal breaks off a call that waits for us. A shell does not expect that of `fork`, and would fail whenever a
/// child ends just then. So the `action` that it sets for SIGCHLD gets the flag that starts such a call again.
fn ask_for_restarts(caller: u32, action: u64) -> io::Result<()> {
    if action == 0 {
        return Ok(());
    }
    let memory = fs::File::options().read(true).write(true).open(format!("/proc/{caller}/mem"))?;
    // The flags follow the handler's address.
    let (place, mut flags) = (action.saturating_add(8), [0; 8]);
    memory.read_exact_at(&mut flags, place)?;
    memory.write_all_at(&(i64::from_ne_bytes(flags) | i64::from(libc::SA_RESTART)).to_ne_bytes(), place)
}
