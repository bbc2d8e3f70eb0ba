//! Exporting all that a storage holds, and importing that into another.

use std::collections::BTreeMap;

use fogbound_catalog::{Host, Occupant};
use fogbound_engine::{Name, Record, text};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::Export;
use super::archive::Contents;
use crate::error::{AppError, StoreError};
use crate::games::battleship::assistant::keep_for_undo;
use crate::players::portraits::{self, Likeness};
use crate::players::profile::Player;
use crate::players::roster::Roster;
use crate::players::tries;
use crate::service::Service;
use crate::storage::dated::Dated;
use crate::storage::identity::Id;
use crate::storage::merge::{Merged, covers, family, merge};
use crate::storage::setting::Setting;
use crate::storage::{Filter, Storage};

/// What came of importing a file of all saves.
#[derive(Debug, Serialize, TS)]
pub struct Restored {
    /// How many saves do not open.
    #[serde(skip)]
    pub faulty: usize,
    /// What was added, in sentences.
    pub notice: String,
    /// Whose file it is, if they are new here. They may be the same person as the one who is playing.
    pub newcomer: Option<Player>,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// Every save, stored or not, with the players and the settings, as one file. It changes nothing.
    pub fn export_all(&self) -> Result<Export, AppError> {
        let (unsaved, mut left_out) = (self.unsaved_contents(), Vec::new());
        let (mut contents, mut faulty) = match stored_contents(&self.storage) {
            Ok(stored) => stored,
            Err(error) if unsaved.saves.is_empty() => return Err(error.into()),
            Err(error) => {
                left_out.push(format!("the file has only the games that are open: {error}"));
                Default::default()
            }
        };
        for save in unsaved.saves {
            contents.players.admit(&save.listing.identity);
            let is_replaced = |stored: &_| covers(&save, stored);
            match contents
                .saves
                .iter()
                .position(|own| family(&own.listing) == family(&save.listing) && is_replaced(own))
            {
                Some(place) => contents.saves[place] = save,
                None => contents.saves.push(save),
            }
        }
        contents.settings.extend(unsaved.settings);
        contents.settings.retain(|setting, _| Setting::PORTABLE.contains(setting));

        let mut sealed = Vec::new();
        contents.saves.retain(|save| {
            match save.table() {
                Err(_) => faulty.push(save.listing.save),
                // The file would show the host where the guest's ships are.
                Ok(table) if !table.status().is_over() && !table.seats_of(Occupant::Guest).is_empty() => {
                    sealed.push(save.listing.save);
                }
                Ok(_) => return true,
            }
            false
        });
        for (saves, cause) in [(faulty, "do not open"), (sealed, "are unfinished games with a guest")] {
            if !saves.is_empty() {
                left_out
                    .push(format!("these saves {cause}, and are not in the file: {}", text::list(&saves)));
            }
        }
        let json = contents.write();
        text::check_size(json.len(), Record::MAX_BYTES).map_err(AppError::refused)?;
        let left_out = (!left_out.is_empty()).then(|| left_out.join("; "));
        Ok(Export { json, is_help: false, trouble: None, left_out })
    }

    /// Adds what is new in the file, as one change. Nothing that is here is lost, and a second time adds nothing.
    pub(super) fn import_all(&self, json: &str) -> Result<Restored, AppError> {
        let (contents, faults) = Contents::read(json)?;
        let count = contents.saves.len();
        self.save_all();
        let (Merged { added, updated, .. }, newcomer) =
            Roster::change(&self.storage, |storage, roster| take_in(storage, roster, contents))?;

        let mut notice = format!("Imported {}.", text::count(added, "save", "saves"));
        for (count, what) in [(updated, "brought up to date"), (count - added - updated, "here already")] {
            if count > 0 {
                notice += &format!(" {} {what}.", text::count(count, "save was", "saves were"));
            }
        }
        if let Some(first) = faults.first() {
            notice += &format!(" {} not open: {first}.", text::count(faults.len(), "save does", "saves do"));
        }
        let newcomer = newcomer.and_then(|id| self.profile().others.into_iter().find(|other| other.id == id));
        Ok(Restored { faulty: faults.len(), notice, newcomer })
    }
}

/// Also gives the numbers of the saves that do not read.
fn stored_contents(storage: &impl Storage) -> Result<(Contents, Vec<u64>), StoreError> {
    let (mut contents, mut faulty) = (Contents::default(), Vec::new());
    for listing in storage.list(&Filter::default())?.iter().rev() {
        match storage.load(listing.save) {
            Ok(save) => contents.saves.push(save),
            Err(_) => faulty.push(listing.save),
        }
    }
    // Damage to any of the rest must not keep the saves in.
    contents.players = Roster::load(storage).unwrap_or_default();
    contents.seen = storage.all_seen().unwrap_or_default();
    for portrait in contents.players.portraits() {
        if let Some(Likeness::Picture(number)) = *portrait {
            contents.pictures.extend(storage.picture(number).ok().flatten().map(|bytes| (number, bytes)));
        }
    }
    for setting in Setting::PORTABLE {
        let date = setting.date(storage).unwrap_or(0);
        contents.settings.extend(setting.get(storage).map(|value| (setting, Dated { date, value })));
    }
    Ok((contents, faulty))
}

/// Also gives the file's player, if they are new here and not the one who is playing.
fn take_in(
    storage: &impl Storage,
    roster: &mut Roster,
    mut file: Contents,
) -> Result<(Merged, Option<Id>), StoreError> {
    let (before, files_player) = (roster.clone(), file.players.current);
    let has_games = !storage.list(&Filter::default())?.is_empty();
    for portrait in file.players.portraits() {
        *portrait = match portrait.take() {
            Some(Likeness::Named(named)) => portraits::named(&named).ok(),
            Some(Likeness::Picture(number)) => {
                let bytes = file.pictures.get(&number).filter(|bytes| portraits::check(bytes).is_ok());
                bytes.map(|bytes| storage.add_picture(bytes)).transpose()?.map(Likeness::Picture)
            }
            None => None,
        };
    }
    let namesakes: Vec<_> =
        file.players.names().filter_map(|(id, name)| Some((id, before.named(name)?))).collect();
    roster.merge(file.players);
    let merged = merge(storage, roster, file.saves, &file.seen)?;

    // A player of an old save may have another derived ID in each copy.
    let is_new = |roster: &Roster, id: Id| roster.all_ids(id).iter().all(|&id| before.name(id).is_none());
    let namesakes = namesakes.into_iter().filter(|_| file.goes_by_names);
    for (theirs, ours) in merged.same_players.iter().copied().chain(namesakes) {
        if roster.main_id(theirs) != roster.main_id(ours) && is_new(roster, theirs) {
            roster.join(theirs, ours);
        }
    }
    // Whoever imports into an empty storage is moving in, unless they have given another name.
    if let Some(theirs) = files_player.filter(|_| !has_games) {
        let own_name = before.current_name();
        if own_name == Name::default()
            || roster.name(theirs).is_some_and(|name| name.matches(own_name.as_str()))
        {
            let ours = *roster.current.get_or_insert(theirs);
            roster.join(ours, theirs);
        }
    }
    tries::settle_all(storage, roster)?;
    take_in_settings(storage, file.settings)?;
    Ok((merged, files_player.filter(|&id| is_new(roster, id)).map(|id| roster.main_id(id))))
}

/// Of two choices the later stays.
fn take_in_settings(
    storage: &impl Storage,
    settings: BTreeMap<Setting, Dated<Value>>,
) -> Result<(), StoreError> {
    for (setting, mut theirs) in
        settings.into_iter().filter(|(setting, _)| Setting::PORTABLE.contains(setting))
    {
        let ours: Option<Value> = setting.read(storage)?;
        if ours.is_none() || theirs.date > setting.date(storage)? {
            if let Some(ours) = ours.filter(|_| setting == Setting::Assistant) {
                keep_for_undo(&ours, &mut theirs.value);
            }
            setting.set_dated(storage, &theirs)?;
        }
    }
    Ok(())
}
