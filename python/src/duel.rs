//! Battleship's duel, in the terms of the bot protocol. The PettingZoo environment is built on it.

use std::sync::Mutex;

use fogbound_battleship::{BattleshipDuel, DuelRules, Turns};
use fogbound_catalog::{Order, Table, VersusTable, now};
use fogbound_engine::{Opponent, Record, Seating, Side, Skill, TwoPlayerAdvisor, Versus, text};
use pyo3::prelude::*;

use crate::game::to_python;
use crate::threads::lock;
use crate::{errors, tools};

#[pyclass(module = "fogbound._native", frozen)]
pub(crate) struct Duel(Mutex<VersusTable<BattleshipDuel>>);

fn to_side(index: usize) -> PyResult<Side> {
    Side::BOTH.get(index).copied().ok_or_else(|| errors::value("a side is 0 or 1"))
}

/// The one of `choices` that has this `name`.
fn choose<T: Copy>(option: &str, name: &str, choices: &[T], name_of: fn(T) -> &'static str) -> PyResult<T> {
    choices.iter().copied().find(|&choice| name_of(choice) == name).ok_or_else(|| {
        let names: Vec<_> = choices.iter().copied().map(name_of).collect();
        errors::value(format!("{option} cannot be {}; choose from {}", text::quote(name), names.join(", ")))
    })
}

#[pymethods]
impl Duel {
    #[new]
    fn new(record: &str) -> PyResult<Self> {
        let record = Record::from_json(record).map_err(errors::level)?;
        Ok(Self(Mutex::new(Versus::from_record(&record).map_err(errors::level)?.into())))
    }

    #[staticmethod]
    fn start(
        names: [String; 2],
        preset: &str,
        text: Option<&str>,
        turns: &str,
        announce: Option<&str>,
        seed: u64,
    ) -> PyResult<Self> {
        let mut ocean = tools::read_ocean(preset, text)?;
        if let Some(kind) = announce {
            ocean = ocean.announcing(kind.parse().map_err(errors::value)?);
        }
        let turns = choose("turns", turns, Turns::IN_DUELS, Turns::name)?;
        let [one, two] = names.map(|name| name.parse().map_err(errors::value));
        let seating = Seating::new([one?, two?], Opponent::Local, seed);
        let duel = Versus::new(DuelRules { ocean: ocean.into(), turns }, seating, now());
        Ok(Self(Mutex::new(duel.map_err(errors::level)?.into())))
    }

    fn to_move(&self, py: Python<'_>) -> Option<usize> {
        lock(py, &self.0).to_move()
    }

    fn position<'py>(&self, py: Python<'py>, side: usize) -> PyResult<Bound<'py, PyAny>> {
        let seat = to_side(side)?.index();
        let position = <dyn Table>::snapshot_for(&*lock(py, &self.0), seat);
        to_python(py, &position)
    }

    fn apply(&self, py: Python<'_>, side: usize, action: &str) -> PyResult<()> {
        lock(py, &self.0)
            .apply(to_side(side)?.index(), &Order::Play(action.to_owned()))
            .map_err(errors::illegal)
    }

    fn computer_action(&self, py: Python<'_>, skill: &str) -> PyResult<String> {
        let (skill, table) = (choose("skill", skill, Skill::ALL, Skill::name)?, lock(py, &self.0));
        let duel = table.game();
        let side = duel.session().to_move().ok_or_else(|| errors::illegal("the game is over"))?;
        let actions =
            py.detach(|| BattleshipDuel::choose(skill, duel.session().view(side), &[], duel.seating().seed));
        let action = actions.map_err(errors::level)?.first().map(ToString::to_string);
        action.ok_or_else(|| errors::value("the computer has no action"))
    }

    fn record(&self, py: Python<'_>) -> String {
        lock(py, &self.0).game().record().to_json()
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (String,) {
        (self.record(py),)
    }
}
