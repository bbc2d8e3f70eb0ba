//! What a player can do to a game, whichever app or protocol they do it through.

use serde::Deserialize;

use crate::{AnySession, Refusal};

/// Something that changes an [`crate::Item`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "order", content = "action", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// An action, or `resign`.
    Play(String),
    /// Takes back a move.
    Undo,
    /// Plays it again.
    Redo,
    /// Takes back every move.
    Restart,
    /// Notes that a hint or an advisor's overlay is about to be shown.
    Assist,
    /// Notes that the secrets are about to be handed out.
    Export,
    /// The computer takes its turn in a match.
    Computer,
}

impl dyn AnySession {
    /// Carries out `order`.
    ///
    /// # Errors
    /// If the rules forbid it. Nothing changes then.
    pub fn apply(&mut self, order: &Order) -> Result<(), Refusal> {
        match order {
            Order::Play(action) => self.play(action)?,
            Order::Undo => self.undo()?,
            Order::Redo => self.redo()?,
            Order::Restart if self.position() == 0 => {
                return Err(Refusal::new("the game is at its start already"));
            }
            Order::Restart => self.restart(),
            Order::Assist if self.status().is_over() => return Err(Refusal::new("the game is over")),
            Order::Assist => self.mark_assisted(),
            Order::Export => self.note_export(self.status()),
            Order::Computer => return Err(Refusal::new("this is not a match")),
        }
        Ok(())
    }
}
