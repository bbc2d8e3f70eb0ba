//! Small things that a storage keeps besides saves. **Their keys are a stored format.**

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Storage;
use super::dated::{Dated, date_after};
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
    /// The command that last served guests.
    Hosting,
    /// The map editor's draft.
    MapDraft,
    /// The ocean editor's draft.
    OceanDraft,
    /// Whether the page is light or dark.
    Theme,
    /// The players, and which of them is playing.
    Players,
    /// When each of the others was last changed.
    Dates,
}

impl Setting {
    /// Those that go into a file of all saves. A fleet that is being placed may be a guest's secret.
    pub(crate) const PORTABLE: [Self; 7] = [
        Self::AsksBeforeHelp,
        Self::Letters,
        Self::Assistant,
        Self::Duel,
        Self::MapDraft,
        Self::OceanDraft,
        Self::Theme,
    ];

    /// Its name in a database.
    pub fn key(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    /// `None` if it is not set, or is not what it should be.
    pub(crate) fn read<T: DeserializeOwned>(self, storage: &impl Storage) -> Result<Option<T>, StoreError> {
        Ok(storage.setting(self)?.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// The same, and `None` if the storage is at fault.
    pub(crate) fn get<T: DeserializeOwned>(self, storage: &impl Storage) -> Option<T> {
        self.read(storage).ok()?
    }

    pub(crate) fn set(
        self,
        storage: &impl Storage,
        value: &impl Serialize,
        now: i64,
    ) -> Result<(), StoreError> {
        storage.atomically(|storage| {
            let date = date_after(self.date(storage)?, now);
            self.set_dated(storage, &Dated { date, value })
        })
    }

    pub(crate) fn date(self, storage: &impl Storage) -> Result<i64, StoreError> {
        Ok(dates(storage)?.remove(&self).unwrap_or(0))
    }

    pub(crate) fn set_dated(
        self,
        storage: &impl Storage,
        dated: &Dated<impl Serialize>,
    ) -> Result<(), StoreError> {
        let mut dates = dates(storage)?;
        dates.insert(self, dated.date);
        Self::Dates.write(storage, &dates)?;
        self.write(storage, &dated.value)
    }

    pub(crate) fn write(self, storage: &impl Storage, value: &impl Serialize) -> Result<(), StoreError> {
        storage.set_setting(self, &serde_json::to_string(value).expect("a setting is plain data"))
    }
}

fn dates(storage: &impl Storage) -> Result<BTreeMap<Setting, i64>, StoreError> {
    Ok(Setting::Dates.read(storage)?.unwrap_or_default())
}
