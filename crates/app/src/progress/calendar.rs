//! A player's daily levels over the last weeks.

use fogbound_catalog::GAMES;
use fogbound_engine::Status;
use jiff::ToSpan;
use serde::Serialize;
use ts_rs::TS;

use crate::players::daily::{date_of, first_tries, written};
use crate::storage::listing::Listing;

const WEEKS: i64 = 5;

/// Whole weeks from a Monday, up to today.
#[derive(Debug, Serialize, TS)]
pub struct Calendar {
    /// The games' titles.
    pub games: Vec<&'static str>,
    /// Oldest first.
    pub days: Vec<CalendarDay>,
}

/// One day of the calendar.
#[derive(Debug, Serialize, TS)]
pub struct CalendarDay {
    /// As 2027-01-31.
    pub date: String,
    /// The day of the month.
    pub day: i8,
    /// For each game, how the first try stands, if there is one.
    pub results: Vec<Option<Status>>,
}

impl Calendar {
    pub(super) fn new<'a>(today: u64, saves: impl Iterator<Item = &'a Listing> + Clone) -> Self {
        let tries: Vec<_> = GAMES
            .iter()
            .map(|game| first_tries(saves.clone().filter(|own| own.game == game.name())))
            .collect();
        let status = |listing: &&Listing| match listing.merit {
            Some(_) => Status::Won,
            None if listing.is_over() => Status::Lost,
            None => Status::Playing,
        };
        let mut days = Vec::new();
        if let Some(today) = date_of(today) {
            let count = 7 * (WEEKS - 1) + i64::from(today.weekday().to_monday_zero_offset());
            for date in (0..=count).rev().map(|ago| today.saturating_sub(ago.days())) {
                days.push(CalendarDay {
                    date: written(date),
                    day: date.day(),
                    results: tries.iter().map(|tries| tries.get(&date).map(status)).collect(),
                });
            }
        }
        Self { games: GAMES.iter().map(|game| game.title()).collect(), days }
    }
}
