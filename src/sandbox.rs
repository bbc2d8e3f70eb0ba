//! What the commands that run a class's code share.

use std::path::Path;

use fogbound_engine::text;
use fogbound_grader::Sandbox;

use crate::failure::tell;

/// A sandbox that cannot see the `hidden` paths, or else a warning.
pub(crate) fn hiding<'a>(hidden: impl IntoIterator<Item = &'a Path>) -> Option<Sandbox> {
    let warn = |cause| {
        tell(format_args!("warning: the students' code runs without a sandbox, with your rights: {cause}"))
    };
    Some(hidden.into_iter().fold(Sandbox::new().map_err(warn).ok()?, Sandbox::hide))
}

pub(crate) fn warn_of_ignored(files: &[String]) {
    if !files.is_empty() {
        let names = text::excerpt(&files.join(", "), 400);
        tell(format_args!("warning: these files are nobody's work, and were left out: {names}"));
    }
}
