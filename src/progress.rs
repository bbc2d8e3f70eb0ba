//! The progress bar of slow commands.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error that leaves nothing behind, and shows only in a terminal.
pub(crate) fn bar(length: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} {msg}, {eta} to go");
    let bar = ProgressBar::new(length).with_message(unit).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is valid"))
}
