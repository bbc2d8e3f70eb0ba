//! Moving what still reads from a damaged file into a new one.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use fogbound_app::{Filter, Origin, Save, Storage, StoreError};
use rusqlite::params_from_iter;
use rusqlite::types::Value;

use crate::database::{shown, with_ending};
use crate::error::Fault;
use crate::{Store, rows};

/// In the order that their foreign keys need.
const TABLES_OF_A_SAVE: [&str; 9] =
    ["saves", "origins", "challenges", "duels", "invitations", "records", "progress", "moves", "marks"];
const OTHER_TABLES: [&str; 4] = ["seen", "settings", "pictures", "likenesses"];
/// The most numbers to try where the tables cannot tell which they hold.
const MAX_GUESSED: u64 = 1_000_000;

/// What [`Store::rescue`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rescue {
    /// How many saves the new store has.
    pub rescued: usize,
    /// The numbers of the saves that were there, but no longer read.
    pub lost: Vec<u64>,
    /// Where the damaged file is now.
    pub damaged_file: PathBuf,
}

impl Store {
    /// If the file is damaged, puts a new one in its place with every save that still reads, under its own
    /// number. The damaged file is kept beside it. No other program may have the store open.
    ///
    /// # Errors
    /// If nothing in the file reads, or its folder cannot be written to.
    pub fn rescue(&self) -> Result<Option<Rescue>, StoreError> {
        match self.write(|_| Ok(())) {
            Err(StoreError::Damaged { .. }) => self.read(|_| Ok(()))?,
            sound => return sound.map(|()| None),
        }
        let path = self.path()?;
        let unusable = |error| Fault::Io(error).of_file(shown(path));
        let workshop = tempfile::tempdir_in(path.parent().unwrap_or(path)).map_err(unusable)?;
        let new = Self::in_folder(workshop.path());
        OTHER_TABLES.iter().try_for_each(|table| self.copy_rows(&new, table, "1"))?;

        let (mut headless, mut lost) = (Vec::new(), Vec::new());
        let (known, last) = self.save_numbers();
        for save in
            known.iter().copied().chain((1..=last.min(MAX_GUESSED)).filter(|save| !known.contains(save)))
        {
            if self.load(save).and_then(|stored| stored.table()).is_ok() {
                TABLES_OF_A_SAVE
                    .iter()
                    .try_for_each(|table| self.copy_rows(&new, table, &format!("save = {save}")))?;
            } else if let Some(table) = self
                .read(|db| rows::records(db, save))
                .ok()
                .and_then(|records| fogbound_catalog::open_table(None, &records).ok())
            {
                headless.push(table);
            } else if known.contains(&save) {
                lost.push(save);
            }
        }
        // Whether such a game ranked was in the row that is gone, so it comes back as an import.
        for table in headless {
            Save::begin(&new, table, Origin::Imported).trouble().cloned().map_or(Ok(()), Err)?;
        }
        let rescued = new.list(&Filter::default())?.len();
        new.close();
        self.close();

        let mut free_names = (1..).map(|number| with_ending(path, &format!(".damaged-{number}")));
        let damaged_file = free_names.find(|name| !name.exists()).unwrap_or_default();
        fs::rename(path, &damaged_file).map_err(unusable)?;
        for ending in ["-wal", "-shm"] {
            let _ = fs::rename(with_ending(path, ending), with_ending(&damaged_file, ending));
        }
        fs::rename(new.path()?, path).map_err(unusable)?;
        Ok(Some(Rescue { rescued, lost, damaged_file }))
    }

    /// Those that any table still tells of, and the last that was given out.
    fn save_numbers(&self) -> (BTreeSet<u64>, u64) {
        let numbers = |query: &str| {
            let rows = self.readable_rows(query).into_iter();
            rows.filter_map(|row| {
                if let [Value::Integer(number)] = row[..] { u64::try_from(number).ok() } else { None }
            })
        };
        let known =
            TABLES_OF_A_SAVE.iter().flat_map(|table| numbers(&format!("SELECT DISTINCT save FROM {table}")));
        (known.collect(), numbers("SELECT seq FROM sqlite_sequence WHERE name = 'saves'").next().unwrap_or(0))
    }

    /// The rows up to the first that is damaged.
    fn readable_rows(&self, query: &str) -> Vec<Vec<Value>> {
        let mut found = Vec::new();
        let _ = self.read(|db| {
            let mut query = db.prepare(query)?;
            let columns = query.column_count();
            found.extend(
                query
                    .query_map([], |row| (0..columns).map(|column| row.get(column)).collect())?
                    .map_while(Result::ok),
            );
            Ok(())
        });
        found
    }

    fn copy_rows(&self, new: &Self, table: &str, condition: &str) -> Result<(), StoreError> {
        let rows = self.readable_rows(&format!("SELECT * FROM {table} WHERE {condition}"));
        new.write(|db| {
            for row in rows {
                let places = vec!["?"; row.len()].join(", ");
                db.prepare_cached(&format!("INSERT OR IGNORE INTO {table} VALUES ({places})"))?
                    .execute(params_from_iter(row))?;
            }
            Ok(())
        })
    }
}
