//! Seats for people on other devices.

use fogbound_catalog::{Host, Occupant, Table};
use fogbound_engine::text;
use serde::Serialize;
use ts_rs::TS;

use super::AtTable;
use super::view::SaveView;
use crate::error::{AppError, ErrorKind, StoreError};
use crate::service::Service;
use crate::storage::{Invitation, Storage};

pub(crate) const UNNAMED_GUEST: &str = "Guest";
pub(crate) const HOW_TO_HOST: &str = "A live game needs one computer to host it. There, run \"fogbound serve --guests 0.0.0.0:7365\" and \
     start the game in the browser. You get a link and a QR code for a friend on the same network.";
const NO_TABLE: &str =
    "this link does not lead to a game, or has been withdrawn; ask your friend for a new one";

/// The guest's link, as the host sees it.
#[derive(Debug, Serialize, TS)]
pub struct InvitationView {
    /// `None` if it has been withdrawn, or this app takes no guests.
    pub link: Option<String>,
    /// Whether a new link can be made here.
    pub can_invite: bool,
    /// Whether the guest is known to have come, to this game or the one before, so that they need no link.
    pub is_taken_up: bool,
    /// What to do, in a sentence or two.
    pub words: &'static str,
}

/// Changes whenever a stored table or its invitation does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The number of the save.
    pub save: u64,
    revision: u64,
    invitation: Option<Invitation>,
}

/// The causes of these errors name the host's saves and files.
pub(super) fn for_a_guest(error: AppError) -> AppError {
    match error.kind() {
        ErrorKind::Missing => AppError::missing(NO_TABLE),
        ErrorKind::Unavailable => error.reworded("your host's computer cannot open the game just now"),
        _ => error,
    }
}

impl InvitationView {
    /// For the guest in `seat`.
    pub(super) fn new(table: &dyn Table, seat: usize, token: Option<&str>, guests_url: Option<&str>) -> Self {
        let is_loopback = |url: &str| url.starts_with("http://127.") || url.starts_with("http://[::1]");
        let words = match (guests_url, token) {
            (None, _) => HOW_TO_HOST,
            (_, None) => "The link has been withdrawn. Make a new one to let your friend back in.",
            (Some(url), _) if is_loopback(url) => {
                "This link works only on this computer. For another device, start Fogbound with \"--guests 0.0.0.0:7365\", \
                 or add --public-url."
            }
            _ => {
                "Send this link to one friend, or let them scan the code. Whoever has it can play their side."
            }
        };
        let has_come =
            table.moves_of(seat) > 0 || !table.seats()[seat].name.as_str().starts_with(UNNAMED_GUEST);
        Self {
            link: guests_url.zip(token).map(|(url, token)| format!("{url}#/join/{token}")),
            can_invite: guests_url.is_some(),
            is_taken_up: token.is_some() && has_come,
            words,
        }
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The one door for guests: the table that `token` is an invitation to.
    pub fn guest(&self, token: &str) -> Result<AtTable<'_, S, H>, AppError> {
        let save = self.storage.invited_save(token).map_err(|error| for_a_guest(error.into()))?;
        let save = save.ok_or_else(|| AppError::missing(NO_TABLE))?.to_string();
        Ok(AtTable { service: self, save, token: Some(token.to_owned()) })
    }

    /// Makes a new link for the guest in place of any that there is, or withdraws it.
    pub fn invite(&self, save: &str, is_welcome: bool) -> Result<SaveView, AppError> {
        self.with(save, |open| {
            if open.table().seats_of(Occupant::Guest).is_empty() {
                return Err(AppError::refused("this game has no guest"));
            }
            let number = open.stored_number()?;
            Ok(if is_welcome {
                self.new_invitation(number)
            } else {
                self.storage.set_invitation(number, None)
            }?)
        })?;
        self.table(save).show(None)
    }

    pub(super) fn new_invitation(&self, save: u64) -> Result<(), StoreError> {
        let token = format!("{:016x}{:016x}", self.host.draw_secret(), self.host.draw_secret());
        self.storage.set_invitation(save, Some(&Invitation { token, rematch_token: None }))
    }

    /// Starts the rematch of the save `ended`, and offers it to that table's guest, if there is one.
    pub(super) fn bring_guest_along(
        &self,
        ended: u64,
        start: impl FnOnce() -> Result<SaveView, AppError>,
    ) -> Result<SaveView, AppError> {
        let Ok(Some(invitation)) = self.storage.invitation(ended) else { return start() };
        // The guest may be in the rematch already, so a second press must lead there too.
        if let Some(token) = &invitation.rematch_token
            && let Some(started) = self.storage.invited_save(token)?
        {
            return self.table(&started.to_string()).show(None);
        }
        let shown = start()?;
        let rematch_token = self.table(&shown.save).stamp()?.invitation.map(|next| next.token);
        self.storage.set_invitation(ended, Some(&Invitation { rematch_token, ..invitation }))?;
        Ok(shown)
    }
}

impl<S: Storage, H: Host> AtTable<'_, S, H> {
    /// To see cheaply whether another program or a guest has changed the table.
    pub fn stamp(&self) -> Result<Stamp, AppError> {
        let storage = &self.service.storage;
        let save = self
            .save
            .parse()
            .map_err(|_| AppError::missing(format!("there is no save {}", text::quote(&self.save))))?;
        let read = || {
            let revision = storage.revision(save)?.ok_or(StoreError::NoSave(save))?;
            Ok(Stamp { save, revision, invitation: storage.invitation(save)? })
        };
        read().map_err(
            |error: StoreError| if self.token.is_some() { for_a_guest(error.into()) } else { error.into() },
        )
    }

    pub(super) fn can_choose_name(&self, table: &dyn Table, seat: usize) -> bool {
        self.token.is_some() && table.moves_of(seat) == 0 && !table.status().is_over()
    }

    /// A guest chooses their name, before their first move.
    pub fn choose_name(&self, name: &str) -> Result<SaveView, AppError> {
        self.with(|open| match self.seat(open.table(), None) {
            Some(seat) if self.can_choose_name(open.table(), seat) => {
                open.rename(seat, name.parse().map_err(AppError::refused)?)?;
                Ok(self.view(open, Some(seat)))
            }
            _ => Err(AppError::refused("only a guest who has not moved can choose a name")),
        })
    }
}
