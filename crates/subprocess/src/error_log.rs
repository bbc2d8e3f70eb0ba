//! What a program writes to its standard error, kept within a limit.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

const KEPT_BYTES: usize = 64 << 10;
/// How long a program that has exited may take to close the stream, which what it started can hold open.
const PATIENCE: Duration = Duration::from_secs(1);

/// The end of a program's standard error. It outlives the program, and is empty unless the stream was piped.
#[derive(Clone, Debug, Default)]
pub struct ErrorLog(Arc<(Mutex<Tail>, Condvar)>);

#[derive(Debug, Default)]
struct Tail {
    bytes: VecDeque<u8>,
    left_out: usize,
    is_open: bool,
    is_echoed: bool,
}

impl ErrorLog {
    pub(crate) fn of(mut stream: impl Read + Send + 'static) -> Self {
        let log = Self::default();
        log.tail().is_open = true;
        let shared = log.clone();
        thread::spawn(move || {
            let mut chunk = vec![0; crate::CHUNK_BYTES];
            while let Ok(length @ 1..) = stream.read(&mut chunk) {
                shared.tail().add(&chunk[..length]);
            }
            shared.tail().is_open = false;
            shared.0.1.notify_all();
        });
        log
    }

    fn tail(&self) -> MutexGuard<'_, Tail> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Also passes all of it on to our own standard error.
    pub fn echo(&self) {
        let mut tail = self.tail();
        tail.is_echoed = true;
        let _ = io::stderr().write_all(tail.bytes.make_contiguous());
    }

    /// Waits for the rest, from a program that has exited.
    pub fn await_end(&self) {
        drop(self.0.1.wait_timeout_while(self.tail(), PATIENCE, |tail| tail.is_open));
    }

    /// Up to so many of the last `bytes`.
    pub(crate) fn last(&self, bytes: usize) -> String {
        let mut tail = self.tail();
        let all = tail.bytes.make_contiguous();
        String::from_utf8_lossy(&all[all.len().saturating_sub(bytes)..]).into_owned()
    }

    /// What has come since this was last called.
    pub fn take(&self) -> String {
        let mut tail = self.tail();
        let bytes = Vec::from(std::mem::take(&mut tail.bytes));
        let text = String::from_utf8_lossy(&bytes);
        match std::mem::take(&mut tail.left_out) {
            0 => text.into_owned(),
            bytes => format!("[The first {bytes} bytes are left out.]\n{text}"),
        }
    }
}

impl Tail {
    fn add(&mut self, bytes: &[u8]) {
        if self.is_echoed {
            let _ = io::stderr().write_all(bytes);
        }
        self.bytes.extend(bytes);
        let excess = self.bytes.len().saturating_sub(KEPT_BYTES);
        self.bytes.drain(..excess);
        self.left_out += excess;
    }
}
