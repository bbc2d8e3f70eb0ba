//! A built-in player of any game.

use std::any::Any;
use std::fmt;

use fogbound_engine::{Advisor, BuiltInPlayer, Rng, Session};

use crate::AnySession;

/// Keeps a player's choices apart from all the chance in a level with the same seed.
const PLAYER_STREAM: u64 = u64::MAX;

type PlayOut = dyn Fn(&mut dyn Any, &mut Rng) + Send + Sync;

/// One of a game's built-in players. Many threads can share it.
pub struct BuiltIn(Box<PlayOut>);

impl BuiltIn {
    pub(crate) fn find<G: Advisor>(name: &str) -> Option<Self> {
        let strategy = BuiltInPlayer::<G>::strategy(name)?;
        Some(Self(Box::new(move |session, rng| {
            let Some(session) = session.downcast_mut::<Session<G>>() else { return };
            while !session.status().is_over()
                && let Some(action) = strategy(session.view(), rng)
                && session.apply(action).is_ok()
            {}
        })))
    }

    /// Plays `session` to its end, if it is of this player's game. `seed` settles the player's own chance.
    pub fn play_out(&self, session: &mut dyn AnySession, seed: u64) {
        (self.0)(session, &mut Rng::stream(seed, PLAYER_STREAM));
    }
}

impl fmt::Debug for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuiltIn").finish_non_exhaustive()
    }
}
