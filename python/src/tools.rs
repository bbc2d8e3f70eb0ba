//! The functions that need no game in play.

use std::io;
use std::path::PathBuf;

use fogbound_battleship::{Chart, Ocean, Odds};
use fogbound_encounter::{Points, Qualities};
use fogbound_engine::text;
use fogbound_planet::{Level, Solver};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use serde_json::json;

use crate::errors;
use crate::game::to_python;

#[pyfunction]
pub(crate) fn presets(game: &str) -> PyResult<Vec<&'static str>> {
    Ok(fogbound_catalog::find(game)
        .map_err(errors::level)?
        .presets()
        .iter()
        .map(|preset| preset.name())
        .collect())
}

#[pyfunction]
pub(crate) fn read_text(path: PathBuf) -> PyResult<String> {
    fogbound_catalog::read_text(&path, text::MAX_FILE_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => errors::level(error),
        kind => io::Error::new(kind, format!("{}: {error}", path.display())).into(),
    })
}

#[pyfunction]
#[pyo3(signature = (map, max_states=None))]
pub(crate) fn solve<'py>(py: Python<'py>, map: &str, max_states: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
    solution(py, &map.parse().map_err(errors::level)?, max_states)
}

pub(crate) fn solution<'py>(
    py: Python<'py>,
    level: &Level,
    max_states: Option<u64>,
) -> PyResult<Bound<'py, PyAny>> {
    let solver = Solver::new().max_states(max_states.unwrap_or(Solver::DEFAULT_MAX_STATES));
    to_python(py, &json!(py.detach(|| solver.solve(level))))
}

#[pyfunction]
#[pyo3(signature = (shots="", *, preset="standard", ocean=None))]
pub(crate) fn odds<'py>(
    py: Python<'py>,
    shots: &str,
    preset: &str,
    ocean: Option<&str>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let ocean = match ocean {
        Some(text) => text.parse::<Ocean>().map_err(errors::level)?,
        None => Ocean::preset(preset).map_err(errors::level)?,
    };
    chances(py, &Chart::read(ocean, shots).map_err(errors::level)?)
}

pub(crate) fn chances<'py>(py: Python<'py>, chart: &Chart) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (odds, ocean) = (py.detach(|| Odds::of(chart)).map_err(errors::level)?, chart.ocean());
    PyArray1::from_iter(py, ocean.squares().map(|square| odds.chance(square)))
        .reshape([ocean.rows().into(), ocean.cols().into()])
}

pub(crate) fn in_points(amount: Points) -> f64 {
    f64::from(amount.hundredths()) / 100.0
}

#[pyfunction]
pub(crate) fn adjust(qualities: [f64; 5], quality: &str, value: f64) -> PyResult<[f64; 5]> {
    // Arithmetic on floats leaves crumbs, as in 0.1 + 0.2, which are no third decimal.
    let points =
        |amount: f64| ((amount * 1e6).round() / 1e6).to_string().parse::<Points>().map_err(errors::value);
    let mut values = [Points::ZERO; 5];
    for (value, amount) in values.iter_mut().zip(qualities) {
        *value = points(amount)?;
    }
    let before = Qualities::new(values).map_err(errors::value)?;
    let after =
        before.adjusted(quality.parse().map_err(errors::value)?, points(value)?).map_err(errors::value)?;
    Ok(after.values().map(in_points))
}
