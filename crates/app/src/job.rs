//! Slow work, which an app runs where it likes.

use std::cell::RefCell;

use fogbound_battleship::{Notation, OceanDraft, PaperGame};
use fogbound_catalog::AnySession;
use fogbound_engine::{Budget, Record, Side};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::duel::DuelCopy;
use crate::{
    AppError, AssistantAdvice, DuelReview, GameReview, Hint, HintReply, MoveReview, OverlayReply, Reply,
    Retry, editor, letters,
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
    JudgeAttack { duel: DuelCopy, side: Side, number: usize },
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
            // A guest can ask for the verdict on an attack, and must not hold up the host's hints.
            Task::Review(_) | Task::ReviewDuel { .. } | Task::JudgeAttack { .. } => JobKind::Review,
            Task::CheckMap(_) | Task::CheckOcean { .. } => JobKind::Check,
        }
    }

    /// Does the work. It asks `is_wanted` every few milliseconds of work, and before each move of a review, and
    /// stops if that says no.
    ///
    /// # Errors
    /// If the work cannot be done, or was stopped.
    pub fn run(self, is_wanted: &mut dyn FnMut() -> bool) -> Result<Reply, AppError> {
        let is_wanted = RefCell::new(is_wanted);
        let ask = || is_wanted.borrow_mut()();
        self.run_within(&Budget::cancellable(u64::MAX, &ask), &mut || ask())
    }

    /// As [`Job::run`], with the work counted against `whole`. `go_on` is asked only before each move of a review.
    ///
    /// # Errors
    /// If the work cannot be done, or was stopped.
    pub fn run_within(self, whole: &Budget<'_>, go_on: &mut dyn FnMut() -> bool) -> Result<Reply, AppError> {
        self.run_showing(whole, go_on, &mut drop)
    }

    /// As [`Job::run_within`]. A review gives `show` each move as soon as it is judged.
    ///
    /// # Errors
    /// If the work cannot be done, or was stopped.
    pub fn run_showing(
        self,
        whole: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(MoveReview),
    ) -> Result<Reply, AppError> {
        let show = &mut |mut reviewed| {
            if self.has_letters {
                letters::restate_move(&mut reviewed);
            }
            show(reviewed);
        };
        let budget = &whole.part(Budget::JOB);
        let mut reply: Reply = match *self.task {
            Task::Hint { game: GameCopy(mut game), version } => {
                HintReply { version, hint: Hint::of(&mut *game, budget) }.into()
            }
            Task::Overlay { game, version } => {
                OverlayReply { version, overlay: game.0.overlay_within(budget) }.into()
            }
            Task::Review(game) => GameReview::of(&*game.0, whole, go_on, show)?.into(),
            Task::ReviewDuel { duel, side } => DuelReview::of(&duel.0, side, whole, go_on, show)?.into(),
            Task::JudgeAttack { duel, side, number } => duel.judge(side, number, budget)?.into(),
            Task::Retry { game, position, action } => Retry::of(game.0, position, &action, budget)?.into(),
            Task::Assist { board, version } => {
                let advice = board.advice_within(Notation::for_screen(self.has_letters), budget);
                AssistantAdvice { version, advice }.into()
            }
            Task::CheckMap(level) => editor::map::report(&level, budget).into(),
            Task::CheckOcean { draft, seed } => editor::ocean::report(&draft, seed, budget).into(),
        };
        if whole.is_cancelled() {
            return Err(AppError::refused("that work was cancelled"));
        }
        if self.has_letters {
            letters::restate(&mut reply);
        }
        Ok(reply)
    }
}
