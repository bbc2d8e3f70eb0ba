//! Many games of one contestant, and of a second on the same seeds.

mod comparison;
mod records;
mod report;
mod verdict;

use std::ops::ControlFlow;
use std::path::PathBuf;

use fogbound_catalog::{AnySession, Source};

use self::comparison::Comparison;
use self::records::RecordFolder;
pub use self::report::EvaluationReport;
use self::verdict::Test;
use crate::play::{self, GameResult};
use crate::seat::Seat;
use crate::tally::{Pairing, Tally};
use crate::{ArenaError, Contestant, Limits, parallel};

const WORST_SHOWN: usize = 5;

/// A run that may stop early gives up once both players have played the same game so many times.
const MOST_REPEATS: u64 = 100;

/// What to measure.
#[non_exhaustive]
pub struct Evaluation {
    source: Source,
    contestant: Contestant,
    games: u32,
    first_seed: u64,
    /// Who else plays each seed, for a paired comparison.
    pub versus: Option<Contestant>,
    /// Whether to stop as soon as that comparison has a verdict.
    pub stops_early: bool,
    /// The difference in the last figure of the score that is too small to matter to a verdict.
    pub margin: f64,
    /// How the bots are run.
    pub limits: Limits,
    /// How many games to play at once. The default is one for each core, or one in all if processes are kept.
    pub threads: Option<usize>,
    /// The folder that gets each game's record, as `SEED.json`. Those of `versus` go in `versus/`.
    /// The run is refused if one of those names is taken, unless by the same player on the same level.
    pub records: Option<PathBuf>,
    /// Whether the report has a row for each game.
    pub lists_games: bool,
}

/// One seed's games.
#[derive(Clone, Debug, serde::Serialize)]
struct Row {
    #[serde(flatten)]
    own: GameResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    versus: Option<GameResult>,
}

#[derive(Default)]
struct Findings {
    own: Tally,
    versus: Tally,
    comparison: Comparison,
    worst: Vec<Row>,
    rows: Vec<Row>,
}

impl Findings {
    /// Whether neither player has met any chance, so that all the seeds gave one comparison.
    fn is_one_game(&self) -> bool {
        self.own.independent_games() == 1 && self.versus.independent_games() == 1
    }
}

impl Evaluation {
    /// The default of [`Evaluation::margin`].
    pub const MARGIN: f64 = 0.5;

    /// So many `games`, on the seeds from `first_seed` up.
    pub fn new(source: Source, contestant: Contestant, games: u32, first_seed: u64) -> Self {
        Self {
            source,
            contestant,
            games,
            first_seed,
            versus: None,
            stops_early: false,
            margin: Self::MARGIN,
            limits: Limits::default(),
            threads: None,
            records: None,
            lists_games: false,
        }
    }

    /// Plays the games, and calls `advance` after each seed.
    ///
    /// # Errors
    /// If there is no level, a command does not start, or a record cannot be written.
    pub fn run(&self, advance: impl Fn() + Sync) -> Result<EvaluationReport, ArenaError> {
        let contestants = || [&self.contestant].into_iter().chain(&self.versus);
        let paths = self.records.iter().flat_map(|folder| [folder.clone(), folder.join("versus")]);
        let folders = paths
            .zip(contestants())
            .map(|(path, contestant)| RecordFolder::check(path, self, contestant))
            .collect::<Result<Vec<_>, _>>()?;
        folders.iter().try_for_each(RecordFolder::claim)?;

        let mut findings = Findings::default();
        let mut take = |played: Vec<(GameResult, Box<dyn AnySession>)>| {
            if let Some((result, _)) = played.iter().find(|(result, _)| result.did_not_start) {
                return Err(ArenaError::refused(result.remark()));
            }
            for ((result, session), folder) in played.iter().zip(&folders) {
                folder.write(result.seed, &session.record())?;
            }
            let mut results = played.into_iter().map(|(result, _)| result);
            self.note(
                &mut findings,
                Row { own: results.next().expect("it always plays"), versus: results.next() },
            );
            advance();
            Ok(self.stops_early && self.has_seen_enough(&findings))
        };
        let stop = parallel::in_order(
            self.games as usize,
            self.threads.or(self.limits.keeps_process.then_some(1)),
            || contestants().map(|contestant| Seat::new(contestant, self.limits)).collect::<Vec<_>>(),
            |seats, index| {
                let seed = self.first_seed.wrapping_add(index as u64);
                seats
                    .iter_mut()
                    .map(|seat| play::solo(&self.source, seat, seed))
                    .collect::<Result<Vec<_>, _>>()
            },
            |played| match played.and_then(&mut take) {
                Ok(false) => ControlFlow::Continue(()),
                decided_or_failed => ControlFlow::Break(decided_or_failed),
            },
        );
        stop.transpose()?;
        Ok(EvaluationReport::new(self, findings))
    }

    fn test(&self) -> Test {
        Test { is_sequential: self.stops_early, margin: self.margin }
    }

    fn has_seen_enough(&self, findings: &Findings) -> bool {
        if findings.is_one_game() {
            return findings.own.moves.size() >= MOST_REPEATS;
        }
        findings.comparison.leads.is_decided(self.test())
    }

    fn note(&self, findings: &mut Findings, row: Row) {
        let game = self.source.game();
        findings.own.add(&row.own, Some(game), Pairing::Solo);
        if let Some(versus) = &row.versus {
            findings.versus.add(versus, Some(game), Pairing::Solo);
            findings.comparison.add(&row.own, versus, game);
        }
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
