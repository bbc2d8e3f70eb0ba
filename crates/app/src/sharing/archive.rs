//! All saves as one file, which moves them between the site and the program.

use std::collections::{BTreeMap, HashMap};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fogbound_catalog::{Source, Table};
use fogbound_engine::{Name, Record, RecordError, Status, read_json, text};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use super::challenge::Challenge;
use crate::error::{AppError, StoreError};
use crate::players::portraits::{self, Likeness};
use crate::storage::listing::Listing;
use crate::storage::{Filter, Marks, Storage, StoredSave};
use crate::table::save::{Origin, Save};

/// What came of importing a file of all saves.
#[derive(Debug, Serialize, TS)]
pub struct Restored {
    /// How many saves were added, or brought up to date.
    #[serde(skip)]
    pub added: usize,
    /// How many do not open.
    #[serde(skip)]
    pub faulty: usize,
    /// All of that in sentences.
    pub notice: String,
}

#[derive(Serialize, Deserialize)]
struct Archive {
    version: u32,
    /// Oldest first.
    saves: Vec<ArchivedSave>,
    name: Option<Name>,
    portraits: BTreeMap<Name, ArchivedPortrait>,
}

#[derive(Serialize, Deserialize)]
struct ArchivedSave {
    /// What exporting it alone would give. It is read apart, so that one bad save does not cost the others.
    export: Box<RawValue>,
    imported: bool,
    drawn: bool,
    marks: Marks,
    challenge: Option<Challenge>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ArchivedPortrait {
    Named(String),
    /// The file, in Base64.
    Picture(String),
}

/// Whether `json` is meant to be a file of all saves, and not of one.
pub fn is_archive(json: &str) -> bool {
    #[derive(Deserialize)]
    struct Kind {
        saves: Option<IgnoredAny>,
    }
    serde_json::from_str(json).is_ok_and(|kind: Kind| kind.saves.is_some())
}

/// The file, and words on the saves that are not in it.
pub(crate) fn write<S: Storage>(storage: &S) -> Result<(String, Option<String>), AppError> {
    let name = storage.chosen_name()?;
    let (mut saves, mut names) = (Vec::new(), Vec::from_iter(name.clone()));
    let (mut faulty, mut sealed) = (Vec::new(), Vec::new());
    for listing in storage.list(&Filter::default())?.iter().rev() {
        let Ok(save) = Save::open(storage, listing.save) else {
            faulty.push(listing.save);
            continue;
        };
        if !save.table().allows().export {
            sealed.push(listing.save);
            continue;
        }
        names.extend(save.table().sessions().iter().map(|game| game.name().clone()));
        saves.push(ArchivedSave {
            export: RawValue::from_string(save.table().to_json()).expect("an export is JSON"),
            imported: listing.imported,
            drawn: listing.is_drawn,
            marks: save.marks().clone(),
            challenge: save.challenge().cloned(),
        });
    }
    names.sort();
    names.dedup();
    let mut portraits = BTreeMap::new();
    for name in names {
        let portrait = match storage.likeness(&name)? {
            Some(Likeness::Named(named)) => Some(ArchivedPortrait::Named(named)),
            Some(Likeness::Picture(number)) => {
                storage.picture(number)?.map(|bytes| ArchivedPortrait::Picture(STANDARD.encode(bytes)))
            }
            None => None,
        };
        portraits.extend(portrait.map(|portrait| (name, portrait)));
    }
    let archive = Archive { version: Record::VERSION, saves, name, portraits };
    let json = serde_json::to_string(&archive).expect("saves are plain data");
    text::check_size(json.len(), Record::MAX_BYTES).map_err(AppError::refused)?;
    let causes = [(faulty, "do not open"), (sealed, "are unfinished games between two people")];
    let left_out = causes.iter().filter(|(saves, _)| !saves.is_empty());
    let left_out: Vec<_> = left_out
        .map(|(saves, cause)| format!("these saves {cause}, and are not in the file: {}", text::list(saves)))
        .collect();
    Ok((json, (!left_out.is_empty()).then(|| left_out.join("; "))))
}

/// Adds what is new in the file. Nothing that is here is lost, and reading a file twice adds nothing.
pub(crate) fn restore<S: Storage>(storage: &S, json: &str) -> Result<Restored, AppError> {
    Record::check_version(json).map_err(AppError::refused)?;
    let archive: Archive = read_json(json).map_err(|error| AppError::refused(RecordError::from(error)))?;
    let mut here: HashMap<i64, Vec<Listing>> = HashMap::new();
    for listing in storage.list(&Filter::default())? {
        here.entry(listing.started).or_default().push(listing);
    }
    let (mut added, mut known, mut faults) = (0, 0, Vec::new());
    for archived in archive.saves {
        match fogbound_catalog::read_table(archived.export.get()) {
            Ok(table) => {
                let twins = here.entry(table.records()[0].started).or_default();
                *(if add(storage, table, archived, twins)? { &mut added } else { &mut known }) += 1;
            }
            Err(fault) => faults.push(fault),
        }
    }
    restore_players(storage, archive.name.as_ref(), archive.portraits)?;

    let mut notice = format!("Imported {}.", text::count(added, "save", "saves"));
    if known > 0 {
        notice += &format!(" {} here already.", text::count(known, "save was", "saves were"));
    }
    if let Some(first) = faults.first() {
        notice += &format!(" {} not open: {first}.", text::count(faults.len(), "save does", "saves do"));
    }
    Ok(Restored { added, faulty: faults.len(), notice })
}

/// Tells whether it was new. `twins` are the saves that were here before, and began in the same second.
fn add<S: Storage>(
    storage: &S,
    table: Box<dyn Table>,
    archived: ArchivedSave,
    twins: &mut Vec<Listing>,
) -> Result<bool, StoreError> {
    let records = table.records();
    let stored: Vec<StoredSave> = twins.iter().filter_map(|twin| storage.load(twin.save).ok()).collect();
    let is_open = |save: &StoredSave| save.listing.status == Status::Playing.to_string();
    if stored
        .iter()
        .any(|save| leads_to(&records, &save.records) && !(table.status().is_over() && is_open(save)))
    {
        return Ok(false);
    }
    let origin = match () {
        () if archived.imported || !has_its_own_level(&*table) => Origin::Imported,
        () if archived.drawn => Origin::Drawn,
        () => Origin::Fresh,
    };
    let mut save = Save::begin(storage, table, origin);
    archived.marks.into_iter().for_each(|cell| save.mark(cell, true));
    archived.challenge.into_iter().for_each(|challenge| save.set_challenge(challenge));
    save.trouble().cloned().map_or(Ok(()), Err)?;
    // The same game has been played further elsewhere.
    if let Some(earlier) = stored.iter().find(|save| is_open(save) && leads_to(&save.records, &records)) {
        twins.retain(|twin| twin.save != earlier.listing.save);
        storage.delete(earlier.listing.save)?;
    }
    Ok(true)
}

/// Whether `later` is the same games, with the same moves and perhaps more.
fn leads_to(earlier: &[Record], later: &[Record]) -> bool {
    earlier.len() == later.len()
        && earlier.iter().zip(later).all(|(earlier, later)| {
            (&earlier.game, &earlier.id, earlier.name.key(), earlier.level.get())
                == (&later.game, &later.id, later.name.key(), later.level.get())
                && later.actions.starts_with(&earlier.actions)
        })
}

/// A win ranks only on the level that its ID names.
fn has_its_own_level(table: &dyn Table) -> bool {
    let Some(game) = table.solo() else { return true };
    game.id().is_none_or(|id| {
        let named = Source::of_id(id).and_then(|source| source.start(id.seed()));
        named.is_ok_and(|named| named.record().level.get() == game.record().level.get())
    })
}

/// A choice that has been made here stays.
fn restore_players(
    storage: &impl Storage,
    name: Option<&Name>,
    portraits: BTreeMap<Name, ArchivedPortrait>,
) -> Result<(), StoreError> {
    if let (Some(name), None) = (name, storage.chosen_name()?) {
        storage.set_name(name)?;
    }
    for (name, portrait) in portraits {
        let likeness = match portrait {
            _ if storage.likeness(&name)?.is_some() => None,
            ArchivedPortrait::Named(named) => portraits::named(&named).ok(),
            ArchivedPortrait::Picture(encoded) => {
                let bytes = STANDARD.decode(encoded).ok().filter(|bytes| portraits::check(bytes).is_ok());
                bytes.map(|bytes| storage.add_picture(&bytes)).transpose()?.map(Likeness::Picture)
            }
        };
        likeness.map(|likeness| storage.set_likeness(&name, &likeness)).transpose()?;
    }
    Ok(())
}
