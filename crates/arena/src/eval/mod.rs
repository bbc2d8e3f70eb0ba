//! Many games of one contestant, and of a second on the same seeds.

mod comparison;
mod records;
mod report;
mod verdict;

use std::ops::ControlFlow;
use std::path::PathBuf;

use fogbound_grader::parallel;

use self::comparison::Comparison;
use self::records::RecordFolder;
pub use self::report::EvaluationReport;
use self::verdict::Test;
use crate::duel::Deal;
use crate::play::{Finished, GameResult};
use crate::seat::Seat;
use crate::tally::Tally;
use crate::{ArenaError, Contestant, Limits, Rules};

const WORST_SHOWN: usize = 5;

/// A run that may stop early gives up once both players have played the same game so many times.
const MOST_REPEATS: u64 = 100;
/// Or once the other player has failed to begin so many games.
const MOST_WALKOVERS: u64 = 20;

/// What to measure.
#[non_exhaustive]
pub struct Evaluation {
    rules: Rules,
    contestant: Contestant,
    games: u32,
    first_seed: u64,
    /// Whom the contestant meets in a duel, which needs one. Without `versus`, these two are compared.
    pub opponent: Option<Contestant>,
    /// Who else plays each seed, for a paired comparison.
    pub versus: Option<Contestant>,
    /// Whether to stop as soon as that comparison has a verdict.
    pub stops_early: bool,
    /// The difference in the last figure of the score that is too small to matter to a verdict.
    pub margin: f64,
    /// How the bots are run.
    pub limits: Limits,
    /// How many games to play at once. The default is one for each core, or one in all if processes are kept.
    /// With a memory it is always one.
    pub threads: Option<usize>,
    /// The folder that gets each game's record and standard error. Those of `versus` go in `versus/`.
    /// The run is refused if one of those names is taken, unless by the same player on the same level.
    pub records: Option<PathBuf>,
    /// Whether the report has a row for each game.
    pub lists_games: bool,
}

/// One game, and the same game of the other contestant.
#[derive(Clone, Debug, serde::Serialize)]
struct Row {
    #[serde(flatten)]
    own: GameResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    versus: Option<GameResult>,
}

/// The games of the contestant, or those of `versus`.
#[derive(Default)]
struct Tallies {
    player: Tally,
    opponent: Tally,
}

#[derive(Default)]
struct Findings {
    own: Tallies,
    versus: Tallies,
    comparison: Comparison,
    worst: Vec<Row>,
    rows: Vec<Row>,
}

impl Findings {
    /// Whether neither player has met any chance, so that all the seeds gave one comparison.
    fn is_one_game(&self) -> bool {
        self.own.player.is_repetition() && self.versus.player.is_repetition()
    }

    /// Whether the opponent, or the player to compare with, has not made one move.
    fn is_walkover(&self) -> bool {
        self.own.opponent.never_played() || self.versus.player.never_played()
    }
}

impl Evaluation {
    /// The default of [`Evaluation::margin`].
    pub const MARGIN: f64 = 0.5;

    /// So many `games`, on the seeds from `first_seed` up. Each seed gives two duels.
    pub fn new(rules: Rules, contestant: Contestant, games: u32, first_seed: u64) -> Self {
        Self {
            rules,
            contestant,
            games,
            first_seed,
            opponent: None,
            versus: None,
            stops_early: false,
            margin: Self::MARGIN,
            limits: Limits::default(),
            threads: None,
            records: None,
            lists_games: false,
        }
    }

    /// Plays the games, and calls `advance` after each game of the contestant.
    ///
    /// # Errors
    /// If there is no level, a command does not start, or a record cannot be written.
    pub fn run(&self, advance: impl Fn() + Sync) -> Result<EvaluationReport, ArenaError> {
        match (self.rules.is_duel(), &self.opponent) {
            (true, None) => return Err(ArenaError::refused("a duel needs an opponent")),
            (false, Some(_)) => {
                return Err(ArenaError::refused(
                    "an opponent is only for a duel; to compare two players, use --versus",
                ));
            }
            _ => {}
        }
        self.rules.check(self.limits)?;
        let contestants = || [&self.contestant].into_iter().chain(&self.versus);
        let paths = self.records.iter().flat_map(|folder| [folder.clone(), folder.join("versus")]);
        let folders = paths
            .zip(contestants())
            .map(|(path, contestant)| RecordFolder::check(path, self, contestant))
            .collect::<Result<Vec<_>, _>>()?;
        folders.iter().try_for_each(RecordFolder::claim)?;

        let mut findings = Findings::default();
        let mut take = |games: Vec<Vec<Finished>>| {
            let mut results = games.iter().flatten().flat_map(|game| &game.seats).map(|seat| &seat.result);
            if let Some(result) = results.find(|result| result.did_not_start) {
                return Err(ArenaError::Refused(result.forfeit.clone().unwrap_or_default()));
            }
            for copies in &games {
                copies.iter().zip(&folders).try_for_each(|(game, folder)| folder.write(game))?;
                advance();
            }
            self.note_seed(&mut findings, &games);
            Ok(self.stops_early && self.has_seen_enough(&findings))
        };
        let seats_with = |contestant| -> Vec<_> {
            let players = [contestant].into_iter().chain(&self.opponent);
            players.map(|player| Seat::new(player, self.limits, self.records.is_some())).collect()
        };
        let threads = self.threads.or(self.limits.keeps_process.then_some(1));
        let stop = parallel::in_order(
            (self.games as usize).div_ceil(self.games_of_a_seed()),
            if self.limits.has_memory { Some(1) } else { threads },
            || contestants().map(seats_with).collect::<Vec<_>>(),
            |tables, index| self.play_seed(tables, index),
            |played| match played.and_then(&mut take) {
                Ok(false) => ControlFlow::Continue(()),
                decided_or_failed => ControlFlow::Break(decided_or_failed),
            },
        );
        stop.transpose()?;
        Ok(EvaluationReport::new(self, findings))
    }

    fn games_of_a_seed(&self) -> usize {
        if self.rules.is_duel() { 2 } else { 1 }
    }

    /// Each game of a seed, as played at each of the `tables`. The contestant's result comes before its opponent's.
    ///
    /// For a seed's second duel the two change seats. If only the first move changed, the opponent would use the
    /// fleet that it has just shown.
    fn play_seed(&self, tables: &mut [Vec<Seat>], index: usize) -> Result<Vec<Vec<Finished>>, ArenaError> {
        let seed = self.first_seed.wrapping_add(index as u64);
        let games_left = self.games as usize - index * self.games_of_a_seed();
        let play = |seats: &mut Vec<Seat>, own_seat: usize| {
            seats.swap(0, own_seat);
            let deal = Deal { seed, first: 0, is_return: own_seat == 1 };
            let game = self.rules.play(seats, deal, own_seat + 1 == games_left);
            seats.swap(0, own_seat);
            let mut game = game?;
            game.seats.swap(0, own_seat);
            Ok(game)
        };
        (0..self.games_of_a_seed().min(games_left))
            .map(|own_seat| tables.iter_mut().map(|seats| play(seats, own_seat)).collect())
            .collect()
    }

    fn test(&self) -> Test {
        Test { is_sequential: self.stops_early, margin: self.margin, is_of_duels: self.rules.is_duel() }
    }

    fn has_seen_enough(&self, findings: &Findings) -> bool {
        if findings.is_walkover() {
            return findings.own.player.moves.size() >= MOST_WALKOVERS;
        }
        if findings.is_one_game() {
            return findings.own.player.moves.size() >= MOST_REPEATS;
        }
        findings.comparison.leads.is_decided(self.test())
    }

    fn note_seed(&self, findings: &mut Findings, games: &[Vec<Finished>]) {
        let solo_game = self.rules.solo_game();
        let mut lead = 0;
        for copies in games {
            for (game, tallies) in copies.iter().zip([&mut findings.own, &mut findings.versus]) {
                for (seat, tally) in game.seats.iter().zip([&mut tallies.player, &mut tallies.opponent]) {
                    tally.add(seat, solo_game, 0);
                }
            }
            let own = &copies[0].seats[0].result;
            let versus = copies.get(1).map(|game| &game.seats[0].result);
            if let Some(rival) = versus.or(copies[0].seats.get(1).map(|opponent| &opponent.result)) {
                findings.comparison.add(own, rival, solo_game);
                lead += i64::from(own.is_win()) - i64::from(rival.is_win());
            }
            self.list(findings, Row { own: own.clone(), versus: versus.cloned() });
        }
        // A last duel without its twin is no trial.
        if games.len() == self.games_of_a_seed() {
            findings.comparison.leads.wins.add(lead);
        }
    }

    fn list(&self, findings: &mut Findings, row: Row) {
        // A forfeit is a fault in the bot, so it is the first thing to look at.
        let rank = |row: &Row| (row.own.forfeit.is_none(), row.own.quality());
        let place = findings.worst.partition_point(|other| rank(other) <= rank(&row));
        if place < WORST_SHOWN {
            findings.worst.insert(place, row.clone());
            findings.worst.truncate(WORST_SHOWN);
        }
        findings.rows.extend(self.lists_games.then_some(row));
    }
}
