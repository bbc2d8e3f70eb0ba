//! A tournament's results as tables.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use fogbound_engine::text;
use serde::Serialize;

use super::Tournament;
use super::folder::Played;
use super::ratings::{self, Rating};
use crate::Contestant;
use crate::move_times::MoveSeconds;
use crate::statistics::{Mean, percent};
use crate::tally::{Figure, Summary, Tally};

pub(super) type Table = Vec<Vec<String>>;

/// The contestants, best first. It serializes as the JSON of `fogbound tournament`.
#[derive(Debug, Serialize)]
pub struct Standings {
    game: &'static str,
    #[serde(with = "fogbound_engine::seed_as_string")]
    seed: u64,
    #[serde(skip)]
    is_gauntlet: bool,
    games: usize,
    missing_games: usize,
    /// Whether the submissions ran in the sandbox, if there were any.
    pub(super) sandboxed: Option<bool>,
    /// The versions of Python and Java that ran them.
    interpreters: BTreeSet<String>,
    pub(super) standings: Vec<Standing>,
    /// How often the row's contestant beat the column's: in a duel, or by a better game on the same seed.
    cross_table: Vec<Vec<Option<u64>>>,
    /// In the order of the standings, but apart from them, as these differ from run to run.
    move_seconds: Vec<Option<MoveSeconds>>,
}

#[derive(Debug, Serialize)]
pub(super) struct Standing {
    pub(super) rank: usize,
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) summary: Summary,
    #[serde(flatten)]
    pub(super) rating: Option<Rating>,
}

/// By the order of the tournament's list. Two who did not meet have no figure.
fn head_to_head(tournament: &Tournament, all: &[Option<Played>]) -> Vec<Vec<Option<u64>>> {
    let (count, rounds) = (tournament.contestants.len(), tournament.rounds as usize);
    let mut wins = vec![vec![None; count]; count];
    let mut add = |one: usize, other: usize, is_win| *wins[one][other].get_or_insert(0) += u64::from(is_win);
    for (game, played) in tournament.games.iter().zip(all) {
        let result =
            |played: &Option<Played>, side: usize| Some(played.as_ref()?.seats[side].result.quality());
        if let [one, other] = game.contestants[..] {
            add(one, other, result(played, 0).is_some_and(|(is_win, _)| is_win));
            add(other, one, result(played, 1).is_some_and(|(is_win, _)| is_win));
            continue;
        }
        let one = game.contestants[0];
        for other in (0..count).filter(|&other| other != one) {
            let theirs = result(&all[other * rounds + game.round as usize], 0);
            add(one, other, theirs.is_some() && result(played, 0) > theirs);
        }
    }
    wins
}

impl Standings {
    pub(super) fn new(tournament: &Tournament, all: &[Option<Played>]) -> Self {
        let count = tournament.contestants.len();
        let mut tallies: Vec<_> = (0..count).map(|_| Tally::default()).collect();
        for (game, played) in tournament.games.iter().zip(all) {
            for (side, seat) in played.iter().flat_map(|played| &played.seats).enumerate() {
                let opponent = game.contestants.get(1 - side).copied().unwrap_or_default();
                tallies[game.contestants[side]].add(seat, tournament.rules.solo_game(), opponent);
            }
        }
        let mut ratings = Vec::new();
        if tournament.rules.is_duel() {
            let wins =
                |tally: &Tally| (0..count).map(|other| tally.independent_wins_against(other)).collect();
            ratings = ratings::fit(&tallies.iter().map(wins).collect::<Vec<_>>());
        }
        let merit = |index: usize| {
            // In a gauntlet they meet different opponents, so their win rates cannot be compared.
            if tournament.is_gauntlet {
                return (ratings[index].rating as f64, None);
            }
            (tallies[index].summary().win_rate, tallies[index].merits.mean().map(|merit| merit.mean))
        };
        let merits: Vec<_> = (0..count).map(merit).collect();
        let mut order: Vec<_> = (0..count).collect();
        order.sort_by(|&one, &other| merits[other].partial_cmp(&merits[one]).unwrap_or(Ordering::Equal));
        let standing = |&index: &usize| Standing {
            rank: 1 + merits.iter().filter(|&&other| other > merits[index]).count(),
            name: tournament.contestants[index].name.clone(),
            summary: tallies[index].summary(),
            rating: ratings.get(index).copied(),
        };
        let wins = head_to_head(tournament, all);
        let row = |&one: &usize| order.iter().map(|&other| wins[one][other]).collect();
        let games = all.iter().flatten().count();
        let submissions = || tournament.contestants.iter().filter_map(Contestant::submission);
        Self {
            game: tournament.rules.game_name(),
            seed: tournament.seed,
            is_gauntlet: tournament.is_gauntlet,
            games,
            missing_games: all.len() - games,
            sandboxed: submissions().next().map(|_| tournament.arrangements.sandbox.is_some()),
            interpreters: submissions()
                .filter_map(|program| program.interpreter().map(String::from))
                .collect(),
            standings: order.iter().map(standing).collect(),
            cross_table: order.iter().map(row).collect(),
            move_seconds: order.iter().map(|&index| tallies[index].times.seconds()).collect(),
        }
    }

    /// How many games are still to be played, by other shards.
    pub fn missing_games(&self) -> usize {
        self.missing_games
    }

    /// What was played, in a line.
    pub fn heading(&self) -> String {
        let (contestants, games) = (self.standings.len(), self.games as u64);
        let contestants = text::count(contestants, "contestant", "contestants");
        format!(
            "A {} of {}: {contestants}, {}, seed {}",
            if self.is_gauntlet { "gauntlet" } else { "tournament" },
            self.game,
            text::count(games, "game", "games"),
            self.seed
        )
    }

    /// How the submissions were run, if there were any.
    pub fn conditions(&self) -> Option<String> {
        let place = if self.sandboxed? { "in the sandbox" } else { "without a sandbox" };
        let interpreters: Vec<_> = self.interpreters.iter().map(String::as_str).collect();
        Some(match interpreters.len() {
            0 => format!("The submissions ran {place}."),
            _ => format!("The submissions ran with {}, {place}.", text::list(&interpreters)),
        })
    }

    /// The figures of the score, as the best contestant has them.
    pub(super) fn figures(&self) -> impl Iterator<Item = (usize, &Figure)> + Clone {
        let best = &self.standings[0].summary;
        best.scores.iter().enumerate().filter(|(_, figure)| !figure.repeats(best.moves_won()))
    }

    /// The moves, and then the figures.
    pub(super) fn means(&self, summary: &Summary) -> impl Iterator<Item = Option<Mean>> {
        let figures = self.figures().map(|(index, _)| Some(summary.scores.get(index)?.mean));
        [summary.moves_won()].into_iter().chain(figures)
    }

    /// The standings for a person, under a row of headings.
    pub fn table(&self) -> Vec<Vec<String>> {
        let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
        let mut heading = vec!["Rank", "Name"];
        if self.standings[0].rating.is_some() {
            heading.push("Rating");
        }
        heading.extend(["Wins", "Rate", "95% interval", "Moves in a win"]);
        let mut heading: Vec<_> = heading.into_iter().map(String::from).collect();
        heading.extend(self.figures().map(|(_, figure)| figure.label()));
        let is_timed = self.move_seconds.iter().any(Option::is_some);
        if is_timed {
            heading.push("A move".to_owned());
        }
        let mut table = vec![heading];
        for (Standing { rank, name, summary, rating }, seconds) in
            self.standings.iter().zip(&self.move_seconds)
        {
            let mut row = vec![rank.to_string(), name.clone()];
            row.extend(rating.map(|rating| rating.to_string()));
            row.push(format!("{}/{}", summary.wins, summary.games));
            row.extend([percent(summary.win_rate), summary.interval_in_words()]);
            row.extend(self.means(summary).map(|mean| or_dash(mean.map(|mean| mean.to_string()))));
            if is_timed {
                row.push(or_dash(seconds.map(|seconds| seconds.to_string())));
            }
            table.push(row);
        }
        table
    }

    /// How often each row's contestant beat each column's. A column is headed by its row's number.
    pub fn cross_table(&self) -> Vec<Vec<String>> {
        let mut table = self.cross_table_with("-", |place, name| format!("{:>2} {name}", place + 1));
        table[0].iter_mut().zip(0..).skip(1).for_each(|(cell, number)| *cell = format!("{number}"));
        table
    }

    pub(super) fn cross_table_with(&self, blank: &str, label: impl Fn(usize, &str) -> String) -> Table {
        let labels = self.standings.iter().enumerate().map(|(place, own)| label(place, &own.name));
        let row = |(label, wins): (String, &Vec<Option<u64>>)| {
            [label]
                .into_iter()
                .chain(wins.iter().map(|wins| wins.map_or(blank.to_owned(), |wins| wins.to_string())))
                .collect()
        };
        let heading = [String::new()].into_iter().chain(labels.clone()).collect();
        [heading].into_iter().chain(labels.zip(&self.cross_table).map(row)).collect()
    }

    /// A sentence for each contestant that has forfeited.
    pub fn forfeits(&self) -> impl Iterator<Item = String> {
        self.standings.iter().filter_map(|Standing { name, summary, .. }| {
            let games = text::count(summary.forfeited, "game", "games");
            Some(format!("{name} forfeited {games}. The first: {}", summary.forfeits.first()?.reason))
        })
    }
}
