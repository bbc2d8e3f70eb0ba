//! Slow work, which an app runs where it likes.

use fogbound_battleship::{Notation, OceanDraft, PaperGame};
use fogbound_catalog::AnySession;
use fogbound_engine::{Record, Side};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::duel::DuelCopy;
use crate::{
    AppError, AssistantAdvice, DuelReview, GameReview, Hint, HintReply, OverlayReply, Reply, Retry, editor,
    letters,
};

/// Which kind of slow work a job is. An app may give each kind a queue of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JobKind {
    /// A hint, an overlay, or the verdict on one move.
    Advice,
    /// A review of a whole game.
    Review,
    /// An editor's check of a level.
    Check,
}

/// Slow work on a copy, so that the save stays free for moves. Dropping it cancels it.
///
/// It serializes, so that a worker that shares no memory can run it. That text holds the game's secrets.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    task: Box<Task>,
    has_letters: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    Hint { game: GameCopy, version: String },
    Overlay { game: GameCopy, version: String },
    Review(GameCopy),
    ReviewDuel { duel: DuelCopy, side: Side },
    Retry { game: GameCopy, position: usize, action: String },
    Assist { board: PaperGame, version: String },
    CheckMap(fogbound_planet::Level),
    CheckOcean { draft: OceanDraft, seed: u64 },
}

/// A game that travels as its record.
#[derive(Debug)]
pub(crate) struct GameCopy(pub(crate) Box<dyn AnySession>);

impl Serialize for GameCopy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.record().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GameCopy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        fogbound_catalog::open(&Record::deserialize(deserializer)?)
            .map(Self)
            .map_err(serde::de::Error::custom)
    }
}

impl Job {
    pub(crate) fn new(task: Task) -> Self {
        Self { task: Box::new(task), has_letters: false }
    }

    /// Its reply is to name squares A1 to J10, or not.
    pub(crate) fn with_letters(self, has_letters: bool) -> Self {
        Self { has_letters, ..self }
    }

    /// Which kind of work it is.
    pub fn kind(&self) -> JobKind {
        match *self.task {
            Task::Assist { .. } | Task::Hint { .. } | Task::Overlay { .. } | Task::Retry { .. } => {
                JobKind::Advice
            }
            Task::Review(_) | Task::ReviewDuel { .. } => JobKind::Review,
            Task::CheckMap(_) | Task::CheckOcean { .. } => JobKind::Check,
        }
    }

    /// Does the work. A review asks `is_wanted` before each move, and stops if that says no.
    ///
    /// # Errors
    /// If the work cannot be done, or was stopped.
    pub fn run(self, is_wanted: &mut dyn FnMut() -> bool) -> Result<Reply, AppError> {
        let mut reply: Reply = match *self.task {
            Task::Hint { game: GameCopy(mut game), version } => {
                HintReply { version, hint: Hint::of(&mut *game) }.into()
            }
            Task::Overlay { game, version } => OverlayReply { version, overlay: game.0.overlay() }.into(),
            Task::Review(game) => GameReview::of(&*game.0, is_wanted)?.into(),
            Task::ReviewDuel { duel, side } => DuelReview::of(&duel.0, side, is_wanted)?.into(),
            Task::Retry { game, position, action } => Retry::of(game.0, position, &action)?.into(),
            Task::Assist { board, version } => {
                AssistantAdvice { version, advice: board.advice(Notation::for_screen(self.has_letters)) }
                    .into()
            }
            Task::CheckMap(level) => editor::map::report(&level).into(),
            Task::CheckOcean { draft, seed } => editor::ocean::report(&draft, seed).into(),
        };
        if self.has_letters {
            letters::restate(&mut reply);
        }
        Ok(reply)
    }
}
