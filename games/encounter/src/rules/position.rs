//! The part of a game that the rules work on, small enough to copy at every step of a search.

use serde::Serialize;
use ts_rs::TS;

use crate::rules::house::AreaId;
use crate::{Points, Qualities};

/// One of the two characters of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The player's character.
    Player,
    /// The foreign character: Freddie, unless the level names another.
    Foreign,
}

/// Where one character is, and what it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    pub(crate) area: AreaId,
    pub(crate) qualities: Qualities,
}

/// Both characters. Between turns they share an area only if one is defeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) player: Standing,
    pub(crate) foreign: Standing,
}

impl Position {
    /// Who is defeated. It is never both, since an engagement lowers only the loser's sum.
    pub(crate) fn defeated(self, defeat_at: Points) -> Option<Side> {
        if self.foreign.qualities.sum() <= defeat_at {
            Some(Side::Foreign)
        } else if self.player.qualities.sum() <= defeat_at {
            Some(Side::Player)
        } else {
            None
        }
    }

    pub(crate) fn have_met(self) -> bool {
        self.player.area == self.foreign.area
    }
}
