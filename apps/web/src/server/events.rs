//! A table's views, as server-sent events.

use std::time::{Duration, Instant};

use axum::extract::{Path, State};
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use fogbound_app::Stamp;
use futures_util::stream;
use tokio::sync::watch;

use super::work::Worker;
use crate::problem::Problem;

/// Nothing tells the server of a move that the terminal app has made, so it looks this often.
const POLL: Duration = Duration::from_secs(1);
/// After so long without a change it sends a `ping`, by which the page tells silence from a lost connection.
const PING: Duration = Duration::from_secs(10);

struct Follower<F> {
    worker: Worker,
    save: String,
    changes: watch::Receiver<()>,
    may_go_on: F,
    last_sent: Option<Stamp>,
}

impl<F: Fn() -> bool> Follower<F> {
    /// `None` ends the stream. The page then asks for the table, and so learns why.
    async fn next_event(&mut self) -> Option<Result<Event, axum::Error>> {
        let since = Instant::now();
        loop {
            let is_woken =
                self.last_sent.is_none() || tokio::time::timeout(POLL, self.changes.changed()).await.is_ok();
            let stamp = self.worker.at_table(&self.save, |table| table.stamp()).await.ok()?;
            if !(self.may_go_on)() {
                return None;
            }
            if is_woken || self.last_sent.as_ref() != Some(&stamp) {
                self.last_sent = Some(stamp);
                let view = self.worker.at_table(&self.save, |table| table.show(None)).await.ok()?;
                return Some(Event::default().json_data(view));
            }
            if since.elapsed() >= PING {
                return Some(Ok(Event::default().event("ping").data("ping")));
            }
        }
    }
}

/// Each event is the whole view, so a page that has missed some needs nothing else.
pub(crate) async fn follow(
    State(worker): State<Worker>,
    Path(save): Path<String>,
) -> Result<impl IntoResponse, Problem> {
    let room = worker.rooms.of(worker.at_table(&save, |table| table.stamp()).await?.save);
    let (changes, may_go_on) = (room.changes.subscribe(), room.open_stream(worker.is_for_guests));
    let follower = Follower { worker, save, changes, may_go_on, last_sent: None };
    let events =
        stream::unfold(follower, |mut follower| async { Some((follower.next_event().await?, follower)) });
    // Without this header, nginx holds the events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events)))
}
