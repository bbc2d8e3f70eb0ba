//! What the commands that run other people's code share.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use fogbound_engine::text;
use fogbound_grader::Sandbox;
use fogbound_store::Store;

use crate::failure::{Failure, Outcome, tell};

#[derive(clap::Args)]
#[command(next_help_heading = "Running the submissions")]
pub(crate) struct SubmissionArgs {
    /// The Python that runs them, by its name or path [default: python3]
    #[arg(long, value_name = "PROGRAM")]
    pub(crate) python: Option<OsString>,
    /// Run them in the sandbox, which is the default
    #[arg(long)]
    sandbox: bool,
    /// Run them with your own rights. The reports say so
    #[arg(long, conflicts_with = "sandbox")]
    pub(crate) no_sandbox: bool,
    /// Use no result that an earlier run has kept. The seed stays
    #[arg(long)]
    pub(crate) fresh: bool,
}

impl SubmissionArgs {
    /// A sandbox that cannot reach the `hidden` paths, unless the user has asked for none.
    pub(crate) fn sandbox<'a>(&self, hidden: impl IntoIterator<Item = &'a Path>) -> Outcome<Option<Sandbox>> {
        if self.no_sandbox {
            return Ok(None);
        }
        let mut sandbox = Sandbox::new().map_err(|cause| {
            Failure::Refused(format!(
                "nothing was run, because the sandbox does not work here: {}.\n\
                 Use a machine or a virtual machine with Ubuntu 22.04, Debian 12 or a newer Linux. \
                 For code that you trust, --no-sandbox runs it with your own rights.",
                text::excerpt(&cause, 200)
            ))
        })?;
        if let Some(home) = Store::home() {
            sandbox = sandbox.hide(&home);
        }
        Ok(Some(hidden.into_iter().fold(sandbox, Sandbox::hide)))
    }
}

pub(crate) fn warn_of_ignored(files: &[String]) {
    if !files.is_empty() {
        let names = text::excerpt(&files.join(", "), 400);
        tell(format_args!("warning: these files are nobody's work, and were left out: {names}"));
    }
}

/// Says how many of all the results were `kept` from an earlier run, and which edited files were `spared`.
pub(crate) fn tell_of_earlier_work(kept: usize, all: usize, spared: &BTreeMap<PathBuf, PathBuf>) {
    if kept > 0 {
        let (kept, all) = (text::grouped(kept as u64), text::grouped(all as u64));
        tell(format_args!(
            "Results kept from an earlier run: {kept} of {all}. Add --fresh to run them again."
        ));
    }
    for (edited, new) in spared {
        let [edited, new] = [edited, new].map(|path| text::path(path));
        tell(format_args!(
            "{edited} has your changes, so it stays as it is, and is out of date. Copy your changes to {new}."
        ));
    }
}
