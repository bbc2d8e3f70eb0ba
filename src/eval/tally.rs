//! Adding results up. All sums are whole numbers, so the order of the games makes no difference.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use fogbound_engine::text::{count, grouped};
use serde::Serialize;

const FORFEITS_SHOWN: usize = 10;
const HISTOGRAM_ROWS: usize = 16;
const LONGEST_BAR: u64 = 40;

#[derive(Default)]
pub(super) struct Tally {
    /// For each number of moves, the games and the wins among them.
    lengths: BTreeMap<usize, (u64, u64)>,
    forfeited: u64,
    forfeits: Vec<Forfeit>,
}

#[derive(Serialize)]
pub(super) struct Forfeit {
    #[serde(with = "fogbound_engine::seed_as_string")]
    seed: u64,
    reason: String,
}

impl Forfeit {
    pub(super) fn new(seed: u64, reason: String) -> Self {
        Self { seed, reason }
    }
}

#[derive(Serialize)]
pub(super) struct Report {
    game: &'static str,
    preset: String,
    player: String,
    #[serde(with = "fogbound_engine::seed_as_string")]
    seed: u64,
    games: u64,
    wins: u64,
    mean_moves: f64,
    standard_error: f64,
    cpu_seconds: Option<f64>,
    histogram: Vec<Length>,
    forfeited: u64,
    forfeits: Vec<Forfeit>,
}

#[derive(Serialize)]
struct Length {
    moves: usize,
    games: u64,
    wins: u64,
}

impl Tally {
    pub(super) fn of_game(won: bool, moves: usize, forfeit: Option<Forfeit>) -> Self {
        let forfeits = Vec::from_iter(forfeit);
        Self { lengths: [(moves, (1, won.into()))].into(), forfeited: forfeits.len() as u64, forfeits }
    }

    /// `later` holds the games that follow these.
    pub(super) fn merged(mut self, later: Self) -> Self {
        for (moves, (games, wins)) in later.lengths {
            let sums = self.lengths.entry(moves).or_default();
            *sums = (sums.0 + games, sums.1 + wins);
        }
        self.forfeited += later.forfeited;
        self.forfeits.extend(later.forfeits);
        self.forfeits.truncate(FORFEITS_SHOWN);
        self
    }

    pub(super) fn report(
        self,
        game: &'static str,
        preset: String,
        player: String,
        seed: u64,
        cpu_seconds: Option<f64>,
    ) -> Report {
        let Self { lengths, forfeited, forfeits } = self;
        let histogram: Vec<_> =
            lengths.into_iter().map(|(moves, (games, wins))| Length { moves, games, wins }).collect();
        let (games, wins) =
            histogram.iter().fold((0, 0), |sums, row| (sums.0 + row.games, sums.1 + row.wins));
        let sum_of = |figure: &dyn Fn(f64) -> f64| {
            histogram.iter().map(|row| figure(row.moves as f64) * row.games as f64).sum::<f64>()
        };
        let mean_moves = sum_of(&|moves| moves) / games as f64;
        let variance = sum_of(&|moves| (moves - mean_moves).powi(2)) / (games.max(2) - 1) as f64;
        let standard_error = (variance / games as f64).sqrt();
        Report {
            game,
            preset,
            player,
            seed,
            games,
            wins,
            mean_moves,
            standard_error,
            cpu_seconds,
            histogram,
            forfeited,
            forfeits,
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, preset, player, seed, games, .. } = self;
        writeln!(f, "{player} on {game}:{preset}, {} from seed {seed}\n", count(*games, "game", "games"))?;
        writeln!(f, "Wins   {} ({:.1}%)", grouped(self.wins), 100.0 * self.wins as f64 / *games as f64)?;
        writeln!(f, "Moves  {:.2} ± {:.2} (mean and standard error)", self.mean_moves, self.standard_error)?;
        if let Some(seconds) = self.cpu_seconds {
            writeln!(f, "CPU    {seconds:.2} s, or {:.2} ms a game", 1000.0 * seconds / *games as f64)?;
        }
        self.draw_histogram(f)?;
        if self.forfeited > 0 {
            write!(f, "\n\nThe bot forfeited {}:", count(self.forfeited, "game", "games"))?;
            self.forfeits
                .iter()
                .try_for_each(|forfeit| write!(f, "\n  seed {}: {}", forfeit.seed, forfeit.reason))?;
            if self.forfeited > self.forfeits.len() as u64 {
                write!(f, "\n  ...")?;
            }
        }
        Ok(())
    }
}

impl Report {
    fn draw_histogram(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(first), Some(last)) = (self.histogram.first(), self.histogram.last()) else {
            return Ok(());
        };
        let step = (last.moves - first.moves + 1).div_ceil(HISTOGRAM_ROWS);
        let mut rows = vec![(0, 0); (last.moves - first.moves) / step + 1];
        for length in &self.histogram {
            let row = &mut rows[(length.moves - first.moves) / step];
            *row = (row.0 + length.games, row.1 + length.wins);
        }
        let most = rows.iter().map(|row| row.0).max().unwrap_or(1);
        write!(f, "\n{:>9} {:>8}  █ won  ░ lost", "Moves", "Games")?;
        for (&(games, wins), from) in rows.iter().zip((first.moves..).step_by(step)) {
            let label = if step == 1 { from.to_string() } else { format!("{from}-{}", from + step - 1) };
            let [won, lost] = [wins, games - wins].map(|games| (games * LONGEST_BAR).div_ceil(most) as usize);
            write!(f, "\n{label:>9} {:>8}  {}{}", grouped(games), "█".repeat(won), "░".repeat(lost))?;
        }
        Ok(())
    }
}
