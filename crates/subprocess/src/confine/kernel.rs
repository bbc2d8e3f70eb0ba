//! The system calls that confine a new process, and that let the warden answer it.
#![allow(unsafe_code, reason = "these calls have no safe wrapper")]

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::{MaybeUninit, zeroed};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::net::{self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use seccompiler::BpfProgram;

use super::filters;
use super::nobody::Nobody;

/// The limit is on the memory that a process can write. Java reserves far more address space than it uses.
const LIMITS: [(Resource, u64); 5] = [
    (Resource::Data, 1 << 30),
    (Resource::Stack, 8 << 20),
    (Resource::Fsize, 16 << 20),
    (Resource::Nofile, 256),
    (Resource::Core, 0),
];

/// Makes the process of `command` confine itself, and send its [`Calls`] to `warden`, before it runs the program.
pub(super) fn confine_on_start(
    command: &mut Command,
    rules: OwnedFd,
    nobody: Option<Nobody>,
    warden: UnixDatagram,
) {
    let [watched, ignored, allowed] = [&*filters::WATCHED, &*filters::IGNORED, &*filters::ALLOWED];
    let confine = move || {
        nobody.map_or(Ok(()), Nobody::become_for_good)?;
        rustix::thread::set_no_new_privs(true)?;
        // SAFETY: neither call takes a pointer.
        unsafe {
            // Whoever started us may have left files open. An old container refuses this call.
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
            checked(libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0))?;
        }
        // Since Linux 5.19, a signal need not break off a call that the warden is judging.
        let listen = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        let calls = install(watched, listen | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
            .or_else(|_| install(watched, listen))?;
        // SAFETY: with that flag, the result is a new descriptor, which nothing else owns.
        let calls = unsafe { OwnedFd::from_raw_fd(calls as i32) };
        for (resource, most) in LIMITS {
            let most = Some(getrlimit(resource).maximum.map_or(most, |ours| ours.min(most)));
            setrlimit(resource, Rlimit { current: most, maximum: most })?;
        }
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let (mut message, descriptors) = (SendAncillaryBuffer::new(&mut space), [calls.as_fd()]);
        message.push(net::SendAncillaryMessage::ScmRights(&descriptors));
        net::sendmsg(&warden, &[IoSlice::new(&[0])], &mut message, net::SendFlags::empty())?;
        install(ignored, 0)?;
        install(allowed, 0).map(drop)
    };
    // SAFETY: between fork and exec, the closure only makes system calls. It neither allocates nor locks.
    unsafe { command.pre_exec(confine) };
}

fn install(filter: &BpfProgram, flags: libc::c_ulong) -> io::Result<i64> {
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut().cast() };
    // SAFETY: seccompiler's instructions have the kernel's layout, and the kernel only copies them.
    checked(unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    })
}

fn checked(result: i64) -> io::Result<i64> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// A system call that waits for an answer.
pub(super) type Call = libc::seccomp_notif;

/// The watched calls of one program, and of all that it starts. Once this is dropped, they fail.
pub(super) struct Calls(OwnedFd);

impl Calls {
    pub(super) fn receive(socket: &UnixDatagram) -> io::Result<Self> {
        /// `SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP`, since Linux 6.6: the warden runs at once, on the caller's core.
        const HAND_OVER: libc::c_ulong = 1;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut message = RecvAncillaryBuffer::new(&mut space);
        let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
        net::recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut message, flags)?;
        let Some(RecvAncillaryMessage::ScmRights(mut descriptors)) = message.drain().next() else {
            return Err(Errno::MFILE.into());
        };
        let calls = descriptors.next().ok_or(Errno::MFILE)?;
        // SAFETY: this request takes a number, and no pointer.
        unsafe { libc::ioctl(calls.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, HAND_OVER) };
        Ok(Self(calls))
    }

    /// Gives what `judge` says of the next call, if one comes within `patience`. Tells whether more can come.
    pub(super) fn answer_next(
        &self,
        patience: Duration,
        judge: impl FnOnce(&Call) -> Result<(), Errno>,
    ) -> bool {
        let mut waiting = [PollFd::new(&self.0, PollFlags::IN)];
        let _ = poll(&mut waiting, patience.try_into().ok().as_ref());
        if !waiting[0].revents().contains(PollFlags::IN) {
            return !waiting[0].revents().contains(PollFlags::HUP);
        }
        // SAFETY: both structures hold only numbers, and each request reads or writes the one that it is named for.
        unsafe {
            let mut call: Call = zeroed();
            // It fails if the caller has just been killed.
            if libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) == 0 {
                let mut answer = libc::seccomp_notif_resp { id: call.id, ..zeroed() };
                match judge(&call) {
                    Ok(()) => answer.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
                    Err(error) => answer.error = -error.raw_os_error(),
                }
                libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer);
            }
        }
        true
    }
}
