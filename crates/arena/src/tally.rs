//! Adding up one contestant's games.

use std::collections::BTreeMap;

use fogbound_catalog::Entry;
use serde::Serialize;

use crate::move_times::MoveTimes;
use crate::play::SeatResult;
use crate::statistics::{Mean, Sample, percent, win_rate_interval};

const FORFEITS_SHOWN: usize = 10;

/// A sample of each figure of a game's score.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figures(Vec<(&'static str, Sample)>);

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figure {
    pub(crate) name: &'static str,
    #[serde(flatten)]
    pub(crate) mean: Mean,
}

impl Figures {
    pub(crate) fn add(&mut self, figures: impl IntoIterator<Item = (&'static str, i64)>) {
        for (index, (name, value)) in figures.into_iter().enumerate() {
            self.0.extend((index == self.0.len()).then(|| (name, Sample::default())));
            self.0[index].1.add(value);
        }
    }

    /// `copies` is as for [`Sample::mean_with_copies`].
    pub(crate) fn means(&self, copies: f64) -> Vec<Figure> {
        let figure = |(name, sample): &(&'static str, Sample)| {
            Some(Figure { name, mean: sample.mean_with_copies(copies)? })
        };
        self.0.iter().filter_map(figure).collect()
    }
}

/// What a contestant's games have in common, apart from the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Pairing {
    opponent: usize,
    starts: bool,
}

/// The games of one pairing. If all are the same, no chance was at work, and they are one game. Otherwise all
/// count: leaving out those that chance repeated would give the rare ones too much weight.
#[derive(Debug)]
struct Series {
    games: u64,
    wins: u64,
    shared_fingerprint: Option<u64>,
}

impl Series {
    fn independent(&self, games: u64) -> u64 {
        if self.shared_fingerprint.is_some() { games.min(1) } else { games }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) moves: Sample,
    pub(crate) moves_won: Sample,
    /// Without the duels that the opponent gave up.
    moves_played_out: Sample,
    pub(crate) merits: Sample,
    pub(crate) times: MoveTimes,
    figures: Figures,
    series: BTreeMap<Pairing, Series>,
    forfeited: u64,
    forfeits: Vec<ForfeitedGame>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ForfeitedGame {
    #[serde(with = "fogbound_engine::seed_as_string")]
    seed: u64,
    pub(crate) reason: String,
}

/// Wins come first, and the means are over wins alone: a mean over all games would reward giving up.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    pub(crate) games: u64,
    pub(crate) independent_games: u64,
    pub(crate) wins: u64,
    pub(crate) win_rate: f64,
    pub(crate) win_rate_interval: [f64; 2],
    mean_moves_won: Option<f64>,
    standard_error_won: Option<f64>,
    pub(crate) scores: Vec<Figure>,
    pub(crate) forfeited: u64,
    pub(crate) forfeits: Vec<ForfeitedGame>,
}

impl Tally {
    /// A duel has no `game`, and no score. Its `opponent` is any number that tells the opponents apart.
    pub(crate) fn add(
        &mut self,
        SeatResult { result, times, .. }: &SeatResult,
        game: Option<&Entry>,
        opponent: usize,
    ) {
        self.times.add(*times);
        let pairing = Pairing { opponent, starts: result.duel.is_some_and(|duel| duel.first) };
        let shared_fingerprint = Some(result.fingerprint);
        let series = self.series.entry(pairing).or_insert(Series { games: 0, wins: 0, shared_fingerprint });
        series.games += 1;
        series.wins += u64::from(result.is_win());
        if series.shared_fingerprint != shared_fingerprint {
            series.shared_fingerprint = None;
        }
        self.moves.add(result.moves as i64);
        if result.is_win() {
            self.moves_won.add(result.moves as i64);
        }
        if let Some(moves) = result.moves_of_win() {
            self.moves_played_out.add(moves);
        }
        if let Some((score, game)) = result.score.as_ref().zip(game) {
            self.merits.add(score.merit);
            self.figures.add(game.score_figures(score.merit));
        }
        self.forfeited += u64::from(result.forfeit.is_some());
        let shown = result.forfeit.clone().filter(|_| self.forfeits.len() < FORFEITS_SHOWN);
        self.forfeits.extend(shown.map(|reason| ForfeitedGame { seed: result.seed, reason }));
    }

    pub(crate) fn independent_games(&self) -> u64 {
        self.series.values().map(|series| series.independent(series.games)).sum()
    }

    pub(crate) fn independent_wins_against(&self, opponent: usize) -> u64 {
        let both = [false, true].map(|starts| self.series.get(&Pairing { opponent, starts }));
        both.into_iter().flatten().map(|series| series.independent(series.wins)).sum()
    }

    /// Whether it has games, and forfeited each before its first move, as a mistyped command does.
    pub(crate) fn never_played(&self) -> bool {
        self.forfeited > 0 && self.forfeited == self.moves.size() && self.forfeited == self.moves.count_of(0)
    }

    /// Whether no chance was at work in any of its games.
    pub(crate) fn is_repetition(&self) -> bool {
        self.series.values().all(|series| series.shared_fingerprint.is_some())
    }

    /// How often each independent game was played, on average.
    pub(crate) fn copies(&self) -> f64 {
        self.moves.size().max(1) as f64 / self.independent_games().max(1) as f64
    }

    pub(crate) fn summary(&self) -> Summary {
        let games = self.moves.size();
        let wins = self.moves_won.size();
        let copies = self.copies();
        let moves = self.moves_played_out.mean_with_copies(copies);
        Summary {
            games,
            independent_games: self.independent_games(),
            wins,
            win_rate: wins as f64 / games.max(1) as f64,
            win_rate_interval: win_rate_interval(wins, games, copies),
            mean_moves_won: moves.map(|moves| moves.mean),
            standard_error_won: moves.and_then(|moves| moves.standard_error),
            scores: self.figures.means(copies),
            forfeited: self.forfeited,
            forfeits: self.forfeits.clone(),
        }
    }
}

impl Summary {
    pub(crate) fn interval_in_words(&self) -> String {
        let interval = self.win_rate_interval.map(percent).join(" to ");
        if self.independent_games == self.games {
            return interval;
        }
        format!("{interval} (as {})", fogbound_engine::text::count(self.independent_games, "game", "games"))
    }

    pub(crate) fn moves_won(&self) -> Option<Mean> {
        Some(Mean { mean: self.mean_moves_won?, standard_error: self.standard_error_won })
    }
}

impl Figure {
    /// Whether it only repeats the `moves`, as Battleship's attacks do.
    pub(crate) fn repeats(&self, moves: Option<Mean>) -> bool {
        Some(self.mean) == moves
    }

    pub(crate) fn label(&self) -> String {
        fogbound_engine::text::sentence(self.name).trim_end_matches('.').to_owned()
    }
}
