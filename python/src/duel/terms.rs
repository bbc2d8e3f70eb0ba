//! The options that choose a duel's rules.

use fogbound_battleship::{BattleshipDuel, DuelRules, Turns};
use fogbound_engine::{Opponent, Seating, TwoPlayerGame, Versus, text};
use pyo3::prelude::*;

use crate::{errors, tools};

pub(crate) const NAME: &str = BattleshipDuel::NAME;

/// The preset, a file's text, the kind of turn, and what is announced.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub(crate) struct Terms(
    pub(crate) Option<String>,
    pub(crate) Option<String>,
    pub(crate) Option<String>,
    pub(crate) Option<String>,
);

impl Terms {
    pub(crate) fn begin(&self, seed: u64) -> PyResult<Versus<BattleshipDuel>> {
        self.begin_against("player_1", Opponent::Local, seed)
    }

    pub(super) fn begin_against(
        &self,
        name: &str,
        opponent: Opponent,
        seed: u64,
    ) -> PyResult<Versus<BattleshipDuel>> {
        let [one, two] = ["player_0", name].map(|name| name.parse().map_err(errors::value));
        let seating = Seating::new([one?, two?], opponent, seed);
        Versus::new(self.rules()?, seating, fogbound_catalog::now()).map_err(errors::level)
    }

    fn rules(&self) -> PyResult<DuelRules> {
        let Self(preset, text, turns, announce) = self;
        if preset.is_some() && text.is_some() {
            return Err(errors::preset_and_file());
        }
        let mut ocean = tools::read_ocean(preset.as_deref().unwrap_or("standard"), text.as_deref())?;
        if let Some(kind) = announce {
            ocean = ocean.announcing(kind.parse().map_err(errors::value)?);
        }
        let turns = match turns {
            Some(name) => choose("turns", name, Turns::IN_DUELS, Turns::name)?,
            None => Turns::Single,
        };
        Ok(DuelRules { ocean: ocean.into(), turns })
    }
}

/// The one of `choices` that has this `name`.
pub(super) fn choose<T: Copy>(
    option: &str,
    name: &str,
    choices: &[T],
    name_of: fn(T) -> &'static str,
) -> PyResult<T> {
    choices.iter().copied().find(|&choice| name_of(choice) == name).ok_or_else(|| {
        let names: Vec<_> = choices.iter().copied().map(name_of).collect();
        errors::value(format!("{option} cannot be {}; choose from {}", text::quote(name), names.join(", ")))
    })
}
