//! The contract between a game's rules and everything that plays them.

use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{FileError, Rng, text};

/// The rules of one game. Implement it on an empty type, and check it with [`crate::conformance`].
///
/// Every function is deterministic: chance is fixed by the [`Game::Level`], or passed in as an [`Rng`].
pub trait Game: Sized + Send + Sync + 'static {
    /// The lower-case word for the game in commands, IDs and records.
    const NAME: &'static str;
    /// The name that players see.
    const TITLE: &'static str;
    /// One sentence that tells a newcomer the aim.
    const SUMMARY: &'static str;
    /// The kinds of level that [`Game::generate`] makes, in the order to offer them.
    const PRESETS: &'static [Preset];
    /// The name of the preset to use when none is asked for.
    const DEFAULT_PRESET: &'static str;
    /// Whether [`Game::legal`] lists every action that applies, as opposed to a useful selection.
    const LISTS_EVERY_ACTION: bool = true;

    /// A validated starting position with all its chance. Deserializing must validate too.
    type Level: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// What changes in play, secrets included. It shares what doesn't with the level.
    type State: Clone + Debug + PartialEq + Send + Sync;
    /// What the player does. Its one text form serves bots and records alike.
    type Action: Clone + Debug + PartialEq + Display + FromStr<Err: Error> + Send + Sync;
    /// Something that happened: a JSON object with a `type`, which displays as a sentence.
    type Event: Clone + Debug + PartialEq + Display + Serialize + Send + Sync;
    /// Why an action was refused.
    type Illegal: Error + Send + Sync + 'static;
    /// All that the player may know. It serializes as the part that changes in play.
    type View<'a>: Copy + Serialize + Send + Sync;
    /// What was hidden from the player.
    type Secrets: Serialize;

    /// Makes the level that a preset and a seed stand for, the same on every platform and in every release.
    ///
    /// # Errors
    /// If `preset` is not the exact name of one of [`Game::PRESETS`].
    fn generate(preset: &str, seed: u64) -> Result<Self::Level, LevelError>;

    /// Reads the game's level file. `seed` settles whatever the file leaves to chance.
    ///
    /// # Errors
    /// If the text does not describe a playable level.
    fn parse(text: &str, seed: u64) -> Result<Self::Level, FileError>;

    /// The position before the first move.
    fn start(level: &Self::Level) -> Self::State;

    /// Plays `action`, and appends what happened to `events`.
    ///
    /// # Errors
    /// If the action is illegal or the game has ended. Neither `state` nor `events` changes then.
    fn apply(
        state: &mut Self::State,
        action: &Self::Action,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), Self::Illegal>;

    /// One move's events as sentences for a log. A game with many routine events can put them more briefly.
    fn narrate(events: &[Self::Event]) -> String {
        events.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Appends actions that apply, in a fixed order: at least one in play, and none after the end.
    fn legal(view: Self::View<'_>, actions: &mut Vec<Self::Action>);

    /// Whether the game goes on.
    fn status(state: &Self::State) -> Status;

    /// What the player may know.
    fn view(state: &Self::State) -> Self::View<'_>;

    /// The part of a view that never changes, such as terrain, which is worth sending only once.
    fn setting<'a>(view: Self::View<'a>) -> impl Serialize + 'a;

    /// How good a win was. `None` unless the game is won.
    fn score(state: &Self::State) -> Option<Score>;

    /// The secrets. A [`crate::Session`] offers them only after the end.
    fn reveal(state: &Self::State) -> Self::Secrets;

    /// A state with the same view and its secrets drawn afresh, for searching without cheating.
    ///
    /// The search for fitting secrets is bounded, so a very tangled position may give `None`.
    fn resample(view: Self::View<'_>, rng: &mut Rng) -> Option<Self::State>;
}

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There are moves to make.
    Playing,
    /// The player won.
    Won,
    /// The player lost or resigned.
    Lost,
}

impl Status {
    /// Whether the game has ended.
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

/// How good a win was. It displays in the game's own terms, such as "41 attacks".
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Score {
    merit: i64,
    summary: String,
}

impl Score {
    /// A score that ranks by `merit` and reads as `summary`.
    pub fn new(merit: i64, summary: String) -> Self {
        Self { merit, summary }
    }

    /// The figure to rank wins of one game by. Higher is better.
    pub fn merit(&self) -> i64 {
        self.merit
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.summary)
    }
}

/// A named kind of level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Preset {
    name: &'static str,
    summary: &'static str,
    seeded: bool,
}

impl Preset {
    /// A preset that makes a different level for each seed.
    pub const fn seeded(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, seeded: true }
    }

    /// A preset that is always the same level, whatever the seed.
    pub const fn fixed(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, seeded: false }
    }

    /// Looks `name` up in `presets`, in any letter case.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn find(presets: &'static [Self], name: &str) -> Result<&'static Self, LevelError> {
        let found = presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| LevelError::unknown_preset(presets, name))
    }

    /// The word for it in commands and IDs.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// One line that tells a player what to expect.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Whether the seed makes a difference.
    pub const fn is_seeded(&self) -> bool {
        self.seeded
    }
}

/// Why a level could not be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The game has no preset of that name.
    #[error("there is no preset {}; choose from {}", text::quote(.name), .known.join(", "))]
    UnknownPreset {
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: Vec<&'static str>,
    },
    /// The ID belongs to another game.
    #[error("that ID is for {}, not for {expected}", text::quote(.found))]
    OtherGame {
        /// The game being played.
        expected: &'static str,
        /// The game that the ID names.
        found: String,
    },
    /// The generator cannot make what was asked for, for the reason given.
    #[error("{0}")]
    Impossible(String),
}

impl LevelError {
    /// The error for a `name` that is not among `presets`.
    pub fn unknown_preset(presets: &[Preset], name: &str) -> Self {
        Self::UnknownPreset { name: name.to_owned(), known: presets.iter().map(Preset::name).collect() }
    }
}
