//! What the app needs of the place where saves are kept. A storage only keeps: it decides nothing.

pub(crate) mod dated;
mod entries;
pub(crate) mod identity;
pub(crate) mod listing;
pub(crate) mod memory;
pub(crate) mod merge;
pub(crate) mod notes;
pub(crate) mod setting;
pub(crate) mod stored_save;
pub(crate) mod upgrade;

use fogbound_catalog::GameProgress;

use self::identity::Id;
use self::listing::Listing;
use self::notes::Notes;
use self::setting::Setting;
use self::stored_save::StoredSave;
use crate::error::StoreError;
use crate::progress::rating::Ratings;

/// A player, and a level or its secrets. It outlives the saves, so that deleting one gives no second first try.
pub type Seen = (Id, String);

/// Saves, and what is known of the players. Clones share the same data. Each change happens whole or not at all.
pub trait Storage: Clone {
    /// Makes all that `work` does to the storage that it is given one change, which nothing else comes between.
    fn atomically<T>(&self, work: impl FnOnce(&Self) -> Result<T, StoreError>) -> Result<T, StoreError>;

    /// All of a save, or [`StoreError::NoSave`].
    fn load(&self, save: u64) -> Result<StoredSave, StoreError>;

    /// A save's revision, or `None` if there is no such save.
    fn revision(&self, save: u64) -> Result<Option<u64>, StoreError>;

    /// The saves that `filter` asks for, newest first; or the unfinished ones, last played first.
    fn list(&self, filter: &Filter) -> Result<Vec<Listing>, StoreError>;

    /// The rating in each save's notes, where there is one.
    fn ratings(&self) -> Result<Ratings, StoreError>;

    /// Adds a save with revision 1, and gives its number. A number is never used twice.
    fn insert(&self, save: &StoredSave) -> Result<u64, StoreError>;

    /// Brings a save up to date and raises its revision by 1, if that is still `revision`.
    fn commit(&self, save: u64, revision: u64, progress: &Progress<'_>) -> Result<Commit, StoreError>;

    /// A save's invitation, if it has one.
    fn invitation(&self, save: u64) -> Result<Option<Invitation>, StoreError>;

    /// Gives a save an invitation in place of any that it has. That is no new revision.
    fn set_invitation(&self, save: u64, invitation: &Invitation) -> Result<(), StoreError>;

    /// The save whose invitation has this token.
    fn invited_save(&self, token: &str) -> Result<Option<u64>, StoreError>;

    /// Deletes a save, or gives [`StoreError::NoSave`].
    fn delete(&self, save: u64) -> Result<(), StoreError>;

    /// Whether that has been noted.
    fn has_seen(&self, player: Id, what: &str) -> Result<bool, StoreError>;

    /// All that has been noted, in order.
    fn all_seen(&self) -> Result<Vec<Seen>, StoreError>;

    /// Notes these for good.
    fn note_seen(&self, seen: &[Seen]) -> Result<(), StoreError>;

    /// The JSON of a setting, if it has been set.
    fn setting(&self, setting: Setting) -> Result<Option<String>, StoreError>;

    /// Remembers the JSON of a setting.
    fn set_setting(&self, setting: Setting, json: &str) -> Result<(), StoreError>;

    /// Stores a picture, unless it is there already, and gives its number.
    fn add_picture(&self, bytes: &[u8]) -> Result<u64, StoreError>;

    /// The picture of that number.
    fn picture(&self, picture: u64) -> Result<Option<Vec<u8>>, StoreError>;
}

/// What lets a guest take their seat at one table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Invitation {
    /// 128 random bits, in hexadecimal. There are none while the link is withdrawn.
    pub token: Option<String>,
    /// The key of the device that has the seat.
    pub device: Option<String>,
}

/// Which saves to list. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Only those that are still being played.
    pub unfinished: bool,
    /// Only the wins that rank.
    pub ranked_wins: bool,
    /// Only those with this [`Listing::game`].
    pub game: Option<String>,
}

impl Filter {
    pub(crate) fn unfinished() -> Self {
        Self { unfinished: true, ..Self::default() }
    }

    pub(crate) fn of_game(game: &str) -> Self {
        Self { game: Some(game.to_owned()), ..Self::default() }
    }
}

/// Where play stands.
#[derive(Clone, Debug)]
pub struct Progress<'a> {
    /// Each game, in order.
    pub games: Vec<GameProgress>,
    /// The save's line in the list.
    pub listing: &'a Listing,
    /// Its notes, if they or its identity have changed.
    pub notes: Option<&'a Notes>,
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
