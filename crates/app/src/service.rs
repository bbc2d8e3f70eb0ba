//! The one door through which every app goes. Its requests are in the modules that they belong to.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use fogbound_catalog::Host;
use fogbound_engine::{Name, text};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::AppError;
use crate::storage::Storage;
use crate::storage::setting::Setting;
use crate::table::open_saves::OpenSaves;

/// Answers the requests of whoever owns the storage. A guest has only [`Service::guest`]. Many threads can share it.
///
/// A request is quick, but for starting or opening a game: slow work comes back as a job.
#[derive(Debug)]
pub struct Service<S, H> {
    pub(crate) storage: S,
    pub(crate) host: H,
    pub(crate) open: OpenSaves<S>,
    pub(crate) guests_url: Option<String>,
    name: Option<Name>,
    /// The JSON of each setting that the storage has refused, and the reason.
    unstored: Mutex<HashMap<Setting, (String, String)>>,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// A service whose saves are in `storage`.
    pub fn new(storage: S, host: H) -> Self {
        Self {
            storage,
            host,
            open: OpenSaves::new(),
            guests_url: None,
            name: None,
            unstored: Mutex::default(),
        }
    }

    /// The same, where guests are served at `url`, which their links start with.
    #[must_use]
    pub fn with_guests(self, url: String) -> Self {
        Self { guests_url: Some(url), ..self }
    }

    /// Lets the player go by `name` for now, whatever the storage remembers.
    pub fn go_by(&mut self, name: Option<Name>) {
        self.name = name;
    }

    /// The name on new games.
    pub fn player(&self) -> Name {
        self.name.clone().or_else(|| self.storage.chosen_name().ok()?).unwrap_or_default()
    }

    /// A service that has a copy of each change that is not stored, and finds all else in the storage. An app
    /// that learns only after a request that the storage did not keep it goes back to this, and asks again.
    pub fn checkpoint(&self) -> Self
    where
        H: Clone,
    {
        Self {
            storage: self.storage.clone(),
            host: self.host.clone(),
            open: self.open.copy_unstored(),
            guests_url: self.guests_url.clone(),
            name: self.name.clone(),
            unstored: self.unstored.lock().unwrap_or_else(PoisonError::into_inner).clone().into(),
        }
    }

    /// Lets `work` change a setting that holds a player's work, which lasts in memory while the storage refuses it.
    /// Also gives the reason for that, as a sentence.
    pub(crate) fn with_draft<Draft: Default + Serialize + DeserializeOwned, T>(
        &self,
        setting: Setting,
        work: impl FnOnce(&mut Draft) -> Result<T, AppError>,
    ) -> Result<(T, Option<String>), AppError> {
        let mut unstored = self.unstored.lock().unwrap_or_else(PoisonError::into_inner);
        let held = unstored.get(&setting).and_then(|(json, _)| serde_json::from_str(json).ok());
        let mut draft: Draft = held.or_else(|| setting.get(&self.storage)).unwrap_or_default();
        let json_of = |draft: &Draft| serde_json::to_string(draft).expect("a draft is plain data");
        let before = json_of(&draft);
        let result = work(&mut draft)?;
        let after = json_of(&draft);
        if after != before {
            match self.storage.set_setting(setting, &after) {
                Ok(()) => unstored.remove(&setting),
                Err(error) => unstored.insert(setting, (after, text::sentence(error))),
            };
        }
        Ok((result, unstored.get(&setting).map(|(_, trouble)| trouble.clone())))
    }
}
