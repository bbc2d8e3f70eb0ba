//! Adding up one contestant's games.

use fogbound_catalog::Entry;
use serde::Serialize;

use crate::play::GameResult;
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

    pub(crate) fn means(&self) -> Vec<Figure> {
        self.0.iter().filter_map(|(name, sample)| Some(Figure { name, mean: sample.mean()? })).collect()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) moves: Sample,
    pub(crate) moves_won: Sample,
    pub(crate) merits: Sample,
    figures: Figures,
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
    /// A duel has no `game`, and no score.
    pub(crate) fn add(&mut self, result: &GameResult, game: Option<&Entry>) {
        self.moves.add(result.moves as i64);
        if result.is_win() {
            self.moves_won.add(result.moves as i64);
        }
        if let Some((score, game)) = result.score.as_ref().zip(game) {
            self.merits.add(score.merit);
            self.figures.add(game.score_figures(score.merit));
        }
        self.forfeited += u64::from(result.forfeit.is_some());
        let shown = result.forfeit.clone().filter(|_| self.forfeits.len() < FORFEITS_SHOWN);
        self.forfeits.extend(shown.map(|reason| ForfeitedGame { seed: result.seed, reason }));
    }

    pub(crate) fn summary(&self) -> Summary {
        let (games, wins, moves) = (self.moves.size(), self.moves_won.size(), self.moves_won.mean());
        Summary {
            games,
            wins,
            win_rate: wins as f64 / games.max(1) as f64,
            win_rate_interval: win_rate_interval(wins, games),
            mean_moves_won: moves.map(|moves| moves.mean),
            standard_error_won: moves.map(|moves| moves.standard_error),
            scores: self.figures.means(),
            forfeited: self.forfeited,
            forfeits: self.forfeits.clone(),
        }
    }
}

impl Summary {
    pub(crate) fn interval_in_words(&self) -> String {
        self.win_rate_interval.map(percent).join(" to ")
    }

    pub(crate) fn moves_won(&self) -> Option<Mean> {
        Some(Mean { mean: self.mean_moves_won?, standard_error: self.standard_error_won? })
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
