//! What only the page has a use for. The storage keeps a copy, so that it goes wherever the saves go.

use fogbound_battleship::OceanDraft;
use fogbound_catalog::Host;
use fogbound_engine::read_json;
use fogbound_planet::StoredLevel;

use crate::error::AppError;
use crate::service::Service;
use crate::storage::Storage;
use crate::storage::setting::Setting;

/// A draft need not be a level that can be played, but the editor must be able to draw it.
fn suits(setting: Setting, text: &str) -> bool {
    match setting {
        Setting::Theme => ["light", "dark"].contains(&text),
        Setting::MapDraft => read_json::<StoredLevel>(text).is_ok(),
        Setting::OceanDraft => read_json::<OceanDraft>(text).is_ok(),
        _ => false,
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The theme or an editor's draft, in the very text that the page gave.
    pub fn page_setting(&self, setting: Setting) -> Result<Option<String>, AppError> {
        let (text, _) = self.with_draft(setting, |text: &mut String| Ok(text.clone()))?;
        Ok(suits(setting, &text).then_some(text))
    }

    /// Keeps one of those.
    pub fn set_page_setting(&self, setting: Setting, text: &str) -> Result<(), AppError> {
        if !suits(setting, text) {
            return Err(AppError::refused("that is neither a theme nor a draft"));
        }
        self.with_draft(setting, |kept: &mut String| Ok(std::mem::replace(kept, text.to_owned()))).map(drop)
    }
}
