//! A tournament's results as tables.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use fogbound_battleship::BattleshipDuel;
use fogbound_engine::TwoPlayerGame;
use fogbound_engine::text;
use fogbound_grader::spreadsheet::{self, as_text};
use serde::Serialize;

use super::Tournament;
use super::folder::{Played, record_path};
use crate::Contestant;
use crate::statistics::{Mean, percent};
use crate::tally::{Figure, Pairing, Summary, Tally};

type Table = Vec<Vec<String>>;

/// The contestants, best first. It serializes as the JSON of `fogbound tournament`.
#[derive(Debug, Serialize)]
pub struct Standings {
    game: &'static str,
    #[serde(with = "fogbound_engine::seed_as_string")]
    seed: u64,
    games: usize,
    missing_games: usize,
    /// Whether the submissions ran in the sandbox, if there were any.
    sandboxed: Option<bool>,
    /// The versions of Python and Java that ran them.
    interpreters: BTreeSet<String>,
    standings: Vec<Standing>,
    /// How often the row's contestant beat the column's: in a duel, or by a better game on the same seed.
    cross_table: Vec<Vec<Option<u64>>>,
}

#[derive(Debug, Serialize)]
struct Standing {
    rank: usize,
    name: String,
    #[serde(flatten)]
    summary: Summary,
}

/// By the order of the tournament's list.
fn head_to_head(tournament: &Tournament, all: &[Option<Played>]) -> Vec<Vec<u64>> {
    let (count, rounds) = (tournament.contestants.len(), tournament.rounds as usize);
    let mut wins = vec![vec![0; count]; count];
    for (game, played) in tournament.games.iter().zip(all) {
        let Some(played) = played else { continue };
        match (&game.contestants[..], &played.results[..]) {
            (&[one, other], [first, second]) => {
                wins[one][other] += u64::from(first.is_win());
                wins[other][one] += u64::from(second.is_win());
            }
            (&[one], [result]) => {
                for (wins, theirs) in
                    wins[one].iter_mut().zip(all[game.round as usize..].iter().step_by(rounds))
                {
                    *wins += u64::from(
                        theirs.as_ref().is_some_and(|theirs| result.quality() > theirs.results[0].quality()),
                    );
                }
            }
            _ => {}
        }
    }
    wins
}

impl Standings {
    pub(super) fn new(tournament: &Tournament, all: &[Option<Played>]) -> Self {
        let mut tallies: Vec<_> = tournament.contestants.iter().map(|_| Tally::default()).collect();
        for (game, played) in tournament.games.iter().zip(all) {
            for (side, result) in played.iter().flat_map(|own| &own.results).enumerate() {
                let pairing = match game.contestants.get(1 - side) {
                    Some(&opponent) => Pairing::Duel { opponent, starts: game.round as usize % 2 == side },
                    None => Pairing::Solo,
                };
                tallies[game.contestants[side]].add(result, tournament.rules.solo_game(), pairing);
            }
        }
        let merits: Vec<_> = tallies
            .iter()
            .map(|own| (own.summary().win_rate, own.merits.mean().map(|own| own.mean)))
            .collect();
        let mut order: Vec<_> = (0..tallies.len()).collect();
        order.sort_by(|&one, &other| merits[other].partial_cmp(&merits[one]).unwrap_or(Ordering::Equal));
        let standing = |&index: &usize| Standing {
            rank: 1 + merits.iter().filter(|&&other| other > merits[index]).count(),
            name: tournament.contestants[index].name.clone(),
            summary: tallies[index].summary(),
        };
        let wins = head_to_head(tournament, all);
        let row =
            |&one: &usize| order.iter().map(|&other| (one != other).then_some(wins[one][other])).collect();
        let games = all.iter().flatten().count();
        let submissions = || tournament.contestants.iter().filter_map(Contestant::submission);
        Self {
            game: tournament.rules.solo_game().map_or(BattleshipDuel::NAME, |game| game.name()),
            seed: tournament.seed,
            games,
            missing_games: all.len() - games,
            sandboxed: submissions().next().map(|_| tournament.arrangements.sandbox.is_some()),
            interpreters: submissions()
                .filter_map(|program| program.interpreter().map(String::from))
                .collect(),
            standings: order.iter().map(standing).collect(),
            cross_table: order.iter().map(row).collect(),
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
            "A tournament of {}: {contestants}, {}, seed {}",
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
    fn figures(&self) -> impl Iterator<Item = (usize, &Figure)> + Clone {
        let best = &self.standings[0].summary;
        best.scores.iter().enumerate().filter(|(_, figure)| !figure.repeats(best.moves_won()))
    }

    /// The moves, and then the figures.
    fn means(&self, summary: &Summary) -> impl Iterator<Item = Option<Mean>> {
        let figures = self.figures().map(|(index, _)| Some(summary.scores.get(index)?.mean));
        [summary.moves_won()].into_iter().chain(figures)
    }

    /// The standings for a person, under a row of headings.
    pub fn table(&self) -> Vec<Vec<String>> {
        let heading = ["Rank", "Name", "Wins", "Rate", "95% interval", "Moves in a win"].map(String::from);
        let heading = heading.into_iter().chain(self.figures().map(|(_, figure)| figure.label()));
        let row = |Standing { rank, name, summary }: &Standing| {
            let wins = format!("{}/{}", summary.wins, summary.games);
            let cells = [
                rank.to_string(),
                name.clone(),
                wins,
                percent(summary.win_rate),
                summary.interval_in_words(),
            ];
            let means = self.means(summary).map(|mean| mean.map_or("-".to_owned(), |mean| mean.to_string()));
            cells.into_iter().chain(means).collect()
        };
        [heading.collect()].into_iter().chain(self.standings.iter().map(row)).collect()
    }

    /// How often each row's contestant beat each column's. A column is headed by its row's number.
    pub fn cross_table(&self) -> Vec<Vec<String>> {
        let mut table = self.cross_table_with("-", |place, name| format!("{:>2} {name}", place + 1));
        table[0].iter_mut().zip(0..).skip(1).for_each(|(cell, number)| *cell = format!("{number}"));
        table
    }

    fn cross_table_with(&self, blank: &str, label: impl Fn(usize, &str) -> String) -> Table {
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

    fn standings_csv(&self) -> Table {
        let heading =
            "rank name games wins win_rate win_rate_low win_rate_high forfeited".split(' ').map(String::from);
        let means = ["moves_won"]
            .into_iter()
            .chain(self.figures().map(|(_, figure)| figure.name))
            .map(str::to_lowercase);
        let heading =
            heading.chain(means.flat_map(|name| [format!("mean_{name}"), format!("standard_error_{name}")]));
        let heading = heading.chain(["independent_games".to_owned()]);
        let heading = heading.chain(self.sandboxed.map(|_| "sandboxed".to_owned()));
        let sandboxed = self.sandboxed.map(|sandboxed| if sandboxed { "yes" } else { "no" }.to_owned());
        let row = |Standing { rank, name, summary }: &Standing| {
            let ([low, high], decimal) = (summary.win_rate_interval, |number: f64| format!("{number:.4}"));
            let [games, wins, forfeited] =
                [summary.games, summary.wins, summary.forfeited].map(|own| own.to_string());
            let cells = [
                rank.to_string(),
                as_text(name),
                games,
                wins,
                decimal(summary.win_rate),
                decimal(low),
                decimal(high),
                forfeited,
            ];
            let means = self
                .means(summary)
                .flat_map(|mean| [mean.map(|mean| mean.mean), mean.and_then(|mean| mean.standard_error)])
                .map(|number| number.map(decimal).unwrap_or_default());
            let last = [summary.independent_games.to_string()].into_iter().chain(sandboxed.clone());
            cells.into_iter().chain(means).chain(last).collect()
        };
        [heading.collect()].into_iter().chain(self.standings.iter().map(row)).collect()
    }

    /// Each file's name and content.
    pub(super) fn csv_files(
        &self,
        tournament: &Tournament,
        all: &[Option<Played>],
    ) -> [(&'static str, Vec<u8>); 3] {
        let tables = [
            ("standings.csv", self.standings_csv()),
            ("cross-table.csv", self.cross_table_with("", |_, name| as_text(name))),
            ("games.csv", games_csv(tournament, all)),
        ];
        tables.map(|(name, table)| {
            let mut file = spreadsheet::writer();
            table.iter().try_for_each(|row| file.write_record(row)).expect("the rows are of one length");
            (name, file.into_inner().expect("it is in memory"))
        })
    }
}

/// A duel has a row for each side.
fn games_csv(tournament: &Tournament, all: &[Option<Played>]) -> Table {
    let mut table = vec![
        "name opponent game first seed status moves score forfeit record"
            .split(' ')
            .map(String::from)
            .collect(),
    ];
    for (game, played) in tournament.games.iter().zip(all) {
        let name = |side: usize| {
            game.contestants.get(side).map(|&index| as_text(&tournament.contestants[index].name))
        };
        for (side, result) in played.iter().flat_map(|own| &own.results).enumerate() {
            let is_first = name(1).map(|_| (game.round as usize % 2 == side).to_string());
            table.push(vec![
                name(side).unwrap_or_default(),
                name(1 - side).unwrap_or_default(),
                (game.round + 1).to_string(),
                is_first.unwrap_or_default(),
                result.seed.to_string(),
                result.status_in_words().to_owned(),
                result.moves.to_string(),
                result.score.as_ref().map(|score| score.summary.clone()).unwrap_or_default(),
                as_text(result.forfeit.as_deref().unwrap_or_default()),
                record_path(&game.file_name),
            ]);
        }
    }
    table
}
