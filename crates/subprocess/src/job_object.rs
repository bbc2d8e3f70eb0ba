//! On Windows, each program gets a job object, so that what it starts can be killed with it. The system also
//! kills a job when we exit, however we do.

use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::{io, mem};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

#[derive(Debug)]
pub(crate) struct Child {
    pub(crate) stdin: Option<ChildStdin>,
    pub(crate) stdout: Option<ChildStdout>,
    pub(crate) stderr: Option<ChildStderr>,
    job: Box<dyn ChildWrapper>,
}

impl Child {
    /// Asks the program, under its two wrappers. The job would also wait for all that the program started.
    pub(crate) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.job.inner_mut().inner_mut().try_wait()
    }
}

pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut wrapped = CommandWrap::from(mem::replace(command, Command::new("")));
    let job = wrapped.wrap(JobObject).wrap(KillOnDrop).spawn();
    *command = wrapped.into_command();
    let mut job = job?;
    Ok(Child { stdin: job.stdin().take(), stdout: job.stdout().take(), stderr: job.stderr().take(), job })
}

pub(crate) fn kill_group(child: &mut Child) {
    let _ = child.job.start_kill();
}

pub(crate) fn end(child: &mut Child) {
    let _ = child.job.kill();
}
