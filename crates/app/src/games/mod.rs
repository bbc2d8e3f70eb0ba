//! What only one game has. Nothing else in this crate knows a game.

pub mod battleship;
pub mod encounter;
pub mod planet;

/// The largest level that an editor takes, as a file or as JSON. An editor shows a level's secrets on purpose.
pub const MAX_EDITOR_BYTES: usize = 1 << 20;

pub(crate) type Messages =
    (battleship::Messages, encounter::Adjusted, encounter::Adjustment, planet::LevelCheck);
