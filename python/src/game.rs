//! `fogbound.Game`

use std::path::PathBuf;
use std::sync::Arc;

use fogbound_battleship::Battleship;
use fogbound_catalog::{AnySession, Order, Part, Source};
use fogbound_engine::{GameId, Name, Record};
use fogbound_planet::Planet;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};
use serde_json::{Value, json};

use crate::tasks::{self, Task};
use crate::{errors, tools};

/// Each resampling on the way to a game: its seed, and the moves made after it.
type Branches = Vec<(u64, Vec<String>)>;
/// The record of the real game that it comes from, and the way from there.
type Recipe = (String, Branches);

#[pyclass(module = "fogbound")]
pub(crate) struct Game {
    session: Box<dyn AnySession>,
    /// What a resampled game was drawn from, so that it can be pickled.
    origin: Option<(Arc<Game>, u64)>,
}

pub(crate) fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((value.to_string(),))
}

impl Game {
    fn begin(py: Python<'_>, source: &Source, seed: Option<u64>) -> PyResult<Self> {
        let session = py.detach(|| source.begin(seed, Name::default())).map_err(errors::level)?;
        Ok(Self { session, origin: None })
    }

    fn order(&mut self, order: &Order) -> PyResult<()> {
        self.session.apply(order).map_err(errors::illegal)
    }

    fn recipe(&self) -> Recipe {
        let Some((parent, seed)) = &self.origin else {
            return (self.session.record().to_json(), Vec::new());
        };
        let (record, mut branches) = parent.recipe();
        branches.push((*seed, self.moves()));
        (record, branches)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game, preset=None, seed=None))]
    fn new(py: Python<'_>, game: &str, preset: Option<&str>, seed: Option<u64>) -> PyResult<Self> {
        let game = fogbound_catalog::find(game).map_err(errors::level)?;
        Self::begin(py, &Source::preset(game, preset).map_err(errors::level)?, seed)
    }

    #[staticmethod]
    fn from_id(py: Python<'_>, id: &str) -> PyResult<Self> {
        let id: GameId = id.parse().map_err(errors::level)?;
        Self::begin(py, &Source::of_id(&id).map_err(errors::level)?, Some(id.seed()))
    }

    #[staticmethod]
    #[pyo3(signature = (game, text, seed=None))]
    fn from_text(py: Python<'_>, game: &str, text: String, seed: Option<u64>) -> PyResult<Self> {
        Self::begin(py, &Source::file(fogbound_catalog::find(game).map_err(errors::level)?, text), seed)
    }

    #[staticmethod]
    #[pyo3(signature = (game, path, seed=None))]
    fn from_file(py: Python<'_>, game: &str, path: PathBuf, seed: Option<u64>) -> PyResult<Self> {
        let text = tools::read_text(path.clone())?;
        Self::from_text(py, game, text, seed)
            .map_err(|error| errors::level(format!("{}: {}", path.display(), error.value(py))))
    }

    #[staticmethod]
    fn from_record(record: &str) -> PyResult<Self> {
        let record = Record::from_json(record.trim_start_matches('\u{feff}')).map_err(errors::level)?;
        // This refusal lists the games, which the record's own does not.
        fogbound_catalog::find(&record.game).map_err(errors::level)?;
        Ok(Self { session: fogbound_catalog::open(&record).map_err(errors::level)?, origin: None })
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.session.game()
    }

    #[getter]
    fn id(&self) -> Option<String> {
        self.session.id().map(ToString::to_string)
    }

    #[getter]
    fn status(&self) -> String {
        self.session.status().to_string()
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        let mut moves = self.session.moves_from(0);
        moves.truncate(self.session.position());
        moves
    }

    fn legal(&self) -> Vec<String> {
        self.session.legal()
    }

    fn apply(&mut self, action: &str) -> PyResult<()> {
        self.order(&Order::Play(action.to_owned()))
    }

    fn undo(&mut self) -> PyResult<()> {
        if self.origin.is_some() && self.session.position() == 0 {
            return Err(errors::illegal("there is nothing to undo since the resampling"));
        }
        self.order(&Order::Undo)
    }

    fn restart(&mut self) -> PyResult<()> {
        if self.session.position() == 0 { Ok(()) } else { self.order(&Order::Restart) }
    }

    fn level<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.session.part(Part::Level))
    }

    fn view<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.session.part(Part::View))
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.session.part(Part::Events))
    }

    fn score<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &json!(self.session.score()))
    }

    fn secrets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.session.part(Part::Secrets))
    }

    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let seen = with_task!(self.game(), G =>
            self.session.downcast::<G>().map(|game| tasks::observation::<G>(game.view())));
        let (shape, board, status) = seen.flatten().ok_or_else(|| errors::no_task(self.game()))?;
        let observation = PyDict::new(py);
        observation.set_item("board", PyArray1::from_vec(py, board).reshape(shape)?)?;
        observation.set_item("status", PyArray1::from_vec(py, status))?;
        Ok(observation)
    }

    fn hint(&mut self, py: Python<'_>) -> PyResult<(String, String)> {
        let advice = py.detach(|| self.session.hint()).ok_or_else(|| errors::illegal("the game is over"))?;
        Ok((advice.action, advice.why))
    }

    fn odds<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let game = self.session.downcast::<Battleship>();
        let odds = tools::chances(py, game.ok_or_else(|| errors::value("only Battleship has odds"))?.view());
        self.session.mark_assisted();
        odds
    }

    #[pyo3(signature = (max_states=None))]
    fn solve<'py>(&mut self, py: Python<'py>, max_states: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        let game = self.session.downcast::<Planet>();
        let level = game.and_then(|game| serde_json::from_str(game.record().level.get()).ok());
        let level = level.ok_or_else(|| errors::value("only a level of Strange Planet can be solved"))?;
        self.session.mark_assisted();
        tools::solution(py, &level, max_states)
    }

    fn resample(&self, py: Python<'_>, seed: u64) -> PyResult<Self> {
        let session = py.detach(|| self.session.resample(seed));
        let session = session
            .ok_or_else(|| errors::value("no secrets that fit this view were found; try another seed"))?;
        Ok(Self { session, origin: Some((Arc::new(self.clone()), seed)) })
    }

    fn record(&mut self) -> PyResult<String> {
        if self.origin.is_some() {
            return Err(errors::value("a resampled game has no record"));
        }
        self.order(&Order::Export)?;
        Ok(self.session.record().to_json())
    }

    fn clone(&self) -> Self {
        Self { session: self.session.duplicate(), origin: self.origin.clone() }
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Recipe)> {
        Ok((slf.get_type().getattr("_restore")?, slf.borrow().recipe()))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, record: &str, branches: Branches) -> PyResult<Self> {
        branches.iter().try_fold(Self::from_record(record)?, |parent, (seed, moves)| {
            let mut game = parent.resample(class.py(), *seed)?;
            moves.iter().try_for_each(|action| game.apply(action)).map(|()| game)
        })
    }

    fn __str__(&self) -> String {
        let drawn =
            with_task!(self.game(), G => self.session.downcast::<G>().map(|game| G::render(game.view())));
        drawn.flatten().unwrap_or_else(|| self.session.part(Part::View).to_string())
    }

    fn __repr__(&self) -> String {
        format!("<fogbound.Game {}, {}>", self.id().unwrap_or_else(|| self.game().to_owned()), self.status())
    }
}
