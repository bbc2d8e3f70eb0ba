//! `fogbound.Game`

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use fogbound_battleship::Battleship;
use fogbound_catalog::{AnySession, Order, Part, Source};
use fogbound_engine::{GameId, Name, Record};
use fogbound_planet::Planet;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};
use serde_json::json;

use crate::tasks::{OwnedObservation, Task};
use crate::threads::lock;
use crate::{errors, numbering, one_hot, tools};

/// Each resampling on the way to a game: its seed, and the moves made after it.
type Branches = Vec<(u64, Vec<String>)>;
/// The record of the real game that it comes from, and the way from there.
type Recipe = (String, Branches);

#[pyclass(module = "fogbound", frozen)]
pub(crate) struct Game {
    session: Mutex<Box<dyn AnySession>>,
    /// What a resampled game was drawn from, so that it can be pickled.
    origin: Option<(Arc<Game>, u64)>,
}

/// `$body` with `$session` as the session of a game that has an environment, and `$task` as that game.
macro_rules! with_session {
    ($game:expr, $py:expr, $session:ident: $task:ident => $body:expr) => {{
        let any = $game.session($py);
        let result = with_task!(any.rulebook().name, $task => any.downcast::<$task>().map(|$session| $body));
        result.flatten().ok_or_else(|| errors::no_task(any.rulebook().name))
    }};
}

pub(crate) fn to_python<'py>(py: Python<'py>, json: &impl ToString) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json.to_string(),))
}

impl Game {
    fn begin(py: Python<'_>, source: &Source, seed: Option<u64>) -> PyResult<Self> {
        let session = py.detach(|| source.begin(seed, Name::default())).map_err(errors::level)?;
        Ok(Self { session: session.into(), origin: None })
    }

    fn session(&self, py: Python<'_>) -> MutexGuard<'_, Box<dyn AnySession>> {
        lock(py, &self.session)
    }

    fn part<'py>(&self, py: Python<'py>, part: Part) -> PyResult<Bound<'py, PyAny>> {
        let value = self.session(py).part(part);
        to_python(py, &value)
    }

    fn recipe(&self, py: Python<'_>) -> Recipe {
        let Some((parent, seed)) = &self.origin else {
            return (self.session(py).record().to_json(), Vec::new());
        };
        let (record, mut branches) = parent.recipe(py);
        branches.push((*seed, self.moves(py)));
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
        Ok(Self { session: fogbound_catalog::open(&record).map_err(errors::level)?.into(), origin: None })
    }

    #[getter]
    fn game(&self, py: Python<'_>) -> &'static str {
        self.session(py).rulebook().name
    }

    #[getter]
    fn id(&self, py: Python<'_>) -> Option<String> {
        self.session(py).id().map(ToString::to_string)
    }

    #[getter]
    fn status(&self, py: Python<'_>) -> String {
        self.session(py).status().to_string()
    }

    #[getter]
    fn moves(&self, py: Python<'_>) -> Vec<String> {
        let session = self.session(py);
        let mut moves = session.moves_from(0);
        moves.truncate(session.position());
        moves
    }

    fn legal(&self, py: Python<'_>) -> Vec<String> {
        self.session(py).legal()
    }

    fn apply(&self, py: Python<'_>, action: &str) -> PyResult<()> {
        self.session(py).apply(&Order::Play(action.to_owned())).map_err(errors::illegal)
    }

    fn undo(&self, py: Python<'_>) -> PyResult<()> {
        let mut session = self.session(py);
        if self.origin.is_some() && session.position() == 0 {
            return Err(errors::illegal("there is nothing to undo since the resampling"));
        }
        session.apply(&Order::Undo).map_err(errors::illegal)
    }

    fn restart(&self, py: Python<'_>) -> PyResult<()> {
        let mut session = self.session(py);
        if session.position() == 0 { Ok(()) } else { session.apply(&Order::Restart).map_err(errors::illegal) }
    }

    fn level<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.part(py, Part::Level)
    }

    fn view<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.part(py, Part::View)
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.part(py, Part::Events)
    }

    fn score<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let score = self.session(py).score();
        to_python(py, &json!(score))
    }

    fn secrets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.part(py, Part::Secrets)
    }

    fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let position = self.session(py).snapshot(true);
        to_python(py, &position)
    }

    #[pyo3(signature = (version=0))]
    fn observation<'py>(&self, py: Python<'py>, version: i64) -> PyResult<Bound<'py, PyDict>> {
        let seen = with_session!(self, py, session: G => OwnedObservation::of::<G>(session.view()))?;
        let board = PyArray1::from_vec(py, seen.board).reshape(&seen.board_shape[..])?;
        let status = PyArray1::from_vec(py, seen.status);
        let observation = PyDict::new(py);
        observation.set_item(
            "board",
            one_hot::encode_board(self.game(py), version, board, status.to_dyn().clone())?,
        )?;
        observation.set_item("status", status)?;
        Ok(observation)
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        Ok(PyArray1::from_vec(py, with_session!(self, py, session: G => numbering::mask(session))?))
    }

    fn action_text(&self, py: Python<'_>, number: i64) -> PyResult<String> {
        with_session!(self, py, session: G => numbering::text::<G>(session.view(), number))?
    }

    fn action_number(&self, py: Python<'_>, text: &str) -> PyResult<usize> {
        with_session!(self, py, session: G => numbering::number::<G>(session.view(), text))?
    }

    fn hint(&self, py: Python<'_>) -> PyResult<(String, String)> {
        let session = &mut **self.session(py);
        let advice = py
            .detach(|| session.hint(&fogbound_engine::Budget::default()))
            .ok_or_else(|| errors::illegal("the game is over"))?;
        Ok((advice.action, advice.why))
    }

    fn hint_number(&self, py: Python<'_>) -> PyResult<(usize, String)> {
        let hint = with_session!(self, py, session: G => py.detach(|| numbering::hint(session)))?;
        let hint = hint.ok_or_else(|| errors::illegal("the game is over"))?;
        self.session(py).mark_assisted();
        Ok(hint)
    }

    fn odds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let mut session = self.session(py);
        let game = session.downcast::<Battleship>();
        let odds = tools::chances(py, game.ok_or_else(|| errors::value("only Battleship has odds"))?.view());
        session.mark_assisted();
        odds
    }

    #[pyo3(signature = (max_states=None))]
    fn solve<'py>(&self, py: Python<'py>, max_states: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        let mut session = self.session(py);
        let level = session
            .downcast::<Planet>()
            .and_then(|game| serde_json::from_str(game.record().level.get()).ok());
        let level = level.ok_or_else(|| errors::value("only a level of Strange Planet can be solved"))?;
        session.mark_assisted();
        drop(session);
        tools::solution(py, &level, max_states)
    }

    fn resample(&self, py: Python<'_>, seed: u64) -> PyResult<Self> {
        let parent = self.clone(py);
        let session = {
            let session = &**parent.session(py);
            py.detach(|| session.resample(seed))
        };
        let session = session
            .ok_or_else(|| errors::value("no secrets that fit this view were found; try another seed"))?;
        Ok(Self { session: session.into(), origin: Some((Arc::new(parent), seed)) })
    }

    fn record(&self, py: Python<'_>) -> PyResult<String> {
        if self.origin.is_some() {
            return Err(errors::value("a resampled game has no record"));
        }
        let mut session = self.session(py);
        session.apply(&Order::Export).map_err(errors::illegal)?;
        Ok(session.record().to_json())
    }

    fn clone(&self, py: Python<'_>) -> Self {
        Self { session: self.session(py).duplicate().into(), origin: self.origin.clone() }
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.clone(py)
    }

    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone(py)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Recipe)> {
        Ok((slf.get_type().getattr("_restore")?, slf.get().recipe(slf.py())))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, record: &str, branches: Branches) -> PyResult<Self> {
        branches.iter().try_fold(Self::from_record(record)?, |parent, (seed, moves)| {
            let game = parent.resample(class.py(), *seed)?;
            moves.iter().try_for_each(|action| game.apply(class.py(), action)).map(|()| game)
        })
    }

    fn __str__(&self, py: Python<'_>) -> String {
        let drawn = with_session!(self, py, session: G => G::render(session.view()));
        drawn.unwrap_or_else(|_| self.session(py).part(Part::View).to_string())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!(
            "<fogbound.Game {}, {}>",
            self.id(py).unwrap_or_else(|| self.game(py).to_owned()),
            self.status(py)
        )
    }
}
