//! The daily level: whether it has been played, the streak, and a result to pass on.

use std::collections::HashMap;

use fogbound_catalog::{AnySession, Entry};
use fogbound_engine::{GameId, text};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::Serialize;
use ts_rs::TS;

use super::roster::Roster;
use super::tries;
use crate::storage::listing::Listing;
use crate::storage::{Filter, Storage};

/// From this Monday on, the preset follows the game's week. Before it, it is the default one.
const FIRST_WEEK: u64 = 20_270_104;

/// The ID of a game's daily level. `day` is the date as the number `YYYYMMDD`.
pub(crate) fn id_of(game: &Entry, day: u64) -> GameId {
    let preset = match date_of(day) {
        Some(date) if day >= FIRST_WEEK => game.daily_week()[date.weekday().to_monday_zero_offset() as usize],
        _ => game.default_preset(),
    };
    GameId::new(game.name(), preset, day).expect("the names of presets make IDs")
}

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

fn day_of(listing: &Listing) -> Option<Date> {
    date_of(listing.id.as_ref()?.parse::<GameId>().ok()?.seed())
}

/// Whether a save is of a daily level, and was begun on that level's day in some time zone.
pub(crate) fn could_be_daily(listing: &Listing) -> bool {
    let Some(id) = listing.id.as_ref().and_then(|id| id.parse::<GameId>().ok()) else { return false };
    // An earlier release has the default preset on every day, and its streaks carry over.
    let is_daily = |game: &Entry| id.preset() == game.default_preset() || id == id_of(game, id.seed());
    let began = Timestamp::from_second(listing.started).map(|began| Offset::UTC.to_datetime(began).date());
    listing.ranks
        && fogbound_catalog::find(&listing.game).is_ok_and(is_daily)
        && date_of(id.seed()).zip(began.ok()).is_some_and(|(day, began)| (day - began).get_days().abs() <= 1)
}

/// One player's first try on each day, among their `saves` of one game. Each copy may have had one before they merged.
pub(crate) fn first_tries<'a>(saves: impl IntoIterator<Item = &'a Listing>) -> HashMap<Date, &'a Listing> {
    let mut tries: Vec<_> = saves.into_iter().filter(|listing| listing.identity.is_daily).collect();
    tries.sort_by_key(|own| tries::precedence(own));
    tries.into_iter().rev().filter_map(|listing| Some((day_of(listing)?, listing))).collect()
}

pub(crate) fn date_of(seed: u64) -> Option<Date> {
    Date::new((seed / 10_000).try_into().ok()?, (seed / 100 % 100) as i8, (seed % 100) as i8).ok()
}

/// As 2027-01-31.
pub(crate) fn written(date: Date) -> String {
    format!("{}-{:02}-{:02}", date.year(), date.month(), date.day())
}

impl Daily {
    /// `saves` are the player's. `has_started` is whether they have ever started the level `id`.
    pub(crate) fn new(game: &Entry, id: &GameId, saves: &[Listing], has_started: bool) -> Self {
        let (today, tries) =
            (date_of(id.seed()), first_tries(saves.iter().filter(|own| own.game == game.name())));
        let first_try = today.and_then(|today| tries.get(&today));
        let is_won = |day: &Date| tries.get(day).is_some_and(|own| own.is_won());
        let last = today.and_then(|today| if is_won(&today) { Some(today) } else { today.yesterday().ok() });
        let streak = std::iter::successors(last, |day| day.yesterday().ok()).take_while(is_won).count();
        let streak_words = (streak > 0).then(|| format!("streak: {}", text::count(streak, "day", "days")));

        let is_over = first_try.is_some_and(|own| own.is_over());
        let standing = match first_try {
            None if has_started => "tried already".to_owned(),
            None => "not played yet".to_owned(),
            Some(_) if !is_over => "begun".to_owned(),
            Some(Listing { score: Some(score), assisted, .. }) => {
                format!("won: {score}{}", if *assisted { ", with help" } else { "" })
            }
            Some(_) => "lost".to_owned(),
        };
        let result = today.filter(|_| is_over).map(|today| {
            let day = format!("Fogbound daily {}", written(today));
            let parts =
                [Some(day), Some(game.title().to_owned()), Some(standing.clone()), streak_words.clone()];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
        });
        Self { save: first_try.map(|own| own.save), standing, streak_words, result }
    }

    /// The line for friends on a first try that has ended, stored or not.
    pub(crate) fn result_of(
        storage: &impl Storage,
        ended: &Listing,
        game: &dyn AnySession,
    ) -> Option<String> {
        let filter = Filter::of_game(&ended.game);
        let stored =
            Roster::load(storage).and_then(|roster| roster.list_of(ended.identity.owner(), storage, &filter));
        let saves = [stored.unwrap_or_default(), vec![ended.clone()]].concat();
        Self::new(game.entry(), game.id()?, &saves, true).result
    }
}
