//! Our errors as Python's.

use std::fmt::Display;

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
