//! Which puzzles a player has tried, and which of them wait.

use std::collections::HashMap;

use super::rating::Ratings;
use crate::players::daily::date_of;
use crate::players::roster::Roster;
use crate::storage::identity::Id;
use crate::storage::listing::Listing;
use crate::storage::{Seen, Storage};

/// A missed puzzle comes back after so many days.
pub(super) const DAYS_AWAY: i32 = 3;

/// **This is a stored format.** Answers are noted as things seen, so that those of two copies simply add up.
pub(super) fn answer_seen(player: Id, puzzle: &str, today: u64, is_right: bool) -> Seen {
    (player, format!("puzzle {puzzle} {today} {}", if is_right { "solved" } else { "missed" }))
}

/// What a puzzle from a player's own game is called in every copy of the saves.
pub(super) fn lasting_name(listing: &Listing, number: usize) -> String {
    format!("{}/{number}", listing.identity.id)
}

/// Each puzzle that a player has tried, with the last day of that, and whether they missed it on that day.
pub(crate) struct Practice(HashMap<String, (u64, bool)>);

impl Practice {
    pub(crate) fn load(storage: &impl Storage, roster: &Roster, player: Option<Id>) -> Self {
        let mut tried = HashMap::new();
        for (who, what) in storage.all_seen().unwrap_or_default() {
            let Some(answer) = what.strip_prefix("puzzle ") else { continue };
            if let [puzzle, day, result] = answer.split(' ').collect::<Vec<_>>()[..]
                && let Ok(day) = day.parse()
                && Some(roster.main_id(who)) == player
            {
                let last = tried.entry(puzzle.to_owned()).or_insert((day, false));
                *last = (day, result == "missed").max(*last);
            }
        }
        Self(tried)
    }

    /// How many of those whose names start with `kind` have been tried, and how many are solved.
    pub(super) fn count(&self, kind: &str) -> (usize, usize) {
        let tried = self.0.iter().filter(|(puzzle, _)| puzzle.starts_with(kind));
        (tried.clone().count(), tried.filter(|(_, (_, is_missed))| !is_missed).count())
    }

    /// The keys of the missed ones that are due, and then of the new ones from the player's `own` saves.
    pub(crate) fn waiting(&self, own: &[Listing], ratings: &Ratings, today: u64) -> Vec<String> {
        let is_due = |&(day, is_missed): &(u64, bool)| {
            is_missed
                && date_of(today)
                    .zip(date_of(day))
                    .is_some_and(|(today, day)| (today - day).get_days() >= DAYS_AWAY)
        };
        let drawn = self.0.iter().filter(|(puzzle, last)| puzzle.contains(':') && is_due(last));
        let (mut due, mut new): (Vec<_>, Vec<_>) =
            (drawn.map(|(puzzle, _)| puzzle.clone()).collect(), Vec::new());
        due.sort();
        for listing in own.iter().filter(|listing| !listing.imported) {
            for &number in ratings.get(&listing.save).map_or(&[][..], |rating| &rating.puzzles) {
                match self.0.get(&lasting_name(listing, number)) {
                    None => new.push(format!("{}-{number}", listing.save)),
                    Some(last) if is_due(last) => due.push(format!("{}-{number}", listing.save)),
                    Some(_) => {}
                }
            }
        }
        [due, new].concat()
    }

    pub(super) fn is_missed(&self, puzzle: &str) -> bool {
        self.0.get(puzzle).is_some_and(|&(_, is_missed)| is_missed)
    }
}
