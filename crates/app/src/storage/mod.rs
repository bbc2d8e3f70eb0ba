//! What the app needs of the place where saves are kept. A storage only keeps: it decides nothing.

mod entries;
pub(crate) mod listing;
pub(crate) mod memory;
pub(crate) mod setting;

use std::collections::BTreeSet;

use fogbound_catalog::GameProgress;
use fogbound_engine::{Name, Record, Score, Status};

use self::listing::Listing;
use self::setting::Setting;
use crate::error::StoreError;
use crate::players::portraits::Likeness;

/// Cells, each as its row and column.
pub type Marks = BTreeSet<(u16, u16)>;

/// Saves, and what is known of the players. Clones share the same data. Each change happens whole or not at all.
pub trait Storage: Clone {
    /// All of a save, or [`StoreError::NoSave`].
    fn load(&self, save: u64) -> Result<StoredSave, StoreError>;

    /// A save's revision, or `None` if there is no such save.
    fn revision(&self, save: u64) -> Result<Option<u64>, StoreError>;

    /// The saves that `filter` asks for, newest first; or the unfinished ones, last played first.
    fn list(&self, filter: &Filter) -> Result<Vec<Listing>, StoreError>;

    /// Adds a save with revision 1, and gives its number. A number is never used twice.
    fn insert(&self, save: &NewSave, progress: &Progress) -> Result<u64, StoreError>;

    /// Brings a save up to date and raises its revision by 1, if that is still `revision`.
    fn commit(&self, save: u64, revision: u64, progress: &Progress) -> Result<Commit, StoreError>;

    /// Marks a cell of a save, or clears its mark. That is no new revision.
    fn mark(&self, save: u64, cell: (u16, u16), is_marked: bool) -> Result<(), StoreError>;

    /// Gives a save a score to beat, as JSON, in place of any that it has. That is no new revision.
    fn set_challenge(&self, save: u64, challenge: &str) -> Result<(), StoreError>;

    /// A save's invitation, if it has one.
    fn invitation(&self, save: u64) -> Result<Option<Invitation>, StoreError>;

    /// Gives a save an invitation in place of any that it has, or none. That is no new revision.
    fn set_invitation(&self, save: u64, invitation: Option<&Invitation>) -> Result<(), StoreError>;

    /// The save whose invitation has this token.
    fn invited_save(&self, token: &str) -> Result<Option<u64>, StoreError>;

    /// Deletes a save, or gives [`StoreError::NoSave`].
    fn delete(&self, save: u64) -> Result<(), StoreError>;

    /// Notes for good that a player has started a level, and tells whether that is news.
    fn note_start(&self, name_key: &str, level: &str) -> Result<bool, StoreError>;

    /// Signs these saves' first seats with the name `to`, as a new revision, and notes that `to` has started all that
    /// `from` has.
    fn sign_over(&self, saves: &[u64], from: &Name, to: &Name) -> Result<(), StoreError>;

    /// The name last chosen.
    fn chosen_name(&self) -> Result<Option<Name>, StoreError>;

    /// Remembers the player's name.
    fn set_name(&self, name: &Name) -> Result<(), StoreError>;

    /// The JSON of a setting, if it has been set.
    fn setting(&self, setting: Setting) -> Result<Option<String>, StoreError>;

    /// Remembers the JSON of a setting.
    fn set_setting(&self, setting: Setting, json: &str) -> Result<(), StoreError>;

    /// How the player called `name` has chosen to be drawn, if at all.
    fn likeness(&self, name: &Name) -> Result<Option<Likeness>, StoreError>;

    /// Remembers how the player called `name` is to be drawn.
    fn set_likeness(&self, name: &Name, likeness: &Likeness) -> Result<(), StoreError>;

    /// Stores a picture, unless it is there already, and gives its number.
    fn add_picture(&self, bytes: &[u8]) -> Result<u64, StoreError>;

    /// The picture of that number.
    fn picture(&self, picture: u64) -> Result<Option<Vec<u8>>, StoreError>;
}

/// What lets a guest take their seat at one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// 128 random bits, in hexadecimal.
    pub token: String,
    /// The token of the rematch, which this guest may be told.
    pub rematch_token: Option<String>,
}

/// Which saves to list. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Only those that are still being played.
    pub unfinished: bool,
    /// Only the wins that rank.
    pub ranked_wins: bool,
    /// Only those with this [`Listing::name_key`].
    pub name_key: Option<String>,
    /// Only those with this [`Listing::game`].
    pub game: Option<String>,
    /// Only those with this [`Listing::id`].
    pub id: Option<String>,
    /// How many to skip.
    pub offset: u32,
    /// The most to give.
    pub limit: Option<u32>,
}

/// What a storage holds of one save. It is only a claim until it has been replayed.
#[derive(Clone, Debug, Default)]
pub struct StoredSave {
    /// Rises with every change.
    pub revision: u64,
    /// Its line in the list.
    pub listing: Listing,
    /// A match's terms, as JSON.
    pub terms: Option<String>,
    /// Each game, with its moves.
    pub records: Vec<Record>,
    /// The cells that the player has marked.
    pub marks: Marks,
    /// The score to beat, as JSON.
    pub challenge: Option<String>,
}

/// What never changes in a save, and its marks.
#[derive(Clone, Debug)]
pub struct NewSave {
    /// Its line in the list, but for the number and what [`Progress`] gives.
    pub listing: Listing,
    /// A match's terms, as JSON.
    pub terms: Option<String>,
    /// Each game before its first move.
    pub records: Vec<Record>,
    /// The cells that the player has marked.
    pub marks: Marks,
}

/// Where play stands.
#[derive(Clone, Debug)]
pub struct Progress {
    /// Each game, in order.
    pub games: Vec<GameProgress>,
    /// Whether the game or the match goes on.
    pub status: Status,
    /// How good the win was.
    pub score: Option<Score>,
    /// The other player of a game for two. A guest may change their name.
    pub opponent: Option<String>,
}

impl Progress {
    /// How many moves stand in all.
    pub fn moves(&self) -> u64 {
        self.games.iter().map(|game| game.position as u64).sum()
    }

    /// Whether any game had help.
    pub fn is_assisted(&self) -> bool {
        self.games.iter().any(|game| game.assisted)
    }
}

/// What came of [`Storage::commit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    /// It is stored.
    Done,
    /// Another program has changed the save. Nothing was stored.
    Outdated,
    /// The save has been deleted. Nothing was stored.
    Deleted,
}
