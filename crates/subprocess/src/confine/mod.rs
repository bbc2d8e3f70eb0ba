//! The sandbox. It needs no namespaces and no privileges, which stock Ubuntu and containers withhold.
//!
//! Landlock decides which files a program can open, and seccomp which system calls it can make. The calls that
//! need a judgement wait for the [`warden`], a thread of ours. If we are root, the program is [`nobody`].

mod filters;
mod kernel;
mod nobody;
mod usage;
mod warden;

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixDatagram;
use std::process::Command;
use std::sync::Arc;
use std::thread;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, make_bitflags,
    path_beneath_rules,
};

use self::nobody::Nobody;
use self::warden::Warden;
use crate::{Confinement, StartError, Subprocess};

pub(crate) fn spawn(mut command: Command, confinement: &Confinement) -> Result<Subprocess, StartError> {
    let rules = file_rules(confinement).map_err(io::Error::other)?;
    let rules =
        rules.ok_or_else(|| io::Error::other("it needs Linux 5.13 or newer, with Landlock switched on"))?;
    let nobody = Nobody::in_place_of_root(confinement)?;
    let (ours, theirs) = UnixDatagram::pair()?;
    kernel::confine_on_start(&mut command, rules, nobody, theirs);
    let process = Subprocess::spawn(&mut command);
    drop(command);
    // The last step of confining sends this. Without it, it was not the program that failed.
    let calls = match (kernel::Calls::receive(&ours), &process) {
        (Ok(calls), _) => calls,
        (Err(_), Err(StartError::Program(cause) | StartError::Machine(cause))) => {
            return Err(io::Error::other(format!("a process could not be confined: {cause}")).into());
        }
        (Err(error), Ok(_)) => return Err(error.into()),
    };
    let process = process?;
    let warden = Warden::new(&process.child(), confinement, Arc::clone(&process.offence))?;
    thread::Builder::new().spawn(move || {
        if nobody.is_none_or(|nobody| nobody.let_this_thread_watch().is_ok()) {
            warden.serve(&calls);
        }
    })?;
    Ok(process)
}

/// There are none if the kernel lacks Landlock. What its later versions add, the filters and the warden do too.
fn file_rules(confinement: &Confinement) -> Result<Option<OwnedFd>, RulesetError> {
    let own = make_bitflags!(AccessFs::{
        ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    let rules = Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V3))?
        .create()?
        .add_rules(path_beneath_rules(&confinement.readable, AccessFs::from_read(ABI::V3)))?
        .add_rules(path_beneath_rules(&confinement.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules([confinement.folder, "/dev/null".as_ref()], own))?;
    Ok(rules.into())
}
