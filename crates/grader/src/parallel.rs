//! Working on many threads, with the result that working in order would give.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use fogbound_engine::lock;

/// Does `work` for each number below `count`, and hands the results to `take` in order until that breaks off.
/// Each thread has a state of its own from `new_state`. Without `threads`, there is one for each core.
pub fn in_order<State, T: Send, Stop: Send>(
    count: usize,
    threads: Option<usize>,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, usize) -> T + Sync,
    take: impl FnMut(T) -> ControlFlow<Stop> + Send,
) -> Option<Stop> {
    let (next, is_stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let progress = Mutex::new((take, 0, BTreeMap::new(), None));
    let worker = || {
        let mut state = new_state();
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
            && !is_stopped.load(Ordering::Relaxed)
        {
            let result = work(&mut state, index);
            let (take, taken, waiting, stop) = &mut *lock(&progress);
            waiting.insert(index, result);
            while stop.is_none()
                && let Some(result) = waiting.remove(taken)
            {
                (*stop, *taken) = (take(result).break_value(), *taken + 1);
            }
            is_stopped.store(stop.is_some(), Ordering::Relaxed);
        }
    };
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        // If the system has no more threads to give, fewer do the work.
        (1..threads.min(count)).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, worker));
        worker();
    });
    progress.into_inner().unwrap_or_else(PoisonError::into_inner).3
}
