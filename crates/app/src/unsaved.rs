//! Play that has been shown, and that the storage has refused so far.

use std::collections::BTreeMap;

use fogbound_catalog::Host;
use fogbound_engine::text;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{AppError, StoreError};
use crate::service::Service;
use crate::sharing::archive::Contents;
use crate::storage::dated::Dated;
use crate::storage::merge::family;
use crate::storage::setting::Setting;
use crate::storage::{Filter, Storage};
use crate::table::save::Save;

/// Each setting that the storage has refused, and the reason.
pub(crate) type Drafts = BTreeMap<Setting, (Dated<Value>, StoreError)>;

impl<S: Storage, H: Host> Service<S, H> {
    /// Tries again to store it all. An app calls this every second or so, and before it ends.
    pub fn save_all(&self) {
        self.open.each_unstored(Save::retry);
        self.drafts()
            .retain(|setting, (draft, _)| setting.set(&self.storage, &draft.value, draft.date).is_err());
    }

    /// Why some play would be lost if the app ended now, as a sentence.
    pub fn unsaved_trouble(&self) -> Option<String> {
        let has_play = |save: &Save<S>| save.unsaved().iter().any(|game| game.listing.moves > 0);
        let troubles = self.open.each_unstored(|save| save.trouble().filter(|_| has_play(save)).cloned());
        let of_drafts = self.drafts().get(&Setting::Assistant).map(|(_, trouble)| trouble.clone());
        troubles.into_iter().flatten().last().or(of_drafts).map(text::sentence)
    }

    pub(crate) fn unsaved_contents(&self) -> Contents {
        let saves = self.open.each_unstored(|save| save.unsaved()).into_iter().flatten().collect();
        let settings = self.drafts().iter().map(|(&setting, (draft, _))| (setting, draft.clone())).collect();
        Contents { saves, settings, ..Contents::default() }
    }

    /// All of it as a file of all saves, if there is any. A later run can [import](Self::import) that, or resume it.
    pub fn unsaved(&self) -> Option<String> {
        let contents = self.unsaved_contents();
        (!contents.saves.is_empty() || !contents.settings.is_empty()).then(|| contents.write())
    }

    /// Takes up what [`Self::unsaved`] gave, even if the storage still refuses it.
    pub fn resume_unsaved(&self, json: &str) -> Result<(), AppError> {
        let (contents, _) = Contents::read(json)?;
        let listings = self.storage.list(&Filter::default()).unwrap_or_default();
        for unsaved in contents.saves {
            let stored = listings.iter().find(|listing| family(listing) == family(&unsaved.listing));
            self.open.add(Save::resume(&self.storage, unsaved, stored.map(|listing| listing.save))?);
        }
        for (setting, draft) in contents.settings {
            if setting.date(&self.storage).unwrap_or(0) <= draft.date {
                self.store_draft(&mut self.drafts(), setting, draft);
            }
        }
        Ok(())
    }

    /// Lets `work` change a setting that holds a player's work, which lasts in memory while the storage refuses it.
    /// Also gives the reason for that, as a sentence.
    pub(crate) fn with_draft<Draft: Default + Serialize + DeserializeOwned, T>(
        &self,
        setting: Setting,
        work: impl FnOnce(&mut Draft) -> Result<T, AppError>,
    ) -> Result<(T, Option<String>), AppError> {
        let mut drafts = self.drafts();
        let held =
            drafts.get(&setting).and_then(|(draft, _)| serde_json::from_str(&draft.value.to_string()).ok());
        let mut draft: Draft = held.or_else(|| setting.get(&self.storage)).unwrap_or_default();
        let value_of = |draft: &Draft| serde_json::to_value(draft).expect("a draft is plain data");
        let before = value_of(&draft);
        let result = work(&mut draft)?;
        let value = value_of(&draft);
        if value != before {
            self.store_draft(&mut drafts, setting, Dated { date: self.host.now(), value });
        }
        Ok((result, drafts.get(&setting).map(|(_, trouble)| text::sentence(trouble))))
    }

    fn store_draft(&self, drafts: &mut Drafts, setting: Setting, draft: Dated<Value>) {
        match setting.set(&self.storage, &draft.value, draft.date) {
            Ok(()) => drafts.remove(&setting),
            Err(error) => drafts.insert(setting, (draft, error)),
        };
    }
}
