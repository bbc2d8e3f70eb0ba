//! Running cases side by side, with the result that running them in order would give.

use std::ops::ControlFlow;
use std::sync::Mutex;

use fogbound_engine::lock;

use super::Submission;
use crate::parallel;

/// The result of each case, or why it was skipped.
///
/// `skip` sees the results of the first cases, and is asked about a later one. Once it has a reason, more
/// results must not take that away. It alone decides, in case order, so the number of threads changes nothing.
pub(crate) fn run_cases<T: Send + Sync>(
    submission: &Submission,
    count: usize,
    run: impl Fn(usize) -> T + Sync,
    skip: impl Fn(&[Result<T, &'static str>], usize) -> Option<&'static str> + Sync,
) -> Vec<Result<T, &'static str>> {
    let settled = Mutex::new(Vec::new());
    let work = |(): &mut (), index| {
        let is_skipped = skip(&lock(&settled), index).is_some();
        let result = (!is_skipped).then(|| run(index));
        (submission.advance)(1);
        result
    };
    let settle = |result: Option<T>| {
        let mut settled = lock(&settled);
        let reason = skip(&settled, settled.len());
        settled.push(reason.map_or_else(|| Ok(result.expect("a reason to skip stays")), Err));
        ControlFlow::<()>::Continue(())
    };
    parallel::in_order(count, Some(submission.threads), || (), work, settle);
    std::mem::take(&mut lock(&settled))
}
