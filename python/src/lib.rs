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
mod duel;
mod environment;
mod errors;
mod game;
mod levels;
mod numbering;
mod one_hot;
mod play;
mod pool;
mod shard;
mod tasks;
mod threads;
mod tools;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::duel::Duel;
    #[pymodule_export]
    use crate::errors::{IllegalAction, LevelError};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::one_hot::encode_board;
    #[pymodule_export]
    use crate::pool::Pool;
    #[pymodule_export]
    use crate::tools::{adjust, allocations, odds, presets, read_text, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
