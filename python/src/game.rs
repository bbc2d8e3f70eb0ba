//! `fogbound.Game`

use std::path::PathBuf;
use std::sync::Arc;

use fogbound_engine::{GameId, Name, Preset, Record, Session};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};
use serde_json::Value;

use crate::tasks::Task;
use crate::world::{Part, World};
use crate::{errors, tools};

/// Each resampling on the way to a game: its seed, and the moves made after it.
type Branches = Vec<(u64, Vec<String>)>;
/// The record of the real game that it comes from, and the way from there.
type Recipe = (Option<String>, Branches);

#[pyclass(module = "fogbound")]
pub(crate) struct Game {
    world: Box<dyn World>,
    id: Option<GameId>,
    /// What a resampled game was drawn from, so that it can be pickled.
    origin: Option<(Arc<Game>, u64)>,
}

pub(crate) fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((value.to_string(),))
}

impl Game {
    fn of<G: Task>(session: Session<G>) -> Self {
        Self { id: session.id().cloned(), world: Box::new(session), origin: None }
    }

    fn begun<G: Task>(mut session: Session<G>) -> Self {
        session.sign(Name::default(), fogbound_catalog::now());
        Self::of(session)
    }

    fn recipe(&self) -> Recipe {
        let Some((parent, seed)) = &self.origin else {
            return (self.world.record().map(|record| record.to_json()), Vec::new());
        };
        let (record, mut branches) = parent.recipe();
        branches.push((*seed, self.world.played()));
        (record, branches)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game, preset=None, seed=None))]
    fn new(py: Python<'_>, game: &str, preset: Option<&str>, seed: Option<u64>) -> PyResult<Self> {
        let entry = fogbound_catalog::find(game).map_err(errors::level)?;
        let preset =
            Preset::find(entry.presets(), preset.unwrap_or(entry.default_preset())).map_err(errors::level)?;
        let seed = seed.unwrap_or_else(|| if preset.is_seeded() { fogbound_catalog::draw_seed() } else { 0 });
        py.detach(|| with_game!(game, G => Session::<G>::generate(preset.name(), seed).map(Self::begun).map_err(errors::level)))
    }

    #[staticmethod]
    fn from_id(py: Python<'_>, id: &str) -> PyResult<Self> {
        let id: GameId = id.parse().map_err(errors::level)?;
        Self::new(py, id.game(), Some(id.preset()), Some(id.seed()))
    }

    #[staticmethod]
    #[pyo3(signature = (game, text, seed=None))]
    fn from_text(game: &str, text: &str, seed: Option<u64>) -> PyResult<Self> {
        use fogbound_engine::Game;
        let seed = seed.unwrap_or_else(fogbound_catalog::draw_seed);
        with_game!(game, G => Ok(Self::begun(Session::<G>::new(G::parse(text, seed).map_err(errors::level)?))))
    }

    #[staticmethod]
    #[pyo3(signature = (game, path, seed=None))]
    fn from_file(py: Python<'_>, game: &str, path: PathBuf, seed: Option<u64>) -> PyResult<Self> {
        let text = tools::read_text(path.clone())?;
        Self::from_text(game, &text, seed)
            .map_err(|error| errors::level(format!("{}: {}", path.display(), error.value(py))))
    }

    #[staticmethod]
    fn from_record(record: &str) -> PyResult<Self> {
        let record = Record::from_json(record.trim_start_matches('\u{feff}')).map_err(errors::level)?;
        with_game!(&record.game, G => Session::<G>::from_record(&record).map(Self::of).map_err(errors::level))
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.world.game()
    }

    #[getter]
    fn id(&self) -> Option<String> {
        self.id.as_ref().map(ToString::to_string)
    }

    #[getter]
    fn status(&self) -> String {
        self.world.standing().to_string()
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        self.world.played()
    }

    fn legal(&self) -> Vec<String> {
        self.world.legal()
    }

    fn apply(&mut self, action: &str) -> PyResult<()> {
        self.world.apply(action)
    }

    fn undo(&mut self) -> PyResult<()> {
        self.world.take_back()
    }

    fn level<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.world.json(Part::Level))
    }

    fn view<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.world.json(Part::View))
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.world.json(Part::Events))
    }

    fn score<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.world.json(Part::Score))
    }

    fn secrets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.world.json(Part::Secrets))
    }

    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (shape, board, status) = self.world.observe();
        let observation = PyDict::new(py);
        observation.set_item("board", PyArray1::from_vec(py, board).reshape(shape.board)?)?;
        observation.set_item("status", PyArray1::from_vec(py, status))?;
        Ok(observation)
    }

    fn hint(&mut self, py: Python<'_>) -> PyResult<(String, String)> {
        let advice = py.detach(|| self.world.advise()).ok_or_else(|| errors::illegal("the game is over"))?;
        self.world.note_help();
        Ok((advice.action, advice.why))
    }

    fn odds<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let odds =
            tools::chances(py, self.world.chart().ok_or_else(|| errors::value("only Battleship has odds"))?);
        self.world.note_help();
        odds
    }

    #[pyo3(signature = (max_states=None))]
    fn solve<'py>(&mut self, py: Python<'py>, max_states: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        let level = self.world.record().and_then(|record| serde_json::from_str(record.level.get()).ok());
        let level = level.ok_or_else(|| errors::value("only a level of Strange Planet can be solved"))?;
        self.world.note_help();
        tools::solution(py, &level, max_states)
    }

    fn resample(&self, py: Python<'_>, seed: u64) -> PyResult<Self> {
        let world = py.detach(|| self.world.resample(seed));
        let world = world
            .ok_or_else(|| errors::value("no secrets that fit this view were found; try another seed"))?;
        Ok(Self { world, id: None, origin: Some((Arc::new(self.clone()), seed)) })
    }

    fn record(&mut self) -> PyResult<String> {
        Ok(self.world.export().ok_or_else(|| errors::value("a resampled game has no record"))?.to_json())
    }

    fn clone(&self) -> Self {
        Self { world: self.world.duplicate(), id: self.id.clone(), origin: self.origin.clone() }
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
        self.world.render()
    }

    fn __repr__(&self) -> String {
        format!("<fogbound.Game {}, {}>", self.id().unwrap_or_else(|| self.game().to_owned()), self.status())
    }
}
