//! The save that a screen is showing, and its orders.

use fogbound_app::{ErrorKind, Order, Request, SaveView};
use fogbound_engine::text;
use ratatui::style::Style;

use crate::app::Context;
use crate::look::{BAD, WARN};

pub(super) struct ShownSave {
    pub(super) view: SaveView,
    /// Stays until the next key.
    pub(super) notice: Option<String>,
    /// Why the save can no longer be shown, as when it has been deleted.
    gone: Option<String>,
}

impl ShownSave {
    pub(super) fn new(mut view: SaveView) -> Self {
        Self { notice: view.notice.take(), view, gone: None }
    }

    /// Tells whether it was carried out.
    pub(super) fn apply(&mut self, order: Order, context: &Context) -> bool {
        let (save, version) = (self.view.save.clone(), self.view.version.clone());
        let outcome =
            context.ask(Request::Order { save, version, order }).map(|view| *self = Self::new(view));
        outcome
            .map_err(|refusal| {
                self.notice = self.gone.is_none().then(|| self.view.game.restate(&text::sentence(refusal)))
            })
            .is_ok()
    }

    /// Names the squares A1 to J10 from now on, or by numbers.
    pub(super) fn use_letters(&mut self, has_letters: bool, context: &Context) {
        let shown = context
            .ask(Request::UseLetters(has_letters))
            .and_then(|()| context.ask(Request::Show { save: self.view.save.clone() }));
        match shown {
            Ok(view) => self.view = view,
            Err(refusal) => self.notice = Some(text::sentence(refusal)),
        }
    }

    /// Takes in what another window has done, and tells whether there was anything.
    pub(super) fn catch_up(&mut self, context: &Context) -> bool {
        let save = || self.view.save.clone();
        let latest = match context.service.ask::<String>(&context.viewer, Request::Version { save: save() }) {
            Ok(version) if version == self.view.version => return false,
            Err(error) if error.kind() == ErrorKind::Missing => Err("it has been deleted".to_owned()),
            _ => context.ask(Request::Show { save: save() }),
        };
        latest.map(|view| self.view = view).map_err(|cause| self.gone = Some(cause)).is_ok()
    }

    pub(super) fn is_gone(&self) -> bool {
        self.gone.is_some()
    }

    /// The notice, then `state`, and last whatever keeps the save from being written.
    pub(super) fn notes(&self, state: Vec<(String, Style)>) -> Vec<(String, Style)> {
        let trouble = self.gone.as_ref().map(|cause| format!("This game cannot go on: {cause}."));
        let trouble =
            trouble.or_else(|| self.view.trouble.as_ref().map(|trouble| format!("Not saved: {trouble}")));
        let notice = self.notice.clone().map(|notice| (notice, WARN));
        notice.into_iter().chain(state).chain(trouble.map(|trouble| (trouble, BAD))).collect()
    }
}
