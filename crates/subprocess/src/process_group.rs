//! Each program gets a process group, so that what it starts can be killed with it.

use std::io;
use std::os::unix::process::CommandExt;
pub(crate) use std::process::Child;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;

use crate::undertaker;

fn living() -> MutexGuard<'static, Vec<Pid>> {
    static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The undertaker, and children that a shell left to this process. Until this is set, no child counts as a stray.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

pub(crate) fn adopt_strays() {
    INHERITED.get_or_init(children);
    // What leaves its group and outlives its parent then becomes our child, and can be found.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut groups = living();
    undertaker::expect(command, &groups);
    let child = command.process_group(0).spawn();
    groups.extend(child.as_ref().map(group_of));
    undertaker::tell(&groups);
    child
}

pub(crate) fn kill_group(child: &mut Child) {
    let _ = killpg(group_of(child), Signal::SIGKILL);
}

pub(crate) fn end(child: &mut Child) {
    kill_group(child);
    let _ = child.kill();
    let _ = child.wait();
    // The group's orphans have passed to us, if we adopt strays.
    while waitpid(Pid::from_raw(-group_of(child).as_raw()), None).is_ok() {}
    let mut groups = living();
    groups.retain(|&group| group != group_of(child));
    undertaker::tell(&groups);
    if groups.is_empty() {
        kill_strays();
    }
}

fn group_of(child: &Child) -> Pid {
    Pid::from_raw(child.id().cast_signed())
}

/// It finds none but on Linux.
fn children() -> Vec<Pid> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|pid| pid.parse().ok()).map(Pid::from_raw).collect()
}

/// Kills this process's children, and then those that pass to it from them.
fn kill_strays() {
    let Some(inherited) = INHERITED.get() else { return };
    let is_killed = |stray: &Pid| {
        !inherited.contains(stray) && kill(*stray, Signal::SIGKILL).is_ok() && waitpid(*stray, None).is_ok()
    };
    while children().into_iter().filter(is_killed).count() > 0 {}
}

/// A terminal sends Ctrl-C to our group alone, so we pass it on. While the result is held, starting or dropping
/// a program waits, so no thread goes on to blame one for dying.
pub(crate) fn kill_all() -> impl Sized {
    let groups = living();
    for &group in groups.iter() {
        let _ = killpg(group, Signal::SIGKILL);
    }
    kill_strays();
    groups
}
