//! Many games of one contestant, and of a second on the same seeds.

mod comparison;
mod report;

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use fogbound_catalog::{AnySession, Source};

use self::comparison::Comparison;
pub use self::report::EvaluationReport;
use crate::play::{self, GameResult};
use crate::seat::Seat;
use crate::tally::Tally;
use crate::{ArenaError, Contestant, Limits, parallel};

const WORST_SHOWN: usize = 5;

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
    /// The difference in moves that is too small to matter to a verdict.
    pub margin: f64,
    /// How the bots are run.
    pub limits: Limits,
    /// How many games to play at once. The default is one for each core, or one in all if processes are kept.
    pub threads: Option<usize>,
    /// The folder that gets each game's record, as `SEED.json`. Those of `versus` go in `versus/`.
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
        let folders = self.records.iter().flat_map(|folder| [folder.clone(), folder.join("versus")]);
        let folders: Vec<_> = folders.take(contestants().count()).collect();
        folders.iter().try_for_each(|folder| fs::create_dir_all(folder).map_err(ArenaError::at(folder)))?;

        let mut findings = Findings::default();
        let mut take = |played: Vec<(GameResult, Box<dyn AnySession>)>| {
            if let Some((result, _)) = played.iter().find(|(result, _)| result.did_not_start) {
                return Err(ArenaError::refused(result.remark()));
            }
            for ((result, session), folder) in played.iter().zip(&folders) {
                let path = folder.join(format!("{}.json", result.seed));
                fs::write(&path, session.record().to_json() + "\n").map_err(ArenaError::at(&path))?;
            }
            let mut results = played.into_iter().map(|(result, _)| result);
            self.note(
                &mut findings,
                Row { own: results.next().expect("it always plays"), versus: results.next() },
            );
            advance();
            Ok(self.stops_early && findings.comparison.verdict(self.margin).is_some())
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

    fn note(&self, findings: &mut Findings, row: Row) {
        let game = self.source.game();
        findings.own.add(&row.own, Some(game));
        if let Some(versus) = &row.versus {
            findings.versus.add(versus, Some(game));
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
