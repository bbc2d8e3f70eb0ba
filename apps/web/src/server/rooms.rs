//! What the server keeps of each table that is live: who is there, who to wake when it changes, and how much its guest has asked.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::{Path, Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use fogbound_engine::lock;
use serde::Deserialize;
use tokio::sync::watch;

use super::work::Worker;
use crate::problem::Problem;

/// A guest may make so many requests in each `WINDOW`. Dragging a ship makes about ten a second.
const MAX_REQUESTS: u32 = 300;
const WINDOW: Duration = Duration::from_secs(10);
/// Each side of a table may have so many pages waiting. The oldest gives way, as it may be a dead connection's.
const MAX_WAITS: u64 = 4;
/// A page that waits is seen every second. This is long enough for a reload, too.
const PRESENCE: Duration = Duration::from_secs(4);

pub(crate) struct Room {
    /// Counts the requests that may have changed the table.
    pub(crate) wakings: watch::Sender<u64>,
    /// When the window began, and the guest's requests in it.
    requests: Mutex<(Instant, u32)>,
    /// How many waits the host, and the guest, have begun.
    waits: [AtomicU64; 2],
    /// When each last had the table on a screen.
    last_seen: Mutex<[Option<Instant>; 2]>,
}

impl Room {
    /// Counts a guest's request, and tells whether it is within the limit.
    pub(crate) fn admits_request(&self, now: Instant) -> bool {
        let mut requests = lock(&self.requests);
        if now.duration_since(requests.0) >= WINDOW {
            *requests = (now, 0);
        }
        requests.1 = requests.1.saturating_add(1);
        requests.1 <= MAX_REQUESTS
    }

    /// Counts a new wait, and gives what tells whether it may go on.
    pub(crate) fn begin_wait(&self, is_guest: bool) -> impl Fn() -> bool {
        let waits = &self.waits[usize::from(is_guest)];
        let number = waits.fetch_add(1, Ordering::Relaxed);
        move || waits.load(Ordering::Relaxed) - number <= MAX_WAITS
    }

    pub(crate) fn note_presence(&self, is_guest: bool, now: Instant) {
        lock(&self.last_seen)[usize::from(is_guest)] = Some(now);
    }

    pub(crate) fn is_present(&self, is_guest: bool, now: Instant) -> bool {
        lock(&self.last_seen)[usize::from(is_guest)].is_some_and(|seen| now.duration_since(seen) < PRESENCE)
    }

    fn wake(&self) {
        self.wakings.send_modify(|count| *count += 1);
    }
}

/// By the number of the save. Only the host can start a table, so a guest cannot make this grow.
#[derive(Default)]
pub(crate) struct Rooms(Mutex<HashMap<u64, Arc<Room>>>);

impl Rooms {
    pub(crate) fn of(&self, save: u64) -> Arc<Room> {
        let new = || Room {
            wakings: watch::Sender::new(0),
            requests: Mutex::new((Instant::now(), 0)),
            waits: Default::default(),
            last_seen: Mutex::default(),
        };
        Arc::clone(lock(&self.0).entry(save).or_insert_with(|| Arc::new(new())))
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
    // The guest of another table may have been offered this one as a rematch.
    let may_close = request.method() == Method::DELETE || request.uri().path().ends_with("/invitation");
    let response = next.run(request).await;
    let rooms = lock(&worker.rooms.0);
    if may_close && !worker.is_for_guests {
        rooms.values().for_each(|room| room.wake());
    } else if may_change && let Some(room) = number.and_then(|number| rooms.get(&number)) {
        room.wake();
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
    fn a_fifth_wait_ends_the_first_of_its_own_side() {
        let room = Rooms::default().of(1);
        let waits = [false, true, true, true, true, true].map(|is_guest| room.begin_wait(is_guest));
        assert_eq!(waits.map(|goes_on| goes_on()), [true, false, true, true, true, true]);
    }
}
