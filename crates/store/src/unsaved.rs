//! Play that the store refuses. It is tried again, and when the program ends it waits in a file beside the store.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use fogbound_app::{Opened, StoreError};
use fogbound_engine::text;

use crate::error::Fault;
use crate::{LocalService, Store};

const PREFIX: &str = "unsaved-";
const SUFFIX: &str = ".json";

/// How often to try again to store what the store has refused.
const RETRY: Duration = Duration::from_secs(1);

impl Store {
    /// For an app that lasts. Takes hold of the store, so that nothing replaces it, and from now on keeps trying to
    /// store whatever play of `service` it refuses. [`Self::finish`] must come before the program ends.
    pub fn attend(&self, service: &LocalService) {
        let _ = self.read(|_| Ok(()));
        let service = service.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(RETRY);
                service.save_all();
            }
        });
    }

    /// Tries a last time to store all play, and closes the store. If the play has to wait in a file for the next run,
    /// it gives a sentence on that.
    ///
    /// # Errors
    /// If that file cannot be written either, so that ending the program would lose the play.
    pub fn finish(&self, service: &LocalService) -> Result<Option<String>, StoreError> {
        service.save_all();
        let unsaved = service.unsaved_trouble().and_then(|_| service.unsaved());
        let file = unsaved.map(|json| self.set_aside(&json)).transpose()?;
        drop(self.close());
        Ok(file.map(|file| {
            format!(
                "Some play is not stored yet. It waits in {}, for the next start of Fogbound.",
                text::path(&file)
            )
        }))
    }

    fn set_aside(&self, json: &str) -> Result<PathBuf, StoreError> {
        let folder = self.path()?.with_file_name("");
        let write = || {
            let mut file = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempfile_in(&folder)?;
            file.write_all(json.as_bytes())?;
            file.as_file().sync_all()?;
            Ok(file.keep().map_err(|failure| failure.error)?.1)
        };
        write().map_err(|error| Fault::Io(error).of_file(text::path(&folder)))
    }

    /// A file that cannot be imported yet stays for a later run.
    pub(crate) fn import_unsaved(&self, service: &LocalService) {
        let Some(entries) = self.path().ok().and_then(|path| fs::read_dir(path.parent()?).ok()) else {
            return;
        };
        let is_waiting = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
        for entry in entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_waiting)) {
            let json = fs::read_to_string(entry.path()).unwrap_or_default();
            if fogbound_app::is_archive(&json)
                && matches!(service.import(&json), Ok(Opened::All(restored)) if restored.faulty == 0)
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
