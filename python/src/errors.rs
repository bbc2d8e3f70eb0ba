//! Our errors as Python's.

use std::fmt::Display;

use fogbound_catalog::UnknownGame;
use fogbound_engine::text;
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(fogbound, IllegalAction, PyValueError, "The rules forbid it, and nothing has changed.");
create_exception!(fogbound, LevelError, PyValueError, "A preset, an ID, a file or a record is at fault.");

pub(crate) fn illegal(cause: impl Display) -> PyErr {
    IllegalAction::new_err(cause.to_string())
}

pub(crate) fn level(cause: impl Display) -> PyErr {
    LevelError::new_err(cause.to_string())
}

pub(crate) fn unknown_game(error: UnknownGame) -> PyErr {
    level(format!("{error}, {}", crate::duel::NAME))
}

pub(crate) fn over() -> PyErr {
    illegal("the game is over")
}

pub(crate) fn preset_and_file() -> PyErr {
    value("give a preset or a file, and not both")
}

pub(crate) fn no_number(action: &str) -> PyErr {
    value(format!("the action {} has no number", text::quote(action)))
}

pub(crate) fn no_task(game: &str) -> PyErr {
    value(format!("{game} has no environment"))
}

pub(crate) fn no_such_action(actions: usize) -> PyErr {
    value(format!("an action must be from 0 to {}", actions - 1))
}

pub(crate) fn not_reset() -> PyErr {
    value("no episode has begun; call reset first")
}

pub(crate) fn value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
