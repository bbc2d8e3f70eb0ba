//! Asking before something that cannot be taken back.

use fogbound_store::LocalService;

use crate::input::{Input, Key};

/// A question, and what to do if the answer is yes.
pub(super) struct Question<Deed> {
    pub(super) words: String,
    /// Whether it warns of help, which the player can turn off.
    is_about_help: bool,
    pub(super) deed: Deed,
}

impl<Deed> Question<Deed> {
    pub(super) fn new(words: &str, deed: Deed) -> Self {
        Self { words: format!("{words} Press y to go on."), is_about_help: false, deed }
    }

    pub(super) fn about_help(words: &str, deed: Deed) -> Self {
        Self { is_about_help: true, ..Self::new(words, deed) }
    }

    pub(super) fn keys(&self) -> Vec<Key> {
        let always = self.is_about_help.then(|| Key::letter("a", "yes, and stop asking"));
        [Some(Key::letter("y", "yes")), always, Some(Key::escape("no"))].into_iter().flatten().collect()
    }

    /// Any other key than those for yes means no.
    pub(super) fn answer(self, input: Input, service: &LocalService) -> Option<Deed> {
        if input == Input::Char('a') && self.is_about_help {
            // If this cannot be stored, the question only comes again.
            let _ = service.ask_before_help(false);
            return Some(self.deed);
        }
        (input == Input::Char('y')).then_some(self.deed)
    }
}
