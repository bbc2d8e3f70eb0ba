//! The native half of the Python package. `fogbound/_native.pyi` documents it.

/// `Some($body)` with `$task` as the type of the game whose `NAME` is `$name`, or `None` if that is no `Task`.
macro_rules! with_task {
    ($name:expr, $task:ident => $body:expr) => {
        with_task!($name, $task => $body;
            fogbound_planet::Planet, fogbound_battleship::Battleship, fogbound_encounter::Encounter)
    };
    ($name:expr, $task:ident => $body:expr; $($game:ty),*) => {
        match $name {
            $(<$game as fogbound_engine::Game>::NAME => {
                type $task = $game;
                Some($body)
            })*
            _ => None,
        }
    };
}

mod batch;
mod errors;
mod game;
mod pool;
mod shard;
mod tasks;
mod tools;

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
