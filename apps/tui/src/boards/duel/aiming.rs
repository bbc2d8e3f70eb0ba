//! Choosing the square to attack, or those of a salvo.

use fogbound_catalog::games::battleship::{SideView, Square};
use fogbound_engine::Notation;

use super::oceans::Pointers;
use crate::boards::battleship::picture;
use crate::input::Input;

#[derive(Default)]
pub(super) struct Aiming {
    aim: Option<Square>,
    /// Where the cursor is on the player's own ocean, while they look around that.
    own_cursor: Option<Square>,
    pub(super) salvo: Vec<Square>,
}

impl Aiming {
    pub(super) fn aim(&self, view: SideView<'_>) -> Square {
        self.aim.unwrap_or_else(|| picture::last_attack_or_middle(view.attacks))
    }

    pub(super) fn is_on_own_ocean(&self) -> bool {
        self.own_cursor.is_some()
    }

    /// Hides the cursor until the next turn, as it would cover the colour of the answer.
    pub(super) fn hide_cursor(&mut self) {
        self.aim = None;
    }

    /// The cursor shows if the player `can_aim`, or has moved it to look around.
    pub(super) fn pointers(&self, view: SideView<'_>, can_aim: bool) -> Pointers<'_> {
        let cursor = if can_aim { Some(self.aim(view)) } else { self.aim };
        let cursor = cursor.filter(|_| !self.is_on_own_ocean());
        Pointers { cursor, own_cursor: self.own_cursor, salvo: &self.salvo, ..Pointers::default() }
    }

    /// Moves the cursor, and tells whether `input` does that.
    pub(super) fn steer(&mut self, input: Input, view: SideView<'_>) -> bool {
        match (input, self.own_cursor) {
            (Input::Arrow(down, right), None) => {
                self.aim = Some(picture::stepped(self.aim(view), (down, right), view.attacks))
            }
            (Input::Arrow(down, right), Some(cursor)) => {
                self.own_cursor = Some(picture::stepped(cursor, (down, right), view.incoming))
            }
            (Input::Click(row, col), _) => {
                (self.aim, self.own_cursor) = (Some(picture::square((row, col))), None)
            }
            (Input::Tab | Input::BackTab, None) => {
                self.own_cursor = Some(picture::last_attack_or_middle(view.incoming))
            }
            (Input::Tab | Input::BackTab | Input::Enter, Some(_)) => self.own_cursor = None,
            _ => return false,
        }
        true
    }

    /// Adds the square under the cursor to the salvo, or takes it back.
    pub(super) fn choose(&mut self, view: SideView<'_>, notation: Notation) -> Result<(), String> {
        let aim = self.aim(view);
        match self.salvo.iter().position(|&square| square == aim) {
            Some(chosen) => _ = self.salvo.remove(chosen),
            None if view.attacks.is_attacked(aim) => {
                return Err(format!("{} has been attacked already", notation.square(aim)));
            }
            None if self.salvo.len() == view.attacks_left => {
                return Err(
                    "the salvo is full: press f to fire it, or choose a square again to take it back"
                        .to_owned(),
                );
            }
            None => self.salvo.push(aim),
        }
        Ok(())
    }
}
