//! A guest's link, from the host's side.

use fogbound_catalog::{Host, Occupant, Table};
use serde::Serialize;
use ts_rs::TS;

use super::view::SaveView;
use crate::error::{AppError, StoreError};
use crate::service::Service;
use crate::storage::setting::Setting;
use crate::storage::{Filter, Invitation, Storage};

const USUAL_COMMAND: &str = "fogbound serve --guests 0.0.0.0:7365";
pub(crate) const HOW_TO_HOST: &str = "Here, a live game needs this computer to host it. Run \"fogbound serve --guests 0.0.0.0:7365\" and \
     start the game in the browser. You get a link and a QR code for a friend on the same network. On a Fogbound site, \
     a duel needs no host.";

/// How guests are served.
#[derive(Clone, Debug)]
pub struct Hosting {
    /// What their links start with.
    pub url: String,
    /// What to run in order to serve them there again.
    pub command: String,
}

/// The guest's link, as the host sees it.
#[derive(Debug, Serialize, TS)]
pub struct InvitationView {
    /// `None` if it has been withdrawn, or this app takes no guests.
    pub link: Option<String>,
    /// Whether a new link can be made here.
    pub can_invite: bool,
    /// Whether a device has the seat, and a new link would free it.
    pub can_free_seat: bool,
    /// Whether the guest is known to have come, to this game or the one before, so that they need no link.
    pub is_taken_up: bool,
    /// What to do, in a sentence or two.
    pub words: String,
    /// What last served guests. They can play only while it runs.
    pub command: String,
}

fn locked_out(guest: &str, command: &str) -> String {
    format!("{guest} can reach your duel only while \"{command}\" runs.")
}

impl<S: Storage, H: Host> Service<S, H> {
    /// Makes a new link for the guest in place of any that there is, or withdraws it.
    pub fn invite(&self, save: &str, is_welcome: bool) -> Result<SaveView, AppError> {
        self.with(save, |open| {
            let seats = open.table().seats_of(Occupant::Guest);
            let &seat = seats.first().ok_or_else(|| AppError::refused("this game has no guest"))?;
            let (number, has_secret) = (open.stored_number()?, open.table().moves_of(seat) > 0);
            Ok(self.storage.atomically(|storage| {
                // Or the host could make a new link, open it, and see that secret.
                let device = storage.invitation(number)?.and_then(|old| old.device).filter(|_| has_secret);
                let token = is_welcome.then(|| self.host.draw_token());
                storage.set_invitation(number, &Invitation { token, device })
            })?)
        })?;
        self.table(save).show(None)
    }

    /// It is empty if there is none, or the storage is at fault.
    pub(super) fn invitation_of(&self, save: Option<u64>) -> Invitation {
        save.and_then(|save| self.storage.invitation(save).ok()?).unwrap_or_default()
    }

    fn hosting_command(&self) -> String {
        Setting::Hosting.get(&self.storage).unwrap_or_else(|| USUAL_COMMAND.to_owned())
    }

    /// Where no guests are served: a sentence on one whose game is in play, if there is one.
    pub fn locked_out_guest(&self) -> Option<String> {
        let in_play = self.storage.list(&Filter::unfinished()).ok()?;
        let mut awaited = in_play
            .into_iter()
            .filter(|listing| listing.opponent.is_some() && !listing.identity.is_set_aside);
        let invited = awaited.find(|listing| self.invitation_of(Some(listing.save)).token.is_some());
        Some(locked_out(&invited?.opponent?, &self.hosting_command()))
    }

    /// With a `device`, the seat is kept for that one.
    pub(super) fn new_invitation(&self, save: u64, device: Option<String>) -> Result<(), StoreError> {
        self.storage.set_invitation(save, &Invitation { token: Some(self.host.draw_token()), device })
    }

    /// For the host of the guest in `seat`.
    pub(super) fn invitation_view(
        &self,
        table: &dyn Table,
        seat: usize,
        save: Option<u64>,
    ) -> InvitationView {
        let Invitation { token, device } = self.invitation_of(save);
        let command = self.hosting_command();
        let url = self.guests_url.as_deref();
        let is_loopback = |url: &str| url.starts_with("http://127.") || url.starts_with("http://[::1]");
        let words = match (url, &token) {
            (None, _) => &locked_out(table.seats()[seat].name.as_str(), &command),
            (_, None) => "The link has been withdrawn. Make a new one to let your friend back in.",
            _ if device.is_some() => {
                "The seat is taken. This link works only on the device that took it, and no older link does."
            }
            (Some(url), _) if is_loopback(url) => {
                "This link works only on this computer. For another device, start Fogbound with \"--guests 0.0.0.0:7365\", \
                 or add --public-url."
            }
            _ => "Send this link to one friend, or let them scan the code. The first to join gets the seat.",
        };
        InvitationView {
            can_free_seat: device.is_some() && table.moves_of(seat) == 0,
            is_taken_up: token.is_some() && (device.is_some() || table.moves_of(seat) > 0),
            link: url.zip(token).map(|(url, token)| format!("{url}#/join/{token}")),
            can_invite: url.is_some(),
            words: words.to_owned(),
            command,
        }
    }
}
