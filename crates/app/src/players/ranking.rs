//! The tables of scores.

use std::cmp::Reverse;

use fogbound_catalog::GAMES;
use serde::Serialize;
use ts_rs::TS;

use crate::progress::rating::{self, Ratings};
use crate::storage::listing::{Listing, title_of};

/// One player's best win on one preset. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Ranking {
    /// The game's name in commands.
    pub game: String,
    /// The preset.
    pub preset: String,
    /// Whether this is the table of wins with help.
    pub assisted: bool,
    /// The place in that table, from 1. Equals share one.
    pub rank: u64,
    /// The player.
    pub name: String,
    /// The best win.
    pub score: String,
    /// Its difference from par, if the table goes by that.
    pub over_par: Option<i32>,
    /// What the table shows of it: the score or that difference, and its stars once it has been reviewed.
    pub best: String,
    /// How many wins the player has in this table.
    pub wins: u64,
    /// The number of the best win's save.
    pub save: u64,
}

impl Ranking {
    /// The heading of its table, such as "Battleship, small (assisted)".
    pub fn table(&self) -> String {
        let game = title_of(&self.game);
        format!("{game}, {}{}", self.preset, if self.assisted { " (assisted)" } else { "" })
    }

    /// Each player's best among `wins`, table by table in the order of the games and their presets.
    pub(crate) fn of_wins(mut wins: Vec<Listing>, ratings: &Ratings) -> Vec<Self> {
        let tables: Vec<_> = GAMES
            .iter()
            .flat_map(|game| game.presets().iter().map(|preset| (game.name(), Some(preset.name()))))
            .collect();
        let table = |win: &Listing| {
            let place = tables.iter().position(|&table| table == (&win.game, win.preset.as_deref()));
            (place, win.game.clone(), win.preset.clone(), win.assisted)
        };
        let over_par = |win: &Listing| ratings.get(&win.save).filter(|_| win.ranks_by_par())?.over_par;
        // Until it has been reviewed, a win that ranks by par comes last.
        let merit = |win: &Listing| match win.ranks_by_par() {
            true => over_par(win).map(|over| -i64::from(over)),
            false => win.merit,
        };
        let best = |win: &Listing| {
            let result = over_par(win).map(rating::against_par).or(win.score.clone()).unwrap_or_default();
            match ratings.get(&win.save) {
                Some(rated) => format!("{result} {}", rating::drawn(rated.stars(true))),
                None => result,
            }
        };
        let stars = |win: &Listing| ratings.get(&win.save).map(|rated| rated.stars(true));
        wins.sort_by_cached_key(|win| {
            (table(win), win.identity.owner(), Reverse((merit(win), stars(win), win.merit)), win.save)
        });
        let is_same_table = |one: &Listing, other: &Listing| {
            (&one.game, &one.preset, one.assisted) == (&other.game, &other.preset, other.assisted)
        };
        let mut rankings = Vec::new();
        for table in wins.chunk_by(is_same_table) {
            let mut players: Vec<_> =
                table.chunk_by(|one, other| one.identity.owner() == other.identity.owner()).collect();
            players.sort_by_key(|wins| (Reverse(merit(&wins[0])), wins[0].save));
            rankings.extend(players.iter().map(|wins| Self {
                game: wins[0].game.clone(),
                preset: wins[0].preset.clone().unwrap_or_default(),
                assisted: wins[0].assisted,
                rank: 1 + players.partition_point(|other| merit(&other[0]) > merit(&wins[0])) as u64,
                name: wins[0].name.clone(),
                score: wins[0].score.clone().unwrap_or_default(),
                over_par: over_par(&wins[0]),
                best: best(&wins[0]),
                wins: wins.len() as u64,
                save: wins[0].save,
            }));
        }
        rankings
    }
}
