//! What a save and a player are known by, wherever they are moved. **This is a stored format.**

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_catalog::{Host, Occupant, Seat, Table};
use fogbound_engine::Name;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::{Builder, Uuid};

/// The ID of a save or of a player. It never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(type = "string")]
pub struct Id(Uuid);

impl Id {
    /// No save or player has this one.
    pub(crate) const NIL: Self = Self(Uuid::nil());

    pub(crate) fn draw(host: &dyn Host) -> Self {
        let bits = u128::from(host.draw_secret()) << 64 | u128::from(host.draw_secret());
        Self(Builder::from_random_bytes(bits.to_be_bytes()).into_uuid())
    }

    /// An ID that follows from this one and `label`, so that every copy of the saves comes to the same.
    pub(crate) fn derive(self, label: &str) -> Self {
        Self(Uuid::new_v5(&self.0, label.as_bytes()))
    }

    /// A game with someone elsewhere has one rematch, whoever starts it and however often.
    pub(crate) fn of_rematch(self) -> Self {
        self.derive("rematch")
    }

    pub(crate) fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(Uuid::from_bytes(bytes))
    }

    pub(crate) fn to_bytes(self) -> [u8; 16] {
        self.0.into_bytes()
    }
}

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Id {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// Which game a save is, and whose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Two saves share it only if they are continuations of one game.
    pub(crate) id: Id,
    pub(crate) seats: Vec<Sitter>,
    /// Whether it is its player's first try at a daily level, begun on that level's day.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_daily: bool,
    /// Whether its player has stopped waiting for someone elsewhere.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_set_aside: bool,
}

/// Who sits in one seat of a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sitter {
    /// As it was when they sat down, until the roster renews it.
    pub(crate) name: Name,
    /// The computer and a guest have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) player: Option<Id>,
}

impl Sitter {
    /// Whose score it is. Someone who has no ID goes by their name.
    pub(crate) fn key(&self) -> Id {
        self.player.unwrap_or_else(|| Id::NIL.derive(&self.name.key()))
    }
}

impl Identity {
    /// Each person at `table` is taken for a new player.
    pub(crate) fn of(table: &dyn Table, id: Id) -> Self {
        let sitter = |seat: Seat<'_>| Sitter {
            name: seat.name.clone(),
            player: (seat.occupant == Occupant::Local).then(|| id.derive(&seat.name.key())),
        };
        Self { id, seats: table.seats().into_iter().map(sitter).collect(), ..Self::default() }
    }

    /// Whoever has the first seat.
    pub(crate) fn owner(&self) -> Option<Id> {
        self.seats.first().map(Sitter::key)
    }
}
