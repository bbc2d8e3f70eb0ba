//! The links that carry a game between two devices: `#/invite/…/1` and `#/turn/…/1`. **This is a stored format.**
//!
//! The version comes last, as chat programs leave a last `-` or `_` out of a link.

use fogbound_engine::Letter;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::channel::{Envelope, Key};
use super::link::{check_length, damaged, pack, tidied, unpack};
use crate::error::AppError;

const VERSION: u32 = 1;

/// It is not encrypted, as it is what brings the key.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Invite {
    pub(crate) key: Key,
    /// The inviter's public key.
    pub(crate) inviter: Key,
    pub(crate) game: String,
    pub(crate) rules: Box<RawValue>,
    pub(crate) letter: Letter,
}

/// What such a link holds.
#[derive(Debug)]
pub(crate) enum Post {
    Invite(Invite),
    /// With it may come the last envelope of the game that it is the rematch of.
    Turn {
        enclosed: Option<Envelope>,
        envelope: Envelope,
    },
}

pub(crate) fn invite_link(invite: &Invite) -> Result<String, AppError> {
    Ok(format!("#/invite/{}/{VERSION}", pack(invite)?))
}

pub(crate) fn turn_link(enclosed: Option<&str>, envelope: &str) -> String {
    match enclosed {
        Some(enclosed) => format!("#/turn/{enclosed}/{envelope}/{VERSION}"),
        None => format!("#/turn/{envelope}/{VERSION}"),
    }
}

impl Post {
    /// Takes a whole link to any site, or its fragment. It gives `None` for a link of another kind.
    pub(crate) fn read(typed: &str) -> Result<Option<Self>, AppError> {
        let typed = tidied(typed);
        let Some((_, fragment)) = typed.rsplit_once("#/") else { return Ok(None) };
        let parts: Vec<_> = fragment.splitn(5, '/').collect();
        let [kind @ ("invite" | "turn"), rest @ ..] = &parts[..] else { return Ok(None) };
        let [contents @ .., last] = rest else { return Err(damaged()) };
        // What follows the digits is the rest of a message that was pasted with the link.
        match last.split(|sign: char| !sign.is_ascii_digit()).next().unwrap_or_default().parse::<u32>() {
            _ if contents.is_empty() => return Err(damaged()),
            Ok(VERSION) => {}
            Ok(_) if last.len() <= 2 => {
                return Err(AppError::refused(
                    "this link is from a newer Fogbound; reload the page, or upgrade",
                ));
            }
            _ => return Err(damaged()),
        }
        let envelope =
            |text: &str| check_length(text).and_then(|()| Envelope::read(text).ok_or_else(damaged));
        Ok(Some(match (*kind, contents) {
            ("invite", [packed]) => Self::Invite(unpack(packed)?),
            ("turn", [only]) => Self::Turn { enclosed: None, envelope: envelope(only)? },
            ("turn", [enclosed, own]) => {
                Self::Turn { enclosed: Some(envelope(enclosed)?), envelope: envelope(own)? }
            }
            _ => return Err(damaged()),
        }))
    }
}
