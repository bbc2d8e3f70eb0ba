//! A process that kills our programs once we are gone, since SIGKILL leaves us no time to.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::OnceLock;

use nix::unistd::Pid;

/// Its input ends when we do. A line gives all the living groups after `=`, or one more after `+`.
const SCRIPT: &str = r#"
while read -r sign line; do [ "$sign" = + ] || groups=; groups="$groups $line"; done
for group in $groups; do kill -s KILL -- -$group; done"#;

static INPUT: OnceLock<Option<ChildStdin>> = OnceLock::new();

pub(crate) fn start() {
    INPUT.get_or_init(|| {
        let mut shell = Command::new("/bin/sh");
        // In a group of its own, it outlives a signal to ours.
        shell.args(["-c", SCRIPT]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?.stdin
    });
}

/// Gives its input, if it is listening.
pub(crate) fn tell(groups: &[Pid]) -> Option<&'static ChildStdin> {
    let mut input = INPUT.get()?.as_ref()?;
    let line: String = groups.iter().map(|group| format!(" {group}")).collect();
    input.write_all(format!("={line}\n").as_bytes()).ok()?;
    Some(input)
}

/// Makes the process of `command` report itself, as we may be killed before we know its number.
#[allow(unsafe_code, reason = "it runs between fork and exec")]
pub(crate) fn expect(command: &mut Command, groups: &[Pid]) {
    let Some(mut input) = tell(groups) else { return };
    let report = move || {
        let mut line = [0; 13];
        writeln!(&mut line[..], "+ {:10}", std::process::id())?;
        input.write_all(&line)
    };
    // SAFETY: the closure formats a number on the stack and makes two system calls. It neither allocates nor locks.
    unsafe { command.pre_exec(report) };
}
