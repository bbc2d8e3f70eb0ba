//! What an app can ask for, and who is asking.

use fogbound_battleship::{OceanDraft, Turns};
use fogbound_encounter::Points;
use fogbound_engine::Name;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AssistantOrder, DuelRequest, DuelSetup, Item, Likeness, Order};

/// Who is asking. The default is the player whose name the storage remembers.
#[derive(Clone, Debug, Default)]
pub struct Viewer {
    pub(crate) name: Option<Name>,
    pub(crate) guest_token: Option<String>,
}

impl Viewer {
    /// A player who goes by `name` for now, whatever the storage remembers.
    pub fn named(name: Option<Name>) -> Self {
        Self { name, guest_token: None }
    }

    /// Someone on another device, who can only make a [`Request::Duel`] about the duel of their `token`.
    pub fn guest(token: String) -> Self {
        Self { name: None, guest_token: Some(token) }
    }
}

/// A request. Each names the type of its reply. `save` is a [`crate::SaveView::save`], and `slot` is a game's
/// place in its match, or 0.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained above")]
pub enum Request {
    /// The games, the profile and the game to continue: a [`crate::Home`].
    Home,
    /// Each player's best wins: a list of [`crate::Titled`] rankings.
    Scores,
    /// Up to `limit` saves, newest first, after skipping `offset`: a [`crate::SavesPage`].
    Saves { offset: u32, limit: u32 },
    /// Starts a game, or resumes the viewer's unfinished game of that level: a [`crate::SaveView`].
    Start(Start),
    /// Checks and stores what an export gave: a [`crate::SaveView`], or for all saves a [`crate::Restored`].
    Import(String),
    /// Opens a file of any kind: as `Import`, or as a level of the game that it is for.
    OpenFile(String),
    /// Stores an item that was played elsewhere: a [`crate::SaveView`].
    ImportItem(Item),
    /// A [`crate::SaveView`]. A duel gives a [`crate::DuelView`], here and when it is imported.
    Show { save: String },
    /// Only a save's [`crate::SaveView::version`], to see whether it has changed: a `String`.
    Version { save: String },
    /// Carries out an order, unless the save is no longer at `version`: a [`crate::SaveView`].
    Order { save: String, version: String, order: Order },
    /// Marks a cell or clears its mark: all the [`crate::Marks`].
    Mark { save: String, row: u16, col: u16, marked: bool },
    /// An [`crate::Export`].
    Export { save: String },
    /// Every save, with the players' portraits, as one [`crate::Export`].
    ExportAll,
    /// A [`crate::LinkReply`] for a save's level, and if asked for with its win as the score to beat.
    Link { save: String, slot: usize, with_score: bool },
    /// A [`crate::LinkReply`] for the level in a file's text.
    LinkToFile { game: String, text: String },
    /// Deletes a save and its score: nothing.
    Delete { save: u64 },
    /// A job that gives a [`crate::HintReply`]. [`Order::Assist`] must come first.
    Hint { save: String },
    /// A job that gives an [`crate::OverlayReply`]. [`Order::Assist`] must come first.
    Overlay { save: String },
    /// A save's games, to step through: [`crate::Replays`].
    Replays { save: String },
    /// The same for an item that is not stored.
    ReplaysOf(Item),
    /// One game after so many moves: a [`crate::ReplayStep`].
    Position { save: String, slot: usize, position: usize },
    /// A job that gives a [`crate::GameReview`].
    Review { save: String, slot: usize },
    /// A job that gives the [`crate::Retry`] of another move there. The save does not change.
    Retry { save: String, slot: usize, position: usize, action: String },
    /// Changes nothing, but shows what an adjustment in Encounter would give: an [`crate::Adjusted`].
    Adjust { save: String, adjustment: Adjustment },
    /// A [`crate::Profile`].
    ChangeProfile(ProfileChange),
    /// Sets whether to ask before help marks a game as assisted: nothing.
    AskBeforeHelp(bool),
    /// Sets whether Battleship's squares are named A1 to J10: nothing.
    UseLetters(bool),
    /// Shows the assistant's board, after an order if one is given: an [`crate::AssistantView`].
    Assistant(Option<AssistantOrder>),
    /// A job that gives the [`crate::AssistantAdvice`] for that board.
    AssistantAdvice,
    /// What a duel can be: a [`crate::DuelOffer`].
    DuelOffer,
    /// Starts a duel: a [`crate::DuelView`].
    StartDuel(DuelSetup),
    /// Something about one duel.
    Duel { save: String, request: DuelRequest },
    /// The record of wins in duels: a list of [`crate::Rivalry`].
    Rivalries,
    /// Stores a portrait: an [`crate::Uploaded`].
    AddPicture(Vec<u8>),
    /// A [`crate::Picture`].
    Picture(u64),
    /// A map file's text, for the editor: the level, as JSON.
    OpenMap(String),
    /// What the editor's level, as JSON, is like: a [`crate::LevelCheck`], or a job that gives one.
    CheckMap(serde_json::Value),
    /// An ocean file's text, for the editor: its draft, as JSON.
    OpenOcean(String),
    /// A job that gives an [`crate::OceanCheck`].
    CheckOcean(OceanDraft),
}

/// What to play.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum Start {
    /// The level of a game ID.
    Id(String),
    /// The level of a link, or of a game ID.
    Link(String),
    /// Today's level of a game, or the viewer's game of it.
    Daily(String),
    /// A level of a preset, or of the game's default preset.
    Preset { game: String, preset: Option<String> },
    /// The level in a file's text.
    File { game: String, text: String },
    /// A match.
    Match(MatchSetup),
    /// A game or a match that has been made already.
    Item(Item),
    /// The same, where the player did not choose its seed.
    Drawn(Item),
}

/// What the players of a match agree on.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct MatchSetup {
    pub(crate) preset: String,
    pub(crate) rounds: usize,
    pub(crate) seats: Vec<SeatSetup>,
    #[serde(default)]
    pub(crate) turns: Turns,
}

impl MatchSetup {
    /// A match on oceans of `preset`. It is checked when it starts.
    pub fn new(preset: &str, rounds: usize, seats: Vec<SeatSetup>) -> Self {
        Self { preset: preset.to_owned(), rounds, seats, turns: Turns::default() }
    }

    /// The same with another kind of turn.
    #[must_use]
    pub fn with_turns(self, turns: Turns) -> Self {
        Self { turns, ..self }
    }
}

/// One player of a match.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SeatSetup {
    pub(crate) name: String,
    pub(crate) computer: bool,
}

impl SeatSetup {
    /// A seat for a person, or for the `computer`.
    pub fn new(name: &str, computer: bool) -> Self {
        Self { name: name.to_owned(), computer }
    }
}

/// Setting one of Encounter's qualities to `value`, starting `from` these five.
#[derive(Clone, Debug, Deserialize)]
pub struct Adjustment {
    pub(crate) from: [Points; 5],
    pub(crate) quality: String,
    pub(crate) value: Points,
    /// How many moves stand before it, if that is not the save's own position.
    pub(crate) position: Option<usize>,
}

/// A new name, and perhaps a portrait.
#[derive(Clone, Debug, Deserialize)]
pub struct ProfileChange {
    pub(crate) name: String,
    pub(crate) portrait: Option<Likeness>,
    #[serde(default)]
    pub(crate) keep_games: bool,
}

impl ProfileChange {
    /// A change of name alone. With `keep_games`, it takes up the offer of [`crate::Profile::can_keep_games`].
    pub fn name(name: &str, keep_games: bool) -> Self {
        Self { name: name.to_owned(), portrait: None, keep_games }
    }
}
