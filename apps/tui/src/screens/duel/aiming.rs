//! Choosing the square to attack, or those of a salvo.

use fogbound_app::DuelBoard;
use fogbound_catalog::games::battleship::{Notation, Square};

use super::oceans::{self, Pointers};
use crate::boards::battleship::picture;
use crate::input::Input;

#[derive(Default)]
pub(super) struct Aiming {
    aim: Option<Square>,
    /// Where the cursor is on the player's own ocean, while they look around that.
    own_cursor: Option<Square>,
    salvo: Vec<Square>,
}

impl Aiming {
    fn aim(&self, board: &DuelBoard) -> Square {
        self.aim.unwrap_or_else(|| oceans::last_attack_or_middle(&board.attacks))
    }

    pub(super) fn is_on_own_ocean(&self) -> bool {
        self.own_cursor.is_some()
    }

    pub(super) fn salvo(&self) -> &[Square] {
        &self.salvo
    }

    /// Hides the cursor until the next turn, as it would cover the colour of the answer.
    pub(super) fn note_attack(&mut self) {
        self.aim = None;
    }

    pub(super) fn clear_salvo(&mut self) {
        self.salvo.clear();
    }

    /// The cursor shows if the player `can_aim`, or has moved it to look around.
    pub(super) fn pointers(&self, board: &DuelBoard, can_aim: bool) -> Pointers<'_> {
        let cursor = if can_aim { Some(self.aim(board)) } else { self.aim };
        let cursor = cursor.filter(|_| !self.is_on_own_ocean());
        Pointers { cursor, own_cursor: self.own_cursor, salvo: &self.salvo, ..Pointers::default() }
    }

    /// Moves the cursor, and tells whether `input` does that.
    pub(super) fn steer(&mut self, input: Input, board: &DuelBoard) -> bool {
        match (input, self.own_cursor) {
            (Input::Arrow(down, right), None) => {
                self.aim = Some(picture::stepped(self.aim(board), (down, right), &board.attacks))
            }
            (Input::Arrow(down, right), Some(cursor)) => {
                self.own_cursor = Some(picture::stepped(cursor, (down, right), &board.incoming))
            }
            (Input::Click(row, col), _) => {
                (self.aim, self.own_cursor) = (Some(picture::square((row, col))), None)
            }
            (Input::Tab | Input::BackTab, None) => {
                self.own_cursor = Some(oceans::last_attack_or_middle(&board.incoming))
            }
            (Input::Tab | Input::BackTab | Input::Enter, Some(_)) => self.own_cursor = None,
            _ => return false,
        }
        true
    }

    /// Chooses the square under the cursor, and gives it if that is the whole attack. In a salvo it adds the
    /// square, or takes it back.
    pub(super) fn choose(&mut self, board: &DuelBoard) -> Result<Option<Square>, String> {
        let aim = self.aim(board);
        if board.attacks_left <= 1 {
            return Ok(Some(aim));
        }
        match self.salvo.iter().position(|&square| square == aim) {
            Some(chosen) => _ = self.salvo.remove(chosen),
            None if board.attacks.is_attacked(aim) => {
                return Err(format!(
                    "{} has been attacked already",
                    Notation::for_screen(board.has_letters).square(aim)
                ));
            }
            None if self.salvo.len() == board.attacks_left => {
                return Err(
                    "the salvo is full: press f to fire it, or choose a square again to take it back"
                        .to_owned(),
                );
            }
            None => self.salvo.push(aim),
        }
        Ok(None)
    }
}
