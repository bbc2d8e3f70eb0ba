//! The daily level: whether it has been played, the streak, and a result to pass on.

use std::collections::HashSet;

use fogbound_catalog::Entry;
use fogbound_engine::{GameId, Status, text};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::Serialize;
use ts_rs::TS;

use crate::storage::listing::Listing;
use crate::storage::{Filter, Storage};

/// How a player stands with one game's daily level.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Daily {
    /// Their first try at it.
    pub save: Option<u64>,
    /// That try in a few words, such as "won: 41 attacks".
    pub standing: String,
    /// The days in a row on which they won it, up to that day or the one before, unless there are none.
    pub streak_words: Option<String>,
    /// A line for friends, once that try has ended. It tells nothing of the level.
    pub result: Option<String>,
}

/// The day whose daily level a save is, if it was begun on that day in some time zone.
fn day_of(listing: &Listing, game: &Entry) -> Option<Date> {
    let id: GameId = listing.id.as_ref().filter(|_| listing.ranks)?.parse().ok()?;
    let day =
        date_of(id.seed()).filter(|_| id.game() == game.name() && id.preset() == game.default_preset())?;
    let began = Offset::UTC.to_datetime(Timestamp::from_second(listing.started).ok()?).date();
    [began.yesterday().ok()?, began, began.tomorrow().ok()?].contains(&day).then_some(day)
}

fn date_of(seed: u64) -> Option<Date> {
    Date::new((seed / 10_000).try_into().ok()?, (seed / 100 % 100) as i8, (seed % 100) as i8).ok()
}

impl Daily {
    /// The player's first try at the daily level `id`.
    pub(crate) fn first_try(
        storage: &impl Storage,
        game: &Entry,
        id: &GameId,
        name_key: &str,
    ) -> Option<Listing> {
        let filter =
            Filter { name_key: Some(name_key.to_owned()), id: Some(id.to_string()), ..Filter::default() };
        storage.list(&filter).ok()?.into_iter().rfind(|listing| day_of(listing, game).is_some())
    }

    /// `wins` are all of the player's that rank.
    pub(crate) fn new(game: &Entry, id: &GameId, first_try: Option<Listing>, wins: &[Listing]) -> Self {
        let today = date_of(id.seed());
        let won: HashSet<_> = wins.iter().filter_map(|win| day_of(win, game)).collect();
        let last =
            today.and_then(|today| if won.contains(&today) { Some(today) } else { today.yesterday().ok() });
        let streak = std::iter::successors(last, |day| day.yesterday().ok())
            .take_while(|day| won.contains(day))
            .count();
        let streak_words = (streak > 0).then(|| format!("streak: {}", text::count(streak, "day", "days")));

        let is_over = first_try.as_ref().is_some_and(|own| own.status != Status::Playing.to_string());
        let standing = match &first_try {
            None => "not played yet".to_owned(),
            Some(_) if !is_over => "begun".to_owned(),
            Some(Listing { score: Some(score), assisted, .. }) => {
                format!("won: {score}{}", if *assisted { ", with help" } else { "" })
            }
            Some(_) => "lost".to_owned(),
        };
        let result = today.filter(|_| is_over).map(|today| {
            let day = format!("Fogbound daily {}-{:02}-{:02}", today.year(), today.month(), today.day());
            let parts =
                [Some(day), Some(game.title().to_owned()), Some(standing.clone()), streak_words.clone()];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
        });
        Self { save: first_try.map(|own| own.save), standing, streak_words, result }
    }

    /// The daily level that `save` is a first try at, if it is one.
    pub(crate) fn of_save(
        storage: &impl Storage,
        save: u64,
        game: &dyn fogbound_catalog::AnySession,
    ) -> Option<Self> {
        let id = game.id().filter(|id| date_of(id.seed()).is_some())?;
        let first_try =
            Self::first_try(storage, game.entry(), id, &game.name().key()).filter(|own| own.save == save)?;
        let wins =
            Filter { ranked_wins: true, name_key: Some(first_try.name_key.clone()), ..Filter::default() };
        Some(Self::new(game.entry(), id, Some(first_try), &storage.list(&wins).ok()?))
    }
}
