//! Which system calls a program can make.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

macro_rules! calls {
    ($($name:ident)*) => { &[$(libc::$name),*] };
}

/// Left out are sockets, debugging, namespaces, leaving the process group, and what Landlock does not guard.
const HARMLESS: &[i64] = calls! {
    SYS_read SYS_readv SYS_pread64 SYS_preadv SYS_preadv2 SYS_write SYS_writev SYS_pwrite64 SYS_pwritev SYS_pwritev2
    SYS_lseek SYS_close SYS_close_range SYS_dup SYS_dup3 SYS_pipe2 SYS_flock SYS_fsync SYS_fdatasync SYS_ftruncate
    SYS_openat SYS_mkdirat SYS_linkat SYS_unlinkat SYS_renameat2 SYS_readlinkat SYS_getdents64 SYS_getcwd SYS_chdir
    SYS_fchdir SYS_fstat SYS_newfstatat SYS_statx SYS_statfs SYS_fstatfs SYS_faccessat SYS_faccessat2 SYS_umask
    SYS_listxattr SYS_llistxattr SYS_flistxattr
    SYS_ppoll SYS_pselect6 SYS_epoll_create1 SYS_epoll_ctl SYS_epoll_pwait SYS_epoll_pwait2 SYS_eventfd2
    SYS_sendto SYS_recvfrom SYS_getsockname SYS_getpeername SYS_getsockopt SYS_shutdown
    SYS_brk SYS_mmap SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_msync SYS_mincore SYS_membarrier
    SYS_clone SYS_execve SYS_wait4 SYS_waitid SYS_exit SYS_exit_group SYS_prctl
    SYS_futex SYS_set_robust_list SYS_set_tid_address SYS_rseq SYS_sched_yield SYS_sched_getaffinity SYS_getcpu
    SYS_sched_getparam SYS_sched_getscheduler SYS_sched_get_priority_min SYS_sched_get_priority_max SYS_getpriority
    SYS_kill SYS_tkill SYS_tgkill SYS_sigaltstack SYS_rt_sigaction SYS_rt_sigprocmask SYS_rt_sigreturn
    SYS_rt_sigsuspend SYS_rt_sigpending SYS_rt_sigtimedwait SYS_restart_syscall
    SYS_clock_gettime SYS_clock_getres SYS_clock_nanosleep SYS_nanosleep SYS_gettimeofday SYS_times SYS_getrusage
    SYS_getitimer SYS_setitimer SYS_timer_create SYS_timer_settime SYS_timer_gettime SYS_timer_delete
    SYS_timerfd_create SYS_timerfd_settime SYS_timerfd_gettime
    SYS_getpid SYS_getppid SYS_gettid SYS_getpgid SYS_getsid SYS_getuid SYS_geteuid SYS_getgid SYS_getegid
    SYS_getresuid SYS_getresgid SYS_getgroups SYS_setresuid SYS_setresgid SYS_uname SYS_sysinfo SYS_getrandom
};
#[cfg(target_arch = "x86_64")]
const HARMLESS_HERE: &[i64] = calls! {
    SYS_open SYS_creat SYS_mkdir SYS_rmdir SYS_link SYS_unlink SYS_rename SYS_renameat SYS_readlink SYS_getdents
    SYS_stat SYS_lstat SYS_access SYS_dup2 SYS_pipe SYS_poll SYS_select SYS_epoll_create SYS_epoll_wait SYS_fork
    SYS_vfork SYS_arch_prctl SYS_getpgrp SYS_getrlimit SYS_alarm SYS_pause SYS_time
};
/// `renameat`, which `libc` does not name there.
#[cfg(target_arch = "aarch64")]
const HARMLESS_HERE: &[i64] = &[38];

/// Landlock does not guard a file's mode and times, but copying a file sets them.
const WITHOUT_EFFECT: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

pub(super) const SIGNALS: &[i64] = calls! { SYS_kill SYS_tkill SYS_tgkill };
#[cfg(target_arch = "x86_64")]
pub(super) const FORKS: &[i64] = calls! { SYS_clone SYS_fork SYS_vfork };
#[cfg(target_arch = "aarch64")]
pub(super) const FORKS: &[i64] = calls! { SYS_clone };
#[cfg(target_arch = "x86_64")]
const MAKES_A_NAME: &[i64] = calls! { SYS_mkdirat SYS_linkat SYS_mkdir SYS_link SYS_creat };
#[cfg(target_arch = "aarch64")]
const MAKES_A_NAME: &[i64] = calls! { SYS_mkdirat SYS_linkat };
/// Each with the place of its flags among the arguments.
pub(super) const OPENS: &[(i64, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// Any other call seems not to exist, so that a library falls back on an older one.
pub(super) static ALLOWED: LazyLock<BpfProgram> = LazyLock::new(|| {
    let mut rules = always(&[HARMLESS, HARMLESS_HERE, WITHOUT_EFFECT]);
    let one_of = |argument, values: &[u32]| {
        values.iter().map(|&value| rule(argument, SeccompCmpOp::Eq, value)).collect()
    };
    let requests =
        [libc::TCGETS, libc::TIOCGWINSZ, libc::FIONREAD, libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX];
    rules.insert(libc::SYS_ioctl, one_of(1, &requests.map(|request| request as u32)));
    // Not `F_SETOWN`, which aims signals at any process, nor leases, which make other readers wait.
    let commands = [
        libc::F_DUPFD,
        libc::F_DUPFD_CLOEXEC,
        libc::F_GETFD,
        libc::F_SETFD,
        libc::F_GETFL,
        libc::F_SETFL,
        libc::F_GETLK,
        libc::F_SETLK,
        libc::F_SETLKW,
    ];
    rules.insert(libc::SYS_fcntl, one_of(1, &commands.map(i32::cast_unsigned)));
    // Its own limits only.
    rules.insert(libc::SYS_prlimit64, one_of(0, &[0]));
    // Event loops need a pair. One for datagrams could send to any socket's name.
    let kinds = [libc::SOCK_STREAM, libc::SOCK_SEQPACKET];
    let kinds = kinds.map(|kind| rule(1, SeccompCmpOp::MaskedEq(0xf), kind.cast_unsigned()));
    rules.insert(libc::SYS_socketpair, kinds.into());
    compile(rules, SeccompAction::Errno(libc::ENOSYS.cast_unsigned()), SeccompAction::Allow)
});

/// These calls succeed and do nothing. The stricter of two filters decides, so this one overrules [`ALLOWED`].
pub(super) static IGNORED: LazyLock<BpfProgram> =
    LazyLock::new(|| compile(always(&[WITHOUT_EFFECT]), SeccompAction::Allow, SeccompAction::Errno(0)));

/// The calls that wait for the warden.
pub(super) static WATCHED: LazyLock<BpfProgram> = LazyLock::new(|| {
    let mut rules = always(&[SIGNALS, FORKS, MAKES_A_NAME]);
    let has = |argument, flags: i32| {
        rule(argument, SeccompCmpOp::MaskedEq(flags.cast_unsigned().into()), flags.cast_unsigned())
    };
    for &(call, flags) in OPENS {
        let writing = [libc::O_WRONLY, libc::O_RDWR, libc::O_CREAT, libc::O_TRUNC];
        rules.insert(call, writing.map(|flag| has(flags, flag)).into());
    }
    rules.insert(libc::SYS_rt_sigaction, vec![rule(0, SeccompCmpOp::Eq, libc::SIGCHLD.cast_unsigned())]);
    let shared_memory = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
    rules.insert(
        libc::SYS_mmap,
        vec![has(2, libc::PROT_EXEC), has(3, shared_memory), has(3, libc::MAP_GROWSDOWN)],
    );
    // seccompiler has no action for asking, so another stands in for it.
    let mut program = compile(rules, SeccompAction::Allow, SeccompAction::Log);
    for step in &mut program {
        if u32::from(step.code) == libc::BPF_RET | libc::BPF_K && step.k == libc::SECCOMP_RET_LOG {
            step.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    program
});

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

fn always(calls: &[&[i64]]) -> Rules {
    calls.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

fn rule(argument: u8, test: SeccompCmpOp, value: u32) -> SeccompRule {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value.into());
    condition.and_then(|condition| SeccompRule::new(vec![condition])).expect("a call has six arguments")
}

fn compile(rules: Rules, otherwise: SeccompAction, action: SeccompAction) -> BpfProgram {
    let processor =
        std::env::consts::ARCH.try_into().expect("this module is built only for known processors");
    SeccompFilter::new(rules, otherwise, action, processor)
        .and_then(TryInto::try_into)
        .expect("the filter is valid")
}
