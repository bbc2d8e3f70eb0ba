//! What the server keeps of each table that is live: who to wake when it changes, and how much its guest has asked.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{Path, Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use serde::Deserialize;
use tokio::sync::watch;

use super::work::Worker;
use crate::problem::Problem;

/// A guest may make so many requests in each `WINDOW`. Dragging a ship makes about ten a second.
const MAX_REQUESTS: u32 = 300;
const WINDOW: Duration = Duration::from_secs(10);
/// Each side of a table may have so many streams of events. The oldest gives way, as it may be a dead connection's.
const MAX_STREAMS: u64 = 4;

pub(crate) struct Room {
    pub(crate) changes: watch::Sender<()>,
    /// When the window began, and the guest's requests in it.
    requests: Mutex<(Instant, u32)>,
    /// How many streams the host, and the guest, have opened.
    streams: [AtomicU64; 2],
}

impl Room {
    /// Counts a guest's request, and tells whether it is within the limit.
    pub(crate) fn admits_request(&self, now: Instant) -> bool {
        let mut requests = self.requests.lock().unwrap_or_else(PoisonError::into_inner);
        if now.duration_since(requests.0) >= WINDOW {
            *requests = (now, 0);
        }
        requests.1 = requests.1.saturating_add(1);
        requests.1 <= MAX_REQUESTS
    }

    /// Counts a new stream, and gives what tells whether it may go on.
    pub(crate) fn open_stream(self: Arc<Self>, is_guests: bool) -> impl Fn() -> bool {
        let number = self.streams[usize::from(is_guests)].fetch_add(1, Ordering::Relaxed);
        move || self.streams[usize::from(is_guests)].load(Ordering::Relaxed) - number <= MAX_STREAMS
    }
}

/// By the number of the save. Only the host can start a table, so a guest cannot make this grow.
#[derive(Default)]
pub(crate) struct Rooms(Mutex<HashMap<u64, Arc<Room>>>);

impl Rooms {
    fn find(&self, save: u64) -> Option<Arc<Room>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&save).cloned()
    }

    pub(crate) fn of(&self, save: u64) -> Arc<Room> {
        let new = || Room {
            changes: watch::Sender::new(()),
            requests: Mutex::new((Instant::now(), 0)),
            streams: Default::default(),
        };
        Arc::clone(
            self.0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(save)
                .or_insert_with(|| Arc::new(new())),
        )
    }
}

#[derive(Deserialize)]
pub(super) struct Address {
    pub(super) save: String,
}

/// Stands before a table's routes. It counts a guest's request, and afterwards wakes whoever follows the table.
pub(super) async fn attend(
    State(worker): State<Worker>,
    Path(Address { save }): Path<Address>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let mut number = save.parse().ok();
    if worker.is_for_guests {
        let save = *number.insert(worker.at_table(&save, |table| table.stamp()).await?.save);
        if !worker.rooms.of(save).admits_request(Instant::now()) {
            let cause =
                format!("that is over the limit of {MAX_REQUESTS} requests in {} seconds", WINDOW.as_secs());
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, cause));
        }
    }
    let may_change = request.method() == Method::POST;
    let response = next.run(request).await;
    if may_change && let Some(room) = number.and_then(|number| worker.rooms.find(number)) {
        room.changes.send_replace(());
    }
    Ok(response)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guest_who_asks_too_much_waits_for_the_next_window_and_holds_up_no_other() {
        let rooms = Rooms::default();
        let (room, now) = (rooms.of(1), Instant::now() + WINDOW);
        assert_eq!((0..400).filter(|_| room.admits_request(now)).count(), 300);
        assert!(rooms.of(2).admits_request(now) && room.admits_request(now + WINDOW));
    }

    #[test]
    fn a_fifth_stream_ends_the_first_of_its_own_side() {
        let room = Rooms::default().of(1);
        let streams =
            [false, true, true, true, true, true].map(|is_guests| Arc::clone(&room).open_stream(is_guests));
        assert_eq!(streams.map(|goes_on| goes_on()), [true, false, true, true, true, true]);
    }
}
