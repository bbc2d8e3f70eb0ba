//! The functions that need no game in play.

use std::io;
use std::path::PathBuf;

use fogbound_battleship::{Chart, Match, Ocean, Odds};
use fogbound_encounter::{Points, Qualities};
use fogbound_engine::text;
use fogbound_planet::{Level, Solver};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use serde_json::json;

use crate::game::to_python;
use crate::tasks::encounter::{ALLOCATIONS, allocation};
use crate::{duel, errors};

#[pyfunction]
pub(crate) fn presets(game: &str) -> PyResult<Vec<&'static str>> {
    let presets = if game.eq_ignore_ascii_case(duel::NAME) {
        Match::presets()
    } else {
        fogbound_catalog::find(game).map_err(errors::unknown_game)?.presets()
    };
    Ok(presets.iter().map(|preset| preset.name()).collect())
}

#[pyfunction]
pub(crate) fn read_text(path: PathBuf) -> PyResult<String> {
    fogbound_catalog::read_text(&path, text::MAX_FILE_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge | io::ErrorKind::InvalidData => errors::level(error),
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
    chances(py, &Chart::read(read_ocean(preset, ocean)?, shots).map_err(errors::level)?)
}

/// The ocean of a file's `text`, or else that of `preset`.
pub(crate) fn read_ocean(preset: &str, text: Option<&str>) -> PyResult<Ocean> {
    match text {
        Some(text) => text.parse().map_err(errors::level),
        None => Ocean::preset(preset).map_err(errors::level),
    }
}

pub(crate) fn chances<'py>(py: Python<'py>, chart: &Chart) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (odds, ocean) = (py.detach(|| Odds::of(chart)).map_err(errors::level)?, chart.ocean());
    PyArray1::from_iter(py, ocean.squares().map(|square| odds.chance(square)))
        .reshape([ocean.rows().into(), ocean.cols().into()])
}

pub(crate) fn in_points(amount: Points) -> f64 {
    f64::from(amount.hundredths()) / 100.0
}

fn to_points(amount: f64) -> PyResult<Points> {
    // Arithmetic on floats leaves crumbs, as in 0.1 + 0.2, which are no third decimal.
    ((amount * 1e6).round() / 1e6).to_string().parse().map_err(errors::value)
}

fn to_qualities(amounts: [f64; 5]) -> PyResult<Qualities> {
    let mut values = [Points::ZERO; 5];
    for (value, amount) in values.iter_mut().zip(amounts) {
        *value = to_points(amount)?;
    }
    Qualities::new(values).map_err(errors::value)
}

#[pyfunction]
pub(crate) fn adjust(qualities: [f64; 5], quality: &str, value: f64) -> PyResult<[f64; 5]> {
    let after = to_qualities(qualities)?.adjusted(quality.parse().map_err(errors::value)?, to_points(value)?);
    Ok(after.map_err(errors::value)?.values().map(in_points))
}

#[pyfunction]
pub(crate) fn allocations(qualities: [f64; 5]) -> PyResult<[String; ALLOCATIONS.len()]> {
    let present = to_qualities(qualities)?;
    Ok(ALLOCATIONS.map(|bits| allocation(present, bits).to_string()))
}
