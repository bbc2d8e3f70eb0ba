//! A built-in player of any game for one.

use std::any::Any;
use std::fmt;

use fogbound_engine::{Advisor, BuiltInPlayer, Refusal, Rng, Session};

use crate::any_session::AnySession;

/// Keeps a player's choices apart from all the chance in a level with the same seed.
const PLAYER_STREAM: u64 = u64::MAX;

type Play = dyn Fn(&mut dyn Any, u64) -> Option<Result<(), Refusal>> + Send + Sync;

/// One of a game's built-in players. Many threads can share it.
pub struct BuiltIn(Box<Play>);

impl BuiltIn {
    pub(crate) fn find<G: Advisor>(name: &str) -> Option<Self> {
        let strategy = BuiltInPlayer::<G>::strategy(name)?;
        Some(Self(Box::new(move |game, seed| {
            let session = game.downcast_mut::<Session<G>>()?;
            let rng = &mut Rng::stream(seed, PLAYER_STREAM);
            while !session.status().is_over() {
                let action = strategy(session.view(), rng);
                if action.is_none_or(|action| session.apply(action).is_err()) {
                    return Some(session.resign().map_err(Refusal::new));
                }
            }
            Some(Ok(()))
        })))
    }

    /// Plays `game` to its end. `seed` settles the player's own chance.
    ///
    /// # Errors
    /// If it is another game, or the player finds no move.
    pub fn play(&self, game: &mut dyn AnySession, seed: u64) -> Result<(), Refusal> {
        (self.0)(game, seed).unwrap_or_else(|| Err(Refusal::new("that player does not play this game")))
    }
}

impl fmt::Debug for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuiltIn").finish_non_exhaustive()
    }
}
