//! Each program gets a process group, so that what it starts can be killed with it.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

fn living() -> MutexGuard<'static, Vec<Pid>> {
    static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    // A terminal sends Ctrl-C to our group alone, so we pass it on.
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| drop(ctrlc::set_handler(kill_all_and_exit)));
    let mut groups = living();
    let child = command.process_group(0).spawn()?;
    groups.push(group_of(&child));
    Ok(child)
}

pub(crate) fn kill(child: &Child) {
    let _ = killpg(group_of(child), Signal::SIGKILL);
    living().retain(|&group| group != group_of(child));
}

fn group_of(child: &Child) -> Pid {
    Pid::from_raw(child.id().cast_signed())
}

fn kill_all_and_exit() {
    let groups = living();
    for &group in groups.iter() {
        let _ = killpg(group, Signal::SIGKILL);
    }
    std::process::exit(130);
}
