//! What a player is told, and offered, when a single game has ended.

use fogbound_catalog::AnySession;
use fogbound_engine::{Preset, Status};
use serde::Serialize;
use ts_rs::TS;

/// The end of a game.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Ending {
    /// Such as "You win: 41 attacks".
    pub heading: String,
    /// Why it ended, in the game's own words.
    pub why: String,
    /// What to play next, unless the level was the player's own.
    pub next: Option<NextGame>,
}

/// A game to offer.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct NextGame {
    /// Such as "Try again".
    pub label: String,
    /// The game's name in commands.
    pub game: &'static str,
    /// The preset.
    pub preset: &'static str,
}

pub(crate) fn lesson_after(game: &dyn AnySession) -> Option<&'static Preset> {
    let lessons = game.entry().presets().iter().filter(|preset| !preset.is_seeded());
    lessons.skip_while(|&lesson| Some(lesson) != game.preset()).nth(1)
}

impl Ending {
    pub(crate) fn of(game: &dyn AnySession) -> Option<Self> {
        let (mut why, entry) = (game.ending()?, game.entry());
        let offer = |preset: &Preset| match lesson_after(game) {
            _ if preset.is_seeded() => ("Play another".to_owned(), preset.name()),
            _ if game.status() == Status::Lost => ("Try again".to_owned(), preset.name()),
            Some(next) => (format!("Next: {}", next.title()), next.name()),
            None => {
                why += &format!(" That was the last lesson, so the {} course is done!", entry.title());
                ("Play a full game".to_owned(), entry.default_preset())
            }
        };
        let next =
            game.preset().map(offer).map(|(label, preset)| NextGame { label, game: entry.name(), preset });
        let heading = game.score().map_or_else(|| "You lose".to_owned(), |score| format!("You win: {score}"));
        Some(Self { heading, why, next })
    }
}
