//! Going through a game move by move.

use fogbound_catalog::{AnySession, Item};
use fogbound_engine::{Name, Score, Status};
use serde::Serialize;
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::job::{GameCopy, Task};
use crate::views::Circumstances;
use crate::{AppError, DuelReplay, GameView, Job, Origin, Storage, letters};

/// The games of a save, to step through.
#[derive(Debug)]
#[non_exhaustive]
pub struct Replays {
    /// One game, or those of a match in order.
    pub games: Vec<Replay>,
    /// Whether the game or the match goes on.
    pub status: Status,
    /// Who won, if it is a match or a duel that has ended.
    pub verdict: Option<String>,
    /// A duel, which has no `games`.
    pub duel: Option<DuelReplay>,
}

/// One game, which can be shown after any number of its moves.
#[derive(Debug)]
pub struct Replay {
    whole: GameView,
    /// A copy that goes back and forth.
    now: Box<dyn AnySession>,
    /// Counted from 1, in a match.
    round: Option<usize>,
    circumstances: Circumstances,
}

/// A game after so many moves. If it has ended, its secrets come too.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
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
    /// The whole game's score.
    pub score: Option<Score>,
    /// The secrets as they were at the end.
    #[ts(type = "unknown")]
    secrets: Option<Box<RawValue>>,
}

impl Replays {
    pub(crate) fn new(
        item: &Item,
        origin: Origin,
        viewer: &Name,
        storage: &impl Storage,
    ) -> Result<Self, AppError> {
        let games =
            (0..item.games().len()).filter_map(|slot| Replay::new(item, origin, slot, viewer, storage).ok());
        let (verdict, duel) = match item {
            Item::Match(played) => (played.verdict(), None),
            Item::Duel(duel) => {
                (duel.verdict(), Some(DuelReplay::new(duel, letters::are_used_between_people(storage))?))
            }
            _ => (None, None),
        };
        Ok(Self { games: games.collect(), status: item.status(), verdict, duel })
    }
}

impl Clone for Replay {
    fn clone(&self) -> Self {
        let whole = GameView::new(self.whole.session(), self.circumstances.clone());
        Self {
            whole,
            now: self.now.duplicate(),
            round: self.round,
            circumstances: self.circumstances.clone(),
        }
    }
}

impl Replay {
    pub(crate) fn new(
        item: &Item,
        origin: Origin,
        slot: usize,
        viewer: &Name,
        storage: &impl Storage,
    ) -> Result<Self, AppError> {
        let game = *item.games().get(slot).ok_or_else(|| AppError::missing("the save has no such game"))?;
        let round =
            if let Item::Match(played) = item { Some(played.round_and_seat(slot).0 + 1) } else { None };
        let circumstances = Circumstances::of(item, game, origin, viewer, storage);
        Ok(Self {
            whole: GameView::new(game, circumstances.clone()),
            now: game.duplicate(),
            round,
            circumstances,
        })
    }

    /// The game as it stands.
    pub fn whole(&self) -> &GameView {
        &self.whole
    }

    /// Its round, counted from 1, if it is part of a match.
    pub fn round(&self) -> Option<usize> {
        self.round
    }

    /// Who played which level, and how it stands.
    pub fn headline(&self) -> String {
        let (view, game) = (&self.whole, self.whole.session());
        let level = view
            .id
            .as_ref()
            .filter(|_| view.shows_id)
            .map_or_else(|| view.preset.unwrap_or("a level from a file").to_owned(), ToString::to_string);
        let score = game.score().map_or_else(String::new, |score| format!(": {score}"));
        let verb = match game.status() {
            // The losers of a match sink their fleets too.
            Status::Won if self.round.is_some() => "finished".to_owned(),
            Status::Playing => "is playing".to_owned(),
            ended => ended.to_string(),
        };
        format!("{} {verb} {level}{score}", view.name)
    }

    /// The game after `position` moves, or after all.
    pub fn step(&mut self, position: usize) -> ReplayStep {
        #[derive(serde::Deserialize)]
        struct Ending {
            secrets: Option<Box<RawValue>>,
        }
        let whole = self.whole.session();
        let position = position.min(whole.position());
        let mut next_told = None;
        if position < whole.position() {
            self.now.seek(position + 1);
            next_told = self.now.story(1).pop();
        }
        // The last move is played forwards, for its events.
        self.now.seek(position.saturating_sub(1));
        self.now.seek(position);
        let mut game = GameView::new(&*self.now, self.circumstances.clone());
        game.shows_id = self.whole.shows_id;
        ReplayStep {
            told: self.now.story(1).pop().map(|(_, told)| game.restate(&told)),
            next_told: next_told.map(|(_, told)| game.restate(&told)),
            game,
            next: whole.moves_from(position).into_iter().next().filter(|_| position < whole.position()),
            moves: whole.position(),
            status: whole.status(),
            score: whole.score(),
            secrets: serde_json::from_str(whole.snapshot(false).get())
                .ok()
                .and_then(|ending: Ending| ending.secrets),
        }
    }

    /// The job that gives its [`crate::GameReview`].
    pub fn review(&self) -> Job {
        Job::new(Task::Review(GameCopy(self.whole.session().duplicate())))
            .with_letters(self.whole.has_letters)
    }

    /// The job that gives the [`crate::Retry`] of `action` after `position` moves. The save does not change.
    pub fn retry(&self, position: usize, action: String) -> Job {
        Job::new(Task::Retry { game: GameCopy(self.whole.session().duplicate()), position, action })
            .with_letters(self.whole.has_letters)
    }
}
