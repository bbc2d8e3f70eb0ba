//! Going through a game move by move.

use fogbound_catalog::{Host, Table};
use fogbound_engine::Status;
use serde::Serialize;
use serde_json::value::RawValue;
use ts_rs::TS;

use super::AtTable;
use super::game_view::GameView;
use super::review::{RetryJob, ReviewJob};
use crate::error::AppError;
use crate::job::PositionCopy;
use crate::storage::Storage;
use crate::storage::listing::Origin;

/// One of a table's games that can be replayed.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ReplayChoice {
    /// Its place at the table.
    pub slot: usize,
    /// Whose it is.
    pub label: String,
}

impl ReplayChoice {
    pub(super) fn all(table: &dyn Table) -> Vec<Self> {
        let slots = if table.allows().onlookers { table.replays() } else { Vec::new() };
        let label = |slot: usize| match table.opponent() {
            // The two labels of a game for two have the same names in them.
            Some(_) => table.seats()[slot].name.to_string(),
            None => table.label(slot),
        };
        slots.into_iter().map(|slot| Self { slot, label: label(slot) }).collect()
    }
}

/// The games of a table, to step through.
#[derive(Debug)]
pub struct Replays {
    /// At least one.
    pub games: Vec<Replay>,
    /// Whether play goes on at the table.
    pub status: Status,
    /// Who won, if several have played and it has ended.
    pub verdict: Option<String>,
    /// In a game for two, the moves of both sides in words.
    pub exchange: Option<Vec<String>>,
}

/// One game, which can be shown after any number of its moves.
#[derive(Clone, Debug)]
pub struct Replay {
    /// Its place at the table.
    pub slot: usize,
    /// The game as it stands.
    pub whole: GameView,
    /// The table's games, this one among them.
    pub choices: Vec<ReplayChoice>,
    /// There, a player who sinks the fleet may still lose.
    is_in_match: bool,
}

/// A game after so many moves. If it has ended, its secrets come too.
#[derive(Debug, Serialize, TS)]
pub struct ReplayStep {
    /// The game at that point.
    pub game: GameView,
    /// What the last move did, in words.
    pub told: Option<String>,
    /// The move that was played from here.
    pub next: Option<String>,
    /// What that move did, in words.
    pub next_told: Option<String>,
    /// How many moves the whole game has.
    pub moves: usize,
    /// How the whole game stands.
    pub status: Status,
    /// Its player and its result, in a few words.
    pub outcome: String,
    /// The table's games, this one among them.
    pub choices: Vec<ReplayChoice>,
    /// The secrets as they were at the end.
    #[ts(type = "unknown")]
    secrets: Option<Box<RawValue>>,
}

impl Replays {
    /// For a table that is not stored.
    pub fn of(mut table: Box<dyn Table>) -> Result<Self, AppError> {
        table.use_notation(super::notation(None, table.opponent().is_some()));
        Self::new(&*table, |slot| GameView::new(&*table, slot, Origin::Imported))
    }

    fn new(table: &dyn Table, view: impl Fn(usize) -> Result<GameView, AppError>) -> Result<Self, AppError> {
        let games = table.replays().into_iter().map(|slot| Replay::new(table, slot, view(slot)?));
        let exchange = table.opponent().map(|_| table.log(usize::MAX));
        Ok(Self {
            games: games.collect::<Result<_, _>>()?,
            status: table.status(),
            verdict: table.verdict(),
            exchange,
        })
    }
}

impl<S: Storage, H: Host> AtTable<'_, S, H> {
    /// All its games that are worth a replay.
    pub fn replays(&self) -> Result<Replays, AppError> {
        self.with(|open| Replays::new(open.table(), |slot| self.game_view(open, slot)))
    }

    /// One of its games.
    pub fn replay(&self, slot: usize) -> Result<Replay, AppError> {
        self.with(|open| Replay::new(open.table(), slot, self.game_view(open, slot)?))
    }
}

impl Replay {
    fn new(table: &dyn Table, slot: usize, whole: GameView) -> Result<Self, AppError> {
        if !table.allows().onlookers {
            return Err(AppError::not_ended());
        }
        Ok(Self { slot, whole, choices: ReplayChoice::all(table), is_in_match: table.sessions().len() > 1 })
    }

    /// Its player and its result, with the `level` if one is given.
    pub fn outcome(&self, level: Option<&str>) -> String {
        let game = self.whole.seen();
        let verb = match game.status() {
            Status::Playing => "is playing",
            Status::Won if self.is_in_match => "finished",
            Status::Won => "won",
            Status::Lost => "lost",
        };
        let level = level.map_or_else(String::new, |level| format!(" {level}"));
        let score = game.session().and_then(|game| game.score());
        format!(
            "{} {verb}{level}{}",
            game.name(),
            score.map_or_else(String::new, |score| format!(": {score}"))
        )
    }

    /// The game after `position` moves, or after all.
    pub fn step(&self, position: usize) -> ReplayStep {
        #[derive(serde::Deserialize)]
        struct Ending {
            secrets: Option<Box<RawValue>>,
        }
        let (whole, game) = (self.whole.seen(), self.whole.at(position));
        let mut story =
            if game.position < whole.position() { whole.at(game.position + 1).story(2) } else { Vec::new() };
        let next_told = story.pop().map(|(_, told)| told);
        let ending: Ending = serde_json::from_str(whole.snapshot(false).get()).expect("a snapshot is JSON");
        ReplayStep {
            told: story.pop().or_else(|| game.seen().story(1).pop()).map(|(_, told)| told),
            next: if next_told.is_some() { whole.moves_from(game.position).into_iter().next() } else { None },
            next_told,
            game,
            moves: whole.position(),
            status: whole.status(),
            outcome: self.outcome(None),
            choices: self.choices.clone(),
            secrets: ending.secrets,
        }
    }

    /// Grades its moves, if it has ended.
    pub fn review(&self) -> ReviewJob {
        ReviewJob(PositionCopy::of(self.whole.seen()))
    }

    /// Judges `action` after `position` moves, if the game has ended. The save does not change.
    pub fn retry(&self, position: usize, action: String) -> RetryJob {
        RetryJob { game: PositionCopy::of(self.whole.seen()), position, action }
    }
}
