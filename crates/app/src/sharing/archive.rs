//! All saves as one file, which moves them between the site and the program. **This is a stored format.**

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fogbound_catalog::{Source, Table};
use fogbound_engine::{Name, RecordError, read_json};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::challenge::Challenge;
use crate::error::AppError;
use crate::players::daily::could_be_daily;
use crate::players::portraits::Likeness;
use crate::players::roster::Roster;
use crate::players::tries;
use crate::storage::Seen;
use crate::storage::dated::Dated;
use crate::storage::identity::{Id, Identity};
use crate::storage::listing::{Listing, Origin};
use crate::storage::notes::{Marks, Notes};
use crate::storage::setting::Setting;
use crate::storage::stored_save::StoredSave;
use crate::storage::upgrade::{ByName, Upgrade};

const VERSION: u64 = 2;

/// What a file of all saves holds.
#[derive(Debug, Default)]
pub(crate) struct Contents {
    /// Oldest first. Each of them opens.
    pub(crate) saves: Vec<StoredSave>,
    pub(crate) players: Roster,
    /// By the numbers that the players' portraits give.
    pub(crate) pictures: BTreeMap<u64, Vec<u8>>,
    pub(crate) seen: Vec<Seen>,
    pub(crate) settings: BTreeMap<Setting, Dated<Value>>,
    /// Whether it is from version 1, where a player is known only by their name.
    pub(crate) goes_by_names: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Archive {
    version: u64,
    saves: Vec<ArchivedSave>,
    players: Roster,
    /// In Base64.
    pictures: BTreeMap<u64, String>,
    seen: Vec<Seen>,
    settings: BTreeMap<Setting, Dated<Value>>,
    // Only version 1 has these two.
    #[serde(skip_serializing)]
    name: Option<Name>,
    #[serde(skip_serializing)]
    portraits: BTreeMap<Name, OldPortrait>,
}

#[derive(Serialize, Deserialize)]
struct ArchivedSave {
    /// What exporting it alone would give. It is read apart, so that one bad save does not cost the others.
    export: Box<RawValue>,
    imported: bool,
    drawn: bool,
    identity: Option<Identity>,
    notes: Option<Notes>,
    // Version 1 has these two in place of the last two.
    #[serde(default, skip_serializing)]
    marks: Marks,
    #[serde(skip_serializing)]
    challenge: Option<Challenge>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum OldPortrait {
    Named(String),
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

impl Contents {
    pub(crate) fn write(self) -> String {
        let archived = |StoredSave { listing, terms, records, notes, .. }| ArchivedSave {
            export: RawValue::from_string(fogbound_catalog::write_table(terms, records)).expect("it is JSON"),
            imported: listing.imported,
            drawn: listing.is_drawn,
            identity: Some(listing.identity),
            notes: Some(notes),
            marks: Marks::new(),
            challenge: None,
        };
        let archive = Archive {
            version: VERSION,
            saves: self.saves.into_iter().map(archived).collect(),
            players: self.players,
            pictures: self
                .pictures
                .into_iter()
                .map(|(number, bytes)| (number, STANDARD.encode(bytes)))
                .collect(),
            seen: self.seen,
            settings: self.settings,
            ..Archive::default()
        };
        serde_json::to_string(&archive).expect("saves are plain data")
    }

    /// Also gives what is wrong with each save that does not open.
    pub(crate) fn read(json: &str) -> Result<(Self, Vec<RecordError>), AppError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: std::num::NonZeroU64,
        }
        let damaged = |error| AppError::refused(RecordError::from(error));
        let version = read_json::<Versioned>(json).map_err(damaged)?.version.get();
        if version > VERSION {
            return Err(AppError::refused(RecordError::Newer(version)));
        }
        let mut archive: Archive = read_json(json).map_err(damaged)?;
        let mut contents = Self { goes_by_names: version == 1, ..Self::default() };
        let (mut upgrade, mut faults) = (Upgrade::default(), Vec::new());
        for archived in archive.saves {
            match fogbound_catalog::read_table(archived.export.get()) {
                Ok(table) => {
                    let save = archived.into_save(&*table, &mut upgrade);
                    archive.seen.extend(tries::seen_at(&*table, &save.listing, false));
                    contents.saves.push(save);
                }
                Err(fault) => faults.push(fault),
            }
        }
        if contents.goes_by_names {
            let mut by_name = ByName { chosen: archive.name, ..ByName::default() };
            for ((name, portrait), number) in archive.portraits.into_iter().zip(1..) {
                let likeness = match portrait {
                    OldPortrait::Named(named) => Likeness::Named(named),
                    OldPortrait::Picture(encoded) => {
                        archive.pictures.insert(number, encoded);
                        Likeness::Picture(number)
                    }
                };
                by_name.likenesses.insert(name.key(), likeness);
            }
            archive.players = upgrade.into_roster(by_name).0;
        }
        let decoded = |(number, encoded)| Some((number, STANDARD.decode::<String>(encoded).ok()?));
        contents.pictures = archive.pictures.into_iter().filter_map(decoded).collect();
        (contents.players, contents.seen, contents.settings) =
            (archive.players, archive.seen, archive.settings);
        Ok((contents, faults))
    }
}

impl ArchivedSave {
    fn into_save(self, table: &dyn Table, upgrade: &mut Upgrade) -> StoredSave {
        let origin = Origin::new(self.imported || !has_its_own_level(table), self.drawn);
        let notes = self
            .notes
            .unwrap_or_else(|| Notes { challenge: self.challenge, ..Notes::new(&self.marks, None) });
        let mut save = StoredSave::of(table, Listing::of(table, origin, Identity::of(table, Id::NIL)), notes);
        match self.identity.filter(|identity| identity.seats.len() == table.seats().len()) {
            Some(identity) => {
                let is_daily = identity.is_daily && could_be_daily(&save.listing);
                save.listing.identity = Identity { is_daily, ..identity };
                save.listing.take_names_from_seats();
            }
            None => upgrade.identify(&mut save),
        }
        save
    }
}

/// A win ranks only on the level that its ID names.
fn has_its_own_level(table: &dyn Table) -> bool {
    let Some(game) = table.solo() else { return true };
    game.id().is_none_or(|id| {
        let named = Source::of_id(id).and_then(|source| source.start(id.seed()));
        named.is_ok_and(|named| named.record().level.get() == game.record().level.get())
    })
}
