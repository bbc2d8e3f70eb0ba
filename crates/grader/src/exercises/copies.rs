//! Choosing among several copies of a program. A skeleton, a backup or an old version can have any name, so
//! each copy is graded, and the best counts.

use std::cmp::Reverse;
use std::io;
use std::path::Path;

use crate::report::{Examination, Status};
use crate::run::FileList;

/// Each takes as long as a student of its own.
pub(super) const MAX_COPIES: usize = 8;

/// The bytes of code in the folder of `source`. The finished copy usually has the most, so it is tried first.
pub(super) fn amount_of_code(all: &FileList, source: &Path) -> u64 {
    let beside =
        all.files().filter(|file| file.parent() == source.parent() && file.extension() == source.extension());
    beside.filter_map(|file| all.root().join(file).metadata().ok()).map(|metadata| metadata.len()).sum()
}

/// The copy with the most right cases, and then the fewest findings. Of equal ones, the first counts.
///
/// # Panics
/// If there are no `copies`.
pub(super) fn best<T>(
    copies: &[T],
    mut examine: impl FnMut(&T) -> io::Result<Examination>,
) -> io::Result<(&T, Examination)> {
    let merit = |examination: &Examination| {
        let right = examination.cases.iter().filter(|case| case.rules_right).count();
        let has_run = examination.cases.iter().any(|case| case.status != Status::Skipped);
        (right, has_run, Reverse(examination.findings.len()))
    };
    let mut best = (&copies[0], examine(&copies[0])?);
    for copy in copies.iter().take(MAX_COPIES).skip(1) {
        if merit(&best.1) == (best.1.cases.len(), true, Reverse(0)) {
            break;
        }
        let examination = examine(copy)?;
        if merit(&examination) > merit(&best.1) {
            best = (copy, examination);
        }
    }
    Ok(best)
}

/// Why the copy that a note names was chosen from `count`.
pub(super) fn reason(count: usize) -> String {
    if count > MAX_COPIES {
        format!("Only {MAX_COPIES} were tried, and none of them did better.")
    } else {
        "No other did better.".to_owned()
    }
}
