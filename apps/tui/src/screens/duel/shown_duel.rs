//! The duel that a screen is showing, and its requests.

use fogbound_app::{DuelOrder, DuelRequest, DuelStage, DuelStamp, DuelView, ErrorKind, Reply, Request};
use fogbound_engine::Side;

use crate::app::Context;

pub(super) struct ShownDuel {
    pub(super) view: DuelView,
    /// `None` until the duel has been found in the store.
    stamp: Option<DuelStamp>,
    is_deleted: bool,
}

impl ShownDuel {
    pub(super) fn new(view: DuelView) -> Self {
        Self { view, stamp: None, is_deleted: false }
    }

    fn request(&self, request: DuelRequest) -> Request {
        Request::Duel { save: self.view.save.clone(), request }
    }

    pub(super) fn ask<T: TryFrom<Reply, Error = &'static str>>(
        &self,
        request: DuelRequest,
        context: &Context,
    ) -> Result<T, String> {
        context.ask(self.request(request))
    }

    /// Who has the screen.
    fn side(&self) -> Option<Side> {
        (self.view.stage != DuelStage::HandOver).then_some(self.view.side)
    }

    /// Shows the duel to `side`, or to nobody for a hand-over.
    pub(super) fn show(&mut self, side: Option<Side>, context: &Context) -> Result<(), String> {
        self.ask(DuelRequest::Show { side }, context).map(|view| self.view = view)
    }

    pub(super) fn order(&mut self, order: DuelOrder, context: &Context) -> Result<(), String> {
        let (side, version) = (self.side(), self.view.version.clone());
        self.ask(DuelRequest::Order { side, version, order }, context).map(|view| self.view = view)
    }

    /// Names the squares A1 to J10 from now on if they have numbers, and by numbers if not.
    pub(super) fn switch_labels(&mut self, context: &Context) -> Result<(), String> {
        let has_letters = self.view.board.as_ref().is_some_and(|board| board.has_letters);
        context.ask::<()>(Request::UseLetters(!has_letters))?;
        self.show(self.side(), context)
    }

    /// Takes in what a guest or another window has done.
    pub(super) fn catch_up(&mut self, context: &Context) {
        let stamp = match context.service.ask(&context.viewer, self.request(DuelRequest::Stamp)) {
            Ok(stamp) if self.stamp.as_ref() != Some(&stamp) => stamp,
            Ok(_) => return,
            Err(error) => {
                return self.is_deleted = self.stamp.is_some() && error.kind() == ErrorKind::Missing;
            }
        };
        let Ok(latest) = self.ask::<DuelView>(DuelRequest::Show { side: self.side() }, context) else {
            return;
        };
        self.stamp = Some(stamp);
        // A player's own attack changes the stamp too, and its answer must stay until they pass the screen on.
        if self.view.stage != DuelStage::Passing || latest.moves != self.view.moves {
            self.view = latest;
        }
    }

    /// Whatever keeps the duel from being written.
    pub(super) fn trouble(&self) -> Option<String> {
        let deleted = self.is_deleted.then(|| "This duel cannot go on: it has been deleted.".to_owned());
        deleted.or_else(|| self.view.trouble.as_ref().map(|trouble| format!("Not saved: {trouble}")))
    }
}
