//! Seats for people on other devices, whose secrets are kept here.
//!
//! A link's token leads to a seat, which belongs to the first device that joins or moves. A guest asks with a *pass*: the
//! token, a hyphen, and a random key of their device.

use fogbound_catalog::{Host, Occupant, Table};
use fogbound_engine::text;
use serde::Serialize;
use ts_rs::TS;

use super::AtTable;
use super::save::Save;
use super::view::SaveView;
use crate::error::{AppError, ErrorKind, StoreError};
use crate::service::Service;
use crate::storage::setting::Setting;
use crate::storage::{Filter, Invitation, Storage};

pub(crate) const UNNAMED_GUEST: &str = "Guest";
const USUAL_COMMAND: &str = "fogbound serve --guests 0.0.0.0:7365";
pub(crate) const HOW_TO_HOST: &str = "Here, a live game needs this computer to host it. Run \"fogbound serve --guests 0.0.0.0:7365\" and \
     start the game in the browser. You get a link and a QR code for a friend on the same network. On a Fogbound site, \
     a duel needs no host.";
const NO_TABLE: &str =
    "this link does not lead to a game, or has been withdrawn; ask your friend for a new one";
const TAKEN: &str = "another device has this seat; if it is yours, choose \"Another device\" in its menu, and if not, \
     ask your friend to invite you again";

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

/// Changes whenever a stored table or its invitation does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// The number of the save.
    pub save: u64,
    revision: u64,
    invitation: Option<Invitation>,
}

/// What a guest has in place of the save's number.
#[derive(Debug)]
pub(super) struct Pass {
    token: String,
    device: String,
    has_seat: bool,
}

impl Pass {
    fn new(token: &str, device: &str) -> Result<Self, AppError> {
        if device.len() != 32 || !device.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(AppError::missing("this address is not whole; open your friend's link again"));
        }
        Ok(Self { token: token.to_owned(), device: device.to_owned(), has_seat: false })
    }

    pub(super) fn key(&self) -> String {
        format!("{}-{}", self.token, self.device)
    }
}

/// The causes of these errors name the host's saves and files.
pub(super) fn for_a_guest(error: AppError) -> AppError {
    match error.kind() {
        ErrorKind::Missing => AppError::missing(NO_TABLE),
        ErrorKind::Unavailable => error.reworded("your host's computer cannot open the game just now"),
        _ => error,
    }
}

fn locked_out(guest: &str, command: &str) -> String {
    format!("{guest} can reach your duel only while \"{command}\" runs.")
}

fn guests_error(error: StoreError) -> AppError {
    for_a_guest(error.into())
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The one door for guests: the table that `pass` leads to.
    pub fn guest(&self, pass: &str) -> Result<AtTable<'_, S, H>, AppError> {
        let (token, device) = pass.split_once('-').unwrap_or((pass, ""));
        let save = self.storage.invited_save(token).map_err(guests_error)?;
        let save = save.ok_or_else(|| AppError::missing(NO_TABLE))?;
        let holder = self.storage.invitation(save).map_err(guests_error)?.and_then(|found| found.device);
        let pass = Pass { has_seat: holder.is_some(), ..Pass::new(token, device)? };
        if holder.is_some_and(|holder| holder != device) {
            return Err(AppError::taken(TAKEN));
        }
        Ok(AtTable { service: self, save: save.to_string(), pass: Some(pass) })
    }

    /// Gives the guest's seat to `device` if `from` still has it, and tells who has it then.
    fn hand_seat(&self, save: u64, from: Option<&str>, device: &str) -> Result<Option<String>, StoreError> {
        self.storage.atomically(|storage| {
            let mut invitation = storage.invitation(save)?.unwrap_or_default();
            if invitation.device.as_deref() == from {
                invitation.device = Some(device.to_owned());
                storage.set_invitation(save, &invitation)?;
            }
            Ok(invitation.device)
        })
    }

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

    fn hosting_command(&self) -> String {
        Setting::Hosting.get(&self.storage).unwrap_or_else(|| USUAL_COMMAND.to_owned())
    }

    /// Where no guests are served: a sentence on one whose game is in play, if there is one.
    pub fn locked_out_guest(&self) -> Option<String> {
        let in_play = self.storage.list(&Filter { unfinished: true, ..Filter::default() }).ok()?;
        let mut awaited = in_play
            .into_iter()
            .filter(|listing| listing.opponent.is_some() && !listing.identity.is_set_aside);
        let invited = awaited.find(|listing| {
            matches!(self.storage.invitation(listing.save), Ok(Some(Invitation { token: Some(_), .. })))
        });
        Some(locked_out(&invited?.opponent?, &self.hosting_command()))
    }

    /// With a `device`, the seat is kept for that one.
    pub(super) fn new_invitation(&self, save: u64, device: Option<String>) -> Result<(), StoreError> {
        self.storage.set_invitation(save, &Invitation { token: Some(self.host.draw_token()), device })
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
        read()
            .map_err(|error: StoreError| if self.pass.is_some() { guests_error(error) } else { error.into() })
    }

    /// A guest takes their seat, unless another device has been quicker.
    pub(super) fn take_seat(&self, open: &Save<S>) -> Result<(), AppError> {
        let Some(pass) = self.pass.as_ref().filter(|pass| !pass.has_seat) else { return Ok(()) };
        let holder = self.service.hand_seat(open.stored_number()?, None, &pass.device)?;
        if holder.as_ref() == Some(&pass.device) { Ok(()) } else { Err(AppError::taken(TAKEN)) }
    }

    /// A guest gives their seat to another device. The pass that they have used then opens nothing.
    pub fn move_to(&self, device: &str) -> Result<SaveView, AppError> {
        let own = self.pass.as_ref().ok_or_else(|| AppError::refused("only a guest has a seat to move"))?;
        let next = Pass::new(&own.token, device)?;
        self.service.hand_seat(self.stamp()?.save, Some(&own.device), device).map_err(guests_error)?;
        self.service.guest(&next.key())?.show(None)
    }

    /// The guest's device, if the viewer is a guest.
    pub(crate) fn device(&self) -> Option<&str> {
        self.pass.as_ref().map(|pass| &*pass.device)
    }

    /// The token of the rematch, if the host has started one whose seat is this guest's.
    pub(super) fn rematch_token(&self, open: &Save<S>) -> Option<String> {
        let (storage, ended) = (&self.service.storage, open.listing());
        let listings = storage.list(&Filter { game: Some(ended.game.clone()), ..Filter::default() }).ok()?;
        let id = ended.identity.id.of_rematch();
        let invitation =
            storage.invitation(listings.iter().find(|next| next.identity.id == id)?.save).ok()??;
        let holder = storage.invitation(ended.save).ok()??.device;
        if invitation.device == holder { invitation.token } else { None }
    }

    /// For the host of the guest in `seat`.
    pub(super) fn invitation_view(
        &self,
        table: &dyn Table,
        seat: usize,
        save: Option<u64>,
    ) -> InvitationView {
        let storage = &self.service.storage;
        let Invitation { token, device } =
            save.and_then(|save| storage.invitation(save).ok()?).unwrap_or_default();
        let command = self.service.hosting_command();
        let url = self.service.guests_url.as_deref();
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
