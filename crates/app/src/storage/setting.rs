//! Small things that a storage keeps besides saves. **Their keys are a stored format.**

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::error::StoreError;

/// Something that a storage keeps one of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    /// Whether to ask before help marks a game as assisted.
    AsksBeforeHelp,
    /// Whether Battleship's squares are labelled A1 to J10.
    Letters,
    /// The assistant's board, and those before it.
    Assistant,
    /// What was chosen for the last duel.
    Duel,
    /// The fleets that are being placed.
    Fleets,
}

impl Setting {
    /// Its name in a database.
    pub fn key(self) -> &'static str {
        ["asks_before_help", "letters", "assistant", "duel", "fleets"][self as usize]
    }

    /// `None` if it is not set, or cannot be read.
    pub(crate) fn get<T: DeserializeOwned>(self, storage: &impl Storage) -> Option<T> {
        serde_json::from_str(&storage.setting(self).ok()??).ok()
    }

    pub(crate) fn set(self, storage: &impl Storage, value: &impl Serialize) -> Result<(), StoreError> {
        storage.set_setting(self, &serde_json::to_string(value).expect("a setting is plain data"))
    }
}
