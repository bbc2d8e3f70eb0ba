//! Seats for people on other devices, whose secrets are kept here.
//!
//! A link's token leads to a seat, which belongs to the first device that joins or moves. A guest asks with a
//! *pass*: the token, a hyphen, and a random key of their device.

use fogbound_catalog::Host;
use fogbound_engine::text;

use super::AtTable;
use super::save::Save;
use super::view::SaveView;
use crate::error::{AppError, ErrorKind, StoreError};
use crate::service::Service;
use crate::storage::{Filter, Invitation, Storage};

pub(crate) const UNNAMED_GUEST: &str = "Guest";
const NO_TABLE: &str =
    "this link does not lead to a game, or has been withdrawn; ask your friend for a new one";
const TAKEN: &str = "another device has this seat; if it is yours, choose \"Another device\" in its menu, and if not, \
     ask your friend to invite you again";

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
        let listings = storage.list(&Filter::of_game(&ended.game)).ok()?;
        let id = ended.identity.id.of_rematch();
        let invitation =
            storage.invitation(listings.iter().find(|next| next.identity.id == id)?.save).ok()??;
        let holder = storage.invitation(ended.save).ok()??.device;
        if invitation.device == holder { invitation.token } else { None }
    }
}
