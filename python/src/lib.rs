//! The native half of the Python package. `fogbound/_native.pyi` documents it.

/// Evaluates `$body` with `$game` as the type of the game called `$name`.
macro_rules! with_game {
    ($name:expr, $game:ident => $body:expr) => {
        match fogbound_catalog::find($name).map_err(crate::errors::value)?.name() {
            "planet" => {
                type $game = fogbound_planet::Planet;
                $body
            }
            "battleship" => {
                type $game = fogbound_battleship::Battleship;
                $body
            }
            "encounter" => {
                type $game = fogbound_encounter::Encounter;
                $body
            }
            other => Err(crate::errors::value(format!("{other} has no Python task"))),
        }
    };
}

mod batch;
mod errors;
mod game;
mod levels;
mod shard;
mod tasks;
mod tools;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::errors::{IllegalAction, LevelError};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::tools::{adjust, odds, presets, read_text, solve};
}
