//! The contract between a game's rules and everything that plays them.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{FileError, LevelError, Notation, Preset, Rng, Score, Status};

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
    /// For a game whose squares a player can choose to have named in another way.
    const SQUARE_WORDS: Option<SquareWords<Self>> = None;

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

    /// Why the game has ended, in a sentence or two for the player. `events` are the last move's.
    fn ending(_view: Self::View<'_>, _events: &[Self::Event]) -> Option<String> {
        None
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
    /// The search for fitting secrets is bounded, so a position with many linked constraints may give `None`.
    fn resample(view: Self::View<'_>, rng: &mut Rng) -> Option<Self::State>;
}

/// A game's sentences that name squares, in the notation that the player has chosen.
pub struct SquareWords<G: Game> {
    /// An action as a player would say it.
    pub action: fn(&G::Action, Notation) -> String,
    /// One move's events.
    pub events: fn(&[G::Event], Notation) -> String,
    /// Why an action was refused.
    pub refusal: fn(&G::Illegal, Notation) -> String,
}
