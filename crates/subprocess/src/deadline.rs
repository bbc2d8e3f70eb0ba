//! A time limit that stands still while this process does.

use std::time::{Duration, Instant};

/// How often a waiter looks at the clock.
const LOOK: Duration = Duration::from_millis(25);
/// After a longer gap between two looks, we were suspended. No signal tells of every kind of suspension.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// The time that a program has left. Time during which we were suspended, as by Ctrl-Z, is not the program's.
#[derive(Debug)]
pub struct Deadline {
    left: Duration,
    last_look: Instant,
}

impl Deadline {
    /// It passes after so much `time`.
    pub fn after(time: Duration) -> Self {
        Self { left: time, last_look: Instant::now() }
    }

    /// It has passed already.
    pub fn now() -> Self {
        Self::after(Duration::ZERO)
    }

    /// How long to wait before looking again, unless the time is up.
    pub(crate) fn next_wait(&mut self) -> Option<Duration> {
        let now = Instant::now();
        let gap = now - self.last_look;
        self.last_look = now;
        if gap <= LONGEST_GAP {
            self.left = self.left.saturating_sub(gap);
        }
        (!self.left.is_zero()).then_some(self.left.min(LOOK))
    }
}
