//! Waiting for a table to change. Each answer is whole, as common tunnels hold back a stream of events until it ends.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::{Path, Query, State};
use fogbound_app::SaveView;
use serde::{Deserialize, Serialize};

use super::work::Worker;
use crate::problem::Problem;

/// Nothing tells the server of a move that the terminal app has made, so it looks this often.
const POLL: Duration = Duration::from_secs(1);
/// After so long it answers anyway, by which the page tells silence from a lost connection.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Follower {
    /// The last answer's mark.
    after: String,
    is_hidden: bool,
}

#[derive(Serialize)]
pub(crate) struct Change {
    mark: String,
    /// Whether the other side has the table on a screen.
    is_friend_here: bool,
    view: SaveView,
}

pub(crate) async fn follow(
    State(worker): State<Worker>,
    Path(save): Path<String>,
    Query(Follower { after, is_hidden }): Query<Follower>,
) -> Result<Json<Change>, Problem> {
    let (since, is_guest) = (Instant::now(), worker.is_for_guests);
    let room = worker.rooms.of(worker.at_table(&save, |table| table.stamp()).await?.save);
    let (mut wakings, may_wait) = (room.wakings.subscribe(), room.begin_wait(is_guest));
    loop {
        let now = Instant::now();
        if !is_hidden {
            room.note_presence(is_guest, now);
        }
        let is_friend_here = room.is_present(!is_guest, now);
        let (mut hasher, woken) = (DefaultHasher::new(), *wakings.borrow_and_update());
        (worker.at_table(&save, |table| table.stamp()).await?, woken, is_friend_here).hash(&mut hasher);
        let mark = hasher.finish().to_string();
        if mark != after || since.elapsed() >= LONGEST_WAIT || !may_wait() {
            let view = worker.at_table(&save, |table| table.show(None)).await?;
            return Ok(Json(Change { mark, is_friend_here, view }));
        }
        let _ = tokio::time::timeout(POLL, wakings.changed()).await;
    }
}
