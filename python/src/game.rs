//! `fogbound.Game`

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use fogbound_catalog::{Part, Source};
use fogbound_engine::{GameId, Name, Record, Versus};
use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};
use serde_json::json;

use crate::duel::{self, DuelPlay, Terms};
use crate::play::{Play, Solo};
use crate::threads::lock;
use crate::{errors, tools};

/// Each resampling on the way to a game: its seed, and the moves made after it.
type Branches = Vec<(u64, Vec<String>)>;
/// The record of the real game that it comes from, and the way from there.
type Recipe = (String, Branches);

#[pyclass(module = "fogbound", frozen)]
pub(crate) struct Game {
    play: Mutex<Box<dyn Play>>,
    /// What a resampled game was drawn from, so that it can be pickled.
    origin: Option<(Arc<Game>, u64)>,
}

pub(crate) fn to_python<'py>(py: Python<'py>, json: &impl ToString) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json.to_string(),))
}

impl Game {
    pub(crate) fn of(play: impl Play + 'static) -> Self {
        Self { play: Mutex::new(Box::new(play)), origin: None }
    }

    fn begin(py: Python<'_>, game: &str, terms: Terms, seed: Option<u64>) -> PyResult<Self> {
        if game.eq_ignore_ascii_case(duel::NAME) {
            let seed = seed.unwrap_or_else(fogbound_catalog::draw_seed);
            return Ok(Self::of(DuelPlay::from(py.detach(|| terms.begin(seed))?)));
        }
        let game = fogbound_catalog::find(game).map_err(errors::unknown_game)?;
        let source = match terms {
            Terms(_, Some(text), None, None) => Source::file(game, text),
            Terms(preset, None, None, None) => {
                Source::preset(game, preset.as_deref()).map_err(errors::level)?
            }
            _ => return Err(errors::value("turns and announce are only for a duel")),
        };
        Self::begin_solo(py, &source, seed)
    }

    fn begin_solo(py: Python<'_>, source: &Source, seed: Option<u64>) -> PyResult<Self> {
        Ok(Self::of(Solo(py.detach(|| source.begin(seed, Name::default())).map_err(errors::level)?)))
    }

    fn play(&self, py: Python<'_>) -> MutexGuard<'_, Box<dyn Play>> {
        lock(py, &self.play)
    }

    fn part<'py>(&self, py: Python<'py>, part: Part) -> PyResult<Bound<'py, PyAny>> {
        let value = self.play(py).part(part);
        to_python(py, &value)
    }

    fn recipe(&self, py: Python<'_>) -> Recipe {
        let Some((parent, seed)) = &self.origin else { return (self.play(py).record(), Vec::new()) };
        let (record, mut branches) = parent.recipe(py);
        branches.push((*seed, self.moves(py)));
        (record, branches)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game, preset=None, seed=None, *, turns=None, announce=None))]
    fn new(
        py: Python<'_>,
        game: &str,
        preset: Option<String>,
        seed: Option<u64>,
        turns: Option<String>,
        announce: Option<String>,
    ) -> PyResult<Self> {
        Self::begin(py, game, Terms(preset, None, turns, announce), seed)
    }

    #[staticmethod]
    fn from_id(py: Python<'_>, id: &str) -> PyResult<Self> {
        let id: GameId = id.parse().map_err(errors::level)?;
        if id.game() == duel::NAME {
            return Err(errors::level("a duel has no game ID; give its preset and seed to Game"));
        }
        Self::begin_solo(py, &Source::of_id(&id).map_err(errors::level)?, Some(id.seed()))
    }

    #[staticmethod]
    #[pyo3(signature = (game, text, seed=None, *, turns=None, announce=None))]
    fn from_text(
        py: Python<'_>,
        game: &str,
        text: String,
        seed: Option<u64>,
        turns: Option<String>,
        announce: Option<String>,
    ) -> PyResult<Self> {
        Self::begin(py, game, Terms(None, Some(text), turns, announce), seed)
    }

    #[staticmethod]
    #[pyo3(signature = (game, path, seed=None, *, turns=None, announce=None))]
    fn from_file(
        py: Python<'_>,
        game: &str,
        path: PathBuf,
        seed: Option<u64>,
        turns: Option<String>,
        announce: Option<String>,
    ) -> PyResult<Self> {
        let text = tools::read_text(path.clone())?;
        Self::from_text(py, game, text, seed, turns, announce)
            .map_err(|error| errors::level(format!("{}: {}", path.display(), error.value(py))))
    }

    #[staticmethod]
    fn from_record(record: &str) -> PyResult<Self> {
        let record = Record::from_json(record.trim_start_matches('\u{feff}')).map_err(errors::level)?;
        if record.game == duel::NAME {
            return Ok(Self::of(DuelPlay::from(Versus::from_record(&record).map_err(errors::level)?)));
        }
        // This refusal lists the games, which the record's own does not.
        fogbound_catalog::find(&record.game).map_err(errors::unknown_game)?;
        Ok(Self::of(Solo(fogbound_catalog::open(&record).map_err(errors::level)?)))
    }

    #[getter]
    fn game(&self, py: Python<'_>) -> &'static str {
        self.play(py).name()
    }

    #[getter]
    fn id(&self, py: Python<'_>) -> Option<String> {
        self.play(py).id()
    }

    #[getter]
    fn status(&self, py: Python<'_>) -> String {
        self.play(py).status().to_string()
    }

    #[getter]
    fn to_move(&self, py: Python<'_>) -> Option<usize> {
        self.play(py).to_move()
    }

    #[getter]
    fn winner(&self, py: Python<'_>) -> Option<usize> {
        self.play(py).winner()
    }

    #[getter]
    fn moves(&self, py: Python<'_>) -> Vec<String> {
        self.play(py).moves()
    }

    fn legal(&self, py: Python<'_>) -> Vec<String> {
        self.play(py).legal()
    }

    fn apply(&self, py: Python<'_>, action: &str) -> PyResult<()> {
        self.play(py).apply(action)
    }

    fn undo(&self, py: Python<'_>) -> PyResult<()> {
        let mut play = self.play(py);
        if self.origin.is_some() && play.is_at_start() {
            return Err(errors::illegal("there is nothing to undo since the resampling"));
        }
        play.undo()
    }

    fn restart(&self, py: Python<'_>) -> PyResult<()> {
        let mut play = self.play(py);
        if play.is_at_start() { Ok(()) } else { play.restart() }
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
        let score = self.play(py).score();
        to_python(py, &json!(score))
    }

    fn secrets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.part(py, Part::Secrets)
    }

    #[pyo3(signature = (side=None))]
    fn position<'py>(&self, py: Python<'py>, side: Option<usize>) -> PyResult<Bound<'py, PyAny>> {
        let position = self.play(py).position(side)?;
        to_python(py, &position)
    }

    #[pyo3(signature = (version=0))]
    fn observation<'py>(&self, py: Python<'py>, version: i64) -> PyResult<Bound<'py, PyDict>> {
        let seen = self.play(py).observation()?;
        seen.into_python(py, self.game(py), version)
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let seen = self.play(py).observation()?;
        Ok(PyArray1::from_vec(py, seen.mask))
    }

    fn action_text(&self, py: Python<'_>, number: i64) -> PyResult<String> {
        self.play(py).action_text(number)
    }

    fn action_number(&self, py: Python<'_>, text: &str) -> PyResult<usize> {
        self.play(py).action_number(text)
    }

    fn hint(&self, py: Python<'_>) -> PyResult<(String, String)> {
        let play = &mut **self.play(py);
        py.detach(|| play.hint())
    }

    fn hint_number(&self, py: Python<'_>) -> PyResult<(usize, String)> {
        let play = &mut **self.play(py);
        py.detach(|| play.hint_number())
    }

    fn odds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let chart = self.play(py).study_chart();
        tools::chances(py, &chart.ok_or_else(|| errors::value("only Battleship and the duel have odds"))?)
    }

    #[pyo3(signature = (max_states=None))]
    fn solve<'py>(&self, py: Python<'py>, max_states: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        let level = self.play(py).study_level();
        let level = level.ok_or_else(|| errors::value("only a level of Strange Planet can be solved"))?;
        tools::solution(py, &level, max_states)
    }

    fn resample(&self, py: Python<'_>, seed: u64) -> PyResult<Self> {
        let parent = self.clone(py);
        let play = {
            let play = &**parent.play(py);
            py.detach(|| play.resample(seed))
        };
        let play =
            play.ok_or_else(|| errors::value("no secrets that fit this view were found; try another seed"))?;
        Ok(Self { play: play.into(), origin: Some((Arc::new(parent), seed)) })
    }

    fn record(&self, py: Python<'_>) -> PyResult<String> {
        if self.origin.is_some() {
            return Err(errors::value("a resampled game has no record"));
        }
        let mut play = self.play(py);
        play.export()?;
        Ok(play.record())
    }

    fn clone(&self, py: Python<'_>) -> Self {
        Self { play: self.play(py).duplicate().into(), origin: self.origin.clone() }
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
        self.play(py).render()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!(
            "<fogbound.Game {}, {}>",
            self.id(py).unwrap_or_else(|| self.game(py).to_owned()),
            self.status(py)
        )
    }
}
