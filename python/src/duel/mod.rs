//! Battleship's duel. The class here is one episode of it, which the PettingZoo environment is built on.

mod episodes;
mod planes;
mod play;
mod terms;

use std::sync::Mutex;

use fogbound_engine::{Record, Side, Skill, Versus};
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub(crate) use self::episodes::Duels;
use self::episodes::{Episode, SELF_PLAY};
pub(crate) use self::play::DuelPlay;
pub(crate) use self::terms::{NAME, Terms};
use crate::environment::Environment;
use crate::errors;
use crate::game::Game;
use crate::tasks::OwnedObservation;
use crate::threads::lock;

/// An episode's record, and the actions of a fleet that is half placed.
type Saved = (String, Vec<usize>);

#[pyclass(module = "fogbound._native", frozen)]
pub(crate) struct Duel {
    duels: Duels,
    episode: Mutex<Episode>,
}

fn to_side(index: usize) -> PyResult<Side> {
    Side::BOTH.get(index).copied().ok_or_else(|| errors::value("a side is 0 or 1"))
}

impl Duel {
    fn of(duels: Duels, episode: Episode) -> Self {
        Self { duels, episode: episode.into() }
    }
}

#[pymethods]
impl Duel {
    #[new]
    #[pyo3(signature = (terms, placing, saved=None))]
    fn new(py: Python<'_>, terms: Terms, placing: bool, saved: Option<Saved>) -> PyResult<Self> {
        let duels = Duels::new(terms, placing, SELF_PLAY)?;
        let (episode, actions) = match saved {
            None => (duels.begin(0, [None; 2])?, Vec::new()),
            Some((record, actions)) => {
                let record = Record::from_json(&record).map_err(errors::level)?;
                (Versus::from_record(&record).map_err(errors::level)?.into(), actions)
            }
        };
        let duel = Self::of(duels, episode);
        actions.into_iter().try_for_each(|number| duel.step(py, number as i64).map(drop))?;
        Ok(duel)
    }

    fn next(&self, seed: u64, fleets: [Option<String>; 2]) -> PyResult<Self> {
        let episode = self.duels.begin(seed, fleets.each_ref().map(Option::as_deref))?;
        Ok(Self::of(self.duels.clone(), episode))
    }

    fn to_move(&self, py: Python<'_>) -> Option<usize> {
        lock(py, &self.episode).duel.session().to_move().map(Side::index)
    }

    fn observe<'py>(&self, py: Python<'py>, side: usize) -> PyResult<Bound<'py, PyDict>> {
        let mut seen = OwnedObservation::blank(self.duels.shape());
        lock(py, &self.episode).observe(to_side(side)?, seen.parts());
        seen.into_python(py, NAME, 0)
    }

    fn step(&self, py: Python<'_>, action: i64) -> PyResult<Option<usize>> {
        let actions = self.duels.shape().actions;
        let number = usize::try_from(action).ok().filter(|&number| number < actions);
        let number = number.ok_or_else(|| errors::no_such_action(actions))?;
        let mut episode = lock(py, &self.episode);
        let side = episode.duel.session().to_move().ok_or_else(errors::over)?;
        if !episode.act(side, number) {
            episode.resign(side);
        }
        Ok(episode.duel.session().to_move().map(Side::index))
    }

    fn ending(&self, py: Python<'_>, side: usize) -> PyResult<(&'static str, f64)> {
        let ending = lock(py, &self.episode).ending(to_side(side)?);
        Ok((ending.outcome, ending.score))
    }

    fn computer_action(&self, py: Python<'_>, skill: &str) -> PyResult<usize> {
        let skill = terms::choose("skill", skill, Skill::ALL, Skill::name)?;
        let episode = &*lock(py, &self.episode);
        py.detach(|| episode.computer_number(skill))
    }

    fn hint(&self, py: Python<'_>) -> PyResult<(usize, &'static str)> {
        Ok((self.computer_action(py, Skill::Hard.name())?, play::WHY))
    }

    fn game(&self, py: Python<'_>) -> Game {
        Game::of(DuelPlay::from(lock(py, &self.episode).duel.clone()))
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (Terms, bool, Saved) {
        let episode = lock(py, &self.episode);
        let mut actions = Vec::new();
        if !episode.duel.session().is_over() {
            let ocean = &episode.duel.rules().ocean;
            actions.extend(episode.berths.iter().map(|&berth| planes::berth_number(ocean, berth)));
        }
        (self.duels.terms.clone(), self.duels.is_placing, (episode.duel.record().to_json(), actions))
    }
}
