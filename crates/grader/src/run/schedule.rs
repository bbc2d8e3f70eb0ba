//! Running cases side by side, with the result that running them in order would give.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::Submission;

/// Calls `work` for each number below `count`, starting them in order.
pub(crate) fn in_parallel(count: usize, threads: usize, work: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let worker = || {
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&index| index < count)
            .for_each(&work);
    };
    thread::scope(|scope| {
        (1..threads.min(count)).for_each(|_| _ = scope.spawn(worker));
        worker();
    });
}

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
    let progress = Mutex::new((Vec::new(), BTreeMap::new()));
    let lock = || progress.lock().unwrap_or_else(PoisonError::into_inner);
    in_parallel(count, submission.threads, |index| {
        let is_skipped = skip(&lock().0, index).is_some();
        let result = (!is_skipped).then(|| run(index));
        (submission.advance)(1);
        let (settled, finished) = &mut *lock();
        finished.insert(index, result);
        while let Some(result) = finished.remove(&settled.len()) {
            let reason = skip(settled, settled.len());
            settled.push(reason.map_or_else(|| Ok(result.expect("a reason to skip stays")), Err));
        }
    });
    progress.into_inner().unwrap_or_else(PoisonError::into_inner).0
}
